/* Runs an action by the kernel's evaluation. It is slow, and serves to confirm single steps where
 * the before-after predicate cannot, as for a loop. */
#ifndef ZETAC_ANALYSES_EXECUTION_PRIVATE_H
#define ZETAC_ANALYSES_EXECUTION_PRIVATE_H

#include "analyses/situation.h"
#include "machine/action.h"

typedef struct {
    LIST(Values) outcomes; /* the values at the end of each way through */
    bool is_partial;       /* evaluation was stuck on some way, so there may be others */
    bool breaks;           /* some way breaks a requirement, or a loop's invariant or variant */
} Execution;

/* `situation` must give no variable a value. The result lives in its store. */
Execution execution_of(Situation *situation, const Action *action, Values before);

#endif
