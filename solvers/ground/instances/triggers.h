/* Chooses the triggers of a quantifier. It is generous, since the penalties and the generations of
 * terms hold back what is speculative, and the assignment rules out what is needless. */
#ifndef ZETAC_SOLVERS_GROUND_INSTANCES_TRIGGERS_H
#define ZETAC_SOLVERS_GROUND_INSTANCES_TRIGGERS_H

#include "solvers/ground/instances/quantifier.h"

/* No trigger has a greater penalty. */
enum { TRIGGER_MAX_PENALTY = 3 };

/* Sets the triggers of `quantifier`, from its patterns of the kind PATTERN_APPLICATION. */
void triggers_choose(Workspace *workspace, Quantifier *quantifier, const GPtrArray *applications);

#endif
