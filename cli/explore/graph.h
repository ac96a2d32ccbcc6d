/* An exploration's state graph, as JSON and in the language of Graphviz. */
#ifndef ZETAC_CLI_EXPLORE_GRAPH_H
#define ZETAC_CLI_EXPLORE_GRAPH_H

#include "analyses/explore.h"

#include <jansson.h>
#include <stdio.h>

/* It has "states" and "edges", as docs/explore.md describes. */
json_t *graph_to_json(Kernel *kernel, const Machine *machine, const Exploration *exploration);

void graph_draw(FILE *stream, const json_t *graph);

#endif
