/* What a counterexample to a conjecture has to choose, and what it has to make true. */
#ifndef ZETAC_TACTICS_COUNTEREXAMPLE_QUESTION_H
#define ZETAC_TACTICS_COUNTEREXAMPLE_QUESTION_H

#include "tactics/counterexample/constants.h"
#include "tactics/prover.h"

typedef struct {
    Prover *prover;
    Kernel *kernel;
    const Term *body; /* the conjecture, at its variables */

    /* The body is false where every one of `literals` is: `split` is body ⊢ literals. */
    Sequent literals;
    const Theorem *split;

    /* The conjecture's variables, then those of the quantifiers that the split has opened, and then
     * the loose constants. */
    Terms unknowns;
    size_t variable_count;
    Names names; /* of each unknown, as the user knows it; or NULL if it is not worth showing */

    Constants constants;
    Terms constraints; /* the negations of the literals, and the axioms on the loose constants */
    Terms wishes;      /* the constraints that only steer the search */
} Question;

/* A size for each of the question's types, and a closed term for each of its unknowns. */
typedef struct {
    Terms sizes;
    Terms values;
} Assignment;

/* Gives NULL if the store is exhausted. */
const Question *question_new(Prover *prover, AxiomScope scope);

/* `question` with the conjuncts of `wish` as further constraints. Either may be NULL. */
const Question *question_wishing(const Question *question, const Term *wish);

/* The same size for each of its types, as in Fixings. */
Terms question_sizes(const Question *question, long size);

/* The values that `assignment` gives to the variables. */
Substitution question_substitution(const Question *question, Assignment assignment);

/* The formula which says that `literal` is false. */
const Term *literal_denial(Kernel *kernel, Literal literal);

#endif
