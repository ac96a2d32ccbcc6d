/* A worker's warnings and errors. They travel in its answer, so that they are printed in the order
 * of the jobs, and each only once. */
#ifndef ZETAC_CLI_BATCH_MESSAGES_H
#define ZETAC_CLI_BATCH_MESSAGES_H

#include "notation/diagnostics.h"
#include "solvers/finders.h"

#include <jansson.h>

/* Takes what has gathered in `finders` and `diagnostics`, and sets the answer's "messages", and
 * "faulty" if there is an error among them. */
void messages_add(json_t *answer, Finders *finders, Diagnostics *diagnostics);

/* Prints those that are not in the set `said`, which gains copies of them. */
void messages_say_once(const json_t *messages, GHashTable *said);

/* Prints the warnings that have gathered in `finders`, where no worker has taken them. */
void messages_say_warnings(Finders *finders);

#endif
