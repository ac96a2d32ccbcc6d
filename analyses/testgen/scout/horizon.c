/* The search through sets of states, with the inputs left open. All missions share its frontier. */
#include "analyses/testgen/scout/private.h"

enum {
    STEPS_TO_CONFIRM = 5000000,
    MOST_ROUNDS = 10,
    MOST_OUTLOOKS_TO_STATE = 60,
    MOST_FAILURES = 3
};

struct Horizon {
    const World *world;
    Prover prover;
    Budget budget;
    Walker *walker; /* NULL until it is prepared */
    Behaviours steps;
    bool is_partial;     /* some operation has no effect to follow */
    GHashTable *classes; /* from the GBytes of an operation and a formula to their Behaviour */

    Frontier *frontier; /* from the world's origins */
    bool is_finished;
};

bool horizon_suits(const World *world)
{
    Terms variables = world->machine->state.variables;
    for (size_t i = 0; i < variables.count; i++) {
        const Type *type = variables.items[i]->type;
        if (type->kind != TYPE_INTEGER && !(type->kind == TYPE_GIVEN && type->free)) {
            return false;
        }
    }
    return true;
}

static const Path *path_after(Horizon *horizon, Trace trace)
{
    const World *world = horizon->world;
    return path_from(horizon->walker, world->machine, world_state_formula(world, trace));
}

/* To all the initial states at once, or NULL. */
static const Path *initial_path(Horizon *horizon)
{
    const World *world = horizon->world;
    const Operation *beginning = world->beginning;
    if (!beginning->effect) {
        return NULL;
    }
    Behaviour whole = behaviour_new(&horizon->prover, beginning, beginning->name,
                                    term_truth(world->kernel, true));
    return path_extend(horizon->walker, path_start(world->kernel, world->machine),
                       kernel_copy(world->kernel, &whole, 1, sizeof whole), NULL);
}

Horizon *horizon_new(const World *world)
{
    return g_memdup2(&(Horizon){.world = world}, sizeof(Horizon));
}

static void prepare(Horizon *horizon)
{
    const World *world = horizon->world;
    if (horizon->walker) {
        return;
    }
    *horizon = (Horizon){
        .world = world,
        .prover = *world->prover,
        .budget = world_budget(world, STEPS_TO_CONFIRM),
        .classes =
            g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
    };
    horizon->prover.budget = &horizon->budget;
    horizon->walker = walker_new(&horizon->prover);
    walker_fix(horizon->walker, world->fixings);
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Behaviour));
    for (size_t i = 1; i < world->machine->operation_count; i++) {
        const Operation *operation = world->machine->operations[i];
        if (operation->effect) {
            Behaviours own = behaviours_of(&horizon->prover, operation);
            g_array_append_vals(steps, own.items, (guint)own.count);
        }
        horizon->is_partial |= !operation->effect;
    }
    horizon->steps = behaviours_in_cases(horizon->walker,
                                         (Behaviours){(const Behaviour *)steps->data, steps->len});
    horizon->frontier = frontier_new(horizon->walker, horizon->steps, world->depth);
    for (guint i = 0; i < world->origins->len; i++) {
        frontier_add_start(horizon->frontier,
                           path_after(horizon, g_array_index(world->origins, Trace, i)));
    }
    if (world->lacks_origins) {
        const Path *start = initial_path(horizon);
        frontier_add_start(horizon->frontier, start);
        horizon->is_partial |= !start;
    }
}

void horizon_free(Horizon *horizon)
{
    if (horizon->walker) {
        frontier_free(horizon->frontier);
        g_hash_table_unref(horizon->classes);
        walker_free(horizon->walker);
    }
    g_free(horizon);
}

/* The step that ends a mission with no operation: it changes nothing. */
static const Operation *standstill(const World *world)
{
    Kernel *kernel = world->kernel;
    Terms state = world->machine->state.variables;
    Operation *operation = kernel_allocate(kernel, 1, sizeof *operation);
    *operation = (Operation){
        .name = world->beginning->name,
        .machine = world->machine,
        .effect = formula_equations(kernel, machine_after(kernel, state), state),
    };
    return operation;
}

/* The wishes of one target share its behaviour, which is slow to calculate. */
static const Behaviour *last_step_of(Horizon *horizon, Objective objective)
{
    Kernel *kernel = horizon->world->kernel;
    const void *parts[] = {objective.operation, objective.formula};
    g_autoptr(GBytes) key = g_bytes_new((const void *)parts, sizeof parts);
    const Behaviour *class = g_hash_table_lookup(horizon->classes, key);
    if (!class) {
        const Operation *operation =
            objective.operation ? objective.operation : standstill(horizon->world);
        if (!operation->effect) {
            return NULL;
        }
        Behaviour made =
            behaviour_new(&horizon->prover, operation, operation->name, objective.formula);
        class = kernel_copy(kernel, &made, 1, sizeof made);
        g_hash_table_insert(horizon->classes, g_bytes_ref(key), (void *)class);
    }
    if (!objective.wish) {
        return class;
    }
    Behaviour wished = behaviour_where(horizon->walker, class, objective.wish);
    return wished.operation ? kernel_copy(kernel, &wished, 1, sizeof wished) : NULL;
}

/* A finder may have chosen other sizes or constants than the world's. */
static bool is_run_of_world(const World *world, Trace trace)
{
    Budget budget = world_budget(world, STEPS_TO_CONFIRM);
    return (trace.fixings.types.count == 0 && trace.fixings.constants.count == 0) ||
           trace_check(world->kernel, trace, &budget).confirmation == CONFIRMATION_GIVEN;
}

typedef struct {
    const Mission *mission;
    const Behaviour *last;
    unsigned failures; /* to find an instance where there may be one */
} Hunt;

