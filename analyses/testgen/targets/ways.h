/* The ways through an operation, as far as they pass requirement tags. */
#ifndef ZETAC_ANALYSES_TESTGEN_TARGETS_WAYS_H
#define ZETAC_ANALYSES_TESTGEN_TARGETS_WAYS_H

#include "analyses/partition.h"

/* A stretch of an operation: it passes all of its tags, and one arm of each of its forks. */
typedef struct Way Way;

typedef struct {
    const Term *formula; /* that says that it is taken, as the operation's effect has it */
    const Term *context; /* what else is said there of the variables that are bound around it */
    const Way *way;      /* or NULL */
} Arm;

typedef struct Fork Fork;

struct Fork {
    const Arm *arms;
    size_t count;
    const Fork *next;
};

typedef struct Passing Passing;

struct Passing {
    const Tag *tag;
    const Passing *next;
};

struct Way {
    const Passing *passings;
    const Fork *forks;
};

void way_pass(Kernel *kernel, Way *way, const Tag *tag);

/* It copies the arms, and does nothing if none leads to a tag. */
void way_fork(Kernel *kernel, Way *way, const Arm *arms, size_t count);

/* By the operation's body, or else by its schemas. It lives in the prover's store. */
const Way *way_of_operation(const Prover *prover, const Operation *operation);
const Way *way_of_schemas(const Prover *prover, const Operation *operation);

/* The tags that the steps of a class pass, in the order of the text; all, if `class` is NULL. */
Tags way_tags(const Prover *prover, const Way *way, const Operation *operation,
              const TestClass *class);

#endif
