/* Derived rules: common runs of kernel steps. They fail as the kernel's rules do. */
#ifndef ZETAC_SOLVERS_DERIVE_H
#define ZETAC_SOLVERS_DERIVE_H

#include "kernel/rules.h"

#include <glib.h>

/* A literal as a key of a direct hash table. */
static inline gpointer literal_key(Literal literal)
{
    return GSIZE_TO_POINTER(2 * (gsize)literal.formula->id + literal.side + 1);
}

/* The literals of one of the cases, which last as long as `cases` does. */
static inline Sequent case_literals(const Cases *cases, size_t index)
{
    return (Sequent){cases->cases[index].items, cases->cases[index].count};
}

/* ⊢ true */
const Theorem *derive_truth(Kernel *kernel);

/* Joins a theorem that has `literal` with one that has its opposite. */
const Theorem *derive_cut_literal(Kernel *kernel, Literal literal, const Theorem *has,
                                  const Theorem *has_opposite);

/* That `literal` entails `parts`, which are one of its connective_cases. Each of `proofs` has the
 * opposite of its part; the result has the opposite of `literal`, and the rest of those. */
const Theorem *derive_case(Kernel *kernel, Literal literal, Sequent parts,
                           const Theorem *const *proofs);

/* From Γ ⊢ P ⇒ Q and Γ′ ⊢ P to Γ, Γ′ ⊢ Q */
const Theorem *derive_detach(Kernel *kernel, const Theorem *implication, const Theorem *premise);

/* From Γ ⊢ P ∧ Q to Γ ⊢ P (index 0) or Γ ⊢ Q (index 1) */
const Theorem *derive_conjunct(Kernel *kernel, const Theorem *conjunction, size_t index);

/* From Γ ⊢ P and Γ′ ⊢ Q to Γ, Γ′ ⊢ P ∧ Q */
const Theorem *derive_conjunction(Kernel *kernel, const Theorem *left, const Theorem *right);

/* From Γ ⊢ P and Γ′ ⊢ P ⇔ Q (or Q ⇔ P) to Γ, Γ′ ⊢ Q */
const Theorem *derive_transport(Kernel *kernel, const Theorem *theorem, const Theorem *equivalence);

/* From Γ ⊢ P to Γ ⊢ ∀ variables • P */
const Theorem *derive_forall(Kernel *kernel, Terms variables, const Theorem *theorem);

/* ⊢ `equation`, which is p = (p.1, p.2, …). */
const Theorem *derive_eta(Kernel *kernel, const Term *equation);

/* Proves `sequent` by taking its connectives apart, if it is a tautology. For small ones: the work
 * is exponential. It leaves any formula in `atoms` whole. */
const Theorem *derive_tautology(Kernel *kernel, Sequent sequent, Terms atoms);

/* Γ ⊢ `formula`, from the facts Γ ⊢ P of which it is a tautological consequence, likewise. */
const Theorem *derive_consequence(Kernel *kernel, const Term *formula, Theorems facts, Terms atoms);

/* formula ⊢ wanted, if each of the formula's cases says so in those very words, through ∧, ∨, ∃ and
 * definitions. Otherwise NULL. */
const Theorem *derive_stated(Kernel *kernel, const Term *formula, const Term *wanted);

/* A law of a free type, on the strength of its condition as an axiom if it has one. */
const Theorem *derive_free_law(Kernel *kernel, FreeLaw law, const Symbol *first,
                               const Symbol *second);

#endif
