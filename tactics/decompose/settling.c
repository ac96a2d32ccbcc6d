/* Terms of a claim that have a plainer value in its context: a μ whose equations leave one value,
 * an update that changes nothing, and a set that an update does not affect. With those values a
 * piece is often just a hypothesis. */
#include "solvers/derive.h"
#include "tactics/decompose/private.h"
#include "tactics/library.h"

/* The one candidate that the equations of a comprehension leave for its member, or NULL. */
static const Term *only_candidate(const Context *context, const Term *set)
{
    Kernel *kernel = context->prover->kernel;
    const Term *member = term_fresh(kernel, "member", set->bound);
    const Term *seen = term_fresh(kernel, "seen", set->type);
    /* Nothing is known of `seen`, so this conjunct stays, and shows what becomes of `member`. */
    const Term *body = term_binary(kernel, TERM_AND, term_binary(kernel, TERM_MEMBER, member, seen),
                                   term_open(kernel, set, TERMS(member)));
    g_auto(Needs) needs = needs_of(context, term_bind(kernel, TERM_EXISTS, TERMS(member), body));
    needs_choose(&needs, (Terms){0}, (Terms){0});
    const Term *first = needs.theorem ? needs.formulas->pdata[0] : NULL;
    return first && needs_unknowns_in(&needs, first).count == 0 ? first->operands[0] : NULL;
}

static const Theorem *settle_choice(const Context *context, const Term *term)
{
    Kernel *kernel = context->prover->kernel;
    const Term *set = term->operands[0];
    const Term *value = set->kind == TERM_COMPREHENSION ? only_candidate(context, set) : NULL;
    const Theorem *law =
        value ? rule_specialise(kernel, rule_specify(kernel, term), TERMS(value)) : NULL;
    const Theorem *unique = law ? claim_prove(context, theorem_formula(law)->operands[0]) : NULL;
    return unique ? derive_detach(kernel, law, unique) : NULL;
}

/* The law's first condition must be plain from the hypotheses, so that a real update costs little.
 */
static const Theorem *settle_update(const Context *context, const char *law, const Term *term,
                                    const Term *value)
{
    Offer offer =
        offer_by_law(context->prover, law, term_equation(context->prover->kernel, term, value));
    if (!offer.theorem) {
        return NULL;
    }
    const Theorem *idle =
        is_plain(context, first_conjunct(offer.need)) ? claim_prove(context, offer.need) : NULL;
    return idle ? rule_cut(context->prover->kernel, offer.need, idle, offer.theorem) : NULL;
}

static const Theorem *settle_application(const Context *context, const Term *term,
                                         const Term *maplet)
{
    const Theorem *equation = settle_update(context, "UpdatedHere", term, maplet->operands[1]);
    const Term *before = term_rebuild(context->prover->kernel, term,
                                      TERMS(term->operands[0]->operands[0], term->operands[1]));
    return equation ? equation : settle_update(context, "UpdatedElsewhere", term, before);
}

static const Term *without_updates(Prover *prover, const Term *term)
{
    g_autoptr(GPtrArray) parts = standing_parts(prover, term);
    for (guint i = parts->len; term && i-- > 0;) {
        const Term *part = parts->pdata[i];
        if (updated_maplet(part)) {
            term = term_replace(prover->kernel, term, part, part->operands[0]);
        }
    }
    return term;
}

/* A set that is derived from an updated function is often the set that it was. */
static const Theorem *settle_derived(const Context *context, const Term *set)
{
    GHashTable *affected = context->experience->affected;
    if (g_hash_table_contains(affected, set)) {
        return NULL;
    }
    const Term *before = without_updates(context->prover, set);
    if (!before || before == set) {
        return NULL;
    }
    const Term *same = term_equation(context->prover->kernel, set, before);
    Context glancing = *context;
    glancing.patience = PATIENCE_GLANCE;
    const Theorem *equation = context_recall(context, same);
    equation = equation ? equation : congruence_prove(&glancing, same);
    if (!equation) {
        g_hash_table_add(affected, (gpointer)set);
    }
    return context_remember(context, same, equation);
}

