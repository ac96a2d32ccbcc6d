/* These cite a law and look no further. `auto` would unfold the sets that a function is declared
 * on, and with them every schema that they are made of. */
#include "solvers/derive.h"
#include "tactics/decompose/private.h"
#include "tactics/library.h"

static bool is_member_of(const Term *formula, const char *name)
{
    return formula->kind == TERM_MEMBER && term_is_call_of(formula->operands[1], name);
}

const Theorem *constructor_inverse(Prover *prover, const Term *hypothesis)
{
    Kernel *kernel = prover->kernel;
    const Term *function =
        is_member_of(hypothesis, "Z.ran") ? hypothesis->operands[1]->operands[0] : NULL;
    if (!function || !term_is_constructor(function) || !function->symbol->domain) {
        return NULL;
    }
    const Theorem *law = law_of_inverse(prover, function, hypothesis->operands[0]);
    const Theorem *defined =
        derive_detach(kernel, derive_conjunct(kernel, law, 0), rule_assume(kernel, hypothesis));
    return derive_conjunction(kernel, defined, derive_conjunct(kernel, law, 1));
}

static const struct {
    const char *arrow;
    const char *law; /* that its functions are total */
} total_arrows[] = {
    {"Z.↣", "InjectionTotal"},
    {"Z.↠", "SurjectionTotal"},
    {"Z.⤖", "BijectionTotal"},
};

static bool declares(const Term *formula, const Term *term)
{
    return (formula->kind == TERM_MEMBER || term_is_call_of(formula, "Z.⊆")) &&
           formula->operands[0] == term;
}

GPtrArray *declarations_of(const Context *context, const Term *term)
{
    Kernel *kernel = context->prover->kernel;
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < context->hypotheses->len; i++) {
        if (declares(context->hypotheses->pdata[i], term)) {
            g_ptr_array_add(found, (gpointer)rule_assume(kernel, context->hypotheses->pdata[i]));
        }
    }
    Axioms axioms = prover_axioms(context->prover);
    for (size_t i = 0; i < axioms.count; i++) {
        if (declares(axioms.items[i]->formula, term)) {
            g_ptr_array_add(found, (gpointer)rule_axiom(kernel, axioms.items[i]));
        }
    }
    if (term && term->kind == TERM_APPLY) {
        g_ptr_array_add(found, (gpointer)declared_value(context, term));
    }
    while (g_ptr_array_remove(found, NULL)) {
        /* The kernel may refuse a step, and a value need not be declared. */
    }
    return found;
}

const Theorem *as_total(Prover *prover, const Theorem *declaration)
{
    const Term *formula = theorem_formula(declaration);
    if (!formula || is_member_of(formula, "Z.→")) {
        return declaration;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(total_arrows); i++) {
        if (is_member_of(formula, total_arrows[i].arrow)) {
            const Term *const *sets = formula->operands[1]->operands;
            return law_conclusion(prover, total_arrows[i].law,
                                  TERMS(formula->operands[0], sets[0], sets[1]),
                                  THEOREMS(declaration));
        }
    }
    return NULL;
}

/* Γ ⊢ function ∈ S → T, or NULL. */
static const Theorem *total_declaration(const Context *context, const Term *function)
{
    g_autoptr(GPtrArray) declarations = declarations_of(context, function);
    const Theorem *total = NULL;
    for (guint i = 0; !total && i < declarations->len; i++) {
        total = as_total(context->prover, declarations->pdata[i]);
    }
    return total;
}

/* What the law says of a total function at `argument`, if that is `claim`. */
static Offer by_total_law(const Context *context, const char *law, const Term *function,
                          const Term *argument, const Term *claim)
{
    Kernel *kernel = context->prover->kernel;
    const Theorem *declaration = total_declaration(context, function);
    if (!declaration) {
        return (Offer){0};
    }
    const Term *const *sets = theorem_formula(declaration)->operands[1]->operands;
    const Term *need = term_binary(kernel, TERM_MEMBER, argument, sets[0]);
    const Theorem *theorem =
        law_conclusion(context->prover, law, TERMS(function, sets[0], sets[1], argument),
                       THEOREMS(declaration, rule_assume(kernel, need)));
    return theorem_formula(theorem) == claim ? (Offer){theorem, need} : (Offer){0};
}

Offer offer_by_totality(const Context *context, const Term *claim)
{
    if (claim->kind != TERM_MEMBER) {
        return (Offer){0};
    }
    const Term *element = claim->operands[0];
    const Term *set = claim->operands[1];
    if (term_is_call_of(set, "Z.dom")) {
        return by_total_law(context, "TotalDomain", set->operands[0], element, claim);
    }
    if (element->kind == TERM_APPLY) {
        return by_total_law(context, "TotalValue", element->operands[0], element->operands[1],
                            claim);
    }
    return (Offer){0};
}
