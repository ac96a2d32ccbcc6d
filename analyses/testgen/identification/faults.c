#include "analyses/testgen/identification/faults.h"

#include "analyses/symbolic.h"

#include <string.h>

enum { MOST_UPDATES = 16, MOST_NEAR = 3, KINDS = FAULT_NEAR + 1 };

guint fault_identity(Fault fault)
{
    return (guint)((fault.variable * MOST_UPDATES + fault.variant) * KINDS + fault.kind + 1);
}

Updates updates_of(Prover *prover, Targets targets)
{
    const Term *const **states = kernel_allocate(prover->kernel, MOST_UPDATES, sizeof *states);
    size_t count = 0;
    for (size_t i = 0; i < targets.count && count < MOST_UPDATES; i++) {
        const Target *target = &targets.items[i];
        size_t bytes = target->operation->machine->state.variables.count * sizeof(Term *);
        if (target->is_empty || bytes == 0) {
            continue;
        }
        states[count] =
            behaviour_new(prover, target->operation, target->name, target->formula).state;
        size_t same = 0;
        while (memcmp(states[same], states[count], bytes) != 0) {
            same++;
        }
        count += same == count;
    }
    return (Updates){{states, count}};
}

typedef struct {
    Simulator *simulator;
    Terms variables;
    const Vector *before;
    Move move;
    GArray *faults;
} Seeding;

/* A schema allows no call at all in a state that breaks its invariant, and so cannot say what an
 * implementation would do there. */
static void add_fault(const Seeding *seeding, Fault fault)
{
    Simulator *simulator = seeding->simulator;
    if (fault.state != seeding->move.state &&
        (call_operation(simulator, seeding->move.call)->body ||
         simulator_is_valid(simulator, fault.state))) {
        g_array_append_val(seeding->faults, fault);
    }
}

static void add_value(const Seeding *seeding, Fault fault, Value value)
{
    if (!value_is_stuck(value)) {
        fault.state = vector_with(seeding->simulator, seeding->move.state, fault.variable, value);
        add_fault(seeding, fault);
    }
}

/* Whether behaviour number `place` is the first to write that term to the variable. */
static bool is_new_update(const Seeding *seeding, Updates updates, size_t place, size_t variable)
{
    const Term *update = updates.states.items[place][variable];
    bool is_new = update != seeding->variables.items[variable];
    for (size_t i = 0; i < place; i++) {
        is_new &= updates.states.items[i][variable] != update;
    }
    return is_new;
}

static void add_updates(const Seeding *seeding, Updates updates, size_t place)
{
    Simulator *simulator = seeding->simulator;
    const Vector *state = seeding->before;
    for (size_t i = 0; i < seeding->variables.count; i++) {
        const Term *update = updates.states.items[place][i];
        if (!update || update == seeding->variables.items[i]) {
            continue;
        }
        Value value = simulator_value(simulator, seeding->before, seeding->move, update);
        state = value_is_stuck(value) ? state : vector_with(simulator, state, i, value);
        if (is_new_update(seeding, updates, place, i)) {
            add_value(seeding, (Fault){FAULT_BORROWED, i, place, NULL}, value);
        }
    }
    if (state != seeding->before) {
        add_fault(seeding, (Fault){FAULT_DIVERTED, 0, place, state});
    }
}

/* The step takes the variable to have the value `first`. */
static void add_forgotten(const Seeding *seeding, size_t variable, size_t variant, Value first)
{
    const Vector *before = vector_with(seeding->simulator, seeding->before, variable, first);
    if (before == seeding->before) {
        return;
    }
    Fault fault = {FAULT_FORGOTTEN, variable, variant, NULL};
    if (seeding->move.state->items[variable].word == seeding->before->items[variable].word) {
        add_value(seeding, fault, first);
        return;
    }
    Moves moves;
    simulator_moves(seeding->simulator, before, seeding->move.call, &moves);
    if (moves.count > 0) {
        add_value(seeding, fault, moves.items[0].state->items[variable]);
    }
}

/* It takes the entry that it changes in a table of numbers to be 0, as = does in the place of +=.
 */
static void add_forgotten_entry(const Seeding *seeding, size_t variable)
{
    const Type *type = seeding->variables.items[variable]->type;
    const Type *entry = type->kind == TYPE_POWER ? type->parts[0] : NULL;
    Value old = seeding->before->items[variable];
    Value new = seeding->move.state->items[variable];
    if (!entry || !type_is_tuple(entry) || entry->count != 2 ||
        entry->parts[1]->kind != TYPE_INTEGER || value_count(old) != value_count(new)) {
        return;
    }
    for (size_t i = 0, variant = 1; i < value_count(old) && variant <= MOST_NEAR; i++) {
        if (value_compare(value_item(old, i), value_item(new, i)) != 0) {
            Value zeroed =
                simulator_replace(seeding->simulator, entry, value_item(old, i), 1, value_small(0));
            add_forgotten(seeding, variable, variant++,
                          simulator_replace(seeding->simulator, type, old, i, zeroed));
        }
    }
}

