#include "notation/z/lexer/brackets.h"

/* TokenKind has each opening bracket just before its closing one. */
enum { SHAPE_COUNT = (TOKEN_CLOSE_DATA - TOKEN_OPEN + 1) / 2 };

static bool is_bracket(const Token *token)
{
    return token->kind >= TOKEN_OPEN && token->kind <= TOKEN_CLOSE_DATA;
}

static bool is_opener(const Token *token)
{
    return is_bracket(token) && (token->kind - TOKEN_OPEN) % 2 == 0;
}

static size_t shape(const Token *bracket)
{
    return (size_t)(bracket->kind - TOKEN_OPEN) / 2;
}

typedef struct {
    GPtrArray *stack;           /* of the brackets that are open */
    size_t counts[SHAPE_COUNT]; /* of those */
} Matching;

static Token *pop(Matching *matching)
{
    Token *opener = g_ptr_array_steal_index(matching->stack, matching->stack->len - 1);
    matching->counts[shape(opener)]--;
    return opener;
}

/* A bracket closes the nearest of its shape, and leaves any that were opened since unclosed. */
static void close_group(Matching *matching, Token *closer)
{
    while (closer->partner == 0 && matching->counts[shape(closer)] > 0) {
        Token *opener = pop(matching);
        if (shape(opener) == shape(closer)) {
            opener->partner = (int)(closer - opener);
            closer->partner = -opener->partner;
        }
    }
}

void brackets_match(Token *tokens)
{
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    Matching matching = {.stack = stack};
    for (Token *token = tokens; token->kind != TOKEN_END; token++) {
        if (is_opener(token)) {
            g_ptr_array_add(stack, token);
            matching.counts[shape(token)]++;
        } else if (is_bracket(token)) {
            close_group(&matching, token);
        }
        while (token->kind == TOKEN_WHERE && stack->len > 0) {
            pop(&matching);
        }
    }
}

bool token_is_unclosed(const Token *token)
{
    return is_opener(token) && token->partner == 0;
}

bool token_is_unopened(const Token *token)
{
    return is_bracket(token) && !is_opener(token) && token->partner == 0;
}

const Token *token_after_group(const Token *token)
{
    return token + 1 + MAX(token->partner, 0);
}

bool token_is_binder(const Token *token)
{
    return token->kind == TOKEN_FORALL || token->kind == TOKEN_EXISTS ||
           token->kind == TOKEN_UNIQUE || token->kind == TOKEN_LAMBDA || token->kind == TOKEN_MU ||
           token->kind == TOKEN_LET;
}
