/* The general simplex method of Dutertre and de Moura: columns with bounds that come and go, and
 * fixed linear equations between them. */
#ifndef ZETAC_SOLVERS_GROUND_SIMPLEX_H
#define ZETAC_SOLVERS_GROUND_SIMPLEX_H

#include "solvers/ground/linear.h"

typedef struct Simplex Simplex;

typedef enum { BOUND_LOWER, BOUND_UPPER } BoundKind;

typedef struct {
    uint32_t column;
    BoundKind kind;
    Quantity limit;
    uint32_t label; /* the caller's name for it */
} Bound;

/* Bounds that cannot all hold: the sum of multiplier × (column - limit) over them is a positive
 * constant. The multiplier is positive for an upper bound, and negative for a lower one. */
typedef struct {
    uint32_t label;
    Fraction multiplier;
} Culprit;

typedef struct {
    const Culprit *items;
    size_t count;
} Culprits;

Simplex *simplex_new(Workspace *workspace);
void simplex_free(Simplex *simplex);

/* Each gives a new column; they are numbered from 0. A sum is over earlier columns. */
uint32_t simplex_add_unknown(Simplex *simplex, Fraction value);
uint32_t simplex_add_sum(Simplex *simplex, Linear sum);

/* Both give no culprits if all is well, or the workspace has stopped; culprits last until the next
 * call. Restricting compares only the column's own bounds. Checking moves every value within its
 * bounds. */
Culprits simplex_restrict(Simplex *simplex, Bound bound);
Culprits simplex_check(Simplex *simplex);

/* Going back to a mark drops the bounds that came after it, and keeps the values. */
size_t simplex_mark(const Simplex *simplex);
void simplex_undo(Simplex *simplex, size_t mark);

Quantity simplex_value(const Simplex *simplex, uint32_t column);

/* A positive number for δ, at which each value is still within its bounds. */
Fraction simplex_slack(const Simplex *simplex);

/* Whether its bounds leave it one value. */
bool simplex_is_fixed(const Simplex *simplex, uint32_t column);

/* A sum that is zero, in which `column` has the coefficient -1; empty unless it is basic. */
Linear simplex_row(const Simplex *simplex, uint32_t column);

#endif
