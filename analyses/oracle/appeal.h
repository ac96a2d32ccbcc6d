/* Puts a question about the slate's run to the prover.
 *
 * The goal has the run's values in the place of its variables, and assumes those of its constants.
 * It is stated for all distinct elements in the place of the named ones, so that a proof of it
 * holds whatever else the given sets contain. */
#ifndef ZETAC_ANALYSES_ORACLE_APPEAL_H
#define ZETAC_ANALYSES_ORACLE_APPEAL_H

#include "analyses/oracle/questions.h"
#include "analyses/oracle/slate.h"

/* To say that elements are distinct takes a formula of the square of their number. */
enum { MAX_APPEAL_ELEMENTS = 100 };

/* A question becomes a goal and its denial, either of which may be easy and the other hopeless. So
 * each gets a glance, as a share of the question's time, before either gets more. */
#define SHARE_FOR_A_GLANCE 0.03
#define SHARE_FOR_A_SEARCH 0.4

typedef enum {
    REPLY_YES,
    REPLY_NO,
    REPLY_UNDEFINED, /* it depends on a value that is left unspecified */
    REPLY_LOOSE,     /* it depends on a loose constant, or on the size of a given set */
    REPLY_TOO_LARGE, /* the run names too many elements to ask */
    REPLY_NONE,
} Reply;

typedef struct {
    Reply reply;
    Value example;         /* after yes: a tuple of values of the hidden variables; or stuck */
    const char *trusts;    /* the solver whose word was taken, or NULL; interned */
    const char *looseness; /* for REPLY_LOOSE: a phrase that says on what; interned */
} Response;

#define REMEDY_FOR_A_SIZE "a column that lists the set, or --set-size"

/* `guess` is what the evaluator made of it. */
Response appeal_ask(const Hearing *hearing, Slate *slate, Question question, Truth guess);

/* Whether some model with the run's constants and elements satisfies `axioms`. */
Reply appeal_for_model(const Hearing *hearing, Slate *slate, const Term *axioms, double share);

/* The kernel's word on a run. Its store is a child of the slate's, which is frozen until the caller
 * frees this one. */
typedef struct {
    Kernel *store; /* NULL if the run names too many elements */
    const Conjecture *claim;
    const Verdict *verdict; /* or NULL */
    const char *trusts;
} Certificate;

/* Decides that `affirmed` is true, with `example` for its hidden variables unless that is stuck,
 * and that `denied` is false. Either body may be NULL. */
Certificate appeal_certify(const Hearing *hearing, Slate *slate, Question affirmed, Value example,
                           Question denied);

#endif
