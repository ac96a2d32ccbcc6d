/* `prove --reachable`: whether a refuted obligation fails in a state that can really occur. */
#ifndef ZETAC_CLI_RESULTS_REACHABLE_H
#define ZETAC_CLI_RESULTS_REACHABLE_H

#include "cli/project/project.h"

/* Adds "reachable" to the entry of the prover's conjecture, if `verdict` refutes it in some state
 * of the machine. It spends what is left of the prover's budget. */
void reachable_add(json_t *entry, const Project *project, Prover *prover, const Verdict *verdict);

/* Prints that for a person, if the entry has it. */
void reachable_print(FILE *stream, const json_t *entry);

#endif
