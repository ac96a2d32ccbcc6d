#include "cli/batch/decider.h"

#include "cli/batch/messages.h"
#include "cli/output/terminal.h"
#include "cli/project/scripts.h"
#include "cli/store/runs.h"

#include <string.h>

/* `only` is NULL for all. */
static Finders *new_finders(const Decider *decider, const Names *only, char **error)
{
    return finders_new((FinderOptions){decider->project->plugins, decider->options->plugins, only},
                       error);
}

static bool open_finders(Decider *decider)
{
    const char *list = decider->options->finders;
    g_auto(GStrv) words = g_strsplit(list && strcmp(list, "none") != 0 ? list : "", ",", -1);
    Names only = {(const char *const *)words, g_strv_length(words)};
    for (size_t i = 0; i < only.count; i++) {
        g_strstrip(words[i]);
    }
    g_autofree char *error = NULL;
    decider->finders = new_finders(decider, list ? &only : NULL, &error);
    return decider->finders || complain("%s", error);
}

/* Lists that allow the same finders share their processes. For g_free. */
static char *selection_key(const Decider *decider, Names wanted)
{
    GString *key = g_string_new(NULL);
    for (size_t i = 0; i < finders_count(decider->finders); i++) {
        bool named = false;
        for (size_t j = 0; j < wanted.count; j++) {
            named |= strcmp(wanted.items[j], finders_profile(decider->finders, i).name) == 0;
        }
        g_string_append_c(key, named ? '+' : '-');
    }
    return g_string_free(key, FALSE);
}

static void free_finders(void *finders)
{
    finders_free(finders);
}

/* A finder that --finders leaves out is no fault of the script, but one that does not exist is. */
static void select_finders(Decider *decider, Names wanted, Place place)
{
    g_autofree char *error = NULL;
    finders_free(new_finders(decider, &wanted, &error));
    g_autofree const char **allowed = g_new(const char *, wanted.count);
    size_t count = 0;
    for (size_t i = 0; i < wanted.count; i++) {
        if (finders_has(decider->finders, wanted.items[i])) {
            allowed[count++] = wanted.items[i];
        }
    }
    Finders *finders = error ? NULL : new_finders(decider, &(Names){allowed, count}, &error);
    if (finders) {
        g_hash_table_replace(decider->selections, selection_key(decider, wanted), finders);
    } else {
        diagnostics_error(decider->project->diagnostics, place, "%s", error);
    }
}

static void check_lemma(const Project *project, const Command *command)
{
    const Conjecture *goal = project_find_goal(project, command->glob);
    if (goal && goal->denied && !command->is_optional) {
        diagnostics_error(project->diagnostics, command->place,
                          "%s asks for a model, and only a theorem can be a lemma", goal->name);
    }
}

static void read_commands(Decider *decider)
{
    Commands commands = script_commands(decider->project->script);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < commands.count; i++) {
        const Command *command = &commands.items[i];
        const Names *finders = command->directions.finders;
        if (finders && g_hash_table_add(seen, (void *)finders)) {
            select_finders(decider, *finders, command->place);
        }
        if (command->directions.is_lemma && !command->folder) {
            check_lemma(decider->project, command);
        }
    }
}

static void check_facts(const Decider *decider)
{
    const Project *project = decider->project;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < project->goals->len; i++) {
        g_ptr_array_add(names, (void *)g_array_index(project->goals, Conjecture, i).name);
    }
    for (guint i = 0; i < decider->loans->len; i++) {
        g_ptr_array_add(names, (void *)((const Loan *)decider->loans->pdata[i])->lemma->name);
    }
    script_check_names(project->script, project->kernel, decider->library,
                       (Names){(const char *const *)names->pdata, names->len},
                       project->diagnostics);
}

static bool open_script(Decider *decider)
{
    const Options *options = decider->options;
    Project *project = decider->project;
    if (!project->script && !scripts_read(project, options)) {
        return false;
    }
    decider->fallback = script_default(project->script);
    if (options->by) {
        const Source *source = diagnostics_add_text(project->diagnostics, "--by", options->by);
        decider->fallback = script_read_tactic(project->script, source, project->diagnostics);
    }
    decider->loans = loans_take(project, decider->library, options->kernel_only);
    bool has_all_facts = diagnostics_error_count(project->diagnostics) == 0;
    read_commands(decider);
    if (has_all_facts) {
        check_facts(decider);
    }
    return project_report(project);
}

