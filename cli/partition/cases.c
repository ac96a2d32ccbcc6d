#include "cli/partition/cases.h"

#include "analyses/branch.h"
#include "analyses/conjunct.h"
#include "cli/batch/decide.h"
#include "cli/output/json.h"
#include "cli/output/sheet.h"
#include "cli/partition/result.h"
#include "machine/variables.h"
#include "tactics/auto.h"

/* Conditions. */

enum { STEPS_TO_SETTLE = 20000, STEPS_FOR_A_TABLE = 5000000 };

typedef struct {
    const Plan *plan;
    Terms variables; /* one for each row after the heading; the last row is for what has none */
    Budget *budget;
} Layout;

static GArray *conjuncts_of(const Plan *plan, const Term *formula)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(Conjunct));
    conjunct_split(plan->kernel, plan->decider->project->specification, conjunct_generated(formula),
                   TERM_AND, parts);
    return parts;
}

/* A conjunct is about the results that it mentions; failing those its inputs; or else the state.
 * In B a substitution tells the results. */
static void add_conjunct(const Layout *layout, Grid *grid, const Term *formula)
{
    Kernel *kernel = layout->plan->kernel;
    const Operation *operation = layout->plan->operation;
    Terms subjects = operation_results(kernel, operation);
    if (operation->body && variables_occur(subjects, formula)) {
        return;
    }
    subjects = variables_occur(subjects, formula) ? subjects : operation->inputs;
    subjects = variables_occur(subjects, formula) ? subjects : layout->variables;
    const Term *shown = operation->body ? branch_condition(kernel, operation, formula) : formula;
    g_autofree char *text = print_term(kernel, shown, layout->plan->markup);
    for (size_t i = 0; i < layout->variables.count; i++) {
        const Term *variable = layout->variables.items[i];
        if (variables_find(subjects, variable->name) && term_occurs(variable, formula)) {
            grid_add_formula(grid, 1 + i, text);
        }
    }
    if (!variables_occur(subjects, formula)) {
        grid_add_formula(grid, 1 + layout->variables.count, text);
    }
}

static bool has_cases(const Term *term)
{
    bool found = term->kind == TERM_OR || term->kind == TERM_IMPLIES || term->kind == TERM_IFF ||
                 term->kind == TERM_IF || term->kind == TERM_EXISTS ||
                 (term->kind == TERM_NOT && term->operands[0]->kind == TERM_AND);
    for (size_t i = 0; !found && !term_is_binder(term) && i < term->count; i++) {
        found = has_cases(term->operands[i]);
    }
    return found;
}

/* Whether `formula` has cases, and what the class adds is proved to make one of them hold. */
static bool is_settled(const Layout *layout, const Term *formula, const Term *known)
{
    const Plan *plan = layout->plan;
    if (!has_cases(formula)) {
        return false;
    }
    Kernel *scratch = kernel_child(plan->kernel, BYTES_FOR_A_GOAL);
    Prover prover = decider_prover(plan->decider, scratch, plan->operation->name, layout->budget);
    AutoOptions options = {.effort = EFFORT_ALONE, .without_axioms = true};
    bool proved = auto_within(&prover, SEQUENT(antecedent(known), consequent(formula)), options,
                              STEPS_TO_SETTLE);
    kernel_free(scratch);
    return proved;
}

static bool is_vacuous(const Term *formula)
{
    return formula->kind == TERM_TRUE ||
           (formula->kind == TERM_MEMBER && term_is_carrier(formula->operands[1]));
}

