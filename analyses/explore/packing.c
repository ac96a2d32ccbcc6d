#include "analyses/explore/packing.h"

#include <glib.h>

/* The first field of a compound value has, from the bottom, a tag that no value has, the number of
 * members or 0 for a lone tuple, and their shape. A shape has a digit for each node, in preorder
 * from the bottom: 1 for a word, or else the length of a tuple. */
enum {
    TAG_COMPOUND = 6,
    COUNT_BITS = 7,
    SHAPE_START = TAG_BITS + COUNT_BITS,
    DIGIT_BITS = 4,
    DIGIT_MASK = (1 << DIGIT_BITS) - 1,
    SHAPE_OF_A_PAIR = 0x112, /* of words: the commonest */
    MOST_NODES = (WORD_BITS - SHAPE_START) / DIGIT_BITS,
};

/* A member of a set, or a lone tuple, taken apart. */
typedef struct {
    uint64_t shape;
    size_t nodes;
    size_t count;
    uint64_t words[MOST_NODES + 1];
} Member;

static inline bool add_node(Member *member, uint64_t digit)
{
    if (member->nodes == MOST_NODES) {
        return false;
    }
    member->shape |= digit << DIGIT_BITS * member->nodes++;
    return true;
}

static inline bool add_word(Member *member, Value value)
{
    member->words[member->count] = fold_sign(value.word);
    member->count++;
    return add_node(member, 1);
}

static bool add_tuple(Member *member, const Object *tuple)
{
    bool fits = tuple->kind == OBJECT_TUPLE && tuple->count > 1 && tuple->count <= DIGIT_MASK &&
                add_node(member, tuple->count);
    for (size_t i = 0; fits && i < tuple->count; i++) {
        Value part = tuple->items[i];
        fits = value_is_object(part) ? add_tuple(member, part.object) : add_word(member, part);
    }
    return fits;
}

static inline bool take_apart(Value value, Member *member)
{
    if (value_is(value, OBJECT_TUPLE) && value.object->count == 2 &&
        !value_is_object(value.object->items[0]) && !value_is_object(value.object->items[1])) {
        member->shape = SHAPE_OF_A_PAIR;
        member->count = 2;
        member->words[0] = fold_sign(value.object->items[0].word);
        member->words[1] = fold_sign(value.object->items[1].word);
        return true;
    }
    member->shape = member->nodes = member->count = 0;
    return value_is_object(value) ? add_tuple(member, value.object) : add_word(member, value);
}

static inline uint64_t head_of(uint64_t shape, size_t count)
{
    return shape << SHAPE_START | count << TAG_BITS | TAG_COMPOUND;
}

static bool encode_compound(Value value, Encoding *encoding)
{
    size_t count = value_is(value, OBJECT_SET) ? value.object->count : 0;
    const Value *members = count > 0 ? value.object->items : &value;
    encoding->count = 1;
    for (size_t i = 0; i < MAX(count, 1); i++) {
        Member member;
        if (!take_apart(members[i], &member) || member.count * count > PACKED_WORDS ||
            (i > 0 && head_of(member.shape, count) != encoding->words[0])) {
            return false;
        }
        encoding->words[0] = head_of(member.shape, count);
        for (size_t j = 0; j < member.count; j++) {
            encoding->words[encoding->count++] = member.words[j];
        }
    }
    return true;
}

