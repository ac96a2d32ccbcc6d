#include "cli/results/junit.h"

#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/results/entry.h"
#include "cli/results/tally.h"
#include "cli/store/files.h"

#include <stdlib.h>
#include <sys/stat.h>

/* So that `--junit a.tex b.tex`, with the report's name forgotten, loses nothing. */
static bool is_replaceable(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0) {
        return true;
    }
    g_autofree char *text = NULL;
    return S_ISREG(status.st_mode) && g_file_get_contents(path, &text, NULL, NULL) &&
           (g_str_has_suffix(path, ".xml") || *text == '<' || *text == '\0');
}

bool junit_prepare(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (!is_replaceable(path)) {
        return complain("--junit would replace %s, which is not an XML file", path);
    }
    return folder_make(folder);
}

/* XML 1.0 has no way to write the others, not even as references. */
static bool is_xml_character(gunichar character)
{
    return character == '\t' || character == '\n' || character == '\r' ||
           (character >= ' ' && character != 0xFFFE && character != 0xFFFF);
}

static void append_text(GString *xml, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) allowed = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(allowed, is_xml_character(character) ? character : 0xFFFD);
    }
    g_autofree char *escaped = g_markup_escape_text(allowed->str, -1);
    g_string_append(xml, escaped);
}

static void append_attribute(GString *xml, const char *name, const char *value)
{
    g_string_append_printf(xml, " %s=\"", name);
    append_text(xml, value);
    g_string_append_c(xml, '"');
}

static void append_time(GString *xml, double milliseconds)
{
    char seconds[G_ASCII_DTOSTR_BUF_SIZE];
    append_attribute(xml, "time",
                     g_ascii_formatd(seconds, sizeof seconds, "%.3f", milliseconds / 1000));
}

static double time_of(const json_t *entry)
{
    return json_number_value(json_object_get(entry, "ms"));
}

static void append_totals(GString *xml, const json_t *entries)
{
    size_t failures = 0;
    size_t errors = 0;
    double milliseconds = 0;
    size_t index = 0;
    const json_t *entry = NULL;
    json_array_foreach (entries, index, entry) {
        failures += tally_judge(entry) == STATUS_FAILS;
        errors += tally_judge(entry) == STATUS_UNDECIDED;
        milliseconds += time_of(entry);
    }
    g_string_append_printf(xml, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"",
                           json_array_size(entries), failures, errors);
    append_time(xml, milliseconds);
}

static void append_report(GString *xml, const json_t *entry)
{
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    tally_print_entry(stream, entry);
    fclose(stream);
    append_text(xml, text);
    free(text);
}

/* An unknown goal is an error, not a skipped test, so that no server shows it as harmless. */
static void append_case(GString *xml, const json_t *entry)
{
    g_string_append(xml, "    <testcase");
    append_attribute(xml, "name", json_text(entry, "name"));
    append_attribute(xml, "classname", json_text(entry, "file"));
    append_time(xml, time_of(entry));
    Status status = tally_judge(entry);
    if (status == STATUS_HOLDS) {
        g_string_append(xml, "/>\n");
        return;
    }
    const char *element = status == STATUS_FAILS ? "failure" : "error";
    g_autofree char *message =
        g_strdup_printf("%s is %s", json_text(entry, "name"), json_text(entry, "verdict"));
    g_string_append_printf(xml, ">\n      <%s", element);
    append_attribute(xml, "type", json_text(entry, "verdict"));
    append_attribute(xml, "message", message);
    g_string_append_c(xml, '>');
    append_report(xml, entry);
    g_string_append_printf(xml, "</%s>\n    </testcase>\n", element);
}

bool junit_write(const char *path, const json_t *entries)
{
    g_autoptr(GString) xml =
        g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites");
    append_totals(xml, entries);
    g_string_append(xml, ">\n  <testsuite name=\"zetac\" skipped=\"0\"");
    append_totals(xml, entries);
    g_string_append(xml, ">\n");
    size_t index = 0;
    const json_t *entry = NULL;
    json_array_foreach (entries, index, entry) {
        append_case(xml, entry);
    }
    g_string_append(xml, "  </testsuite>\n</testsuites>\n");
    return file_replace(path, xml->str, xml->len);
}
