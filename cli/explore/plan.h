/* From the flags of `explore` to what it searches. */
#ifndef ZETAC_CLI_EXPLORE_PLAN_H
#define ZETAC_CLI_EXPLORE_PLAN_H

#include "analyses/explore.h"
#include "cli/project/project.h"

/* --out stores the graph of a search that finds no more states than this. */
enum { MAX_STORED_STATES = 60 };

/* `options` with the small bounds that exploration has by default, to open the project with. */
Options expedition_options(const Options *options);

/* Sets all but the budget and what tells of progress. Gives false after an error, which it has
 * printed. */
bool expedition_plan(Project *project, const Options *options, Expedition *expedition);

#endif
