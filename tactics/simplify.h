/* The simplifier: rewriting by kernel steps, under binders and with local assumptions.
 * docs/laws.md describes what it does and the normal forms that it leaves. */
#ifndef ZETAC_TACTICS_SIMPLIFY_H
#define ZETAC_TACTICS_SIMPLIFY_H

#include "tactics/prover.h"

/* Each level does all that those after it do. */
typedef enum {
    SIMPLIFY_FULLY,       /* evaluation, arithmetic, local assumptions and the library's laws */
    SIMPLIFY_QUANTIFIERS, /* the one-point rule, vacuous quantifiers, true, false and t = t */
    SIMPLIFY_NOTHING,     /* only what `rules` and `expand` ask for */
} SimplifyLevel;

typedef struct {
    SimplifyLevel level;

    /* Also rewrite by these: each Γ ⊢ ∀ … • [C ⇒] l = r, or else a formula to rewrite to true, or
     * a negated one to rewrite to false. A conjunction gives a rule for each conjunct. An equation
     * that would plainly loop is taken as a formula. */
    Theorems rules;

    /* Also rewrite by the theorems and axioms that the user has marked as rules, by quantified
     * guards, and by what assumed schemas say; and prove a schema from its parts. */
    bool thorough;

    bool expand;    /* unfold the user's schemas and abbreviations */
    Names expanded; /* if there are any: unfold just the definitions of these names */

    /* Turn the toolkit into logic: unfold memberships, inclusions and equalities of sets until
     * only variables, constants and applications are left to be members of. Local assumptions are
     * left to the solver. */
    bool pointwise;

    /* With `pointwise`: leave equations of sets whole, for a caller that reasons by congruence. */
    bool keep_equations;

    /* For a caller that explains each schema once: leave bindings whole, and a schema folded unless
     * it has an equation that the one-point rule might use. */
    bool keep_schemas;
} SimplifyOptions;

/* Remembers its rules and results, so one is cheaper than many for the parts of a goal. */
typedef struct Simplifier Simplifier;

Simplifier *simplifier_new(Prover *prover, SimplifyOptions options);
void simplifier_free(Simplifier *simplifier);

/* Puts these in the place of the options' rules. One that it has had before costs nothing. */
void simplifier_use(Simplifier *simplifier, Theorems rules);

/* Γ ⊢ term = simpler, where Γ are antecedents of the rules. When the budget runs out it gives what
 * it has, so the result is NULL only if the store is exhausted. */
const Theorem *simplifier_term(Simplifier *simplifier, const Term *term);

/* The same for the formula of `literal`. Where a law has one form that suits an assumption and
 * another that suits a claim, the side chooses. */
const Theorem *simplifier_literal(Simplifier *simplifier, Literal literal);

/* simplifier_term, with a simplifier of its own. */
const Theorem *simplify_term(Prover *prover, const Term *term, SimplifyOptions options);

#endif
