/* audit --complete: whether accepted transcripts prove every goal that was asked for. */
#ifndef ZETAC_CLI_AUDIT_GATE_H
#define ZETAC_CLI_AUDIT_GATE_H

#include "cli/project/project.h"
#include "cli/status.h"

#include <jansson.h>
#include <stdio.h>

/* Compares `chosen`, which are Conjectures, with the entries of an audit of `paths`. It adds
 * "missing" and "failed" to `report`, and prints the same for a person on `stream`, unless that is
 * NULL. */
Status gate_judge(const Project *project, const GPtrArray *chosen, Names paths,
                  const json_t *entries, json_t *report, FILE *stream);

#endif
