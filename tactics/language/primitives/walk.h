/* Replacing parts of a formula, under its binders too, with a proof that nothing changes. */
#ifndef ZETAC_TACTICS_LANGUAGE_PRIMITIVES_WALK_H
#define ZETAC_TACTICS_LANGUAGE_PRIMITIVES_WALK_H

#include "solvers/budget.h"
#include "tactics/language/primitives/goal.h"

/* Γ ⊢ term = result, or NULL where it does not apply. Under a binder the term has a free variable
 * for the bound one, with a name that depends only on the goal and the place. */
typedef struct {
    const Theorem *(*convert)(const void *data, const Term *term);
    const void *data;
} Conversion;

typedef struct {
    Kernel *kernel;
    Budget *budget;
    const Goal *goal; /* where the formula stands */
    Conversion conversion;
} Walk;

/* Γ ⊢ formula ⇔ result, converted wherever possible, and again inside the results. NULL if that is
 * nowhere. The conversion's Γ must be assumptions of the goal. */
const Theorem *walk_everywhere(Walk walk, const Term *formula);

/* The same at one place, outermost first, after passing over `*skip` of them; those passed over
 * are deducted. Antecedents of the conversion that the goal does not assume are conditions. One
 * that the context within the formula states is discharged, and any other becomes a formula that
 * stands on its own: ∀ x • P ⇒ C for C at Q in ∀ x • P ∧ Q. */
const Theorem *walk_once(Walk walk, const Term *formula, size_t *skip);

/* The antecedents of `theorem` that `goal` does not assume. */
Terms conditions_of(Kernel *kernel, const Theorem *theorem, const Goal *goal);

#endif
