#include "analyses/oracle/questions.h"

#include "machine/variables.h"

const Term *question_formula(Kernel *kernel, Question question)
{
    return term_bind(kernel, TERM_EXISTS, question.hidden, question.body);
}

static Terms state_before(const Operation *operation, Terms state)
{
    return operation->initialises ? (Terms){0} : state;
}

Observables oracle_observables(Kernel *kernel, const Operation *operation,
                               const Constraint *retrieve)
{
    Terms own = operation->machine->state.variables;
    Terms seen = retrieve ? terms_without(kernel, retrieve->variables, own) : own;
    Terms unseen = retrieve ? own : (Terms){0};
    return (Observables){
        .given = variables_union(kernel, state_before(operation, seen), operation->inputs),
        .results =
            variables_union(kernel, operation->outputs, operation_after(kernel, operation, seen)),
        .abstract = variables_union(kernel, state_before(operation, unseen),
                                    operation_after(kernel, operation, unseen)),
    };
}

/* A generic parameter stands for a whole given set. */
static const Term *with_carriers(Kernel *kernel, Terms generics, const Term *formula)
{
    const Term **carriers = kernel_allocate(kernel, generics.count, sizeof *carriers);
    for (size_t i = 0; i < generics.count; i++) {
        carriers[i] = term_carrier(kernel, generics.items[i]->type->parts[0]);
    }
    return machine_rename(kernel, formula, generics, (Terms){carriers, generics.count});
}

/* A precondition that only says that there are results is asked as a search for them. */
static void state_operation(Kernel *kernel, const Operation *operation, Questions *questions)
{
    const Constraint *state = &operation->machine->state;
    Terms after = operation_after(kernel, operation, state->variables);
    Question feasible = {variables_union(kernel, after, operation->outputs), operation->effect};
    questions->invariant = operation->initialises ? term_truth(kernel, true) : state->predicate;
    if (operation->precondition == question_formula(kernel, feasible)) {
        questions->precondition = feasible;
        questions->effect = operation->effect;
    } else {
        questions->precondition.body =
            formula_both(kernel, questions->invariant, operation->precondition);
        questions->effect = formula_both(kernel, questions->precondition.body, operation->effect);
    }
}

static void add_retrieve(Kernel *kernel, const Operation *operation, const Constraint *retrieve,
                         Questions *questions)
{
    const Term *before = operation->initialises ? term_truth(kernel, true) : retrieve->predicate;
    const Term *after = machine_rename(kernel, retrieve->predicate, retrieve->variables,
                                       operation_after(kernel, operation, retrieve->variables));
    questions->invariant = formula_both(kernel, before, questions->invariant);
    questions->precondition.body = formula_both(kernel, before, questions->precondition.body);
    questions->effect =
        formula_both(kernel, formula_both(kernel, before, after), questions->effect);
}

Questions questions_of(Kernel *kernel, const Operation *operation, const Constraint *retrieve)
{
    Observables observables = oracle_observables(kernel, operation, retrieve);
    const Constraint *state = &operation->machine->state;
    Questions questions = {
        .observables = observables,
        .before =
            variables_union(kernel, observables.given, state_before(operation, state->variables)),
        .after = variables_union(kernel, observables.results,
                                 operation_after(kernel, operation, state->variables)),
    };
    state_operation(kernel, operation, &questions);
    Terms generics = variables_union(kernel, operation->generics, state->generics);
    if (retrieve) {
        add_retrieve(kernel, operation, retrieve, &questions);
        generics = variables_union(kernel, generics, retrieve->generics);
    }
    questions.invariant = with_carriers(kernel, generics, questions.invariant);
    questions.precondition.body = with_carriers(kernel, generics, questions.precondition.body);
    questions.effect = with_carriers(kernel, generics, questions.effect);
    return questions;
}
