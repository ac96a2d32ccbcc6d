#include "solvers/ground/search.h"

#include "solvers/ground/instances/matcher.h"
#include "solvers/ground/products.h"
#include "solvers/ground/refine.h"

/* Branch and bound may never end, so instances get a turn after this many rounds of mending. */
enum { MAX_ROUNDS_OF_MENDING = 4 };

typedef struct {
    Ground *ground;
    GPtrArray *quantifiers;
    GPtrArray *pinned; /* the nodes of their ground terms */
    Agenda *agenda;
    Products *products;
    size_t rounds_of_mending; /* since instances were last looked for */
} Search;

bool fact_is_universal(const Theorem *fact)
{
    const Term *formula = theorem_formula(fact);
    return formula && formula->kind == TERM_FORALL;
}

static void compile_quantifiers(Search *search, Theorems facts)
{
    for (size_t i = 0; i < facts.count && !search->ground->workspace->stopped; i++) {
        const Quantifier *quantifier =
            fact_is_universal(facts.items[i])
                ? quantifier_compile(search->ground, facts.items[i], search->pinned)
                : NULL;
        if (quantifier) {
            g_ptr_array_add(search->quantifiers, (gpointer)quantifier);
        }
    }
}

/* Adds something that the solver's assignment does not account for. False if there is nothing. */
static bool challenge(Search *search)
{
    Nodes pinned = {(Node *const *)search->pinned->pdata, search->pinned->len};
    Picture picture = picture_take(search->ground, pinned);
    g_autoptr(GArray) refinements = refinements_find(&picture);
    bool flawed = products_find(search->products, &picture) || refinements->len > 0;
    if (flawed && search->rounds_of_mending < MAX_ROUNDS_OF_MENDING) {
        search->rounds_of_mending++;
    } else if (search->quantifiers->len > 0) {
        search->rounds_of_mending = 0;
        matcher_search(&picture, search->quantifiers, search->agenda);
    }
    picture_free(&picture);
    refinements_apply(search->ground, refinements);
    products_assert(search->products);
    return agenda_assert(search->agenda) || flawed;
}

const Clause *search_refute(Ground *ground, Theorems facts)
{
    const Clause *empty = sat_solve(ground->sat);
    if (empty) {
        return empty;
    }
    g_autoptr(GPtrArray) quantifiers = g_ptr_array_new();
    g_autoptr(GPtrArray) pinned = g_ptr_array_new();
    Search search = {ground, quantifiers, pinned, agenda_new(ground), products_new(ground), 0};
    compile_quantifiers(&search, facts);
    do {
        empty = sat_solve(ground->sat);
    } while (!empty && !ground->workspace->stopped && challenge(&search));
    products_free(search.products);
    agenda_free(search.agenda);
    return empty;
}
