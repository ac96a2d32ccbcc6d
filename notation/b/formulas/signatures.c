#include "notation/b/formulas/signatures.h"

#include "notation/b/operators.h"

#include <string.h>

/* Mismatches. */

const char *b_subject(BReading *reading, const BNode *node, const char *otherwise)
{
    return node->kind == B_NAME ? arena_printf(reading->arena, "`%s`", node->text) : otherwise;
}

static bool is_set_of(BReading *reading, Inferred *set, Inferred *element)
{
    const Type *known = inferred_find(element)->known;
    return known && inferred_is(set, TYPE_POWER) &&
           inferred_part(&reading->inference, set, 0)->known == known;
}

static bool is_deferred(Inferred *type)
{
    const Type *known = inferred_find(type)->known;
    return known && known->kind == TYPE_GIVEN && !known->free;
}

static const char *advice_on(BReading *reading, Inferred *found, Inferred *wanted)
{
    if (is_set_of(reading, wanted, found)) {
        return ": a member stands where a set of them belongs";
    }
    if (is_set_of(reading, found, wanted)) {
        return ": a set stands where one of its members belongs";
    }
    if (is_deferred(wanted) && inferred_is(found, TYPE_INTEGER)) {
        return ": the elements of a deferred set are never integers, even if VALUES says so";
    }
    if (inferred_find(found)->known == theory_type(reading->kernel, "STRING") &&
        inferred_is(wanted, TYPE_POWER)) {
        return ": strings as sequences are not supported";
    }
    return "";
}

static void mismatch(BReading *reading, const BNode *node, Inferred *found, Inferred *wanted,
                     const char *role)
{
    if (is_kind(found, INFERRED_UNKNOWN) || is_kind(wanted, INFERRED_UNKNOWN)) {
        b_error(reading, node->place, "%s would need a type that is a part of itself", role);
        return;
    }
    const BName *name = node->kind == B_NAME ? b_checked(reading, node)->name : NULL;
    const char *advice = name && name->reminder && !inferred_is(wanted, TYPE_POWER)
                             ? name->reminder
                             : advice_on(reading, found, wanted);
    b_error(reading, node->place, "%s has type %s, but %s is expected%s", role,
            b_type_text(reading, found), b_type_text(reading, wanted), advice);
}

void b_check_against(BReading *reading, const BNode *node, Inferred *wanted, const char *role)
{
    Inferred *found = b_check_expression(reading, node);
    if (!inferred_unify(&reading->inference, wanted, found)) {
        mismatch(reading, node, found, wanted, role);
    }
}

static const char *operand_role(BReading *reading, const BNode *node, size_t index)
{
    if (node->kind == B_APPLY) {
        return index == 0 ? b_subject(reading, b_operand(node, 0), "what is applied")
                          : "the argument";
    }
    if (node->kind == B_IMAGE) {
        return index == 0 ? b_subject(reading, b_operand(node, 0), "what stands before `[`")
                          : "the set in `[…]`";
    }
    static const char *const sides[] = {"left ", "right ", "first ", "second "};
    bool infix = b_kind_priority(node->kind) > 0;
    const char *side = node->operands.count == 1 ? "" : sides[infix ? index : index + 2];
    return arena_printf(reading->arena, "the %soperand of `%s`", side, b_kind_text(node->kind));
}

/* What to write, if an operand of this wrong type is a common slip; or NULL. */
static const char *slip_in(const BNode *node, size_t index, Inferred *found)
{
    if (index == 0 && node->kind == B_APPEND && inferred_is(found, TYPE_INTEGER)) {
        return "`<-` appends to a sequence; to compare with a negative number, write `< -`";
    }
    if (index == 0 && node->kind == B_PLUS && inferred_is(found, TYPE_POWER)) {
        return "`+` adds integers; the union of sets is `\\/`";
    }
    if (node->kind == B_SIZE && inferred_is(found, TYPE_POWER)) {
        return "`size` is for sequences; the size of a set is `card`";
    }
    return NULL;
}

static bool expect_operand(BReading *reading, const BNode *node, size_t index, Inferred *wanted)
{
    const BNode *operand = b_operand(node, index);
    Inferred *found = b_checked(reading, operand)->type;
    bool fits = inferred_unify(&reading->inference, wanted, found);
    const char *slip = fits ? NULL : slip_in(node, index, found);
    if (slip) {
        b_error(reading, node->symbol, "%s", slip);
    } else if (!fits) {
        mismatch(reading, operand, found, wanted, operand_role(reading, node, index));
    }
    return fits;
}

