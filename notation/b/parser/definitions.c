/* Finding the definitions in a component and in the files that it names. */
#include "notation/b/parser/definitions.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    BCursor *cursor;
    GArray *found;     /* of BDefinition */
    GHashTable *files; /* the paths that have been read */
    unsigned remoteness;
} Collector;

static const BToken *read_clause(Collector *collector, const BToken *keyword);

static bool starts_definition(const BToken *token)
{
    const BToken *after = b_after_heading(token);
    return after && after->kind == BT_DEFINES;
}

/* "file" or <file> */
static const BToken *after_file(const BToken *token)
{
    if (token->kind == BT_STRING) {
        return token + 1;
    }
    bool angled =
        b_token_is(token, B_LESS) && token[1].kind == BT_NAME && b_token_is(token + 2, B_GREATER);
    return angled ? token + 3 : NULL;
}

static bool ends_clause(const BToken *token)
{
    return token->kind == BT_CLAUSE || token->kind == BT_REFUSED_CLAUSE || token->kind == BT_END ||
           token->kind == BT_END_OF_TEXT;
}

/* A body also stops where one operand follows another, as B never does: otherwise a definition that
 * is never parsed would swallow a clause whose keyword is misspelt. */
static const BToken *end_of_body(const BToken *token)
{
    unsigned blocks = 0;
    unsigned loops = 0; /* that still lack their INVARIANT */
    for (;; token++) {
        if (token->kind == BT_END && blocks > 0 && token[1].kind != BT_END_OF_TEXT) {
            blocks--;
        } else if (b_token_is_clause(token, B_CLAUSE_INVARIANT) && loops > 0) {
            loops--;
        } else if (b_token_opens_block(token)) {
            blocks++;
            loops += token->kind == BT_WHILE;
        } else if (ends_clause(token) || starts_definition(token) ||
                   (token->kind == BT_NAME && b_token_ends_operand(token - 1))) {
            return token;
        } else if (token->kind == BT_SEMICOLON) {
            if (token[1].kind == BT_END_OF_TEXT || starts_definition(token + 1) ||
                after_file(token + 1) ||
                (blocks == 0 && (ends_clause(token + 1) || token[1].kind == BT_SEMICOLON))) {
                return token;
            }
        }
    }
}

/* A file of definitions may end in the END of its last one. */
static const BToken *end_of_definition(const Collector *collector, const BToken *body)
{
    const BToken *end = end_of_body(body);
    bool last = end->kind == BT_END && end[1].kind == BT_END_OF_TEXT;
    return end + (last && collector->remoteness > 0);
}

static void check_parameters(BCursor *cursor, const BDefinition *definition)
{
    if (definition->parameter_count > B_MAX_DEFINITION_PARAMETERS) {
        b_fail_at(cursor, definition->name, "this has more parameters than the limit of %d",
                  B_MAX_DEFINITION_PARAMETERS);
        return;
    }
    for (size_t i = 1; i <= definition->parameter_count; i++) {
        const BToken *parameter = definition->name + 2 * i;
        for (const BToken *other = definition->name + 2; other < parameter; other += 2) {
            if (strcmp(other->text, parameter->text) == 0) {
                b_fail_at(cursor, parameter, "there are two parameters `%s`", other->text);
            }
        }
    }
}

/* name [ ( names ) ] == tokens */
static void read_definition(Collector *collector)
{
    BCursor *cursor = collector->cursor;
    const BToken *start = cursor->next;
    const BToken *body = b_after_heading(start) + 1;
    const BToken *end = end_of_definition(collector, body);
    size_t count = (size_t)(end - start);
    BToken *kept = memcpy(ARENA_NEW(cursor->arena, BToken, count), start, count * sizeof *kept);
    BDefinition definition = {.name = kept,
                              .parameter_count =
                                  body - start > 4 ? (size_t)(body - start - 3) / 2 : 0,
                              .body = {kept + (body - start), kept + count},
                              .remoteness = collector->remoteness,
                              .order = collector->found->len};
    cursor->next = end;
    check_parameters(cursor, &definition);
    if (body == end) {
        b_fail(cursor, "the text of the definition");
    }
    if (!cursor->failed) {
        g_array_append_val(collector->found, definition);
    }
    for (const BToken *token = body; token < end; token++) {
        if (token->kind == BT_DEFINES) {
            b_fail_at(cursor, token,
                      "`==` must follow a name that B does not reserve, with any parameters; "
                      "equality is `=`");
        }
    }
}

static void read_source(Collector *collector, const Source *source)
{
    BCursor *cursor = collector->cursor;
    BCursor outer = *cursor;
    g_autoptr(GArray) tokens = b_lex_noting(cursor, source);
    b_start(cursor, tokens);
    if (b_token_is_clause(cursor->next, B_CLAUSE_DEFINITIONS)) {
        collector->remoteness++;
        b_resume(cursor, read_clause(collector, cursor->next));
        collector->remoteness--;
        if (cursor->next->kind != BT_END_OF_TEXT || cursor->next->text) {
            b_fail(cursor, "only definitions in this file");
        }
    } else {
        b_fail(cursor, "`DEFINITIONS`");
    }
    *cursor = outer;
}

