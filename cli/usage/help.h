/* What --help prints. The manual pages and the completion are made from it, so its layout is fixed:
 * a heading ends with a colon, an entry starts with two spaces, and no line passes 80 columns. */
#ifndef ZETAC_CLI_USAGE_HELP_H
#define ZETAC_CLI_USAGE_HELP_H

#include "cli/usage/table.h"

#include <stdio.h>

void help_overview(FILE *stream);
void help_command(const Subcommand *command);

#endif
