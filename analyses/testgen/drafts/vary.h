/* Telling values for the inputs that a test leaves free. A search gives the least values that will
 * do, and where all are 0 or 1 an implementation can confuse them, or drop one, unnoticed. */
#ifndef ZETAC_ANALYSES_TESTGEN_DRAFTS_VARY_H
#define ZETAC_ANALYSES_TESTGEN_DRAFTS_VARY_H

#include "analyses/testgen/drafts/draft.h"

/* Makes the integers and given elements among the inputs differ from one another, and from 0 and
 * ±1, as far as it can. The body, which is the last move, goes on meeting `demand`. */
void draft_vary(Simulator *simulator, Draft *draft, const Term *demand);

#endif
