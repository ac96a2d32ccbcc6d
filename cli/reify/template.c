#include "cli/reify/template.h"

#include "notation/suggest.h"

#include <string.h>

typedef enum { PIECE_TEXT, PIECE_TAG, PIECE_SECTION, PIECE_INVERSE } PieceKind;
typedef enum { FILTER_NONE, FILTER_STRING, FILTER_COMMENT } Filter;

typedef struct {
    PieceKind kind;
    char *text; /* or the tag's name */
    Filter filter;
    Place place;
    guint end; /* of a section: the first piece after it */
} Piece;

struct Template {
    const char *path;
    GArray *pieces;
};

/* The item of each list that is open, innermost first. */
typedef struct Scope {
    const json_t *item;
    bool is_last;
    const struct Scope *outer;
} Scope;

static const json_t *scope_find(const Scope *scope, const char *name)
{
    if (strcmp(name, "last") == 0 && scope->outer) {
        return json_boolean(scope->is_last);
    }
    const json_t *value = NULL;
    for (; scope && !value; scope = scope->outer) {
        value = json_object_get(scope->item, name);
    }
    return value;
}

static Piece *piece_at(const Template *template, guint index)
{
    return &g_array_index(template->pieces, Piece, index);
}

void template_free(Template *template)
{
    if (template) {
        for (guint i = 0; i < template->pieces->len; i++) {
            g_free(piece_at(template, i)->text);
        }
        g_array_unref(template->pieces);
        g_free(template);
    }
}

/* Reading. */

typedef struct {
    Template *template;
    Diagnostics *diagnostics;
    const char *text;
    const char *at;
    const char *counted; /* how far `place` has come */
    Place place;
    guint open[TEMPLATE_MAX_DEPTH];
    size_t depth;
} Parser;

static Place advance_to(Parser *parser, const char *target)
{
    for (; parser->counted < target; parser->counted = g_utf8_next_char(parser->counted)) {
        bool ends_line = *parser->counted == '\n';
        parser->place.line += ends_line;
        parser->place.column = ends_line ? 1 : parser->place.column + 1;
    }
    return parser->place;
}

static void add_piece(Parser *parser, Piece piece)
{
    g_array_append_val(parser->template->pieces, piece);
}

static void add_text(Parser *parser, const char *end)
{
    GString *text = g_string_new_len(parser->at, end - parser->at);
    g_string_replace(text, "\r\n", "\n", 0);
    add_piece(parser, (Piece){.kind = PIECE_TEXT, .text = g_string_free(text, FALSE)});
}

/* A tag that writes nothing takes its line with it, if it is alone there. */
static void widen_to_line(const Parser *parser, const char **start, const char **end)
{
    const char *before = *start;
    while (before > parser->at && (before[-1] == ' ' || before[-1] == '\t')) {
        before--;
    }
    const char *after = *end + strspn(*end, " \t\r");
    if ((before == parser->text || before[-1] == '\n') && (!*after || *after == '\n')) {
        *start = before;
        *end = *after ? after + 1 : after;
    }
}

static void add_tag(Parser *parser, const char *content, Place place)
{
    g_auto(GStrv) words = g_strsplit(content, "|", 2);
    Piece piece = {.kind = PIECE_TAG, .place = place};
    piece.text = g_strstrip(g_strdup(words[0] ? words[0] : ""));
    const char *filter = words[0] && words[1] ? g_strstrip(words[1]) : NULL;
    if (filter) {
        piece.filter = strcmp(filter, "string") == 0 ? FILTER_STRING : FILTER_COMMENT;
    }
    if (piece.filter == FILTER_COMMENT && g_strcmp0(filter, "comment") != 0) {
        diagnostics_error(parser->diagnostics, place,
                          "unknown filter '%s'; the choices are string, comment", filter);
    }
    add_piece(parser, piece);
}

static bool open_section(Parser *parser, PieceKind kind, const char *name, Place place)
{
    if (parser->depth == TEMPLATE_MAX_DEPTH) {
        diagnostics_error(parser->diagnostics, place, "sections nest deeper than the limit of %d",
                          TEMPLATE_MAX_DEPTH);
        return false;
    }
    parser->open[parser->depth++] = parser->template->pieces->len;
    add_piece(parser, (Piece){.kind = kind, .text = g_strdup(name), .place = place});
    return true;
}

