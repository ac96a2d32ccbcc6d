/* Records, while a user's paragraph is translated, what it says and where. For any other reading
 * these functions do nothing. */
#ifndef ZETAC_NOTATION_Z_TRANSLATOR_PASSAGES_H
#define ZETAC_NOTATION_Z_TRANSLATOR_PASSAGES_H

#include "notation/z/reading.h"

void passage_begin(Reading *reading);

/* Adds the passage to the specification, if the paragraph is sound and has any terms. */
void passage_end(Specification *specification, Reading *reading, Place place);

/* Adds a formula or an expression, unless it is NULL. */
void passage_add(Reading *reading, const Term *term);

/* Take a mark before translating a node, and give it with the node's term, which is passed on. */
size_t passage_mark(const Reading *reading);
const Term *passage_locate(Reading *reading, size_t mark, const Node *node, const Term *term);

/* Notes that `binder` binds `variables`, and passes it on. */
const Term *passage_bind(Reading *reading, Terms variables, const Term *binder);

#endif
