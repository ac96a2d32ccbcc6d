/* Constructing values from the formulas that they must meet, for states that are too large to
 * enumerate or that hold infinite functions.
 *
 * Equations fill in variables, and memberships give them their shapes. Where nothing is forced it
 * decides on a disjunct or on a simple value, and a clash undoes the latest decision that had a
 * part in it, so that independent parts of a state are not searched in every combination. It is not
 * complete: failure shows nothing. */
#ifndef ZETAC_TACTICS_COUNTEREXAMPLE_CONSTRUCTION_CONSTRUCT_H
#define ZETAC_TACTICS_COUNTEREXAMPLE_CONSTRUCTION_CONSTRUCT_H

#include "tactics/counterexample/trial.h"

typedef struct {
    Terms variables;
    Sequent literals; /* each consequent is to be true, and each antecedent false */
    long generosity;  /* as in options.h */

    /* Asked about a closed literal on which evaluation is stuck; or NULL. */
    const Theorem *(*prove)(Trial *trial, Literal literal);
} Order;

/* Gives closed terms for the variables, in the trial's model and within its budget. */
bool construct(Trial *trial, Order order, Terms *values);

#endif