/* The audit looks among the laws and loans first, so one of those would hide a goal's file. A loan
 * that is also a goal is that goal's proof. */
static void name_files(Decider *decider)
{
    const Project *project = decider->project;
    Names laws = library_names(decider->library);
    decider->files = file_names_new();
    for (size_t i = 0; i < laws.count; i++) {
        g_autofree char *name = g_strconcat(LAW_PREFIX, laws.items[i], NULL);
        file_names_reserve(decider->files, name);
    }
    for (guint i = 0; i < decider->loans->len; i++) {
        const char *name = ((const Loan *)decider->loans->pdata[i])->lemma->name;
        if (!project_find_goal(project, name)) {
            file_names_reserve(decider->files, name);
        }
    }
    for (guint i = 0; i < project->goals->len; i++) {
        file_names_add(decider->files, g_array_index(project->goals, Conjecture, i).name);
    }
}

static void list_theorems(Decider *decider)
{
    const GArray *goals = decider->project->goals;
    for (guint i = 0; i < goals->len && !decider->options->no_lemmas; i++) {
        Conjecture *goal = &g_array_index(goals, Conjecture, i);
        if (goal->kind == GOAL_CONJECTURE && !goal->denied) {
            g_ptr_array_add(decider->theorems, goal);
            if (goal->usage.kind == USAGE_REWRITE && !goal->usage.disabled) {
                g_ptr_array_add(decider->rules, goal);
            }
        }
    }
}

bool decider_open(Decider *decider, Project *project, const Options *options)
{
    *decider = (Decider){
        .options = options,
        .project = project,
        .theorems = g_ptr_array_new(),
        .rules = g_ptr_array_new(),
        .selections = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_finders),
    };
    decider->library = project_open_library(project);
    if (!decider->library || !open_finders(decider) || !open_script(decider)) {
        return false;
    }
    decider->axioms = axiom_index_new(project->kernel);
    name_files(decider);
    list_theorems(decider);
    return true;
}

void decider_close(Decider *decider)
{
    if (decider->finders) {
        messages_say_warnings(decider->finders);
    }
    g_clear_pointer(&decider->axioms, axiom_index_release);
    g_clear_pointer(&decider->files, file_names_free);
    g_clear_pointer(&decider->loans, g_ptr_array_unref);
    g_clear_pointer(&decider->theorems, g_ptr_array_unref);
    g_clear_pointer(&decider->rules, g_ptr_array_unref);
    g_clear_pointer(&decider->selections, g_hash_table_unref);
    g_clear_pointer(&decider->finders, finders_free);
    g_clear_pointer(&decider->library, library_free);
}

Archive *decider_open_archive(const Decider *decider)
{
    const char *folder = decider->options->out;
    Archive *archive = archive_open(folder, decider->files, decider->library);
    bool is_edited = false;
    if (archive && (!runs_record(folder, decider->project, decider->options, &is_edited) ||
                    (is_edited && !archive_forget_contradictions(archive)))) {
        g_clear_pointer(&archive, archive_free);
    }
    return archive;
}

Prover decider_prover(const Decider *decider, Kernel *kernel, const char *name, Budget *budget)
{
    return (Prover){
        .kernel = kernel,
        .specification = decider->project->specification,
        .library = decider->library,
        .axioms = decider->axioms,
        .finders = decider->finders,
        .budget = budget,
        .seed = decider->options->seed * UINT64_C(0x9E3779B97F4A7C15) + g_str_hash(name),
        .kernel_only = decider->options->kernel_only,
    };
}

Earlier decider_earlier(const Decider *decider, const Conjecture *goal)
{
    return (Earlier){
        .theorems = project_goals_before(decider->project, decider->theorems, goal),
        .rules = project_goals_before(decider->project, decider->rules, goal),
        .may_presume = true,
    };
}

Directions decider_directions(const Decider *decider, const Conjecture *goal)
{
    Directions directions = commands_direct(script_commands(decider->project->script), goal->name);
    directions.tactic = directions.tactic ? directions.tactic : decider->fallback;
    directions.seconds = directions.seconds > 0 ? directions.seconds : decider->options->timeout;
    return directions;
}

Finders *decider_finders(const Decider *decider, Directions directions)
{
    if (!directions.finders) {
        return decider->finders;
    }
    g_autofree char *key = selection_key(decider, *directions.finders);
    return g_hash_table_lookup(decider->selections, key);
}
