/* What a pattern comes to in a picture, given values for its variables. The answer is unknown
 * where it would take a term or an atom that the picture lacks. */
#ifndef ZETAC_SOLVERS_GROUND_INSTANCES_VALUATION_H
#define ZETAC_SOLVERS_GROUND_INSTANCES_VALUATION_H

#include "solvers/ground/instances/quantifier.h"
#include "solvers/ground/picture.h"

typedef struct {
    const Class *class; /* or NULL */
    bool has_number;    /* arithmetic can give a number that is in no class */
    Quantity number;
} Meaning;

typedef struct {
    const Picture *picture;
    VariableSet bound;
    const Term *terms[QUANTIFIER_MAX_VARIABLES];
    Meaning meanings[QUANTIFIER_MAX_VARIABLES];
    bool invents; /* set whenever a term is met that the picture lacks */
} Valuation;

static inline Meaning meaning_of(const Class *class)
{
    return class ? (Meaning){class, class->has_number, class->number} : (Meaning){0};
}

Truth meanings_equal(const Meaning *left, const Meaning *right);

/* The class to look for among the operands of applications, or NULL. */
const Class *meaning_as_operand(const Picture *picture, const Type *type, const Meaning *meaning);

/* All the variables of the pattern are bound. */
Meaning valuation_term(Valuation *valuation, const Pattern *pattern);
Truth valuation_formula(Valuation *valuation, const Pattern *pattern);

#endif
