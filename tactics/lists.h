/* Lists that grow, and the kernel's lists that they become. machine/terms.h has those of terms. */
#ifndef ZETAC_TACTICS_LISTS_H
#define ZETAC_TACTICS_LISTS_H

#include "machine/terms.h"

static inline void list_add(GPtrArray *list, const void *item)
{
    g_ptr_array_add(list, (gpointer)item);
}

static inline void list_add_theorems(GPtrArray *list, Theorems theorems)
{
    for (size_t i = 0; i < theorems.count; i++) {
        list_add(list, theorems.items[i]);
    }
}

static inline void list_add_once(GPtrArray *list, const void *item)
{
    if (item && !g_ptr_array_find(list, item, NULL)) {
        list_add(list, item);
    }
}

/* The place of `type` in `types`, or their count if it is not there. */
static inline size_t types_find(Types types, const Type *type)
{
    size_t place = 0;
    while (place < types.count && types.items[place] != type) {
        place++;
    }
    return place;
}

static inline bool types_have(Types types, const Type *type)
{
    return types_find(types, type) < types.count;
}

/* A copy of `array`, as a `List` that lives in the store. */
#define LIST_KEPT(List, kernel, array) \
    ((List){kernel_copy(kernel, (array)->pdata, (array)->len, sizeof(gpointer)), (array)->len})

/* Good until the array changes. */
static inline Theorems theorems_view(const GPtrArray *theorems)
{
    return (Theorems){(const Theorem *const *)theorems->pdata, theorems->len};
}

#endif
