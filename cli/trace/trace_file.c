/* Saves a trace as JSON, and reads it back against a machine that may have been edited since. */
#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/store/files.h"
#include "cli/trace/trace.h"
#include "notation/print.h"

#include <string.h>

enum { LARGEST_SET = 100000 };

bool trace_write_json(json_t *trace, const char *path)
{
    json_t *document = json_pack("{si}", "version", TRACE_VERSION);
    json_object_update(document, trace);
    g_autofree char *text = json_document(document);
    return file_replace(path, text, strlen(text));
}

bool trace_write(Kernel *kernel, Trace trace, const char *path)
{
    json_auto_t *object = trace_to_json(kernel, trace);
    return trace_write_json(object, path);
}

typedef struct {
    Project *project;
    Kernel *kernel;
    const Machine *machine;
    char *where; /* the file, and the part of it that is being read */
} Reader;

static const Term *read_value(const Reader *reader, const char *name, const json_t *value,
                              const Type *type)
{
    g_autofree char *where = g_strdup_printf("%s, %s", reader->where, name);
    if (!json_is_string(value)) {
        complain("%s: %s", where, value ? "a value must be a string" : "there is no value");
        return NULL;
    }
    const Term *term = project_read_term(reader->project, where, json_string_value(value), type);
    if (term && term->type != type) {
        complain("%s: the value has the wrong type", where);
        return NULL;
    }
    return term;
}

static bool read_values(const Reader *reader, const json_t *step, const char *key, Terms variables,
                        Terms *values)
{
    json_auto_t *left = json_copy(json_object_get(step, key));
    const Term **items = kernel_allocate(reader->kernel, variables.count, sizeof *items);
    *values = (Terms){items, variables.count};
    for (size_t i = 0; i < variables.count; i++) {
        const Term *variable = variables.items[i];
        g_autofree char *name = print_name(reader->kernel, variable->name, MARKUP_UNICODE);
        items[i] = read_value(reader, name, json_object_get(left, name), variable->type);
        if (!items[i]) {
            return false;
        }
        json_object_del(left, name);
    }
    return json_object_size(left) == 0 ||
           complain("%s: the machine has no %s among the step's %s", reader->where,
                    json_object_iter_key(json_object_iter(left)), key);
}

static bool read_step(const Reader *reader, const json_t *object, TraceStep *step)
{
    const Machine *machine = reader->machine;
    const char *name = json_text(object, "operation");
    if (!name) {
        return complain("%s: it names no \"operation\"", reader->where);
    }
    for (size_t i = 0; i < machine->operation_count; i++) {
        if (strcmp(machine->operations[i]->name, name) == 0) {
            step->operation = machine->operations[i];
            return read_values(reader, object, "inputs", step->operation->inputs, &step->inputs) &&
                   read_values(reader, object, "outputs", step->operation->outputs,
                               &step->outputs) &&
                   read_values(reader, object, "state", machine->state.variables, &step->state);
        }
    }
    return complain("%s: the machine has no operation %s", reader->where, name);
}

static bool read_sets(const Reader *reader, json_t *sets, Fixings *fixings)
{
    const Type **types = kernel_allocate(reader->kernel, json_object_size(sets), sizeof *types);
    const Term **sizes = kernel_allocate(reader->kernel, json_object_size(sets), sizeof *sizes);
    size_t count = 0;
    const char *name = NULL;
    json_t *size = NULL;
    json_object_foreach (sets, name, size) {
        types[count] = theory_type(reader->kernel, name);
        if (!types[count] || types[count]->free) {
            return complain("%s: there is no given set %s", reader->where, name);
        }
        if (json_integer_value(size) < 1 || json_integer_value(size) > LARGEST_SET) {
            return complain("%s: the size of %s must be a number from 1 to %d", reader->where, name,
                            LARGEST_SET);
        }
        sizes[count++] = term_integer(reader->kernel, (long)json_integer_value(size));
    }
    fixings->types = (Types){types, count};
    fixings->sizes = (Terms){sizes, count};
    return true;
}

static bool read_constants(const Reader *reader, json_t *object, Fixings *fixings)
{
    Kernel *kernel = reader->kernel;
    const Term **constants = kernel_allocate(kernel, json_object_size(object), sizeof *constants);
    const Term **values = kernel_allocate(kernel, json_object_size(object), sizeof *values);
    size_t count = 0;
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (object, name, value) {
        const Symbol *symbol = theory_symbol(kernel, name);
        if (!symbol || symbol->kind != SYMBOL_CONSTANT || symbol->parameters.count > 0) {
            return complain("%s: there is no constant %s", reader->where, name);
        }
        constants[count] = term_call(kernel, symbol, symbol->type, (Terms){0});
        values[count] = read_value(reader, name, value, symbol->type);
        if (!values[count++]) {
            return false;
        }
    }
    fixings->constants = (Terms){constants, count};
    fixings->values = (Terms){values, count};
    return model_new(kernel, *fixings) ||
           complain("%s: %s", reader->where, kernel_refusal(kernel).reason);
}

static json_t *load(Project *project, const char *path)
{
    const Source *source = diagnostics_read_file(project->diagnostics, path);
    json_error_t error;
    json_t *object =
        source ? json_loadb(source->text, source->length, JSON_REJECT_DUPLICATES, &error) : NULL;
    if (source && !object) {
        Place place = {source->name, (unsigned)MAX(error.line, 1), (unsigned)MAX(error.column, 1)};
        diagnostics_error(project->diagnostics, place, "this is not a saved trace: %s", error.text);
    }
    project_report(project);
    return object;
}

bool trace_from_json(Project *project, const Machine *machine, const json_t *object,
                     const char *path, Trace *trace)
{
    const json_t *initial = json_object_get(object, "initial");
    const json_t *others = json_object_get(object, "trace");
    size_t count = json_array_size(others) + 1;
    TraceStep *steps = kernel_allocate(project->kernel, count, sizeof *steps);
    *trace = (Trace){.machine = machine, .steps = steps, .count = count};
    Reader reader = {project, project->kernel, machine, g_strdup(path)};
    bool is_read = read_sets(&reader, json_object_get(object, "sets"), &trace->fixings) &&
                   read_constants(&reader, json_object_get(object, "constants"), &trace->fixings);
    for (size_t i = 0; is_read && i < count; i++) {
        g_free(reader.where);
        reader.where = g_strdup_printf("%s, step %zu", path, i);
        is_read = read_step(&reader, i == 0 ? initial : json_array_get(others, i - 1), &steps[i]);
    }
    g_free(reader.where);
    return is_read;
}

bool trace_read(Project *project, const Machine *machine, const char *path, Trace *trace)
{
    json_auto_t *object = load(project, path);
    if (!object) {
        return false;
    }
    json_int_t version = json_integer_value(json_object_get(object, "version"));
    if (version > TRACE_VERSION) {
        return complain("%s has format version %" JSON_INTEGER_FORMAT
                        ", and this zetac knows only %d",
                        path, version, TRACE_VERSION);
    }
    if (version < 1 || !json_is_object(json_object_get(object, "initial")) ||
        !json_is_array(json_object_get(object, "trace"))) {
        return complain("%s holds no trace: that needs a \"version\", an \"initial\" step and a "
                        "\"trace\"",
                        path);
    }
    return trace_from_json(project, machine, object, path, trace);
}
