/* Finding the known name that an unknown one is probably a misspelling of. */
#ifndef ZETAC_NOTATION_SUGGEST_H
#define ZETAC_NOTATION_SUGGEST_H

#include <glib.h>

typedef struct {
    const char *unknown;
    const char *nearest; /* NULL while no name is near enough */
    size_t distance;
} Suggestion;

Suggestion suggestion_for(const char *unknown);

/* `known` must outlive the suggestion. The order in which names are considered does not matter. */
void suggestion_consider(Suggestion *suggestion, const char *known);

/* The same, but `unknown` may also be the start of `known`, as on a command line. */
void suggestion_consider_abbreviated(Suggestion *suggestion, const char *known);

/* "; did you mean 'name'?" or "", to end a message with. For g_free. */
char *suggestion_advice(const Suggestion *suggestion);

/* The same for a short list of strings, which it gives in full if none is near. */
char *suggestion_among(const char *unknown, const GPtrArray *names);

#endif
