#include "cli/results/witness.h"

#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "notation/print.h"

#include <string.h>

enum { MAX_CULPRITS_SHOWN = 8, MAX_FORMULA_SHOWN = 300, MAX_COLUMN_WIDTH = 32, COLUMN_GAP = 3 };

static const char *const cause_keys[] = {
    [CAUSE_BROKEN] = "broken",
    [CAUSE_OUTSIDE] = "outside",
    [CAUSE_CLASH] = "clash",
};

static void add_infinite_sets(json_t *entry, const Fixings *fixings)
{
    json_auto_t *names = json_array();
    for (size_t i = 0; i < fixings->types.count; i++) {
        if (mpq_sgn(fixings->sizes.items[i]->number) == 0) {
            json_array_append_new(names, json_of_text(fixings->types.items[i]->name));
        }
    }
    if (json_array_size(names) > 0) {
        json_object_set(entry, "infinite", names);
    }
}

void witness_add(json_t *entry, Kernel *kernel, const Counterexample *counterexample)
{
    json_t *witness = json_object();
    json_auto_t *given = json_array();
    for (size_t i = 0; i < counterexample->names.count; i++) {
        const char *name = counterexample->names.items[i];
        const Term *value = counterexample->values.items[i];
        if (json_object_get(witness, name)) {
            continue; /* a variable hides the constant of its name */
        }
        json_object_set_new(witness, name, json_of_term(kernel, value));
        const Type *namesake = theory_type(kernel, name);
        if (namesake && value->type == type_power(kernel, namesake)) {
            json_array_append_new(given, json_of_text(name));
        }
    }
    json_object_set_new(entry, "witness", witness);
    if (json_array_size(given) > 0) {
        json_object_set(entry, "given", given);
    }
    add_infinite_sets(entry, model_fixings(counterexample->verdict->falsifying.model));
}

static json_t *values_json(Kernel *kernel, Values values)
{
    json_t *object = json_object();
    for (size_t i = 0; i < values.variables.count; i++) {
        const char *name = values.variables.items[i]->name;
        g_autofree char *shown =
            strchr(name, '%') ? print_name(kernel, name, MARKUP_UNICODE) : NULL;
        json_object_set_new(object, shown ? shown : name,
                            json_of_term(kernel, values.values.items[i]));
    }
    return object;
}

static json_t *culprit_json(Kernel *kernel, const Culprit *culprit)
{
    json_t *object = json_pack("{so}", "predicate", json_of_term(kernel, culprit->formula));
    if (culprit->application) {
        json_object_set_new(object, "application", json_of_term(kernel, culprit->application));
    }
    if (culprit->fault) {
        json_object_set_new(object, "fault", json_of_text(culprit->fault));
    }
    if (culprit->place.file) {
        json_object_update_new(
            object, json_pack("{so si si}", "file", json_of_text(culprit->place.file), "line",
                              culprit->place.line, "column", culprit->place.column));
    }
    if (culprit->passage) {
        json_object_set_new(object, "paragraph", json_of_text(culprit->passage->name));
    }
    json_object_set_new(object, "values", values_json(kernel, culprit->values));
    return object;
}

void witness_explain(json_t *entry, Kernel *kernel, const Explanation *explanation)
{
    if (explanation->cause != CAUSE_UNKNOWN) {
        json_t *culprits = json_array();
        for (size_t i = 0; i < explanation->culprit_count; i++) {
            json_array_append_new(culprits, culprit_json(kernel, &explanation->culprits[i]));
        }
        json_object_set_new(entry, cause_keys[explanation->cause], culprits);
    }
    size_t rows = explanation->state.variables.count + explanation->inputs.variables.count;
    if (rows > 0 || explanation->outcome_count > 0) {
        json_t *outcomes = json_array();
        for (size_t i = 0; i < explanation->outcome_count; i++) {
            json_array_append_new(outcomes, values_json(kernel, explanation->outcomes[i]));
        }
        json_object_set_new(
            entry, "step",
            json_pack("{so so so}", "state", values_json(kernel, explanation->state), "inputs",
                      values_json(kernel, explanation->inputs), "outcomes", outcomes));
    }
}

/* Text. */

static int width_of(const char *text)
{
    return (int)g_utf8_strlen(text, -1);
}

static void print_values(FILE *stream, json_t *values)
{
    const char *name = NULL;
    json_t *value = NULL;
    int width = 0;
    json_object_foreach (values, name, value) {
        width = MAX(width, width_of(name));
    }
    json_object_foreach (values, name, value) {
        terminal_detail(stream, "  %s%*s = %s", name, width - width_of(name), "",
                        json_string_value(value));
    }
}

