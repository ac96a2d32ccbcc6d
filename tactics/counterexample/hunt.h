/* The hunt for one question's counterexample: it takes the finders' candidates, and turns the first
 * that it can into a verdict. */
#ifndef ZETAC_TACTICS_COUNTEREXAMPLE_HUNT_H
#define ZETAC_TACTICS_COUNTEREXAMPLE_HUNT_H

#include "tactics/counterexample.h"
#include "tactics/counterexample/trial.h"

enum { HUNT_MAX_LEADS = 6 };

typedef struct {
    Assignment assignment;
    Truth truth;
    CandidateRank rank;
} Lead;

typedef struct {
    const Question *question;
    bool shuns_unspecified; /* a candidate whose truth hangs on such a value is no lead */

    /* Candidates that the kernel has not found false and that await hunt_follow, best first. */
    Lead leads[HUNT_MAX_LEADS];
    size_t lead_count;

    const Counterexample *refuted;
    const Counterexample *undefined;
    bool met_unspecified; /* some candidate's truth hung on an unspecified value */
    bool met_unknown;     /* some candidate was beyond the finders' evaluator */
} Hunt;

/* Evaluates a candidate, which is quick enough for a finder to wait. True if it should stop. */
bool hunt_consider(Hunt *hunt, Assignment assignment, CandidateRank rank);

/* Tries to confirm the leads, which `finder` gave, and forgets them. */
void hunt_follow(Hunt *hunt, const char *finder, uint64_t steps);

/* Tries to construct a counterexample, with no finder. */
void hunt_construct(Hunt *hunt);

/* Tries the solution that the direct route finds, with no finder. */
void hunt_directly(Hunt *hunt);

/* Tries the stock of infinite values, with no finder. */
void hunt_infinite(Hunt *hunt);

#endif
