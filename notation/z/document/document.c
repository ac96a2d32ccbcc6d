#include "notation/z/document/document.h"

#include "notation/z/document/anchors.h"
#include "notation/z/document/directives.h"
#include "notation/z/document/headings.h"

#include <string.h>

typedef struct {
    const char *name;
    BoxKind kind;
} Opener;

static const Opener environments[] = {
    {"zed", BOX_PLAIN},        {"syntax", BOX_PLAIN},    {"zsection", BOX_PLAIN},
    {"schema", BOX_SCHEMA},    {"axdef", BOX_AXIOMATIC}, {"gendef", BOX_GENERIC},
    {"genschema", BOX_SCHEMA}, {"theorem", BOX_THEOREM},
};

/* Each comes before any that it starts with. */
static const Opener box_characters[] = {
    {"┌═", BOX_SCHEMA}, {"┌", BOX_SCHEMA},    {"╷═", BOX_GENERIC},
    {"╒", BOX_GENERIC}, {"╷", BOX_AXIOMATIC}, {"─", BOX_PLAIN},
};

/* Environments in which \begin{zed} is only quoted. */
static const char *const quotations[] = {
    "verbatim", "verbatim*", "Verbatim", "lstlisting", "minted", "comment", NULL,
};

/* Environments of oz.sty that look like Z and are not read. */
static const char *const unread[] = {"class", "schema*", NULL};

/* No part yet: the prose goes on. */
static const Part nothing = {.kind = PART_END};

static bool has_environment(const Source *source)
{
    for (size_t i = 0; environments[i].kind != BOX_THEOREM; i++) {
        g_autofree char *opener = g_strdup_printf("\\begin{%s}", environments[i].name);
        if (strstr(source->text, opener)) {
            return true;
        }
    }
    return false;
}

Document document_open(const Source *source, Vocabulary *vocabulary, Arena *arena,
                       Diagnostics *diagnostics)
{
    Document document = {
        .source = source,
        .lexer = lexer_open(vocabulary, arena, LEXING_LATEX, source->text, source->length,
                            (Place){source->name, 1, 1}),
        .vocabulary = vocabulary,
        .diagnostics = diagnostics,
        .draws_boxes = !has_environment(source),
    };
    document.lexer.extensible = vocabulary;
    return document;
}

void document_close(Document *document)
{
    lexer_close(&document->lexer);
}

static Part read_comment(Document *document)
{
    Lexer *lexer = &document->lexer;
    Place place = lexer->place;
    anchors_read_comment(lexer->anchors, lexer->at, lexer->place);
    if (place.column != 1 || !lexer_accept(lexer, "%%")) {
        lexer_skip_line(lexer);
    } else if (g_ascii_isspace(*lexer->at)) {
        document->hidden_line = place.line;
    } else if (directive_read(document, place)) {
        return (Part){.kind = PART_NO_SECTION};
    }
    return nothing;
}

static Part skip_environment(Document *document, const char *name, Place place)
{
    Lexer *lexer = &document->lexer;
    g_autofree char *closer = g_strdup_printf("\\end{%s}", name);
    const char *found = memmem(lexer->at, (size_t)(lexer->end - lexer->at), closer, strlen(closer));
    if (!found) {
        diagnostics_error(document->diagnostics, place,
                          "this environment is not closed: there is no %s", closer);
        return (Part){.kind = PART_FAULT};
    }
    lexer_advance(lexer, (size_t)(found - lexer->at));
    return nothing;
}

/* ISO Z's LaTeX ignores spaces, so `{\Phi S}` is one name. Elsewhere they would be an application,
 * unless a schema box has shown that the first word is used in this way. */
static void notice_spaced_title(Document *document)
{
    Lexer *lexer = &document->lexer;
    if (*lexer->at != '{') {
        return;
    }
    size_t length = strcspn(lexer->at + 1, "{}\n");
    Lexer title = lexer_open(document->vocabulary, lexer->arena, LEXING_LATEX,
                             arena_text(lexer->arena, lexer->at + 1, length), length, lexer->place);
    Token first = lexer_next(&title);
    Token second = lexer_next(&title);
    if (first.kind == TOKEN_NAME && second.kind == TOKEN_NAME) {
        vocabulary_add_joining(document->vocabulary, first.text);
    }
    lexer_close(&title);
}