static bool close_section(Parser *parser, const char *name, Place place)
{
    if (parser->depth == 0) {
        diagnostics_error(parser->diagnostics, place, "{{/%s}} closes no section", name);
        return false;
    }
    Piece *section = piece_at(parser->template, parser->open[--parser->depth]);
    section->end = parser->template->pieces->len;
    if (strcmp(section->text, name) != 0) {
        diagnostics_error(parser->diagnostics, place,
                          "expected {{/%s}}, to close the section of line %u", section->text,
                          section->place.line);
        return false;
    }
    return true;
}

/* Reads up to the end of the tag at `start`. False if there is no going on. */
static bool read_tag(Parser *parser, const char *start)
{
    Place place = advance_to(parser, start);
    const char *end = strstr(start, "}}");
    g_autofree char *content = end ? g_strndup(start + 2, (size_t)(end - start - 2)) : NULL;
    if (!content || (*g_strstrip(content) != '!' && strpbrk(content, "{\n"))) {
        diagnostics_error(parser->diagnostics, place,
                          "this tag has no '}}'; two braces of code are written '{ {'");
        return false;
    }
    end += 2;
    char sign = *content;
    if (sign && strchr("#^/!", sign)) {
        widen_to_line(parser, &start, &end);
    }
    add_text(parser, start);
    parser->at = end;
    switch (sign) {
    case '!':
        return true;
    case '#':
    case '^':
        return open_section(parser, sign == '#' ? PIECE_SECTION : PIECE_INVERSE,
                            g_strchug(content + 1), place);
    case '/':
        return close_section(parser, g_strchug(content + 1), place);
    default:
        add_tag(parser, content, place);
        return true;
    }
}

static bool parse(Parser *parser)
{
    for (const char *start = strstr(parser->at, "{{"); start; start = strstr(parser->at, "{{")) {
        /* In {{{name}}} the outer braces are code. */
        if (!read_tag(parser, start + strspn(start, "{") - 2)) {
            return false;
        }
    }
    add_text(parser, strchr(parser->at, '\0'));
    if (parser->depth > 0) {
        const Piece *section = piece_at(parser->template, parser->open[parser->depth - 1]);
        diagnostics_error(parser->diagnostics, section->place, "this section has no {{/%s}}",
                          section->text);
    }
    return parser->depth == 0;
}

/* Checking against the shape. */

static void report_unknown(const Piece *piece, const Scope *scope, Diagnostics *diagnostics)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (; scope; scope = scope->outer) {
        const char *name = NULL;
        json_t *member = NULL;
        json_object_foreach ((json_t *)scope->item, name, member) {
            if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL)) {
                g_ptr_array_add(names, (char *)name);
            }
        }
    }
    g_autofree char *advice = suggestion_among(piece->text, names);
    diagnostics_error(diagnostics, piece->place, "unknown tag '%s'%s", piece->text, advice);
}

static void check_tag(const Piece *piece, const json_t *shape, Diagnostics *diagnostics)
{
    const char *name = piece->text;
    if (!json_is_string(shape)) {
        diagnostics_error(diagnostics, piece->place, "'%s' is a %s: write {{#%s}} … {{/%s}}", name,
                          json_is_array(shape) ? "list" : "condition", name, name);
    } else if (piece->filter == FILTER_NONE && strcmp(json_string_value(shape), "text") == 0) {
        diagnostics_error(diagnostics, piece->place,
                          "'%s' is the model's text: write {{%s|string}} or {{%s|comment}}", name,
                          name, name);
    }
}

/* Nesting the same list again and again would multiply the work without end. */
static bool is_open(const Scope *scope, const json_t *item)
{
    return scope && (scope->item == item || is_open(scope->outer, item));
}

