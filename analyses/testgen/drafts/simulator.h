/* A machine with one value for each constant, run on concrete calls. It serves the searches that
 * improve tests; it is quick, and what it says is checked before a test is written. */
#ifndef ZETAC_ANALYSES_TESTGEN_DRAFTS_SIMULATOR_H
#define ZETAC_ANALYSES_TESTGEN_DRAFTS_SIMULATOR_H

#include "analyses/trace.h"
#include "evaluator/value.h"

typedef struct Simulator Simulator;

/* The first operation of the machine is its initialisation. Gives NULL if the evaluator cannot
 * confirm the fixings. */
Simulator *simulator_new(Kernel *kernel, const Machine *machine, Fixings fixings);
void simulator_free(Simulator *simulator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Simulator, simulator_free)

Kernel *simulator_kernel(const Simulator *simulator);
const Machine *simulator_machine(const Simulator *simulator);

/* How many steps it has taken, and whether it holds as many values as it should. */
uint64_t simulator_effort(const Simulator *simulator);
bool simulator_is_full(const Simulator *simulator);

/* A list of values, which lasts as long as the simulator. Equal ones are equal pointers, and their
 * equal items are equal words. */
typedef struct {
    uint32_t id;
    uint32_t count;
    Value items[];
} Vector;

const Vector *vector_of(Simulator *simulator, const Value *items, size_t count);
const Vector *vector_with(Simulator *simulator, const Vector *vector, size_t place, Value item);

/* A listed set or a tuple, with `item` in that place. A set loses the member for UNKNOWN. */
Value simulator_replace(Simulator *simulator, const Type *type, Value whole, size_t place,
                        Value item);

/* The members of a given set or a free type, if they can be listed; or else UNKNOWN. */
Value simulator_carrier(Simulator *simulator, const Type *type);

typedef struct {
    size_t operation; /* its place in the machine */
    const Vector *inputs;
} Invocation;

typedef struct {
    Invocation call;
    const Vector *outputs;
    const Vector *state; /* that it ends in */
} Move;

static inline bool call_equal(Invocation left, Invocation right)
{
    return left.operation == right.operation && left.inputs == right.inputs;
}

static inline bool move_equal(Move left, Move right)
{
    return call_equal(left.call, right.call) && left.outputs == right.outputs &&
           left.state == right.state;
}

static inline const Operation *call_operation(const Simulator *simulator, Invocation call)
{
    return simulator_machine(simulator)->operations[call.operation];
}

/* Both give false if some value has no such form. */
bool move_from_step(Simulator *simulator, TraceStep step, Move *move);
bool move_to_step(Simulator *simulator, Move move, TraceStep *step);

enum { MOST_MOVES = 32 };

typedef struct {
    Move items[MOST_MOVES];
    size_t count;
} Moves;

/* The first few moves that `call` can make. Its inputs may be NULL, to leave them open; and
 * `before` is NULL for the initialisation. */
void simulator_moves(Simulator *simulator, const Vector *before, Invocation call, Moves *moves);

/* The value of a term of the variables of the effect of the move's operation, or UNKNOWN. */
Value simulator_value(Simulator *simulator, const Vector *before, Move move, const Term *term);
bool simulator_meets(Simulator *simulator, const Vector *before, Move move, const Term *formula);

bool simulator_is_valid(Simulator *simulator, const Vector *state); /* by the invariant */

/* The states that a right implementation may be in, or the first MOST_MOVES of them. Equal ones are
 * equal pointers. */
typedef struct Belief Belief;

/* `belief` may be NULL, for no states. */
const Belief *belief_with(Simulator *simulator, const Belief *belief, const Vector *state);
bool belief_has(const Belief *belief, const Vector *state);
size_t belief_count(const Belief *belief);
const Vector *belief_state(const Simulator *simulator, const Belief *belief, size_t place);

/* One run, and all that a caller who made its calls must reckon with. */
typedef struct {
    const Vector *state;
    const Belief *belief; /* has the state */
} Standpoint;

typedef struct {
    Move move; /* from the standpoint's own state */
    Standpoint after;
    const Vector *outputs; /* UNKNOWN for one that is open */
} Response;

/* Gives false unless the call can be made in every state of the belief. */
bool simulator_respond(Simulator *simulator, Standpoint from, Invocation call, Response *response);

/* Whether every move that `call` can make from the belief meets `formula`. */
bool simulator_ensures(Simulator *simulator, const Belief *belief, Invocation call,
                       const Term *formula);

#endif
