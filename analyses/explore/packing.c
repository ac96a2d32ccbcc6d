#include "analyses/explore/packing.h"

#include <glib.h>

/* No value has this tag. A number in the pool has that of an object. */
enum { TAG_PAIRS = 6 };

enum {
    RELATION_BYTES = sizeof(Object) + PACKED_PAIRS * sizeof(Value),
    PAIR_BYTES = sizeof(Object) + 2 * sizeof(Value),
};

static inline bool is_pair_of_words(Value value)
{
    return value_is(value, OBJECT_TUPLE) && value.object->count == 2 &&
           !value_is_object(value.object->items[0]) && !value_is_object(value.object->items[1]);
}

static inline bool is_short_set(Value value)
{
    return value_is(value, OBJECT_SET) && value.object->count <= PACKED_PAIRS;
}

static bool encode_pairs(const Object *set, Encoding *encoding)
{
    encoding->words[0] = (uint64_t)set->count << TAG_BITS | TAG_PAIRS;
    encoding->count = 1 + 2 * (size_t)set->count;
    for (size_t i = 0; i < set->count; i++) {
        if (!is_pair_of_words(set->items[i])) {
            return false;
        }
        encoding->words[1 + 2 * i] = fold_sign(set->items[i].object->items[0].word);
        encoding->words[2 + 2 * i] = fold_sign(set->items[i].object->items[1].word);
    }
    return true;
}

bool value_encode(Value value, ValuePool *pool, Encoding *encoding)
{
    if (is_short_set(value) && encode_pairs(value.object, encoding)) {
        return true;
    }
    uint32_t number = 0;
    if (value_is_object(value) && !(pool && pool_number(pool, value, &number))) {
        return false;
    }
    encoding->count = 1;
    encoding->words[0] =
        value_is_object(value) ? (uint64_t)number << TAG_BITS : fold_sign(value.word);
    return true;
}

bool column_write(const Column *column, uint64_t *record, const Encoding *encoding)
{
    bool fits = encoding->count <= column->count;
    for (size_t i = 0; fits && i < column->count; i++) {
        const Field *field = &column->fields[i];
        fits = field_write(field, record, i < encoding->count ? encoding->words[i] : field->origin);
    }
    return fits;
}

/* For sets of one size, of which the record has `before` in pairs. Most of those are shared. */
static bool replace_pairs(const Column *column, uint64_t *record, const Object *before,
                          const Object *set)
{
    for (size_t i = 0; i < set->count; i++) {
        Value pair = set->items[i];
        const Field *fields = &column->fields[1 + 2 * i];
        if (pair.word != before->items[i].word &&
            !(is_pair_of_words(pair) &&
              field_write(&fields[0], record, fold_sign(pair.object->items[0].word)) &&
              field_write(&fields[1], record, fold_sign(pair.object->items[1].word)))) {
            return false;
        }
    }
    return true;
}

bool column_rewrite(const Column *column, uint64_t *record, Value before, Value value)
{
    if (is_short_set(value) && is_short_set(before) &&
        field_read(column->fields, record) ==
            ((uint64_t)value.object->count << TAG_BITS | TAG_PAIRS)) {
        return replace_pairs(column, record, before.object, value.object);
    }
    Encoding encoding;
    return value_encode(value, NULL, &encoding) && column_write(column, record, &encoding);
}

Unpacked unpacked_new(size_t columns)
{
    return (Unpacked){columns, g_new(Value, columns), g_new0(Object *, columns)};
}

void unpacked_clear(Unpacked *unpacked)
{
    for (size_t i = 0; i < unpacked->count; i++) {
        g_free(unpacked->relations[i]);
    }
    g_free(unpacked->relations);
    g_free(unpacked->values);
}

static inline Object *pair_at(Object *relation, size_t index)
{
    return (Object *)((char *)relation + RELATION_BYTES + index * PAIR_BYTES);
}

/* A set, and after it all the pairs that it can have. */
static Object *relation_new(void)
{
    Object *relation = g_malloc(RELATION_BYTES + (size_t)PACKED_PAIRS * PAIR_BYTES);
    *relation = (Object){.kind = OBJECT_SET, .depth = 1};
    for (size_t i = 0; i < PACKED_PAIRS; i++) {
        *pair_at(relation, i) = (Object){.kind = OBJECT_TUPLE, .count = 2, .size = 2};
        relation->items[i].object = pair_at(relation, i);
    }
    return relation;
}

static Value read_pairs(const Column *column, const uint64_t *record, size_t count, Object **room)
{
    Object *relation = *room ? *room : (*room = relation_new());
    relation->count = (uint32_t)count;
    relation->size = 3 * count;
    for (size_t i = 0; i < count; i++) {
        Value *parts = pair_at(relation, i)->items;
        parts[0].word = fold_sign(field_read(&column->fields[1 + 2 * i], record));
        parts[1].word = fold_sign(field_read(&column->fields[2 + 2 * i], record));
    }
    return (Value){.object = relation};
}

void record_unpack(const Layout *layout, const ValuePool *pool, const uint64_t *record,
                   Unpacked *unpacked)
{
    for (size_t i = 0; i < layout->count; i++) {
        const Column *column = &layout->columns[i];
        uint64_t word = field_read(column->fields, record);
        if ((word & TAG_MASK) == TAG_PAIRS) {
            unpacked->values[i] =
                read_pairs(column, record, word >> TAG_BITS, &unpacked->relations[i]);
        } else {
            unpacked->values[i] = word & TAG_MASK ? (Value){.word = fold_sign(word)}
                                                  : pool_value(pool, (uint32_t)(word >> TAG_BITS));
        }
    }
}
