/* What the files that make a target's wishes share. */
#ifndef ZETAC_ANALYSES_TESTGEN_WISHES_PRIVATE_H
#define ZETAC_ANALYSES_TESTGEN_WISHES_PRIVATE_H

#include "analyses/affine_private.h"
#include "analyses/targets.h"
#include "machine/variables.h"

/* In its formulas, numerals stand for the constants that are numbers. */
typedef struct {
    Prover *prover;
    Kernel *kernel;
    const Target *target;
    Fixings fixings;

    Terms conditions; /* of the target, with the inputs' declarations */
    Terms invariants; /* the conjuncts */
    Terms known;      /* both */

    /* The state variables and outputs that equations give new values, and those values. */
    Terms assigned;
    Terms values;

    Terms used; /* the inputs, and the state variables that conditions and values read or set */

    /* Those variables, and the applications and fields that the conditions and values read. */
    Terms quantities;

    GArray *rows;      /* of Affine: what is known of the integers */
    GPtrArray *wishes; /* so far */
    size_t room;       /* how many more may be considered */
} Wisher;

/* wishes.c */

/* Adds `formula` unless it is NULL, there already, or refuted. Gives whether it is now there. */
bool wish(Wisher *wisher, const Term *formula);

/* `term` with numerals for the constants that are numbers. */
const Term *with_fixed_numbers(const Wisher *wisher, const Term *term);

/* The set that a known conjunct puts `quantity` in, through abbreviations; or NULL. */
const Term *declared_set(const Wisher *wisher, const Term *quantity);

/* bounds.c */

/* The values that an integer quantity can have, or more. */
Interval bounds_of(const Wisher *wisher, const Term *quantity);

/* edges.c */

/* Each condition at its edges, and each operand of a disjunction as the only true one. */
void wish_edges(Wisher *wisher);

/* All that another target asks but for one condition, which just fails. */
void wish_near_misses(Wisher *wisher);

/* The invariant at its edges, before and after; the least and greatest numbers. */
void wish_extremes(Wisher *wisher);

/* Each condition well clear of its edges, and each case of the arithmetic in a value. */
void wish_interiors(Wisher *wisher);

/* A formula, which may be NULL, true and false: at its edges, and clear of them. */
void wish_both_sides(Wisher *wisher, const Term *condition);

/* contrasts.c */

/* That each assignment changes its variable. */
void wish_changes(Wisher *wisher);

/* Small sizes of sets and sequences, and inputs inside them, outside them and at their ends. */
void wish_collections(Wisher *wisher);

/* That another variable in the place of one would change a condition or a value. */
void wish_contrasts(Wisher *wisher);

/* What other operations ask of an input of the same name, and of state that the target ignores. */
void wish_foreign_conditions(Wisher *wisher);

/* Each element of a short enumeration. */
void wish_enumerations(Wisher *wisher);

/* exhaustion.c */

/* Every combination of values of the variables that are used. Gives those that were cut. */
Terms wish_all_values(Wisher *wisher);

#endif
