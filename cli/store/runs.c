#include "cli/store/runs.h"

#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/store/archive.h"

#include <string.h>

/* No other option is stored or heeded, so a folder cannot make its reader load a plugin. */
static const char *const stating[] = {
    "any-order", "let",    "set-size",  "minint",      "maxint", "obligations", "op",
    "state",     "init",   "invariant", "reachable",   "script", "refine",      "pair",
    "backward",  "inputs", "outputs",   "final",       "expect", "strategy",    "step",
    "classes",   "given",  "reach",     "max-classes", "start",  NULL,
};
static const char *const choosing[] = {"goal", "shard", NULL};

/* `word` is --NAME or --NAME=VALUE. */
static bool is_among(const char *const *names, const char *word)
{
    g_autofree char *name = g_strndup(word, strcspn(word, "="));
    return g_str_has_prefix(name, "--") && g_strv_contains(names, name + strlen("--"));
}

static bool is_kept(const char *word)
{
    return is_among(stating, word) || is_among(choosing, word);
}

char *runs_text_of(const Source *source)
{
    return g_utf8_make_valid(source->text, (gssize)source->length);
}

static bool are_texts(const json_t *array)
{
    bool are = json_is_array(array);
    for (size_t i = 0; i < json_array_size(array); i++) {
        are &= json_is_string(json_array_get(array, i));
    }
    return are;
}

static bool is_sound(const json_t *run, const json_t *texts)
{
    const json_t *files = json_object_get(run, "files");
    bool is = json_text(run, "command") && are_texts(json_object_get(run, "flags")) &&
              are_texts(json_object_get(run, "paths")) && are_texts(files) &&
              json_array_size(json_object_get(run, "paths")) > 0;
    for (size_t i = 0; is && i < json_array_size(files); i++) {
        is = json_text(texts, json_string_value(json_array_get(files, i))) != NULL;
    }
    return is;
}

/* Gives an empty record for none, and NULL for that of a later release. */
static json_t *load(const char *path)
{
    json_auto_t *record = NULL;
    if (!archive_load(path, RUNS_VERSION, &record)) {
        return NULL;
    }
    const json_t *runs = json_object_get(record, "runs");
    const json_t *texts = json_object_get(record, "texts");
    bool is_whole = json_is_array(runs) && json_is_object(texts);
    for (size_t i = 0; i < json_array_size(runs); i++) {
        is_whole &= is_sound(json_array_get(runs, i), texts);
    }
    if (!is_whole && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        caution("%s is damaged, and is ignored", path);
    }
    return is_whole ? json_incref(record)
                    : json_pack("{si s[] s{}}", "version", RUNS_VERSION, "runs", "texts");
}

static json_t *run_new(const Options *options)
{
    json_t *flags = json_array();
    for (size_t i = 0; i < options->flags.count; i++) {
        Flag flag = options->flags.items[i];
        g_autofree char *word =
            g_strconcat("--", flag.name, flag.value ? "=" : NULL, flag.value, NULL);
        if (is_kept(word)) {
            json_array_append_new(flags, json_of_text(word));
        }
    }
    return json_pack("{ss so so s[]}", "command", options_command_name(options->command), "paths",
                     json_of_names(options->paths), "flags", flags, "files");
}

/* Gives whether it replaces another text of that file. */
static bool store_text(json_t *record, json_t *run, const Source *source)
{
    json_auto_t *path = json_of_text(source->name);
    g_autofree char *valid = runs_text_of(source);
    json_auto_t *text = json_string(valid);
    json_t *texts = json_object_get(record, "texts");
    const json_t *stored = json_object_get(texts, json_string_value(path));
    bool is_edited = stored && !json_equal(text, stored);
    size_t index = 0;
    json_t *earlier = NULL;
    json_array_foreach (json_object_get(record, "runs"), index, earlier) {
        if (is_edited && json_has(json_object_get(earlier, "files"), path)) {
            json_object_set_new(earlier, "stale", json_true());
        }
    }
    json_object_set(texts, json_string_value(path), text);
    json_array_append(json_object_get(run, "files"), path);
    return is_edited;
}

