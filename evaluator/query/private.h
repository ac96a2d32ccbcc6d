/* A query is a graph, which is planned as the search first comes to each part of it.
 *
 * A Path follows a Plan for as long as that has no choice to make, and ends in a Fork. A fork
 * divides a disjunction into its cases, or tries each value of one unknown. */
#ifndef ZETAC_EVALUATOR_QUERY_PRIVATE_H
#define ZETAC_EVALUATOR_QUERY_PRIVATE_H

#include "evaluator/code_private.h"
#include "evaluator/query.h"
#include "machine/terms.h"

typedef struct Fork Fork;
typedef struct Scaffold Scaffold;
typedef struct Intervals Intervals;

/* What is left to solve. */
typedef struct {
    Terms unknowns;
    Terms formulas;
    Terms whole; /* some of those, which are not to be divided again */
} Problem;

#define NO_INPUT SIZE_MAX

/* Gives `input` the value of `term`, or tests that formula if there is NO_INPUT. */
typedef struct {
    size_t input;
    const Term *term;
    Routine *routine;
    Routine *others; /* whether the other formulas have a solution without this value; or NULL */
} Move;

typedef struct {
    Problem problem;
    bool is_planned;
    const Move *moves;
    size_t move_count;
    Fork *fork; /* or NULL, if nothing is left */
} Path;

/* A conjunct x ∈ S or x ∉ S, where S has a value before x is chosen. */
typedef struct {
    Routine *set;
    bool is_inside;
} Sieve;

/* An unknown that a fork can choose. */
typedef struct {
    const Term *variable;
    size_t input;
    bool is_hidden;    /* the query did not ask for it */
    bool is_definable; /* by an equation, once others have values */
    Routine *domain;
    const Term
        *grounds; /* a formula that is stuck if a term that the domain comes from is; or NULL */
    Path path;

    /* Each S is computed once for all of a small domain, whose remaining values then take a path
     * without those conjuncts. */
    const Sieve *sieves; /* NULL if there are no such conjuncts */
    size_t sieve_count;
    Path sifted;

    Scaffold *scaffold; /* once it is needed */
} Option;

typedef enum {
    FORK_CONDITION, /* `cases` are for a true, a false and a stuck `condition` */
    FORK_CASES,     /* each of `cases`, which may overlap */
    FORK_VALUES,    /* one of `options`, the first if it has few values; or else any `cases` */
} ForkKind;

struct Fork {
    ForkKind kind;
    Problem problem;
    const Term *wanted; /* an unknown that the query asked for, or NULL if all have values */
    Routine *condition;
    Path *cases;
    size_t case_count;
    Option *options;
    size_t option_count;
    Intervals *intervals; /* once they are needed */
};

struct Query {
    Evaluator *evaluator;
    Kernel *kernel;
    Terms wanted;
    const Term *statement; /* all the formulas */
    Terms ordered;         /* their conjuncts, if the order is kept */
    Choices choices;
    Path start;
    GHashTable *forks; /* by the bytes of their problems */
    GPtrArray *owned;  /* sources */
    GPtrArray *inner;  /* queries */
};

/* paths.c */

void path_plan(Query *query, Path *path);

/* What confines `variable` in `conjuncts`, while the `unknowns`, of which it is one, have no
 * values. NULL if nothing does. */
const Source *query_source(Query *query, const Term *variable, Terms unknowns, Terms conjuncts);

/* Whether the value of `term` depends on any of those that `mentions` watches. */
static inline bool is_open(Mentions *mentions, const Term *term)
{
    return mpz_sgn(mentions_of(mentions, term)) != 0;
}

static inline bool term_is_quotient(const Term *term)
{
    return term->kind == TERM_DIV || term_is_call_of(term, "B.quotient");
}

/* cases.c: each sets the kind and cases of a fork, if its problem allows. */

/* By the truth of a part of a disjunction that has no unknowns. */
bool cases_by_condition(Query *query, Mentions *mentions, Fork *fork);

/* By a disjunction, which has to be one of equations for the unknowns if `defining`. */
bool cases_by_disjunction(Query *query, Mentions *mentions, Fork *fork, bool defining);

/* Into the one case in which a known sequence is cut in two, where it equals a concatenation. */
bool cases_by_seam(Query *query, Mentions *mentions, Fork *fork);

/* Into the one case in which `variable` is a tuple of new unknowns. */
bool cases_by_parts(Query *query, Fork *fork, const Term *variable);

/* Into the one case in which a new unknown stands for the x + 1 of x + 1 ∈ S, so that S gives it
 * values. */
bool cases_by_naming(Query *query, Mentions *mentions, Fork *fork);

/* search.c */

/* `set` with only the integers that `choices` allow, where it had no end of them. Sets `confined`
 * if that left some out. */
Value choices_confine(Evaluator *evaluator, Choices choices, Value set, bool *confined);

/* intervals.c */

/* Narrows the `domains` of a fork's options. False if there is no solution. */
bool fork_narrow(Query *query, Fork *fork, Value *domains);

/* points.c */

typedef struct {
    bool is_done; /* or else the domain is not one that a scaffold helps with */
    bool is_bounded;
    Walk walk;
} Pointwise;

/* Visits values in the `domain` of an option, among which are all that solve the fork's problem. */
Pointwise scaffold_walk(Query *query, const Fork *fork, Option *option, Value domain,
                        Visitor *visit, void *context);

#endif
