#include "cli/reify/pattern.h"

#include "cli/output/json.h"
#include "notation/suggest.h"

#include <string.h>

/* The next `${` or `$$`, or NULL. */
static const char *find_hole(const char *text)
{
    const char *at = strchr(text, '$');
    while (at && at[1] != '{' && at[1] != '$') {
        at = strchr(at + 1, '$');
    }
    return at;
}

/* Moves `at` past the hole there, and gives its name for g_free: "$" for `$$`, or NULL if it is
 * not closed. */
static char *read_hole(const char **at)
{
    const char *name = *at + 2;
    bool is_dollar = name[-1] == '$';
    size_t length = strcspn(name, "}\n");
    if (is_dollar || name[length] != '}') {
        *at = name;
        return is_dollar ? g_strdup("$") : NULL;
    }
    *at = name + length + 1;
    return g_strstrip(g_strndup(name, length));
}

static Place place_of(const Pattern *pattern, const char *at)
{
    guint line = 0;
    const char *start = pattern->text;
    for (const char *end = strchr(start, '\n'); end && end < at; end = strchr(start, '\n')) {
        start = end + 1;
        line++;
    }
    Place place = g_array_index(pattern->starts, Place, line);
    place.column += (unsigned)g_utf8_strlen(start, at - start);
    return place;
}

void pattern_check(const Pattern *pattern, const GPtrArray *names, Diagnostics *diagnostics)
{
    for (const char *at = find_hole(pattern->text);
         at && diagnostics_error_count(diagnostics) < DIAGNOSTICS_MAX_KEPT; at = find_hole(at)) {
        const char *start = at;
        g_autofree char *name = read_hole(&at);
        if (!name) {
            diagnostics_error(diagnostics, place_of(pattern, start),
                              "this placeholder has no '}'; a dollar sign is written '$$'");
        } else if (strcmp(name, "$") != 0 &&
                   !g_ptr_array_find_with_equal_func((GPtrArray *)names, name, g_str_equal, NULL)) {
            g_autofree char *advice = suggestion_among(name, names);
            diagnostics_error(diagnostics, place_of(pattern, start), "unknown placeholder '%s'%s",
                              name, advice);
        }
    }
}

bool pattern_uses(const Pattern *pattern, const char *name)
{
    for (const char *at = find_hole(pattern->text); at; at = find_hole(at)) {
        g_autofree char *found = read_hole(&at);
        if (g_strcmp0(found, name) == 0) {
            return true;
        }
    }
    return false;
}

char *pattern_first_unfilled(const Pattern *pattern, const json_t *fillings)
{
    for (const char *at = find_hole(pattern->text); at; at = find_hole(at)) {
        g_autofree char *name = read_hole(&at);
        if (name && strcmp(name, "$") != 0 && !json_text(fillings, name)) {
            return g_steal_pointer(&name);
        }
    }
    return NULL;
}

char *pattern_fill(const Pattern *pattern, const json_t *fillings)
{
    GString *out = g_string_new(NULL);
    const char *at = pattern->text;
    for (const char *hole = find_hole(at); hole; hole = find_hole(at)) {
        g_string_append_len(out, at, hole - at);
        at = hole;
        g_autofree char *name = read_hole(&at);
        const char *filling = g_strcmp0(name, "$") == 0 ? name : json_text(fillings, name);
        if (filling) {
            /* Two minus signs together would be a decrement. */
            bool clashes = *filling == '-' && hole > pattern->text && hole[-1] == '-';
            g_string_append_printf(out, clashes ? "(%s)" : "%s", filling);
        }
    }
    return g_string_free(g_string_append(out, at), FALSE);
}