static char *shortened(const char *text)
{
    g_autofree char *start = g_utf8_substring(text, 0, MIN(width_of(text), MAX_FORMULA_SHOWN));
    return g_strconcat(start, width_of(text) > MAX_FORMULA_SHOWN ? " …" : "", NULL);
}

static void print_culprit(FILE *stream, const json_t *culprit)
{
    g_autoptr(GString) place = g_string_new(NULL);
    if (json_text(culprit, "file")) {
        g_string_printf(place, "%s:%" JSON_INTEGER_FORMAT ": ", json_text(culprit, "file"),
                        json_integer_value(json_object_get(culprit, "line")));
    }
    g_autofree char *predicate = shortened(json_text(culprit, "predicate"));
    if (json_text(culprit, "application")) {
        g_autofree char *application = shortened(json_text(culprit, "application"));
        terminal_detail(stream, "  %s%s", place->str, application);
        terminal_detail(stream, "    needs %s", predicate);
    } else {
        terminal_detail(stream, "  %s%s", place->str, predicate);
    }
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (json_object_get(culprit, "values"), name, value) {
        terminal_detail(stream, "    where %s = %s", name, json_string_value(value));
    }
}

static const char *heading_of(Cause cause, size_t count)
{
    if (cause == CAUSE_OUTSIDE) {
        return "this is outside its domain:";
    }
    if (count == 1) {
        return "this cannot hold:";
    }
    return cause == CAUSE_CLASH ? "these cannot hold together:"
                                : "every case needs one of these, and none holds:";
}

static void remove_names(json_t *values, json_t *names)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (names, name, value) {
        json_object_del(values, name);
    }
}

/* Gives whether the entry has a cause. Its own values for a name displace those in `values`. */
static bool print_cause(FILE *stream, const json_t *entry, json_t *values)
{
    for (Cause cause = CAUSE_BROKEN; cause <= CAUSE_CLASH; cause++) {
        const json_t *culprits = json_object_get(entry, cause_keys[cause]);
        size_t count = json_array_size(culprits);
        if (count == 0) {
            continue;
        }
        const char *fault = json_text(json_array_get(culprits, 0), "fault");
        terminal_detail(stream, "%s%s", fault ? fault : heading_of(cause, count), fault ? ":" : "");
        for (size_t i = 0; i < MIN(count, MAX_CULPRITS_SHOWN); i++) {
            const json_t *culprit = json_array_get(culprits, i);
            print_culprit(stream, culprit);
            remove_names(values, json_object_get(culprit, "values"));
        }
        if (count > MAX_CULPRITS_SHOWN) {
            terminal_detail(stream, "  and %zu more, which --json lists",
                            count - MAX_CULPRITS_SHOWN);
        }
        return true;
    }
    return false;
}

enum { COLUMN_NAME, COLUMN_BEFORE, COLUMN_AFTER, COLUMN_OTHER, COLUMN_NOTE, COLUMN_COUNT };

/* A cell is NULL if it is empty. */
typedef struct {
    const char *cells[COLUMN_COUNT];
} Row;

static void add_row(GArray *rows, const char *name, const json_t *before, const json_t *outcomes,
                    const char *after)
{
    Row row = {{name, json_string_value(before), json_text(json_array_get(outcomes, 0), after),
                json_text(json_array_get(outcomes, 1), after)}};
    if (row.cells[COLUMN_OTHER] && g_strcmp0(row.cells[COLUMN_AFTER], row.cells[COLUMN_OTHER])) {
        row.cells[COLUMN_NOTE] = "(differs)";
    }
    g_array_append_val(rows, row);
}

/* A row for each part of the state, with its values before and after; then inputs and outputs. */
static GArray *rows_of(const json_t *step)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
    json_t *state = json_object_get(step, "state");
    json_t *inputs = json_object_get(step, "inputs");
    const json_t *outcomes = json_object_get(step, "outcomes");
    bool has_before = json_object_size(state) + json_object_size(inputs) > 0;
    bool has_other = json_array_size(outcomes) > 1;
    Row heading = {{NULL, has_before ? "before" : NULL, "after", has_other ? "or after" : NULL}};
    g_array_append_val(rows, heading);
    g_autoptr(GHashTable) shown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (state, name, value) {
        char *after = g_strconcat(name, "'", NULL);
        add_row(rows, name, value, outcomes, after);
        g_hash_table_add(shown, after);
    }
    json_object_foreach (inputs, name, value) {
        add_row(rows, name, value, NULL, name);
    }
    json_object_foreach (json_array_get(outcomes, 0), name, value) {
        if (!g_hash_table_contains(shown, name)) {
            add_row(rows, name, NULL, outcomes, name);
        }
    }
    return rows;
}

