/* Why an obligation of B is refuted: the claim of its course that the counterexample breaks. */
#ifndef ZETAC_ANALYSES_EXPLANATION_CLAIMS_H
#define ZETAC_ANALYSES_EXPLANATION_CLAIMS_H

#include "analyses/explanation.h"

/* For a goal with a course, in a situation that has the values of its counterexample: the first
 * claim that is false, with the state before and after. */
Explanation claims_explain(Situation *situation, const Specification *specification,
                           const Conjecture *goal, bool is_refuted);

#endif
