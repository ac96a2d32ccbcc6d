/* The mutants of an operation: its text with one small change, such as an implementer might make.
 * docs/mutation.md lists the changes. Declarations and the state's invariant are left alone. */
#ifndef ZETAC_ANALYSES_MUTANT_H
#define ZETAC_ANALYSES_MUTANT_H

#include "machine/machine.h"
#include "notation/specification.h"

enum { MAX_MUTANTS = 500 };

typedef struct {
    Place place;
    const char *change; /* such as "+ to -" */
    const char *within; /* the piece of the text that it is made in, as it was */
    const Term *effect; /* in the place of the operation's */
} Mutant;

typedef struct {
    const Mutant *items; /* in the order of the text */
    size_t count;
    size_t possible; /* if this is more than `count`, the items are an even sample */
} Mutants;

/* At most `limit` of them, which live in `kernel`. A change to a schema holds wherever the
 * operation includes that schema. */
Mutants mutants_of(Kernel *kernel, const Specification *specification, const Operation *operation,
                   size_t limit);

#endif
