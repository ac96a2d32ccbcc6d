/* The case table of Luqi, Yang and Zhang, on standard output. `result` is as in result.h. */
#ifndef ZETAC_CLI_PARTITION_CASES_H
#define ZETAC_CLI_PARTITION_CASES_H

#include "cli/output/grid.h"
#include "cli/partition/plan.h"

#include <jansson.h>

/* Two tables with a row for each variable: what each class says of it, and its values. */
void cases_write_tables(GridWriter *writer, const Plan *plan, const json_t *result);

/* The values alone, a run to a row, as the oracle reads them. */
void cases_write_sheet(const Plan *plan, const json_t *result);

#endif
