/* What description.c shares with exchange.c. */
#ifndef ZETAC_ANALYSES_TRACKING_DESCRIPTION_H
#define ZETAC_ANALYSES_TRACKING_DESCRIPTION_H

#include "analyses/tracking/private.h"
#include "machine/terms.h"

struct Description {
    const Ground *ground;
    Prover prover; /* with a store of its own */
    Budget budget;
    Walker *walker;
    size_t calls; /* since the store was new */

    const Term *formula;
    bool is_exact; /* or else it may hold of other states too */
    size_t losses;

    uint32_t *known;      /* for each set, the elements that the formula sets apart */
    GPtrArray *elements;  /* those that have stand-ins */
    GPtrArray *stand_ins; /* in the same order */
};

static inline void terms_add(GPtrArray *terms, const Term *term)
{
    g_ptr_array_add(terms, (void *)term);
}

/* `value`, with stand-ins for its elements. */
const Term *description_term(const Description *description, Value value, const Type *type);

/* The formula, with elements in the place of the stand-ins. */
const Term *description_formula(const Description *description);

/* A formula for the listing's states, or NULL. If it holds of others too, the description is no
 * longer exact. */
const Term *description_of_listing(Description *description, Listing *listing);

#endif
