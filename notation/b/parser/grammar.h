/* The rules of B's grammar that its three parts share: formulas, substitutions and clauses. */
#ifndef ZETAC_NOTATION_B_PARSER_GRAMMAR_H
#define ZETAC_NOTATION_B_PARSER_GRAMMAR_H

#include "notation/b/parser/cursor.h"

/* A name, as a node of this kind. `wanted` says what it names, for a message. */
BNode *b_read_name(BCursor *cursor, BKind kind, const char *wanted);

/* x, y, … as a B_LIST. */
BNode *b_read_names(BCursor *cursor);

/* A predicate or an expression, which stops at `;` and `||`. */
BNode *b_read_formula(BCursor *cursor);

/* The same where `;` and `||` join relations, as they do in brackets. */
BNode *b_read_enclosed(BCursor *cursor);

/* An expression, which also stops at a comma. */
BNode *b_read_expression(BCursor *cursor);

/* A name or something in brackets, with what applies to it from the right. */
BNode *b_read_postfixed(BCursor *cursor);

/* Adds the expressions of `(a, b, …)` to `node`, if a bracket comes next, and gives `node`. */
BNode *b_read_arguments(BCursor *cursor, BNode *node);

/* The predicate after BE, which must give each of `names` a value. If `values` is not NULL, they
 * are added to it, and the names are put in the same order: that of the equations. */
BNode *b_read_equations(BCursor *cursor, BNode *names, BNode *values);

BNode *b_read_substitution(BCursor *cursor);

/* The same, where `; name =` starts the next operation whatever follows. */
BNode *b_read_body(BCursor *cursor);

/* The token after `outputs <-- name(inputs) =`, or NULL if that does not start at `token`. */
const BToken *b_after_operation_heading(const BToken *token);

/* Whether an operation starts at `token`, and no mistaken `x = e` does. */
bool b_surely_starts_operation(const BToken *token);

/* Accepts a `;` that another item follows. One that ends its list is passed with a warning. */
bool b_accept_separator(BCursor *cursor);

#endif
