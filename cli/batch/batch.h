/* Runs goals: hands them to workers, stores their transcripts, and reports their entries in the
 * goals' order, whatever order the workers finish in. Any other goal of the project that they need
 * as a lemma is decided and stored too, but not reported. */
#ifndef ZETAC_CLI_BATCH_BATCH_H
#define ZETAC_CLI_BATCH_BATCH_H

#include "cli/batch/decide.h"
#include "cli/store/archive.h"

typedef struct {
    Decider *decider;
    Archive *archive;       /* or NULL */
    const GPtrArray *goals; /* of Conjecture */

    /* Called once for each goal, in order. `entry` (see entry.h) is lent, and may be changed. */
    void (*report)(void *context, const Conjecture *goal, json_t *entry);
    void *context;

    json_t *contradictions; /* an array that gains that of each goal, reported or not; or NULL */
} Batch;

typedef enum {
    BATCH_DONE,
    BATCH_FAULTY,  /* every goal was reported, but a script met an error, which has been printed */
    BATCH_STOPPED, /* something could not be written, which has been said */
} BatchEnd;

BatchEnd batch_run(const Batch *batch);

#endif
