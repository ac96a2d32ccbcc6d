/* Expressions and predicates that bind nothing. */
#include "notation/z/translator/translate.h"

#include "notation/z/translator/passages.h"

#include <stdlib.h>
#include <string.h>

void append_term(Reading *reading, Terms *list, const Term *term)
{
    ARENA_APPEND(reading->arena, const Term *, list->items, list->count, term);
}

const Type *translate_type(Reading *reading, Inferred *type, Place place)
{
    const Type *settled = inferred_settle(&reading->inference, type);
    if (!settled && reading_is_sound(reading, place)) {
        reading_error(reading, place,
                      "nothing determines the type here: give generic parameters, as in ∅[ℤ]");
    }
    return settled;
}

const Term *translate_carrier(Reading *reading, const Type *type)
{
    Kernel *kernel = reading->kernel;
    if (!type || !type->generic) {
        return term_carrier(kernel, type);
    }
    if (type->kind == TYPE_VARIABLE) {
        for (size_t i = 0; i < reading->formals.count; i++) {
            if (strcmp(reading->formals.items[i]->name, type->name) == 0) {
                return reading->formals.items[i]->value;
            }
        }
        return term_carrier(kernel, type);
    }
    Terms parts = {0};
    for (size_t i = 0; i < type->count; i++) {
        append_term(reading, &parts, translate_carrier(reading, type->parts[i]));
    }
    return term_make(kernel, type->kind == TYPE_POWER ? TERM_POWER : TERM_PRODUCT,
                     type_power(kernel, type), parts);
}

static const Term *embed(Reading *reading, const Term *term, const Type *wanted)
{
    Kernel *kernel = reading->kernel;
    if (!term || !wanted || term->type == wanted) {
        return wanted ? term : NULL;
    }
    if (wanted->kind == TYPE_REAL) {
        return term->kind == TERM_NUMBER ? term_number(kernel, wanted, term->number)
                                         : term_unary(kernel, TERM_TO_REAL, term);
    }
    Terms parts = {0};
    for (size_t i = 0; i < wanted->count; i++) {
        append_term(reading, &parts,
                    embed(reading, term_select(kernel, term, i), wanted->parts[i]));
    }
    return term_make(kernel, TERM_TUPLE, wanted, parts);
}

const Term *translate_as(Reading *reading, Node *node, const Type *wanted)
{
    return embed(reading, translate_expression(reading, node), wanted);
}

/* An operand of `node`, as the type that the checker found for its operands. */
static const Term *translate_operand(Reading *reading, const Node *node, size_t index)
{
    const Term *term = translate_expression(reading, node_operand(node, index));
    return term ? embed(reading, term, translate_type(reading, node->wanted, node->place)) : NULL;
}

static Terms translate_all(Reading *reading, const Node *node,
                           const Term *(*translate)(Reading *, Node *))
{
    const Term **terms = ARENA_NEW(reading->arena, const Term *, node->operands.count);
    for (size_t i = 0; i < node->operands.count; i++) {
        terms[i] = translate(reading, node_operand(node, i));
    }
    return (Terms){terms, node->operands.count};
}

Terms translate_actuals(Reading *reading, Node *name)
{
    if (name->operands.count > 0) {
        return translate_all(reading, name, translate_expression);
    }
    Terms sets = {0};
    for (size_t i = 0; i < name->global->formals.count; i++) {
        const Type *type = translate_type(reading, name->actuals[i], name->place);
        append_term(reading, &sets, translate_carrier(reading, type));
    }
    return sets;
}

static const Term *translate_name(Reading *reading, Node *node)
{
    Local *local = node->local;
    if (local && !local->value && local->name[0] == '?' && !local->text) {
        const Type *type = translate_type(reading, local->type, node->place);
        local->value = term_variable(reading->kernel, local->name, type);
    }
    if (local) {
        return local->value;
    }
    const Global *global = node->global;
    if (global->schema) {
        return translate_schema_set(reading, node);
    }
    if (global->formals.count == 0) {
        return global->term;
    }
    Terms sets = translate_actuals(reading, node);
    const Type **types = ARENA_NEW(reading->arena, const Type *, sets.count);
    for (size_t i = 0; i < sets.count; i++) {
        if (!sets.items[i]) {
            return NULL;
        }
        types[i] = sets.items[i]->type->parts[0];
    }
    Substitution instance = {{global->formals, {types, sets.count}}, global->parameters, sets};
    return term_substitute(reading->kernel, global->term, instance);
}

