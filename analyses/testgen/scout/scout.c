/* Which search is tried when, and for how long. */
#include "analyses/testgen/scout/private.h"
#include "analyses/testgen/scout/unreachable.h"

enum {
    WISH_DEPTH = 300, /* unless the user gives a depth */

    /* The steps that may pass with no success. */
    PATIENCE_BEFORE_OUTLOOKS = 50000,
    PATIENCE_AT_FIRST = 300000,
    PATIENCE_FOR_WISHES = 1000000,
    PATIENCE_FOR_TARGETS = 4000000,
    PATIENCE_FOR_A_RETURN = 320000,
    LEAST_PATIENCE = 5000,

    ANSWERS_TO_PERSEVERE = 2,
};

typedef enum { WAY_UNTRIED, WAY_ONE, WAY_BOTH } Way;

struct Scout {
    World world;
    size_t wish_depth;
    Sampler *sampler;
    Terrain *terrain;
    Terrain *venture; /* which takes choices too; NULL until it is needed, as is the next */
    Horizon *horizon;
    Sceptic *sceptic;
    const Term *unbroken; /* what no state has been seen to break of the invariant */

    const Term *home;    /* the formula of the states that runs can start in */
    GHashTable *returns; /* from the formula of a state to the Trace of its way home, or to NULL */
    ValuePool *havens;   /* the states that have such a way */
    uint64_t return_patience;
    Way *ways; /* for each variable, whether it can come back to its first value */
};

const char *obstacle_name(Obstacle obstacle)
{
    static const char *const names[] = {
        [OBSTACLE_DEPTH] = "depth", [OBSTACLE_PATHS] = "paths",         [OBSTACLE_TIME] = "time",
        [OBSTACLE_PROOF] = "proof", [OBSTACLE_INVARIANT] = "invariant",
    };
    return names[obstacle];
}

static const Term *home_of(const World *world)
{
    g_autoptr(GPtrArray) states = g_ptr_array_new();
    for (size_t i = 0; i < world->initial_count; i++) {
        Trace origin = g_array_index(world->origins, Trace, i);
        g_ptr_array_add(states, (void *)world_state_formula(world, origin));
    }
    return term_join(world->kernel, TERM_OR, terms_view(states));
}

static Terrain *terrain_from_origins(const Scout *scout, ChoicePolicy policy)
{
    const GArray *origins = scout->world.origins;
    return terrain_new(&scout->world, scout->sampler, (const Trace *)origins->data, origins->len,
                       policy);
}

Scout *scout_new(Prover *prover, const ScoutSetup *setup, Diagnostics *diagnostics)
{
    Scout *scout = g_new0(Scout, 1);
    World *world = &scout->world;
    if (!world_open(world, prover, setup, diagnostics)) {
        world_close(world);
        g_free(scout);
        return NULL;
    }
    scout->wish_depth = setup->depth ? setup->depth : WISH_DEPTH;
    scout->sampler = sampler_new(world);
    scout->terrain = terrain_from_origins(scout, CHOICES_AVOIDED);
    scout->sceptic = sceptic_new(world);
    scout->unbroken = world->machine->state.predicate;
    scout->home = home_of(world);
    scout->returns = g_hash_table_new(NULL, NULL);
    scout->havens = pool_new();
    scout->return_patience = PATIENCE_FOR_A_RETURN;
    scout->ways = g_new0(Way, world->machine->state.variables.count);
    return scout;
}

void scout_free(Scout *scout)
{
    g_free(scout->ways);
    pool_free(scout->havens);
    g_hash_table_unref(scout->returns);
    sceptic_free(scout->sceptic);
    g_clear_pointer(&scout->horizon, horizon_free);
    g_clear_pointer(&scout->venture, terrain_free);
    terrain_free(scout->terrain);
    sampler_free(scout->sampler);
    world_close(&scout->world);
    g_free(scout);
}

Fixings scout_fixings(const Scout *scout)
{
    return scout->world.fixings;
}

static Horizon *horizon_of(Scout *scout)
{
    scout->horizon = scout->horizon ? scout->horizon : horizon_new(&scout->world);
    return scout->horizon;
}

