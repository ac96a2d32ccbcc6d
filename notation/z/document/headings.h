/* The words that open a theorem or a section. They are text and not Z, so that a name may be a
 * keyword or hold a hyphen. */
#ifndef ZETAC_NOTATION_Z_DOCUMENT_HEADINGS_H
#define ZETAC_NOTATION_Z_DOCUMENT_HEADINGS_H

#include "notation/z/document/document.h"

/* How a title says so, for any kind but USAGE_NONE. */
const char *usage_word(UsageKind kind);

/* Splits a title such as `disabled rule NAME`: adds its first words to `usage`, and gives the rest.
 */
const char *heading_split_title(const char *title, Usage *usage);

/* oz.sty writes `{gendef}{X}` and `{genschema}{S}{X}`. Has the lexer read those braces as [X]. */
void heading_notice_braced_formals(Lexer *lexer, BoxKind kind);

/* Advances past [disabled] or [enabled], if one comes next. */
void heading_read_ability(Lexer *lexer, Usage *usage);

/* Reads the heading of the theorem environment that has just begun. Gives false if it is prose. */
bool heading_read_theorem(Document *document, Box *box);

/* Makes a plain box a theorem if it starts with `theorem NAME`. */
void heading_read_inline_theorem(Lexer *lexer, Box *box);

/* Whether a section's header comes next. */
bool heading_at_section(const Lexer *lexer);

/* Reads `section NAME parents NAME, …`, up to the end of its box. */
Part heading_read_section(Document *document);

#endif
