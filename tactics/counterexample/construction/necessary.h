/* What an existential formula needs of its free variables. To break that is a way to make the
 * formula false without going through the values of its bound variables, as a search for a state
 * in which an operation breaks its invariant must. */
#ifndef ZETAC_TACTICS_COUNTEREXAMPLE_CONSTRUCTION_NECESSARY_H
#define ZETAC_TACTICS_COUNTEREXAMPLE_CONSTRUCTION_NECESSARY_H

#include "tactics/counterexample/trial.h"

/* formula ⊢ R, where R has the conjuncts that no bound variable is left in once equations have
 * given some of those their values. A trial that remembers also lets it see through c x = t, for a
 * constructor c and a closed t. NULL if the budget runs out. */
const Theorem *necessary_condition(Trial *trial, const Term *formula);

#endif
