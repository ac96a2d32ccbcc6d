/* What an objective asks of a step: as a mission to search for, and as goals that deny it. */
#include "analyses/testgen/scout/private.h"

#include "analyses/conjunct.h"
#include "analyses/induction.h"

/* Of its wish, its formula and, for an operation with a body, the precondition. */
static GPtrArray *objective_conjuncts(const Prover *prover, Objective objective)
{
    GPtrArray *conjuncts = g_ptr_array_new();
    conjuncts_collect(prover, objective.wish, conjuncts);
    conjuncts_collect(prover, objective.formula, conjuncts);
    if (objective.operation && objective.operation->body) {
        conjuncts_collect(prover, objective.operation->precondition, conjuncts);
    }
    return conjuncts;
}

Mission mission_of(const World *world, Objective objective, Arrival *arrival, size_t depth)
{
    g_autoptr(GPtrArray) conjuncts = objective_conjuncts(world->prover, objective);
    return (Mission){objective, arrival, terms_keep(world->kernel, conjuncts), depth, NULL};
}

const Term *objective_step(const Prover *prover, const Term *invariant, Objective objective)
{
    const Operation *operation = objective.operation;
    objective.wish = NULL;
    g_autoptr(GPtrArray) conjuncts = objective_conjuncts(prover, objective);
    g_ptr_array_insert(conjuncts, 0, (void *)invariant);
    if (operation->effect) {
        g_ptr_array_add(conjuncts, (void *)operation->effect);
    }
    return term_join(prover->kernel, TERM_AND, terms_view(conjuncts));
}

static bool add_inductive_goals(const Prover *prover, const Machine *machine, const char *stem,
                                const Term *strengthening, GArray *findings)
{
    g_autoptr(GArray) goals = g_array_new(FALSE, FALSE, sizeof(Conjecture));
    Obligations obligations = {prover->kernel, goals, diagnostics_new(), prover->specification};
    induction_obligations(obligations, machine, strengthening);
    bool are_stated = diagnostics_error_count(obligations.diagnostics) == 0;
    diagnostics_free(obligations.diagnostics);
    for (guint i = 0; i < goals->len; i++) {
        Finding finding = {.goal = g_array_index(goals, Conjecture, i)};
        g_autofree char *name = g_strconcat(stem, "/", finding.goal.name, NULL);
        finding.goal.name = kernel_name(prover->kernel, name);
        g_array_append_val(findings, finding);
    }
    return are_stated;
}

GArray *unreachability_goals(const Prover *prover, const Machine *machine, Objective objective,
                             const Term *strengthening)
{
    Kernel *kernel = prover->kernel;
    const Operation *operation = objective.operation;
    const char *stem = objective.name ? objective.name : operation->name;
    const Term *step = objective_step(prover, machine->state.predicate, objective);
    step = strengthening ? term_binary(kernel, TERM_AND, strengthening, step) : step;
    Finding emptiness =
        finding_open(kernel, operation, stem, GOAL_UNREACHABLE,
                     operation_variables(kernel, operation), term_unary(kernel, TERM_NOT, step));
    g_autoptr(GArray) findings = g_array_new(FALSE, FALSE, sizeof(Finding));
    g_array_append_val(findings, emptiness);
    return !strengthening || add_inductive_goals(prover, machine, stem, strengthening, findings)
               ? g_steal_pointer(&findings)
               : NULL;
}
