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
            bool is_listed = size > 0 && size <= MAX_ELEMENTS_SHOWN;
            showing_add(showing, type->name, is_listed ? value_elements(kernel, type, size) : NULL);
        }
    }
    Counterexample result = {
        .verdict = verdict,
        .finder = finder ? kernel_name(kernel, finder) : NULL,
        .names = LIST_KEPT(Names, kernel, showing->names),
        .values = terms_keep(kernel, showing->values),
    };
    g_ptr_array_unref(showing->names);
    g_ptr_array_unref(showing->values);
    return kernel_copy(kernel, &result, 1, sizeof result);
}
