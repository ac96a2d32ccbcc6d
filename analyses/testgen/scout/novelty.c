/* Tells the states that show something new from the many that only combine what was seen, as in
 * width-based planning. A feature is a small value of a variable, a member of a set, or the truth
 * of an atom. A measure is a number, of which only a new extreme counts.
 *
 * The tables are hashed, and a collision only delays a state. */
#include "analyses/testgen/scout/private.h"

enum {
    PAIR_BITS = 1 << 22,
    EXTREME_SLOTS = 1 << 16,
    PARENT_SLOTS = 1 << 12,
    SMALL_NUMBER = 6,
    TINY_NUMBER = 2,
    LARGE_NUMBER = 24,
    MOST_ATOMS = 200,
    MOST_MEMBERS = 32,
    FUEL_FOR_AN_ATOM = 2000,
    STEPS_FOR_A_STATE = 3,
    PARTS_A_STEP = 6,
};

typedef struct {
    bool is_used;
    int64_t least;
    int64_t greatest;
} Extremes;

typedef struct {
    GArray *features; /* of uint32_t */
    GArray *measures; /* of int64_t, always as many */
    uint32_t kind;
} Profile;

struct Novelty {
    const World *world;
    GHashTable *known; /* the terms of the next two */
    GPtrArray *atoms;  /* of Routine */
    GPtrArray *gaps;   /* of Routine: the differences between the sides of comparisons */

    uint8_t *pairs;
    Extremes *extremes;
    Profile own;
    Profile parent;
    uint32_t inherited[PARENT_SLOTS]; /* the parent's features, each at its hash */
    GArray *numbers;
};

static Profile profile_new(void)
{
    return (Profile){g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                     g_array_new(FALSE, FALSE, sizeof(int64_t)), 0};
}

static void profile_free(Profile profile)
{
    g_array_unref(profile.features);
    g_array_unref(profile.measures);
}

Novelty *novelty_new(const World *world)
{
    Novelty *novelty = g_new(Novelty, 1);
    *novelty = (Novelty){
        .world = world,
        .known = g_hash_table_new(NULL, NULL),
        .atoms = g_ptr_array_new(),
        .gaps = g_ptr_array_new(),
        .pairs = g_new0(uint8_t, PAIR_BITS / 8),
        .extremes = g_new0(Extremes, EXTREME_SLOTS),
        .own = profile_new(),
        .parent = profile_new(),
        .numbers = g_array_new(FALSE, FALSE, sizeof(int64_t)),
    };
    return novelty;
}

void novelty_free(Novelty *novelty)
{
    g_hash_table_unref(novelty->known);
    g_ptr_array_unref(novelty->atoms);
    g_ptr_array_unref(novelty->gaps);
    g_free(novelty->pairs);
    g_free(novelty->extremes);
    profile_free(novelty->own);
    profile_free(novelty->parent);
    g_array_unref(novelty->numbers);
    g_free(novelty);
}

/* What a comparison is about, or NULL if that is a variable, which is measured anyway. */
static const Term *gap_of(Kernel *kernel, const Term *comparison)
{
    const Term *left = comparison->operands[0];
    const Term *right = comparison->operands[1];
    if (left->variables && right->variables) {
        return term_binary(kernel, TERM_SUBTRACT, left, right);
    }
    const Term *side = left->variables ? left : right;
    return side->kind == TERM_VARIABLE ? NULL : side;
}

void novelty_learn(Novelty *novelty, const GPtrArray *vocabulary)
{
    const World *world = novelty->world;
    for (guint i = 0; i < vocabulary->len && novelty->atoms->len < MOST_ATOMS; i++) {
        const Term *term = vocabulary->pdata[i];
        if (!world_is_state_atom(world, term) || !g_hash_table_add(novelty->known, (void *)term)) {
            continue;
        }
        g_ptr_array_add(novelty->atoms, stepper_routine(world->stepper, term));
        const Term *gap = term_compares_integers(term) ? gap_of(world->kernel, term) : NULL;
        if (gap && g_hash_table_add(novelty->known, (void *)gap)) {
            g_ptr_array_add(novelty->gaps, stepper_routine(world->stepper, gap));
        }
    }
}

