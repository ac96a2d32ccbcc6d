/* The ground solver's assignment as values that the kernel can evaluate. */
#ifndef ZETAC_SOLVERS_GROUND_SOLUTION_H
#define ZETAC_SOLVERS_GROUND_SOLUTION_H

#include "solvers/ground/ground.h"

/* A value for each of `terms`, in the store. The classes of a given set are its elements, numbered
 * from 1 as they are met. A set is ∅. A constructor with a domain is not written, and gives NULL.
 */
Terms solution_values(Ground *ground, Terms terms);

#endif
