/* B's well-definedness: the conditions of analyses/domain.h, at each point of a course. */
#ifndef ZETAC_ANALYSES_OBLIGATIONS_B_DOMAINS_H
#define ZETAC_ANALYSES_OBLIGATIONS_B_DOMAINS_H

#include "analyses/obligation.h"

/* Each adds NAME/domain, if there is a partial operator: in the machine's own invariant, its
 * assertions and the arguments of what it includes, or in the operation. */
void b_machine_domain(Obligations obligations, const Machine *machine);
void b_operation_domain(Obligations obligations, const Operation *operation);

#endif
