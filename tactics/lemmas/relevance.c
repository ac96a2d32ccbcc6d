/* A theorem gets values for its variables by matching its parts with the goal's. The instance is
 * relevant to the extent that what it concludes is made of terms that the goal has. */
#include "machine/variables.h"
#include "tactics/lemmas/private.h"
#include "tactics/match.h"

#include <string.h>

enum {
    MATCHES_OF_A_PART = 4,
    INSTANCES_OF_A_THEOREM = 12,
    LARGEST_THEOREM = 5000,
    LEAST_SCORE = 12, /* on the scale of closeness */

    /* A schema that is larger swamps the solver if it is a condition to be proved at any values. */
    LARGEST_OPEN_SCHEMA = 80,
};

/* A theorem ∀ x … • C ∧ … ⇒ ∀ y … • D ∧ … ⇒ P, taken apart. */
typedef struct {
    Prover *prover;
    const Survey *survey;
    const Conjecture *theorem;
    GPtrArray *unknowns;
    GPtrArray *conditions;
    const Term *conclusion;
    GPtrArray *parts;    /* of the conclusion, the largest first */
    GPtrArray *patterns; /* to match in turn: the conditions that are schemas, parts, the others */
    guint schema_count;

    unsigned tried; /* how many instances */
    GArray *found;
    GHashTable *seen; /* the closed formulas of those, for all theorems */
} Trial;

/* How much it says that a goal has a term with this operator. Nearly all have logic and sums. */
static unsigned weight(const Term *term)
{
    if (term->kind == TERM_CALL) {
        return is_definition(term) && !is_user_definition(term) ? 1 : 2;
    }
    if (term->kind <= TERM_EXISTS || term->kind == TERM_EQUAL || term->kind == TERM_MEMBER ||
        (term->kind >= TERM_LESS && term->kind <= TERM_SUBTRACT) || term->kind == TERM_TUPLE) {
        return 0;
    }
    return term->kind == TERM_COMPREHENSION ? 2 : !term_is_carrier(term);
}

/* Whether a match for `term` would be more than chance. */
static bool is_telling(const Term *term)
{
    bool tells = weight(term) > 0;
    for (size_t i = 0; !tells && i < term->count; i++) {
        tells = is_telling(term->operands[i]);
    }
    return tells;
}

static void choose_patterns(Trial *trial)
{
    Terms conditions = terms_view(trial->conditions);
    for (size_t i = 0; i < conditions.count; i++) {
        if (is_schema_call(conditions.items[i])) {
            g_ptr_array_add(trial->patterns, (gpointer)conditions.items[i]);
        }
    }
    trial->schema_count = trial->patterns->len;
    for (guint i = 0; i < trial->parts->len; i++) {
        if (is_telling(trial->parts->pdata[i])) {
            g_ptr_array_add(trial->patterns, trial->parts->pdata[i]);
        }
    }
    for (size_t i = 0; i < conditions.count; i++) {
        if (!is_schema_call(conditions.items[i])) {
            g_ptr_array_add(trial->patterns, (gpointer)conditions.items[i]);
        }
    }
}

static bool take_apart(Trial *trial)
{
    Kernel *kernel = trial->prover->kernel;
    const Term *formula = trial->theorem->formula;
    while (formula && (formula->kind == TERM_FORALL || formula->kind == TERM_IMPLIES)) {
        if (formula->kind == TERM_IMPLIES) {
            formula_add_parts(trial->conditions, TERM_AND, formula->operands[0]);
            formula = formula->operands[1];
            continue;
        }
        Terms variables = fresh_variables(kernel, formula);
        terms_extend(trial->unknowns, variables);
        formula = term_open(kernel, formula, variables);
    }
    if (!formula) {
        return false;
    }
    trial->conclusion = formula;
    g_autoptr(GPtrArray) subterms = subterms_of(TERMS(formula));
    for (guint i = 0; i < subterms->len; i++) {
        const Term *part = subterms->pdata[i];
        if (part->loose == 0) {
            list_add(trial->parts, part);
        }
    }
    g_ptr_array_sort(trial->parts, terms_largest_first);
    choose_patterns(trial);
    return true;
}

static bool fixes_types(Kernel *kernel, Substitution found, const Term *term)
{
    Types open = term->generic ? term_type_variables(kernel, TERMS(term)) : (Types){0};
    bool fixed = true;
    for (size_t i = 0; fixed && i < open.count; i++) {
        fixed = types_have(found.types.variables, open.items[i]);
    }
    return fixed;
}

static bool fixes(const Trial *trial, Substitution found, const Term *pattern)
{
    Kernel *kernel = trial->prover->kernel;
    Terms variables = term_variables(kernel, TERMS(pattern));
    return !variables_first_outside(variables, found.variables) &&
           fixes_types(kernel, found, pattern);
}

/* A generic parameter with no value is the whole type, and any other unknown stays a variable. */
static Substitution complete(const Trial *trial, Substitution found)
{
    Kernel *kernel = trial->prover->kernel;
    Terms unknowns = terms_view(trial->unknowns);
    Terms named = trial->theorem->variables;
    const Term **values = kernel_allocate(kernel, unknowns.count, sizeof *values);
    for (size_t i = 0; i < unknowns.count; i++) {
        values[i] = term_substitute(kernel, unknowns.items[i], found);
        if (values[i] && i < named.count && is_generic_parameter(named.items[i]) &&
            !terms_have(found.variables, unknowns.items[i])) {
            values[i] = term_carrier(kernel, values[i]->type->parts[0]);
        }
    }
    return (Substitution){found.types, unknowns, {values, unknowns.count}};
}

