/* Linear terms over the integers, with numbers that fit a machine word. */
#ifndef ZETAC_ANALYSES_AFFINE_PRIVATE_H
#define ZETAC_ANALYSES_AFFINE_PRIVATE_H

#include "kernel/theory.h"

#include <glib.h>

enum { AFFINE_MAX_ATOMS = 40 };

/* The sum of the offset and each atom times its coefficient, none of which is 0. An atom is any
 * term that is not itself a sum or a multiple. They are in order of identifier. */
typedef struct {
    int64_t offset;
    size_t count;
    const Term *atoms[AFFINE_MAX_ATOMS];
    int64_t coefficients[AFFINE_MAX_ATOMS];
} Affine;

/* The functions that give a bool give false where a number or the count would be too large. */

/* The left side of `comparison` less its right; false too if they are not integers. */
bool affine_difference(const Term *comparison, Affine *affine);

/* Adds factor × other to `sum`. */
bool affine_add(Affine *sum, int64_t factor, const Affine *other);

int64_t affine_coefficient(const Affine *affine, const Term *atom);

/* All but the offset. */
const Term *affine_sum(Kernel *kernel, const Affine *affine);

/* Appends to `rows` the Affines L for which `formula` says just that each L ≤ 0. If it is of no
 * such form it gives false, and leaves them as they were. */
bool affine_rows(Kernel *kernel, const Term *formula, GArray *rows);

/* What a membership means, one definition further in; or NULL. */
const Term *membership_unfold(Kernel *kernel, const Term *membership);

/* The values that an atom can have. An end that is not bounded is ±UNBOUNDED. */
typedef struct {
    int64_t least;
    int64_t greatest;
} Interval;

#define UNBOUNDED (INT64_C(1) << 60)

/* By those of `rows` that have no other atom. */
Interval affine_interval(const GArray *rows, const Term *atom);

/* Whether `row` follows from one of `rows`, or from the intervals of its atoms. */
bool affine_follows(const GArray *rows, const Affine *row);

/* Or from one of them and the intervals together. It is slower. */
bool affine_follows_jointly(const GArray *rows, const Affine *row);

/* Appends the tighter bounds on atoms that each row gives with the intervals of its other atoms. */
void affine_tighten(GArray *rows);

#endif
