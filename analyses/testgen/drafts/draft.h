/* A test while it is being made. */
#ifndef ZETAC_ANALYSES_TESTGEN_DRAFTS_DRAFT_H
#define ZETAC_ANALYSES_TESTGEN_DRAFTS_DRAFT_H

#include "analyses/testgen/drafts/simulator.h"

/* That a step of a test takes a target. */
typedef struct {
    size_t target; /* its place in the suite */
    size_t step;
    const Term *wish; /* that the step meets too, or NULL */
} Claim;

typedef struct {
    Trace origin;       /* the initialisation alone */
    const Belief *root; /* the states that an implementation may start in */

    /* The initialisation, the preamble, the body, and then the identification. */
    GArray *moves;
    size_t body;
    size_t observed; /* the number of moves before its probes */
    GArray *claims;  /* the first is of the body */
} Draft;

/* Its body is the last step of `trace`, and it has no claims. `root` is NULL if the implementation
 * starts in just the first state of the trace. Gives NULL if some value cannot be listed. */
Draft *draft_from_trace(Simulator *simulator, Trace trace, const Belief *root);

/* The first `count` moves, and the claims that are about those. */
Draft *draft_prefix(const Draft *draft, size_t count);

void draft_discard(Draft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_discard)

static inline Move draft_move(const Draft *draft, size_t place)
{
    return g_array_index(draft->moves, Move, place);
}

static inline Claim draft_claim(const Draft *draft, size_t place)
{
    return g_array_index(draft->claims, Claim, place);
}

/* Adds a claim, unless it has it. */
void draft_add_claim(Draft *draft, Claim claim);

/* The same, with its body as the claim's step. */
void draft_claim_body(Draft *draft, Claim claim);

/* Where the first `count` moves end. Gives false if one of their calls may be refused, and then
 * reckons only with the draft's own run from there on. */
bool draft_standpoint(Simulator *simulator, const Draft *draft, size_t count, Standpoint *end);

/* Whether none of its calls, up to and with the body, may be refused. */
bool draft_is_safe(Simulator *simulator, const Draft *draft);

/* Whether the two are the same run. */
bool draft_equal(const Draft *left, const Draft *right);

/* Whether `whole` starts as `part` does, and begins with all its calls. */
bool draft_extends(const Draft *whole, const Draft *part);

/* Gives false if some value cannot be written as a term. */
bool draft_to_trace(Simulator *simulator, const Draft *draft, Trace *trace);

#endif
