/* Union, and intersection exactly or roughly. */
#include "evaluator/private.h"

#include <math.h>

Value set_union(Evaluator *evaluator, Value left, Value right)
{
    if (value_is_stuck(left) || value_is_stuck(right)) {
        return value_is_stuck(left) ? left : right;
    }
    if (value_is_bits(left) && value_is_bits(right)) {
        return value_bits(bits_of(left) | bits_of(right));
    }
    Members one;
    Members other;
    members_of(left, &one);
    members_of(right, &other);
    Object *both = object_new(evaluator, OBJECT_SET, one.count + other.count);
    if (!both) {
        return UNKNOWN;
    }
    for (size_t here = 0, there = 0; here < one.count || there < other.count;) {
        int order = there == other.count ? -1
                    : here == one.count  ? 1
                                         : value_compare(one.items[here], other.items[there]);
        object_add(both, order <= 0 ? one.items[here] : other.items[there]);
        here += order <= 0;
        there += order >= 0;
    }
    return set_finish_ordered(evaluator, both);
}

Value set_filter(Evaluator *evaluator, Value set, size_t part, Value other, bool inside)
{
    if (value_is_bits(set) && value_is_bits(other)) {
        return value_bits(bits_of(set) & (inside ? bits_of(other) : ~bits_of(other)));
    }
    Members members;
    members_of(set, &members);
    Object *kept = object_new(evaluator, OBJECT_SET, members.count);
    if (!kept) {
        return UNKNOWN;
    }
    for (size_t index = 0; index < members.count; index++) {
        Value member = members.items[index];
        Value key = part == WHOLE_MEMBER ? member : member.object->items[part];
        Truth truth = value_is_bits(other) ? truth_if(bits_contain(other, key))
                                           : set_contains(evaluator, other, key);
        if (truth != TRUTH_TRUE && truth != TRUTH_FALSE) {
            return UNKNOWN;
        }
        if (truth == truth_if(inside)) {
            object_add(kept, member);
        }
    }
    return kept->count == members.count ? set : set_finish_ordered(evaluator, kept);
}

static Value tighter(Value bound, Value other, int direction)
{
    if (value_is_stuck(bound) || value_is_stuck(other)) {
        return value_is_stuck(bound) ? other : bound;
    }
    return (number_compare(bound, other) > 0) == (direction > 0) ? bound : other;
}

/* Between sets that are equally large, as far as is known, the one with more form is better. */
static int form_of(Value set)
{
    if (value_is(set, OBJECT_FUNCTIONS) || value_is(set, OBJECT_SEQUENCES)) {
        return 2 + value_is(set, OBJECT_SEQUENCES);
    }
    return !value_is(set, OBJECT_CLOSURE);
}

Value set_meet(Evaluator *evaluator, Value left, Value right)
{
    if (left.word == UNKNOWN.word || right.word == UNKNOWN.word) {
        return left.word == UNKNOWN.word ? right : left;
    }
    if (value_is(left, OBJECT_RANGE) && value_is(right, OBJECT_RANGE)) {
        return set_range(evaluator, tighter(first_of(left), first_of(right), 1),
                         tighter(second_of(left), second_of(right), -1));
    }
    double left_size = set_estimate(evaluator, left);
    double right_size = set_estimate(evaluator, right);
    if (value_is_stuck(left) || value_is_stuck(right)) {
        Value known = value_is_stuck(left) ? right : left;
        return fmin(left_size, right_size) <= (double)SET_LIST_LIMIT ? known : UNSPECIFIED;
    }
    bool swap =
        right_size < left_size || (right_size == left_size && form_of(right) > form_of(left));
    Value smaller = swap ? right : left;
    Value larger = swap ? left : right;
    /* A single value stays even if it is ruled out: a search can then tell how far out it is. */
    if (value_is_described(smaller) || value_count(smaller) == 1 ||
        (value_is_described(larger) && !value_is(larger, OBJECT_RANGE))) {
        return smaller;
    }
    return set_filter(evaluator, smaller, WHOLE_MEMBER, larger, true);
}
