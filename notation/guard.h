/* What a Z operation's declarations say, apart from its predicate. */
#ifndef ZETAC_NOTATION_GUARD_H
#define ZETAC_NOTATION_GUARD_H

#include "machine/machine.h"
#include "notation/specification.h"

/* Gives a recognised operation its `declared_inputs` and `guard`, unless it has them. That takes
 * unfolding its schemas, so it is left until they are needed. Gives false if the
 * unfolded formula has more than TERM_MAX_DEPTH levels. */
bool guard_calculate(Kernel *kernel, const Specification *specification,
                     const Operation *operation);

/* The same for `declared_inputs` alone. */
bool guard_declare_inputs(Kernel *kernel, const Specification *specification,
                          const Operation *operation);

#endif
