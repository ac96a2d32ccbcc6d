/* What the writer probably meant, where the parser cannot go on. Some slips leave no token, so
 * this looks at the source text too, though never far. */
#ifndef ZETAC_NOTATION_Z_PARSER_SLIPS_H
#define ZETAC_NOTATION_Z_PARSER_SLIPS_H

#include "notation/z/lexer/lexer.h"

typedef struct {
    Place place;
    const char *message; /* NULL if no slip is known */
} Slip;

/* The slip that explains why `token` is unexpected, in place of any other message. */
Slip slip_at(Arena *arena, const Token *token);

/* Otherwise, what to end the message with: "; ..." or "". */
const char *slip_advice(const Token *token);

/* These two would parse, as a decoration and an application: whether `token` starts a != that
 * stands apart, and whether it follows && inside a line. */
bool slip_is_inequality(const Token *token);
bool slip_is_conjunction(const Token *token);

/* Where `{}` and a line break follow `token`, as if the braces were a set. Otherwise line 0. */
Place slip_empty_braces(const Token *token);

#endif
