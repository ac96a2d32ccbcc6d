/* The search through single states, which all missions share. */
#include "analyses/testgen/scout/private.h"
#include "evaluator/pool.h"

#include <math.h>

enum {
    MOST_STATES = 300000,
    FIRST_STATES = 300, /* are all visited, new or not */
    FIRST_TURNS = 60,   /* are breadth first among the new, for short preambles */
    STEPS_FOR_A_LEAD = 2,
    DETECTORS_A_STEP = 8,
    MOST_ROUNDS = 4, /* how many times its patience a search may spend in all */
};

static const double DISTANCE_GRAIN = 10000;

typedef struct Node Node;

struct Node {
    const Value *state;
    guint place;        /* among the nodes */
    const Node *parent; /* NULL for an origin */
    size_t operation;   /* that leads here; or the number of the origin */
    Value *parameters;  /* its inputs, and then its outputs */
    size_t depth;
    unsigned chase; /* the last that has considered it */
    uint32_t kind;
    NoveltyRank rank;
    bool is_expanded;
    bool is_visited; /* missions are tried here */
};

struct Terrain {
    const World *world;
    Sampler *sampler;
    const Trace *origins;
    ChoicePolicy policy;
    Novelty *novelty;
    ValuePool *pool;
    GHashTable *places; /* from the GBytes of a state to its Node */
    GPtrArray *nodes;
    GPtrArray *visited;
    GQueue queues[NOVELTY_NONE + 1]; /* the nodes of each rank that wait to be expanded */
    size_t turn;
    const Node *parent;    /* that is being expanded */
    GPtrArray *successors; /* of that */
    unsigned chases;
    uint64_t cost;
    Progress progress;
};

static void node_free(Node *node)
{
    g_free(node->parameters);
    g_free(node);
}

static void keep_values(Terrain *terrain, const Value *values, size_t count, Value *kept)
{
    for (size_t i = 0; i < count; i++) {
        kept[i] = pool_keep(terrain->pool, values[i]);
    }
}

/* The state's node, which has no depth if it is new; or NULL if there is no room. */
static Node *node_for(Terrain *terrain, const Value *values)
{
    size_t count = terrain->world->machine->state.variables.count;
    Value *state = g_new(Value, count + 1);
    keep_values(terrain, values, count, state);
    g_autoptr(GBytes) key = g_bytes_new_take(state, count * sizeof *state);
    Node *node = g_hash_table_lookup(terrain->places, key);
    if (!node && terrain->nodes->len < MOST_STATES) {
        node = g_new(Node, 1);
        *node = (Node){state, terrain->nodes->len, .depth = SIZE_MAX};
        g_hash_table_insert(terrain->places, g_bytes_ref(key), node);
        g_ptr_array_add(terrain->nodes, node);
    }
    terrain->progress.is_partial |= !node;
    return node;
}

static void take_transition(void *context, const Transition *transition)
{
    Terrain *terrain = context;
    Node *node = node_for(terrain, transition->after.values);
    if (node) {
        g_ptr_array_add(terrain->successors, node);
    }
    if (!node || node->depth <= terrain->parent->depth + 1) {
        return;
    }
    const Operation *operation = terrain->world->machine->operations[transition->operation];
    size_t inputs = operation->inputs.count;
    node->parameters = g_renew(Value, node->parameters, inputs + operation->outputs.count + 1);
    keep_values(terrain, transition->inputs, inputs, node->parameters);
    keep_values(terrain, transition->outputs, operation->outputs.count, node->parameters + inputs);
    node->parent = terrain->parent;
    node->operation = transition->operation;
    node->depth = terrain->parent->depth + 1;
    if (node->is_expanded) {
        /* The way is shorter for its successors too. */
        node->is_expanded = false;
        g_queue_push_tail(&terrain->queues[node->rank], node);
    }
}

static void visit(Terrain *terrain, Node *node)
{
    if (!node->is_visited) {
        node->is_visited = true;
        g_ptr_array_add(terrain->visited, node);
    }
}

