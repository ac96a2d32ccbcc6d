/* A varied sample of the states that a test can safely reach, whatever the implementation chooses:
 * those on the way of the tests so far, and some beyond. */
#ifndef ZETAC_ANALYSES_TESTGEN_IDENTIFICATION_ATLAS_H
#define ZETAC_ANALYSES_TESTGEN_IDENTIFICATION_ATLAS_H

#include "analyses/testgen/drafts/menu.h"

typedef struct Atlas Atlas;

/* `drafts` must not be empty, and only the moves of those that start like the first are used. No
 * state is more than `depth` steps away. It borrows `simulator` and `menu`. */
Atlas *atlas_new(Simulator *simulator, Menu *menu, const GPtrArray *drafts, size_t depth);
void atlas_free(Atlas *atlas);

/* An array of Draft with no claims, the shortest first: for each state that has one, a test whose
 * body is by that operation and meets `formula`. If `is_certain`, it does so whatever the
 * implementation chooses. */
GPtrArray *atlas_tests(Atlas *atlas, size_t operation, const Term *formula, bool is_certain);

#endif
