/* The rules of simulation, for a pair whose parts are known to fit together. */
#ifndef ZETAC_ANALYSES_OBLIGATIONS_SIMULATION_H
#define ZETAC_ANALYSES_OBLIGATIONS_SIMULATION_H

#include "analyses/refinement.h"

/* How some abstract variables are represented: the states, the inputs or the outputs. */
typedef struct {
    Terms abstract; /* the variables that only that side has */
    Terms concrete;
    const Term *relation; /* true where the two sides have the same inputs, or outputs */
} Link;

typedef struct {
    Obligations obligations;
    bool backward;
    Conjecture goal; /* the stem, place and operation of the goals, and their generic parameters */

    const Constraint *abstract; /* the states */
    const Constraint *concrete;
    Link state;
    Link inputs;
    Link outputs;
} Simulation;

void simulation_of_pair(const Simulation *simulation, Pair pair);

/* `globals` are the variables that the two predicates have besides the states. */
void simulation_of_finalisation(const Simulation *simulation, const Term *abstract,
                                const Term *concrete, Terms globals);

#endif
