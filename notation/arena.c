#include "notation/arena.h"

#include <string.h>

/* A block is zeroed whole, so the first is small: most paragraphs are. */
enum { SMALLEST_BLOCK = 1 << 12, LARGEST_BLOCK = 1 << 15 };

struct ArenaBlock {
    struct ArenaBlock *next;
    size_t size;
    _Alignas(void *) char bytes[];
};

void arena_grow(Arena *arena, size_t bytes)
{
    size_t usual =
        arena->blocks ? MIN(2 * arena->blocks->size, (size_t)LARGEST_BLOCK) : SMALLEST_BLOCK;
    size_t size = MAX(bytes + 1, usual);
    struct ArenaBlock *block = g_malloc0(sizeof *block + size);
    block->next = arena->blocks;
    block->size = size;
    *arena = (Arena){block, block->bytes, size};
}

/* The capacity is the count rounded up to a power of two, from 2, so it need not be stored. */
void *arena_extend(Arena *arena, const void *items, size_t count, size_t size)
{
    if (!items) {
        return arena_allocate(arena, 2, size);
    }
    if (count < 2 || (count & (count - 1)) != 0) {
        return (void *)items;
    }
    return memcpy(arena_allocate(arena, 2 * count, size), items, count * size);
}

const char *arena_text(Arena *arena, const char *text, size_t length)
{
    return memcpy(arena_allocate(arena, length + 1, 1), text, length);
}

const char *arena_concatenate(Arena *arena, const char *first, const char *second)
{
    char *both = arena_allocate(arena, strlen(first) + strlen(second) + 1, 1);
    g_stpcpy(g_stpcpy(both, first), second);
    return both;
}

const char *arena_copy(Arena *arena, const char *text)
{
    return text ? arena_text(arena, text, strlen(text)) : NULL;
}

const char *arena_vprintf(Arena *arena, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    return arena_copy(arena, text);
}

const char *arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

void arena_clear(Arena *arena)
{
    while (arena->blocks) {
        struct ArenaBlock *next = arena->blocks->next;
        g_free(arena->blocks);
        arena->blocks = next;
    }
    *arena = (Arena){0};
}
