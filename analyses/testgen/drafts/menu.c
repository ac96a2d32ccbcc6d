#include "analyses/testgen/drafts/menu.h"

#include "analyses/testgen/shelf.h"

enum {
    MOST_LEARNT = 12,  /* calls of an operation */
    MOST_STOCKED = 20, /* values of a type */
    MOST_MEMBERS = 12, /* that are taken from one set */
    MOST_CALLS = 96,   /* of an operation, from the stock */
    MOST_LIMITS = 6,   /* of an operation */
    MOST_SUSPECTS = 4,
    LARGEST_COUNT = 16,
};

struct Menu {
    Simulator *simulator;
    GPtrArray *learnt; /* for each operation, a GPtrArray of Vectors of inputs */
    GPtrArray *limits; /* for each operation, a Shelf of the numbers in its conditions */
    GHashTable *stock; /* from a type to a Shelf */
    Shelf *suspects;   /* the numbers in which two states differ */
};

Menu *menu_new(Simulator *simulator)
{
    Menu *menu = g_new(Menu, 1);
    *menu = (Menu){
        .simulator = simulator,
        .learnt = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
        .limits = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
        .stock = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
        .suspects = shelf_new(),
    };
    for (size_t i = 0; i < simulator_machine(simulator)->operation_count; i++) {
        g_ptr_array_add(menu->learnt, g_ptr_array_new());
        g_ptr_array_add(menu->limits, shelf_new());
    }
    return menu;
}

void menu_free(Menu *menu)
{
    g_ptr_array_unref(menu->learnt);
    g_ptr_array_unref(menu->limits);
    g_hash_table_unref(menu->stock);
    g_array_unref(menu->suspects);
    g_free(menu);
}

void menu_learn(Menu *menu, const Draft *draft)
{
    for (size_t i = 1; i < draft->moves->len; i++) {
        Move move = draft_move(draft, i);
        GPtrArray *learnt = menu->learnt->pdata[move.call.operation];
        bool is_idle = move.state == draft_move(draft, i - 1).state;
        if (learnt->len < (is_idle ? MOST_LEARNT / 2 : MOST_LEARNT) &&
            !g_ptr_array_find(learnt, move.call.inputs, NULL)) {
            g_ptr_array_add(learnt, (void *)move.call.inputs);
        }
    }
}

/* The stock. */

void menu_clear(Menu *menu)
{
    g_hash_table_remove_all(menu->stock);
    g_array_set_size(menu->suspects, 0);
}

static Shelf *shelf_of(Menu *menu, const Type *type)
{
    Shelf *shelf = g_hash_table_lookup(menu->stock, type);
    if (!shelf) {
        shelf = shelf_new();
        g_hash_table_insert(menu->stock, (void *)type, shelf);
    }
    return shelf;
}

static void find_limits(Menu *menu, const Draft *draft, const Term *term, GHashTable *seen)
{
    Move body = draft_move(draft, draft->body);
    Shelf *limits = menu->limits->pdata[body.call.operation];
    if (limits->len >= MOST_LIMITS || !g_hash_table_add(seen, (void *)term)) {
        return;
    }
    if (term->variables != 0 || term->loose != 0) {
        for (size_t i = 0; i < term->count; i++) {
            find_limits(menu, draft, term->operands[i], seen);
        }
    } else if (term->type->kind == TYPE_INTEGER) {
        Value value =
            simulator_value(menu->simulator, draft_move(draft, draft->body - 1).state, body, term);
        if (value_is_small(value) && small_of(value) > 2) {
            shelf_add(limits, value);
        }
    }
}

void menu_learn_limits(Menu *menu, const Draft *draft, const Term *condition)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    find_limits(menu, draft, condition, seen);
}

static void stock_value(Menu *menu, const Type *type, Value value)
{
    Shelf *shelf = shelf_of(menu, type);
    if (shelf->len < MOST_STOCKED) {
        shelf_add(shelf, value);
    }
    for (size_t i = 0; type->count > 0 && i < MIN(value_count(value), MOST_MEMBERS); i++) {
        stock_value(menu, type->parts[type->kind == TYPE_POWER ? 0 : i], value_item(value, i));
    }
}

