/* Damped least squares, for a sparse matrix. */
#ifndef ZETAC_PLUGINS_ANNEAL_SQUARES_H
#define ZETAC_PLUGINS_ANNEAL_SQUARES_H

#include <stddef.h>

typedef struct {
    size_t row;
    size_t column;
    double value;
} Slope;

typedef struct {
    const Slope *slopes; /* the matrix A */
    size_t slope_count;
    size_t rows;
    size_t columns;
    const double *wanted; /* b, with NaN for a row that does not count */
    double damping;
} Squares;

/* Sets x, nearly, so as to minimise |Ax − b|² + damping |x|². Gives how many slopes it read. */
size_t squares_solve(const Squares *squares, double *x);

#endif
