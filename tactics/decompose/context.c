/* The way to a context is only recorded. A step of it is proved if a theorem comes to use it. */
#include "solvers/derive.h"
#include "tactics/decompose/private.h"

enum { STEPS_TO_UNFOLD = 20 };

static void assume(Context *context, const Term *formula);

static void assume_consequence(Context *context, const Term *formula, const Theorem *consequence)
{
    if (consequence) {
        Literal part = antecedent(theorem_formula(consequence));
        Reduction reduction = {antecedent(formula), {part}, 1, .consequence = consequence};
        g_array_append_val(context->reductions, reduction);
        assume(context, part.formula);
    }
}

static void assume(Context *context, const Term *formula)
{
    if (!formula || !g_hash_table_add(context->known, (gpointer)formula) ||
        !budget_spend(context->prover->budget, is_folded(formula) ? STEPS_TO_UNFOLD : 1)) {
        return;
    }
    Reduction reduction = {0};
    if (formula->kind != TERM_NOT) {
        reduction = reduction_of(context->prover->kernel, antecedent(formula));
    }
    if (reduction.part_count == 0) {
        g_ptr_array_add(context->hypotheses, (gpointer)formula);
        assume_consequence(context, formula, constructor_inverse(context->prover, formula));
        return;
    }
    if (formula->kind != TERM_AND && formula->kind != TERM_EQUAL) {
        g_ptr_array_add(context->wholes, (gpointer)formula);
    }
    g_array_append_val(context->reductions, reduction);
    for (size_t i = 0; i < reduction.part_count; i++) {
        assume(context, reduction.parts[i].formula);
    }
}

/* formula ⊢ x = t, if it defines a variable. Of two variables the older stays. */
static const Theorem *definition_in(Kernel *kernel, const Term *formula)
{
    if (formula->kind != TERM_EQUAL) {
        return NULL;
    }
    const Term *left = formula->operands[0];
    const Term *right = formula->operands[1];
    if (is_defined_by(right, left) && (left->kind != TERM_VARIABLE || left->id < right->id)) {
        return rule_symmetric(kernel, rule_assume(kernel, formula));
    }
    return is_defined_by(left, right) ? rule_assume(kernel, formula) : NULL;
}

static const Term *apply(Context *context, Literal literal, const Theorem *definition)
{
    const Term *const *sides = theorem_formula(definition)->operands;
    if (!term_occurs(sides[0], literal.formula)) {
        return literal.formula;
    }
    budget_spend(context->prover->budget, 1 + MIN(literal.formula->size, 20000) / 16);
    Substitution substitution = {.variables = TERMS(sides[0]), .values = TERMS(sides[1])};
    const Term *result = term_substitute(context->prover->kernel, literal.formula, substitution);
    if (!result) {
        return literal.formula;
    }
    Reduction reduction = {literal, {{result, literal.side}}, 1, .definition = definition};
    g_array_append_val(context->reductions, reduction);
    return result;
}

static void apply_to_all(Context *context, GPtrArray *formulas, const Theorem *definition)
{
    budget_spend(context->prover->budget, formulas->len / 8);
    for (guint i = 0; i < formulas->len; i++) {
        formulas->pdata[i] = (gpointer)apply(context, antecedent(formulas->pdata[i]), definition);
    }
}

static void eliminate_variables(Context *context)
{
    GPtrArray *hypotheses = context->hypotheses;
    for (guint i = 0; i < hypotheses->len && !budget_is_spent(context->prover->budget);) {
        const Theorem *definition = definition_in(context->prover->kernel, hypotheses->pdata[i]);
        if (!definition) {
            i++;
            continue;
        }
        g_ptr_array_remove_index(hypotheses, i);
        apply_to_all(context, hypotheses, definition);
        apply_to_all(context, context->wholes, definition);
        context->claim = apply(context, consequent(context->claim), definition);
    }
}

/* Makes `formulas` known, and drops those that were already. */
static void learn(Context *context, GPtrArray *formulas)
{
    guint kept = 0;
    for (guint i = 0; i < formulas->len; i++) {
        if (g_hash_table_add(context->known, formulas->pdata[i])) {
            formulas->pdata[kept++] = formulas->pdata[i];
        }
    }
    g_ptr_array_set_size(formulas, (gint)kept);
    budget_spend(context->prover->budget, 1 + kept / 16);
}

static void learn_afresh(Context *context)
{
    g_hash_table_remove_all(context->known);
    learn(context, context->hypotheses);
    learn(context, context->wholes);
}

static GPtrArray *copy_of(GPtrArray *formulas)
{
    return formulas ? g_ptr_array_copy(formulas, NULL, NULL) : g_ptr_array_new();
}

