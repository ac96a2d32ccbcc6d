/* The values that a formula's equations leave no choice about. One pass finds them for a whole
 * state, and needs no invariant to be evaluated. */
#ifndef ZETAC_ANALYSES_DATA_FORCED_H
#define ZETAC_ANALYSES_DATA_FORCED_H

#include "analyses/situation.h"
#include "notation/specification.h"

/* For each of `variables`, a closed term that it equals wherever `formula` holds in the situation;
 * or NULL. It is a value unless evaluation is stuck, as on an infinite function. */
Terms forced_values(Situation *situation, const Specification *specification, const Term *formula,
                    Terms variables);

#endif
