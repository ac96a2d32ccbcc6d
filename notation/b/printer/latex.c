/* B text in LaTeX. */
#include "notation/b/printer/print.h"

#include <string.h>

char *b_typeset(const char *text)
{
    GString *out = g_string_new("\\texttt{");
    for (const char *at = text; *at; at++) {
        if (strchr("\\{}_^~#$%&", *at)) {
            g_string_append_printf(out, "\\symbol{%d}", *at);
            continue;
        }
        g_string_append_c(out, *at);

        /* Some fonts make one sign of --, << or >>. */
        g_string_append(out, at[1] == *at && strchr("-<>,'", *at) ? "{}" : "");
    }
    g_string_append(out, "}");
    return g_string_free(out, FALSE);
}

char *b_typeset_lines(const char *text)
{
    GString *out = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        size_t indent = strspn(*line, " ");
        g_autofree char *words = b_typeset(*line + indent);
        g_string_append_printf(out, "%s\\hspace*{%zuex}%s", line > lines ? " \\\\\n" : "", indent,
                               words);
    }
    return g_string_free(out, FALSE);
}
