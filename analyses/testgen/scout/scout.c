/* Which search for preambles is tried when, and for how long. */
#include "analyses/testgen/scout/private.h"

enum {
    WISH_DEPTH = 300, /* unless the user gives a depth */

    /* The steps that may pass with no success. */
    PATIENCE_BEFORE_OUTLOOKS = 50000,
    PATIENCE_AT_FIRST = 300000,
    PATIENCE_FOR_WISHES = 1000000,
    PATIENCE_FOR_TARGETS = 4000000,

    ANSWERS_TO_PERSEVERE = 2,
};

struct Scout {
    World world;
    size_t wish_depth;
    Sampler *sampler;
    Terrain *terrain;
    Terrain *venture; /* which takes choices too; NULL until it is needed */
    Horizon *horizon;
    Homing *homing;
    Sceptic *sceptic;
    const Term *unbroken; /* what no state has been seen to break of the invariant */
};

const char *obstacle_name(Obstacle obstacle)
{
    static const char *const names[] = {
        [OBSTACLE_DEPTH] = "depth", [OBSTACLE_PATHS] = "paths",         [OBSTACLE_TIME] = "time",
        [OBSTACLE_PROOF] = "proof", [OBSTACLE_INVARIANT] = "invariant",
    };
    return names[obstacle];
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
    scout->horizon = horizon_new(world);
    scout->sceptic = sceptic_new(world);
    scout->unbroken = world->machine->state.predicate;
    scout->homing = homing_new(world, scout->sampler, scout->horizon);
    return scout;
}

void scout_free(Scout *scout)
{
    homing_free(scout->homing);
    sceptic_free(scout->sceptic);
    horizon_free(scout->horizon);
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
    if (is_scalar && !progress_is_exhaustive(terrain_progress(widest_terrain(scout))) &&
        patience_for(missions) > 0) {
        wide = horizon_search(scout->horizon, NULL, missions, patience_for(missions));
    }
    if (is_scalar && !has_choices && !progress_is_exhaustive(wide)) {
        comb(scout->terrain, missions);
        venture(scout, missions);
    }
    if (scout->venture && !progress_is_exhaustive(wide)) {
        comb(scout->venture, missions);
    }
    Progress narrow = terrain_progress(widest_terrain(scout));
    if (!progress_is_exhaustive(narrow) && !is_scalar &&
        patience_for(missions) == PATIENCE_FOR_TARGETS) {
        g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(Mission));
        for (size_t i = 0; i < missions.count; i++) {
            g_array_append_vals(targets, &missions.items[i], is_open_target(&missions.items[i]));
        }
        wide = horizon_search(scout->horizon, NULL,
                              (Missions){(const Mission *)targets->data, targets->len},
                              PATIENCE_FOR_WISHES);
    }
    Progress best = progress_is_exhaustive(wide) ? wide : narrow;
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
    return progress_is_exhaustive(progress) ? OBSTACLE_PROOF : OBSTACLE_PATHS;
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

/* Looks at the states that have been found, as no proof may rest on a part of the invariant that
 * one of them breaks. Gives whether they break more than was known, and then opens again each
 * mission that cannot be refuted without those parts. */
static bool review_invariant(Scout *scout, Missions missions)
{
    const Term *known = scout->unbroken;
    if (has_unreached_target(missions)) {
        scout->unbroken = unbroken_invariant(&scout->world, widest_terrain(scout), known);
    }
    bool is_news = scout->unbroken != known;
    for (size_t i = 0; is_news && i < missions.count; i++) {
        const Mission *mission = &missions.items[i];
        if (mission->arrival->kind == ARRIVAL_UNREACHABLE) {
            *mission->arrival = (Arrival){0};
            sceptic_refute(scout->sceptic, mission, scout->unbroken);
            scout->world.pace->settled -= mission_is_open(mission);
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
                               horizon_states(scout->horizon));
        } else {
            sceptic_refute(scout->sceptic, mission, scout->unbroken);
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
        size_t depth = objectives[i].wish ? scout->wish_depth : world->depth;
        arrivals[i] = (Arrival){0};
        items[i] = mission_of(world, objectives[i], &arrivals[i], depth);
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

bool scout_return(Scout *scout, Trace *trace)
{
    return homing_return(scout->homing, trace);
}
