/* Boxes are written from their tokens, so whatever can be read can be written, as its author put
 * it.
 */
#include "notation/rewrite.h"

#include "notation/z/document/headings.h"
#include "notation/z/document/loader.h"
#include "notation/z/printer/boxes.h"

#include <string.h>

enum { INDENT = 2, CONTINUATION = 4 };

typedef struct {
    Printer printer;
    const Vocabulary *vocabulary;
    GHashTable *templated; /* the Operators of the toolkit, and of the templates written so far */
    GHashTable *directed;  /* those that a directive has been written for in this section */
    GHashTable *globals;   /* the names that the user declares */
    GPtrArray *sections;   /* those that have been begun */
    const Section *section;
} Rewriter;

static void put_directive(Rewriter *rewriter, const Word *word, const Operator *definition)
{
    if (!definition || g_hash_table_contains(rewriter->templated, definition) ||
        !g_hash_table_add(rewriter->directed, (void *)definition)) {
        return;
    }
    bool infix = definition == word->following && !word->closing;
    GString *out = rewriter->printer.out;
    if (definition->kind == OPERATOR_FUNCTION && infix) {
        int step = LEVEL_OF_PRIORITY(1) - LEVEL_OF_PRIORITY(0);
        g_string_append_printf(out, "%%%%inop %s %d\n", word->text,
                               (definition->level - LEVEL_OF_PRIORITY(0)) / step);
    } else if (definition->kind == OPERATOR_FUNCTION) {
        g_string_append_printf(out, "%%%%postop %s\n", word->text);
    } else {
        g_string_append_printf(out, "%%%%%s%s %s\n", infix ? "in" : "pre",
                               definition->kind == OPERATOR_RELATION ? "rel" : "gen", word->text);
    }
}

/* An operator that no template declares came from a directive, which must precede the box. */
static void put_directives(Rewriter *rewriter, const Token *token)
{
    bool in_template = false;
    for (; token->kind != TOKEN_END; token++) {
        in_template =
            token->kind == TOKEN_TEMPLATE || (in_template && token->kind != TOKEN_NEWLINE);
        const Word *word =
            in_template ? vocabulary_find(rewriter->vocabulary, token->text) : token->word;
        if (word && in_template) {
            g_hash_table_add(rewriter->templated, (void *)word->opening);
            g_hash_table_add(rewriter->templated, (void *)word->following);
        } else if (word && token->kind == TOKEN_OPERATOR) {
            put_directive(rewriter, word, word->opening);
            put_directive(rewriter, word, word->following);
        }
    }
}

/* Where the user has a name such as `seq`, those letters mean it, and only the command means the
 * toolkit's word. Gives a copy of the tokens, for g_free, that has just the commands that matter.
 */
static Token *settle_keywords(Rewriter *rewriter, const Token *tokens)
{
    g_autoptr(GHashTable) in_box = g_hash_table_new(g_str_hash, g_str_equal);
    size_t count = 0;
    for (; tokens[count].kind != TOKEN_END; count++) {
        const Word *word = vocabulary_find(rewriter->vocabulary, tokens[count].text);
        if (tokens[count].kind == TOKEN_NAME && !tokens[count].command && word && word->soft) {
            g_hash_table_add(in_box, (char *)word->text);
            g_hash_table_add(rewriter->printer.taken, (char *)word->text);
        }
    }
    Token *copy = g_memdup2(tokens, (count + 1) * sizeof *tokens);
    for (Token *token = copy; token->kind != TOKEN_END; token++) {
        if (!token->word || !token->word->soft) {
            continue;
        }
        bool hidden = g_hash_table_contains(in_box, token->text) ||
                      g_hash_table_contains(rewriter->globals, token->text);
        if (!token->command &&
            (token->kind == TOKEN_NAME ||
             (hidden && token->kind == TOKEN_OPERATOR && token->word->opening))) {
            token->kind = TOKEN_NAME;
            token->word = NULL;
        }
        token->command &= g_hash_table_contains(rewriter->printer.taken, token->text);
    }
    return copy;
}

