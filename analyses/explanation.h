/* Why a goal is refuted, in the terms of the user's text.
 *
 * Each culprit is established by the kernel's evaluation or by a proof, and what cannot be is left
 * out. It needs only what a transcript holds, so a replayed verdict is explained as a new one is.
 */
#ifndef ZETAC_ANALYSES_EXPLANATION_H
#define ZETAC_ANALYSES_EXPLANATION_H

#include "analyses/situation.h"
#include "tactics/script.h"

typedef enum {
    CAUSE_UNKNOWN,
    CAUSE_BROKEN,  /* each culprit is false, and every case of the claim needs one of them */
    CAUSE_OUTSIDE, /* the one culprit is the domain condition of an application, and is false */
    CAUSE_CLASH,   /* the culprits cannot hold together */
} Cause;

typedef struct {
    const Term *formula;
    const Term *application; /* for CAUSE_OUTSIDE */
    const char *fault;       /* what its being false means, where that is known; or NULL */
    const Passage *passage;  /* NULL for a part of the goal that is not in the text */
    Place place;
    Values values; /* of its variables that are not in the counterexample or the table */
} Culprit;

enum { MAX_OUTCOMES = 2 };

typedef struct {
    Cause cause;
    const Culprit *culprits;
    size_t culprit_count;

    /* The table, for a counterexample about an operation. An outcome is an after-state and outputs,
     * which for a precondition are those that the operation's equations would give. */
    Values state;
    Values inputs;
    Values outcomes[MAX_OUTCOMES];
    size_t outcome_count;
} Explanation;

/* For an attempt on the prover's conjecture, before the deadline of its budget. `tactic` proves
 * clashes. All of the result lives in the prover's store, and is empty if the goal holds. */
Explanation explanation_of(const Prover *prover, const Tactic *tactic, Attempt attempt);

#endif
