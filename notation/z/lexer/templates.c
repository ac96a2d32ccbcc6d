#include "notation/z/lexer/templates.h"

#include <string.h>

typedef struct {
    const Vocabulary *vocabulary;
    const Token *next;
    GString *name;
    size_t words;
    bool slot_first;
    bool slot_last;
} Template;

bool token_is_slot(const Token *token)
{
    return token->kind == TOKEN_SLOT || token->kind == TOKEN_LIST_SLOT;
}

static bool is_word(const Token *token)
{
    return token->kind == TOKEN_NAME || token->kind == TOKEN_OPERATOR;
}

/* Whether it may be one character of a new symbol such as ++ or <=>. */
static bool is_symbol_part(const Token *token)
{
    return token->kind != TOKEN_END && !token->command && token->text[0] != '\0' &&
           strchr("+-*/.=<>|:", token->text[0]) && token->text[0] == token->source[0];
}

/* Each function below gives what is wrong, or NULL. */

static const char *read_word(Template *template)
{
    size_t start = template->name->len;
    const Token *first = template->next++;
    g_string_append(template->name, first->text);
    while (is_symbol_part(first) && is_symbol_part(template->next) &&
           template->next->source == first->source + (template->name->len - start)) {
        g_string_append(template->name, template->next++->text);
    }
    const Word *known = vocabulary_find(template->vocabulary, template->name->str + start);
    if (known && known->kind != TOKEN_NAME && known->kind != TOKEN_OPERATOR) {
        return "a keyword of Z cannot be a word of an operator";
    }
    if (template->words++ > 0 && known && !known->soft && (known->opening || known->following)) {
        return "a word that starts an operator cannot be a later word of another";
    }
    return NULL;
}

/* pattern ::= '(' ['_'] word {('_' | ',,') word} ['_'] ')' */
static const char *read_pattern(Template *template)
{
    static const char shape[] = "an operator template has words and operands by turns, in "
                                "brackets, as in (\\_ \\cup \\_)";
    if (template->next->kind != TOKEN_OPEN) {
        return shape;
    }
    template->slot_first = token_is_slot(++template->next);
    size_t pieces = 0;
    for (bool slot = template->slot_first; template->next->kind != TOKEN_CLOSE; slot = !slot) {
        const Token *piece = template->next;
        if (slot ? !token_is_slot(piece) : !is_word(piece) && !is_symbol_part(piece)) {
            return shape;
        }
        if (piece->kind == TOKEN_LIST_SLOT && (pieces == 0 || piece[1].kind == TOKEN_CLOSE)) {
            return "a list of operands must stand between two words";
        }
        if (pieces++ == TEMPLATE_MAX_PIECES) {
            return "this template has more words and operands than the limit of 64";
        }
        g_string_append(template->name, pieces > 1 ? " " : "");
        template->slot_last = slot;
        const char *fault = slot ? NULL : read_word(template);
        if (fault) {
            return fault;
        }
        if (slot) {
            g_string_append(template->name, template->next++->text);
        }
    }
    return pieces > 1 ? NULL : shape;
}

/* The level of an operator that has no precedence of its own. */
static int fixed_level(const Template *template, OperatorKind kind)
{
    if (!template->slot_first && !template->slot_last) {
        return LEVEL_ATOM;
    }
    if (kind == OPERATOR_RELATION) {
        return LEVEL_RELATION;
    }
    return template->slot_first ? LEVEL_APPLICATION : LEVEL_PREFIX;
}

/* template ::= ('function' | 'generic' | 'relation') [NUMBER associativity] pattern */
static const char *read_template(Template *template, Operator *definition)
{
    const char *keyword = template->next++->text;
    definition->kind = g_str_has_suffix(keyword, "function")  ? OPERATOR_FUNCTION
                       : g_str_has_suffix(keyword, "generic") ? OPERATOR_GENERIC
                                                              : OPERATOR_RELATION;
    guint64 precedence = 0;
    bool ranked = template->next->kind == TOKEN_NUMBER;
    if (ranked) {
        if (!g_ascii_string_to_unsigned(template->next++->text, 10, 0, TEMPLATE_MAX_PRECEDENCE,
                                        &precedence, NULL)) {
            return "a precedence is a whole number from 0 to 9000";
        }
        if (template->next->kind != TOKEN_ASSOCIATIVITY) {
            return "a precedence must be followed by \\leftassoc or \\rightassoc";
        }
        definition->to_the_right = g_str_has_suffix(template->next++->text, "rightassoc");
    }
    const char *fault = read_pattern(template);
    if (fault) {
        return fault;
    }
    bool infix = template->slot_first && template->slot_last;
    if (ranked != (infix && definition->kind != OPERATOR_RELATION)) {
        return ranked ? "only an infix function or generic operator has a precedence"
                      : "an infix operator needs a precedence and an associativity, as in "
                        "\\function 30 \\leftassoc (\\_ \\cup \\_)";
    }
    definition->name = template->name->str;
    definition->level =
        ranked ? LEVEL_EXPRESSION + (int)precedence : fixed_level(template, definition->kind);
    return NULL;
}

static void declare(Vocabulary *vocabulary, Token *keyword)
{
    g_autoptr(GString) name = g_string_new(NULL);
    Template template = {.vocabulary = vocabulary, .next = keyword, .name = name};
    Operator definition = {0};
    const char *fault = read_template(&template, &definition);
    if (fault) {
        keyword->kind = TOKEN_INVALID;
        keyword->text = fault;
    } else {
        vocabulary_add_operator(vocabulary, definition);
    }
}

void templates_notice(Lexer *lexer)
{
    Token *tokens = lexer->tokens;
    TokenKind last = tokens[lexer->count - 1].kind;
    bool ends = last == TOKEN_CLOSE || last == TOKEN_END || last == TOKEN_TEMPLATE;
    if (ends && lexer->template > 0) {
        declare(lexer->extensible, &tokens[lexer->template - 1]);
        lexer->template = 0;
    }
    if (last == TOKEN_TEMPLATE && lexer->extensible) {
        lexer->template = lexer->count;
    }
}
