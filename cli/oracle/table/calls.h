/* The rows of a log: which operation each calls, and which cells that gives it. */
#ifndef ZETAC_CLI_ORACLE_TABLE_CALLS_H
#define ZETAC_CLI_ORACLE_TABLE_CALLS_H

#include "cli/oracle/table/columns.h"
#include "cli/oracle/table/run.h"

/* Sets the run's operation from its cell, or else spoils it and gives false. */
bool call_identify(const Columns *columns, Run *run);

/* The input or output of the run's operation that has the name of `column`, or else `column`. */
const Column *call_column(const Columns *columns, const Run *run, const Column *column);

/* Leaves text only in the cells of constants, the state and the operation's own variables, and
 * spoils the run if it lacks an input or has a value for another operation's variable. */
void call_arrange(const Columns *columns, Run *run);

#endif
