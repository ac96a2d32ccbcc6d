/* What a goal's worker is told of other goals, and how that becomes the lemmas of its search. */
#ifndef ZETAC_CLI_BATCH_BRIEFING_H
#define ZETAC_CLI_BATCH_BRIEFING_H

#include "cli/batch/decider.h"

#define BRIEFING_NO_THEOREM "asks for a model, and is no theorem"

/* Why a goal that has this entry cannot be cited, or NULL if it can. */
const char *briefing_defect_of(const json_t *entry);

/* What is told of a goal that has this entry. */
json_t *briefing_result(const Conjecture *goal, Directions directions, const json_t *entry);

/* The same of one that cannot be cited. `defect` is as in a Precedent. */
json_t *briefing_defect(const Conjecture *goal, const char *defect);

/* What searches have used of a goal's budget. */
typedef struct {
    json_int_t steps;
    json_int_t microseconds;
} Cost;

/* A goal's searches that came to no verdict, as they presumed earlier theorems. */
typedef struct {
    unsigned count;
    Cost charged; /* what the next search must do without */
} PastSearches;

/* `results` is an array of those. */
GBytes *briefing_write(json_t *results, PastSearches past);

/* In the worker: states the lemmas in the goal's store, and gives them to `prover`, with the loans
 * and the theorems before its conjecture. */
PastSearches briefing_read(GBytes *briefing, const Decider *decider, Prover *prover);

/* The same with no word of other goals: each that comes before is presumed. */
void briefing_presume(const Decider *decider, Prover *prover);

#endif
