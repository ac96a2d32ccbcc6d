/* Checked predicates and expressions to kernel terms. A failure gives NULL, which every function
 * here passes on, as the kernel does. operators.h shows what each construct becomes. */
#include "machine/terms.h"
#include "notation/b/formulas/private.h"
#include "notation/b/operators.h"

#include <string.h>

static const Term *translate(BReading *reading, const BNode *node);

static void add_term(BReading *reading, Terms *list, const Term *term)
{
    ARENA_APPEND(reading->arena, const Term *, list->items, list->count, term);
}

static Terms translate_operands(BReading *reading, const BNode *node)
{
    const Term **terms = ARENA_NEW(reading->arena, const Term *, node->operands.count);
    for (size_t i = 0; i < node->operands.count; i++) {
        terms[i] = translate(reading, b_operand(node, i));
    }
    return (Terms){terms, node->operands.count};
}

/* Types. */

static void assume_integers(BReading *reading, Inferred *type)
{
    Inference *inference = &reading->inference;
    type = inferred_find(type);
    if (type->kind == INFERRED_UNKNOWN) {
        inferred_unify(inference, type, inferred_known(inference, type_integer(reading->kernel)));
    }
    for (size_t i = 0; !type->known && i < type->count; i++) {
        assume_integers(reading, inferred_part(inference, type, i));
    }
}

/* Every name has a type by now, so what is open is that of an empty set, as in card({}). */
static const Type *type_of(BReading *reading, const BNode *node)
{
    Inferred *type = b_checked(reading, node)->type;
    const Type *settled = inferred_settle(&reading->inference, type);
    if (!settled) {
        /* A sketch stops at the limits on types. */
        inferred_sketch(&reading->inference, type);
    }
    if (!settled && b_is_sound(reading, node->place)) {
        assume_integers(reading, type);
        settled = inferred_settle(&reading->inference, type);
    }
    return settled;
}

/* Settles each name, and notes the variables that no binder may capture. */
static void prepare(BReading *reading, const BNode *node)
{
    BName *name =
        node->kind == B_NAME || node->kind == B_BEFORE ? b_checked(reading, node)->name : NULL;
    const Term *value = name && !b_is_bound(reading, name) ? b_variable(reading, name) : NULL;
    if (value && value->kind == TERM_VARIABLE) {
        g_hash_table_add(reading->state->live, (char *)value->name);
    } else if (value && value->variables) {
        Terms variables = term_variables(reading->kernel, TERMS(value));
        for (size_t i = 0; i < variables.count; i++) {
            g_hash_table_add(reading->state->live, (char *)variables.items[i]->name);
        }
    }
    if (node->kind == B_FORALL || node->kind == B_EXISTS || b_is_abstraction(node)) {
        const BNode *names = b_operand(node, 0);
        for (size_t i = 0; i < names->operands.count; i++) {
            b_settle(reading, b_checked(reading, b_operand(names, i))->name);
        }
    }
    for (size_t i = 0; i < node->operands.count; i++) {
        prepare(reading, b_operand(node, i));
    }
}

/* Binders. */

/* It keeps its name unless that could be taken for another's. */
static const Term *bound_variable(BReading *reading, const char *name, const Type *type, bool hides)
{
    if (!type) {
        return NULL;
    }
    return !hides && g_hash_table_add(reading->state->live, (char *)name)
               ? term_variable(reading->kernel, name, type)
               : term_fresh(reading->kernel, name, type);
}

static Terms open_names(BReading *reading, const BNode *names)
{
    Terms variables = {0};
    for (size_t i = 0; i < names->operands.count; i++) {
        BName *name = b_checked(reading, b_operand(names, i))->name;
        name->value = bound_variable(reading, name->name, b_settle(reading, name), name->hidden);
        add_term(reading, &variables, name->value);
    }
    return variables;
}

