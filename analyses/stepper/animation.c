#include "analyses/animation.h"

enum { MOST_INCIDENTS = 20 };

typedef struct {
    Kernel *kernel;
    Trace trace;
    Invitation invitation;
    Stepper *stepper;
    GArray *traces;
    GArray *incidents;
    bool has_more;
} Audience;

static bool hear_incident(void *context, const Incident *incident)
{
    GArray *incidents = ((Audience *)context)->incidents;
    for (guint i = 0; i < incidents->len; i++) {
        const Incident *known = &g_array_index(incidents, Incident, i);
        if (known->kind == incident->kind && known->term == incident->term) {
            return true;
        }
    }
    if (incidents->len < MOST_INCIDENTS) {
        Incident kept = *incident;
        kept.inputs = NULL;
        g_array_append_val(incidents, kept);
    }
    return !budget_is_interrupted();
}

static void note_undecided(Audience *audience, const Term *term)
{
    const Operation *operation = audience->invitation.operation;
    hear_incident(audience,
                  &(Incident){INCIDENT_UNDECIDED, operation, operation->place, term, NULL});
}

static bool write_values(Audience *audience, Terms variables, const Value *values, Terms *terms)
{
    *terms = values_write(audience->kernel, variables, values);
    size_t lacking = terms_find(*terms, NULL);
    if (lacking < terms->count) {
        note_undecided(audience, variables.items[lacking]);
    }
    return lacking == terms->count;
}

static bool write_fixings(Audience *audience, size_t valuation, Fixings *fixings)
{
    bool is_written = stepper_fixings(audience->stepper, valuation, fixings);
    if (!is_written) {
        note_undecided(audience, audience->invitation.operation->effect);
    }
    return is_written;
}

static bool hear_transition(void *context, const Transition *transition)
{
    Audience *audience = context;
    if (audience->traces->len == audience->invitation.most) {
        audience->has_more = true;
        return false;
    }
    Trace trace = audience->trace;
    const Operation *operation = audience->invitation.operation;
    TraceStep step = {.operation = operation};
    if (write_values(audience, operation->inputs, transition->inputs, &step.inputs) &&
        write_values(audience, operation->outputs, transition->outputs, &step.outputs) &&
        write_values(audience, trace.machine->state.variables, transition->after.values,
                     &step.state) &&
        (trace.count > 0 || write_fixings(audience, transition->after.valuation, &trace.fixings))) {
        trace = trace_extend(audience->kernel, trace, step);
        g_array_append_val(audience->traces, trace);
    }
    return !budget_is_interrupted();
}

/* A NULL term is UNKNOWN. Gives false if another has no value. */
static bool read_values(Audience *audience, size_t valuation, Terms terms, Value *values)
{
    for (size_t i = 0; i < terms.count; i++) {
        const Term *term = terms.items ? terms.items[i] : NULL;
        values[i] =
            term ? stepper_evaluate(audience->stepper, (State){valuation, NULL}, term) : UNKNOWN;
        if (term && !value_term(audience->kernel, values[i], term->type)) {
            note_undecided(audience, term);
            return false;
        }
    }
    return true;
}

static bool step_in(Audience *audience, size_t valuation, Listener listener)
{
    const Machine *machine = audience->trace.machine;
    Invitation invitation = audience->invitation;
    Terms state = audience->trace.count > 0 ? trace_end(audience->trace).values : (Terms){0};
    Terms given = {invitation.inputs, invitation.operation->inputs.count};
    g_autofree Value *values = g_new(Value, state.count + given.count + 1);
    size_t place = machine_find(machine, invitation.operation->name);
    return read_values(audience, valuation, state, values) &&
           read_values(audience, valuation, given, values + state.count) &&
           stepper_step(audience->stepper, (State){valuation, values}, place, values + state.count,
                        listener);
}

Continuations animation_continue(Kernel *kernel, Trace trace, StepperSetup bounds,
                                 Invitation invitation)
{
    g_autoptr(GArray) traces = g_array_new(FALSE, FALSE, sizeof(Trace));
    g_autoptr(GArray) incidents = g_array_new(FALSE, FALSE, sizeof(Incident));
    Audience audience = {kernel, trace, invitation, .traces = traces, .incidents = incidents};
    Listener listener = {hear_transition, hear_incident, &audience};
    StepperSetup setup = bounds;
    setup.variables = trace.machine->state.variables;
    setup.operations = trace.machine->operations;
    setup.operation_count = trace.machine->operation_count;
    setup.watched = TERMS(trace.machine->state.predicate);
    if (trace.count > 0) {
        setup.assumptions = fixings_assumptions(kernel, trace.fixings);
    }
    audience.stepper = stepper_new(kernel, &setup, listener);
    size_t valuations = stepper_valuation_count(audience.stepper);
    if (trace.count > 0 && valuations == 0) {
        note_undecided(&audience, term_join(kernel, TERM_AND, setup.assumptions));
    }
    valuations = trace.count > 0 ? MIN(valuations, 1) : valuations;
    for (size_t i = 0; i < valuations && step_in(&audience, i, listener);) {
        i++;
    }
    stepper_free(audience.stepper);
    return (Continuations){kernel_copy(kernel, traces->data, traces->len, sizeof(Trace)),
                           traces->len, audience.has_more,
                           kernel_copy(kernel, incidents->data, incidents->len, sizeof(Incident)),
                           incidents->len};
}
