#include "analyses/explore/store.h"

#include <string.h>
#include <sys/mman.h>

enum {
    FIRST_SLOT_BITS = 9,
    FIRST_CAPACITY = 256,
    CHEAP_TO_GATHER = 1 << 17,
    HASH_BITS = 32,
    HUGE_PAGE = 1 << 21,
    SLOTS_AHEAD = 24, /* how many offers early a slot is fetched, and then its record */
    RECORDS_AHEAD = 8,
};

static const uint64_t MAX_STATES = NO_STATE - 1;

/* Zeroed memory that grows without being copied. */
typedef struct {
    void *start;
    size_t bytes;
} Region;

typedef struct {
    uint32_t hash;      /* its top bits chose the slot, so the table grows in one pass in order */
    uint32_t successor; /* one more than the state's number; 0 in an empty slot */
} Slot;

struct StateStore {
    Layout *layout; /* a column for each variable, and a last one for the valuation */
    ValuePool *pool;
    uint64_t next_review;     /* the count at which to ask whether to gather the layout */
    size_t gathered_segments; /* how many it had when that was last done */

    size_t stride; /* the words of a record */
    Region records;
    Region parents;
    uint32_t count;
    size_t capacity;
    size_t ceiling; /* up to this count there is room, and no limit is passed */

    Region slots;
    unsigned slot_bits;

    Unpacked opened;
    uint64_t *spare; /* room for a record */

    uint64_t max_states;
    size_t max_bytes;
    Limit limit;
};

/* With small pages nearly every probe walks the page tables, and faults take much of the time. */
static bool region_grow(Region *region, size_t bytes)
{
    bytes = bytes > HUGE_PAGE ? (bytes + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE : bytes;
    void *start = region->start ? mremap(region->start, region->bytes, bytes, MREMAP_MAYMOVE)
                                : mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) {
        return false;
    }
    *region = (Region){start, bytes};
    if (bytes >= HUGE_PAGE) {
        madvise(start, bytes, MADV_HUGEPAGE);
    }
    return true;
}

static void region_free(Region region)
{
    if (region.start) {
        munmap(region.start, region.bytes);
    }
}

StateStore *store_new(size_t variables, uint64_t max_states, size_t max_bytes)
{
    StateStore *store = g_new(StateStore, 1);
    *store = (StateStore){
        .layout = layout_new(variables + 1),
        .pool = pool_new(),
        .next_review = FIRST_CAPACITY,
        .stride = 1,
        .slot_bits = FIRST_SLOT_BITS,
        .opened = unpacked_new(variables + 1),
        .spare = g_new(uint64_t, 1),
        .max_states = max_states ? MIN(max_states, MAX_STATES) : MAX_STATES,
        .max_bytes = max_bytes ? max_bytes : SIZE_MAX,
    };
    if (!region_grow(&store->slots, sizeof(Slot) << FIRST_SLOT_BITS)) {
        store->limit = LIMIT_MEMORY;
    }
    return store;
}

void store_free(StateStore *store)
{
    layout_release(store->layout);
    pool_free(store->pool);
    region_free(store->records);
    region_free(store->parents);
    region_free(store->slots);
    unpacked_clear(&store->opened);
    g_free(store->spare);
    g_free(store);
}

uint32_t store_count(const StateStore *store)
{
    return store->count;
}

uint32_t store_parent(const StateStore *store, uint32_t number)
{
    return ((const uint32_t *)store->parents.start)[number];
}

uint32_t store_depth(const StateStore *store, uint32_t number)
{
    uint32_t depth = 0;
    while ((number = store_parent(store, number)) != NO_STATE) {
        depth++;
    }
    return depth;
}

Limit store_limit(const StateStore *store)
{
    return store->limit;
}

static size_t bytes_a_state(const StateStore *store)
{
    return store->stride * sizeof(uint64_t) + sizeof(uint32_t);
}

size_t store_bytes(const StateStore *store)
{
    return store->count * bytes_a_state(store) + store->slots.bytes + pool_bytes(store->pool);
}

static bool has_room_for(const StateStore *store, size_t bytes)
{
    return store_bytes(store) + bytes <= store->max_bytes;
}

static inline uint64_t *record_of(const StateStore *store, size_t number)
{
    return (uint64_t *)store->records.start + number * store->stride;
}