static bool has_neighbours(Value value)
{
    return value_is_small(value) && ABS(small_of(value)) < SMALL_LIMIT - 1;
}

/* Another value of the type that differs only in its last part, as a maplet does in what it gives;
 * or UNKNOWN. A number moves towards 0, where it is likelier to stay in its range. */
static Value neighbour_of(Simulator *simulator, const Type *type, Value value)
{
    size_t count = value_count(value);
    if (type->kind == TYPE_GIVEN) {
        Value all = simulator_carrier(simulator, type);
        return value_count(all) < 2 ? UNKNOWN
                                    : value_item(all, value_item(all, 0).word == value.word);
    }
    if (type_is_number(type)) {
        return has_neighbours(value) ? value_small(small_of(value) + (small_of(value) > 1 ? -1 : 1))
                                     : UNKNOWN;
    }
    if (count == 0) {
        return UNKNOWN;
    }
    Value last = type_is_tuple(type)
                     ? neighbour_of(simulator, type->parts[count - 1], value_item(value, count - 1))
                     : UNKNOWN;
    return simulator_replace(simulator, type, value, count - 1, last);
}

/* To see a wrong item at the far end of a queue, a probe has to empty the queue. */
static void add_wrong_members(const Seeding *seeding, Fault fault, bool is_changed)
{
    Simulator *simulator = seeding->simulator;
    const Type *type = seeding->variables.items[fault.variable]->type;
    Value set = seeding->move.state->items[fault.variable];
    size_t count = value_count(set);
    const size_t places[MOST_NEAR] = {0, count - 1, count / 2};
    for (size_t i = 0; i < MIN(count, MOST_NEAR); i++) {
        Value other = neighbour_of(simulator, type->parts[0], value_item(set, places[i]));
        fault.variant = i;
        add_value(seeding, fault, simulator_replace(simulator, type, set, places[i], other));
        fault.variant += MOST_NEAR;
        if (is_changed) {
            add_value(seeding, fault, simulator_replace(simulator, type, set, places[i], UNKNOWN));
        }
    }
}

/* A counter that should jump, as when it is reset, moves by one. */
static Value one_step(Value from, Value goal)
{
    return has_neighbours(from)
               ? value_small(small_of(from) + (small_of(goal) > small_of(from) ? 1 : -1))
               : UNKNOWN;
}

static void add_near(const Seeding *seeding, size_t variable)
{
    Simulator *simulator = seeding->simulator;
    const Type *type = seeding->variables.items[variable]->type;
    Value value = seeding->move.state->items[variable];
    Fault fault = {FAULT_NEAR, variable, 0, NULL};
    bool is_changed = value.word != seeding->before->items[variable].word;
    if (type->kind == TYPE_POWER) {
        add_wrong_members(seeding, fault, is_changed);
    } else if (type->kind == TYPE_GIVEN) {
        Value all = simulator_carrier(simulator, type);
        for (; fault.variant < MIN(value_count(all), is_changed ? MOST_NEAR : 2); fault.variant++) {
            add_value(seeding, fault, value_item(all, fault.variant));
        }
    } else if (is_changed && has_neighbours(value)) {
        add_value(seeding, fault, value_small(small_of(value) + 1));
        fault.variant++;
        add_value(seeding, fault, value_small(small_of(value) - 1));
        fault.variant++;
        add_value(seeding, fault, one_step(seeding->before->items[variable], value));
    } else if (is_changed) {
        add_value(seeding, fault, neighbour_of(simulator, type, value));
    }
}

static int compare_faults(const void *left, const void *right)
{
    return (int)((const Fault *)left)->kind - (int)((const Fault *)right)->kind;
}

GArray *faults_of(Simulator *simulator, Updates updates, const Vector *first, const Vector *before,
                  Move move)
{
    Seeding seeding = {simulator, simulator_machine(simulator)->state.variables, before, move,
                       g_array_new(FALSE, FALSE, sizeof(Fault))};
    add_fault(&seeding, (Fault){FAULT_IDLE, 0, 0, before});
    for (size_t i = 0; i < updates.states.count; i++) {
        add_updates(&seeding, updates, i);
    }
    for (size_t i = 0; i < seeding.variables.count; i++) {
        add_value(&seeding, (Fault){FAULT_MISSED, i, 0, NULL}, before->items[i]);
        add_forgotten(&seeding, i, 0, first->items[i]);
        add_forgotten_entry(&seeding, i);
        add_near(&seeding, i);
    }
    g_array_sort(seeding.faults, compare_faults);
    return seeding.faults;
}
