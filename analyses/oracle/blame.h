/* Finds the conjunct that a run breaks. It is analyses/breach_private.h compiled, for streams
 * of runs, and names the one case of a disjunction that came nearest where that lists them all. */
#ifndef ZETAC_ANALYSES_ORACLE_BLAME_H
#define ZETAC_ANALYSES_ORACLE_BLAME_H

#include "analyses/oracle/slate.h"

/* A formula, taken apart. */
typedef struct Suspects Suspects;

/* Declares inputs in `slate`. A conjunct with no variables but `before` is a guard: a case whose
 * guards hold is nearer than any other. */
Suspects *suspects_new(Slate *slate, const Hearing *hearing, Conjunct whole, Terms before);
void suspects_free(Suspects *suspects);

/* Each gives false if it finds no such conjunct, and otherwise tells `ruling` of it. Variables with
 * no value get those that equations force, for the time being. */
bool suspects_find_false(Suspects *suspects, Ruling *ruling);
bool suspects_find_unspecified(Suspects *suspects, Ruling *ruling);

/* As suspects_find_false, for a formula that is known to be false whatever those variables are. */
bool suspects_explain_false(Suspects *suspects, Ruling *ruling);

#endif
