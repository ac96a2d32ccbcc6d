/* Reads off, from the form of a formula, a few values that a variable is likely to have, where no
 * source can confine it: the rest of a sequence, say, or a function that is given point by point.
 * A guess is only tried first, so it may be wrong. */
#include "evaluator/operators_private.h"

#include <string.h>

enum { LOOKS_A_VARIABLE = 2000 };

/* Undoing an operator: from a value of the whole, some values of an operand. */

typedef enum {
    UNDO_FRONT,   /* s, of s ⁀ t */
    UNDO_BACK,    /* t */
    UNDO_DISPLAY, /* x, of {x, …} */
    UNDO_UNION,   /* S, of S ∪ T */
    UNDO_RANGE,   /* s, of ran s */
    UNDO_ITEMS,   /* s, of items s */
} Undoing;

static void offer(Collector *found, Value value)
{
    if (!value_is_stuck(value)) {
        collector_add(found, value, 0);
    }
}

static void undo_concatenation(Collector *found, Value whole, bool front)
{
    size_t count = value_count(whole);
    for (size_t length = 0; length <= count && found->evaluator->core.fuel > 0; length++) {
        offer(found,
              sequence_renumber(found->evaluator, whole, front ? 0 : count - length, 1, length, 0));
    }
}

/* All of it, one member, or all but one. */
static void undo_union(Collector *found, Value whole)
{
    offer(found, whole);
    for (size_t index = 0; index < value_count(whole) && found->evaluator->core.fuel > 0; index++) {
        Value member = value_item(whole, index);
        Value one = value_set(found->evaluator, &member, 1);
        offer(found, one);
        offer(found, set_filter(found->evaluator, whole, WHOLE_MEMBER, one, false));
    }
}

/* The members of a set, or of a bag, in ascending and in descending order. */
static void undo_listing(Collector *found, Value whole, bool is_bag)
{
    Evaluator *evaluator = found->evaluator;
    g_autoptr(GArray) pairs = g_array_new(false, false, sizeof(Value));
    for (size_t index = 0; index < value_count(whole); index++) {
        Value member = value_item(whole, index);
        Value copies = is_bag ? second_of(member) : value_small(1);
        if (!value_is_small(copies) || small_of(copies) > SET_LIST_LIMIT - (int64_t)pairs->len) {
            return;
        }
        for (int64_t copy = 0; copy < small_of(copies); copy++) {
            Value item = is_bag ? first_of(member) : member;
            Value pair = value_pair(evaluator, value_small(pairs->len + 1), item);
            g_array_append_val(pairs, pair);
        }
    }
    Value ascending = value_set(evaluator, (const void *)pairs->data, pairs->len);
    if (!value_is_stuck(ascending)) {
        offer(found, ascending);
        offer(found, sequence_renumber(evaluator, ascending, pairs->len - 1, -1, pairs->len, 0));
    }
}

Value guess_operands(const Call *call)
{
    Undoing undoing = (Undoing)small_of(SECOND);
    Collector found = collector_begin(call->evaluator);
    for (size_t index = 0; index < value_count(FIRST); index++) {
        Value whole = value_item(FIRST, index);
        if (undoing == UNDO_FRONT || undoing == UNDO_BACK) {
            undo_concatenation(&found, whole, undoing == UNDO_FRONT);
        } else if (undoing == UNDO_UNION) {
            undo_union(&found, whole);
        } else if (undoing == UNDO_DISPLAY) {
            for (size_t place = 0; place < value_count(whole); place++) {
                offer(&found, value_item(whole, place));
            }
        } else {
            undo_listing(&found, whole, undoing == UNDO_ITEMS);
        }
    }
    collector_end(&found);
    return collector_set(&found);
}

Value guess_either(const Call *call)
{
    if (value_is_stuck(FIRST) || value_is_stuck(SECOND)) {
        return value_is_stuck(FIRST) ? SECOND : FIRST;
    }
    return set_union(call->evaluator, FIRST, SECOND);
}

/* Reading formulas. */

typedef struct {
    const Enquiry *enquiry;
    size_t looks;
} Guesser;

/* What a formula suggests. Either may be NULL. */
typedef struct {
    const Source *values;
    const Term *members; /* a set that the variable includes */
} Guess;

static const Source *either(const Enquiry *enquiry, const Source *left, const Source *right)
{
    if (!left || !right) {
        return left ? left : right;
    }
    return source_new(enquiry, (Source){SOURCE_EITHER, .left = left, .right = right});
}

static const Source *only(const Enquiry *enquiry, const Term *value)
{
    return value ? source_new(enquiry, (Source){SOURCE_SINGLE, .term = value}) : NULL;
}

/* How to get operand `index` of `pattern` from the whole. False if there is no way. */
static bool find_undoing(const Term *pattern, size_t index, Source *step)
{
    *step = (Source){.kind = SOURCE_OPERANDS};
    if (pattern->kind == TERM_TUPLE) {
        *step = (Source){SOURCE_COLUMN, .index = index};
    } else if (pattern->kind == TERM_DISPLAY) {
        step->index = UNDO_DISPLAY;
    } else if (term_is_call_of(pattern, "Z.⁀")) {
        step->index = index == 0 ? UNDO_FRONT : UNDO_BACK;
    } else if (term_is_call_of(pattern, "Z.∪") || term_is_call_of(pattern, "Z.⊕")) {
        step->index = UNDO_UNION;
    } else if (term_is_call_of(pattern, "Z.ran")) {
        step->index = UNDO_RANGE;
        return pattern->operands[0]->type->parts[0]->parts[0]->kind == TYPE_INTEGER;
    } else {
        step->index = UNDO_ITEMS;
        return term_is_call_of(pattern, "Z.items");
    }
    return true;
}

