/* Plans: how to find the values of some variables that make a conjunction true. A plan orders the
 * variables so that equations, memberships and bounds generate their values, and tests each
 * conjunct as soon as its variables have them. */
#ifndef ZETAC_EVALUATOR_PLAN_PRIVATE_H
#define ZETAC_EVALUATOR_PLAN_PRIVATE_H

#include "evaluator/private.h"
#include "machine/terms.h"

/* Which of some variables and constants the value of a term depends on: planner/mentions.c */

Mentions *mentions_new(Evaluator *evaluator, Terms watched);
void mentions_free(Mentions *mentions);

/* A set of places in `watched`. */
mpz_srcptr mentions_of(Mentions *mentions, const Term *term);

/* Takes `formulas` apart into `conjuncts`, through negations and definitions. Each existential
 * quantifier that it passes adds fresh `variables`. Both arrays hold terms. */
void conjuncts_gather(Kernel *kernel, Terms formulas, GPtrArray *variables, GPtrArray *conjuncts);

/* The same statement as a call of a defined predicate, or as a membership of a comprehension or a
 * defined set, with one layer less. NULL for other formulas, and for native operators. */
const Term *formula_expand(Kernel *kernel, const Term *formula);

typedef enum {
    SOURCE_SET,       /* `term` */
    SOURCE_SINGLE,    /* { term } */
    SOURCE_AT_LEAST,  /* the integers from `term` up */
    SOURCE_AT_MOST,   /* and down */
    SOURCE_MEET,      /* left ∩ right */
    SOURCE_JOIN,      /* left ∪ right */
    SOURCE_COLUMN,    /* part `index` of each member of `left` */
    SOURCE_IMAGE,     /* what `left` relates `term` to */
    SOURCE_ARGUMENTS, /* of the members of `left` that are made by constructor `index` */

    /* Only in guesses. */
    SOURCE_EITHER,   /* left ∪ right, or whichever is not stuck */
    SOURCE_OPERANDS, /* some that give a member of `left`, under the operator numbered `index` */
} SourceKind;

/* What is plain from a source's form. */
typedef enum {
    CONFINED_SOMEHOW = 1,
    CONFINED_BELOW = 2,
    CONFINED_ABOVE = 4,
    CONFINED_TO_FEW = CONFINED_SOMEHOW | CONFINED_BELOW | CONFINED_ABOVE,
    CONFINED_TO_ONE = CONFINED_TO_FEW | 8,
    CONFINED_IN_A_CASE = 16, /* to one value, if some condition holds; never with CONFINED_TO_FEW */
} Confinement;

/* A set that has every value of a variable for which a formula holds, and maybe others. */
typedef struct Source Source;

struct Source {
    SourceKind kind;
    unsigned confinement;
    const Term *term;
    size_t index;
    const Source *left;
    const Source *right;
};

/* What confines one variable, while some others have no values? */
typedef struct {
    Kernel *kernel;
    Mentions *mentions;
    const Term *variable;
    size_t place;       /* of `variable` among those watched */
    mpz_srcptr unbound; /* places, that one included */
    GPtrArray *owned;   /* takes the sources, to free them */
} Enquiry;

const Source *source_new(const Enquiry *enquiry, Source source);
bool source_involves(const Enquiry *enquiry, const Term *term);
bool source_has_value(const Enquiry *enquiry, const Term *term);

/* From all of `conjuncts`; NULL if none confines the variable. */
const Source *source_find(const Enquiry *enquiry, Terms conjuncts);

/* Some values that are worth trying first, which need not include every solution; or NULL. */
const Source *source_guess(const Enquiry *enquiry, Terms conjuncts);

/* e, if `conjunct` is `variable = e` or the reverse and e has a value; or NULL. */
const Term *source_definition(const Enquiry *enquiry, const Term *conjunct);

typedef struct {
    const Term *variable;
    const Source *source;   /* or NULL, for the whole type */
    const Term *definition; /* its value, if a conjunct gives that; or NULL */
    const Term *defining;   /* that conjunct */
    const Source *guess;    /* or NULL */
} Stage;

typedef struct {
    const Term *formula;
    size_t stages; /* how many must have run first */
} Test;

typedef struct {
    Stage *stages;
    size_t stage_count;
    Test *tests; /* every conjunct, ordered by `stages` */
    size_t test_count;
    GPtrArray *owned;
} Plan;

/* For `variables`, and for any others that conjuncts_gather adds. */
Plan plan_new(Evaluator *evaluator, Terms variables, Terms formulas);
void plan_free(Plan *plan);

#endif
