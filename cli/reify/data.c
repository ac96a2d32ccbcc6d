#include "cli/reify/data.h"

#include "cli/output/json.h"
#include "cli/reify/coder.h"

#include <string.h>

json_t *data_shape(void)
{
    static const char shape[] =
        "{'machine': 'text', 'name': 'code', 'package': 'code', 'imports': 'code',"
        " 'declarations': 'code', 'setup': 'code', 'teardown': 'code',"
        " 'constants': [{'name': 'text', 'text': 'text'}],"
        " 'printers': [{'function': 'code', 'declaration': 'code', 'otherwise': 'code',"
        "               'elements': [{'name': 'text', 'equality': 'code'}]}],"
        " 'tests': [{'name': 'text', 'function': 'code', 'summary': 'text', 'start': 'code',"
        "   'state': [{'name': 'text', 'text': 'text'}],"
        "   'requirements': [{'name': 'text'}],"
        "   'targets': [{'name': 'text', 'operation': 'text', 'predicate': 'text'}],"
        "   'steps': [{'number': 'code', 'role': 'code', 'operation': 'text', 'call': 'code',"
        "     'inputs': [{'name': 'text', 'text': 'text', 'value': 'code'}],"
        "     'outputs': [{'name': 'text', 'text': 'text', 'value': 'code', 'variable': 'code',"
        "                  'declaration': 'code', 'equality': 'code', 'printer': 'code',"
        "                  'open': true, 'returned': true}]}]}]}";
    g_autofree char *text = g_strdelimit(g_strdup(shape), "'", '"');
    return json_loads(text, 0, NULL);
}

/* `name` and `text` for each. */
static json_t *named_values(const Coder *coder, Values values)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < values.variables.count; i++) {
        const Term *value = values.values.items[i];
        json_t *row =
            json_pack("{so}", "text",
                      value ? json_of_term(coder->dictionary->kernel, value) : json_string(""));
        json_take_text(row, "name", dictionary_name(coder->dictionary, values.variables.items[i]));
        json_array_append_new(rows, row);
    }
    return rows;
}

/* Gives `fillings` the code for those of `values` that `pattern` uses. */
static void add_used(Coder *coder, const Pattern *pattern, Values values, json_t *fillings)
{
    for (size_t i = 0; i < values.variables.count; i++) {
        const Term *value = values.values.items[i];
        g_autofree char *name = dictionary_name(coder->dictionary, values.variables.items[i]);
        if (value && pattern_uses(pattern, name)) {
            json_take_text(fillings, name, coder_value(coder, (Slot){.type = value->type}, value));
        }
    }
}

/* The code of a key of [suite], or "". */
static char *setting(Coder *coder, const char *key, Values state)
{
    const Pattern *pattern = mapping_find(coder->dictionary->mapping, "suite", key);
    if (!pattern) {
        return g_strdup("");
    }
    json_auto_t *fillings = json_object();
    add_used(coder, pattern, (Values){coder->fixings.constants, coder->fixings.values}, fillings);
    add_used(coder, pattern, state, fillings);
    g_autofree char *unfilled = pattern_first_unfilled(pattern, fillings);
    if (unfilled) {
        coder_report(coder, SEVERITY_ERROR, "'%s' uses ${%s}, which the suite gives no value", key,
                     unfilled);
    }
    g_autofree char *code = pattern_fill(pattern, fillings);
    return (mapping_is_outer(key) ? code_outer : code_statement)(coder->dictionary->language, code);
}

static json_t *inputs_of(Coder *coder, const TestStep *step, json_t *fillings)
{
    const Operation *operation = step->operation;
    json_t *rows = named_values(coder, (Values){operation->inputs, step->inputs});
    for (size_t i = 0; i < operation->inputs.count; i++) {
        json_t *row = json_array_get(rows, i);
        Slot slot = slot_of(operation, operation->inputs.items[i]);
        json_take_text(row, "value", coder_value(coder, slot, step->inputs.items[i]));
        json_object_set(fillings, json_text(row, "name"), json_object_get(row, "value"));
    }
    return rows;
}

/* `expected` is NULL if the output is open. */
static void describe_output(Coder *coder, Slot slot, const Term *expected, json_t *row)
{
    const char *variable = json_text(row, "variable");
    json_object_set_new(row, "open", json_boolean(!expected));
    json_take_text(row, "declaration", coder_declaration(coder, slot, variable));
    json_take_text(row, "value", expected ? coder_value(coder, slot, expected) : g_strdup(""));
    json_take_text(row, "equality",
                   expected ? coder_equality(coder, slot, variable, json_text(row, "value"))
                            : g_strdup(""));
    char *printer = coder_printer(coder, slot, !expected);
    json_take_text(row, "printer", printer ? printer : g_strdup(""));
}

static json_t *outputs_of(Coder *coder, const TestStep *step, const Pattern *call, json_t *fillings)
{
    const Operation *operation = step->operation;
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    json_t *rows = named_values(coder, (Values){operation->outputs, step->outputs});
    for (size_t i = 0; i < operation->outputs.count; i++) {
        json_t *row = json_array_get(rows, i);
        const char *name = json_text(row, "name");
        json_take_text(row, "variable", identifier_new(taken, "out_", name));
        json_object_set(fillings, name, json_object_get(row, "variable"));
        json_object_set_new(row, "returned", json_boolean(call && !pattern_uses(call, name)));
        describe_output(coder, slot_of(operation, operation->outputs.items[i]),
                        step->outputs.items[i], row);
    }
    return rows;
}

