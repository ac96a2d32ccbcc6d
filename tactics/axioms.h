/* The specification's axioms by the constants that they speak of. A run makes one index for all its
 * goals, so that a goal's work does not grow with the number of axioms. */
#ifndef ZETAC_TACTICS_AXIOMS_H
#define ZETAC_TACTICS_AXIOMS_H

#include "kernel/theory.h"

typedef struct AxiomIndex AxiomIndex;

/* It serves `kernel` and any child that adds no axiom. */
AxiomIndex *axiom_index_new(Kernel *kernel);
void axiom_index_release(AxiomIndex *index);

#endif
