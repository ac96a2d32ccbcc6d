#include "cli/project/project.h"

#include "cli/memory.h"
#include "cli/output/terminal.h"
#include "cli/project/bounds.h"
#include "cli/project/expect.h"
#include "cli/project/goals.h"
#include "cli/project/invariant.h"
#include "cli/project/refine.h"
#include "cli/project/scripts.h"
#include "cli/replay.h"
#include "notation/conjecture.h"
#include "notation/suggest.h"

/* lib/zetac is beside the program in the build tree, and beside its folder once installed. */
char *project_data_folder(void)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *program = g_file_read_link("/proc/self/exe", &error);
    if (!program) {
        complain("cannot tell where the program is: %s", error->message);
        return NULL;
    }
    g_autofree char *folder = g_path_get_dirname(program);
    g_autofree char *built = g_canonicalize_filename("lib/zetac", folder);
    g_autofree char *installed = g_canonicalize_filename("../lib/zetac", folder);
    const char *data = g_file_test(built, G_FILE_TEST_IS_DIR) ? built : installed;
    if (!g_file_test(data, G_FILE_TEST_IS_DIR)) {
        complain("the theories are in neither %s nor %s", built, installed);
        return NULL;
    }
    return g_strdup(data);
}

static bool locate_data(Project *project)
{
    g_autofree char *data = project_data_folder();
    if (!data) {
        return false;
    }
    project->theories = g_build_filename(data, "theories", NULL);
    project->templates = g_build_filename(data, "templates", NULL);
    project->plugins = g_build_filename(data, "plugins", NULL);
    project->laws = g_build_filename(data, "laws.index", NULL);
    return true;
}

static void list_files(Project *project)
{
    const GPtrArray *read = diagnostics_files(project->diagnostics);
    g_autofree char *own = g_strconcat(project->theories, "/", NULL);
    g_ptr_array_set_size(project->files, 0);
    for (guint i = 0; i < read->len; i++) {
        if (!g_str_has_prefix(((const Source *)read->pdata[i])->name, own)) {
            g_ptr_array_add(project->files, read->pdata[i]);
        }
    }
}

static bool read_files(Project *project, Names files, const Options *flags)
{
    const Source **sources = g_new0(const Source *, files.count + 1);
    project->sources = sources;
    diagnostics_confine(project->diagnostics, flags->texts, project->theories);
    for (size_t i = 0; i < files.count; i++) {
        const char *path = files.items[i];
        g_autofree char *folded = g_ascii_strdown(path, -1);
        if (g_str_has_suffix(folded, ".zt")) {
            diagnostics_error(project->diagnostics, (Place){.file = path},
                              "this is a tactic script, which 'zetac prove' takes after --script");
        } else if (g_str_has_suffix(folded, ".proof")) {
            diagnostics_error(project->diagnostics, (Place){.file = path},
                              "this is a transcript, which 'zetac audit' replays");
        } else if (notation_of_file(path) != notation_of_file(files.items[0])) {
            diagnostics_error(
                project->diagnostics, (Place){.file = path},
                "files of B and of Z cannot be read together, as this and %s would be",
                files.items[0]);
        } else {
            sources[i] = diagnostics_read_file(project->diagnostics, path);
        }
    }
    if (diagnostics_error_count(project->diagnostics) == 0) {
        ReadOptions options = {.theories = project->theories,
                               .any_order = flags->any_order,
                               .needs_z = true,
                               .no_analyses = flags->no_analyses,
                               .integers = flags->integers};
        project->specification = specification_read(project->kernel, sources, files.count, options,
                                                    project->diagnostics);
    }
    list_files(project);
    project->specification_files = project->files->len;
    return project_report(project);
}

const Schema *project_find_schema(const Project *project, const char *flag, const char *name)
{
    if (notation_of(project->kernel) == NOTATION_B) {
        complain("%s names a schema of Z, and the files are B", flag);
        return NULL;
    }
    g_autofree char *word = fragment_word(project->specification, name);
    const Schema *schema = word ? specification_find_schema(project->specification, word) : NULL;
    schema = schema ? schema : specification_find_schema(project->specification, name);
    if (!schema) {
        Suggestion suggestion = suggestion_for(name);
        for (size_t i = 0; i < specification_schema_count(project->specification); i++) {
            suggestion_consider(&suggestion, specification_schema(project->specification, i)->name);
        }
        g_autofree char *advice = strchr(name, ',')
                                      ? g_strdup_printf("; give each name its own %s", flag)
                                      : suggestion_advice(&suggestion);
        complain("%s names '%s', but there is no such schema%s", flag, name, advice);
    }
    return schema;
}

/* An obligation that was pasted into the text may have been edited since, so both are decided. */
static void rename_pasted(Project *project)
{
    g_autoptr(GHashTable) generated = g_hash_table_new(g_str_hash, g_str_equal);
    Conjecture *goals = (Conjecture *)project->goals->data;
    for (guint i = 0; i < project->goals->len; i++) {
        if (goals[i].kind != GOAL_CONJECTURE) {
            g_hash_table_add(generated, (char *)goals[i].name);
        }
    }
    for (guint i = 0; i < project->goals->len; i++) {
        if (goals[i].kind == GOAL_CONJECTURE && g_hash_table_contains(generated, goals[i].name)) {
            g_autofree char *name = g_strconcat(goals[i].name, "/stated", NULL);
            goals[i].name = kernel_name(project->kernel, name);
        }
    }
}

