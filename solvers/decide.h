/* Deciding a sequent as it is written. Its formulas go to the ground solver with no normal form and
 * no instances, and a lexicon says what the atoms and terms mean as the solver meets them. */
#ifndef ZETAC_SOLVERS_DECIDE_H
#define ZETAC_SOLVERS_DECIDE_H

#include "kernel/rules.h"
#include "solvers/budget.h"

#include <glib.h>

/* A clause is a Theorem, all of whose literals count. One that is NULL is passed over. */
typedef struct {
    void *context;

    /* Whether the atom stands for a formula. Any other is treated as in problem.h. */
    bool (*defines)(const Term *atom);

    /* Adds clauses that have the opposite of `literal`, whose formula is a defined atom. */
    void (*explain_literal)(void *context, Literal literal, GPtrArray *clauses);

    /* Adds clauses about a term, or about an atom that is not defined. */
    void (*explain_term)(void *context, const Term *term, GPtrArray *clauses);
} Lexicon;

/* It has neither a theorem nor a solution if the budget runs out. */
typedef struct {
    const Theorem *theorem; /* of part of the sequent */

    /* The solver has made the sequent false, and these are the values of the wanted terms. It is a
     * counterexample only if the lexicon has said all that is true. A set is always given as ∅, and
     * a value that cannot be written as NULL. */
    bool is_solved;
    Terms values;
} Decision;

Decision sequent_decide(Kernel *kernel, Sequent sequent, Lexicon lexicon, Terms wanted,
                        Budget *budget);

#endif
