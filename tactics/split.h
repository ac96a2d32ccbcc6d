/* Splitting a literal into those that must all be false for it to be false. */
#ifndef ZETAC_TACTICS_SPLIT_H
#define ZETAC_TACTICS_SPLIT_H

#include "kernel/rules.h"

typedef struct {
    Sequent literals;
    const Theorem
        *theorem; /* has them, and the opposite of the whole; NULL if the store is spent */

    /* The quantifiers that were opened, and a fresh variable for each. */
    Terms quantifiers;
    Terms variables;
} Split;

/* It goes through connectives, quantifiers and the specification's definitions. */
Split literal_split(Kernel *kernel, Literal literal);

#endif
