/* What the oracle asks about a run, as formulas in the run's variables. */
#ifndef ZETAC_ANALYSES_ORACLE_QUESTIONS_H
#define ZETAC_ANALYSES_ORACLE_QUESTIONS_H

#include "analyses/oracle.h"

/* Whether some values of `hidden` make `body` true. */
typedef struct {
    Terms hidden;
    const Term *body;
} Question;

const Term *question_formula(Kernel *kernel, Question question);

/* An operation as its runs show it, through the retrieve relation if there is one. Each formula
 * implies those before it. */
typedef struct {
    Observables observables;
    Terms before; /* the variables of the before-states and the inputs */
    Terms after;  /* all the others */

    const Term *invariant; /* of the before-state */
    Question precondition; /* which hides results, whatever the run has for them */
    const Term *effect;
} Questions;

Questions questions_of(Kernel *kernel, const Operation *operation, const Constraint *retrieve);

#endif
