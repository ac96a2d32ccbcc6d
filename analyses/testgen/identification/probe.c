/* A breadth-first search over pairs of a right state and a wrong one. Each call of the menu is
 * tried for a symptom, but the search goes on only from those that do something new. */
#include "analyses/testgen/identification/probe.h"

enum { LAVISH_SHARE = 10 }; /* the second search gets this part of the states */

Symptom symptom_of(Simulator *simulator, const Response *response, const Vector **wrong)
{
    Moves moves;
    simulator_moves(simulator, *wrong, response->move.call, &moves);

    /* Outside its precondition, an implementation is unlikely to give the very answer. */
    for (size_t i = 0; i < response->outputs->count; i++) {
        Value expected = response->outputs->items[i];
        bool differs = !value_is_stuck(expected);
        for (size_t j = 0; differs && j < moves.count; j++) {
            differs = moves.items[j].outputs->items[i].word != expected.word;
        }
        if (differs) {
            return SYMPTOM_SHOWN;
        }
    }
    if (moves.count == 0 || belief_has(response->after.belief, moves.items[0].state)) {
        return SYMPTOM_LOST;
    }
    *wrong = moves.items[0].state;
    return SYMPTOM_LATENT;
}

typedef struct {
    Standpoint right;
    const Vector *wrong;
    Invocation call; /* that leads here from the parent */
    guint parent;
    size_t depth;
} Pair;

typedef struct {
    Simulator *simulator;
    Menu *menu;
    GArray *pairs;
    GHashTable *sketches; /* of the pairs */
    bool is_lavish;    /* of calls that are alike, it goes on from that with the greatest input */
    GHashTable *taken; /* the sketches of the moves from the pair in hand */
} Inquiry;

/* Gives true if the last pair is now one whose call shows the fault. */
static bool try_call(Inquiry *inquiry, guint place, Invocation call)
{
    Simulator *simulator = inquiry->simulator;
    Pair from = g_array_index(inquiry->pairs, Pair, place);
    Response response;
    if (!simulator_respond(simulator, from.right, call, &response)) {
        return false;
    }
    Pair next = {response.after, from.wrong, call, place, from.depth + 1};
    Symptom symptom = symptom_of(simulator, &response, &next.wrong);
    bool is_new = false;
    if (symptom == SYMPTOM_LATENT &&
        (next.right.state != from.right.state || next.wrong != from.wrong)) {
        Value both[] = {
            value_small(move_sketch(simulator, from.right.state, response.move)->id),
            value_small(move_sketch(simulator, from.wrong, (Move){call, NULL, next.wrong})->id),
        };
        is_new = g_hash_table_add(inquiry->taken, (void *)vector_of(simulator, both, 2)) &&
                 g_hash_table_add(inquiry->sketches,
                                  (void *)standpoint_sketch(simulator, next.right, next.wrong));
    }
    if (is_new || symptom == SYMPTOM_SHOWN) {
        g_array_append_val(inquiry->pairs, next);
    }
    return symptom == SYMPTOM_SHOWN;
}

/* The first calls have the right state's own values. To accept the right PIN rules out every wrong
 * one, where to refuse a wrong one does not. */
static void prefer_first(Inquiry *inquiry, guint place, const GArray *calls)
{
    for (size_t i = 0; !try_call(inquiry, place, g_array_index(calls, Invocation, i));) {
        i++;
    }
}

static int64_t greatest_input(const Invocation *call)
{
    int64_t greatest = 0;
    for (size_t i = 0; i < call->inputs->count; i++) {
        Value input = call->inputs->items[i];
        greatest = value_is_small(input) ? MAX(greatest, small_of(input)) : greatest;
    }
    return greatest;
}

static int compare_inputs(const void *left, const void *right)
{
    int64_t difference = greatest_input(left) - greatest_input(right);
    return (difference > 0) - (difference < 0);
}

/* The last calls are those of the tests, which lead to more telling states. */
static bool expand(Inquiry *inquiry, guint place)
{
    const Machine *machine = simulator_machine(inquiry->simulator);
    Pair pair = g_array_index(inquiry->pairs, Pair, place);
    menu_clear(inquiry->menu);
    menu_stock_difference(inquiry->menu, pair.right.state, pair.wrong);
    menu_stock(inquiry->menu, machine->state.variables, pair.right.state);
    g_hash_table_remove_all(inquiry->taken);
    for (size_t operation = 1; operation < machine->operation_count; operation++) {
        g_autoptr(GArray) calls = menu_calls(inquiry->menu, operation, pair.right.state);
        if (inquiry->is_lavish) {
            g_array_sort(calls, compare_inputs);
        }
        for (size_t i = calls->len; i-- > 0;) {
            if (try_call(inquiry, place, g_array_index(calls, Invocation, i))) {
                prefer_first(inquiry, place, calls);
                return true;
            }
        }
    }
    return false;
}

static GArray *calls_to_last(const GArray *pairs)
{
    GArray *calls = g_array_new(FALSE, FALSE, sizeof(Invocation));
    for (Pair pair = g_array_index(pairs, Pair, pairs->len - 1); pair.depth > 0;
         pair = g_array_index(pairs, Pair, pair.parent)) {
        g_array_prepend_val(calls, pair.call);
    }
    return calls;
}

static ProbeResult inquire(Simulator *simulator, Menu *menu, Pair first, ProbeLimits limits,
                           bool is_lavish)
{
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    g_autoptr(GHashTable) sketches = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    Inquiry inquiry = {simulator, menu, pairs, sketches, is_lavish, taken};
    g_array_append_val(pairs, first);
    for (guint i = 0; i < MIN(pairs->len, limits.states); i++) {
        if (g_array_index(pairs, Pair, i).depth < limits.calls && expand(&inquiry, i)) {
            return (ProbeResult){calls_to_last(pairs), pairs->len};
        }
    }
    return (ProbeResult){NULL, pairs->len};
}

/* A wrong total may show only at its limit, and the way there may need large amounts. */
ProbeResult probe_find(Simulator *simulator, Menu *menu, Standpoint from, const Vector *wrong,
                       ProbeLimits limits)
{
    Pair first = {.right = from, .wrong = wrong};
    ProbeResult result = inquire(simulator, menu, first, limits, false);
    limits.states /= LAVISH_SHARE;
    if (!result.calls) {
        result.calls = inquire(simulator, menu, first, limits, true).calls;
    }
    return result;
}
