/* What was found of one row, as a JSON object with the members that docs/oracle.md lists. */
#ifndef ZETAC_CLI_ORACLE_JUDGEMENT_H
#define ZETAC_CLI_ORACLE_JUDGEMENT_H

#include "analyses/oracle.h"
#include "cli/oracle/cells/elements.h"
#include "cli/oracle/table/run.h"

#include <jansson.h>

typedef struct {
    RunOutcome outcome;
    json_t *entry; /* for json_decref; NULL if a transcript could not be stored, which was said */
} Judgement;

json_t *judgement_entry(const Run *run, RunOutcome outcome);

/* Sets the place of what is to blame, which has a file. */
void judgement_set_place(json_t *entry, Place place);

/* Of a variable, a constant or a given set. */
const char *judgement_name(const Term *term);

/* An object from names to the text of values. */
json_t *judgement_values(Elements *elements, Observations observations);

#endif
