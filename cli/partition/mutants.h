/* --mutants and --harden: one job for each plan, and its part of the result. docs/mutation.md lists
 * the members. */
#ifndef ZETAC_CLI_PARTITION_MUTANTS_H
#define ZETAC_CLI_PARTITION_MUTANTS_H

#include "cli/partition/plan.h"

#include <jansson.h>

/* In memory that the workers share with the pool: the plan that is next to be printed, if it waits
 * only for its mutants. Nothing else is printed meanwhile, so their job may use the terminal. */
typedef _Atomic(const Plan *) AwaitedPlan;

/* How many times --timeout the job may take. */
double mutants_searches(const Plan *plan);

/* The job, in a child of the plan's store. `proofs` is as in work.h. It draws its progress while
 * `awaited`, which may be NULL, points to its plan. */
json_t *mutants_work(const Plan *plan, Kernel *kernel, json_t *proofs, const AwaitedPlan *awaited);

/* What stands for the answer of a job that failed. */
json_t *mutants_failure(const char *reason);

/* Adds the job's answer to an operation's result, and its rows to their classes. */
void mutants_merge(json_t *result, json_t *answer);

#endif
