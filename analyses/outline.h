/* A proof as a reviewer reads it: a list of steps, each of which follows from earlier ones. */
#ifndef ZETAC_ANALYSES_OUTLINE_H
#define ZETAC_ANALYSES_OUTLINE_H

#include "kernel/verdict.h"

/* What steps rest on, besides other steps. */
typedef enum {
    BASIS_AXIOM,
    BASIS_LEMMA,      /* a theorem of a specification */
    BASIS_DEFINITION, /* a schema or an abbreviation, but none of the toolkit's */
    BASIS_FREE_TYPE,
    BASIS_PRINCIPLE,
    BASIS_LAW, /* of the library */
} Basis;

enum { BASIS_COUNT = BASIS_LAW + 1 };

const char *basis_noun(Basis basis);

/* Whether the specification defines `symbol`, rather than the toolkit or a search. */
bool is_specified_definition(const Symbol *symbol);

/* BASIS_LEMMA or BASIS_LAW */
Basis basis_of_citation(const char *name);

typedef struct {
    const Theorem *theorem;

    /* The earlier steps that it follows from, by their places from 0, in order. */
    const size_t *premises;
    size_t premise_count;

    /* How many kernel rules are folded into it besides its own, and the names of what those rest
     * on, in byte order. */
    size_t folded;
    Names facts[BASIS_COUNT];
} OutlineStep;

typedef struct {
    const OutlineStep *items;
    size_t count;
} Outline;

/* Unfolded, it has every step of `verdict`. Folded, it has those that a tactic labelled, those that
 * trust a solver, a counterexample's evaluations, and the theorems of the verdict itself. It lives
 * in `kernel`. */
Outline outline_new(Kernel *kernel, const Verdict *verdict, bool unfolded);

#endif
