/* The search for postambles: ways back to a state that runs can start in. */
#include "analyses/testgen/scout/private.h"

/* The steps that may pass with no success. */
enum { FIRST_PATIENCE = 320000, LEAST_PATIENCE = 5000 };

typedef enum { WAY_UNTRIED, WAY_ONE, WAY_BOTH } Way;

struct Homing {
    const World *world;
    Sampler *sampler;
    Horizon *horizon;
    const Term *home;    /* the formula of the states that runs can start in */
    GHashTable *returns; /* from the formula of a state to the Trace of its way home, or to NULL */
    ValuePool *havens;   /* the states that have such a way */
    uint64_t patience;
    Way *ways; /* for each variable, whether it can come back to its first value */
};

static const Term *home_of(const World *world)
{
    g_autoptr(GPtrArray) states = g_ptr_array_new();
    for (size_t i = 0; i < world->initial_count; i++) {
        Trace origin = g_array_index(world->origins, Trace, i);
        g_ptr_array_add(states, (void *)world_state_formula(world, origin));
    }
    return term_join(world->kernel, TERM_OR, terms_view(states));
}

Homing *homing_new(const World *world, Sampler *sampler, Horizon *horizon)
{
    Homing *homing = g_new(Homing, 1);
    *homing = (Homing){
        .world = world,
        .sampler = sampler,
        .horizon = horizon,
        .home = home_of(world),
        .returns = g_hash_table_new(NULL, NULL),
        .havens = pool_new(),
        .patience = FIRST_PATIENCE,
        .ways = g_new0(Way, world->machine->state.variables.count),
    };
    return homing;
}

void homing_free(Homing *homing)
{
    g_free(homing->ways);
    pool_free(homing->havens);
    g_hash_table_unref(homing->returns);
    g_free(homing);
}

/* Whether some variable has left for good the value that runs start with. */
static bool has_left_for_good(Homing *homing, Trace trace)
{
    const World *world = homing->world;
    Terms home = trace_end(g_array_index(world->origins, Trace, 0)).values;
    for (size_t i = 0; world->initial_count == 1 && horizon_suits(world) && i < home.count; i++) {
        if (trace_end(trace).values.items[i] == home.items[i]) {
            continue;
        }
        if (homing->ways[i] == WAY_UNTRIED) {
            homing->ways[i] = horizon_is_one_way(homing->horizon, i) ? WAY_ONE : WAY_BOTH;
        }
        if (homing->ways[i] == WAY_ONE) {
            return true;
        }
    }
    return false;
}

/* A run whose first step is the last of `trace`, or NULL. Each failure makes the search less
 * patient, as a machine that has no way back from one state mostly has none from the next. */
static const Trace *way_home(Homing *homing, Trace trace)
{
    const World *world = homing->world;
    Trace end = {trace.machine, trace.fixings, &trace.steps[trace.count - 1], 1};
    Arrival arrival = {0};
    Mission mission =
        mission_of(world, (Objective){.formula = homing->home}, &arrival, world->depth);
    mission.havens = homing->havens;
    Missions missions = {&mission, 1};
    pace_start(world->pace, NULL, 1);
    pace_begin_stage(world->pace, 1);
    g_autoptr(Terrain) terrain = terrain_new(world, homing->sampler, &end, 1, CHOICES_AVOIDED);
    terrain_spread(terrain, missions, LEAST_PATIENCE / 2);
    if (mission_is_open(&mission) && has_left_for_good(homing, trace)) {
        return NULL;
    }
    for (uint64_t steps = LEAST_PATIENCE; steps <= homing->patience; steps *= 4) {
        terrain_pursue(terrain, missions, steps);
        terrain_spread(terrain, missions, steps);
    }
    if (mission_is_open(&mission) && !progress_is_exhaustive(terrain_progress(terrain)) &&
        horizon_suits(world)) {
        horizon_search(homing->horizon, &end, missions, homing->patience);
    }
    if (mission_is_open(&mission)) {
        if (!terrain_progress(terrain).is_finished) {
            homing->patience = MAX(homing->patience / 2, LEAST_PATIENCE);
        }
        return NULL;
    }
    const Trace *rest =
        g_hash_table_lookup(homing->returns, world_state_formula(world, arrival.trace));
    Trace way = rest ? trace_spliced(world->kernel, arrival.trace, *rest) : arrival.trace;
    return kernel_copy(world->kernel, &way, 1, sizeof way);
}

/* Each state on the way has the rest of it as its own, so that later searches can stop there. */
static void remember_way(Homing *homing, Trace way)
{
    const World *world = homing->world;
    for (; way.count > 0; way.steps++, way.count--) {
        const Term *state = world_state_formula(world, (Trace){way.machine, .steps = way.steps, 1});
        g_autofree Value *values = world_read(world, way.steps[0].state);
        if (!values || g_hash_table_lookup(homing->returns, state)) {
            return;
        }
        pool_row_is_new(homing->havens, values, way.steps[0].state.count, true);
        g_hash_table_insert(homing->returns, (void *)state,
                            kernel_copy(world->kernel, &way, 1, sizeof way));
    }
}

bool homing_return(Homing *homing, Trace *trace)
{
    const Term *state = world_state_formula(homing->world, *trace);
    void *way = NULL;
    if (!g_hash_table_lookup_extended(homing->returns, state, NULL, &way)) {
        way = (void *)way_home(homing, *trace);
        if (way) {
            remember_way(homing, *(const Trace *)way);
        }
        g_hash_table_insert(homing->returns, (void *)state, way);
    }
    if (way) {
        *trace = trace_spliced(homing->world->kernel, *trace, *(const Trace *)way);
    }
    return way != NULL;
}
