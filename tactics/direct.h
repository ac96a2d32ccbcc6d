/* The direct route: a goal goes to the ground solver as it is written, and definitions are unfolded
 * as the solver meets them. It decides formulas of linear arithmetic and enumerations, such as
 * those of a decision table, and gives up soon on most others. */
#ifndef ZETAC_TACTICS_DIRECT_H
#define ZETAC_TACTICS_DIRECT_H

#include "tactics/prover.h"

typedef struct {
    const Theorem *theorem; /* of part of the goal, or NULL */

    /* The solver understood all of the goal, and made it false with these values of the wanted
     * terms, which are as in solvers/decide.h. The kernel has not confirmed that. */
    bool seems_false;
    Terms values;
} DirectResult;

DirectResult direct_decide(Prover *prover, Sequent goal, Terms wanted);

#endif
