/* A question as a search by evaluation, and the search's candidates as assignments. */
#ifndef ZETAC_TACTICS_COUNTEREXAMPLE_SEARCH_SEARCHING_H
#define ZETAC_TACTICS_COUNTEREXAMPLE_SEARCH_SEARCHING_H

#include "tactics/counterexample/question.h"

/* The search also has to make each literal of `guide` false. Its unknowns start with those of the
 * question. */
SearchProblem searching_problem(const Question *question, Sequent guide);

Assignment searching_assignment(const Question *question, const Candidate *candidate);

#endif
