/* Scaffolds: an unknown set, function or sequence is built one point at a time, and what has been
 * built is given up as soon as some formula is false of it, however it were completed.
 *
 * Those formulas are rewritten to speak of variables that describe the scaffold. The unknown itself
 * and whatever else is still open are UNSPECIFIED, so the evaluator's own logic does the rest. */
#ifndef ZETAC_EVALUATOR_QUERY_SCAFFOLD_H
#define ZETAC_EVALUATOR_QUERY_SCAFFOLD_H

#include "evaluator/query/private.h"

typedef enum {
    VIEW_GRAPH,  /* the pairs so far, of a function */
    VIEW_LOW,    /* those, and the least image that each open point of a total one has left */
    VIEW_HIGH,   /* likewise the greatest */
    VIEW_LEAST,  /* the members so far */
    VIEW_MOST,   /* and those that it may yet get */
    VIEW_DOMAIN, /* if that is settled */
    VIEW_SIZE,   /* likewise */
    VIEW_POINT,  /* the argument that hints are asked about */
    VIEW_OPEN,   /* always UNSPECIFIED */
    VIEW_COUNT,
} View;

typedef enum { FACET_SIZE, FACET_DOMAIN, FACET_RANGE, FACET_COUNT } Facet;

/* For each solution of `instances`, the image at VIEW_POINT is in `images`. */
typedef struct {
    Query *instances;
    Routine *images;
} Hint;

struct Scaffold {
    size_t inputs[VIEW_COUNT];
    Routine *facets[FACET_COUNT]; /* a set of the values that each may have; or NULL */
    Routine *check;               /* or NULL */
    bool needs_most;
    bool needs_ends; /* VIEW_LOW and VIEW_HIGH */
    const Hint *hints;
    size_t hint_count;
};

/* For a set-valued unknown of `problem`. */
Scaffold *scaffold_new(Query *query, Problem problem, const Term *variable);

#endif
