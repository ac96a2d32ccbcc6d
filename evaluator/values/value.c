/* Objects in the heap: building, ordering, copying and collecting them. */
#include "evaluator/private.h"

#include <stdlib.h>
#include <string.h>

/* Values share their parts, so these bound the time and stack of whatever traverses one. */
enum { VALUE_MAX_SIZE = 1 << 23, VALUE_MAX_DEPTH = 3000 };

enum { INSERTION_SORT_LIMIT = 16 };

static __attribute__((noinline)) int compare_deeply(Value left, Value right)
{
    if (value_is(left, OBJECT_NUMBER) || value_is(right, OBJECT_NUMBER)) {
        return number_compare(left, right);
    }
    if (!value_is_object(left) || !value_is_object(right)) {
        return value_is_object(left) ? 1 : -1;
    }
    if (left.object->count != right.object->count) {
        return left.object->count < right.object->count ? -1 : 1;
    }
    for (size_t index = 0; index < left.object->count; index++) {
        int order = value_compare(left.object->items[index], right.object->items[index]);
        if (order != 0) {
            return order;
        }
    }
    return 0;
}

/* Tuples of words, which most objects are, need no call. */
int value_compare_objects(Value left, Value right)
{
    if (!value_is(left, OBJECT_TUPLE) || !value_is(right, OBJECT_TUPLE)) {
        return compare_deeply(left, right);
    }
    for (size_t index = 0; index < left.object->count; index++) {
        Value one = left.object->items[index];
        Value other = right.object->items[index];
        if (one.word != other.word) {
            return value_is_object(one) || value_is_object(other) ? compare_deeply(left, right)
                   : (int64_t)one.word < (int64_t)other.word      ? -1
                                                                  : 1;
        }
    }
    return 0;
}

static int compare_items(const void *left, const void *right)
{
    return value_compare(*(const Value *)left, *(const Value *)right);
}

/* Most sets are built in order, or nearly: insertion is tried for as long as it moves few items.
 * Gives false if it saw that all are distinct. */
static bool sort_items(Evaluator *evaluator, Value *items, size_t count)
{
    size_t moves = 0;
    bool may_repeat = false;
    for (size_t next = 1; next < count; next++) {
        if (moves > count + (size_t)INSERTION_SORT_LIMIT * INSERTION_SORT_LIMIT) {
            qsort(items, count, sizeof(Value), compare_items);
            moves += count * g_bit_storage(count);
            may_repeat = true;
            break;
        }
        Value item = items[next];
        size_t place = next;
        int order = value_compare(items[place - 1], item);
        for (; order > 0; moves++) {
            items[place] = items[place - 1];
            order = --place > 0 ? value_compare(items[place - 1], item) : -1;
        }
        items[place] = item;
        may_repeat |= order == 0;
    }
    burn(evaluator, 2 * (count + moves));
    return may_repeat;
}

static inline bool as_bits(const Object *set, uint64_t *bits)
{
    for (size_t index = 0; index < set->count; index++) {
        if (!value_is_bit(set->items[index])) {
            return false;
        }
        *bits |= UINT64_C(1) << small_of(set->items[index]);
    }
    return true;
}

static void remove_repeats(Object *set)
{
    size_t count = set->count;
    set->count = 1;
    for (size_t index = 1; index < count; index++) {
        if (value_compare(set->items[set->count - 1], set->items[index]) != 0) {
            object_add(set, set->items[index]);
        }
    }
}

/* A pool tells values apart by their sizes too, so this comes after repeats are removed. */
static inline Value measure(Object *object)
{
    uint64_t size = object->count;
    unsigned depth = 0;
    for (size_t index = 0; index < object->count; index++) {
        if (value_is_object(object->items[index])) {
            size += object->items[index].object->size;
            depth = MAX(depth, object->items[index].object->depth + 1U);
        }
    }
    object->size = size;
    object->depth = (uint16_t)depth;
    return size > VALUE_MAX_SIZE || depth > VALUE_MAX_DEPTH ? UNKNOWN : (Value){.object = object};
}

Value object_finish(Evaluator *evaluator, Object *object)
{
    uint64_t bits = 0;
    if (object->kind == OBJECT_SET && as_bits(object, &bits)) {
        return value_bits(bits);
    }
    for (size_t index = 0; index < object->count; index++) {
        Value *item = &object->items[index];
        if (value_is_described(*item)) {
            *item = set_list(evaluator, *item);
        }
        if (value_is_stuck(*item)) {
            return *item;
        }
    }
    if (object->kind == OBJECT_SET && sort_items(evaluator, object->items, object->count)) {
        remove_repeats(object);
    }
    return measure(object);
}