static uint32_t mix(uint64_t left, uint64_t right)
{
    uint64_t hash = (left + 1) * UINT64_C(0x9E3779B97F4A7C15) + right;
    hash = (hash ^ hash >> 29) * UINT64_C(0xBF58476D1CE4E5B9);
    return (uint32_t)(hash >> 32);
}

/* Of its form and not its address. All large numbers are alike. */
static uint32_t hash_of(Value value)
{
    if (value_is_small(value)) {
        return (uint32_t)CLAMP(small_of(value), -SMALL_NUMBER, LARGE_NUMBER);
    }
    uint32_t hash = 0;
    for (size_t i = 0; i < value_count(value); i++) {
        hash = mix(hash, hash_of(value_item(value, i)));
    }
    return hash;
}

static void add_feature(Profile *profile, uint64_t source, uint64_t value)
{
    uint32_t feature = mix(source, value);
    g_array_append_val(profile->features, feature);
}

static void add_measure(Profile *profile, int64_t measure)
{
    g_array_append_val(profile->measures, measure);
}

static void describe_compound(Novelty *novelty, size_t place, Value value, Profile *profile)
{
    const Type *type = novelty->world->machine->state.variables.items[place]->type;
    GArray *numbers = g_array_set_size(novelty->numbers, 0);
    value_gather_integers(value, type, numbers);
    int64_t least = 0;
    int64_t greatest = 0;
    uint64_t sum = 0;
    for (guint i = 0; i < numbers->len; i++) {
        int64_t number = g_array_index(numbers, int64_t, i);
        least = i == 0 ? number : MIN(least, number);
        greatest = i == 0 ? number : MAX(greatest, number);
        sum += (uint64_t)number;
    }
    size_t count = value_count(value);
    profile->kind = mix(profile->kind, MIN(count, TINY_NUMBER));
    add_measure(profile, (int64_t)count);
    add_measure(profile, least);
    add_measure(profile, greatest);
    add_measure(profile, (int64_t)sum);
    add_feature(profile, place, MIN(count, SMALL_NUMBER));
    for (size_t i = 0; numbers->len == 0 && i < MIN(count, MOST_MEMBERS); i++) {
        add_feature(profile, mix(place, 0), hash_of(value_item(value, i)));
    }
}

static void describe(Novelty *novelty, const Value *state, Profile *profile)
{
    profile->kind = 0;
    g_array_set_size(profile->features, 0);
    g_array_set_size(profile->measures, 0);
    Terms variables = novelty->world->machine->state.variables;
    for (size_t i = 0; i < variables.count; i++) {
        const Type *type = variables.items[i]->type;
        if (type->kind == TYPE_INTEGER) {
            int64_t number = value_is_small(state[i]) ? small_of(state[i]) : 0;
            add_measure(profile, number);
            profile->kind = mix(profile->kind, (uint64_t)CLAMP(number, -1, TINY_NUMBER));
            add_feature(profile, i, (uint64_t)CLAMP(number, -SMALL_NUMBER, SMALL_NUMBER));
        } else if (type->kind == TYPE_POWER || type_is_tuple(type)) {
            describe_compound(novelty, i, state[i], profile);
        } else {
            add_feature(profile, i, hash_of(state[i]));
            profile->kind = mix(profile->kind, type->free ? hash_of(state[i]) : 0);
        }
    }
    Evaluator *evaluator = world_enter(novelty->world, state);
    size_t mark = evaluator_mark(evaluator);
    for (guint i = 0; i < novelty->atoms->len; i++) {
        evaluator_set_fuel(evaluator, FUEL_FOR_AN_ATOM);
        Value truth = evaluator_run(evaluator, novelty->atoms->pdata[i]);
        add_feature(profile, variables.count + i, truth_of(truth));
        profile->kind = mix(profile->kind, truth_of(truth));
    }
    for (guint i = 0; i < novelty->gaps->len; i++) {
        evaluator_set_fuel(evaluator, FUEL_FOR_AN_ATOM);
        Value gap = evaluator_run(evaluator, novelty->gaps->pdata[i]);
        add_measure(profile, value_is_small(gap) ? small_of(gap) : 0);
    }
    evaluator_release(evaluator, mark);
}

