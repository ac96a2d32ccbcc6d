/* Solves for a mission's step in one state, so that its inputs need not be among the samples. */
#include "analyses/testgen/scout/private.h"
#include "evaluator/pool.h"
#include "evaluator/query.h"
#include "evaluator/set.h"
#include "machine/variables.h"

#include <math.h>

enum {
    FUEL_A_STEP = 30,
    FUEL_AT_FIRST = 2000000, /* it halves each time that it runs out */
    FUEL_AT_LEAST = 10000,
    STEPS_FOR_A_QUERY = 5,
    MOST_CALLS = 8,
};

struct Probe {
    const World *world;
    const Operation *operation;
    size_t index;

    GPtrArray *filters;   /* of Routine: the conjuncts of the state alone */
    GPtrArray *distances; /* of Routine; NULL until it is needed */
    Terms conjuncts;

    Query *query; /* for the inputs, or with `is_whole` for the results too */
    bool is_whole;
    Terms unknowns;
    GArray *reads;       /* of size_t: the state variables that decide whether there is a step */
    ValuePool *hopeless; /* their values where there was none */
    int64_t fuel;
    bool is_doubtful;
};

static void prepare_query(Probe *probe, GPtrArray *formulas)
{
    const World *world = probe->world;
    const Operation *operation = probe->operation;
    Kernel *kernel = world->kernel;
    Terms state = world->machine->state.variables;
    Terms results = variables_union(kernel, operation->outputs, machine_after(kernel, state));
    probe->is_whole = !operation->body;
    for (guint i = 0; i < formulas->len; i++) {
        probe->is_whole |= variables_occur(results, formulas->pdata[i]);
    }
    if (probe->is_whole && !operation->effect) {
        probe->is_doubtful = true;
        return;
    }
    probe->unknowns = operation->inputs;
    if (probe->is_whole) {
        g_ptr_array_add(formulas, (void *)operation->effect);
        probe->unknowns = variables_union(kernel, operation->inputs, results);
    }
    probe->query = query_new(stepper_evaluator(world->stepper), probe->unknowns,
                             terms_copy(kernel, terms_view(formulas)),
                             (Choices){.limit = DEFAULT_CHOICE_LIMIT});
    Terms read = term_variables(kernel, terms_view(formulas));
    for (size_t i = 0; i < state.count; i++) {
        if (terms_have(read, state.items[i])) {
            g_array_append_val(probe->reads, i);
        }
    }
}

Probe *probe_new(const World *world, const Mission *mission)
{
    Probe *probe = g_new(Probe, 1);
    *probe = (Probe){
        .world = world,
        .operation = mission->objective.operation,
        .filters = g_ptr_array_new(),
        .conjuncts = mission->conjuncts,
        .reads = g_array_new(FALSE, FALSE, sizeof(size_t)),
        .hopeless = pool_new(),
        .fuel = FUEL_AT_FIRST,
    };
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (size_t i = 0; i < mission->conjuncts.count; i++) {
        const Term *conjunct = mission->conjuncts.items[i];
        if (world_is_of_state(world, conjunct)) {
            g_ptr_array_add(probe->filters, stepper_routine(world->stepper, conjunct));
        } else {
            g_ptr_array_add(others, (void *)conjunct);
        }
    }
    if (probe->operation) {
        while (
            !g_str_equal(world->machine->operations[probe->index]->name, probe->operation->name)) {
            probe->index++;
        }
        prepare_query(probe, others);
    }
    return probe;
}

void probe_free(Probe *probe)
{
    g_ptr_array_unref(probe->filters);
    g_clear_pointer(&probe->distances, g_ptr_array_unref);
    g_clear_pointer(&probe->query, query_free);
    g_array_unref(probe->reads);
    pool_free(probe->hopeless);
    g_free(probe);
}

bool probe_is_doubtful(const Probe *probe)
{
    return probe->is_doubtful;
}

typedef struct {
    Probe *probe;
    ValuePool *pool;
    GArray *rows; /* of Value: those of the unknowns, for each solution */
    size_t count;
    TraceStep *step;
    bool is_found;
} Trial;

static bool take_solution(void *context, Solution solution)
{
    Trial *trial = context;
    Probe *probe = trial->probe;
    if (solution.doubt) {
        probe->is_doubtful |= !solution.is_unspecified;
        return true;
    }
    Evaluator *evaluator = stepper_evaluator(probe->world->stepper);
    trial->pool = trial->pool ? trial->pool : pool_new();
    for (size_t i = 0; i < probe->unknowns.count; i++) {
        size_t slot = evaluator_ensure_input(evaluator, probe->unknowns.items[i]);
        Value value = pool_keep(trial->pool, set_list(evaluator, evaluator_input(evaluator, slot)));
        g_array_append_val(trial->rows, value);
    }
    return ++trial->count < (probe->is_whole ? 1 : MOST_CALLS);
}

static bool note_shortfall(void *context, Shortfall shortfall, const Term *term)
{
    (void)shortfall;
    (void)term;
    ((Trial *)context)->probe->is_doubtful = true;
    return true;
}

static bool take_transition(void *context, const Transition *transition)
{
    Trial *trial = context;
    trial->is_found = world_write(trial->probe->world, transition, trial->step);
    return !trial->is_found;
}

static bool note_incident(void *context, const Incident *incident)
{
    ((Trial *)context)->probe->is_doubtful |= incident_is_cut(incident->kind);
    return true;
}

