/* Conversions. A conversion of a term is a theorem Γ ⊢ term = other, with ⇔ for a formula; or NULL,
 * which means that the term stays as it is. */
#ifndef ZETAC_TACTICS_CONVERSION_H
#define ZETAC_TACTICS_CONVERSION_H

#include "kernel/rules.h"

/* The right side of Γ ⊢ a = b or Γ ⊢ P ⇔ Q; NULL for NULL. */
const Term *equation_result(const Theorem *equation);

/* What `conversion` leaves of `term`. */
const Term *converted(const Term *term, const Theorem *conversion);

/* One conversion after another. */
const Theorem *convert_both(Kernel *kernel, const Theorem *first, const Theorem *second);

/* ⊢ P ⇔ Q from P ⊢ Q and Q ⊢ P. */
const Theorem *prove_equivalent(Kernel *kernel, const Term *left, const Term *right,
                                const Theorem *forward, const Theorem *backward);

/* From a theorem with `literal` to P ⇔ true, for a consequent P, or else P ⇔ false. */
const Theorem *convert_decided(Kernel *kernel, Literal literal, const Theorem *theorem);

/* From Γ ⊢ a = b to Γ ⊢ P[a] ⇔ P[b], where `binder` is any binder with the body P. */
const Theorem *equals_for_equals(Kernel *kernel, const Term *binder, const Theorem *equation);

/* From Γ ⊢ x = t to Γ ⊢ P ⇔ P[t/x], where P is `formula`: the same few steps for any P. */
const Theorem *convert_variable(Kernel *kernel, const Term *formula, const Theorem *equation);

#endif
