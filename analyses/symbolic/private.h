/* What the files of symbolic animation share. */
#ifndef ZETAC_ANALYSES_SYMBOLIC_PRIVATE_H
#define ZETAC_ANALYSES_SYMBOLIC_PRIVATE_H

#include "analyses/conjunct.h"
#include "analyses/symbolic.h"
#include "machine/terms.h"
#include "tactics/simplify.h"

struct Walker {
    Prover *prover;
    Kernel *kernel;

    Simplifier *simplifier; /* which works with the next two */
    Prover simplifying;
    Budget budget;

    GHashTable *prospects; /* from the conjunction of a group to its Prospect, once it is decided */
    GHashTable *loose;     /* from a constraint to whether it depends on constants or given sets */
    GHashTable *outlooks;  /* from a formula to its Outlook, or to NULL if it has no state */
    GHashTable *successors; /* from the GBytes of an outlook and a behaviour to the same */
    GHashTable *meetings;   /* from a condition and some parts to whether they may hold together */

    bool is_fixed;
    Fixings fixings;
    GHashTable *fixed; /* from a term to the same with the constants' values */
};

/* `term` with the value of each fixed constant, unless that has elements of a given set. */
const Term *walker_fixed(Walker *walker, const Term *term);

/* False if a condition of `behaviour` on the state alone is plainly false there. It is quick. */
bool outlook_admits(Walker *walker, const Outlook *outlook, const Behaviour *behaviour);

/* Simpler formulas whose disjunction `constraint` is, if it has any. */
GPtrArray *constraint_cases(Kernel *kernel, const Term *constraint);

/* `term` simplified, or else as it is. */
const Term *walker_simplify(Walker *walker, const Term *term);

/* Divides `constraints` into GPtrArrays that can be met independently of one another. */
GPtrArray *walker_group(Walker *walker, Terms constraints);

/* Whether the truth of `constraint` may depend on a constant or on the size of a given set. */
bool walker_is_loose(Walker *walker, const Term *constraint);

Prospect group_prospect(Walker *walker, const Machine *machine, Terms group);

/* Rewrites `constraints` without those of `unknowns`, oldest first, that it can eliminate exactly.
 */
void projection_eliminate(Walker *walker, Terms unknowns, GPtrArray *constraints);

/* These two decide `constraints` if they are of a simple enough form: linear for the first, and any
 * combination of that and enumerations for the second. Where they are possible, `situation` gains
 * small values for `unknowns`, by which the kernel evaluates them to true. */
Prospect projection_solve(Walker *walker, Terms unknowns, Terms constraints, Situation *situation);
Prospect cases_solve(Walker *walker, Terms unknowns, Terms constraints, Situation *situation);

/* Removes each of `constraints`, which are over the path's unknowns, that the others imply. */
void constraints_prune(Walker *walker, const Path *path, GPtrArray *constraints);

/* What `constraint` says that `variable` is, or NULL. */
const Term *solved_for(const Term *variable, const Term *constraint);

/* Replaces the constraints that compare the integer `unknown` with numerals by the fewest that say
 * the same: its bounds and the gaps between them, or an equation, or false. */
void intervals_narrow(Kernel *kernel, const Term *unknown, GPtrArray *constraints);

#endif
