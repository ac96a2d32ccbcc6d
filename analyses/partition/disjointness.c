/* That the leaves are disjoint: for each two children A and B of a split, it is not so that one of
 * A's leaves holds of some results and one of B's of some others. */
#include "analyses/partition/findings.h"
#include "analyses/situation.h"
#include "machine/variables.h"

static bool is_live_leaf(const Branching *branching)
{
    return branching->count == 0 && !branching->emptiness;
}

typedef struct {
    Kernel *kernel;
    Terms results;
    Terms others;       /* a second copy of those */
    GHashTable *unions; /* from a Branching to the disjunction of its live leaves, if it has any */
    GPtrArray *pairs;   /* two Branchings for each conjunct of the claim */
    GPtrArray *claims;  /* those conjuncts */
    GHashTable *proofs; /* from a conjunction of facts to the proof that they contradict */
    GHashTable *separated; /* from a claim to its proof */
} Separation;

static const Term *again(const Separation *separation, const Term *formula)
{
    return machine_rename(separation->kernel, formula, separation->results, separation->others);
}

static const Term *union_of(const Separation *separation, const Branching *branching)
{
    return g_hash_table_lookup(separation->unions, branching);
}

static void add_pairs(const Separation *separation, const GPtrArray *siblings)
{
    Kernel *kernel = separation->kernel;
    for (guint j = 1; j < siblings->len; j++) {
        const Term *second = again(separation, union_of(separation, siblings->pdata[j]));
        for (guint i = 0; i < j; i++) {
            const Term *both =
                term_binary(kernel, TERM_AND, union_of(separation, siblings->pdata[i]), second);
            g_ptr_array_add(separation->pairs, siblings->pdata[i]);
            g_ptr_array_add(separation->pairs, siblings->pdata[j]);
            g_ptr_array_add(separation->claims, (void *)term_unary(kernel, TERM_NOT, both));
        }
    }
}

static void state_separation(const Separation *separation, const Branching *branching)
{
    Kernel *kernel = separation->kernel;
    g_autoptr(GPtrArray) live = g_ptr_array_new();
    g_autoptr(GPtrArray) unions = g_ptr_array_new();
    if (is_live_leaf(branching)) {
        g_ptr_array_add(unions, (void *)branching->leaf->predicate);
    }
    for (size_t i = 0; i < branching->count; i++) {
        state_separation(separation, branching->children[i]);
        if (g_hash_table_contains(separation->unions, branching->children[i])) {
            g_ptr_array_add(live, branching->children[i]);
            g_ptr_array_add(unions, (void *)union_of(separation, branching->children[i]));
        }
    }
    add_pairs(separation, live);
    if (unions->len > 0) {
        g_hash_table_insert(separation->unions, (void *)branching,
                            (void *)term_join(kernel, TERM_OR, terms_keep(kernel, unions)));
    }
}

/* Notes predicate ⊢ …, which is `theorem` without the facts of `branching`, for each live leaf. */
static void lift_to_leaves(Kernel *kernel, const Branching *branching, const Theorem *theorem,
                           GHashTable *lifted)
{
    if (is_live_leaf(branching)) {
        g_hash_table_insert(lifted, (void *)branching->leaf->predicate,
                            (void *)summary_lift(kernel, branching, theorem));
    }
    for (size_t i = 0; i < branching->count; i++) {
        lift_to_leaves(kernel, branching->children[i], theorem, lifted);
    }
}

static const Theorem *in_each_case(Kernel *kernel, const Term *formula, GHashTable *lifted)
{
    if (formula->kind != TERM_OR) {
        return g_hash_table_lookup(lifted, formula);
    }
    return rule_connective(kernel, antecedent(formula),
                           THEOREMS(in_each_case(kernel, formula->operands[0], lifted),
                                    in_each_case(kernel, formula->operands[1], lifted)));
}