/* Given that `pattern` is likely to be among `values`. */
static const Source *from_pattern(const Enquiry *enquiry, const Term *pattern, const Source *values)
{
    if (pattern == enquiry->variable) {
        return values;
    }
    for (size_t index = 0; index < pattern->count; index++) {
        Source step;
        if (source_involves(enquiry, pattern->operands[index]) &&
            find_undoing(pattern, index, &step)) {
            step.left = values;
            return from_pattern(enquiry, pattern->operands[index], source_new(enquiry, step));
        }
    }
    return NULL;
}

static Guess having(const Guesser *guesser, const Term *member)
{
    bool known = member && source_has_value(guesser->enquiry, member);
    return (Guess){.members =
                       known ? term_unary(guesser->enquiry->kernel, TERM_DISPLAY, member) : NULL};
}

static Guess from_equation(const Guesser *guesser, const Term *side, const Term *other)
{
    const Enquiry *enquiry = guesser->enquiry;
    if (!source_has_value(enquiry, other)) {
        return (Guess){0};
    }
    if (side->kind == TERM_APPLY && side->operands[0] == enquiry->variable) {
        return having(guesser, term_binary(enquiry->kernel, TERM_TUPLE, side->operands[1], other));
    }
    return (Guess){.values = from_pattern(enquiry, side, only(enquiry, other))};
}

static Guess both(const Guesser *guesser, Guess left, Guess right)
{
    const Term *members = left.members ? left.members : right.members;
    Kernel *kernel = guesser->enquiry->kernel;
    const Symbol *unite = theory_symbol(kernel, "Z.∪");
    if (left.members && right.members && unite) {
        members = term_call(kernel, unite, NULL, TERMS(left.members, right.members));
    }
    return (Guess){either(guesser->enquiry, left.values, right.values), members};
}

/* Takes it that the variable has no members but those that were mentioned. */
static const Source *conclude(const Guesser *guesser, Guess guess)
{
    const Enquiry *enquiry = guesser->enquiry;
    return either(enquiry, guess.values, only(enquiry, guess.members));
}

/* { m | ∃ variables • condition ∧ m ∈ members }, or NULL if `members` is. */
static const Term *gather(Kernel *kernel, Terms variables, const Term *condition,
                          const Term *members)
{
    if (!members) {
        return NULL;
    }
    const Term *member = term_fresh(kernel, "m", members->type->parts[0]);
    const Term *body =
        term_binary(kernel, TERM_AND, condition, term_binary(kernel, TERM_MEMBER, member, members));
    body = term_bind(kernel, TERM_EXISTS, variables, body);
    return term_bind(kernel, TERM_COMPREHENSION, TERMS(member), body);
}

static Guess from_formula(Guesser *guesser, const Term *formula);

static Guess provided(Guesser *guesser, const Term *condition, const Term *consequence)
{
    const Enquiry *enquiry = guesser->enquiry;
    Guess guess = from_formula(guesser, consequence);
    guess.members = source_has_value(enquiry, condition)
                        ? gather(enquiry->kernel, (Terms){0}, condition, guess.members)
                        : NULL;
    return guess;
}

static Guess from_universal(Guesser *guesser, const Term *formula)
{
    Kernel *kernel = guesser->enquiry->kernel;
    const Term *each = term_fresh(kernel, "x", formula->bound);
    const Term *members = from_formula(guesser, term_open(kernel, formula, TERMS(each))).members;
    return (Guess){.members = gather(kernel, TERMS(each), term_truth(kernel, true), members)};
}

static Guess from_formula(Guesser *guesser, const Term *formula)
{
    const Enquiry *enquiry = guesser->enquiry;
    if (!formula || guesser->looks == 0 || !source_involves(enquiry, formula)) {
        return (Guess){0};
    }
    guesser->looks--;
    const Term *left = formula->count == 2 ? formula->operands[0] : NULL;
    const Term *right = formula->count == 2 ? formula->operands[1] : NULL;
    if (left && formula->kind == TERM_MEMBER && right == enquiry->variable) {
        return having(guesser, left);
    }
    switch (formula->kind) {
    case TERM_AND: {
        Guess first = from_formula(guesser, left);
        return both(guesser, first, from_formula(guesser, right));
    }
    case TERM_OR: {
        const Source *first = conclude(guesser, from_formula(guesser, left));
        const Source *second = conclude(guesser, from_formula(guesser, right));
        return (Guess){.values = either(enquiry, first, second)};
    }
    case TERM_IMPLIES:
        return provided(guesser, left, right);
    case TERM_IFF:
        return source_involves(enquiry, left) ? provided(guesser, right, left)
                                              : provided(guesser, left, right);
    case TERM_EQUAL:
        return source_involves(enquiry, left) ? from_equation(guesser, left, right)
                                              : from_equation(guesser, right, left);
    case TERM_FORALL:
        return formula->loose == 0 ? from_universal(guesser, formula) : (Guess){0};
    case TERM_EXISTS:
        return from_formula(guesser, formula->operands[0]);
    default:
        return from_formula(guesser, formula_expand(enquiry->kernel, formula));
    }
}

const Source *source_guess(const Enquiry *enquiry, Terms conjuncts)
{
    Guesser guesser = {enquiry, LOOKS_A_VARIABLE};
    Guess guess = {0};
    for (size_t index = 0; index < conjuncts.count; index++) {
        guess = both(&guesser, guess, from_formula(&guesser, conjuncts.items[index]));
    }
    return conclude(&guesser, guess);
}