/* Text in which only _ is special to the reader. */
static void put_plain(Printer *printer, const char *text)
{
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "_", printer->markup == MARKUP_LATEX ? "\\_" : "_", 0);
    put_text(printer, escaped->str);
}

static void put_title(Printer *printer, Usage usage, const char *title)
{
    put_text(printer, usage.disabled ? "disabled " : "");
    put_text(printer, usage.kind == USAGE_NONE ? "" : usage_word(usage.kind));
    put_text(printer, usage.kind == USAGE_NONE ? "" : " ");
    put_plain(printer, title);
}

static void put_token(Printer *printer, const Token *token)
{
    size_t length = strlen(token->text);
    bool is_keyword = token->kind == TOKEN_TEMPLATE || token->kind == TOKEN_ASSOCIATIVITY ||
                      token->kind == TOKEN_AMPERSAND;
    if (token->kind == TOKEN_LABEL) {
        put_text(printer, "\\Label{");
        put_plain(printer, token->text);
        put_text(printer, "}");
    } else if (is_keyword && printer->markup == MARKUP_UNICODE) {
        put_text(printer, token->text + (token->text[0] == '\\'));
    } else if (token->word && token->word->soft && token->command) {
        put_text(printer, standard_latex(token->text, length));
    } else if (token->word && standard_latex(token->text, length)) {
        put_words(printer, token->text);
        put_text(printer, token->kind == TOKEN_TURNSTILE ? "?" : "");
    } else {
        put_name_piece(printer, token->text, length);
    }
}

static bool is_among(const Token *token, const char *const *texts)
{
    return token->word && g_strv_contains(texts, token->text);
}

/* Whether `token` is set close to the one before it, and would not run into it. */
static bool is_tight(const Token *token, const Token *first)
{
    static const char *const openers[] = {"(", "[", "{", "⟨", "⟦", "⦉", "⟪", "⦇", "↗", ".", NULL};
    static const char *const closers[] = {")", "]", "}", "⟩", "⟧", "⦊", "⟫", "⦈", "↙",
                                          ".", ",", ";", "⦇", "↗", "∼", "⁺", "⋆", NULL};
    const Token *previous = token - 1;
    bool negates = is_among(previous, (const char *[]){"-", NULL}) &&
                   (previous == first || !token_ends_operand(previous - 1));
    return is_among(previous, openers) || is_among(token, closers) ||
           (previous->kind == TOKEN_NAME &&
            (token->kind == TOKEN_OPEN || token->kind == TOKEN_OPEN_SQUARE)) ||
           (previous->kind == TOKEN_CLOSE && token->kind == TOKEN_STROKE) ||
           (negates && (token->kind == TOKEN_NAME || token->kind == TOKEN_NUMBER));
}

/* What stands between `token` and the one before. A break that separated nothing in the source is
 * kept only where it cannot here: a line end is nothing in LaTeX, and a separator in Unicode. */
static void put_between(Printer *printer, const Token *token, const Token *first, BoxKind kind)
{
    bool adjacent = token_ends_operand(token - 1) && token_starts_operand(token);
    bool follows_keyword = token[-1].word && token[-1].word->soft; /* it would become a name */
    bool draws_line = token->kind == TOKEN_BAR && kind != BOX_PLAIN;
    if (token->place.line > token[-1].place.line && !adjacent && !draws_line && !follows_keyword) {
        put_line_break(printer, token[-1].kind == TOKEN_SEMICOLON ? INDENT : CONTINUATION);
    } else if (is_tight(token, first)) {
        return;
    } else if (adjacent && token[-1].kind == TOKEN_NAME && token->kind != TOKEN_OPERATOR) {
        put_gap(printer);
    } else {
        put_text(printer, " ");
    }
}

