/* A goal's entry in the results. It is one JSON object, with the members that docs/commands.md
 * lists, and the text for a person is made from that, so the two cannot disagree. */
#ifndef ZETAC_CLI_RESULTS_ENTRY_H
#define ZETAC_CLI_RESULTS_ENTRY_H

#include "tactics/script.h"

#include <jansson.h>

/* How a goal stands: one of the verdicts, or unknown. They are in the order of a summary. */
typedef enum { STANDING_PROVED, STANDING_REFUTED, STANDING_UNDEFINED, STANDING_UNKNOWN } Standing;

enum { STANDING_COUNT = STANDING_UNKNOWN + 1 };

const char *standing_name(Standing standing);

/* `kernel` holds what `attempt` refers to. */
json_t *entry_new(Kernel *kernel, const Conjecture *goal, Attempt attempt, double milliseconds);

/* The same with no time in it, for a result that must be the same from one run to the next. */
json_t *entry_timeless(Kernel *kernel, const Conjecture *goal, Attempt attempt);

Standing entry_standing(const json_t *entry);

/* Prints it for a person. */
void entry_print(FILE *stream, const json_t *entry);

#endif
