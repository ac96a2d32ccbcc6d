#include "tests/notation/b_trees.h"

#include "notation/b/parser/parser.h"

#include <string.h>

static const char *heading(const BNode *node)
{
    static const char *const unspelt[B_KIND_COUNT] = {
        [B_ERROR] = "?",      [B_APPLY] = "apply",       [B_IMAGE] = "image",
        [B_SET] = "set",      [B_SEQUENCE] = "sequence", [B_COMPREHENSION] = "such",
        [B_BRANCH] = "branch"};
    if (node->kind == B_DO_CALL || node->kind == B_SELECT) {
        return node->text;
    }
    if (unspelt[node->kind]) {
        return unspelt[node->kind];
    }
    return b_kind_text(node->kind) ? b_kind_text(node->kind) : node->text;
}

static void append_tree(GString *out, const BNode *node)
{
    bool list = node->kind == B_LIST;
    bool compound = node->operands.count > 0;
    if (node->label) {
        g_string_append_printf(out, "@%s ", node->label);
    }
    g_string_append(out, list ? "[" : compound ? "(" : "");
    g_string_append_printf(out,
                           node->kind == B_STRING   ? "\"%s\""
                           : node->kind == B_BEFORE ? "%s$0"
                                                    : "%s",
                           list ? "" : heading(node));
    for (size_t i = 0; i < node->operands.count; i++) {
        g_string_append(out, list && i == 0 ? "" : " ");
        append_tree(out, b_operand(node, i));
    }
    g_string_append(out, list ? "]" : compound ? ")" : "");
}

static GString *messages(const Diagnostics *diagnostics)
{
    GString *out = g_string_new(NULL);
    for (size_t i = 0; i < diagnostics_count(diagnostics); i++) {
        const Diagnostic *diagnostic = diagnostics_get(diagnostics, i);
        g_string_append_printf(
            out, "%u:%u: %s%s\n", diagnostic->place.line, diagnostic->place.column,
            diagnostic->severity == SEVERITY_WARNING ? "warning: " : "", diagnostic->message);
    }
    return out;
}

char *formula_tree(const char *text)
{
    Arena arena = {0};
    Diagnostics *diagnostics = diagnostics_new();
    const BNode *node =
        b_parse_formula(&arena, diagnostics, text, strlen(text), (Place){"formula", 1, 1}, NULL);
    GString *out = messages(diagnostics);
    if (node) {
        append_tree(out, node);
    }
    diagnostics_free(diagnostics);
    arena_clear(&arena);
    return g_strchomp(g_string_free(out, FALSE));
}

char *component_tree(const char *path, const char *text, bool regardless)
{
    Arena arena = {0};
    Diagnostics *diagnostics = diagnostics_new();
    const Source *source = text ? diagnostics_add_text(diagnostics, path, text)
                                : diagnostics_read_file(diagnostics, path);
    const BComponent *component = b_parse_component(&arena, diagnostics, source);
    GString *out = messages(diagnostics);
    bool shown = component && (regardless || diagnostics_error_count(diagnostics) == 0);
    for (BClause clause = 0; shown && clause < B_CLAUSE_COUNT; clause++) {
        const BNode *node = component->clauses[clause];
        if (node && (clause != B_CLAUSE_DEFINITIONS || node->operands.count > 0)) {
            g_string_append_printf(out, "%s ", b_clause_text(clause));
            append_tree(out, node);
            g_string_append_c(out, ' ');
        }
    }
    g_string_append(out, shown && component->damaged ? "damaged" : "");
    diagnostics_free(diagnostics);
    arena_clear(&arena);
    return g_strchomp(g_string_free(out, FALSE));
}

void expect_result(const char *text, char *found, const char *wanted)
{
    g_autofree char *escaped = g_regex_escape_string(wanted, -1);
    g_autoptr(GString) pattern = g_string_new(NULL);
    g_string_printf(pattern, "\\A%s\\z", escaped);
    g_string_replace(pattern, "…", ".*", 0);
    bool right = g_regex_match_simple(pattern->str, found, 0, 0);
    if (!right) {
        fprintf(stderr, "\n%.300s\n  gives: %.500s\n wanted: %s\n", text, found, wanted);
    }
    CU_ASSERT(right);
    g_free(found);
}

void expect_parsed(const char *before, const char *after, const Parsed *table, size_t count)
{
    for (const Parsed *row = table; row < table + count; row++) {
        g_autofree char *whole = before ? g_strconcat(before, row->text, after, NULL) : NULL;
        expect_result(row->text,
                      whole ? component_tree("M.mch", whole, false) : formula_tree(row->text),
                      row->result);
    }
}