void novelty_set_parent(Novelty *novelty, const Value *parent)
{
    GArray *features = novelty->parent.features;
    for (guint i = 0; i < features->len; i++) {
        novelty->inherited[g_array_index(features, uint32_t, i) % PARENT_SLOTS] = 0;
    }
    g_array_set_size(features, 0);
    g_array_set_size(novelty->parent.measures, 0);
    if (parent) {
        describe(novelty, parent, &novelty->parent);
    }
    for (guint i = 0; i < features->len; i++) {
        uint32_t feature = g_array_index(features, uint32_t, i);
        novelty->inherited[feature % PARENT_SLOTS] = feature;
    }
}

static bool is_new_pair(Novelty *novelty, uint32_t one, uint32_t other)
{
    uint32_t place = mix(MIN(one, other), MAX(one, other)) % PAIR_BITS;
    uint8_t bit = (uint8_t)(1U << place % 8);
    bool is_new = !(novelty->pairs[place / 8] & bit);
    novelty->pairs[place / 8] |= bit;
    return is_new;
}

/* Among the states that have the feature `context`, or among all if that is 0. */
static bool is_new_extreme(Novelty *novelty, guint measure, uint32_t context)
{
    int64_t number = g_array_index(novelty->own.measures, int64_t, measure);
    Extremes *known = &novelty->extremes[mix(measure, context) % EXTREME_SLOTS];
    if (known->is_used && known->least <= number && number <= known->greatest) {
        return false;
    }
    *known = known->is_used
                 ? (Extremes){true, MIN(known->least, number), MAX(known->greatest, number)}
                 : (Extremes){true, number, number};
    return true;
}

uint32_t novelty_kind(const Novelty *novelty)
{
    return novelty->own.kind;
}

uint64_t novelty_cost(const Novelty *novelty)
{
    return STEPS_FOR_A_STATE +
           (novelty->own.features->len + novelty->own.measures->len) / PARTS_A_STEP;
}

/* Whatever a state shares with its parent has been seen. */
NoveltyRank novelty_rank(Novelty *novelty, const Value *state)
{
    describe(novelty, state, &novelty->own);
    const GArray *measures = novelty->own.measures;
    const GArray *before = novelty->parent.measures;
    const uint32_t *features = (const uint32_t *)novelty->own.features->data;
    guint count = novelty->own.features->len;
    bool is_single = false;
    bool is_pair = false;
    for (guint i = 0; i < count; i++) {
        if (novelty->inherited[features[i] % PARENT_SLOTS] == features[i]) {
            continue;
        }
        is_single |= is_new_pair(novelty, features[i], features[i]);
        for (guint j = 0; j < count; j++) {
            is_pair |= is_new_pair(novelty, features[i], features[j]);
        }
        for (guint j = 0; j < measures->len; j++) {
            is_pair |= is_new_extreme(novelty, j, features[i]);
        }
    }
    for (guint i = 0; i < measures->len; i++) {
        if (i < before->len &&
            g_array_index(before, int64_t, i) == g_array_index(measures, int64_t, i)) {
            continue;
        }
        is_single |= is_new_extreme(novelty, i, 0);
        for (guint j = 0; j < count; j++) {
            is_pair |= is_new_extreme(novelty, i, features[j]);
        }
    }
    bool is_new_kind = is_new_pair(novelty, novelty->own.kind, 0);
    if (is_single || is_new_kind) {
        return is_single ? NOVELTY_SINGLE : NOVELTY_KIND;
    }
    return is_pair ? NOVELTY_PAIR : NOVELTY_NONE;
}
