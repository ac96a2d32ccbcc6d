/* That an implementation's VALUES meet the PROPERTIES of all that it refines. */
#ifndef ZETAC_ANALYSES_OBLIGATIONS_B_VALUES_H
#define ZETAC_ANALYSES_OBLIGATIONS_B_VALUES_H

#include "analyses/obligation.h"

/* Adds NAME/values, if the machine has that clause. Both clauses are axioms, so the goal has a
 * variable for each constant, and says what it may assume of them. */
void b_values_obligation(Obligations obligations, const Machine *machine);

#endif
