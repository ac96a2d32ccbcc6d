/* The one valuation that all runs have, and the places that they start from. */
#include "analyses/testgen/scout/private.h"
#include "machine/variables.h"

enum {
    FIRST_SET_SIZE = 3,
    LAST_SET_SIZE = 16,
    ORDINARY_VALUE = 3, /* of a loose number, or of the size of a loose set */
    ODDNESS_OF_A_TWIN = 5,
    CHOICE_LIMIT = 256,
    MOST_INITIAL_STATES = 64,
};

bool world_is_spent(const World *world)
{
    return budget_is_overdue(world->prover->budget) || kernel_exhausted(world->kernel);
}

Budget world_budget(const World *world, uint64_t steps)
{
    Budget budget = budget_for_steps(steps);
    budget.deadline = budget_whole(world->prover->budget)->deadline;
    return budget;
}

Evaluator *world_enter(const World *world, const Value *state)
{
    stepper_enter(world->stepper, (State){world->valuation, state});
    return stepper_evaluator(world->stepper);
}

bool world_write(const World *world, const Transition *transition, TraceStep *step)
{
    return transition_write(world->kernel, world->machine, transition, step);
}

Value *world_read(const World *world, Terms terms)
{
    g_autofree Value *values = g_new(Value, terms.count + 1);
    for (size_t i = 0; i < terms.count; i++) {
        values[i] =
            stepper_evaluate(world->stepper, (State){world->valuation, NULL}, terms.items[i]);
        if (value_is_stuck(values[i]) || value_is_described(values[i])) {
            return NULL;
        }
    }
    return g_steal_pointer(&values);
}

/* The valuation. */

/* Without their guards, as the search does not ask where an operation has no after-state. */
static const Operation *const *operations_to_run(Kernel *kernel, const Machine *machine)
{
    const Operation **all = kernel_allocate(kernel, machine->operation_count, sizeof *all);
    for (size_t i = 0; i < machine->operation_count; i++) {
        Operation *copy = kernel_copy(kernel, machine->operations[i], 1, sizeof *copy);
        copy->guard = NULL;
        all[i] = copy;
    }
    return all;
}

static uint64_t oddness_of_number(int64_t number)
{
    int64_t gap = CLAMP(number, INT32_MIN, INT32_MAX) - ORDINARY_VALUE;
    return (uint64_t)(gap < 0 ? -2 * gap : gap);
}

/* Constants that are 0, 1, empty or equal make branches unreachable and faults invisible. */
static uint64_t oddness_of(const World *world, size_t valuation)
{
    Terms constants = stepper_constants(world->stepper);
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(int64_t));
    uint64_t oddness = 0;
    for (size_t i = 0; i < constants.count; i++) {
        const Term *constant = constants.items[i];
        Value value = stepper_evaluate(world->stepper, (State){valuation, NULL}, constant);
        value_gather_integers(value, constant->type, numbers);
        if (constant->type->kind == TYPE_POWER) {
            oddness += oddness_of_number((int64_t)value_count(value) + 1);
        }
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < numbers->len; i++) {
        int64_t *number = &g_array_index(numbers, int64_t, i);
        oddness +=
            oddness_of_number(*number) + (g_hash_table_add(seen, number) ? 0 : ODDNESS_OF_A_TWIN);
    }
    return oddness;
}

static bool solve_constants(World *world, Fixings chosen, uint32_t set_size)
{
    const Machine *machine = world->machine;
    StepperSetup setup = {
        .variables = machine->state.variables,
        .operations = operations_to_run(world->kernel, machine),
        .operation_count = machine->operation_count,
        .watched = TERMS(machine->state.predicate),
        .assumptions = fixings_assumptions(world->kernel, chosen),
        .set_size = set_size,
        .choice_limit = CHOICE_LIMIT,
    };
    g_clear_pointer(&world->stepper, stepper_free);
    world->stepper = stepper_new(world->kernel, &setup, (Listener){0});
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < stepper_valuation_count(world->stepper); i++) {
        uint64_t oddness = oddness_of(world, i);
        world->valuation = oddness < least ? i : world->valuation;
        least = MIN(least, oddness);
    }
    return least < UINT64_MAX;
}

