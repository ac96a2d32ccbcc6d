/* From a sighting to a trace, and the kernel's word on it. A state records only its parent, so each
 * step is found again among the parent's successors. */
#include "analyses/breach_private.h"
#include "analyses/execution_private.h"
#include "analyses/explore/private.h"
#include "machine/terms.h"

enum { STEPS_FOR_A_CHECK = 20000000, STEPS_FOR_EACH_STEP = 2000, SECONDS_OF_GRACE = 1 };

bool explorer_fixings(const Explorer *explorer, size_t valuation, Fixings *fixings)
{
    return valuation < stepper_valuation_count(explorer->stepper) &&
           stepper_fixings(explorer->stepper, valuation, fixings);
}

typedef struct {
    const Explorer *explorer;
    uint32_t sought;
    TraceStep *step;
    bool is_written;
} Retracing;

static bool match_step(void *context, const Transition *transition)
{
    Retracing *retracing = context;
    const Explorer *explorer = retracing->explorer;
    if (store_find(explorer->store, transition->after) != retracing->sought) {
        return true;
    }
    retracing->is_written = transition_write(explorer->kernel, explorer->expedition->machine,
                                             transition, retracing->step);
    return false;
}

/* Gives no steps if one of them has a value that no term can write. */
static Trace retrace(const Explorer *explorer, Sighting sighting, Trace trace)
{
    size_t count = (size_t)sighting.discovery->depth + 1;
    TraceStep *steps = kernel_allocate(explorer->kernel, count, sizeof *steps);
    uint32_t state = sighting.state;
    for (size_t i = count; i-- > 0;) {
        Retracing retracing = {explorer, state, &steps[i], false};
        Listener listener = {match_step, NULL, &retracing};
        state = store_parent(explorer->store, state);
        if (i == 0) {
            stepper_step(explorer->stepper, (State){sighting.valuation, NULL}, 0, NULL, listener);
        } else {
            stepper_successors(explorer->stepper, store_open(explorer->store, state), listener);
        }
        if (!retracing.is_written) {
            return trace;
        }
    }
    trace.steps = steps;
    trace.count = count;
    return trace;
}

static Confirmation confirm_false(Situation *situation, const Term *formula)
{
    return confirmation_of(situation, term_unary(situation->kernel, TERM_NOT, formula));
}

/* Runs the body for all inputs that the precondition allows, of those that have no values. */
static Execution execute(Situation *situation, const Operation *operation, Terms open)
{
    Values before = situation_since(situation, 0);
    Action call = {
        .kind = ACTION_ANY,
        .variables = open,
        .condition = operation->precondition,
        .parts = &operation->body,
        .count = 1,
    };
    situation_release(situation, 0);
    Execution execution = execution_of(situation, &call, before);
    situation_set_all(situation, before);
    return execution;
}

static Confirmation confirm_disabled(Situation *situation, const Operation *operation)
{
    Kernel *kernel = situation->kernel;
    const Term *enabled = operation->precondition;
    if (operation->body) {
        enabled = term_binary(kernel, TERM_AND, enabled, operation->guard);
    }
    Confirmation disabled =
        confirm_false(situation, term_bind(kernel, TERM_EXISTS, operation->inputs, enabled));
    if (disabled != CONFIRMATION_STUCK || !operation->body) {
        return disabled;
    }
    Execution execution = execute(situation, operation, operation->inputs);
    if (execution.outcomes.count > 0 || execution.breaks) {
        return CONFIRMATION_REFUSED;
    }
    return execution.is_partial ? CONFIRMATION_STUCK : CONFIRMATION_GIVEN;
}

static Confirmation confirm_deadlock(Situation *situation, const Machine *machine)
{
    Confirmation all = CONFIRMATION_GIVEN;
    for (size_t i = 1; i < machine->operation_count; i++) {
        all = confirmation_both(all, confirm_disabled(situation, machine->operations[i]));
    }
    return all;
}

/* Blames the first conjunct of the effect that no after-state can meet. */
static void blame_effect(const Explorer *explorer, Situation *situation, Discovery *discovery)
{
    const Specification *specification = explorer->expedition->specification;
    discovery->culprit = NULL;
    if (!specification) {
        return;
    }
    g_autoptr(GArray) breaches =
        breaches_find(situation, specification, conjunct_generated(discovery->operation->effect));
    if (breaches->len > 0) {
        Conjunct conjunct = g_array_index(breaches, Breach, 0).conjunct;
        discovery->culprit = conjunct.formula;
        discovery->place = conjunct.origin ? conjunct.origin->place : discovery->place;
    }
}

