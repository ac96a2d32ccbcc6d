/* Builds the values of an unknown set point by point. A point is an argument of a function, which
 * takes an image, or a possible member of any other set. The point with fewest ways left goes next.
 */
#include "evaluator/query/scaffold.h"

#include <math.h>
#include <string.h>

enum {
    MOST_PASSES = 4,
    MOST_WORK = 400000000, /* in fuel, which a recipient may replenish */
    SPREAD_POINTS = 128,   /* with no more, a hint sees what those just before it found */

    /* Where there are too many to take them all. */
    SAMPLE_WEIGHT = 2,
    SAMPLE_VALUES = 64,
    SAMPLE_STEPS = 20000,
};

static const double MOST_POINTS = 4096;
static const double LISTED_MEMBERS = 4096;
static const double SAMPLE_LENGTHS = 4;

/* A point with no more images has each tried ahead, and again after each choice if all points
 * together have no more than the second number. */
static const double TRIED_IMAGES = 512;
static const double TRIED_IN_ALL = 1024;

#define NO_MEMBER NO_BOUND

typedef struct {
    Value key;
    Value images; /* that it may take: { 0 } for a point that is just present */
    bool may_lack;
    bool is_decided;
    Value member; /* once it is decided, or NO_MEMBER */
} Point;

typedef struct {
    Evaluator *evaluator;
    const Scaffold *scaffold;
    Choices choices;
    size_t input;
    Visitor *visit;
    void *context;
    Pointwise outcome;
    size_t steps; /* since something was left out */
    size_t values;
    int64_t work;

    bool is_function;
    unsigned flags;
    Value keys;
    Value images;
    double fewest; /* members */
    double most;
    size_t count; /* of points */
} Builder;

/* Each function that builds gives false if the walk is over. */

static bool leave_out(Builder *builder)
{
    builder->outcome.walk = WALK_PARTIAL;
    return true;
}

static void show(const Builder *builder, View view, Value value)
{
    evaluator_inputs(builder->evaluator)[builder->scaffold->inputs[view]] = value;
}

static Value member_at(const Builder *builder, const Point *point, Value image)
{
    return builder->is_function ? value_pair(builder->evaluator, point->key, image) : point->key;
}

static Value members_so_far(const Builder *builder, const Point *points)
{
    Object *set = object_new(builder->evaluator, OBJECT_SET, builder->count);
    for (const Point *point = points; set && point < points + builder->count; point++) {
        if (point->is_decided && point->member.word != NO_MEMBER.word) {
            object_add(set, point->member);
        }
    }
    return set ? object_finish(builder->evaluator, set) : UNKNOWN;
}

static Value members_at_most(const Builder *builder, const Point *points)
{
    Evaluator *evaluator = builder->evaluator;
    double size = 0;
    for (const Point *point = points; point < points + builder->count; point++) {
        size += point->is_decided ? 1 : set_estimate(evaluator, point->images);
    }
    Object *set = size <= LISTED_MEMBERS ? object_new(evaluator, OBJECT_SET, (size_t)size) : NULL;
    for (const Point *point = points; set && point < points + builder->count; point++) {
        Value images = point->is_decided ? EMPTY_SET : set_list(evaluator, point->images);
        if (value_is_stuck(images)) {
            return UNSPECIFIED;
        }
        for (size_t index = 0; index < value_count(images); index++) {
            object_add(set, member_at(builder, point, value_item(images, index)));
        }
        if (point->is_decided && point->member.word != NO_MEMBER.word) {
            object_add(set, point->member);
        }
    }
    return set ? object_finish(evaluator, set) : UNSPECIFIED;
}

static Value graph_of_ends(const Builder *builder, const Point *points, bool upper)
{
    Object *graph = object_new(builder->evaluator, OBJECT_SET, builder->count);
    for (const Point *point = points; graph && point < points + builder->count; point++) {
        Value ends[] = {NO_BOUND, NO_BOUND};
        if (point->is_decided) {
            if (point->member.word != NO_MEMBER.word) {
                object_add(graph, point->member);
            }
        } else if (!point->may_lack && set_bounds(point->images, &ends[0], &ends[1]) &&
                   !value_is_stuck(ends[upper])) {
            object_add(graph, member_at(builder, point, ends[upper]));
        }
    }
    return graph ? object_finish(builder->evaluator, graph) : UNKNOWN;
}

