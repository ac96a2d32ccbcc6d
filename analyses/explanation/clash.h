/* The few conjuncts that cannot hold together, out of many that cannot. */
#ifndef ZETAC_ANALYSES_EXPLANATION_CLASH_H
#define ZETAC_ANALYSES_EXPLANATION_CLASH_H

#include "analyses/conjunct.h"
#include "analyses/situation.h"
#include "tactics/script.h"

/* `whole` is false in the situation for all values of its other variables, given `axioms`. Gives a
 * GArray of Conjunct, of its own and of the axioms, of which that is still so; or an empty one if
 * they are not few. A conjunct is left out only once `tactic` has proved that the others clash,
 * within the situation's budget. */
GArray *clash_find(Situation *situation, const Prover *prover, const Tactic *tactic, Conjunct whole,
                   Axioms axioms);

#endif
