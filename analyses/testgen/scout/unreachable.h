/* What the kernel must prove before a target is called unreachable. */
#ifndef ZETAC_ANALYSES_TESTGEN_SCOUT_UNREACHABLE_H
#define ZETAC_ANALYSES_TESTGEN_SCOUT_UNREACHABLE_H

#include "analyses/scout.h"

/* Of its wish, its formula and, for an operation with a body, the precondition. */
GPtrArray *objective_conjuncts(const Prover *prover, Objective objective);

/* That the objective's step is taken in a state that meets the invariant. Its wish is left out. */
const Term *objective_step(const Prover *prover, const Machine *machine, Objective objective);

/* An array of Findings with no verdicts. The first is NAME/empty: no state that meets the invariant
 * and `strengthening` has the step. Unless that is NULL, each NAME/OPERATION/inductive follows.
 * Gives NULL if they cannot be stated. */
GArray *unreachability_goals(const Prover *prover, const Machine *machine, Objective objective,
                             const Term *strengthening);

#endif
