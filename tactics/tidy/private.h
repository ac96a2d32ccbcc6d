/* What the parts of `tidy` share. A function here that takes a formula and gives a theorem is a
 * conversion (see tactics/conversion.h), whose antecedents are those of what is known. */
#ifndef ZETAC_TACTICS_TIDY_PRIVATE_H
#define ZETAC_TACTICS_TIDY_PRIVATE_H

#include "solvers/derive.h"
#include "tactics/conversion.h"
#include "tactics/forms.h"
#include "tactics/lists.h"
#include "tactics/tidy.h"

#include <glib.h>

/* Each is tried on the whole predicate before the next, so a short budget is spent where it gains
 * most. */
typedef enum {
    CARE_LITERAL, /* a claim holds only if it is known in just those words, or simplifies to true */
    CARE_QUICK,   /* or if our own solver soon proves it */
    CARE_INVENTIVE, /* there are case splits and guesses too */
    CARE_THOROUGH,  /* the finders give hints */
} Care;

typedef struct {
    Prover *prover;
    Kernel *kernel;
    Care care;
    GHashTable *schemas;  /* their Symbols */
    GHashTable *unfolded; /* from a formula to what unfold_schemas gave */
    GHashTable *written;  /* the formulas that the predicate has in those very words */
    GHashTable *failures; /* the GBytes of each search that failed */
} Tidier;

/* junctions.c */

/* The distinct operands of a nest of ∧, or of ∨, without the true or false that adds nothing. */
Terms junction_parts(Kernel *kernel, TermKind kind, const Term *formula);

/* The junction of all `parts` but one. */
const Term *junction_without(Kernel *kernel, TermKind kind, Terms parts, size_t index);

/* ⊢ left ⇔ right, for two junctions of the same parts in any order and grouping. */
const Theorem *regroup(Kernel *kernel, TermKind kind, const Term *left, const Term *right);

/* `known`, and a fact for each conjunct of `fact`. */
Theorems known_with(Kernel *kernel, Theorems known, const Theorem *fact);

/* attempts.c */

/* A theorem with `claim` and antecedents of `known`, or NULL. */
const Theorem *attempt(const Tidier *tidier, Theorems known, Literal claim, Care care);

/* Converts the formula of `claim` to true, for a consequent, or to false. */
const Theorem *convert_by_attempt(const Tidier *tidier, Theorems known, Literal claim);

/* scopes.c */

/* Unfolds the schemas among the connectives and quantifiers. */
const Theorem *unfold_schemas(const Tidier *tidier, const Term *formula);

/* Uses the one-point rule, and moves each ∃ as far in as it goes. */
const Theorem *narrow_scopes(const Tidier *tidier, const Term *formula);

/* Converts ∃ … • P ∧ (Q ∨ R), or the like with ⇒, to a disjunction of two cases. */
const Theorem *split_cases(const Tidier *tidier, const Term *formula);

typedef const Theorem *Conversion(const Tidier *tidier, Theorems known, const Term *formula);

/* Converts what stands under the leading ∃s. */
const Theorem *under_exists(const Tidier *tidier, Theorems known, const Term *formula,
                            Conversion *conversion);

/* How many ∃s stand among the connectives and quantifiers. */
size_t count_exists(const Term *formula);

/* guesses.c */

/* Finds a shorter conjunction, of comparisons and memberships of the formula's own terms. */
const Theorem *convert_by_guess(const Tidier *tidier, Theorems known, const Term *formula);

#endif
