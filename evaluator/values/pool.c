/* A pool is a hash table of objects, which lie in chunks that never move. */
#include "evaluator/pool.h"

#include <glib.h>
#include <string.h>

enum { FIRST_SLOTS = 64, FIRST_CHUNK_BYTES = 4096, CHUNK_LIMIT = 48, ITEMS_ON_STACK = 32 };

/* A kind of object that no value has. */
enum { KIND_ROW = UINT8_MAX };

enum { NUMBER_BITS = 32 };

#define NO_NUMBER UINT32_MAX

typedef struct {
    const Object *object; /* or NULL */
    uint32_t hash;
    uint32_t number;
} Slot;

typedef struct {
    char *bytes;
    size_t size;
} Chunk;

typedef struct {
    Chunk items[CHUNK_LIMIT]; /* each twice the one before, or more, until the limit */
    size_t count;
} Chunks;

struct ValuePool {
    Slot *slots;
    size_t slot_count; /* a power of two */
    size_t count;
    Chunks chunks;
    size_t top;   /* in the last */
    size_t bytes; /* of the objects */
    size_t limit; /* on pool_bytes */
    Chunks borrowed;

    /* Shelf n has the values whose numbers have n + 1 digits, so none ever moves. */
    Value *shelves[NUMBER_BITS];
    uint32_t numbered;
};

ValuePool *pool_new(void)
{
    ValuePool *pool = g_new(ValuePool, 1);
    *pool = (ValuePool){
        .slots = g_new0(Slot, FIRST_SLOTS),
        .slot_count = FIRST_SLOTS,
        .chunks = {{{g_malloc(FIRST_CHUNK_BYTES), FIRST_CHUNK_BYTES}}, 1},
        .limit = SIZE_MAX,
    };
    return pool;
}

void pool_free(ValuePool *pool)
{
    for (size_t index = 0; index < pool->chunks.count; index++) {
        g_free(pool->chunks.items[index].bytes);
    }
    for (size_t index = 0; index < NUMBER_BITS; index++) {
        g_free(pool->shelves[index]);
    }
    g_free(pool->slots);
    g_free(pool);
}

void pool_clear(ValuePool *pool)
{
    if (pool->count == 0) {
        return;
    }
    while (pool->chunks.count > 1) {
        g_free(pool->chunks.items[--pool->chunks.count].bytes);
    }
    if (pool->slot_count > FIRST_SLOTS) {
        pool->slot_count = FIRST_SLOTS;
        pool->slots = g_renew(Slot, pool->slots, FIRST_SLOTS);
    }
    memset(pool->slots, 0, FIRST_SLOTS * sizeof(Slot));
    pool->numbered = 0;
    pool->count = 0;
    pool->top = 0;
    pool->bytes = 0;
}

void pool_borrow(ValuePool *pool, const ValuePool *lender)
{
    pool->borrowed.count = lender->count > 0 ? lender->chunks.count : 0;
    memcpy(pool->borrowed.items, lender->chunks.items, pool->borrowed.count * sizeof(Chunk));
}

size_t pool_bytes(const ValuePool *pool)
{
    return pool->slot_count * sizeof(Slot) + pool->numbered * sizeof(Value) + pool->bytes;
}

void pool_limit(ValuePool *pool, size_t bytes)
{
    pool->limit = bytes;
}

static bool has_room_for(const ValuePool *pool, size_t bytes)
{
    return pool_bytes(pool) + bytes <= pool->limit;
}

static bool lies_in(const Chunks *chunks, const Object *object)
{
    for (size_t index = chunks->count; index > 0; index--) {
        const Chunk *chunk = &chunks->items[index - 1];
        if ((uintptr_t)object - (uintptr_t)chunk->bytes < chunk->size) {
            return true;
        }
    }
    return false;
}

/* The static functions from here on give NULL or false if there is no more memory. */

static void *allocate(ValuePool *pool, size_t bytes)
{
    if (!has_room_for(pool, bytes)) {
        return NULL;
    }
    Chunk *last = &pool->chunks.items[pool->chunks.count - 1];
    if (bytes > last->size - pool->top) {
        size_t size = MIN(MAX(2 * last->size, bytes), pool->limit - pool_bytes(pool));
        Chunk added = {g_try_malloc(size), size};
        if (!added.bytes) {
            return NULL;
        }
        *++last = added;
        pool->chunks.count++;
        pool->top = 0;
    }
    pool->top += bytes;
    pool->bytes += bytes;
    return last->bytes + pool->top - bytes;
}

static bool grow(ValuePool *pool)
{
    size_t count = 2 * pool->slot_count;
    Slot *slots = has_room_for(pool, count * sizeof(Slot)) ? g_try_new0(Slot, count) : NULL;
    if (!slots) {
        return false;
    }
    for (const Slot *slot = pool->slots; slot < pool->slots + pool->slot_count; slot++) {
        if (slot->object) {
            size_t place = slot->hash & (count - 1);
            while (slots[place].object) {
                place = (place + 1) & (count - 1);
            }
            slots[place] = *slot;
        }
    }
    g_free(pool->slots);
    pool->slots = slots;
    pool->slot_count = count;
    return true;
}

