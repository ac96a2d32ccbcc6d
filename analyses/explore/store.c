#include "analyses/explore/store.h"

#include <string.h>
#include <sys/mman.h>

enum {
    FIRST_SLOT_BITS = 9,
    FIRST_CAPACITY = 256,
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

static inline size_t home_of(const StateStore *store, uint32_t hash)
{
    return (uint64_t)hash << HASH_BITS >> (WORD_BITS - store->slot_bits);
}

static inline Slot *slot_at(const StateStore *store, size_t place)
{
    return (Slot *)store->slots.start + (place & (((size_t)1 << store->slot_bits) - 1));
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
static inline Slot *find_slot(const StateStore *store, const uint64_t *record, uint32_t hash)
{
    for (size_t place = home_of(store, hash);; place++) {
        Slot *slot = slot_at(store, place);
        if (!slot->successor ||
            (slot->hash == hash &&
             records_equal(record_of(store, slot->successor - 1), record, store->stride))) {
            return slot;
        }
    }
}

/* For a state that the table does not have. */
static inline void put_slot(const StateStore *store, Slot slot)
{
    size_t place = home_of(store, slot.hash);
    while (slot_at(store, place)->successor) {
        place++;
    }
    *slot_at(store, place) = slot;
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
    size_t piece = MIN(old.bytes, HUGE_PAGE);
    for (size_t offset = 0; offset < old.bytes; offset += piece) {
        Slot *slots = (Slot *)old.start + offset / sizeof(Slot);
        size_t count = 0;
        for (size_t i = 0; i < piece / sizeof(Slot); i++) {
            slots[count] = slots[i];
            count += slots[count].successor != 0;
        }
        for (size_t i = 0; i < count; i++) {
            put_slot(store, slots[i]);
        }
        madvise(slots, piece, MADV_DONTNEED);
    }
    region_free(old);
    return true;
}

static void refill_table(StateStore *store)
{
    memset(store->slots.start, 0, store->slots.bytes);
    for (uint32_t number = 0; number < store->count; number++) {
        if (store->count - number > SLOTS_AHEAD) {
            uint32_t later = record_hash(record_of(store, number + SLOTS_AHEAD), store->stride);
            __builtin_prefetch(slot_at(store, home_of(store, later)), 1);
        }
        put_slot(store, (Slot){record_hash(record_of(store, number), store->stride), number + 1});
    }
}

/* Fields in one piece are quicker to read and write, but every record changes its hash. So they
 * are gathered only when the count has doubled, and the pieces are half as many again. */
static void review_layout(StateStore *store)
{
    store->next_review = 2 * (uint64_t)store->count;
    if (2 * store->layout->segments <= 3 * store->gathered_segments) {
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

/* Raises the ceiling for one more state, or else sets the limit. The slots may move. */
static bool make_room(StateStore *store)
{
    size_t count = store->count;
    if (count == store->max_states) {
        store->limit = LIMIT_STATES;
    } else if ((count == table_capacity(store) && !grow_table(store)) ||
               !has_room_for(store, bytes_a_state(store)) ||
               (count == store->capacity &&
                !reserve_records(store, count * 3 / 2 + FIRST_CAPACITY, store->stride))) {
        store->limit = LIMIT_MEMORY;
    } else {
        size_t affordable = count + (store->max_bytes - store_bytes(store)) / bytes_a_state(store);
        store->ceiling =
            MIN(MIN(store->capacity, table_capacity(store)), MIN(store->max_states, affordable));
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

static inline void add(StateStore *store, const uint64_t *record, uint32_t hash, uint32_t parent)
{
    Slot *slot = find_slot(store, record, hash);
    if (slot->successor) {
        return;
    }
    if (store->count >= store->ceiling) {
        if (!make_room(store)) {
            return;
        }
        slot = find_slot(store, record, hash);
    }
    uint64_t *kept = record_of(store, store->count);
    for (size_t i = 0; i < store->stride; i++) {
        kept[i] = record[i];
    }
    ((uint32_t *)store->parents.start)[store->count++] = parent;
    *slot = (Slot){hash, store->count};
}

/* Of the spare record. A state that needs a new bit or value is new, so to lack memory is a cut. */
static bool amend(StateStore *store, const Amendment *amendment)
{
    Encoding encoding;
    size_t column = amendment->column;
    store->ceiling = 0;
    return value_encode(amendment->value, store->pool, &encoding) &&
           (column_write(&store->layout->columns[column], store->spare, &encoding) ||
            (widen(store, column, &encoding) &&
             column_write(&store->layout->columns[column], store->spare, &encoding)));
}

/* For an offer whose record is not as the store would write it. Gives the next amendment. */
static guint add_amended(StateStore *store, const Batch *batch, size_t index, guint next)
{
    const Offer *offer = batch_offer_at(batch, index);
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
    add(store, store->spare, record_hash(store->spare, store->stride), offer->parent);
    return next;
}

static inline const Slot *home_slot(const StateStore *store, const Batch *batch, size_t index)
{
    return slot_at(store, home_of(store, batch_offer_at(batch, index)->hash));
}

/* Offers that are ready as they are. The memory that each needs is asked for well before. */
static void add_ready(StateStore *store, const Batch *batch, size_t index, size_t end)
{
    for (; index < end && !store->limit; index++) {
        if (index + SLOTS_AHEAD < end) {
            __builtin_prefetch(home_slot(store, batch, index + SLOTS_AHEAD));
            uint32_t successor = home_slot(store, batch, index + RECORDS_AHEAD)->successor;
            if (store->count > 0) {
                __builtin_prefetch(record_of(store, successor - (successor > 0)));
            }
        }
        const Offer *offer = batch_offer_at(batch, index);
        add(store, offer->record, offer->hash, offer->parent);
    }
}

void store_accept(StateStore *store, Batch *batch)
{
    guint next = 0;
    for (size_t index = 0; index < batch->offer_count && !store->limit; index++) {
        if (batch->layout->generation == store->layout->generation &&
            batch->stride == store->stride) {
            size_t end = next < batch->amendments->len
                             ? g_array_index(batch->amendments, Amendment, next).offer
                             : batch->offer_count;
            add_ready(store, batch, index, end);
            index = end;
        }
        if (index < batch->offer_count && !store->limit) {
            next = add_amended(store, batch, index, next);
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
    if (count > 0) {
        batch->records = g_renew(uint64_t, batch->records, count * store->stride);
        memcpy(batch->records, record_of(store, first), count * store->stride * sizeof(uint64_t));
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
    return find_slot(store, store->spare, record_hash(store->spare, store->stride))->successor - 1;
}
