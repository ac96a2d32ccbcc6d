/* The steps on a goal that need no case split. Its outer structure is taken apart backwards, as a
 * person would, so that its variables need no Skolem functions. */
#ifndef ZETAC_TACTICS_OPENING_H
#define ZETAC_TACTICS_OPENING_H

#include "kernel/rules.h"

/* A literal of the goal, and the literals that took its place. */
typedef struct {
    Literal literal;
    Literal parts[2];
    size_t part_count;
    Terms variables;            /* of a quantifier */
    const Theorem *definition;  /* Γ ⊢ x = t, if the part is the literal with t for x */
    const Theorem *consequence; /* literal ⊢ part, if the part is merely something that follows */
} Reduction;

/* Has no parts if the literal cannot be taken apart without a case split. */
Reduction reduction_of(Kernel *kernel, Literal literal);

/* Puts the literal back in the place of those of its parts that `theorem` has. */
const Theorem *reduction_undo(Kernel *kernel, const Reduction *reduction, const Theorem *theorem);

/* Whether the formula stands for its unfolding: a schema, an equation with a tuple, or a
 * membership of a comprehension. */
bool is_folded(const Term *formula);

typedef struct Opening Opening;

/* Takes apart the goal's outer connectives, quantifiers and schemas. It lives in `kernel`. */
const Opening *opening_new(Kernel *kernel, Sequent goal);

/* The literals that are left. */
Sequent opening_leaves(const Opening *opening);

/* From a proof of some of the leaves, in which a consequent P may be the antecedent ¬ P, to a proof
 * of part of the goal. */
const Theorem *opening_close(Kernel *kernel, const Opening *opening, const Theorem *contradiction);

#endif