/* The table. */

/* What a probe needs. It holds until room is next made. */
typedef struct {
    Slot *slots;
    Slot *end;
    unsigned shift;
    uint64_t *records;
    size_t stride;
} Table;

static inline Table table_of(const StateStore *store, size_t stride)
{
    Slot *slots = store->slots.start;
    return (Table){slots, slots + ((size_t)1 << store->slot_bits), WORD_BITS - store->slot_bits,
                   store->records.start, stride};
}

static inline Slot *home_of(Table table, uint32_t hash)
{
    return table.slots + ((uint64_t)hash << HASH_BITS >> table.shift);
}

static inline Slot *next_slot(Table table, Slot *slot)
{
    return slot + 1 == table.end ? table.slots : slot + 1;
}

static inline bool records_equal(const uint64_t *left, const uint64_t *right, size_t stride)
{
    uint64_t difference = left[0] ^ right[0];
    for (size_t i = 1; i < stride; i++) {
        difference |= left[i] ^ right[i];
    }
    return difference == 0;
}

/* The slot of `record`, or the empty one where it belongs. */
static inline Slot *find_slot(Table table, const uint64_t *record, uint32_t hash)
{
    Slot *slot = home_of(table, hash);
    while (slot->successor && !(slot->hash == hash &&
                                records_equal(table.records + (slot->successor - 1) * table.stride,
                                              record, table.stride))) {
        slot = next_slot(table, slot);
    }
    return slot;
}

/* For a state that the table does not have. */
static inline void put_slot(Table table, Slot filled)
{
    Slot *slot = home_of(table, filled.hash);
    while (slot->successor) {
        slot = next_slot(table, slot);
    }
    *slot = filled;
}

/* The old table is given back as it is read, so the two are never both in memory. */
static bool grow_table(StateStore *store)
{
    Region old = store->slots;
    Region grown = {0};
    if (!has_room_for(store, old.bytes) || !region_grow(&grown, 2 * old.bytes)) {
        return false;
    }
    store->slots = grown;
    store->slot_bits++;
    const Table table = table_of(store, store->stride);
    size_t piece = MIN(old.bytes, HUGE_PAGE);
    for (size_t offset = 0; offset < old.bytes; offset += piece) {
        Slot *slots = (Slot *)old.start + offset / sizeof(Slot);
        size_t count = 0;
        for (size_t i = 0; i < piece / sizeof(Slot); i++) {
            slots[count] = slots[i];
            count += slots[count].successor != 0;
        }
        for (size_t i = 0; i < count; i++) {
            put_slot(table, slots[i]);
        }
        madvise(slots, piece, MADV_DONTNEED);
    }
    region_free(old);
    return true;
}

static void refill_table(StateStore *store)
{
    const Table table = table_of(store, store->stride);
    memset(store->slots.start, 0, store->slots.bytes);
    for (uint32_t number = 0; number < store->count; number++) {
        if (store->count - number > SLOTS_AHEAD) {
            uint32_t later = record_hash(record_of(store, number + SLOTS_AHEAD), store->stride);
            __builtin_prefetch(home_of(table, later), 1);
        }
        put_slot(table, (Slot){record_hash(record_of(store, number), store->stride), number + 1});
    }
}

/* Fields in one piece are quicker to read and write, but every record changes its hash. So they
 * are gathered only when the count has doubled, and in a large store only if the pieces are half
 * as many again. */
static void review_layout(StateStore *store)
{
    store->next_review = 2 * (uint64_t)store->count;
    size_t tolerated = store->count > CHEAP_TO_GATHER ? store->gathered_segments / 2 : 0;
    if (store->layout->segments <= store->gathered_segments + tolerated) {
        return;
    }
    Layout *gathered = layout_gathered(store->layout);
    for (size_t number = 0; number < store->count; number++) {
        memcpy(store->spare, record_of(store, number), store->stride * sizeof(uint64_t));
        layout_convert(store->layout, store->spare, gathered, record_of(store, number));
    }
    layout_release(store->layout);
    store->layout = gathered;
    store->gathered_segments = gathered->segments;
    refill_table(store);
}

/* Room. */

static bool reserve_records(StateStore *store, size_t capacity, size_t stride)
{
    bool is_reserved = region_grow(&store->records, capacity * stride * sizeof(uint64_t)) &&
                       region_grow(&store->parents, capacity * sizeof(uint32_t));
    store->capacity = is_reserved ? capacity : store->capacity;
    return is_reserved;
}

