/* Generates the members of sets directly from their descriptions, up to a weight. */
#include "evaluator/private.h"

#include <stdlib.h>

enum { FUEL_A_VISIT = 3, SAMPLED_MEMBERS = 300 };

/* Each function here that takes one gives false if the walk is over. */
typedef struct {
    Evaluator *evaluator;
    uint64_t limit;
    Visitor *visit;
    void *context;
    Walk outcome;
} Walker;

static bool leave_out(Walker *walker)
{
    walker->outcome = WALK_PARTIAL;
    return true;
}

static bool give_up(Walker *walker)
{
    return !leave_out(walker);
}

/* Visits `member` and then frees whatever was made since `mark`. */
static bool deliver(Walker *walker, size_t mark, Value member, uint64_t weight)
{
    if (value_is_stuck(member) || !burn(walker->evaluator, FUEL_A_VISIT)) {
        return give_up(walker);
    }
    bool more = walker->visit(walker->context, member, weight);
    evaluator_release(walker->evaluator, mark);
    if (!more) {
        walker->outcome = WALK_STOPPED;
    }
    return more;
}

/* False, and the walk is partial, if `weight` is past the limit. */
static bool affords(Walker *walker, uint64_t weight)
{
    return weight <= walker->limit || !leave_out(walker);
}

static void walk_listed(Walker *walker, Value set)
{
    size_t mark = walker->evaluator->core.top;
    uint64_t place = 0;
    if (value_is_bits(set)) {
        for (uint64_t bits = bits_of(set); bits && affords(walker, place); bits &= bits - 1) {
            if (!deliver(walker, mark, value_small(__builtin_ctzll(bits)), place++)) {
                return;
            }
        }
        return;
    }
    for (; place < set.object->count && affords(walker, place); place++) {
        if (!deliver(walker, mark, set.object->items[place], place)) {
            return;
        }
    }
}

/* How far it is from `origin` to `end` in `direction`, as far as a walk can tell. */
static uint64_t reach_of(Evaluator *evaluator, Value origin, Value end, int direction)
{
    Value reach = direction > 0 ? number_operate(evaluator, TERM_SUBTRACT, end, origin)
                                : number_operate(evaluator, TERM_SUBTRACT, origin, end);
    return value_is_small(reach) ? (uint64_t)small_of(reach) : UINT64_MAX;
}

static void walk_range(Walker *walker, Value least, Value greatest)
{
    Evaluator *evaluator = walker->evaluator;
    Value origin = value_small(0);
    if (!value_is_stuck(least) && number_compare(least, origin) > 0) {
        origin = least;
    } else if (!value_is_stuck(greatest) && number_compare(greatest, origin) < 0) {
        origin = greatest;
    }
    uint64_t above = reach_of(evaluator, origin, greatest, 1);
    uint64_t below = reach_of(evaluator, origin, least, -1);
    size_t mark = evaluator->core.top;
    for (uint64_t weight = 0; weight <= MAX(above, below) && affords(walker, weight); weight++) {
        Value offset = value_small((int64_t)weight);
        if (weight <= above &&
            !deliver(walker, mark, number_operate(evaluator, TERM_ADD, origin, offset), weight)) {
            return;
        }
        if (weight > 0 && weight <= below &&
            !deliver(walker, mark, number_operate(evaluator, TERM_SUBTRACT, origin, offset),
                     weight)) {
            return;
        }
    }
}

/* ±p/q in lowest terms weighs p + q - 1. */
static void walk_reals(Walker *walker)
{
    Evaluator *evaluator = walker->evaluator;
    size_t mark = evaluator->core.top;
    bool more = deliver(walker, mark, value_small(0), 0);
    for (uint64_t weight = 1; more && affords(walker, weight); weight++) {
        for (uint64_t below = 1; more && below <= weight; below++) {
            mp_limb_t above = weight + 1 - below;
            for (int sign = 1; more && sign >= -1 && mpn_gcd_1(&above, 1, below) == 1; sign -= 2) {
                Value number = value_fraction(evaluator, sign * (int64_t)above, (int64_t)below);
                more = deliver(walker, mark, number, weight);
            }
        }
    }
}

/* The known elements are all alike, so none is heavier than another. */
static void walk_given(Walker *walker, int64_t known)
{
    size_t mark = walker->evaluator->core.top;
    bool more = leave_out(walker);
    for (int64_t element = 1; more && element <= known; element++) {
        more = deliver(walker, mark, value_small(element), 0);
    }
}

