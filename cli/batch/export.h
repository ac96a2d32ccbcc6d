/* prove --export: writes goals for another solver, and decides nothing. */
#ifndef ZETAC_CLI_BATCH_EXPORT_H
#define ZETAC_CLI_BATCH_EXPORT_H

#include "cli/project/project.h"
#include "cli/status.h"

/* Writes each of `goals`, which are Conjectures, to standard output or to a file in --out. */
Status export_goals(Project *project, const GPtrArray *goals, const Options *options);

#endif
