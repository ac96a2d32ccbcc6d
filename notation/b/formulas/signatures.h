/* Whether operands have the types that their operators want, and what to say if not. An operator of
 * the table has the type of the kernel operator or symbol that it becomes. */
#ifndef ZETAC_NOTATION_B_FORMULAS_SIGNATURES_H
#define ZETAC_NOTATION_B_FORMULAS_SIGNATURES_H

#include "notation/b/formulas/private.h"

/* Checks an operator of the table, or r'f, with its operands. Gives its type, if an expression. */
Inferred *b_check_operator(BReading *reading, const BNode *node);

/* What a message calls the node: its name in quotes, or else `otherwise`. */
const char *b_subject(BReading *reading, const BNode *node, const char *otherwise);

/* Types under inference. */

static inline Inferred *unknown(BReading *reading)
{
    return inferred_new(&reading->inference, INFERRED_UNKNOWN);
}

static inline Inferred *integers(BReading *reading)
{
    return inferred_known(&reading->inference, type_integer(reading->kernel));
}

static inline Inferred *set_of(BReading *reading, Inferred *element)
{
    return inferred_power(&reading->inference, element);
}

static inline Inferred *relation_of(BReading *reading, Inferred *from, Inferred *to)
{
    return set_of(reading, inferred_pair(&reading->inference, from, to));
}

/* The type of what has an error that is reported elsewhere. */
static inline Inferred *faulty(BReading *reading)
{
    reading->failed = true;
    return inferred_new(&reading->inference, INFERRED_ERROR);
}

static inline bool is_kind(Inferred *type, InferredKind kind)
{
    return inferred_find(type)->kind == kind;
}

#endif
