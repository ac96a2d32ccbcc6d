/* ISO Z's operator templates, such as `\function 30 \leftassoc (\_ \cup \_)`. One changes how the
 * words after it are lexed, so it takes effect before the parser sees its paragraph. */
#ifndef ZETAC_NOTATION_Z_LEXER_TEMPLATES_H
#define ZETAC_NOTATION_Z_LEXER_TEMPLATES_H

#include "notation/z/lexer/lexer.h"

enum {
    TEMPLATE_MAX_PIECES = 64, /* words and operands */
    TEMPLATE_MAX_PRECEDENCE = 9000,
};

/* To be called as each token is added to the lexer's. If that ends a template, declares its
 * operator, or makes its keyword a TOKEN_INVALID that says what is wrong. */
void templates_notice(Lexer *lexer);

/* Whether it stands for an operand, or a list of them, in an operator's name. */
bool token_is_slot(const Token *token);

#endif
