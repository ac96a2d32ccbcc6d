/* The part of lexing that looks at a token's neighbours: which line breaks separate, and which
 * words are keywords. */
#include "notation/z/lexer/lexer.h"

#include "notation/z/lexer/brackets.h"
#include "notation/z/lexer/templates.h"

#include <string.h>

bool token_starts_operand(const Token *token)
{
    switch (token->kind) {
    case TOKEN_OPERATOR:
        return token->word->opening;
    case TOKEN_NAME:
    case TOKEN_NUMBER:
    case TOKEN_INVALID:
    case TOKEN_OPEN:
    case TOKEN_OPEN_SQUARE:
    case TOKEN_OPEN_SET:
    case TOKEN_OPEN_SEQUENCE:
    case TOKEN_OPEN_BAG:
    case TOKEN_OPEN_BINDING:
    case TOKEN_SLOT:
    case TOKEN_TURNSTILE:
    case TOKEN_TEMPLATE:
    case TOKEN_LABEL:
    case TOKEN_TRUE:
    case TOKEN_FALSE:
    case TOKEN_NOT:
    case TOKEN_FORALL:
    case TOKEN_EXISTS:
    case TOKEN_UNIQUE:
    case TOKEN_POWER:
    case TOKEN_LAMBDA:
    case TOKEN_MU:
    case TOKEN_THETA:
    case TOKEN_LET:
    case TOKEN_IF:
    case TOKEN_PRE:
        return true;
    default:
        return false;
    }
}

bool token_ends_operand(const Token *token)
{
    switch (token->kind) {
    case TOKEN_OPERATOR:
        return token->word->closing;
    case TOKEN_NAME:
    case TOKEN_NUMBER:
    case TOKEN_INVALID:
    case TOKEN_STROKE:
    case TOKEN_CLOSE:
    case TOKEN_CLOSE_SQUARE:
    case TOKEN_CLOSE_SET:
    case TOKEN_CLOSE_SEQUENCE:
    case TOKEN_CLOSE_BAG:
    case TOKEN_CLOSE_BINDING:
    case TOKEN_CLOSE_DATA:
    case TOKEN_SLOT:
    case TOKEN_TRUE:
    case TOKEN_FALSE:
        return true;
    default:
        return false;
    }
}

static bool is_break(const Token *token)
{
    return token->kind == TOKEN_NEWLINE || token->kind == TOKEN_ALSO;
}

static bool is_infix(const Token *token)
{
    return token->kind == TOKEN_OPERATOR && token->word->following;
}

/* Whether a soft word stands where only a name can. `previous` may be NULL. */
static bool stands_for_name(const Token *previous, const Token *token)
{
    const Token *next = token + 1;
    while ((token->kind == TOKEN_THEN || token->kind == TOKEN_ELSE) && is_break(next)) {
        next++;
    }
    if (!token_starts_operand(next) || (previous && previous->kind == TOKEN_DOT)) {
        return true;
    }
    if (token_starts_operand(token)) {
        return token->kind != TOKEN_IF && is_infix(next);
    }
    return !previous || !token_ends_operand(previous);
}

/* Whether a definition starts at `next`, although the free type before it lacks a branch. */
static bool cuts_free_type(const Token *previous, const Token *next)
{
    return (previous->kind == TOKEN_BRANCHES || previous->kind == TOKEN_BAR) &&
           next->kind == TOKEN_NAME &&
           (next[1].kind == TOKEN_BRANCHES || next[1].kind == TOKEN_ABBREVIATES ||
            next[1].kind == TOKEN_DEFINES);
}

/* A line break separates only what can end from what can start. */
static bool separates(const Token *previous, const Token *token)
{
    const Token *next = token + 1;
    if (!previous || !token_starts_operand(next)) {
        return false;
    }
    if (!token_ends_operand(previous)) {
        return cuts_free_type(previous, next);
    }
    return token->kind == TOKEN_ALSO || !is_infix(next) || next[1].kind == TOKEN_SLOT;
}

/* The punctuation of the sentence that a paragraph is part of. */
static bool is_trailing(const Token *token)
{
    if (token->kind != TOKEN_DOT && token->kind != TOKEN_COMMA && token->kind != TOKEN_SEMICOLON) {
        return false;
    }
    const Token *next = token + 1;
    while (next->kind == TOKEN_NEWLINE) {
        next++;
    }
    return next->kind == TOKEN_END || next->kind == TOKEN_WHERE || next->kind == TOKEN_ALSO ||
           (token->kind == TOKEN_DOT && next != token + 1);
}

