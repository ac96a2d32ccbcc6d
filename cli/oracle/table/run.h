/* One row of a table of runs: its cells, as text, and what is wrong with it. */
#ifndef ZETAC_CLI_ORACLE_TABLE_RUN_H
#define ZETAC_CLI_ORACLE_TABLE_RUN_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* A cell whose value was not observed. */
#define UNOBSERVED "?"

#define NO_OPERATION SIZE_MAX

#define NOT_UTF8 "this is not UTF-8 text; save the file as \"CSV UTF-8\""

typedef struct {
    const char *text; /* NULL if the row has no such column */
    size_t position;  /* in the row, from 1 */
} Cell;

typedef struct {
    size_t position; /* of the cell, or 0 if it is of the whole row */
    char *heading;   /* or NULL */
    char *message;
} Fault;

typedef struct {
    size_t row;  /* as a spreadsheet counts them, from 1 */
    size_t line; /* where the row starts: a cell may have several */
    Cell *cells; /* one for each Column */
    size_t count;
    size_t operation;  /* in a log, its place in the machine; NO_OPERATION until that is read */
    bool is_placed;    /* in a log: it gives the state that a run starts in */
    const char *label; /* its first note, or NULL */
    GArray *faults;    /* of Fault */
    bool is_spoilt;    /* some fault keeps it from being judged */
} Run;

Run *run_new(size_t columns);
void run_free(Run *run);

/* Empties it, for another row. */
void run_reset(Run *run, size_t row, size_t line);

/* Adds a fault that spoils the run, and gives false. `heading` may be any bytes, or NULL. */
bool run_spoil(Run *run, size_t position, const char *heading, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Adds a fault of a column that the run can do without. */
void run_flaw(Run *run, size_t position, const char *heading, const char *message);

/* The start of any text, fit for a message, for g_free. */
char *excerpt(const char *text);

#endif
