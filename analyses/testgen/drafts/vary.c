/* One input is changed at a time, and the run is replayed. A later step that then goes another way
 * has its inputs changed likewise, so a PIN that is set and then checked stays the same PIN. */
#include "analyses/testgen/drafts/vary.h"

#include <string.h>

/* A second pass can raise an amount once the first has raised its limit. */
enum { PASSES = 2, STEPS_AT_AN_END = 12, MOST_ELEMENTS = 8, FARTHEST_PLAIN = 1 << 30 };

static const int64_t shifts[] = {97, 61, 37, 23, 13, 7, 5, 3, 2, 1};

typedef struct {
    Simulator *simulator;
    Draft *draft;
    const Term *demand;
} Variation;

/* An input of a step, and how its value is to change. */
typedef struct {
    size_t step;
    size_t input;
    const Type *type;
    int64_t from;
    int64_t to;
} Change;

static const Type *input_type(const Variation *variation, Move move, size_t input)
{
    return call_operation(variation->simulator, move.call)->inputs.items[input]->type;
}

/* In the inputs of the steps up to the change's own, or of all; or else in the first state. */
static bool is_taken(const Variation *variation, Change change, int64_t number, bool anywhere)
{
    const Draft *draft = variation->draft;
    uint64_t word = value_small(number).word;
    for (size_t step = 1; step < (anywhere ? draft->moves->len : change.step + 1); step++) {
        Move move = draft_move(draft, step);
        size_t count = anywhere || step < change.step ? move.call.inputs->count : change.input;
        for (size_t i = 0; i < count; i++) {
            if (move.call.inputs->items[i].word == word &&
                input_type(variation, move, i) == change.type) {
                return true;
            }
        }
    }
    Terms variables = simulator_machine(variation->simulator)->state.variables;
    for (size_t i = 0; i < variables.count; i++) {
        if (variables.items[i]->type == change.type &&
            draft_move(draft, 0).state->items[i].word == word) {
            return true;
        }
    }
    return false;
}

/* Whether it has the same status words and the like, and changes all that the old one did. */
static bool goes_the_same_way(const Variation *variation, size_t step, const Vector *before,
                              Move move)
{
    Move old = draft_move(variation->draft, step);
    const Vector *old_before = draft_move(variation->draft, step - 1).state;
    Terms outputs = call_operation(variation->simulator, move.call)->outputs;
    bool is_same = true;
    for (size_t i = 0; i < outputs.count; i++) {
        is_same &= !outputs.items[i]->type->free ||
                   move.outputs->items[i].word == old.outputs->items[i].word;
    }
    for (size_t i = 0; i < before->count; i++) {
        is_same &= old.state->items[i].word == old_before->items[i].word ||
                   move.state->items[i].word != before->items[i].word;
    }
    return is_same;
}

/* Sets `moves[step]`, if the call will do. */
static bool try_call(const Variation *variation, Move *moves, size_t step, Invocation call)
{
    const Vector *before = moves[step - 1].state;
    Moves found;
    simulator_moves(variation->simulator, before, call, &found);
    for (size_t i = 0; i < found.count; i++) {
        if (step == variation->draft->body
                ? simulator_meets(variation->simulator, before, found.items[i], variation->demand)
                : goes_the_same_way(variation, step, before, found.items[i])) {
            moves[step] = found.items[i];
            return true;
        }
    }
    return false;
}

static Invocation shifted(const Variation *variation, Invocation call, size_t input, Change change)
{
    int64_t number = small_of(call.inputs->items[input]) + change.to - change.from;
    call.inputs = vector_with(variation->simulator, call.inputs, input, value_small(number));
    return call;
}

static bool is_plain(Value value)
{
    return value_is_small(value) && ABS(small_of(value)) < FARTHEST_PLAIN;
}

static bool follow(const Variation *variation, Move *moves, size_t step, Change change)
{
    Move old = draft_move(variation->draft, step);
    Invocation call =
        step == change.step ? shifted(variation, old.call, change.input, change) : old.call;
    bool follows = try_call(variation, moves, step, call);
    for (size_t i = 0; !follows && i < call.inputs->count; i++) {
        Value value = call.inputs->items[i];
        bool is_alike = input_type(variation, old, i) == change.type && is_plain(value) &&
                        (change.type->kind == TYPE_INTEGER || small_of(value) == change.from);
        follows = is_alike && (step > change.step || i > change.input) &&
                  try_call(variation, moves, step, shifted(variation, call, i, change));
    }
    return follows;
}

static bool try_change(const Variation *variation, Change change)
{
    GArray *old = variation->draft->moves;
    if (is_taken(variation, change, change.to, true)) {
        return false;
    }
    g_autofree Move *moves = g_memdup2(old->data, old->len * sizeof *moves);
    for (size_t step = change.step; step < old->len; step++) {
        if (!follow(variation, moves, step, change)) {
            return false;
        }
    }
    memcpy(old->data, moves, old->len * sizeof *moves);
    return true;
}

/* Away from 0 if it can be, and never nearer to it than 2. */
static void vary_integer(const Variation *variation, Change change)
{
    for (int64_t side = 1; side >= -1; side -= 2) {
        for (size_t i = 0; i < G_N_ELEMENTS(shifts); i++) {
            change.to = change.from + (change.from < 0 ? -side : side) * shifts[i];
            if (ABS(change.to) > (change.from == 0 ? 0 : 1) && try_change(variation, change)) {
                return;
            }
        }
    }
}

static void vary_element(const Variation *variation, Change change)
{
    Simulator *simulator = variation->simulator;
    Value all = simulator_carrier(simulator, change.type);
    for (size_t i = 0; i < MIN(value_count(all), MOST_ELEMENTS); i++) {
        change.to = small_of(value_item(all, i));
        if (try_change(variation, change)) {
            return;
        }
    }
}

static void vary_step(const Variation *variation, size_t step)
{
    for (size_t i = 0; i < draft_move(variation->draft, step).call.inputs->count; i++) {
        Move move = draft_move(variation->draft, step);
        Value value = move.call.inputs->items[i];
        Change change = {step, i, input_type(variation, move, i), small_of(value), 0};
        if (!is_plain(value)) {
            continue;
        }
        bool is_repeated = is_taken(variation, change, change.from, false);
        if (change.type->kind == TYPE_INTEGER && (is_repeated || ABS(change.from) <= 1)) {
            vary_integer(variation, change);
        } else if (change.type->kind == TYPE_GIVEN && !change.type->free && is_repeated) {
            vary_element(variation, change);
        }
    }
}

void draft_vary(Simulator *simulator, Draft *draft, const Term *demand)
{
    Variation variation = {simulator, draft, demand};
    for (size_t pass = 0; pass < PASSES; pass++) {
        for (size_t step = 1; step <= draft->body; step++) {
            if (step <= STEPS_AT_AN_END || step + STEPS_AT_AN_END > draft->body) {
                vary_step(&variation, step);
            }
        }
    }
}
