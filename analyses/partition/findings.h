/* What the goals about a partition share. Each proof follows the tree of branchings, so its length
 * grows with the tree, and search is needed only for one split at a time. */
#ifndef ZETAC_ANALYSES_PARTITION_FINDINGS_H
#define ZETAC_ANALYSES_PARTITION_FINDINGS_H

#include "analyses/partition/private.h"
#include "tactics/auto.h"

/* One try at a proof along the tree. */
typedef struct {
    Prover *prover;
    Kernel *kernel;
    Effort effort;
    Sequent doubt; /* the step that was not proved */
} Climb;

/* Proves part of assumptions ⊢ conclusions, or gives NULL and notes the doubt. */
const Theorem *climb_search(Climb *climb, Terms assumptions, Terms conclusions);

/* ⊢ the claim, or NULL. */
typedef const Theorem *Proof(Climb *climb, void *context);

/* Proofs and searches for a counterexample take turns, the cheap ones first. */
void finding_settle(Prover *prover, Finding *finding, Proof *proof, void *context);

#endif
