#include "analyses/induction.h"

#include "analyses/b.h"
#include "machine/variables.h"

static void add_inductive(Obligations obligations, const Operation *operation,
                          const Term *invariant)
{
    Kernel *kernel = obligations.kernel;
    Constraint state = operation->machine->state;
    Terms variables = operation_variables(kernel, operation);
    Conjecture goal = {
        .name = operation->name,
        .place = operation->place,
        .variables = variables_union(kernel, operation->generics, variables),
        .kind = GOAL_INDUCTIVE,
        .operation = operation,
    };
    if (operation->initialises) {
        obligations_add(obligations, goal, TERMS(state.predicate, operation->effect), invariant);
        return;
    }
    obligations_add(
        obligations, goal, TERMS(state.predicate, invariant, operation->effect),
        machine_rename(kernel, invariant, state.variables, machine_after(kernel, state.variables)));
}

void induction_obligations(Obligations obligations, const Machine *machine, const Term *invariant)
{
    for (size_t i = 0; i < machine->operation_count; i++) {
        const Operation *operation = machine->operations[i];
        (operation->body ? b_inductive_obligation : add_inductive)(obligations, operation,
                                                                   invariant);
    }
}

bool goal_is_about_states(const Conjecture *goal, const Machine *machine)
{
    const Operation *operation = goal->operation;
    if (goal->denied || (operation ? operation->initialises : goal->kind != GOAL_ASSERTIONS)) {
        return false;
    }
    return !operation ||
           !variables_first_outside(operation->machine->state.variables, machine->state.variables);
}

void induction_assume(Kernel *kernel, const Machine *machine, const Term *invariant,
                      const char *name, Conjecture *goal)
{
    if (goal->kind == GOAL_INDUCTIVE || !goal_is_about_states(goal, machine) ||
        !variables_cover(kernel, goal->variables, invariant)) {
        return;
    }
    const Term *body = term_open(kernel, goal->formula, goal->variables);
    const Term *hypothesis = invariant;
    if (body->kind == TERM_IMPLIES) {
        hypothesis = term_binary(kernel, TERM_AND, body->operands[0], invariant);
        body = body->operands[1];
    }
    const Term *formula = term_bind(kernel, TERM_FORALL, goal->variables,
                                    term_binary(kernel, TERM_IMPLIES, hypothesis, body));
    if (!formula) {
        return;
    }
    goal->formula = formula;
    goal_add_condition(kernel, goal, name);
}
