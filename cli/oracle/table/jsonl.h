/* Runs in JSON Lines: an object on each line, whose members become the text of cells.
 *
 * A string is Z. By the type of its column, an array is a sequence, a set or a tuple, and an object
 * is a function or a binding. */
#ifndef ZETAC_CLI_ORACLE_TABLE_JSONL_H
#define ZETAC_CLI_ORACLE_TABLE_JSONL_H

#include "cli/input/lines.h"
#include "cli/oracle/table/columns.h"
#include "cli/oracle/table/run.h"

typedef struct JsonReader JsonReader;

/* Borrows `columns`. */
JsonReader *json_reader_new(const Columns *columns);
void json_reader_free(JsonReader *reader);

/* False if the line is no object. A member that names no column is a fault only the first time. */
bool json_reader_read(JsonReader *reader, Line line, Run *run);

#endif
