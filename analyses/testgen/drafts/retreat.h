/* A way back to the start that works whatever the implementation has chosen. */
#ifndef ZETAC_ANALYSES_TESTGEN_DRAFTS_RETREAT_H
#define ZETAC_ANALYSES_TESTGEN_DRAFTS_RETREAT_H

#include "analyses/testgen/drafts/draft.h"

/* Adds at most `depth` moves, after which every state that is possible is one that the draft may
 * start in. Gives false, and leaves it alone, if a short search finds none. */
bool draft_retreat(Simulator *simulator, Draft *draft, size_t depth);

#endif
