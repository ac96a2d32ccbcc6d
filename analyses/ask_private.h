/* The side questions that an analysis puts to the prover. */
#ifndef ZETAC_ANALYSES_ASK_PRIVATE_H
#define ZETAC_ANALYSES_ASK_PRIVATE_H

#include "tactics/auto.h"
#include "tactics/script.h"

/* A copy of `prover` for another goal, which spends `budget`. */
Prover prover_for(const Prover *prover, const Conjecture *goal, Budget *budget);

/* A copy that spends `budget`, starts no finder, and has a goal of that name which is just true. */
Prover prover_aside(const Prover *prover, const char *name, Budget *budget);

/* How a counterexample is sought: by counterexample_search, or by counterexample_construct. */
typedef enum { METHOD_SEARCH, METHOD_CONSTRUCT } Method;

/* Each of these three gives a verdict on the prover's conjecture, or NULL. */

/* Of any kind. Faults of the script are not reported. */
const Verdict *ask_tactic(Prover *prover, const Tactic *tactic);

const Verdict *ask_for_proof(Prover *prover, Effort effort);

/* `wish` may be NULL. */
const Verdict *ask_for_refutation(Prover *prover, Method method, const Term *wish);

/* Whether the kernel proves within `steps` that `formula` contradicts `known`. Only those of
 * `known` are used that a chain of shared variables links to it. */
bool is_refuted_by(const Prover *prover, const Term *formula, Terms known, uint64_t steps);

#endif
