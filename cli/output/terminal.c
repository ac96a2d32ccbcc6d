#include "cli/output/terminal.h"

#include "cli/output/json.h"

enum { TAG_WIDTH = 11, MAX_LISTED = 4 };

json_t *terminal_diagnostics(void)
{
    static json_t *said;
    said = said ? said : json_array();
    return said;
}

static void record(const Diagnostic *diagnostic, unsigned end_column)
{
    Place place = diagnostic->place;
    json_array_append_new(terminal_diagnostics(),
                          json_pack("{ss so si si si so}", "severity",
                                    diagnostic->severity == SEVERITY_ERROR ? "error" : "warning",
                                    "file", json_of_text(place.file), "line", place.line, "column",
                                    place.column, "end_column", end_column, "message",
                                    json_of_text(diagnostic->message)));
}

void caution(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    progress_erase();
    fprintf(stderr, "zetac: warning: %s\n", message);
}

void terminal_report(const Diagnostics *diagnostics)
{
    g_autofree unsigned *ends = diagnostics_end_columns(diagnostics);
    for (size_t i = 0; i < diagnostics_count(diagnostics); i++) {
        record(diagnostics_get(diagnostics, i), ends[i]);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    diagnostics_format(diagnostics, text);
    if (text->len > 0) {
        progress_erase();
        fputs(text->str, stderr);
    }
}

bool complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    progress_erase();
    fprintf(stderr, "zetac: error: %s\n", message);
    record(&(Diagnostic){.severity = SEVERITY_ERROR, .message = message}, 0);
    return false;
}

void complain_at(Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    progress_erase();
    fflush(stdout);
    fprintf(stderr, "%s:%u:%u: error: %s\n", place.file, place.line, place.column, message);
    if (json_array_size(terminal_diagnostics()) < DIAGNOSTICS_MAX_KEPT) {
        record(&(Diagnostic){SEVERITY_ERROR, place, message}, 0);
    }
}

void terminal_tag(FILE *stream, Colour colour, const char *word)
{
    const char *no_colour = g_getenv("NO_COLOR");
    if (colour != COLOUR_NONE && screen_takes_escapes(stream) && !(no_colour && *no_colour)) {
        fprintf(stream, "\033[1;%dm%-*s \033[0m", colour, TAG_WIDTH - 1, word);
    } else {
        fprintf(stream, "%-*s ", TAG_WIDTH - 1, word);
    }
}

void terminal_detail(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stream, "%*s", TAG_WIDTH, "");
    vfprintf(stream, format, arguments);
    fputc('\n', stream);
    va_end(arguments);
}

void terminal_list(FILE *stream, const json_t *entry, const char *key, const char *heading)
{
    const json_t *names = json_object_get(entry, key);
    size_t count = json_array_size(names);
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < MIN(count, MAX_LISTED); i++) {
        g_string_append_printf(list, "%s%s", i > 0 ? ", " : "",
                               json_string_value(json_array_get(names, i)));
    }
    if (count > MAX_LISTED) {
        g_string_append_printf(list, " and %zu more, which --json lists", count - MAX_LISTED);
    }
    if (list->len > 0) {
        terminal_detail(stream, "%s %s", heading, list->str);
    }
}

void terminal_basis(FILE *stream, const json_t *entry, bool is_proof)
{
    /* A counterexample gives no values for these axioms, so it needs them to have some model. */
    terminal_list(stream, entry, "trusts", "trusts");
    terminal_list(stream, entry, "assumes",
                  is_proof ? "assumes" : "provided that these axioms are consistent:");
    terminal_list(stream, entry, "contradiction", "false follows from the axioms");
}

void terminal_census(FILE *stream, const json_t *items, Names statuses)
{
    const char *separator = ":";
    for (size_t i = 0; i < statuses.count; i++) {
        size_t count = 0;
        for (size_t j = 0; j < json_array_size(items); j++) {
            count += json_says(json_array_get(items, j), "status", statuses.items[i]);
        }
        if (count > 0) {
            fprintf(stream, "%s %zu %s", separator, count, statuses.items[i]);
            separator = ",";
        }
    }
}

void terminal_wrap(FILE *stream, const char *label, const char *text, long width)
{
    long indent = g_utf8_strlen(label, -1);
    long column = indent;
    fputs(label, stream);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word; word++) {
        long length = g_utf8_strlen(*word, -1);
        if (word > words && width > 0 && column + 1 + length >= width) {
            fprintf(stream, "\n%*s", (int)indent, "");
            column = indent;
        } else if (word > words) {
            fputc(' ', stream);
            column++;
        }
        fputs(*word, stream);
        column += length;
    }
    fputc('\n', stream);
}

const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}
