/* Files of B, read again: written in one layout, or cut into their clauses. */
#include "notation/b/parser/parser.h"
#include "notation/b/printer/print.h"
#include "notation/rewrite.h"

#include <string.h>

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

static void add_cut(GHashTable *cuts, const Source *source, Place place)
{
    if (g_strcmp0(place.file, source->name) == 0) {
        g_hash_table_add(cuts, GUINT_TO_POINTER(place.line));
    }
}

/* The numbers of the lines on which a clause or an operation starts. */
static GHashTable *cuts_of(const Source *source, Diagnostics *diagnostics)
{
    GHashTable *cuts = g_hash_table_new(NULL, NULL);
    Arena arena = {0};
    const BComponent *component = b_parse_component(&arena, diagnostics, source);
    for (BClause clause = 0; component && clause < B_CLAUSE_COUNT; clause++) {
        add_cut(cuts, source, component->keywords[clause]);
        const BNode *node = component->clauses[clause];
        bool has_operations = clause == B_CLAUSE_OPERATIONS || clause == B_CLAUSE_LOCAL_OPERATIONS;
        for (size_t i = 0; node && has_operations && i < node->operands.count; i++) {
            add_cut(cuts, source, b_operand(node, i)->place);
        }
    }
    arena_clear(&arena);
    return cuts;
}

void rewrite_clauses(const Source *source, Diagnostics *diagnostics, ParagraphSink *sink,
                     void *context)
{
    g_autoptr(GHashTable) cuts = cuts_of(source, diagnostics);
    Place place = {source->name, 1, 1};
    const char *start = source->text;
    const char *at = start;
    for (unsigned line = 2; *at; line++) {
        at += strcspn(at, "\n");
        at += *at == '\n';
        if (!*at || g_hash_table_contains(cuts, GUINT_TO_POINTER(line))) {
            g_autofree char *text = g_strndup(start, (size_t)(at - start));
            sink(context, place, g_strchomp(text));
            place.line = line;
            start = at;
        }
    }
}
