/* Parts of a formula that keep their places in the text, through the schemas that it names. */
#ifndef ZETAC_ANALYSES_CONJUNCT_H
#define ZETAC_ANALYSES_CONJUNCT_H

#include "notation/specification.h"
#include "tactics/prover.h"

typedef struct {
    const Term *formula;

    /* What `formula` is an instance of, such as x > 0 for x' > 0, and where that stands. The last
     * two are NULL for a part of a generated formula. */
    const Term *written;
    const Origin *origin;
    const Passage *passage;
} Conjunct;

Conjunct conjunct_generated(const Term *formula);

/* For one of the passage's own terms. */
Conjunct conjunct_written(const Passage *passage, const Term *formula);

/* Gives false if no paragraph states the axiom, as for the laws of a free type. */
bool conjunct_of_axiom(Kernel *kernel, const Specification *specification, const Axiom *axiom,
                       Conjunct *conjunct);

Conjunct conjunct_operand(Conjunct whole, size_t index);

/* The body of a quantifier, under as many of its leading binders as the text has at once. Their
 * variables are added to `taken`, and have the text's names where it does not have those yet. */
Conjunct conjunct_open(Kernel *kernel, const Specification *specification, Conjunct quantifier,
                       GPtrArray *taken);

/* Appends to `parts` the conjuncts (for TERM_AND) or the disjuncts (TERM_OR) of `whole`, through
 * schemas, from left to right. Each is there once, with its first place. */
void conjunct_split(Kernel *kernel, const Specification *specification, Conjunct whole,
                    TermKind kind, GArray *parts);

/* With no places: appends the conjuncts of `formula` that `conjuncts` lacks, through schemas, and
 * with ¬ (P ∨ Q) as two. `formula` may be NULL. */
void conjuncts_collect(const Prover *prover, const Term *formula, GPtrArray *conjuncts);

#endif
