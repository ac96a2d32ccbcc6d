#include "solvers/refute.h"

#include "solvers/ground/replay.h"
#include "solvers/ground/search.h"

static void assert_given(Ground *ground, Theorems facts, Instances hints)
{
    Workspace *workspace = ground->workspace;
    for (size_t i = 0; i < facts.count && !workspace->stopped; i++) {
        if (!fact_is_universal(facts.items[i])) {
            ground_assert(ground, theorem_formula(facts.items[i]), facts.items[i], (Terms){0}, 0);
        }
    }
    for (size_t i = 0; i < hints.count && !workspace->stopped; i++) {
        Instance hint = hints.items[i];
        if (hint.fact < facts.count && fact_is_universal(facts.items[hint.fact])) {
            const Theorem *fact = facts.items[hint.fact];
            const Term *formula = term_open(workspace->kernel, theorem_formula(fact), hint.values);
            ground_assert(ground, formula, fact, hint.values, 0);
        }
    }
}

const Theorem *problem_refute(Kernel *kernel, const Problem *problem, Instances hints,
                              Budget *budget)
{
    Workspace workspace = workspace_open(kernel, budget);
    Ground *ground = ground_new(&workspace);
    assert_given(ground, problem->facts, hints);
    const Clause *empty = search_refute(ground, problem->facts);
    const Theorem *theorem = empty ? replay_refutation(ground, empty) : NULL;
    ground_free(ground);
    workspace_close(&workspace);
    return theorem;
}
