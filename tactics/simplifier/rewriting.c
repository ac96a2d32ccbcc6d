/* The use of a rule on a term: matching, and the proof of its conditions. */
#include "tactics/lemmas.h"
#include "tactics/match.h"
#include "tactics/simplifier/private.h"

#include <string.h>

enum {
    MAX_CONDITION_DEPTH = 3, /* conditions that are proved by rules with conditions */
    MAX_GUESSES = 16,        /* at the unknowns that only its conditions have, for one rewrite */
    STEPS_A_REWRITE = 4,
};

/* One use of one rule. */
typedef struct {
    Simplifier *simplifier;
    const RewriteRule *rule;
    size_t guesses;
} Attempt;

const Theorem *prove_plainly(Simplifier *simplifier, const Term *formula)
{
    Kernel *kernel = simplifier->kernel;
    if (!formula) {
        return NULL;
    }
    const Theorem *conversion = simplify(simplifier, formula, POLARITY_CLAIMED);
    const Term *value = converted(formula, conversion);
    if (value->kind != TERM_TRUE) {
        return NULL;
    }
    const Theorem *truth = rule_connective(kernel, consequent(value), (Theorems){0});
    return conversion ? derive_transport(kernel, truth, conversion) : truth;
}

static const Theorem *prove_condition(Simplifier *simplifier, const Term *condition)
{
    if (simplifier->conditions == MAX_CONDITION_DEPTH) {
        return NULL;
    }
    simplifier->conditions++;
    const Theorem *theorem = prove_plainly(simplifier, condition);
    simplifier->conditions--;
    return theorem;
}

/* A total order on terms that does not depend on when they were made. */
static int compare_terms(const Term *left, const Term *right)
{
    if (left == right) {
        return 0;
    }
    if (left->size != right->size || left->kind != right->kind) {
        return left->size != right->size ? (left->size < right->size ? -1 : 1)
                                         : (int)left->kind - (int)right->kind;
    }
    if (left->kind == TERM_NUMBER) {
        return mpq_cmp(left->number, right->number);
    }
    int order = left->kind == TERM_VARIABLE ? strcmp(left->name, right->name)
                : left->kind == TERM_CALL   ? strcmp(left->symbol->name, right->symbol->name)
                                            : 0;
    for (size_t i = 0; order == 0 && i < MIN(left->count, right->count); i++) {
        order = compare_terms(left->operands[i], right->operands[i]);
    }
    return order != 0 ? order : (left->id < right->id ? -1 : 1);
}

/* The rule's theorem, with nothing left of what its source only assumed. */
static const Theorem *justified(Simplifier *simplifier, const RewriteRule *rule)
{
    const RuleSource *source = rule->source;
    if (source && source->lemma) {
        return rule_cut(simplifier->kernel, source->lemma->formula,
                        lemmas_cite(simplifier->prover, source->lemma), rule->equation);
    }
    if (source && source->rank == RANK_UNUSED) {
        return rule_cut(simplifier->kernel, source->assumption,
                        scope_recall(simplifier, source->assumption), rule->equation);
    }
    return rule->equation;
}

static const Theorem *conclude(Attempt *attempt, Substitution substitution)
{
    Simplifier *simplifier = attempt->simplifier;
    Kernel *kernel = simplifier->kernel;
    const RewriteRule *rule = attempt->rule;
    budget_spend(simplifier->prover->budget, STEPS_A_REWRITE);
    if (rule->kind == REWRITE_PERMUTES) {
        const Term *sides = term_substitute(kernel, theorem_formula(rule->equation), substitution);
        if (!sides || compare_terms(sides->operands[1], sides->operands[0]) >= 0) {
            return NULL;
        }
    }
    g_autofree const Theorem **proofs = g_new0(const Theorem *, rule->conditions.count);
    for (size_t i = 0; i < rule->conditions.count; i++) {
        const Term *condition = term_substitute(kernel, rule->conditions.items[i], substitution);
        proofs[i] = prove_condition(simplifier, condition);
        if (!proofs[i]) {
            return NULL;
        }
    }
    const Theorem *instance = rule_instantiate(kernel, justified(simplifier, rule), substitution);
    for (size_t i = 0; i < rule->conditions.count; i++) {
        instance = rule_cut(kernel, theorem_formula(proofs[i]), proofs[i], instance);
    }
    return instance;
}

/* The first unknown of the rule that `formula` has and `substitution` has not; or NULL. */
static const Term *open_unknown(const RewriteRule *rule, const Term *formula,
                                Substitution substitution)
{
    for (size_t i = 0; i < rule->unknowns.count; i++) {
        const Term *unknown = rule->unknowns.items[i];
        if (terms_find(substitution.variables, unknown) == substitution.variables.count &&
            term_occurs(unknown, formula)) {
            return unknown;
        }
    }
    return NULL;
}

static const Theorem *complete(Attempt *attempt, size_t first, Substitution substitution);

