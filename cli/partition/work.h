/* The work on some plans, shared among workers: a job for each class, for each goal about a whole
 * tree, and for a plan's mutants. A job has its own store, time and seed, so no result depends on
 * another job. */
#ifndef ZETAC_CLI_PARTITION_WORK_H
#define ZETAC_CLI_PARTITION_WORK_H

#include "cli/partition/plan.h"

#include <jansson.h>

typedef struct {
    Decider *decider;
    const GArray *plans;

    /* Called once for each plan, in order, and false stops the work. `result` is as in result.h.
     * For --out, `proofs` has a "name", a "transcript" and its "cites" for each. Both are lent. */
    bool (*receive)(void *context, const Plan *plan, json_t *result, const json_t *proofs);
    void *context;
} Work;

/* False if it was stopped. */
bool work_run(const Work *work);

#endif
