/* By conjugate gradients on the normal equations (Hestenes and Stiefel). */
#include "squares.h"

#include <glib.h>
#include <math.h>

enum { MOST_ROUNDS = 24 };

#define ENOUGH 1e-5 /* of the first gradient's square */

static double dot(const double *left, const double *right, size_t count)
{
    double sum = 0;
    for (size_t index = 0; index < count; index++) {
        sum += left[index] * right[index];
    }
    return sum;
}

/* product = (AᵀA + damping) vector, by way of `image`, which has room for each row. */
static void multiply(const Squares *squares, const double *vector, double *image, double *product)
{
    memset(image, 0, squares->rows * sizeof *image);
    const Slope *end = squares->slopes + squares->slope_count;
    for (const Slope *slope = squares->slopes; slope < end; slope++) {
        image[slope->row] += slope->value * vector[slope->column];
    }
    for (size_t column = 0; column < squares->columns; column++) {
        product[column] = squares->damping * vector[column];
    }
    for (const Slope *slope = squares->slopes; slope < end; slope++) {
        product[slope->column] += slope->value * image[slope->row];
    }
}

size_t squares_solve(const Squares *squares, double *x)
{
    size_t columns = squares->columns;
    g_autofree Slope *slopes = g_new(Slope, squares->slope_count + 1);
    g_autofree double *gradient = g_new0(double, 3 * columns + squares->rows + 1);
    double *direction = gradient + columns;
    double *product = direction + columns;
    double *image = product + columns;
    Squares counted = *squares;
    counted.slopes = slopes;
    counted.slope_count = 0;
    for (size_t index = 0; index < squares->slope_count; index++) {
        Slope slope = squares->slopes[index];
        if (!isnan(squares->wanted[slope.row])) {
            slopes[counted.slope_count++] = slope;
            gradient[slope.column] += slope.value * squares->wanted[slope.row];
        }
    }
    memcpy(direction, gradient, columns * sizeof *direction);
    memset(x, 0, columns * sizeof *x);
    double square = dot(gradient, gradient, columns);
    double enough = square * ENOUGH;
    size_t round = 0;
    for (; round < MOST_ROUNDS && square > enough; round++) {
        multiply(&counted, direction, image, product);
        double length = square / dot(direction, product, columns);
        for (size_t column = 0; column < columns; column++) {
            x[column] += length * direction[column];
            gradient[column] -= length * product[column];
        }
        double previous = square;
        square = dot(gradient, gradient, columns);
        for (size_t column = 0; column < columns; column++) {
            direction[column] = gradient[column] + square / previous * direction[column];
        }
    }
    return squares->slope_count + round * (2 * counted.slope_count + 4 * columns);
}