static const Term *bind(BReading *reading, TermKind kind, Terms variables, const Term *body)
{
    Kernel *kernel = reading->kernel;
    const Term *binder = term_bind(kernel, kind, variables, body);
    for (size_t i = 0; binder && i < variables.count; i++) {
        g_hash_table_remove(reading->state->live, variables.items[i]->name);
    }
    if (binder && reading->origins) {
        Origin record = origin_of_binder(binder, terms_copy(kernel, variables));
        g_array_append_val(reading->origins, record);
    }
    return binder;
}

static const Term *tuple_of(Kernel *kernel, Terms variables)
{
    const Term *tuple = NULL;
    for (size_t i = 0; i < variables.count; i++) {
        tuple = i == 0 ? variables.items[0]
                       : term_binary(kernel, TERM_TUPLE, tuple, variables.items[i]);
    }
    return tuple;
}

/* { z | ∃ variables • conditions ∧ z = member } */
static const Term *comprehend(BReading *reading, Terms variables, Terms conditions,
                              const Term *member)
{
    Kernel *kernel = reading->kernel;
    const Term *result = bound_variable(reading, "z", member ? member->type : NULL, true);
    add_term(reading, &conditions, term_equation(kernel, result, member));
    const Term *body =
        bind(reading, TERM_EXISTS, variables, term_join(kernel, TERM_AND, conditions));
    return bind(reading, TERM_COMPREHENSION, TERMS(result), body);
}

static Terms translate_conjuncts(BReading *reading, const BNode *predicate)
{
    Terms conjuncts = {0};
    bool is_list = predicate->kind == B_AND;
    for (size_t i = 0; i < (is_list ? predicate->operands.count : 1); i++) {
        add_term(reading, &conjuncts,
                 translate(reading, is_list ? b_operand(predicate, i) : predicate));
    }
    return conjuncts;
}

static const Term *translate_abstraction(BReading *reading, const BNode *node)
{
    Kernel *kernel = reading->kernel;
    Terms variables = open_names(reading, b_operand(node, 0));
    if (node->kind == B_COMPREHENSION && variables.count == 1) {
        return bind(reading, TERM_COMPREHENSION, variables, translate(reading, b_operand(node, 1)));
    }
    Terms conditions = translate_conjuncts(reading, b_operand(node, 1));
    if (node->kind == B_COMPREHENSION) {
        return comprehend(reading, variables, conditions, tuple_of(kernel, variables));
    }
    const Term *value = translate(reading, b_operand(node, 2));
    if (node->kind == B_QUANTIFIED_UNION || node->kind == B_QUANTIFIED_INTERSECTION) {
        BKind kind = node->kind == B_QUANTIFIED_UNION ? B_GENERAL_UNION : B_GENERAL_INTERSECTION;
        return b_operator_apply(kernel, b_operator(kind, true),
                                TERMS(comprehend(reading, variables, conditions, value)));
    }
    const Term *pair = term_binary(kernel, TERM_TUPLE, tuple_of(kernel, variables), value);
    const Term *function = comprehend(reading, variables, conditions, pair);
    if (node->kind == B_LAMBDA) {
        return function;
    }
    BOperator fold = {node->kind, TERM_CALL, node->kind == B_SIGMA ? "Z.sum" : "Z.product", false};
    return b_operator_apply(kernel, &fold, TERMS(function));
}

static const Term *translate_quantifier(BReading *reading, const BNode *node)
{
    Terms variables = open_names(reading, b_operand(node, 0));
    return bind(reading, node->kind == B_FORALL ? TERM_FORALL : TERM_EXISTS, variables,
                translate(reading, b_operand(node, 1)));
}

static const Term *translate_let(BReading *reading, const BNode *node)
{
    const BNode *names = b_operand(node, 0);
    for (size_t i = 0; i < names->operands.count; i++) {
        b_checked(reading, b_operand(names, i))->name->value =
            translate(reading, b_operand(b_operand(node, 1), i));
    }
    return translate(reading, b_operand(node, 2));
}

/* The rest. */

