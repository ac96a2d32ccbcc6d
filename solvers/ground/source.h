/* Why a given clause holds: just enough to prove it in the kernel later, should the final conflict
 * turn out to need it. */
#ifndef ZETAC_SOLVERS_GROUND_SOURCE_H
#define ZETAC_SOLVERS_GROUND_SOURCE_H

#include "kernel/rules.h"
#include "solvers/ground/fraction.h"
#include "solvers/ground/sat.h"

typedef enum {
    SOURCE_INSTANCE,     /* a fact, at values for its variables */
    SOURCE_THEOREM,      /* it is the whole of a theorem */
    SOURCE_DENIAL,       /* a literal of the sequent to be proved is false */
    SOURCE_DEFINITION,   /* a compound literal entails one of its connective_cases */
    SOURCE_ETA,          /* p = (p.1, p.2, …) */
    SOURCE_ANTISYMMETRY, /* a ≤ b ∧ b ≤ a ⇒ a = b */
    SOURCE_CONGRUENCE,   /* the clause's negated equations make two terms equal */
    SOURCE_CLASH,        /* they make two different numerals or constructors equal */
    SOURCE_FARKAS,
} SourceKind;

typedef struct {
    SatLiteral literal;
    Fraction weight;
} Weighted;

struct Source {
    SourceKind kind;
    union {
        struct {
            const Theorem *fact;
            Terms values;
        } instance;
        struct {
            Literal literal;
            size_t index;
        } definition;
        const Theorem *theorem;
        Literal denied;
        const Term *equation; /* eta, antisymmetry */
        struct {
            const Term *left;
            const Term *right;
        } equal;                  /* congruence, clash */
        const Weighted *weighted; /* Farkas: each literal of the clause */
    };
};

static inline const Source *source_keep(Workspace *workspace, Source source)
{
    return workspace_copy(workspace, &source, 1, sizeof source);
}

#endif
