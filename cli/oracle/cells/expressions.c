#include "cli/oracle/cells/expressions.h"

#include "cli/oracle/cells/literal.h"
#include "evaluator/set.h"
#include "machine/terms.h"

#include <string.h>

enum { BYTES_FOR_A_CELL = 1 << 28, FUEL_FOR_A_CELL = 100000000 };

/* As the printer names elements: ACCT12, ACCT₁₂, or ACCT_12 in B. */
static bool is_printed_element(const Kernel *kernel, const Type *set, const char *word)
{
    if (!g_str_has_prefix(word, set->name) || theory_symbol(kernel, word) ||
        theory_type(kernel, word)) {
        return false;
    }
    const char *digits = word + strlen(set->name);
    digits += *digits == '_' && notation_of(kernel) == NOTATION_B;
    return *digits && strspn(digits, G_CSET_DIGITS "₀₁₂₃₄₅₆₇₈₉") == strlen(digits);
}

/* The given sets, and the generic parameters of the operation. */
static Types element_types(const Columns *columns, Kernel *store)
{
    const Term **terms = kernel_allocate(store, columns->count, sizeof *terms);
    for (size_t i = 0; i < columns->count; i++) {
        terms[i] = columns->items[i].term;
    }
    Types parameters = term_type_variables(store, (Terms){terms, columns->count});
    const Type **types = kernel_allocate(store, columns->count + parameters.count, sizeof *types);
    size_t count = 0;
    for (size_t i = 0; i < columns->count; i++) {
        if (columns->items[i].set) {
            types[count++] = columns->items[i].set;
        }
    }
    for (size_t i = 0; i < parameters.count; i++) {
        types[count++] = parameters.items[i];
    }
    return (Types){types, count};
}

/* `name` is `word` as Z spells it. */
static const Term *element_named(Setting setting, Kernel *store, Types sets, const char *word,
                                 const char *name)
{
    for (size_t i = 0; i < sets.count; i++) {
        const Type *set = sets.items[i];
        if (elements_find(setting.elements, set, word) ||
            is_printed_element(setting.kernel, set, name)) {
            unsigned number = elements_number(setting.elements, set, word);
            return term_make(store, TERM_ELEMENT, set, TERMS(term_integer(store, number)));
        }
    }
    return NULL;
}

/* The Z reader would take ACCT2 for element 2, but the run has its own numbers. */
static void gather_elements(Setting setting, Kernel *store, const char *text, GPtrArray *names,
                            GPtrArray *terms)
{
    Types sets = element_types(setting.columns, store);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const char *at = text; *at;) {
        size_t length = literal_word_length(at);
        g_autofree char *word = g_strndup(at, length);
        at = length > 0 ? at + length : g_utf8_next_char(at);
        if (length == 0 || g_ascii_isdigit(*word) || !g_hash_table_add(seen, g_strdup(word))) {
            continue;
        }
        g_autofree char *name = fragment_word(setting.columns->specification, word);
        const Term *element = name ? element_named(setting, store, sets, word, name) : NULL;
        if (element) {
            g_ptr_array_add(names, (char *)kernel_name(store, name));
            g_ptr_array_add(terms, (Term *)element);
        }
    }
}

const Term *expression_read(Setting setting, Kernel *store, const char *text, const Type *type,
                            char **complaint)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    gather_elements(setting, store, text, names, terms);
    Fragment fragment = {
        .text = text,
        .place = {"cell", 1, 1},
        .names = {(const char *const *)names->pdata, names->len},
        .terms = terms_view(terms),
    };
    Diagnostics *diagnostics = diagnostics_new();
    const Term *term =
        fragment_read(setting.columns->specification, store, fragment, type, diagnostics);
    for (size_t i = 0; !*complaint && i < diagnostics_count(diagnostics); i++) {
        const Diagnostic *diagnostic = diagnostics_get(diagnostics, i);
        if (diagnostic->severity == SEVERITY_ERROR) {
            *complaint = g_strdelimit(g_strdup(diagnostic->message), "\n", ' ');
        }
    }
    diagnostics_free(diagnostics);
    return *complaint ? NULL : term;
}

Evaluator *expression_evaluator(Setting setting, Kernel *store)
{
    Axioms axioms = theory_axioms(store);
    const Term **formulas = kernel_allocate(store, axioms.count, sizeof *formulas);
    for (size_t i = 0; i < axioms.count; i++) {
        formulas[axioms.count - 1 - i] = axioms.items[i]->formula;
    }
    Evaluator *evaluator = evaluator_new(store, (Terms){formulas, axioms.count});
    Types sets = element_types(setting.columns, store);
    for (size_t i = 0; i < sets.count; i++) {
        unsigned named = elements_greatest(setting.elements, sets.items[i]);
        evaluator_set_least_size(evaluator, sets.items[i], MAX(named, 1));
    }
    for (size_t i = 0; i < setting.sizes.sets.count; i++) {
        evaluator_set_size(evaluator, setting.sizes.sets.items[i], setting.sizes.counts[i]);
    }
    for (size_t i = 0; i < setting.columns->count; i++) {
        const Column *column = &setting.columns->items[i];
        Value value = setting.values[i];
        if (column->role != COLUMN_CONSTANT || value_is_stuck(value)) {
            continue;
        }
        if (column->set) {
            evaluator_set_size(evaluator, column->set, (uint32_t)value_count(value));
        } else {
            evaluator_set_input(evaluator, evaluator_add_input(evaluator, column->term), value);
        }
    }
    return evaluator;
}

Value expression_value(Setting setting, Evaluator *target, const char *text, const Type *type,
                       char **complaint)
{
    Kernel *store = kernel_child(setting.kernel, BYTES_FOR_A_CELL);
    const Term *term = expression_read(setting, store, text, type, complaint);
    Value value = UNKNOWN;
    if (term) {
        Evaluator *evaluator = expression_evaluator(setting, store);
        evaluator_set_fuel(evaluator, FUEL_FOR_A_CELL);
        Value computed = evaluator_run(evaluator, evaluator_compile(evaluator, term));
        value = value_copy(target, set_list(evaluator, computed));
        evaluator_free(evaluator);
    }
    kernel_free(store);
    return value;
}
