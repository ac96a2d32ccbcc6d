#include "notation/z/parser/slips.h"

#include "notation/z/lexer/brackets.h"

#include <string.h>

enum { LOOK_MAX = 200 }; /* in bytes or tokens */

/* The longer of two that overlap comes first. */
static const struct {
    const char *written;
    const char *meant;
} symbols[] = {
    {">->>", "`⤖` (\\bij)"},
    {"-->>", "`↠` (\\surj)"},
    {"+->>", "`⤀` (\\psurj)"},
    {"<=>", "`⇔` (\\iff)"},
    {"==>", "`⇒` (\\implies)"},
    {"<->", "`↔` (\\rel)"},
    {"-|->", "`⇸` (\\pfun)"},
    {"+->", "`⇸` (\\pfun)"},
    {">+>", "`⤔` (\\pinj)"},
    {">->", "`↣` (\\inj)"},
    {"-->", "`→` (\\fun)"},
    {"->", "`→` (\\fun) or `↦` (\\mapsto)"},
    {"<<|", "`⩤` (\\ndres)"},
    {"|>>", "`⩥` (\\nrres)"},
    {"<|", "`◁` (\\dres)"},
    {"|>", "`▷` (\\rres)"},
    {"=>", "`⇒` (\\implies)"},
    {"<=", "`≤` (\\leq)"},
    {"=<", "`≤` (\\leq)"},
    {">=", "`≥` (\\geq)"},
    {"!=", "`≠` (\\neq)"},
    {"/=", "`≠` (\\neq)"},
    {"<>", "`≠` (\\neq), or `⟨⟩` (\\langle \\rangle)"},
    {"\\exists!", "`∃₁` (\\exists_1)"},
    {"||", "`∨` (\\lor)"},
    {"/\\", "`∧` (\\land)"},
    {"\\/", "`∨` (\\lor)"},
    {"++", "`⊕` (\\oplus) or `⁀` (\\cat)"},
};

/* How many bytes before `token` are certainly on its line, up to LOOK_MAX. The text of a
 * fragment may start in the middle of a line. */
static size_t room_before(const Token *token)
{
    return MIN(MIN(token->place.column - 1, token->offset), LOOK_MAX);
}

/* The place that is `bytes` before `token`, on its line. */
static Place place_before(const Token *token, size_t bytes)
{
    Place place = token->place;
    place.column -= (unsigned)g_utf8_strlen(token->source - bytes, (gssize)bytes);
    return place;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* How far before `token` `text` starts, if only spaces lie between them. Otherwise 0. */
static size_t distance_from(const Token *token, const char *text)
{
    size_t back = 0;
    while (back < room_before(token) && *(token->source - back - 1) == ' ') {
        back++;
    }
    back += strlen(text);
    return back <= room_before(token) && starts_with(token->source - back, text) ? back : 0;
}

bool slip_is_inequality(const Token *token)
{
    return starts_with(token->source, "!=") && room_before(token) > 0 && token->source[-1] == ' ';
}

bool slip_is_conjunction(const Token *token)
{
    return token[-1].place.line == token->place.line && distance_from(token, "&&") > 0;
}

static Slip wrong_symbol(Arena *arena, Place place, const char *written, const char *meant)
{
    return (Slip){place, arena_printf(arena, "`%s` is not Z: write %s", written, meant)};
}

/* A symbol of a programming language, or of B, of which `token` is a part. */
static Slip foreign_symbol(Arena *arena, const Token *token)
{
    for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++) {
        const char *written = symbols[i].written;
        for (size_t back = 0; back < strlen(written) && back <= room_before(token); back++) {
            if (starts_with(token->source - back, written)) {
                return wrong_symbol(arena, place_before(token, back), written, symbols[i].meant);
            }
        }
    }
    size_t back = token_starts_operand(token) ? distance_from(token, "&&") : 0;
    return back > 0 ? wrong_symbol(arena, place_before(token, back), "&&", "`∧` (\\land)")
                    : (Slip){0};
}

/* How far back the bare brace is that `token` stands inside, or 0. One that follows a command or a
 * script mark is LaTeX's own. */
