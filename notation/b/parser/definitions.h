/* The DEFINITIONS of a component: macros over tokens, which are parsed only where they are used. */
#ifndef ZETAC_NOTATION_B_PARSER_DEFINITIONS_H
#define ZETAC_NOTATION_B_PARSER_DEFINITIONS_H

#include "notation/b/parser/cursor.h"

enum {
    B_MAX_DEFINITION_FILES = 200,
    B_MAX_DEFINITION_PARAMETERS = 100,
    B_MAX_EXPANSION = 2000000, /* tokens that a text's definitions and their arguments go through */
};

typedef struct {
    const BToken *start;
    const BToken *end;
} BTokens;

typedef struct {
    const BToken *name; /* its parameters follow, at every second token */
    size_t parameter_count;
    BTokens body;
    unsigned remoteness; /* how many files lie between the component and it */
    size_t order;
} BDefinition;

typedef struct BDefinitions {
    BDefinition *items; /* sorted by name */
    size_t count;
} BDefinitions;

/* Reads the DEFINITIONS clauses among `tokens`, with the files that they name, and leaves only the
 * keyword of each. The result lives in the cursor's arena. */
const BDefinitions *b_definitions_extract(BCursor *cursor, GArray *tokens);

/* NULL if there is none. */
const BDefinition *b_definition(const BDefinitions *definitions, const char *name);

/* A new array of the tokens, which stop before a BT_END_OF_TEXT, with each use of a definition
 * replaced. A faulty use becomes BT_INVALID. `spent` counts towards B_MAX_EXPANSION. */
GArray *b_definitions_expand(const BDefinitions *definitions, Arena *arena, const BToken *tokens,
                             size_t *spent);

#endif
