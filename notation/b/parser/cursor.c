#include "notation/b/parser/cursor.h"

#include "notation/tags.h"

#include <string.h>

enum { QUOTED_CHARACTERS = 60 };

BCursor b_cursor_open(Arena *arena, Diagnostics *diagnostics)
{
    return (BCursor){.arena = arena,
                     .diagnostics = diagnostics,
                     .reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     .tags = g_ptr_array_new(),
                     .unclaimed = g_ptr_array_new()};
}

void b_cursor_close(BCursor *cursor)
{
    g_hash_table_unref(cursor->reported);
    g_ptr_array_unref(cursor->tags);
    g_ptr_array_unref(cursor->unclaimed);
}

void b_start(BCursor *cursor, const GArray *tokens)
{
    cursor->first = &g_array_index(tokens, BToken, 0);
    cursor->gleaned = cursor->first;
    b_resume(cursor, cursor->first);
}

void b_resume(BCursor *cursor, const BToken *token)
{
    cursor->next = token;
    cursor->failed = false;
}

BTokenKind b_peek(const BCursor *cursor)
{
    return cursor->failed ? BT_END_OF_TEXT : cursor->next->kind;
}

bool b_accept(BCursor *cursor, BTokenKind kind)
{
    bool found = b_peek(cursor) == kind;
    cursor->next += found && kind != BT_END_OF_TEXT;
    return found;
}

bool b_accept_operator(BCursor *cursor, BKind node)
{
    return b_token_is(cursor->next, node) && b_accept(cursor, BT_INFIX);
}

static G_GNUC_PRINTF(4, 0) void report(BCursor *cursor, Severity severity, const BToken *token,
                                       const char *format, va_list arguments)
{
    Place place = token->place;
    if (cursor->failed ||
        !g_hash_table_add(cursor->reported, g_strdup_printf("%d:%u:%u:%s", severity, place.line,
                                                            place.column, place.file))) {
        return;
    }
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_vprintf(message, format, arguments);
    if (token->use && severity == SEVERITY_ERROR) {
        g_string_append_printf(message, " (in the definition `%s`, as used on line %u)",
                               token->use->name, token->use->place.line);
    }
    (severity == SEVERITY_ERROR ? diagnostics_error : diagnostics_warning)(
        cursor->diagnostics, place, "%s", message->str);
}

void b_report(BCursor *cursor, Severity severity, const BToken *token, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(cursor, severity, token, format, arguments);
    va_end(arguments);
}

BNode *b_fail_at(BCursor *cursor, const BToken *token, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(cursor, SEVERITY_ERROR, token, format, arguments);
    va_end(arguments);
    cursor->failed = true;
    return b_node_new(cursor->arena, B_ERROR, token->place, NULL);
}

/* What the writer of the next token, which does not fit, may have meant; or NULL. For g_free. */
static char *advice(const BCursor *cursor)
{
    const BToken *token = cursor->next;
    const BToken *before = token > cursor->first ? token - 1 : NULL;
    if (token->kind == BT_STRING) {
        return NULL;
    }
    if (b_word_advice(token->text)) {
        return g_strdup(b_word_advice(token->text));
    }
    const BWord *near = token->kind == BT_NAME ? b_word_near(token->text) : NULL;
    if (near && !near->node) {
        return g_strdup_printf("did you mean `%s`?", near->text);
    }
    if (before && before->kind == BT_NAME) {
        near = b_word_near(before->text);
        if (b_word_advice(before->text)) {
            return g_strdup_printf("if `%s` is no name, %s", before->text,
                                   b_word_advice(before->text));
        }
        if (near && !near->node) {
            return g_strdup_printf("is the `%s` before it meant as `%s`?", before->text,
                                   near->text);
        }
    }
    if (token->kind == BT_OR || token->kind == BT_PARALLEL) {
        return g_strdup("between predicates, write `or`");
    }
    if (token->kind == BT_QUOTE) {
        return g_strdup("a string stands in double quotes");
    }
    return token->kind == BT_BECOMES ? g_strdup("in a predicate, equality is `=`") : NULL;
}

