/* The witnesses of a claim begin as free variables of a theorem, which proves the claim from the
 * conjuncts of its body. To choose a witness is then just to instantiate that theorem. */
#include "tactics/decompose/private.h"

enum { STEPS_A_FORMULA = 4 };

bool needs_is_unknown(const Needs *needs, const Term *term)
{
    return term->kind == TERM_VARIABLE && g_ptr_array_find(needs->unknowns, term, NULL);
}

Terms needs_unknowns_in(const Needs *needs, const Term *term)
{
    Kernel *kernel = needs->context->prover->kernel;
    Terms variables = term_variables(kernel, TERMS(term));
    const Term **unknowns = kernel_allocate(kernel, variables.count, sizeof *unknowns);
    size_t count = 0;
    for (size_t i = 0; i < variables.count; i++) {
        if (needs_is_unknown(needs, variables.items[i])) {
            unknowns[count++] = variables.items[i];
        }
    }
    return (Terms){unknowns, count};
}

static const Theorem *require(Needs *needs, const Term *formula);

static const Theorem *require_witnesses(Needs *needs, const Term *existential)
{
    Kernel *kernel = needs->context->prover->kernel;
    Terms variables = fresh_variables(kernel, existential);
    terms_extend(needs->unknowns, variables);
    return rule_witness(kernel, consequent(existential), variables,
                        require(needs, term_open(kernel, existential, variables)));
}

/* Whether the formula is c a = c b, for a constructor c. */
static bool equates_constructions(const Term *formula)
{
    if (formula->kind != TERM_EQUAL) {
        return false;
    }
    const Term *left = formula->operands[0];
    const Term *right = formula->operands[1];
    return left->kind == TERM_APPLY && right->kind == TERM_APPLY &&
           term_is_constructor(left->operands[0]) && left->operands[0] == right->operands[0];
}

static const Theorem *require_arguments(Needs *needs, const Term *left, const Term *right)
{
    Kernel *kernel = needs->context->prover->kernel;
    const Term *same = term_equation(kernel, left->operands[1], right->operands[1]);
    return rule_congruence(
        kernel, left, THEOREMS(rule_reflexive(kernel, left->operands[0]), require(needs, same)));
}

/* Proves `formula` from its conjuncts, which it adds to the needs. */
static const Theorem *require(Needs *needs, const Term *formula)
{
    Prover *prover = needs->context->prover;
    Kernel *kernel = prover->kernel;
    if (!formula || !budget_spend(prover->budget, STEPS_A_FORMULA)) {
        return NULL;
    }
    const Theorem *known = context_recall(needs->context, formula);
    if (known) {
        return known;
    }
    if (formula->kind == TERM_AND) {
        const Theorem *left = require(needs, formula->operands[0]);
        const Theorem *right = require(needs, formula->operands[1]);
        return rule_connective(kernel, consequent(formula), THEOREMS(left, right));
    }
    if (formula->kind == TERM_EXISTS) {
        return require_witnesses(needs, formula);
    }
    if (equates_constructions(formula)) {
        return require_arguments(needs, formula->operands[0], formula->operands[1]);
    }
    if (is_folded(formula)) {
        const Term *body = theory_unfold(kernel, formula);
        return rule_replace(kernel, require(needs, body), consequent(body),
                            rule_unfold(kernel, formula));
    }
    if (!g_ptr_array_find(needs->formulas, formula, NULL)) {
        g_ptr_array_add(needs->formulas, (gpointer)formula);
    }
    return rule_assume(kernel, formula);
}

Needs needs_of(const Context *context, const Term *claim)
{
    Needs needs = {context, NULL, g_ptr_array_new(), g_ptr_array_new()};
    needs.theorem = require(&needs, claim);
    return needs;
}

bool is_plain(const Context *context, const Term *formula)
{
    g_auto(Needs) needs = needs_of(context, formula);
    return needs.theorem && needs.formulas->len == 0;
}

Needs needs_copy(const Needs *needs)
{
    return (Needs){needs->context, needs->theorem, g_ptr_array_copy(needs->formulas, NULL, NULL),
                   g_ptr_array_copy(needs->unknowns, NULL, NULL)};
}

