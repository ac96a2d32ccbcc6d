/* That an operation of a B refinement does only what its abstract operation may. */
#ifndef ZETAC_ANALYSES_OBLIGATIONS_B_REFINEMENT_H
#define ZETAC_ANALYSES_OBLIGATIONS_B_REFINEMENT_H

#include "analyses/obligation.h"

/* Adds NAME/refines. An operation that has no abstract one must refine skip. */
void b_refinement_obligation(Obligations obligations, const Operation *operation);

/* The same for a local operation, which must do only what its specification may. */
void b_local_obligation(Obligations obligations, const Operation *operation);

#endif
