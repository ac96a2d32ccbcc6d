/* Claims whose witnesses depend on a case: operations that are disjunctions, and conditional
 * equations. Each case is made a claim of its own, in which equations can fix the witnesses. */
#include "solvers/derive.h"
#include "tactics/decompose/private.h"

/* Proves the claim of `needs` with more hypotheses, from what `needs` lacks. */
static const Theorem *meet(const Context *context, const Needs *needs, Terms added)
{
    Offer offer = needs_offer(needs);
    const Theorem *met = offer.theorem ? claim_prove_assuming(context, added, offer.need) : NULL;
    return met ? rule_cut(context->prover->kernel, offer.need, met, offer.theorem) : NULL;
}

/* Γ, operand ⊢ choice, for an operand of a disjunction. */
static const Theorem *by_operand(Kernel *kernel, const Term *choice, size_t index)
{
    return rule_connective(kernel, consequent(choice),
                           THEOREMS(rule_assume(kernel, choice->operands[index])));
}

/* Cases that are taken in pairs. */

static size_t count_cases(Prover *prover, const Term *formula)
{
    if (!formula || !budget_spend(prover->budget, 1)) {
        return 1;
    }
    if (is_schema_call(formula)) {
        return count_cases(prover, theory_unfold(prover->kernel, formula));
    }
    return formula->kind != TERM_OR ? 1
                                    : count_cases(prover, formula->operands[0]) +
                                          count_cases(prover, formula->operands[1]);
}

static bool some_fits(const Needs *needs, Terms formulas, Terms hypotheses)
{
    for (size_t i = 0; i < formulas.count * hypotheses.count; i++) {
        if (guess_fits(needs, formulas.items[i % formulas.count],
                       hypotheses.items[i / formulas.count])) {
            return true;
        }
    }
    return false;
}

/* Whether `formula` is a disjunction about the witnesses that no hypothesis gives whole. */
static bool is_open_choice(const Needs *needs, const Term *formula)
{
    return formula->kind == TERM_OR && needs_unknowns_in(needs, formula).count > 0 &&
           !some_fits(needs, TERMS(formula), terms_view(needs->context->hypotheses));
}

const Term *choice_counterpart(const Needs *needs, const Term *choice)
{
    Prover *prover = needs->context->prover;
    Terms hypotheses = terms_view(needs->context->hypotheses);
    if (!is_open_choice(needs, choice)) {
        return NULL;
    }
    for (size_t i = 0; i < hypotheses.count; i++) {
        const Term *other = hypotheses.items[i];
        if (other->kind == TERM_OR &&
            !some_fits(needs, terms_view(needs->formulas), TERMS(other)) &&
            count_cases(prover, other->operands[0]) == count_cases(prover, choice->operands[0]) &&
            count_cases(prover, other->operands[1]) == count_cases(prover, choice->operands[1])) {
            return other;
        }
    }
    return NULL;
}

const Theorem *choice_prove_in_pairs(const Needs *needs, const Term *choice, const Term *hypothesis)
{
    Kernel *kernel = needs->context->prover->kernel;
    g_autoptr(GPtrArray) others = g_ptr_array_copy(needs->context->hypotheses, NULL, NULL);
    g_ptr_array_remove(others, (gpointer)hypothesis);
    Context without = *needs->context;
    without.hypotheses = others;
    const Theorem *cases[2];
    for (size_t i = 0; i < 2; i++) {
        g_auto(Needs) chosen = needs_copy(needs);
        needs_exchange(&chosen, (Offer){by_operand(kernel, choice, i), choice->operands[i]});
        cases[i] = meet(&without, &chosen, TERMS(hypothesis->operands[i]));
        if (!cases[i]) {
            return NULL;
        }
    }
    return rule_connective(kernel, antecedent(hypothesis), (Theorems){cases, 2});
}

/* Cases that are told apart by their guards. */

typedef struct {
    Offer offer;       /* of the whole disjunction, from this case */
    const Term *guard; /* what it needs that no witness can change, and that is not known */
    size_t guard_count;
    size_t need_count;
} Alternative;

/* Whether the formula has witnesses of its own, or an equation for an unknown or a part of one. */
static bool fixes_witness(const Needs *needs, const Term *formula)
{
    g_auto(Needs) parts = needs_of(needs->context, formula);
    for (guint i = 0; i < parts.formulas->len; i++) {
        if (needs_equated(needs, parts.formulas->pdata[i])) {
            return true;
        }
    }
    return parts.unknowns->len > 0;
}

