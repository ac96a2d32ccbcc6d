/* Values as the kernel's evaluator writes them: numerals, elements, tuples, displays and
 * constructors. */
#ifndef ZETAC_TACTICS_COUNTEREXAMPLE_VALUES_H
#define ZETAC_TACTICS_COUNTEREXAMPLE_VALUES_H

#include "kernel/theory.h"

#include <glib.h>

/* The element of a given set with that number, from 1. */
const Term *value_element(Kernel *kernel, const Type *type, long number);

/* The display of its first `count` elements, of which there is at least one. */
const Term *value_elements(Kernel *kernel, const Type *type, long count);

/* A free type's constructor, applied to `argument` unless that is NULL. */
const Term *value_constructed(Kernel *kernel, const Symbol *constructor, const Term *argument);

/* The constructor that `term` is, or applies; or NULL. */
const Symbol *value_constructor(const Term *term);

/* The numeral that is greater than `numeral` by `amount`. */
const Term *value_shifted(Kernel *kernel, const Term *numeral, long amount);

/* The type of a constructor's argument. It must have a domain. */
const Type *constructor_argument(const Symbol *constructor);

/* The number that an integer numeral is, or LONG_MAX if it is out of range. */
long value_long(const Term *numeral);

/* Adds what is worth trying where `formula` needs a value of `type`: the simple values, and then
 * its own closed subterms with, for numbers, their neighbours. */
void values_add_guesses(Kernel *kernel, const Type *type, const Term *formula, GPtrArray *values);

/* Adds values that differ from `value` in one place, and are simpler there. The boldest are first.
 */
void values_add_simpler(Kernel *kernel, const Term *value, GPtrArray *values);

/* How complicated a value is to read. It visits the value as a tree. */
double value_weight(const Term *value);

#endif
