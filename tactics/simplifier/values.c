/* The values of applications and of μ: where an equation gives the one candidate, and where the
 * function is a constructor. */
#include "tactics/simplifier/private.h"

/* A conjunct of `formula` that equates `part` with something free of `whole`; or NULL. */
static const Term *equation_for(const Term *formula, const Term *part, const Term *whole)
{
    if (formula->kind == TERM_AND && term_occurs(whole, formula)) {
        const Term *first = equation_for(formula->operands[0], part, whole);
        return first ? first : equation_for(formula->operands[1], part, whole);
    }
    size_t side = formula->kind == TERM_EQUAL ? terms_find(term_operands(formula), part) : 2;
    return side < 2 && !term_occurs(whole, formula->operands[1 - side]) ? formula : NULL;
}

/* formula ⊢ part = t, where `part` is the variable `whole` or is selected from it; or NULL. */
static const Theorem *solve_for(Simplifier *simplifier, const Term *formula, const Term *part,
                                const Term *whole)
{
    Kernel *kernel = simplifier->kernel;
    const Term *equation = part ? equation_for(formula, part, whole) : NULL;
    if (equation) {
        const Theorem *stated = derive_stated(kernel, formula, equation);
        return equation->operands[0] == part ? stated : rule_symmetric(kernel, stated);
    }
    if (!part || !type_is_tuple(part->type) || !budget_spend(simplifier->prover->budget, 1)) {
        return NULL;
    }
    g_autofree const Theorem **fields = g_new(const Theorem *, part->type->count);
    for (size_t i = 0; i < part->type->count; i++) {
        fields[i] = solve_for(simplifier, formula, term_select(kernel, part, i), whole);
        if (!fields[i]) {
            return NULL;
        }
    }
    const Theorem *spelled = convert_to_fields(kernel, part);
    return rule_transitive(
        kernel, spelled,
        rule_congruence(kernel, converted(part, spelled), (Theorems){fields, part->type->count}));
}

const Theorem *convert_choice(Simplifier *simplifier, const Term *term)
{
    Kernel *kernel = simplifier->kernel;
    if ((term->kind != TERM_APPLY && term->kind != TERM_THE) ||
        term->operands[0]->kind != TERM_COMPREHENSION) {
        return NULL;
    }
    const Term *rival = term_fresh(kernel, "z", term->type);
    const Term *fits = candidacy(kernel, term, rival);
    const Theorem *simpler = simplify(simplifier, fits, POLARITY_BOTH);
    const Theorem *solved =
        simpler ? solve_for(simplifier, converted(fits, simpler), rival, rival) : NULL;
    const Term *value = converted(NULL, solved);
    const Theorem *exists =
        value ? prove_plainly(simplifier, candidacy(kernel, term, value)) : NULL;
    if (!exists) {
        return NULL;
    }
    const Term *only = term_binary(kernel, TERM_IMPLIES, fits, theorem_formula(solved));
    const Theorem *follows =
        rule_cut(kernel, converted(fits, simpler),
                 derive_transport(kernel, rule_assume(kernel, fits), simpler), solved);
    const Theorem *unique = derive_forall(
        kernel, TERMS(rival), rule_connective(kernel, consequent(only), THEOREMS(follows)));
    return derive_detach(kernel, rule_specialise(kernel, rule_specify(kernel, term), TERMS(value)),
                         derive_conjunction(kernel, exists, unique));
}

/* The constructor that `term` is or applies; or NULL. */
static const Term *constructor_of(const Term *term)
{
    const Term *head = term->kind == TERM_APPLY ? term->operands[0] : term;
    return term_is_constructor(head) ? head : NULL;
}

void rules_add_for_constructors(Simplifier *simplifier, const Term *term)
{
    Kernel *kernel = simplifier->kernel;
    if (constructor_of(term) == term && term->symbol->domain &&
        g_hash_table_add(simplifier->constructors, (gpointer)term)) {
        rules_add_standing(simplifier, law_of_constructor(simplifier->prover, term->symbol));
    }
    const Term *first = term->kind == TERM_EQUAL ? constructor_of(term->operands[0]) : NULL;
    const Term *second = first ? constructor_of(term->operands[1]) : NULL;
    if (second && first != second && (first->symbol->domain || second->symbol->domain) &&
        g_hash_table_add(simplifier->constructors,
                         (gpointer)term_binary(kernel, TERM_TUPLE, first, second))) {
        rules_add_standing(simplifier,
                           derive_free_law(kernel, FREE_DISTINCT, first->symbol, second->symbol));
    }
}