/* The union of `branching` ⊢ fact. */
static const Theorem *union_gives(const Separation *separation, const Branching *branching,
                                  const Term *fact)
{
    Kernel *kernel = separation->kernel;
    g_autoptr(GHashTable) lifted = g_hash_table_new(NULL, NULL);
    lift_to_leaves(kernel, branching, rule_assume(kernel, fact), lifted);
    return in_each_case(kernel, union_of(separation, branching), lifted);
}

/* Each stage takes more of the facts of two siblings. */
typedef enum { SCOPE_OWN_CONDITIONS, SCOPE_CONDITIONS, SCOPE_ALL } Scope;

static Terms facts_in_scope(const Separation *separation, const Branching *branching, Scope scope)
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (size_t i = 0; i < branching->facts.count; i++) {
        const Fact *fact = &branching->facts.items[i];
        if (fact->state != FACT_OPENED &&
            (scope == SCOPE_ALL || !variables_occur(separation->results, fact->formula)) &&
            (scope != SCOPE_OWN_CONDITIONS ||
             !facts_find(branching->parent->facts, fact->formula))) {
            g_ptr_array_add(chosen, (void *)fact->formula);
        }
    }
    return terms_keep(separation->kernel, chosen);
}

static const Theorem *contradict(Climb *climb, const Separation *separation, Terms first,
                                 Terms second)
{
    Kernel *kernel = climb->kernel;
    const Term **renamed = kernel_allocate(kernel, second.count, sizeof *renamed);
    for (size_t i = 0; i < second.count; i++) {
        renamed[i] = again(separation, second.items[i]);
    }
    Terms all = variables_union(kernel, first, (Terms){renamed, second.count});
    const Term *key = term_join(kernel, TERM_AND, all);
    if (!g_hash_table_lookup(separation->proofs, key)) {
        g_hash_table_insert(separation->proofs, (void *)key,
                            (void *)climb_search(climb, all, (Terms){0}));
    }
    return g_hash_table_lookup(separation->proofs, key);
}

/* Puts the union of `branching` in the place of those of its `facts` that `theorem` rests on. */
static const Theorem *rest_on_union(const Separation *separation, const Branching *branching,
                                    Terms facts, bool is_second, const Theorem *theorem)
{
    Kernel *kernel = separation->kernel;
    Substitution copy = {.variables = separation->results, .values = separation->others};
    for (size_t i = 0; theorem && i < facts.count; i++) {
        const Term *used = is_second ? again(separation, facts.items[i]) : facts.items[i];
        if (sequent_has(theorem_sequent(theorem), antecedent(used))) {
            const Theorem *given = union_gives(separation, branching, facts.items[i]);
            given = is_second ? rule_instantiate(kernel, given, copy) : given;
            theorem = rule_cut(kernel, used, given, theorem);
        }
    }
    return theorem;
}

static const Theorem *separate(Climb *climb, const Separation *separation, const Term *claim,
                               const Branching *first, const Branching *second)
{
    Kernel *kernel = climb->kernel;
    Climb quick = *climb;
    quick.effort = EFFORT_ALONE;
    for (Scope scope = SCOPE_OWN_CONDITIONS; scope <= SCOPE_ALL; scope++) {
        Terms ours = facts_in_scope(separation, first, scope);
        Terms theirs = facts_in_scope(separation, second, scope);
        const Theorem *theorem =
            contradict(scope == SCOPE_ALL ? climb : &quick, separation, ours, theirs);
        if (theorem) {
            theorem = rest_on_union(separation, first, ours, false, theorem);
            theorem = rest_on_union(separation, second, theirs, true, theorem);
            theorem = rule_connective(kernel, antecedent(claim->operands[0]), THEOREMS(theorem));
            return rule_connective(kernel, consequent(claim), THEOREMS(theorem));
        }
    }
    return NULL;
}

