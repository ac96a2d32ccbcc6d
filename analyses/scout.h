/* The search for the runs that tests are made of. docs/targets.md gives the method.
 *
 * A scout chooses one size for each given set and one value for each constant, as one
 * implementation has, and all its runs have those fixings. What it learns of the machine's states
 * serves every later question. Its budgets count steps, so that results repeat; the prover's budget
 * is only a backstop. It runs in the prover's store, where its results live.
 *
 * A run has not been through trace_check. */
#ifndef ZETAC_ANALYSES_SCOUT_H
#define ZETAC_ANALYSES_SCOUT_H

#include "analyses/partition.h"
#include "analyses/trace.h"

enum { DEFAULT_PREAMBLE_DEPTH = 2000 };

typedef struct {
    const Machine *machine; /* as runnable_machine gives */

    /* Sizes and constants that the user has chosen, and the size of other given sets or 0. */
    Fixings fixings;
    uint32_t set_size;

    /* Runs of the user's, whose every state is a place to search from. The first one's fixings
     * hold for all runs, and a helper with others is not used. */
    const Trace *helpers;
    size_t helper_count;

    /* NULL, or a formula of the state. Runs then start in a state that meets it and the invariant,
     * and is otherwise like an initial one where it can be. Their first step is by an
     * initialisation that the scout makes, with this as its effect. So a proof holds of every
     * state that meets it, and not only of the one that was chosen. */
    const Term *start;

    size_t depth; /* the most steps of a preamble or postamble; 0 for the default */

    /* Unless it is 0, a stage of a search ends when about this long passes with no success. The
     * scout then sets the prover's budget anew, and never to a later deadline than it had. */
    double seconds;
    void (*progress)(const char *things, size_t done, size_t total); /* may be NULL */
} ScoutSetup;

typedef struct Scout Scout;

/* `prover` is borrowed. Gives NULL after an error: the constants have no values, or there is no
 * state to start in. */
Scout *scout_new(Prover *prover, const ScoutSetup *setup, Diagnostics *diagnostics);
void scout_free(Scout *scout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scout, scout_free)

Fixings scout_fixings(const Scout *scout);

/* A step to be taken. The formulas speak of the variables of the operation's effect. */
typedef struct {
    const Operation *operation;
    const Term *formula; /* what the step must meet besides the effect, such as a class's summary */

    /* NULL, or more that it must meet. The search tries less hard for an objective with a wish, and
     * seeks no proof that it is unreachable. */
    const Term *wish;

    const char *name; /* the stem of its proofs' names; NULL for the operation's */
} Objective;

typedef enum { ARRIVAL_UNKNOWN, ARRIVAL_REACHED, ARRIVAL_UNREACHABLE } ArrivalKind;

/* What stopped a search. */
typedef enum {
    OBSTACLE_DEPTH, /* longer preambles than the setup's depth were not tried */
    OBSTACLE_PATHS, /* the steps that the search may spend ran out */
    OBSTACLE_TIME,  /* the prover's budget, or the store, ran out */
    OBSTACLE_PROOF, /* no run has it with these fixings, but there is no proof for all fixings */
    OBSTACLE_INVARIANT, /* some run breaks the invariant, so that no proof may rest on it */
} Obstacle;

/* As the JSON has it, such as "depth". */
const char *obstacle_name(Obstacle obstacle);

typedef struct {
    ArrivalKind kind;

    /* If unknown: why, how many states and sets of states were tried, and their greatest depth. */
    Obstacle obstacle;
    size_t paths;
    size_t depth;

    /* If reached: the initialisation, the preamble, and last the objective's step. */
    Trace trace;

    /* If unreachable, the kernel has proved that no state that meets the machine's invariant has
     * the step; or, unless this is NULL, none that meets this too, and that this is inductive. */
    const Term *strengthening;
    LIST(Finding) proofs; /* NAME/unreachable, and then each NAME/OPERATION/inductive */
} Arrival;

/* Sets an arrival for each objective. They share one search, so ask for many at once. */
void scout_reach(Scout *scout, const Objective *objectives, size_t count, Arrival *arrivals);

/* Extends `trace`, which has the scout's fixings, to end in a state that runs can start in. It adds
 * no step if it ends in one already. Gives false, and leaves it alone, if it finds no way. */
bool scout_return(Scout *scout, Trace *trace);

/* `machine`, with an initialisation that gives any state that meets `start`. */
Machine machine_begun_in(Kernel *kernel, const Machine *machine, const Term *start);

/* What the kernel must prove before an objective is called unreachable: an array of Findings with
 * no verdicts. The first is NAME/unreachable: no state that meets the invariant and `strengthening`
 * has the step. Unless that is NULL, each NAME/OPERATION/inductive follows. Gives NULL if they
 * cannot be stated. */
GArray *unreachability_goals(const Prover *prover, const Machine *machine, Objective objective,
                             const Term *strengthening);

#endif
