/* What the construction of values sees through, and the proof of its result therefore must. */
#ifndef ZETAC_TACTICS_COUNTEREXAMPLE_CONSTRUCTION_UNFOLDING_H
#define ZETAC_TACTICS_COUNTEREXAMPLE_CONSTRUCTION_UNFOLDING_H

#include "kernel/rules.h"
#include "tactics/match.h"

/* Whether `set` is like ran c, c∼ or c⦇S⦈, for a constructor c. */
bool is_made_of_constructor(const Term *set);

/* ⊢ formula ⇔ its meaning, for a schema, for a denied equation of tuples, or for membership of a
 * set that is described by a formula or by constructors. Otherwise NULL. */
const Theorem *unfolding_of(Kernel *kernel, Literal literal);

/* An innermost application in `formula`, under no binder, of a function that is described as such a
 * set is; or NULL. */
const Term *unfolding_application(const Term *formula);

/* What it takes for `function` to be in `space`, if it is S × {b} and that is S → B or A ⇸ B;
 * or NULL. */
const Term *unfolding_constant_function(Kernel *kernel, const Term *function, const Term *space);

#endif
