/* From the flags of testgen to the campaign that they ask for. */
#ifndef ZETAC_CLI_TESTGEN_PLAN_H
#define ZETAC_CLI_TESTGEN_PLAN_H

#include "analyses/testgen.h"
#include "cli/project/project.h"

/* Gives false after an error, which it has printed. */
bool campaign_plan(Project *project, const Options *options, Campaign *campaign);

#endif
