/* The syntax of the values that runs are mostly made of, read in one pass with no types:
 *
 *     value   = applied { ( "↦" | "|->" ) applied }
 *     applied = constructor primary | primary
 *     primary = atom | "∅" | "{" values "}" | "⟨" values "⟩" | "(" values ")"
 *             | "⦉" atom "==" value, … "⦊"
 *
 * B has "[" values "]" and "rec(" atom ":" value, … ")" for those last two, and its longer tuples
 * are pairs nested to the left. A string in quotes is one of its atoms.
 *
 * An atom is a run of letters, digits and `_`, with perhaps a sign before it and any of `-+./@`
 * inside it: a word, a number, or something like 2024-01-31. */
#ifndef ZETAC_CLI_ORACLE_CELLS_LITERAL_H
#define ZETAC_CLI_ORACLE_CELLS_LITERAL_H

#include "notation/notation.h"

#include <glib.h>

enum { LITERAL_MAX_DEPTH = 1000 };

typedef enum {
    LITERAL_ATOM,
    LITERAL_SET,
    LITERAL_SEQUENCE,
    LITERAL_TUPLE,
    LITERAL_BINDING, /* its parts are a field's name, its value, and so on */
    LITERAL_APPLIED, /* its parts are the constructor and the argument */
} LiteralKind;

/* Parts are linked by their places in the array, where 0 is none. */
typedef struct {
    LiteralKind kind;
    uint32_t start; /* of its text, in bytes */
    uint32_t length;
    uint32_t count;
    uint32_t first;
    uint32_t next;
} Phrase;

typedef struct {
    const char *opening;
    const char *closing;
} Brackets;

/* How a notation writes values. */
typedef struct {
    Brackets brackets[LITERAL_BINDING + 1]; /* by LiteralKind */
    const char *field_sign;
    const char *maplet;
    const char *empty_set;
    bool only_pairs; /* (a, b, c) is ((a, b), c) */
} Spelling;

const Spelling *literal_spelling(const Kernel *kernel);

/* Whether it is B's STRING. */
bool literal_is_string_type(const Kernel *kernel, const Type *type);

/* Appends `text` as a string of B's, unless it starts with a quote and so is one already. */
void literal_append_string(GString *out, const char *text);

typedef enum { PARSED_LITERAL, PARSED_OTHER, PARSED_TOO_DEEP } Parsed;

/* Fills `literals`, an array of Phrase, from `text`, which is UTF-8. `kernel` says which words are
 * constructors. `whole` gets the place of the outermost. */
Parsed literal_parse(const Kernel *kernel, const Spelling *spelling, const char *text,
                     GArray *literals, uint32_t *whole);

/* The length of the letters, digits and `_` that `text` starts with. */
size_t literal_word_length(const char *text);

#endif
