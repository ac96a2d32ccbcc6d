/* A suite of test sequences for a machine. docs/testgen.md is the manual.
 *
 * A suite lives in the store of its terms. Every value in it is closed. */
#ifndef ZETAC_ANALYSES_TESTGEN_H
#define ZETAC_ANALYSES_TESTGEN_H

#include "analyses/scout.h"
#include "analyses/targets.h"

typedef enum { ROLE_PREAMBLE, ROLE_BODY, ROLE_IDENTIFICATION, ROLE_POSTAMBLE } StepRole;

/* As the report and the JSON have it, such as "preamble". */
const char *step_role_name(StepRole role);

typedef LIST(size_t) Indices;

typedef struct {
    StepRole role;
    const Operation *operation;
    Terms inputs;  /* a value for each of the operation's */
    Terms outputs; /* likewise; NULL for one that is open: the model allows several values */

    Indices targets; /* that the test is there to take at this step, among the suite's */
    Terms wishes;    /* of those, that the step meets */
} TestStep;

/* Every right implementation accepts each call, whatever it chose before. */
typedef struct {
    const char *name; /* its first target's, and a number, such as checkPin.2/1 */

    /* The state that the implementation must be put in first; empty if it is an initial one. */
    Values start;

    const TestStep *steps; /* the initialisation is none */
    size_t count;
    Indices targets;    /* that it covers, among the suite's */
    Names requirements; /* of those */
    bool returns;       /* a postamble was asked for, and it ends in a state that tests start in */
} TestCase;

typedef enum { TARGET_REACHED, TARGET_UNREACHABLE, TARGET_UNKNOWN } TargetStatus;

/* Why a run that the search found is no test. */
typedef enum {
    FLAW_NONE,
    FLAW_REPLAY, /* the kernel could not confirm it */
    FLAW_CHOICE, /* it has a call that an implementation which chose otherwise might refuse */
    FLAW_TIME,   /* its replay ran out of time */
} Flaw;

/* What became of a target. */
typedef struct {
    const char *name; /* such as checkPin.2 */
    const Operation *operation;
    const Term *predicate;
    Names requirements;
    TargetStatus status;
    Indices tests; /* that cover it, among the suite's */

    const Target *target;
    Arrival arrival;
    Flaw flaw;                /* if it has arrived, and yet has no test */
    const Operation *chooser; /* with FLAW_CHOICE: NULL, or the one whose choice the run needs */
    bool is_forced; /* in some test, no choice was seen to lead an implementation elsewhere */
    Wishes wishes;
    Terms granted; /* those wishes that some test meets */
} TargetResult;

bool result_carries(const TargetResult *result, const char *requirement);

typedef struct {
    const Machine *machine;
    Fixings fixings; /* the sizes of the given sets and the constants, the same for all tests */
    LIST(TargetResult) targets;
    LIST(TestCase) tests;

    Names tested;
    LIST(Targets) operations; /* one for each of those */
    Names requirements;       /* all that the specification has tags for */
    Terms unseen;      /* the variables in which no identification would show a wrong value */
    bool lacks_probes; /* the time ran out to find them, or to replay them */
} Suite;

/* Operations are given by their places in the machine. */

enum { EVERY_OPERATION = 0 };

typedef struct {
    size_t tested; /* after whose bodies it is called, or EVERY_OPERATION */
    size_t operation;
} Observer;

/* What the user asks for. */
typedef struct {
    ScoutSetup scouting; /* its depth is not 0 */
    Indices tested;
    Coverage coverage;
    DataCriterion data;
    LIST(Observer) observers;
    bool probes;
    bool postamble;
    double seconds; /* for each answer */
    void (*progress)(const char *things, size_t done, size_t total);
} Campaign;

/* The suite lives in the prover's store, and the prover's budget is set anew for each question.
 * Gives NULL after an error. */
const Suite *suite_generate(Prover *prover, const Campaign *campaign, Diagnostics *diagnostics);

#endif