static const Term *translate_number(Kernel *kernel, const char *digits, bool negative)
{
    enum { BASE = 10, BITS_PER_DIGIT = 3 };
    if (strlen(digits) > NUMBER_MAX_BITS / BITS_PER_DIGIT) {
        return kernel_refuse(kernel, "the number is too large", NULL);
    }
    mpq_t value;
    mpq_init(value);
    mpz_set_str(mpq_numref(value), digits, BASE);
    if (negative) {
        mpq_neg(value, value);
    }
    const Term *term = term_number(kernel, type_integer(kernel), value);
    mpq_clear(value);
    return term;
}

static const Term *apply_builtin(Kernel *kernel, Builtin builtin, const Term *argument)
{
    if (builtin == BUILTIN_MU) {
        return term_unary(kernel, TERM_THE, argument);
    }
    return term_binary(kernel, builtin == BUILTIN_SUCC ? TERM_ADD : TERM_SUBTRACT, argument,
                       term_integer(kernel, 1));
}

static const Term *translate_name(BReading *reading, const BNode *node)
{
    Kernel *kernel = reading->kernel;
    const Checked *checked = b_checked(reading, node);
    if (checked->name) {
        return checked->name->value;
    }
    const Term *number = bound_variable(reading, "n", type_integer(kernel), true);
    const Term *value = apply_builtin(kernel, checked->builtin, number);
    return comprehend(reading, TERMS(number), (Terms){0},
                      term_binary(kernel, TERM_TUPLE, number, value));
}

static const Term *translate_display(BReading *reading, const BNode *node)
{
    Kernel *kernel = reading->kernel;
    const Term **members = ARENA_NEW(reading->arena, const Term *, node->operands.count);
    for (size_t i = 0; i < node->operands.count; i++) {
        members[i] = translate(reading, b_operand(node, i));
        if (node->kind == B_SEQUENCE) {
            members[i] =
                term_binary(kernel, TERM_TUPLE, term_integer(kernel, (long)i + 1), members[i]);
        }
    }
    const Type *type = type_of(reading, node);
    return type ? term_make(kernel, TERM_DISPLAY, type, (Terms){members, node->operands.count})
                : NULL;
}

static const Term *translate_record(BReading *reading, const BNode *node)
{
    const BNode **fields = b_sorted_fields(reading, node);
    Terms parts = {0};
    for (size_t i = 0; i < node->operands.count; i++) {
        add_term(reading, &parts, translate(reading, b_operand(fields[i], 0)));
    }
    const Type *type = type_of(reading, node);
    TermKind kind = node->kind == B_RECORD ? TERM_TUPLE : TERM_PRODUCT;
    return type ? term_make(reading->kernel, kind, type, parts) : NULL;
}

static const Term *translate_selection(BReading *reading, const BNode *node)
{
    const Term *record = translate(reading, b_operand(node, 0));
    for (size_t i = 0; record && i < record->type->count; i++) {
        if (strcmp(record->type->fields[i], node->text) == 0) {
            return term_select(reading->kernel, record, i);
        }
    }
    return NULL;
}

static const Term *translate_conditional(BReading *reading, const BNode *node)
{
    Kernel *kernel = reading->kernel;
    Terms parts = translate_operands(reading, node);
    if (b_checked(reading, node)->type) {
        return term_make(kernel, TERM_IF, NULL, parts);
    }
    const Term *fails = term_unary(kernel, TERM_NOT, parts.items[0]);
    const Term *chosen = term_binary(kernel, TERM_IMPLIES, parts.items[0], parts.items[1]);
    return term_binary(kernel, TERM_AND, chosen,
                       term_binary(kernel, TERM_IMPLIES, fails, parts.items[2]));
}

static const Term *translate_bool(BReading *reading, const BNode *node)
{
    Kernel *kernel = reading->kernel;
    const Term *condition = translate(reading, b_operand(node, 0));
    const Term *yes = b_operator_apply(kernel, b_operator(B_TRUE, false), (Terms){0});
    const Term *no = b_operator_apply(kernel, b_operator(B_FALSE, false), (Terms){0});
    return term_make(kernel, TERM_IF, NULL, TERMS(condition, yes, no));
}