static void report_unmapped(Coder *coder, const Operation *operation)
{
    g_autoptr(GString) holes = g_string_new(NULL);
    size_t inputs = operation->inputs.count;
    size_t outputs = operation->outputs.count > 1 ? operation->outputs.count : 0;
    for (size_t i = 0; i < inputs + outputs; i++) {
        g_autofree char *name =
            dictionary_name(coder->dictionary, i < inputs ? operation->inputs.items[i]
                                                          : operation->outputs.items[i - inputs]);
        g_string_append_printf(holes, "%s${%s}", i > 0 ? ", " : ", with ", name);
    }
    coder_report(coder, SEVERITY_ERROR,
                 "no mapping for the operation %s: add '%s = …' to [operations]%s", operation->name,
                 operation->name, holes->str);
}

static json_t *step_data(Coder *coder, const TestStep *step, size_t number)
{
    const Operation *operation = step->operation;
    const Pattern *call = mapping_find(coder->dictionary->mapping, "operations", operation->name);
    if (!call) {
        report_unmapped(coder, operation);
    }
    json_auto_t *fillings = json_object();
    json_t *data =
        json_pack("{so ss so}", "number", json_sprintf("%zu", number), "role",
                  step_role_name(step->role), "operation", json_of_text(operation->name));
    json_object_set_new(data, "inputs", inputs_of(coder, step, fillings));
    json_t *outputs = outputs_of(coder, step, call, fillings);
    json_object_set_new(data, "outputs", outputs);

    Language language = coder->dictionary->language;
    g_autofree char *code = call ? pattern_fill(call, fillings) : g_strdup("");
    const json_t *first = json_array_get(outputs, 0);
    json_take_text(data, "call",
                   json_flag(first, "returned")
                       ? code_definition(language, json_text(first, "declaration"), code)
                       : code_statement(language, code));
    return data;
}

/* Gives `data` the targets and the requirements, and a line about both for a failure to show. */
static void describe_purpose(const Coder *coder, const Suite *suite, const TestCase *test,
                             json_t *data)
{
    json_t *targets = json_array();
    json_t *requirements = json_array();
    GString *summary = g_string_new(test->targets.count == 1 ? "target " : "targets ");
    for (size_t i = 0; i < test->targets.count; i++) {
        const TargetResult *target = &suite->targets.items[test->targets.items[i]];
        g_string_append_printf(summary, "%s%s", i > 0 ? ", " : "", target->name);
        json_array_append_new(
            targets, json_pack("{so so so}", "name", json_of_text(target->name), "operation",
                               json_of_text(target->operation->name), "predicate",
                               json_of_term(coder->dictionary->kernel, target->predicate)));
    }
    const char *heading = test->requirements.count == 1 ? "; requirement " : "; requirements ";
    for (size_t i = 0; i < test->requirements.count; i++) {
        const char *name = test->requirements.items[i];
        g_string_append_printf(summary, "%s%s", i > 0 ? ", " : heading, name);
        json_array_append_new(requirements, json_pack("{so}", "name", json_of_text(name)));
    }
    json_object_set_new(data, "targets", targets);
    json_object_set_new(data, "requirements", requirements);
    json_take_text(data, "summary", g_string_free(summary, FALSE));
}

static json_t *test_data(Coder *coder, const Suite *suite, const TestCase *test)
{
    json_t *data = json_pack("{so so}", "name", json_of_text(test->name), "state",
                             named_values(coder, test->start));
    json_take_text(data, "function", identifier_new(coder->identifiers, "test_", test->name));
    describe_purpose(coder, suite, test, data);

    bool has_start = test->start.variables.count > 0;
    g_autofree char *start = has_start ? setting(coder, "start", test->start) : g_strdup("");
    if (has_start && !*start) {
        coder_report(coder, SEVERITY_ERROR,
                     "no mapping to put the implementation in the state that --start gives: add "
                     "'start = …' to [suite], with ${…} for the variables");
    }
    json_object_set_new(data, "start", json_of_text(start));

    json_t *steps = json_array();
    for (size_t i = 0; i < test->count; i++) {
        json_array_append_new(steps, step_data(coder, &test->steps[i], i + 1));
    }
    json_object_set_new(data, "steps", steps);
    return data;
}

/* JUnit makes the fields of its class afresh for each test, and the others keep everything. */
static void check_fresh_start(Coder *coder, const Suite *suite)
{
    const Mapping *mapping = coder->dictionary->mapping;
    bool is_fresh = mapping_find(mapping, "suite", "setup") ||
                    mapping_find(mapping, "suite", "teardown") ||
                    mapping_find(mapping, "suite", "start") ||
                    (coder->dictionary->language == LANGUAGE_JAVA &&
                     mapping_find(mapping, "suite", "declarations"));
    if (!is_fresh && suite->machine->state.variables.count > 0) {
        coder_report(coder, SEVERITY_WARNING,
                     "no mapping for the initialisation, so each test may start where the last "
                     "ended: add 'setup = …' to [suite]");
    }
}

json_t *data_of_suite(const Dictionary *dictionary, const Suite *suite, const char *name)
{
    g_auto(Coder) coder = coder_open(dictionary, suite->fixings);
    const Pattern *package = mapping_find(dictionary->mapping, "suite", "package");
    Values constants = {suite->fixings.constants, suite->fixings.values};
    json_t *data =
        json_pack("{so ss ss so sO}", "machine", json_of_text(suite->machine->state.name), "name",
                  name, "package", package ? package->text : "", "constants",
                  named_values(&coder, constants), "printers", coder.printers);
    static const char *const keys[] = {"imports", "declarations", "setup", "teardown"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        json_take_text(data, keys[i], setting(&coder, keys[i], (Values){0}));
    }
    check_fresh_start(&coder, suite);
    json_t *tests = json_array();
    for (size_t i = 0; i < suite->tests.count; i++) {
        json_array_append_new(tests, test_data(&coder, suite, &suite->tests.items[i]));
    }
    json_object_set_new(data, "tests", tests);
    return data;
}
