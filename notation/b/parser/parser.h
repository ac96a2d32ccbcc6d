/* B text to syntax trees. Trees live in the arena, and point into the diagnostics' sources. */
#ifndef ZETAC_NOTATION_B_PARSER_PARSER_H
#define ZETAC_NOTATION_B_PARSER_PARSER_H

#include "notation/b/syntax.h"
#include "notation/diagnostics.h"

/* A machine, refinement or implementation; NULL if not even its heading can be read. After an
 * error, reading goes on at the next conjunct, operation or clause, and B_ERROR stands for what
 * was passed over. Files of definitions are read from beside `source`. */
BComponent *b_parse_component(Arena *arena, Diagnostics *diagnostics, const Source *source);

/* `length` bytes that start at `place`, as one predicate or expression; NULL after an error.
 * `definitions` are those of a component, or NULL. */
BNode *b_parse_formula(Arena *arena, Diagnostics *diagnostics, const char *text, size_t length,
                       Place place, const struct BDefinitions *definitions);

#endif
