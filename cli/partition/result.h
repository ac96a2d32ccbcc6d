/* An operation's result. It is one JSON object, with the members that docs/partitions.md lists, and
 * every other form of output is made from that, so they cannot disagree. */
#ifndef ZETAC_CLI_PARTITION_RESULT_H
#define ZETAC_CLI_PARTITION_RESULT_H

#include "cli/partition/plan.h"
#include "cli/status.h"

#include <jansson.h>

typedef enum {
    FATE_FEASIBLE,
    FATE_INFEASIBLE,
    FATE_EXCLUDED, /* by --given */
    FATE_UNTESTED,
    FATE_UNKNOWN,
} Fate;

enum { FATE_COUNT = FATE_UNKNOWN + 1 };

extern const char *const fate_names[FATE_COUNT];

/* What came of a class, which is an element of a result's "classes". */
Fate class_fate(const json_t *class);

/* A class that is unknown and has no data. */
json_t *class_new(Kernel *kernel, const Operation *operation, const TestClass *leaf);
void class_set_fate(json_t *class, Fate fate);

/* Adds the row's values to "data", and gives the notes on them that it has added to "rows". */
json_t *class_add_row(json_t *class, const Plan *plan, Kernel *kernel, const Row *row);

/* What to show after a result's value if the specification may allow others; or NULL. */
const char *row_mark(const json_t *notes, const char *name);

/* Takes none of the three. The last two are entries as in entry.h. */
json_t *result_new(const Plan *plan, json_t *classes, json_t *completeness, json_t *disjointness);

/* For --out, adds the transcript of `verdict`, if there is one, to an array as in work.h. */
void proofs_add(json_t *proofs, const Plan *plan, Kernel *kernel, const Conjecture *goal,
                const Verdict *verdict);

/* The exit status that it calls for. */
Status result_status(const json_t *result);

/* Removes the values in LaTeX, which a row has under --format latex for the tables alone. */
void result_drop_typeset(json_t *result);

#endif
