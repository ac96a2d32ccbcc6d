/* Size, inclusion and membership, of listed and described sets. */
#include "evaluator/private.h"

#include <math.h>

/* How much of a set is looked at when there is too much to look at it all. */
enum { WINDOW_OF_INTEGERS = 8, WINDOW_WEIGHT = 4, WINDOW_VISITS = 200 };

/* A quantifier may range over more than can be listed, since it keeps nothing. */
static const double WALK_LIMIT = 1 << 22;

void members_of(Value set, Members *members)
{
    if (!value_is_bits(set)) {
        members->items = set.object->items;
        members->count = set.object->count;
        return;
    }
    members->items = members->expanded;
    members->count = 0;
    for (uint64_t bits = bits_of(set); bits; bits &= bits - 1) {
        members->expanded[members->count++] = value_small(__builtin_ctzll(bits));
    }
}

static bool in_order(Value least, Value greatest)
{
    if (value_is_small(least) && value_is_small(greatest)) {
        return small_of(least) <= small_of(greatest);
    }
    return value_is_stuck(least) || value_is_stuck(greatest) ||
           number_compare(least, greatest) <= 0;
}

static bool is_bounded(Value range)
{
    return !value_is_stuck(first_of(range)) && !value_is_stuck(second_of(range));
}

Value set_range(Evaluator *evaluator, Value least, Value greatest)
{
    if (!in_order(least, greatest)) {
        return EMPTY_SET;
    }
    if (value_is_bit(least) && value_is_bit(greatest)) {
        return value_bits((UINT64_C(2) << small_of(greatest)) - (UINT64_C(1) << small_of(least)));
    }
    return value_described(evaluator, OBJECT_RANGE, 0, (Value[]){least, greatest}, 2, NULL);
}

bool set_bounds(Value set, Value *least, Value *greatest)
{
    bool is_range = value_is(set, OBJECT_RANGE);
    if (!is_range && value_count(set) == 0) {
        return false;
    }
    *least = is_range ? first_of(set) : value_item(set, 0);
    *greatest = is_range ? second_of(set) : value_item(set, value_count(set) - 1);
    return true;
}

static Truth why_unlisted(Value set)
{
    return set.object->flags & SET_UNSPECIFIED ? TRUTH_UNSPECIFIED : TRUTH_UNKNOWN;
}

Value set_list(Evaluator *evaluator, Value set)
{
    if (!value_is_described(set)) {
        return set;
    }
    if (set_estimate(evaluator, set) > (double)SET_LIST_LIMIT) {
        return value_truth(why_unlisted(set));
    }
    Collector collector = collector_begin(evaluator);
    Walk walk = set_walk(evaluator, set, WEIGHT_UNLIMITED, collector_add, &collector);
    collector_end(&collector);
    return walk == WALK_COMPLETE ? collector_set(&collector) : UNKNOWN;
}

/* Size. */

static double estimate_free(Evaluator *evaluator, Site *site)
{
    if (site->estimating) {
        return INFINITY;
    }
    site->estimating = true;
    const FreeType *free = site->term->type->parts[0]->free;
    double sum = 0;
    for (size_t index = 0; index < free->count && isfinite(sum); index++) {
        const Symbol *constructor = free->constructors[index];
        sum +=
            constructor->domain ? set_estimate(evaluator, free_domain(evaluator, constructor)) : 1;
    }
    site->estimating = false;
    return sum;
}

static double estimate_product(Evaluator *evaluator, const Object *product)
{
    double estimate = 1;
    for (size_t index = 0; index < product->count; index++) {
        double part = set_estimate(evaluator, product->items[index]);
        if (part == 0) {
            return 0;
        }
        estimate *= part;
    }
    return estimate;
}

