/* Runs in CSV: cells that commas, semicolons or tabs part, under a header that names them. */
#ifndef ZETAC_CLI_ORACLE_TABLE_CSV_H
#define ZETAC_CLI_ORACLE_TABLE_CSV_H

#include "cli/input/lines.h"
#include "cli/oracle/table/columns.h"
#include "cli/oracle/table/run.h"

enum { TITLE_MAX_ROWS = 100, ROW_MAX_CELLS = 16384 };

typedef struct CsvReader CsvReader;

/* Borrows both. */
CsvReader *csv_reader_new(Lines *lines, const Columns *columns);
void csv_reader_free(CsvReader *reader);

/* Looks past any title for the header, from the line that was read last. `header` gets its faults
 * and the position of each column. False if there is none. */
bool csv_reader_find_header(CsvReader *reader, Line first, Run *header);

/* Reads the next row that is not empty. False at the end. */
bool csv_reader_next(CsvReader *reader, Run *run);

#endif