static bool is_size(Kernel *kernel, const Term *term)
{
    const Term *head = term->kind == TERM_APPLY ? term->operands[0] : term;
    return term->kind == TERM_SIZE ||
           (head->kind == TERM_CALL && head->symbol == theory_symbol(kernel, "B.size"));
}

/* One more than the greatest small number that the size of some set is compared with. */
static uint32_t size_to_fill(const World *world)
{
    g_autoptr(GPtrArray) vocabulary = vocabulary_of_machine(world);
    uint32_t size = 0;
    for (guint i = 0; i < vocabulary->len; i++) {
        const Term *term = vocabulary->pdata[i];
        for (size_t side = 0; term_compares_integers(term) && side < 2; side++) {
            const Term *bound = term->operands[1 - side];
            if (is_size(world->kernel, term->operands[side]) && !bound->variables) {
                Value value =
                    stepper_evaluate(world->stepper, (State){world->valuation, NULL}, bound);
                int64_t number = value_is_small(value) ? small_of(value) : 0;
                size =
                    number > 0 && number < LAST_SET_SIZE ? MAX(size, (uint32_t)number + 1) : size;
            }
        }
    }
    return size;
}

static bool choose_valuation(World *world, Fixings chosen, uint32_t set_size)
{
    if (set_size > 0) {
        return solve_constants(world, chosen, set_size);
    }
    for (uint32_t i = 0; i < LAST_SET_SIZE && !world_is_spent(world); i++) {
        uint32_t size = (FIRST_SET_SIZE + i - 1) % LAST_SET_SIZE + 1;
        if (solve_constants(world, chosen, size)) {
            uint32_t roomy = size_to_fill(world);
            return roomy <= size || solve_constants(world, chosen, roomy) ||
                   solve_constants(world, chosen, size);
        }
    }
    return false;
}

/* Origins. */

const Term *world_state_formula(const World *world, Trace trace)
{
    Values end = trace_end(trace);
    return formula_equations(world->kernel, end.variables, end.values);
}

Trace trace_spliced(Kernel *kernel, Trace origin, Trace sequel)
{
    size_t count = origin.count + sequel.count - 1;
    TraceStep *steps = kernel_allocate(kernel, count, sizeof *steps);
    for (size_t i = 0; i < count; i++) {
        steps[i] = i < origin.count ? origin.steps[i] : sequel.steps[i - origin.count + 1];
    }
    return (Trace){origin.machine, origin.fixings, steps, count};
}

static Trace trace_of_step(const World *world, TraceStep step)
{
    return trace_extend(world->kernel, (Trace){world->machine, world->fixings, NULL, 0}, step);
}

static bool take_initial_state(void *context, const Transition *transition)
{
    World *world = context;
    TraceStep step;
    if (world->origins->len == MOST_INITIAL_STATES || !world_write(world, transition, &step)) {
        world->lacks_origins = true;
        return false;
    }
    Trace origin = trace_of_step(world, step);
    g_array_append_val(world->origins, origin);
    return true;
}

static bool note_lacking(void *context, const Incident *incident)
{
    ((World *)context)->lacks_origins |= incident_is_cut(incident->kind);
    return true;
}

/* The states that meet `start` and the invariant, with the initial value of each variable in turn
 * that can keep it. */
static const Path *starting_states(const World *world, Walker *walker, const Term *start)
{
    Kernel *kernel = world->kernel;
    const Term *formula = term_binary(kernel, TERM_AND, start, world->machine->state.predicate);
    const Path *path = path_from(walker, world->machine, formula);
    Values initial =
        world->origins->len > 0 ? trace_end(g_array_index(world->origins, Trace, 0)) : (Values){0};
    for (size_t i = 0; path && i < initial.variables.count; i++) {
        const Term *same =
            term_equation(kernel, initial.variables.items[i], initial.values.items[i]);
        const Path *narrower = path_require(walker, path, same);
        path = path_prospect(walker, narrower) == PROSPECT_POSSIBLE ? narrower : path;
    }
    return path;
}