static double estimate_described(Evaluator *evaluator, Value set)
{
    switch (set.object->kind) {
    case OBJECT_RANGE: {
        double size = value_approximate(set_size(evaluator, set));
        return isnan(size) ? INFINITY : size;
    }
    case OBJECT_FREE:
        return estimate_free(evaluator, set.object->site);
    case OBJECT_SINGLE:
        return 1;
    case OBJECT_POWER:
        return exp2(set_estimate(evaluator, first_of(set)));
    case OBJECT_PRODUCT:
        return estimate_product(evaluator, set.object);
    case OBJECT_FUNCTIONS: {
        double images = set_estimate(evaluator, second_of(set)) + !(set.object->flags & SET_TOTAL);
        double arguments = set_estimate(evaluator, first_of(set));
        return isinf(arguments) ? INFINITY : pow(images, arguments);
    }
    case OBJECT_SEQUENCES: {
        double items = set_estimate(evaluator, first_of(set));
        return items == 0 || set.object->flags & SET_INJECTIVE ? pow(items + 1, items) : INFINITY;
    }
    default:
        return INFINITY;
    }
}

double set_estimate(Evaluator *evaluator, Value set)
{
    if (value_is_described(set)) {
        return descend(evaluator, 2) ? estimate_described(evaluator, set) : INFINITY;
    }
    return value_is_stuck(set) ? INFINITY : (double)value_count(set);
}

Truth set_is_finite(Evaluator *evaluator, Value set)
{
    if (!value_is_described(set)) {
        return value_is_stuck(set) ? truth_of(set) : TRUTH_TRUE;
    }
    if (value_is(set, OBJECT_RANGE)) {
        return truth_if(is_bounded(set));
    }
    if (value_is(set, OBJECT_POWER)) {
        return set_is_finite(evaluator, first_of(set));
    }
    if (isfinite(set_estimate(evaluator, set))) {
        return TRUTH_TRUE;
    }
    bool endless = value_is(set, OBJECT_SEQUENCES) && !(set.object->flags & SET_INJECTIVE) &&
                   value_count(first_of(set)) > 0;
    return endless || value_is(set, OBJECT_REALS) ? TRUTH_FALSE : why_unlisted(set);
}

Value set_size(Evaluator *evaluator, Value set)
{
    if (value_is_described(set) && set_is_finite(evaluator, set) == TRUTH_FALSE) {
        return UNSPECIFIED;
    }
    if (value_is(set, OBJECT_RANGE)) {
        Value span = number_operate(evaluator, TERM_SUBTRACT, second_of(set), first_of(set));
        return number_operate(evaluator, TERM_ADD, span, value_small(1));
    }
    set = set_list(evaluator, set);
    return value_is_stuck(set) ? set : value_small((int64_t)value_count(set));
}

Value set_only_member(Evaluator *evaluator, Value set)
{
    set = set_list(evaluator, set);
    if (value_is_stuck(set)) {
        return set;
    }
    return value_count(set) == 1 ? value_item(set, 0) : UNSPECIFIED;
}

/* Quantifying. */

typedef struct {
    MemberTest *test;
    void *context;
    Truth truth;
    size_t visits_left;
} Quest;

static bool try_member(void *context, Value member, uint64_t weight)
{
    (void)weight;
    Quest *quest = context;
    quest->truth = truth_or(quest->truth, quest->test(quest->context, member));
    return quest->truth != TRUTH_TRUE && --quest->visits_left > 0;
}

Truth set_any(Evaluator *evaluator, Value set, MemberTest *test, void *context)
{
    Quest quest = {test, context, TRUTH_FALSE, SIZE_MAX};
    uint64_t limit = WEIGHT_UNLIMITED;
    if (value_is_described(set) && set_estimate(evaluator, set) > WALK_LIMIT) {
        limit = value_is(set, OBJECT_RANGE) ? WINDOW_OF_INTEGERS : WINDOW_WEIGHT;
        quest.visits_left = value_is(set, OBJECT_GIVEN) ? SIZE_MAX : WINDOW_VISITS;
    }
    if (set_walk(evaluator, set, limit, try_member, &quest) == WALK_COMPLETE) {
        return quest.truth;
    }
    bool guessed = limit != WEIGHT_UNLIMITED && evaluator->core.fuel > 0 &&
                   why_unlisted(set) != TRUTH_UNSPECIFIED;
    Truth rest = value_is_described(set) ? why_unlisted(set) : TRUTH_UNKNOWN;
    return truth_or(quest.truth, guessed ? TRUTH_LIKELY_FALSE : rest);
}

