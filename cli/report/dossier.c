/* The dossier itself, its subjects, and the projects that it makes again from recorded runs. */
#include "cli/report/dossier.h"

#include "cli/explore/plan.h"
#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/project/expect.h"
#include "cli/project/goals.h"
#include "cli/project/scripts.h"
#include "cli/project/subjects.h"
#include "cli/report/text.h"

#include <string.h>

static void result_free(void *data)
{
    json_decref(((Result *)data)->entry);
    g_free(data);
}

static void subject_free(void *data)
{
    Subject *subject = data;
    json_decref(subject->description);
    json_decref(subject->contradictions);
    g_hash_table_unref(subject->named);
    g_ptr_array_unref(subject->results);
    g_free(subject);
}

static void reading_free(void *data)
{
    Reading *reading = data;
    if (reading) {
        comparison_close(&reading->comparison);
        g_clear_pointer(&reading->operations, g_ptr_array_unref);
        project_close(&reading->project);
        g_free(reading);
    }
}

Dossier dossier_open(Kernel *store, GPtrArray *folders)
{
    size_t transcripts = 0;
    for (guint i = 0; i < folders->len; i++) {
        transcripts += ((const Folder *)folders->pdata[i])->transcripts.count;
    }
    return (Dossier){
        .store = store,
        .folders = folders,
        .readings = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, reading_free),
        .subjects = g_ptr_array_new_with_free_func(subject_free),
        .subjects_by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .bundler = bundler_new(transcripts),
        .transcripts = transcripts,
        .goals = json_array(),
        .batches = json_array(),
        .partitions = json_array(),
        .suites = json_array(),
        .explorations = json_array(),
        .notices = json_array(),
    };
}

void dossier_close(Dossier *dossier)
{
    json_t *const parts[] = {dossier->goals,  dossier->batches,      dossier->partitions,
                             dossier->suites, dossier->explorations, dossier->notices};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        json_decref(parts[i]);
    }
    bundler_free(dossier->bundler);
    g_hash_table_unref(dossier->subjects_by_key);
    g_ptr_array_unref(dossier->subjects);
    g_hash_table_unref(dossier->readings);
    g_clear_pointer(&dossier->library, library_free);
    g_ptr_array_unref(dossier->folders);
    kernel_free(dossier->store);
}

void dossier_notice(Dossier *dossier, Status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_auto_t *notice = json_of_text(text);
    if (!json_has(dossier->notices, notice)) {
        json_array_append(dossier->notices, notice);
    }
    dossier->status = status_worse(dossier->status, status);
}

/* Takes `description`. */
static Subject *subject_new(Dossier *dossier, json_t *description)
{
    Subject *subject = g_new(Subject, 1);
    *subject = (Subject){
        .index = dossier->subjects->len,
        .description = description,
        .results = g_ptr_array_new_with_free_func(result_free),
        .named =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref),
        .contradictions = json_array(),
    };
    g_ptr_array_add(dossier->subjects, subject);
    return subject;
}

static json_t *bounds_of(const Options *options)
{
    static const char *const names[] = {"let", "set-size", "minint", "maxint", NULL};
    json_t *bounds = json_array();
    for (size_t i = 0; i < options->flags.count; i++) {
        Flag flag = options->flags.items[i];
        if (g_strv_contains(names, flag.name)) {
            json_array_append_new(bounds, json_sprintf("--%s %s", flag.name, flag.value));
        }
    }
    return bounds;
}

/* The page shows the stored text, so a file that is at hand and differs would mislead. */
static void notice_edits(Dossier *dossier, const Project *project)
{
    Diagnostics *disk = diagnostics_new();
    for (guint i = 0; i < project->specification_files; i++) {
        const Source *stored = project->files->pdata[i];
        const Source *now = diagnostics_has_file(disk, stored->name)
                                ? diagnostics_read_file(disk, stored->name)
                                : NULL;
        g_autofree char *text = now ? runs_text_of(now) : NULL;
        if (text && strcmp(text, stored->text) != 0) {
            dossier_notice(
                dossier, STATUS_HOLDS,
                "%s has changed since it was run; the report is of the text that was run",
                stored->name);
        }
    }
    diagnostics_free(disk);
}

static Subject *subject_of(Dossier *dossier, Project *project, const Options *options)
{
    json_auto_t *bounds = bounds_of(options);
    g_autofree char *spelt = json_dumps(bounds, 0);
    g_autoptr(GString) key = g_string_new(spelt);
    for (guint i = 0; i < project->specification_files; i++) {
        const Source *source = project->files->pdata[i];
        g_autofree char *digest =
            g_compute_checksum_for_string(G_CHECKSUM_SHA256, source->text, -1);
        g_string_append(key, digest);
    }
    Subject *subject = g_hash_table_lookup(dossier->subjects_by_key, key->str);
    if (!subject) {
        const char *notation = notation_of(project->kernel) == NOTATION_B ? "B" : "Z";
        subject =
            subject_new(dossier, json_pack("{so sO ss so}", "files", json_of_names(options->paths),
                                           "bounds", bounds, "notation", notation, "paragraphs",
                                           text_paragraphs(project, options->paths.count)));
        g_hash_table_insert(dossier->subjects_by_key, g_strdup(key->str), subject);
        notice_edits(dossier, project);
    }
    return subject;
}

