#include "analyses/ask_private.h"

#include "machine/variables.h"
#include "tactics/counterexample.h"

Prover prover_for(const Prover *prover, const Conjecture *goal, Budget *budget)
{
    Prover own = *prover;
    own.conjecture = goal;
    own.budget = budget;
    own.normal_forms = NULL;
    return own;
}

Prover prover_aside(const Prover *prover, const char *name, Budget *budget)
{
    Conjecture goal = {.name = name, .formula = term_truth(prover->kernel, true)};
    Prover own = *prover;
    own.budget = budget;
    own.finders = NULL;
    own.conjecture = kernel_copy(prover->kernel, &goal, 1, sizeof goal);
    return own;
}

const Verdict *ask_tactic(Prover *prover, const Tactic *tactic)
{
    Diagnostics *ignored = diagnostics_new();
    const Verdict *verdict = script_run(tactic, prover, NULL, ignored).verdict;
    diagnostics_free(ignored);
    return verdict;
}

const Verdict *ask_for_proof(Prover *prover, Effort effort)
{
    const Term *formula = prover->conjecture->formula;
    const Theorem *proof =
        auto_prove(prover, SEQUENT(consequent(formula)), (AutoOptions){.effort = effort});
    return proof ? verdict_proved(prover->kernel, formula, proof) : NULL;
}

const Verdict *ask_for_refutation(Prover *prover, Method method, const Term *wish)
{
    wish = wish ? wish : term_truth(prover->kernel, true);
    const Counterexample *found = method == METHOD_SEARCH ? counterexample_search(prover, wish)
                                                          : counterexample_construct(prover, wish);
    return found ? found->verdict : NULL;
}

bool is_refuted_by(const Prover *prover, const Term *formula, Terms known, uint64_t steps)
{
    Kernel *kernel = prover->kernel;
    if (!formula) {
        return false;
    }
    g_autofree Literal *literals = g_new(Literal, known.count + 1);
    g_autofree bool *is_used = g_new0(bool, known.count + 1);
    size_t count = 0;
    literals[count++] = antecedent(formula);
    for (size_t next = 0; next < count; next++) {
        Terms variables = term_variables(kernel, TERMS(literals[next].formula));
        for (size_t i = 0; i < known.count; i++) {
            if (!is_used[i] && variables_occur(variables, known.items[i])) {
                is_used[i] = true;
                literals[count++] = antecedent(known.items[i]);
            }
        }
    }
    Budget budget = budget_for_steps(steps);
    Prover own = prover_aside(prover, "refutation", &budget);
    return auto_prove(&own, (Sequent){literals, count}, (AutoOptions){.effort = EFFORT_ALONE});
}
