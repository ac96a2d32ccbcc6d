/* Reading values off a first-order model.
 *
 * Such a model says nothing of use about a set, so each unknown is spelt out in new constants:
 * a given set is a few elements, a set is its size and a few members, and a value of a free type is
 * one of its constructors. A solver then need only report truths and numbers. */
#ifndef ZETAC_TACTICS_COUNTEREXAMPLE_SEARCH_BOUNDED_H
#define ZETAC_TACTICS_COUNTEREXAMPLE_SEARCH_BOUNDED_H

#include "tactics/counterexample/question.h"

typedef struct Spelling Spelling;

typedef struct {
    Problem problem;
    Terms wanted;
    bool exact; /* the bound has ruled nothing out */

    const Spelling *unknowns;
    const Spelling *types;
} Bounded;

/* Adds to `problem`, the question's normal form, that no set has more than `bound` members and no
 * value of a free type is deeper. Gives NULL if that takes too many terms. */
const Bounded *bounded_new(const Question *question, const Problem *problem, size_t bound);

/* The assignment that `values` of the wanted terms spell out. False if they are inconsistent. */
bool bounded_read(const Question *question, const Bounded *bounded, Terms values,
                  Assignment *assignment);

#endif
