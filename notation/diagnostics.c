#include "notation/diagnostics.h"

#include "notation/plain_text.h"

#include <errno.h>
#include <string.h>

/* How many characters of a long line are shown on each side of the caret. */
enum { EXCERPT_REACH = 100 };

struct Diagnostics {
    GPtrArray *sources; /* of Source */
    GPtrArray *files;   /* those of them that were read from files */
    GHashTable *texts;  /* that stand in for the disk, or NULL */
    const char *exempt;
    GArray *kept; /* of Diagnostic */
    GStringChunk *strings;
    size_t reported[SEVERITY_WARNING + 1];
    size_t repeated; /* of those, how many are not kept because an equal one is */
};

static void source_free(void *data)
{
    Source *source = data;
    g_free((char *)source->text);
    g_free(source);
}

Diagnostics *diagnostics_new(void)
{
    Diagnostics *diagnostics = g_new0(Diagnostics, 1);
    diagnostics->sources = g_ptr_array_new_with_free_func(source_free);
    diagnostics->files = g_ptr_array_new();
    diagnostics->kept = g_array_new(FALSE, FALSE, sizeof(Diagnostic));
    diagnostics->strings = g_string_chunk_new(1024);
    return diagnostics;
}

void diagnostics_free(Diagnostics *diagnostics)
{
    if (!diagnostics) {
        return;
    }
    g_ptr_array_unref(diagnostics->sources);
    g_ptr_array_unref(diagnostics->files);
    g_array_unref(diagnostics->kept);
    g_string_chunk_free(diagnostics->strings);
    g_free(diagnostics);
}

void diagnostics_clear(Diagnostics *diagnostics)
{
    g_array_set_size(diagnostics->kept, 0);
    memset(diagnostics->reported, 0, sizeof diagnostics->reported);
    diagnostics->repeated = 0;
}

/* Takes `text` over. */
static const Source *add_source(Diagnostics *diagnostics, const char *name, GString *text)
{
    Source *source = g_new(Source, 1);
    source->name = g_string_chunk_insert(diagnostics->strings, name);
    source->length = text->len;
    source->text = g_string_free(text, FALSE);
    g_ptr_array_add(diagnostics->sources, source);
    return source;
}

void diagnostics_confine(Diagnostics *diagnostics, GHashTable *texts, const char *exempt)
{
    diagnostics->texts = texts;
    diagnostics->exempt = exempt;
}

/* Whether `path` is kept from the disk. If so, sets `text` to what stands in for it, or to NULL. */
static bool is_confined(const Diagnostics *diagnostics, const char *path, const char **text)
{
    if (!diagnostics->texts) {
        return false;
    }
    g_autofree char *canonical = g_canonicalize_filename(path, NULL);
    g_autofree char *exempt = g_strconcat(diagnostics->exempt, "/", NULL);
    *text = g_hash_table_lookup(diagnostics->texts, canonical);
    return !g_str_has_prefix(canonical, exempt);
}

