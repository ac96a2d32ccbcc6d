/* The remainder of a division, for the wishes and the guesses that speak of one. */
#ifndef ZETAC_ANALYSES_TESTGEN_REMAINDER_H
#define ZETAC_ANALYSES_TESTGEN_REMAINDER_H

#include "kernel/theory.h"
#include "notation/toolkit.h"

/* By the `mod` of the model's own notation, which in B is only of natural numbers. */
static inline const Term *remainder_of(Kernel *kernel, const Term *dividend, const Term *divisor)
{
    const Symbol *of_b = theory_symbol(kernel, B_TOOLKIT_PREFIX "remainder");
    return of_b ? term_call(kernel, of_b, NULL, TERMS(dividend, divisor))
                : term_binary(kernel, TERM_MOD, dividend, divisor);
}

#endif
