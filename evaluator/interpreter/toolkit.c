/* Native versions of the commonest operators in theories/. Where one gives UNKNOWN, as
 * it does for a set that cannot be listed, the operator's definition is run. */
#include "evaluator/code_private.h"

#include <string.h>

/* Sets. */

static Value naturals(const Call *call)
{
    return set_range(call->evaluator, value_small(call->flags), NO_BOUND);
}

static Value unite(const Call *call)
{
    return set_union(call->evaluator, FIRST, SECOND);
}

static Value intersect(const Call *call)
{
    if (value_is(FIRST, OBJECT_RANGE) && value_is(SECOND, OBJECT_RANGE)) {
        return set_meet(call->evaluator, FIRST, SECOND);
    }
    size_t smaller = set_estimate(call->evaluator, SECOND) < set_estimate(call->evaluator, FIRST);
    Value listed = set_list(call->evaluator, call->operands[smaller]);
    if (value_is_stuck(listed)) {
        return UNKNOWN;
    }
    return set_filter(call->evaluator, listed, WHOLE_MEMBER, call->operands[1 - smaller], true);
}

static Value subtract(const Call *call)
{
    return set_filter(call->evaluator, FIRST, WHOLE_MEMBER, SECOND, false);
}

enum { PROPER = 1 };

static Value include(const Call *call)
{
    Truth truth = set_is_subset(call->evaluator, FIRST, SECOND);
    if (call->flags == PROPER && truth != TRUTH_FALSE) {
        truth = truth_and(truth, truth_not(set_is_subset(call->evaluator, SECOND, FIRST)));
    }
    return value_truth(truth);
}

enum { AT_START, AT_END };

static Value extreme(const Call *call)
{
    Value bounds[2];
    if (!set_bounds(FIRST, &bounds[AT_START], &bounds[AT_END])) {
        return value_is_described(FIRST) ? UNKNOWN : UNSPECIFIED;
    }
    return value_is_stuck(bounds[call->flags]) ? UNSPECIFIED : bounds[call->flags];
}

/* Relations. */

static Value project(const Call *call)
{
    return relation_column(call->evaluator, FIRST, call->flags);
}

static Value identity(const Call *call)
{
    return relation_identity(call->evaluator, FIRST);
}

enum { BACKWARD = 1 };

static Value compose(const Call *call)
{
    return relation_compose(call->evaluator, call->operands[call->flags],
                            call->operands[1 - call->flags]);
}

enum { KEEPING = 1 };

static Value restrict_domain(const Call *call)
{
    return set_filter(call->evaluator, SECOND, 0, FIRST, call->flags == KEEPING);
}

static Value restrict_range(const Call *call)
{
    return set_filter(call->evaluator, FIRST, 1, SECOND, call->flags == KEEPING);
}

static Value image(const Call *call)
{
    return relation_column(call->evaluator, set_filter(call->evaluator, FIRST, 0, SECOND, true), 1);
}

static Value override(const Call *call)
{
    return relation_override(call->evaluator, FIRST, SECOND);
}

static Value invert(const Call *call)
{
    Object *inverse = object_new(call->evaluator, OBJECT_SET, value_count(FIRST));
    for (size_t index = 0; inverse && index < value_count(FIRST); index++) {
        Value pair = value_item(FIRST, index);
        object_add(inverse, value_pair(call->evaluator, second_of(pair), first_of(pair)));
    }
    return inverse ? object_finish(call->evaluator, inverse) : UNKNOWN;
}

/* Sequences. */

static Value concatenate(const Call *call)
{
    if (!relation_is_sequence(FIRST) || !relation_is_sequence(SECOND)) {
        return UNSPECIFIED;
    }
    Value moved =
        sequence_renumber(call->evaluator, SECOND, 0, 1, value_count(SECOND), value_count(FIRST));
    return set_union(call->evaluator, FIRST, moved);
}

static Value reverse(const Call *call)
{
    size_t count = value_count(FIRST);
    return relation_is_sequence(FIRST)
               ? sequence_renumber(call->evaluator, FIRST, count - 1, -1, count, 0)
               : UNSPECIFIED;
}

