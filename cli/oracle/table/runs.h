/* A table of runs, read a row at a time: CSV as spreadsheets save it, or JSON Lines. The first line
 * that has any text tells which. */
#ifndef ZETAC_CLI_ORACLE_TABLE_RUNS_H
#define ZETAC_CLI_ORACLE_TABLE_RUNS_H

#include "cli/oracle/table/columns.h"
#include "cli/oracle/table/run.h"

typedef struct Runs Runs;

/* Borrows both. */
Runs *runs_new(int descriptor, const Columns *columns);
void runs_free(Runs *runs);

typedef enum {
    ROW_RUN,
    ROW_HEADER, /* it has no cells, but may have faults; if it is spoilt, no run follows */
    ROW_END,
} RowKind;

/* The cells' text lasts until the next call. A run that is not spoilt has each given column
 * or, in a log, is arranged as calls.h says. */
RowKind runs_next(Runs *runs, Run *run);

/* Why the table ended early, or NULL. */
const char *runs_failure(const Runs *runs);

#endif
