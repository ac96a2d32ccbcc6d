/* Whether a transcript that replays states the goal that a project gives under its name, whichever
 * command wrote it. */
#ifndef ZETAC_CLI_AUDIT_COMPARISON_H
#define ZETAC_CLI_AUDIT_COMPARISON_H

#include "cli/partition/claims.h"

/* It borrows the first two, and owns `claims`. */
typedef struct {
    Project *project;
    const Options *options;
    Claims *claims;
} Comparison;

Comparison comparison_open(Project *project, const Options *options);
void comparison_close(Comparison *comparison);

/* Whether a goal is named as that of a judged run, such as Op/row-2. No project states those. */
bool is_oracle_claim(const char *goal);

/* Whether `goal` is one of the project's, or a precondition that it can calculate. */
bool comparison_has_goal(const Comparison *comparison, const char *goal);

/* Why the transcript at `path` is not of the project, for g_free; or NULL if it is. */
char *comparison_mismatch(const Comparison *comparison, const char *path, Audit audit);

#endif