static Value end_item(const Call *call)
{
    size_t count = value_count(FIRST);
    if (count == 0 || !relation_is_sequence(FIRST)) {
        return UNSPECIFIED;
    }
    return second_of(value_item(FIRST, call->flags == AT_START ? 0 : count - 1));
}

static Value without_end(const Call *call)
{
    size_t count = value_count(FIRST);
    if (count == 0 || !relation_is_sequence(FIRST)) {
        return UNSPECIFIED;
    }
    return sequence_renumber(call->evaluator, FIRST, call->flags == AT_START, 1, count - 1, 0);
}

static Value squash(const Call *call)
{
    return relation_is_function(FIRST)
               ? sequence_renumber(call->evaluator, FIRST, 0, 1, value_count(FIRST), 0)
               : UNSPECIFIED;
}

/* B's arithmetic. */

static Value divide_toward_zero(const Call *call)
{
    bool plain = value_is_small(FIRST) && value_is_small(SECOND) && small_of(SECOND) > 0;
    return plain ? value_small(small_of(FIRST) / small_of(SECOND)) : UNKNOWN;
}

static Value natural_remainder(const Call *call)
{
    bool inside =
        number_compare(FIRST, value_small(0)) >= 0 && number_compare(SECOND, value_small(0)) > 0;
    return inside ? number_operate(call->evaluator, TERM_MOD, FIRST, SECOND) : UNSPECIFIED;
}

static Value raise_to_power(const Call *call)
{
    if (number_compare(SECOND, value_small(0)) < 0) {
        return UNSPECIFIED;
    }
    Value result = value_is_small(SECOND) ? value_small(1) : UNKNOWN;
    Value square = FIRST;
    for (int64_t left = small_of(SECOND); left > 0 && !value_is_stuck(result); left /= 2) {
        if (left % 2 == 1) {
            result = number_operate(call->evaluator, TERM_MULTIPLY, result, square);
        }
        square = left > 1 ? number_operate(call->evaluator, TERM_MULTIPLY, square, square) : square;
    }
    return result;
}

static Value fold(const Call *call)
{
    if (!relation_is_function(FIRST)) {
        return UNSPECIFIED;
    }
    Value result = value_small(call->flags == TERM_MULTIPLY);
    for (size_t index = 0; index < value_count(FIRST); index++) {
        result = number_operate(call->evaluator, (TermKind)call->flags, result,
                                second_of(value_item(FIRST, index)));
    }
    return result;
}

#define NATIVE(name, compute, flags, lists)   \
    {                                         \
        name, compute, flags, lists, 0, false \
    }
#define DESCRIBED(name, kind, flags)                                            \
    {                                                                           \
        name, describe_set, DESCRIBING(kind, flags), 0, CONFINED_SOMEHOW, false \
    }

