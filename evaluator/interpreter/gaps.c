/* How many changes would make an atom about sets true. */
#include "evaluator/operators_private.h"

static size_t count_outside(Evaluator *evaluator, Value part, Value whole)
{
    if (value_is_stuck(part) || value_is_described(part)) {
        return 0;
    }
    return value_count(set_filter(evaluator, part, WHOLE_MEMBER, whole, false));
}

static Value inclusion_gap(const Call *call)
{
    return value_small((int64_t)count_outside(call->evaluator, FIRST, SECOND));
}

static Value equality_gap(const Call *call)
{
    return value_small((int64_t)(count_outside(call->evaluator, FIRST, SECOND) +
                                 count_outside(call->evaluator, SECOND, FIRST)));
}

static size_t function_defects(Evaluator *evaluator, Value relation, const Object *functions)
{
    static const unsigned whole[] = {SET_TOTAL, SET_SURJECTIVE};
    size_t defects = 0;
    for (size_t side = 0; side < 2; side++) {
        Value used = relation_column(evaluator, relation, side);
        defects += count_outside(evaluator, used, functions->items[side]);
        if (side == 0 || functions->flags & SET_INJECTIVE) {
            defects += value_count(relation) - value_count(used);
        }
        if (functions->flags & whole[side]) {
            defects += count_outside(evaluator, functions->items[side], used);
        }
    }
    return defects;
}

static Value membership_gap(const Call *call)
{
    Evaluator *evaluator = call->evaluator;
    if (value_is(SECOND, OBJECT_POWER)) {
        return value_small((int64_t)count_outside(evaluator, FIRST, first_of(SECOND)));
    }
    if (value_is(SECOND, OBJECT_FUNCTIONS) && !value_is_described(FIRST)) {
        return value_small((int64_t)function_defects(evaluator, FIRST, SECOND.object));
    }
    Value least = NO_BOUND;
    Value greatest = NO_BOUND;
    if (!call->flags || !set_bounds(SECOND, &least, &greatest)) {
        return value_small(1);
    }
    bool below = !value_is_stuck(least) && number_compare(FIRST, least) < 0;
    return below ? number_operate(evaluator, TERM_SUBTRACT, least, FIRST)
                 : number_operate(evaluator, TERM_SUBTRACT, FIRST, greatest);
}

const Operator *gap_operator(const Term *atom)
{
    static const Operator inclusion = {.compute = inclusion_gap};
    static const Operator equality = {.compute = equality_gap};
    static const Operator membership = {.compute = membership_gap};
    static const Operator integer_membership = {.compute = membership_gap, .flags = 1};
    if (atom->kind == TERM_MEMBER) {
        return atom->operands[0]->type->kind == TYPE_INTEGER ? &integer_membership : &membership;
    }
    if (atom->kind == TERM_EQUAL && atom->operands[0]->type->kind == TYPE_POWER) {
        return &equality;
    }
    return term_is_inclusion(atom) ? &inclusion : NULL;
}
