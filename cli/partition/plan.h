/* From the flags to each operation's tree of classes. It is made before the workers are forked. */
#ifndef ZETAC_CLI_PARTITION_PLAN_H
#define ZETAC_CLI_PARTITION_PLAN_H

#include "analyses/data.h"
#include "analyses/partition.h"
#include "cli/batch/decider.h"
#include "notation/print.h"

typedef struct {
    const Decider *decider;
    const Operation *operation;
    Recipe recipe;
    Markup markup; /* in which values are to be shown */

    /* A child of the project's store, which holds the rest. Work on it takes a child in turn. */
    Kernel *kernel;
    const Partition *partition;
    Demand demand;
} Plan;

/* A Plan for each --op, or for every operation. The array must be freed before the project is
 * closed. Gives NULL after an error, which it has printed. */
GArray *plans_make(const Decider *decider, Markup markup);

DataRequest plan_request(const Plan *plan, const TestClass *leaf);

/* These two are for a worker. Each may take the time of --timeout, and its result lives in
 * `kernel`, which descends from the plan's store. The source is the same in each worker. */
const DataSource *plan_source(const Plan *plan, Kernel *kernel);
Data plan_find_data(const Plan *plan, Kernel *kernel, const DataSource *source,
                    const TestClass *leaf);

#endif
