#include "analyses/testgen/drafts/simulator.h"

#include "analyses/explore.h"
#include "evaluator/pool.h"

#include <string.h>

enum { MOST_BYTES = 160 << 20, BYTES_TO_INDEX = 48 };

struct Simulator {
    Kernel *kernel;
    const Machine *machine;
    Terms after; /* the variables, with primes */
    Stepper *stepper;
    ValuePool *pool;
    GHashTable *known;    /* the set of Vectors */
    GPtrArray *vectors;   /* the same, by identifier */
    GHashTable *carriers; /* from a type to a Vector of its carrier alone */
    size_t bytes;
    uint64_t effort;
};

/* Vectors. */

static guint vector_hash(const void *key)
{
    const Vector *vector = key;
    uint64_t hash = vector->count;
    for (size_t i = 0; i < vector->count; i++) {
        hash = (hash ^ vector->items[i].word) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 32;
    }
    return (guint)hash;
}

static gboolean vector_equal(const void *first, const void *second)
{
    const Vector *left = first;
    const Vector *right = second;
    return left->count == right->count &&
           memcmp(left->items, right->items, left->count * sizeof(Value)) == 0;
}

const Vector *vector_of(Simulator *simulator, const Value *items, size_t count)
{
    size_t bytes = sizeof(Vector) + count * sizeof(Value);
    Vector *sought = g_alloca(bytes);
    sought->id = simulator->vectors->len;
    sought->count = (uint32_t)count;
    for (size_t i = 0; i < count; i++) {
        sought->items[i] =
            value_is_object(items[i]) ? pool_keep(simulator->pool, items[i]) : items[i];
    }
    Vector *vector = g_hash_table_lookup(simulator->known, sought);
    if (!vector) {
        vector = g_memdup2(sought, bytes);
        g_hash_table_add(simulator->known, vector);
        g_ptr_array_add(simulator->vectors, vector);
        simulator->bytes += bytes + BYTES_TO_INDEX;
    }
    return vector;
}

const Vector *vector_with(Simulator *simulator, const Vector *vector, size_t place, Value item)
{
    Value *items = g_newa(Value, vector->count);
    memcpy(items, vector->items, vector->count * sizeof(Value));
    items[place] = item;
    return vector_of(simulator, items, vector->count);
}

/* The simulator. */

Simulator *simulator_new(Kernel *kernel, const Machine *machine, Fixings fixings)
{
    StepperSetup setup = {
        .variables = machine->state.variables,
        .operations = machine->operations,
        .operation_count = machine->operation_count,
        .watched = TERMS(machine->state.predicate),
        .assumptions = fixings_assumptions(kernel, fixings),
        .set_size = DEFAULT_SET_SIZE,
    };
    Simulator *simulator = g_new(Simulator, 1);
    *simulator = (Simulator){
        .kernel = kernel,
        .machine = machine,
        .after = machine_after(kernel, machine->state.variables),
        .stepper = stepper_new(kernel, &setup, (Listener){0}),
        .pool = pool_new(),
        .known = g_hash_table_new(vector_hash, vector_equal),
        .carriers = g_hash_table_new(NULL, NULL),
        .vectors = g_ptr_array_new_with_free_func(g_free),
    };
    if (stepper_valuation_count(simulator->stepper) == 0) {
        g_clear_pointer(&simulator, simulator_free);
    }
    return simulator;
}

void simulator_free(Simulator *simulator)
{
    stepper_free(simulator->stepper);
    pool_free(simulator->pool);
    g_hash_table_unref(simulator->known);
    g_hash_table_unref(simulator->carriers);
    g_ptr_array_unref(simulator->vectors);
    g_free(simulator);
}

Kernel *simulator_kernel(const Simulator *simulator)
{
    return simulator->kernel;
}

const Machine *simulator_machine(const Simulator *simulator)
{
    return simulator->machine;
}

uint64_t simulator_effort(const Simulator *simulator)
{
    return simulator->effort;
}

bool simulator_is_full(const Simulator *simulator)
{
    return simulator->bytes + pool_bytes(simulator->pool) > MOST_BYTES;
}

/* Values. */

static Value kept(Simulator *simulator, Value value)
{
    if (value_is_stuck(value) || value_is_described(value)) {
        return UNKNOWN;
    }
    return value_is_object(value) ? pool_keep(simulator->pool, value) : value;
}

static Value value_of(Simulator *simulator, const Term *term)
{
    return kept(simulator, stepper_evaluate(simulator->stepper, (State){0}, term));
}

