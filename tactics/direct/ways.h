/* An existential claim holds if one of the ways through its disjunctions does, with the witnesses
 * that the equations on that way give. A table of n cases has n ways, each as long as its case. */
#ifndef ZETAC_TACTICS_DIRECT_WAYS_H
#define ZETAC_TACTICS_DIRECT_WAYS_H

#include "kernel/sequent.h"
#include "solvers/budget.h"

#include <glib.h>

/* Adds theorems that each say when a ∀ fails or an ∃ holds, whichever makes `literal` false. Gives
 * true if it is false in no other way. */
bool ways_to_break(Kernel *kernel, Literal literal, GPtrArray *clauses, Budget *budget);

#endif
