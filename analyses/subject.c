#include "analyses/subject.h"

#include "machine/calculus.h"
#include "machine/variables.h"

static const Term *in_state(Kernel *kernel, const Operation *operation, const Term *formula)
{
    return term_binary(kernel, TERM_AND, operation->machine->state.predicate, formula);
}

const Operation *subject_of_operation(Kernel *kernel, const Operation *operation)
{
    if (!operation->body || operation->initialises) {
        return operation->effect ? operation : NULL;
    }
    Operation subject = *operation;
    subject.effect = in_state(kernel, operation, operation->effect);
    subject.guard = subject.precondition = in_state(kernel, operation, operation->guard);
    return subject.effect && subject.guard ? kernel_copy(kernel, &subject, 1, sizeof subject)
                                           : NULL;
}

const Operation *subject_with_body(Kernel *kernel, const Operation *subject, const Action *body)
{
    const Operation *original =
        subject->machine->operations[machine_find(subject->machine, subject->name)];
    Operation *changed = kernel_copy(kernel, original, 1, sizeof *changed);
    changed->body = body;
    changed->guard = changed->effect = NULL;
    operation_calculate(kernel, changed);
    return subject_of_operation(kernel, changed);
}

static const Origin *origin_within(const Origin *origin, const Term *term)
{
    const Origin *found = origin->term == term && origin->variable_count == 0 ? origin : NULL;
    for (size_t i = 0; !found && i < origin->count; i++) {
        found = origin_within(&origin->parts[i], term);
    }
    return found;
}

const Origin *subject_origin(const Specification *specification, const Operation *operation,
                             const Term *formula)
{
    for (size_t i = 0; i < specification_passage_count(specification); i++) {
        const Passage *passage = specification_passage(specification, i);
        if (passage->operation && passage->machine == operation->machine &&
            passage->operation->name == operation->name) {
            return origin_within(&passage->origin, formula);
        }
    }
    return NULL;
}

/* The assignments to a variable: how many there are, and the last of them. */
typedef struct {
    const Term *variable;
    const Term *value; /* unless it is NULL, only those of this value count */
    size_t count;
    const Action *last;
} Writers;

static void find_writers(const Action *action, Writers *writers)
{
    size_t index = terms_find(action->variables, writers->variable);
    if (action->kind == ACTION_ASSIGN && index < action->variables.count &&
        (!writers->value || action->values.items[index] == writers->value)) {
        writers->count++;
        writers->last = action;
    }
    for (size_t i = 0; i < action->count; i++) {
        find_writers(action->parts[i], writers);
    }
}

/* The one assignment that `equation` can come from, or NULL. */
static const Action *assignment_of(Kernel *kernel, const Operation *operation, const Term *equation)
{
    Terms results = operation_results(kernel, operation);
    Terms written =
        variables_union(kernel, operation->machine->state.variables, operation->outputs);
    size_t index = terms_find(results, equation->operands[0]);
    if (index == results.count || written.items[index] == equation->operands[1]) {
        return NULL;
    }
    Writers exact = {.variable = written.items[index], .value = equation->operands[1]};
    Writers any = {.variable = written.items[index]};
    find_writers(operation->body, &exact);
    find_writers(operation->body, &any);
    return exact.count == 1 ? exact.last : any.count == 1 ? any.last : NULL;
}

Place subject_place(Kernel *kernel, const Specification *specification, const Operation *operation,
                    const Term *formula)
{
    if (!operation->body) {
        return operation->place;
    }
    const Origin *origin = subject_origin(specification, operation, formula);
    if (!origin && formula->kind == TERM_NOT) {
        origin = subject_origin(specification, operation, formula->operands[0]);
    }
    if (origin) {
        return origin->place;
    }
    Provisions invariant = operation->machine->invariant;
    for (size_t i = 0; i < invariant.count; i++) {
        if (invariant.items[i].formula == formula) {
            return invariant.items[i].place;
        }
    }
    const Action *assignment =
        formula->kind == TERM_EQUAL ? assignment_of(kernel, operation, formula) : NULL;
    return assignment ? assignment->place : operation->place;
}
