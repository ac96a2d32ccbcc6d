/* A point in the search, its cost, and changes to it that can be taken back. */
#ifndef ZETAC_PLUGINS_ANNEAL_STATE_H
#define ZETAC_PLUGINS_ANNEAL_STATE_H

#include "moves.h"

/* The arrays hold size_t. */
typedef struct {
    GArray *constraints; /* that mention it */
    GArray *parents;     /* the unknowns that its domain depends on */
    GArray *children;
    double step;   /* for the numbers in it */
    double stride; /* in which an integer best moves, and otherwise 1 */
    ZetacValue before;
    bool changed;
    bool unsettled; /* a parent has changed */
} Unknown;

typedef struct {
    GArray *unknowns; /* that it mentions */
    double distance;
    ZetacBlame blame;
    double scale; /* a distance that is typical of it */
    double before;
    ZetacBlame blame_before;
    bool changed;
} Constraint;

typedef struct {
    Mover mover;
    size_t unknown_count;
    size_t constraint_count;
    Unknown *unknowns;
    Constraint *constraints;
    GArray *changed_unknowns;
    GArray *changed_constraints;
} State;

#define NUMBER_AT(array, index) g_array_index(array, size_t, index)

State state_new(const ZetacSearchFunctions *api, ZetacSearch *search, uint64_t seed);
void state_free(State *state);

/* Gives each unknown a random value. False if it found none for one of them. */
bool state_scatter(State *state);

/* A change is some calls of state_assign, then state_update, and then state_keep or state_undo.
 * Updating recomputes the unknowns that others determine, and the distances. */
void state_assign(State *state, size_t unknown, ZetacValue value);
void state_update(State *state);
void state_keep(State *state);
void state_undo(State *state);

/* Whether it was stuck neither before the change nor after it. */
bool constraint_change_is_known(const Constraint *constraint);

/* Of the unknown's domain. */
ZetacShape state_shape(const State *state, size_t unknown);

/* The unknown's value, roughly; NaN if that is no number. */
double state_number(const State *state, size_t unknown);

/* 0 exactly if no distance is positive. */
double state_cost(const State *state);

#endif
