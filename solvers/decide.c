#include "solvers/decide.h"

#include "solvers/ground/replay.h"
#include "solvers/ground/search.h"
#include "solvers/ground/solution.h"

static void explain_all(Ground *ground, Lexicon lexicon)
{
    g_autoptr(GPtrArray) clauses = g_ptr_array_new();
    size_t literals = 0;
    size_t nodes = 0;
    while (!ground->workspace->stopped) {
        Literal literal = {0};
        g_ptr_array_set_size(clauses, 0);
        if (nodes < egraph_nodes(ground->egraph).count) {
            const Term *term = egraph_nodes(ground->egraph).items[nodes++]->term;
            lexicon.explain_term(lexicon.context, term, clauses);
        } else if (literals < ground->folded->len) {
            literal = g_array_index(ground->folded, Literal, literals++);
            lexicon.explain_literal(lexicon.context, literal, clauses);
        } else {
            return;
        }
        for (guint i = 0; i < clauses->len; i++) {
            if (clauses->pdata[i]) {
                ground_assume(ground, clauses->pdata[i], literal);
            }
        }
    }
}

static bool has_only_compounds(const Ground *ground, const Clause *clause)
{
    bool compound = true;
    for (size_t i = 0; compound && i < clause->count; i++) {
        Cases cases;
        compound = connective_cases(ground_literal(ground, clause->literals[i]), &cases) ||
                   ground_atom(ground, clause->literals[i])->is_folded;
    }
    return compound;
}

static void lead_by_widest(Ground *ground)
{
    const Clause *widest = NULL;
    for (guint i = 0; i < ground->asserted->len; i++) {
        const Clause *clause = ground->asserted->pdata[i];
        if (clause->count > (widest ? widest->count : 1) && has_only_compounds(ground, clause)) {
            widest = clause;
        }
    }
    sat_lead(ground->sat, widest);
}

Decision sequent_decide(Kernel *kernel, Sequent sequent, Lexicon lexicon, Terms wanted,
                        Budget *budget)
{
    Workspace workspace = workspace_open(kernel, budget);
    Ground *ground = ground_new(&workspace);
    ground->is_folded = lexicon.defines;
    for (size_t i = 0; i < sequent.count; i++) {
        ground_deny(ground, sequent.items[i]);
    }
    explain_all(ground, lexicon);
    lead_by_widest(ground);
    const Clause *empty = search_refute(ground, (Theorems){0});
    Decision decision = {.is_solved = !empty && !workspace.stopped};
    if (empty) {
        decision.theorem = replay_refutation(ground, empty);
    } else if (decision.is_solved) {
        decision.values = solution_values(ground, wanted);
    }
    ground_free(ground);
    workspace_close(&workspace);
    return decision;
}