Value simulator_carrier(Simulator *simulator, const Type *type)
{
    const Vector *known = g_hash_table_lookup(simulator->carriers, type);
    if (known) {
        return known->items[0];
    }
    Value all = value_of(simulator, term_carrier(simulator->kernel, type));
    g_hash_table_insert(simulator->carriers, (void *)type, (void *)vector_of(simulator, &all, 1));
    return all;
}

Value simulator_replace(Simulator *simulator, const Type *type, Value whole, size_t place,
                        Value item)
{
    g_autofree Value *items = g_new(Value, value_count(whole));
    size_t count = 0;
    for (size_t i = 0; i < value_count(whole); i++) {
        items[count] = i == place ? item : value_item(whole, i);
        count += type->kind != TYPE_POWER || !value_is_stuck(items[count]);
    }
    Evaluator *evaluator = stepper_evaluator(simulator->stepper);
    size_t mark = evaluator_mark(evaluator);
    Value made = kept(simulator, type->kind == TYPE_POWER ? value_set(evaluator, items, count)
                                                          : value_tuple(evaluator, items, count));
    evaluator_release(evaluator, mark);
    return made;
}

static const Vector *vector_from_terms(Simulator *simulator, Terms terms)
{
    Value *items = g_newa(Value, terms.count + 1);
    for (size_t i = 0; i < terms.count; i++) {
        items[i] = value_of(simulator, terms.items[i]);
        if (value_is_stuck(items[i])) {
            return NULL;
        }
    }
    return vector_of(simulator, items, terms.count);
}

bool move_from_step(Simulator *simulator, TraceStep step, Move *move)
{
    size_t place = machine_find(simulator->machine, step.operation->name);
    *move = (Move){{place, vector_from_terms(simulator, step.inputs)},
                   vector_from_terms(simulator, step.outputs),
                   vector_from_terms(simulator, step.state)};
    return move->call.inputs && move->outputs && move->state;
}

bool move_to_step(Simulator *simulator, Move move, TraceStep *step)
{
    Transition transition = {
        move.call.operation, move.call.inputs->items, move.outputs->items, {0, move.state->items}};
    return transition_write(simulator->kernel, simulator->machine, &transition, step);
}

/* Moves. */

typedef struct {
    Simulator *simulator;
    Invocation call;
    Moves *moves;
} Hearing;

static bool hear_transition(void *context, const Transition *transition)
{
    const Hearing *hearing = context;
    Simulator *simulator = hearing->simulator;
    const Operation *operation = call_operation(simulator, hearing->call);
    Move move = {
        hearing->call,
        vector_of(simulator, transition->outputs, operation->outputs.count),
        vector_of(simulator, transition->after.values, simulator->after.count),
    };
    if (!move.call.inputs) {
        move.call.inputs = vector_of(simulator, transition->inputs, operation->inputs.count);
    }
    simulator->effort++;
    hearing->moves->items[hearing->moves->count++] = move;
    return hearing->moves->count < MOST_MOVES;
}

void simulator_moves(Simulator *simulator, const Vector *before, Invocation call, Moves *moves)
{
    Hearing hearing = {simulator, call, moves};
    moves->count = 0;
    stepper_step(simulator->stepper, (State){0, before ? before->items : NULL}, call.operation,
                 call.inputs ? call.inputs->items : NULL,
                 (Listener){hear_transition, NULL, &hearing});
    simulator->effort += moves->count == 0;
}

/* NULL takes the values away again. */
static void assign(Evaluator *evaluator, Terms variables, const Vector *values)
{
    for (size_t i = 0; i < variables.count; i++) {
        size_t input = evaluator_ensure_input(evaluator, variables.items[i]);
        evaluator_set_input(evaluator, input, values ? values->items[i] : UNKNOWN);
    }
}

static Value evaluate(Simulator *simulator, const Vector *before, Move move, const Term *term)
{
    Evaluator *evaluator = stepper_evaluator(simulator->stepper);
    const Operation *operation = call_operation(simulator, move.call);
    assign(evaluator, operation->inputs, move.call.inputs);
    assign(evaluator, operation->outputs, move.outputs);
    assign(evaluator, simulator->after, move.state);
    Value value = stepper_evaluate(simulator->stepper, (State){0, before->items}, term);
    assign(evaluator, operation->inputs, NULL);
    assign(evaluator, operation->outputs, NULL);
    assign(evaluator, simulator->after, NULL);
    return value;
}

Value simulator_value(Simulator *simulator, const Vector *before, Move move, const Term *term)
{
    return kept(simulator, evaluate(simulator, before, move, term));
}

bool simulator_meets(Simulator *simulator, const Vector *before, Move move, const Term *formula)
{
    return truth_of(evaluate(simulator, before, move, formula)) == TRUTH_TRUE;
}

