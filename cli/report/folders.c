/* From the paths on the command line to the folders of results. */
#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/report/dossier.h"
#include "cli/results/entry.h"
#include "cli/store/archive.h"

#include <string.h>

static void folder_free(void *data)
{
    Folder *folder = data;
    g_clear_pointer(&folder->runs, g_ptr_array_unref);
    json_decref(folder->stored);
    json_decref(folder->of_suite);
    g_hash_table_unref(folder->replaced);
    g_hash_table_unref(folder->witnessed);
    g_free(folder);
}

/* Digits compare as numbers, so shard-10 follows shard-9. */
static int by_name(const void *left, const void *right)
{
    return strverscmp(*(const char *const *)left, *(const char *const *)right);
}

/* The paths of what is in a folder, in order; or NULL, having said why. */
static GPtrArray *contents_of(Kernel *store, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) listing = g_dir_open(path, 0, &error);
    if (g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOTDIR)) {
        complain("%s is a file; report takes the folders that other commands wrote with --out",
                 path);
    } else if (error) {
        complain("cannot read %s: %s", path, strrchr(error->message, ':') + strlen(": "));
    }
    GPtrArray *contents = listing ? g_ptr_array_new() : NULL;
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        g_ptr_array_add(contents, (void *)kernel_name(store, inner));
    }
    if (contents) {
        g_ptr_array_sort(contents, by_name);
    }
    return contents;
}

static bool holds_results(const GPtrArray *contents)
{
    static const char *const endings[] = {".proof",      "/results.json",     "/partitions.json",
                                          "/suite.json", "/exploration.json", "/runs.json"};
    for (guint i = 0; i < contents->len; i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(endings); j++) {
            if (g_str_has_suffix(contents->pdata[i], endings[j])) {
                return true;
            }
        }
    }
    return false;
}

static bool read_stored(Folder *folder)
{
    g_autofree char *path = g_build_filename(folder->path, "results.json", NULL);
    json_auto_t *ledger = NULL;
    if (!archive_load(path, RESULTS_VERSION, &ledger)) {
        return false;
    }
    if (!json_is_array(json_object_get(ledger, "goals")) && g_file_test(path, G_FILE_TEST_EXISTS)) {
        caution("%s is damaged, and is ignored", path);
    }
    size_t index = 0;
    json_t *entry = NULL;
    json_array_foreach (json_object_get(ledger, "goals"), index, entry) {
        json_object_set(folder->stored, json_text(entry, "name"), entry);
    }
    return true;
}

typedef struct {
    Kernel *store;
    GPtrArray *folders;
    GHashTable *seen; /* the real paths of all that have been looked into */
} Survey;

static bool add_folder(const Survey *survey, const char *path, const GPtrArray *contents)
{
    const char **transcripts = kernel_allocate(survey->store, contents->len, sizeof *transcripts);
    size_t count = 0;
    for (guint i = 0; i < contents->len; i++) {
        if (g_str_has_suffix(contents->pdata[i], ".proof")) {
            transcripts[count++] = contents->pdata[i];
        }
    }
    Folder *folder = g_new(Folder, 1);
    json_auto_t *suite = archive_load_suite(path);
    *folder = (Folder){
        .path = path,
        .runs = runs_read(path),
        .replaced = g_hash_table_new(NULL, NULL),
        .transcripts = {transcripts, count},
        .stored = json_object(),
        .of_suite = json_incref(json_object_get(suite, "transcripts")),
        .witnessed = g_hash_table_new(g_str_hash, g_str_equal),
    };
    g_ptr_array_add(survey->folders, folder);
    return folder->runs && read_stored(folder);
}

/* The transcripts under lemmas/ are replayed for the results that cite them. */
static bool is_apart(const char *path, bool is_among_results)
{
    const char *name = strrchr(path, '/') + 1;
    return name[0] != '.' && !(is_among_results && g_str_equal(name, "lemmas")) &&
           g_file_test(path, G_FILE_TEST_IS_DIR);
}

static bool add_path(const Survey *survey, const char *path)
{
    char *real = realpath(path, NULL);
    if (real && !g_hash_table_add(survey->seen, real)) {
        return true;
    }
    g_autoptr(GPtrArray) contents = contents_of(survey->store, path);
    bool has_results = contents && holds_results(contents);
    bool is_read = has_results ? add_folder(survey, path, contents) : contents != NULL;
    for (guint i = 0; is_read && i < contents->len; i++) {
        is_read =
            !is_apart(contents->pdata[i], has_results) || add_path(survey, contents->pdata[i]);
    }
    return is_read;
}

GPtrArray *folders_find(Kernel *store, Names paths)
{
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(folder_free);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    for (size_t i = 0; i < paths.count; i++) {
        guint looked_into = g_hash_table_size(seen);
        guint found = folders->len;
        if (!add_path(&(Survey){store, folders, seen}, paths.items[i])) {
            return NULL;
        }
        if (folders->len == found && g_hash_table_size(seen) > looked_into) {
            caution("%s adds no results", paths.items[i]);
        }
    }
    if (folders->len == 0) {
        complain("there is nothing to report; 'zetac prove FILE --out DIR' stores results");
        return NULL;
    }
    return g_steal_pointer(&folders);
}

const StoredRun *folder_latest(const Folder *folder, CommandKind command)
{
    for (guint i = 0; i < folder->runs->len; i++) {
        const StoredRun *run = folder->runs->pdata[i];
        if (run->options.command == command) {
            return run;
        }
    }
    return NULL;
}

bool folder_is_stale(Dossier *dossier, const Folder *folder, const StoredRun *run)
{
    if (run && run->is_stale) {
        dossier_notice(dossier, STATUS_UNDECIDED, "%s: the text has been edited since %s was run",
                       folder->path, options_command_name(run->options.command));
    }
    return run && run->is_stale;
}

bool folder_load(Dossier *dossier, const Folder *folder, CommandKind command, const char *file,
                 int known, json_t **stored)
{
    g_autofree char *path = g_build_filename(folder->path, file, NULL);
    bool is_known = archive_load(path, known, stored);
    if (!json_is_object(*stored) && g_file_test(path, G_FILE_TEST_EXISTS)) {
        dossier_notice(dossier, STATUS_UNDECIDED, "%s is damaged, and is left out", path);
        g_clear_pointer(stored, json_decref);
    } else if (!*stored && folder_latest(folder, command)) {
        dossier_notice(dossier, STATUS_UNDECIDED, "%s is missing, though %s was run", path,
                       options_command_name(command));
    }
    return is_known;
}

const json_t *folder_cite(const Folder *folder, const Reading *reading, const char *name,
                          json_t *evidence)
{
    const Result *result = name ? g_hash_table_lookup(folder->witnessed, name) : NULL;
    if (!result || result->reading != reading) {
        return NULL;
    }
    json_array_append(evidence, json_object_get(result->entry, "id"));
    return entry_standing(result->entry) == STANDING_PROVED ? result->entry : NULL;
}