static uint32_t hash_of(const Object *head, const Value *items)
{
    uint64_t hash = head->kind;
    for (size_t index = 0; index < head->count; index++) {
        hash = (hash ^ items[index].word) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 29;
    }
    return (uint32_t)(hash * UINT64_C(0xbf58476d1ce4e5b9) >> 32);
}

static bool is_made_of(const Object *object, const Object *head, const Value *items)
{
    bool same = object->kind == head->kind && object->flags == head->flags &&
                object->count == head->count && object->size == head->size;
    for (size_t index = 0; same && index < head->count; index++) {
        same = object->items[index].word == items[index].word;
    }
    return same;
}

/* The slot of the object with that head and those very words. It is empty if there is none and
 * `add` is false. */
static Slot *find(ValuePool *pool, const Object *head, const Value *items, bool add)
{
    uint32_t hash = hash_of(head, items);
    size_t mask = pool->slot_count - 1;
    Slot *slot = &pool->slots[hash & mask];
    while (slot->object && !(slot->hash == hash && is_made_of(slot->object, head, items))) {
        slot = &pool->slots[(size_t)(slot - pool->slots + 1) & mask];
    }
    if (slot->object || !add) {
        return slot;
    }
    if (4 * pool->count >= 3 * pool->slot_count) {
        return grow(pool) ? find(pool, head, items, add) : NULL;
    }
    Object *object = allocate(pool, sizeof(Object) + head->count * sizeof(Value));
    if (!object) {
        return NULL;
    }
    *object = *head;
    memcpy(object->items, items, head->count * sizeof(Value));
    *slot = (Slot){object, hash, NO_NUMBER};
    pool->count++;
    return slot;
}

static bool is_kept(const ValuePool *pool, Value value)
{
    return !value_is_object(value) || lies_in(&pool->borrowed, value.object) ||
           lies_in(&pool->chunks, value.object);
}

/* The same, once the items have been kept. */
static Slot *find_deeply(ValuePool *pool, const Object *head, const Value *items, bool add)
{
    if (head->kind == OBJECT_NUMBER || head->count == 0) {
        return find(pool, head, items, add);
    }
    Value few[ITEMS_ON_STACK];
    g_autofree Value *many = head->count > ITEMS_ON_STACK ? g_try_new(Value, head->count) : NULL;
    Value *kept = head->count > ITEMS_ON_STACK ? many : few;
    for (size_t index = 0; kept && index < head->count; index++) {
        kept[index] = items[index];
        if (!is_kept(pool, items[index])) {
            const Slot *part =
                find_deeply(pool, items[index].object, items[index].object->items, true);
            if (!part) {
                return NULL;
            }
            kept[index].object = part->object;
        }
    }
    return kept ? find(pool, head, kept, add) : NULL;
}

/* For the pools that are never large. */
static void demand(bool has_memory)
{
    if (!has_memory) {
        g_error("out of memory");
    }
}

Value pool_keep(ValuePool *pool, Value value)
{
    if (is_kept(pool, value)) {
        return value;
    }
    const Slot *slot = find_deeply(pool, value.object, value.object->items, true);
    demand(slot);
    return (Value){.object = slot->object};
}

bool pool_row_is_new(ValuePool *pool, const Value *row, size_t count, bool add)
{
    Slot *slot = find_deeply(pool, &(Object){.kind = KIND_ROW, .count = (uint32_t)count}, row, add);
    demand(slot);
    bool is_new = !slot->object || slot->number == NO_NUMBER;
    slot->number = 0;
    return is_new;
}

static unsigned shelf_of(uint32_t number)
{
    return (unsigned)(NUMBER_BITS - 1 - __builtin_clz(number + 1));
}

static Value *place_of(const ValuePool *pool, uint32_t number)
{
    return &pool->shelves[shelf_of(number)][number + 1 - (UINT32_C(1) << shelf_of(number))];
}

static bool give_number(ValuePool *pool, Slot *slot)
{
    if (pool->numbered == NO_NUMBER || !has_room_for(pool, sizeof(Value))) {
        return false;
    }
    unsigned shelf = shelf_of(pool->numbered);
    if (!pool->shelves[shelf]) {
        pool->shelves[shelf] = g_try_new(Value, (size_t)1 << shelf);
    }
    if (pool->shelves[shelf]) {
        place_of(pool, pool->numbered)->object = slot->object;
        slot->number = pool->numbered++;
    }
    return pool->shelves[shelf];
}

bool pool_number(ValuePool *pool, Value value, uint32_t *number)
{
    Slot *slot = find_deeply(pool, value.object, value.object->items, true);
    if (!slot || (slot->number == NO_NUMBER && !give_number(pool, slot))) {
        return false;
    }
    *number = slot->number;
    return true;
}

Value pool_value(const ValuePool *pool, uint32_t number)
{
    return *place_of(pool, number);
}
