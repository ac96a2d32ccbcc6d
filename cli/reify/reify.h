/* A suite as test code, by a template and a mapping file. docs/test-code.md is the manual. */
#ifndef ZETAC_CLI_REIFY_REIFY_H
#define ZETAC_CLI_REIFY_REIFY_H

#include "analyses/testgen.h"
#include "cli/project/project.h"

typedef struct Reifier Reifier;

/* Whether any of --emit, --template and --mapping is given. */
bool reification_is_wanted(const Options *options);

/* Reads the template and the mapping, so that their faults show before any test is searched for.
 * Gives NULL after errors, which it has printed. It borrows its arguments. */
Reifier *reifier_open(Project *project, const Options *options, const Machine *machine);
void reifier_free(Reifier *reifier);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reifier, reifier_free)

/* Writes the file in the folder of --out, which must exist; or prints all that the mapping lacks,
 * writes nothing and gives false. `kernel` is the store of the suite. */
bool reifier_write(Reifier *reifier, Kernel *kernel, const Suite *suite);

/* Of that file. */
const char *reifier_path(const Reifier *reifier);

#endif
