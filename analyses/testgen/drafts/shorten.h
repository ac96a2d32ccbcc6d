/* Takes needless calls out of a preamble. */
#ifndef ZETAC_ANALYSES_TESTGEN_DRAFTS_SHORTEN_H
#define ZETAC_ANALYSES_TESTGEN_DRAFTS_SHORTEN_H

#include "analyses/testgen/drafts/draft.h"

/* `draft` ends in its body, which meets `demand`, and has no claims yet. A call is dropped only if
 * the body is then sure to meet `demand`, whatever an implementation chooses. */
void draft_shorten(Simulator *simulator, Draft *draft, const Term *demand);

#endif
