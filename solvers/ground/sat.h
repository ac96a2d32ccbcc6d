/* Conflict-driven clause learning, modulo a theory. Each clause that it derives records the
 * clauses that it follows from, in the order that rule_resolve wants its hints. */
#ifndef ZETAC_SOLVERS_GROUND_SAT_H
#define ZETAC_SOLVERS_GROUND_SAT_H

#include "solvers/ground/workspace.h"

typedef struct Sat Sat;
typedef struct Clause Clause;

/* Why a clause holds that was given, not derived: see source.h. */
typedef struct Source Source;

/* Twice a variable, and one more for its negation. */
typedef uint32_t SatLiteral;

typedef struct {
    const SatLiteral *items;
    size_t count;
} SatLiterals;

typedef enum { TRUTH_FALSE = -1, TRUTH_UNKNOWN = 0, TRUTH_TRUE = 1 } Truth;

static inline SatLiteral sat_literal(uint32_t variable, bool value)
{
    return 2 * variable + (value ? 0 : 1);
}

static inline uint32_t sat_variable(SatLiteral literal)
{
    return literal / 2;
}

static inline bool sat_is_positive(SatLiteral literal)
{
    return literal % 2 == 0;
}

static inline SatLiteral sat_negate(SatLiteral literal)
{
    return literal ^ 1;
}

struct Clause {
    const Source *source; /* NULL for a derived clause */
    const Clause *const *hints;
    uint32_t hint_count;
    uint32_t id;     /* dense, and greater than that of each hint */
    uint32_t glue;   /* among how many levels its literals were when it was learnt */
    bool forgotten;  /* no longer propagates, though proofs may still use it */
    Clause *next[2]; /* in the watch lists of the first two literals */
    uint32_t count;
    SatLiteral literals[];
};

/* The theory answers `assign` and `check` by calling sat_imply and sat_conflict. */
typedef struct {
    void *context;
    void (*assign)(void *context, SatLiteral literal);
    void (*check)(void *context); /* before each decision */

    /* A lemma with `literal`, whose other literals were false when sat_imply was called. */
    Clause *(*explain)(void *context, SatLiteral literal, SatLiteral cause);

    /* The value to try first, or unknown for the one that the variable had last. */
    Truth (*prefer)(void *context, uint32_t variable);

    /* A level begins; all but the first `count` of those that have begun are undone. */
    void (*push)(void *context);
    void (*pop)(void *context, size_t count);
} SatTheory;

Sat *sat_new(Workspace *workspace, SatTheory theory);
void sat_free(Sat *sat);

/* Undoes all decisions. Variables and clauses may be added only when there are none. */
void sat_restart(Sat *sat);

uint32_t sat_add_variable(Sat *sat);

/* Makes `literal` the last value of its variable. */
void sat_suggest(Sat *sat, SatLiteral literal);

/* A clause, whose variables are distinct. It has no effect until it is added or reported. */
Clause *sat_clause(Sat *sat, SatLiterals literals, const Source *source);
void sat_add_clause(Sat *sat, Clause *clause);

/* From now on the first decision is for a literal of `clause`, so that its cases are refuted one by
 * one. That suits the many cases of a table, of which each settles most of the others. */
void sat_lead(Sat *sat, const Clause *clause);

/* The theory entails `literal`, and will say why when it is handed `cause` back. */
void sat_imply(Sat *sat, SatLiteral literal, SatLiteral cause);

/* All the literals of `lemma` are false. */
void sat_conflict(Sat *sat, Clause *lemma);

/* The empty clause; or NULL, if every variable has a value or the workspace has stopped. */
const Clause *sat_solve(Sat *sat);

Truth sat_value(const Sat *sat, SatLiteral literal);

/* How many variables got their values before this one did. */
uint32_t sat_position(const Sat *sat, uint32_t variable);

#endif
