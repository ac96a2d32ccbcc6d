#include "tactics/counterexample/construction/sketch.h"

#include "tactics/counterexample/values.h"
#include "tactics/lists.h"

enum { VARIABLES_A_STEP = 8, STEPS_AN_INSTANCE = 2 };

typedef struct {
    const Term *variable;
    const Term *value; /* or NULL */
    Reasons reasons;
} Cell;

typedef LIST(Cell *) Cells;

struct Sketch {
    Trial *trial;
    Kernel *kernel;
    GHashTable *cells;     /* from a variable */
    GHashTable *variables; /* from a term to its Cells */
    GPtrArray *filled;     /* cells, in order */
};

void reasons_add(Reasons *reasons, const Reasons *more)
{
    for (size_t i = 0; i < G_N_ELEMENTS(reasons->words); i++) {
        reasons->words[i] |= more->words[i];
    }
}

void reasons_set(Reasons *reasons, size_t decision, bool present)
{
    uint64_t *word = &reasons->words[decision / DECISIONS_A_WORD];
    uint64_t bit = UINT64_C(1) << decision % DECISIONS_A_WORD;
    *word = present ? *word | bit : *word & ~bit;
}

bool reasons_have(const Reasons *reasons, size_t decision)
{
    return reasons->words[decision / DECISIONS_A_WORD] >> decision % DECISIONS_A_WORD & 1;
}

Sketch *sketch_new(Trial *trial)
{
    Sketch *sketch = g_new(Sketch, 1);
    *sketch = (Sketch){
        .trial = trial,
        .kernel = trial->question->kernel,
        .cells = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .variables = g_hash_table_new(NULL, NULL),
        .filled = g_ptr_array_new(),
    };
    return sketch;
}

void sketch_free(Sketch *sketch)
{
    g_hash_table_unref(sketch->cells);
    g_hash_table_unref(sketch->variables);
    g_ptr_array_unref(sketch->filled);
    g_free(sketch);
}

static Cell *cell_of(Sketch *sketch, const Term *variable)
{
    Cell *cell = g_hash_table_lookup(sketch->cells, variable);
    if (!cell) {
        cell = g_new0(Cell, 1);
        cell->variable = variable;
        g_hash_table_insert(sketch->cells, (gpointer)variable, cell);
    }
    return cell;
}

static Cells cells_in(Sketch *sketch, const Term *term)
{
    if (!term || !term->variables) {
        return (Cells){0};
    }
    Cells *known = g_hash_table_lookup(sketch->variables, term);
    if (!known) {
        Terms variables = term_variables(sketch->kernel, TERMS(term));
        Cell **cells = kernel_allocate(sketch->kernel, variables.count, sizeof *cells);
        for (size_t i = 0; i < variables.count; i++) {
            cells[i] = cell_of(sketch, variables.items[i]);
        }
        known = kernel_copy(sketch->kernel, &(Cells){cells, variables.count}, 1, sizeof *known);
        g_hash_table_insert(sketch->variables, (gpointer)term, known);
    }
    return *known;
}

const Term *sketch_blank(Sketch *sketch, const Type *type)
{
    if (!type_is_tuple(type)) {
        return term_fresh(sketch->kernel, "v", type);
    }
    const Term **parts = kernel_allocate(sketch->kernel, type->count, sizeof *parts);
    for (size_t i = 0; i < type->count; i++) {
        parts[i] = sketch_blank(sketch, type->parts[i]);
    }
    return term_make(sketch->kernel, TERM_TUPLE, type, (Terms){parts, type->count});
}

/* Any gap will do if `wanted` is NULL. Values may share their parts many times over, so a spent
 * budget ends the search. */
