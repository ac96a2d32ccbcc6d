/* Matching a pattern against a term. */
#ifndef ZETAC_TACTICS_MATCH_H
#define ZETAC_TACTICS_MATCH_H

#include "kernel/term.h"
#include "machine/terms.h"

/* Extends `substitution` so that it takes `pattern` to `term`. It binds only `unknowns`, never to
 * a term that uses a variable bound inside the pattern, and any type variable of the pattern that
 * `substitution` does not already fix. On failure `substitution` is as it was. */
bool term_match(Kernel *kernel, const Term *pattern, Terms unknowns, const Term *term,
                Substitution *substitution);

/* The same for a user's pattern. An unknown may take a term that uses a variable bound inside the
 * pattern, and so has `loose` indices; and ?S ∈ 𝔽 ?X matches TERM_FINITE. So the result is not fit
 * for substituting. */
bool term_match_capturing(Kernel *kernel, const Term *pattern, Terms unknowns, const Term *term,
                          Substitution *substitution);

/* Whether `term` calls a definition: any, or one of the specification's and not the toolkit's. */
bool is_definition(const Term *term);
bool is_user_definition(const Term *term);

/* Whether it is the specification's, and not the toolkit's. */
bool is_user_symbol(const Symbol *symbol);

/* The numbered elements of given sets that occur in `term`, in order of first occurrence. */
Terms term_elements(Kernel *kernel, const Term *term);

#endif
