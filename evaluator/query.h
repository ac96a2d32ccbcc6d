/* Queries: all the values of some unknowns that make formulas true, given the other inputs of an
 * evaluator. Where a quantifier would guess, a query says what it has left out. */
#ifndef ZETAC_EVALUATOR_QUERY_H
#define ZETAC_EVALUATOR_QUERY_H

#include "evaluator/evaluator.h"

typedef struct Query Query;

enum { DEFAULT_CHOICE_LIMIT = 1 << 20 };

typedef struct {
    /* If `bounded`, a choice among infinitely many integers takes only those from `least` to
     * `greatest`. Otherwise it takes a few, and is cut. */
    bool bounded;
    int64_t least;
    int64_t greatest;

    size_t limit; /* the most values that one unknown takes, for given values of the others */
} Choices;

/* The unknowns are inputs of the evaluator, and hold the solution's values. */
typedef struct {
    /* NULL, or a formula or an unknown's definition that is stuck. Nothing is false then, but the
     * values are no solution for certain, and some may be stuck. */
    const Term *doubt;
    bool is_unspecified; /* as against being beyond the evaluator */

    bool may_repeat; /* another solution for which this is set may have the same values */
} Solution;

typedef enum {
    SHORTFALL_CUT,       /* only some values of the unknown `term` were tried */
    SHORTFALL_BOUNDED,   /* the bounds confined the unknown `term` */
    SHORTFALL_UNDECIDED, /* the search for the formula `term` was given up */
} Shortfall;

/* Each returns false to stop, and leaves the inputs as it found them. */
typedef struct {
    bool (*solution)(void *context, Solution solution);
    bool (*shortfall)(void *context, Shortfall shortfall, const Term *term);
    void *context;
} Recipient;

/* The unknowns are variables or calls of constants, and are declared as inputs. The query must be
 * freed before its evaluator. */
Query *query_new(Evaluator *evaluator, Terms unknowns, Terms formulas, Choices choices);
void query_free(Query *query);

/* Before the first run: conjuncts that are tested together are then read in that order. */
void query_keep_order(Query *query);

/* Gives the solutions in an order that depends on the inputs' values alone, and leaves the unknowns
 * UNKNOWN. It burns the evaluator's fuel, and may declare inputs. False if it was stopped. */
bool query_run(Query *query, Recipient recipient);

#endif