/* In Unicode the line across a box is the first | that is in no brackets. */
static void find_where(Token *token)
{
    for (long open = 0; token->kind != TOKEN_END && token->kind != TOKEN_WHERE; token++) {
        switch (token->kind) {
        case TOKEN_OPEN:
        case TOKEN_OPEN_SQUARE:
        case TOKEN_OPEN_SET:
            open++;
            break;
        case TOKEN_CLOSE:
        case TOKEN_CLOSE_SQUARE:
        case TOKEN_CLOSE_SET:
            open--;
            break;
        case TOKEN_BAR:
            if (open <= 0) {
                token->kind = TOKEN_WHERE;
                return;
            }
            break;
        default:
            break;
        }
    }
}

/* In Unicode, `function` and its kin are keywords only before a template. */
static void notice_template_keyword(const Lexer *lexer, Token *token)
{
    static const char *const words[] = {"function",  "relation",   "generic",
                                        "leftassoc", "rightassoc", NULL};
    if (lexer->lexing != LEXING_UNICODE || token->kind != TOKEN_NAME || lexer->awaits_where ||
        !g_strv_contains(words, token->text) ||
        !g_regex_match_simple("^ *\\d* *(leftassoc|rightassoc)? *\\(([^()]* )?(_|,,)",
                              arena_text(lexer->arena, lexer->at, strnlen(lexer->at, 200)),
                              G_REGEX_RAW, 0)) {
        return;
    }
    token->word =
        vocabulary_find(lexer->vocabulary, arena_concatenate(lexer->arena, "\\", token->text));
    token->kind = token->word->kind;
    token->text = token->word->text;
}

static bool follows_bracket(const Lexer *lexer)
{
    TokenKind last = lexer->count > 0 ? lexer->tokens[lexer->count - 1].kind : TOKEN_END;
    return last == TOKEN_OPEN || last == TOKEN_OPEN_SQUARE || last == TOKEN_OPEN_SET;
}

/* Advances past the start or the end of LaTeX's array, which only lays a formula out. `stacks`
 * counts the open arrays from the outermost that follows no bracket. */
static bool skip_array_edge(Lexer *lexer, size_t *stacks)
{
    if (lexer_accept(lexer, "\\end{array}")) {
        *stacks -= *stacks > 0;
        return true;
    }
    if (!lexer_accept(lexer, "\\begin{array}")) {
        return false;
    }
    *stacks += *stacks > 0 || !follows_bracket(lexer);
    if (*lexer->at == '[') {
        lexer_advance(lexer, strcspn(lexer->at, "]\n") + 1);
    }
    lexer_advance(lexer, strspn(lexer->at, " \t"));
    lexer_skip_group(lexer);
    return true;
}

static void read_tokens(Lexer *lexer)
{
    enum { FIRST_CAPACITY = 64 };
    lexer->count = 0;
    g_array_set_size(lexer->braces, 0);
    size_t stacks = 0;
    Token *read = NULL;
    do {
        if (lexer->count == lexer->capacity) {
            lexer->capacity = MAX(2 * lexer->capacity, FIRST_CAPACITY);
            lexer->tokens = g_renew(Token, lexer->tokens, lexer->capacity);
        }
        read = &lexer->tokens[lexer->count];
        do {
            lexer_scan(lexer, read);
        } while (read->kind == TOKEN_END && skip_array_edge(lexer, &stacks));
        notice_template_keyword(lexer, read);
        read->stacked = stacks > 0;
        lexer->count++;
        if (lexer->template > 0 || read->kind == TOKEN_TEMPLATE) {
            templates_notice(lexer);
        }
    } while (read->kind != TOKEN_END);
}

static bool lacks_operand_at_braces(const Token *previous, const Token *token)
{
    return previous && !token_ends_operand(previous) && !token_starts_operand(token) &&
           memmem(previous->source, (size_t)(token->source - previous->source), "{}", strlen("{}"));
}

const Token *lexer_read(Lexer *lexer)
{
    read_tokens(lexer);
    Token *tokens = lexer->tokens;
    if (lexer->lexing == LEXING_UNICODE && lexer->awaits_where) {
        find_where(tokens);
    }
    size_t kept = 0;
    for (size_t i = 0; i < lexer->count; i++) {
        const Token *previous = kept > 0 ? &tokens[kept - 1] : NULL;
        Token *token = &tokens[i];
        if (is_break(token) ? !separates(previous, token) : is_trailing(token)) {
            continue;
        }
        if (lacks_operand_at_braces(previous, token)) {
            token->after_braces = true;
        }
        if (is_break(token) && token->stacked) {
            /* The page shows the array's lines as one operand, which a separator would split. */
            token->kind = TOKEN_INVALID;
            token->text = "it is unclear what this line break separates: put the array in brackets";
        } else if (is_break(token)) {
            token->kind = TOKEN_NEWLINE;
        } else if (token->word && token->word->soft && !token->command &&
                   stands_for_name(previous, token)) {
            token->kind = TOKEN_NAME;
        }
        if (kept++ < i) {
            tokens[kept - 1] = *token;
        }
    }
    brackets_match(tokens);
    return tokens;
}
