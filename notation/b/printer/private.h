/* Terms to B's syntax trees. */
#ifndef ZETAC_NOTATION_B_PRINTER_PRIVATE_H
#define ZETAC_NOTATION_B_PRINTER_PRIVATE_H

#include "kernel/theory.h"
#include "notation/b/printer/print.h"

typedef struct {
    Kernel *kernel;    /* a child of the terms' store, for opening binders; NULL for a type alone */
    Arena arena;       /* holds the trees */
    size_t allowance;  /* how many more subterms may be shown */
    GHashTable *taken; /* the names of the variables in scope, as they are shown */
    GHashTable *fresh; /* each fresh variable's name to what it is shown as */
} Phrasing;

/* print.c */

BNode *phrase_leaf(Phrasing *phrasing, BKind kind, const char *text);

/* `second` may be NULL. */
BNode *phrase_node(Phrasing *phrasing, BKind kind, BNode *first, BNode *second);

/* Whether one more subterm may be shown, which it then counts. */
bool phrase_spend(Phrasing *phrasing);

/* Whether the name already means something. */
bool phrase_is_taken(const Phrasing *phrasing, const char *name);

/* The set of all values of the type. */
BNode *phrase_type(Phrasing *phrasing, const Type *type);

/* The `parts` of a value of the tuple type, or their sets, as a record or as nested `pair`s. */
BNode *phrase_tuple(Phrasing *phrasing, const Type *type, BNode *const *parts, BKind pair);

/* terms.c */

/* A NULL term, as a full store gives, is shown as "...". */
BNode *phrase_term(Phrasing *phrasing, const Term *term);

/* Appends the operands of nested terms of `kind`, or else `term` itself. */
void phrase_flatten(Phrasing *phrasing, const Term *term, TermKind kind, Terms *operands);

/* binders.c */

BNode *phrase_quantifier(Phrasing *phrasing, const Term *term);
BNode *phrase_comprehension(Phrasing *phrasing, const Term *set);

/* A call that SIGMA, PI, UNION or INTER stands for; NULL for any other. */
BNode *phrase_aggregate(Phrasing *phrasing, const Term *call);

#endif
