/* Where terms stand in the text.
 *
 * Equal terms are one term, so a term has no place of its own. Each paragraph has instead a tree of
 * origins, for its predicates, declarations and applications, which a walk over the paragraph's
 * terms follows down. A term with no origin takes that of the nearest term around it. */
#ifndef ZETAC_NOTATION_ORIGIN_H
#define ZETAC_NOTATION_ORIGIN_H

#include "kernel/term.h"
#include "machine/place.h"

#include <glib.h>

typedef struct Origin Origin;

struct Origin {
    const Term *term;
    Place place; /* where it begins */

    union {
        const Origin *parts; /* by the identifiers of their terms, and then from left to right */
        const Term *const *variables;
    };
    uint32_t count; /* of the parts */

    /* If not 0, this only records the variables that the binder `term` was made from. */
    uint32_t variable_count;
};

/* The origin of `part`, a subterm of the term of `origin` with no other origin between them. */
const Origin *origin_of(const Origin *origin, const Term *part);

/* Variables to open the leading binders of such a part with: those of the text, under which its
 * body has origins, or else one fresh variable. */
Terms origin_variables(Kernel *kernel, const Origin *origin, const Term *binder);

/* Such a record. It keeps the array. */
Origin origin_of_binder(const Term *binder, Terms variables);

/* A reader collects origins on a stack, which is a GArray of Origin. This replaces those from
 * `first` on by the one that has them as its parts. */
void origins_gather(Kernel *kernel, GArray *stack, size_t first, const Term *term, Place place);

#endif
