/* The breadth-first loop. States are numbered as they arrive, so the store is also the queue. */
#include "analyses/conjunct.h"
#include "analyses/explore/private.h"
#include "machine/variables.h"

enum {
    STATES_A_BATCH = 256,
    BYTES_A_BATCH = 1 << 18,

    /* Each thread sets up a stepper of its own. They start only after the search has run alone for
     * several times as long as that takes, so they can never slow it by much. */
    MICROSECONDS_ALONE = 10000,
    SETUPS_ALONE = 4,
};

static void watch(Explorer *explorer, WatchKind kind, const Term *formula, Provisions conjuncts)
{
    if (formula && formula->kind != TERM_TRUE) {
        Watch added = {kind, formula, conjuncts, .first_open = NO_STATE};
        g_array_append_val(explorer->watches, added);
    }
}

static void watch_machine(Explorer *explorer, const Machine *machine)
{
    /* An effect that is solved has the invariant as a part. */
    if (machine->operations[0]->body) {
        watch(explorer, WATCH_INVARIANT, machine->state.predicate, machine->invariant);
    }
    explorer->result.abstract_conjuncts = machine->gluing.count;
    for (size_t i = 0; i < machine->assertions.count; i++) {
        const Provision *assertion = &machine->assertions.items[i];
        if (!variables_cover(explorer->kernel, machine->state.variables, assertion->formula)) {
            explorer->result.abstract_conjuncts++;
        } else {
            watch(explorer, WATCH_ASSERTION, assertion->formula, (Provisions){assertion, 1});
            explorer->result.assertions++;
        }
    }
}

static Provisions conjuncts_of(const Explorer *explorer, const Term *formula)
{
    const Specification *specification = explorer->expedition->specification;
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Conjunct));
    if (formula && specification) {
        conjunct_split(explorer->kernel, specification, conjunct_generated(formula), TERM_AND,
                       parts);
    }
    Provision *conjuncts = kernel_allocate(explorer->kernel, parts->len, sizeof *conjuncts);
    for (guint i = 0; i < parts->len; i++) {
        Conjunct part = g_array_index(parts, Conjunct, i);
        conjuncts[i] =
            (Provision){part.formula, .place = part.origin ? part.origin->place : (Place){0}};
    }
    return (Provisions){conjuncts, parts->len};
}

static Terms choose_watched(Explorer *explorer)
{
    const Expedition *expedition = explorer->expedition;
    if (!expedition->ignores_invariant) {
        watch_machine(explorer, expedition->machine);
    }
    watch(explorer, WATCH_INVARIANT, expedition->invariant,
          conjuncts_of(explorer, expedition->invariant));
    if (expedition->target) {
        Watch target = {WATCH_TARGET, expedition->target, .first_open = NO_STATE};
        g_array_append_val(explorer->watches, target);
    }
    size_t count = explorer->watches->len;
    const Term **formulas = kernel_allocate(explorer->kernel, count, sizeof *formulas);
    for (size_t i = 0; i < count; i++) {
        formulas[i] = g_array_index(explorer->watches, Watch, i).formula;
    }
    return (Terms){formulas, count};
}

/* Gives false if that discovery was made before. */
static bool sight(Explorer *explorer, Discovery *discovery, const Watch *by)
{
    if (discovery->found) {
        return false;
    }
    discovery->found = true;
    Sighting sighting = {discovery, explorer->state, explorer->valuation, by};
    g_array_append_val(explorer->sightings, sighting);
    explorer->is_over |= !explorer->expedition->keeps_going;
    return true;
}

static bool is_remarked(const Explorer *explorer, const Incident *incident)
{
    const GArray *remarks = explorer->remarks;
    for (guint i = 0; i < remarks->len; i++) {
        const Incident *earlier = &g_array_index(remarks, Incident, i);
        if (earlier->kind == incident->kind && earlier->operation == incident->operation &&
            earlier->term == incident->term) {
            return true;
        }
    }
    return remarks->len == MAX_REMARKS;
}

static bool is_of_undefined(const Incident *incident)
{
    return incident->kind == INCIDENT_UNDEFINED || incident->kind == INCIDENT_UNSET;
}