/* The operators of the table. */

enum { MAX_OPERANDS = 2, MAX_FORMALS = 4 };

typedef struct {
    Inferred *operands[MAX_OPERANDS];
    Inferred *result; /* of an expression */
} Signature;

typedef struct {
    const Type *formals[MAX_FORMALS];
    Inferred *actuals[MAX_FORMALS];
    size_t count;
} Generics;

static void add_formals(BReading *reading, Generics *generics, const Type *type)
{
    for (size_t i = 0; i < type->count; i++) {
        add_formals(reading, generics, type->parts[i]);
    }
    bool is_new = type->kind == TYPE_VARIABLE && generics->count < MAX_FORMALS;
    for (size_t i = 0; is_new && i < generics->count; i++) {
        is_new = generics->formals[i] != type;
    }
    if (is_new) {
        generics->formals[generics->count] = type;
        generics->actuals[generics->count++] = unknown(reading);
    }
}

static Inferred *instantiate(BReading *reading, Generics *generics, const Type *type)
{
    add_formals(reading, generics, type);
    return inferred_instance(&reading->inference, type, (Types){generics->formals, generics->count},
                             generics->actuals);
}

static Signature symbol_signature(BReading *reading, const Symbol *symbol)
{
    Generics generics = {0};
    Signature signature = {.result = instantiate(reading, &generics, symbol->type)};
    for (size_t i = 0; i < MIN(symbol->parameters.count, MAX_OPERANDS); i++) {
        signature.operands[i] = instantiate(reading, &generics, symbol->parameters.items[i]->type);
    }
    return signature;
}

static Signature kernel_signature(BReading *reading, TermKind kind)
{
    Inferred *x = unknown(reading);
    Inferred *y = unknown(reading);
    Inferred *number = integers(reading);
    switch (kind) {
    case TERM_EQUAL:
        return (Signature){{x, x}, NULL};
    case TERM_MEMBER:
        return (Signature){{x, set_of(reading, x)}, NULL};
    case TERM_TUPLE:
        return (Signature){{x, y}, inferred_pair(&reading->inference, x, y)};
    case TERM_PRODUCT:
        return (Signature){{set_of(reading, x), set_of(reading, y)}, relation_of(reading, x, y)};
    case TERM_POWER:
    case TERM_FINITE_SUBSETS:
        return (Signature){{set_of(reading, x)}, set_of(reading, set_of(reading, x))};
    case TERM_SEQUENCES:
        return (Signature){{set_of(reading, x)}, set_of(reading, relation_of(reading, number, x))};
    case TERM_CLOSURE:
        return (Signature){{relation_of(reading, x, x)}, relation_of(reading, x, x)};
    case TERM_APPLY:
        return (Signature){{relation_of(reading, x, y), x}, y};
    case TERM_SIZE:
        return (Signature){{set_of(reading, x)}, number};
    case TERM_RANGE:
        return (Signature){{number, number}, set_of(reading, number)};
    default:
        return (Signature){{number, number}, number};
    }
}

/* The type of an operator's result, from those of its operands, which are checked. */
static Inferred *apply_operator(BReading *reading, const BNode *node, const BOperator *row)
{
    const Symbol *symbol = row->symbol ? theory_symbol(reading->kernel, row->symbol) : NULL;
    if (row->symbol && !symbol) {
        return b_error(reading, node->symbol, "the theories do not define %s", row->symbol);
    }
    Signature signature =
        symbol ? symbol_signature(reading, symbol) : kernel_signature(reading, row->term);
    size_t count = MIN(node->operands.count, MAX_OPERANDS);
    bool sound = true;
    for (size_t turn = 0; sound && turn < count; turn++) {
        /* A set says what its member should be, and not the reverse. */
        size_t i = row->term == TERM_MEMBER ? count - 1 - turn : turn;
        sound = expect_operand(reading, node, i, signature.operands[i]) &&
                !is_kind(b_checked(reading, b_operand(node, i))->type, INFERRED_ERROR);
    }
    return sound ? signature.result : faulty(reading);
}

static void check_operands(BReading *reading, const BNode *node)
{
    for (size_t i = 0; i < node->operands.count; i++) {
        b_check_expression(reading, b_operand(node, i));
    }
}

/* What depends on the shape of a type: -, * and r'f. Each gives NULL while that is unknown. */

