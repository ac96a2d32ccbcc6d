/* The specification's axioms by the constants that they speak of. A run makes one index for all its
 * goals, so that a goal's work does not grow with the number of axioms. */
#ifndef ZETAC_TACTICS_AXIOMS_H
#define ZETAC_TACTICS_AXIOMS_H

#include "kernel/theory.h"

typedef struct AxiomIndex AxiomIndex;

/* It serves `kernel` and any child that adds no axiom. It is freed with its last reference. */
AxiomIndex *axiom_index_new(Kernel *kernel);
AxiomIndex *axiom_index_acquire(AxiomIndex *index);
void axiom_index_release(AxiomIndex *index);

typedef struct {
    const Axiom *axiom;
    bool is_subject; /* the constant is of the last box that the axiom speaks of */
} AxiomUse;

typedef LIST(AxiomUse) AxiomUses;

/* Both lists are in order of declaration, and leave out the conditions of free types. */
AxiomUses axiom_index_uses(const AxiomIndex *index, const Symbol *constant);
Axioms axiom_index_without_constants(const AxiomIndex *index);

#endif
