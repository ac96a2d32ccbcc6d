#include "analyses/testgen/identification/atlas.h"

enum { MOST_SPOTS = 600, MOST_EXPANDED = 300 };

typedef struct {
    Standpoint standpoint;
    Move move; /* that leads here from the parent */
    guint parent;
    size_t depth;
} Spot;

struct Atlas {
    Simulator *simulator;
    Menu *menu;
    Draft *origin; /* just the initialisation */
    GArray *spots;
    GHashTable *sketches; /* of the spots */
};

static Spot spot_at(const Atlas *atlas, guint place)
{
    return g_array_index(atlas->spots, Spot, place);
}

static GArray *calls_at(Atlas *atlas, Spot spot, size_t operation)
{
    menu_clear(atlas->menu);
    menu_stock(atlas->menu, simulator_machine(atlas->simulator)->state.variables,
               spot.standpoint.state);
    return menu_calls(atlas->menu, operation, spot.standpoint.state);
}

/* Gives whether no other spot is like it. */
static bool note_sketch(Atlas *atlas, Standpoint standpoint)
{
    return g_hash_table_add(atlas->sketches,
                            (void *)standpoint_sketch(atlas->simulator, standpoint, NULL));
}

static void add_spot(Atlas *atlas, guint parent, Response response)
{
    Spot spot = {response.after, response.move, parent, spot_at(atlas, parent).depth + 1};
    g_array_append_val(atlas->spots, spot);
}

static guint find_spot(const Atlas *atlas, Standpoint standpoint)
{
    guint place = 0;
    while (place < atlas->spots->len &&
           (spot_at(atlas, place).standpoint.state != standpoint.state ||
            spot_at(atlas, place).standpoint.belief != standpoint.belief)) {
        place++;
    }
    return place;
}

static void walk(Atlas *atlas, const Draft *draft, size_t depth)
{
    guint place = 0;
    Response response;
    for (size_t i = 1; i <= MIN(draft->body, depth) && atlas->spots->len < MOST_SPOTS &&
                       simulator_respond(atlas->simulator, spot_at(atlas, place).standpoint,
                                         draft_move(draft, i).call, &response);
         i++) {
        guint next = find_spot(atlas, response.after);
        if (next == atlas->spots->len) {
            note_sketch(atlas, response.after);
            add_spot(atlas, place, response);
        }
        place = next;
    }
}

static void expand(Atlas *atlas, guint place)
{
    Simulator *simulator = atlas->simulator;
    Spot spot = spot_at(atlas, place);
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (size_t operation = 1; operation < simulator_machine(simulator)->operation_count;
         operation++) {
        g_autoptr(GArray) calls = calls_at(atlas, spot, operation);
        for (size_t i = calls->len; i-- > 0 && atlas->spots->len < MOST_SPOTS;) {
            Response response;
            if (simulator_respond(simulator, spot.standpoint, g_array_index(calls, Invocation, i),
                                  &response) &&
                g_hash_table_add(
                    taken, (void *)move_sketch(simulator, spot.standpoint.state, response.move)) &&
                note_sketch(atlas, response.after) &&
                simulator_is_valid(simulator, response.after.state)) {
                add_spot(atlas, place, response);
            }
        }
    }
}

Atlas *atlas_new(Simulator *simulator, Menu *menu, const GPtrArray *drafts, size_t depth)
{
    Atlas *atlas = g_new(Atlas, 1);
    *atlas = (Atlas){simulator, menu, draft_prefix(drafts->pdata[0], 1),
                     g_array_new(FALSE, FALSE, sizeof(Spot)), g_hash_table_new(NULL, NULL)};
    Spot root = {.standpoint = {draft_move(atlas->origin, 0).state, atlas->origin->root}};
    g_array_append_val(atlas->spots, root);
    note_sketch(atlas, root.standpoint);
    for (size_t i = 0; i < drafts->len; i++) {
        walk(atlas, drafts->pdata[i], depth);
    }
    for (guint i = 0; i < MIN(atlas->spots->len, MOST_EXPANDED); i++) {
        if (spot_at(atlas, i).depth < depth && atlas->spots->len < MOST_SPOTS) {
            expand(atlas, i);
        }
    }
    return atlas;
}

void atlas_free(Atlas *atlas)
{
    draft_discard(atlas->origin);
    g_array_unref(atlas->spots);
    g_hash_table_unref(atlas->sketches);
    g_free(atlas);
}

static Draft *draft_at(const Atlas *atlas, Spot spot, Move body)
{
    Draft *draft = draft_prefix(atlas->origin, 1);
    draft->body = spot.depth + 1;
    g_array_set_size(draft->moves, (guint)draft->body + 1);
    g_array_index(draft->moves, Move, draft->body) = body;
    for (; spot.depth > 0; spot = spot_at(atlas, spot.parent)) {
        g_array_index(draft->moves, Move, spot.depth) = spot.move;
    }
    return draft;
}

static Draft *test_at(Atlas *atlas, Spot spot, Invocation call, const Term *formula,
                      bool is_certain)
{
    Simulator *simulator = atlas->simulator;
    Standpoint from = spot.standpoint;
    Moves moves;
    simulator_moves(simulator, from.state, call, &moves);
    for (size_t i = 0; i < moves.count; i++) {
        Response response;
        if (simulator_meets(simulator, from.state, moves.items[i], formula)) {
            return simulator_respond(simulator, from, call, &response) &&
                           (!is_certain || simulator_ensures(simulator, from.belief, call, formula))
                       ? draft_at(atlas, spot, moves.items[i])
                       : NULL;
        }
    }
    return NULL;
}

static int compare_lengths(const void *left, const void *right)
{
    return (int)(*(Draft *const *)left)->body - (int)(*(Draft *const *)right)->body;
}

GPtrArray *atlas_tests(Atlas *atlas, size_t operation, const Term *formula, bool is_certain)
{
    GPtrArray *tests = g_ptr_array_new_with_free_func((GDestroyNotify)draft_discard);
    for (guint place = 0; place < atlas->spots->len; place++) {
        Spot spot = spot_at(atlas, place);
        g_autoptr(GArray) calls = calls_at(atlas, spot, operation);
        Draft *test = NULL;
        for (size_t i = calls->len; !test && i-- > 0;) {
            test = test_at(atlas, spot, g_array_index(calls, Invocation, i), formula, is_certain);
        }
        if (test) {
            g_ptr_array_add(tests, test);
        }
    }
    g_ptr_array_sort(tests, compare_lengths);
    return tests;
}