/* Results, transcripts and scripts all know a goal by its name. */
static bool index_goals(Project *project)
{
    rename_pasted(project);
    for (guint i = 0; i < project->goals->len; i++) {
        Conjecture *goal = &g_array_index(project->goals, Conjecture, i);
        const Conjecture *earlier = project_find_goal(project, goal->name);
        if (earlier) {
            diagnostics_error(project->diagnostics, goal->place,
                              "there is already a goal named %s, at %s:%u", goal->name,
                              earlier->place.file, earlier->place.line);
        } else if (g_str_has_prefix(goal->name, DENIAL_PREFIX)) {
            diagnostics_error(project->diagnostics, goal->place,
                              "a goal's name cannot start with ¬, which marks a denial");
        } else {
            g_hash_table_insert(project->named, (void *)goal->name, goal);
        }
    }
    return project_report(project);
}

bool project_open(Project *project, Names files, const Options *options)
{
    *project = (Project){
        .kernel = kernel_new(),
        .diagnostics = diagnostics_new(),
        .files = g_ptr_array_new(),
        .goals = g_array_new(FALSE, FALSE, sizeof(Conjecture)),
        .named = g_hash_table_new(g_str_hash, g_str_equal),
    };
    if (!refine_check_usage(options) || !locate_data(project) ||
        !read_files(project, files, options) || !bounds_add(project, options)) {
        return false;
    }
    for (size_t i = 0; i < specification_conjecture_count(project->specification); i++) {
        Conjecture goal = conjecture_as_goal(project->kernel,
                                             specification_conjecture(project->specification, i));
        g_array_append_val(project->goals, goal);
    }
    bool has_roles = options->states.count + options->initialisations.count > 0;
    if ((specification_machine(project->specification) || has_roles || options->refine ||
         options->obligations.count > 0 || options->operations.count > 0) &&
        !goals_recognise(project, options)) {
        return false;
    }
    if (!invariant_add_obligations(project, options) || !goals_add_obligations(project, options) ||
        !refine_add_obligations(project, options) || !expect_add_obligations(project, options) ||
        (options->scripts.count > 0 && !scripts_read(project, options))) {
        return false;
    }
    invariant_assume(project);
    list_files(project);
    return index_goals(project);
}

void project_close(Project *project)
{
    script_free(project->script);
    if (project->specification) {
        specification_free(project->specification);
    }
    json_decref(project->pairing);
    g_ptr_array_unref(project->files);
    g_array_unref(project->goals);
    g_hash_table_unref(project->named);
    diagnostics_free(project->diagnostics);
    kernel_free(project->kernel);
    g_free(project->sources);
    g_free(project->theories);
    g_free(project->templates);
    g_free(project->plugins);
    g_free(project->laws);
}

Library *project_open_library(const Project *project)
{
    g_autofree char *error = NULL;
    Library *library = library_open(project->laws, &error);
    if (!library) {
        memory_check();
        complain("%s", error);
    }
    return library;
}

const Conjecture *project_find_goal(const Project *project, const char *name)
{
    return g_hash_table_lookup(project->named, name);
}

bool project_precedes(const Project *project, const Conjecture *other, const Conjecture *goal)
{
    return project_find_goal(project, goal->name) != goal || other < goal;
}

Conjectures project_goals_before(const Project *project, const GPtrArray *goals,
                                 const Conjecture *goal)
{
    guint low = 0;
    guint high = goals->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (project_precedes(project, goals->pdata[middle], goal)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return (Conjectures){(const Conjecture *const *)goals->pdata, low};
}

bool project_report(Project *project)
{
    terminal_report(project->diagnostics);
    bool clean = diagnostics_error_count(project->diagnostics) == 0;
    diagnostics_clear(project->diagnostics);
    return clean;
}

Fragment project_fragment(Project *project, const char *flag, const char *text, Terms variables)
{
    const Source *source = diagnostics_add_text(project->diagnostics, flag, text);
    const char **names = kernel_allocate(project->kernel, variables.count, sizeof *names);
    for (size_t i = 0; i < variables.count; i++) {
        names[i] = variables.items[i]->name;
    }
    return (Fragment){.text = source->text,
                      .place = {source->name, 1, 1},
                      .names = {names, variables.count},
                      .terms = variables};
}

const Term *project_read_term(Project *project, const char *flag, const char *text,
                              const Type *expected)
{
    Fragment fragment = project_fragment(project, flag, text, (Terms){0});
    const Term *term = fragment_read(project->specification, project->kernel, fragment, expected,
                                     project->diagnostics);
    return project_report(project) ? term : NULL;
}

bool project_read_predicates(Project *project, const Machine *machine, const char *flag,
                             Names texts, const Term **conjunction)
{
    Kernel *kernel = project->kernel;
    const Term **formulas = kernel_allocate(kernel, texts.count, sizeof *formulas);
    for (size_t i = 0; i < texts.count; i++) {
        Fragment fragment =
            project_fragment(project, flag, texts.items[i], machine->state.variables);
        formulas[i] = fragment_read(project->specification, kernel, fragment, type_formula(kernel),
                                    project->diagnostics);
    }
    if (!project_report(project)) {
        return false;
    }
    *conjunction = texts.count ? term_join(kernel, TERM_AND, (Terms){formulas, texts.count}) : NULL;
    return true;
}
