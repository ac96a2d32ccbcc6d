#include "cli/project/overview.h"

#include "analyses/obligation.h"
#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "notation/conjecture.h"
#include "notation/rewrite.h"

#include <string.h>

enum { LINE_WIDTH = 100, LABEL_WIDTH = 11 };

static void add_machine(json_t *machines, const Machine *machine, GHashTable *concerned)
{
    json_auto_t *initialisations = json_array();
    json_auto_t *operations = json_array();
    for (size_t i = 0; i < machine->operation_count; i++) {
        const Operation *operation = machine->operations[i];
        if (g_hash_table_contains(concerned, operation)) {
            json_array_append_new(operation->initialises ? initialisations : operations,
                                  json_of_text(operation->name));
        }
    }
    if (json_array_size(initialisations) + json_array_size(operations) > 0) {
        json_array_append_new(
            machines, json_pack("{so sO sO}", "state", json_of_text(machine->state.name),
                                "initialisations", initialisations, "operations", operations));
    }
}

static json_t *machines_concerned(const Project *project, const GPtrArray *goals)
{
    g_autoptr(GHashTable) concerned = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < goals->len; i++) {
        const Conjecture *goal = goals->pdata[i];
        if (goal->kind >= GOAL_EXISTS && goal->kind <= GOAL_FEASIBLE && !goal->operation->body) {
            g_hash_table_add(concerned, (void *)goal->operation);
        }
    }
    json_t *machines = json_array();
    for (size_t i = 0; i < project->machines.count; i++) {
        add_machine(machines, project->machines.items[i], concerned);
    }
    return machines;
}

json_t *overview_json(const Project *project, const GPtrArray *goals, json_t *entries)
{
    json_auto_t *machines = machines_concerned(project, goals);
    return json_pack("{sO sO*}", "goals", entries, "machines",
                     json_array_size(machines) > 0 ? machines : NULL);
}

/* Each line starts with `margin`. */
static void print_names(const char *margin, const char *label, const json_t *names)
{
    size_t count = json_array_size(names);
    if (count == 0) {
        return;
    }
    glong column = printf("%s%*s%s%s:", margin, LABEL_WIDTH, "", label, plural(count));
    for (size_t i = 0; i < count; i++) {
        const char *name = json_string_value(json_array_get(names, i));
        glong width = g_utf8_strlen(name, -1) + 2;
        if (i > 0 && column + width > LINE_WIDTH) {
            column = printf("\n%s%*s ", margin, LABEL_WIDTH, "") - 1;
        }
        printf(" %s%s", name, i + 1 < count ? "," : "");
        column += width;
    }
    putchar('\n');
}

static void print_machines(const Project *project, const GPtrArray *goals, const char *margin)
{
    json_auto_t *machines = machines_concerned(project, goals);
    size_t index = 0;
    const json_t *machine = NULL;
    json_array_foreach (machines, index, machine) {
        printf("%s%-*s%s\n", margin, LABEL_WIDTH, "state", json_text(machine, "state"));
        print_names(margin, "initialisation", json_object_get(machine, "initialisations"));
        print_names(margin, "operation", json_object_get(machine, "operations"));
    }
    if (json_array_size(machines) > 0) {
        putchar('\n');
    }
}

void overview_print(const Project *project, const GPtrArray *goals)
{
    print_machines(project, goals, "");
}

/* B has no conjectures, so it is a comment and a predicate of the goal's variables. */
static char *b_theorem(Kernel *kernel, const Conjecture *goal)
{
    const Term *body = term_open(kernel, goal->formula, goal->variables);
    if (!body || body->size > EXPANSION_MAX_SUBTERMS) {
        return NULL;
    }
    g_autofree char *predicate = print_term(kernel, body, MARKUP_UNICODE);
    return g_strdup_printf("/* %s%s */\n%s\n", goal->name,
                           goal->denied ? ": this can be false" : "", predicate);
}

static bool add_theorem(json_t *entries, Kernel *kernel, const Conjecture *goal, Markup markup)
{
    g_autofree char *theorem = notation_of(kernel) == NOTATION_B
                                   ? b_theorem(kernel, goal)
                                   : conjecture_write(kernel, goal, markup);
    if (!theorem) {
        return complain("%s is past the limit of %d subterms, and cannot be listed", goal->name,
                        EXPANSION_MAX_SUBTERMS);
    }
    json_array_append_new(entries, json_pack("{so so si ss so}", "name", json_of_text(goal->name),
                                             "file", json_of_text(goal->place.file), "line",
                                             goal->place.line, "kind", goal_kind_name(goal->kind),
                                             "conjecture", json_of_text(theorem)));
    return true;
}

Status overview_list(const Project *project, const GPtrArray *goals, const Options *options)
{
    const char *text = project->sources[options->paths.count - 1]->text;
    bool is_latex = strstr(text, "\\begin") || strstr(text, "\\input");
    json_auto_t *entries = json_array();
    for (guint i = 0; i < goals->len; i++) {
        const Conjecture *goal = goals->pdata[i];
        if (goal->kind != GOAL_CONJECTURE &&
            !add_theorem(entries, project->kernel, goal,
                         is_latex ? MARKUP_LATEX : MARKUP_UNICODE)) {
            return STATUS_BAD_INPUT;
        }
    }
    if (json_array_size(entries) == 0 && options->shard.count == 0) {
        complain("--list has no obligation to show: they come from --obligations or --refine");
        return STATUS_BAD_INPUT;
    }
    if (options->json) {
        json_print_object(overview_json(project, goals, entries));
        return STATUS_HOLDS;
    }
    print_machines(project, goals, "% ");
    size_t index = 0;
    const json_t *entry = NULL;
    json_array_foreach (entries, index, entry) {
        printf("%s%s", index > 0 ? "\n" : "", json_text(entry, "conjecture"));
    }
    return STATUS_HOLDS;
}
