/* The parser's place among the tokens, and its messages. After an error it sees the end of the text
 * until it resumes, so each conjunct, operation or clause gives at most one message. */
#ifndef ZETAC_NOTATION_B_PARSER_CURSOR_H
#define ZETAC_NOTATION_B_PARSER_CURSOR_H

#include "notation/b/parser/lexer.h"
#include "notation/diagnostics.h"

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    GHashTable *reported; /* the places that have a message: a definition may be read many times */
    const BToken *first;
    const BToken *next;
    unsigned nesting;
    bool failed;

    GPtrArray *tags;      /* of all the files that were lexed */
    GPtrArray *unclaimed; /* those of the tokens before `gleaned` that no block has taken */
    const BToken *gleaned;
} BCursor;

BCursor b_cursor_open(Arena *arena, Diagnostics *diagnostics);
void b_cursor_close(BCursor *cursor);

/* Goes to the first of these tokens, with no error. */
void b_start(BCursor *cursor, const GArray *tokens);
void b_resume(BCursor *cursor, const BToken *token);

BTokenKind b_peek(const BCursor *cursor);
bool b_accept(BCursor *cursor, BTokenKind kind);
bool b_accept_operator(BCursor *cursor, BKind node);
void b_expect(BCursor *cursor, BTokenKind kind);

/* Expects the bracket or the END that closes `opener`. */
void b_expect_closer(BCursor *cursor, const BToken *opener);

/* Reports that `wanted` does not come next, and gives B_ERROR. */
BNode *b_fail(BCursor *cursor, const char *wanted);

/* Reports an error, unless the cursor has failed already, and gives B_ERROR. */
BNode *b_fail_at(BCursor *cursor, const BToken *token, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* A message after which reading goes on. */
void b_report(BCursor *cursor, Severity severity, const BToken *token, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* A node with the next token's place and text; the second also consumes the token. */
BNode *b_here(BCursor *cursor, BKind kind);
BNode *b_take(BCursor *cursor, BKind kind);

/* Adds an operand, within the limit of depth, and gives `node`. */
BNode *b_add(BCursor *cursor, BNode *node, BNode *operand);

/* A node that starts with `first`, and whose operator is the next token, which is consumed. */
BNode *b_take_after(BCursor *cursor, BKind kind, BNode *first);

/* The tokens of a file, whose tags it notes. */
GArray *b_lex_noting(BCursor *cursor, const Source *source);

/* A block's tags are those from the mark at its start up to the next token, but for those of the
 * blocks within it. */
guint b_mark_tags(BCursor *cursor);
BNode *b_claim_tags(BCursor *cursor, guint mark, BNode *block);

/* Goes one level deeper, or fails past the limit. Either way, b_ascend follows. */
bool b_descend(BCursor *cursor);
void b_ascend(BCursor *cursor);

#endif
