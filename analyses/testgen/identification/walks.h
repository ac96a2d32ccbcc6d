/* Long runs of random calls. Probes look for faults in the model's own state, but an implementation
 * has more: a cached count, the index of a ring. A fault there shows only after some history. */
#ifndef ZETAC_ANALYSES_TESTGEN_IDENTIFICATION_WALKS_H
#define ZETAC_ANALYSES_TESTGEN_IDENTIFICATION_WALKS_H

#include "analyses/testgen/drafts/menu.h"

/* Adds to `drafts` copies of a few of them, in which a walk takes the place of the probes. */
void walks_add(Simulator *simulator, Menu *menu, uint64_t seed, GPtrArray *drafts);

#endif
