/* What a specification holds, for the readers of both notations. */
#ifndef ZETAC_NOTATION_SPECIFICATION_PRIVATE_H
#define ZETAC_NOTATION_SPECIFICATION_PRIVATE_H

#include "notation/specification.h"
#include "notation/z/sections.h"
#include "notation/z/vocabulary.h"

typedef struct Sight Sight;

struct Specification {
    struct BDevelopment *development; /* what the files hold if they are B, or else NULL */

    const Section *section; /* that is being read */
    struct Anchors *anchors;
    Sight *sight;
    Vocabulary *vocabulary;
    GHashTable *toolkit;     /* each name to its Global */
    GHashTable *globals;     /* the user's, which hide those */
    GPtrArray *declared;     /* of Global: all the user's, in order */
    GPtrArray *schemas;      /* of Schema */
    GPtrArray *conjectures;  /* of Conjecture */
    GPtrArray *passages;     /* of Passage */
    GHashTable *definitions; /* each schema's Symbol to its Passage */
    GHashTable *usages;      /* the name of each labelled axiom to its Usage */
    GHashTable *titles;      /* each conjecture's name to it */
    GHashTable *missed;      /* each name that was reported as undeclared, to its first Place */
    size_t untitled;         /* how many conjectures had no name */
    size_t constraints;      /* how many predicates were paragraphs */
};

#endif
