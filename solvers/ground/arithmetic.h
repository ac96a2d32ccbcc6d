/* Linear arithmetic as a theory for the clause solver: comparisons become bounds in a simplex
 * tableau, and its conflicts become Farkas lemmas. A false equation means nothing here. */
#ifndef ZETAC_SOLVERS_GROUND_ARITHMETIC_H
#define ZETAC_SOLVERS_GROUND_ARITHMETIC_H

#include "solvers/ground/algebra.h"
#include "solvers/ground/sat.h"

typedef struct Arithmetic Arithmetic;

/* What an atom says of one column of the tableau. */
typedef struct Constraint Constraint;

Arithmetic *arithmetic_new(Workspace *workspace, Algebra *algebra, Sat *sat);
void arithmetic_free(Arithmetic *arithmetic);

/* <, ≤, > or ≥ */
bool arithmetic_is_comparison(const Term *formula);

/* Interprets `variable` as `formula`, a comparison or an equation of numbers. NULL if there is
 * nothing left to watch, because the formula is constant or too large. */
const Constraint *arithmetic_add_atom(Arithmetic *arithmetic, uint32_t variable,
                                      const Term *formula);

/* The parts of a SatTheory. */
void arithmetic_assign(Arithmetic *arithmetic, SatLiteral literal);
void arithmetic_check(Arithmetic *arithmetic);
Clause *arithmetic_explain(Arithmetic *arithmetic, SatLiteral literal, SatLiteral cause);
Truth arithmetic_prefer(const Arithmetic *arithmetic, const Constraint *constraint);
size_t arithmetic_mark(const Arithmetic *arithmetic);
void arithmetic_undo(Arithmetic *arithmetic, size_t mark);

/* The value of a numeric term in the present solution. False if the term is too large. */
bool arithmetic_value(Arithmetic *arithmetic, const Term *term, Quantity *value);

/* A number that will do for δ in the present solution. */
Fraction arithmetic_slack(const Arithmetic *arithmetic);

/* A comparison of integers such that both it and its negation exclude the present solution; or NULL
 * if that is integral. `first` is the value to try first. */
const Term *arithmetic_branch(Arithmetic *arithmetic, bool *first);

#endif
