#include "kernel/private.h"

enum { FIRST_CAPACITY = 32, LAST_QUADRUPLED = 2048, SORT_BITS = 2 };

static bool is_vacant(const Entry *entry)
{
    return !entry->key && !entry->value;
}

/* The first entry from the home of the key and tag on that is vacant or, if `same` allows, theirs.
 * With no `same`, only a key that is not NULL is matched. */
static inline Entry *probe(const Table *table, const void *key, uint64_t tag, Same *same,
                           const void *wanted)
{
    for (size_t slot = hash_mix((uintptr_t)key * 31, tag) >> 16;; slot++) {
        Entry *entry = &table->entries[slot & (table->capacity - 1)];
        if (is_vacant(entry) || (entry->key == key && entry->tag == tag &&
                                 (same ? same(entry->value, wanted) : key != NULL))) {
            return entry;
        }
    }
}

static void grow(Table *table)
{
    Table old = *table;
    size_t factor = old.capacity <= LAST_QUADRUPLED ? 4 : 2;
    table->capacity = old.capacity ? factor * old.capacity : FIRST_CAPACITY;
    table->entries = heap_allocate(table->capacity * sizeof(Entry));
    for (size_t slot = 0; slot < old.capacity; slot++) {
        const Entry *entry = &old.entries[slot];
        if (!is_vacant(entry)) {
            *probe(table, entry->key, entry->tag, NULL, NULL) = *entry;
        }
    }
    free(old.entries);
}

Entry *table_entry(const Table *table, const void *key, uint64_t tag)
{
    Entry *entry = table->count > 0 ? probe(table, key, tag, NULL, NULL) : NULL;
    return entry && !is_vacant(entry) ? entry : NULL;
}

const void *table_get(const Table *table, const void *key, uint64_t tag)
{
    const Entry *entry = table_entry(table, key, tag);
    return entry ? entry->value : NULL;
}

bool table_put(Table *table, const void *key, uint64_t tag, const void *value)
{
    if (3 * table->count >= 2 * table->capacity) {
        grow(table);
    }
    Entry *entry = probe(table, key, tag, NULL, NULL);
    bool is_new = is_vacant(entry);
    table->count += is_new;
    *entry = (Entry){key, tag, value};
    return is_new;
}

bool table_add(Table *table, const void *key, uint64_t tag)
{
    return table_put(table, key, tag, NULL);
}

void table_free(Table *table)
{
    free(table->entries);
    *table = (Table){0};
}

/* A shared object is the value of an entry with no key, so that several may have one tag. */
const void *shared_find(const Kernel *kernel, SharedSort sort, uint64_t hash, uint32_t terms,
                        Same *same, const void *wanted)
{
    const void *found = NULL;
    for (; kernel && !found && terms <= kernel->next.terms; kernel = kernel->parent) {
        if (kernel->shared.count > 0) {
            found = probe(&kernel->shared, NULL, hash << SORT_BITS | sort, same, wanted)->value;
        }
    }
    return found;
}

void shared_add(Kernel *kernel, SharedSort sort, uint64_t hash, const void *object)
{
    table_put(&kernel->shared, NULL, hash << SORT_BITS | sort, object);
    kernel->bytes += 2 * sizeof(Entry);
}
