/* Says what a run is about: which schemas were taken for states, initialisations and operations,
 * so that a wrong guess shows, and which obligations came of them. `goals` are of Conjecture. */
#ifndef ZETAC_CLI_PROJECT_OVERVIEW_H
#define ZETAC_CLI_PROJECT_OVERVIEW_H

#include "cli/project/project.h"
#include "cli/status.h"

#include <jansson.h>

/* An object with `entries` as its "goals", and as its "machines" any whose health is among `goals`,
 * with the initialisations and operations concerned. */
json_t *overview_json(const Project *project, const GPtrArray *goals, json_t *entries);

/* Prints those machines for a person, if there are any. */
void overview_print(const Project *project, const GPtrArray *goals);

/* --list: prints the obligations among `goals` as theorems, in the markup of the last file. */
Status overview_list(const Project *project, const GPtrArray *goals, const Options *options);

#endif
