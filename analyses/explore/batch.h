/* Some consecutive states of a store, and the successors that are offered for them.
 *
 * A batch has its own copy of all that a store may change, so between store_lend and store_accept
 * one thread can work on it while another works on the store. It packs each successor by changing
 * its parent's record. What it cannot write, it leaves for the store as an Amendment. */
#ifndef ZETAC_ANALYSES_EXPLORE_BATCH_H
#define ZETAC_ANALYSES_EXPLORE_BATCH_H

#include "analyses/explore/packing.h"
#include "analyses/stepper.h"

#include <glib.h>

#define NO_STATE UINT32_MAX

/* Threads that write in one stretch of this many bytes slow one another. */
enum { CACHE_LINES = 128 };

typedef struct {
    uint32_t parent;
    uint32_t hash;
    uint64_t record[];
} Offer;

/* A value that needs a wider layout, or a number in the store's pool. */
typedef struct {
    size_t offer;
    size_t column;
    Value value;
} Amendment;

typedef struct {
    /* What the store has lent. */
    _Alignas(CACHE_LINES) Layout *layout;
    size_t stride; /* the words of a record */
    const ValuePool *numbered;
    uint32_t first;
    uint32_t count;
    uint64_t *records; /* with no states, one of zeros */
    bool is_closed;    /* the store takes no more states */

    uint32_t opened;       /* or NO_STATE, whose successors are the initial states */
    size_t place;          /* of its record */
    const Unpacked *state; /* the variables, and then the valuation */

    uint64_t *offers; /* each takes one word more than a record */
    size_t offer_count;
    size_t capacity; /* in words */
    GArray *amendments;
    ValuePool *pool; /* for the values of those */
} Batch;

/* Until it opens a state, its offers are initial states, and `room` must stay unused. */
Batch *batch_new(const Unpacked *room);
void batch_free(Batch *batch);

/* Unpacks a state, which is the parent of those offered from now on. */
State batch_open(Batch *batch, uint32_t number, Unpacked *room);

/* `changed` has at least the variables whose words differ from those of the opened state. */
void batch_offer(Batch *batch, State state, Slots changed);

/* Takes back all but the first `count` offers. */
void batch_withdraw(Batch *batch, size_t count);

/* The memory of the offers. */
size_t batch_bytes(const Batch *batch);

#endif