static void rank_from(Terrain *terrain, guint first)
{
    for (guint i = first; i < terrain->nodes->len; i++) {
        Node *node = terrain->nodes->pdata[i];
        node->rank = novelty_rank(terrain->novelty, node->state);
        node->kind = novelty_kind(terrain->novelty);
        g_queue_push_tail(&terrain->queues[node->rank], node);
        terrain->cost += novelty_cost(terrain->novelty);
        terrain->progress.depth = MAX(terrain->progress.depth, node->depth);
        if (node->rank != NOVELTY_NONE || i < FIRST_STATES) {
            visit(terrain, node);
        }
    }
}

static void expand(Terrain *terrain, Node *node)
{
    visit(terrain, node);
    node->is_expanded = true;
    g_ptr_array_set_size(terrain->successors, 0);
    if (node->depth >= terrain->world->depth) {
        terrain->progress.is_cut = true;
        return;
    }
    guint first = terrain->nodes->len;
    terrain->parent = node;
    Sampling sampling = sampler_successors(terrain->sampler, node->state, terrain->policy,
                                           take_transition, terrain);
    terrain->cost += sampling.cost;
    terrain->progress.is_partial |= sampling.is_partial;
    terrain->progress.has_choices |= sampling.has_choices;
    novelty_set_parent(terrain->novelty, node->state);
    rank_from(terrain, first);
}

static void add_origin(Terrain *terrain, size_t number)
{
    const World *world = terrain->world;
    Terms terms = trace_end(terrain->origins[number]).values;
    g_autofree Value *values = world_read(world, terms);
    terrain->progress.is_partial |= !values;
    Node *node = values ? node_for(terrain, values) : NULL;
    if (node && node->depth > 0) {
        node->depth = 0;
        node->operation = number;
        visit(terrain, node);
    }
}

Terrain *terrain_new(const World *world, Sampler *sampler, const Trace *origins, size_t count,
                     ChoicePolicy policy)
{
    Terrain *terrain = g_new(Terrain, 1);
    *terrain = (Terrain){
        .world = world,
        .sampler = sampler,
        .origins = origins,
        .policy = policy,
        .novelty = novelty_new(world),
        .pool = pool_new(),
        .places =
            g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
        .nodes = g_ptr_array_new_with_free_func((GDestroyNotify)node_free),
        .visited = g_ptr_array_new(),
        .successors = g_ptr_array_new(),
        .progress.is_partial = world->lacks_origins,
    };
    g_autoptr(GPtrArray) vocabulary = vocabulary_of_machine(world);
    novelty_learn(terrain->novelty, vocabulary);
    for (size_t i = 0; i < count; i++) {
        add_origin(terrain, i);
    }
    rank_from(terrain, 0);
    return terrain;
}

void terrain_free(Terrain *terrain)
{
    for (size_t i = 0; i < G_N_ELEMENTS(terrain->queues); i++) {
        g_queue_clear(&terrain->queues[i]);
    }
    g_ptr_array_unref(terrain->successors);
    g_ptr_array_unref(terrain->visited);
    g_ptr_array_unref(terrain->nodes);
    g_hash_table_unref(terrain->places);
    pool_free(terrain->pool);
    novelty_free(terrain->novelty);
    g_free(terrain);
}

Progress terrain_progress(const Terrain *terrain)
{
    Progress progress = terrain->progress;
    progress.paths = terrain->nodes->len;
    return progress;
}

const Value *terrain_state(const Terrain *terrain, size_t place)
{
    return ((const Node *)terrain->nodes->pdata[place])->state;
}

/* Missions. */

/* The run to `node`, with `last` after it unless that has no operation. */
static bool write_run(const Terrain *terrain, const Node *node, TraceStep last, Trace *trace)
{
    const World *world = terrain->world;
    const Node *root = node;
    size_t count = last.operation != NULL;
    for (; root->parent; root = root->parent) {
        count++;
    }
    Trace origin = terrain->origins[root->operation];
    count += origin.count;
    TraceStep *steps = kernel_allocate(world->kernel, count, sizeof *steps);
    *trace = (Trace){origin.machine, origin.fixings, steps, count};
    if (last.operation) {
        steps[--count] = last;
    }
    for (; node->parent; node = node->parent) {
        size_t inputs = world->machine->operations[node->operation]->inputs.count;
        Transition transition = {node->operation, node->parameters, node->parameters + inputs,
                                 (State){world->valuation, node->state}};
        if (!world_write(world, &transition, &steps[--count])) {
            return false;
        }
    }
    while (count-- > 0) {
        steps[count] = origin.steps[count];
    }
    return true;
}

