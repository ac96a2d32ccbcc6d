/* The goals of --expect, which `pre` decides and `audit` checks. */
#ifndef ZETAC_CLI_PRE_H
#define ZETAC_CLI_PRE_H

#include "cli/project/project.h"

/* Gives false after an error, which it has printed. */
bool pre_add_obligations(Project *project, const Options *options);

#endif
