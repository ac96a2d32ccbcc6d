#include "analyses/testgen/identification/walks.h"

enum {
    WALKS = 8,
    MOST_CALLS = 64, /* in a walk */
    LEG = 16,        /* calls, after which the operations get new weights */
    MOST_IDLE = 16,  /* tries in a row that change nothing */
    SAMPLE = 12,     /* calls of an operation, among which to look for one that does something */
    RECENT = 3,      /* calls, whose inputs are likely to be used again */
};

typedef struct {
    Simulator *simulator;
    Menu *menu;
    GRand *random;
    Draft *draft;
    Standpoint end;
    GArray *lots; /* the places of operations, each as often as its weight */
} Walk;

static guint draw(const Walk *walk, size_t count)
{
    return (guint)g_rand_int_range(walk->random, 0, (gint32)count);
}

/* With even weights a queue would seldom fill, and then drain. */
static void weigh_operations(Walk *walk)
{
    g_array_set_size(walk->lots, 0);
    for (size_t i = 1; i < simulator_machine(walk->simulator)->operation_count; i++) {
        for (guint weight = 1U << 2 * draw(walk, 2); weight > 0; weight--) {
            g_array_append_val(walk->lots, i);
        }
    }
}

static void stock(const Walk *walk)
{
    menu_clear(walk->menu);
    menu_stock(walk->menu, simulator_machine(walk->simulator)->state.variables, walk->end.state);
    size_t count = walk->draft->moves->len;
    for (size_t i = count - MIN(count - 1, RECENT); i < count; i++) {
        Invocation call = draft_move(walk->draft, i).call;
        menu_stock(walk->menu, call_operation(walk->simulator, call)->inputs, call.inputs);
    }
}

/* Most calls of a defensive model are refused, so it mostly looks for one that changes the state.
 * Gives false if it finds none that is safe to make. */
static bool choose(const Walk *walk, Response *chosen)
{
    size_t operation = g_array_index(walk->lots, size_t, draw(walk, walk->lots->len));
    stock(walk);
    g_autoptr(GArray) calls = menu_calls(walk->menu, operation, walk->end.state);
    bool wants_change = draw(walk, 4) > 0;
    bool is_found = false;
    for (size_t i = 0; i < MIN(calls->len, SAMPLE); i++) {
        Invocation call = g_array_index(calls, Invocation, draw(walk, calls->len));
        Response response;
        if (simulator_respond(walk->simulator, walk->end, call, &response) &&
            belief_count(response.after.belief) < MOST_MOVES) {
            *chosen = response;
            is_found = true;
            if (!wants_change || response.after.state != walk->end.state) {
                break;
            }
        }
    }
    return is_found;
}

static void wander(Walk *walk)
{
    size_t idle = 0;
    for (size_t i = 0; i < MOST_CALLS && idle < MOST_IDLE && !simulator_is_full(walk->simulator);
         i++) {
        if (i % LEG == 0) {
            weigh_operations(walk);
        }
        Response response;
        idle++;
        if (choose(walk, &response)) {
            idle = response.after.state == walk->end.state ? idle : 0;
            g_array_append_val(walk->draft->moves, response.move);
            walk->end = response.after;
        }
    }
}

void walks_add(Simulator *simulator, Menu *menu, uint64_t seed, GPtrArray *drafts)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)seed);
    g_autoptr(GArray) lots = g_array_new(FALSE, FALSE, sizeof(size_t));
    Walk walk = {simulator, menu, random, .lots = lots};
    size_t count = drafts->len;
    for (size_t i = 0; i < MIN(count, WALKS); i++) {
        const Draft *start = drafts->pdata[draw(&walk, count)];
        g_autoptr(Draft) draft = draft_prefix(start, start->observed);
        walk.draft = draft;
        if (draft_standpoint(simulator, draft, draft->observed, &walk.end)) {
            wander(&walk);
            g_ptr_array_add(drafts, g_steal_pointer(&draft));
        }
    }
}
