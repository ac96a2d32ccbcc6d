/* What a table of runs may have columns for, and the headings that name them. */
#ifndef ZETAC_CLI_ORACLE_TABLE_COLUMNS_H
#define ZETAC_CLI_ORACLE_TABLE_COLUMNS_H

#include "analyses/oracle.h"

typedef enum {
    COLUMN_CONSTANT, /* or a given set */
    COLUMN_GIVEN,    /* every run needs these */
    COLUMN_RESULT,
    COLUMN_ABSTRACT,

    /* In a log, where the after-state has the role of a result. */
    COLUMN_OPERATION, /* its term is only a filler */
    COLUMN_START,     /* a variable of the state in which a run is started */
    COLUMN_PARAMETER, /* an input or output of some operations; others of its name differ in type */
} ColumnRole;

typedef struct {
    const char *name;
    const Term *term;
    ColumnRole role;
    size_t index;    /* its place among the columns */
    const Type *set; /* if it is the column of a given set */
} Column;

typedef struct {
    const Kernel *kernel;
    const Specification *specification;
    Column *items; /* in the order of their roles */
    size_t count;
    GHashTable *named;

    /* For a log, and otherwise NULL. */
    const Machine *machine;
    const Column *operation;
    const Column *state;   /* the first of the variables after a call */
    const Column *start;   /* and of those that a run starts with */
    const Column ***calls; /* for each operation, its inputs and outputs, and then NULL */
} Columns;

Columns *columns_new(const Kernel *kernel, const Specification *specification,
                     Observables observables);

/* For a log of calls of the operations of `machine`. */
Columns *columns_for_log(Kernel *kernel, const Specification *specification,
                         const Machine *machine);
void columns_free(Columns *columns);

/* Whether a heading is in round brackets, so that its column is a note and not a value. */
bool heading_is_note(const char *heading);

/* The column that `heading` names, whatever its spaces, its kind of prime or, where only one column
 * fits, its letter case. Otherwise NULL and, unless `complaint` is NULL, why, for g_free. */
const Column *columns_find(const Columns *columns, const char *heading, char **complaint);

/* The names of the variables, with commas between them, for g_free. */
char *columns_list(const Columns *columns);

#endif
