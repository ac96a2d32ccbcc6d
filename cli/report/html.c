#include "cli/report/html.h"

#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/store/files.h"

#include <string.h>

/* A line of page.html that is one of these stands for a file's text, the data or the proofs. */
#define INCLUDE "@include "
#define DATA "@data"
#define BUNDLES "@bundles"

/* Users' text is only ever inside JSON strings, and with no `<` those cannot end their element. */
static int append_inert(const char *text, size_t length, void *page)
{
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '<') {
            g_string_append(page, "\\u003c");
        } else {
            g_string_append_c(page, text[i]);
        }
    }
    return 0;
}

/* What the runs whose results remain were asked, each once. Shards are asked the same. */
static json_t *commands_of(const Dossier *dossier)
{
    json_t *commands = json_array();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < dossier->folders->len; i++) {
        const Folder *folder = dossier->folders->pdata[i];
        const GPtrArray *runs = folder->runs;
        for (guint j = runs->len; j-- > 0;) {
            if (g_hash_table_contains(folder->replaced, runs->pdata[j])) {
                continue;
            }
            const Options *options = &((const StoredRun *)runs->pdata[j])->options;
            json_auto_t *words = json_of_names(options->paths);
            json_array_insert_new(words, 0, json_string(options_command_name(options->command)));
            for (size_t k = 0; k < options->flags.count; k++) {
                Flag flag = options->flags.items[k];
                if (!g_str_equal(flag.name, "shard")) {
                    json_array_append_new(words, json_sprintf("--%s", flag.name));
                    json_array_append_new(words, flag.value ? json_string(flag.value) : NULL);
                }
            }
            if (g_hash_table_add(seen, json_dumps(words, 0))) {
                json_array_append(commands, words);
            }
        }
    }
    return commands;
}

static void append_data(GString *page, Dossier *dossier, json_t *summary)
{
    json_t *subjects = json_array();
    for (guint i = 0; i < dossier->subjects->len; i++) {
        json_array_append(subjects, ((const Subject *)dossier->subjects->pdata[i])->description);
    }
    json_auto_t *data = json_pack("{ss so sO so sO sO sO sO sO sO}", "version", ZETAC_VERSION,
                                  "commands", commands_of(dossier), "summary", summary, "subjects",
                                  subjects, "goals", dossier->goals, "batches", dossier->batches,
                                  "notices", dossier->notices, "partitions", dossier->partitions,
                                  "suites", dossier->suites, "explorations", dossier->explorations);
    g_string_append(page, "<script type=\"application/json\" id=\"data\">");
    json_dump_callback(data, append_inert, page, JSON_COMPACT);
    g_string_append(page, "</script>\n");
}

static void append_bundles(GString *page, const GPtrArray *bundles)
{
    for (guint i = 0; i < bundles->len; i++) {
        g_string_append_printf(page, "<script type=\"text/plain\" id=\"bundle-%u\">%s</script>\n",
                               i, (const char *)bundles->pdata[i]);
    }
}

/* For g_free; or NULL, having said why. */
static char *read_part(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, "templates", "report", name, NULL);
    g_autoptr(GError) error = NULL;
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, &error)) {
        complain("%s", error->message);
    }
    return text;
}

bool html_write(Dossier *dossier, json_t *summary, const char *path)
{
    g_autofree char *folder = project_data_folder();
    g_autofree char *frame = folder ? read_part(folder, "page.html") : NULL;
    if (!frame) {
        return false;
    }
    g_autoptr(GString) page = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(frame), "\n", -1);
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, INCLUDE)) {
            g_autofree char *part = read_part(folder, *line + strlen(INCLUDE));
            if (!part) {
                return false;
            }
            g_string_append(page, part);
        } else if (g_str_equal(*line, DATA)) {
            append_data(page, dossier, summary);
        } else if (g_str_equal(*line, BUNDLES)) {
            append_bundles(page, bundler_bundles(dossier->bundler));
        } else {
            g_string_append_printf(page, "%s\n", *line);
        }
    }
    return file_replace(path, page->str, page->len);
}
