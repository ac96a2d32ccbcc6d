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

/* <, ≤, > or ≥. */
static inline bool term_is_comparison(const Term *term)
{
    return term->kind >= TERM_LESS && term->kind <= TERM_GREATER_EQUAL;
}

static inline bool term_is_formula(const Term *term)
{
    return term->type->kind == TYPE_FORMULA;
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

/* `left` ∧ `right`, or just one of them if the other is true. It passes NULL on. */
const Term *formula_both(Kernel *kernel, const Term *left, const Term *right);

/* That each of `left` equals the term at its place in `right`; true for none. */
const Term *formula_equations(Kernel *kernel, Terms left, Terms right);

/* Adds the conjuncts, for TERM_AND, or the disjuncts, for TERM_OR, from left to right. The true or
 * false that changes nothing is left out, and NULL is a part like any other. */
void formula_add_parts(GPtrArray *parts, TermKind kind, const Term *formula);

/* That whole number, as an integer or a real according to `type`. */
const Term *term_numeral(Kernel *kernel, const Type *type, long value);

/* Whether `term` is the call of a symbol, or the carrier of a given set, that is reached. */
bool reach_includes(Reach reach, const Term *term);

/* Calls of the constants that are reached and have no parameters, in order of first occurrence. */
Terms reach_constants(Kernel *kernel, Reach reach);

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

/* Those of `terms` that are among `wanted`. */
Terms terms_among(Kernel *kernel, Terms terms, Terms wanted);

bool terms_have(Terms terms, const Term *term);

/* Whether they have the same items in the same order. */
bool terms_identical(Terms left, Terms right);

/* A new array of `terms`; and those added to an array. */
GPtrArray *terms_array(Terms terms);
void terms_extend(GPtrArray *array, Terms terms);

/* For sorting an array of terms into their order of creation. */
int terms_order_by_id(const void *left, const void *right);

#endif
