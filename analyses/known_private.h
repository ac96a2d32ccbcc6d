/* What is plain from the formulas that hold at some point of a text, without proof: the formulas
 * themselves, through conjunctions and schemas, and the sets that terms are declared in. */
#ifndef ZETAC_ANALYSES_KNOWN_PRIVATE_H
#define ZETAC_ANALYSES_KNOWN_PRIVATE_H

#include "notation/specification.h"

typedef struct Known Known;

Known *known_new(Kernel *kernel, const Specification *specification);
void known_free(Known *known);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Known, known_free)

/* Adds to `schemas`, unless that is NULL, each call of a schema that only now becomes known,
 * after those that it includes. */
void known_add(Known *known, const Term *formula, GPtrArray *schemas);

/* Releasing forgets what was added since the mark. */
size_t known_mark(const Known *known);
void known_release(Known *known, size_t mark);

/* Both take the applications within their term to be inside their domains. */
bool known_function(Known *known, const Term *relation);
bool known_true(Known *known, const Term *formula);

#endif
