#include "tactics/counterexample/construction/necessary.h"

#include "solvers/derive.h"
#include "tactics/counterexample/construction/retrace.h"
#include "tactics/counterexample/construction/unfolding.h"
#include "tactics/counterexample/values.h"
#include "tactics/forms.h"
#include "tactics/lists.h"
#include "tactics/simplify.h"

enum { MAX_DEPTH = 500, STEPS_A_CONJUNCT = 10 };

typedef struct {
    Trial *trial;
    Kernel *kernel;
    GPtrArray *bound; /* the variables of the quantifiers that are open */
} Scope;

/* Γ ⊢ the argument of `made` is in its constructor's domain, from the `earlier` conjuncts. */
static const Theorem *in_domain(const Scope *scope, const Term *made, const GPtrArray *earlier)
{
    Kernel *kernel = scope->kernel;
    const Term *inside =
        term_binary(kernel, TERM_MEMBER, made->operands[1], value_constructor(made)->domain);
    if (!made->variables || earlier->len == 0) {
        return made->variables ? NULL : retrace(scope->trial, consequent(inside));
    }
    const Theorem *all = earlier->pdata[0];
    for (guint i = 1; i < earlier->len; i++) {
        all = derive_conjunction(kernel, all, earlier->pdata[i]);
    }
    Terms bound = terms_keep(kernel, scope->bound);
    const Term *law = term_bind(kernel, TERM_FORALL, bound,
                                term_binary(kernel, TERM_IMPLIES, theorem_formula(all), inside));
    const Theorem *proof = retrace_by_search(scope->trial, consequent(law));
    return derive_detach(kernel, rule_specialise(kernel, proof, bound), all);
}

/* From Γ ⊢ c a = t, where t has a value, to Γ ⊢ a = b or Γ ⊢ false. Otherwise NULL. */
static const Theorem *invert(const Scope *scope, const Theorem *fact, const GPtrArray *earlier)
{
    Kernel *kernel = scope->kernel;
    fact = theorem_formula(fact)->operands[0]->variables ? fact : rule_symmetric(kernel, fact);
    const Term *const *sides = fact ? theorem_formula(fact)->operands : NULL;
    if (!sides || sides[0]->kind != TERM_APPLY || !value_constructor(sides[0]) ||
        sides[1]->variables) {
        return NULL;
    }
    fact = rule_transitive(kernel, fact, trial_glance(scope->trial, sides[1]).equation);
    const Theorem *inside = fact ? in_domain(scope, sides[0], earlier) : NULL;
    if (!inside) {
        return NULL;
    }
    const Term *value = theorem_formula(fact)->operands[1];
    const Symbol *first = value_constructor(sides[0]);
    const Symbol *second = value_constructor(value);
    if (first == second) {
        const Theorem *law =
            rule_specialise(kernel, rule_free_type(kernel, FREE_INJECTIVE, first, NULL, NULL),
                            TERMS(sides[0]->operands[1], value->operands[1]));
        const Theorem *rest = derive_conjunction(kernel, in_domain(scope, value, earlier), fact);
        return derive_detach(kernel, law, derive_conjunction(kernel, inside, rest));
    }
    const Theorem *law = rule_free_type(kernel, FREE_DISTINCT, first, second, NULL);
    law = derive_detach(kernel, rule_specialise(kernel, law, TERMS(sides[0]->operands[1])), inside);
    if (second->domain) {
        law = derive_detach(kernel, rule_specialise(kernel, law, TERMS(value->operands[1])),
                            in_domain(scope, value, earlier));
    }
    return law ? derive_consequence(kernel, term_truth(kernel, false), THEOREMS(law, fact),
                                    TERMS(theorem_formula(fact)))
               : NULL;
}

static void add_conjuncts(const Scope *scope, const Theorem *fact, unsigned depth, GHashTable *seen,
                          GPtrArray *conjuncts)
{
    Kernel *kernel = scope->kernel;
    const Term *formula = theorem_formula(fact);
    if (!formula || depth > MAX_DEPTH || !g_hash_table_add(seen, (gpointer)formula) ||
        !budget_spend(scope->trial->budget, STEPS_A_CONJUNCT)) {
        return;
    }
    const Theorem *inverted = formula->kind == TERM_EQUAL && scope->trial->glances
                                  ? invert(scope, fact, conjuncts)
                                  : NULL;
    if (inverted) {
        add_conjuncts(scope, inverted, depth + 1, seen, conjuncts);
    } else if (formula->kind == TERM_AND) {
        add_conjuncts(scope, derive_conjunct(kernel, fact, 0), depth + 1, seen, conjuncts);
        add_conjuncts(scope, derive_conjunct(kernel, fact, 1), depth + 1, seen, conjuncts);
    } else if (is_user_definition(formula) ||
               (formula->kind == TERM_EQUAL && formula->operands[0]->kind == TERM_TUPLE)) {
        const Theorem *meaning = derive_transport(kernel, fact, rule_unfold(kernel, formula));
        add_conjuncts(scope, meaning, depth + 1, seen, conjuncts);
    } else {
        list_add(conjuncts, fact);
    }
}

