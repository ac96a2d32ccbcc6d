/* The equations that specify constants, which are computed by them and not tabulated. */
#ifndef ZETAC_EVALUATOR_EQUATIONS_PRIVATE_H
#define ZETAC_EVALUATOR_EQUATIONS_PRIVATE_H

#include "evaluator/private.h"

/* For all `variables`, if `conditions` hold then `subject` is `result`. The subject is a call of a
 * constant, an application of one, or a membership of one. */
typedef struct {
    Terms variables;
    Terms conditions;
    const Term *subject;
    const Term *result;
} Equation;

void equations_read(Evaluator *evaluator, Terms formulas);

/* Whether some equation has the same constant as `term`, in the same kind of subject. */
bool equations_cover(const Evaluator *evaluator, const Term *term);

/* The operands of a subject, the constant's own first. */
Terms subject_arguments(Kernel *kernel, const Term *subject);

/* Equation number `index` as it applies to `subject`: its conditions then say too that the
 * arguments match. False if it is for something else. */
bool equation_instance(Evaluator *evaluator, size_t index, const Term *subject, Equation *instance);

#endif
