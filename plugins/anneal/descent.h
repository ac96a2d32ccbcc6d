/* Moves all the numeric unknowns at once. Where several constraints on numbers each leave a narrow
 * band, almost no change to one unknown is an improvement. */
#ifndef ZETAC_PLUGINS_ANNEAL_DESCENT_H
#define ZETAC_PLUGINS_ANNEAL_DESCENT_H

#include "state.h"

typedef struct Descent Descent;

Descent *descent_new(const ZetacHost *host, ZetacGoal *goal, State *state);
void descent_free(Descent *descent);

/* Takes Newton steps for as long as they do well. Gives whether it ends so near to a solution that
 * only the gaps between integers seem to be in the way. */
bool descend(Descent *descent);

#endif
