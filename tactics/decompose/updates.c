/* Claims that a law reduces to smaller ones, whatever the size of their types: chiefly that a
 * function keeps its declaration when one value is changed. */
#include "solvers/derive.h"
#include "tactics/decompose/private.h"
#include "tactics/library.h"
#include "tactics/match.h"

Offer offer_by_law(Prover *prover, const char *name, const Term *claim)
{
    Kernel *kernel = prover->kernel;
    const Theorem *law = library_law(prover->library, kernel, name);
    if (!law || !claim) {
        return (Offer){0};
    }
    Terms variables = fresh_variables(kernel, theorem_formula(law));
    law = rule_specialise(kernel, law, variables);
    const Term *formula = theorem_formula(law);
    bool is_conditional = formula && formula->kind == TERM_IMPLIES;
    Substitution found = {0};
    if (!formula || !term_match(kernel, is_conditional ? formula->operands[1] : formula, variables,
                                claim, &found)) {
        return (Offer){0};
    }
    law = rule_instantiate(kernel, law, found);
    if (!law || !is_conditional) {
        return (Offer){law, term_truth(kernel, true)};
    }
    const Term *need = theorem_formula(law)->operands[0];
    return (Offer){derive_detach(kernel, law, rule_assume(kernel, need)), need};
}

/* A set of functions, and what is known of its members. */
typedef struct {
    const char *name;
    const char *update_law;
    const char *value_law;
} Arrow;

static const Arrow *arrow_of(const Term *membership)
{
    static const Arrow arrows[] = {
        {"Z.⇸", "UpdatedPartialFunction", "ValueOfPartialFunction"},
        {"Z.→", "UpdatedTotalFunction", "ValueOfTotalFunction"},
        {"Z.⇻", "UpdatedFiniteFunction", "ValueOfFiniteFunction"},
        {"Z.⤔", "UpdatedPartialInjection", "ValueOfPartialInjection"},
        {"Z.⤕", "UpdatedFiniteInjection", "ValueOfFiniteInjection"},
    };
    for (size_t i = 0; membership->kind == TERM_MEMBER && i < G_N_ELEMENTS(arrows); i++) {
        if (term_is_call_of(membership->operands[1], arrows[i].name)) {
            return &arrows[i];
        }
    }
    return NULL;
}

Offer offer_by_update(const Context *context, const Term *claim)
{
    const Arrow *arrow = arrow_of(claim);
    /* A total function whose source grows with it is a matter for the backward laws. */
    bool grows = arrow && term_is_call_of(claim->operands[1], "Z.→") &&
                 term_is_call_of(claim->operands[1]->operands[0], "Z.∪");
    return arrow && !grows && term_is_call_of(claim->operands[0], "Z.⊕")
               ? offer_by_law(context->prover, arrow->update_law, claim)
               : (Offer){0};
}

/* Γ ⊢ argument ∈ dom function, if a hypothesis says so or puts it in a total function's source. */
static const Theorem *known_domain(const Context *context, const Term *function,
                                   const Term *argument)
{
    Kernel *kernel = context->prover->kernel;
    const Term *domain = toolkit_call(kernel, "Z.dom", TERMS(function));
    const Term *defined = term_binary(kernel, TERM_MEMBER, argument, domain);
    const Theorem *known = defined ? context_recall(context, defined) : NULL;
    if (known || !defined) {
        return known;
    }
    Offer offer = offer_by_totality(context, defined);
    known = offer.theorem ? context_recall(context, offer.need) : NULL;
    return known ? rule_cut(kernel, offer.need, known, offer.theorem) : NULL;
}

const Theorem *declared_value(const Context *context, const Term *application)
{
    const Term *function = application->operands[0];
    const Term *argument = application->operands[1];
    g_autoptr(GPtrArray) declarations = declarations_of(context, function);
    for (guint i = 0; i < declarations->len; i++) {
        const Theorem *declaration = declarations->pdata[i];
        if (!arrow_of(theorem_formula(declaration))) {
            declaration = as_total(context->prover, declaration);
        }
        const Arrow *arrow = declaration ? arrow_of(theorem_formula(declaration)) : NULL;
        const Term *const *sets =
            arrow ? theorem_formula(declaration)->operands[1]->operands : NULL;
        if (!arrow || term_is_carrier(sets[1])) {
            continue;
        }
        const Theorem *defined = known_domain(context, function, argument);
        return defined ? law_conclusion(context->prover, arrow->value_law,
                                        TERMS(function, sets[0], sets[1], argument),
                                        THEOREMS(declaration, defined))
                       : NULL;
    }
    return NULL;
}

const Term *updated_maplet(const Term *function)
{
    const Term *change = term_is_call_of(function, "Z.⊕") ? function->operands[1] : NULL;
    bool is_single = change && change->kind == TERM_DISPLAY && change->count == 1 &&
                     change->operands[0]->kind == TERM_TUPLE;
    return is_single ? change->operands[0] : NULL;
}

const Term *open_point(const Context *context, const Term *claim)
{
    Kernel *kernel = context->prover->kernel;
    g_autoptr(GPtrArray) parts = standing_parts(context->prover, claim);
    for (guint i = 0; i < parts->len; i++) {
        const Term *part = parts->pdata[i];
        const Term *maplet = part->kind == TERM_APPLY ? updated_maplet(part->operands[0]) : NULL;
        if (!maplet || !known_domain(context, part->operands[0]->operands[0], part->operands[1])) {
            continue;
        }
        const Term *same = term_equation(kernel, part->operands[1], maplet->operands[0]);
        if (!is_plain(context, same) && !is_plain(context, term_unary(kernel, TERM_NOT, same))) {
            return same;
        }
    }
    return NULL;
}
