#include "analyses/health.h"

#include "machine/variables.h"

static Conjecture goal_of(Kernel *kernel, const Operation *operation, GoalKind kind,
                          Terms variables)
{
    return (Conjecture){
        .name = operation->name,
        .place = operation->place,
        .variables = variables_union(kernel, operation->generics, variables),
        .kind = kind,
        .operation = operation,
        .denied = kind == GOAL_SATISFIABLE,
    };
}

static void add_exists(Obligations obligations, const Operation *operation)
{
    Kernel *kernel = obligations.kernel;
    Terms made = variables_union(kernel, operation->machine->state.variables, operation->inputs);
    made = variables_union(kernel, made, operation->outputs);
    const Term *initial =
        term_binary(kernel, TERM_AND, operation->machine->state.predicate, operation->effect);
    obligations_add(obligations, goal_of(kernel, operation, GOAL_EXISTS, (Terms){0}), (Terms){0},
                    term_bind(kernel, TERM_EXISTS, made, initial));
}

static void add_satisfiable(Obligations obligations, const Operation *operation)
{
    Kernel *kernel = obligations.kernel;
    Terms all = operation_variables(kernel, operation);
    obligations_add(obligations, goal_of(kernel, operation, GOAL_SATISFIABLE, all),
                    TERMS(operation->machine->state.predicate),
                    term_unary(kernel, TERM_NOT, operation->effect));
}

static void add_enabled(Obligations obligations, const Operation *operation, GoalKind kind,
                        const Term *condition)
{
    Kernel *kernel = obligations.kernel;
    const Term *hypotheses[] = {operation->machine->state.predicate, condition};
    obligations_add(
        obligations, goal_of(kernel, operation, kind, operation_givens(kernel, operation)),
        (Terms){hypotheses, condition->kind == TERM_TRUE ? 1 : 2}, operation->precondition);
}

/* The second outcome has one more prime on each name. */
static void add_deterministic(Obligations obligations, const Operation *operation)
{
    Kernel *kernel = obligations.kernel;
    Terms first = operation_results(kernel, operation);
    Terms taken = variables_union(kernel, operation_givens(kernel, operation), first);
    Terms second = machine_apart(kernel, first, taken);
    taken = variables_union(kernel, taken, second);
    const Term *again = machine_rename(kernel, operation->effect, first, second);
    obligations_add(obligations, goal_of(kernel, operation, GOAL_DETERMINISTIC, taken),
                    TERMS(operation->machine->state.predicate, operation->effect, again),
                    formula_equations(kernel, first, second));
}

void health_obligations(Obligations obligations, const Operation *operation, GoalKinds kinds)
{
    if (operation->initialises) {
        if (goal_kinds_have(kinds, GOAL_EXISTS)) {
            add_exists(obligations, operation);
        }
        return;
    }
    if (goal_kinds_have(kinds, GOAL_SATISFIABLE)) {
        add_satisfiable(obligations, operation);
    }
    if (goal_kinds_have(kinds, GOAL_TOTAL)) {
        add_enabled(obligations, operation, GOAL_TOTAL, operation->declared_inputs);
    }
    if (goal_kinds_have(kinds, GOAL_DETERMINISTIC)) {
        add_deterministic(obligations, operation);
    }
    if (goal_kinds_have(kinds, GOAL_FEASIBLE)) {
        add_enabled(obligations, operation, GOAL_FEASIBLE, operation->guard);
    }
}

void consistency_obligation(Obligations obligations, Place place)
{
    if (theory_axioms(obligations.kernel).count > 0) {
        Conjecture goal = {
            .name = "axioms", .place = place, .kind = GOAL_CONSISTENT, .denied = true};
        obligations_add(obligations, goal, (Terms){0}, term_truth(obligations.kernel, false));
    }
}
