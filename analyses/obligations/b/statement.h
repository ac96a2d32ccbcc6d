/* An obligation of B while it is being stated: hypotheses, and a course that gains claims. */
#ifndef ZETAC_ANALYSES_OBLIGATIONS_B_STATEMENT_H
#define ZETAC_ANALYSES_OBLIGATIONS_B_STATEMENT_H

#include "analyses/obligation.h"
#include "machine/calculus.h"

typedef struct {
    Obligations obligations;
    Kernel *kernel;
    const Machine *machine;
    Conjecture goal;
    Runner runner;
    GPtrArray *hypotheses; /* conjuncts, in order */
    GHashTable *assumed;   /* the same */
    Course *course;
} Statement;

/* About a machine, with no hypotheses. */
Statement statement_about(Obligations obligations, const Machine *machine, GoalKind kind);

/* About an operation. Unless that initialises, the invariants are assumed. A local one is called
 * while they may be broken, and assumes only the variables' sets and other machines' invariants. */
Statement statement_for(Obligations obligations, const Operation *operation, GoalKind kind);

void statement_close(Statement *statement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Statement, statement_close)

void statement_assume(Statement *statement, const Term *formula);

/* Those of `machine`, which may be NULL, and of all that it refines. A proof will say that it rests
 * on those of the abstractions. */
void statement_assume_invariants(Statement *statement, const Machine *machine);

/* The machine's assertions, on which a proof will then say that it rests. */
void statement_assume_assertions(Statement *statement);

/* The preconditions of all that the goal's operation refines. */
void statement_assume_abstract(Statement *statement);

/* The course of the goal's operation, without its precondition. */
Course *statement_run(Statement *statement);

/* Claims each conjunct of `claim.written` at an end, unless it comes to a hypothesis, as one does
 * whose variables have not changed. Gives the new end. */
Course *statement_claim(Statement *statement, Course *end, Claim claim);
Course *statement_claim_all(Statement *statement, Course *end, Provisions results);

/* Adds the goal that the hypotheses imply `conclusion`, for all that the course chooses. */
void statement_conclude(Statement *statement, const Term *conclusion);

/* The same, where the conclusion is that the course's claims hold. */
void statement_conclude_claims(Statement *statement);

/* The same again, unless nothing is claimed. */
void statement_conclude_if_any(Statement *statement);

#endif