/* What the class keeps of the operation, and then what it adds. */
static void add_conditions(const Layout *layout, Grid *grid, const TestClass *leaf)
{
    g_autoptr(GArray) own = conjuncts_of(layout->plan, leaf->summary);
    g_autoptr(GArray) all = conjuncts_of(layout->plan, leaf->predicate);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < own->len; i++) {
        g_hash_table_add(seen, (void *)g_array_index(own, Conjunct, i).formula);
    }
    const Term *known = leaf->summary;
    for (guint i = 0; i < all->len; i++) {
        const Term *formula = g_array_index(all, Conjunct, i).formula;
        known = has_cases(formula) ? known
                                   : term_binary(layout->plan->kernel, TERM_AND, known, formula);
    }
    for (guint i = 0; i < all->len; i++) {
        const Term *formula = g_array_index(all, Conjunct, i).formula;
        if (!is_vacuous(formula) && g_hash_table_add(seen, (void *)formula) &&
            !is_settled(layout, formula, known)) {
            add_conjunct(layout, grid, formula);
        }
    }
    for (guint i = 0; i < own->len; i++) {
        const Term *formula = g_array_index(own, Conjunct, i).formula;
        if (!is_vacuous(formula)) {
            add_conjunct(layout, grid, formula);
        }
    }
}

static void add_name(Grid *grid, size_t row, const char *name, const Plan *plan)
{
    if (plan->operation->body && g_str_has_suffix(name, "'")) {
        g_autofree char *words = g_strdup_printf("%.*s after", (int)strlen(name) - 1, name);
        grid_add_words(grid, row, words);
        return;
    }
    g_autofree char *text = print_name(plan->kernel, name, plan->markup);
    grid_add_formula(grid, row, text);
}

static void add_heading(Grid *grid, const json_t *class)
{
    grid_add_column(grid);
    Fate fate = class_fate(class);
    const char *remark = fate == FATE_FEASIBLE ? json_text(class, "role") : fate_names[fate];
    g_autofree char *words = g_strdup_printf("%s (%s)", json_text(class, "name"), remark);
    grid_add_words(grid, 0, g_str_equal(remark, "valid") ? json_text(class, "name") : words);
}

static void add_substitution(Grid *grid, size_t row, const json_t *class)
{
    const char *text = json_text(class, "substitution");
    g_auto(GStrv) steps = g_strsplit(text ? text : "", " || ", 0);
    for (char **step = steps; *step; step++) {
        g_autofree char *line = g_strconcat(*step, step[1] ? " ||" : "", NULL);
        grid_add_words(grid, row, line);
    }
}

static void write_conditions(GridWriter *writer, const Plan *plan, const json_t *classes)
{
    Kernel *kernel = plan->kernel;
    Budget budget = budget_for_steps(STEPS_FOR_A_TABLE);
    bool is_b = plan->operation->body != NULL;
    Layout layout = {
        plan,
        variables_union(kernel, data_given_variables(kernel, plan->operation),
                        is_b ? (Terms){0} : operation_results(kernel, plan->operation)),
        &budget};
    g_autoptr(Grid) grid = grid_new(layout.variables.count + (is_b ? 3 : 2));
    grid_add_column(grid);
    grid_add_words(grid, 0, "Class");
    for (size_t i = 0; i < layout.variables.count; i++) {
        add_name(grid, 1 + i, layout.variables.items[i]->name, plan);
    }
    grid_add_words(grid, 1 + layout.variables.count, "constants");
    if (is_b) {
        grid_add_words(grid, 2 + layout.variables.count, "does");
    }
    for (size_t i = 0; i < json_array_size(classes); i++) {
        const json_t *class = json_array_get(classes, i);
        if (class_fate(class) != FATE_INFEASIBLE) {
            add_heading(grid, class);
            add_conditions(&layout, grid, plan->partition->leaves.items[i]);
            add_substitution(grid, 2 + layout.variables.count, class);
        }
    }
    grid_write(writer, grid);
}

/* Data. */

/* The constants that any row fixes, and then the variables. It borrows the names. */
static GPtrArray *names_of(const json_t *result)
{
    json_auto_t *variables = json_copy(json_object_get(result, "given"));
    json_array_extend(variables, json_object_get(result, "results"));
    GPtrArray *names = g_ptr_array_new();
    size_t index = 0;
    const json_t *item = NULL;
    json_array_foreach (json_object_get(result, "classes"), index, item) {
        const json_t *data = json_object_get(item, "data");
        for (size_t i = 0; i < json_array_size(data); i++) {
            const char *name = NULL;
            const json_t *value = NULL;
            json_object_foreach (json_array_get(data, i), name, value) {
                if (!json_has_text(variables, name) &&
                    !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL)) {
                    g_ptr_array_add(names, (void *)name);
                }
            }
        }
    }
    json_array_foreach (variables, index, item) {
        g_ptr_array_add(names, (void *)json_string_value(item));
    }
    return names;
}

