/* The simplifier's walk over a term, its memory of results, and the order of its conversions. */
#include "tactics/simplifier/private.h"

enum {
    MAX_DEPTH = 1200,   /* bounds the stack */
    MAX_REWRITES = 150, /* ends a loop of rules */
    STEPS_A_TERM = 3,

    /* A term up to this size is simplified afresh in each scope. A larger one may owe its size to
     * sharing, so any result that still holds will do for it. */
    LARGEST_LOCAL_TERM = 100,
};

typedef struct {
    const Theorem *conversion;
    const Scope *scope;
    bool uses_scope;
} Result;

/* Congruence, from one conversion for each operand. */
static const Theorem *convert_operands(Kernel *kernel, const Term *term,
                                       const Theorem **conversions)
{
    bool changed = false;
    for (size_t i = 0; i < term->count; i++) {
        changed = changed || conversions[i];
    }
    if (!changed) {
        return NULL;
    }
    for (size_t i = 0; i < term->count; i++) {
        if (!conversions[i]) {
            conversions[i] = rule_reflexive(kernel, term->operands[i]);
        }
    }
    return rule_congruence(kernel, term, (Theorems){conversions, term->count});
}

const Theorem *convert_operand(Kernel *kernel, const Term *term, size_t index,
                               const Theorem *conversion)
{
    if (!term || !conversion) {
        return NULL;
    }
    g_autofree const Theorem **conversions = g_new0(const Theorem *, term->count);
    conversions[index] = conversion;
    return convert_operands(kernel, term, conversions);
}

static Polarity operand_polarity(const Term *term, size_t index, Polarity polarity)
{
    bool reverses = term->kind == TERM_NOT || (term->kind == TERM_IMPLIES && index == 0);
    if (reverses && polarity != POLARITY_BOTH) {
        return polarity == POLARITY_ASSUMED ? POLARITY_CLAIMED : POLARITY_ASSUMED;
    }
    bool keeps = term->kind == TERM_AND || term->kind == TERM_OR || term->kind == TERM_IMPLIES;
    return keeps ? polarity : POLARITY_BOTH;
}

/* Whether operand `index` matters only where the first is true, or only where it is false. */
static bool is_guarded(const Term *term, size_t index, bool *by_truth)
{
    *by_truth = term->kind != TERM_OR && index == 1;
    return index > 0 && (term->kind == TERM_AND || term->kind == TERM_OR ||
                         term->kind == TERM_IMPLIES || term->kind == TERM_IF);
}

static bool wants_tuple(const Simplifier *simplifier, const Term *term, const Term *operand)
{
    return simplifier->options.pointwise && operand->kind != TERM_TUPLE &&
           type_is_spelled_out(simplifier, operand->type) &&
           (term->kind == TERM_MEMBER || term->kind == TERM_APPLY || term->kind == TERM_TUPLE);
}

/* `first` is the first operand as it is after its own conversion. */
static const Theorem *simplify_operand(Simplifier *simplifier, const Term *term, size_t index,
                                       const Term *first, Polarity polarity)
{
    Kernel *kernel = simplifier->kernel;
    const Term *operand = term->operands[index];
    SimplifyOptions options = simplifier->options;
    bool by_truth = false;
    bool guarded = options.level != SIMPLIFY_NOTHING && is_guarded(term, index, &by_truth);
    if (guarded && first->kind == (by_truth ? TERM_FALSE : TERM_TRUE)) {
        return NULL;
    }
    bool assumes = guarded && options.level == SIMPLIFY_FULLY && !options.pointwise;
    if (assumes) {
        scope_enter(simplifier, by_truth ? first : term_unary(kernel, TERM_NOT, first));
    }
    const Theorem *conversion =
        simplify(simplifier, operand, operand_polarity(term, index, polarity));
    if (assumes) {
        scope_leave(simplifier);
    }
    operand = converted(operand, conversion);
    if (wants_tuple(simplifier, term, operand)) {
        return convert_both(kernel, conversion, convert_to_tuple(simplifier, operand));
    }
    return conversion;
}

static const Theorem *simplify_operands(Simplifier *simplifier, const Term *term, Polarity polarity)
{
    if (term_is_binder(term)) {
        return convert_binder(simplifier, term, polarity);
    }
    g_autofree const Theorem **conversions = g_new0(const Theorem *, term->count);
    for (size_t i = 0; i < term->count; i++) {
        const Term *first = converted(term->operands[0], conversions[0]);
        conversions[i] = simplify_operand(simplifier, term, i, first, polarity);
    }
    return convert_operands(simplifier->kernel, term, conversions);
}

