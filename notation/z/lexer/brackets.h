/* Which bracket goes with which. Knowing it beforehand lets the parser blame the bracket that is
 * left open, look past a group in one step, and resume after an error outside any. */
#ifndef ZETAC_NOTATION_Z_LEXER_BRACKETS_H
#define ZETAC_NOTATION_Z_LEXER_BRACKETS_H

#include "notation/z/lexer/lexer.h"

/* Sets the `partner` of each bracket, up to TOKEN_END. */
void brackets_match(Token *tokens);

/* Whether it is an opening, or a closing, bracket that has no partner. */
bool token_is_unclosed(const Token *token);
bool token_is_unopened(const Token *token);

/* The token after this one, or after its partner if it opens a group. */
const Token *token_after_group(const Token *token);

/* Whether it opens a schema text that a spot closes. */
bool token_is_binder(const Token *token);

#endif