/* Gives the unknowns of a condition the values that make it a known fact, in each way. */
static const Theorem *complete_by_facts(Attempt *attempt, size_t index, Substitution substitution)
{
    Simplifier *simplifier = attempt->simplifier;
    const RewriteRule *rule = attempt->rule;
    g_autoptr(GPtrArray) facts = known_facts(simplifier);
    budget_spend(simplifier->prover->budget, 1 + facts->len / 16);
    const Theorem *step = NULL;
    for (guint i = 0; !step && i < facts->len && attempt->guesses < MAX_GUESSES; i++) {
        Substitution more = substitution;
        if (term_match(simplifier->kernel, rule->conditions.items[index], rule->unknowns,
                       facts->pdata[i], &more)) {
            attempt->guesses++;
            step = complete(attempt, index + 1, more);
        }
    }
    return step;
}

/* A set that nothing else fixes, as a generic parameter may be, is taken to be a whole type. */
static const Theorem *complete_by_types(Attempt *attempt, Substitution substitution)
{
    Kernel *kernel = attempt->simplifier->kernel;
    const RewriteRule *rule = attempt->rule;
    for (size_t i = 0; i < rule->conditions.count; i++) {
        const Term *condition = rule->conditions.items[i];
        const Term *unknown =
            is_typing(condition) ? NULL : open_unknown(rule, condition, substitution);
        if (!unknown) {
            continue;
        }
        const Term *typed = term_substitute(kernel, unknown, substitution);
        bool fits = typed && typed->type->kind == TYPE_POWER &&
                    term_match(kernel, unknown, rule->unknowns,
                               term_carrier(kernel, typed->type->parts[0]), &substitution);
        return fits ? complete_by_types(attempt, substitution) : NULL;
    }
    return conclude(attempt, substitution);
}

/* Finds values for the unknowns that the conditions from `first` on have, and the pattern lacks. */
static const Theorem *complete(Attempt *attempt, size_t first, Substitution substitution)
{
    const RewriteRule *rule = attempt->rule;
    for (size_t i = first; i < rule->conditions.count; i++) {
        const Term *condition = rule->conditions.items[i];
        const Theorem *step = !is_typing(condition) && open_unknown(rule, condition, substitution)
                                  ? complete_by_facts(attempt, i, substitution)
                                  : NULL;
        if (step) {
            return step;
        }
    }
    return complete_by_types(attempt, substitution);
}

static const Theorem *convert_by_rule(Simplifier *simplifier, const RewriteRule *rule,
                                      const Term *term)
{
    Substitution substitution = {.types = rule->fixed};
    if (!term_match(simplifier->kernel, rule->pattern, rule->unknowns, term, &substitution)) {
        return NULL;
    }
    return complete(&(Attempt){simplifier, rule, 0}, 0, substitution);
}

static gint by_precedence(gconstpointer one, gconstpointer other)
{
    const RewriteRule *first = *(const RewriteRule *const *)one;
    const RewriteRule *second = *(const RewriteRule *const *)other;
    if (first->source->rank != second->source->rank) {
        return first->source->rank < second->source->rank ? -1 : 1;
    }
    return first->serial < second->serial ? -1 : 1;
}

static bool is_chosen(const Simplifier *simplifier, const RewriteRule *rule, RuleChoice choice)
{
    const RuleSource *source = rule->source;
    bool in_force = source->rank != RANK_UNUSED ||
                    (source->assumption && scope_assumes(simplifier, source->assumption));
    return in_force && (choice == RULES_ALL || rule->kind == REWRITE_DECIDES ||
                        (choice == RULES_EARLY && source->is_marked));
}

const Theorem *convert_by_given(Simplifier *simplifier, const Term *term, RuleChoice choice)
{
    if (simplifier->rule_count == 0) {
        return NULL;
    }
    g_autoptr(GPtrArray) rules = g_ptr_array_new();
    pattern_index_find(simplifier->rules, term, rules);
    g_ptr_array_sort(rules, by_precedence);
    const Theorem *step = NULL;
    for (guint i = 0; i < rules->len && !step; i++) {
        if (is_chosen(simplifier, rules->pdata[i], choice)) {
            step = convert_by_rule(simplifier, rules->pdata[i], term);
        }
    }
    return step;
}

const Theorem *convert_by_symmetry(Simplifier *simplifier, const Term *term)
{
    Kernel *kernel = simplifier->kernel;
    if (term->kind != TERM_EQUAL || (simplifier->rule_count == 0 && !simplifier->scope)) {
        return NULL;
    }
    const Term *reversed = term_equation(kernel, term->operands[1], term->operands[0]);
    const Theorem *decided = reversed ? convert_assumed(simplifier, reversed) : NULL;
    if (reversed && !decided) {
        decided = convert_by_given(simplifier, reversed, RULES_DECIDING);
    }
    if (!decided) {
        return NULL;
    }
    const Theorem *same =
        prove_equivalent(kernel, term, reversed, rule_symmetric(kernel, rule_assume(kernel, term)),
                         rule_symmetric(kernel, rule_assume(kernel, reversed)));
    return rule_transitive(kernel, same, decided);
}

const Theorem *convert_by_laws(Simplifier *simplifier, const Term *term, LawUse use)
{
    Library *library = simplifier->prover->library;
    size_t cursor = 0;
    const Theorem *step = NULL;
    while (!step) {
        const Lemma *law = library_next_rule(library, simplifier->kernel, use, term, &cursor);
        if (!law) {
            return NULL;
        }
        step = convert_by_rule(simplifier, rule_of_law(simplifier, law), term);
    }
    return step;
}