bool value_encode(Value value, ValuePool *pool, Encoding *encoding)
{
    if (value_is_object(value) && encode_compound(value, encoding)) {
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

/* For sets of one size, which mostly share their members. */
static bool replace_members(const Column *column, uint64_t *record, const Object *before,
                            const Object *set)
{
    uint64_t head = field_read(column->fields, record);
    bool fits = (head & TAG_MASK) == TAG_COMPOUND;
    for (size_t i = 0; fits && i < set->count; i++) {
        if (set->items[i].word != before->items[i].word) {
            Member member;
            fits = take_apart(set->items[i], &member) && head_of(member.shape, set->count) == head;
            for (size_t j = 0; fits && j < member.count; j++) {
                fits =
                    field_write(&column->fields[1 + i * member.count + j], record, member.words[j]);
            }
        }
    }
    return fits;
}

bool column_rewrite(const Column *column, uint64_t *record, Value before, Value value)
{
    if (value_is(value, OBJECT_SET) && value_is(before, OBJECT_SET) &&
        value.object->count == before.object->count &&
        replace_members(column, record, before.object, value.object)) {
        return true;
    }
    Encoding encoding;
    return value_encode(value, NULL, &encoding) && column_write(column, record, &encoding);
}

/* Unpacking. */

/* The objects of a set of one shape, ready for its words to be poured in. */
struct Mould {
    uint64_t shape;
    size_t width; /* the words of a member */
    Value *places[PACKED_WORDS];
    size_t place_count;
    Object *set;
    GPtrArray *objects;
};

static Object *mould_object(Mould *mould, ObjectKind kind, uint32_t count)
{
    Object *object = g_malloc0(sizeof(Object) + count * sizeof(Value));
    *object = (Object){.kind = (uint8_t)kind, .count = count, .size = count};
    g_ptr_array_add(mould->objects, object);
    return object;
}

/* Builds in `place` the first tree of `shape`, and gives the rest. */
static uint64_t mould_member(Mould *mould, uint64_t shape, Value *place)
{
    uint32_t length = shape & DIGIT_MASK;
    shape >>= DIGIT_BITS;
    if (length == 1) {
        *place = value_small(0);
        mould->places[mould->place_count++] = place;
        return shape;
    }
    Object *tuple = mould_object(mould, OBJECT_TUPLE, length);
    for (size_t i = 0; i < length; i++) {
        shape = mould_member(mould, shape, &tuple->items[i]);
        if (value_is_object(tuple->items[i])) {
            tuple->size += tuple->items[i].object->size;
            tuple->depth = MAX(tuple->depth, (uint16_t)(tuple->items[i].object->depth + 1));
        }
    }
    place->object = tuple;
    return shape;
}

static Mould *mould_new(uint64_t shape)
{
    Mould *mould = g_new(Mould, 1);
    *mould = (Mould){.shape = shape, .objects = g_ptr_array_new_with_free_func(g_free)};
    Object *set = mould->set = mould_object(mould, OBJECT_SET, PACKED_WORDS);
    mould_member(mould, shape, set->items);
    mould->width = mould->place_count;
    set->depth = value_is_object(set->items[0]) ? (uint16_t)(set->items[0].object->depth + 1) : 0;
    return mould;
}

static void mould_free(Mould *mould)
{
    if (mould) {
        g_ptr_array_unref(mould->objects);
        g_free(mould);
    }
}

static Value pour(const Column *column, const uint64_t *record, uint64_t head, Mould **room)
{
    if (!*room || (*room)->shape != head >> SHAPE_START) {
        mould_free(*room);
        *room = mould_new(head >> SHAPE_START);
    }
    Mould *mould = *room;
    Object *set = mould->set;
    size_t count = head >> TAG_BITS & ((1 << COUNT_BITS) - 1);
    size_t words = MAX(count, 1) * mould->width;
    while (mould->place_count < words) {
        mould_member(mould, mould->shape, &set->items[mould->place_count / mould->width]);
    }
    for (size_t i = 0; i < words; i++) {
        mould->places[i]->word = fold_sign(field_read(&column->fields[1 + i], record));
    }
    set->count = (uint32_t)count;
    set->size = count * (value_is_object(set->items[0]) ? set->items[0].object->size + 1 : 1);
    return count > 0 ? (Value){.object = set} : set->items[0];
}

Unpacked unpacked_new(size_t columns)
{
    Unpacked unpacked = {columns, g_new(Value, columns), g_new0(Mould *, columns)};
    for (size_t i = 0; i < columns; i++) {
        unpacked.values[i] = UNKNOWN;
    }
    return unpacked;
}

void unpacked_clear(Unpacked *unpacked)
{
    for (size_t i = 0; i < unpacked->count; i++) {
        mould_free(unpacked->moulds[i]);
    }
    g_free(unpacked->moulds);
    g_free(unpacked->values);
}

void record_unpack(const Layout *layout, const ValuePool *pool, const uint64_t *record,
                   Unpacked *unpacked)
{
    for (size_t i = 0, count = layout->count; i < count; i++) {
        const Column *column = &layout->columns[i];
        uint64_t word = field_read(column->fields, record);
        if ((word & TAG_MASK) == TAG_COMPOUND) {
            unpacked->values[i] = pour(column, record, word, &unpacked->moulds[i]);
        } else {
            unpacked->values[i] = word & TAG_MASK ? (Value){.word = fold_sign(word)}
                                                  : pool_value(pool, (uint32_t)(word >> TAG_BITS));
        }
    }
}
