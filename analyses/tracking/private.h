/* A tracker knows the possible states in two ways. The Listing has some that are certainly
 * possible, and mostly all. When it has not, the Description has a formula that holds of all. */
#ifndef ZETAC_ANALYSES_TRACKING_PRIVATE_H
#define ZETAC_ANALYSES_TRACKING_PRIVATE_H

#include "analyses/symbolic.h"
#include "analyses/tracking.h"
#include "evaluator/pool.h"

enum {
    MOST_STATES = 1 << 16,
    MOST_SAMPLES = 256, /* the states that are kept when there are more than can be listed */
};

typedef struct {
    const Type *type;
    uint32_t size;  /* 0 if it is open */
    uint32_t named; /* the run has the elements up to this */
    uint32_t least; /* the assumptions and axioms have those up to this */
    bool is_pinned; /* an axiom mentions an element, so that elements stand for themselves */
} Population;

static inline uint32_t population_known(const Population *set)
{
    return set->size > 0 ? set->size : MAX(MAX(set->named, set->least), 1);
}

/* What both ways work from. */
typedef struct {
    Prover prover;
    const Machine *machine;
    Terms assumptions;
    double seconds;
    int64_t deadline; /* for all its work, as a Budget has */
    Population *sets;
    size_t set_count;
} Ground;

/* listing.c */

/* Distinct rows of values. */
typedef struct {
    ValuePool *pool;
    GArray *values;
    size_t width;
    size_t count;
} Rows;

Rows rows_open(size_t width);
void rows_close(Rows *rows);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rows, rows_close)
void rows_clear(Rows *rows);
void rows_add(Rows *rows, const Value *row);

static inline const Value *rows_at(const Rows *rows, size_t index)
{
    return &g_array_index(rows->values, Value, index * rows->width);
}

/* A row of states has the number of its valuation, and then the variables. */
static inline State state_at(const Rows *states, size_t index)
{
    const Value *row = rows_at(states, index);
    return (State){(size_t)small_of(row[0]), row + 1};
}

typedef struct {
    const Machine *machine;
    Kernel *store;
    Stepper *stepper;
    Terms after; /* the variables with primes */

    Rows origins;        /* one for each valuation, with no values for the variables */
    Incident origin_cut; /* with a term if there may be other valuations */
    Rows states;
    Rows next;

    /* For each operation, the stepper's number for a version that takes its outputs as inputs, or
     * 0; and whether to use that, as the operation has many results to choose from. */
    size_t *guided;
    bool *is_guided;

    /* How many more transitions than states one call may have before the listing is cut. */
    size_t spare_transitions;
    const Ground *ground;
} Listing;

/* What a call does in some states. */
typedef struct {
    bool is_outside; /* in some, the precondition is false */
    bool is_blocked; /* in some it is true, and there is no result */
    bool is_unsure;  /* in some, neither these nor a result were found */
    Incident fault;  /* these two have no term if there was none */
    Incident cut;
} Survey;

typedef struct {
    /* Gives false once it has enough. The survey is then cut. */
    bool (*take)(void *context, const Value *outputs, State after);
    void *context;
} Taker;

Listing listing_open(const Ground *ground);
void listing_close(Listing *listing);

/* Gives `taker` the results of `call` that agree with what it has seen. */
Survey listing_survey(Listing *listing, Call call, Taker taker);

/* Puts the states that `call` leads to, or a sample of them if it is cut, in `next`. */
Survey listing_step(Listing *listing, Call call, size_t most);

/* description.c and exchange.c */

typedef struct Description Description;

/* Of the states that `listing` has, or of any state if it is NULL. */
Description *description_new(const Ground *ground, Listing *listing);
void description_free(Description *description);

/* Each of these asks whether some state that the run allows has a property. */

/* The precondition of `call` is false; or else, if `or_blocked`, there is no result. */
Prospect description_refuses(Description *description, Call call, bool or_blocked);

/* The precondition is false, though each set of no stated size has an element that the run has not
 * named. It is known to be false in some state. */
Prospect description_refuses_with_room(Description *description, Call call);

/* `call` can give another value than `value` for output number `index`. */
Prospect description_varies(Description *description, Call call, size_t index, Value value);

/* It explains `call`, which the caller may know already. Unless that is impossible, the description
 * moves on to the states after it. */
Prospect description_step(Description *description, Call call, bool is_explained);

/* Puts all the states that are described in the listing's `next`, if they are few. Otherwise
 * it gives false, and puts some there if the listing has none. */
bool description_list(Description *description, Listing *listing);

/* Sets the facts and their store. */
void description_tell(Description *description, Knowledge *knowledge);

/* tracker.c */

struct Tracker {
    Ground ground;
    Listing listing;
    Description *description; /* NULL while the listing is whole */
    Incident cut;             /* why it is not */
    Licence licence;

    Rows alternatives;
    GPtrArray *shown; /* arrays of Observation that have been handed out */
};

#endif