static void show_scaffold(const Builder *builder, const Point *points)
{
    Value least = members_so_far(builder, points);
    show(builder, VIEW_LEAST, least);
    show(builder, VIEW_GRAPH, builder->is_function ? least : UNSPECIFIED);
    bool has_ends = builder->is_function && builder->scaffold->needs_ends;
    show(builder, VIEW_LOW, has_ends ? graph_of_ends(builder, points, false) : UNSPECIFIED);
    show(builder, VIEW_HIGH, has_ends ? graph_of_ends(builder, points, true) : UNSPECIFIED);
    show(builder, VIEW_MOST,
         builder->scaffold->needs_most ? members_at_most(builder, points) : UNSPECIFIED);
    evaluator_inputs(builder->evaluator)[builder->input] = UNSPECIFIED;
}

/* Whether the size and the kind of function can still be met, now that `latest` is decided. */
static bool has_form(const Builder *builder, const Point *points, const Point *latest)
{
    bool is_unique = builder->flags & SET_INJECTIVE && latest->member.word != NO_MEMBER.word;
    size_t fewest = 0;
    size_t most = 0;
    for (const Point *point = points; point < points + builder->count; point++) {
        bool is_present = point->is_decided && point->member.word != NO_MEMBER.word;
        if (is_unique && is_present && point != latest &&
            value_compare(second_of(point->member), second_of(latest->member)) == 0) {
            return false;
        }
        fewest += point->is_decided ? is_present : !point->may_lack;
        most += point->is_decided ? is_present : point->images.word != EMPTY_SET.word;
    }
    burn(builder->evaluator, builder->count);
    return (double)fewest <= builder->most && (double)most >= builder->fewest;
}

/* Decides `point`, and gives false if the scaffold then has no completion. */
static bool decide(const Builder *builder, Point *points, Point *point, Value member)
{
    Evaluator *evaluator = builder->evaluator;
    point->is_decided = true;
    point->member = member;
    if (!has_form(builder, points, point)) {
        return false;
    }
    if (!builder->scaffold->check) {
        return true;
    }
    size_t mark = evaluator->core.top;
    show_scaffold(builder, points);
    bool may_hold = truth_of(evaluator_run(evaluator, builder->scaffold->check)) != TRUTH_FALSE;
    evaluator_release(evaluator, mark);
    return may_hold;
}

/* Narrowing. */

typedef struct {
    Collector collector;
    Routine *images;
} Hinting;

static bool take_hint(void *context, Solution solution)
{
    Hinting *hinting = context;
    Value images =
        solution.doubt ? UNKNOWN : evaluator_run(hinting->collector.evaluator, hinting->images);
    return value_is_stuck(images) || collector_add(&hinting->collector, images, 0);
}

/* Any instances will do for a hint. */
static bool ignore_shortfall(void *context, Shortfall shortfall, const Term *term)
{
    (void)context;
    (void)shortfall;
    (void)term;
    return true;
}

static void apply_hints(const Builder *builder, Point *point)
{
    Evaluator *evaluator = builder->evaluator;
    Hinting hinting = {.collector = collector_begin(evaluator)};
    show(builder, VIEW_POINT, point->key);
    for (size_t index = 0; index < builder->scaffold->hint_count; index++) {
        hinting.images = builder->scaffold->hints[index].images;
        query_run(builder->scaffold->hints[index].instances,
                  (Recipient){take_hint, ignore_shortfall, &hinting});
    }
    collector_end(&hinting.collector);
    for (const Collected *cell = hinting.collector.latest; cell; cell = cell->earlier) {
        Value images = set_meet(evaluator, point->images, cell->value);
        point->images = value_is_stuck(images) ? point->images : images;
    }
}

static double ways_of(const Builder *builder, const Point *point)
{
    return set_estimate(builder->evaluator, point->images) + point->may_lack;
}

static void try_ahead(const Builder *builder, Point *points, Point *point)
{
    Evaluator *evaluator = builder->evaluator;
    Value images = set_list(evaluator, point->images);
    Object *kept = object_new(evaluator, OBJECT_SET, value_count(images));
    if (!kept || value_is_stuck(images)) {
        return;
    }
    for (size_t index = 0; index < value_count(images); index++) {
        size_t mark = evaluator->core.top;
        Value member = member_at(builder, point, value_item(images, index));
        if (value_is_stuck(member) || decide(builder, points, point, member)) {
            object_add(kept, value_item(images, index));
        }
        evaluator_release(evaluator, mark);
    }
    point->may_lack = point->may_lack && decide(builder, points, point, NO_MEMBER);
    point->images = object_finish(evaluator, kept);
    point->is_decided = false;
}

