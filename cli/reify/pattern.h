/* The user's code with holes in it: `${name}` is a placeholder, and `$$` a dollar sign. */
#ifndef ZETAC_CLI_REIFY_PATTERN_H
#define ZETAC_CLI_REIFY_PATTERN_H

#include "notation/diagnostics.h"

#include <jansson.h>

typedef struct {
    char *text;
    GArray *starts; /* the Place of each of its lines */
} Pattern;

/* Reports each placeholder that is not closed, or is not one of `names`, a list of strings. */
void pattern_check(const Pattern *pattern, const GPtrArray *names, Diagnostics *diagnostics);

bool pattern_uses(const Pattern *pattern, const char *name);

/* The first placeholder that is no member of `fillings`, for g_free; or NULL. */
char *pattern_first_unfilled(const Pattern *pattern, const json_t *fillings);

/* The text with the members of `fillings`, which are strings, in their holes. For g_free. */
char *pattern_fill(const Pattern *pattern, const json_t *fillings);

#endif