/* Sets whose members are made from those of another. */

typedef struct {
    Walker *walker;
    Value set;
    size_t branch;
} Relay;

static bool construct(void *context, Value argument, uint64_t weight)
{
    Relay *relay = context;
    Evaluator *evaluator = relay->walker->evaluator;
    size_t mark = evaluator->core.top;
    Value value = value_pair(evaluator, value_small((int64_t)relay->branch), argument);
    return deliver(relay->walker, mark, value, weight + 1);
}

static void walk_free(Walker *walker, const FreeType *free)
{
    Evaluator *evaluator = walker->evaluator;
    bool more = true;
    for (size_t branch = 0; more && branch < free->count; branch++) {
        const Symbol *constructor = free->constructors[branch];
        if (!constructor->domain) {
            more = deliver(walker, evaluator->core.top, value_small((int64_t)branch), 0);
        } else if (affords(walker, 1)) {
            Walk walk = set_walk(evaluator, free_domain(evaluator, constructor), walker->limit - 1,
                                 construct, &(Relay){.walker = walker, .branch = branch});
            more = walk == WALK_COMPLETE || (walk == WALK_PARTIAL && leave_out(walker));
        }
    }
}

static bool filter(void *context, Value member, uint64_t weight)
{
    Relay *relay = context;
    Evaluator *evaluator = relay->walker->evaluator;
    Truth truth = set_contains(evaluator, relay->set, member);
    if (truth != TRUTH_TRUE) {
        return truth == TRUTH_FALSE || leave_out(relay->walker);
    }
    return deliver(relay->walker, evaluator->core.top, member, weight);
}

static void walk_closure(Walker *walker, Value closure)
{
    Evaluator *evaluator = walker->evaluator;
    Value carrier = evaluator_carrier(evaluator, closure.object->site->term->bound);
    Relay relay = {.walker = walker, .set = closure};
    if (set_walk(evaluator, carrier, walker->limit, filter, &relay) == WALK_PARTIAL) {
        leave_out(walker);
    }
}

/* Compound members, whose parts are drawn from pools. */

typedef struct {
    Value value;
    uint64_t weight;
    size_t place; /* in its own set's walk */
    bool used;
} Drawn;

/* Lightest first. */
typedef struct {
    Drawn *items;
    size_t count;
} Pool;

static int compare_drawn(const void *left, const void *right)
{
    const Drawn *one = left;
    const Drawn *other = right;
    if (one->weight != other->weight) {
        return one->weight < other->weight ? -1 : 1;
    }
    return one->place < other->place ? -1 : 1;
}

/* The members of `set` up to `limit`. False if there are others. */
static bool fill_pool(Walker *walker, Value set, uint64_t limit, Pool *pool)
{
    Evaluator *evaluator = walker->evaluator;
    Collector collector = collector_begin(evaluator);
    Walk walk = set_walk(evaluator, set, limit, collector_add, &collector);
    collector_end(&collector);
    pool->items = heap_allocate(evaluator, collector.count, sizeof(Drawn));
    pool->count = pool->items ? collector.count : 0;
    bool sorted = true;
    const Collected *cell = collector.latest;
    for (size_t place = pool->count; place > 0 && cell; place--, cell = cell->earlier) {
        pool->items[place - 1] = (Drawn){cell->value, cell->weight, place, false};
        sorted = sorted && (!cell->earlier || cell->earlier->weight <= cell->weight);
    }
    if (!sorted) {
        qsort(pool->items, pool->count, sizeof(Drawn), compare_drawn);
    }
    return (walk == WALK_COMPLETE && pool->items) || give_up(walker);
}

typedef struct {
    Walker *walker;
    Value set;
    Pool *pools; /* one for each item of the set */
    Value *chosen;
    size_t length; /* of the sequences being built */
} Builder;

