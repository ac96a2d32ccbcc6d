/* The cells of one run that are no literals: the Z reader reads them, and an evaluator of their own
 * computes them. Both are dropped with the run, so nothing builds up. */
#ifndef ZETAC_CLI_ORACLE_CELLS_EXPRESSIONS_H
#define ZETAC_CLI_ORACLE_CELLS_EXPRESSIONS_H

#include "cli/oracle/cells/elements.h"
#include "cli/oracle/table/columns.h"

/* What a cell is read against. */
typedef struct {
    Kernel *kernel; /* the specification's */
    const Columns *columns;
    Sizes sizes;
    Elements *elements;
    const Value *values; /* of the columns, so far; UNKNOWN for the others */
} Setting;

/* Reads `text` into `store`. The run's words are in scope, and so are names such as ACCT1. Gives
 * NULL after an error, and then `complaint`, for g_free. */
const Term *expression_read(Setting setting, Kernel *store, const char *text, const Type *type,
                            char **complaint);

/* A listed value in the heap of `target`. It is UNSPECIFIED if Z gives none, and UNKNOWN if there
 * is a complaint or the value cannot be listed. */
Value expression_value(Setting setting, Evaluator *target, const char *text, const Type *type,
                       char **complaint);

/* An evaluator on `store` that knows the specification's equations and the sizes of its sets. */
Evaluator *expression_evaluator(Setting setting, Kernel *store);

#endif
