#include "analyses/trace.h"

#include "analyses/execution_private.h"

enum { STEPS_IN_A_STORE = 256, BYTES_FOR_A_STORE = 1 << 30, MOST_EVALUATION_STEPS = 5000000 };

Terms fixings_assumptions(Kernel *kernel, Fixings fixings)
{
    size_t sets = fixings.types.count;
    const Term **equations =
        kernel_allocate(kernel, sets + fixings.constants.count, sizeof(Term *));
    size_t count = 0;
    for (size_t i = 0; i < sets; i++) {
        const Term *set = term_carrier(kernel, fixings.types.items[i]);
        if (mpq_sgn(fixings.sizes.items[i]->number) > 0) {
            equations[count++] =
                term_equation(kernel, term_unary(kernel, TERM_SIZE, set), fixings.sizes.items[i]);
        }
    }
    for (size_t i = 0; i < fixings.constants.count; i++) {
        equations[count++] =
            term_equation(kernel, fixings.constants.items[i], fixings.values.items[i]);
    }
    return (Terms){equations, count};
}

Trace trace_extend(Kernel *kernel, Trace trace, TraceStep step)
{
    TraceStep *steps = kernel_allocate(kernel, trace.count + 1, sizeof *steps);
    for (size_t i = 0; i < trace.count; i++) {
        steps[i] = trace.steps[i];
    }
    steps[trace.count++] = step;
    trace.steps = steps;
    return trace;
}

Values trace_end(Trace trace)
{
    return (Values){trace.machine->state.variables, trace.steps[trace.count - 1].state};
}

Situation trace_situation(Kernel *kernel, Trace trace, Budget *budget)
{
    Situation situation =
        situation_open(kernel, model_new(kernel, trace.fixings), theory_axioms(kernel), budget);
    situation.most_steps = MOST_EVALUATION_STEPS;
    if (trace.count > 0) {
        situation_set_all(&situation, trace_end(trace));
    }
    return situation;
}

Confirmation confirmation_of(Situation *situation, const Term *formula)
{
    const Term *truth = formula ? situation_value(situation, formula) : NULL;
    if (!truth) {
        return CONFIRMATION_STUCK;
    }
    return truth->kind == TERM_TRUE ? CONFIRMATION_GIVEN : CONFIRMATION_REFUSED;
}

/* Whether `outcome` has the values that are `claimed`. What it leaves unset may be anything. */
static Confirmation agreement(Situation *situation, Values outcome, Values claimed)
{
    Confirmation all = CONFIRMATION_GIVEN;
    for (size_t i = 0; i < claimed.variables.count; i++) {
        size_t place = terms_find(outcome.variables, claimed.variables.items[i]);
        if (place < outcome.variables.count) {
            const Term *same = term_equation(situation->kernel, outcome.values.items[place],
                                             claimed.values.items[i]);
            all = confirmation_both(all, confirmation_of(situation, same));
        }
    }
    return all;
}

static Confirmation check_by_running(Situation *situation, Values givens, TraceStep step)
{
    const Operation *operation = step.operation;
    Values state = {operation->machine->state.variables, step.state};
    Execution execution = execution_of(situation, operation->body, givens);
    Confirmation best = execution.is_partial ? CONFIRMATION_STUCK : CONFIRMATION_REFUSED;
    for (size_t i = 0; best != CONFIRMATION_GIVEN && i < execution.outcomes.count; i++) {
        Values outcome = execution.outcomes.items[i];
        Confirmation this = confirmation_both(
            agreement(situation, outcome, state),
            agreement(situation, outcome, (Values){operation->outputs, step.outputs}));
        best = this < best ? this : best;
    }
    return best;
}

static Confirmation check_step(Situation *situation, Trace trace, size_t index)
{
    TraceStep step = trace.steps[index];
    const Operation *operation = step.operation;
    Terms variables = trace.machine->state.variables;
    if (operation->initialises != (index == 0)) {
        return CONFIRMATION_REFUSED;
    }
    if (index > 0) {
        situation_set_all(situation, (Values){variables, trace.steps[index - 1].state});
    }
    situation_set_all(situation, (Values){operation->inputs, step.inputs});
    Values givens = situation_since(situation, 0);
    Terms after = index > 0 ? machine_after(situation->kernel, variables) : variables;
    situation_set_all(situation, (Values){after, step.state});
    situation_set_all(situation, (Values){operation->outputs, step.outputs});

    /* Where there is no body, the effect implies the precondition. */
    Confirmation allowed =
        operation->body ? confirmation_of(situation, operation->precondition) : CONFIRMATION_GIVEN;
    Confirmation done = confirmation_of(situation, operation->effect);
    situation_release(situation, 0);
    if (done == CONFIRMATION_STUCK && operation->body && allowed != CONFIRMATION_REFUSED) {
        done = check_by_running(situation, givens, step);
    }
    return confirmation_both(allowed, done);
}

/* Evaluation cannot compare infinite values, but c = t needs none where c is fixed as that very t.
 */
static bool is_fixing(Fixings fixings, const Term *formula)
{
    if (formula->kind != TERM_EQUAL) {
        return false;
    }
    size_t place = terms_find(fixings.constants, formula->operands[0]);
    return place < fixings.constants.count && fixings.values.items[place] == formula->operands[1];
}

static Confirmation check_axioms(Situation *situation, Fixings fixings)
{
    if (!situation->model) {
        return CONFIRMATION_REFUSED;
    }
    Confirmation all = CONFIRMATION_GIVEN;
    Axioms axioms = model_obligations(situation->kernel, situation->model);
    for (size_t i = 0; i < axioms.count; i++) {
        const Term *formula = axioms.items[i]->formula;
        if (!is_fixing(fixings, formula)) {
            all = confirmation_both(all, confirmation_of(situation, formula));
        }
    }
    return all;
}

/* The terms of a few steps at a time go in a store that is then dropped. */
TraceCheck trace_check(Kernel *kernel, Trace trace, Budget *budget)
{
    TraceCheck check = {CONFIRMATION_GIVEN, 0};
    for (size_t next = 0; next <= trace.count && check.confirmation != CONFIRMATION_REFUSED;) {
        Kernel *store = kernel_child(kernel, BYTES_FOR_A_STORE);
        Situation situation = trace_situation(store, (Trace){.fixings = trace.fixings}, budget);
        for (size_t end = MIN(next + STEPS_IN_A_STORE, trace.count + 1); next < end; next++) {
            Confirmation this = next < trace.count ? check_step(&situation, trace, next)
                                                   : check_axioms(&situation, trace.fixings);
            if (this > check.confirmation) {
                check = (TraceCheck){this, next};
            }
        }
        situation_close(&situation);
        kernel_free(store);
    }
    return check;
}