static size_t distance_from_brace(const Token *token)
{
    size_t closed = 0;
    for (size_t back = 1; back < room_before(token); back++) {
        const char *at = token->source - back;
        if (at[-1] == '\\') {
            if (*at == '{') {
                return 0;
            }
        } else if (*at == '}') {
            closed++;
        } else if (*at == '{' && closed > 0) {
            closed--;
        } else if (*at == '{') {
            return strchr(" =(,~", at[-1]) ? back : 0;
        }
    }
    return 0;
}

/* The place of the `{}` that follows `token`, perhaps on a later line. */
static Place place_of_empty_braces(const Token *token)
{
    Lexer cursor = {.at = token->source, .end = strstr(token->source, "{}"), .place = token->place};
    lexer_advance(&cursor, (size_t)(cursor.end - cursor.at));
    return cursor.place;
}

Place slip_empty_braces(const Token *token)
{
    size_t gap = (size_t)(token[1].source - token->source);
    const char *braces = memmem(token->source, gap, "{}", strlen("{}"));
    bool ends_line = braces && memmem(braces, (size_t)(token[1].source - braces), "\\\\", 2);
    return ends_line ? place_of_empty_braces(token) : (Place){0};
}

static Slip bare_brace(const Token *token)
{
    static const char message[] = "bare braces only group in LaTeX: a set is written `\\{ … \\}`";
    bool inside_set = token->kind == TOKEN_COMMA || token->kind == TOKEN_COLON ||
                      token->kind == TOKEN_BAR || token->kind == TOKEN_SPOT;
    size_t back = inside_set ? distance_from_brace(token) : 0;
    if (back > 0) {
        return (Slip){place_before(token, back), message};
    }
    return token->after_braces ? (Slip){place_of_empty_braces(token - 1), message} : (Slip){0};
}

static Slip unclosed_bracket(Arena *arena, const Token *opener)
{
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message, "this `%s` is never closed", opener->text);
    const Token *token = opener + 1;
    for (size_t i = 0; i < LOOK_MAX && token->kind != TOKEN_END && token->kind != TOKEN_NEWLINE;
         i++) {
        if (token_is_unopened(token)) {
            g_string_append_printf(message, ": the `%s` at %u:%u does not match it", token->text,
                                   token->place.line, token->place.column);
            break;
        }
        token = token_after_group(token);
    }
    return (Slip){opener->place, arena_text(arena, message->str, message->len)};
}

static bool is_quote(const Token *token)
{
    const char *at = token->source;
    return *at == '"' || *at == '`' || (at[0] == '\'' && g_ascii_isalpha(at[1]));
}

Slip slip_at(Arena *arena, const Token *token)
{
    if (token_is_unclosed(token)) {
        return unclosed_bracket(arena, token);
    }
    if (is_quote(token)) {
        return (Slip){token->place, "Z has no strings: declare a free type, as in `COLOUR ::= red "
                                    "| green`, or a given set"};
    }
    if (*token->source == '$') {
        return (Slip){token->place, "a Z environment is mathematics already: leave out each `$`"};
    }
    Slip slip = foreign_symbol(arena, token);
    return slip.message ? slip : bare_brace(token);
}

const char *slip_advice(const Token *token)
{
    if (token_is_unopened(token)) {
        return ", which closes no bracket";
    }
    switch (token->kind) {
    case TOKEN_ABBREVIATES:
        return "; equality is `=`";
    case TOKEN_BECOMES:
        return "; Z has no assignment: state the new value, as in `x' = x + 1`";
    case TOKEN_COLON:
        return "; membership is `∈` (\\in), and a declaration needs a binder or a box's upper part";
    case TOKEN_DEFINES:
    case TOKEN_BRANCHES:
    case TOKEN_TEMPLATE:
        return "; this needs a line of its own in a zed environment";
    case TOKEN_OPERATOR:
        return strcmp(token->text, "<") == 0
                   ? "; a sequence is written `⟨ … ⟩` (\\langle, \\rangle)"
                   : "";
    case TOKEN_SLOT:
        return "; `_` stands only in the name of an operator that has been declared";
    default:
        return "";
    }
}
