/* Printing B, in two steps: from terms to the parser's syntax trees, and from those to ASCII text.
 * Neither changes the store, so they serve a frozen one too. */
#ifndef ZETAC_NOTATION_B_PRINTER_PRINT_H
#define ZETAC_NOTATION_B_PRINTER_PRINT_H

#include "kernel/sequent.h"
#include "notation/b/syntax.h"

#include <glib.h>

/* Each of these appends to `out`. */

void b_print_type(GString *out, const Type *type);

/* That of a fresh variable, such as x%12, is x_12. */
void b_print_name(GString *out, const char *name);

/* What B has no operator for is written with those that it has. */
void b_print_term(GString *out, Kernel *kernel, const Term *term);

/* Indented, with one conjunct a line. */
void b_print_conjuncts(GString *out, Kernel *kernel, const Term *formula);

/* P, Q |- R */
void b_print_sequent(GString *out, Kernel *kernel, Sequent sequent);

/* A predicate or an expression, on one line. B_ERROR is "...". */
void b_print_formula(GString *out, const BNode *formula);

/* A predicate with one conjunct a line, each after `indent` spaces. */
void b_print_lines(GString *out, const BNode *predicate, int indent);

/* A whole file, which must have been read with no error. */
void b_print_component(GString *out, const BComponent *component);

/* B text as LaTeX that shows just those characters, in a formula or outside one. For g_free. */
char *b_typeset(const char *text);

/* The same for running text of several lines, which keep their indentation. */
char *b_typeset_lines(const char *text);

#endif
