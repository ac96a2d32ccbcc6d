/* An operation's result, for a person. */
#ifndef ZETAC_CLI_PARTITION_PRINTOUT_H
#define ZETAC_CLI_PARTITION_PRINTOUT_H

#include "notation/notation.h"

#include <jansson.h>

/* The tree with its data, the verdicts and a summary, on standard output. */
void result_print(const json_t *result, Notation notation);

/* Only what is not proved or has no data, on standard error: a table does not show that. */
void result_print_doubts(const json_t *result, Notation notation);

#endif
