/* Claims that follow the structure of a term: that it is a sequence, a function or finite because
 * its operands are. The library's backward laws say how, and `auto` sees only the leaves. */
#include "notation/toolkit.h"
#include "solvers/derive.h"
#include "tactics/decompose/private.h"
#include "tactics/library.h"
#include "tactics/match.h"

enum { MAX_NESTED_LAWS = 8, STEPS_TO_MATCH = 10, LARGEST_COUNTED_TERM = 100 };

/* A law whose conclusion is the claim, at the variables that the claim gives values to. */
typedef struct {
    const Theorem *law;
    Terms variables;
    Substitution found;
} Fit;

/* The sets that a declaration is made of: S and T for f ∈ S → T, and T for S ⊆ T. */
static Terms declared_sets(const Term *declaration)
{
    return declaration->kind == TERM_MEMBER ? term_operands(declaration->operands[1])
                                            : (Terms){&declaration->operands[1], 1};
}

/* With the help of `declaration`, unless that is NULL. */
static const Theorem *prove_condition(const Context *context, const Term *condition,
                                      const Theorem *declaration)
{
    const Term *declared = theorem_formula(declaration);
    if (!declared || g_hash_table_contains(context->known, declared)) {
        return claim_prove(context, condition);
    }
    const Theorem *met = claim_prove_assuming(context, TERMS(declared), condition);
    return met && sequent_has(theorem_sequent(met), antecedent(declared))
               ? rule_cut(context->prover->kernel, declared, declaration, met)
               : met;
}

static const Theorem *prove_by_fit(const Context *context, Fit fit, const Theorem *declaration)
{
    Kernel *kernel = context->prover->kernel;
    const Theorem *law = rule_instantiate(kernel, fit.law, fit.found);
    const Theorem *met =
        law ? prove_condition(context, theorem_formula(law)->operands[0], declaration) : NULL;
    return met ? derive_detach(kernel, law, met) : NULL;
}

static bool match_sets(Kernel *kernel, Terms patterns, Terms sets, Fit *fit)
{
    bool fits = patterns.count == sets.count;
    for (size_t i = 0; fits && i < sets.count; i++) {
        fits = term_match(kernel, patterns.items[i], fit->variables, sets.items[i], &fit->found);
    }
    return fits && fit->found.variables.count == fit->variables.count;
}

/* The law's first condition declares a term, and its sets are those of that term's declaration.
 * The arrows need not agree, as the condition is proved like any other. */
static const Theorem *prove_by_declaration(const Context *context, Fit fit)
{
    Kernel *kernel = context->prover->kernel;
    const Term *first = first_conjunct(theorem_formula(fit.law)->operands[0]);
    const Term *subject = term_substitute(kernel, first->operands[0], fit.found);
    g_autoptr(GPtrArray) declarations = declarations_of(context, subject);
    const Theorem *theorem = NULL;
    for (guint i = 0; !theorem && i < declarations->len; i++) {
        Terms sets = declared_sets(theorem_formula(declarations->pdata[i]));
        Fit whole = fit;
        if (match_sets(kernel, declared_sets(first), sets, &whole)) {
            theorem = prove_by_fit(context, whole, declarations->pdata[i]);
        }
    }
    return theorem;
}

static const Theorem *prove_by_law(const Context *context, const char *name, const Term *claim)
{
    Prover *prover = context->prover;
    const Theorem *law = library_law(prover->library, prover->kernel, name);
    if (!law || !budget_spend(prover->budget, STEPS_TO_MATCH)) {
        return NULL;
    }
    Fit fit = {.variables = fresh_variables(prover->kernel, theorem_formula(law))};
    fit.law = rule_specialise(prover->kernel, law, fit.variables);
    if (!fit.law || !term_match(prover->kernel, theorem_formula(fit.law)->operands[1],
                                fit.variables, claim, &fit.found)) {
        return NULL;
    }
    return fit.found.variables.count == fit.variables.count ? prove_by_fit(context, fit, NULL)
                                                            : prove_by_declaration(context, fit);
}

static bool is_operator_of_b(const Term *term)
{
    return is_definition(term) && g_str_has_prefix(term->symbol->name, B_TOOLKIT_PREFIX);
}

/* The library knows B's own operators only by what they stand for. */
static Offer offer_by_meaning(const Context *context, const Term *claim)
{
    for (size_t i = 0; i < claim->count; i++) {
        const Theorem *meaning = is_operator_of_b(claim->operands[i])
                                     ? rule_unfold(context->prover->kernel, claim->operands[i])
                                     : NULL;
        if (meaning) {
            return offer_by_equation(context->prover, claim, meaning);
        }
    }
    return (Offer){0};
}

