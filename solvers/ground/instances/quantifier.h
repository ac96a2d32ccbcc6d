/* A universal fact, compiled for matching: its disjuncts as patterns, and its triggers. */
#ifndef ZETAC_SOLVERS_GROUND_INSTANCES_QUANTIFIER_H
#define ZETAC_SOLVERS_GROUND_INSTANCES_QUANTIFIER_H

#include "solvers/ground/ground.h"

enum { QUANTIFIER_MAX_VARIABLES = 64 };

/* A bit for each variable, by its place among the quantifier's. */
typedef uint64_t VariableSet;

typedef enum {
    PATTERN_GROUND, /* a term or an atom with no variables */
    PATTERN_VARIABLE,
    PATTERN_CONNECTIVE,
    PATTERN_EQUATION,
    PATTERN_COMPARISON,
    PATTERN_LINEAR, /* as algebra_is_linear_operation has it */
    PATTERN_TUPLE,
    PATTERN_APPLICATION, /* of a function or predicate that is not interpreted */
    PATTERN_OPAQUE,      /* a binder around a variable */
} PatternKind;

typedef struct Pattern Pattern;

struct Pattern {
    PatternKind kind;
    const Term *term;
    VariableSet variables;
    VariableSet matchable; /* those that matching the pattern binds */
    uint32_t size;         /* as a tree whose ground parts are leaves, saturating */
    size_t variable;       /* a variable's place */
    Node *node;            /* ground; NULL for a comparison */
    const Atom *atom;      /* a ground formula */
    size_t count;
    const Pattern *operands[];
};

typedef struct {
    const Pattern *pattern;
    bool positive;
} Disjunct;

enum { TRIGGER_MAX_PATTERNS = 6, TRIGGER_MAX_OPERANDS = 32 };

/* Applications to be matched in turn. The variables that they leave range over known terms. */
typedef struct {
    const Pattern *patterns[TRIGGER_MAX_PATTERNS];
    size_t count;
    uint32_t penalty; /* generations by which its instances are held back */
} Trigger;

typedef struct {
    const Theorem *fact;
    Terms variables; /* stand-ins for the bound variables, with products taken apart */
    Terms values;    /* of the bound variables, in terms of the stand-ins */
    VariableSet used;
    const Disjunct *disjuncts;
    size_t disjunct_count;
    const Trigger *triggers;
    size_t trigger_count;
} Quantifier;

/* Adds the ground terms of `fact` to the solver, and their nodes to `pinned`. NULL if it has too
 * many variables. */
const Quantifier *quantifier_compile(Ground *ground, const Theorem *fact, GPtrArray *pinned);

static inline VariableSet variable_bit(size_t place)
{
    return (VariableSet)1 << place;
}

static inline bool variables_within(VariableSet part, VariableSet whole)
{
    return (part & ~whole) == 0;
}

#endif
