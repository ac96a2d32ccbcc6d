/* Writing CSV that is safe to open in a spreadsheet, and that the oracle reads back. */
#ifndef ZETAC_CLI_OUTPUT_SHEET_H
#define ZETAC_CLI_OUTPUT_SHEET_H

#include "kernel/kernel.h"

#include <stdio.h>

/* A cell is NULL or "" if it is empty. One that a spreadsheet would take for a formula or a date,
 * such as -1/3, is put in round brackets, which leave a Z expression's value as it is. */
void sheet_write_row(FILE *stream, Names cells);

#endif
