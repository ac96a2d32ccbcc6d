/* Goals, and the kernel's rules read backwards: each takes a goal to its subgoals, and records how
 * their theorems will make its own. A goal's theorem proves a part of its sequent.
 *
 * The rules fail as the kernel's do, and given a NULL goal they give NULL. */
#ifndef ZETAC_TACTICS_LANGUAGE_PRIMITIVES_GOAL_H
#define ZETAC_TACTICS_LANGUAGE_PRIMITIVES_GOAL_H

#include "kernel/rules.h"
#include "machine/terms.h"

#include <glib.h>

typedef struct {
    /* The assumptions, oldest first, and then the conclusions, newest first. None repeats. */
    Sequent sequent;

    /* Those that a script may name, whether or not they still occur. */
    Terms variables;

    /* Equations that say what became of variables which no longer occur. They play no part in a
     * proof, but lead from a counterexample to the goal back to one for the conjecture. */
    Terms eliminated;

    const Theorem *theorem; /* set by proof_justify */
} Goal;

typedef struct Inference Inference;

/* The rules applied so far. It only ever gains a new `latest`, so a copy serves to backtrack. */
typedef struct {
    Kernel *kernel;
    const Inference *latest;
} Proof;

/* ⊢ formula */
Goal *goal_new(Kernel *kernel, const Term *formula);

size_t goal_assumption_count(const Goal *goal);
bool goal_same(const Goal *left, const Goal *right);

/* The formulas, in the order of the sequent. */
Terms goal_formulas(Kernel *kernel, const Goal *goal);

/* `theorem` must prove a part of the goal. */
bool goal_close(Proof *proof, Goal *goal, const Theorem *theorem);

/* The same sequent, under a label for the reader of the proof. */
Goal *goal_note(Proof *proof, Goal *goal, const char *label);

Goal *goal_drop(Proof *proof, Goal *goal, Literal literal);

/* Writes a subgoal to `cases` for each of the literal's connective_cases, and counts them. */
size_t goal_split(Proof *proof, Goal *goal, Literal literal, Goal *cases[2]);

/* Opens a ∀ conclusion or an ∃ assumption at `variables`, which must not be free in the goal. */
Goal *goal_generalise(Proof *proof, Goal *goal, Literal literal, Terms variables);

/* Replaces an ∃ conclusion by its instance, or adds the instance of a ∀ assumption. */
Goal *goal_witness(Proof *proof, Goal *goal, Literal literal, Terms values);

/* Gives the goal with `formula` as an assumption, and sets `claim` to that with it as a
 * conclusion. */
Goal *goal_cut(Proof *proof, Goal *goal, const Term *formula, Goal **claim);

/* Assumes P, given Γ ⊢ P where Γ are assumptions. */
Goal *goal_assume(Proof *proof, Goal *goal, const Theorem *theorem);

/* Puts Q in the place of `literal`, given Γ ⊢ P ⇔ Q where P is its formula and Γ are assumptions.
 */
Goal *goal_replace(Proof *proof, Goal *goal, Literal literal, const Theorem *equivalence);

/* The theorem of `root`, once every goal that came from it is closed. */
const Theorem *proof_justify(Proof proof, const Goal *root);

/* The theorems that its rules have been given. */
Theorems proof_theorems(Proof proof);

#endif