static Mission mission_of(const Scout *scout, Objective objective, Arrival *arrival)
{
    const Prover *prover = scout->world.prover;
    g_autoptr(GPtrArray) conjuncts = objective_conjuncts(prover, objective);
    *arrival = (Arrival){0};
    return (Mission){objective, arrival, terms_copy(prover->kernel, terms_view(conjuncts)),
                     objective.wish ? scout->wish_depth : scout->world.depth, NULL};
}

/* Preambles. */

static bool is_open_target(const Mission *mission)
{
    return mission_is_open(mission) && !mission->objective.wish;
}

/* 0 if no mission is open. */
static uint64_t patience_for(Missions missions)
{
    uint64_t patience = 0;
    for (size_t i = 0; i < missions.count; i++) {
        if (is_open_target(&missions.items[i])) {
            return PATIENCE_FOR_TARGETS;
        }
        patience = mission_is_open(&missions.items[i]) ? PATIENCE_FOR_WISHES : patience;
    }
    return patience;
}

static bool is_exhaustive(Progress progress)
{
    return progress.is_finished && !progress.is_partial;
}

static const Terrain *widest_terrain(const Scout *scout)
{
    return scout->venture ? scout->venture : scout->terrain;
}

static void comb(Terrain *terrain, Missions missions)
{
    if (terrain_progress(terrain).is_finished) {
        return;
    }
    for (size_t i = 0; i < missions.count; i++) {
        if (is_open_target(&missions.items[i])) {
            terrain_pursue(terrain, (Missions){&missions.items[i], 1}, PATIENCE_AT_FIRST);
        }
    }
    terrain_pursue(terrain, missions, PATIENCE_FOR_WISHES);
    terrain_spread(terrain, missions, patience_for(missions) / 2);
}

/* Runs that rest on the model's choices are tried only for what no other run reaches. */
static void venture(Scout *scout, Missions missions)
{
    if (terrain_progress(scout->terrain).has_choices && patience_for(missions) > 0) {
        scout->venture =
            scout->venture ? scout->venture : terrain_from_origins(scout, CHOICES_TAKEN);
        terrain_spread(scout->venture, missions, PATIENCE_AT_FIRST);
    }
}

/* The slower searches. Gives the progress of the one that got furthest. */
static Progress persevere(Scout *scout, Missions missions)
{
    Progress wide = {0};
    bool is_scalar = horizon_suits(&scout->world);
    bool has_choices = terrain_progress(scout->terrain).has_choices;
    if (has_choices || !is_scalar) {
        comb(scout->terrain, missions);
        venture(scout, missions);
    }
    if (is_scalar && !is_exhaustive(terrain_progress(widest_terrain(scout))) &&
        patience_for(missions) > 0) {
        wide = horizon_search(horizon_of(scout), NULL, missions, patience_for(missions));
    }
    if (is_scalar && !has_choices && !is_exhaustive(wide)) {
        comb(scout->terrain, missions);
        venture(scout, missions);
    }
    if (scout->venture && !is_exhaustive(wide)) {
        comb(scout->venture, missions);
    }
    Progress narrow = terrain_progress(widest_terrain(scout));
    if (!is_exhaustive(narrow) && !is_scalar && patience_for(missions) == PATIENCE_FOR_TARGETS) {
        g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(Mission));
        for (size_t i = 0; i < missions.count; i++) {
            g_array_append_vals(targets, &missions.items[i], is_open_target(&missions.items[i]));
        }
        wide = horizon_search(horizon_of(scout), NULL,
                              (Missions){(const Mission *)targets->data, targets->len},
                              PATIENCE_FOR_WISHES);
    }
    Progress best = is_exhaustive(wide) ? wide : narrow;
    best.paths = wide.paths + narrow.paths;
    best.depth = MAX(wide.depth, narrow.depth);
    return best;
}

static Obstacle obstacle_of(const World *world, Progress progress)
{
    if (world->pace->has_run_out || world_is_spent(world)) {
        return OBSTACLE_TIME;
    }
    if (progress.is_cut) {
        return OBSTACLE_DEPTH;
    }
    return is_exhaustive(progress) ? OBSTACLE_PROOF : OBSTACLE_PATHS;
}