static bool divides(const Token *token)
{
    return token->kind == TOKEN_NEWLINE || token->kind == TOKEN_WHERE;
}

/* Whether a bare &, which leaves no token, comes between `token` and a free type that follows. */
static bool precedes_ampersand(const Token *token)
{
    const Token *name = token + 1 + (token[1].kind == TOKEN_NEWLINE);
    return token->kind != TOKEN_AMPERSAND && name->kind == TOKEN_NAME &&
           name[1].kind == TOKEN_BRANCHES &&
           memchr(token->source, '&', (size_t)(name->source - token->source));
}

/* From `first` up to `end`, or to TOKEN_END if that is NULL. */
static void put_tokens(Printer *printer, const Token *first, const Token *end, BoxKind kind)
{
    bool in_free_type = false;
    for (const Token *token = first; token != end && token->kind != TOKEN_END; token++) {
        if (token->kind == TOKEN_NEWLINE) {
            in_free_type = false;
            /* A mere break before a minus sign would make a subtraction. */
            put_text(printer, strcmp(token[1].text, "-") == 0 ? ";" : "");
            put_line_break(printer, INDENT);
        } else if (token->kind == TOKEN_WHERE) {
            put_where(printer);
        } else {
            if (token != first && !divides(token - 1)) {
                put_between(printer, token, first, kind);
            }
            put_token(printer, token);
            in_free_type |= token->kind == TOKEN_BRANCHES;
            if (in_free_type && precedes_ampersand(token)) {
                put_text(printer, printer->markup == MARKUP_LATEX ? " \\&" : " &");
            }
        }
    }
}

/* The token after the `[X, Y]` at `start`, or `start` if there is none. */
static const Token *skip_formals(const Token *start)
{
    const Token *token = start;
    if (token->kind != TOKEN_OPEN_SQUARE) {
        return start;
    }
    while (token[1].kind == TOKEN_NAME && token[2].kind == TOKEN_COMMA) {
        token += 2;
    }
    return token[1].kind == TOKEN_NAME && token[2].kind == TOKEN_CLOSE_SQUARE ? token + 3 : start;
}

static void put_box(Printer *printer, const Box *box)
{
    const Token *formals = box->tokens;
    if (box->kind == BOX_SCHEMA) {
        formals += 1 + (formals[1].kind == TOKEN_STROKE);
    }
    const Token *body = box->kind == BOX_PLAIN ? formals : skip_formals(formals);
    put_box_open(printer, box->kind, body != formals || box->kind == BOX_GENERIC);
    if (box->title || box->kind == BOX_SCHEMA) {
        put_title_open(printer);
        put_tokens(printer, box->tokens, formals, box->kind);
        if (box->title) {
            put_title(printer, box->usage, box->title);
        }
        put_title_close(printer);
    }
    put_tokens(printer, formals, body, box->kind);
    body += body->kind == TOKEN_NEWLINE;
    put_text(printer, body->kind == TOKEN_WHERE || body->kind == TOKEN_END ? "" : "\n  ");
    put_tokens(printer, body, NULL, box->kind);
    put_box_close(printer, box->kind);
}

/* In Unicode a theorem needs a name. One of a single line does as well in a plain box. */
static Box writable(Printer *printer, Box box)
{
    if (box.kind != BOX_THEOREM || box.title || printer->markup == MARKUP_LATEX) {
        return box;
    }
    for (const Token *token = box.tokens; token->kind != TOKEN_END; token++) {
        if (token->kind == TOKEN_NEWLINE) {
            box.title = arena_printf(&printer->arena, "untitled%zu", printer->out->len);
            return box;
        }
    }
    box.kind = BOX_PLAIN;
    return box;
}

