/* What the oracle prints, a run at a time, and the exit status that it all comes to. */
#ifndef ZETAC_CLI_ORACLE_PRINTOUT_H
#define ZETAC_CLI_ORACLE_PRINTOUT_H

#include "cli/oracle/judgement.h"
#include "cli/oracle/table/columns.h"
#include "cli/status.h"

typedef enum {
    PRINTOUT_TEXT,
    PRINTOUT_JSON,

    /* The runs themselves, with their verdicts and predictions, as a table that reads back. */
    PRINTOUT_CSV,
    PRINTOUT_JSON_LINES,
} PrintoutForm;

typedef struct {
    PrintoutForm form;
    const char *file; /* of the runs, for messages */
    const Columns *columns;

    size_t outcomes[RUN_OUTCOME_COUNT]; /* of the runs that could be read */
    size_t runs;
    size_t spoilt;
    size_t skipped; /* calls of a log after the end of their run */
    size_t starts;  /* of runs in a log, which pass and test nothing */
    bool has_errors;
    bool *is_written; /* for a table, whether it has each column; NULL before its first row */
} Printout;

/* Prints its faults on standard error. */
void printout_header(Printout *printout, const Run *header);

/* Prints a run's faults and its entry, which it takes. */
void printout_run(Printout *printout, const Run *run, Judgement judgement);

/* Ends the output, and frees what the printout holds. */
Status printout_close(Printout *printout);

#endif