BNode *b_fail(BCursor *cursor, const char *wanted)
{
    const BToken *token = cursor->next;
    if (cursor->failed) {
        return b_here(cursor, B_ERROR);
    }
    if (token->kind == BT_INVALID || (token->kind == BT_END_OF_TEXT && token->text)) {
        return b_fail_at(cursor, token, "%s", token->text);
    }
    if (token->kind == BT_END_OF_TEXT || token->kind == BT_EXPANSION_END) {
        return b_fail_at(cursor, token, "expected %s %s", wanted,
                         token->kind == BT_END_OF_TEXT ? "before the end" : "where this text ends");
    }
    g_autofree char *hint = advice(cursor);
    const char *quote = token->kind == BT_STRING ? "\"" : "`";
    g_autofree char *found = g_utf8_substring(
        token->text, 0, MIN(g_utf8_strlen(token->text, -1), (glong)QUOTED_CHARACTERS));
    return b_fail_at(cursor, token, "expected %s, but found %s%s%s%s%s%s", wanted, quote, found,
                     token->kind == BT_BEFORE ? "$0" : "", quote, hint ? "; " : "",
                     hint ? hint : "");
}

void b_expect(BCursor *cursor, BTokenKind kind)
{
    if (!b_accept(cursor, kind)) {
        g_autofree char *wanted = g_strdup_printf("`%s`", b_token_text(kind));
        b_fail(cursor, wanted);
    }
}

static BTokenKind closer_of(const BToken *opener)
{
    switch (opener->kind) {
    case BT_OPEN:
        return BT_CLOSE;
    case BT_OPEN_SQUARE:
        return BT_CLOSE_SQUARE;
    case BT_OPEN_BRACE:
        return BT_CLOSE_BRACE;
    case BT_EXPANSION:
        return BT_EXPANSION_END;
    default:
        return BT_END;
    }
}

void b_expect_closer(BCursor *cursor, const BToken *opener)
{
    BTokenKind closer = closer_of(opener);
    if (cursor->failed || b_accept(cursor, closer)) {
        return;
    }
    g_autofree char *wanted =
        closer == BT_EXPANSION_END
            ? g_strdup_printf("the end of `%s`", opener->text)
            : g_strdup_printf("`%s` for the `%s` on line %u", b_token_text(closer), opener->text,
                              opener->place.line);
    b_fail(cursor, wanted);
}

BNode *b_here(BCursor *cursor, BKind kind)
{
    return b_node_new(cursor->arena, kind, cursor->next->place, cursor->next->text);
}

BNode *b_take(BCursor *cursor, BKind kind)
{
    BNode *node = b_here(cursor, kind);
    cursor->next++;
    return node;
}

static void limit_depth(BCursor *cursor, unsigned depth)
{
    if (depth > B_MAX_DEPTH) {
        b_fail_at(cursor, cursor->next, "this is nested more deeply than the limit of %d levels",
                  B_MAX_DEPTH);
    }
}

BNode *b_add(BCursor *cursor, BNode *node, BNode *operand)
{
    limit_depth(cursor, b_node_add(cursor->arena, node, operand)->depth);
    return node;
}

BNode *b_take_after(BCursor *cursor, BKind kind, BNode *first)
{
    BNode *node = b_take(cursor, kind);
    node->place = first->place;
    return b_add(cursor, node, first);
}

static void add_tags(GPtrArray *list, const BToken *token)
{
    for (size_t i = 0; token->tags && i < token->tags->count; i++) {
        g_ptr_array_add(list, (void *)token->tags->items[i]);
    }
}

GArray *b_lex_noting(BCursor *cursor, const Source *source)
{
    GArray *tokens = b_lex_file(cursor->arena, source);
    for (guint i = 0; i < tokens->len; i++) {
        add_tags(cursor->tags, &g_array_index(tokens, BToken, i));
    }
    return tokens;
}

guint b_mark_tags(BCursor *cursor)
{
    for (; cursor->gleaned < cursor->next; cursor->gleaned++) {
        add_tags(cursor->unclaimed, cursor->gleaned);
    }
    return cursor->unclaimed->len;
}

BNode *b_claim_tags(BCursor *cursor, guint mark, BNode *block)
{
    for (; cursor->gleaned <= cursor->next; cursor->gleaned++) {
        add_tags(cursor->unclaimed, cursor->gleaned);
    }
    block->tags =
        tags_join(cursor->arena, block->tags, tags_take(cursor->arena, cursor->unclaimed, mark));
    return block;
}

bool b_descend(BCursor *cursor)
{
    limit_depth(cursor, ++cursor->nesting);
    return !cursor->failed;
}

void b_ascend(BCursor *cursor)
{
    cursor->nesting--;
}