void menu_stock(Menu *menu, Terms variables, const Vector *values)
{
    for (size_t i = 0; i < variables.count; i++) {
        stock_value(menu, variables.items[i]->type, values->items[i]);
    }
}

/* Of a maplet, it is what it gives that may be a total. */
static void stock_suspect(Menu *menu, const Type *type, Value value)
{
    stock_value(menu, type, value);
    while (type_is_tuple(type) && type->count > 0 && value_count(value) == type->count) {
        value = value_item(value, type->count - 1);
        type = type->parts[type->count - 1];
    }
    if (type->kind == TYPE_INTEGER && value_is_small(value) &&
        menu->suspects->len < MOST_SUSPECTS) {
        shelf_add(menu->suspects, value);
    }
}

static void stock_extra_members(Menu *menu, const Type *type, Value set, Value other)
{
    size_t place = 0;
    for (size_t i = 0; i < value_count(set); i++) {
        Value member = value_item(set, i);
        while (place < value_count(other) && value_compare(value_item(other, place), member) < 0) {
            place++;
        }
        if (place == value_count(other) || value_compare(value_item(other, place), member) != 0) {
            stock_suspect(menu, type->parts[0], member);
        }
    }
}

/* A hidden balance shows in whether it leaves room for an amount below a limit. */
static void stock_distances(Menu *menu, Terms variables, const Vector *state, size_t place)
{
    const Type *type = variables.items[place]->type;
    for (size_t i = 0; i < variables.count; i++) {
        if (variables.items[i]->type == type && value_is_small(state->items[i]) &&
            value_is_small(state->items[place])) {
            int64_t distance = ABS(small_of(state->items[i]) - small_of(state->items[place]));
            if (distance < SMALL_LIMIT && shelf_of(menu, type)->len < MOST_STOCKED / 2) {
                stock_value(menu, type, value_small(distance));
            }
        }
    }
}

void menu_stock_difference(Menu *menu, const Vector *state, const Vector *other)
{
    Terms variables = simulator_machine(menu->simulator)->state.variables;
    for (size_t i = 0; i < variables.count; i++) {
        const Type *type = variables.items[i]->type;
        if (state->items[i].word == other->items[i].word) {
            continue;
        }
        if (type->kind == TYPE_POWER) {
            stock_extra_members(menu, type, state->items[i], other->items[i]);
            stock_extra_members(menu, type, other->items[i], state->items[i]);
        }
        stock_suspect(menu, type, state->items[i]);
        stock_suspect(menu, type, other->items[i]);
        if (type->kind == TYPE_INTEGER) {
            stock_distances(menu, variables, state, i);
            stock_distances(menu, variables, other, i);
        }
    }
}

/* Calls. */

/* A hidden total shows in the greatest amount that a limit still lets through. */
static void add_rooms(const Menu *menu, size_t operation, Shelf *candidates)
{
    const Shelf *limits = menu->limits->pdata[operation];
    for (size_t i = 0; i < limits->len; i++) {
        for (size_t j = 0; j < menu->suspects->len; j++) {
            int64_t room = shelf_number(limits, i) - shelf_number(menu->suspects, j);
            if (room > 0) {
                shelf_add_number(candidates, room);
            }
        }
    }
}

/* For g_array_unref. */
static Shelf *candidates_for(Menu *menu, size_t operation, size_t input)
{
    Simulator *simulator = menu->simulator;
    const Type *type =
        simulator_machine(simulator)->operations[operation]->inputs.items[input]->type;
    Shelf *candidates = g_array_copy(shelf_of(menu, type));
    const GPtrArray *learnt = menu->learnt->pdata[operation];
    if (type->kind == TYPE_GIVEN) {
        Value all = simulator_carrier(simulator, type);
        for (size_t i = 0; i < MIN(value_count(all), MOST_MEMBERS); i++) {
            shelf_add(candidates, value_item(all, i));
        }
    } else if (type->kind == TYPE_INTEGER) {
        shelf_add(candidates, value_small(1));
        shelf_add(candidates, value_small(2));
        add_rooms(menu, operation, candidates);
    }
    for (size_t i = 0; i < MIN(learnt->len, 2); i++) {
        shelf_add(candidates, ((const Vector *)learnt->pdata[i])->items[input]);
    }
    return candidates;
}