static Confirmation confirm_fault(const Explorer *explorer, Situation *situation,
                                  Discovery *discovery)
{
    const Operation *operation = discovery->operation;
    if (!operation || discovery->is_undefined) {
        return CONFIRMATION_STUCK;
    }
    const Term **open = kernel_allocate(explorer->kernel, operation->inputs.count, sizeof *open);
    size_t count = 0;
    for (size_t i = 0; i < operation->inputs.count; i++) {
        if (discovery->inputs.items[i]) {
            situation_set(situation, operation->inputs.items[i], discovery->inputs.items[i]);
        } else {
            open[count++] = operation->inputs.items[i];
        }
    }
    if (discovery->fault != INCIDENT_NO_AFTER_STATE) {
        Execution execution = execute(situation, operation, (Terms){open, count});
        if (execution.breaks) {
            return CONFIRMATION_GIVEN;
        }
        return execution.is_partial ? CONFIRMATION_STUCK : CONFIRMATION_REFUSED;
    }
    Confirmation claim = confirmation_both(confirmation_of(situation, operation->guard),
                                           confirm_false(situation, operation->precondition));
    blame_effect(explorer, situation, discovery);
    return claim;
}

Provision explorer_blame(const Explorer *explorer, const Watch *watch, uint32_t number,
                         Truth *truth)
{
    State state = store_open(explorer->store, number);
    *truth = truth_of(stepper_evaluate(explorer->stepper, state, watch->formula));
    for (size_t i = 0; i < watch->conjuncts.count; i++) {
        Provision conjunct = watch->conjuncts.items[i];
        if (truth_of(stepper_evaluate(explorer->stepper, state, conjunct.formula)) == *truth) {
            return conjunct;
        }
    }
    return (Provision){.formula = watch->formula};
}

static Confirmation confirm_watched(const Explorer *explorer, Situation *situation,
                                    Sighting sighting)
{
    const Watch *watch = sighting.watch;
    Discovery *discovery = sighting.discovery;
    if (watch->kind == WATCH_TARGET) {
        return confirmation_of(situation, watch->formula);
    }
    Truth truth = TRUTH_FALSE;
    Provision conjunct = explorer_blame(explorer, watch, sighting.state, &truth);
    discovery->is_undefined = truth == TRUTH_UNSPECIFIED;
    discovery->culprit = conjunct.formula;
    discovery->place = conjunct.place;
    return discovery->is_undefined ? CONFIRMATION_STUCK
                                   : confirm_false(situation, discovery->culprit);
}

static bool is_bounded(const Explorer *explorer)
{
    for (guint i = 0; i < explorer->remarks->len; i++) {
        if (g_array_index(explorer->remarks, Incident, i).kind == INCIDENT_BOUNDED) {
            return true;
        }
    }
    return false;
}

static Confirmation confirm_claim(const Explorer *explorer, Sighting sighting, Budget *budget)
{
    Discovery *discovery = sighting.discovery;
    const Machine *machine = explorer->expedition->machine;
    g_auto(Situation) situation =
        trace_situation(explorer->kernel, (Trace){.fixings = discovery->trace.fixings}, budget);
    if (sighting.state != NO_STATE) {
        situation_set_all(&situation, (Values){machine->state.variables, discovery->state});
    }
    if (sighting.watch) {
        return confirm_watched(explorer, &situation, sighting);
    }
    Confirmation claim = discovery->is_fault ? confirm_fault(explorer, &situation, discovery)
                                             : confirm_deadlock(&situation, machine);

    /* The kernel does not know the bounds on choices, so it may see a step beyond them. */
    discovery->rests_on_bounds = claim != CONFIRMATION_GIVEN && is_bounded(explorer);
    return discovery->rests_on_bounds ? CONFIRMATION_STUCK : claim;
}

/* A search that has used up its time still leaves a little for each check. */
static Budget budget_for_check(const Explorer *explorer, size_t trace_steps)
{
    Budget budget = budget_for_steps(STEPS_FOR_A_CHECK + STEPS_FOR_EACH_STEP * trace_steps);
    const Budget *search = explorer->expedition->budget;
    if (search) {
        budget.deadline = MAX(search->deadline, budget_for_seconds(SECONDS_OF_GRACE).deadline);
    }
    return budget;
}

void explorer_substantiate(const Explorer *explorer, Sighting sighting)
{
    Discovery *discovery = sighting.discovery;
    const Machine *machine = explorer->expedition->machine;
    discovery->trace.machine = machine;
    discovery->check.confirmation = discovery->claim = CONFIRMATION_STUCK;
    bool is_written = explorer_fixings(explorer, sighting.valuation, &discovery->trace.fixings) &&
                      (!discovery->is_fault || discovery->operation);
    if (sighting.state != NO_STATE) {
        discovery->depth = store_depth(explorer->store, sighting.state);
        discovery->state = values_write(explorer->kernel, machine->state.variables,
                                        store_open(explorer->store, sighting.state).values);
        if (discovery->depth <= MAX_TRACE_STEPS) {
            discovery->trace = retrace(explorer, sighting, discovery->trace);
        }
    }
    if (!is_written || terms_have(discovery->state, NULL)) {
        return;
    }
    Budget budget = budget_for_check(explorer, 0);
    discovery->claim = confirm_claim(explorer, sighting, &budget);
    if (discovery->trace.count > 0 || sighting.state == NO_STATE) {
        budget = budget_for_check(explorer, discovery->trace.count);
        discovery->check = trace_check(explorer->kernel, discovery->trace, &budget);
    }
}