/* Proofs take the invariant as given, which they must not where a run has been seen to break it. */
static bool needs_only(const Scout *scout, Mission mission, const Term *unbroken)
{
    Machine machine = *scout->world.machine;
    machine.state.predicate = unbroken;
    World world = scout->world;
    world.machine = &machine;
    Arrival arrival = {0};
    mission.arrival = &arrival;
    Sceptic *sceptic = sceptic_new(&world);
    sceptic_refute(sceptic, &mission);
    sceptic_free(sceptic);
    return arrival.kind == ARRIVAL_UNREACHABLE;
}

static bool has_unreached_target(Missions missions)
{
    bool has = false;
    for (size_t i = 0; i < missions.count; i++) {
        has |=
            !missions.items[i].objective.wish && missions.items[i].arrival->kind != ARRIVAL_REACHED;
    }
    return has;
}

/* Looks at the states that have been found. Gives whether they break more of the invariant than was
 * known, and then opens again each mission whose proof needs a broken part. */
static bool review_invariant(Scout *scout, Missions missions)
{
    const Term *known = scout->unbroken;
    if (has_unreached_target(missions)) {
        scout->unbroken = unbroken_invariant(&scout->world, widest_terrain(scout), known);
    }
    bool is_news = scout->unbroken != known;
    for (size_t i = 0; is_news && i < missions.count; i++) {
        const Mission *mission = &missions.items[i];
        if (mission->arrival->kind == ARRIVAL_UNREACHABLE &&
            !needs_only(scout, *mission, scout->unbroken)) {
            *mission->arrival = (Arrival){0};
            scout->world.pace->settled--;
        }
    }
    return is_news;
}

static bool is_invariant_broken(const Scout *scout)
{
    return scout->unbroken != scout->world.machine->state.predicate;
}

typedef enum { PROOFS_BRIEF, PROOFS_STRENGTHENED } ProofEffort;

static void refute(Scout *scout, Missions missions, ProofEffort effort)
{
    const World *world = &scout->world;
    pace_begin_stage(world->pace, 1);
    for (size_t i = 0; i < missions.count && !world_is_spent(world); i++) {
        const Mission *mission = &missions.items[i];
        if (!is_open_target(mission)) {
            continue;
        }
        if (effort == PROOFS_STRENGTHENED && !is_invariant_broken(scout)) {
            sceptic_strengthen(scout->sceptic, mission, widest_terrain(scout),
                               scout->horizon ? horizon_states(scout->horizon) : NULL);
        } else if (!is_invariant_broken(scout) || needs_only(scout, *mission, scout->unbroken)) {
            sceptic_refute(scout->sceptic, mission);
        }
        if (!mission_is_open(mission)) {
            mission_settle(world, mission, *mission->arrival);
        }
    }
}

void scout_reach(Scout *scout, const Objective *objectives, size_t count, Arrival *arrivals)
{
    const World *world = &scout->world;
    g_autofree Mission *items = g_new(Mission, count);
    for (size_t i = 0; i < count; i++) {
        items[i] = mission_of(scout, objectives[i], &arrivals[i]);
    }
    Missions missions = {items, count};
    pace_start(world->pace, count > 0 && objectives->wish ? "values to reach" : "targets to reach",
               count);
    pace_begin_stage(world->pace, 1);
    terrain_spread(scout->terrain, missions,
                   horizon_suits(world) ? PATIENCE_BEFORE_OUTLOOKS : PATIENCE_AT_FIRST);
    review_invariant(scout, missions);
    refute(scout, missions, PROOFS_BRIEF);
    pace_begin_stage(world->pace, ANSWERS_TO_PERSEVERE);
    Progress progress = persevere(scout, missions);
    if (review_invariant(scout, missions)) {
        progress = persevere(scout, missions);
    }
    refute(scout, missions, PROOFS_STRENGTHENED);
    Obstacle obstacle =
        is_invariant_broken(scout) ? OBSTACLE_INVARIANT : obstacle_of(world, progress);
    for (size_t i = 0; i < count; i++) {
        if (mission_is_open(&items[i])) {
            arrivals[i] =
                (Arrival){.obstacle = obstacle, .paths = progress.paths, .depth = progress.depth};
        }
    }
}

