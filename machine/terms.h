/* What every layer above the kernel asks of terms and of lists of them. */
#ifndef ZETAC_MACHINE_TERMS_H
#define ZETAC_MACHINE_TERMS_H

#include "kernel/theory.h"

#include <glib.h>

/* Forms of terms. */

/* ¬, ∧, ∨, ⇒ or ⇔. */
static inline bool term_is_connective(const Term *term)
{
    return term->kind >= TERM_NOT && term->kind <= TERM_IFF;
}

static inline bool term_is_constructor(const Term *term)
{
    return term->kind == TERM_CALL && term->symbol->kind == SYMBOL_CONSTRUCTOR;
}

/* Whether it calls the symbol of that name, such as "Z.→". */
bool term_is_call_of(const Term *term, const char *name);

/* Whether it is a number, or a constructor of a free type. */
bool term_is_literal(const Term *term);

bool term_is_pair(const Term *term);

/* Whether it is {(1, a), (2, b), …}, with at least one pair. */
bool term_is_sequence_display(const Term *term);

/* The P of ¬ P, or else `formula` itself. */
static inline const Term *formula_unnegated(const Term *formula)
{
    return formula->kind == TERM_NOT ? formula->operands[0] : formula;
}

/* The P of ¬ P, or else ¬ `formula`. It passes NULL on. */
const Term *formula_negation(Kernel *kernel, const Term *formula);

/* Adds the conjuncts, for TERM_AND, or the disjuncts, for TERM_OR, from left to right. The true or
 * false that changes nothing is left out, and NULL is a part like any other. */
void formula_add_parts(GPtrArray *parts, TermKind kind, const Term *formula);

/* Lists. One that is made with a kernel lives as long as its store. */

/* Good until the array changes. */
static inline Terms terms_view(const GPtrArray *terms)
{
    return (Terms){(const Term *const *)terms->pdata, terms->len};
}

Terms terms_copy(Kernel *kernel, Terms terms);
Terms terms_keep(Kernel *kernel, const GPtrArray *terms);
Terms terms_append(Kernel *kernel, Terms first, Terms second);
Terms terms_without(Kernel *kernel, Terms terms, Terms unwanted);

bool terms_have(Terms terms, const Term *term);

/* A new array of `terms`; and those added to an array. */
GPtrArray *terms_array(Terms terms);
void terms_extend(GPtrArray *array, Terms terms);

/* For sorting an array of terms into their order of creation. */
int terms_order_by_id(const void *left, const void *right);

#endif
