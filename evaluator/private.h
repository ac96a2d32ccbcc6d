/* The evaluator's state, and the operations on values that its code is made of. */
#ifndef ZETAC_EVALUATOR_PRIVATE_H
#define ZETAC_EVALUATOR_PRIVATE_H

#include "evaluator/evaluator.h"
#include "evaluator/pool.h"
#include "evaluator/set.h"
#include "machine/terms.h"

enum {
    FUEL_AN_OBJECT = 4,
    HEAP_BYTES = 48 << 20,
    RUNNING_STACK_BYTES = 2 << 20,
    COMPILING_STACK_BYTES = 4 << 20, /* more, since a deep run may call the compiler */
};

typedef struct Mentions Mentions;

struct Evaluator {
    EvaluatorCore core;
    Kernel *kernel;
    bool guesses;
    uintptr_t stack; /* where the call stack stood when it was made */

    char *heap;
    char *spare_heap;
    size_t tidied; /* the top after the latest tidying */

    GArray *inputs;         /* of Value */
    GPtrArray *input_terms; /* likewise by number */
    GHashTable *numbers;    /* the first input for a term, plus 1 */
    Mentions *watch;        /* of those, once it is needed */
    GHashTable *sizes;      /* given set to its Size */
    GHashTable *routines;   /* term to Routine */
    GHashTable *sites;      /* comprehension, or carrier of a free type, to Site */
    Terms specifications;   /* the formulas that the equations come from */
    GArray *equations;      /* of Equation */
    GPtrArray *owned;       /* routines, code and sites */
    GHashTable *memos;      /* term to Memo */
    ValuePool *remembered;  /* their values, or NULL if none are kept */
    uint64_t epoch;         /* counts the changes of the constants */
    Blame blame;
    mpq_t scratch;
};

/* False for a term that is no input. */
bool evaluator_find_input(const Evaluator *evaluator, const Term *term, size_t *input);

static inline bool stack_exceeds(const Evaluator *evaluator, uintptr_t bytes)
{
    return (uintptr_t)__builtin_frame_address(0) + bytes < evaluator->stack;
}

/* False once the fuel has run out. */
static inline bool burn(Evaluator *evaluator, size_t fuel)
{
    evaluator->core.fuel -= (int64_t)fuel;
    return evaluator->core.fuel > 0;
}

/* The same for one level of a recursion, which is refused too if the stack is deep. */
static inline bool descend(Evaluator *evaluator, size_t fuel)
{
    return burn(evaluator, fuel) && !stack_exceeds(evaluator, RUNNING_STACK_BYTES);
}

/* The heap and its objects: values/value.c */

/* NULL if the heap is full. `size` is a multiple of a value's. */
static inline void *heap_allocate(Evaluator *evaluator, size_t count, size_t size)
{
    if (count * size > HEAP_BYTES - evaluator->core.top) {
        return NULL;
    }
    void *block = evaluator->heap + evaluator->core.top;
    evaluator->core.top += count * size;
    return block;
}

/* An object with room for `capacity` items and none yet, or NULL. */
static inline Object *object_new(Evaluator *evaluator, ObjectKind kind, size_t capacity)
{
    Object *object = heap_allocate(evaluator, 1, sizeof(Object) + capacity * sizeof(Value));
    if (object) {
        *object = (Object){.kind = (uint8_t)kind};
    }
    burn(evaluator, FUEL_AN_OBJECT + capacity);
    return object;
}

static inline void object_add(Object *object, Value item)
{
    object->items[object->count++] = item;
}

/* The value of a tuple or set whose items have all been added, in any order for a set. */
Value object_finish(Evaluator *evaluator, Object *object);

/* The same, for a set whose items are listed, in order and distinct. */
Value set_finish_ordered(Evaluator *evaluator, Object *set);

Value value_pair(Evaluator *evaluator, Value first, Value second);
Value value_described(Evaluator *evaluator, ObjectKind kind, unsigned flags, const Value *items,
                      size_t count, Site *site);

static inline Value first_of(Value pair)
{
    return pair.object->items[0];
}

static inline Value second_of(Value pair)
{
    return pair.object->items[1];
}

/* Gathers values across releases of the heap. Collectors end in the reverse of their order. */
typedef struct Collected Collected;

