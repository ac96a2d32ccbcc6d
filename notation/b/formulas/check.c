/* The types of B's predicates and expressions, construct by construct. */
#include "notation/b/formulas/signatures.h"
#include "notation/b/operators.h"

#include <string.h>

static Inferred *basic(BReading *reading, const char *name)
{
    return inferred_known(&reading->inference, theory_type(reading->kernel, name));
}

bool b_is_predicate(const BNode *node)
{
    while (node->kind == B_CONDITIONAL || node->kind == B_LET) {
        node = b_operand(node, 2);
    }
    return node->kind >= B_TRUTH && node->kind <= B_GREATER_EQUAL;
}

/* Names and binders. */

static Builtin builtin_of(const BReading *reading, const BNode *node)
{
    static const char *const names[] = {
        [BUILTIN_SUCC] = "succ", [BUILTIN_PRED] = "pred", [BUILTIN_MU] = "MU"};
    for (Builtin builtin = BUILTIN_SUCC; node->kind == B_NAME && builtin <= BUILTIN_MU; builtin++) {
        if (strcmp(node->text, names[builtin]) == 0 && !b_lookup(reading, node->text)) {
            return builtin;
        }
    }
    return BUILTIN_NONE;
}

static Inferred *check_name(BReading *reading, const BNode *node)
{
    Checked *checked = b_checked(reading, node);
    Builtin builtin = builtin_of(reading, node);
    if (builtin == BUILTIN_SUCC || builtin == BUILTIN_PRED) {
        *checked = (Checked){.builtin = builtin};
        return relation_of(reading, integers(reading), integers(reading));
    }
    *checked = (Checked){.name = b_resolve(reading, node)};
    return checked->name ? checked->name->type : faulty(reading);
}

static Inferred *check_application(BReading *reading, const BNode *node)
{
    if (builtin_of(reading, b_operand(node, 0)) == BUILTIN_MU) {
        *b_checked(reading, b_operand(node, 0)) = (Checked){.builtin = BUILTIN_MU};
        Inferred *member = unknown(reading);
        b_check_against(reading, b_operand(node, 1), set_of(reading, member),
                        "the operand of `MU`");
        return member;
    }
    return b_check_operator(reading, node);
}

/* `first` is the scope's mark where the binder's names begin. */
static BName *bind_name(BReading *reading, const BNode *node, size_t first, Inferred *type)
{
    if (node->kind != B_NAME) {
        return b_declare(reading, "", node->place, faulty(reading));
    }
    BName *name = b_declare(reading, node->text, node->place, type);
    GPtrArray *declared = reading->state->declared;
    bool may_repeat = name->hidden && b_is_bound(reading, name->hidden);
    for (size_t i = first; may_repeat && i < declared->len; i++) {
        if (declared->pdata[i] == name->hidden) {
            b_error(reading, node->place, "`%s` is in this list twice", node->text);
        }
    }
    name->owner = reading->state;
    *b_checked(reading, node) = (Checked){.type = name->type, .name = name};
    return name;
}

/* Declares the names of a binder and checks its predicate. Gives the type of their tuple. */
static Inferred *enter_binder(BReading *reading, const BNode *node)
{
    size_t first = b_scope_mark(reading);
    const BNode *names = b_operand(node, 0);
    bool has_tuple = node->kind != B_FORALL && node->kind != B_EXISTS;
    Inferred *tuple = NULL;
    for (size_t i = 0; i < names->operands.count; i++) {
        Inferred *type = bind_name(reading, b_operand(names, i), first, NULL)->type;
        tuple = tuple && has_tuple ? inferred_pair(&reading->inference, tuple, type) : type;
    }
    b_check_predicate(reading, b_operand(node, 1));
    return tuple ? tuple : faulty(reading);
}

static void enter_let(BReading *reading, const BNode *node)
{
    size_t first = b_scope_mark(reading);
    const BNode *names = b_operand(node, 0);
    const BNode *values = b_operand(node, 1);
    for (size_t i = 0; i < MIN(names->operands.count, values->operands.count); i++) {
        bind_name(reading, b_operand(names, i), first,
                  b_check_expression(reading, b_operand(values, i)));
    }
}

static Inferred *check_abstraction(BReading *reading, const BNode *node)
{
    Inferred *tuple = enter_binder(reading, node);
    if (node->kind == B_COMPREHENSION) {
        return set_of(reading, tuple);
    }
    if (node->kind == B_LAMBDA) {
        return relation_of(reading, tuple, b_check_expression(reading, b_operand(node, 2)));
    }
    bool of_numbers = node->kind == B_SIGMA || node->kind == B_PI;
    Inferred *type = of_numbers ? integers(reading) : set_of(reading, unknown(reading));
    b_check_against(reading, b_operand(node, 2), type, "the expression after `|`");
    return type;
}

/* Displays and records. */

static Inferred *check_display(BReading *reading, const BNode *node)
{
    Inferred *member = unknown(reading);
    for (size_t i = 0; i < node->operands.count; i++) {
        b_check_against(reading, b_operand(node, i), member,
                        node->kind == B_SET ? "this member" : "this item");
    }
    return node->kind == B_SET ? set_of(reading, member)
                               : relation_of(reading, integers(reading), member);
}