static size_t table_capacity(const StateStore *store)
{
    return (size_t)3 << (store->slot_bits - 2);
}

/* How many states the limit of memory allows. The store must be within it. */
static size_t affordable(const StateStore *store)
{
    return store->count + (store->max_bytes - store_bytes(store)) / bytes_a_state(store);
}

/* Raises the ceiling for one more state, or else sets the limit. The slots may move. */
static bool make_room(StateStore *store)
{
    size_t count = store->count;
    if (count == store->max_states) {
        store->limit = LIMIT_STATES;
    } else if ((count == table_capacity(store) && !grow_table(store)) ||
               !has_room_for(store, bytes_a_state(store)) ||
               (count == store->capacity &&
                !reserve_records(store, MIN(count * 3 / 2 + FIRST_CAPACITY, affordable(store)),
                                 store->stride))) {
        store->limit = LIMIT_MEMORY;
    } else {
        store->ceiling = MIN(MIN(store->capacity, table_capacity(store)),
                             MIN(store->max_states, affordable(store)));
    }
    return !store->limit;
}

/* Pads each record with zeros. */
static bool lengthen_records(StateStore *store, size_t stride)
{
    size_t old = store->stride;
    if (!has_room_for(store, (stride - old) * sizeof(uint64_t) * store->count) ||
        !reserve_records(store, MAX(store->capacity, 1), stride)) {
        return false;
    }
    for (size_t number = store->count; number-- > 0;) {
        uint64_t *record = (uint64_t *)store->records.start + number * stride;
        memmove(record, record_of(store, number), old * sizeof *record);
        memset(record + old, 0, (stride - old) * sizeof *record);
    }
    store->stride = stride;
    store->spare = g_renew(uint64_t, store->spare, stride);
    memset(store->spare + old, 0, (stride - old) * sizeof(uint64_t));
    return true;
}

static bool widen(StateStore *store, size_t column, const Encoding *encoding)
{
    const Column *narrow = &store->layout->columns[column];
    size_t bits = store->layout->bits;
    for (size_t i = 0; i < MIN(encoding->count, narrow->count); i++) {
        bits += (size_t)__builtin_popcountll(field_lacks(&narrow->fields[i], encoding->words[i]));
    }
    size_t stride = (bits + WORD_BITS - 1) / WORD_BITS;
    if (stride > store->stride && !lengthen_records(store, stride)) {
        return false;
    }
    store->layout = layout_own(store->layout);
    for (size_t i = 0; i < encoding->count; i++) {
        layout_widen(store->layout, column, i, encoding->words[i]);
    }
    return true;
}

/* Offers. */

static inline Offer *offer_at(const Batch *batch, size_t stride, size_t index)
{
    return (Offer *)(batch->offers + index * (stride + 1));
}

static inline void append(StateStore *store, Table table, Slot *slot, const uint64_t *record,
                          uint32_t hash, uint32_t parent)
{
    uint32_t number = store->count++;
    for (size_t i = 0; i < table.stride; i++) {
        table.records[number * table.stride + i] = record[i];
    }
    ((uint32_t *)store->parents.start)[number] = parent;
    *slot = (Slot){hash, number + 1};
}

static Slot *find_spare(const StateStore *store)
{
    return find_slot(table_of(store, store->stride), store->spare,
                     record_hash(store->spare, store->stride));
}

/* Of the spare record. A state that needs a new bit or value is new, so to lack memory is a cut. */
static bool amend(StateStore *store, const Amendment *amendment)
{
    Encoding encoding;
    size_t column = amendment->column;
    size_t others = store_bytes(store) - pool_bytes(store->pool);
    pool_limit(store->pool, store->max_bytes - MIN(others, store->max_bytes));
    store->ceiling = 0;
    return value_encode(amendment->value, store->pool, &encoding) &&
           (column_write(&store->layout->columns[column], store->spare, &encoding) ||
            (widen(store, column, &encoding) &&
             column_write(&store->layout->columns[column], store->spare, &encoding)));
}

