/* Random values, and random small changes to them, that follow the shape of their domain. */
#ifndef ZETAC_PLUGINS_ANNEAL_MOVES_H
#define ZETAC_PLUGINS_ANNEAL_MOVES_H

#include "zetac_finder.h"

#include <glib.h>

typedef struct {
    const ZetacSearchFunctions *api;
    ZetacSearch *search;
    GRand *random;
    double spread;  /* how large a new number is, where its domain does not say */
    double step;    /* how far a number typically moves */
    double stride;  /* what an integer often moves by a multiple of, if more than 1 */
    bool distinct;  /* every function is kept injective, where it can be */
    double suspect; /* an argument at which to change a function, or NaN */
} Mover;

/* From 0 to below `count`, which is positive. */
size_t random_below(Mover *mover, size_t count);
bool random_chance(Mover *mover, double probability);

/* Whether the members of such a set are numbers, and enough of them to have slopes. */
bool shape_is_wide(ZetacShape shape);

/* Both give false if they find no value. One that they give may still be outside `domain`. */
bool value_invent(Mover *mover, ZetacValue domain, ZetacValue *value);
bool value_vary(Mover *mover, ZetacValue domain, ZetacValue *value);

/* Whether the members of `domain` are tables in which each image can change by itself. */
bool shape_has_free_images(Mover *mover, ZetacValue domain, ZetacShape shape);

/* The image in the `row`th pair of a function or a sequence; and the same table with another. */
ZetacValue table_image(Mover *mover, ZetacValue table, size_t row);
ZetacValue table_with_image(Mover *mover, ZetacValue table, size_t row, ZetacValue image);

/* The member of a domain of integers or reals that is nearest to `number`. A real has no more
 * decimal places than it takes to be within `tolerance`. */
ZetacValue number_near(Mover *mover, ZetacShape shape, double number, double tolerance);

#endif
