/* zetac check: reads a specification, and says what is wrong with it and what its names' types are.
 */
#include "cli/command.h"
#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/project/project.h"
#include "notation/print.h"

static json_t *describe(const Kernel *kernel, const char *name, const Type *type)
{
    g_autofree char *shown_name = print_name(kernel, name, MARKUP_UNICODE);
    g_autofree char *shown_type = print_type(kernel, type, MARKUP_UNICODE);
    return json_pack("{so so}", "name", json_of_text(shown_name), "type", json_of_text(shown_type));
}

static json_t *describe_global(const Kernel *kernel, GlobalName global)
{
    json_t *entry = describe(kernel, global.name, global.type);
    json_t *formals = json_array();
    for (size_t i = 0; i < global.formals.count; i++) {
        json_array_append_new(formals, json_of_text(global.formals.items[i]->name));
    }
    json_object_update_new(entry,
                           json_pack("{so so si}", "formals", formals, "file",
                                     json_of_text(global.place.file), "line", global.place.line));
    if (global.schema) {
        json_t *components = json_array();
        for (size_t i = 0; i < global.schema->components.count; i++) {
            const Term *component = global.schema->components.items[i];
            json_array_append_new(components, describe(kernel, component->name, component->type));
        }
        json_object_set_new(entry, "components", components);
    }
    return entry;
}

static void describe_variables(const Kernel *kernel, const char *kind, Terms variables,
                               json_t *entries)
{
    for (size_t i = 0; i < variables.count; i++) {
        json_t *entry = describe(kernel, variables.items[i]->name, variables.items[i]->type);
        json_object_set_new(entry, "kind", json_string(kind));
        json_array_append_new(entries, entry);
    }
}

static void describe_machine(const Kernel *kernel, const Machine *machine, json_t *entries)
{
    describe_variables(kernel, "variable", machine->state.variables, entries);
    for (size_t i = 1; i < machine->operation_count; i++) {
        const Operation *operation = machine->operations[i];
        json_t *components = json_array();
        describe_variables(kernel, "input", operation->inputs, components);
        describe_variables(kernel, "output", operation->outputs, components);
        json_array_append_new(
            entries, json_pack("{so ss so si so}", "name", json_of_text(operation->name), "kind",
                               "operation", "file", json_of_text(operation->place.file), "line",
                               operation->place.line, "components", components));
    }
}

static void print_global(const json_t *entry)
{
    const json_t *components = json_object_get(entry, "components");
    const json_t *formals = json_object_get(entry, "formals");
    const json_t *kind = json_object_get(entry, "kind");
    if (kind || components) {
        printf("%s ", kind ? json_string_value(kind) : "schema");
    }
    printf("%s", json_text(entry, "name"));
    size_t index = 0;
    const json_t *part = NULL;
    json_array_foreach (formals, index, part) {
        printf("%s%s%s", index == 0 ? "[" : ", ", json_string_value(part),
               index + 1 == json_array_size(formals) ? "]" : "");
    }
    printf("%s%s\n", components ? "" : " : ", components ? "" : json_text(entry, "type"));
    json_array_foreach (components, index, part) {
        const char *role = json_string_value(json_object_get(part, "kind"));
        printf("  %s%s%s : %s\n", role ? role : "", role ? " " : "", json_text(part, "name"),
               json_text(part, "type"));
    }
}

static void summarise_machine(const Machine *machine)
{
    size_t variables = machine->state.variables.count;
    size_t operations = machine->operation_count - 1;
    printf("No errors: %s", machine->state.name);
    if (machine->abstraction) {
        printf(" refines %s, and", machine->abstraction->state.name);
    }
    printf(" has %zu variable%s and %zu operation%s.\n", variables, plural(variables), operations,
           plural(operations));
}

static void report(const Project *project, const Options *options)
{
    const Specification *specification = project->specification;
    const Machine *machine = specification_machine(specification);
    json_auto_t *types = options->types ? json_array() : NULL;
    for (size_t i = 0; types && i < specification_name_count(specification); i++) {
        json_array_append_new(
            types, describe_global(project->kernel, specification_name(specification, i)));
    }
    if (types && machine) {
        describe_machine(project->kernel, machine, types);
    }
    for (size_t i = 0; !options->json && i < json_array_size(types); i++) {
        print_global(json_array_get(types, i));
    }
    if (options->json) {
        json_print_object(
            json_pack("{sO sO*}", "diagnostics", terminal_diagnostics(), "types", types));
    } else if (!types && machine) {
        summarise_machine(machine);
    } else if (!types) {
        size_t schemas = specification_schema_count(specification);
        printf("No errors: %zu schema%s, %u conjecture%s.\n", schemas, plural(schemas),
               project->goals->len, plural(project->goals->len));
    }
}

Status command_check(const Options *options)
{
    Project project;
    Options reading = *options;
    reading.no_analyses = true;
    bool sound = project_open(&project, options->paths, &reading);
    if (sound) {
        report(&project, options);
    }
    project_close(&project);
    return sound ? STATUS_HOLDS : STATUS_BAD_INPUT;
}
