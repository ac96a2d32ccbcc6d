#include "kernel/private.h"

#include <stdarg.h>
#include <stdio.h>

enum { SMALLEST_BLOCK = 16 << 10, LARGEST_BLOCK = 1 << 20, ALIGNMENT = 8, SHORTEST_LIST = 2 };

static const size_t ROOT_BYTE_BUDGET = SIZE_MAX > UINT32_MAX ? (size_t)(8ULL << 30) : SIZE_MAX;

struct Block {
    Block *previous;
    size_t size;
    size_t used;
    _Alignas(max_align_t) char bytes[];
};

void *heap_allocate(size_t size)
{
    void *memory = calloc(1, size);
    if (!memory) {
        abort();
    }
    return memory;
}

Kernel *kernel_new(void)
{
    Kernel *kernel = heap_allocate(sizeof *kernel);
    *kernel = (Kernel){.byte_budget = ROOT_BYTE_BUDGET, .refusal.reason = ""};
    mpq_init(kernel->scratch);
    kernel->formula = type_plain(kernel, TYPE_FORMULA, NULL);
    kernel->integer = type_plain(kernel, TYPE_INTEGER, NULL);
    kernel->real = type_plain(kernel, TYPE_REAL, NULL);
    return kernel;
}

Kernel *kernel_child(Kernel *parent, size_t byte_budget)
{
    Kernel *kernel = heap_allocate(sizeof *kernel);
    *kernel = (Kernel){parent,
                       .byte_budget = byte_budget,
                       .refusal.reason = "",
                       .next = parent->next,
                       .formula = parent->formula,
                       .integer = parent->integer,
                       .real = parent->real};
    mpq_init(kernel->scratch);
    parent->children++;
    return kernel;
}

void kernel_free(Kernel *kernel)
{
    if (!kernel) {
        return;
    }
    if (kernel->parent) {
        kernel->parent->children--;
    }
    while (kernel->blocks) {
        Block *block = kernel->blocks;
        kernel->blocks = block->previous;
        free(block);
    }
    table_free(&kernel->shared);
    table_free(&kernel->declarations);
    table_free(&kernel->polynomials);
    mpq_clear(kernel->scratch);
    free(kernel);
}

bool kernel_exhausted(const Kernel *kernel)
{
    return kernel->bytes > kernel->byte_budget;
}

void kernel_set_meter(Kernel *kernel, Meter *meter, void *context)
{
    kernel->meter = meter;
    kernel->meter_context = context;
}

bool kernel_may_grow(Kernel *kernel)
{
    return require(kernel, kernel->children == 0, "the store is frozen by its children", NULL);
}

void *kernel_allocate(Kernel *kernel, size_t count, size_t size)
{
    if (__builtin_mul_overflow(count, size, &size) || size > SIZE_MAX / 2) {
        abort();
    }
    size_t needed = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    Block *block = kernel->blocks;
    if (!block || block->size - block->used < needed) {
        size_t usual = SMALLEST_BLOCK + kernel->bytes / 2;
        usual = usual < LARGEST_BLOCK ? usual : LARGEST_BLOCK;
        size_t room = needed > usual ? needed : usual;
        block = heap_allocate(sizeof *block + room);
        block->previous = kernel->blocks;
        block->size = room;
        kernel->blocks = block;
    }
    block->used += needed;
    kernel->bytes += needed;
    return block->bytes + block->used - needed;
}

void *kernel_copy(Kernel *kernel, const void *items, size_t count, size_t size)
{
    void *copy = kernel_allocate(kernel, count, size);
    return count > 0 ? memcpy(copy, items, count * size) : copy;
}

/* A list's capacity is the power of two that its count has not yet passed. */
void *list_append(Kernel *kernel, const void *items, size_t count, const void *item, size_t size)
{
    char *grown = count > 0 ? (char *)items : kernel_allocate(kernel, SHORTEST_LIST, size);
    if (count >= SHORTEST_LIST && (count & (count - 1)) == 0) {
        grown = memcpy(kernel_allocate(kernel, 2 * count, size), items, count * size);
    }
    memcpy(grown + count * size, item, size);
    return grown;
}

size_t sort_uniquely(void *items, size_t count, size_t size,
                     int (*order)(const void *, const void *))
{
    if (count > 1) {
        qsort(items, count, size, order);
    }
    char *bytes = items;
    size_t kept = count > 0;
    for (size_t i = 1; i < count; i++) {
        if (order(bytes + (kept - 1) * size, bytes + i * size) != 0) {
            memmove(bytes + kept++ * size, bytes + i * size, size);
        }
    }
    return kept;
}

static uint64_t name_hash(const char *text)
{
    uint64_t hash = 0;
    for (; *text; text++) {
        hash = hash_mix(hash, (unsigned char)*text);
    }
    return hash;
}

static bool same_name(const void *stored, const void *wanted)
{
    return strcmp(stored, wanted) == 0;
}

const char *kernel_find_name(const Kernel *kernel, const char *text)
{
    return shared_find(kernel, SHARED_NAME, name_hash(text), 0, same_name, text);
}

const char *kernel_name(Kernel *kernel, const char *text)
{
    const char *name = kernel_find_name(kernel, text);
    if (!name) {
        name = kernel_copy(kernel, text, strlen(text) + 1, 1);
        shared_add(kernel, SHARED_NAME, name_hash(text), name);
    }
    return name;
}

char *kernel_format(Kernel *kernel, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = kernel_allocate(kernel, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

size_t names_find(const char *const *names, size_t count, const char *name)
{
    size_t place = 0;
    while (place < count && strcmp(names[place], name) != 0) {
        place++;
    }
    return place;
}

Refusal kernel_refusal(const Kernel *kernel)
{
    return kernel->refusal;
}

void *kernel_refuse(Kernel *kernel, const char *reason, const Term *term)
{
    kernel->refusal = (Refusal){reason, term};
    return NULL;
}