static const Theorem *conjoin(Kernel *kernel, const Term *formula, GHashTable *proofs)
{
    if (formula->kind == TERM_AND) {
        return derive_conjunction(kernel, conjoin(kernel, formula->operands[0], proofs),
                                  conjoin(kernel, formula->operands[1], proofs));
    }
    return formula->kind == TERM_TRUE ? derive_truth(kernel) : g_hash_table_lookup(proofs, formula);
}

static const Theorem *prove_disjoint(Climb *climb, void *context)
{
    const Separation *separation = context;
    Terms claims = terms_keep(climb->kernel, separation->claims);
    const Term *all = term_join(climb->kernel, TERM_AND, claims);
    for (size_t i = 0; all && i < claims.count; i++) {
        if (!g_hash_table_contains(separation->separated, claims.items[i])) {
            const Theorem *theorem =
                separate(climb, separation, claims.items[i], separation->pairs->pdata[2 * i],
                         separation->pairs->pdata[2 * i + 1]);
            if (!theorem) {
                return NULL;
            }
            g_hash_table_insert(separation->separated, (void *)claims.items[i], (void *)theorem);
        }
    }
    return all ? conjoin(climb->kernel, all, separation->separated) : NULL;
}

/* The first live leaf under `branching` that holds in the situation, or NULL. */
static const TestClass *leaf_holding(const Separation *separation, Situation *situation,
                                     const Branching *branching, bool is_second)
{
    if (is_live_leaf(branching)) {
        const Term *predicate = branching->leaf->predicate;
        predicate = is_second ? again(separation, predicate) : predicate;
        return situation_affirms(situation, predicate) ? branching->leaf : NULL;
    }
    const TestClass *found = NULL;
    for (size_t i = 0; !found && i < branching->count; i++) {
        found = leaf_holding(separation, situation, branching->children[i], is_second);
    }
    return found;
}

static void name_overlap(const Separation *separation, Finding *finding)
{
    const Verdict *verdict = finding->attempt.verdict;
    Budget budget = budget_for_steps(STEPS_PER_SECOND);
    g_auto(Situation) situation =
        situation_open(separation->kernel, verdict->falsifying.model, verdict->assumes, &budget);
    for (size_t i = 0; i < verdict->witness.count && i < finding->goal.variables.count; i++) {
        situation_set(&situation, finding->goal.variables.items[i], verdict->witness.items[i]);
    }
    void *const *pairs = separation->pairs->pdata;
    for (guint i = 0; !finding->overlap[1] && i < separation->pairs->len; i += 2) {
        const TestClass *first = leaf_holding(separation, &situation, pairs[i], false);
        const TestClass *second =
            first ? leaf_holding(separation, &situation, pairs[i + 1], true) : NULL;
        finding->overlap[0] = second ? first : NULL;
        finding->overlap[1] = second;
    }
}

Finding partition_disjointness(Prover *prover, const Partition *partition)
{
    Kernel *kernel = prover->kernel;
    const Operation *operation = partition->operation;
    g_autoptr(GHashTable) unions = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) pairs = g_ptr_array_new();
    g_autoptr(GPtrArray) claims = g_ptr_array_new();
    g_autoptr(GHashTable) proofs = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) separated = g_hash_table_new(NULL, NULL);
    Terms results = operation_results(kernel, operation);
    Terms variables = operation_variables(kernel, operation);
    Terms others = machine_apart(kernel, results, variables);
    Separation separation = {kernel, results, others, unions, pairs, claims, proofs, separated};
    state_separation(&separation, partition->tree);
    Finding finding = finding_open(kernel, operation, operation->name, GOAL_DISJOINT,
                                   variables_union(kernel, variables, others),
                                   term_join(kernel, TERM_AND, terms_keep(kernel, claims)));
    finding_settle(prover, &finding, prove_disjoint, &separation);
    if (finding.attempt.counterexample) {
        name_overlap(&separation, &finding);
    }
    return finding;
}