static bool mentions_any(Kernel *kernel, const Term *term, GHashTable *variables)
{
    Terms free = term_variables(kernel, TERMS(term));
    bool found = false;
    for (size_t i = 0; i < free.count && !found; i++) {
        found = g_hash_table_contains(variables, free.items[i]);
    }
    return found;
}

/* If `fact` gives one of the `unknown` variables its value, it becomes a rule. */
static bool solve(Kernel *kernel, const Theorem *fact, GHashTable *unknown, GPtrArray *rules)
{
    const Term *formula = theorem_formula(fact);
    for (size_t side = 0; formula->kind == TERM_EQUAL && side < 2; side++) {
        if (g_hash_table_contains(unknown, formula->operands[side]) &&
            !mentions_any(kernel, formula->operands[1 - side], unknown)) {
            g_hash_table_remove(unknown, formula->operands[side]);
            list_add(rules, side == 0 ? fact : rule_symmetric(kernel, fact));
            return true;
        }
    }
    return false;
}

static const Theorem *of_conjunction(const Scope *scope, const Term *formula)
{
    Kernel *kernel = scope->kernel;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) conjuncts = g_ptr_array_new();
    add_conjuncts(scope, rule_assume(kernel, formula), 0, seen, conjuncts);
    g_autoptr(GHashTable) unknown = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < scope->bound->len; i++) {
        g_hash_table_add(unknown, scope->bound->pdata[i]);
    }
    g_autoptr(GPtrArray) rules = g_ptr_array_new();
    for (guint known = G_MAXUINT; known != rules->len;) {
        known = rules->len;
        for (guint i = conjuncts->len; i-- > 0;) {
            if (solve(kernel, conjuncts->pdata[i], unknown, rules)) {
                g_ptr_array_remove_index(conjuncts, i);
            }
        }
    }
    SimplifyOptions options = {.level = SIMPLIFY_NOTHING,
                               .rules = LIST_KEPT(Theorems, kernel, rules)};
    Prover prover = *scope->trial->question->prover;
    prover.budget = scope->trial->budget;
    Simplifier *simplifier = simplifier_new(&prover, options);
    const Theorem *all = derive_truth(kernel);
    for (guint i = 0; i < conjuncts->len; i++) {
        const Term *conjunct = theorem_formula(conjuncts->pdata[i]);
        if (!mentions_any(kernel, conjunct, unknown)) {
            const Theorem *filled = simplifier_term(simplifier, conjunct);
            all = derive_conjunction(kernel, derive_transport(kernel, conjuncts->pdata[i], filled),
                                     all);
        }
    }
    simplifier_free(simplifier);
    return all;
}

static const Theorem *of_formula(const Scope *scope, const Term *formula, unsigned depth);

static const Theorem *of_disjunction(const Scope *scope, const Term *formula, unsigned depth)
{
    Kernel *kernel = scope->kernel;
    const Theorem *left = of_formula(scope, formula->operands[0], depth);
    const Theorem *right = of_formula(scope, formula->operands[1], depth);
    Literal either =
        consequent(term_binary(kernel, TERM_OR, theorem_formula(left), theorem_formula(right)));
    return rule_connective(kernel, antecedent(formula),
                           THEOREMS(rule_connective(kernel, either, THEOREMS(left)),
                                    rule_connective(kernel, either, THEOREMS(right))));
}

static const Theorem *of_existential(const Scope *scope, const Term *formula, unsigned depth)
{
    Kernel *kernel = scope->kernel;
    Terms variables = fresh_variables(kernel, formula);
    terms_extend(scope->bound, variables);
    const Theorem *premise = of_formula(scope, term_open(kernel, formula, variables), depth);
    return rule_generalise(kernel, antecedent(formula), variables, premise);
}

static const Theorem *of_formula(const Scope *scope, const Term *formula, unsigned depth)
{
    Kernel *kernel = scope->kernel;
    if (!formula || depth > MAX_DEPTH || budget_is_spent(scope->trial->budget)) {
        return NULL;
    }
    if (is_user_definition(formula)) {
        const Term *meaning = theory_unfold(kernel, formula);
        return rule_replace(kernel, of_formula(scope, meaning, depth + 1), antecedent(meaning),
                            rule_unfold(kernel, formula));
    }
    if (formula->kind == TERM_EXISTS) {
        return of_existential(scope, formula, depth + 1);
    }
    return formula->kind == TERM_OR ? of_disjunction(scope, formula, depth + 1)
                                    : of_conjunction(scope, formula);
}

const Theorem *necessary_condition(Trial *trial, const Term *formula)
{
    g_autoptr(GPtrArray) bound = g_ptr_array_new();
    return of_formula(&(Scope){trial, trial->question->kernel, bound}, formula, 0);
}
