/* For the audit: whether a transcript that `testgen` wrote states the goal that the specification
 * now gives under its name.
 *
 * The suite.json beside it gives the coverage criterion, and any stronger invariant. Neither is
 * trusted: they only choose which goals are stated. */
#ifndef ZETAC_CLI_TESTGEN_CLAIMS_H
#define ZETAC_CLI_TESTGEN_CLAIMS_H

#include "cli/project/project.h"
#include "kernel/audit.h"

#include <jansson.h>

/* The stored suite that the transcript at `path` belongs to, or NULL. */
json_t *suite_of_transcript(const char *path, const char *goal);

/* Why that accepted transcript is not of the project, for g_free; or NULL. */
char *suite_mismatch(Project *project, const Options *options, const json_t *suite,
                     const char *path, Audit audit);

#endif