/* Inclusion and equality. */

typedef struct {
    Evaluator *evaluator;
    Value set;
} Container;

static Truth is_outside(void *context, Value member)
{
    Container *container = context;
    return truth_not(set_contains(container->evaluator, container->set, member));
}

static bool range_is_within(Value part, Value whole)
{
    bool below = value_is_stuck(first_of(part)) && !value_is_stuck(first_of(whole));
    bool above = value_is_stuck(second_of(part)) && !value_is_stuck(second_of(whole));
    return !below && !above && in_order(first_of(whole), first_of(part)) &&
           in_order(second_of(part), second_of(whole));
}

/* Whether two values have one form. If so they are equal, whatever that form leaves open. */
static bool same_form(Evaluator *evaluator, Value left, Value right)
{
    if (value_is_stuck(left) || value_is_stuck(right)) {
        return left.word == NO_BOUND.word && right.word == NO_BOUND.word;
    }
    if (!value_is_described(left) || !value_is_described(right)) {
        return !value_is_described(left) && !value_is_described(right) &&
               value_compare(left, right) == 0;
    }
    const Object *one = left.object;
    const Object *other = right.object;
    bool same = one->kind == other->kind && one->flags == other->flags &&
                one->site == other->site && burn(evaluator, 1);
    for (size_t index = 0; same && index < one->count; index++) {
        same = same_form(evaluator, one->items[index], other->items[index]);
    }
    return same;
}

Truth set_is_subset(Evaluator *evaluator, Value part, Value whole)
{
    if (value_is_stuck(part) || value_is_stuck(whole)) {
        return truth_of(value_is_stuck(part) ? part : whole);
    }
    if (value_is_bits(part) && value_is_bits(whole)) {
        return truth_if((bits_of(part) & ~bits_of(whole)) == 0);
    }
    if (value_is(part, OBJECT_RANGE) && value_is(whole, OBJECT_RANGE)) {
        return truth_if(range_is_within(part, whole));
    }
    if (value_is(whole, OBJECT_REALS) || value_is(whole, OBJECT_FREE) ||
        value_is(whole, OBJECT_GIVEN) ||
        (value_is_described(part) && same_form(evaluator, part, whole))) {
        return TRUTH_TRUE;
    }
    if (value_is(part, OBJECT_RANGE) && !value_is_described(whole) &&
        set_estimate(evaluator, part) > (double)value_count(whole)) {
        return evaluator->core.fuel > 0 ? TRUTH_FALSE : TRUTH_UNKNOWN;
    }
    if (value_is_bits(part) && part.word != EMPTY_SET.word && value_is(whole, OBJECT_RANGE)) {
        Value least = value_small(__builtin_ctzll(bits_of(part)));
        Value greatest = value_small(g_bit_storage(bits_of(part)) - 1);
        return truth_if(in_order(first_of(whole), least) && in_order(greatest, second_of(whole)));
    }
    return truth_not(set_any(evaluator, part, is_outside, &(Container){evaluator, whole}));
}

Truth value_equal(Evaluator *evaluator, Value left, Value right)
{
    if (value_is_stuck(left) || value_is_stuck(right)) {
        return truth_of(value_is_stuck(left) ? left : right);
    }
    if (!value_is_described(left) && !value_is_described(right)) {
        burn(evaluator, value_is_object(left) ? left.object->size : 0);
        return truth_if(value_compare(left, right) == 0);
    }
    Truth forth = set_is_subset(evaluator, left, right);
    return forth == TRUTH_FALSE ? forth : truth_and(forth, set_is_subset(evaluator, right, left));
}

/* Membership. */

