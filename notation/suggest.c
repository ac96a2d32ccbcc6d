#include "notation/suggest.h"

#include <stdbool.h>
#include <string.h>

enum { LONGEST_NAME = 64, LETTERS_FOR_EACH_SLIP = 3, MOST_LISTED = 20 };

/* The fewest insertions, deletions, changes and swaps of neighbours between two names, whatever
 * their case. */
static size_t edit_distance(const char *from, const char *to)
{
    size_t rows = strlen(from);
    size_t columns = strlen(to);
    size_t table[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                table[i][j] = i + j;
                continue;
            }
            size_t change = g_ascii_tolower(from[i - 1]) != g_ascii_tolower(to[j - 1]);
            size_t skip = MIN(table[i - 1][j], table[i][j - 1]) + 1;
            table[i][j] = MIN(table[i - 1][j - 1] + change, skip);
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
                table[i][j] = MIN(table[i][j], table[i - 2][j - 2] + 1);
            }
        }
    }
    return table[rows][columns];
}

Suggestion suggestion_for(const char *unknown)
{
    return (Suggestion){unknown, NULL, (size_t)g_utf8_strlen(unknown, -1) / LETTERS_FOR_EACH_SLIP};
}

static void offer(Suggestion *suggestion, const char *known, size_t distance)
{
    bool wins_tie = !suggestion->nearest || strcmp(known, suggestion->nearest) < 0;
    if (distance < suggestion->distance || (distance == suggestion->distance && wins_tie)) {
        suggestion->nearest = known;
        suggestion->distance = distance;
    }
}

void suggestion_consider(Suggestion *suggestion, const char *known)
{
    if (strlen(suggestion->unknown) <= LONGEST_NAME && strlen(known) <= LONGEST_NAME) {
        offer(suggestion, known, edit_distance(suggestion->unknown, known));
    }
}

void suggestion_consider_abbreviated(Suggestion *suggestion, const char *known)
{
    size_t length = strlen(suggestion->unknown);
    suggestion_consider(suggestion, known);
    if (length >= LETTERS_FOR_EACH_SLIP &&
        g_ascii_strncasecmp(suggestion->unknown, known, length) == 0) {
        offer(suggestion, known, 1);
    }
}

char *suggestion_advice(const Suggestion *suggestion)
{
    return suggestion->nearest ? g_strdup_printf("; did you mean '%s'?", suggestion->nearest)
                               : g_strdup("");
}

char *suggestion_among(const char *unknown, const GPtrArray *names)
{
    Suggestion suggestion = suggestion_for(unknown);
    GString *list = g_string_new(names->len > 0 ? "; the choices are " : "; there is none here");
    for (guint i = 0; i < names->len; i++) {
        suggestion_consider_abbreviated(&suggestion, names->pdata[i]);
        if (i <= MOST_LISTED) {
            g_string_append(list, i > 0 ? ", " : "");
            g_string_append(list, i < MOST_LISTED ? names->pdata[i] : "…");
        }
    }
    char *choices = g_string_free(list, suggestion.nearest != NULL);
    return choices ? choices : suggestion_advice(&suggestion);
}