Context context_enter(const Context *outer, Terms added, const Term *claim)
{
    Context context = {
        .prover = outer->prover,
        .effort = outer->effort,
        .patience = outer->patience,
        .lemmas = outer->lemmas,
        .experience = outer->experience,
        .is_comparing = outer->is_comparing,
        .doubt = outer->doubt,
        .claim = claim,
        .hypotheses = copy_of(outer->hypotheses),
        .wholes = copy_of(outer->wholes),
        .known = g_hash_table_new(NULL, NULL),
        .settled = g_hash_table_new(NULL, NULL),
        .reductions = g_array_new(false, false, sizeof(Reduction)),
    };
    learn_afresh(&context);
    for (size_t i = 0; i < added.count; i++) {
        assume(&context, added.items[i]);
    }
    eliminate_variables(&context);
    learn_afresh(&context);
    return context;
}

const Theorem *context_leave(Context *context, const Theorem *theorem)
{
    for (guint i = context->reductions->len; theorem && i > 0; i--) {
        const Reduction *reduction = &g_array_index(context->reductions, Reduction, i - 1);
        theorem = reduction_undo(context->prover->kernel, reduction, theorem);
    }
    g_ptr_array_unref(context->hypotheses);
    g_ptr_array_unref(context->wholes);
    g_hash_table_unref(context->known);
    g_hash_table_unref(context->settled);
    g_array_unref(context->reductions);
    return theorem;
}

/* Proves a = b from the hypothesis b = a, and a ≠ b from b ≠ a. */
static const Theorem *recall_mirrored(const Context *context, const Term *formula)
{
    Kernel *kernel = context->prover->kernel;
    bool is_denial = formula->kind == TERM_NOT;
    const Term *equation = is_denial ? formula->operands[0] : formula;
    if (equation->kind != TERM_EQUAL) {
        return NULL;
    }
    const Term *mirrored = term_equation(kernel, equation->operands[1], equation->operands[0]);
    const Term *known = is_denial ? term_unary(kernel, TERM_NOT, mirrored) : mirrored;
    if (!g_hash_table_contains(context->known, known)) {
        return NULL;
    }
    const Theorem *turned =
        rule_symmetric(kernel, rule_assume(kernel, is_denial ? equation : mirrored));
    return is_denial ? rule_connective(
                           kernel, consequent(formula),
                           THEOREMS(rule_connective(kernel, antecedent(known), THEOREMS(turned))))
                     : turned;
}

const Theorem *context_remember(const Context *context, const Term *claim, const Theorem *theorem)
{
    if (theorem && theorem_formula(theorem) == claim) {
        g_hash_table_insert(context->experience->proved, (gpointer)claim, (gpointer)theorem);
    }
    return theorem;
}

/* An earlier proof of `formula`, if all that it assumes holds here too. */
static const Theorem *recall_proved(const Context *context, const Term *formula)
{
    const Theorem *theorem = g_hash_table_lookup(context->experience->proved, formula);
    Sequent sequent = theorem ? theorem_sequent(theorem) : (Sequent){0};
    for (size_t i = 0; i < sequent.count; i++) {
        if (sequent.items[i].side == ANTECEDENT &&
            !g_hash_table_contains(context->known, sequent.items[i].formula)) {
            return NULL;
        }
    }
    return theorem;
}

const Theorem *context_recall(const Context *context, const Term *formula)
{
    Kernel *kernel = context->prover->kernel;
    if (context->doubt && context->doubt->contradiction) {
        return rule_replace(kernel, context->doubt->contradiction, consequent(formula),
                            rule_reflexive(kernel, formula));
    }
    if (formula->kind == TERM_TRUE) {
        return rule_connective(kernel, consequent(formula), (Theorems){0});
    }
    if (term_is_equation(formula) && formula->operands[0] == formula->operands[1]) {
        return rule_reflexive(kernel, formula->operands[0]);
    }
    if (is_typing(formula)) {
        return derive_transport(kernel, context_recall(context, term_truth(kernel, true)),
                                rule_unfold(kernel, formula));
    }
    if (g_hash_table_contains(context->known, formula)) {
        return rule_assume(kernel, formula);
    }
    const Theorem *proved = recall_proved(context, formula);
    return proved ? proved : recall_mirrored(context, formula);
}

static void add_parts(const Term *term, GHashTable *visited, GPtrArray *parts)
{
    if (term->variables == 0 || !g_hash_table_add(visited, (gpointer)term)) {
        return;
    }
    for (size_t i = 0; i < term->count; i++) {
        add_parts(term->operands[i], visited, parts);
    }
    if (term->loose == 0) {
        g_ptr_array_add(parts, (gpointer)term);
    }
}

GPtrArray *standing_parts(Prover *prover, const Term *term)
{
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    GPtrArray *parts = g_ptr_array_new();
    add_parts(term, visited, parts);
    budget_spend(prover->budget, 1 + g_hash_table_size(visited) / 8);
    return parts;
}