static Alternative alternative_of(const Needs *needs, Offer offer)
{
    g_auto(Needs) parts = needs_of(needs->context, offer.need);
    g_autoptr(GPtrArray) guards = g_ptr_array_new();
    for (guint i = 0; i < parts.formulas->len; i++) {
        const Term *part = parts.formulas->pdata[i];
        if (needs_unknowns_in(needs, part).count + needs_unknowns_in(&parts, part).count == 0) {
            g_ptr_array_add(guards, (gpointer)part);
        }
    }
    const Term *guard = term_join(needs->context->prover->kernel, TERM_AND, terms_view(guards));
    return (Alternative){offer, guard, guards->len, parts.formulas->len};
}

static void find_alternatives(const Needs *needs, Offer offer, GArray *alternatives)
{
    Prover *prover = needs->context->prover;
    Kernel *kernel = prover->kernel;
    const Term *formula = offer.need;
    if (!offer.theorem || !budget_spend(prover->budget, 1)) {
        return;
    }
    if (formula->kind == TERM_OR) {
        for (size_t i = 0; i < 2; i++) {
            const Theorem *theorem =
                rule_cut(kernel, formula, by_operand(kernel, formula, i), offer.theorem);
            find_alternatives(needs, (Offer){theorem, formula->operands[i]}, alternatives);
        }
    } else if (is_schema_call(formula)) {
        const Theorem *theorem =
            rule_replace(kernel, offer.theorem, antecedent(formula), rule_unfold(kernel, formula));
        find_alternatives(needs, (Offer){theorem, theory_unfold(kernel, formula)}, alternatives);
    } else {
        Alternative alternative = alternative_of(needs, offer);
        g_array_append_val(alternatives, alternative);
    }
}

static gint compare_alternatives(gconstpointer first, gconstpointer second)
{
    const Alternative *left = first;
    const Alternative *right = second;
    if ((left->guard_count == 0) != (right->guard_count == 0)) {
        return left->guard_count == 0 ? -1 : 1;
    }
    return (left->need_count > right->need_count) - (left->need_count < right->need_count);
}

/* From Γ, P ⊢ Δ and Γ, ¬ P ⊢ Δ to Γ ⊢ Δ */
static const Theorem *either_way(Kernel *kernel, const Term *condition, const Theorem *if_so,
                                 const Theorem *if_not)
{
    const Term *negation = term_unary(kernel, TERM_NOT, condition);
    if (!if_so || !if_not) {
        return NULL;
    }
    return rule_cut(kernel, negation,
                    rule_connective(kernel, consequent(negation), THEOREMS(if_so)), if_not);
}

const Theorem *choice_prove_either_way(const Context *context, const Term *condition,
                                       const Term *claim)
{
    Kernel *kernel = context->prover->kernel;
    const Term *negation = term_unary(kernel, TERM_NOT, condition);
    const Theorem *if_so = claim_prove_assuming(context, TERMS(condition), claim);
    return if_so ? either_way(kernel, condition, if_so,
                              claim_prove_assuming(context, TERMS(negation), claim))
                 : NULL;
}

/* The first alternative serves where its guard holds, and the others must do where it does not.
 * `denials` are the negated guards of those that have served so far. */
static const Theorem *prove_by_alternatives(const Needs *needs, const Alternative *alternatives,
                                            size_t count, GPtrArray *denials)
{
    const Context *context = needs->context;
    Kernel *kernel = context->prover->kernel;
    if (count == 0 || budget_is_spent(context->prover->budget)) {
        return NULL;
    }
    g_auto(Needs) chosen = needs_copy(needs);
    needs_exchange(&chosen, alternatives->offer);
    if (count == 1 || alternatives->guard_count == 0) {
        const Theorem *theorem = meet(context, &chosen, terms_view(denials));
        return theorem ? theorem
                       : prove_by_alternatives(needs, alternatives + 1, count - 1, denials);
    }
    g_ptr_array_add(denials, (gpointer)alternatives->guard);
    const Theorem *if_so = meet(context, &chosen, terms_view(denials));
    g_ptr_array_remove_index(denials, denials->len - 1);
    if (!if_so) {
        return prove_by_alternatives(needs, alternatives + 1, count - 1, denials);
    }
    guint denied = denials->len;
    g_ptr_array_add(denials, (gpointer)term_unary(kernel, TERM_NOT, alternatives->guard));
    const Theorem *if_not = prove_by_alternatives(needs, alternatives + 1, count - 1, denials);
    g_ptr_array_set_size(denials, (gint)denied);
    if (if_not) {
        return either_way(kernel, alternatives->guard, if_so, if_not);
    }
    const Theorem *holds = claim_prove_assuming(context, terms_view(denials), alternatives->guard);
    return holds ? rule_cut(kernel, alternatives->guard, holds, if_so) : NULL;
}