/* So too where a framing schema is first defined by `\Phi S \defs`, unless Φ is an operator. */
static void notice_spaced_definition(Document *document)
{
    const char *text = document->lexer.at;
    const char *end = strstr(text, "\\end");
    g_autofree char *box = g_strndup(text, end ? (size_t)(end - text) : 0);
    const char *definition =
        "\\\\Phi[ ~]++[A-Za-z](\\w|\\\\_)*+(\\[[\\w, ]*+\\])?[\\s&~]*+(\\\\defs|==)";
    if (strstr(box, "\\Phi") && vocabulary_find(document->vocabulary, "Φ")->kind == TOKEN_NAME &&
        g_regex_match_simple(definition, box, G_REGEX_RAW, 0)) {
        vocabulary_add_joining(document->vocabulary, "Φ");
    }
}

/* Reads the contents of a box, up to whatever ends it. */
static Part read_contents(Document *document, Box box, bool is_header)
{
    Lexer *lexer = &document->lexer;
    if (box.kind == BOX_PLAIN && (is_header || heading_at_section(lexer))) {
        return heading_read_section(document);
    }
    if (box.kind == BOX_PLAIN) {
        heading_read_inline_theorem(lexer, &box);
    }
    if (box.kind == BOX_SCHEMA) {
        notice_spaced_title(document);
    }
    lexer->awaits_where = box.kind != BOX_PLAIN && box.kind != BOX_THEOREM;
    box.tokens = lexer_read(lexer);
    return (Part){.kind = PART_BOX, .box = box};
}

/* A box that the wrong \end closes is still whole. With no \end, it has swallowed prose. */
static Part read_latex_box(Document *document, const char *name, Box box)
{
    Lexer *lexer = &document->lexer;
    if (document->unchecked) {
        document->unchecked = false;
        return skip_environment(document, name, box.place);
    }
    if (box.kind != BOX_PLAIN && box.kind != BOX_GENERIC) {
        heading_read_ability(lexer, &box.usage);
    }
    if (box.kind == BOX_THEOREM && !heading_read_theorem(document, &box)) {
        return nothing;
    }
    if (box.kind == BOX_GENERIC || strcmp(name, "genschema") == 0) {
        heading_notice_braced_formals(lexer, box.kind);
    }
    if (box.kind == BOX_PLAIN) {
        notice_spaced_definition(document);
    }
    Part part = read_contents(document, box, strcmp(name, "zsection") == 0);
    const char *closer = lexer_accept(lexer, "\\end") ? lexer_group(lexer) : NULL;
    if (part.kind != PART_FAULT && g_strcmp0(closer, name) != 0) {
        diagnostics_error(document->diagnostics, box.place,
                          "this environment is not closed: expected \\end{%s} on line %u", name,
                          lexer->place.line);
        bool misnamed = false;
        for (size_t i = 0; i < G_N_ELEMENTS(environments); i++) {
            misnamed |= g_strcmp0(closer, environments[i].name) == 0;
        }
        part.kind = misnamed ? part.kind : PART_FAULT;
    }
    return part;
}

/* What follows the \begin at `place`. */
static Part read_environment(Document *document, Place place)
{
    Lexer *lexer = &document->lexer;
    Box box = {.place = place};
    heading_read_ability(lexer, &box.usage);
    const char *name = lexer_group(lexer);
    if (name && g_strv_contains(quotations, name) && place.line != document->hidden_line) {
        return skip_environment(document, name, place);
    }
    for (size_t i = 0; name && i < G_N_ELEMENTS(environments); i++) {
        if (strcmp(name, environments[i].name) == 0) {
            box.kind = environments[i].kind;
            return read_latex_box(document, name, box);
        }
    }
    if (name && g_strv_contains(unread, name)) {
        diagnostics_warning(document->diagnostics, place,
                            "`%s` is no environment of Z, so it is taken for prose", name);
    }
    return nothing;
}

static Part read_unicode_box(Document *document, Box box)
{
    Lexer *lexer = &document->lexer;
    while (lexer_accept(lexer, "─")) {
    }
    lexer->lexing = LEXING_UNICODE;
    Part part = read_contents(document, box, false);
    lexer->lexing = LEXING_LATEX;
    if (part.kind != PART_FAULT && !lexer_accept(lexer, "└")) {
        diagnostics_error(document->diagnostics, box.place,
                          "this box is not closed: expected └ on line %u", lexer->place.line);
        part.kind = PART_FAULT;
    }
    return part;
}

/* A box starts its line, or follows another. A longer line of ─ is only a drawing. */
static bool at_box_position(const Document *document)
{
    const char *start = document->source->text;
    const char *at = document->lexer.at;
    if (g_str_has_prefix(at, "──") || g_str_has_prefix(at, "└─")) {
        return false;
    }
    const char *before = at;
    while (before > start && (before[-1] == ' ' || before[-1] == '\t')) {
        before--;
    }
    size_t width = strlen("└");
    return before == start || before[-1] == '\n' ||
           (before < at && (size_t)(before - start) >= width &&
            g_str_has_prefix(before - width, "└"));
}

