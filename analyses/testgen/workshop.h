/* What the stages that make a suite share. */
#ifndef ZETAC_ANALYSES_TESTGEN_WORKSHOP_H
#define ZETAC_ANALYSES_TESTGEN_WORKSHOP_H

#include "analyses/testgen.h"
#include "analyses/testgen/drafts/draft.h"

typedef struct {
    Prover *prover;
    const Campaign *campaign;
    Scout *scout;
    Simulator *simulator;
    const Belief *root; /* the initial states; NULL if a test must be put in its own */

    GArray *results;   /* of TargetResult */
    GPtrArray *drafts; /* in the order in which they were made */
    Suite *suite;
    unsigned overruns; /* replays that ran out of time */
} Workshop;

static inline TargetResult *result_at(const Workshop *workshop, size_t place)
{
    return &g_array_index(workshop->results, TargetResult, place);
}

/* Gives the prover the campaign's time for each of `count` answers. */
void workshop_allow(const Workshop *workshop, size_t count);

/* What a step must meet to make the claim: its target's formula, and its wish. */
const Term *workshop_demand(const Workshop *workshop, Claim claim);

/* The stages, in order. */

/* Adds drafts that end in their bodies, for the targets and then for their wishes, and says why a
 * target has none. */
void bodies_reach(Workshop *workshop);

/* Replaces those by drafts with identification, and adds more where a fault calls for one. */
void bodies_identify(Workshop *workshop);

/* Checks the drafts, drops those that others subsume, and makes the suite's tests of the rest. */
void tests_assemble(Workshop *workshop);

#endif
