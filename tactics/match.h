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

#endif