/* Gives whether the hunt is over. */
static bool try_hunt(Horizon *horizon, Frontier *frontier, size_t place, const Trace *origins,
                     Hunt *hunt)
{
    Vantage vantage = frontier_at(frontier, place);
    Trace instance;
    Prospect prospect = vantage.depth > hunt->mission->depth
                            ? PROSPECT_IMPOSSIBLE
                            : frontier_try(frontier, place, hunt->last, &instance);
    if (prospect == PROSPECT_POSSIBLE) {
        instance.count -= !hunt->mission->objective.operation;
        Trace trace = instance;
        trace.fixings = horizon->world->fixings;
        if (!instance.steps[0].operation) {
            trace = trace_spliced(horizon->world->kernel, origins[vantage.start], instance);
        }
        if (is_run_of_world(horizon->world, trace)) {
            mission_settle(horizon->world, hunt->mission,
                           (Arrival){ARRIVAL_REACHED, .trace = trace});
            horizon->budget = world_budget(horizon->world, horizon->budget.steps);
            return true;
        }
    }
    hunt->failures += prospect != PROSPECT_IMPOSSIBLE;
    return hunt->failures == MOST_FAILURES;
}

static Progress search(Horizon *horizon, Frontier *frontier, const Trace *origins, GArray *hunts,
                       uint64_t patience)
{
    const World *world = horizon->world;
    Progress progress = {.is_partial = horizon->is_partial};
    Budget *budget = &horizon->budget;
    *budget = world_budget(world, MOST_ROUNDS * patience);
    uint64_t at_success = budget->steps;
    while (hunts->len > 0 && at_success - budget->steps < patience && !budget_is_spent(budget) &&
           !world_is_spent(world) && !progress.is_finished) {
        if (progress.paths == frontier_count(frontier)) {
            progress.is_finished = !frontier_grow(frontier);
            continue;
        }
        size_t place = progress.paths++;
        progress.depth = MAX(progress.depth, frontier_at(frontier, place).depth);
        for (guint i = hunts->len; i-- > 0;) {
            Hunt *hunt = &g_array_index(hunts, Hunt, i);
            bool is_over = try_hunt(horizon, frontier, place, origins, hunt);
            progress.is_partial |= hunt->failures > 0;
            if (is_over) {
                at_success = budget->steps;
                g_array_remove_index_fast(hunts, i);
            }
        }
    }
    progress.is_cut = frontier_is_cut(frontier);
    return progress;
}

Progress horizon_search(Horizon *horizon, const Trace *origin, Missions missions, uint64_t patience)
{
    const World *world = horizon->world;
    prepare(horizon);
    g_autoptr(GArray) hunts = g_array_new(FALSE, FALSE, sizeof(Hunt));
    bool is_partial = false;
    horizon->budget = world_budget(world, STEPS_TO_CONFIRM);
    for (size_t i = 0; i < missions.count && !world_is_spent(world); i++) {
        if (mission_is_open(&missions.items[i])) {
            Hunt hunt = {&missions.items[i], last_step_of(horizon, missions.items[i].objective), 0};
            g_array_append_vals(hunts, &hunt, hunt.last != NULL);
            is_partial |= !hunt.last;
        }
    }
    if (origin) {
        g_autoptr(Frontier) frontier = frontier_new(horizon->walker, horizon->steps, world->depth);
        frontier_add_start(frontier, path_after(horizon, *origin));
        return search(horizon, frontier, origin, hunts, patience);
    }
    Progress progress =
        search(horizon, horizon->frontier, (const Trace *)world->origins->data, hunts, patience);
    progress.is_partial |= is_partial;
    horizon->is_finished |= progress.is_finished && !progress.is_cut;
    return progress;
}

const Term *horizon_states(const Horizon *horizon)
{
    Kernel *kernel = horizon->world->kernel;
    if (!horizon->is_finished) {
        return NULL;
    }
    size_t count = frontier_count(horizon->frontier);
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    for (size_t i = 0; i < count && cases->len <= MOST_OUTLOOKS_TO_STATE; i++) {
        const Outlook *outlook = frontier_at(horizon->frontier, i).outlook;
        size_t later = i + 1;
        while (later < count &&
               !outlook_covers(horizon->walker, frontier_at(horizon->frontier, later).outlook,
                               outlook)) {
            later++;
        }
        if (later == count) {
            g_ptr_array_add(cases, (void *)term_join(kernel, TERM_AND, outlook->parts));
        }
    }
    return cases->len <= MOST_OUTLOOKS_TO_STATE ? term_join(kernel, TERM_OR, terms_view(cases))
                                                : NULL;
}

/* Whether some step may give `variable` the value `home` when it has another. */
static bool may_come_back(Horizon *horizon, const Term *variable, const Term *home)
{
    const World *world = horizon->world;
    Walker *walker = horizon->walker;
    const Term *is_home = term_equation(world->kernel, variable, home);
    const Path *away = path_from(walker, world->machine, formula_negation(world->kernel, is_home));
    for (size_t i = 0; away && i < horizon->steps.count; i++) {
        const Path *after = path_extend(walker, away, &horizon->steps.items[i], NULL);
        if (after && path_require(walker, after, is_home)) {
            return true;
        }
    }
    return false;
}

bool horizon_is_one_way(Horizon *horizon, size_t place)
{
    const World *world = horizon->world;
    prepare(horizon);
    if (horizon->is_partial) {
        return false;
    }
    horizon->budget = world_budget(world, STEPS_TO_CONFIRM);
    Values home = trace_end(g_array_index(world->origins, Trace, 0));
    return !may_come_back(horizon, home.variables.items[place], home.values.items[place]);
}
