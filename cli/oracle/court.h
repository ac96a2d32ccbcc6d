/* Judges each run with a judge for just the columns that it has values in. */
#ifndef ZETAC_CLI_ORACLE_COURT_H
#define ZETAC_CLI_ORACLE_COURT_H

#include "cli/oracle/cells/values.h"
#include "cli/oracle/judgement.h"
#include "cli/store/archive.h"

typedef struct Court Court;

/* `hearing` needs no columns. It borrows the rest, of which `archive` is NULL for no transcripts.
 */
Court *court_new(const Hearing *hearing, const Columns *columns, Archive *archive);
void court_free(Court *court);

/* A run that is spoilt, or that this finds to be, is unknown. */
Judgement court_hear(Court *court, Run *run);

#endif