static bool try_at(Terrain *terrain, const Node *node, const Mission *mission, Detector *detector)
{
    TraceStep last = {0};
    Trace trace;
    size_t count = terrain->world->machine->state.variables.count;
    bool is_haven = mission->havens && !pool_row_is_new(mission->havens, node->state, count, false);
    if (node->depth > mission->depth ||
        !(is_haven || detector_try(detector, node->state, &last, &terrain->cost)) ||
        !write_run(terrain, node, last, &trace)) {
        return false;
    }
    mission_settle(terrain->world, mission, (Arrival){ARRIVAL_REACHED, .trace = trace});
    return true;
}

/* The ranks take turns, so that neither an endless run of extremes nor a wide level starves the
 * others. Gives NULL if every node has been expanded. */
static Node *next_node(Terrain *terrain)
{
    static const NoveltyRank turns[] = {NOVELTY_SINGLE, NOVELTY_KIND, NOVELTY_PAIR,
                                        NOVELTY_SINGLE, NOVELTY_KIND, NOVELTY_NONE};
    const Node *heads[NOVELTY_NONE + 1];
    for (size_t rank = 0; rank <= NOVELTY_NONE; rank++) {
        GQueue *queue = &terrain->queues[rank];
        while ((heads[rank] = g_queue_peek_head(queue)) && heads[rank]->is_expanded) {
            g_queue_pop_head(queue);
        }
    }
    NoveltyRank rank = turns[terrain->turn++ % G_N_ELEMENTS(turns)];
    for (NoveltyRank other = 0; terrain->turn <= FIRST_TURNS && other < NOVELTY_NONE; other++) {
        if (heads[other] && (!heads[rank] || heads[other]->place < heads[rank]->place)) {
            rank = other;
        }
    }
    for (NoveltyRank other = 0; !heads[rank] && other <= NOVELTY_NONE; other++) {
        rank = other;
    }
    return g_queue_pop_head(&terrain->queues[rank]);
}

typedef struct {
    const Mission *mission;
    Detector *detector;
} Watch;

/* Tries each watch at `node`, and drops those that succeed. */
static bool try_watches(Terrain *terrain, const Node *node, GArray *watches)
{
    guint before = watches->len;
    terrain->cost += before / DETECTORS_A_STEP;
    for (guint i = before; i-- > 0;) {
        Watch watch = g_array_index(watches, Watch, i);
        if (try_at(terrain, node, watch.mission, watch.detector)) {
            g_array_remove_index_fast(watches, i);
        }
    }
    return watches->len < before;
}

static void watch_clear(Watch *watch)
{
    detector_free(watch->detector);
}

static GArray *watches_of(Terrain *terrain, Missions missions)
{
    GArray *watches = g_array_new(FALSE, FALSE, sizeof(Watch));
    g_array_set_clear_func(watches, (GDestroyNotify)watch_clear);
    for (size_t i = 0; i < missions.count && !world_is_spent(terrain->world); i++) {
        const Mission *mission = &missions.items[i];
        if (mission_is_open(mission)) {
            Watch watch = {mission, detector_new(terrain->world, mission)};
            g_array_append_val(watches, watch);
            g_autoptr(GPtrArray) vocabulary = vocabulary_of(terrain->world, mission->conjuncts);
            novelty_learn(terrain->novelty, vocabulary);
            sampler_learn(terrain->sampler, mission->conjuncts);
        }
    }
    return watches;
}

static bool may_go_on(const Terrain *terrain, uint64_t end)
{
    return terrain->cost < end && !world_is_spent(terrain->world);
}