static void check(const Template *template, guint from, guint to, const Scope *scope,
                  Diagnostics *diagnostics)
{
    while (from < to) {
        const Piece *piece = piece_at(template, from++);
        if (piece->kind == PIECE_TEXT) {
            continue;
        }
        const json_t *shape = scope_find(scope, piece->text);
        if (!shape) {
            report_unknown(piece, scope, diagnostics);
        } else if (piece->kind == PIECE_TAG) {
            check_tag(piece, shape, diagnostics);
        } else if (piece->kind == PIECE_SECTION && is_open(scope, json_array_get(shape, 0))) {
            diagnostics_error(diagnostics, piece->place, "the list '%s' is already open here",
                              piece->text);
        } else {
            Scope inner = {.item = json_array_get(shape, 0), .outer = scope};
            bool enters = inner.item && piece->kind == PIECE_SECTION;
            check(template, from, piece->end, enters ? &inner : scope, diagnostics);
        }
        from = MAX(from, piece->end);
    }
}

Template *template_read(const Source *source, const json_t *shape, Diagnostics *diagnostics)
{
    Template *template = g_new(Template, 1);
    *template = (Template){source->name, g_array_new(FALSE, FALSE, sizeof(Piece))};
    Parser parser = {.template = template,
                     .diagnostics = diagnostics,
                     .text = source->text,
                     .at = source->text,
                     .counted = source->text,
                     .place = {source->name, 1, 1}};
    size_t errors = diagnostics_error_count(diagnostics);
    if (parse(&parser)) {
        check(template, 0, template->pieces->len, &(Scope){.item = shape}, diagnostics);
    }
    if (diagnostics_error_count(diagnostics) > errors) {
        g_clear_pointer(&template, template_free);
    }
    return template;
}

/* Filling. */

typedef struct {
    const Template *template;
    Language language;
    GString *out;
    size_t visits; /* of pieces: each counts as a byte, since loops may write nothing */
} Filler;

static bool is_too_long(const Filler *filler)
{
    return filler->out->len + filler->visits > (size_t)TEMPLATE_MAX_MEGABYTES << 20;
}

/* Each line of `code` is indented as the line that it starts on. */
static void put_code(GString *out, const char *code)
{
    g_autoptr(GString) lines = g_string_new(code);
    if (strchr(code, '\n')) {
        const char *feed = memrchr(out->str, '\n', out->len);
        const char *line = feed ? feed + 1 : out->str;
        g_autofree char *margin = g_strdup_printf("\n%.*s", (int)strspn(line, " \t"), line);
        g_string_replace(lines, "\n", margin, 0);
    }
    g_string_append(out, lines->str);
}

static void put_tag(Filler *filler, Filter filter, const char *text)
{
    g_autofree char *code = filter == FILTER_STRING    ? code_escape(filler->language, text)
                            : filter == FILTER_COMMENT ? code_comment(text)
                                                       : g_strdup(text);
    put_code(filler->out, code);
}

static bool holds(const json_t *value)
{
    return json_is_true(value) || json_array_size(value) > 0 || json_string_length(value) > 0;
}

static void fill(Filler *filler, guint from, guint to, const Scope *scope)
{
    while (from < to && !is_too_long(filler)) {
        const Piece *piece = piece_at(filler->template, from++);
        const json_t *value = piece->kind == PIECE_TEXT ? NULL : scope_find(scope, piece->text);
        filler->visits++;
        if (piece->kind == PIECE_TEXT) {
            g_string_append(filler->out, piece->text);
        } else if (piece->kind == PIECE_TAG) {
            put_tag(filler, piece->filter, json_string_value(value));
        } else if (piece->kind == PIECE_SECTION && json_is_array(value)) {
            for (size_t i = 0, count = json_array_size(value); i < count; i++) {
                Scope inner = {json_array_get(value, i), i + 1 == count, scope};
                fill(filler, from, piece->end, &inner);
            }
        } else if (holds(value) == (piece->kind == PIECE_SECTION)) {
            fill(filler, from, piece->end, scope);
        }
        from = MAX(from, piece->end);
    }
}

char *template_fill(const Template *template, const json_t *data, Language language,
                    Diagnostics *diagnostics)
{
    Filler filler = {template, language, g_string_new(NULL), 0};
    fill(&filler, 0, template->pieces->len, &(Scope){.item = data});
    if (is_too_long(&filler)) {
        diagnostics_error(diagnostics, (Place){.file = template->path},
                          "the tests would be longer than the limit of %d MB",
                          TEMPLATE_MAX_MEGABYTES);
    }
    return g_string_free(filler.out, is_too_long(&filler));
}
