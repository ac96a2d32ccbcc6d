/* Preconditions: the operations that can have one, and the goals of --expect, which `pre` decides
 * and `audit` checks. */
#ifndef ZETAC_CLI_PROJECT_EXPECT_H
#define ZETAC_CLI_PROJECT_EXPECT_H

#include "cli/project/project.h"

/* As subjects_choose, but an initialisation is an error. */
GPtrArray *expect_choose_operations(Project *project, const Options *options);

/* `given`, with only the goals of --expect chosen. */
Options expect_options(const Options *given);

/* Gives false after an error, which it has printed. */
bool expect_add_obligations(Project *project, const Options *options);

#endif
