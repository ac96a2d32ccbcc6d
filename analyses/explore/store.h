/* The states that a search has found: packed, numbered in order of arrival, each with the state
 * that it was first reached from. Nothing is lost: states are compared whole, not by their hashes.
 *
 * What a store holds, its size and where it is cut depend only on the order of the offers, and not
 * on how they are divided into batches. One thread at a time may use it. */
#ifndef ZETAC_ANALYSES_EXPLORE_STORE_H
#define ZETAC_ANALYSES_EXPLORE_STORE_H

#include "analyses/explore.h"
#include "analyses/explore/batch.h"

typedef struct StateStore StateStore;

/* A limit of 0 is none. */
StateStore *store_new(size_t variables, uint64_t max_states, size_t max_bytes);
void store_free(StateStore *store);

/* Puts `count` states, from `first` on, in a batch with no offers. One that is open stays so. */
void store_lend(StateStore *store, Batch *batch, uint32_t first, uint32_t count);

/* Adds those of the batch's offers that are not known, and leaves it with none. */
void store_accept(StateStore *store, Batch *batch);

/* Unpacks a state, which is valid until the next is opened. */
State store_open(StateStore *store, uint32_t number);

/* The number of a state, or NO_STATE. */
uint32_t store_find(StateStore *store, State state);

uint32_t store_count(const StateStore *store);
uint32_t store_parent(const StateStore *store, uint32_t number);
uint32_t store_depth(const StateStore *store, uint32_t number); /* how many ancestors it has */
size_t store_bytes(const StateStore *store);

/* The limit for which a new state was turned away, or LIMIT_NONE. It then takes no more. */
Limit store_limit(const StateStore *store);

#endif
