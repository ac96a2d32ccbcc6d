/* Lists that grow, and the kernel's lists that they become. */
#ifndef ZETAC_TACTICS_LISTS_H
#define ZETAC_TACTICS_LISTS_H

#include "kernel/kernel.h"

#include <glib.h>

static inline void list_add(GPtrArray *list, const void *item)
{
    g_ptr_array_add(list, (gpointer)item);
}

static inline void list_add_terms(GPtrArray *list, Terms terms)
{
    for (size_t i = 0; i < terms.count; i++) {
        list_add(list, terms.items[i]);
    }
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
static inline size_t types_place(Types types, const Type *type)
{
    size_t place = 0;
    while (place < types.count && types.items[place] != type) {
        place++;
    }
    return place;
}

/* A copy of `array`, as a `List` that lives in the store. */
#define LIST_KEPT(List, kernel, array) \
    ((List){kernel_copy(kernel, (array)->pdata, (array)->len, sizeof(gpointer)), (array)->len})

#endif