bool explorer_knows_incident(const Explorer *explorer, const Incident *incident)
{
    const Exploration *result = &explorer->result;
    if (incident_hides_steps(incident->kind) && !explorer->is_cut) {
        return false;
    }
    if (!incident_is_fault(incident->kind)) {
        return is_remarked(explorer, incident);
    }
    return explorer->expedition->ignores_invariant ||
           (is_of_undefined(incident) ? result->undefined.found : result->violation.found);
}

static void note_fault(Explorer *explorer, const Incident *incident)
{
    bool is_undefined = is_of_undefined(incident);
    Discovery *discovery = is_undefined ? &explorer->result.undefined : &explorer->result.violation;
    if (sight(explorer, discovery, NULL)) {
        discovery->is_fault = true;
        discovery->is_undefined = is_undefined;
        discovery->fault = incident->kind;
        discovery->operation = incident->operation;
        discovery->culprit = incident->term;
        discovery->place = incident->place;
        if (incident->operation) {
            discovery->inputs =
                values_write(explorer->kernel, incident->operation->inputs, incident->inputs);
        }
    }
}

static bool on_incident(void *context, const Incident *incident)
{
    Explorer *explorer = context;
    bool hides_steps = incident_hides_steps(incident->kind);
    explorer->is_cut |= hides_steps;
    explorer->may_move |= hides_steps;
    if (explorer_knows_incident(explorer, incident)) {
        return !explorer->is_over;
    }
    if (incident_is_fault(incident->kind)) {
        note_fault(explorer, incident);
    } else {
        Incident remark = *incident;
        remark.inputs = NULL;
        g_array_append_val(explorer->remarks, remark);
    }
    return !explorer->is_over;
}

Census explorer_census(const Explorer *explorer)
{
    Census census = explorer->result.census;
    census.states = store_count(explorer->store);
    census.bytes = store_bytes(explorer->store);
    for (size_t i = 1; i < explorer->expedition->machine->operation_count; i++) {
        census.transitions += explorer->firings[i];
    }
    return census;
}

static void report_progress(const Explorer *explorer)
{
    const Expedition *expedition = explorer->expedition;
    if (expedition->progress) {
        expedition->progress(expedition->context, explorer_census(explorer));
    }
}

/* Spends a step, and gives whether the search is to go on. */
static bool spend(Explorer *explorer)
{
    const Expedition *expedition = explorer->expedition;
    if (explorer->is_over) {
        return false;
    }
    if (expedition->interruption && *expedition->interruption) {
        explorer->result.halt = LIMIT_INTERRUPTION;
    } else if (expedition->budget && !budget_spend(expedition->budget, 1)) {
        explorer->result.halt = LIMIT_BUDGET;
    }
    explorer->is_over = explorer->result.halt != LIMIT_NONE;
    return !explorer->is_over;
}

/* For after much work, since spending seldom looks at the clock. */
static void heed_clock(Explorer *explorer)
{
    Budget *budget = explorer->expedition->budget;
    if (!explorer->is_over && budget && budget_is_spent(budget)) {
        explorer->result.halt = LIMIT_BUDGET;
        explorer->is_over = true;
    }
}

/* Hands over the offers so far. The state in hand stays open. */
static void settle(Explorer *explorer)
{
    Batch *batch = explorer->batch;
    store_accept(explorer->store, batch);
    store_lend(explorer->store, batch, batch->first, batch->count);
}

static bool on_transition(void *context, const Transition *transition)
{
    Explorer *explorer = context;
    explorer->may_move = true;
    batch_offer(explorer->batch, transition->after, explorer->written[transition->operation]);
    if (++explorer->firings[transition->operation] % WORK_BETWEEN_REPORTS != 0) {
        return true;
    }
    if (batch_bytes(explorer->batch) > BYTES_A_BATCH) {
        settle(explorer);
    }
    report_progress(explorer);
    heed_clock(explorer);
    return spend(explorer);
}

static bool is_decided(Truth truth)
{
    return truth == TRUTH_FALSE || truth == TRUTH_TRUE || truth == TRUTH_UNSPECIFIED;
}

bool explorer_knows_truth(const Explorer *explorer, const Watch *watch, Truth truth)
{
    if (watch->kind == WATCH_TARGET) {
        return truth == TRUTH_FALSE || (truth != TRUTH_TRUE && explorer->result.target_is_open);
    }
    if (truth == TRUTH_TRUE || truth == TRUTH_FALSE || watch->kind == WATCH_ASSERTION) {
        return truth == TRUTH_TRUE;
    }
    return is_decided(truth) ? explorer->result.undefined.found : watch->first_open != NO_STATE;
}

