#include "analyses/data/forced.h"

#include "analyses/conjunct.h"
#include "machine/terms.h"

enum { MAX_NESTING = 50 };

typedef struct {
    Kernel *kernel;
    Situation *situation;
    const Specification *specification;
    GPtrArray *taken;   /* the variables in use */
    GHashTable *values; /* from a closed term to its value, or to itself if it has none */
    unsigned nesting;
} Forcer;

static bool follow(Forcer *forcer, Conjunct whole, bool may_fail);

/* NULL if the term has a variable with no value. */
static const Term *value_of(Forcer *forcer, const Term *term)
{
    const Term *instance = situation_instance(forcer->situation, term);
    if (!instance || instance->variables) {
        return NULL;
    }
    const Term *value = g_hash_table_lookup(forcer->values, instance);
    if (!value) {
        value = situation_value(forcer->situation, instance);
        value = value ? value : instance;
        g_hash_table_insert(forcer->values, (void *)instance, (void *)value);
    }
    return value;
}

static bool has_truth(Forcer *forcer, const Term *formula, bool truth)
{
    return value_of(forcer, formula) == term_truth(forcer->kernel, truth);
}

/* A tuple that is not written out is evaluated once, and not for each part. */
static void equate(Forcer *forcer, const Term *side, const Term *other, bool is_evaluated)
{
    bool is_open =
        side->kind == TERM_VARIABLE && !g_ptr_array_find(forcer->situation->variables, side, NULL);
    if (!is_evaluated && (is_open || (side->kind == TERM_TUPLE && other->kind != TERM_TUPLE))) {
        other = value_of(forcer, other);
        is_evaluated = true;
    }
    if (other && is_open) {
        situation_set(forcer->situation, side, other);
    }
    for (size_t i = 0; other && side->kind == TERM_TUPLE && i < side->count; i++) {
        equate(forcer, side->operands[i], term_select(forcer->kernel, other, i), is_evaluated);
    }
}

/* Sets the values on which all cases agree that can hold. */
static void follow_cases(Forcer *forcer, Conjunct disjunction)
{
    Situation *situation = forcer->situation;
    g_autoptr(GArray) cases = g_array_new(FALSE, FALSE, sizeof(Conjunct));
    conjunct_split(forcer->kernel, forcer->specification, disjunction, TERM_OR, cases);
    size_t mark = situation_mark(situation);
    Values common = {0};
    g_autofree bool *disputed = NULL;
    for (guint i = 0; i < cases->len; i++) {
        bool can_hold = follow(forcer, g_array_index(cases, Conjunct, i), true);
        if (can_hold && !disputed) {
            common = situation_since(situation, mark);
            disputed = g_new0(bool, common.variables.count + 1);
        }
        for (size_t j = 0; can_hold && j < common.variables.count; j++) {
            disputed[j] |=
                situation_instance(situation, common.variables.items[j]) != common.values.items[j];
        }
        situation_release(situation, mark);
    }
    for (size_t j = 0; j < common.variables.count; j++) {
        /* A case's own bound variables get new names each time that it is followed. */
        if (!disputed[j] && term_occurs(common.variables.items[j], disjunction.formula)) {
            situation_set(situation, common.variables.items[j], common.values.items[j]);
        }
    }
}

/* Gives true if it has added the parts of `part` to `parts`, and so has done with it. */
static bool follow_part(Forcer *forcer, Conjunct part, GArray *parts)
{
    const Term *formula = part.formula;
    if (formula->kind == TERM_EQUAL) {
        equate(forcer, formula->operands[0], formula->operands[1], false);
        equate(forcer, formula->operands[1], formula->operands[0], false);
        return false;
    }
    const Term *instance = situation_instance(forcer->situation, formula);
    if (!instance || !instance->variables) {
        return false;
    }
    if (formula->kind == TERM_EXISTS) {
        part = conjunct_open(forcer->kernel, forcer->specification, part, forcer->taken);
    } else if (formula->kind == TERM_IMPLIES && has_truth(forcer, formula->operands[0], true)) {
        part = conjunct_operand(part, 1);
    } else {
        if (formula->kind == TERM_OR) {
            follow_cases(forcer, part);
        }
        return false;
    }
    conjunct_split(forcer->kernel, forcer->specification, part, TERM_AND, parts);
    return true;
}

static bool has_false_part(Forcer *forcer, const GArray *parts)
{
    bool found = false;
    for (guint i = 0; i < parts->len && !found; i++) {
        found = has_truth(forcer, g_array_index(parts, Conjunct, i).formula, false);
    }
    return found;
}

/* Sets the values that `whole` forces. If it may fail, gives false on seeing that it does. */
static bool follow(Forcer *forcer, Conjunct whole, bool may_fail)
{
    Situation *situation = forcer->situation;
    if (forcer->nesting == MAX_NESTING || !whole.formula) {
        return true;
    }
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Conjunct));
    conjunct_split(forcer->kernel, forcer->specification, whole, TERM_AND, parts);
    g_autoptr(GHashTable) opened = g_hash_table_new(NULL, NULL);
    for (size_t mark = SIZE_MAX; mark != situation_mark(situation);) {
        if (may_fail && has_false_part(forcer, parts)) {
            return false;
        }
        mark = situation_mark(situation);
        forcer->nesting++;
        for (guint i = 0; i < parts->len && budget_spend(situation->budget, 2); i++) {
            Conjunct part = g_array_index(parts, Conjunct, i);
            if (part.formula && !g_hash_table_contains(opened, part.formula) &&
                follow_part(forcer, part, parts)) {
                g_hash_table_add(opened, (void *)part.formula);
            }
        }
        forcer->nesting--;
    }
    return true;
}

Terms forced_values(Situation *situation, const Specification *specification, const Term *formula,
                    Terms variables)
{
    Kernel *kernel = situation->kernel;
    g_autoptr(GPtrArray) taken = g_ptr_array_copy(situation->variables, NULL, NULL);
    terms_extend(taken, variables);
    g_autoptr(GHashTable) values = g_hash_table_new(NULL, NULL);
    Forcer forcer = {kernel, situation, specification, taken, .values = values};
    size_t mark = situation_mark(situation);
    follow(&forcer, conjunct_generated(formula), false);
    const Term **forced = kernel_allocate(kernel, variables.count, sizeof *forced);
    for (size_t i = 0; i < variables.count; i++) {
        const Term *instance = situation_instance(situation, variables.items[i]);
        forced[i] = instance == variables.items[i] ? NULL : instance;
    }
    situation_release(situation, mark);
    return (Terms){forced, variables.count};
}
