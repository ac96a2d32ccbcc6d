#include "notation/z/spellings.h"

#include <glib.h>
#include <stdint.h>

enum { FIRST_CAPACITY = 1024 };

typedef struct Spelling {
    const char *text; /* NULL in a vacant slot */
    Word *word;
} Spelling;

static inline bool is_same(const char *left, const char *right)
{
    for (; *left && *left == *right; left++) {
        right++;
    }
    return *left == *right;
}

/* The slot that has `text`, or else the vacant one where it belongs. The hash is FNV-1a. */
static inline Spelling *slot_for(const Spellings *spellings, const char *text)
{
    uint32_t hash = 2166136261U;
    for (const char *at = text; *at; at++) {
        hash = (hash ^ (unsigned char)*at) * 16777619U;
    }
    for (size_t place = hash ^ hash >> 16;; place++) {
        Spelling *slot = &spellings->slots[place & (spellings->capacity - 1)];
        if (!slot->text || is_same(slot->text, text)) {
            return slot;
        }
    }
}

static void grow(Spellings *spellings)
{
    Spellings old = *spellings;
    spellings->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    spellings->slots = g_new0(Spelling, spellings->capacity);
    for (size_t place = 0; place < old.capacity; place++) {
        if (old.slots[place].text) {
            *slot_for(spellings, old.slots[place].text) = old.slots[place];
        }
    }
    g_free(old.slots);
}

Word *spellings_find(const Spellings *spellings, const char *text)
{
    return spellings->count > 0 ? slot_for(spellings, text)->word : NULL;
}

void spellings_put(Spellings *spellings, const char *text, Word *word)
{
    if (3 * spellings->count >= spellings->capacity) {
        grow(spellings);
    }
    Spelling *slot = slot_for(spellings, text);
    spellings->count += !slot->text;
    *slot = (Spelling){text, word};
}

void spellings_clear(Spellings *spellings)
{
    g_free(spellings->slots);
    *spellings = (Spellings){0};
}
