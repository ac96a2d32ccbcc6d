/* Values for some variables, in a model, and what the kernel's evaluation makes of terms there. */
#ifndef ZETAC_ANALYSES_SITUATION_H
#define ZETAC_ANALYSES_SITUATION_H

#include "kernel/theory.h"
#include "solvers/budget.h"

#include <glib.h>

typedef struct {
    Terms variables;
    Terms values; /* closed */
} Values;

void values_add(Kernel *kernel, Values *list, const Term *variable, const Term *value);

typedef struct {
    Kernel *kernel;
    const Model *model; /* or NULL */
    Theorems facts;     /* what evaluation may use, such as the axioms of a recursive function */
    Budget *budget;
    GPtrArray *variables;
    GPtrArray *values;
    GHashTable *valueless; /* the closed terms that evaluation has given up on */
    uint64_t most_steps;   /* for one evaluation; a caller may raise it */
} Situation;

Situation situation_open(Kernel *kernel, const Model *model, Axioms assumed, Budget *budget);
void situation_close(Situation *situation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Situation, situation_close)

/* `variable` must have no value yet. */
void situation_set(Situation *situation, const Term *variable, const Term *value);
void situation_set_all(Situation *situation, Values values);

/* A mark is the number of values. Releasing forgets those that were set since. */
size_t situation_mark(const Situation *situation);
void situation_release(Situation *situation, size_t mark);
Values situation_since(const Situation *situation, size_t mark);

/* `term` with values for the variables that have them. */
const Term *situation_instance(const Situation *situation, const Term *term);

/* Its value, or NULL if it has a variable with none or evaluation is stuck. */
const Term *situation_value(Situation *situation, const Term *term);

/* Both are false where the formula has no value. */
bool situation_affirms(Situation *situation, const Term *formula);
bool situation_denies(Situation *situation, const Term *formula);

/* Whether evaluation shows the axioms that depend on the model to hold in it. */
bool situation_meets_axioms(Situation *situation);

/* Looks for values of `variables` that make `formula` true, and sets them if it finds any. */
bool situation_satisfy(Situation *situation, Terms variables, const Term *formula);

/* `formula` in a form that a proof can work on, outside the model: with the variables' values,
 * equations for the model's constants, and distinct new variables for elements. */
const Term *situation_statement(const Situation *situation, const Term *formula);

/* `formula`, and that any two of `terms` that have one type differ. */
const Term *with_distinct(Kernel *kernel, Terms terms, const Term *formula);

#endif