void needs_exchange(Needs *needs, Offer offer)
{
    const Term *formula = theorem_formula(offer.theorem);
    guint index = 0;
    if (g_ptr_array_find(needs->formulas, formula, &index)) {
        needs->formulas->pdata[index] = (gpointer)offer.need;
    }
    needs->theorem =
        rule_cut(needs->context->prover->kernel, formula, offer.theorem, needs->theorem);
}

void needs_abbreviate(Needs *needs, const Term *term, const Term *unknown)
{
    Prover *prover = needs->context->prover;
    const Term *equation = term_equation(prover->kernel, term, unknown);
    const Theorem *assumed = rule_assume(prover->kernel, equation);
    for (guint i = 0; assumed && i < needs->formulas->len; i++) {
        Offer offer = offer_by_equation(prover, needs->formulas->pdata[i], assumed);
        if (offer.theorem) {
            needs_exchange(needs, offer);
        }
    }
    g_ptr_array_add(needs->formulas, (gpointer)equation);
}

void needs_clear(Needs *needs)
{
    g_ptr_array_unref(needs->formulas);
    g_ptr_array_unref(needs->unknowns);
}

static void substitute(Needs *needs, Terms unknowns, Terms values)
{
    Kernel *kernel = needs->context->prover->kernel;
    Substitution substitution = {.variables = unknowns, .values = values};
    g_autoptr(GPtrArray) before = needs->formulas;
    needs->formulas = g_ptr_array_new();
    needs->theorem = rule_instantiate(kernel, needs->theorem, substitution);
    for (guint i = 0; needs->theorem && i < before->len; i++) {
        const Term *formula = term_substitute(kernel, before->pdata[i], substitution);
        const Theorem *proof = require(needs, formula);
        if (!proof || !sequent_has(theorem_sequent(proof), antecedent(formula))) {
            needs->theorem = rule_cut(kernel, formula, proof, needs->theorem);
        }
    }
}

/* The equations that fix unknowns, such that no value has an unknown that another fixes. */
static void find_points(const Needs *needs, GPtrArray *fixed, GPtrArray *values)
{
    g_autoptr(GPtrArray) used = g_ptr_array_new();
    for (guint i = 0; i < needs->formulas->len; i++) {
        const Term *formula = needs->formulas->pdata[i];
        for (size_t side = 0; formula->kind == TERM_EQUAL && side < 2; side++) {
            const Term *unknown = formula->operands[side];
            const Term *value = formula->operands[1 - side];
            if (!needs_is_unknown(needs, unknown) || !is_defined_by(unknown, value) ||
                g_ptr_array_find(fixed, unknown, NULL) || g_ptr_array_find(used, unknown, NULL)) {
                continue;
            }
            Terms others = needs_unknowns_in(needs, value);
            bool waits = false;
            for (size_t j = 0; j < others.count; j++) {
                waits = waits || g_ptr_array_find(fixed, others.items[j], NULL);
                g_ptr_array_add(used, (gpointer)others.items[j]);
            }
            if (!waits) {
                g_ptr_array_add(fixed, (gpointer)unknown);
                g_ptr_array_add(values, (gpointer)value);
            }
        }
    }
}

const Term *needs_equated(const Needs *needs, const Term *formula)
{
    for (size_t side = 0; formula->kind == TERM_EQUAL && side < 2; side++) {
        const Term *whole = selected_from(formula->operands[side]);
        if (needs_is_unknown(needs, whole)) {
            return whole;
        }
    }
    return NULL;
}

/* An unknown tuple of which an equation gives a part, or NULL. */
static const Term *partly_fixed(const Needs *needs)
{
    for (guint i = 0; i < needs->formulas->len; i++) {
        const Term *formula = needs->formulas->pdata[i];
        for (size_t side = 0; formula->kind == TERM_EQUAL && side < 2; side++) {
            const Term *whole = selected_from(formula->operands[side]);
            if (whole != formula->operands[side] && needs_is_unknown(needs, whole)) {
                return whole;
            }
        }
    }
    return NULL;
}

static void spell_out(Needs *needs, const Term *unknown)
{
    const Term *tuple = unknown_parts(needs->context->prover->kernel, unknown->type);
    if (!tuple) {
        needs->theorem = NULL;
        return;
    }
    terms_extend(needs->unknowns, term_operands(tuple));
    substitute(needs, TERMS(unknown), TERMS(tuple));
}