static int compare_labels(const void *left, const void *right, void *unused)
{
    (void)unused;
    return strcmp((*(const BNode *const *)left)->text, (*(const BNode *const *)right)->text);
}

const BNode **b_sorted_fields(BReading *reading, const BNode *record)
{
    size_t count = record->operands.count;
    const BNode **fields = ARENA_NEW(reading->arena, const BNode *, count);
    for (size_t i = 0; i < count; i++) {
        fields[i] = b_operand(record, i);
    }
    g_qsort_with_data(fields, (int)count, sizeof *fields, compare_labels, NULL);
    return fields;
}

static Inferred *check_record(BReading *reading, const BNode *node)
{
    size_t count = node->operands.count;
    for (size_t i = 0; i < count; i++) {
        if (b_operand(node, i)->kind != B_FIELD) {
            return faulty(reading);
        }
    }
    const BNode **fields = b_sorted_fields(reading, node);
    const char **labels = ARENA_NEW(reading->arena, const char *, count);
    Inferred **parts = ARENA_NEW(reading->arena, Inferred *, count);
    for (size_t i = 0; i < count; i++) {
        labels[i] = kernel_name(reading->kernel, fields[i]->text);
        if (i > 0 && labels[i] == labels[i - 1]) {
            return b_error(reading, fields[i]->place, "there are two fields `%s`", labels[i]);
        }
        parts[i] = unknown(reading);
        b_check_against(reading, b_operand(fields[i], 0),
                        node->kind == B_STRUCT ? set_of(reading, parts[i]) : parts[i],
                        "this field of a `struct`");
    }
    Inferred *record = inferred_tuple(&reading->inference, TYPE_BINDING, labels, parts, count);
    return node->kind == B_STRUCT ? set_of(reading, record) : record;
}

/* Expressions and predicates. */

static Inferred *check_conditional(BReading *reading, const BNode *node)
{
    b_check_predicate(reading, b_operand(node, 0));
    Inferred *type = b_check_expression(reading, b_operand(node, 1));
    b_check_against(reading, b_operand(node, 2), type, "the value after ELSE");
    return type;
}

static Inferred *check_value(BReading *reading, const BNode *node)
{
    switch (node->kind) {
    case B_NAME:
    case B_BEFORE:
        return check_name(reading, node);
    case B_NUMBER:
        return integers(reading);
    case B_STRING:
        return basic(reading, "STRING");
    case B_INTEGER:
        return set_of(reading, integers(reading));
    case B_BOOL_SET:
    case B_STRING_SET:
        return set_of(reading, basic(reading, b_kind_text(node->kind)));
    case B_BOOL:
        b_check_predicate(reading, b_operand(node, 0));
        return basic(reading, "BOOL");
    case B_APPLY:
        return check_application(reading, node);
    case B_SET:
    case B_SEQUENCE:
        return check_display(reading, node);
    case B_RECORD:
    case B_STRUCT:
        return check_record(reading, node);
    case B_CONDITIONAL:
        return check_conditional(reading, node);
    case B_LET:
        enter_let(reading, node);
        return b_check_expression(reading, b_operand(node, 2));
    default:
        return b_is_abstraction(node) ? check_abstraction(reading, node)
                                      : b_check_operator(reading, node);
    }
}

Inferred *b_check_expression(BReading *reading, const BNode *node)
{
    size_t mark = b_scope_mark(reading);
    Inferred *type = NULL;
    if (node->kind != B_CONDITIONAL && node->kind != B_LET && b_is_predicate(node)) {
        type = b_error(reading, node->place,
                       "expected an expression, but this is a predicate: bool(…) gives its value");
    } else {
        type = check_value(reading, node);
    }
    b_scope_leave(reading, mark);
    b_checked(reading, node)->type = type;
    return type;
}

static void check_relation(BReading *reading, const BNode *node)
{
    Inferred *type = b_is_predicate(node) ? NULL : b_check_expression(reading, node);
    if (!type) {
        b_check_operator(reading, node);
    } else if (!is_kind(type, INFERRED_ERROR)) {
        bool is_boolean = inferred_find(type)->known == theory_type(reading->kernel, "BOOL");
        b_error(reading, node->place, "expected a predicate, but %s is an expression%s",
                b_subject(reading, node, "this"), is_boolean ? ": add `= TRUE`" : "");
    }
}

void b_check_predicate(BReading *reading, const BNode *node)
{
    size_t mark = b_scope_mark(reading);
    if (node->kind == B_FORALL || node->kind == B_EXISTS) {
        enter_binder(reading, node);
    } else if (node->kind == B_LET) {
        enter_let(reading, node);
        b_check_predicate(reading, b_operand(node, 2));
    } else if (node->kind == B_CONDITIONAL || (node->kind >= B_TRUTH && node->kind <= B_IFF)) {
        for (size_t i = 0; i < node->operands.count; i++) {
            b_check_predicate(reading, b_operand(node, i));
        }
    } else {
        check_relation(reading, node);
    }
    b_scope_leave(reading, mark);
    b_checked(reading, node)->type = NULL;
}