static Inferred *resolve_overloaded(BReading *reading, const BNode *node, Inferred *result)
{
    Inferred *clues[] = {b_checked(reading, b_operand(node, 0))->type,
                         b_checked(reading, b_operand(node, 1))->type, result};
    for (size_t i = 0; i < G_N_ELEMENTS(clues); i++) {
        bool of_sets = inferred_is(clues[i], TYPE_POWER);
        if (of_sets || inferred_is(clues[i], TYPE_INTEGER)) {
            return apply_operator(reading, node, b_operator(node->kind, of_sets));
        }
        if (is_kind(clues[i], INFERRED_ERROR)) {
            return faulty(reading);
        }
        if (!is_kind(clues[i], INFERRED_UNKNOWN)) {
            return b_error(reading, node->symbol, "`%s` is for integers or sets, but not for %s",
                           b_kind_text(node->kind), b_type_text(reading, clues[i]));
        }
    }
    return NULL;
}

static Inferred *resolve_selection(BReading *reading, const BNode *node)
{
    Inferred *record = inferred_find(b_checked(reading, b_operand(node, 0))->type);
    if (record->kind != INFERRED_SHAPED) {
        return record->kind == INFERRED_ERROR ? record : NULL;
    }
    for (size_t i = 0; record->shape == TYPE_BINDING && i < record->count; i++) {
        if (strcmp(record->fields[i], node->text) == 0) {
            return inferred_part(&reading->inference, record, i);
        }
    }
    return b_error(reading, node->symbol, "%s has type %s, which has no field `%s`",
                   b_subject(reading, b_operand(node, 0), "this"), b_type_text(reading, record),
                   node->text);
}

static Inferred *resolve(BReading *reading, const BNode *node, Inferred *result)
{
    return node->kind == B_SELECT ? resolve_selection(reading, node)
                                  : resolve_overloaded(reading, node, result);
}

static Inferred *resolve_or_postpone(BReading *reading, const BNode *node)
{
    check_operands(reading, node);
    Inferred *result = unknown(reading);
    Inferred *resolved = resolve(reading, node, result);
    if (!resolved) {
        g_ptr_array_add(reading->state->postponed, (void *)node);
    }
    return resolved ? resolved : result;
}

Inferred *b_check_operator(BReading *reading, const BNode *node)
{
    if (node->kind == B_MINUS || node->kind == B_TIMES || node->kind == B_SELECT) {
        return resolve_or_postpone(reading, node);
    }
    const BOperator *row = b_operator(node->kind, false);
    if (!row) {
        return node->kind == B_ERROR ? faulty(reading)
                                     : b_error(reading, node->place, "expected an expression");
    }
    check_operands(reading, node);
    return apply_operator(reading, node, row);
}

static bool resume(BReading *reading, const BNode *node)
{
    Inferred *result = b_checked(reading, node)->type;
    Inferred *resolved = resolve(reading, node, result);
    if (resolved && !inferred_unify(&reading->inference, result, resolved)) {
        mismatch(reading, node, resolved, result, "this");
    }
    return resolved;
}

static void report_unresolved(BReading *reading, const BNode *node)
{
    const char *subject = b_subject(reading, b_operand(node, 0), "this");
    if (node->kind == B_SELECT) {
        b_error(reading, node->place, "nothing determines what type of record %s is", subject);
    } else {
        b_error(reading, node->place,
                "nothing determines whether %s is an integer or a set, which `%s` needs to know",
                subject, b_kind_text(node->kind));
    }
}

void b_check_postponed(BReading *reading)
{
    /* A type may come from an operand or from the whole, so rounds go forward and backward in
     * turn. A limit on them keeps the time linear. */
    enum { MAX_ROUNDS = 100 };
    GPtrArray *postponed = reading->state->postponed;
    size_t waiting = postponed->len;
    for (size_t round = 0, before = 0; waiting != before && round < MAX_ROUNDS; round++) {
        before = waiting;
        for (size_t i = 0; i < postponed->len; i++) {
            void **entry = &postponed->pdata[round % 2 == 0 ? i : postponed->len - 1 - i];
            if (*entry && resume(reading, *entry)) {
                *entry = NULL;
                waiting--;
            }
        }
    }
    for (size_t i = 0; i < postponed->len; i++) {
        const BNode *node = postponed->pdata[i];
        if (node && b_is_sound(reading, node->place)) {
            report_unresolved(reading, node);
        }
    }
    g_ptr_array_set_size(postponed, 0);
}