static bool is_unchanged(const json_t *values, const char *name)
{
    g_autofree char *before = g_strndup(name, strlen(name) - 1);
    return g_str_has_suffix(name, "'") &&
           json_equal(json_object_get(values, name), json_object_get(values, before));
}

static void add_values(Grid *grid, const GPtrArray *names, const json_t *class, size_t row)
{
    const json_t *notes = json_array_get(json_object_get(class, "rows"), row);
    const json_t *values = json_object_get(notes, "typeset");
    values = values ? values : json_array_get(json_object_get(class, "data"), row);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        const char *mark = row_mark(notes, name);
        if (!mark && is_unchanged(values, name)) {
            grid_add_words(grid, 1 + i, "unchanged");
        } else if (json_text(values, name)) {
            grid_add_formula(grid, 1 + i, json_text(values, name));
        }
        if (mark) {
            grid_add_words(grid, 1 + i, mark);
        }
    }
}

static void write_data(GridWriter *writer, const Plan *plan, const json_t *result)
{
    g_autoptr(GPtrArray) names = names_of(result);
    g_autoptr(Grid) grid = grid_new(1 + names->len);
    grid_add_column(grid);
    grid_add_words(grid, 0, "Data");
    for (guint i = 0; i < names->len; i++) {
        add_name(grid, 1 + i, names->pdata[i], plan);
    }
    size_t index = 0;
    const json_t *class = NULL;
    json_array_foreach (json_object_get(result, "classes"), index, class) {
        for (size_t row = 0; row < json_length(class, "data"); row++) {
            add_heading(grid, class);
            add_values(grid, names, class, row);
        }
    }
    grid_write(writer, grid);
}

void cases_write_tables(GridWriter *writer, const Plan *plan, const json_t *result)
{
    grid_write_title(writer, json_text(result, "name"));
    write_conditions(writer, plan, json_object_get(result, "classes"));
    write_data(writer, plan, result);
    g_autofree char *verdicts =
        g_strdup_printf("Completeness is %s, and disjointness is %s.",
                        json_text(result, "complete"), json_text(result, "disjoint"));
    grid_write_remark(writer, verdicts);
}

static void write_run(const GPtrArray *names, const json_t *class, size_t row)
{
    const json_t *values = json_array_get(json_object_get(class, "data"), row);
    const json_t *notes = json_array_get(json_object_get(class, "rows"), row);
    g_autoptr(GString) open = g_string_new(NULL);
    g_autofree const char **cells = g_new(const char *, names->len + 2);
    cells[0] = json_text(class, "name");
    for (guint i = 0; i < names->len; i++) {
        cells[1 + i] = json_text(values, names->pdata[i]);
        if (row_mark(notes, names->pdata[i])) {
            g_string_append_printf(open, "%s%s", open->len > 0 ? " " : "",
                                   (const char *)names->pdata[i]);
        }
    }
    cells[1 + names->len] = open->str;
    sheet_write_row(stdout, (Names){cells, names->len + 2});
}

/* No Z name is in brackets, and the oracle passes over a column whose heading is. That suits a
 * generic parameter too, which it takes for a given set. */
void cases_write_sheet(const Plan *plan, const json_t *result)
{
    g_autoptr(GPtrArray) names = names_of(result);
    g_autoptr(GPtrArray) headings = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(headings, g_strdup("(class)"));
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        bool is_generic = variables_find(plan->operation->generics, name) != NULL;
        g_ptr_array_add(headings, is_generic ? g_strdup_printf("(%s)", name) : g_strdup(name));
    }
    g_ptr_array_add(headings, g_strdup("(open)"));
    sheet_write_row(stdout, (Names){(const char *const *)headings->pdata, headings->len});
    size_t index = 0;
    const json_t *class = NULL;
    json_array_foreach (json_object_get(result, "classes"), index, class) {
        for (size_t row = 0; row < json_length(class, "data"); row++) {
            write_run(names, class, row);
        }
    }
}
