/* Memory that is handed out in pieces and taken back all at once, paragraph by paragraph. */
#ifndef ZETAC_NOTATION_ARENA_H
#define ZETAC_NOTATION_ARENA_H

#include <glib.h>
#include <stddef.h>

/* Zeroed, it is empty. */
typedef struct {
    struct ArenaBlock *blocks;
    char *next;  /* in the first block */
    size_t room; /* after that */
} Arena;

/* Starts a block that has room for more than `bytes`. Only arena_allocate needs this. */
void arena_grow(Arena *arena, size_t bytes);

/* Zeroed memory. Never NULL. */
static inline void *arena_allocate(Arena *arena, size_t count, size_t size)
{
    size_t bytes = (count * size + sizeof(void *) - 1) / sizeof(void *) * sizeof(void *);
    if (arena->room <= bytes) {
        arena_grow(arena, bytes);
    }
    char *memory = arena->next;
    arena->next += bytes;
    arena->room -= bytes;
    return memory;
}

#define ARENA_NEW(arena, Item, count) ((Item *)arena_allocate(arena, count, sizeof(Item)))

/* An array of `count` items that has room for one more: `items` itself, or a longer copy. It must
 * have been NULL when `count` was 0, and have grown only by this function since. */
void *arena_extend(Arena *arena, const void *items, size_t count, size_t size);

/* Adds to such an array. `item` is evaluated last, and must not change the array. */
#define ARENA_APPEND(arena, Item, items, count, item)                             \
    do {                                                                          \
        typedef Item Appended;                                                    \
        Appended *extended = arena_extend(arena, items, count, sizeof(Appended)); \
        (items) = extended;                                                       \
        extended[count] = (item);                                                 \
        (count)++;                                                                \
    } while (0)

/* The first `length` bytes of `text`, as a string. */
const char *arena_text(Arena *arena, const char *text, size_t length);

/* NULL for NULL. */
const char *arena_copy(Arena *arena, const char *text);

const char *arena_concatenate(Arena *arena, const char *first, const char *second);
const char *arena_printf(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *arena_vprintf(Arena *arena, const char *format, va_list arguments) G_GNUC_PRINTF(2, 0);

/* Frees everything; the arena can be used again. */
void arena_clear(Arena *arena);

#endif
