/* Runs a machine on the compiled evaluator: the solutions of its constants, its initial states, and
 * the steps from a state. An operation's body is executed, and where it has none its effect is
 * solved. Nothing here is confirmed by the kernel.
 *
 * Whatever keeps a list of steps from being the whole truth is reported as an Incident. */
#ifndef ZETAC_ANALYSES_STEPPER_H
#define ZETAC_ANALYSES_STEPPER_H

#include "analyses/trace.h"
#include "evaluator/evaluator.h"
#include "evaluator/search.h"
#include "machine/machine.h"

typedef struct Stepper Stepper;

/* Places among the evaluator's inputs, of which the state's variables are the first. */
typedef LIST(size_t) Slots;

typedef struct {
    Terms variables; /* of the state */

    /* Initialisations too. Those with no body have effects on all of `variables`. */
    const Operation *const *operations;
    size_t operation_count;

    /* Terms of the variables and constants, such as the invariant, for stepper_watched. */
    Terms watched;

    /* Closed formulas that the constants must meet besides the store's axioms, such as c = 3. */
    Terms assumptions;

    /* Of each given set whose size no axiom or assumption states, as # S = n or S = { a, b }. With
     * 0 the size is left open: see stepper_make_room. Any other gives way to # S > n. */
    uint32_t set_size;

    /* If `bounded`, a choice among infinitely many integers takes only those from `least` to
     * `greatest`. Otherwise it takes a few near 0, and is cut. */
    bool bounded;
    int64_t least;
    int64_t greatest;

    /* Whether conditions and terms are read from left to right, as in B, so that an operand that is
     * undefined is not made good by a later one. It holds outside quantifiers, and among those
     * conjuncts of a choice that are tested together. A watched formula that is false in any order
     * is false. */
    bool is_in_order;

    /* The most values that one choice takes, and the most valuations; 0 for the default. */
    size_t choice_limit;
} StepperSetup;

/* The values are listed, so equal ones have the same form. Those that are passed in may lie
 * anywhere, such as in a ValuePool. Those that are passed out last until the callback returns. */
typedef struct {
    size_t valuation;    /* which solution of the constants, from 0 */
    const Value *values; /* one for each variable */
} State;

typedef struct {
    size_t operation; /* its place in the setup */
    const Value *inputs;
    const Value *outputs;
    State after; /* a variable that was not written has the very word that it had before */
} Transition;

typedef enum {
    /* Faults of the machine. */
    INCIDENT_UNDEFINED,      /* `term` has no defined value */
    INCIDENT_UNSET,          /* the variable `term` is read, or is a result, before it is set */
    INCIDENT_REQUIREMENT,    /* the condition `term` of an inner PRE or an ASSERT is false */
    INCIDENT_LOOP_INVARIANT, /* `term` is false */
    INCIDENT_LOOP_VARIANT,   /* `term` is negative, or did not decrease */
    INCIDENT_NO_AFTER_STATE, /* the guard `term` holds, and the effect has no solution */

    /* Cuts: steps may be missing. */
    INCIDENT_CUT,       /* only some values of the variable or constant `term` were tried */
    INCIDENT_UNDECIDED, /* `term` is beyond the evaluator, or its fuel */

    /* Neither: the setup's bounds confined the variable or constant `term`. */
    INCIDENT_BOUNDED,
} IncidentKind;

typedef struct {
    IncidentKind kind;
    const Operation *operation; /* NULL while the constants are solved */
    Place place;                /* of the action or operation; no file if there is neither */
    const Term *term;
    const Value *inputs; /* of the operation; UNKNOWN for one that has no value yet */
} Incident;

static inline bool incident_is_fault(IncidentKind kind)
{
    return kind < INCIDENT_CUT;
}

static inline bool incident_is_cut(IncidentKind kind)
{
    return kind == INCIDENT_CUT || kind == INCIDENT_UNDECIDED;
}

/* Each returns false to stop. It may call stepper_watched and stepper_evaluate, for a state of the
 * same valuation, but nothing that takes a Listener. One incident may be reported many times. */
typedef struct {
    bool (*transition)(void *context, const Transition *transition);
    bool (*incident)(void *context, const Incident *incident); /* or NULL */
    void *context;
} Listener;

/* Solves the constants that the operations, the watched terms and the axioms reach, and tells
 * `listener` of incidents. `kernel` must not be frozen while the stepper is in use. An operation
 * with no body should have its guard, or else INCIDENT_NO_AFTER_STATE is never reported for it. */
Stepper *stepper_new(Kernel *kernel, const StepperSetup *setup, Listener listener);
void stepper_free(Stepper *stepper);

/* Calls of the constants that a valuation fixes. Others are specified by equations. The declaration
 * of those, and of an infinite set that an axiom defines, is assumed unless it is seen to fail. */
Terms stepper_constants(const Stepper *stepper);

/* The declarations that were assumed in that way. */
Terms stepper_presumed(const Stepper *stepper);

/* The given sets that it reaches, and the size of each, which is 0 if it is open. */
Types stepper_sets(const Stepper *stepper);
uint32_t stepper_set_size(const Stepper *stepper, size_t index);

/* An open set has one element at first, and now has `count`, and perhaps others. Steps hold at all
 * such sizes, so a choice among its elements is cut. */
void stepper_make_room(Stepper *stepper, const Type *set, uint32_t count);

/* 0 if the axioms have no solution at these sizes; 1 if they hold and there are no constants. */
size_t stepper_valuation_count(const Stepper *stepper);

/* The given sets with their sizes, and the constants with their values, in the stepper's store.
 * Gives false, and leaves `fixings` alone, if some value cannot be written as a term. */
bool stepper_fixings(Stepper *stepper, size_t valuation, Fixings *fixings);

/* These give each distinct transition once, in an order that depends on the values alone, and
 * return false if the listener stopped them. */

/* By every operation that is no initialisation. */
bool stepper_successors(Stepper *stepper, State before, Listener listener);

/* By one operation or initialisation; for the latter only the valuation of `before` counts.
 * `inputs` is NULL, or has a value for each input, with UNKNOWN for one that is left open. */
bool stepper_step(Stepper *stepper, State before, size_t operation, const Value *inputs,
                  Listener listener);

/* For each operation, the variables that it may change. */
const Slots *stepper_written(const Stepper *stepper);

/* The Truth of watched formula number `index`. */
Truth stepper_watched(Stepper *stepper, State state, size_t index);

/* The value or Truth of any term of the variables and constants; `state.values` may be NULL if it
 * has no variables. A set is listed if it can be. The value lasts until the next call that takes
 * a Listener returns, or within a callback until that does. */
Value stepper_evaluate(Stepper *stepper, State state, const Term *term);

/* For a caller's own routines and queries: puts a state into the evaluator's inputs. Not for use
 * within a callback. */
void stepper_enter(Stepper *stepper, State state);

/* As evaluator_compile, but each term is compiled once. */
Routine *stepper_routine(Stepper *stepper, const Term *term);

/* In whose heap to build values that are to be passed in. The stepper frees only what it made. */
Evaluator *stepper_evaluator(const Stepper *stepper);

/* A closed term for the value of each of `variables`, or NULL for one that is stuck or cannot be
 * written. `values` may be NULL, for all stuck. */
Terms values_write(Kernel *kernel, Terms variables, const Value *values);

/* The same for a transition by one of the machine's operations. Gives false if a term is NULL. */
bool transition_write(Kernel *kernel, const Machine *machine, const Transition *transition,
                      TraceStep *step);

#endif
