/* Lists of distinct variables, used as sets. Results keep the order of their operands. */
#ifndef ZETAC_MACHINE_VARIABLES_H
#define ZETAC_MACHINE_VARIABLES_H

#include "machine/terms.h"

Terms variables_union(Kernel *kernel, Terms left, Terms right);

/* The first of `variables` that is not in `within`, or NULL if all are. */
const Term *variables_first_outside(Terms variables, Terms within);

/* The first of `variables` with that name, whatever its type, or NULL. */
const Term *variables_find(Terms variables, const char *name);

/* Whether any of `variables` occurs in `term`. */
bool variables_occur(Terms variables, const Term *term);

/* Whether `term` has no free variable but `variables`. */
bool variables_cover(Kernel *kernel, Terms variables, const Term *term);

#endif
