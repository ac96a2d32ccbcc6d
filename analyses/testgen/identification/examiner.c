#include "analyses/testgen/identification/examiner.h"

#include "analyses/testgen/identification/probe.h"

enum {
    MOST_OBSERVATIONS = 8, /* by one observer that has parameters */
    MOST_PROBE_CALLS = 24, /* in one test */
    MOST_TESTS = 8,        /* from one body */
    MOST_FAILURES = 2,     /* to find a probe for one fault of a target */
    STATES_TO_GLANCE = 8,
    STATES_TO_SEARCH = 200,
    SHOWN = MOST_FAILURES + 1,
};

typedef enum { EXPOSURE_NONE, EXPOSURE_SEEDED, EXPOSURE_SHOWN } Exposure;

struct Examiner {
    Simulator *simulator;
    Menu *menu;
    const Campaign *campaign;
    const Updates *updates;
    Budget *budget;
    GHashTable *records;   /* from a target and a fault to its failures, or to SHOWN */
    GHashTable *dead_ends; /* the Vectors of dead_end_of from which a fault can never show */
    Exposure *exposures;   /* one for each variable */
    size_t shown;
};

Examiner *examiner_new(Simulator *simulator, Menu *menu, const Campaign *campaign,
                       const Updates *updates, Budget *budget)
{
    size_t variables = simulator_machine(simulator)->state.variables.count;
    Examiner *examiner = g_new(Examiner, 1);
    *examiner = (Examiner){
        .simulator = simulator,
        .menu = menu,
        .campaign = campaign,
        .updates = updates,
        .budget = budget,
        .records = g_hash_table_new(NULL, NULL),
        .dead_ends = g_hash_table_new(NULL, NULL),
        .exposures = g_new0(Exposure, variables + 1),
    };
    return examiner;
}

void examiner_free(Examiner *examiner)
{
    g_hash_table_unref(examiner->records);
    g_hash_table_unref(examiner->dead_ends);
    g_free(examiner->exposures);
    g_free(examiner);
}

/* The record of faults. */

static void *key_of(size_t target, Fault fault)
{
    return GSIZE_TO_POINTER(target << 32 | fault_identity(fault));
}

static guint record_of(const Examiner *examiner, size_t target, Fault fault)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(examiner->records, key_of(target, fault)));
}

static void set_record(Examiner *examiner, size_t target, Fault fault, guint record)
{
    g_hash_table_insert(examiner->records, key_of(target, fault), GUINT_TO_POINTER(record));
}

size_t examiner_reopen(Examiner *examiner, size_t target)
{
    GHashTableIter records;
    void *key = NULL;
    void *record = NULL;
    size_t count = 0;
    g_hash_table_iter_init(&records, examiner->records);
    while (g_hash_table_iter_next(&records, &key, &record)) {
        if (GPOINTER_TO_SIZE(key) >> 32 == target && GPOINTER_TO_UINT(record) != SHOWN) {
            g_hash_table_iter_replace(&records, GUINT_TO_POINTER(MOST_FAILURES - 1));
            count++;
        }
    }
    return count;
}

/* Equal for one fault in states that have the same flags and phases, and the same zeros. */
static const Vector *dead_end_of(const Examiner *examiner, const Vector *state, Fault fault)
{
    Terms variables = simulator_machine(examiner->simulator)->state.variables;
    Value *items = g_newa(Value, variables.count + 1);
    for (size_t i = 0; i < variables.count; i++) {
        Value value = state->items[i];
        bool is_zero = value.word == value_small(0).word || value.word == EMPTY_SET.word;
        items[i] = is_zero || variables.items[i]->type->free ? value : UNKNOWN;
    }
    items[variables.count] = value_small(fault_identity(fault));
    return vector_of(examiner->simulator, items, variables.count + 1);
}

static bool is_wanted(const Examiner *examiner, size_t target, const Vector *state, Fault fault)
{
    return record_of(examiner, target, fault) < MOST_FAILURES &&
           !g_hash_table_contains(examiner->dead_ends, dead_end_of(examiner, state, fault));
}

static void expose(Examiner *examiner, Fault fault, Exposure exposure)
{
    if (fault.kind != FAULT_IDLE && fault.kind != FAULT_DIVERTED) {
        Exposure *known = &examiner->exposures[fault.variable];
        *known = MAX(*known, exposure);
    }
}

Terms examiner_unseen(const Examiner *examiner)
{
    Terms variables = simulator_machine(examiner->simulator)->state.variables;
    const Term **unseen =
        kernel_allocate(simulator_kernel(examiner->simulator), variables.count, sizeof *unseen);
    size_t count = 0;
    for (size_t i = 0; i < variables.count; i++) {
        if (examiner->exposures[i] == EXPOSURE_SEEDED) {
            unseen[count++] = variables.items[i];
        }
    }
    return (Terms){unseen, count};
}