static const Term *find_gap(Sketch *sketch, const Term *term, const Term *wanted)
{
    Cells cells = cells_in(sketch, term);
    if (cells.count > 1 && !budget_spend(sketch->trial->budget, cells.count / VARIABLES_A_STEP)) {
        return wanted ? wanted : cells.items[0]->variable;
    }
    const Term *gap = NULL;
    for (size_t i = 0; i < cells.count && !gap; i++) {
        const Cell *cell = cells.items[i];
        if (cell->value) {
            gap = find_gap(sketch, cell->value, wanted);
        } else if (!wanted || cell->variable == wanted) {
            gap = cell->variable;
        }
    }
    return gap;
}

const Term *sketch_gap(Sketch *sketch, const Term *term)
{
    return find_gap(sketch, term, NULL);
}

bool sketch_waits_for(Sketch *sketch, const Term *term, const Term *variable)
{
    return find_gap(sketch, term, variable);
}

bool sketch_fill(Sketch *sketch, const Term *variable, const Term *value, const Reasons *reasons)
{
    if (!value || sketch_waits_for(sketch, value, variable)) {
        return false;
    }
    Cell *cell = cell_of(sketch, variable);
    cell->value = value;
    cell->reasons = *reasons;
    list_add(sketch->filled, cell);
    return true;
}

size_t sketch_mark(const Sketch *sketch)
{
    return sketch->filled->len;
}

void sketch_rub_out(Sketch *sketch, size_t mark)
{
    while (sketch->filled->len > mark) {
        Cell *cell = g_ptr_array_remove_index(sketch->filled, sketch->filled->len - 1);
        cell->value = NULL;
    }
}

static bool is_built_from_parts(const Term *term)
{
    return term->kind == TERM_TUPLE || term->kind == TERM_NUMBER || term->kind == TERM_ELEMENT ||
           value_constructor(term);
}

/* A constant function stays as it is written, since a law speaks of that form. */
static const Term *evaluated(Sketch *sketch, const Term *term)
{
    bool plain =
        !term || term->variables || is_built_from_parts(term) || term->kind == TERM_PRODUCT;
    const Theorem *equation = plain ? NULL : trial_glance(sketch->trial, term).equation;
    return equation ? theorem_formula(equation)->operands[1] : term;
}

const Term *sketch_instance(Sketch *sketch, const Term *term, Reasons *reasons)
{
    Cells cells = cells_in(sketch, term);
    if (cells.count == 0 ||
        !budget_spend(sketch->trial->budget, STEPS_AN_INSTANCE + cells.count / 2)) {
        return term;
    }
    g_autofree const Term **variables = g_new(const Term *, cells.count);
    g_autofree const Term **values = g_new(const Term *, cells.count);
    size_t count = 0;
    for (size_t i = 0; i < cells.count; i++) {
        const Cell *cell = cells.items[i];
        if (cell->value) {
            reasons_add(reasons, &cell->reasons);
            variables[count] = cell->variable;
            values[count++] = evaluated(sketch, sketch_instance(sketch, cell->value, reasons));
        }
    }
    if (count == 0 || term->kind == TERM_VARIABLE) {
        return count == 0 ? term : values[0];
    }
    Substitution filled = {.variables = {variables, count}, .values = {values, count}};
    return term_substitute(sketch->kernel, term, filled);
}

const Term *sketch_outline(Sketch *sketch, const Term *term, Reasons *reasons)
{
    while (term->kind == TERM_VARIABLE) {
        const Cell *cell = cell_of(sketch, term);
        if (!cell->value) {
            return term;
        }
        reasons_add(reasons, &cell->reasons);
        term = cell->value;
    }
    if (term->kind == TERM_SELECT) {
        const Term *whole = sketch_outline(sketch, term->operands[0], reasons);
        if (whole->kind == TERM_TUPLE) {
            return sketch_outline(sketch, whole->operands[term->index], reasons);
        }
    }
    if (is_built_from_parts(term) || term->kind == TERM_DISPLAY || sketch_gap(sketch, term)) {
        return term;
    }
    const Term *value = evaluated(sketch, sketch_instance(sketch, term, reasons));
    return value ? value : term;
}
