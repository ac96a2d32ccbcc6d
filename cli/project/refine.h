/* From the flags of a refinement to its goals. */
#ifndef ZETAC_CLI_PROJECT_REFINE_H
#define ZETAC_CLI_PROJECT_REFINE_H

#include "cli/project/project.h"
#include "cli/status.h"

/* Whether the flags of a refinement make sense together. If not, it has said why. */
bool refine_check_usage(const Options *options);

/* Adds to the project's goals what --refine asks for, and sets its `pairing` if there is no --pair.
 * Gives false after an error, which it has printed. */
bool refine_add_obligations(Project *project, const Options *options);

/* `status`, unless that says that all holds while an abstract operation is left over. */
Status refine_status(const Project *project, Status status);

#endif