/* Postambles. */

/* Whether some variable has left for good the value that runs start with. */
static bool has_left_for_good(Scout *scout, Trace trace)
{
    const World *world = &scout->world;
    Terms home = trace_end(g_array_index(world->origins, Trace, 0)).values;
    for (size_t i = 0; world->initial_count == 1 && horizon_suits(world) && i < home.count; i++) {
        if (trace_end(trace).values.items[i] == home.items[i]) {
            continue;
        }
        if (scout->ways[i] == WAY_UNTRIED) {
            scout->ways[i] = horizon_is_one_way(horizon_of(scout), i) ? WAY_ONE : WAY_BOTH;
        }
        if (scout->ways[i] == WAY_ONE) {
            return true;
        }
    }
    return false;
}

/* A run whose first step is the last of `trace`, or NULL. Each failure makes the scout less
 * patient, as a machine that has no way back from one state mostly has none from the next. */
static const Trace *way_home(Scout *scout, Trace trace)
{
    const World *world = &scout->world;
    Trace end = {trace.machine, trace.fixings, &trace.steps[trace.count - 1], 1};
    Arrival arrival;
    Mission mission = mission_of(scout, (Objective){.formula = scout->home}, &arrival);
    mission.havens = scout->havens;
    Missions missions = {&mission, 1};
    pace_start(world->pace, NULL, 1);
    pace_begin_stage(world->pace, 1);
    g_autoptr(Terrain) terrain = terrain_new(world, scout->sampler, &end, 1, CHOICES_AVOIDED);
    terrain_spread(terrain, missions, LEAST_PATIENCE / 2);
    if (mission_is_open(&mission) && has_left_for_good(scout, trace)) {
        return NULL;
    }
    for (uint64_t steps = LEAST_PATIENCE; steps <= scout->return_patience; steps *= 4) {
        terrain_pursue(terrain, missions, steps);
        terrain_spread(terrain, missions, steps);
    }
    if (mission_is_open(&mission) && !is_exhaustive(terrain_progress(terrain)) &&
        horizon_suits(world)) {
        horizon_search(horizon_of(scout), &end, missions, scout->return_patience);
    }
    if (mission_is_open(&mission)) {
        if (!terrain_progress(terrain).is_finished) {
            scout->return_patience = MAX(scout->return_patience / 2, LEAST_PATIENCE);
        }
        return NULL;
    }
    const Trace *rest =
        g_hash_table_lookup(scout->returns, world_state_formula(world, arrival.trace));
    Trace way = rest ? trace_spliced(world->kernel, arrival.trace, *rest) : arrival.trace;
    return kernel_copy(world->kernel, &way, 1, sizeof way);
}

/* Each state on the way has the rest of it as its own, so that later searches can stop there. */
static void remember_way(Scout *scout, Trace way)
{
    const World *world = &scout->world;
    for (; way.count > 0; way.steps++, way.count--) {
        const Term *state = world_state_formula(world, (Trace){way.machine, .steps = way.steps, 1});
        g_autofree Value *values = world_read(world, way.steps[0].state);
        if (!values || g_hash_table_lookup(scout->returns, state)) {
            return;
        }
        pool_row_is_new(scout->havens, values, way.steps[0].state.count, true);
        g_hash_table_insert(scout->returns, (void *)state,
                            kernel_copy(world->kernel, &way, 1, sizeof way));
    }
}

bool scout_return(Scout *scout, Trace *trace)
{
    const Term *state = world_state_formula(&scout->world, *trace);
    void *way = NULL;
    if (!g_hash_table_lookup_extended(scout->returns, state, NULL, &way)) {
        way = (void *)way_home(scout, *trace);
        if (way) {
            remember_way(scout, *(const Trace *)way);
        }
        g_hash_table_insert(scout->returns, (void *)state, way);
    }
    if (way) {
        *trace = trace_spliced(scout->world.kernel, *trace, *(const Trace *)way);
    }
    return way != NULL;
}
