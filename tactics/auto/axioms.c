/* An axiom is relevant once the problem mentions one of its constants. Its own constants then make
 * others relevant, at a greater distance. An axiom that introduces a constant seldom says anything
 * new of the earlier ones that it uses, so only a wide problem has it for their sake. */
#include "tactics/auto/private.h"

enum { LONGEST_SHORT_TABLE = 12 };

struct AxiomIndex {
    GHashTable *by_constant; /* from a symbol to an array of Entry */
    GPtrArray *without_constants;
    size_t count; /* of all the axioms */
};

typedef struct {
    const Axiom *axiom;
    bool is_subject; /* the constant is of the last box that the axiom speaks of */
} Entry;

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
            entries = g_array_new(false, false, sizeof(Entry));
            g_hash_table_insert(index->by_constant, (gpointer)symbol, entries);
        }
        Entry entry = {axiom, symbol->id >= start};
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
                          g_ptr_array_new(), axioms.count};
    for (size_t i = 0; i < axioms.count; i++) {
        if (!axioms.items[i]->owner) {
            index_axiom(index, kernel, axioms, axioms.items[i]);
        }
    }
    return index;
}

AxiomIndex *axiom_index_for(const Prover *prover)
{
    bool serves = prover->axioms && prover->axioms->count == theory_axioms(prover->kernel).count;
    return serves ? g_rc_box_acquire(prover->axioms) : axiom_index_new(prover->kernel);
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

static bool is_shunned(const Prover *prover, const Axiom *axiom)
{
    return prover_shuns(prover, (Axioms){&axiom, 1});
}

Axioms axiom_index_introducing(const AxiomIndex *index, const Prover *prover,
                               const Symbol *constant)
{
    const GArray *entries = g_hash_table_lookup(index->by_constant, constant);
    const Axiom **axioms =
        kernel_allocate(prover->kernel, entries ? entries->len : 0, sizeof *axioms);
    size_t count = 0;
    for (guint i = 0; entries && i < entries->len; i++) {
        Entry entry = g_array_index(entries, Entry, i);
        if (entry.is_subject && !is_shunned(prover, entry.axiom)) {
            axioms[count++] = entry.axiom;
        }
    }
    return (Axioms){axioms, count};
}

static bool share_a_type(Types first, Types second)
{
    for (size_t i = 0; i < first.count; i++) {
        for (size_t j = 0; j < second.count; j++) {
            if (first.items[i] == second.items[j]) {
                return true;
            }
        }
    }
    return false;
}

/* The goal `false` mentions nothing, and any axiom may be part of a contradiction. */
static void assume_all(Normaliser *normaliser)
{
    Axioms axioms = prover_axioms(normaliser->prover);
    for (size_t i = 0; i < axioms.count; i++) {
        const Theorem *axiom = rule_axiom(normaliser->kernel, axioms.items[i]);
        if (!axioms.items[i]->owner && !is_generic_fact(axiom)) {
            clauses_assume(normaliser, axiom);
        }
    }
}

void axioms_for_types(Normaliser *normaliser, Terms goal)
{
    Kernel *kernel = normaliser->kernel;
    if (normaliser->axioms &&
        (goal.count == 0 || (goal.count == 1 && goal.items[0]->kind == TERM_FALSE))) {
        assume_all(normaliser);
        return;
    }
    if (!normaliser->axioms || normaliser->axioms->without_constants->len == 0) {
        return;
    }
    Types given = theory_reach(kernel, goal).given;
    const GPtrArray *axioms = normaliser->axioms->without_constants;
    for (guint i = 0; i < axioms->len; i++) {
        const Axiom *axiom = axioms->pdata[i];
        if (!is_shunned(normaliser->prover, axiom) &&
            share_a_type(given, theory_reach(kernel, TERMS(axiom->formula)).given)) {
            clauses_assume(normaliser, rule_axiom(kernel, axiom));
        }
    }
}

/* Whether the formula begins by quantifying over values of the types of `values`. */
static bool ranges_over(const Term *formula, Terms values)
{
    for (size_t i = 0; i < values.count; i++) {
        if (formula->kind != TERM_FORALL || formula->bound != values.items[i]->type) {
            return false;
        }
        formula = formula->operands[0];
    }
    return values.count > 0;
}

/* A generic axiom begins with its generic parameters, for which `call` has the sets. */
static void assume_generic(Normaliser *normaliser, const Theorem *axiom, const Term *call)
{
    Kernel *kernel = normaliser->kernel;
    Theorems instances = generic_instances(kernel, axiom, TERMS(call));
    for (size_t i = 0; i < instances.count; i++) {
        const Theorem *instance = instances.items[i];
        if (instance && ranges_over(theorem_formula(instance), term_operands(call))) {
            instance = rule_specialise(kernel, instance, term_operands(call));
        }
        clauses_assume(normaliser, instance);
    }
}

/* Such an equation brings a case for each entry, and the constant's declaration is often enough. */
static bool is_long_table(const Term *formula)
{
    return formula->kind == TERM_EQUAL && formula->operands[1]->kind == TERM_DISPLAY &&
           formula->operands[1]->count > LONGEST_SHORT_TABLE;
}

void axioms_for_constant(Normaliser *normaliser, const Term *call)
{
    Kernel *kernel = normaliser->kernel;
    if (!normaliser->axioms || call->kind != TERM_CALL || normaliser->distance >= MAX_DISTANCE) {
        return;
    }
    normaliser->distance++;
    const GArray *entries = g_hash_table_lookup(normaliser->axioms->by_constant, call->symbol);
    for (guint i = 0; entries && i < entries->len; i++) {
        Entry entry = g_array_index(entries, Entry, i);
        if (is_shunned(normaliser->prover, entry.axiom) ||
            ((!entry.is_subject || is_long_table(entry.axiom->formula)) &&
             omit_if_narrow(normaliser))) {
            continue;
        }
        const Theorem *axiom = rule_axiom(kernel, entry.axiom);
        if (is_generic_fact(axiom)) {
            assume_generic(normaliser, axiom, call);
        } else {
            clauses_assume(normaliser, axiom);
        }
    }
    normaliser->distance--;
}
