/* The parts of a goal that a place in a script picks out. */
#ifndef ZETAC_TACTICS_LANGUAGE_PRIMITIVES_TARGET_H
#define ZETAC_TACTICS_LANGUAGE_PRIMITIVES_TARGET_H

#include "tactics/language/primitives/walk.h"
#include "tactics/language/scope.h"

/* One reading of a pattern. */
typedef struct {
    const Term *term;
    Terms unknowns;
    TypeSubstitution fixed; /* the goal's own type variables, each to itself */
} Pattern;

typedef struct {
    Kernel *kernel;
    Sequent formulas;        /* those on the right side and with the right number, in turn */
    const Pattern *patterns; /* with none, anything matches */
    size_t pattern_count;
    bool aimed; /* any part of a place was given */
} Target;

/* Fails as the kernel does. */
bool target_read(const Scope *scope, const Aim *aim, Target *target);

/* The distinct parts of a formula of the goal, in the order of their numbers: itself first. */
Terms target_parts(const Scope *scope, const Term *formula);

/* Sets `found`, unless that is NULL, to the values of the pattern's variables. */
bool target_matches(const Target *target, const Term *term, Substitution *found);

/* walk_once over all of the target's formulas, at the places that match its pattern. It sets
 * `literal` to the formula that was converted. */
const Theorem *target_walk(const Target *target, Walk walk, size_t skip, Literal *literal);

/* The next formula that matches or, if `anywhere`, the next part of one; or NULL. `cursor` starts
 * at 0, and is left ready for the one after. */
const Term *target_find(const Target *target, const Scope *scope, bool anywhere, size_t *cursor);

#endif
