/* Which inductions are worth trying on a goal, judging by how its functions recurse. */
#ifndef ZETAC_TACTICS_LANGUAGE_PRIMITIVES_RECURSION_H
#define ZETAC_TACTICS_LANGUAGE_PRIMITIVES_RECURSION_H

#include "tactics/language/primitives/goal.h"

typedef enum {
    SCHEME_PLAIN,     /* the next number, one more member, a longer sequence, or a constructor */
    SCHEME_BACKWARDS, /* a sequence that grows at the front */
    SCHEME_STRONG,    /* any smaller natural value of an integer term */
} Scheme;

typedef struct {
    Scheme scheme;
    const Term *subject; /* a variable, unless the scheme is strong */
    Terms generalised;   /* other variables, for all of which the hypothesis holds */
} Induction;

typedef LIST(Induction) Inductions;

/* The likeliest come first. There are none unless the goal speaks of something recursive: an
 * iteration, a recursive free type, or a function or set that one of `axioms` or of the assumptions
 * mentions at two related arguments, as in f (n + 1) = 2 * f n. */
Inductions recursion_suggests(Kernel *kernel, const Goal *goal, Axioms axioms);

#endif