bool needs_spell_out(Needs *needs)
{
    bool found = false;
    for (guint i = 0, count = needs->unknowns->len; needs->theorem && i < count; i++) {
        const Term *unknown = needs->unknowns->pdata[i];
        if (type_is_tuple(unknown->type) && unknown->type->count > 0) {
            spell_out(needs, unknown);
            found = true;
        }
    }
    return found;
}

void needs_choose(Needs *needs, Terms chosen, Terms choices)
{
    if (chosen.count > 0) {
        substitute(needs, chosen, choices);
    }
    while (needs->theorem) {
        g_autoptr(GPtrArray) fixed = g_ptr_array_new();
        g_autoptr(GPtrArray) values = g_ptr_array_new();
        find_points(needs, fixed, values);
        const Term *tuple = fixed->len == 0 ? partly_fixed(needs) : NULL;
        if (tuple) {
            spell_out(needs, tuple);
        } else if (fixed->len > 0) {
            substitute(needs, terms_view(fixed), terms_view(values));
        } else {
            return;
        }
    }
}

static Offer conjoin(Kernel *kernel, const Theorem *theorem, Terms formulas)
{
    if (formulas.count <= 1) {
        return (Offer){theorem, formulas.count ? formulas.items[0] : term_truth(kernel, true)};
    }
    size_t half = formulas.count / 2;
    Offer left = conjoin(kernel, theorem, (Terms){formulas.items, half});
    Offer right =
        conjoin(kernel, left.theorem, (Terms){formulas.items + half, formulas.count - half});
    const Term *both = term_binary(kernel, TERM_AND, left.need, right.need);
    return (Offer){rule_connective(kernel, antecedent(both), THEOREMS(right.theorem)), both};
}

Offer offer_gather(Kernel *kernel, const Theorem *theorem, Terms formulas, Terms unknowns)
{
    Offer offer = conjoin(kernel, theorem, formulas);
    if (unknowns.count > 0) {
        offer.need = term_bind(kernel, TERM_EXISTS, unknowns, offer.need);
        offer.theorem = rule_generalise(kernel, antecedent(offer.need), unknowns, offer.theorem);
    }
    return offer;
}

Offer needs_offer(const Needs *needs)
{
    return offer_gather(needs->context->prover->kernel, needs->theorem, terms_view(needs->formulas),
                        terms_view(needs->unknowns));
}

/* Takes from `rest` the first formula and all that unknowns link to it, and quantifies them. */
static void separate_group(Needs *needs, GPtrArray *rest)
{
    g_autoptr(GPtrArray) group = g_ptr_array_new();
    g_autoptr(GPtrArray) linking = g_ptr_array_new();
    g_ptr_array_add(group, g_ptr_array_steal_index(rest, 0));
    for (guint i = 0; i < group->len; i++) {
        Terms unknowns = needs_unknowns_in(needs, group->pdata[i]);
        for (size_t j = 0; j < unknowns.count; j++) {
            if (g_ptr_array_find(linking, unknowns.items[j], NULL)) {
                continue;
            }
            g_ptr_array_add(linking, (gpointer)unknowns.items[j]);
            for (guint k = rest->len; k-- > 0;) {
                if (term_occurs(unknowns.items[j], rest->pdata[k])) {
                    g_ptr_array_add(group, g_ptr_array_steal_index(rest, k));
                }
            }
        }
    }
    Offer offer = offer_gather(needs->context->prover->kernel, needs->theorem, terms_view(group),
                               terms_view(linking));
    needs->theorem = offer.theorem;
    g_ptr_array_add(needs->formulas, (gpointer)offer.need);
}

size_t needs_separate(Needs *needs)
{
    g_autoptr(GPtrArray) all = needs->formulas;
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    needs->formulas = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        bool is_open = needs_unknowns_in(needs, all->pdata[i]).count > 0;
        g_ptr_array_add(is_open ? rest : needs->formulas, all->pdata[i]);
    }
    size_t closed = needs->formulas->len;
    while (needs->theorem && rest->len > 0) {
        separate_group(needs, rest);
    }
    return closed;
}
