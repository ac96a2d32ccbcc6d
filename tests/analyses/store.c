#include "analyses/explore/store.h"
#include "tests/support/test.h"

#include <unistd.h>

enum { RELATION = 5, WIDTH, STATES = 6000 };

static const size_t EVERY[WIDTH] = {0, 1, 2, 3, 4, RELATION};

typedef struct {
    Value values[WIDTH];
    size_t valuation;
    uint32_t parent;
} Row;

enum { LONGEST = PACKED_WORDS / 2 + 2 };

/* Mostly one pair away from `before`. It may be empty or too long to be packed, and its members may
 * be of two shapes or have a fraction. */
static Value random_relation(GRand *random, Evaluator *evaluator, Value before)
{
    Value pairs[LONGEST];
    size_t count = value_count(before);
    if (g_rand_int_range(random, 0, 8) == 0) {
        count = (size_t)g_rand_int_range(random, 0, g_rand_boolean(random) ? 4 : LONGEST);
    }
    size_t changed = (size_t)g_rand_int_range(random, 0, (int)count + 1);
    bool is_nested = g_rand_int_range(random, 0, 10) == 0;
    for (size_t i = 0; i < count; i++) {
        Value parts[] = {value_small((int64_t)i - (g_rand_int_range(random, 0, 9) == 0)),
                         value_fraction(evaluator, g_rand_int_range(random, -2, 3),
                                        1 + (g_rand_int_range(random, 0, 200) == 0))};
        parts[0] = is_nested ? value_tuple(evaluator, parts, 2) : parts[0];
        pairs[i] = i < value_count(before) && i != changed ? value_item(before, i)
                                                           : value_tuple(evaluator, parts, 2);
    }
    return value_set(evaluator, pairs, count);
}

/* Later values are larger, so that fields widen and records lengthen in a store that is in use. */
static Value random_value(GRand *random, Evaluator *evaluator, size_t field, unsigned age)
{
    unsigned shift = (unsigned)g_rand_int_range(random, 0, (int)MIN(1 + age / 60, 60));
    int64_t number = g_rand_int_range(random, -1, 2) * (INT64_C(1) << shift);
    switch (field) {
    case 0:
        return value_small(number);
    case 1:
        return value_bits(UINT64_C(1) << (shift + 1));
    case 2:
        return value_set(evaluator, (Value[]){value_small(number % 97)}, 1);
    case 3:
        return value_tuple(evaluator, (Value[]){value_small(number % 3), EMPTY_SET}, 2);
    default:
        return value_fraction(evaluator, number, 1 + (int64_t)shift % 3);
    }
}

static int compare_rows(const void *left, const void *right, void *context G_GNUC_UNUSED)
{
    const Row *first = left;
    const Row *second = right;
    int order = (first->valuation > second->valuation) - (first->valuation < second->valuation);
    for (size_t i = 0; order == 0 && i < WIDTH; i++) {
        order = value_compare(first->values[i], second->values[i]);
    }
    return order;
}

static Row row_of(State state, uint32_t parent)
{
    Row row = {.valuation = state.valuation, .parent = parent};
    memcpy(row.values, state.values, sizeof row.values);
    return row;
}

TEST(a_store_keeps_the_states_that_a_tree_of_whole_rows_keeps)
{
    Kernel *kernel = kernel_new();
    Evaluator *evaluator = evaluator_new(kernel, (Terms){0});
    evaluator_set_fuel(evaluator, INT64_MAX);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GTree) known = g_tree_new_with_data(compare_rows, NULL);
    g_autofree Row *rows = g_new0(Row, STATES);
    StateStore *store = store_new(WIDTH, 0, 0);
    Unpacked room = unpacked_new(WIDTH + 1);
    Batch *batch = batch_new(&room);
    store_lend(store, batch, 0, 0);
    Row opened = {.values[RELATION] = EMPTY_SET, .parent = NO_STATE};
    for (uint32_t count = 0, offers = 0; count < STATES; offers++) {
        if (offers % 61 == 60) {
            store_accept(store, batch);
            store_lend(store, batch, 0, store_count(store));
        }
        if (offers % 7 == 6 && batch->count > 0) {
            uint32_t number = (uint32_t)g_rand_int_range(random, 0, (int)batch->count);
            opened = row_of(batch_open(batch, number, &room), number);
        }
        Row row = opened;
        row.valuation = offers % 50 == 0 ? count % 3 : row.valuation;
        for (size_t i = 0; i < WIDTH; i++) {
            if (opened.parent == NO_STATE || g_rand_int_range(random, 0, WIDTH) == 0) {
                row.values[i] = i == RELATION ? random_relation(random, evaluator, row.values[i])
                                              : random_value(random, evaluator, i, count);
            }
        }
        batch_offer(batch, (State){row.valuation, row.values}, (Slots){EVERY, WIDTH});
        if (!g_tree_lookup(known, &row)) {
            rows[count] = row;
            for (size_t i = 0; i < WIDTH; i++) {
                rows[count].values[i] = value_copy(evaluator, row.values[i]);
            }
            g_tree_insert(known, &rows[count], &rows[count]);
            count++;
        }
    }
    store_accept(store, batch);
    batch_free(batch);
    unpacked_clear(&room);
    REQUIRE(store_count(store) == STATES);
    for (uint32_t i = 0; i < STATES; i++) {
        REQUIRE(store_find(store, (State){rows[i].valuation, rows[i].values}) == i);
        Row kept = row_of(store_open(store, i), store_parent(store, i));
        REQUIRE(compare_rows(&kept, &rows[i], NULL) == 0 && kept.parent == rows[i].parent);
    }
    CU_ASSERT_EQUAL(store_find(store, (State){3, rows[0].values}), NO_STATE);
    store_free(store);
    evaluator_free(evaluator);
    kernel_free(kernel);
}