static const Operator toolkit[] = {
    {"Z.ℕ", naturals, 0, 0, CONFINED_BELOW, false},
    {"Z.ℕ₁", naturals, 1, 0, CONFINED_BELOW, false},
    DESCRIBED("Z.ℙ₁", OBJECT_POWER, SET_NONEMPTY),
    DESCRIBED("Z.𝔽₁", OBJECT_POWER, SET_NONEMPTY | SET_FINITE),
    DESCRIBED("Z.⇸", OBJECT_FUNCTIONS, 0),
    DESCRIBED("Z.→", OBJECT_FUNCTIONS, SET_TOTAL),
    DESCRIBED("Z.⤔", OBJECT_FUNCTIONS, SET_INJECTIVE),
    DESCRIBED("Z.↣", OBJECT_FUNCTIONS, SET_TOTAL | SET_INJECTIVE),
    DESCRIBED("Z.⤀", OBJECT_FUNCTIONS, SET_SURJECTIVE),
    DESCRIBED("Z.↠", OBJECT_FUNCTIONS, SET_TOTAL | SET_SURJECTIVE),
    DESCRIBED("Z.⤖", OBJECT_FUNCTIONS, SET_TOTAL | SET_INJECTIVE | SET_SURJECTIVE),
    DESCRIBED("Z.⇻", OBJECT_FUNCTIONS, SET_FINITE),
    DESCRIBED("Z.⤕", OBJECT_FUNCTIONS, SET_FINITE | SET_INJECTIVE),
    DESCRIBED("Z.seq₁", OBJECT_SEQUENCES, SET_NONEMPTY),
    DESCRIBED("Z.iseq", OBJECT_SEQUENCES, SET_INJECTIVE),
    NATIVE("Z.∪", unite, 0, LISTS_BOTH),
    NATIVE("Z.∩", intersect, 0, 0),
    NATIVE("Z.∖", subtract, 0, LISTS_FIRST),
    NATIVE("Z.⊆", include, 0, 0),
    NATIVE("Z.⊂", include, PROPER, 0),
    NATIVE("Z.min", extreme, AT_START, 0),
    NATIVE("Z.max", extreme, AT_END, 0),
    NATIVE("Z.dom", project, 0, LISTS_FIRST),
    NATIVE("Z.ran", project, 1, LISTS_FIRST),
    NATIVE("Z.id", identity, 0, LISTS_FIRST),
    NATIVE("Z.⨾", compose, 0, LISTS_BOTH),
    NATIVE("Z.∘", compose, BACKWARD, LISTS_BOTH),
    NATIVE("Z.◁", restrict_domain, KEEPING, LISTS_SECOND),
    NATIVE("Z.⩤", restrict_domain, 0, LISTS_SECOND),
    NATIVE("Z.▷", restrict_range, KEEPING, LISTS_FIRST),
    NATIVE("Z.⩥", restrict_range, 0, LISTS_FIRST),
    NATIVE("Z.⦇⦈", image, 0, LISTS_FIRST),
    NATIVE("Z.⊕", override, 0, LISTS_BOTH),
    NATIVE("Z.∼", invert, 0, LISTS_FIRST),
    NATIVE("Z.⁀", concatenate, 0, LISTS_BOTH),
    NATIVE("Z.rev", reverse, 0, LISTS_FIRST),
    NATIVE("Z.head", end_item, AT_START, LISTS_FIRST),
    NATIVE("Z.last", end_item, AT_END, LISTS_FIRST),
    NATIVE("Z.tail", without_end, AT_START, LISTS_FIRST),
    NATIVE("Z.front", without_end, AT_END, LISTS_FIRST),
    NATIVE("Z.squash", squash, 0, LISTS_FIRST),
    NATIVE("Z.power", raise_to_power, 0, 0),
    NATIVE("Z.sum", fold, TERM_ADD, LISTS_FIRST),
    NATIVE("Z.product", fold, TERM_MULTIPLY, LISTS_FIRST),
    NATIVE("B.quotient", divide_toward_zero, 0, 0),
    NATIVE("B.remainder", natural_remainder, 0, 0),
};

const Operator *toolkit_operator(const Symbol *symbol)
{
    if (symbol->kind != SYMBOL_DEFINITION || !strchr(symbol->name, '.')) {
        return NULL;
    }
    for (size_t index = 0; index < G_N_ELEMENTS(toolkit); index++) {
        if (strcmp(symbol->name, toolkit[index].name) == 0) {
            return &toolkit[index];
        }
    }
    return NULL;
}

Opcode toolkit_opcode(const Operator *native)
{
    if (native->compute == include) {
        return native->flags == PROPER ? OP_CALL : OP_SUBSET;
    }
    return native->compute == unite       ? OP_UNION
           : native->compute == intersect ? OP_INTERSECTION
           : native->compute == subtract  ? OP_DIFFERENCE
                                          : OP_CALL;
}

bool term_is_inclusion(const Term *term)
{
    const Operator *native = term->kind == TERM_CALL ? toolkit_operator(term->symbol) : NULL;
    return native && native->compute == include;
}
