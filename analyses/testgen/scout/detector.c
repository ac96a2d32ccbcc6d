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

struct Detector {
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

static void prepare_query(Detector *detector, GPtrArray *formulas)
{
    const World *world = detector->world;
    const Operation *operation = detector->operation;
    Kernel *kernel = world->kernel;
    Terms state = world->machine->state.variables;
    Terms results = variables_union(kernel, operation->outputs, machine_after(kernel, state));
    detector->is_whole = !operation->body;
    for (guint i = 0; i < formulas->len; i++) {
        detector->is_whole |= variables_occur(results, formulas->pdata[i]);
    }
    if (detector->is_whole && !operation->effect) {
        detector->is_doubtful = true;
        return;
    }
    detector->unknowns = operation->inputs;
    if (detector->is_whole) {
        g_ptr_array_add(formulas, (void *)operation->effect);
        detector->unknowns = variables_union(kernel, operation->inputs, results);
    }
    detector->query =
        query_new(stepper_evaluator(world->stepper), detector->unknowns,
                  terms_keep(kernel, formulas), (Choices){.limit = DEFAULT_CHOICE_LIMIT});
    Terms read = term_variables(kernel, terms_view(formulas));
    for (size_t i = 0; i < state.count; i++) {
        if (terms_have(read, state.items[i])) {
            g_array_append_val(detector->reads, i);
        }
    }
}

Detector *detector_new(const World *world, const Mission *mission)
{
    Detector *detector = g_new(Detector, 1);
    *detector = (Detector){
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
            g_ptr_array_add(detector->filters, stepper_routine(world->stepper, conjunct));
        } else {
            g_ptr_array_add(others, (void *)conjunct);
        }
    }
    if (detector->operation) {
        detector->index = machine_find(world->machine, detector->operation->name);
        prepare_query(detector, others);
    }
    return detector;
}

void detector_free(Detector *detector)
{
    g_ptr_array_unref(detector->filters);
    g_clear_pointer(&detector->distances, g_ptr_array_unref);
    g_clear_pointer(&detector->query, query_free);
    g_array_unref(detector->reads);
    pool_free(detector->hopeless);
    g_free(detector);
}

bool detector_is_doubtful(const Detector *detector)
{
    return detector->is_doubtful;
}

typedef struct {
    Detector *detector;
    ValuePool *pool;
    GArray *rows; /* of Value: those of the unknowns, for each solution */
    size_t count;
    TraceStep *step;
    bool is_found;
} Trial;

static bool take_solution(void *context, Solution solution)
{
    Trial *trial = context;
    Detector *detector = trial->detector;
    if (solution.doubt) {
        detector->is_doubtful |= !solution.is_unspecified;
        return true;
    }
    Evaluator *evaluator = stepper_evaluator(detector->world->stepper);
    trial->pool = trial->pool ? trial->pool : pool_new();
    for (size_t i = 0; i < detector->unknowns.count; i++) {
        size_t slot = evaluator_ensure_input(evaluator, detector->unknowns.items[i]);
        Value value = pool_keep(trial->pool, set_list(evaluator, evaluator_input(evaluator, slot)));
        g_array_append_val(trial->rows, value);
    }
    return ++trial->count < (detector->is_whole ? 1 : MOST_CALLS);
}

static bool note_shortfall(void *context, Shortfall shortfall, const Term *term)
{
    (void)shortfall;
    (void)term;
    ((Trial *)context)->detector->is_doubtful = true;
    return true;
}

static bool take_transition(void *context, const Transition *transition)
{
    Trial *trial = context;
    trial->is_found = world_write(trial->detector->world, transition, trial->step);
    return !trial->is_found;
}

static bool note_incident(void *context, const Incident *incident)
{
    ((Trial *)context)->detector->is_doubtful |= incident_is_cut(incident->kind);
    return true;
}

static void complete_step(Trial *trial, const Value *state, const Value *row)
{
    const Detector *detector = trial->detector;
    const World *world = detector->world;
    if (detector->is_whole) {
        const Value *outputs = row + detector->operation->inputs.count;
        State after = {world->valuation, outputs + detector->operation->outputs.count};
        take_transition(trial, &(Transition){detector->index, row, outputs, after});
    } else {
        stepper_step(world->stepper, (State){world->valuation, state}, detector->index, row,
                     (Listener){take_transition, note_incident, trial});
    }
}