static Part read_drawing(Document *document)
{
    Lexer *lexer = &document->lexer;
    Box box = {.place = lexer->place};
    if (!at_box_position(document)) {
        lexer_advance(lexer, 1);
        return nothing;
    }
    for (size_t i = 0; document->draws_boxes && i < G_N_ELEMENTS(box_characters); i++) {
        if (lexer_accept(lexer, box_characters[i].name)) {
            box.kind = box_characters[i].kind;
            return read_unicode_box(document, box);
        }
    }
    if (lexer_accept(lexer, "└")) {
        if (!document->in_proof) {
            diagnostics_warning(document->diagnostics, box.place, "this box is skipped, since %s",
                                document->draws_boxes ? "its start is not the first thing on a line"
                                                      : "the file has Z environments in LaTeX");
        }
        document->in_proof = false;
    } else if (lexer_accept(lexer, "├")) {
        document->in_proof = true;
    } else {
        lexer_advance(lexer, 1);
    }
    return nothing;
}

/* \verb|…| ends at its delimiter, and in any case with the line. */
static void skip_quotation(Lexer *lexer)
{
    lexer_accept(lexer, "*");
    if (g_ascii_ispunct(*lexer->at)) {
        const char stops[] = {*lexer->at, '\n', '\0'};
        lexer_advance(lexer, strcspn(lexer->at + 1, stops) + 2);
    }
}

/* The arguments of a command that defines another, which may begin a box and not end it. */
static void skip_definition(Lexer *lexer)
{
    for (;;) {
        lexer_advance(lexer, strspn(lexer->at, " \t*"));
        if (*lexer->at == '[') {
            lexer_advance(lexer, strcspn(lexer->at, "]\n") + 1);
        } else if (!lexer_skip_group(lexer)) {
            return;
        }
    }
}

/* \input{name}, or TeX's \input name. A name that a macro supplies cannot be followed. */
static Part read_input(Document *document, Place place)
{
    Lexer *lexer = &document->lexer;
    const char *name = lexer_group(lexer);
    if (!name && *lexer->at == ' ') {
        lexer_advance(lexer, strspn(lexer->at, " "));
        name = arena_text(lexer->arena, lexer->at, strcspn(lexer->at, " \t\r\n%{}\\"));
    }
    name = name ? lexer_plain_text(lexer->arena, name) : "";
    if (!*name || strpbrk(name, "#\\") || place.line == document->hidden_line) {
        return nothing;
    }
    if (document->unchecked) {
        document->unchecked = false;
        return nothing;
    }
    return (Part){.kind = PART_INPUT, .mention = {name, place}};
}

static bool accept_command(Lexer *lexer, const char *command)
{
    return g_str_has_prefix(lexer->at, command) && !g_ascii_isalpha(lexer->at[strlen(command)]) &&
           lexer_accept(lexer, command);
}

static Part read_command(Document *document)
{
    Lexer *lexer = &document->lexer;
    Place place = lexer->place;
    if (accept_command(lexer, "\\begin")) {
        return read_environment(document, place);
    }
    if (accept_command(lexer, "\\input") || accept_command(lexer, "\\include")) {
        return read_input(document, place);
    }
    if (accept_command(lexer, "\\verb") || accept_command(lexer, "\\lstinline")) {
        skip_quotation(lexer);
    } else if (accept_command(lexer, "\\usepackage") || accept_command(lexer, "\\documentstyle")) {
        directive_read_packages(document);
    } else if (accept_command(lexer, "\\newenvironment") || accept_command(lexer, "\\newcommand") ||
               accept_command(lexer, "\\renewenvironment") ||
               accept_command(lexer, "\\renewcommand")) {
        skip_definition(lexer);
    } else {
        lexer_advance(lexer, 2);
    }
    return nothing;
}

Part document_next(Document *document)
{
    /* Every box character starts with the last of these bytes. */
    static const char stops[] = "%\\\xE2";
    Lexer *lexer = &document->lexer;
    Part part = nothing;
    while (part.kind == PART_END && lexer->at < lexer->end) {
        if (*lexer->at == '%') {
            part = read_comment(document);
        } else if (*lexer->at == '\\') {
            part = read_command(document);
        } else if (*lexer->at == stops[2]) {
            part = read_drawing(document);
        } else {
            lexer_advance(lexer, 1 + strcspn(lexer->at + 1, stops));
        }
    }
    return part;
}
