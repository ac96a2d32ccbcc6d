/* Lets an evaluator compute each term that has no free variables once, and remember its value. That
 * suits one which runs the same code on many states, while the constants stay as they are. */
#ifndef ZETAC_EVALUATOR_MEMO_H
#define ZETAC_EVALUATOR_MEMO_H

#include "evaluator/evaluator.h"

/* For code that is compiled from now on, which also keeps its registers among the inputs, so that
 * its first run declares more of those. Sets must keep their sizes or stay open, and nothing
 * may be tidied. */
void evaluator_remember(Evaluator *evaluator);

/* To be called whenever an input that is a constant has taken another value, or an open set another
 * least size. */
void evaluator_forget(Evaluator *evaluator);

/* For an evaluator that remembers: computes several terms at once, and what they share only once.
 * Formulas may be read as by evaluator_compile_in_order. */
Routine *evaluator_compile_row(Evaluator *evaluator, Terms terms, bool is_in_order);
void evaluator_run_row(Evaluator *evaluator, Routine *routine, Value *values);

#endif