struct Collected {
    const Collected *earlier;
    Value value;
    uint64_t weight;
};

typedef struct {
    Evaluator *evaluator;
    size_t outer_pin;
    const Collected *latest;
    size_t count;
} Collector;

Collector collector_begin(Evaluator *evaluator);

/* A Visitor whose context is a Collector. False if there is no room. */
bool collector_add(void *collector, Value value, uint64_t weight);

/* What was gathered stays in the heap until it is next released. */
void collector_end(Collector *collector);
Value collector_set(const Collector *collector);

/* Numbers: values/number.c. Integers and reals have one form. */

int number_compare(Value left, Value right);

/* `operation` is TERM_ADD, TERM_SUBTRACT, TERM_MULTIPLY, TERM_DIV, TERM_MOD or TERM_DIVIDE. */
Value number_operate(Evaluator *evaluator, TermKind operation, Value left, Value right);

/* Sets: values/set.c and values/walk.c */

/* Whether a set of bits can have it. */
static inline bool value_is_bit(Value value)
{
    return value_is_small(value) && (uint64_t)small_of(value) < SET_BIT_COUNT;
}

static inline bool bits_contain(Value set, Value member)
{
    return value_is_bit(member) && (bits_of(set) >> small_of(member) & 1);
}

/* The members of a listed set. */
typedef struct {
    const Value *items;
    size_t count;
    Value expanded[SET_BIT_COUNT];
} Members;

void members_of(Value set, Members *members);

Value set_range(Evaluator *evaluator, Value least, Value greatest);
Value set_size(Evaluator *evaluator, Value set);
Truth set_is_finite(Evaluator *evaluator, Value set);

/* Unspecified unless there is exactly one. */
Value set_only_member(Evaluator *evaluator, Value set);

/* Whether some member passes the test. Of too many it tries the lightest, and guesses. */
typedef Truth MemberTest(void *context, Value member);
Truth set_any(Evaluator *evaluator, Value set, MemberTest *test, void *context);

/* Union and intersection: values/algebra.c */

/* A superset of left ∩ right, where UNKNOWN stands for everything. */
Value set_meet(Evaluator *evaluator, Value left, Value right);
Value set_union(Evaluator *evaluator, Value left, Value right);

/* The members of a listed set that are in `other`, or that are not; or whose part `part` is. */
enum { WHOLE_MEMBER = 2 };
Value set_filter(Evaluator *evaluator, Value set, size_t part, Value other, bool inside);

/* Relations: values/relation.c */

/* Part `index` of each member of a listed set of tuples. */
Value relation_column(Evaluator *evaluator, Value relation, size_t index);

/* The set of what `argument` is related to. */
Value relation_image(Evaluator *evaluator, Value relation, Value argument);
Value relation_apply(Evaluator *evaluator, Value relation, Value argument);

/* These take listed sets; the first two, stuck ones too. */
Value relation_identity(Evaluator *evaluator, Value set);
Value relation_compose(Evaluator *evaluator, Value left, Value right);
Value relation_override(Evaluator *evaluator, Value old, Value new);
bool relation_is_function(Value relation);
bool relation_is_sequence(Value relation);

/* The second parts of `count` pairs, from `start` in steps of `step`, numbered from `after` + 1. */
Value sequence_renumber(Evaluator *evaluator, Value pairs, size_t start, int step, size_t count,
                        size_t after);

/* What described sets need of compiled code: interpreter/sites.c */

/* That of a comprehension, or of the carrier of a free type. */
Site *evaluator_site(Evaluator *evaluator, const Term *term);

/* The domain of a constructor of an OBJECT_FREE, which has one. */
Value free_domain(Evaluator *evaluator, const Symbol *constructor);
Truth closure_contains(Evaluator *evaluator, Value closure, Value member);
Value closure_image(Evaluator *evaluator, Value closure, Value argument);

/* The place in the terms that a described set comes from. */
struct Site {
    const Term *term;
    Terms captured; /* the comprehension's free variables */
    Routine *list;  /* each takes those first */
    Routine *contains;
    Routine *image;
    bool estimating; /* a free type: meeting it again meanwhile shows that it is recursive */
};

#endif
