/* Tokens to syntax trees. After an error the parser sees the end of the text until it recovers, at
 * the next line of the box, so each line gives at most one message. */
#ifndef ZETAC_NOTATION_Z_PARSER_PARSER_H
#define ZETAC_NOTATION_Z_PARSER_PARSER_H

#include "notation/z/document/document.h"
#include "notation/z/syntax.h"

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const Token *next;
    unsigned nesting;
    bool failed;
    bool in_section; /* postfix operators bind as in ISO Z, more loosely than application */
    bool after_defs; /* schema operators bind as in the reference manual, not as in ISO Z */
} Parser;

/* The next paragraph of `box`, whose tokens the parser started at; false if there is no more. A
 * part that has an error becomes NODE_ERROR, so that the paragraph still declares its names. */
bool parse_paragraph(Parser *parser, const Box *box, Paragraph *paragraph);

/* All the tokens as one predicate or expression, or NULL after an error. */
Node *parse_fragment(Parser *parser);

/* The rest is shared by the grammars of formulas and of paragraphs. */

static inline TokenKind parser_peek(const Parser *parser)
{
    return parser->failed ? TOKEN_END : parser->next->kind;
}

bool parser_accept(Parser *parser, TokenKind kind);

/* A semicolon or a line break. */
bool parser_accept_separator(Parser *parser);

/* The same, or a slip for one between two declarations, which is reported. */
bool parser_accept_declaration_separator(Parser *parser);

/* `wanted` describes the token for a message. */
void parser_expect(Parser *parser, TokenKind kind, const char *wanted);

/* Reports that `wanted` does not come next, and gives NODE_ERROR. */
Node *parser_fail(Parser *parser, const char *wanted);

/* Reports an error unless the line has one already, and gives NODE_ERROR. */
Node *parser_fail_at(Parser *parser, Place place, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Whether the next token starts a source line and a phrase, and the one before could end one. */
bool parser_at_unmarked_line(const Parser *parser);

/* Reports the missing \\ there, if so. Reading goes on as if it had been written. */
bool parser_accept_unmarked_line(Parser *parser);

/* A node with the next token's place and text; the second also consumes the token. */
Node *parser_node(Parser *parser, NodeKind kind);
Node *parser_take(Parser *parser, NodeKind kind);

/* Adds an operand, within the limit of depth, and gives `node`. */
Node *parser_add(Parser *parser, Node *node, Node *operand);
Node *parser_pair(Parser *parser, NodeKind kind, Place place, Node *first, Node *second);
void parser_add_name(Parser *parser, Node *node, const char *name);

/* Fails if `depth` is past SYNTAX_MAX_DEPTH. */
void parser_limit_depth(Parser *parser, unsigned depth);

/* The token after a name of any form, or NULL if none starts at `token`. */
const Token *token_after_name(const Token *token);

/* Whether it is #, which is a prefix operator in ISO Z and a name in the reference manual. */
bool token_is_size(const Token *token);

/* Whether `x, y :` or `x ==` starts at `token`. */
bool token_starts_declaration(const Token *token);

/* A formula whose outermost construct binds at least as tightly as `level`. */
Node *parse_formula(Parser *parser, int level);

/* A formula, with any label before it. */
Node *parse_line(Parser *parser);

/* Formulas on several lines, as their conjunction. */
Node *parse_lines(Parser *parser);

/* A name, a literal, or something in brackets. */
Node *parse_primary(Parser *parser);

/* What starts with a quantifier, let, λ or μ. */
Node *parse_binder(Parser *parser, NodeKind kind);

/* Whether `[new /` or `[old :=` comes next, and the renaming of `schema` that it starts. */
bool parser_at_renaming(const Parser *parser);
Node *parse_renaming(Parser *parser, Node *schema);

/* A name, or an operator's with or without brackets, as a NODE_NAME. */
Node *parse_name(Parser *parser);

/* Adds one declaration to `text`. */
void parse_declaration(Parser *parser, SchemaText *text);

#endif
