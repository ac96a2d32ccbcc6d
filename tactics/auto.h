/* The automatic route: from a sequent to a first-order problem by kernel steps, and from the
 * problem's refutation back to a proof. */
#ifndef ZETAC_TACTICS_AUTO_H
#define ZETAC_TACTICS_AUTO_H

#include "tactics/prover.h"

typedef enum {
    EFFORT_ALONE,   /* our own solver with its own instances: no plugin is started */
    EFFORT_HINTED,  /* the finders suggest the instances, and the kernel still checks all */
    EFFORT_TRUSTED, /* as hinted, but where that fails take a finder's word, unless kernel_only */
} Effort;

typedef struct {
    Effort effort;
    Theorems facts;      /* more to use, each Γ ⊢ P */
    bool without_axioms; /* leave out the specification's axioms, which are otherwise chosen from */
} AutoOptions;

/* Proves part of `goal` (with any antecedents of the facts), or gives NULL. */
const Theorem *auto_prove(Prover *prover, Sequent goal, AutoOptions options);

/* The same on a part of the budget. */
const Theorem *auto_within(Prover *prover, Sequent goal, AutoOptions options, uint64_t steps);

/* The normal form of the claim that `goal` is false, or NULL if the budget runs out. The free
 * variables of `goal` and the specification's constants keep their meaning in it. */
const Problem *auto_problem(Prover *prover, Sequent goal, AutoOptions options);

/* ⊢ that `set` is finite, if its type is; otherwise NULL. It does not search. */
const Theorem *auto_finite_by_type(const Prover *prover, const Term *set, bool with_axioms);

#endif
