/* What an entry says of a goal that does not hold: the counterexample, and its explanation.
 * docs/counterexamples.md lists the members. */
#ifndef ZETAC_CLI_RESULTS_WITNESS_H
#define ZETAC_CLI_RESULTS_WITNESS_H

#include "analyses/explanation.h"

#include <jansson.h>

void witness_add(json_t *entry, Kernel *kernel, const Counterexample *counterexample);
void witness_explain(json_t *entry, Kernel *kernel, const Explanation *explanation);

/* Prints what those two added, for a person. */
void witness_print(FILE *stream, const json_t *entry, bool is_undefined);

#endif
