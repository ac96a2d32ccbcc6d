/* What a test does after its body, to find out whether the implementation is in the right state:
 * the user's observers, and probes for the faults that those do not show. */
#ifndef ZETAC_ANALYSES_TESTGEN_IDENTIFICATION_EXAMINER_H
#define ZETAC_ANALYSES_TESTGEN_IDENTIFICATION_EXAMINER_H

#include "analyses/testgen.h"
#include "analyses/testgen/drafts/menu.h"
#include "analyses/testgen/identification/faults.h"

/* Remembers which faults of each target some test shows already. */
typedef struct Examiner Examiner;

/* It borrows all four. `updates` has one for each target, and probes spend `budget`. */
Examiner *examiner_new(Simulator *simulator, Menu *menu, const Campaign *campaign,
                       const Updates *updates, Budget *budget);
void examiner_free(Examiner *examiner);

/* For both of these, `draft` ends in its body, and has a claim. */

/* Adds to `tests` a copy with its identification. Where the campaign allows a target several
 * tests, it adds more for faults that the first one's probes would hide. Gives the number of faults
 * that they are the first to show. */
size_t examiner_complete(Examiner *examiner, const Draft *draft, GPtrArray *tests);

/* How many faults could arise in its body that no test shows, and that some might. */
size_t examiner_promise(Examiner *examiner, const Draft *draft);

/* The variables that could have been wrong after some body, and that no test would show to be. */
Terms examiner_unseen(const Examiner *examiner);

/* Allows one more search for each fault of the target whose searches have failed. Gives how many.
 */
size_t examiner_reopen(Examiner *examiner, size_t target);

#endif
