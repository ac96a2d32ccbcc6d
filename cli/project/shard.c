#include "cli/project/shard.h"

#include "cli/project/invariant.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    char *digest;
    guint place;
} Ticket;

static int compare_tickets(const void *left, const void *right)
{
    return strcmp(((const Ticket *)left)->digest, ((const Ticket *)right)->digest);
}

/* The goals are put in the order of their names' digests, and that is cut evenly. To deal them in
 * turn would give one shard the hardest obligation of every operation, and a new goal would move
 * all later ones away from their stored transcripts. */
unsigned *shards_assign(const GPtrArray *chosen, unsigned count)
{
    g_autofree Ticket *tickets = g_new(Ticket, chosen->len + 1);
    for (guint i = 0; i < chosen->len; i++) {
        const Conjecture *goal = chosen->pdata[i];
        tickets[i] = (Ticket){g_compute_checksum_for_string(G_CHECKSUM_SHA256, goal->name, -1), i};
    }
    qsort(tickets, chosen->len, sizeof *tickets, compare_tickets);
    unsigned *shards = g_new(unsigned, chosen->len);
    uint64_t filled = MIN(count, chosen->len);
    for (guint i = 0; i < chosen->len; i++) {
        shards[tickets[i].place] = (unsigned)(i * filled / chosen->len) + 1;
        g_free(tickets[i].digest);
    }
    return shards;
}

GPtrArray *shard_goals(const GPtrArray *chosen, Shard shard)
{
    g_autofree unsigned *shards = shard.count > 0 ? shards_assign(chosen, shard.count) : NULL;
    GPtrArray *goals = g_ptr_array_new();
    for (guint i = 0; i < chosen->len; i++) {
        if (!shards || shards[i] == shard.index) {
            g_ptr_array_add(goals, chosen->pdata[i]);
        }
    }
    return goals;
}

GPtrArray *shard_with_foundations(const GPtrArray *chosen, const GPtrArray *goals)
{
    bool assumes_invariant = false;
    for (guint i = 0; i < goals->len; i++) {
        assumes_invariant |= invariant_is_assumed(goals->pdata[i]);
    }
    GPtrArray *all = g_ptr_array_new();
    for (guint i = 0, next = 0; goals->len > 0 && i < chosen->len; i++) {
        const Conjecture *goal = chosen->pdata[i];
        bool is_given = next < goals->len && goals->pdata[next] == goal;
        next += is_given;
        if (is_given || goal->kind == GOAL_CONSISTENT ||
            (goal->kind == GOAL_INDUCTIVE && assumes_invariant)) {
            g_ptr_array_add(all, chosen->pdata[i]);
        }
    }
    return all;
}