static bool deliver_chosen(Builder *builder, size_t count, uint64_t weight)
{
    Evaluator *evaluator = builder->walker->evaluator;
    size_t mark = evaluator->core.top;
    unsigned flags = builder->set.object->flags;
    if (count == 0 && flags & SET_NONEMPTY) {
        return true;
    }
    Value member = value_is(builder->set, OBJECT_PRODUCT)
                       ? value_tuple(evaluator, builder->chosen, count)
                       : value_set(evaluator, builder->chosen, count);
    if (flags & SET_SURJECTIVE) {
        Relay relay = {.walker = builder->walker, .set = builder->set};
        bool more = filter(&relay, member, weight);
        evaluator_release(evaluator, mark);
        return more;
    }
    return deliver(builder->walker, mark, member, weight);
}

static bool extend_tuple(Builder *builder, size_t count, uint64_t weight)
{
    if (count == builder->set.object->count) {
        return deliver_chosen(builder, count, weight);
    }
    Pool pool = builder->pools[count];
    bool more = descend(builder->walker->evaluator, 1) || give_up(builder->walker);
    for (size_t index = 0; more && index < pool.count; index++) {
        uint64_t total = weight + pool.items[index].weight;
        if (!affords(builder->walker, total)) {
            break;
        }
        builder->chosen[count] = pool.items[index].value;
        more = extend_tuple(builder, count + 1, total);
    }
    return more;
}

static bool extend_subset(Builder *builder, size_t next, size_t count, uint64_t weight)
{
    if (!descend(builder->walker->evaluator, 1)) {
        return give_up(builder->walker);
    }
    Pool pool = builder->pools[0];
    bool more = deliver_chosen(builder, count, weight);
    for (size_t index = next; more && index < pool.count; index++) {
        uint64_t total = weight + 1 + pool.items[index].weight;
        if (!affords(builder->walker, total)) {
            break;
        }
        builder->chosen[count] = pool.items[index].value;
        more = extend_subset(builder, index + 1, count + 1, total);
    }
    return more;
}

static bool extend_function(Builder *builder, size_t next, size_t count, uint64_t weight);

/* Maps `argument` to each image in turn, and goes on from the argument numbered `next`. */
static bool map_argument(Builder *builder, Value argument, size_t next, size_t count,
                         uint64_t weight)
{
    Evaluator *evaluator = builder->walker->evaluator;
    Pool images = builder->pools[builder->set.object->count - 1];
    bool injective = builder->set.object->flags & SET_INJECTIVE;
    size_t mark = evaluator->core.top;
    bool more = descend(evaluator, injective ? count : 1) || give_up(builder->walker);
    for (size_t index = 0; more && index < images.count; index++) {
        Drawn *image = &images.items[index];
        if (!affords(builder->walker, weight + image->weight)) {
            break;
        }
        if (!image->used) {
            image->used = injective;
            builder->chosen[count] = value_pair(evaluator, argument, image->value);
            more = extend_function(builder, next, count + 1, weight + image->weight);
            image->used = false;
            evaluator_release(evaluator, mark);
        }
    }
    return more;
}

static bool extend_function(Builder *builder, size_t next, size_t count, uint64_t weight)
{
    Pool arguments = builder->pools[0];
    if (value_is(builder->set, OBJECT_SEQUENCES)) {
        return count == builder->length
                   ? deliver_chosen(builder, count, weight)
                   : map_argument(builder, value_small((int64_t)count + 1), 0, count, weight);
    }
    if (builder->set.object->flags & SET_TOTAL) {
        return count == arguments.count
                   ? deliver_chosen(builder, count, weight)
                   : map_argument(builder, arguments.items[count].value, 0, count, weight);
    }
    bool more = deliver_chosen(builder, count, weight);
    for (size_t index = next; more && index < arguments.count; index++) {
        uint64_t total = weight + 1 + arguments.items[index].weight;
        if (!affords(builder->walker, total)) {
            break;
        }
        more = map_argument(builder, arguments.items[index].value, index + 1, count, total);
    }
    return more;
}

static void build_sequences(Builder *builder)
{
    Walker *walker = builder->walker;
    size_t items = builder->pools[0].count;
    size_t longest = items == 0 || builder->set.object->flags & SET_INJECTIVE ? items : SIZE_MAX;
    for (; builder->length <= longest && affords(walker, builder->length); builder->length++) {
        builder->chosen = heap_allocate(walker->evaluator, builder->length, sizeof(Value));
        if (!builder->chosen) {
            leave_out(walker);
            return;
        }
        if (!extend_function(builder, 0, 0, builder->length)) {
            return;
        }
    }
}

