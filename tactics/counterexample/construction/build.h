/* A counterexample by construction: first the constants from their axioms, and then the variables
 * in that model. */
#ifndef ZETAC_TACTICS_COUNTEREXAMPLE_CONSTRUCTION_BUILD_H
#define ZETAC_TACTICS_COUNTEREXAMPLE_CONSTRUCTION_BUILD_H

#include "tactics/counterexample/trial.h"

/* The verdict `refuted` with its assignment, or NULL. */
const Verdict *build_refutation(const Question *question, Budget *budget, Assignment *assignment);

#endif
