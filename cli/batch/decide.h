/* Deciding one goal: the work of a goal worker, and the answer that it sends back. */
#ifndef ZETAC_CLI_BATCH_DECIDE_H
#define ZETAC_CLI_BATCH_DECIDE_H

#include "cli/batch/briefing.h"

#include <jansson.h>

enum { BYTES_FOR_A_GOAL = 1 << 30 };

/* A search stops itself after `seconds`. Its worker has until this time to write the answer. */
double seconds_with_grace(double seconds);

/* Searches in a store, with a budget and a seed, that are the goal's alone, so the answer does not
 * depend on what the worker did before. `briefing` is as in briefing.h. */
GBytes *decide(const Decider *decider, const Conjecture *goal, GBytes *briefing);

typedef struct {
    json_t *whole; /* owns the rest */
    json_t *entry; /* see entry.h */

    /* In place of an entry: the names of the goals to decide before this one is tried again. */
    json_t *presumed;
    Cost cost; /* of the search that presumed them */

    const char *transcript; /* for --out, of a decided goal; or NULL. It lies in the bytes. */
    json_t *cites;          /* the names of the laws and lemmas that it cites */
    bool is_hidden;         /* as in Recall */

    const char *trace; /* for --trace, or NULL */
    json_t *messages;  /* warnings and errors, as they are to be printed */
    bool script_is_faulty;
} Answer;

/* Reads what `decide` gave. Without that, the goal is unknown because of `failure`. */
Answer answer_read(GBytes *bytes, const char *failure, const Conjecture *goal);

#endif