static void add_combinations(Menu *menu, size_t operation, GArray *calls)
{
    size_t count = simulator_machine(menu->simulator)->operations[operation]->inputs.count;
    g_autoptr(GPtrArray) choices = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (size_t i = 0; i < count; i++) {
        g_ptr_array_add(choices, candidates_for(menu, operation, i));
    }
    Sample sample = {(const Shelf *const *)choices->pdata, count, MOST_CALLS, 0};
    Value *inputs = g_newa(Value, count + 1);
    for (size_t serial = 0; serial < sample_size(sample); serial++) {
        sample_call(sample, serial, inputs);
        g_array_append_vals(calls,
                            &(Invocation){operation, vector_of(menu->simulator, inputs, count)}, 1);
    }
}

/* Where no test has called an operation, it may take only inputs that no state suggests. */
static void learn_by_solving(Menu *menu, size_t operation, const Vector *state)
{
    GPtrArray *learnt = menu->learnt->pdata[operation];
    Moves moves;
    simulator_moves(menu->simulator, state, (Invocation){operation, NULL}, &moves);
    for (size_t i = 0; i < moves.count; i += 1 + moves.count / 4) {
        g_ptr_array_add(learnt, (void *)moves.items[i].call.inputs);
    }
}

GArray *menu_calls(Menu *menu, size_t operation, const Vector *state)
{
    GArray *calls = g_array_new(FALSE, FALSE, sizeof(Invocation));
    const GPtrArray *learnt = menu->learnt->pdata[operation];
    if (learnt->len == 0) {
        learn_by_solving(menu, operation, state);
    }
    add_combinations(menu, operation, calls);
    for (size_t i = learnt->len; i-- > 0 && ((const Vector *)learnt->pdata[i])->count > 0;) {
        g_array_append_vals(calls, &(Invocation){operation, learnt->pdata[i]}, 1);
    }
    return calls;
}

/* Sketches. */

/* Of a number, its value; of a set, its size; of an element, which it is. */
static int64_t measure_of(Value value)
{
    return value_is_small(value) ? small_of(value) : (int64_t)value_count(value);
}

const Vector *move_sketch(Simulator *simulator, const Vector *before, Move move)
{
    Terms variables = simulator_machine(simulator)->state.variables;
    Value *items = g_newa(Value, variables.count + 1);
    for (size_t i = 0; i < variables.count; i++) {
        Value old = before->items[i];
        Value new = move.state->items[i];
        int64_t growth = (measure_of(new) > measure_of(old)) - (measure_of(new) < measure_of(old));
        items[i] = old.word == new.word             ? UNKNOWN
                   : variables.items[i]->type->free ? value_small(measure_of(new))
                                                    : value_small(growth);
    }
    items[variables.count] = value_small((int64_t)move.call.operation);
    return vector_of(simulator, items, variables.count + 1);
}

const Vector *standpoint_sketch(Simulator *simulator, Standpoint standpoint, const Vector *other)
{
    const Vector *state = standpoint.state;
    Value *items = g_newa(Value, state->count + 1);
    for (size_t i = 0; i < state->count; i++) {
        int64_t measure = CLAMP(measure_of(state->items[i]), -LARGEST_COUNT, LARGEST_COUNT);
        items[i] =
            value_small(2 * measure + (other && other->items[i].word != state->items[i].word));
    }
    items[state->count] = value_small((int64_t)belief_count(standpoint.belief));
    return vector_of(simulator, items, state->count + 1);
}
