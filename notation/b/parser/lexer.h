/* B text as tokens. A fault becomes a token too, so that one in a definition that nothing uses is
 * never reported. */
#ifndef ZETAC_NOTATION_B_PARSER_LEXER_H
#define ZETAC_NOTATION_B_PARSER_LEXER_H

#include "machine/tag.h"
#include "notation/b/words.h"
#include "notation/diagnostics.h"

enum { B_MAX_TOKENS = 4000000 };

/* Where a definition is used. */
typedef struct {
    const char *name;
    Place place;
} BUse;

typedef struct {
    BTokenKind kind;
    unsigned span; /* from BT_EXPANSION, how many tokens on its end is */
    Place place;
    const char *text;
    const BWord *word; /* NULL for a name or a literal */
    const char *label; /* from a pragma `@label` or `@file` before it, or NULL */
    const BUse *use;   /* that brought it out of a definition, or NULL */
    const Tags *tags;  /* that stand before it, or NULL */
} BToken;

/* An array of BToken whose last is BT_END_OF_TEXT. If the rest of the text cannot be read, that
 * token's text says why; otherwise it is NULL. */
GArray *b_lex_file(Arena *arena, const Source *source);

/* Gives `token` more tags, which may be NULL. */
void b_token_add_tags(Arena *arena, BToken *token, const Tags *tags);

/* The same for a formula from elsewhere, where a name may end in primes, as those of the state
 * after an operation do. */
GArray *b_lex_formula(Arena *arena, const char *text, size_t length, Place place);

/* Whether it is the operator of that kind of node. */
bool b_token_is(const BToken *token, BKind node);

bool b_token_is_clause(const BToken *token, BClause clause);
bool b_token_opens_block(const BToken *token);
bool b_token_ends_operand(const BToken *token);

/* 1 for an opening bracket, -1 for a closing one, and else 0. */
int b_token_nesting(const BToken *token);

/* The token after `x, y, …`, or NULL if no such list starts at `token`. */
const BToken *b_after_names(const BToken *token);

/* The token after `f` or `f(x, y, …)`, or NULL likewise. */
const BToken *b_after_heading(const BToken *token);

#endif
