/* Finds the steps in which an integer can move without upsetting the constraints. Under `x mod 15`
 * they leap about as x goes up by ones, but change smoothly as it goes up by fifteens. */
#ifndef ZETAC_PLUGINS_ANNEAL_STRIDES_H
#define ZETAC_PLUGINS_ANNEAL_STRIDES_H

#include "state.h"

/* Gives each integer its stride, by trials at random points. The constraints need their scales. */
void strides_survey(const ZetacHost *host, ZetacGoal *goal, State *state);

#endif