void terrain_spread(Terrain *terrain, Missions missions, uint64_t patience)
{
    g_autoptr(GArray) watches = watches_of(terrain, missions);
    uint64_t end = terrain->cost + patience;
    uint64_t last_end = terrain->cost + MOST_ROUNDS * patience;
    guint tried = 0;
    terrain->progress.is_finished &= watches->len == 0;
    while (watches->len > 0 && may_go_on(terrain, MIN(end, last_end))) {
        if (tried < terrain->visited->len) {
            bool has_succeeded = try_watches(terrain, terrain->visited->pdata[tried++], watches);
            end = has_succeeded ? terrain->cost + patience : end;
            continue;
        }
        Node *node = next_node(terrain);
        if (!node) {
            terrain->progress.is_finished = true;
            break;
        }
        expand(terrain, node);
    }
    for (guint i = 0; i < watches->len; i++) {
        terrain->progress.is_partial |=
            detector_is_doubtful(g_array_index(watches, Watch, i).detector);
    }
}

/* Heading for one mission. */

typedef struct {
    double distance;
    Node *node;
} Lead;

static int compare_leads(const void *left, const void *right, void *context)
{
    (void)context;
    const Lead *one = left;
    const Lead *other = right;
    if (one->distance != other->distance) {
        return one->distance < other->distance ? -1 : 1;
    }
    return (one->node->place > other->node->place) - (one->node->place < other->node->place);
}

static unsigned count_up(GHashTable *counts, guint key)
{
    unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, GUINT_TO_POINTER(key)));
    g_hash_table_insert(counts, GUINT_TO_POINTER(key), GUINT_TO_POINTER(count + 1));
    return count;
}

/* More for each earlier state that was just as far, and most for those of the same kind. Otherwise
 * all the orders of a queue's items would go before the one step away from the goal that leads on.
 */
static double with_penalty(GHashTable *counts, double distance, uint32_t kind)
{
    guint key = (guint)(distance * DISTANCE_GRAIN);
    return distance + log1p(count_up(counts, key)) / 4 + log1p(count_up(counts, key ^ kind));
}

typedef struct {
    Watch watch;
    GSequence *leads;
    GHashTable *counts; /* from the hash of a distance, or of that and a kind, to how many leads */
} Chase;

/* Gives whether the mission ends there. */
static bool consider(Terrain *terrain, Chase *chase, Node *node)
{
    const Mission *mission = chase->watch.mission;
    if (node->chase == terrain->chases) {
        return false;
    }
    node->chase = terrain->chases;
    terrain->cost += STEPS_FOR_A_LEAD;
    double distance = detector_distance(chase->watch.detector, node->state);
    if ((distance == 0 || mission->havens) &&
        try_at(terrain, node, mission, chase->watch.detector)) {
        return true;
    }
    if (node->depth < mission->depth) {
        Lead lead = {with_penalty(chase->counts, distance, node->kind), node};
        g_sequence_insert_sorted(chase->leads, g_memdup2(&lead, sizeof lead), compare_leads, NULL);
    }
    return false;
}

/* Greedily, by the distance. It starts from the visited nodes, with half of the steps at most. A
 * node is expanded again, as its successors may have been passed over for showing nothing new. */
static void pursue(Terrain *terrain, Watch watch, uint64_t steps)
{
    g_autoptr(GSequence) leads = g_sequence_new(g_free);
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    Chase chase = {watch, leads, counts};
    terrain->chases++;
    uint64_t end = terrain->cost + steps;
    const GPtrArray *source = terrain->visited;
    guint stride = 1 + (guint)(source->len / MAX(steps / 2 / STEPS_FOR_A_LEAD, 1));
    for (;; source = terrain->successors, stride = 1) {
        for (guint i = 0; i < source->len; i += stride) {
            if (consider(terrain, &chase, source->pdata[i])) {
                return;
            }
        }
        if (g_sequence_is_empty(leads) || !may_go_on(terrain, end)) {
            return;
        }
        GSequenceIter *best = g_sequence_get_begin_iter(leads);
        Node *node = ((Lead *)g_sequence_get(best))->node;
        g_sequence_remove(best);
        expand(terrain, node);
    }
}

void terrain_pursue(Terrain *terrain, Missions missions, uint64_t steps)
{
    g_autoptr(GArray) watches = watches_of(terrain, missions);
    for (guint i = 0; i < watches->len && !world_is_spent(terrain->world); i++) {
        pursue(terrain, g_array_index(watches, Watch, i), steps / watches->len);
    }
}
