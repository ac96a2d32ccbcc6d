/* The parts of a type error's message that help to mend it. Each text lives in the arena. */
#ifndef ZETAC_NOTATION_Z_CHECKER_EXPLAIN_H
#define ZETAC_NOTATION_Z_CHECKER_EXPLAIN_H

#include "notation/z/reading.h"

/* A type in Z notation, with a schema's name for the type of its bindings. */
const char *explain_type(Reading *reading, Inferred *type);

/* Each of these gives "", or a clause to end a message with. */

/* How two types that do not agree differ, where that is hard to see. */
const char *explain_difference(Reading *reading, Inferred *first, Inferred *second);

/* The same, or the slip that would give a value the one type in place of the other. */
const char *explain_mismatch(Reading *reading, Inferred *given, Inferred *wanted);

/* What an undeclared name, or one that is not among `fields`, may have been meant for. */
const char *explain_name(Reading *reading, const char *name);
const char *explain_field(Reading *reading, const char *name, Names fields);

#endif
