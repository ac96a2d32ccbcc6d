/* Kernel proofs of what congruence closure finds. */
#ifndef ZETAC_SOLVERS_GROUND_EQUALITY_H
#define ZETAC_SOLVERS_GROUND_EQUALITY_H

#include "kernel/rules.h"
#include "solvers/ground/workspace.h"

/* Γ ⊢ left = right (or ⇔), where Γ are among the equations that are antecedents of `clause`; NULL
 * if it does not follow from them by congruence and the injectivity of tuples. */
const Theorem *equality_prove(Workspace *workspace, Sequent clause, const Term *left,
                              const Term *right);

/* From Γ ⊢ a = b, for different numerals or constructors, to Γ ⊢ */
const Theorem *equality_refute(Kernel *kernel, const Theorem *equation);

#endif