static Options options_as_run(const Options *given)
{
    if (given->command == COMMAND_EXPLORE) {
        return expedition_options(given);
    }
    if (given->expect) {
        return expect_options(given);
    }
    return given->command == COMMAND_PROVE ? goals_with_default(given, given->paths) : *given;
}

static bool open_library(Dossier *dossier, const Project *project)
{
    dossier->library = dossier->library ? dossier->library : project_open_library(project);
    return dossier->library != NULL;
}

static bool choose_operations(Reading *reading)
{
    const Options *options = &reading->options;
    bool has_choice = options->command == COMMAND_PARTITION ||
                      (options->command == COMMAND_PRE && !options->expect);
    reading->operations =
        has_choice ? subjects_choose(&reading->project, options) : g_ptr_array_new();
    return reading->operations != NULL;
}

static Reading *reading_new(Dossier *dossier, const Options *given)
{
    Reading *reading = g_new0(Reading, 1);
    reading->options = options_as_run(given);
    const Options *options = &reading->options;
    Project *project = &reading->project;
    bool has_operations = options->command != COMMAND_PROVE;
    if (!project_open(project, options->paths, options) ||
        (has_operations && !goals_recognise(project, options)) || !choose_operations(reading) ||
        (!project->script && !scripts_read(project, options)) || !open_library(dossier, project)) {
        reading_free(reading);
        return NULL;
    }
    reading->comparison = comparison_open(project, options);
    reading->subject = subject_of(dossier, project, options);
    return reading;
}

Reading *dossier_reading(Dossier *dossier, const Folder *folder, const StoredRun *run)
{
    void *reading = NULL;
    if (!g_hash_table_lookup_extended(dossier->readings, run->identity, NULL, &reading)) {
        progress_erase();
        reading = reading_new(dossier, &run->options);
        g_hash_table_insert(dossier->readings, run->identity, reading);
    }
    if (!reading) {
        /* An edit may have done away with what an earlier run was about. */
        dossier_notice(dossier, run->is_stale ? STATUS_HOLDS : STATUS_UNDECIDED,
                       "%s: the goals of a run of %s cannot be stated from the stored text",
                       folder->path, options_command_name(run->options.command));
    }
    return reading;
}

bool reading_works_on(const Reading *reading, const char *name)
{
    for (guint i = 0; i < reading->operations->len; i++) {
        const char *stem = ((const Operation *)reading->operations->pdata[i])->name;
        if (g_str_has_prefix(name, stem) && strchr("./", name[strlen(stem)])) {
            return true;
        }
    }
    return false;
}

Subject *dossier_subject(Dossier *dossier, Folder *folder, const Reading *reading)
{
    if (!reading && !folder->unknown) {
        folder->unknown =
            subject_new(dossier, json_pack("{s[o] s[] s[]}", "files", json_of_text(folder->path),
                                           "bounds", "paragraphs"));
    }
    return reading ? reading->subject : folder->unknown;
}

const Result *subject_add(Subject *subject, json_t *entry, const Reading *reading,
                          const Conjecture *goal)
{
    Result *result = g_new(Result, 1);
    *result = (Result){entry, reading, goal, SIZE_MAX};
    json_object_set_new(entry, "subject", json_integer((json_int_t)subject->index));
    if (goal) {
        const Project *project = &reading->project;
        result->order = (size_t)(goal - &g_array_index(project->goals, Conjecture, 0));
        json_object_set_new(entry, "statement", text_statement(project, goal));
        json_object_set_new(entry, "denied", goal->denied ? json_true() : NULL);
        Names expected = commands_direct(script_commands(project->script), goal->name).expected;
        json_object_del(entry, "expected");
        if (expected.count > 0) {
            json_object_set_new(entry, "expected", json_of_names(expected));
        }
    }
    g_ptr_array_add(subject->results, result);
    const char *name = json_text(entry, "name");
    if (!g_hash_table_contains(subject->named, name)) {
        g_hash_table_insert(subject->named, (void *)name, g_ptr_array_new());
    }
    g_ptr_array_add(g_hash_table_lookup(subject->named, name), result);
    return result;
}

bool result_is_of(const Result *result, const Conjecture *goal)
{
    return result->goal == goal ||
           (result->goal && terms_correspond(result->goal->formula, goal->formula));
}

const Result *subject_find(const Subject *subject, const Conjecture *goal, const json_t *entry)
{
    const GPtrArray *namesakes = g_hash_table_lookup(subject->named, goal->name);
    for (guint i = 0; namesakes && i < namesakes->len; i++) {
        const Result *result = namesakes->pdata[i];
        if (result_is_of(result, goal) &&
            (!entry || json_agree(result->entry, entry, NAMES("verdict", "trusts", "assumes")))) {
            return result;
        }
    }
    return NULL;
}