static const Term *translate_operator(BReading *reading, const BNode *node)
{
    Kernel *kernel = reading->kernel;
    const BNode *first = node->operands.count > 0 ? b_operand(node, 0) : NULL;
    if (first && node->kind == B_NEGATE && first->kind == B_NUMBER && !first->bracketed) {
        return translate_number(kernel, first->text, true);
    }
    if (first && node->kind == B_APPLY && b_checked(reading, first)->builtin != BUILTIN_NONE) {
        return apply_builtin(kernel, b_checked(reading, first)->builtin,
                             translate(reading, b_operand(node, 1)));
    }
    Terms operands = translate_operands(reading, node);
    bool of_sets = first && operands.items[0] && operands.items[0]->type->kind == TYPE_POWER;
    return b_operator_apply(kernel, b_operator(node->kind, of_sets), operands);
}

static const Term *translate_kind(BReading *reading, const BNode *node)
{
    Kernel *kernel = reading->kernel;
    switch (node->kind) {
    case B_NAME:
    case B_BEFORE:
        return translate_name(reading, node);
    case B_NUMBER:
        return translate_number(kernel, node->text, false);
    case B_STRING:
        return b_string(kernel, node->text);
    case B_INTEGER:
    case B_BOOL_SET:
    case B_STRING_SET:
        return term_carrier(kernel, type_of(reading, node)->parts[0]);
    case B_BOOL:
        return translate_bool(reading, node);
    case B_SET:
    case B_SEQUENCE:
        return translate_display(reading, node);
    case B_RECORD:
    case B_STRUCT:
        return translate_record(reading, node);
    case B_SELECT:
        return translate_selection(reading, node);
    case B_CONDITIONAL:
        return translate_conditional(reading, node);
    case B_LET:
        return translate_let(reading, node);
    case B_FORALL:
    case B_EXISTS:
        return translate_quantifier(reading, node);
    default:
        return b_is_abstraction(node) ? translate_abstraction(reading, node)
                                      : translate_operator(reading, node);
    }
}

static const Term *translate(BReading *reading, const BNode *node)
{
    size_t mark = reading->origins ? reading->origins->len : 0;
    const Term *term = reading->failed ? NULL : translate_kind(reading, node);
    if (!term && b_is_sound(reading, node->place)) {
        b_error(reading, node->place, "this cannot be represented: %s",
                kernel_refusal(reading->kernel).reason);
    }
    if (reading->origins && term) {
        origins_gather(reading->kernel, reading->origins, mark, term, node->place);
    } else if (reading->origins) {
        g_array_set_size(reading->origins, (guint)mark);
    }
    return term;
}

const Term *b_translate(BReading *reading, const BNode *node)
{
    b_check_postponed(reading);
    if (!b_is_sound(reading, node->place)) {
        return NULL;
    }
    g_hash_table_remove_all(reading->state->live);
    prepare(reading, node);
    return translate(reading, node);
}

/* A word of another type is more likely a slip than the name of an element. */
static void check_named_elements(BReading *reading, const BNode *node)
{
    const BName *name = node->kind == B_NAME ? b_checked(reading, node)->name : NULL;
    if (name && name == g_hash_table_lookup(reading->state->named, name->name)) {
        const Type *type = inferred_find(name->type)->known;
        if (!type || type->kind != TYPE_GIVEN || type->free) {
            b_report_unknown(reading, node);
        }
    }
    for (size_t i = 0; i < node->operands.count; i++) {
        check_named_elements(reading, b_operand(node, i));
    }
}

const Term *b_read(BReading *reading, const BNode *node, const Type *expected)
{
    if (expected ? expected->kind == TYPE_FORMULA : b_is_predicate(node)) {
        b_check_predicate(reading, node);
    } else {
        b_check_against(reading, node,
                        expected ? inferred_known(&reading->inference, expected)
                                 : inferred_new(&reading->inference, INFERRED_UNKNOWN),
                        "this");
    }
    b_check_postponed(reading);
    if (reading->naming && !reading->failed) {
        check_named_elements(reading, node);
    }
    return b_translate(reading, node);
}