static void complete_step(Trial *trial, const Value *state, const Value *row)
{
    const Probe *probe = trial->probe;
    const World *world = probe->world;
    if (probe->is_whole) {
        const Value *outputs = row + probe->operation->inputs.count;
        State after = {world->valuation, outputs + probe->operation->outputs.count};
        take_transition(trial, &(Transition){probe->index, row, outputs, after});
    } else {
        stepper_step(world->stepper, (State){world->valuation, state}, probe->index, row,
                     (Listener){take_transition, note_incident, trial});
    }
}

static bool solve(Probe *probe, const Value *state, TraceStep *step, uint64_t *cost)
{
    g_autofree Value *read = g_new(Value, probe->reads->len + 1);
    for (guint i = 0; i < probe->reads->len; i++) {
        read[i] = state[g_array_index(probe->reads, size_t, i)];
    }
    if (!probe->query || !pool_row_is_new(probe->hopeless, read, probe->reads->len, false)) {
        return false;
    }
    g_autoptr(GArray) rows = g_array_sized_new(FALSE, FALSE, sizeof(Value), 1);
    Trial trial = {.probe = probe, .rows = rows, .step = step};
    Evaluator *evaluator = stepper_evaluator(probe->world->stepper);
    evaluator_set_fuel(evaluator, probe->fuel);
    query_run(probe->query, (Recipient){take_solution, note_shortfall, &trial});
    int64_t left = MAX(evaluator_fuel(evaluator), 0);
    *cost += STEPS_FOR_A_QUERY + (uint64_t)(probe->fuel - left) / FUEL_A_STEP;
    if (left == 0) {
        probe->fuel = MAX(probe->fuel / 2, FUEL_AT_LEAST);
        probe->is_doubtful = true;
    }
    for (size_t i = 0; i < trial.count && !trial.is_found; i++) {
        complete_step(&trial, state, &g_array_index(rows, Value, i * probe->unknowns.count));
    }
    if (trial.count == 0) {
        pool_row_is_new(probe->hopeless, read, probe->reads->len, true);
    }
    g_clear_pointer(&trial.pool, pool_free);
    return trial.is_found;
}

bool probe_try(Probe *probe, const Value *state, TraceStep *step, uint64_t *cost)
{
    Evaluator *evaluator = world_enter(probe->world, state);
    size_t mark = evaluator_mark(evaluator);
    evaluator_set_fuel(evaluator, FUEL_AT_FIRST);
    Truth truth = TRUTH_TRUE;
    for (guint i = 0; truth == TRUTH_TRUE && i < probe->filters->len; i++) {
        truth = truth_of(evaluator_run(evaluator, probe->filters->pdata[i]));
    }
    probe->is_doubtful |= truth == TRUTH_UNKNOWN;
    *cost += (uint64_t)(FUEL_AT_FIRST - MAX(evaluator_fuel(evaluator), 0)) / FUEL_A_STEP;
    bool is_found = truth == TRUTH_TRUE && (!probe->operation || solve(probe, state, step, cost));
    evaluator_release(evaluator, mark);
    return is_found;
}

/* One for each conjunct of the state, and one for all that some elements could be chosen for. */
static GPtrArray *distances_of(const Probe *probe)
{
    const World *world = probe->world;
    Kernel *kernel = world->kernel;
    Evaluator *evaluator = stepper_evaluator(world->stepper);
    Terms inputs = probe->operation ? probe->operation->inputs : (Terms){0};
    g_autoptr(GPtrArray) elements = g_ptr_array_new();
    for (size_t i = 0; i < inputs.count; i++) {
        if (inputs.items[i]->type->kind == TYPE_GIVEN) {
            g_ptr_array_add(elements, (void *)inputs.items[i]);
        }
    }
    Terms known = variables_union(kernel, world->machine->state.variables, terms_view(elements));
    GPtrArray *distances = g_ptr_array_new();
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (size_t i = 0; i < probe->conjuncts.count; i++) {
        const Term *conjunct = probe->conjuncts.items[i];
        if (world_is_of_state(world, conjunct)) {
            g_ptr_array_add(distances, evaluator_compile_distance(evaluator, conjunct));
        } else if (!variables_first_outside(term_variables(kernel, TERMS(conjunct)), known)) {
            g_ptr_array_add(chosen, (void *)conjunct);
        }
    }
    const Term *choice = term_bind(kernel, TERM_EXISTS, terms_view(elements),
                                   term_join(kernel, TERM_AND, terms_view(chosen)));
    if (choice && chosen->len > 0) {
        g_ptr_array_add(distances, evaluator_compile_distance(evaluator, choice));
    }
    return distances;
}

/* By logarithms, so that a conjunct about large numbers does not drown the others. */
double probe_distance(Probe *probe, const Value *state)
{
    probe->distances = probe->distances ? probe->distances : distances_of(probe);
    Evaluator *evaluator = world_enter(probe->world, state);
    size_t mark = evaluator_mark(evaluator);
    double sum = 0;
    for (guint i = 0; i < probe->distances->len; i++) {
        evaluator_set_fuel(evaluator, FUEL_AT_LEAST);
        double distance = evaluator_run(evaluator, probe->distances->pdata[i]).real;
        sum += distance > 0 ? log1p(distance < STUCK_DISTANCE ? distance : 1) : 0;
    }
    evaluator_release(evaluator, mark);
    return sum;
}