bool runs_record(const char *folder, const Project *project, const Options *options,
                 bool *is_edited)
{
    g_autofree char *path = g_build_filename(folder, "runs.json", NULL);
    json_auto_t *record = load(path);
    if (!record) {
        return false;
    }
    json_t *run = run_new(options);
    for (guint i = 0; i < project->files->len; i++) {
        *is_edited |= store_text(record, run, project->files->pdata[i]);
    }
    json_t *runs = json_object_get(record, "runs");
    for (size_t i = json_array_size(runs); i-- > 0;) {
        if (json_agree(json_array_get(runs, i), run, NAMES("command", "paths", "flags"))) {
            json_array_remove(runs, i);
        }
    }
    json_array_insert_new(runs, 0, run);
    g_autofree char *text = json_document(json_incref(record));
    return file_replace(path, text, strlen(text));
}

static void stored_run_free(void *data)
{
    StoredRun *run = data;
    g_clear_pointer(&run->options.texts, g_hash_table_unref);
    options_clear(&run->options);
    g_ptr_array_unref(run->words);
    g_free(run->identity);
    g_free(run);
}

static void digest(GChecksum *checksum, const char *text)
{
    g_checksum_update(checksum, (const guchar *)text, (gssize)strlen(text) + 1);
}

/* Files count by their text, so the paths of --script are left out too. */
static char *identity_of(const json_t *run, const json_t *texts)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    size_t index = 0;
    const json_t *word = NULL;
    json_array_foreach (json_object_get(run, "flags"), index, word) {
        const char *flag = json_string_value(word);
        if (is_among(stating, flag) && !g_str_has_prefix(flag, "--script=")) {
            digest(checksum, flag);
        }
    }
    json_array_foreach (json_object_get(run, "files"), index, word) {
        digest(checksum, json_text(texts, json_string_value(word)));
    }
    return g_strdup_printf("%s %zu %s", json_text(run, "command"),
                           json_array_size(json_object_get(run, "paths")),
                           g_checksum_get_string(checksum));
}

static GPtrArray *words_of(const json_t *run)
{
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(words, g_strdup(json_text(run, "command")));
    size_t index = 0;
    const json_t *word = NULL;
    json_array_foreach (json_object_get(run, "flags"), index, word) {
        if (is_kept(json_string_value(word))) {
            g_ptr_array_add(words, g_strdup(json_string_value(word)));
        }
    }
    g_ptr_array_add(words, g_strdup("--"));
    json_array_foreach (json_object_get(run, "paths"), index, word) {
        g_ptr_array_add(words, g_strdup(json_string_value(word)));
    }
    return words;
}

/* NULL if its arguments cannot be read. */
static StoredRun *stored_run_new(const json_t *stored, const json_t *texts)
{
    StoredRun *run = g_new(StoredRun, 1);
    *run = (StoredRun){
        .identity = identity_of(stored, texts),
        .is_stale = json_is_true(json_object_get(stored, "stale")),
        .words = words_of(stored),
    };
    CommandKind kind = options_command_named(json_text(stored, "command"));
    if (kind &&
        options_parse(&run->options, kind, (int)run->words->len, (char **)run->words->pdata)) {
        return run;
    }
    stored_run_free(run);
    return NULL;
}

/* Where runs spell one file in two ways, the latest has its text. */
static GHashTable *files_of(const json_t *runs, const json_t *texts)
{
    GHashTable *files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (size_t i = 0; i < json_array_size(runs); i++) {
        const json_t *paths = json_object_get(json_array_get(runs, i), "files");
        for (size_t j = 0; j < json_array_size(paths); j++) {
            const char *path = json_string_value(json_array_get(paths, j));
            g_autofree char *canonical = g_canonicalize_filename(path, NULL);
            if (!g_hash_table_contains(files, canonical)) {
                g_hash_table_insert(files, g_steal_pointer(&canonical),
                                    g_strdup(json_text(texts, path)));
            }
        }
    }
    return files;
}

GPtrArray *runs_read(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "runs.json", NULL);
    json_auto_t *record = load(path);
    if (!record) {
        return NULL;
    }
    const json_t *texts = json_object_get(record, "texts");
    g_autoptr(GHashTable) files = files_of(json_object_get(record, "runs"), texts);
    const json_t *item = NULL;
    GPtrArray *runs = g_ptr_array_new_with_free_func(stored_run_free);
    size_t index = 0;
    json_array_foreach (json_object_get(record, "runs"), index, item) {
        StoredRun *run = stored_run_new(item, texts);
        if (run) {
            run->options.texts = g_hash_table_ref(files);
            g_ptr_array_add(runs, run);
        } else {
            caution("run %zu of %s is damaged, and is ignored", index + 1, path);
        }
    }
    return runs;
}