/* The open point with the fewest ways, or NULL. Adds the ways of all to `total`. */
static Point *tightest(const Builder *builder, Point *points, double *total)
{
    Point *best = NULL;
    double fewest = INFINITY;
    for (Point *point = points; point < points + builder->count; point++) {
        double ways = point->is_decided ? 0 : ways_of(builder, point);
        if (!point->is_decided && (!best || ways < fewest)) {
            best = point;
            fewest = ways;
        }
        *total += ways;
    }
    return best;
}

/* Passes hints forward and back over the points while they narrow any. False if one has no way. */
static bool spread_hints(const Builder *builder, Point *points, bool is_start)
{
    bool changed = builder->is_function && builder->scaffold->hint_count > 0;
    for (size_t pass = 0; changed && pass < (is_start ? MOST_PASSES : 1); pass++) {
        changed = false;
        show_scaffold(builder, points);
        for (size_t index = 0; index < builder->count; index++) {
            Point *point = &points[pass % 2 == 0 ? index : builder->count - 1 - index];
            if (point->is_decided) {
                continue;
            }
            Value before = point->images;
            apply_hints(builder, point);
            if (ways_of(builder, point) <= !is_start) {
                return ways_of(builder, point) > 0;
            }
            bool is_narrower = value_equal(builder->evaluator, before, point->images) != TRUTH_TRUE;
            changed |= is_narrower;
            if (is_narrower && builder->count <= SPREAD_POINTS) {
                show_scaffold(builder, points);
            }
        }
    }
    return true;
}

/* After the start, it stops at a point that has no choice left. */
static void narrow(const Builder *builder, Point *points, bool is_start, bool tries_ahead)
{
    if ((is_start || !tries_ahead) && !spread_hints(builder, points, is_start)) {
        return;
    }
    for (Point *point = points; tries_ahead && point < points + builder->count; point++) {
        double ways = point->is_decided ? 0 : ways_of(builder, point);
        if (ways > 1 && ways <= TRIED_IMAGES) {
            try_ahead(builder, points, point);
            if (ways_of(builder, point) <= !is_start) {
                return;
            }
        }
    }
}

/* Building. */

static bool extend(Builder *builder, Point *points, bool is_start);

typedef struct {
    Builder *builder;
    Point *points;
    Point *point;
    bool goes_on;
} Extension;

static bool take_member(Extension *extension, Value member)
{
    Builder *builder = extension->builder;
    int64_t fuel = builder->evaluator->core.fuel;
    bool may_hold = decide(builder, extension->points, extension->point, member);
    builder->work += fuel - builder->evaluator->core.fuel;
    if (may_hold) {
        extension->goes_on = extend(builder, extension->points, false);
    }
    extension->point->is_decided = false;
    return extension->goes_on;
}

static bool take_image(void *context, Value image, uint64_t weight)
{
    (void)weight;
    Extension *extension = context;
    Value member = member_at(extension->builder, extension->point, image);
    return value_is_stuck(member) ? leave_out(extension->builder) : take_member(extension, member);
}

static bool deliver(Builder *builder, const Point *points)
{
    Value value = members_so_far(builder, points);
    if (value_is_stuck(value)) {
        return leave_out(builder);
    }
    if (!builder->visit(builder->context, value, 0)) {
        builder->outcome.walk = WALK_STOPPED;
        return false;
    }
    return builder->outcome.walk == WALK_COMPLETE || ++builder->values < SAMPLE_VALUES;
}

static bool branch_at(Builder *builder, Point *points, Point *point)
{
    Evaluator *evaluator = builder->evaluator;
    Extension extension = {builder, points, point, .goes_on = true};
    if (point->may_lack && !take_member(&extension, NO_MEMBER)) {
        return false;
    }
    Value images =
        choices_confine(evaluator, builder->choices, point->images, &builder->outcome.is_bounded);
    bool is_sample =
        set_estimate(evaluator, images) > (double)DEFAULT_CHOICE_LIMIT && leave_out(builder);
    Walk walk = set_walk(evaluator, images, is_sample ? SAMPLE_WEIGHT : WEIGHT_UNLIMITED,
                         take_image, &extension);
    return extension.goes_on && (walk == WALK_COMPLETE || leave_out(builder));
}