static bool solve(Detector *detector, const Value *state, TraceStep *step, uint64_t *cost)
{
    g_autofree Value *read = g_new(Value, detector->reads->len + 1);
    for (guint i = 0; i < detector->reads->len; i++) {
        read[i] = state[g_array_index(detector->reads, size_t, i)];
    }
    if (!detector->query ||
        !pool_row_is_new(detector->hopeless, read, detector->reads->len, false)) {
        return false;
    }
    g_autoptr(GArray) rows = g_array_sized_new(FALSE, FALSE, sizeof(Value), 1);
    Trial trial = {.detector = detector, .rows = rows, .step = step};
    Evaluator *evaluator = stepper_evaluator(detector->world->stepper);
    evaluator_set_fuel(evaluator, detector->fuel);
    query_run(detector->query, (Recipient){take_solution, note_shortfall, &trial});
    int64_t left = MAX(evaluator_fuel(evaluator), 0);
    *cost += STEPS_FOR_A_QUERY + (uint64_t)(detector->fuel - left) / FUEL_A_STEP;
    if (left == 0) {
        detector->fuel = MAX(detector->fuel / 2, FUEL_AT_LEAST);
        detector->is_doubtful = true;
    }
    for (size_t i = 0; i < trial.count && !trial.is_found; i++) {
        complete_step(&trial, state, &g_array_index(rows, Value, i * detector->unknowns.count));
    }
    if (trial.count == 0) {
        pool_row_is_new(detector->hopeless, read, detector->reads->len, true);
    }
    g_clear_pointer(&trial.pool, pool_free);
    return trial.is_found;
}

bool detector_try(Detector *detector, const Value *state, TraceStep *step, uint64_t *cost)
{
    Evaluator *evaluator = world_enter(detector->world, state);
    size_t mark = evaluator_mark(evaluator);
    evaluator_set_fuel(evaluator, FUEL_AT_FIRST);
    Truth truth = TRUTH_TRUE;
    for (guint i = 0; truth == TRUTH_TRUE && i < detector->filters->len; i++) {
        truth = truth_of(evaluator_run(evaluator, detector->filters->pdata[i]));
    }
    detector->is_doubtful |= truth == TRUTH_UNKNOWN;
    *cost += (uint64_t)(FUEL_AT_FIRST - MAX(evaluator_fuel(evaluator), 0)) / FUEL_A_STEP;
    bool is_found =
        truth == TRUTH_TRUE && (!detector->operation || solve(detector, state, step, cost));
    evaluator_release(evaluator, mark);
    return is_found;
}

/* One for each conjunct of the state, and one for all that some elements could be chosen for. */
static GPtrArray *distances_of(const Detector *detector)
{
    const World *world = detector->world;
    Kernel *kernel = world->kernel;
    Evaluator *evaluator = stepper_evaluator(world->stepper);
    Terms inputs = detector->operation ? detector->operation->inputs : (Terms){0};
    g_autoptr(GPtrArray) elements = g_ptr_array_new();
    for (size_t i = 0; i < inputs.count; i++) {
        if (inputs.items[i]->type->kind == TYPE_GIVEN) {
            g_ptr_array_add(elements, (void *)inputs.items[i]);
        }
    }
    Terms known = variables_union(kernel, world->machine->state.variables, terms_view(elements));
    GPtrArray *distances = g_ptr_array_new();
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (size_t i = 0; i < detector->conjuncts.count; i++) {
        const Term *conjunct = detector->conjuncts.items[i];
        if (world_is_of_state(world, conjunct)) {
            g_ptr_array_add(distances, evaluator_compile_distance(evaluator, conjunct));
        } else if (variables_cover(kernel, known, conjunct)) {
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
double detector_distance(Detector *detector, const Value *state)
{
    detector->distances = detector->distances ? detector->distances : distances_of(detector);
    Evaluator *evaluator = world_enter(detector->world, state);
    size_t mark = evaluator_mark(evaluator);
    double sum = 0;
    for (guint i = 0; i < detector->distances->len; i++) {
        evaluator_set_fuel(evaluator, FUEL_AT_LEAST);
        double distance = evaluator_run(evaluator, detector->distances->pdata[i]).real;
        sum += distance > 0 ? log1p(distance < STUCK_DISTANCE ? distance : 1) : 0;
    }
    evaluator_release(evaluator, mark);
    return sum;
}