static void judge(Explorer *explorer, Watch *by, Truth truth)
{
    Exploration *result = &explorer->result;
    bool is_open = !is_decided(truth);
    if (by->kind == WATCH_TARGET) {
        result->target_is_open |= is_open || truth == TRUTH_UNSPECIFIED;
        by->is_dropped = truth == TRUTH_TRUE && sight(explorer, &result->target, by);
    } else if (is_open) {
        /* An assertion that is beyond the evaluator would burn all its fuel again in each state. */
        by->is_dropped = by->kind == WATCH_ASSERTION;
        by->first_open = MIN(by->first_open, explorer->state);
    } else if (by->kind == WATCH_ASSERTION) {
        by->is_dropped = truth != TRUTH_TRUE;
        if (by->is_dropped) {
            sight(explorer, &result->assertion, by);
        }
    } else if (truth != TRUTH_TRUE) {
        sight(explorer, truth == TRUTH_FALSE ? &result->violation : &result->undefined, by);
        by->is_dropped = truth == TRUTH_FALSE;
    }
}

static void visit(Explorer *explorer, uint32_t number)
{
    State state = batch_open(explorer->batch, number, &explorer->unpacked);
    explorer->state = number;
    explorer->valuation = state.valuation;
    explorer->may_move = false;
    for (guint i = 0; i < explorer->watches->len; i++) {
        Watch *by = &g_array_index(explorer->watches, Watch, i);
        if (!by->is_dropped && (!explorer->is_over || by->kind != WATCH_ASSERTION)) {
            judge(explorer, by, stepper_watched(explorer->stepper, state, i));
        }
    }
    Listener listener = {on_transition, on_incident, explorer};
    if (explorer->is_over || !stepper_successors(explorer->stepper, state, listener)) {
        return;
    }
    if (!explorer->may_move && explorer_seeks_deadlock(explorer)) {
        sight(explorer, &explorer->result.deadlock, NULL);
    }
    if (++explorer->result.census.expanded % WORK_BETWEEN_REPORTS == 0) {
        report_progress(explorer);
    }
}

static void initialise(Explorer *explorer)
{
    Listener listener = {on_transition, on_incident, explorer};
    size_t valuations = stepper_valuation_count(explorer->stepper);
    bool is_initialised = true;
    store_lend(explorer->store, explorer->batch, 0, 0);
    for (size_t i = 0; is_initialised && i < valuations; i++) {
        explorer->valuation = i;
        explorer->may_move = false;
        is_initialised = spend(explorer) && !store_limit(explorer->store) &&
                         stepper_step(explorer->stepper, (State){i, NULL}, 0, NULL, listener);
        explorer->result.unstarted += is_initialised && !explorer->may_move;
        settle(explorer);
    }
    explorer->is_cut |= !is_initialised || explorer->is_over;
}

/* How many states are still to be expanded. The next has the number of those that have been. */
static uint32_t waiting(const Explorer *explorer)
{
    return store_count(explorer->store) - (uint32_t)explorer->result.census.expanded;
}

static void visit_some(Explorer *explorer, uint32_t most)
{
    uint32_t first = (uint32_t)explorer->result.census.expanded;
    uint32_t count = MIN(waiting(explorer), most);
    store_lend(explorer->store, explorer->batch, first, count);
    for (uint32_t i = 0; i < count && spend(explorer); i++) {
        visit(explorer, first + i);
    }
    store_accept(explorer->store, explorer->batch);
}

static bool wants_crew(const Explorer *explorer)
{
    const Expedition *expedition = explorer->expedition;
    return expedition->threads > 1 && waiting(explorer) > 1 && !explorer->is_over &&
           (expedition->is_eager || g_get_monotonic_time() - explorer->alone_since >
                                        MICROSECONDS_ALONE + SETUPS_ALONE * explorer->setup_time);
}

static void share(Explorer *explorer)
{
    uint64_t expanded = explorer->result.census.expanded;
    crew_expand(explorer);
    explorer->result.shared += explorer->result.census.expanded - expanded;
    explorer->alone_since = g_get_monotonic_time();
    if (waiting(explorer) > 0) {
        heed_clock(explorer);
    }
}

