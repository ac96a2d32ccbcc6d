/* Finds the instances that a picture does not satisfy, by matching triggers modulo its equalities
 * and trying its terms for the variables that are left. */
#ifndef ZETAC_SOLVERS_GROUND_INSTANCES_MATCHER_H
#define ZETAC_SOLVERS_GROUND_INSTANCES_MATCHER_H

#include "solvers/ground/instances/agenda.h"
#include "solvers/ground/picture.h"

/* Offers `agenda` the instances that it wants of `quantifiers`. */
void matcher_search(const Picture *picture, const GPtrArray *quantifiers, Agenda *agenda);

#endif