bool simulator_is_valid(Simulator *simulator, const Vector *state)
{
    return stepper_watched(simulator->stepper, (State){0, state->items}, 0) == TRUTH_TRUE;
}

/* Beliefs. Each is a Vector of the identifiers of its states, in order. */

static const Vector *listing(const Belief *belief)
{
    return (const Vector *)belief;
}

size_t belief_count(const Belief *belief)
{
    return belief ? listing(belief)->count : 0;
}

const Vector *belief_state(const Simulator *simulator, const Belief *belief, size_t place)
{
    return simulator->vectors->pdata[small_of(listing(belief)->items[place])];
}

bool belief_has(const Belief *belief, const Vector *state)
{
    for (size_t i = 0; i < belief_count(belief); i++) {
        if (small_of(listing(belief)->items[i]) == state->id) {
            return true;
        }
    }
    return false;
}

typedef struct {
    Value items[MOST_MOVES];
    size_t count;
} Gathering;

/* Once it is full it takes no more. */
static void gather(Gathering *gathering, const Vector *state)
{
    size_t place = 0;
    while (place < gathering->count && small_of(gathering->items[place]) < state->id) {
        place++;
    }
    Value *item = &gathering->items[place];
    if (gathering->count < MOST_MOVES &&
        (place == gathering->count || small_of(*item) != state->id)) {
        memmove(item + 1, item, (gathering->count++ - place) * sizeof *item);
        *item = value_small(state->id);
    }
}

static const Belief *gathered(Simulator *simulator, const Gathering *gathering)
{
    return (const Belief *)vector_of(simulator, gathering->items, gathering->count);
}

const Belief *belief_with(Simulator *simulator, const Belief *belief, const Vector *state)
{
    Gathering gathering = {.count = 0};
    gather(&gathering, state);
    for (size_t i = 0; i < belief_count(belief); i++) {
        gather(&gathering, belief_state(simulator, belief, i));
    }
    return gathered(simulator, &gathering);
}

static void merge_moves(Simulator *simulator, const Moves *moves, Gathering *after,
                        const Vector **outputs)
{
    for (const Move *move = moves->items; move < moves->items + moves->count; move++) {
        gather(after, move->state);
        for (size_t i = 0; i < move->outputs->count; i++) {
            if (move->outputs->items[i].word != (*outputs)->items[i].word) {
                *outputs = vector_with(simulator, *outputs, i, UNKNOWN);
            }
        }
    }
}

bool simulator_respond(Simulator *simulator, Standpoint from, Invocation call, Response *response)
{
    Moves moves;
    simulator_moves(simulator, from.state, call, &moves);
    if (moves.count == 0) {
        return false;
    }
    *response = (Response){moves.items[0], {moves.items[0].state, NULL}, moves.items[0].outputs};
    Gathering after;
    after.count = 0;
    merge_moves(simulator, &moves, &after, &response->outputs);
    for (size_t i = 0; i < belief_count(from.belief); i++) {
        const Vector *state = belief_state(simulator, from.belief, i);
        if (state != from.state) {
            simulator_moves(simulator, state, response->move.call, &moves);
            if (moves.count == 0) {
                return false;
            }
            merge_moves(simulator, &moves, &after, &response->outputs);
        }
    }
    response->after.belief = gathered(simulator, &after);
    return true;
}

/* A belief that is full is only a sample, so it says nothing of a variable that varies in it. */
static bool is_sampled(const Simulator *simulator, const Belief *belief, const Term *formula)
{
    Terms variables = simulator->machine->state.variables;
    for (size_t i = 0; belief_count(belief) == MOST_MOVES && i < variables.count; i++) {
        Value first = belief_state(simulator, belief, 0)->items[i];
        size_t same = 1;
        while (same < MOST_MOVES &&
               belief_state(simulator, belief, same)->items[i].word == first.word) {
            same++;
        }
        if (same < MOST_MOVES && term_occurs(variables.items[i], formula)) {
            return true;
        }
    }
    return false;
}

bool simulator_ensures(Simulator *simulator, const Belief *belief, Invocation call,
                       const Term *formula)
{
    bool holds = !is_sampled(simulator, belief, formula);
    for (size_t i = 0; holds && i < belief_count(belief); i++) {
        const Vector *state = belief_state(simulator, belief, i);
        Moves moves;
        simulator_moves(simulator, state, call, &moves);
        for (size_t j = 0; holds && j < moves.count; j++) {
            holds = simulator_meets(simulator, state, moves.items[j], formula);
        }
    }
    return holds;
}
