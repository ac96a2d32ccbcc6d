/* Runs numbered jobs in forked workers, which return only bytes. A worker that crashes or overruns
 * costs only its job. No worker outlives the pool or its process, however that ends. */
#ifndef ZETAC_CLI_BATCH_POOL_H
#define ZETAC_CLI_BATCH_POOL_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    size_t number;
    double seconds;  /* after which its worker is killed */
    GBytes *request; /* for the worker; the pool takes it */
} Job;

typedef struct {
    size_t job_count;      /* that are known at the start; `receive` may lead to more */
    unsigned worker_count; /* at most; 0 for one on each core */
    void *context;

    /* Gives a job to start, or false if the rest must wait for some that have started. The run
     * ends when there is none to give and none to wait for. */
    bool (*next)(void *context, Job *job);

    /* These two run in a worker: for each job that it is given, and before it exits. */
    GBytes *(*work)(void *context, size_t job, GBytes *request);
    void (*leave)(void *context);

    /* Called in the pool's own process as each job ends, in any order, with its answer or else
     * with why there is none. Returning false stops the run. */
    bool (*receive)(void *context, size_t job, GBytes *answer, const char *failure);
} Pool;

/* False if the run was stopped. */
bool pool_run(const Pool *pool);

#endif