static const Term *translate_number(Reading *reading, Node *node)
{
    enum { BASE = 10, BITS_PER_DIGIT = 3, DIGITS_IN_LONG = 9 };
    const char *point = strchr(node->text, '.');
    const char *digits = node->text;
    size_t length = strlen(digits);
    if (length > NUMBER_MAX_BITS / BITS_PER_DIGIT) {
        return kernel_refuse(reading->kernel, "the number is too large", NULL);
    }
    const Type *type = translate_type(reading, node->type, node->place);
    if (type && !type_is_number(type)) {
        size_t zeros = strspn(digits, "0");
        return term_variable(reading->kernel, digits + zeros - (digits[zeros] == '\0'), type);
    }
    if (type && type->kind == TYPE_INTEGER && length <= DIGITS_IN_LONG) {
        return term_integer(reading->kernel, strtol(digits, NULL, BASE));
    }
    mpq_t value;
    mpq_init(value);
    if (point) {
        const char *whole = arena_text(reading->arena, digits, (size_t)(point - digits));
        digits = arena_concatenate(reading->arena, whole, point + 1);
        mpz_ui_pow_ui(mpq_denref(value), BASE, strlen(point + 1));
    }
    mpz_set_str(mpq_numref(value), digits, BASE);
    mpq_canonicalize(value);
    const Term *term = term_number(reading->kernel, type, value);
    mpq_clear(value);
    return term;
}

const Term *translate_primitive(Kernel *kernel, const Primitive *primitive, Terms operands)
{
    const Term *term = term_make(kernel, primitive->kind, NULL, operands);
    return primitive->negated ? term_unary(kernel, TERM_NOT, term) : term;
}

/* Whether `name`, applied by `use`, is a function or relation of the toolkit in first-order form.
 */
static bool has_first_order_form(Reading *reading, Node *name, const Node *use)
{
    const Global *global = name->kind == NODE_NAME ? name->global : NULL;
    if (!global || global->arity == 0 || name->operands.count > 0 ||
        global->is_relation != (use->kind == NODE_MEMBER)) {
        return false;
    }
    Terms sets = global->needs_carriers ? translate_actuals(reading, name) : (Terms){0};
    for (size_t i = 0; i < sets.count; i++) {
        if (!sets.items[i] || !term_is_carrier(sets.items[i])) {
            return false;
        }
    }
    return true;
}

/* The operands that operand `index` of `node` gives to `global`. If they are spelt out, their tuple
 * is never made, as it would stay in the store. */
static Terms first_order_operands(Reading *reading, const Node *node, size_t index,
                                  const Global *global)
{
    const Node *argument = node_operand(node, index);
    const Term **operands = ARENA_NEW(reading->arena, const Term *, global->arity);
    if (global->arity == 1 || argument->kind != NODE_TUPLE) {
        const Term *whole = translate_operand(reading, node, index);
        for (size_t i = 0; i < global->arity; i++) {
            operands[i] = global->arity == 1 ? whole : term_select(reading->kernel, whole, i);
        }
        return (Terms){operands, global->arity};
    }
    for (size_t i = 0; i < global->arity; i++) {
        operands[i] = translate_expression(reading, node_operand(argument, i));
    }
    bool is_arithmetic = global->primitive && global->primitive->overloaded;
    for (size_t i = 0; i < global->arity && operands[i]; i++) {
        Inferred *wanted =
            is_arithmetic ? node->wanted : inferred_part(&reading->inference, node->wanted, i);
        operands[i] = embed(reading, operands[i], translate_type(reading, wanted, node->place));
    }
    return (Terms){operands, global->arity};
}

static const Term *apply_first_order(Kernel *kernel, const Global *global, Terms operands,
                                     const Type *result)
{
    return global->primitive ? translate_primitive(kernel, global->primitive, operands)
                             : term_call(kernel, global->first_order, result, operands);
}

static bool is_whole_numeral(const Node *node)
{
    return node->kind == NODE_NUMBER && !strchr(node->text, '.');
}