/* For any offer, however its record has to be changed. Gives the next amendment. */
static guint add_slowly(StateStore *store, const Batch *batch, size_t index, guint next)
{
    const Offer *offer = offer_at(batch, batch->stride, index);
    layout_convert(batch->layout, offer->record, store->layout, store->spare);
    for (; next < batch->amendments->len; next++) {
        const Amendment *amendment = &g_array_index(batch->amendments, Amendment, next);
        if (amendment->offer != index) {
            break;
        }
        if (!amend(store, amendment)) {
            store->limit = LIMIT_MEMORY;
            return next;
        }
    }
    if (!find_spare(store)->successor && (store->count < store->ceiling || make_room(store))) {
        append(store, table_of(store, store->stride), find_spare(store), store->spare,
               record_hash(store->spare, store->stride), offer->parent);
    }
    return next;
}

/* Offers that are ready as they are. Each one's slot is fetched well ahead, and then its record.
 * Gives the place of the first for which room must be made, or else `end`. */
static inline __attribute__((always_inline)) size_t
add_ready(StateStore *store, const Batch *batch, size_t index, size_t end, size_t stride)
{
    const Table table = table_of(store, stride);
    for (size_t i = index; i < MIN(end, index + SLOTS_AHEAD); i++) {
        __builtin_prefetch(home_of(table, offer_at(batch, stride, i)->hash));
    }
    for (; index < end; index++) {
        const Offer *offer = offer_at(batch, stride, index);
        if (index + SLOTS_AHEAD < end) {
            __builtin_prefetch(home_of(table, offer_at(batch, stride, index + SLOTS_AHEAD)->hash));
            uint32_t soon =
                home_of(table, offer_at(batch, stride, index + RECORDS_AHEAD)->hash)->successor;
            __builtin_prefetch(table.records + (soon - (soon > 0)) * stride);
        }
        Slot *slot = find_slot(table, offer->record, offer->hash);
        if (!slot->successor && store->count >= store->ceiling) {
            break;
        }
        if (!slot->successor) {
            append(store, table, slot, offer->record, offer->hash, offer->parent);
        }
    }
    return index;
}

void store_accept(StateStore *store, Batch *batch)
{
    guint next = 0;
    for (size_t index = 0; index < batch->offer_count && !store->limit; index++) {
        if (store->count > 0 && batch->layout->generation == store->layout->generation &&
            batch->stride == store->stride) {
            size_t end = next < batch->amendments->len
                             ? g_array_index(batch->amendments, Amendment, next).offer
                             : batch->offer_count;
            index = store->stride == 1 ? add_ready(store, batch, index, end, 1)
                                       : add_ready(store, batch, index, end, store->stride);
        }
        if (index < batch->offer_count) {
            next = add_slowly(store, batch, index, next);
        }
    }
    batch_withdraw(batch, 0);
    if (store->count >= store->next_review && !store->limit) {
        review_layout(store);
    }
}

void store_lend(StateStore *store, Batch *batch, uint32_t first, uint32_t count)
{
    layout_release(batch->layout);
    batch->layout = layout_share(store->layout);
    batch->stride = store->stride;
    batch->numbered = store->pool;
    batch->first = first;
    batch->count = count;
    batch->is_closed = store->limit != LIMIT_NONE;
    pool_borrow(batch->pool, store->pool);
    size_t bytes = store->stride * sizeof(uint64_t);
    batch->records = g_realloc(batch->records, MAX(count, 1) * bytes);
    if (count > 0) {
        memcpy(batch->records, record_of(store, first), count * bytes);
    } else {
        memset(batch->records, 0, bytes);
    }
}

/* Looking back. */

State store_open(StateStore *store, uint32_t number)
{
    record_unpack(store->layout, store->pool, record_of(store, number), &store->opened);
    return (State){(size_t)small_of(store->opened.values[store->opened.count - 1]),
                   store->opened.values};
}

uint32_t store_find(StateStore *store, State state)
{
    size_t count = store->layout->count;
    memset(store->spare, 0, store->stride * sizeof(uint64_t));
    for (size_t i = 0; i < count; i++) {
        Encoding encoding;
        Value value = i + 1 < count ? state.values[i] : value_small((int64_t)state.valuation);
        if (!value_encode(value, store->pool, &encoding) ||
            !column_write(&store->layout->columns[i], store->spare, &encoding)) {
            return NO_STATE;
        }
    }
    return find_spare(store)->successor - 1;
}
