/* Takes each of a list of states through a call, on the stepper. */
#include "analyses/tracking/private.h"
#include "machine/variables.h"

enum {
    MOST_TRANSITIONS = 1 << 21, /* of one call, from all states */
    MOST_MISSES = 64, /* results that were not seen, before the outputs guide the choice */
};

Rows rows_open(size_t width)
{
    return (Rows){pool_new(), g_array_sized_new(FALSE, FALSE, sizeof(Value), 1), width, 0};
}

void rows_close(Rows *rows)
{
    pool_free(rows->pool);
    g_array_unref(rows->values);
}

void rows_clear(Rows *rows)
{
    pool_clear(rows->pool);
    rows->count = 0;
}

void rows_add(Rows *rows, const Value *row)
{
    g_array_set_size(rows->values, (guint)((rows->count + 1) * rows->width));
    Value *kept = &g_array_index(rows->values, Value, rows->count * rows->width);
    for (size_t i = 0; i < rows->width; i++) {
        kept[i] = pool_keep(rows->pool, row[i]);
    }
    rows->count += pool_row_is_new(rows->pool, kept, rows->width, true);
}

/* Opening. */

/* Solving the effect would not show that an inner PRE is false. */
static const Operation *guided_version(Kernel *store, const Operation *operation)
{
    bool chooses = action_has(operation->body, ACTION_ANY) && operation->outputs.count > 0;
    if (operation->body &&
        (!chooses || !operation->effect || action_has(operation->body, ACTION_REQUIRE))) {
        return NULL;
    }
    Operation *guided = kernel_copy(store, operation, 1, sizeof *guided);
    guided->inputs = variables_union(store, operation->inputs, operation->outputs);
    guided->outputs = (Terms){0};
    guided->guard = NULL;
    guided->body = NULL;
    return guided;
}

/* Where an axiom is undecided, the valuations that are found may not meet it. */
typedef struct {
    Incident first;
    bool is_doubtful;
} Doubts;

static bool note_doubt(void *context, const Incident *incident)
{
    Doubts *doubts = context;
    doubts->first = doubts->first.term ? doubts->first : *incident;
    doubts->is_doubtful |= incident->kind == INCIDENT_UNDECIDED;
    return true;
}

static void add_origins(Listing *listing, size_t count)
{
    g_autofree Value *row = g_new(Value, listing->origins.width);
    for (size_t i = 1; i < listing->origins.width; i++) {
        row[i] = value_small(0);
    }
    for (size_t valuation = 0; valuation < count; valuation++) {
        row[0] = value_small((int64_t)valuation);
        rows_add(&listing->origins, row);
    }
}

Listing listing_open(const Ground *ground)
{
    const Machine *machine = ground->machine;
    Kernel *store = kernel_child(ground->prover.kernel, SIZE_MAX);
    size_t count = machine->operation_count;
    size_t width = 1 + machine->state.variables.count;
    Listing listing = {
        .machine = machine,
        .store = store,
        .spare_transitions = MOST_TRANSITIONS,
        .ground = ground,
        .after = machine_after(store, machine->state.variables),
        .origins = rows_open(width),
        .states = rows_open(width),
        .next = rows_open(width),
        .guided = kernel_allocate(store, count, sizeof(size_t)),
        .is_guided = kernel_allocate(store, count, sizeof(bool)),
    };
    const Operation **operations = kernel_allocate(store, 2 * count, sizeof *operations);
    for (size_t i = 0; i < machine->operation_count; i++) {
        operations[i] = machine->operations[i];
        operations[count] = guided_version(store, operations[i]);
        listing.guided[i] = operations[count] ? count++ : 0;
        listing.is_guided[i] = !operations[i]->body;
    }
    StepperSetup setup = {machine->state.variables, operations, count,
                          .assumptions = ground->assumptions, .choice_limit = MOST_STATES};
    Doubts doubts = {0};
    listing.stepper = stepper_new(store, &setup, (Listener){NULL, note_doubt, &doubts});
    listing.origin_cut = doubts.first;
    add_origins(&listing, doubts.is_doubtful ? 0 : stepper_valuation_count(listing.stepper));
    return listing;
}

void listing_close(Listing *listing)
{
    rows_close(&listing->origins);
    rows_close(&listing->states);
    rows_close(&listing->next);
    stepper_free(listing->stepper);
    kernel_free(listing->store);
}

/* Surveys. */

typedef struct {
    Listing *listing;
    Call call;
    const Operation *operation;
    Taker taker;
    Survey survey;
    Value *parameters; /* the inputs, and then the outputs */
    bool sees_outputs;
    size_t transitions;
    bool is_stopped;

    /* Of the state in hand. */
    size_t results;
    bool has_incident;
} Surveyor;

