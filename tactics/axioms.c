#include "tactics/axioms.h"

#include <glib.h>

struct AxiomIndex {
    GHashTable *by_constant; /* from a symbol to an array of AxiomUse */
    GPtrArray *without_constants;
};

/* A box declares its constants and then its axioms, so it begins after some other's last axiom. */
static uint32_t start_of_last_box(Axioms axioms, Reach reach)
{
    uint32_t latest = 0;
    for (size_t i = 0; i < reach.symbol_count; i++) {
        if (reach.symbols[i]->kind == SYMBOL_CONSTANT) {
            latest = MAX(latest, reach.symbols[i]->id);
        }
    }
    size_t low = 0;
    for (size_t high = axioms.count; low < high;) {
        size_t middle = (low + high) / 2;
        low = axioms.items[middle]->id < latest ? middle + 1 : low;
        high = axioms.items[middle]->id < latest ? high : middle;
    }
    return low > 0 ? axioms.items[low - 1]->id : 0;
}

static void index_axiom(AxiomIndex *index, Kernel *kernel, Axioms all, const Axiom *axiom)
{
    Reach reach = theory_reach(kernel, TERMS(axiom->formula));
    uint32_t start = start_of_last_box(all, reach);
    bool has_constant = false;
    for (size_t i = 0; i < reach.symbol_count; i++) {
        const Symbol *symbol = reach.symbols[i];
        if (symbol->kind != SYMBOL_CONSTANT) {
            continue;
        }
        has_constant = true;
        GArray *entries = g_hash_table_lookup(index->by_constant, symbol);
        if (!entries) {
            entries = g_array_new(false, false, sizeof(AxiomUse));
            g_hash_table_insert(index->by_constant, (gpointer)symbol, entries);
        }
        AxiomUse entry = {axiom, symbol->id >= start};
        g_array_append_val(entries, entry);
    }
    if (!has_constant) {
        g_ptr_array_add(index->without_constants, (gpointer)axiom);
    }
}

AxiomIndex *axiom_index_new(Kernel *kernel)
{
    Axioms axioms = theory_axioms(kernel);
    AxiomIndex *index = g_rc_box_new(AxiomIndex);
    *index = (AxiomIndex){g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
                          g_ptr_array_new()};
    for (size_t i = 0; i < axioms.count; i++) {
        if (!axioms.items[i]->owner) {
            index_axiom(index, kernel, axioms, axioms.items[i]);
        }
    }
    return index;
}

AxiomIndex *axiom_index_acquire(AxiomIndex *index)
{
    return g_rc_box_acquire(index);
}

static void clear_index(void *pointer)
{
    AxiomIndex *index = pointer;
    g_hash_table_unref(index->by_constant);
    g_ptr_array_unref(index->without_constants);
}

void axiom_index_release(AxiomIndex *index)
{
    g_rc_box_release_full(index, clear_index);
}

AxiomUses axiom_index_uses(const AxiomIndex *index, const Symbol *constant)
{
    const GArray *entries = g_hash_table_lookup(index->by_constant, constant);
    return entries ? (AxiomUses){&g_array_index(entries, AxiomUse, 0), entries->len}
                   : (AxiomUses){0};
}

Axioms axiom_index_without_constants(const AxiomIndex *index)
{
    const GPtrArray *axioms = index->without_constants;
    return (Axioms){(const Axiom *const *)axioms->pdata, axioms->len};
}