Value set_finish_ordered(Evaluator *evaluator, Object *set)
{
    uint64_t bits = 0;
    if (as_bits(set, &bits)) {
        return value_bits(bits);
    }
    burn(evaluator, 2 * (size_t)set->count);
    return measure(set);
}

static Object *object_of(Evaluator *evaluator, ObjectKind kind, const Value *items, size_t count)
{
    Object *object = object_new(evaluator, kind, count);
    for (size_t index = 0; object && index < count; index++) {
        object_add(object, items[index]);
    }
    return object;
}

Value value_tuple(Evaluator *evaluator, const Value *parts, size_t count)
{
    Object *tuple = object_of(evaluator, OBJECT_TUPLE, parts, count);
    return tuple ? object_finish(evaluator, tuple) : UNKNOWN;
}

Value value_pair(Evaluator *evaluator, Value first, Value second)
{
    Object *pair = object_new(evaluator, OBJECT_TUPLE, 2);
    if (!pair) {
        return UNKNOWN;
    }
    pair->count = 2;
    pair->items[0] = first;
    pair->items[1] = second;
    if (first.word & second.word & 1) {
        pair->size = 2;
        return (Value){.object = pair};
    }
    return object_finish(evaluator, pair);
}

Value value_set(Evaluator *evaluator, const Value *members, size_t count)
{
    Object *set = object_of(evaluator, OBJECT_SET, members, count);
    return set ? object_finish(evaluator, set) : UNKNOWN;
}

Value value_described(Evaluator *evaluator, ObjectKind kind, unsigned flags, const Value *items,
                      size_t count, Site *site)
{
    Object *set = object_of(evaluator, kind, items, count);
    if (!set) {
        return UNKNOWN;
    }
    set->flags = (uint8_t)flags;
    set->site = site;
    for (size_t index = 0; index < count; index++) {
        if (value_is_object(items[index])) {
            set->depth = MAX(set->depth, (uint16_t)(items[index].object->depth + 1));
        }
    }
    return set->depth > VALUE_MAX_DEPTH ? UNKNOWN : (Value){.object = set};
}

Value value_copy(Evaluator *evaluator, Value value)
{
    if (!value_is_object(value)) {
        return value;
    }
    size_t bytes = sizeof(Object) + value.object->count * sizeof(Value);
    Object *copy = heap_allocate(evaluator, 1, bytes);
    if (!copy) {
        return UNKNOWN;
    }
    memcpy(copy, value.object, bytes);
    for (size_t index = 0; copy->kind != OBJECT_NUMBER && index < copy->count; index++) {
        if (value_is_object(copy->items[index])) {
            copy->items[index] = value_copy(evaluator, copy->items[index]);
            if (value_is_stuck(copy->items[index])) {
                return UNKNOWN;
            }
        }
    }
    return (Value){.object = copy};
}

Value value_item(Value value, size_t index)
{
    if (!value_is_bits(value)) {
        return value.object->items[index];
    }
    uint64_t bits = bits_of(value);
    for (; index > 0; index--) {
        bits &= bits - 1;
    }
    return value_small(__builtin_ctzll(bits));
}

Collector collector_begin(Evaluator *evaluator)
{
    return (Collector){.evaluator = evaluator, .outer_pin = evaluator->core.pinned};
}

bool collector_add(void *collector, Value value, uint64_t weight)
{
    Collector *self = collector;
    Collected *cell = heap_allocate(self->evaluator, 1, sizeof(Collected));
    if (!cell || self->count >= SET_LIST_LIMIT) {
        return false;
    }
    *cell = (Collected){self->latest, value, weight};
    self->latest = cell;
    self->count++;
    self->evaluator->core.pinned = self->evaluator->core.top;
    return true;
}

void collector_end(Collector *collector)
{
    collector->evaluator->core.pinned = collector->outer_pin;
}

Value collector_set(const Collector *collector)
{
    Object *set = object_new(collector->evaluator, OBJECT_SET, collector->count);
    if (!set) {
        return UNKNOWN;
    }
    set->count = (uint32_t)collector->count;
    size_t index = collector->count;
    for (const Collected *cell = collector->latest; cell; cell = cell->earlier) {
        set->items[--index] = cell->value;
    }
    return object_finish(collector->evaluator, set);
}