/* Γ ⊢ term = value, or NULL. */
static const Theorem *settle(const Context *context, const Term *term)
{
    if (term->kind == TERM_COMPREHENSION && context->doubt) {
        return settle_derived(context, term);
    }
    if (term->kind == TERM_THE) {
        return settle_choice(context, term);
    }
    if (term->kind == TERM_APPLY && updated_maplet(term->operands[0])) {
        return settle_application(context, term, updated_maplet(term->operands[0]));
    }
    if (updated_maplet(term)) {
        return settle_update(context, "IdleUpdate", term, term->operands[0]);
    }
    if (term_is_call_of(term, "Z.dom") && updated_maplet(term->operands[0])) {
        const Term *before = term->operands[0]->operands[0];
        return settle_update(context, "IdleDomain", term,
                             term_rebuild(context->prover->kernel, term, TERMS(before)));
    }
    if (term_is_call_of(term, "Z.∪") && term->operands[1]->kind == TERM_DISPLAY) {
        const char *law = term->operands[1]->count == 0 ? "IdleUnion" : "IdleInsertion";
        return settle_update(context, law, term, term->operands[0]);
    }
    return NULL;
}

/* A term that hypotheses speak of is left as it is, or they would no longer bear on the claim.
 * Not so a domain, as most of what is known of its members is said of the old one. */
static bool is_best_left(const Context *context, const Term *term)
{
    if (term_is_call_of(term, "Z.dom")) {
        return false;
    }
    Kernel *kernel = context->prover->kernel;
    const Term *hole = term_fresh(kernel, "hole", term->type);
    budget_spend(context->prover->budget, context->hypotheses->len);
    for (guint i = 0; i < context->hypotheses->len; i++) {
        const Term *hypothesis = context->hypotheses->pdata[i];
        if (hypothesis->size > term->size &&
            term_replace(kernel, hypothesis, term, hole) != hypothesis) {
            return true;
        }
    }
    return false;
}

/* The equation for an innermost part of `term` that has one, or NULL. */
static const Theorem *find_equation(const Context *context, const Term *term)
{
    gpointer known = NULL;
    if (term->count == 0 || g_hash_table_lookup_extended(context->settled, term, NULL, &known)) {
        return known;
    }
    budget_spend(context->prover->budget, 1);
    const Theorem *equation = NULL;
    for (size_t i = 0; !equation && i < term->count; i++) {
        equation = find_equation(context, term->operands[i]);
    }
    if (!equation && term->loose == 0) {
        g_hash_table_insert(context->settled, (gpointer)term, NULL);
        equation = settle(context, term);
        equation = equation && !is_best_left(context, term) ? equation : NULL;
    }
    g_hash_table_insert(context->settled, (gpointer)term, (gpointer)equation);
    return equation;
}

Offer offer_by_equation(Prover *prover, const Term *claim, const Theorem *equation)
{
    Kernel *kernel = prover->kernel;
    const Term *term = theorem_formula(equation)->operands[0];
    const Term *hole = term_fresh(kernel, "hole", term->type);
    const Term *holed = term_replace(kernel, claim, term, hole);
    budget_spend(prover->budget, 1 + MIN(claim->size, 20000) / 16);
    if (holed == claim) {
        return (Offer){0};
    }
    const Theorem *equivalence = equals_for_equals(
        kernel, term_bind(kernel, TERM_COMPREHENSION, TERMS(hole), holed), equation);
    const Term *need = equivalence ? theorem_formula(equivalence)->operands[1] : NULL;
    return (Offer){derive_transport(kernel, rule_assume(kernel, need), equivalence), need};
}

Offer offer_by_settling(const Context *context, const Term *claim)
{
    const Theorem *equation = find_equation(context, claim);
    return equation ? offer_by_equation(context->prover, claim, equation) : (Offer){0};
}