/* What is best done to a term before its operands are looked at. Sets are taken apart from the
 * outside, so that the formulas inside them are met with their polarity. */
static const Theorem *convert_early(Simplifier *simplifier, const Term *term, Polarity polarity)
{
    if (simplifier->options.level != SIMPLIFY_FULLY) {
        return NULL;
    }
    const Theorem *step = convert_assumed(simplifier, term);
    step = step ? step : convert_by_given(simplifier, term, RULES_EARLY);
    step = step ? step : convert_by_evaluation(simplifier, term);
    if (!step && simplifier->options.pointwise) {
        step = convert_pointwise(simplifier, term, polarity);
    }
    return step;
}

/* What is done to a term whose operands are simple. */
static const Theorem *convert_late(Simplifier *simplifier, const Term *term)
{
    SimplifyLevel level = simplifier->options.level;
    const Theorem *step = level != SIMPLIFY_NOTHING ? convert_logic(simplifier, term) : NULL;
    bool finds_values = level == SIMPLIFY_FULLY && !simplifier->options.pointwise;
    if (finds_values) {
        rules_add_for_constructors(simplifier, term);
    }
    step = step ? step : convert_by_given(simplifier, term, RULES_ALL);
    step = step ? step : convert_expanded(simplifier, term);
    if (level == SIMPLIFY_FULLY) {
        step = step ? step : convert_membership(simplifier, term);
        step = step || term->kind == TERM_EQUAL ? step : convert_linear(simplifier, term);
        step = step ? step : convert_by_laws(simplifier, term, LAW_REWRITE);
        step = step ? step : convert_by_symmetry(simplifier, term);
        step = step ? step : convert_schema(simplifier, term);
    }
    if (finds_values) {
        step = step ? step : convert_choice(simplifier, term);
    }
    return step;
}

static bool is_operand(const Term *term, const Term *candidate)
{
    return !term_is_binder(term) && terms_have(term_operands(term), candidate);
}

/* `step`, and then whatever more its result allows. */
static const Theorem *simplify_after(Simplifier *simplifier, const Theorem *step, Polarity polarity)
{
    simplifier->rewrites++;
    const Theorem *rest = simplify(simplifier, converted(NULL, step), polarity);
    simplifier->rewrites--;
    return convert_both(simplifier->kernel, step, rest);
}

static const Theorem *simplify_afresh(Simplifier *simplifier, const Term *term, Polarity polarity)
{
    const Theorem *step = convert_early(simplifier, term, polarity);
    if (step) {
        return simplify_after(simplifier, step, polarity);
    }
    const Theorem *inside = simplify_operands(simplifier, term, polarity);
    const Term *current = converted(term, inside);
    step = inside ? convert_early(simplifier, current, polarity) : NULL;
    step = step ? step : convert_late(simplifier, current);
    if (step && !is_operand(current, converted(current, step))) {
        step = simplify_after(simplifier, step, polarity);
    }
    return convert_both(simplifier->kernel, inside, step);
}

static bool result_serves(const Simplifier *simplifier, const Result *result, const Term *term)
{
    if (result->scope == simplifier->scope) {
        return true;
    }
    return term->size > LARGEST_LOCAL_TERM && !g_hash_table_contains(simplifier->assumed, term) &&
           (!result->uses_scope || !result->scope || result->scope->known);
}

static void remember(Simplifier *simplifier, const Term *term, Polarity polarity, Result result)
{
    result.scope = simplifier->scope;
    g_hash_table_insert(simplifier->results[polarity], (gpointer)term,
                        g_memdup2(&result, sizeof result));
}

