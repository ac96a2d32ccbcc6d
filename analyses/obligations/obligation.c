#include "analyses/obligation.h"

#include "analyses/domain.h"

const char *goal_kind_name(GoalKind kind)
{
    static const char *const names[] = {
        [GOAL_CONJECTURE] = "conjecture",
        [GOAL_CONSISTENT] = "consistent",
        [GOAL_EXISTS] = "exists",
        [GOAL_SATISFIABLE] = "satisfiable",
        [GOAL_TOTAL] = "total",
        [GOAL_DETERMINISTIC] = "deterministic",
        [GOAL_FEASIBLE] = "feasible",
        [GOAL_INVARIANT] = "invariant",
        [GOAL_REFINES] = "refines",
        [GOAL_ASSERTIONS] = "assertions",
        [GOAL_PARAMETERS] = "parameters",
        [GOAL_VALUES] = "values",
        [GOAL_OVERFLOW] = "overflow",
        [GOAL_DOMAIN] = "domain",
        [GOAL_INITIAL] = "initial",
        [GOAL_APPLICABLE] = "applicable",
        [GOAL_CORRECT] = "correct",
        [GOAL_FINAL] = "final",
        [GOAL_INPUTS] = "inputs",
        [GOAL_OUTPUTS] = "outputs",
        [GOAL_UNAMBIGUOUS] = "unambiguous",
        [GOAL_PRECONDITION] = "precondition",
        [GOAL_NECESSARY] = "necessary",
        [GOAL_SUFFICIENT] = "sufficient",
        [GOAL_COMPLETE] = "complete",
        [GOAL_DISJOINT] = "disjoint",
        [GOAL_EMPTY] = "empty",
        [GOAL_COVERED] = "covered",
        [GOAL_UNREACHABLE] = "unreachable",
        [GOAL_OUTSIDE] = "outside",
        [GOAL_INDUCTIVE] = "inductive",
    };
    return names[kind];
}

const char *goal_name(Kernel *kernel, const char *stem, GoalKind kind)
{
    g_autofree char *name = g_strconcat(stem, "/", goal_kind_name(kind), NULL);
    return kernel_name(kernel, name);
}

static bool conjoins(const Term *formula, const Term *part)
{
    return formula == part || (formula->kind == TERM_AND && (conjoins(formula->operands[0], part) ||
                                                             conjoins(formula->operands[1], part)));
}

/* `hypothesis` with the domain conditions of the operation's before-state, if it has that state.
 * An example needs none, since the kernel confirms no example that rests on an unspecified value.
 */
static const Term *with_conditions(Obligations obligations, Conjecture *goal,
                                   const Operation *operation, const Term *hypothesis)
{
    if (goal->denied || !operation || operation->initialises || !hypothesis ||
        !conjoins(hypothesis, operation->machine->state.predicate)) {
        return hypothesis;
    }
    const Term *conditions = domain_assume(obligations, operation->machine->state.predicate, goal);
    return conditions && !conjoins(hypothesis, conditions)
               ? term_binary(obligations.kernel, TERM_AND, hypothesis, conditions)
               : hypothesis;
}

void obligations_add(Obligations obligations, Conjecture goal, Terms hypotheses,
                     const Term *conclusion)
{
    Kernel *kernel = obligations.kernel;
    const Term *body = conclusion;
    if (hypotheses.count > 0) {
        const Term *assumed = term_join(kernel, TERM_AND, hypotheses);
        assumed = with_conditions(obligations, &goal, goal.abstract, assumed);
        assumed = with_conditions(obligations, &goal, goal.operation, assumed);
        body = term_binary(kernel, TERM_IMPLIES, assumed, body);
    }
    goal.name = goal_name(kernel, goal.name, goal.kind);
    goal.formula = term_bind(kernel, TERM_FORALL, goal.variables, body);
    if (goal.formula && goal.kind == GOAL_CONSISTENT) {
        g_array_prepend_val(obligations.goals, goal);
    } else if (goal.formula) {
        g_array_append_val(obligations.goals, goal);
    } else {
        diagnostics_error(obligations.diagnostics, goal.place, "%s cannot be stated: %s", goal.name,
                          kernel_refusal(kernel).reason);
    }
}

const Conjecture *denial_of(Kernel *kernel, const Conjecture *like, Terms variables,
                            const Term *formula)
{
    Conjecture goal = {
        .name = like->name,
        .place = like->place,
        .formula = term_bind(kernel, TERM_FORALL, variables, term_unary(kernel, TERM_NOT, formula)),
        .variables = variables,
        .kind = GOAL_SATISFIABLE,
        .denied = true,
    };
    return goal.formula ? kernel_copy(kernel, &goal, 1, sizeof goal) : NULL;
}

void goal_add_condition(Kernel *kernel, Conjecture *goal, const char *name)
{
    Names old = goal->conditions;
    const char **conditions = kernel_allocate(kernel, old.count + 1, sizeof *conditions);
    for (size_t i = 0; i <= old.count; i++) {
        conditions[i] = i < old.count ? old.items[i] : name;
    }
    goal->conditions = (Names){conditions, old.count + 1};
}
