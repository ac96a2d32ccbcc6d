/* The values that compiled terms compute. A value is one word, and does not record its type.
 *
 *   number              a machine integer, or an OBJECT_NUMBER if it is none
 *   given element       its number, from 1
 *   free type           the branch, from 0, or the pair of the branch and its argument
 *   tuple, binding      an OBJECT_TUPLE
 *   listed set          bits if all its members are in 0 .. 60, and otherwise an OBJECT_SET
 *   described set       any later kind of object; it may be infinite
 *   formula             a Truth
 *
 * TRUTH_UNKNOWN and TRUTH_UNSPECIFIED also stand for a value of any type that is stuck. The parts
 * of tuples and listed sets are never stuck or described, so equal ones have the same form.
 * Objects live in an evaluator's heap; when that is full, a constructor gives TRUTH_UNKNOWN. */
#ifndef ZETAC_EVALUATOR_VALUE_H
#define ZETAC_EVALUATOR_VALUE_H

#include <gmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Evaluator Evaluator;
typedef struct Object Object;
typedef struct Site Site;

/* In order, so that a conjunction is the least of its parts and a disjunction the greatest. */
typedef enum {
    TRUTH_FALSE,
    TRUTH_LIKELY_FALSE, /* judging by a few members of a set that is infinite or too large */
    TRUTH_UNKNOWN,      /* beyond the evaluator, or its fuel */
    TRUTH_UNSPECIFIED,  /* depends on a value that Z leaves open */
    TRUTH_LIKELY_TRUE,
    TRUTH_TRUE,
} Truth;

typedef union {
    uint64_t word;
    const Object *object;
    double real; /* only where a distance is computed */
} Value;

_Static_assert(sizeof(const Object *) == sizeof(uint64_t), "a value packs a 64-bit pointer");

/* The comments give the items. */
typedef enum {
    OBJECT_NUMBER,
    OBJECT_TUPLE,
    OBJECT_SET,       /* the members, in order */
    OBJECT_RANGE,     /* least and greatest, either of which may be NO_BOUND; never empty */
    OBJECT_REALS,     /* none */
    OBJECT_FREE,      /* none: the whole of a free type */
    OBJECT_GIVEN,     /* how many elements are known: the whole of a given set of unknown size */
    OBJECT_SINGLE,    /* the one member, which may be a described set */
    OBJECT_POWER,     /* the set */
    OBJECT_PRODUCT,   /* the sets */
    OBJECT_FUNCTIONS, /* source and target */
    OBJECT_SEQUENCES, /* the set */
    OBJECT_CLOSURE,   /* the free variables of a comprehension that could not be listed */
} ObjectKind;

/* What is further asked of the members of a described set. */
typedef enum {
    SET_FINITE = 1,
    SET_NONEMPTY = 2,
    SET_TOTAL = 4,
    SET_INJECTIVE = 8,
    SET_SURJECTIVE = 16,
    SET_UNSPECIFIED = 32, /* a closure: it was an unspecified value that kept it unlisted */
} SetFlag;

struct Object {
    uint8_t kind; /* an ObjectKind */
    uint8_t flags;
    uint16_t depth;
    uint32_t count;
    union {
        uint64_t size; /* tuple, set: as a tree */
        Site *site;    /* free, closure */
    };
    Value items[];
};

enum { TAG_BITS = 3, TAG_MASK = 7, TAG_SET = 2, TAG_TRUTH = 4, SET_BIT_COUNT = 61 };

#define SMALL_LIMIT (INT64_C(1) << 62)
#define EMPTY_SET value_bits(0)
#define NO_BOUND value_truth(TRUTH_FALSE)
#define UNKNOWN value_truth(TRUTH_UNKNOWN)
#define UNSPECIFIED value_truth(TRUTH_UNSPECIFIED)

/* For -SMALL_LIMIT ≤ number < SMALL_LIMIT. */
static inline Value value_small(int64_t number)
{
    return (Value){.word = (uint64_t)number << 1 | 1};
}

static inline Value value_bits(uint64_t bits)
{
    return (Value){.word = bits << TAG_BITS | TAG_SET};
}

static inline Value value_truth(Truth truth)
{
    return (Value){.word = (uint64_t)truth << TAG_BITS | TAG_TRUTH};
}

static inline int64_t small_of(Value value)
{
    return (int64_t)value.word >> 1;
}

static inline uint64_t bits_of(Value value)
{
    return value.word >> TAG_BITS;
}

static inline Truth truth_of(Value value)
{
    return (Truth)(value.word >> TAG_BITS);
}

static inline bool value_is_small(Value value)
{
    return value.word & 1;
}

static inline bool value_is_bits(Value value)
{
    return (value.word & TAG_MASK) == TAG_SET;
}

/* For a value that is no formula's. */
static inline bool value_is_stuck(Value value)
{
    return (value.word & TAG_MASK) == TAG_TRUTH;
}

static inline bool value_is_object(Value value)
{
    return (value.word & TAG_MASK) == 0;
}

static inline bool value_is(Value value, ObjectKind kind)
{
    return value_is_object(value) && value.object->kind == kind;
}

static inline bool value_is_described(Value value)
{
    return value_is_object(value) && value.object->kind > OBJECT_SET;
}

static inline Truth truth_if(bool condition)
{
    return condition ? TRUTH_TRUE : TRUTH_FALSE;
}

static inline Truth truth_and(Truth left, Truth right)
{
    return left < right ? left : right;
}

static inline Truth truth_or(Truth left, Truth right)
{
    return left > right ? left : right;
}

static inline Truth truth_not(Truth truth)
{
    bool stuck = truth == TRUTH_UNKNOWN || truth == TRUTH_UNSPECIFIED;
    return stuck ? truth : (Truth)(TRUTH_TRUE - truth);
}

/* The denominator is positive. */
Value value_fraction(Evaluator *evaluator, int64_t numerator, int64_t denominator);

/* UNKNOWN if it is too large. */
Value number_from(Evaluator *evaluator, mpq_srcptr number);

/* `number` as GMP reads it, which must not be written to or cleared. */
typedef struct {
    mpq_t number;
    mp_limb_t limbs[2];
} NumberView;

mpq_srcptr number_view(Value number, NumberView *view);

/* Both list any part that is a described set, and are stuck if a part is. */
Value value_tuple(Evaluator *evaluator, const Value *parts, size_t count);
Value value_set(Evaluator *evaluator, const Value *members, size_t count);

/* A deep copy at the top of the heap. `value` may be another evaluator's, if it is listed. */
Value value_copy(Evaluator *evaluator, Value value);

/* The parts of a tuple, or the members of a listed set in order. Other values have none. */
static inline size_t value_count(Value value)
{
    if (value_is_bits(value)) {
        return (size_t)__builtin_popcountll(bits_of(value));
    }
    return value_is(value, OBJECT_TUPLE) || value_is(value, OBJECT_SET) ? value.object->count : 0;
}

Value value_item(Value value, size_t index);

/* As value_compare, where one at least is an object. */
int value_compare_objects(Value left, Value right);

/* A total order on values of one type that are neither stuck nor described. */
static inline int value_compare(Value left, Value right)
{
    if (left.word == right.word) {
        return 0;
    }
    if (value_is_object(left) || value_is_object(right)) {
        return value_compare_objects(left, right);
    }
    return (int64_t)left.word < (int64_t)right.word ? -1 : 1;
}

/* A double near the number, or NaN if it is stuck. */
double value_approximate(Value number);

#endif
