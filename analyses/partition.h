/* An operation divided into a tree of test classes, and what can be proved of that tree.
 * docs/strategies.md is the manual. */
#ifndef ZETAC_ANALYSES_PARTITION_H
#define ZETAC_ANALYSES_PARTITION_H

#include "machine/machine.h"
#include "tactics/script.h"

enum { PARTITION_DEFAULT_MAX_CLASSES = 500 };

typedef enum {
    CLASS_VALID,
    CLASS_UNTESTED, /* a remainder that completes the partition, and gets no tests */
    CLASS_INVALID,  /* outside the precondition, so it has given values and no results */
} ClassRole;

typedef struct TestClass TestClass;

struct TestClass {
    const char *name;        /* its parent's, a dot and a number */
    const TestClass *parent; /* NULL for the root, which is the whole operation */
    const char *strategy;    /* that made it, or the name of the schema that a tester wrote */
    bool is_written;         /* by a tester */
    ClassRole role;

    const Term *condition; /* what it adds to its parent */
    const Term *summary;   /* what it adds to the operation: the predicate to show */
    const Term *premise;   /* what it and the operation say of the before-state and inputs alone */
    const Term *outcome;   /* all that it says of the after-state and outputs, in a leaf */

    /* The operation's effect and the summary. For an invalid class, the other conjuncts of the
     * precondition and the summary. */
    const Term *predicate;

    Terms choices; /* the case that was taken at each split on the way to it */
    Terms facts; /* those and the effect, with all the conjuncts that they were taken apart into */

    const Theorem *emptiness; /* predicate ⊢, if the class was pruned */
    const Theorem *exclusion; /* predicate, precondition ⊢, if it is invalid */
};

typedef LIST(const TestClass *) TestClasses;

typedef struct Branching Branching;

typedef struct {
    const Operation *operation;

    /* From left to right. Pruned classes are here too, each after its live siblings. */
    TestClasses leaves;

    const Branching *tree; /* how the leaves came about */
} Partition;

typedef struct {
    /* Such as "behaviours, boundary at amount?". NULL is "behaviours" in Z and "decision" in B, or
     * none if there are written classes. */
    const char *strategies;
    const Term *step; /* of `boundary`, or NULL */

    /* Classes that a tester wrote. They are the first level of the tree. */
    const Constraint *written;
    size_t written_count;

    size_t max_classes; /* of those not pruned; 0 is the default */
} Recipe;

/* The result lives in the prover's store. The operation must have its guard. It starts no finder
 * and reads no clock, and does not use the prover's budget or conjecture. Gives NULL after an
 * error in the recipe, or past the limit on classes. Warns of a strategy that divides nothing. */
const Partition *partition_new(Prover *prover, const Operation *operation, Recipe recipe,
                               Diagnostics *diagnostics);

/* The text of each of the recipe's strategies, with its aim. */
Names partition_list_strategies(Kernel *kernel, Recipe recipe);

/* A goal about a partition, and what came of it. */
typedef struct {
    Conjecture goal;
    Attempt attempt;
    const TestClass *overlap[2]; /* where disjointness is refuted: two that have the witness */
} Finding;

/* The goal STEM/KIND, that `claim` holds for all `variables`, with no verdict yet. */
Finding finding_open(Kernel *kernel, const Operation *operation, const char *stem, GoalKind kind,
                     Terms variables, const Term *claim);

/* For each of these, the prover's store is the partition's or a descendant, and its conjecture is
 * not used. */

/* OPERATION/complete: the effect is equivalent to the disjunction of the leaves that are neither
 * pruned nor invalid. */
Finding partition_completeness(Prover *prover, const Partition *partition);

/* OPERATION/disjoint: no state and inputs have an outcome in each of two such leaves. */
Finding partition_disjointness(Prover *prover, const Partition *partition);

/* CLASS/empty, for a class that was pruned. */
Finding partition_emptiness(Prover *prover, const Partition *partition, const TestClass *leaf);

/* CLASS/outside, for an invalid class: the operation has no outcome there. */
Finding partition_exclusion(Prover *prover, const Partition *partition, const TestClass *leaf);

#endif
