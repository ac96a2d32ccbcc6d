/* What is remembered from path to path, and the groups of constraints that it goes by. */
#include "analyses/symbolic/private.h"

#include "tactics/conversion.h"

enum { STEPS_TO_SIMPLIFY = 300000 };

Walker *walker_new(Prover *prover)
{
    Walker *walker = g_new(Walker, 1);
    *walker = (Walker){
        .prover = prover,
        .kernel = prover->kernel,
        .simplifying = *prover,
        .budget = budget_for_steps(STEPS_TO_SIMPLIFY),
        .prospects = g_hash_table_new(NULL, NULL),
        .loose = g_hash_table_new(NULL, NULL),
        .meetings = g_hash_table_new(NULL, NULL),
        .fixed = g_hash_table_new(NULL, NULL),
        .outlooks = g_hash_table_new(NULL, NULL),
        .successors =
            g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
    };
    walker->simplifying.budget = &walker->budget;
    walker->simplifier = simplifier_new(&walker->simplifying, (SimplifyOptions){0});
    return walker;
}

void walker_free(Walker *walker)
{
    simplifier_free(walker->simplifier);
    g_hash_table_unref(walker->prospects);
    g_hash_table_unref(walker->loose);
    g_hash_table_unref(walker->outlooks);
    g_hash_table_unref(walker->successors);
    g_hash_table_unref(walker->meetings);
    g_hash_table_unref(walker->fixed);
    g_free(walker);
}

void walker_fix(Walker *walker, Fixings fixings)
{
    walker->is_fixed = true;
    walker->fixings = fixings;
}

const Term *walker_fixed(Walker *walker, const Term *term)
{
    Fixings fixings = walker->fixings;
    const Term *known = fixings.constants.count ? g_hash_table_lookup(walker->fixed, term) : term;
    if (known) {
        return known;
    }
    const Term *fixed = term;
    for (size_t i = 0; i < fixings.constants.count; i++) {
        const Term *value = fixings.values.items[i];
        const Term *next =
            walker_is_loose(walker, value)
                ? NULL
                : term_replace(walker->kernel, fixed, fixings.constants.items[i], value);
        fixed = next ? next : fixed;
    }
    g_hash_table_insert(walker->fixed, (void *)term, (void *)fixed);
    return fixed;
}

/* The budget is its own, as what a spent one left unsimplified would be remembered. */
const Term *walker_simplify(Walker *walker, const Term *term)
{
    if (!term || term->count == 0) {
        return term;
    }
    walker->budget = budget_for_steps(STEPS_TO_SIMPLIFY);
    const Theorem *equation = simplifier_term(walker->simplifier, term);
    budget_spend(walker->prover->budget, STEPS_TO_SIMPLIFY - walker->budget.steps);
    return converted(term, equation);
}

static bool reaches_loose(Kernel *kernel, const Term *constraint)
{
    Reach reach = theory_reach(kernel, TERMS(constraint));
    bool is_loose = constraint->generic;
    for (size_t i = 0; i < reach.given.count; i++) {
        is_loose |= !reach.given.items[i]->free;
    }
    for (size_t i = 0; i < reach.symbol_count; i++) {
        is_loose |= reach.symbols[i]->kind == SYMBOL_CONSTANT;
    }
    return is_loose;
}

bool walker_is_loose(Walker *walker, const Term *constraint)
{
    void *answer = NULL;
    if (!g_hash_table_lookup_extended(walker->loose, constraint, NULL, &answer)) {
        answer = reaches_loose(walker->kernel, constraint) ? walker : NULL;
        g_hash_table_insert(walker->loose, (void *)constraint, answer);
    }
    return answer != NULL;
}

static size_t leader_of(const size_t *leaders, size_t place)
{
    while (leaders[place] != place) {
        place = leaders[place];
    }
    return place;
}

/* Joins the constraint at `place` to the first that had `link`. */
static void join_by(GHashTable *firsts, const void *link, size_t *leaders, size_t place)
{
    const size_t *first = g_hash_table_lookup(firsts, link);
    if (!first) {
        g_hash_table_insert(firsts, (void *)link, &leaders[place]);
        return;
    }
    size_t one = leader_of(leaders, *first);
    size_t other = leader_of(leaders, place);
    leaders[MAX(one, other)] = MIN(one, other);
}

/* Axioms may tie any constants and given sets together, so all loose constraints are one group. */
GPtrArray *walker_group(Walker *walker, Terms constraints)
{
    g_autoptr(GHashTable) firsts = g_hash_table_new(NULL, NULL);
    g_autofree size_t *leaders = g_new(size_t, constraints.count + 1);
    for (size_t i = 0; i < constraints.count; i++) {
        leaders[i] = i;
        Terms unknowns = term_variables(walker->kernel, TERMS(constraints.items[i]));
        for (size_t j = 0; j < unknowns.count; j++) {
            join_by(firsts, unknowns.items[j], leaders, i);
        }
        if (walker_is_loose(walker, constraints.items[i])) {
            join_by(firsts, walker, leaders, i);
        }
    }
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autofree GPtrArray **led = g_new0(GPtrArray *, constraints.count + 1);
    for (size_t i = 0; i < constraints.count; i++) {
        size_t leader = leader_of(leaders, i);
        if (!led[leader]) {
            led[leader] = g_ptr_array_new();
            g_ptr_array_add(groups, led[leader]);
        }
        g_ptr_array_add(led[leader], (void *)constraints.items[i]);
    }
    return groups;
}