const Theorem *simplify(Simplifier *simplifier, const Term *term, Polarity polarity)
{
    if (!term || term->kind == TERM_NUMBER || term->kind == TERM_TRUE || term->kind == TERM_FALSE) {
        return NULL;
    }
    if (!simplifier->options.pointwise) {
        polarity = POLARITY_BOTH;
    }
    const Result *known = g_hash_table_lookup(simplifier->results[polarity], term);
    if (known && result_serves(simplifier, known, term)) {
        simplifier->assumptions_used += known->uses_scope ? 1 : 0;
        return known->conversion;
    }
    if (simplifier->depth == MAX_DEPTH || simplifier->rewrites == MAX_REWRITES ||
        !budget_spend(simplifier->prover->budget, STEPS_A_TERM) ||
        kernel_exhausted(simplifier->kernel)) {
        return NULL;
    }
    /* Until it has its result a term counts as simple, so rules that lead back to it stop there. */
    remember(simplifier, term, polarity, (Result){0});
    size_t used = simplifier->assumptions_used;
    simplifier->depth++;
    const Theorem *conversion = simplify_afresh(simplifier, term, polarity);
    simplifier->depth--;
    const Term *simple = converted(term, conversion);
    conversion = simple == term ? NULL : conversion;
    bool uses_scope = simplifier->assumptions_used != used;
    remember(simplifier, term, polarity, (Result){conversion, NULL, uses_scope});
    if (conversion) {
        remember(simplifier, simple, polarity, (Result){0});
    }
    return conversion;
}

Simplifier *simplifier_new(Prover *prover, SimplifyOptions options)
{
    Simplifier *simplifier = g_new(Simplifier, 1);
    *simplifier = (Simplifier){
        .prover = prover,
        .kernel = prover->kernel,
        .options = options,
        .schemas = g_hash_table_new(NULL, NULL),
        .rules = pattern_index_new(),
        .sources = g_hash_table_new_full(NULL, NULL, NULL, rule_source_free),
        .given = g_ptr_array_new(),
        .constructors = g_hash_table_new(NULL, NULL),
        .laws = g_hash_table_new(NULL, NULL),
        .loose = g_hash_table_new(NULL, NULL),
        .fixing = g_hash_table_new(NULL, NULL),
        .assumed = g_hash_table_new_full(NULL, NULL, NULL, g_free),
    };
    for (size_t i = 0; i < POLARITY_COUNT; i++) {
        simplifier->results[i] = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    }
    if (options.thorough) {
        rules_add_marked(simplifier);
    }
    simplifier_use(simplifier, options.rules);
    return simplifier;
}

void simplifier_use(Simplifier *simplifier, Theorems rules)
{
    for (guint i = 0; i < simplifier->given->len; i++) {
        ((RuleSource *)simplifier->given->pdata[i])->rank = RANK_UNUSED;
    }
    g_ptr_array_set_size(simplifier->given, 0);
    for (size_t i = 0; i < rules.count; i++) {
        if (theorem_formula(rules.items[i])) {
            RuleSource *source = rules_of_theorem(simplifier, rules.items[i]);
            g_ptr_array_add(simplifier->given, source);
            source->rank = simplifier->given->len;
        }
    }
    for (size_t i = 0; i < POLARITY_COUNT; i++) {
        g_hash_table_remove_all(simplifier->results[i]);
    }
}

void simplifier_free(Simplifier *simplifier)
{
    if (!simplifier) {
        return;
    }
    for (size_t i = 0; i < POLARITY_COUNT; i++) {
        g_hash_table_unref(simplifier->results[i]);
    }
    g_hash_table_unref(simplifier->schemas);
    g_hash_table_unref(simplifier->loose);
    pattern_index_free(simplifier->rules);
    g_hash_table_unref(simplifier->sources);
    g_ptr_array_unref(simplifier->given);
    g_hash_table_unref(simplifier->constructors);
    g_hash_table_unref(simplifier->laws);
    g_hash_table_unref(simplifier->fixing);
    g_hash_table_unref(simplifier->assumed);
    g_free(simplifier);
}

static const Theorem *simplify_whole(Simplifier *simplifier, const Term *term, Polarity polarity)
{
    const Theorem *conversion = simplify(simplifier, term, polarity);
    return conversion ? conversion : rule_reflexive(simplifier->kernel, term);
}

const Theorem *simplifier_term(Simplifier *simplifier, const Term *term)
{
    return simplify_whole(simplifier, term, POLARITY_BOTH);
}

const Theorem *simplifier_literal(Simplifier *simplifier, Literal literal)
{
    return simplify_whole(simplifier, literal.formula,
                          literal.side == ANTECEDENT ? POLARITY_ASSUMED : POLARITY_CLAIMED);
}

const Theorem *simplify_term(Prover *prover, const Term *term, SimplifyOptions options)
{
    Simplifier *simplifier = simplifier_new(prover, options);
    const Theorem *theorem = simplifier_term(simplifier, term);
    simplifier_free(simplifier);
    return theorem;
}
