/* Reads the files of --script for a project, whose goals they may add to. */
#ifndef ZETAC_CLI_PROJECT_SCRIPTS_H
#define ZETAC_CLI_PROJECT_SCRIPTS_H

#include "cli/project/project.h"

/* Sets the project's script, and adds the obligations that it asks for. Gives false after an
 * error, which it has printed. */
bool scripts_read(Project *project, const Options *options);

#endif