static bool agree(const Value *seen, const Value *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (seen[i].word != values[i].word && !value_is_stuck(seen[i]) &&
            value_compare(seen[i], values[i]) != 0) {
            return false;
        }
    }
    return true;
}

static bool note_incident(void *context, const Incident *incident)
{
    Surveyor *surveyor = context;
    Survey *survey = &surveyor->survey;
    Incident *first = incident_is_fault(incident->kind) ? &survey->fault : &survey->cut;
    if (!first->term) {
        *first =
            (Incident){incident->kind, surveyor->operation, incident->place, incident->term, NULL};
    }
    surveyor->has_incident = true;
    return true;
}

static bool stop(Surveyor *surveyor)
{
    const Operation *operation = surveyor->operation;
    note_incident(surveyor, &(Incident){INCIDENT_CUT, .place = operation->place,
                                        .term = operation->precondition});
    surveyor->is_stopped = surveyor->survey.is_unsure = true;
    return false;
}

static bool take_result(void *context, const Transition *transition)
{
    Surveyor *surveyor = context;
    Listing *listing = surveyor->listing;
    const Operation *operation = surveyor->operation;
    Call call = surveyor->call;
    bool is_guided = transition->operation != call.operation;
    const Value *outputs =
        is_guided ? transition->inputs + operation->inputs.count : transition->outputs;
    surveyor->results++;
    if (++surveyor->transitions > listing->states.count + listing->spare_transitions) {
        return stop(surveyor);
    }
    if (agree(call.outputs, outputs, operation->outputs.count)) {
        return !agree(call.state, transition->after.values, listing->states.width - 1) ||
               surveyor->taker.take(surveyor->taker.context, outputs, transition->after) ||
               stop(surveyor);
    }
    listing->is_guided[call.operation] |=
        surveyor->results > MOST_MISSES && listing->guided[call.operation] > 0;
    return !listing->is_guided[call.operation];
}

static bool take_any(void *context, const Transition *transition)
{
    (void)transition;
    ((Surveyor *)context)->results++;
    return false;
}

/* A cut matters here only if no result is found. */
static bool note_fault(void *context, const Incident *incident)
{
    ((Surveyor *)context)->has_incident = true;
    return !incident_is_fault(incident->kind) || note_incident(context, incident);
}

static void set_inputs(Surveyor *surveyor, const Value *values)
{
    Evaluator *evaluator = stepper_evaluator(surveyor->listing->stepper);
    Terms inputs = surveyor->operation->inputs;
    for (size_t i = 0; i < inputs.count; i++) {
        evaluator_set_input(evaluator, evaluator_ensure_input(evaluator, inputs.items[i]),
                            values ? values[i] : UNKNOWN);
    }
}

/* In Z the precondition is that there is a result. */
static void explain_no_result(Surveyor *surveyor, State state)
{
    const Operation *operation = surveyor->operation;
    Truth inside = truth_if(operation->initialises);
    if (operation->body && !operation->initialises) {
        set_inputs(surveyor, surveyor->call.inputs);
        inside =
            truth_of(stepper_evaluate(surveyor->listing->stepper, state, operation->precondition));
        set_inputs(surveyor, NULL);
    }
    surveyor->survey.is_blocked |= inside == TRUTH_TRUE;
    surveyor->survey.is_outside |= inside == TRUTH_FALSE;
    surveyor->survey.is_unsure |= inside != TRUTH_TRUE && inside != TRUTH_FALSE;
}

static void run_guided(Surveyor *surveyor, State state)
{
    Listing *listing = surveyor->listing;
    size_t guided = listing->guided[surveyor->call.operation];
    size_t inputs = surveyor->operation->inputs.count;
    for (size_t i = 0; i < surveyor->operation->outputs.count; i++) {
        surveyor->parameters[inputs + i] = surveyor->call.outputs[i];
    }
    stepper_step(listing->stepper, state, guided, surveyor->parameters,
                 (Listener){take_result, note_incident, surveyor});
    if (surveyor->results > 0 || !surveyor->sees_outputs) {
        return;
    }
    for (size_t i = 0; i < surveyor->operation->outputs.count; i++) {
        surveyor->parameters[inputs + i] = UNKNOWN;
    }
    stepper_step(listing->stepper, state, guided, surveyor->parameters,
                 (Listener){take_any, note_fault, surveyor});
}