static bool extend(Builder *builder, Point *points, bool is_start)
{
    Evaluator *evaluator = builder->evaluator;
    builder->steps += builder->outcome.walk == WALK_PARTIAL;
    if (!descend(evaluator, builder->count + 1) || builder->steps > SAMPLE_STEPS ||
        builder->work > MOST_WORK) {
        return !leave_out(builder);
    }
    size_t mark = evaluator->core.top;
    double total = 0;
    Point *point = tightest(builder, points, &total);
    double ways = point ? ways_of(builder, point) : 0;
    bool tries_ahead = is_start || total <= TRIED_IN_ALL;
    bool narrows =
        ways > TRIED_IMAGES || (ways > 1 && total > ways && (tries_ahead || builder->is_function));
    Point *narrowed = narrows && builder->scaffold->check
                          ? heap_allocate(evaluator, builder->count, sizeof(Point))
                          : NULL;
    if (narrowed) {
        points = memcpy(narrowed, points, builder->count * sizeof(Point));
        int64_t fuel = evaluator->core.fuel;
        narrow(builder, points, is_start, tries_ahead);
        builder->work += fuel - evaluator->core.fuel;
        point = tightest(builder, points, &total);
    }
    bool goes_on = point ? branch_at(builder, points, point) : deliver(builder, points);
    evaluator_release(evaluator, mark);
    return goes_on;
}

/* `keys` is a listed set. */
static bool build_on(Builder *builder, Value keys)
{
    bool is_total = builder->flags & SET_TOTAL;
    builder->count = value_count(keys);
    Point *points = heap_allocate(builder->evaluator, builder->count, sizeof(Point));
    if (!points || value_is_stuck(keys)) {
        return !leave_out(builder);
    }
    for (size_t index = 0; index < builder->count; index++) {
        points[index] = (Point){value_item(keys, index), builder->images, .may_lack = !is_total};
    }
    show(builder, VIEW_OPEN, UNSPECIFIED);
    show(builder, VIEW_DOMAIN, is_total ? keys : UNSPECIFIED);
    show(builder, VIEW_SIZE, is_total ? value_small((int64_t)builder->count) : UNSPECIFIED);
    return extend(builder, points, true);
}

static void build_sequences(Builder *builder)
{
    Evaluator *evaluator = builder->evaluator;
    double longest = builder->most;
    bool is_endless = longest > MOST_POINTS;
    if (is_endless) {
        longest = fmin(builder->fewest + SAMPLE_LENGTHS - 1, MOST_POINTS);
        leave_out(builder);
    }
    builder->flags |= SET_TOTAL;
    bool goes_on = builder->fewest <= longest;
    for (int64_t length = goes_on ? (int64_t)builder->fewest : 0;
         goes_on && (double)length <= longest; length++) {
        size_t mark = evaluator->core.top;
        Value keys = set_range(evaluator, value_small(1), value_small(length));
        goes_on = build_on(builder, set_list(evaluator, keys));
        evaluator_release(evaluator, mark);
    }
}

/* The shape. */

static Value facet_values(const Builder *builder, Facet facet)
{
    Routine *routine = builder->scaffold->facets[facet];
    return routine ? evaluator_run(builder->evaluator, routine) : UNKNOWN;
}

/* Narrows `set` towards what the domain or range must lie in. As with set_meet, it may then still
 * have members outside that, and some that it had not. Gives the facet's one value, or UNKNOWN. */
static Value narrow_by_facet(const Builder *builder, Facet facet, Value *set)
{
    Value values = facet_values(builder, facet);
    bool is_one = value_is(values, OBJECT_SINGLE) || value_count(values) == 1;
    if (is_one || value_is(values, OBJECT_POWER)) {
        Value narrowed = set_meet(builder->evaluator, value_item(values, 0), *set);
        *set = value_is_stuck(narrowed) ? *set : narrowed;
    }
    return is_one ? value_item(values, 0) : UNKNOWN;
}

