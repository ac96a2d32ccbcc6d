/* What the checker of B's formulas leaves for their translation. */
#ifndef ZETAC_NOTATION_B_FORMULAS_PRIVATE_H
#define ZETAC_NOTATION_B_FORMULAS_PRIVATE_H

#include "notation/b/formulas/formulas.h"

/* The functions that B names without reserving a word for them. */
typedef enum { BUILTIN_NONE, BUILTIN_SUCC, BUILTIN_PRED, BUILTIN_MU } Builtin;

typedef struct {
    Inferred *type;  /* of an expression; NULL for a predicate */
    BName *name;     /* that a B_NAME or B_BEFORE uses or binds */
    Builtin builtin; /* that a B_NAME is instead */
} Checked;

struct BState {
    GHashTable *scope;    /* each spelling to its innermost BName, or to NULL */
    GPtrArray *declared;  /* the BNames in scope, in order */
    GHashTable *checked;  /* each BNode to its Checked */
    GPtrArray *postponed; /* of BNode: see b_check_postponed */
    GHashTable *reported; /* the spellings that were reported as unknown */
    GHashTable *named;    /* the spelling of each element that a fragment names, to its BName */
    GHashTable *live;     /* in a translation, the variables' names that a binder could capture */
};

/* Made empty if there is none yet. */
Checked *b_checked(BReading *reading, const BNode *node);

/* Whether a formula binds the name itself. */
static inline bool b_is_bound(const BReading *reading, const BName *name)
{
    return name->owner == reading->state;
}

bool b_is_predicate(const BNode *node);

/* A comprehension, a λ, or a sum, product, union or intersection over bound names. */
static inline bool b_is_abstraction(const BNode *node)
{
    return node->kind >= B_COMPREHENSION && node->kind <= B_QUANTIFIED_INTERSECTION;
}

/* The fields of a B_RECORD or B_STRUCT in the kernel's order, in the arena. */
const BNode **b_sorted_fields(BReading *reading, const BNode *record);

/* Whether nothing is wrong so far. It reports a type that has grown too large. */
bool b_is_sound(BReading *reading, Place place);

/* Reports that a name is not in scope. */
void b_report_unknown(BReading *reading, const BNode *node);

#endif
