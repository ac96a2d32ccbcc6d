#include "tactics/showing.h"

#include "tactics/counterexample/values.h"
#include "tactics/lists.h"

enum { MAX_ELEMENTS_SHOWN = 1000 };

Showing showing_new(Kernel *kernel)
{
    return (Showing){kernel, g_ptr_array_new(), g_ptr_array_new()};
}

void showing_add(Showing *showing, const char *name, const Term *value)
{
    name = name && value ? kernel_name(showing->kernel, name) : NULL;
    if (name && !g_ptr_array_find(showing->names, name, NULL)) {
        list_add(showing->names, name);
        list_add(showing->values, value);
    }
}

/* A given set as its elements. */
static const Term *list_elements(Kernel *kernel, const Type *type, long size)
{
    if (size == 0 || size > MAX_ELEMENTS_SHOWN) {
        return NULL;
    }
    g_autoptr(GPtrArray) elements = g_ptr_array_new();
    for (long number = 1; number <= size; number++) {
        list_add(elements, value_element(kernel, type, number));
    }
    return term_make(kernel, TERM_DISPLAY, NULL, LIST_KEPT(Terms, kernel, elements));
}

const Counterexample *showing_finish(Showing *showing, const Verdict *verdict, const char *finder)
{
    Kernel *kernel = showing->kernel;
    const Fixings *fixings = model_fixings(verdict->falsifying.model);
    for (size_t i = 0; i < fixings->constants.count; i++) {
        showing_add(showing, fixings->constants.items[i]->symbol->name, fixings->values.items[i]);
    }
    /* A generic parameter is shown as a variable. */
    for (size_t i = 0; i < fixings->types.count; i++) {
        const Type *type = fixings->types.items[i];
        if (type->kind == TYPE_GIVEN) {
            long size = value_long(fixings->sizes.items[i]);
            showing_add(showing, type->name, list_elements(kernel, type, size));
        }
    }
    Counterexample result = {
        .verdict = verdict,
        .finder = finder ? kernel_name(kernel, finder) : NULL,
        .names = LIST_KEPT(Names, kernel, showing->names),
        .values = LIST_KEPT(Terms, kernel, showing->values),
    };
    g_ptr_array_unref(showing->names);
    g_ptr_array_unref(showing->values);
    return kernel_copy(kernel, &result, 1, sizeof result);
}
