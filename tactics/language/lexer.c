#include "tactics/language/lexer.h"

#include "notation/plain_text.h"

#include <string.h>

/* Some of these have no meaning yet, so that giving them one breaks no script. */
static const char *const reserved_words[] = {
    "anywhere", "as",     "at",    "by",  "else",  "expect", "for",   "if",
    "import",   "in",     "lemma", "let", "match", "once",   "prove", "repeat",
    "solve",    "tactic", "then",  "try", "with",  "within", "_",     NULL,
};

static const char *const words_before_globs[] = {"prove", "lemma", "in", NULL};

enum { PRIME = 0x2032 };

typedef struct {
    const char *next;
    Place place;
    bool among_globs; /* from `prove`, `lemma` or `in` to the next reserved word */
    GStringChunk *strings;
    Diagnostics *diagnostics;
} Lexer;

static gunichar peek(const Lexer *lexer)
{
    return g_utf8_get_char(lexer->next);
}

static void advance(Lexer *lexer)
{
    if (*lexer->next == '\n') {
        lexer->place.line++;
        lexer->place.column = 0;
    }
    lexer->place.column++;
    lexer->next = g_utf8_next_char(lexer->next);
}

static void advance_while(Lexer *lexer, bool (*belongs)(gunichar))
{
    while (*lexer->next && belongs(peek(lexer))) {
        advance(lexer);
    }
}

static bool is_space(gunichar character)
{
    return g_unichar_isspace(character) || g_unichar_iszerowidth(character);
}

static bool is_within_line(gunichar character)
{
    return character != '\n';
}

static bool is_digit(gunichar character)
{
    return character >= '0' && character <= '9';
}

static bool is_letter(gunichar character)
{
    return g_unichar_isalnum(character) || character == '_';
}

static bool is_decoration(gunichar character)
{
    return character == '\'' || character == '?' || character == '!' || character == PRIME;
}

/* The name of an axiom or an obligation has a slash, as in sum/axiom1. */
static bool is_within_name(gunichar character)
{
    return is_letter(character) || is_decoration(character) || character == '/';
}

static bool is_operator(gunichar character)
{
    return character > 0x7F && g_unichar_isgraph(character);
}

static bool is_glob(gunichar character)
{
    return g_unichar_isgraph(character) && (character > 0x7F || !strchr(",(){}\"", (int)character));
}

static void skip_blanks(Lexer *lexer)
{
    advance_while(lexer, is_space);
    while (strncmp(lexer->next, "--", 2) == 0) {
        advance_while(lexer, is_within_line);
        advance_while(lexer, is_space);
    }
}

static bool lex_quoted(Lexer *lexer, Token *token)
{
    char quote = *lexer->next;
    token->kind = quote == '$' ? TOKEN_FRAGMENT : TOKEN_STRING;
    do {
        advance(lexer);
    } while (*lexer->next && *lexer->next != quote && (quote == '$' || *lexer->next != '\n'));
    if (*lexer->next != quote) {
        diagnostics_error(lexer->diagnostics, token->place, "this %c is never closed", quote);
        return false;
    }
    advance(lexer);
    return true;
}

static void lex_number(Lexer *lexer)
{
    advance_while(lexer, is_digit);
    if (lexer->next[0] == '.' && g_ascii_isdigit(lexer->next[1])) {
        advance(lexer);
        advance_while(lexer, is_digit);
    }
}

static bool is_gap(gunichar character)
{
    return character == ' ' || character == '~';
}

/* LaTeX writes a name's underscore as \_. */
static void lex_name(Lexer *lexer)
{
    advance_while(lexer, is_within_name);
    while (strncmp(lexer->next, "\\_", 2) == 0) {
        advance(lexer);
        advance_while(lexer, is_within_name);
    }
}

static bool sees_command(const Lexer *lexer)
{
    return lexer->next[0] == '\\' && (g_ascii_isalpha(lexer->next[1]) || lexer->next[1] == '#');
}

/* A name in LaTeX: \cap, \power_1, \# or, with its schema, \Delta State. */
static void lex_command(Lexer *lexer)
{
    const char *start = lexer->next;
    advance(lexer);
    advance(lexer);
    advance_while(lexer, is_within_name);
    g_autofree char *command = g_strndup(start, (size_t)(lexer->next - start));
    if (strcmp(command, "\\Delta") == 0 || strcmp(command, "\\Xi") == 0) {
        advance_while(lexer, is_gap);
        lex_name(lexer);
    }
}

