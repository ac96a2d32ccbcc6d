#include "cli/project/bounds.h"

#include "analyses/sizing.h"
#include "cli/output/terminal.h"
#include "notation/print.h"
#include "notation/suggest.h"

#include <string.h>

enum { STEPS_FOR_AN_AXIOM = 100000, STEPS_FOR_ALL_AXIOMS = 2000000, BYTES_FOR_AN_AXIOM = 1 << 28 };

/* Up to this size a set's axiom also names its elements, which takes size² inequations. */
enum { MOST_NAMED_ELEMENTS = 16 };

/* (∀ x • x = S1 ∨ x = S2 ∨ …) ∧ S1 ≠ S2 ∧ … */
static const Term *enumeration(Kernel *kernel, const Type *type, unsigned size)
{
    const Term *x = term_variable(kernel, "x", type);
    const Term *elements[MOST_NAMED_ELEMENTS];
    const Term *cases[MOST_NAMED_ELEMENTS];
    const Term *facts[MOST_NAMED_ELEMENTS * MOST_NAMED_ELEMENTS];
    size_t count = 1;
    for (unsigned i = 0; i < size; i++) {
        elements[i] = term_make(kernel, TERM_ELEMENT, type, TERMS(term_integer(kernel, i + 1)));
        cases[i] = term_equation(kernel, x, elements[i]);
        for (unsigned j = 0; j < i; j++) {
            facts[count++] =
                term_unary(kernel, TERM_NOT, term_equation(kernel, elements[j], elements[i]));
        }
    }
    facts[0] =
        term_bind(kernel, TERM_FORALL, TERMS(x), term_join(kernel, TERM_OR, (Terms){cases, size}));
    return term_join(kernel, TERM_AND, (Terms){facts, count});
}

/* S is finite, and # S = size. */
static const Axiom *add_size(Kernel *kernel, const Type *type, unsigned size)
{
    const Term *set = term_carrier(kernel, type);
    const Term *counted =
        term_equation(kernel, term_unary(kernel, TERM_SIZE, set), term_integer(kernel, size));
    const Term *formula =
        term_binary(kernel, TERM_AND, term_unary(kernel, TERM_FINITE, set), counted);
    if (size <= MOST_NAMED_ELEMENTS) {
        formula = term_binary(kernel, TERM_AND, formula, enumeration(kernel, type, size));
    }
    g_autofree char *name = g_strdup_printf("--set-size %s=%u", type->name, size);
    return theory_add_axiom(kernel, name, formula);
}

/* Each given set, with the size that the text states, or else `usual`. In B that gives way to the
 * properties. */
static GArray *given_sets(const Project *project, unsigned usual)
{
    GArray *sets = g_array_new(FALSE, FALSE, sizeof(SetSize));
    bool is_b = notation_of(project->kernel) == NOTATION_B;
    for (size_t i = 0; i < specification_name_count(project->specification); i++) {
        const Term *term = specification_name(project->specification, i).term;
        const Type *type = term && term->kind == TERM_CARRIER ? term->type->parts[0] : NULL;
        if (type && type->kind == TYPE_GIVEN && !type->free) {
            unsigned stated = usual ? specification_set_size(project->specification, type) : 0;
            SetSize size = {type, stated ? stated : usual, is_b && usual && !stated};
            g_array_append_val(sets, size);
        }
    }
    return sets;
}

/* `text` is SET=N, with an N that the options have checked. */
static bool name_size(GArray *sets, const char *text)
{
    g_auto(GStrv) sides = g_strsplit(text, "=", 2);
    g_strstrip(sides[0]);
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (guint i = 0; i < sets->len; i++) {
        SetSize *size = &g_array_index(sets, SetSize, i);
        if (strcmp(size->set->name, sides[0]) == 0) {
            *size = (SetSize){size->set, (uint32_t)g_ascii_strtoull(sides[1], NULL, 10), false};
            return true;
        }
        g_ptr_array_add(known, (void *)size->set->name);
    }
    g_autofree char *advice = suggestion_among(sides[0], known);
    return complain("--set-size %s names no given or deferred set%s", text, advice);
}

static bool add_sizes(Project *project, const Options *options)
{
    Kernel *kernel = project->kernel;
    g_autoptr(GArray) given = given_sets(project, options->set_size);
    for (size_t i = 0; i < options->named_sizes.count; i++) {
        if (!name_size(given, options->named_sizes.items[i])) {
            return false;
        }
    }
    Axioms specified = theory_axioms(kernel);
    const Term **facts = kernel_allocate(kernel, specified.count, sizeof *facts);
    for (size_t i = 0; i < specified.count; i++) {
        facts[i] = specified.items[i]->formula;
    }
    if (given->len > 0 && notation_of(kernel) == NOTATION_B) {
        sizes_fit(kernel, (Terms){facts, specified.count}, &g_array_index(given, SetSize, 0),
                  given->len);
    }
    const Type **sets = kernel_allocate(kernel, given->len, sizeof *sets);
    const Axiom **axioms = kernel_allocate(kernel, given->len, sizeof *axioms);
    unsigned *counts = kernel_allocate(kernel, given->len, sizeof *counts);
    size_t count = 0;
    for (guint i = 0; i < given->len; i++) {
        SetSize size = g_array_index(given, SetSize, i);
        if (size.size > 0) {
            sets[count] = size.set;
            counts[count] = size.size;
            axioms[count++] = add_size(kernel, size.set, size.size);
        }
    }
    project->sizes = (Sizes){{sets, count}, {axioms, count}, counts};
    return true;
}