/* A fraction such as 1/3 is a numeral. */
static const Term *fold_fraction(Reading *reading, const Term *term, const Node *argument)
{
    if (!term || term->kind != TERM_DIVIDE || argument->kind != NODE_TUPLE ||
        !is_whole_numeral(node_operand(argument, 0)) ||
        !is_whole_numeral(node_operand(argument, 1)) || mpq_sgn(term->operands[1]->number) == 0) {
        return term;
    }
    mpq_t value;
    mpq_init(value);
    mpq_div(value, term->operands[0]->number, term->operands[1]->number);
    term = term_number(reading->kernel, term->type, value);
    mpq_clear(value);
    return term;
}

static const Term *translate_application(Reading *reading, Node *node)
{
    Node *function = node_operand(node, 0);
    if (!has_first_order_form(reading, function, node)) {
        const Term *graph = translate_expression(reading, function);
        return term_binary(reading->kernel, TERM_APPLY, graph, translate_operand(reading, node, 1));
    }
    Terms operands = first_order_operands(reading, node, 1, function->global);
    const Term *term = apply_first_order(reading->kernel, function->global, operands,
                                         translate_type(reading, node->type, node->place));
    return fold_fraction(reading, term, node_operand(node, 1));
}

static const Term *translate_display(Reading *reading, Node *node)
{
    Kernel *kernel = reading->kernel;
    const Type *element = translate_type(reading, node->wanted, node->place);
    const Term **members = ARENA_NEW(reading->arena, const Term *, node->operands.count);
    for (size_t i = 0; i < node->operands.count; i++) {
        members[i] = translate_as(reading, node_operand(node, i), element);
        if (node->kind != NODE_SET) {
            members[i] =
                term_binary(kernel, TERM_TUPLE, term_integer(kernel, (long)i + 1), members[i]);
        }
    }
    if (!element) {
        return NULL;
    }
    if (node->kind != NODE_SET) {
        element = type_product(kernel, TYPES(type_integer(kernel), element));
    }
    const Term *display = term_make(kernel, TERM_DISPLAY, type_power(kernel, element),
                                    (Terms){members, node->operands.count});
    if (node->kind == NODE_BAG) {
        return term_call(kernel, theory_symbol(kernel, TOOLKIT_PREFIX "items"), NULL,
                         TERMS(display));
    }
    return display;
}

static const Term *translate_conditional(Reading *reading, Node *node)
{
    const Term *condition = translate_predicate(reading, node_operand(node, 0));
    const Type *type = translate_type(reading, node->type, node->place);
    const Term *chosen = translate_as(reading, node_operand(node, 1), type);
    const Term *otherwise = translate_as(reading, node_operand(node, 2), type);
    return term_make(reading->kernel, TERM_IF, NULL, TERMS(condition, chosen, otherwise));
}

static const Term *translate_compound(Reading *reading, Node *node, TermKind kind)
{
    Terms operands = translate_all(reading, node, translate_expression);
    return term_make(reading->kernel, kind, translate_type(reading, node->type, node->place),
                     operands);
}

static const Term *translate_value(Reading *reading, Node *node)
{
    switch (node->kind) {
    case NODE_NAME:
        return translate_name(reading, node);
    case NODE_NUMBER:
        return translate_number(reading, node);
    case NODE_APPLY:
        return translate_application(reading, node);
    case NODE_TUPLE:
    case NODE_BINDING:
        return translate_compound(reading, node, TERM_TUPLE);
    case NODE_POWER:
        return translate_compound(reading, node, TERM_POWER);
    case NODE_PRODUCT:
        return translate_compound(reading, node, TERM_PRODUCT);
    case NODE_SELECT:
        return term_select(reading->kernel, translate_expression(reading, node_operand(node, 0)),
                           node->index);
    case NODE_SET:
    case NODE_SEQUENCE:
    case NODE_BAG:
        return translate_display(reading, node);
    case NODE_IF:
        return translate_conditional(reading, node);
    case NODE_LET:
        open_let(reading, node->scope);
        return translate_expression(reading, node_operand(node, 0));
    case NODE_COMPREHENSION:
    case NODE_LAMBDA:
    case NODE_MU:
        return translate_abstraction(reading, node);
    default:
        return translate_schema_set(reading, node);
    }
}