/* After a value that is too wide for its column, the row goes on in the next line. */
static void print_row(FILE *stream, const Row *row, const int *starts)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        if (!row->cells[i]) {
            continue;
        }
        if (line->len > 0 && width_of(line->str) + COLUMN_GAP > starts[i]) {
            terminal_detail(stream, "%s", line->str);
            g_string_truncate(line, 0);
        }
        g_string_append_printf(line, "%*s%s", starts[i] - width_of(line->str), "", row->cells[i]);
    }
    terminal_detail(stream, "%s", line->str);
}

static void print_table(FILE *stream, const json_t *step)
{
    g_autoptr(GArray) rows = rows_of(step);
    int starts[COLUMN_COUNT] = {2};
    for (size_t column = 0; column + 1 < COLUMN_COUNT; column++) {
        int width = 0;
        for (size_t i = 0; i < rows->len; i++) {
            const char *cell = g_array_index(rows, Row, i).cells[column];
            width = MAX(width, cell ? MIN(width_of(cell), MAX_COLUMN_WIDTH) + COLUMN_GAP : 0);
        }
        starts[column + 1] = starts[column] + width;
    }
    for (size_t i = 0; i < rows->len; i++) {
        print_row(stream, &g_array_index(rows, Row, i), starts);
    }
}

/* Takes what the table shows out of `values`. A second outcome's names have further primes. */
static void remove_tabulated(json_t *values, const json_t *step)
{
    const json_t *outcomes = json_object_get(step, "outcomes");
    remove_names(values, json_object_get(step, "state"));
    remove_names(values, json_object_get(step, "inputs"));
    remove_names(values, json_array_get(outcomes, 0));
    const char *name = NULL;
    json_t *value = NULL;
    void *next = NULL;
    json_object_foreach_safe(values, next, name, value)
    {
        if (json_array_size(outcomes) > 1 && g_str_has_suffix(name, "'")) {
            json_object_del(values, name);
        }
    }
}

/* The given sets stand apart, as they are the setting of the values and not among the causes. */
static json_t *take_given_sets(json_t *values, const json_t *entry)
{
    json_t *sets = json_object();
    size_t index = 0;
    const json_t *name = NULL;
    json_array_foreach (json_object_get(entry, "given"), index, name) {
        json_object_set(sets, json_string_value(name),
                        json_object_get(values, json_string_value(name)));
        json_object_del(values, json_string_value(name));
    }
    return sets;
}

void witness_print(FILE *stream, const json_t *entry, bool is_undefined)
{
    /* With no outcome a table would have one column, and a list of values says as much. */
    const json_t *step = json_object_get(entry, "step");
    step = json_array_size(json_object_get(step, "outcomes")) > 0 ? step : NULL;
    json_auto_t *values = json_copy(json_object_get(entry, "witness"));
    json_auto_t *sets = take_given_sets(values, entry);
    remove_tabulated(values, step);
    bool has_cause = print_cause(stream, entry, values);
    bool has_values = step || json_object_size(values) > 0;
    size_t set_count = json_object_size(sets);
    const char *claim = is_undefined ? "depends on an unspecified value" : "false";
    if (has_cause) {
        if (!has_values) {
            return;
        }
        terminal_detail(stream, "when");
    } else if (!is_undefined && json_array_size(json_object_get(step, "outcomes")) > 1) {
        terminal_detail(stream, "there are two outcomes:");
    } else if (is_undefined || has_values || set_count > 0) {
        terminal_detail(stream, "%s%s", claim, has_values ? " when" : "");
    }
    if (step) {
        print_table(stream, step);
    }
    if (step && json_object_size(values) > 0) {
        terminal_detail(stream, "with");
    }
    print_values(stream, values);
    if (set_count > 0) {
        terminal_detail(stream, "with the given set%s taken as", plural(set_count));
        print_values(stream, sets);
    }
    size_t index = 0;
    const json_t *name = NULL;
    json_array_foreach (json_object_get(entry, "infinite"), index, name) {
        terminal_detail(stream, "with %s taken as infinite", json_string_value(name));
    }
}
