#include "analyses/explanation/clash.h"

#include "analyses/ask_private.h"
#include "machine/terms.h"

enum { MAX_CLASH = 8, STEPS_A_PROOF = 150000 };

typedef struct {
    Kernel *kernel;
    Situation *situation;
    const Prover *prover;
    const Tactic *tactic;
    GArray *conjuncts;
    Axioms axioms; /* that the latest proof used */
} Reduction;

/* The conjuncts of `whole`, under its existentials, but for those that are plainly true. */
static void gather(Reduction *reduction, Conjunct whole)
{
    Kernel *kernel = reduction->kernel;
    const Specification *specification = reduction->prover->specification;
    g_autoptr(GPtrArray) taken = terms_array(term_variables(kernel, TERMS(whole.formula)));
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Conjunct));
    conjunct_split(kernel, specification, whole, TERM_AND, parts);
    for (size_t i = 0; i < parts->len; i++) {
        Conjunct part = g_array_index(parts, Conjunct, i);
        if (part.formula->kind == TERM_EXISTS && !budget_is_spent(reduction->situation->budget)) {
            part = conjunct_open(kernel, specification, part, taken);
            conjunct_split(kernel, specification, part, TERM_AND, parts);
        } else if (!situation_affirms(reduction->situation, part.formula)) {
            g_array_append_val(reduction->conjuncts, part);
        }
    }
}

/* The claim that `conjuncts` clash. Its formula is NULL if it cannot be stated. */
static Conjecture claim_of(const Reduction *reduction, const GArray *conjuncts)
{
    Kernel *kernel = reduction->kernel;
    g_autofree const Term **formulas = g_new(const Term *, conjuncts->len);
    for (size_t i = 0; i < conjuncts->len; i++) {
        formulas[i] = g_array_index(conjuncts, Conjunct, i).formula;
    }
    const Term *all = term_join(kernel, TERM_AND, (Terms){formulas, conjuncts->len});
    all = situation_statement(reduction->situation, all);
    const Conjecture *goal = reduction->prover->conjecture;
    Conjecture claim = {.name = "clash", .place = goal->place, .kind = goal->kind};
    if (all) {
        claim.variables = term_variables(kernel, TERMS(all));
        claim.formula =
            term_bind(kernel, TERM_FORALL, claim.variables, term_unary(kernel, TERM_NOT, all));
    }
    return claim;
}

/* Or NULL. */
static const Verdict *prove_clash(const Reduction *reduction, const GArray *conjuncts)
{
    Conjecture claim = claim_of(reduction, conjuncts);
    if (!claim.formula) {
        return NULL;
    }
    Budget budget = budget_part(reduction->situation->budget, STEPS_A_PROOF);
    Prover prover = prover_for(reduction->prover, &claim, &budget);
    prover.kernel_only = true;
    prover.precedents = (Precedents){0};
    const Verdict *verdict = ask_tactic(&prover, reduction->tactic);
    return verdict && verdict->kind == VERDICT_PROVED ? verdict : NULL;
}

/* Leaves out `count` conjuncts from `first` on, if the others are proved to clash. */
static bool try_without(Reduction *reduction, guint first, guint count)
{
    g_autoptr(GArray) rest = g_array_copy(reduction->conjuncts);
    g_array_remove_range(rest, first, count);
    const Verdict *proof = rest->len > 0 ? prove_clash(reduction, rest) : NULL;
    if (!proof) {
        return false;
    }
    g_array_remove_range(reduction->conjuncts, first, count);
    reduction->axioms = proof->assumes;
    return true;
}

/* Tries to leave out halves, then quarters, and at last single conjuncts. If neither half can go,
 * and many conjuncts are not proved to clash even all together, smaller cuts are hopeless. */
static void reduce(Reduction *reduction)
{
    const GArray *conjuncts = reduction->conjuncts;
    guint all = conjuncts->len;
    for (guint size = all; size > 1;) {
        bool is_first = size == all;
        size = (MIN(size, conjuncts->len) + 1) / 2;
        guint first = 0;
        while (first < conjuncts->len && !budget_is_spent(reduction->situation->budget)) {
            if (!try_without(reduction, first, MIN(size, conjuncts->len - first))) {
                first += size;
            }
        }
        if (is_first && conjuncts->len == all && all > MAX_CLASH &&
            !prove_clash(reduction, conjuncts)) {
            return;
        }
    }
}

GArray *clash_find(Situation *situation, const Prover *prover, const Tactic *tactic, Conjunct whole,
                   Axioms axioms)
{
    GArray *clash = g_array_new(FALSE, FALSE, sizeof(Conjunct));
    Reduction reduction = {situation->kernel, situation, prover, tactic, clash, axioms};
    gather(&reduction, whole);
    reduce(&reduction);
    size_t own = clash->len;
    for (size_t i = 0; i < reduction.axioms.count && clash->len <= MAX_CLASH; i++) {
        Conjunct axiom;
        if (conjunct_of_axiom(situation->kernel, prover->specification, reduction.axioms.items[i],
                              &axiom)) {
            g_array_append_val(clash, axiom);
        }
    }
    if (clash->len > MAX_CLASH) {
        /* The axioms hold throughout the specification, so the conjuncts still clash unaided. */
        g_array_set_size(clash, own <= MAX_CLASH ? (guint)own : 0);
    }
    return clash;
}
