/* What OP_OPERATE computes: the kernel's operators, the toolkit's, and those that plans and
 * distances need. */
#ifndef ZETAC_EVALUATOR_OPERATORS_PRIVATE_H
#define ZETAC_EVALUATOR_OPERATORS_PRIVATE_H

#include "evaluator/plan_private.h"

typedef struct {
    Evaluator *evaluator;
    const Value *operands;
    size_t count;
    unsigned flags;
} Call;

#define FIRST (call->operands[0])
#define SECOND (call->operands[1])

enum { LISTS_FIRST = 1, LISTS_SECOND = 2, LISTS_BOTH = 3 };

typedef struct {
    const char *name; /* of its symbol */
    Value (*compute)(const Call *call);
    unsigned flags;     /* passed on to `compute` */
    unsigned lists;     /* which operands must be listed first */
    unsigned describes; /* the Confinement of the result, if it is a described set */
    bool lenient;       /* it takes stuck operands, which otherwise make the result stuck */
} Operator;

/* Each gives NULL where there is none. */
const Operator *term_operator(TermKind kind);
const Operator *source_operator(SourceKind kind);
const Operator *toolkit_operator(const Symbol *symbol);

/* How many changes would make an equation, a membership or an inclusion true. */
const Operator *gap_operator(const Term *atom);

/* The described set of the kind in the top bits of `flags`, with the SetFlags in the rest. */
Value describe_set(const Call *call);
#define DESCRIBING(kind, flags) ((unsigned)(kind) << 8 | (unsigned)(flags))

/* For SOURCE_EITHER and SOURCE_OPERANDS: planner/guess.c */
Value guess_either(const Call *call);
Value guess_operands(const Call *call);

/* S ⊆ T or S ⊂ T. */
bool term_is_inclusion(const Term *term);

#endif