/* A shared node is translated once for its two uses, or nesting would be exponential. */
const Term *translate_expression(Reading *reading, Node *node)
{
    const Term *term = node->translation;
    node->translation = NULL;
    if (!term && !reading->failed) {
        size_t mark = passage_mark(reading);
        term = reading_result(reading, node->place, translate_value(reading, node));
        if (node->kind == NODE_APPLY || node->scope) {
            passage_locate(reading, mark, node, term);
        }
        node->translation = node->shared ? term : NULL;
    }
    return term;
}

/* A real lies in a set of integers if it is the embedding of one of them. */
static const Term *real_in_integers(Reading *reading, const Term *real, const Term *set)
{
    Kernel *kernel = reading->kernel;
    const Term *integer = new_variable(reading, "n", type_integer(kernel));
    Terms conditions = {0};
    add_membership(reading, &conditions, integer, set);
    const Term *equal = term_equation(kernel, real, term_unary(kernel, TERM_TO_REAL, integer));
    return quantify(reading, NODE_EXISTS, TERMS(integer), conditions, TERMS(equal));
}

static const Term *translate_relation(Reading *reading, Node *node)
{
    Node *relation = node_operand(node, 1);
    if (has_first_order_form(reading, relation, node)) {
        Terms operands = first_order_operands(reading, node, 0, relation->global);
        return apply_first_order(reading->kernel, relation->global, operands,
                                 type_formula(reading->kernel));
    }
    const Term *member = translate_operand(reading, node, 0);
    const Term *set = translate_expression(reading, relation);
    if (member && set && set->type->parts[0] != member->type) {
        return real_in_integers(reading, member, set);
    }
    return translate_membership(reading, member, set);
}

static const Term *translate_schema_predicate(Reading *reading, Node *node)
{
    Node *schema = node_operand(node, 0);
    const Type *signature = translate_signature(reading, schema);
    if (!signature) {
        return NULL;
    }
    Terms values = {0};
    for (size_t i = 0; i < signature->count; i++) {
        append_term(reading, &values,
                    translate_as(reading, node_operand(node, i + 1), signature->parts[i]));
    }
    return translate_holds(reading, schema,
                           (Valuation){{signature->fields, signature->count}, values.items});
}

static const Term *translate_connective(Reading *reading, Node *node)
{
    Kernel *kernel = reading->kernel;
    Terms parts = translate_all(reading, node, translate_predicate);
    if (node->kind != NODE_IF) {
        return connect_formulas(kernel, node->kind, parts);
    }
    const Term *fails = term_unary(kernel, TERM_NOT, parts.items[0]);
    const Term *chosen = term_binary(kernel, TERM_IMPLIES, parts.items[0], parts.items[1]);
    return term_binary(kernel, TERM_AND, chosen,
                       term_binary(kernel, TERM_IMPLIES, fails, parts.items[2]));
}

const Term *connect_formulas(Kernel *kernel, NodeKind kind, Terms formulas)
{
    switch (kind) {
    case NODE_AND:
        return term_join(kernel, TERM_AND, formulas);
    case NODE_OR:
        return term_join(kernel, TERM_OR, formulas);
    case NODE_NOT:
        return term_make(kernel, TERM_NOT, NULL, formulas);
    default:
        return term_make(kernel, kind == NODE_IMPLIES ? TERM_IMPLIES : TERM_IFF, NULL, formulas);
    }
}

static const Term *translate_formula(Reading *reading, Node *node)
{
    switch (node->kind) {
    case NODE_TRUE:
    case NODE_FALSE:
        return term_truth(reading->kernel, node->kind == NODE_TRUE);
    case NODE_NAME:
        return translate_name(reading, node);
    case NODE_EQUAL: {
        const Term *left = translate_operand(reading, node, 0);
        return term_equation(reading->kernel, left, translate_operand(reading, node, 1));
    }
    case NODE_MEMBER:
        return translate_relation(reading, node);
    case NODE_HOLDS:
        return translate_schema_predicate(reading, node);
    case NODE_LET:
        open_let(reading, node->scope);
        return translate_predicate(reading, node_operand(node, 0));
    case NODE_FORALL:
    case NODE_EXISTS:
    case NODE_UNIQUE:
        return translate_quantifier(reading, node);
    default:
        return translate_connective(reading, node);
    }
}

const Term *translate_predicate(Reading *reading, Node *node)
{
    size_t mark = passage_mark(reading);
    return passage_locate(reading, mark, node, translate_formula(reading, node));
}
