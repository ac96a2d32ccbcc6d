/* Judges the rows of a log in turn, each in the light of those before it in its run. */
#ifndef ZETAC_CLI_ORACLE_LOG_H
#define ZETAC_CLI_ORACLE_LOG_H

#include "cli/oracle/judgement.h"
#include "cli/oracle/table/columns.h"

typedef struct Log Log;

/* `hearing` needs no operation or columns. It borrows `columns`, which are for a log. */
Log *log_new(const Hearing *hearing, const Columns *columns);
void log_free(Log *log);

/* A row that is spoilt, or that this finds to be, is unknown. */
Judgement log_hear(Log *log, Run *run);

#endif
