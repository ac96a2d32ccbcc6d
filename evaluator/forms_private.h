/* Comparisons and sets of sequences, however they are written. */
#ifndef ZETAC_EVALUATOR_FORMS_PRIVATE_H
#define ZETAC_EVALUATOR_FORMS_PRIVATE_H

#include "machine/terms.h"

typedef struct {
    const Term *lower;
    const Term *upper;
    bool strict;
} Inequality;

/* What `formula`, or its negation, says if it is a comparison of numbers. */
bool inequality_read(const Term *formula, bool positive, Inequality *inequality);

/* The S of seq S, or of a set of some sequences over S; or NULL. */
const Term *items_of(const Term *set);

#endif
