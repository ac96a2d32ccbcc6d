/* The partial operators, and where each is specified. */
#ifndef ZETAC_ANALYSES_PARTIAL_PRIVATE_H
#define ZETAC_ANALYSES_PARTIAL_PRIVATE_H

#include "analyses/known_private.h"

/* Whether the outermost operator of `term` is partial. */
bool partial_is(const Term *term);

/* The formula that says that such a term's operands are inside its domain. A relation that is not
 * known to be a function must also have just one value at its argument. */
const Term *partial_condition(Kernel *kernel, Known *known, const Term *term);

#endif
