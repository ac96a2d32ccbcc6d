/* `prove --invariant`: a stronger invariant, which is proved inductive and then assumed. */
#ifndef ZETAC_CLI_PROJECT_INVARIANT_H
#define ZETAC_CLI_PROJECT_INVARIANT_H

#include "cli/project/project.h"

/* Sets the project's `runnable` and `invariant`, if the flags need them, and adds the goals that
 * the invariant is inductive. Gives false after an error, which it has printed. */
bool invariant_add_obligations(Project *project, const Options *options);

/* Makes the project's invariant a hypothesis of its other obligations. */
void invariant_assume(Project *project);

/* Whether the goal has that hypothesis. */
bool invariant_is_assumed(const Conjecture *goal);

#endif
