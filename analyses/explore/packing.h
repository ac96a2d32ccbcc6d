/* How a value is written in the fields of its column. Each value has one encoding:
 *
 *   a word                               itself, in the first field
 *   a tuple of words, or a small set     their count and shape, and then a field for each word
 *   of like ones, such as a function
 *   any other                            its number in a pool
 *
 * The fields that a value does not need hold their origins. */
#ifndef ZETAC_ANALYSES_EXPLORE_PACKING_H
#define ZETAC_ANALYSES_EXPLORE_PACKING_H

#include "analyses/explore/layout.h"
#include "evaluator/pool.h"

enum { PACKED_WORDS = 96 };

typedef struct {
    size_t count;
    uint64_t words[1 + PACKED_WORDS];
} Encoding;

/* Leaves few bits set in a small negative number. It is its own inverse, and keeps the tag. */
static inline uint64_t fold_sign(uint64_t word)
{
    return word ^ ((uint64_t)((int64_t)word >> (WORD_BITS - 1)) & INT64_MAX & ~(uint64_t)TAG_MASK);
}

/* False if the value needs a pool and there is none, or no memory for it. */
bool value_encode(Value value, ValuePool *pool, Encoding *encoding);

/* False if the column must be widened first. Its fields are then left with any values. */
bool column_write(const Column *column, uint64_t *record, const Encoding *encoding);

/* The two together, with no pool. `before` is what the record has now, or is stuck. */
bool column_rewrite(const Column *column, uint64_t *record, Value before, Value value);

typedef struct Mould Mould;

/* Room for the values of one record. They are stuck at first. */
typedef struct {
    size_t count;
    Value *values;
    Mould **moulds; /* for each column, once it has needed one */
} Unpacked;

Unpacked unpacked_new(size_t columns);
void unpacked_clear(Unpacked *unpacked);

/* The values last until the next record is read into the same room. */
void record_unpack(const Layout *layout, const ValuePool *pool, const uint64_t *record,
                   Unpacked *unpacked);

static inline uint64_t hash_stir(uint64_t word)
{
    word *= UINT64_C(0x9E3779B97F4A7C15);
    return (word ^ word >> WORD_BITS / 2) * UINT64_C(0xD6E8FEB86659FD93);
}

/* Zeros at the end add nothing, so that a longer record keeps its hash. */
static inline uint32_t record_hash(const uint64_t *record, size_t words)
{
    uint64_t hash = 0;
    for (size_t i = words - 1; i > 0; i--) {
        hash = hash_stir(hash ^ record[i]);
    }
    return (uint32_t)(hash_stir(hash ^ record[0]) >> WORD_BITS / 2);
}

#endif