static bool is_external_library(const char *name)
{
    return g_str_has_prefix(name, "Library") || strcmp(name, "CHOOSE.def") == 0 ||
           strcmp(name, "SORT.def") == 0;
}

static void read_file(Collector *collector)
{
    BCursor *cursor = collector->cursor;
    const BToken *token = cursor->next;
    cursor->next = after_file(token);
    const char *name = token[token->kind != BT_STRING].text;
    g_autofree char *folder = g_path_get_dirname(token->place.file);
    g_autofree char *path = g_path_is_absolute(name) || strcmp(folder, ".") == 0
                                ? g_strdup(name)
                                : g_build_filename(folder, name, NULL);
    if (!diagnostics_has_file(cursor->diagnostics, path)) {
        b_fail_at(cursor, token, "there is no file of definitions %s%s", path,
                  is_external_library(name) ? "; ProB's external functions are not supported" : "");
    } else if (!g_hash_table_add(collector->files, g_canonicalize_filename(path, NULL))) {
        return;
    } else if (g_hash_table_size(collector->files) > B_MAX_DEFINITION_FILES) {
        b_fail_at(cursor, token, "there are more files of definitions than the limit of %d",
                  B_MAX_DEFINITION_FILES);
    } else {
        const Source *source = diagnostics_read_file(cursor->diagnostics, path);
        if (source) {
            read_source(collector, source);
        }
    }
}

static void fail_heading(BCursor *cursor)
{
    const BToken *after = b_after_heading(cursor->next);
    if (after && b_token_is(after, B_EQUAL)) {
        b_fail_at(cursor, after, "a definition is written with `==`");
    } else if (cursor->next->word && g_ascii_isalpha(*cursor->next->text)) {
        b_fail_at(cursor, cursor->next, "`%s` is a reserved word of B, so it cannot be defined",
                  cursor->next->text);
    } else {
        b_fail(cursor, "a definition `name == …`");
    }
}

static void skip_faulty_definition(BCursor *cursor)
{
    const BToken *token = cursor->next;
    while (!starts_definition(token) &&
           !(ends_clause(token) && (token->kind != BT_END || token[1].kind == BT_END_OF_TEXT))) {
        token++;
    }
    b_resume(cursor, token);
}

/* DEFINITIONS (definition | file) ; …   Gives the token after it. */
static const BToken *read_clause(Collector *collector, const BToken *keyword)
{
    BCursor *cursor = collector->cursor;
    b_resume(cursor, keyword + 1);
    while (!ends_clause(cursor->next)) {
        if (starts_definition(cursor->next)) {
            read_definition(collector);
        } else if (after_file(cursor->next)) {
            read_file(collector);
        } else if (cursor->next->kind != BT_SEMICOLON) {
            fail_heading(cursor);
        }
        if (!b_accept(cursor, BT_SEMICOLON) && !ends_clause(cursor->next)) {
            b_fail(cursor, starts_definition(cursor->next) ? "`;` between two definitions"
                                                           : "an operator, `;` or a clause");
        }
        if (cursor->failed) {
            skip_faulty_definition(cursor);
        }
    }
    return cursor->next;
}

static int compare_definitions(const void *left, const void *right)
{
    const BDefinition *a = left;
    const BDefinition *b = right;
    int names = strcmp(a->name->text, b->name->text);
    if (names != 0) {
        return names;
    }
    if (a->remoteness != b->remoteness) {
        return a->remoteness < b->remoteness ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

/* Of two with one name, that in the naming file hides that in the named one. */
static const BDefinitions *index_definitions(BCursor *cursor, GArray *found)
{
    g_array_sort(found, compare_definitions);
    BDefinitions *definitions = ARENA_NEW(cursor->arena, BDefinitions, 1);
    definitions->items = ARENA_NEW(cursor->arena, BDefinition, found->len + 1);
    const BDefinition *last = NULL;
    for (guint i = 0; i < found->len; i++) {
        const BDefinition *next = &g_array_index(found, BDefinition, i);
        if (!last || strcmp(last->name->text, next->name->text) != 0) {
            definitions->items[definitions->count++] = *next;
            last = next;
        } else if (last->remoteness == next->remoteness) {
            b_report(cursor, SEVERITY_ERROR, next->name, "`%s` is defined already, at %s:%u",
                     next->name->text, last->name->place.file, last->name->place.line);
        }
    }
    return definitions;
}

const BDefinitions *b_definitions_extract(BCursor *cursor, GArray *tokens)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(BDefinition));
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Collector collector = {cursor, found, files, 0};
    b_start(cursor, tokens);
    guint kept = 0;
    for (const BToken *token = cursor->first; token < cursor->first + tokens->len;) {
        g_array_index(tokens, BToken, kept++) = *token;
        token = b_token_is_clause(token, B_CLAUSE_DEFINITIONS) ? read_clause(&collector, token)
                                                               : token + 1;
    }
    g_array_set_size(tokens, kept);
    return index_definitions(cursor, found);
}

static int compare_with_name(const void *name, const void *definition)
{
    return strcmp(name, ((const BDefinition *)definition)->name->text);
}

const BDefinition *b_definition(const BDefinitions *definitions, const char *name)
{
    return definitions ? bsearch(name, definitions->items, definitions->count, sizeof(BDefinition),
                                 compare_with_name)
                       : NULL;
}
