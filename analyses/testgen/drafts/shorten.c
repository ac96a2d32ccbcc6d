/* Stretches of calls are left out, the longest first, and the other calls are replayed. */
#include "analyses/testgen/drafts/shorten.h"

enum { LONGEST_STRETCH = 3, MOST_EFFORT = 20000 };

/* A belief that is full is only a sample, in which a call may seem needless that is not. */
static bool is_whole(Standpoint standpoint)
{
    return belief_count(standpoint.belief) < MOST_MOVES;
}

static bool try_without(Simulator *simulator, Draft *draft, const Term *demand, size_t first,
                        size_t count)
{
    g_autoptr(GArray) moves = g_array_copy(draft->moves);
    g_array_remove_range(moves, (guint)first, (guint)count);
    Standpoint at = {draft_move(draft, 0).state, draft->root};
    for (size_t i = 1; i < moves->len; i++) {
        Move *move = &g_array_index(moves, Move, i);
        Response response;
        if (!is_whole(at) || !simulator_respond(simulator, at, move->call, &response) ||
            (i + 1 == moves->len && !simulator_ensures(simulator, at.belief, move->call, demand))) {
            return false;
        }
        *move = response.move;
        at = response.after;
    }
    g_array_unref(draft->moves);
    draft->moves = g_steal_pointer(&moves);
    draft->body -= count;
    draft->observed -= count;
    return true;
}

void draft_shorten(Simulator *simulator, Draft *draft, const Term *demand)
{
    uint64_t end = simulator_effort(simulator) + MOST_EFFORT;
    for (size_t count = LONGEST_STRETCH; count > 0; count--) {
        for (size_t first = 1; first + count <= draft->body && simulator_effort(simulator) < end;) {
            first += !try_without(simulator, draft, demand, first, count);
        }
    }
}
