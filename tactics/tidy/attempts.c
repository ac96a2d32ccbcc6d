/* Short attempts at proof, most of which are expected to fail. */
#include "machine/variables.h"
#include "tactics/auto.h"
#include "tactics/decompose.h"
#include "tactics/simplify.h"
#include "tactics/tidy/private.h"

enum { SMALL_FORMULA = 100, FEW_FACTS = 16 };

typedef enum { SEARCH_WITNESSES, SEARCH_ALONE, SEARCH_HINTED } Search;

static const uint64_t search_steps[] = {
    [SEARCH_WITNESSES] = 60000, [SEARCH_ALONE] = 30000, [SEARCH_HINTED] = 200000};

static const Theorem *look_up(Kernel *kernel, Theorems known, Literal claim)
{
    for (size_t i = 0; i < known.count; i++) {
        const Term *fact = theorem_formula(known.items[i]);
        if (claim.side == CONSEQUENT && fact == claim.formula) {
            return known.items[i];
        }
    }
    Cases cases;
    bool is_evident = connective_cases(claim, &cases) && cases.count == 0;
    return is_evident ? rule_connective(kernel, claim, (Theorems){0}) : NULL;
}

static const Theorem *attempt_by_simplifier(const Tidier *tidier, Literal claim)
{
    Kernel *kernel = tidier->kernel;
    if (claim.formula->size > SMALL_FORMULA) {
        return NULL;
    }
    const Theorem *conversion = simplify_term(tidier->prover, claim.formula, (SimplifyOptions){0});
    Literal simpler = {converted(claim.formula, conversion), claim.side};
    const Theorem *evident = look_up(kernel, (Theorems){0}, simpler);
    return evident ? rule_replace(kernel, evident, simpler, conversion) : NULL;
}

static GBytes *search_key(Sequent goal, Search kind)
{
    uint32_t *words = g_new(uint32_t, goal.count + 1);
    for (size_t i = 0; i < goal.count; i++) {
        words[i] = 2 * goal.items[i].formula->id + (goal.items[i].side == CONSEQUENT);
    }
    words[goal.count] = kind;
    return g_bytes_new_take(words, (goal.count + 1) * sizeof *words);
}

static const Theorem *search(const Tidier *tidier, Sequent goal, Search kind)
{
    g_autoptr(GBytes) key = search_key(goal, kind);
    if (g_hash_table_contains(tidier->failures, key)) {
        return NULL;
    }
    Prover *prover = tidier->prover;
    Budget *whole = prover->budget;
    Budget part = budget_part(whole, search_steps[kind]);
    prover->budget = &part;
    AutoOptions options = {.effort = kind == SEARCH_HINTED ? EFFORT_HINTED : EFFORT_ALONE};
    const Theorem *theorem = kind == SEARCH_WITNESSES ? decompose_briefly(prover, goal)
                                                      : auto_prove(prover, goal, options);
    prover->budget = whole;
    if (!theorem && !budget_is_spent(whole)) {
        g_hash_table_add(tidier->failures, g_steal_pointer(&key));
    }
    return theorem;
}

const Theorem *attempt(const Tidier *tidier, Theorems known, Literal claim, Care care)
{
    Kernel *kernel = tidier->kernel;
    const Theorem *theorem = claim.formula ? look_up(kernel, known, claim) : NULL;
    if (theorem || !claim.formula || budget_is_spent(tidier->prover->budget)) {
        return theorem;
    }
    if (care == CARE_LITERAL) {
        return attempt_by_simplifier(tidier, claim);
    }
    Terms variables = term_variables(kernel, TERMS(claim.formula));
    Literal *literals = kernel_allocate(kernel, known.count + 1, sizeof *literals);
    size_t count = 0;
    for (size_t i = 0; i < known.count; i++) {
        const Term *fact = theorem_formula(known.items[i]);
        if (known.count <= FEW_FACTS || variables_occur(variables, fact)) {
            literals[count++] = antecedent(fact);
        }
    }
    literals[count++] = claim;
    Sequent goal = {literals, count};
    if (claim.side == CONSEQUENT && claim.formula->kind == TERM_EXISTS) {
        theorem = search(tidier, goal, SEARCH_WITNESSES);
    }
    theorem = theorem ? theorem : search(tidier, goal, SEARCH_ALONE);
    if (!theorem && care == CARE_THOROUGH) {
        theorem = search(tidier, goal, SEARCH_HINTED);
    }
    theorem = rule_resolve(kernel, goal, THEOREMS(theorem));
    for (size_t i = known.count; theorem && i-- > 0;) {
        Literal fact = antecedent(theorem_formula(known.items[i]));
        if (sequent_has(goal, fact) && !literal_equal(fact, claim)) {
            theorem = rule_cut(kernel, fact.formula, known.items[i], theorem);
        }
    }
    return theorem;
}

const Theorem *convert_by_attempt(const Tidier *tidier, Theorems known, Literal claim)
{
    const Theorem *theorem = attempt(tidier, known, claim, tidier->care);
    return theorem ? convert_decided(tidier->kernel, claim, theorem) : NULL;
}
