/* The printer's parts. It builds no term, so it serves a frozen store too.
 *
 * `typed` says whether the surrounding text fixes a term's type when it is read back. Where it
 * does not, the term is written so as to fix its own: ∅[ℤ] for ∅, and 1.0 for the real 1. */
#ifndef ZETAC_NOTATION_Z_PRINTER_PRINTER_H
#define ZETAC_NOTATION_Z_PRINTER_PRINTER_H

#include "kernel/theory.h"
#include "notation/arena.h"
#include "notation/print.h"
#include "notation/z/vocabulary.h"

#include <glib.h>

typedef struct {
    const Kernel *kernel;
    Markup markup;
    GString *out;
    bool after_command; /* a letter now would run into a LaTeX command */
    size_t allowance;   /* how many more subterms may be shown */

    Arena arena;
    GPtrArray *bound;    /* the names of the enclosing binders' variables, the innermost last */
    GHashTable *taken;   /* the names that a new bound variable must avoid */
    GHashTable *globals; /* those of types and symbols, to the toolkit's Symbol or else NULL */
    GHashTable *fresh;   /* each fresh variable's name to what it is shown as */
    GPtrArray *schemas;  /* the Symbols of the schemas that occur, for θ */
    GHashTable *hints;   /* a binder to the name to be preferred to its own hint */
    bool writes_pre;     /* `pre S`, where a quantifier hides just the results of S */
    bool keeps_commands; /* a name \foo as it was written, for the file that defines the command */
} Printer;

/* printer.c */

Printer printer_open(const Kernel *kernel, Markup markup);

/* Gives the text, for g_free. */
char *printer_close(Printer *printer);

/* Reserves the names in the sequent, and gives each fresh variable one of its own. */
void printer_survey(Printer *printer, Sequent sequent);

/* Words and names: words.c */

/* Punctuation that is the same in both markups. */
void put_text(Printer *printer, const char *text);

/* Canonical words of Z, with any spaces around and between them. */
void put_words(Printer *printer, const char *words);

/* A name of the user's, which stays text whatever it holds. */
void put_name(Printer *printer, const char *name);

/* One word of the template of a user's operator. */
void put_name_piece(Printer *printer, const char *piece, size_t length);

/* The space between a function and its argument. */
void put_gap(Printer *printer);

void put_type(Printer *printer, const Type *type, int level);

/* Opens a bracket if a construct of `own` level needs one at `level`, and says whether it did. */
bool put_open(Printer *printer, int own, int level);
void put_close(Printer *printer, bool opened);

/* `stem` with `digits` as a subscript. */
const char *subscripted(Arena *arena, const char *stem, const char *digits);

/* x%12 as x₁₂; any other name as it is. */
const char *readable_name(Arena *arena, const char *name);

/* Terms: terms.c */

void put_term(Printer *printer, const Term *term, int level, bool typed);

/* What a variable or a plain constant is shown as; NULL for any other term. */
const char *shown_name(Printer *printer, const Term *term);

/* Schemas and binders: binders.c */

/* Whether a variable stands for the set of a generic formal. */
bool is_formal(const Term *variable);

/* How many of a symbol's leading parameters are the sets of generic formals. */
size_t generic_count(const Symbol *symbol);

bool is_bag_display(const Term *call);
bool is_schema_symbol(const Symbol *symbol);

/* The name of a user's symbol, with a decoration and its generic actuals. */
void put_reference(Printer *printer, const Term *call, const char *decoration);

void put_schema_call(Printer *printer, const Term *call);
void put_binding(Printer *printer, const Term *binding, bool typed);

/* A quantifier, a choice, a comprehension or TERM_THE. */
void put_binder(Printer *printer, const Term *term, int level, bool typed);

/* What reading back needs: types.c */

/* Of operands that must all have one type, the one to be written so as to fix it. */
size_t anchor_of(Terms operands);

/* A bit for each operand of a toolkit operator: whether the others, or the context, fix its type.
 */
unsigned typed_operands(const Term *call, bool typed);

/* Whether the reader would put back this embedding of an integer, next to a real. */
bool embedding_is_implied(const Term *term);

#endif
