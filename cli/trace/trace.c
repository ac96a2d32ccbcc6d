#include "cli/trace/trace.h"

#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "notation/print.h"

/* Of a longer trace, a person is shown this many steps from each end. */
enum { SHOWN_AT_AN_END = 100, LINE_WIDTH = 80 };

static const char *name_of(const Term *term)
{
    return term->kind == TERM_CALL ? term->symbol->name : term->name;
}

json_t *trace_values_to_json(Kernel *kernel, Values values)
{
    json_t *object = json_object();
    for (size_t i = 0; i < values.values.count; i++) {
        if (values.values.items[i]) {
            g_autofree char *name =
                print_name(kernel, name_of(values.variables.items[i]), MARKUP_UNICODE);
            json_object_set_new(object, name, json_of_term(kernel, values.values.items[i]));
        }
    }
    return object;
}

static json_t *step_to_json(Kernel *kernel, TraceStep step)
{
    const Operation *operation = step.operation;
    Values state = {operation->machine->state.variables, step.state};
    return json_pack("{so so so so}", "operation", json_of_text(operation->name), "inputs",
                     trace_values_to_json(kernel, (Values){operation->inputs, step.inputs}),
                     "outputs",
                     trace_values_to_json(kernel, (Values){operation->outputs, step.outputs}),
                     "state", trace_values_to_json(kernel, state));
}

json_t *trace_to_json(Kernel *kernel, Trace trace)
{
    Fixings fixings = trace.fixings;
    json_t *sets = json_object();
    for (size_t i = 0; i < fixings.types.count; i++) {
        json_object_set_new(sets, fixings.types.items[i]->name,
                            json_integer(mpz_get_si(mpq_numref(fixings.sizes.items[i]->number))));
    }
    json_t *steps = json_array();
    for (size_t i = 1; i < trace.count; i++) {
        json_array_append_new(steps, step_to_json(kernel, trace.steps[i]));
    }
    return json_pack("{so so so so}", "sets", sets, "constants",
                     trace_values_to_json(kernel, (Values){fixings.constants, fixings.values}),
                     "initial", trace.count ? step_to_json(kernel, trace.steps[0]) : json_null(),
                     "trace", steps);
}

/* `name = value` for each member of `values` that `known`, which may be NULL, does not have. */
static GPtrArray *equations_of(const json_t *values, const json_t *known)
{
    GPtrArray *equations = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach ((json_t *)values, name, value) {
        if (!json_equal(value, json_object_get(known, name))) {
            g_ptr_array_add(equations, g_strdup_printf("%s = %s", name, json_string_value(value)));
        }
    }
    return equations;
}

static char *joined(const json_t *values, const char *separator)
{
    g_autoptr(GPtrArray) equations = equations_of(values, NULL);
    return g_strjoinv(separator, (char **)equations->pdata);
}

char *trace_values_text(Kernel *kernel, Values values, const char *separator)
{
    json_auto_t *object = trace_values_to_json(kernel, values);
    return joined(object, separator);
}

char *trace_step_text(const json_t *step)
{
    g_autofree char *inputs = joined(json_object_get(step, "inputs"), ", ");
    g_autofree char *outputs = joined(json_object_get(step, "outputs"), ", ");
    return g_strconcat(json_text(step, "operation"), *inputs ? "(" : "", inputs, *inputs ? ")" : "",
                       *outputs ? " gives " : "", outputs, NULL);
}

char *trace_call_text(Kernel *kernel, TraceStep step)
{
    step.state = (Terms){0};
    json_auto_t *object = step_to_json(kernel, step);
    return trace_step_text(object);
}

char *trace_incident_text(Kernel *kernel, IncidentKind kind, const Term *term)
{
    static const struct {
        const char *before;
        const char *after;
    } phrases[] = {
        [INCIDENT_UNDEFINED] = {"", " is undefined"},
        [INCIDENT_UNSET] = {"", " has been given no value"},
        [INCIDENT_REQUIREMENT] = {"the requirement ", " is false"},
        [INCIDENT_LOOP_INVARIANT] = {"the loop's invariant ", " is false"},
        [INCIDENT_LOOP_VARIANT] = {"the loop's variant ", " is negative, or does not decrease"},
        [INCIDENT_CUT] = {"only some of the values of ", " were tried"},
        [INCIDENT_UNDECIDED] = {"", " could not be evaluated"},
        [INCIDENT_BOUNDED] = {"--minint and --maxint confine ", ""},
    };
    if (kind == INCIDENT_NO_AFTER_STATE) {
        return g_strdup("its guard holds, but it has no after-state");
    }
    g_autofree char *text = term ? print_term(kernel, term, MARKUP_UNICODE) : NULL;
    g_autofree char *quoted = text ? g_strdup_printf("`%s`", text) : g_strdup("a term");
    return g_strconcat(phrases[kind].before, quoted, phrases[kind].after, NULL);
}

void trace_print_values(FILE *stream, const char *heading, const json_t *values,
                        const json_t *known)
{
    g_autoptr(GPtrArray) equations = equations_of(values, known);
    g_autoptr(GString) line = g_string_new(heading);
    for (guint i = 0; i < equations->len; i++) {
        const char *equation = equations->pdata[i];
        g_string_append(line, i == 0 ? ":" : ",");
        if (g_utf8_strlen(line->str, -1) + g_utf8_strlen(equation, -1) > LINE_WIDTH) {
            terminal_detail(stream, "%s", line->str);
            g_string_assign(line, "    ");
        }
        g_string_append_printf(line, " %s", equation);
    }
    terminal_detail(stream, "%s", line->str);
}

static void print_step(FILE *stream, size_t number, const json_t *step, const json_t *previous)
{
    g_autofree char *call = trace_step_text(step);
    g_autofree char *heading = g_strdup_printf("%zu. %s", number, call);
    trace_print_values(stream, heading, json_object_get(step, "state"),
                       json_object_get(previous, "state"));
}

void trace_print(FILE *stream, const json_t *trace)
{
    const json_t *constants = json_object_get(trace, "constants");
    if (json_object_size(constants) > 0) {
        trace_print_values(stream, "constants", constants, NULL);
    }
    const json_t *previous = json_object_get(trace, "initial");
    if (json_is_object(previous)) {
        print_step(stream, 0, previous, NULL);
    }
    const json_t *steps = json_object_get(trace, "trace");
    size_t count = json_array_size(steps);
    for (size_t i = 0; i < count; i++) {
        if (i == SHOWN_AT_AN_END && count > 3 * (size_t)SHOWN_AT_AN_END) {
            terminal_detail(stream, "… %zu more steps, which --json lists",
                            count - 2 * (size_t)SHOWN_AT_AN_END);
            i = count - SHOWN_AT_AN_END;
            previous = NULL;
        }
        print_step(stream, i + 1, json_array_get(steps, i), previous);
        previous = json_array_get(steps, i);
    }
}
