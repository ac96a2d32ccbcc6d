/* The ground solver's outer loop: it mends each assignment that the theories or the quantifiers do
 * not bear out, and solves again. */
#ifndef ZETAC_SOLVERS_GROUND_SEARCH_H
#define ZETAC_SOLVERS_GROUND_SEARCH_H

#include "solvers/ground/ground.h"

bool fact_is_universal(const Theorem *fact);

/* The empty clause; or NULL, if an assignment stands or the workspace has stopped. It takes
 * instances of the universal ones among `facts`. */
const Clause *search_refute(Ground *ground, Theorems facts);

#endif
