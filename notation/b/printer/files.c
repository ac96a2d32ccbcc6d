/* Files of B, read again and written in one layout. */
#include "notation/b/parser/parser.h"
#include "notation/b/printer/print.h"
#include "notation/rewrite.h"

char *rewrite_components(const Source *const *sources, size_t count, Markup markup)
{
    g_autoptr(GString) text = g_string_new(NULL);
    Diagnostics *repeated = diagnostics_new();
    for (size_t i = 0; i < count; i++) {
        Arena arena = {0};
        const BComponent *component = b_parse_component(&arena, repeated, sources[i]);
        if (component) {
            g_string_append(text, i > 0 ? "\n" : "");
            b_print_component(text, component);
        }
        arena_clear(&arena);
    }
    diagnostics_free(repeated);
    if (markup != MARKUP_LATEX) {
        return g_strdup(text->str);
    }
    g_autofree char *lines = b_typeset_lines(g_strchomp(text->str));
    return g_strdup_printf("\\begin{flushleft}\n%s\n\\end{flushleft}\n", lines);
}