static Truth listed_contains(Evaluator *evaluator, Value set, Value member)
{
    if (value_is_bits(set) && !value_is_described(member)) {
        return truth_if(bits_contain(set, member));
    }
    if (value_is_described(member)) {
        Truth truth = TRUTH_FALSE;
        for (size_t index = 0; truth != TRUTH_TRUE && index < value_count(set); index++) {
            truth = truth_or(truth, value_equal(evaluator, value_item(set, index), member));
        }
        return truth;
    }
    size_t low = 0;
    size_t high = set.object->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        int order = value_compare(set.object->items[middle], member);
        burn(evaluator, 2);
        if (order == 0) {
            return TRUTH_TRUE;
        }
        if (order < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return TRUTH_FALSE;
}

static Truth product_contains(Evaluator *evaluator, const Object *product, Value tuple)
{
    Truth truth = TRUTH_TRUE;
    for (size_t index = 0; truth != TRUTH_FALSE && index < product->count; index++) {
        Value part = tuple.object->items[index];
        truth = truth_and(truth, set_contains(evaluator, product->items[index], part));
    }
    return truth;
}

static Truth power_contains(Evaluator *evaluator, Value power, Value member)
{
    Truth truth = set_is_subset(evaluator, member, first_of(power));
    if (power.object->flags & SET_FINITE) {
        truth = truth_and(truth, set_is_finite(evaluator, member));
    }
    if (power.object->flags & SET_NONEMPTY) {
        truth = truth_and(truth, truth_not(set_is_subset(evaluator, member, EMPTY_SET)));
    }
    return truth;
}

/* `used` is within `available`, and is all of it if `wholly`. */
static Truth fills(Evaluator *evaluator, Value used, Value available, bool wholly)
{
    return wholly ? value_equal(evaluator, used, available)
                  : set_is_subset(evaluator, used, available);
}

/* For a set of functions or of sequences. */
static Truth functions_contain(Evaluator *evaluator, Value set, Value member)
{
    member = set_list(evaluator, member);
    if (value_is_stuck(member)) {
        return truth_of(member);
    }
    unsigned flags = set.object->flags;
    bool sequence = value_is(set, OBJECT_SEQUENCES);
    if (!(sequence ? relation_is_sequence(member) : relation_is_function(member)) ||
        (flags & SET_NONEMPTY && value_count(member) == 0)) {
        return TRUTH_FALSE;
    }
    Value range = relation_column(evaluator, member, 1);
    if (flags & SET_INJECTIVE && !value_is_stuck(range) &&
        value_count(range) < value_count(member)) {
        return TRUTH_FALSE;
    }
    if (sequence) {
        return set_is_subset(evaluator, range, first_of(set));
    }
    Value domain = relation_column(evaluator, member, 0);
    return truth_and(fills(evaluator, domain, first_of(set), flags & SET_TOTAL),
                     fills(evaluator, range, second_of(set), flags & SET_SURJECTIVE));
}

Truth set_contains(Evaluator *evaluator, Value set, Value member)
{
    if (value_is_stuck(set) || value_is_stuck(member)) {
        return truth_of(value_is_stuck(set) ? set : member);
    }
    if (!value_is_described(set)) {
        return listed_contains(evaluator, set, member);
    }
    if (!descend(evaluator, 2)) {
        return TRUTH_UNKNOWN;
    }
    switch (set.object->kind) {
    case OBJECT_RANGE:
        return truth_if(in_order(first_of(set), member) && in_order(member, second_of(set)));
    case OBJECT_SINGLE:
        return value_equal(evaluator, first_of(set), member);
    case OBJECT_POWER:
        return power_contains(evaluator, set, member);
    case OBJECT_PRODUCT:
        return product_contains(evaluator, set.object, member);
    case OBJECT_FUNCTIONS:
    case OBJECT_SEQUENCES:
        return functions_contain(evaluator, set, member);
    case OBJECT_CLOSURE:
        return closure_contains(evaluator, set, member);
    default:
        return TRUTH_TRUE;
    }
}
