/* An exploration for people. */
#ifndef ZETAC_CLI_EXPLORE_PRINTOUT_H
#define ZETAC_CLI_EXPLORE_PRINTOUT_H

#include <jansson.h>
#include <stdio.h>

/* `result` is as exploration_to_json gives it. */
void exploration_print(FILE *stream, const json_t *result);

#endif