static void survey_state(Surveyor *surveyor, State state)
{
    Listing *listing = surveyor->listing;
    size_t index = surveyor->call.operation;
    surveyor->results = 0;
    surveyor->has_incident = false;
    bool is_guided =
        listing->is_guided[index] && (surveyor->sees_outputs || !surveyor->operation->body);
    if (!is_guided) {
        Incident cut = surveyor->survey.cut;
        stepper_step(listing->stepper, state, index, surveyor->parameters,
                     (Listener){take_result, note_incident, surveyor});
        listing->is_guided[index] |= surveyor->survey.cut.term && listing->guided[index] > 0;
        is_guided = listing->is_guided[index] && surveyor->sees_outputs && !surveyor->is_stopped;
        surveyor->survey.cut = is_guided ? cut : surveyor->survey.cut;
    }
    if (is_guided) {
        run_guided(surveyor, state);
    }
    if (surveyor->results == 0 && (!surveyor->has_incident || surveyor->operation->body)) {
        explain_no_result(surveyor, state);
    } else if (surveyor->results == 0) {
        surveyor->survey.is_unsure = true;
    }
}

static void survey_placing(Surveyor *surveyor, size_t valuation)
{
    const Constraint *state = &surveyor->listing->machine->state;
    State placed = {valuation, surveyor->call.state};
    Truth truth = truth_of(stepper_evaluate(surveyor->listing->stepper, placed, state->predicate));
    if (truth != TRUTH_TRUE && truth != TRUTH_FALSE) {
        note_incident(surveyor,
                      &(Incident){INCIDENT_UNDECIDED, NULL, state->place, state->predicate, NULL});
    } else if (truth == TRUTH_TRUE &&
               !surveyor->taker.take(surveyor->taker.context, surveyor->call.outputs, placed)) {
        stop(surveyor);
    }
}

/* One that the stepper cannot list might have the value that was seen, and might not. */
static bool has_constants(Surveyor *surveyor, State state)
{
    Observations constants = surveyor->call.constants;
    for (size_t i = 0; i < constants.count; i++) {
        Observation seen = constants.items[i];
        Value value =
            stepper_evaluate(surveyor->listing->stepper, (State){state.valuation, NULL}, seen.term);
        if (value_is_stuck(value) || value_is_described(value)) {
            note_incident(surveyor, &(Incident){INCIDENT_UNDECIDED, .term = seen.term});
            return false;
        }
        if (!agree(&seen.value, &value, 1)) {
            return false;
        }
    }
    return true;
}

Survey listing_survey(Listing *listing, Call call, Taker taker)
{
    const Operation *operation = listing->machine->operations[call.operation];
    size_t inputs = operation->inputs.count;
    g_autofree Value *parameters = g_new(Value, inputs + operation->outputs.count + 1);
    Surveyor surveyor = {listing, call, operation, taker, .parameters = parameters};
    for (size_t i = 0; i < inputs; i++) {
        parameters[i] = call.inputs[i];
    }
    for (size_t i = 0; i < operation->outputs.count; i++) {
        surveyor.sees_outputs |= !value_is_stuck(call.outputs[i]);
    }
    const Rows *states = operation->initialises ? &listing->origins : &listing->states;
    int64_t deadline = listing->ground->deadline;
    for (size_t i = 0; i < states->count && !surveyor.is_stopped; i++) {
        State state = state_at(states, i);
        if (deadline != INT64_MAX && g_get_monotonic_time() >= deadline) {
            stop(&surveyor);
            break;
        }
        if (!has_constants(&surveyor, state)) {
            continue;
        }
        if (call.is_placed) {
            survey_placing(&surveyor, state.valuation);
        } else {
            survey_state(&surveyor, state);
        }
    }
    return surveyor.survey;
}

typedef struct {
    Rows *next;
    size_t most;
    Value *row;
} Collector;

static bool collect(void *context, const Value *outputs, State after)
{
    (void)outputs;
    Collector *collector = context;
    collector->row[0] = value_small((int64_t)after.valuation);
    for (size_t i = 1; i < collector->next->width; i++) {
        collector->row[i] = after.values[i - 1];
    }
    rows_add(collector->next, collector->row);
    return collector->next->count <= collector->most;
}

Survey listing_step(Listing *listing, Call call, size_t most)
{
    Rows *next = &listing->next;
    g_autofree Value *row = g_new(Value, next->width);
    rows_clear(next);
    Survey survey = listing_survey(listing, call, (Taker){collect, &(Collector){next, most, row}});
    next->count = survey.cut.term ? MIN(next->count, MOST_SAMPLES) : next->count;
    return survey;
}