static void read_size(Builder *builder)
{
    Value sizes = facet_values(builder, FACET_SIZE);
    Value least = NO_BOUND;
    Value greatest = sizes.word == EMPTY_SET.word ? value_small(-1) : NO_BOUND;
    set_bounds(sizes, &least, &greatest);
    builder->fewest = fmax(value_approximate(least), (builder->flags & SET_NONEMPTY) != 0);
    builder->most = fmin(value_approximate(greatest), INFINITY);
}

/* There is a member for each of `set`, which may be stuck. */
static void require_as_many(Builder *builder, Value set)
{
    builder->fewest = fmax(builder->fewest, value_approximate(set_size(builder->evaluator, set)));
}

static bool is_within(const Builder *builder, Value part, Value whole)
{
    return part.word == whole.word || set_is_subset(builder->evaluator, part, whole) == TRUTH_TRUE;
}

/* A total function gets an image for every key, so its keys must all be in its domain. */
static void read_keys(Builder *builder, Value source)
{
    builder->keys = source;
    Value domain = narrow_by_facet(builder, FACET_DOMAIN, &builder->keys);
    require_as_many(builder, domain);
    if (is_within(builder, builder->keys, domain)) {
        builder->flags |= SET_TOTAL;
    } else if (builder->flags & SET_TOTAL && !is_within(builder, builder->keys, source)) {
        builder->keys = source;
    }
    builder->most = fmin(builder->most, set_estimate(builder->evaluator, builder->keys));
}

static void read_function(Builder *builder, Value domain)
{
    Evaluator *evaluator = builder->evaluator;
    bool is_sequence = value_is(domain, OBJECT_SEQUENCES);
    builder->is_function = true;
    builder->images = is_sequence ? first_of(domain) : second_of(domain);
    if (builder->flags & SET_SURJECTIVE) {
        require_as_many(builder, builder->images);
    }
    require_as_many(builder, narrow_by_facet(builder, FACET_RANGE, &builder->images));
    read_keys(builder,
              is_sequence ? set_range(evaluator, value_small(1), NO_BOUND) : first_of(domain));
    if (builder->flags & SET_INJECTIVE || builder->images.word == EMPTY_SET.word) {
        builder->most = fmin(builder->most, set_estimate(evaluator, builder->images));
    }
}

static void read_subset(Builder *builder, Value domain)
{
    builder->keys = first_of(domain);
    builder->images = value_bits(1);
    if (value_is(builder->keys, OBJECT_PRODUCT) && builder->keys.object->count == 2) {
        Value sides[] = {first_of(builder->keys), second_of(builder->keys)};
        narrow_by_facet(builder, FACET_DOMAIN, &sides[0]);
        narrow_by_facet(builder, FACET_RANGE, &sides[1]);
        builder->keys = value_described(builder->evaluator, OBJECT_PRODUCT, 0, sides, 2, NULL);
    }
}

static bool has_use(const Scaffold *scaffold, Value domain)
{
    bool found = scaffold->check || domain.object->flags & SET_INJECTIVE;
    for (size_t facet = 0; facet < FACET_COUNT; facet++) {
        found |= scaffold->facets[facet] != NULL;
    }
    return found;
}

Pointwise scaffold_walk(Query *query, const Fork *fork, Option *option, Value domain,
                        Visitor *visit, void *context)
{
    Evaluator *evaluator = query->evaluator;
    bool is_sequence = value_is(domain, OBJECT_SEQUENCES);
    if (!is_sequence && !value_is(domain, OBJECT_FUNCTIONS) && !value_is(domain, OBJECT_POWER)) {
        return (Pointwise){0};
    }
    if (!option->scaffold) {
        option->scaffold = scaffold_new(query, fork->problem, option->variable);
    }
    if (!has_use(option->scaffold, domain)) {
        return (Pointwise){0};
    }
    Builder builder = {evaluator,
                       option->scaffold,
                       query->choices,
                       option->input,
                       visit,
                       context,
                       .outcome = {.is_done = true, .walk = WALK_COMPLETE},
                       .flags = domain.object->flags};
    read_size(&builder);
    (value_is(domain, OBJECT_POWER) ? read_subset : read_function)(&builder, domain);
    if (builder.fewest > builder.most) {
        return builder.outcome;
    }
    if (is_sequence) {
        build_sequences(&builder);
    } else if (set_estimate(evaluator, builder.keys) <= MOST_POINTS) {
        build_on(&builder, set_list(evaluator, builder.keys));
    } else {
        return (Pointwise){0};
    }
    return builder.outcome;
}
