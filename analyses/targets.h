/* What a suite aims at: an operation's targets, the requirements that each carries, and the data
 * to try it with. docs/targets.md is the manual.
 *
 * All of it lives in the prover's store. */
#ifndef ZETAC_ANALYSES_TARGETS_H
#define ZETAC_ANALYSES_TARGETS_H

#include "analyses/partition.h"
#include "analyses/trace.h"

/* How a disjunction in a condition is divided. */
typedef enum {
    COVERAGE_DECISION,
    COVERAGE_CONDITION,
    COVERAGE_PREDICATE,
    COVERAGE_MULTIPLE,
} Coverage;

typedef enum { DATA_ONE, DATA_BOUNDARY, DATA_ALL } DataCriterion;

/* From the names that the flags take. Each gives false for any other. */
bool coverage_named(const char *name, Coverage *coverage);
bool data_criterion_named(const char *name, DataCriterion *criterion);

/* One behaviour of an operation. Its formulas speak of the variables of the operation's effect. */
typedef struct {
    const char *name; /* such as checkPin.2 */
    const Operation *operation;
    const Term *formula;   /* what a step must meet besides the effect; it may speak of results */
    const Term *predicate; /* to show: the before-states and inputs that activate it */
    const Term *outcome;   /* all that it says of the after-state and outputs */
    Names requirements;    /* of the tags on its way through the operation */
    Place place;           /* of the last of those tags, or else of the operation */
    Terms neighbours;      /* the predicates of the operation's targets that are not empty */
    bool is_empty;         /* the kernel has proved that no state and inputs activate it */
} Target;

typedef struct {
    const Target *items;
    size_t count;

    /* OPERATION/covered: the targets and the remainders of COVERAGE_PREDICATE cover the effect. */
    Finding completeness;
} Targets;

/* The operation must have its guard. Gives no items after an error, such as too many targets. */
Targets targets_of(Prover *prover, const Operation *operation, Coverage coverage,
                   Diagnostics *diagnostics);

/* The names in the specification's tags, each once, in the order of the text. It warns of each tag
 * that is malformed, or that lies on no way through any of the machine's operations. */
Names requirements_of(Prover *prover, const Machine *machine, Diagnostics *diagnostics);

/* The most values of a variable, and the most combinations, that DATA_ALL asks of a target. */
enum { ALL_DATA_LIMIT = 256 };

typedef struct {
    /* Formulas of the before-state and inputs, the most telling first. Each asks for a test of the
     * target that meets it, and one test may meet several. No run need meet a given one. */
    Terms formulas;

    /* Under DATA_ALL, the variables that have more values, or combinations, than were asked for. */
    Terms cut;
} Wishes;

/* There are none for DATA_ONE. `fixings` are those of the suite. The result does not depend on the
 * prover's budget. */
Wishes wishes_of(Prover *prover, const Target *target, DataCriterion criterion, Fixings fixings);

#endif
