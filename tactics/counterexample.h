/* From the finders' candidates to a counterexample that is small and that the kernel confirms. */
#ifndef ZETAC_TACTICS_COUNTEREXAMPLE_H
#define ZETAC_TACTICS_COUNTEREXAMPLE_H

#include "kernel/verdict.h"
#include "tactics/prover.h"

typedef struct {
    const Verdict *verdict; /* refuted, or else undefined */
    const char *finder;     /* who found it, or "kernel" if it needed no search */

    /* What to show, under the user's names: variables, then fixed constants and given sets. */
    Names names;
    Terms values;
} Counterexample;

/* Looks for a counterexample to the prover's conjecture, where `subgoal` is what is left of it:
 * a free variable of `subgoal` that is one of the conjecture's variables means that one. Tries
 * `finders` in order or, if there are none, all that the run allows. Gives NULL if it finds none.
 */
const Counterexample *counterexample_find(Prover *prover, Sequent subgoal, Names finders);

/* Whether that would be a search among numbers that solvers are poor at: they are multiplied or
 * divided by each other, or are the values of functions over fixed ranges. */
bool counterexample_is_numeric(Prover *prover);

/* The next two give a refutation or NULL. A `wish` is NULL, or a formula of the conjecture's
 * variables and constants and of elements. It steers the search, and is no part of the verdict:
 * it is met unless evaluation cannot tell. */

/* Asks the finders, and passes over each candidate that needs an unspecified value. */
const Counterexample *counterexample_search(Prover *prover, const Term *wish);

/* Builds a counterexample from the conjecture's declarations and equations, with no finder. It
 * suits states that are large or that hold infinite functions. */
const Counterexample *counterexample_construct(Prover *prover, const Term *wish);

/* Takes the ground solver's solution, if direct.h understands all of the conjecture. A refutation,
 * or NULL. */
const Counterexample *counterexample_direct(Prover *prover);

/* Tries infinite sets and functions for a conjecture with few unknowns. A refutation, or NULL. */
const Counterexample *counterexample_infinite(Prover *prover);

/* Those infinite values that suit the variable of a quantifier whatever the given sets are. */
Terms counterexample_stock(Kernel *kernel, const Term *quantifier);

/* Calls of the constants whose values a counterexample to `formula` has to choose. */
Terms counterexample_constants(Kernel *kernel, const Term *formula);

#endif