static GArray *faults_in_body(const Examiner *examiner, const Draft *draft)
{
    return faults_of(examiner->simulator, examiner->updates[draft_claim(draft, 0).target],
                     draft_move(draft, 0).state, draft_move(draft, draft->body - 1).state,
                     draft_move(draft, draft->body));
}

size_t examiner_promise(Examiner *examiner, const Draft *draft)
{
    g_autoptr(GArray) faults = faults_in_body(examiner, draft);
    size_t count = 0;
    for (size_t i = 0; i < faults->len; i++) {
        count += is_wanted(examiner, draft_claim(draft, 0).target,
                           draft_move(draft, draft->body).state, g_array_index(faults, Fault, i));
    }
    return count;
}

/* A test that is growing, and the faults that are still latent at its end. */
typedef struct {
    Examiner *examiner;
    size_t target;
    Draft *draft;
    Standpoint end;
    GArray *faults; /* the state of each has moved on with the test, and is NULL once it is gone */
} Examination;

static Examination examination_copy(const Examination *examination)
{
    Examination copy = *examination;
    copy.draft = draft_prefix(examination->draft, examination->draft->moves->len);
    copy.faults = g_array_copy(examination->faults);
    return copy;
}

static void examination_close(Examination *examination)
{
    g_clear_pointer(&examination->draft, draft_discard);
    g_array_unref(examination->faults);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Examination, examination_close)

static void take(Examination *examination, const Response *response)
{
    Examiner *examiner = examination->examiner;
    g_array_append_vals(examination->draft->moves, &response->move, 1);
    examination->end = response->after;
    for (size_t i = 0; i < examination->faults->len; i++) {
        Fault *fault = &g_array_index(examination->faults, Fault, i);
        Symptom symptom =
            fault->state ? symptom_of(examiner->simulator, response, &fault->state) : SYMPTOM_LOST;
        if (symptom == SYMPTOM_SHOWN) {
            examiner->shown += record_of(examiner, examination->target, *fault) != SHOWN;
            set_record(examiner, examination->target, *fault, SHOWN);
            expose(examiner, *fault, EXPOSURE_SHOWN);
        }
        fault->state = symptom == SYMPTOM_LATENT ? fault->state : NULL;
    }
}

/* Observers. */

/* The body's values come first, as it is what the body touched that may be wrong. */
static void stock_for_observers(const Examination *examination)
{
    Simulator *simulator = examination->examiner->simulator;
    Menu *menu = examination->examiner->menu;
    const Draft *draft = examination->draft;
    menu_clear(menu);
    for (size_t i = draft->body; i > 0; i--) {
        Move move = draft_move(draft, i);
        menu_stock(menu, call_operation(simulator, move.call)->inputs, move.call.inputs);
        menu_stock(menu, call_operation(simulator, move.call)->outputs, move.outputs);
        if (i == draft->body) {
            menu_stock(menu, simulator_machine(simulator)->state.variables, examination->end.state);
        }
    }
}

typedef enum { OBSERVING_KEEPS, OBSERVING_CHANGES } Observing;

/* An observer that changes the state is called once. One that its guard forbids is left out. */
static void call_observer(Examination *examination, size_t operation, Observing observing)
{
    Examiner *examiner = examination->examiner;
    g_autoptr(GArray) calls = menu_calls(examiner->menu, operation, examination->end.state);
    g_autoptr(GHashTable) made = g_hash_table_new(NULL, NULL);
    size_t most = observing == OBSERVING_KEEPS ? MOST_OBSERVATIONS : 1;
    for (size_t i = 0; i < calls->len && g_hash_table_size(made) < most; i++) {
        Invocation call = g_array_index(calls, Invocation, i);
        Response response;
        if (simulator_respond(examiner->simulator, examination->end, call, &response) &&
            (response.after.belief == examination->end.belief) == (observing == OBSERVING_KEEPS) &&
            g_hash_table_add(made, (void *)call.inputs)) {
            take(examination, &response);
        }
    }
}

static void observe(Examination *examination, Observing observing)
{
    const Campaign *campaign = examination->examiner->campaign;
    size_t tested = draft_move(examination->draft, examination->draft->body).call.operation;
    g_autoptr(GHashTable) called = g_hash_table_new(NULL, NULL);
    stock_for_observers(examination);
    for (size_t i = 0; i < campaign->observers.count; i++) {
        Observer observer = campaign->observers.items[i];
        if ((observer.tested == EVERY_OPERATION || observer.tested == tested) &&
            g_hash_table_add(called, GSIZE_TO_POINTER(observer.operation))) {
            call_observer(examination, observer.operation, observing);
        }
    }
}

