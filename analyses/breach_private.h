/* Which conjunct is false for some values, and where it stands in the text. */
#ifndef ZETAC_ANALYSES_BREACH_PRIVATE_H
#define ZETAC_ANALYSES_BREACH_PRIVATE_H

#include "analyses/conjunct.h"
#include "analyses/situation.h"

typedef struct {
    Conjunct conjunct;
    Values values;   /* that other conjuncts leave no choice about, such as an after-state */
    Values instance; /* of a universal conjunct's own variables, if one was found */
} Breach;

/* Shows by evaluation that `whole` is false in the situation, for all values of the variables that
 * have none. Gives a GArray of Breach: one, or one for each case of a disjunction. It is empty
 * unless every case is accounted for. */
GArray *breaches_find(Situation *situation, const Specification *specification, Conjunct whole);

#endif
