/* A search in progress, shared by its loop and by what explains and draws its results. */
#ifndef ZETAC_ANALYSES_EXPLORE_PRIVATE_H
#define ZETAC_ANALYSES_EXPLORE_PRIVATE_H

#include "analyses/explore/store.h"

enum { WORK_BETWEEN_REPORTS = 256 };

/* What a watched formula is for. */
typedef enum { WATCH_INVARIANT, WATCH_ASSERTION, WATCH_TARGET } WatchKind;

typedef struct {
    WatchKind kind;
    const Term *formula;
    Provisions conjuncts; /* or none */
    bool is_dropped;
    uint32_t first_open; /* the first state in which the evaluator could not tell, or NO_STATE */
} Watch;

/* Where a discovery was made. */
typedef struct {
    Discovery *discovery;
    uint32_t state; /* NO_STATE before the initialisation has ended */
    size_t valuation;
    const Watch *watch; /* that made it, or NULL */
} Sighting;

typedef struct {
    Kernel *kernel;
    const Expedition *expedition;
    StepperSetup setup;
    Stepper *stepper;
    const Slots *written;
    StateStore *store;
    Batch *batch;
    Unpacked unpacked;
    GArray *watches;   /* of Watch, as the stepper numbers them */
    GArray *sightings; /* of Sighting */
    GArray *remarks;   /* of Incident */
    uint64_t *firings;
    Exploration result;

    /* The state in hand. */
    uint32_t state;
    size_t valuation;
    bool may_move; /* it has a transition, or an incident that may hide one */

    /* For deciding when a crew is worth its cost, in microseconds. */
    int64_t setup_time;
    int64_t alone_since;

    bool is_cut;
    bool is_over;
} Explorer;

/* After any fault but a missing after-state, the machine could go on to states that are unknown. */
static inline bool incident_hides_steps(IncidentKind kind)
{
    return kind != INCIDENT_BOUNDED && kind != INCIDENT_NO_AFTER_STATE;
}

/* Whether the explorer would stay as it is, if it met that. */
bool explorer_knows_incident(const Explorer *explorer, const Incident *incident);
bool explorer_knows_truth(const Explorer *explorer, const Watch *watch, Truth truth);

static inline bool explorer_seeks_deadlock(const Explorer *explorer)
{
    return !explorer->expedition->ignores_deadlock && !explorer->result.deadlock.found;
}

Census explorer_census(const Explorer *explorer);

/* Expands waiting states on several threads, until there are none, or time is up, or the next would
 * tell the explorer something. There must be some, and no offers in the explorer's own batch. */
void crew_expand(Explorer *explorer);

/* False if there is no such valuation, or it cannot be written. */
bool explorer_fixings(const Explorer *explorer, size_t valuation, Fixings *fixings);

/* The first of the watch's conjuncts that has, in the state of that number, the truth that the
 * whole has; or else the whole. Sets `truth` to that. */
Provision explorer_blame(const Explorer *explorer, const Watch *watch, uint32_t number,
                         Truth *truth);

/* Gives the sighting's discovery its trace, and the kernel's word on that and on its claim. */
void explorer_substantiate(const Explorer *explorer, Sighting sighting);

StateGraph explorer_graph(const Explorer *explorer);

#endif