/* Probes. */

static bool may_probe(const Examiner *examiner)
{
    return examiner->campaign->probes && !budget_is_spent(examiner->budget) &&
           !simulator_is_full(examiner->simulator);
}

/* Gives how many states were searched in vain, or 0 if a probe was made. */
static size_t try_probe(Examination *examination, const Vector *wrong, ProbeLimits limits)
{
    Examiner *examiner = examination->examiner;
    Simulator *simulator = examiner->simulator;
    uint64_t effort = simulator_effort(simulator);
    ProbeResult found = probe_find(simulator, examiner->menu, examination->end, wrong, limits);
    budget_spend(examiner->budget, simulator_effort(simulator) - effort);
    g_autoptr(GArray) calls = found.calls;
    Response response;
    for (size_t i = 0; calls && i < calls->len &&
                       simulator_respond(simulator, examination->end,
                                         g_array_index(calls, Invocation, i), &response);
         i++) {
        take(examination, &response);
    }
    return calls ? 0 : found.states;
}

/* That a fault cannot show on a card that is locked for ever says nothing of other states. */
static void note_failure(const Examination *examination, Fault fault, size_t states)
{
    Examiner *examiner = examination->examiner;
    size_t target = examination->target;
    if (states > STATES_TO_GLANCE) {
        set_record(examiner, target, fault, record_of(examiner, target, fault) + 1);
    } else {
        g_hash_table_add(examiner->dead_ends,
                         (void *)dead_end_of(examiner, examination->end.state, fault));
    }
}

/* A fault that no test shows yet gets a full search, if no probe has been made before its own: a
 * failure then means something. Any other gets a glance, in the first test of a body. */
static bool probe(Examination *examination, bool is_first)
{
    Examiner *examiner = examination->examiner;
    size_t start = examination->draft->moves->len;
    for (size_t i = 0; i < examination->faults->len && may_probe(examiner); i++) {
        Fault fault = g_array_index(examination->faults, Fault, i);
        size_t made = examination->draft->moves->len - start;
        guint record = record_of(examiner, examination->target, fault);
        bool is_due =
            record < MOST_FAILURES || (is_first && record == SHOWN && fault.kind <= FAULT_MISSED);
        if (!fault.state || !is_due || made >= MOST_PROBE_CALLS) {
            continue;
        }
        bool is_full = made == 0 && record < MOST_FAILURES;
        ProbeLimits limits = {is_full ? STATES_TO_SEARCH : STATES_TO_GLANCE,
                              MOST_PROBE_CALLS - made};
        size_t states = try_probe(examination, fault.state, limits);
        if (states > 0 && is_full) {
            note_failure(examination, fault, states);
        }
    }
    return examination->draft->moves->len > start;
}

/* Gives whether it has added a test. The observers come again after probes, which are calls like
 * any other. */
static bool add_test(const Examination *observed, bool is_first, GPtrArray *tests)
{
    g_auto(Examination) examination = examination_copy(observed);
    if (is_first) {
        observe(&examination, OBSERVING_CHANGES);
    }
    examination.draft->observed = examination.draft->moves->len;
    bool is_probed = probe(&examination, is_first);
    if (is_probed) {
        observe(&examination, OBSERVING_KEEPS);
    }
    if (is_first || is_probed) {
        g_ptr_array_add(tests, g_steal_pointer(&examination.draft));
    }
    return is_first || is_probed;
}

size_t examiner_complete(Examiner *examiner, const Draft *draft, GPtrArray *tests)
{
    size_t shown = examiner->shown;
    g_auto(Examination) observed = {
        .examiner = examiner,
        .target = draft_claim(draft, 0).target,
        .draft = draft_prefix(draft, draft->moves->len),
        .faults = faults_in_body(examiner, draft),
    };
    draft_standpoint(examiner->simulator, draft, draft->moves->len, &observed.end);
    for (size_t i = 0; i < observed.faults->len; i++) {
        Fault *fault = &g_array_index(observed.faults, Fault, i);
        expose(examiner, *fault, EXPOSURE_SEEDED);
        fault->state = belief_has(observed.end.belief, fault->state) ? NULL : fault->state;
    }
    observe(&observed, OBSERVING_KEEPS);
    size_t most = examiner->campaign->data == DATA_ONE ? 1 : MOST_TESTS;
    for (size_t count = 0; count < most && add_test(&observed, count == 0, tests);) {
        count++;
    }
    return examiner->shown - shown;
}
