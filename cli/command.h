/* The commands of zetac. Each prints its own results and errors, and gives the exit status. */
#ifndef ZETAC_CLI_COMMAND_H
#define ZETAC_CLI_COMMAND_H

#include "cli/options.h"
#include "cli/status.h"

Status command_check(const Options *options);
Status command_print(const Options *options);
Status command_eval(const Options *options);
Status command_prove(const Options *options);
Status command_shell(const Options *options);
Status command_pre(const Options *options);
Status command_partition(const Options *options);
Status command_oracle(const Options *options);
Status command_explore(const Options *options);
Status command_testgen(const Options *options);
Status command_laws(const Options *options);
Status command_audit(const Options *options);
Status command_report(const Options *options);

#endif