/* Whether `section` sees `parent` only through another that has been written. */
static bool is_indirect(const Rewriter *rewriter, const Section *section, guint parent)
{
    const Section *const *earlier = (const Section *const *)rewriter->sections->pdata;
    for (guint i = parent + 1; i < rewriter->sections->len; i++) {
        if (section_sees(section, earlier[i]) && section_sees(earlier[i], earlier[parent])) {
            return true;
        }
    }
    return false;
}

static void put_header(Rewriter *rewriter, const Section *section)
{
    Printer *printer = &rewriter->printer;
    bool latex = printer->markup == MARKUP_LATEX;
    put_text(printer, latex ? "\\begin{zsection}\n  \\SECTION " : "─\n  section ");
    put_plain(printer, section->name);
    put_text(printer, latex ? " \\parents standard\\_toolkit" : " parents standard_toolkit");
    for (guint i = 0; i < rewriter->sections->len; i++) {
        const Section *parent = rewriter->sections->pdata[i];
        if (section_sees(section, parent) && !is_indirect(rewriter, section, i)) {
            put_text(printer, ", ");
            put_plain(printer, parent->name);
        }
    }
    put_text(printer, latex ? "\n\\end{zsection}\n\n" : "\n└\n\n");
    g_ptr_array_add(rewriter->sections, (void *)section);
}

/* No header could stand for text that is under none: a section has other precedences, and is not
 * seen by all the others. */
static void change_section(Rewriter *rewriter, const Section *section)
{
    if (section) {
        put_header(rewriter, section);
    } else {
        put_text(&rewriter->printer, "%%nosection\n\n");
    }
    rewriter->section = section;
    g_hash_table_remove_all(rewriter->directed);
}

/* `sink` may be NULL. */
static char *rewrite(const Specification *specification, const Source *const *sources, size_t count,
                     Markup markup, Diagnostics *diagnostics, ParagraphSink *sink, void *context)
{
    Kernel *kernel = kernel_new();
    Vocabulary *vocabulary = vocabulary_new();
    g_autoptr(GHashTable) templated = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) directed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) globals = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < specification_name_count(specification); i++) {
        g_hash_table_add(globals, (char *)specification_name(specification, i).name);
    }
    g_autoptr(GPtrArray) sections = g_ptr_array_new();
    Rewriter rewriter = {
        .printer = printer_open(NULL, markup),
        .vocabulary = vocabulary,
        .templated = templated,
        .directed = directed,
        .globals = globals,
        .sections = sections,
    };
    for (size_t i = 0; i < standard_operator_count; i++) {
        g_hash_table_add(templated, (void *)&standard_operators[i]);
    }
    Loader *loader = loader_new(kernel, vocabulary, sources, count, diagnostics);
    for (Box box; loader_next(loader, &box);) {
        put_text(&rewriter.printer, rewriter.printer.out->len > 0 ? "\n" : "");
        if (loader_section(loader) != rewriter.section) {
            change_section(&rewriter, loader_section(loader));
        }
        g_autofree Token *tokens = settle_keywords(&rewriter, box.tokens);
        box.tokens = tokens;
        put_directives(&rewriter, box.tokens);
        box = writable(&rewriter.printer, box);
        size_t start = rewriter.printer.out->len;
        put_box(&rewriter.printer, &box);
        if (sink) {
            sink(context, box.place, rewriter.printer.out->str + start);
        }
    }
    loader_free(loader);
    vocabulary_free(vocabulary);
    kernel_free(kernel);
    return printer_close(&rewriter.printer);
}

char *rewrite_sources(const Specification *specification, const Source *const *sources,
                      size_t count, Markup markup)
{
    Diagnostics *repeated = diagnostics_new();
    char *text = rewrite(specification, sources, count, markup, repeated, NULL, NULL);
    diagnostics_free(repeated);
    return text;
}

void rewrite_boxes(const Specification *specification, const Source *const *sources, size_t count,
                   Diagnostics *diagnostics, ParagraphSink *sink, void *context)
{
    g_free(rewrite(specification, sources, count, MARKUP_UNICODE, diagnostics, sink, context));
}
