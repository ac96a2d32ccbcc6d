/* The sizes of given sets, and the set of all values of a type. */
#include "evaluator/private.h"

typedef struct {
    uint32_t count;
    bool is_open; /* there may be more */
} Size;

void evaluator_set_size(Evaluator *evaluator, const Type *type, uint32_t size)
{
    g_hash_table_insert(evaluator->sizes, (void *)type,
                        g_memdup2(&(Size){size, false}, sizeof(Size)));
}

void evaluator_set_least_size(Evaluator *evaluator, const Type *type, uint32_t size)
{
    g_hash_table_insert(evaluator->sizes, (void *)type,
                        g_memdup2(&(Size){size, true}, sizeof(Size)));
}

bool evaluator_size_is_open(const Evaluator *evaluator, const Type *type)
{
    const Size *size = g_hash_table_lookup(evaluator->sizes, type);
    return size && size->is_open;
}

static Value given_carrier(Evaluator *evaluator, const Type *type)
{
    if (!type->free) {
        const Size *size = g_hash_table_lookup(evaluator->sizes, type);
        if (!size) {
            return UNKNOWN;
        }
        Value count = value_small(size->count);
        return size->is_open ? value_described(evaluator, OBJECT_GIVEN, 0, &count, 1, NULL)
                             : set_range(evaluator, value_small(1), size->count ? count : NO_BOUND);
    }
    for (size_t index = 0; index < type->free->count; index++) {
        if (type->free->constructors[index]->domain) {
            Site *site = evaluator_site(evaluator, term_carrier(evaluator->kernel, type));
            return value_described(evaluator, OBJECT_FREE, 0, NULL, 0, site);
        }
    }
    return set_range(evaluator, value_small(0), value_small((int64_t)type->free->count - 1));
}

Value evaluator_carrier(Evaluator *evaluator, const Type *type)
{
    if (type->kind == TYPE_INTEGER) {
        return set_range(evaluator, NO_BOUND, NO_BOUND);
    }
    if (type->kind == TYPE_REAL) {
        return value_described(evaluator, OBJECT_REALS, 0, NULL, 0, NULL);
    }
    if (type->kind == TYPE_GIVEN || type->kind == TYPE_VARIABLE) {
        return given_carrier(evaluator, type);
    }
    Value *parts = heap_allocate(evaluator, type->count, sizeof(Value));
    for (size_t index = 0; parts && index < type->count; index++) {
        parts[index] = evaluator_carrier(evaluator, type->parts[index]);
        if (value_is_stuck(parts[index])) {
            return UNKNOWN;
        }
    }
    ObjectKind kind = type->kind == TYPE_POWER ? OBJECT_POWER : OBJECT_PRODUCT;
    return parts ? value_described(evaluator, kind, 0, parts, type->count, NULL) : UNKNOWN;
}