/* What the author of a character that is no mark here will have meant; or NULL for a mark. */
static const char *advice_on_mark(const Lexer *lexer)
{
    char first = *lexer->next;
    if (lexer->place.column == 1 && strchr("%#/", first)) {
        return "a comment starts with --";
    }
    if (strchr(";|,:=(){}%-", first)) {
        return NULL;
    }
    if (first == '.' && (!lexer->next[1] || g_ascii_isspace(lexer->next[1]))) {
        return "';' joins tactics, and nothing ends them";
    }
    return first == '?' ? "outside $…$, write the name alone" : "Z text goes between $ signs";
}

static bool lex_mark(Lexer *lexer, Token *token)
{
    char first = *lexer->next;
    const char *advice = advice_on_mark(lexer);
    if (advice) {
        if (g_unichar_isgraph(peek(lexer))) {
            diagnostics_error(lexer->diagnostics, token->place, "unexpected '%c': %s", first,
                              advice);
        } else {
            diagnostics_error(lexer->diagnostics, token->place, "unexpected character U+%04X",
                              peek(lexer));
        }
        return false;
    }
    token->kind = TOKEN_MARK;
    advance(lexer);
    if (first == '=' && *lexer->next == '>') {
        advance(lexer);
    }
    return true;
}

/* Moves past one token, and sets its kind. */
static bool lex_extent(Lexer *lexer, Token *token)
{
    gunichar first = peek(lexer);
    token->kind = TOKEN_WORD;
    if (first == 0) {
        token->kind = TOKEN_END;
    } else if (*plain_text_advice(first)) {
        diagnostics_error(lexer->diagnostics, token->place, "unexpected '%.*s'%s",
                          (int)(g_utf8_next_char(lexer->next) - lexer->next), lexer->next,
                          plain_text_advice(first));
        return false;
    } else if (lexer->among_globs && is_glob(first)) {
        advance_while(lexer, is_glob);
    } else if (first == '$' || first == '"') {
        return lex_quoted(lexer, token);
    } else if (is_digit(first)) {
        token->kind = TOKEN_NUMBER;
        lex_number(lexer);
    } else if (is_letter(first)) {
        lex_name(lexer);
    } else if (is_operator(first)) {
        advance_while(lexer, is_operator);
    } else if (sees_command(lexer)) {
        lex_command(lexer);
    } else {
        return lex_mark(lexer, token);
    }
    return true;
}

static bool lex_token(Lexer *lexer, Token *token)
{
    skip_blanks(lexer);
    *token = (Token){.place = lexer->place, .start = lexer->next};
    if (!lex_extent(lexer, token)) {
        return false;
    }
    token->end = lexer->next;
    gssize quote = token->kind == TOKEN_STRING || token->kind == TOKEN_FRAGMENT;
    token->text = g_string_chunk_insert_len(lexer->strings, token->start + quote,
                                            token->end - token->start - 2 * quote);
    if (token->kind == TOKEN_WORD && g_strv_contains(reserved_words, token->text)) {
        token->kind = TOKEN_MARK;
        lexer->among_globs = g_strv_contains(words_before_globs, token->text);
    }
    return true;
}

GArray *lex_script(const Source *source, GStringChunk *strings, Diagnostics *diagnostics)
{
    Lexer lexer = {source->text, {source->name, 1, 1}, false, strings, diagnostics};
    const char *invalid = NULL;
    if (!g_utf8_validate_len(source->text, source->length, &invalid)) {
        while (lexer.next < invalid) {
            advance(&lexer);
        }
        diagnostics_error(diagnostics, lexer.place, "a script must be text in UTF-8");
        return NULL;
    }
    g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    Token token;
    do {
        if (!lex_token(&lexer, &token)) {
            return NULL;
        }
        g_array_append_val(tokens, token);
    } while (token.kind != TOKEN_END);
    return g_steal_pointer(&tokens);
}

bool lex_is_glob(const char *text)
{
    Lexer lexer = {.next = text};
    advance_while(&lexer, is_glob);
    return *text && !*lexer.next && !g_str_has_prefix(text, "--") &&
           !g_strv_contains(reserved_words, text);
}

const char *lex_pattern_variable(const char *text, const char *from, size_t *length)
{
    for (const char *mark = strchr(from, '?'); mark; mark = strchr(mark + 1, '?')) {
        /* A LaTeX command, as in \dom?f, takes no decoration. */
        const char *word = mark;
        while (word > text && g_ascii_isalpha(word[-1])) {
            word--;
        }
        bool after_command = word > text && word[-1] == '\\';
        gunichar before = mark > text ? g_utf8_get_char(g_utf8_prev_char(mark)) : ' ';
        bool decorates = !after_command && (is_letter(before) || is_decoration(before));
        if (!decorates && g_unichar_isalpha(g_utf8_get_char(mark + 1))) {
            Lexer lexer = {.next = mark + 1};
            advance_while(&lexer, is_letter);
            *length = (size_t)(lexer.next - mark);
            return mark;
        }
    }
    return NULL;
}