bool diagnostics_has_file(const Diagnostics *diagnostics, const char *path)
{
    const char *text = NULL;
    return is_confined(diagnostics, path, &text) ? text != NULL
                                                 : g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

char *diagnostics_identify_file(const Diagnostics *diagnostics, const char *path)
{
    const char *text = NULL;
    if (!is_confined(diagnostics, path, &text)) {
        return realpath(path, NULL);
    }
    errno = ENOENT;
    return text ? g_canonicalize_filename(path, NULL) : NULL;
}

const GPtrArray *diagnostics_files(const Diagnostics *diagnostics)
{
    return diagnostics->files;
}

/* Gives 0 or an errno. It stops just past the limit, so that an endless stream is refused too. */
static int read_bounded(const Diagnostics *diagnostics, const char *path, GString *text)
{
    const char *stored = NULL;
    if (is_confined(diagnostics, path, &stored)) {
        g_string_append(text, stored ? stored : "");
        return stored ? 0 : ENOENT;
    }
    FILE *file = fopen(path, "rb");
    if (!file) {
        return errno;
    }
    char block[1 << 14];
    while (text->len <= SOURCE_MAX_BYTES && !feof(file) && !ferror(file)) {
        g_string_append_len(text, block, (gssize)fread(block, 1, sizeof block, file));
    }
    int failure = ferror(file) ? errno : 0;
    fclose(file);
    return failure;
}

/* Carriage returns stay only where a line feed follows them. */
static void end_lines_in_feeds(GString *text)
{
    char *end = text->str + text->len;
    for (char *at = text->str; (at = memchr(at, '\r', (size_t)(end - at)));) {
        size_t run = strspn(at, "\r");
        if (at[run] != '\n') {
            memset(at, '\n', run);
        }
        at += run;
    }
}

const Source *diagnostics_read_file(Diagnostics *diagnostics, const char *path)
{
    GString *text = g_string_new(NULL);
    Place place = {.file = path};
    int failure = read_bounded(diagnostics, path, text);
    const char *fault = plain_text_fault(text->str, text->len);
    if (failure) {
        diagnostics_error(diagnostics, place, "cannot read the file: %s", g_strerror(failure));
    } else if (text->len > SOURCE_MAX_BYTES) {
        diagnostics_error(diagnostics, place, "the file is larger than the limit of %d MB",
                          SOURCE_MAX_BYTES >> 20);
    } else if (fault) {
        diagnostics_error(diagnostics, place,
                          "cannot read the file: %s; save it as plain text in UTF-8", fault);
    } else {
        if (g_str_has_prefix(text->str, BYTE_ORDER_MARK)) {
            g_string_erase(text, 0, strlen(BYTE_ORDER_MARK));
        }
        end_lines_in_feeds(text);
        const Source *source = add_source(diagnostics, path, text);
        g_ptr_array_add(diagnostics->files, (void *)source);
        return source;
    }
    g_string_free(text, TRUE);
    return NULL;
}

const Source *diagnostics_add_text(Diagnostics *diagnostics, const char *name, const char *text)
{
    return add_source(diagnostics, name, g_string_new(text));
}

/* Two flags may share a name, so a source's own pointer decides before the spelling does. */
static const Source *find_source(const Diagnostics *diagnostics, const char *name)
{
    const Source *found = NULL;
    for (guint i = 0; name && i < diagnostics->sources->len; i++) {
        const Source *source = g_ptr_array_index(diagnostics->sources, i);
        if (source->name == name) {
            return source;
        }
        if (strcmp(source->name, name) == 0) {
            found = source;
        }
    }
    return found;
}

/* One text may be read several times, as for each instance of a machine. */
static bool is_kept(const Diagnostics *diagnostics, const Diagnostic *diagnostic)
{
    for (size_t i = 0; i < diagnostics_count(diagnostics); i++) {
        const Diagnostic *other = diagnostics_get(diagnostics, i);
        if (other->place.file == diagnostic->place.file &&
            other->place.line == diagnostic->place.line &&
            other->place.column == diagnostic->place.column &&
            strcmp(other->message, diagnostic->message) == 0) {
            return true;
        }
    }
    return false;
}

void diagnostics_report(Diagnostics *diagnostics, Severity severity, Place place,
                        const char *format, va_list arguments)
{
    if (diagnostics->reported[severity]++ >= DIAGNOSTICS_MAX_KEPT) {
        return;
    }
    const Source *source = find_source(diagnostics, place.file);
    if (source) {
        place.file = source->name;
    } else if (place.file) {
        place.file = g_string_chunk_insert(diagnostics->strings, place.file);
    }
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    g_autofree char *message = g_utf8_make_valid(raw, -1);
    Diagnostic diagnostic = {severity, place, g_string_chunk_insert(diagnostics->strings, message)};
    if (is_kept(diagnostics, &diagnostic)) {
        diagnostics->repeated++;
    } else {
        g_array_append_val(diagnostics->kept, diagnostic);
    }
}

void diagnostics_error(Diagnostics *diagnostics, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diagnostics_report(diagnostics, SEVERITY_ERROR, place, format, arguments);
    va_end(arguments);
}

void diagnostics_warning(Diagnostics *diagnostics, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diagnostics_report(diagnostics, SEVERITY_WARNING, place, format, arguments);
    va_end(arguments);
}

size_t diagnostics_error_count(const Diagnostics *diagnostics)
{
    return diagnostics->reported[SEVERITY_ERROR];
}

size_t diagnostics_count(const Diagnostics *diagnostics)
{
    return diagnostics->kept->len;
}

const Diagnostic *diagnostics_get(const Diagnostics *diagnostics, size_t index)
{
    return &g_array_index(diagnostics->kept, Diagnostic, index);
}

/* The start of a line. Diagnostics come nearly in order, so each search begins at the last. */
typedef struct {
    const Source *source;
    unsigned line;
    const char *start;
} LineCursor;

static bool seek_line(LineCursor *cursor, const Source *source, unsigned line)
{
    if (cursor->source != source) {
        *cursor = (LineCursor){source, 1, source->text};
    }
    for (; cursor->line > line; cursor->line--) {
        const char *end = memrchr(source->text, '\n', (size_t)(cursor->start - 1 - source->text));
        cursor->start = end ? end + 1 : source->text;
    }
    for (; cursor->line < line; cursor->line++) {
        size_t rest = source->length - (size_t)(cursor->start - source->text);
        const char *end = memchr(cursor->start, '\n', rest);
        if (!end) {
            return false;
        }
        cursor->start = end + 1;
    }
    return true;
}

/* A byte that continues a UTF-8 sequence is no column of its own. */
static const char *next_column(const char *at)
{
    do {
        at++;
    } while ((*at & 0xC0) == 0x80);
    return at;
}

static bool continues_word(const char *at)
{
    return *at && (g_ascii_isalnum(*at) || strchr("_'?!", *at) || (at[0] == '\\' && at[1] == '_'));
}

static unsigned end_of_word(const char *at, unsigned column)
{
    for (unsigned i = 1; i < column && *at; i++) {
        at = next_column(at);
    }
    bool is_word = *at == '\\' || g_ascii_isalnum(*at);
    unsigned width = 1;
    while (is_word && continues_word(at + width)) {
        width++;
    }
    return column + width;
}

unsigned *diagnostics_end_columns(const Diagnostics *diagnostics)
{
    unsigned *ends = g_new0(unsigned, diagnostics_count(diagnostics));
    LineCursor cursor = {0};
    for (size_t i = 0; i < diagnostics_count(diagnostics); i++) {
        Place place = diagnostics_get(diagnostics, i)->place;
        const Source *source = find_source(diagnostics, place.file);
        if (source && place.line > 0 && seek_line(&cursor, source, place.line)) {
            ends[i] = end_of_word(cursor.start, place.column);
        }
    }
    return ends;
}

static void append_excerpt(GString *out, const char *line, unsigned column)
{
    unsigned first = column > EXCERPT_REACH ? column - EXCERPT_REACH : 1;
    g_autoptr(GString) margin = g_string_new(first > 1 ? "   " : "  ");
    g_string_append(out, first > 1 ? "  …" : "  ");
    const char *at = line;
    for (unsigned i = 1; *at && *at != '\n' && *at != '\r'; i++, at = next_column(at)) {
        if (i > column + EXCERPT_REACH) {
            g_string_append(out, "…");
            break;
        }
        if (i < first) {
            continue;
        }
        gunichar character = g_utf8_get_char_validated(at, -1);
        bool shown =
            *at == '\t' || (g_unichar_validate(character) && !g_unichar_iscntrl(character));
        g_string_append_unichar(out, shown ? character : 0xFFFD);
        if (i < column) {
            g_string_append_c(margin, *at == '\t' ? '\t' : ' ');
        }
    }
    g_string_append_printf(out, "\n%s^\n", margin->str);
}

void diagnostics_format(const Diagnostics *diagnostics, GString *out)
{
    LineCursor cursor = {0};
    for (size_t i = 0; i < diagnostics_count(diagnostics); i++) {
        const Diagnostic *diagnostic = diagnostics_get(diagnostics, i);
        Place place = diagnostic->place;
        g_string_append(out, place.file ? place.file : "zetac");
        if (place.line > 0) {
            g_string_append_printf(out, ":%u:%u", place.line, place.column);
        }
        g_string_append_printf(out, ": %s: %s\n",
                               diagnostic->severity == SEVERITY_ERROR ? "error" : "warning",
                               diagnostic->message);
        const Source *source = find_source(diagnostics, place.file);
        if (source && place.line > 0 && seek_line(&cursor, source, place.line)) {
            append_excerpt(out, cursor.start, place.column);
        }
    }
    size_t reported = diagnostics->reported[SEVERITY_ERROR] +
                      diagnostics->reported[SEVERITY_WARNING] - diagnostics->repeated;
    if (reported > diagnostics_count(diagnostics)) {
        g_string_append_printf(out, "%zu more are not shown\n",
                               reported - diagnostics_count(diagnostics));
    }
}
