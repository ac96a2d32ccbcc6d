/* Visits the reachable states of a machine, breadth first, so that every trace is a shortest one.
 *
 * The search runs on the compiled evaluator, which is not trusted: a finding comes with a trace for
 * the kernel to check, but that nothing was found rests on the evaluator. */
#ifndef ZETAC_ANALYSES_EXPLORE_H
#define ZETAC_ANALYSES_EXPLORE_H

#include "analyses/stepper.h"
#include "analyses/trace.h"
#include "notation/specification.h"

#include <signal.h>

enum {
    DEFAULT_SET_SIZE = 2,
    MAX_TRACE_STEPS = 100000,
    MAX_GRAPH_STATES = 1000,
    MAX_GRAPH_EDGES = 20000,
    MAX_REMARKS = 100,
};

typedef struct {
    uint64_t states;
    uint64_t transitions;
    uint64_t expanded; /* the states whose successors are known */
    size_t bytes;
} Census;

typedef struct {
    const Machine *machine; /* as runnable_machine gives */

    uint32_t set_size; /* of a given set that no axiom sizes; 0 for the default */

    /* As in StepperSetup. */
    bool bounded;
    int64_t least;
    int64_t greatest;

    /* For naming the conjunct that a Z operation breaks, or that fails of `invariant`; or NULL. */
    const Specification *specification;

    /* Formulas of the machine's variables and the constants, or NULL. */
    const Term *invariant; /* must hold besides the machine's own */
    const Term *target;    /* to reach; the search ends there unless it is to keep going */

    bool keeps_going;
    bool ignores_deadlock;
    bool ignores_invariant; /* and assertions and faults, for a search that wants only its target */
    uint64_t graph_limit;   /* the graph is kept if there are no more states than this */

    uint64_t max_states; /* 0 for any number */
    size_t max_bytes;    /* likewise */
    Budget *budget;      /* or NULL */

    /* With more than one, states are expanded side by side once the search has lasted a while, or
     * at once if it `is_eager`. The results are the same, but only the budget's clock counts. */
    unsigned threads;
    bool is_eager;

    /* NULL, or a flag that ends the search. What was found by then is still confirmed. */
    const volatile sig_atomic_t *interruption;

    /* Is called now and then, unless it is NULL. */
    void (*progress)(void *context, Census census);
    void *context;
} Expedition;

/* The first state that shows something. */
typedef struct {
    bool found;
    uint32_t depth; /* how many operations lead there */
    Terms state;    /* its values; empty for a fault of the initialisation or the constants */

    Trace trace;      /* to that state; it has no steps if that would take over MAX_TRACE_STEPS */
    TraceCheck check; /* of the trace */

    /* What is false or undefined there, if anything is. */
    const Term *culprit;
    Place place; /* with no file if it has none */
    bool is_undefined;

    /* A fault is in a step from that state. Those of its inputs that had no value yet are NULL. */
    bool is_fault;
    IncidentKind fault;
    const Operation *operation;
    Terms inputs;

    Confirmation claim; /* of what is said about that state */

    /* The claim is not confirmed, and a choice beyond the bounds might refute it. */
    bool rests_on_bounds;
} Discovery;

/* It was found, and the kernel has not contradicted the evaluator. */
static inline bool discovery_stands(const Discovery *discovery)
{
    return discovery->found && discovery->check.confirmation != CONFIRMATION_REFUSED &&
           discovery->claim != CONFIRMATION_REFUSED;
}

typedef enum { LIMIT_NONE, LIMIT_STATES, LIMIT_MEMORY, LIMIT_BUDGET, LIMIT_INTERRUPTION } Limit;

typedef struct {
    uint32_t from; /* a place among the graph's states; their count for an initialisation */
    uint32_t to;
    TraceStep step; /* with no state */
} GraphEdge;

typedef struct {
    Terms constants; /* the values of those that the fixings have */
    Terms state;
    bool is_broken; /* an invariant is false or undefined */
    bool is_deadlocked;
    bool is_target;
    bool is_open; /* it may have edges that the graph lacks */
} GraphState;

/* The first states that were found, up to the limits above. */
typedef struct {
    LIST(GraphState) states;
    LIST(GraphEdge) edges;
    bool is_partial;
} StateGraph;

typedef struct {
    Census census;
    uint64_t shared; /* how many of the states were expanded side by side */
    uint32_t depth;  /* the most steps that any of the states needs */

    /* Every reachable state was visited: nothing was cut, and no finding ended the search early. */
    bool complete;
    Limit limit; /* of states or memory, for which a state was turned away */
    Limit halt;  /* the budget or an interruption, if that left states unchecked */

    /* The first few distinct cuts and bounded choices, without their inputs. */
    LIST(Incident) remarks;

    size_t valuations;       /* solutions of the constants */
    Fixings fixings;         /* the first of them */
    Terms presumed;          /* as stepper_presumed gives */
    const uint64_t *firings; /* the transitions by each of the machine's operations */

    Discovery violation; /* of an invariant, or a fault of any kind but the next */
    Discovery undefined;
    Discovery assertion; /* false or undefined */
    Discovery deadlock;
    Discovery target;

    size_t unstarted; /* the valuations for which there is no initial state */

    /* The evaluator could not tell in some state. A conjunct has no formula if it always could. */
    Provision open_invariant;
    Provision open_assertion;
    bool target_is_open;

    size_t assertions;         /* that were checked */
    size_t abstract_conjuncts; /* that were not, as they speak of an abstraction's variables */

    StateGraph graph;
} Exploration;

/* The result lives in `kernel`, which must not be frozen. */
Exploration explore(Kernel *kernel, const Expedition *expedition);

#endif