/* False if no member can be built. */
static bool fill_pools(Builder *builder)
{
    Walker *walker = builder->walker;
    const Object *set = builder->set.object;
    for (size_t index = 0; index < set->count; index++) {
        Pool *pool = &builder->pools[index];
        if (index > 0 || !(set->flags & SET_TOTAL)) {
            fill_pool(walker, set->items[index], walker->limit, pool);
        } else if (set_estimate(walker->evaluator, set->items[0]) > (double)SET_LIST_LIMIT ||
                   !fill_pool(walker, set->items[0], WEIGHT_UNLIMITED, pool)) {
            return give_up(walker);
        }
    }
    return true;
}

static bool has_empty_part(Evaluator *evaluator, Value set)
{
    return (value_is(set, OBJECT_PRODUCT) || value_is(set, OBJECT_FUNCTIONS)) &&
           set_estimate(evaluator, set) == 0;
}

static void walk_compound(Walker *walker, Value set)
{
    Evaluator *evaluator = walker->evaluator;
    Builder builder = {.walker = walker, .set = set};
    if (walker->limit == WEIGHT_UNLIMITED && has_empty_part(evaluator, set)) {
        return;
    }
    /* The one function from nothing needs no images, of which there may be no end. */
    if (value_is(set, OBJECT_FUNCTIONS) && set_estimate(evaluator, first_of(set)) == 0) {
        deliver_chosen(&builder, 0, 0);
        return;
    }
    builder.pools = heap_allocate(evaluator, set.object->count, sizeof(Pool));
    if (builder.pools && fill_pools(&builder)) {
        size_t most = value_is(set, OBJECT_PRODUCT) ? set.object->count : builder.pools[0].count;
        builder.chosen = heap_allocate(evaluator, most, sizeof(Value));
    }
    if (!builder.chosen) {
        leave_out(walker);
    } else if (value_is(set, OBJECT_PRODUCT)) {
        extend_tuple(&builder, 0, 0);
    } else if (value_is(set, OBJECT_POWER)) {
        extend_subset(&builder, 0, 0, 0);
    } else if (value_is(set, OBJECT_FUNCTIONS)) {
        extend_function(&builder, 0, 0, 0);
    } else {
        build_sequences(&builder);
    }
}

static void walk_described(Walker *walker, Value set)
{
    switch (set.object->kind) {
    case OBJECT_RANGE:
        walk_range(walker, first_of(set), second_of(set));
        break;
    case OBJECT_REALS:
        walk_reals(walker);
        break;
    case OBJECT_FREE:
        walk_free(walker, set.object->site->term->type->parts[0]->free);
        break;
    case OBJECT_GIVEN:
        walk_given(walker, small_of(first_of(set)));
        break;
    case OBJECT_SINGLE:
        deliver(walker, walker->evaluator->core.top, first_of(set), 0);
        break;
    case OBJECT_CLOSURE:
        walk_closure(walker, set);
        break;
    default:
        walk_compound(walker, set);
    }
}

Walk set_walk(Evaluator *evaluator, Value set, uint64_t limit, Visitor *visit, void *context)
{
    if (value_is_stuck(set) || !descend(evaluator, FUEL_A_VISIT)) {
        return WALK_PARTIAL;
    }
    Walker walker = {evaluator, MIN(limit, WEIGHT_UNLIMITED), visit, context, WALK_COMPLETE};
    size_t mark = evaluator->core.top;
    if (value_is_described(set)) {
        walk_described(&walker, set);
    } else {
        walk_listed(&walker, set);
    }
    evaluator_release(evaluator, mark);
    return walker.outcome;
}

static bool collect_a_few(void *context, Value member, uint64_t weight)
{
    Collector *collector = context;
    return collector_add(collector, member, weight) && collector->count < SAMPLED_MEMBERS;
}

Value set_sample(Evaluator *evaluator, Value set, uint64_t limit, uint64_t random)
{
    if (value_count(set) > 0) {
        return value_item(set, random % value_count(set));
    }
    Collector collector = collector_begin(evaluator);
    set_walk(evaluator, set, limit, collect_a_few, &collector);
    collector_end(&collector);
    if (collector.count == 0) {
        return UNKNOWN;
    }
    const Collected *cell = collector.latest;
    for (size_t skipped = random % collector.count; skipped > 0; skipped--) {
        cell = cell->earlier;
    }
    return cell->value;
}
