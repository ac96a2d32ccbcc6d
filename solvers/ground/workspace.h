/* The time and memory of one search. Every part of the solver charges its work here, and unwinds
 * soon after the workspace stops. */
#ifndef ZETAC_SOLVERS_GROUND_WORKSPACE_H
#define ZETAC_SOLVERS_GROUND_WORKSPACE_H

#include "solvers/budget.h"

#include <glib.h>

/* A tick is about the time to follow a few pointers. */
enum {
    TICKS_PER_STEP = 64,
    TICKS_PER_PAYMENT = 32 * TICKS_PER_STEP,
    WORKSPACE_MAX_BYTES = 256 << 20,
};

typedef struct {
    Kernel *kernel;
    Budget *budget;
    uint64_t ticks;      /* all so far */
    uint64_t ticks_paid; /* to the budget */
    size_t bytes;
    bool stopped; /* the budget, the store or the memory has run out */
    GPtrArray *blocks;
    char *next; /* what is free of the last block */
    size_t room;
} Workspace;

Workspace workspace_open(Kernel *kernel, Budget *budget);
void workspace_close(Workspace *workspace);

/* Zeroed memory that lives until the workspace closes. Never NULL. */
void *workspace_allocate(Workspace *workspace, size_t count, size_t size);
void *workspace_copy(Workspace *workspace, const void *items, size_t count, size_t size);

/* Passes the unpaid ticks on to the budget, and stops if anything has run out. */
void workspace_pay(Workspace *workspace);

/* False once the workspace has stopped. */
static inline bool workspace_tick(Workspace *workspace, uint64_t ticks)
{
    workspace->ticks += ticks;
    if (workspace->ticks - workspace->ticks_paid >= TICKS_PER_PAYMENT) {
        workspace_pay(workspace);
    }
    return !workspace->stopped;
}

/* Folds `item` into a running hash. */
static inline uint32_t hash_with(uint32_t hash, uint32_t item)
{
    hash = (hash ^ item) * 0x9E3779B1U;
    return hash ^ (hash >> 15);
}

#endif
