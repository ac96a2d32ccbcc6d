/* Gives the given sets their sizes, from what can be known before the constants are solved. */
#include "analyses/sizing.h"
#include "analyses/stepper/private.h"
#include "notation/specification.h"

enum { ESTIMATOR_FUEL = STEPPER_FUEL / 100, MOST_CHANGES = 256 };

const Term *facts_equate(Terms facts, const Term *term)
{
    for (size_t i = 0; i < facts.count; i++) {
        const Term *fact = facts.items[i];
        for (size_t side = 0; fact->kind == TERM_EQUAL && side < 2; side++) {
            if (fact->operands[side] == term) {
                return fact->operands[1 - side];
            }
        }
    }
    return NULL;
}

Evaluator *estimator_new(Kernel *kernel, Terms facts, Terms constants)
{
    Evaluator *evaluator = evaluator_new(kernel, (Terms){0});
    evaluator_set_fuel(evaluator, ESTIMATOR_FUEL);
    for (size_t i = 0; i < constants.count; i++) {
        evaluator_add_input(evaluator, constants.items[i]);
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < constants.count; i++) {
            const Term *definition = facts_equate(facts, constants.items[i]);
            if (definition && value_is_stuck(evaluator_input(evaluator, i))) {
                Value value = evaluator_run(evaluator, evaluator_compile(evaluator, definition));
                evaluator_set_input(evaluator, i, value);
                changed |= !value_is_stuck(value);
            }
        }
    }
    return evaluator;
}

static int by_declaration(gconstpointer left, gconstpointer right)
{
    uint32_t first = (*(const Term *const *)left)->symbol->id;
    uint32_t second = (*(const Term *const *)right)->symbol->id;
    return (first > second) - (first < second);
}

Terms constants_in(Kernel *kernel, Reach reach)
{
    g_autoptr(GPtrArray) calls = terms_array(reach_constants(kernel, reach));
    g_ptr_array_sort(calls, by_declaration);
    return terms_keep(kernel, calls);
}

/* Fitting. */

typedef struct {
    Evaluator *estimator;
    SetSize *sizes;
    size_t count;
} Fitting;

static bool speaks_of_size(Kernel *kernel, const Term *fact, SetSize size)
{
    const Term *measure = term_unary(kernel, TERM_SIZE, term_carrier(kernel, size.set));
    return size.may_change &&
           term_replace(kernel, fact, measure, term_integer(kernel, size.size)) != fact;
}

static bool is_false(Evaluator *estimator, Routine *fact)
{
    return truth_of(evaluator_run(estimator, fact)) == TRUTH_FALSE;
}

static bool resize(Evaluator *estimator, Routine *fact, SetSize *size, int direction)
{
    evaluator_set_fuel(estimator, ESTIMATOR_FUEL);
    for (int64_t next = (int64_t)size->size + direction;
         next >= 1 && next <= SET_MAX_SIZE && evaluator_fuel(estimator) > 0; next += direction) {
        evaluator_set_size(estimator, size->set, (uint32_t)next);
        if (!is_false(estimator, fact) && evaluator_fuel(estimator) > 0) {
            size->size = (uint32_t)next;
            return true;
        }
    }
    evaluator_set_size(estimator, size->set, size->size);
    return false;
}

static bool mend(Kernel *kernel, Fitting fitting, Code fact)
{
    for (int direction = 1; direction >= -1; direction -= 2) {
        for (size_t i = 0; i < fitting.count; i++) {
            if (speaks_of_size(kernel, fact.term, fitting.sizes[i]) &&
                resize(fitting.estimator, fact.routine, &fitting.sizes[i], direction)) {
                return true;
            }
        }
    }
    return false;
}

/* Whether these sizes are new to `tried`, which then has them. */
static bool note_sizes(GHashTable *tried, Fitting fitting)
{
    GString *key = g_string_new(NULL);
    for (size_t i = 0; i < fitting.count; i++) {
        g_string_append_printf(key, "%u ", fitting.sizes[i].size);
    }
    return g_hash_table_add(tried, g_string_free(key, FALSE));
}

