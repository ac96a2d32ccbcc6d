/* A breadth-first search over beliefs. */
#include "analyses/testgen/drafts/retreat.h"

#include "analyses/testgen/drafts/menu.h"

enum { MOST_STATIONS = 200 };

typedef struct {
    Standpoint standpoint;
    Move move; /* that leads here from the parent */
    guint parent;
    size_t depth;
} Station;

static Station station_at(const GArray *stations, guint place)
{
    return g_array_index(stations, Station, place);
}

static bool is_within(const Simulator *simulator, const Belief *part, const Belief *whole)
{
    bool is_inside = true;
    for (size_t i = 0; is_inside && i < belief_count(part); i++) {
        is_inside = belief_has(whole, belief_state(simulator, part, i));
    }
    return is_inside;
}

static void expand(Simulator *simulator, Menu *menu, GArray *stations, guint place,
                   GHashTable *seen)
{
    const Machine *machine = simulator_machine(simulator);
    Station from = station_at(stations, place);
    menu_clear(menu);
    menu_stock(menu, machine->state.variables, from.standpoint.state);
    for (size_t operation = 1; operation < machine->operation_count; operation++) {
        g_autoptr(GArray) calls = menu_calls(menu, operation, from.standpoint.state);
        for (size_t i = 0; i < calls->len; i++) {
            Response response;
            if (simulator_respond(simulator, from.standpoint, g_array_index(calls, Invocation, i),
                                  &response) &&
                g_hash_table_add(seen, (void *)response.after.belief)) {
                Station next = {response.after, response.move, place, from.depth + 1};
                g_array_append_val(stations, next);
            }
        }
    }
}

bool draft_retreat(Simulator *simulator, Draft *draft, size_t depth)
{
    g_autoptr(Menu) menu = menu_new(simulator);
    g_autoptr(GArray) stations = g_array_new(FALSE, FALSE, sizeof(Station));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Station station = {0};
    guint end = draft->moves->len;
    menu_learn(menu, draft);
    draft_standpoint(simulator, draft, end, &station.standpoint);
    g_array_append_val(stations, station);
    for (guint i = 0; i < stations->len; i++) {
        station = station_at(stations, i);
        if (is_within(simulator, station.standpoint.belief, draft->root)) {
            for (; station.depth > 0; station = station_at(stations, station.parent)) {
                g_array_insert_val(draft->moves, end, station.move);
            }
            return true;
        }
        if (i < MOST_STATIONS && station.depth < depth && !simulator_is_full(simulator)) {
            expand(simulator, menu, stations, i, seen);
        }
    }
    return false;
}
