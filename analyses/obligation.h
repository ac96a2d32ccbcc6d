/* What all generators of obligations share. */
#ifndef ZETAC_ANALYSES_OBLIGATION_H
#define ZETAC_ANALYSES_OBLIGATION_H

#include "machine/machine.h"
#include "notation/specification.h"

/* Where generated goals go. */
typedef struct {
    Kernel *kernel; /* the specification's store */
    GArray *goals;  /* of Conjecture */
    Diagnostics *diagnostics;
    const Specification *specification;
} Obligations;

/* A set of GoalKinds. */
typedef unsigned GoalKinds;

static inline bool goal_kinds_have(GoalKinds kinds, GoalKind kind)
{
    return kinds & 1U << kind;
}

/* The last part of an obligation's name, such as "feasible". */
const char *goal_kind_name(GoalKind kind);

/* STEM/KIND */
const char *goal_name(Kernel *kernel, const char *stem, GoalKind kind);

/* Adds `goal` under the name STEM/KIND, where its name is the stem, and with the formula
 * ∀ variables • hypotheses ⇒ conclusion. Reports it if that cannot be stated. The consistency
 * of the axioms goes before all other goals, as their proofs mean nothing without it. If the
 * invariant of one of the goal's operations is among the hypotheses, its domain conditions join
 * them. */
void obligations_add(Obligations obligations, Conjecture goal, Terms hypotheses,
                     const Term *conclusion);

/* Adds `name` to what a proof of `goal` is said to assume. */
void goal_add_condition(Kernel *kernel, Conjecture *goal, const char *name);

/* The denied goal that `formula` holds for no values of `variables`; or NULL. */
const Conjecture *denial_of(Kernel *kernel, const Conjecture *like, Terms variables,
                            const Term *formula);

#endif
