/* The kernel's own operators on sets, and those that plans and distances need. */
#include "evaluator/code_private.h"

#include <math.h>

Value describe_set(const Call *call)
{
    return value_described(call->evaluator, (ObjectKind)(call->flags >> 8), call->flags & 0xff,
                           call->operands, call->count, NULL);
}

static Value tuple(const Call *call)
{
    return value_tuple(call->evaluator, call->operands, call->count);
}

static Value display(const Call *call)
{
    return value_set(call->evaluator, call->operands, call->count);
}

static Value range(const Call *call)
{
    return set_range(call->evaluator, FIRST, SECOND);
}

static Value finiteness(const Call *call)
{
    return value_truth(set_is_finite(call->evaluator, FIRST));
}

static Value size(const Call *call)
{
    return set_size(call->evaluator, FIRST);
}

static Value the(const Call *call)
{
    return set_only_member(call->evaluator, FIRST);
}

/* The number, and the whole type. */
static Value element(const Call *call)
{
    if (value_is(SECOND, OBJECT_FREE) ||
        set_contains(call->evaluator, SECOND, FIRST) != TRUTH_TRUE) {
        return UNSPECIFIED;
    }
    return FIRST;
}

/* The relation, the count, and the whole type. */
static Value iterate(const Call *call)
{
    Evaluator *evaluator = call->evaluator;
    if (number_compare(SECOND, value_small(0)) <= 0) {
        return relation_identity(evaluator, set_list(evaluator, call->operands[2]));
    }
    if (!value_is_small(SECOND)) {
        return UNKNOWN;
    }
    Value relation = set_list(evaluator, FIRST);
    Value power = relation;
    for (guint bit = g_bit_storage((gulong)small_of(SECOND)) - 1; bit > 0; bit--) {
        power = relation_compose(evaluator, power, power);
        if (small_of(SECOND) >> (bit - 1) & 1) {
            power = relation_compose(evaluator, power, relation);
        }
    }
    return power;
}

static Value closure(const Call *call)
{
    Value paths = FIRST;
    size_t count = 0;
    while (!value_is_stuck(paths) && value_count(paths) > count) {
        count = value_count(paths);
        paths = set_union(call->evaluator, paths, relation_compose(call->evaluator, paths, paths));
    }
    return paths;
}

const Operator *term_operator(TermKind kind)
{
    static const Operator operators[TERM_KIND_COUNT] = {
        [TERM_FINITE] = {.compute = finiteness},
        [TERM_TUPLE] = {.compute = tuple},
        [TERM_DISPLAY] = {.compute = display},
        [TERM_POWER] = {.compute = describe_set, .flags = DESCRIBING(OBJECT_POWER, 0)},
        [TERM_PRODUCT] = {.compute = describe_set, .flags = DESCRIBING(OBJECT_PRODUCT, 0)},
        [TERM_RANGE] = {.compute = range},
        [TERM_FINITE_SUBSETS] = {.compute = describe_set,
                                 .flags = DESCRIBING(OBJECT_POWER, SET_FINITE)},
        [TERM_SEQUENCES] = {.compute = describe_set, .flags = DESCRIBING(OBJECT_SEQUENCES, 0)},
        [TERM_ITERATE] = {.compute = iterate},
        [TERM_CLOSURE] = {.compute = closure, .lists = LISTS_FIRST},
        [TERM_THE] = {.compute = the},
        [TERM_SIZE] = {.compute = size},
        [TERM_ELEMENT] = {.compute = element},
    };
    return operators[kind].compute ? &operators[kind] : NULL;
}

/* Listed sets. */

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

/* Sources. */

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

static Value meet(const Call *call)
{
    return set_meet(call->evaluator, FIRST, SECOND);
}

static Value join(const Call *call)
{
    return set_union(call->evaluator, FIRST, SECOND);
}

static Value single(const Call *call)
{
    return value_is_described(FIRST) ? describe_set(call) : display(call);
}

static Value at_least(const Call *call)
{
    return set_range(call->evaluator, FIRST, NO_BOUND);
}

static Value at_most(const Call *call)
{
    return set_range(call->evaluator, NO_BOUND, FIRST);
}

static Value column(const Call *call)
{
    size_t index = (size_t)small_of(SECOND);
    if (value_is(FIRST, OBJECT_PRODUCT)) {
        return FIRST.object->items[index];
    }
    return relation_column(call->evaluator, set_list(call->evaluator, FIRST), index);
}

static Value image(const Call *call)
{
    return relation_image(call->evaluator, FIRST, SECOND);
}

/* The set of values of a free type, and a branch. */
static Value arguments(const Call *call)
{
    Members members;
    members_of(FIRST, &members);
    Object *found = object_new(call->evaluator, OBJECT_SET, members.count);
    for (size_t index = 0; found && index < members.count; index++) {
        Value member = members.items[index];
        if (value_is_object(member) && first_of(member).word == SECOND.word) {
            object_add(found, second_of(member));
        }
    }
    return found ? object_finish(call->evaluator, found) : UNKNOWN;
}

const Operator *source_operator(SourceKind kind)
{
    static const Operator operators[] = {
        [SOURCE_SINGLE] = {.compute = single, .flags = DESCRIBING(OBJECT_SINGLE, 0)},
        [SOURCE_AT_LEAST] = {.compute = at_least},
        [SOURCE_AT_MOST] = {.compute = at_most},
        [SOURCE_MEET] = {.compute = meet, .lenient = true},
        [SOURCE_JOIN] = {.compute = join, .lists = LISTS_BOTH},
        [SOURCE_COLUMN] = {.compute = column},
        [SOURCE_IMAGE] = {.compute = image},
        [SOURCE_ARGUMENTS] = {.compute = arguments, .lists = LISTS_FIRST},
        [SOURCE_EITHER] = {.compute = guess_either, .lists = LISTS_BOTH, .lenient = true},
        [SOURCE_OPERANDS] = {.compute = guess_operands, .lists = LISTS_FIRST},
    };
    return operators[kind].compute ? &operators[kind] : NULL;
}

/* Gaps. */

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
