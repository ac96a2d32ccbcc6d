/* The classes outside a precondition: one for each conjunct, in which it alone is false. */
#include "analyses/partial_private.h"
#include "analyses/partition/private.h"
#include "machine/terms.h"
#include "tactics/tidy.h"

typedef struct {
    Splitter *splitter;
    const Term *invariant;
    Known *known;    /* the invariant and the precondition */
    Facts conjuncts; /* each proved from those two */
} Breaker;

static bool is_conjunct(const Fact *fact)
{
    return fact->state == FACT_WHOLE;
}

/* No test can give an infinite set, or a value outside the set that the operation is generic in. */
static bool is_breakable(const Operation *operation, const Term *formula)
{
    if (formula->kind != TERM_MEMBER) {
        return formula->kind != TERM_FINITE;
    }
    const Term *set = formula->operands[1];
    while (set->kind == TERM_POWER || set->kind == TERM_FINITE_SUBSETS) {
        set = set->operands[0];
    }
    return !term_is_carrier(set) && !terms_have(operation->generics, set);
}

/* Whether `term` has a partial operator that `broken` is what keeps inside its domain. */
static bool is_guarded(const Breaker *breaker, const Term *term, const GPtrArray *kept,
                       const Term *broken, GHashTable *seen)
{
    Splitter *splitter = breaker->splitter;
    Kernel *kernel = splitter->kernel;
    if (!g_hash_table_add(seen, (void *)term)) {
        return false;
    }
    const Term *condition = term->loose == 0 && partial_is(term)
                                ? partial_condition(kernel, breaker->known, term)
                                : NULL;
    if (condition) {
        const Term *earlier = term_join(kernel, TERM_AND, terms_keep(kernel, kept));
        const Term *denied = term_unary(kernel, TERM_NOT, broken);
        if (splitter_attempt(splitter, TERMS(earlier, denied, condition), (Terms){0})) {
            return true;
        }
    }
    for (size_t i = 0; i < term->count; i++) {
        if (is_guarded(breaker, term->operands[i], kept, broken, seen)) {
            return true;
        }
    }
    return false;
}

/* Where x ∉ dom f, the conjunct f x > 0 neither holds nor fails, and no data could show it to. */
static const Term *other_conjuncts(const Breaker *breaker, const Fact *broken)
{
    Kernel *kernel = breaker->splitter->kernel;
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    g_ptr_array_add(kept, (void *)breaker->invariant);
    Facts all = breaker->conjuncts;
    for (const Fact *fact = all.items; fact < all.items + all.count; fact++) {
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        if (fact != broken && is_conjunct(fact) &&
            !is_guarded(breaker, fact->formula, kept, broken->formula, seen)) {
            g_ptr_array_add(kept, (void *)fact->formula);
        }
    }
    return term_join(kernel, TERM_AND, terms_keep(kernel, kept));
}

/* The root assumes what still holds, and its one child that the conjunct does not. */
static Branching *break_conjunct(const Breaker *breaker, const Fact *broken)
{
    Splitter *splitter = breaker->splitter;
    Kernel *kernel = splitter->kernel;
    Branching *root = kernel_allocate(kernel, 1, sizeof *root);
    root->assumption = other_conjuncts(breaker, broken);
    Fact rest = {root->assumption, .proof = rule_assume(kernel, root->assumption),
                 .is_background = true};
    root->facts = facts_insert(splitter, (Facts){0}, 0, rest);

    const Term *denial = term_unary(kernel, TERM_NOT, broken->formula);
    Fact denied = {denial, .proof = rule_assume(kernel, denial), .is_added = true};
    Branching *child = kernel_allocate(kernel, 1, sizeof *child);
    *child = (Branching){
        .parent = root,
        .assumption = denial,
        .facts = facts_insert(splitter, root->facts, root->facts.count, denied),
        .role = CLASS_INVALID,
        .exclusion = rule_connective(kernel, antecedent(denial), THEOREMS(broken->proof)),
    };
    return child;
}

/* precondition ⊢ those of the inputs' declarations that it states in all its cases. */
static const Theorem *stated_declarations(Kernel *kernel, const Operation *operation)
{
    g_autoptr(GPtrArray) declarations = g_ptr_array_new();
    formula_add_parts(declarations, TERM_AND, operation->declared_inputs);
    const Theorem *all = NULL;
    for (guint i = 0; i < declarations->len; i++) {
        const Theorem *one = derive_stated(kernel, operation->precondition, declarations->pdata[i]);
        if (one) {
            all = all ? derive_conjunction(kernel, all, one) : one;
        }
    }
    return all ? all : derive_truth(kernel);
}

/* invariant, precondition ⊢ the inputs' declarations ∧ the rest, tidied; or NULL. The declarations
 * are kept apart, or the tidying would drop n? ∈ ℕ beside n? > 5, and n? = -1 would break only one.
 */
static const Theorem *calculate(Splitter *splitter)
{
    Kernel *kernel = splitter->kernel;
    const Operation *operation = splitter->operation;
    const Term *invariant = operation->machine->state.predicate;
    const Theorem *precondition = rule_assume(kernel, operation->precondition);
    const Theorem *declared = stated_declarations(kernel, operation);
    const Theorem *context = derive_conjunction(kernel, rule_assume(kernel, invariant), declared);
    if (!context) {
        return NULL;
    }
    Budget budget = budget_for_steps(STEPS_PER_SECOND);
    Prover prover = *splitter->prover;
    prover.budget = &budget;
    const Term *known = theorem_formula(context);
    const Theorem *rest =
        derive_transport(kernel, precondition, tidy(&prover, known, operation->precondition));
    if (rest && sequent_has(theorem_sequent(rest), antecedent(known))) {
        rest = rule_cut(kernel, known, context, rest);
    }
    return derive_conjunction(kernel, declared, rest);
}

void invalid_branchings(Splitter *splitter, Seeker *seeker, GPtrArray *branchings)
{
    Kernel *kernel = splitter->kernel;
    const Operation *operation = splitter->operation;
    if (operation->initialises) {
        return;
    }
    const Term *invariant = operation->machine->state.predicate;
    const Theorem *calculated = calculate(splitter);
    if (!calculated) {
        return;
    }
    g_autoptr(Known) known = known_new(kernel, splitter->prover->specification);
    known_add(known, invariant, NULL);
    known_add(known, theorem_formula(calculated), NULL);
    Fact whole = {theorem_formula(calculated), .proof = calculated};
    Breaker breaker = {splitter, invariant, known, facts_insert(splitter, (Facts){0}, 0, whole)};
    for (size_t i = 0; i < breaker.conjuncts.count; i++) {
        const Fact *fact = &breaker.conjuncts.items[i];
        if (is_conjunct(fact) && is_breakable(operation, fact->formula) &&
            seeker_touches(seeker, fact->formula)) {
            g_ptr_array_add(branchings, break_conjunct(&breaker, fact));
        }
    }
}
