#include "tactics/language/primitives/naming.h"

#include <string.h>

struct Namer {
    Kernel *kernel;
    GHashTable *taken; /* names, as kernel_name gives them */
};

static void take_all(Namer *namer, Terms variables)
{
    for (size_t i = 0; i < variables.count; i++) {
        namer_take(namer, variables.items[i]);
    }
}

Namer *namer_new(Kernel *kernel, const Goal *goal)
{
    Namer *namer = g_new(Namer, 1);
    *namer = (Namer){kernel, g_hash_table_new(NULL, NULL)};
    take_all(namer, goal->variables);
    take_all(namer, term_variables(kernel, goal_formulas(kernel, goal)));
    return namer;
}

void namer_free(Namer *namer)
{
    g_hash_table_unref(namer->taken);
    g_free(namer);
}

bool namer_take(Namer *namer, const Term *variable)
{
    return g_hash_table_add(namer->taken, (gpointer)variable->name);
}

void namer_release(Namer *namer, const Term *variable)
{
    g_hash_table_remove(namer->taken, variable->name);
}

const Term *namer_invent(Namer *namer, const char *hint, const Type *type)
{
    /* The number goes before any decoration, and replaces that of a term_fresh variable. */
    int stem = (int)strcspn(hint, "'?!%");
    int decoration = (int)strcspn(hint + stem, "%");
    for (unsigned number = 0;; number++) {
        g_autofree char *name =
            g_strdup_printf("%.*s%.0u%.*s", stem, hint, number, decoration, hint + stem);
        if (!theory_symbol(namer->kernel, name) && !theory_type(namer->kernel, name)) {
            const Term *variable = term_variable(namer->kernel, name, type);
            if (!variable || namer_take(namer, variable)) {
                return variable;
            }
        }
    }
}