static const Theorem *prove_by_laws(const Context *context, const Term *claim)
{
    Prover *prover = context->prover;
    Offer offer = offer_by_meaning(context, claim);
    if (offer.theorem) {
        const Theorem *met = is_folded(offer.need) ? claim_prove(context, offer.need)
                                                   : prove_by_laws(context, offer.need);
        return met ? rule_cut(prover->kernel, offer.need, met, offer.theorem) : NULL;
    }
    const Theorem *theorem = NULL;
    const Lemma *lemma = NULL;
    for (size_t cursor = 0;
         !theorem && (lemma = library_next_rule(prover->library, prover->kernel, LAW_BACKWARD,
                                                claim, &cursor));) {
        theorem = prove_by_law(context, lemma->name, claim);
    }
    return theorem;
}

const Theorem *structure_prove_single_valued(const Context *context, const Term *claim)
{
    const Term *body = claim;
    for (size_t i = 0; body && i < 2; i++) {
        body = body->kind == TERM_FORALL ? body->operands[0] : NULL;
    }
    bool fits = body && body->kind == TERM_IMPLIES && body->operands[1]->kind == TERM_EQUAL;
    Context hasty = *context;
    hasty.patience = MIN(context->patience, PATIENCE_BRIEF);
    return fits ? prove_by_law(&hasty, "SingleValued", claim) : NULL;
}

const Theorem *structure_prove(const Context *context, const Term *claim)
{
    GPtrArray *pending = context->experience->pending;
    if ((claim->kind != TERM_MEMBER && claim->kind != TERM_FINITE) ||
        context->patience == PATIENCE_GLANCE || pending->len == MAX_NESTED_LAWS ||
        g_ptr_array_find(pending, claim, NULL)) {
        return NULL;
    }
    if (claim->kind == TERM_FINITE) {
        const Theorem *finite = auto_finite_by_type(context->prover, claim->operands[0], true);
        if (finite) {
            return finite;
        }
    }
    g_ptr_array_add(pending, (gpointer)claim);
    const Theorem *theorem = prove_by_laws(context, claim);
    g_ptr_array_remove_index(pending, pending->len - 1);
    return theorem;
}

void structure_add_lengths(const Context *context, Terms parts, GPtrArray *facts)
{
    for (size_t i = 0; i < parts.count; i++) {
        const Term *part = parts.items[i];
        const char *law = term_is_call_of(part, "B.take")   ? "TakenLength"
                          : term_is_call_of(part, "B.drop") ? "DroppedLength"
                                                            : NULL;
        const Theorem *length =
            law ? law_instance(context->prover, law, term_operands(part)) : NULL;
        if (length) {
            g_ptr_array_add(facts, (gpointer)length);
        }
    }
}

/* The size of what may be a sequence is best left to the laws of lengths. */
static bool may_be_sequence(const Term *set)
{
    const Type *member = set->type->parts[0];
    return member->kind == TYPE_PRODUCT && member->parts[0]->kind == TYPE_INTEGER;
}

/* Adds that the sets are finite from which the toolkit's operators make `set`. */
static void add_finite_operands(const Context *context, const Term *set, GPtrArray *facts)
{
    if (set->kind == TERM_CALL && set->count > 0) {
        for (size_t i = 0; i < set->count; i++) {
            add_finite_operands(context, set->operands[i], facts);
        }
    } else if (set->type->kind == TYPE_POWER && set->kind != TERM_DISPLAY) {
        const Term *claim = term_unary(context->prover->kernel, TERM_FINITE, set);
        const Theorem *finite = claim && !g_hash_table_contains(context->known, claim) &&
                                        budget_spend(context->prover->budget, 1)
                                    ? structure_prove(context, claim)
                                    : NULL;
        if (theorem_formula(finite) == claim && finite) {
            g_ptr_array_add(facts, (gpointer)finite);
        }
    }
}

void structure_add_finite(const Context *context, Terms parts, GPtrArray *facts)
{
    Context hasty = *context;
    hasty.patience = PATIENCE_BRIEF;
    for (size_t i = 0; i < parts.count; i++) {
        const Term *set = parts.items[i]->kind == TERM_SIZE ? parts.items[i]->operands[0] : NULL;
        if (set && set->size <= LARGEST_COUNTED_TERM &&
            (!may_be_sequence(set) || term_is_call_of(set, "Z.▷"))) {
            add_finite_operands(&hasty, set, facts);
        }
    }
}