static bool is_component(const Trial *trial, const Term *part)
{
    for (guint i = 0; part->kind == TERM_VARIABLE && i < trial->schema_count; i++) {
        if (term_occurs(part, trial->patterns->pdata[i])) {
            return true;
        }
    }
    return false;
}

/* The mean closeness of the conclusion's parts; or 0 if too few occur to go by. */
static unsigned score_conclusion(const Trial *trial, Substitution values)
{
    unsigned total = 0;
    unsigned present = 0;
    unsigned sum = 0;
    for (guint i = 0; i < trial->parts->len; i++) {
        const Term *part = trial->parts->pdata[i];
        unsigned share = is_component(trial, part) ? 1 : weight(part);
        if (share > 0) {
            budget_spend(trial->prover->budget, 1 + part->size / 8);
            unsigned closeness = survey_closeness(
                trial->survey, term_substitute(trial->prover->kernel, part, values));
            total += share;
            present += closeness > 0 ? share : 0;
            sum += share * closeness;
        }
    }
    return present > 1 || (present == 1 && total <= 2) ? sum / total : 0;
}

static bool is_swamping(const Trial *trial, const Term *condition)
{
    const Term *body =
        is_schema_call(condition) ? theory_unfold(trial->prover->kernel, condition) : NULL;
    return body && body->size > LARGEST_OPEN_SCHEMA &&
           survey_strangers(trial->survey, condition).count > 0;
}

/* Scores an instance, in which each condition that is not an assumption counts against it. */
static void consider(Trial *trial, Substitution found)
{
    Kernel *kernel = trial->prover->kernel;
    trial->tried++;
    if (!fixes_types(kernel, found, trial->theorem->formula)) {
        return;
    }
    Substitution values = complete(trial, found);
    unsigned score = score_conclusion(trial, values);
    const Term *instance = term_substitute(kernel, trial->conclusion, values);
    if (score < LEAST_SCORE || !instance || survey_source(trial->survey, instance)) {
        return;
    }
    for (guint i = 0; i < trial->conditions->len; i++) {
        const Term *condition = term_substitute(kernel, trial->conditions->pdata[i], values);
        if (!condition || is_swamping(trial, condition)) {
            return;
        }
        if (!survey_source(trial->survey, condition)) {
            score -= score / (is_schema_call(condition) ? 2 : 8);
            instance = term_binary(kernel, TERM_IMPLIES, condition, instance);
        }
    }
    const Term *closed = instance ? term_bind(kernel, TERM_FORALL,
                                              survey_strangers(trial->survey, instance), instance)
                                  : NULL;
    const Lemma *lemma = lemmas_state(trial->prover, trial->theorem);
    if (closed && lemma && g_hash_table_add(trial->seen, (gpointer)closed)) {
        Proposal scored = {lemma, found.types, values.values, score};
        g_array_append_val(trial->found, scored);
    }
}

/* Matches the patterns from `next` on. One that has no match is passed over. */
static void extend(Trial *trial, guint next, Substitution found)
{
    Terms patterns = terms_view(trial->patterns);
    unsigned matches = 0;
    for (; matches == 0 && next < patterns.count; next++) {
        const Term *pattern = patterns.items[next];
        bool is_condition = g_ptr_array_find(trial->conditions, pattern, NULL);
        Terms like =
            fixes(trial, found, pattern) ? (Terms){0} : survey_like(trial->survey, pattern);
        budget_spend(trial->prover->budget, 1 + like.count / 8);
        for (size_t i = 0;
             i < like.count && matches < MATCHES_OF_A_PART && trial->tried < INSTANCES_OF_A_THEOREM;
             i++) {
            Substitution more = found;
            if ((!is_condition || survey_source(trial->survey, like.items[i])) &&
                term_match(trial->prover->kernel, pattern, terms_view(trial->unknowns),
                           like.items[i], &more)) {
                matches++;
                extend(trial, next + 1, more);
            }
        }
    }
    if (matches == 0) {
        consider(trial, found);
    }
}

static gint better_first(gconstpointer first, gconstpointer second)
{
    unsigned left = ((const Proposal *)first)->score;
    unsigned right = ((const Proposal *)second)->score;
    return (left < right) - (left > right);
}

/* The latest theorems go first, so they win ties, and are not the ones that the budget cuts off. */
GArray *propose_instances(Prover *prover, const Survey *survey)
{
    GArray *found = g_array_new(false, false, sizeof(Proposal));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Conjectures theorems = prover->earlier.theorems;
    for (size_t i = theorems.count; i-- > 0 && !budget_is_spent(prover->budget);) {
        uint32_t size = theorems.items[i]->formula->size;
        g_autoptr(GPtrArray) unknowns = g_ptr_array_new();
        g_autoptr(GPtrArray) conditions = g_ptr_array_new();
        g_autoptr(GPtrArray) parts = g_ptr_array_new();
        g_autoptr(GPtrArray) patterns = g_ptr_array_new();
        Trial trial = {prover,      survey,         theorems.items[i],    unknowns,
                       conditions,  .parts = parts, .patterns = patterns, .found = found,
                       .seen = seen};
        if (size <= LARGEST_THEOREM && budget_spend(prover->budget, size / 2) &&
            take_apart(&trial)) {
            extend(&trial, 0, (Substitution){0});
        }
    }
    g_array_sort(found, better_first);
    return found;
}