/* Once the store is full, the states that it has are still checked. */
static void search(Explorer *explorer)
{
    initialise(explorer);
    while (waiting(explorer) > 0 && !explorer->is_over) {
        visit_some(explorer, explorer->expedition->is_eager ? 1 : STATES_A_BATCH);
        if (wants_crew(explorer)) {
            share(explorer);
        }
    }
}

static void blame_open_watches(Explorer *explorer)
{
    Exploration *result = &explorer->result;
    for (guint i = 0; i < explorer->watches->len; i++) {
        const Watch *by = &g_array_index(explorer->watches, Watch, i);
        Provision *blamed =
            by->kind == WATCH_ASSERTION ? &result->open_assertion : &result->open_invariant;
        if (by->first_open != NO_STATE && !blamed->formula) {
            *blamed = explorer_blame(explorer, by, by->first_open, &(Truth){0});
        }
    }
}

static void sum_up(Explorer *explorer)
{
    Exploration *result = &explorer->result;
    result->census = explorer_census(explorer);
    result->limit = store_limit(explorer->store);
    result->complete = !explorer->is_cut && !result->limit && !result->halt &&
                       result->census.expanded == result->census.states;
    result->remarks.count = explorer->remarks->len;
    result->remarks.items = kernel_copy(explorer->kernel, explorer->remarks->data,
                                        explorer->remarks->len, sizeof(Incident));
    result->firings = explorer->firings;
    result->valuations = stepper_valuation_count(explorer->stepper);
    result->presumed = stepper_presumed(explorer->stepper);
    explorer_fixings(explorer, 0, &result->fixings);
    if (result->census.states > 0) {
        result->depth = store_depth(explorer->store, store_count(explorer->store) - 1);
    }
    blame_open_watches(explorer);
    for (guint i = 0; i < explorer->sightings->len; i++) {
        explorer_substantiate(explorer, g_array_index(explorer->sightings, Sighting, i));
    }
    if (result->census.states > 0 && result->census.states <= explorer->expedition->graph_limit) {
        result->graph = explorer_graph(explorer);
    }
}

Exploration explore(Kernel *kernel, const Expedition *expedition)
{
    const Machine *machine = expedition->machine;
    g_autoptr(GArray) watches = g_array_new(FALSE, FALSE, sizeof(Watch));
    g_autoptr(GArray) sightings = g_array_new(FALSE, FALSE, sizeof(Sighting));
    g_autoptr(GArray) remarks = g_array_new(FALSE, FALSE, sizeof(Incident));
    Explorer explorer = {
        .kernel = kernel,
        .expedition = expedition,
        .store = store_new(machine->state.variables.count, expedition->max_states,
                           expedition->max_bytes),
        .unpacked = unpacked_new(machine->state.variables.count + 1),
        .watches = watches,
        .sightings = sightings,
        .remarks = remarks,
        .firings = kernel_allocate(kernel, machine->operation_count, sizeof(uint64_t)),
        .state = NO_STATE,
    };
    explorer.batch = batch_new(&explorer.unpacked);
    explorer.setup = (StepperSetup){
        .variables = machine->state.variables,
        .operations = machine->operations,
        .operation_count = machine->operation_count,
        .watched = choose_watched(&explorer),
        .set_size = expedition->set_size ? expedition->set_size : DEFAULT_SET_SIZE,
        .is_in_order = machine->operations[0]->body && !expedition->ignores_invariant,
        .bounded = expedition->bounded,
        .least = expedition->least,
        .greatest = expedition->greatest,
    };
    int64_t start = g_get_monotonic_time();
    explorer.stepper =
        stepper_new(kernel, &explorer.setup, (Listener){on_transition, on_incident, &explorer});
    explorer.written = stepper_written(explorer.stepper);
    explorer.alone_since = g_get_monotonic_time();
    explorer.setup_time = explorer.alone_since - start;
    search(&explorer);
    sum_up(&explorer);
    stepper_free(explorer.stepper);
    batch_free(explorer.batch);
    unpacked_clear(&explorer.unpacked);
    store_free(explorer.store);
    return explorer.result;
}
