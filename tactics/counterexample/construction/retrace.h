/* Proving a closed literal about constructed values, by the steps that their construction took.
 * Evaluation alone cannot: it neither lists an infinite function nor inverts a constructor. */
#ifndef ZETAC_TACTICS_COUNTEREXAMPLE_CONSTRUCTION_RETRACE_H
#define ZETAC_TACTICS_COUNTEREXAMPLE_CONSTRUCTION_RETRACE_H

#include "tactics/counterexample/trial.h"

/* Each gives the theorem that has just `literal`, or NULL. The trial must remember. */
const Theorem *retrace(Trial *trial, Literal literal);

/* For a literal that cannot be taken apart: a short search for a proof. */
const Theorem *retrace_by_search(Trial *trial, Literal literal);

/* From P ⊢ Q, for a Q that is false, to P ⊢ */
const Theorem *retrace_denial(Trial *trial, const Theorem *implication);

#endif