Machine machine_begun_in(Kernel *kernel, const Machine *machine, const Term *start)
{
    const Term *truth = term_truth(kernel, true);
    Operation beginning = {
        .name = machine->operations[0]->name,
        .place = machine->operations[0]->place,
        .machine = machine,
        .initialises = true,
        .precondition = truth,
        .declared_inputs = truth,
        .guard = truth,
        .effect = start,
    };
    const Operation **operations =
        kernel_copy(kernel, machine->operations, machine->operation_count, sizeof *operations);
    operations[0] = kernel_copy(kernel, &beginning, 1, sizeof beginning);
    Machine begun = *machine;
    begun.operations = operations;
    return begun;
}

static bool begin_at(World *world, const Term *start)
{
    Kernel *kernel = world->kernel;
    g_autoptr(Walker) walker = walker_new(world->prover);
    walker_fix(walker, world->fixings);
    const Path *path = starting_states(world, walker, start);
    Trace instance;
    if (!path || !path_instance(walker, path, &instance)) {
        return false;
    }
    world->beginning = machine_begun_in(kernel, world->machine, start).operations[0];
    Trace origin =
        trace_of_step(world, (TraceStep){world->beginning, .state = trace_end(instance).values});
    g_array_set_size(world->origins, 0);
    g_array_append_val(world->origins, origin);
    world->lacks_origins = false;
    return true;
}

/* Gives why it cannot be used, or NULL. */
static const char *add_helper(World *world, Trace helper)
{
    Kernel *kernel = world->kernel;
    Terms ours = fixings_assumptions(kernel, world->fixings);
    if (variables_first_outside(fixings_assumptions(kernel, helper.fixings), ours)) {
        return "its sets or constants are not those of the tests";
    }
    TraceStep *steps = kernel_copy(kernel, helper.steps, helper.count, sizeof *steps);
    if (world->beginning != world->machine->operations[0]) {
        TraceStep first = g_array_index(world->origins, Trace, 0).steps[0];
        if (!terms_identical(first.state, steps[0].state)) {
            return "it does not begin in the starting state";
        }
        steps[0] = first;
    }
    for (size_t count = 1; count <= helper.count; count++) {
        Trace origin = {world->machine, world->fixings, steps, count};
        g_array_append_val(world->origins, origin);
    }
    return NULL;
}

bool world_open(World *world, Prover *prover, const ScoutSetup *setup, Diagnostics *diagnostics)
{
    const Machine *machine = setup->machine;
    *world = (World){
        .prover = prover,
        .kernel = prover->kernel,
        .machine = machine,
        .depth = setup->depth ? setup->depth : DEFAULT_PREAMBLE_DEPTH,
        .pace = g_new(Pace, 1),
        .beginning = machine->operations[0],
        .origins = g_array_new(FALSE, FALSE, sizeof(Trace)),
    };
    *world->pace = (Pace){prover->budget, setup->seconds, .progress = setup->progress};
    Place place = machine->state.place;
    Fixings chosen = setup->helper_count > 0 ? setup->helpers[0].fixings : setup->fixings;
    if (!choose_valuation(world, chosen, setup->set_size) ||
        !stepper_fixings(world->stepper, world->valuation, &world->fixings)) {
        diagnostics_error(diagnostics, place,
                          "no sizes of the sets and values of the constants were found that meet "
                          "the axioms");
        return false;
    }
    stepper_step(world->stepper, (State){world->valuation, NULL}, 0, NULL,
                 (Listener){take_initial_state, note_lacking, world});
    if (setup->start && !begin_at(world, setup->start)) {
        diagnostics_error(diagnostics, place,
                          "no state was found that meets both the starting predicate and the "
                          "invariant");
        return false;
    }
    if (world->origins->len == 0) {
        diagnostics_error(diagnostics, world->beginning->place, "no initial state was found");
        return false;
    }
    world->initial_count = world->origins->len;
    for (size_t i = 0; i < setup->helper_count; i++) {
        const char *defect = setup->helpers[i].count ? add_helper(world, setup->helpers[i]) : NULL;
        if (defect) {
            diagnostics_warning(diagnostics, place, "helper %zu is not used: %s", i + 1, defect);
        }
    }
    return true;
}

void world_close(World *world)
{
    g_clear_pointer(&world->stepper, stepper_free);
    g_array_unref(world->origins);
    g_free(world->pace);
}
