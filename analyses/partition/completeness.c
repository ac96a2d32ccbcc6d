/* That the leaves cover the operation: each split's cases cover what it splits. */
#include "analyses/partition/findings.h"

typedef struct {
    const Branching *tree;
    const Term *disjunction;
    GHashTable *members; /* from a leaf's predicate to predicate ⊢ disjunction */
} Union;

/* Gives formula ⊢ effect. `inside` is formula ⊢ disjunction, and is noted for each leaf. */
static const Theorem *take_apart(Kernel *kernel, const Union *whole, const Term *formula,
                                 const Theorem *inside)
{
    if (formula->kind == TERM_FALSE) {
        return rule_connective(kernel, antecedent(formula), (Theorems){0});
    }
    if (formula->kind != TERM_OR) {
        g_hash_table_insert(whole->members, (void *)formula, (void *)inside);
        return derive_conjunct(kernel, rule_assume(kernel, formula), 0);
    }
    const Theorem *sides[2];
    for (size_t i = 0; i < 2; i++) {
        const Term *side = formula->operands[i];
        const Theorem *step =
            rule_connective(kernel, consequent(formula), THEOREMS(rule_assume(kernel, side)));
        sides[i] = take_apart(kernel, whole, side, rule_cut(kernel, formula, step, inside));
    }
    return rule_connective(kernel, antecedent(formula), (Theorems){sides, 2});
}

/* What one split misses, the classes of another may have. */
static const Theorem *search_for_cover(Climb *climb, const Union *whole, const Branching *branching)
{
    Kernel *kernel = climb->kernel;
    const Term **cases = kernel_allocate(kernel, branching->count, sizeof *cases);
    for (size_t i = 0; i < branching->count; i++) {
        cases[i] = branching->children[i]->assumption;
    }
    Terms conclusions = {cases, branching->count};
    const Term *any = term_join(kernel, TERM_OR, conclusions);
    Terms known = facts_related(kernel, branching->facts, any, (Terms){0});
    const Theorem *theorem = climb_search(climb, known, conclusions);
    if (!theorem && climb->effort != EFFORT_ALONE) {
        theorem = climb_search(climb, known, TERMS(whole->disjunction));
    }
    return theorem;
}

/* The assumptions of `branching` and those above it ⊢ disjunction. */
static const Theorem *lies_in_union(Climb *climb, const Union *whole, const Branching *branching)
{
    Kernel *kernel = climb->kernel;
    if (branching->emptiness) {
        return facts_discharge(kernel, branching->facts, branching->emptiness);
    }
    if (branching->count == 0) {
        const Term *predicate = branching->leaf->predicate;
        return rule_cut(kernel, predicate, summary_prove(kernel, branching),
                        g_hash_table_lookup(whole->members, predicate));
    }
    const Theorem *theorem = facts_discharge(
        kernel, branching->facts,
        branching->cover ? branching->cover : search_for_cover(climb, whole, branching));
    for (size_t i = 0; theorem && i < branching->count; i++) {
        const Branching *child = branching->children[i];
        if (sequent_has(theorem_sequent(theorem), consequent(child->assumption))) {
            theorem =
                rule_cut(kernel, child->assumption, theorem, lies_in_union(climb, whole, child));
        }
    }
    return theorem;
}

static const Theorem *prove_complete(Climb *climb, void *context)
{
    Kernel *kernel = climb->kernel;
    const Union *whole = context;
    const Term *claim = term_equation(kernel, whole->tree->assumption, whole->disjunction);
    if (!claim) {
        return NULL;
    }
    const Theorem *sound =
        take_apart(kernel, whole, whole->disjunction, rule_assume(kernel, whole->disjunction));
    return rule_connective(kernel, consequent(claim),
                           THEOREMS(lies_in_union(climb, whole, whole->tree), sound));
}

Finding partition_completeness(Prover *prover, const Partition *partition)
{
    Kernel *kernel = prover->kernel;
    const Operation *operation = partition->operation;
    g_autoptr(GPtrArray) predicates = g_ptr_array_new();
    for (size_t i = 0; i < partition->leaves.count; i++) {
        const TestClass *leaf = partition->leaves.items[i];
        if (!leaf->emptiness && leaf->role != CLASS_INVALID) {
            g_ptr_array_add(predicates, (void *)leaf->predicate);
        }
    }
    g_autoptr(GHashTable) members = g_hash_table_new(NULL, NULL);
    Union whole = {partition->tree, term_join(kernel, TERM_OR, terms_keep(kernel, predicates)),
                   members};
    Finding finding = finding_open(kernel, operation, operation->name, GOAL_COMPLETE,
                                   operation_variables(kernel, operation),
                                   term_equation(kernel, operation->effect, whole.disjunction));
    finding_settle(prover, &finding, prove_complete, &whole);
    return finding;
}