static bool mend_all(Kernel *kernel, Fitting fitting, Terms facts)
{
    g_autoptr(GArray) demands = g_array_new(FALSE, FALSE, sizeof(Code));
    for (size_t i = 0; i < facts.count; i++) {
        bool is_demand = false;
        for (size_t j = 0; !is_demand && j < fitting.count; j++) {
            is_demand = speaks_of_size(kernel, facts.items[i], fitting.sizes[j]);
        }
        if (is_demand) {
            Code demand = {facts.items[i], evaluator_compile(fitting.estimator, facts.items[i])};
            g_array_append_val(demands, demand);
        }
    }
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < demands->len;) {
        Code demand = g_array_index(demands, Code, i++);
        evaluator_set_fuel(fitting.estimator, ESTIMATOR_FUEL);
        if (is_false(fitting.estimator, demand.routine)) {
            if (g_hash_table_size(tried) == MOST_CHANGES || !note_sizes(tried, fitting) ||
                !mend(kernel, fitting, demand)) {
                return false;
            }
            i = 0;
        }
    }
    return true;
}

void sizes_fit(Kernel *kernel, Terms facts, SetSize *sizes, size_t count)
{
    g_autoptr(GPtrArray) conjuncts = g_ptr_array_new();
    for (size_t i = 0; i < facts.count; i++) {
        formula_add_parts(conjuncts, TERM_AND, facts.items[i]);
    }
    Evaluator *estimator = estimator_new(kernel, terms_view(conjuncts),
                                         constants_in(kernel, theory_reach(kernel, facts)));
    g_autofree SetSize *tried = g_memdup2(sizes, count * sizeof *sizes);
    for (size_t i = 0; i < count; i++) {
        evaluator_set_size(estimator, sizes[i].set, sizes[i].size);
    }
    bool fits = mend_all(kernel, (Fitting){estimator, tried, count}, terms_view(conjuncts));
    for (size_t i = 0; fits && i < count; i++) {
        sizes[i] = tried[i];
    }
    evaluator_free(estimator);
}

/* Choosing. */

static SetSize size_of(Kernel *kernel, Evaluator *estimator, Terms facts, const Type *type,
                       uint32_t otherwise)
{
    const Term *set = term_carrier(kernel, type);
    const Term *stated = facts_equate(facts, term_unary(kernel, TERM_SIZE, set));
    Value size = stated ? evaluator_run(estimator, evaluator_compile(estimator, stated)) : UNKNOWN;
    if (value_is_small(size) && small_of(size) > 0 && small_of(size) <= UINT32_MAX) {
        return (SetSize){type, (uint32_t)small_of(size), .may_change = false};
    }
    const Term *listing = facts_equate(facts, set);
    bool is_listed = listing && listing->kind == TERM_DISPLAY && listing->count > 0;
    return (SetSize){type, is_listed ? (uint32_t)listing->count : otherwise, !is_listed};
}

void sizes_choose(Stepper *stepper, Evaluator *estimator, Terms facts, Types given,
                  uint32_t otherwise)
{
    Kernel *kernel = stepper->kernel;
    g_autofree SetSize *chosen = g_new(SetSize, given.count);
    size_t count = 0;
    for (size_t i = 0; i < given.count; i++) {
        if (!given.items[i]->free) {
            chosen[count] = size_of(kernel, estimator, facts, given.items[i], otherwise);
            evaluator_set_size(estimator, given.items[i], chosen[count++].size);
        }
    }
    sizes_fit(kernel, facts, chosen, count);
    const Type **sets = kernel_allocate(kernel, count, sizeof *sets);
    const Term **sizes = kernel_allocate(kernel, count, sizeof *sizes);
    for (size_t i = 0; i < count; i++) {
        evaluator_set_size(estimator, chosen[i].set, chosen[i].size);
        sets[i] = chosen[i].set;
        sizes[i] = term_integer(kernel, chosen[i].size);
    }
    stepper->valuations.sets = (Types){sets, count};
    stepper->valuations.sizes = (Terms){sizes, count};
}