static StateStore *counting_store(int64_t count, uint64_t max_states, size_t max_bytes)
{
    StateStore *store = store_new(1, max_states, max_bytes);
    Unpacked room = unpacked_new(2);
    Batch *batch = batch_new(&room);
    store_lend(store, batch, 0, 0);
    for (int64_t i = 0; i < 2 * count; i++) {
        batch_offer(batch, (State){0, (Value[]){value_small(i % count)}}, (Slots){EVERY, 1});
    }
    store_accept(store, batch);
    batch_free(batch);
    unpacked_clear(&room);
    return store;
}

TEST(a_store_is_cut_only_by_a_state_that_it_turns_away)
{
    StateStore *exact = counting_store(100, 100, 0);
    CU_ASSERT(store_count(exact) == 100 && store_limit(exact) == LIMIT_NONE);
    StateStore *over = counting_store(101, 100, 0);
    CU_ASSERT(store_count(over) == 100 && store_limit(over) == LIMIT_STATES);
    StateStore *small = counting_store(100000, 0, 1 << 19);
    CU_ASSERT(store_limit(small) == LIMIT_MEMORY && store_count(small) > 10000);
    CU_ASSERT(store_bytes(small) <= 1 << 19);
    store_free(exact);
    store_free(over);
    store_free(small);
}

TEST(pooled_values_never_take_a_store_above_its_limit)
{
    Kernel *kernel = kernel_new();
    Evaluator *evaluator = evaluator_new(kernel, (Terms){0});
    for (size_t limit = 8000; limit < 80000; limit += 3001) {
        StateStore *store = store_new(1, 0, limit);
        Unpacked room = unpacked_new(2);
        Batch *batch = batch_new(&room);
        for (int64_t i = 0; !store_limit(store); i++) {
            Value half = value_fraction(evaluator, 2 * i + 1, 2);
            store_lend(store, batch, 0, 0);
            batch_offer(batch, (State){0, &half}, (Slots){EVERY, 1});
            store_accept(store, batch);
        }
        CU_ASSERT(store_bytes(store) <= limit && 2 * store_bytes(store) > limit);
        batch_free(batch);
        unpacked_clear(&room);
        store_free(store);
    }
    evaluator_free(evaluator);
    kernel_free(kernel);
}

static size_t reserved_bytes(void)
{
    g_autofree char *pages = NULL;
    CU_ASSERT(g_file_get_contents("/proc/self/statm", &pages, NULL, NULL));
    return pages ? g_ascii_strtoull(pages, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE) : 0;
}

/* Under `ulimit -v`, the other half is for threads. */
TEST(a_pool_reserves_no_addresses_beyond_its_limit)
{
    enum { MEMBERS = 4000, LIMIT = 70 << 20 };
    g_autofree Object *set = g_malloc0(sizeof(Object) + MEMBERS * sizeof(Value));
    *set = (Object){.kind = OBJECT_SET, .count = MEMBERS, .size = MEMBERS};
    for (int64_t i = 0; i < MEMBERS; i++) {
        set->items[i] = value_small(i);
    }
    ValuePool *pool = pool_new();
    pool_limit(pool, LIMIT);
    size_t before = reserved_bytes();
    for (uint32_t number = 0; pool_number(pool, (Value){.object = set}, &number);) {
        set->items[MEMBERS - 1] = value_small(MEMBERS + number);
    }
    CU_ASSERT(pool_bytes(pool) > LIMIT - sizeof(Value) * 2 * MEMBERS && pool_bytes(pool) <= LIMIT);
    CU_ASSERT(reserved_bytes() < before + LIMIT + LIMIT / 4);
    pool_free(pool);
}
