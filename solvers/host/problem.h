/* A first-order problem as plugins see it. Here it is decided which operators a solver may
 * interpret and which calls are of the same function, so a trusted step rests on this module. */
#ifndef ZETAC_SOLVERS_HOST_PROBLEM_H
#define ZETAC_SOLVERS_HOST_PROBLEM_H

#include "plugins/zetac_finder.h"
#include "solvers/finders.h"

extern const ZetacProblemFunctions host_problem_functions;

Terms problem_formulas(Kernel *kernel, const Problem *problem);

/* `facts` are the formulas of a Problem. Each model that a plugin offers goes to `receive`. */
ZetacProblem *host_problem_new(Kernel *kernel, Terms facts, Terms wanted, ModelReceiver *receive,
                               void *context);
void host_problem_free(ZetacProblem *problem);

/* The hints so far: the index of each one's fact, as a numeral, and all their values in a row. The
 * lists last as long as the problem. */
void host_problem_hints(const ZetacProblem *problem, Terms *facts, Terms *values);

/* How many universal quantifiers `fact` starts with. */
size_t fact_variable_count(const Term *fact);

/* Whether `values` stand alone and suit all of those variables. */
bool fact_accepts(const Term *fact, Terms values);

#endif
