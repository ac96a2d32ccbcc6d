/* The text of a run's cells to the evaluator's values. Literals are read directly, by the type of
 * their column; the rest is left to expressions.h. */
#ifndef ZETAC_CLI_ORACLE_CELLS_VALUES_H
#define ZETAC_CLI_ORACLE_CELLS_VALUES_H

#include "cli/oracle/cells/expressions.h"
#include "cli/oracle/table/run.h"

/* A cell that needs the Z reader costs some hundred times its length in memory. */
enum { EXPRESSION_MAX_KILOBYTES = 256, EXPRESSION_MAX_BYTES = EXPRESSION_MAX_KILOBYTES << 10 };

typedef struct ValueReader ValueReader;

/* `kernel` is the specification's, and is frozen while the reader lives. It borrows `columns`. */
ValueReader *value_reader_new(Kernel *kernel, const Columns *columns, Sizes sizes);
void value_reader_free(ValueReader *reader);

/* Reads each cell, and spoils the run with each fault. The result lasts until the next call.
 *
 * A value is listed, or else UNKNOWN: if its cell is absent, blank or UNOBSERVED, which that of a
 * given column may not be, or if it is described. */
Setting value_reader_read(ValueReader *reader, Run *run);

/* The same, but each word goes on naming the element that it named before. */
Setting value_reader_read_on(ValueReader *reader, Run *run);

/* Whether the column's cell in the latest run is sound Z that has no listed value, as ℕ has none.
 */
bool value_reader_is_described(const ValueReader *reader, size_t column);

#endif
