/* Valuations and transitions, as closed terms. */
#include "analyses/stepper/private.h"

#include "machine/terms.h"

Terms values_write(Kernel *kernel, Terms variables, const Value *values)
{
    const Term **terms = kernel_allocate(kernel, variables.count, sizeof *terms);
    for (size_t i = 0; values && i < variables.count; i++) {
        if (!value_is_stuck(values[i])) {
            terms[i] = value_term(kernel, values[i], variables.items[i]->type);
        }
    }
    return (Terms){terms, variables.count};
}

bool transition_write(Kernel *kernel, const Machine *machine, const Transition *transition,
                      TraceStep *step)
{
    step->operation = machine->operations[transition->operation];
    step->inputs = values_write(kernel, step->operation->inputs, transition->inputs);
    step->outputs = values_write(kernel, step->operation->outputs, transition->outputs);
    step->state = values_write(kernel, machine->state.variables, transition->after.values);
    return !terms_have(step->inputs, NULL) && !terms_have(step->outputs, NULL) &&
           !terms_have(step->state, NULL);
}

/* A set that is not listed is written as what an axiom equates it with, with the others' values. */
static const Term *write_value(Stepper *stepper, const Value *row, const Term **written,
                               size_t place, size_t depth)
{
    const Valuations *valuations = &stepper->valuations;
    Terms constants = valuations->constants;
    if (written[place] || depth > constants.count) {
        return written[place];
    }
    const Term *term = valuations->definitions.items[place];
    if (!value_is_described(row[place]) || !term) {
        term = evaluator_term(stepper->evaluator, row[place], constants.items[place]->type);
        return written[place] = term;
    }
    for (size_t i = 0; term && i < constants.count; i++) {
        if (reach_includes(theory_reach(stepper->kernel, TERMS(term)), constants.items[i])) {
            const Term *value = write_value(stepper, row, written, i, depth + 1);
            term = value ? term_replace(stepper->kernel, term, constants.items[i], value) : NULL;
        }
    }
    return written[place] = term;
}

bool stepper_fixings(Stepper *stepper, size_t valuation, Fixings *fixings)
{
    const Valuations *valuations = &stepper->valuations;
    size_t count = valuations->constants.count;
    const Term **values = kernel_allocate(stepper->kernel, count, sizeof *values);
    size_t mark = evaluator_mark(stepper->evaluator);
    evaluator_set_fuel(stepper->evaluator, STEPPER_FUEL);
    bool is_written = true;
    for (size_t i = 0; is_written && i < count; i++) {
        const Value *row = &g_array_index(valuations->values, Value, valuation * count);
        is_written = write_value(stepper, row, values, i, 0) != NULL;
    }
    evaluator_release(stepper->evaluator, mark);
    if (is_written) {
        *fixings = (Fixings){
            valuations->sets, valuations->sizes, valuations->constants, {values, count}, {0}};
    }
    return is_written;
}
