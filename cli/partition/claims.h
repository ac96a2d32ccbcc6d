/* For the audit: whether a transcript that `partition` wrote states the goal that the specification
 * and the flags now give under its name. */
#ifndef ZETAC_CLI_PARTITION_CLAIMS_H
#define ZETAC_CLI_PARTITION_CLAIMS_H

#include "cli/partition/plan.h"
#include "kernel/audit.h"

/* Whether a goal is named as one about a partition, such as Op/complete or Op.2/row1. */
bool is_partition_claim(const char *goal);

/* It keeps the partition of the latest operation, which freezes the project's store. */
typedef struct Claims Claims;

Claims *claims_new(Project *project, const Options *options);
void claims_free(Claims *claims);

/* The partition of the operation that `goal` names or is about, until the next call; or NULL. */
const Plan *claims_plan(Claims *claims, const char *goal);

/* Lets the project's store grow again. */
void claims_forget(Claims *claims);

/* Why an accepted transcript with such a name is not of the project, for g_free; or NULL. */
char *claims_mismatch(Claims *claims, Audit audit);

#endif