Fixings bounds_stated_sizes(const Project *project)
{
    Kernel *kernel = project->kernel;
    g_autoptr(GArray) given = given_sets(project, 0);
    const Type **sets = kernel_allocate(kernel, given->len, sizeof *sets);
    const Term **sizes = kernel_allocate(kernel, given->len, sizeof *sizes);
    size_t count = 0;
    for (guint i = 0; i < given->len; i++) {
        const Type *set = g_array_index(given, SetSize, i).set;
        unsigned size = specification_set_size(project->specification, set);
        for (size_t j = 0; j < project->sizes.sets.count; j++) {
            size = project->sizes.sets.items[j] == set ? 0 : size;
        }
        if (size > 0) {
            sets[count] = set;
            sizes[count++] = term_integer(kernel, size);
        }
    }
    return (Fixings){.types = {sets, count}, .sizes = {sizes, count}};
}

/* An equation between constants could be circular, and so make everything provable. */
static bool is_closed(Kernel *kernel, const Term *value, GHashTable *fixed, const char *text)
{
    Reach reach = theory_reach(kernel, TERMS(value));
    for (size_t i = 0; i < reach.symbol_count; i++) {
        const Symbol *symbol = reach.symbols[i];
        if (symbol->kind == SYMBOL_CONSTANT && !g_hash_table_contains(fixed, symbol)) {
            return complain("the value of --let %s depends on %s, which no earlier --let fixes",
                            text, symbol->name);
        }
    }
    return true;
}

static bool add_let(Project *project, const char *text, GHashTable *fixed)
{
    g_auto(GStrv) sides = g_strsplit(text, "=", 2);
    if (g_strv_length(sides) != 2 || !*g_strstrip(sides[0]) || !*g_strstrip(sides[1])) {
        return complain("--let needs NAME=VALUE, not '%s'", text);
    }
    const Term *constant = project_read_term(project, "--let", sides[0], NULL);
    if (!constant) {
        return false;
    }
    if (constant->kind != TERM_CALL || constant->symbol->kind != SYMBOL_CONSTANT ||
        constant->count > 0) {
        return complain("--let needs a constant %s, and %s is not one",
                        notation_of(project->kernel) == NOTATION_B ? "or a scalar parameter"
                                                                   : "of an axiomatic box",
                        sides[0]);
    }
    const Term *value = project_read_term(project, "--let", sides[1], constant->type);
    if (!value || !is_closed(project->kernel, value, fixed, text)) {
        return false;
    }
    if (!g_hash_table_add(fixed, (void *)constant->symbol)) {
        return complain("--let fixes %s twice", sides[0]);
    }
    g_autofree char *shown = print_term(project->kernel, value, MARKUP_UNICODE);
    g_autofree char *name = g_strdup_printf("--let %s=%s", constant->symbol->name, shown);
    return theory_add_axiom(project->kernel, name,
                            term_equation(project->kernel, constant, value)) ||
           complain("--let %s: %s", text, kernel_refusal(project->kernel).reason);
}

/* Everything follows from bounds that contradict the specification. */
static bool respects(const Project *project, const Axiom *axiom, Budget *budget)
{
    Kernel *kernel = kernel_child(project->kernel, BYTES_FOR_AN_AXIOM);
    Budget part = budget_part(budget, STEPS_FOR_AN_AXIOM);
    Calculation truth = calculate(kernel, axiom->formula, project->sizes, &part);
    bool broken = truth.kind == CALCULATION_VALUE && truth.term->kind == TERM_FALSE;
    if (broken) {
        g_autofree char *formula = print_term(kernel, axiom->formula, MARKUP_UNICODE);
        complain("with these bounds the axiom %s is false: %s", axiom->name, formula);
    }
    kernel_free(kernel);
    return !broken;
}

bool bounds_are_asked(const Options *options)
{
    return options->lets.count > 0 || options->named_sizes.count > 0 || options->set_size > 0;
}

bool bounds_add(Project *project, const Options *options)
{
    if (!bounds_are_asked(options)) {
        return true;
    }
    Axioms specified = theory_axioms(project->kernel);
    g_autoptr(GHashTable) fixed = g_hash_table_new(NULL, NULL);
    bool sound = true;
    for (size_t i = 0; sound && i < options->lets.count; i++) {
        sound = add_let(project, options->lets.items[i], fixed);
    }
    sound = sound && add_sizes(project, options);
    Budget budget = budget_for_steps(STEPS_FOR_ALL_AXIOMS);
    for (size_t i = 0; sound && i < specified.count && !budget_is_spent(&budget); i++) {
        sound = respects(project, specified.items[i], &budget);
    }
    return sound;
}

bool bounds_include(const Axiom *axiom)
{
    return g_str_has_prefix(axiom->name, "--");
}