static const Theorem *prove_disjunction(const Needs *needs, const Term *choice)
{
    g_autoptr(GArray) alternatives = g_array_new(false, false, sizeof(Alternative));
    Offer whole = {rule_assume(needs->context->prover->kernel, choice), choice};
    find_alternatives(needs, whole, alternatives);
    bool decides = false;
    for (guint i = 0; !decides && i < alternatives->len; i++) {
        decides = fixes_witness(needs, g_array_index(alternatives, Alternative, i).offer.need);
    }
    if (!decides) {
        return NULL;
    }
    g_array_sort(alternatives, compare_alternatives);
    g_autoptr(GPtrArray) denials = g_ptr_array_new();
    return prove_by_alternatives(needs, &g_array_index(alternatives, Alternative, 0),
                                 alternatives->len, denials);
}

/* Conditional equations. */

/* Supposes `known`, which settles each implication from it or from its opposite. */
static const Theorem *prove_supposing(const Needs *needs, const Term *known)
{
    Kernel *kernel = needs->context->prover->kernel;
    const Term *opposite =
        known->kind == TERM_NOT ? known->operands[0] : term_unary(kernel, TERM_NOT, known);
    const Theorem *excluded = piece_prove(needs->context, opposite, PATIENCE_GLANCE);
    if (excluded) {
        const Term *claim = theorem_formula(needs->theorem);
        Sequent absurd = {(Literal[]){antecedent(known), antecedent(opposite), consequent(claim)},
                          3};
        return rule_cut(kernel, opposite, excluded,
                        derive_tautology(kernel, absurd, TERMS(formula_unnegated(known), claim)));
    }
    g_auto(Needs) settled = needs_copy(needs);
    for (guint i = 0; i < needs->formulas->len; i++) {
        const Term *formula = needs->formulas->pdata[i];
        if (formula->kind != TERM_IMPLIES ||
            formula_unnegated(formula->operands[0]) != formula_unnegated(known)) {
            continue;
        }
        const Term *need = formula->operands[0] == known ? formula->operands[1] : known;
        Terms atoms = TERMS(formula_unnegated(known), formula->operands[1]);
        const Theorem *theorem =
            derive_consequence(kernel, formula, THEOREMS(rule_assume(kernel, need)), atoms);
        needs_exchange(&settled, (Offer){theorem, need});
    }
    return meet(needs->context, &settled, TERMS(known));
}

static const Theorem *prove_conditional(const Needs *needs, const Term *condition)
{
    Kernel *kernel = needs->context->prover->kernel;
    const Theorem *if_so = prove_supposing(needs, condition);
    const Term *negation = term_unary(kernel, TERM_NOT, condition);
    return if_so ? either_way(kernel, condition, if_so, prove_supposing(needs, negation)) : NULL;
}

static bool is_conditional_equation(const Needs *needs, const Term *formula)
{
    return formula->kind == TERM_IMPLIES &&
           needs_unknowns_in(needs, formula->operands[0]).count == 0 &&
           !some_fits(needs, TERMS(formula), terms_view(needs->context->hypotheses)) &&
           fixes_witness(needs, formula->operands[1]);
}

const Theorem *choice_prove(const Context *context, const Term *claim)
{
    g_auto(Needs) needs = needs_of(context, claim);
    for (guint i = 0; needs.theorem && i < needs.formulas->len; i++) {
        const Term *formula = needs.formulas->pdata[i];
        if (is_open_choice(&needs, formula)) {
            return prove_disjunction(&needs, formula);
        }
        if (is_conditional_equation(&needs, formula)) {
            return prove_conditional(&needs, formula_unnegated(formula->operands[0]));
        }
    }
    return NULL;
}
