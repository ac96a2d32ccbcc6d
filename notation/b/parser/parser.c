/* The grammar of components and their clauses, and where reading resumes after an error. */
#include "notation/b/parser/parser.h"

#include "notation/b/parser/definitions.h"
#include "notation/b/parser/grammar.h"
#include "notation/tags.h"

#include <string.h>

static bool belongs_to_loop(const BCursor *cursor, const BToken *invariant)
{
    for (const BToken *token = invariant - 1; token > cursor->first && token->kind != BT_CLAUSE;
         token--) {
        if (token->kind == BT_WHILE || token->kind == BT_DO) {
            return true;
        }
    }
    return false;
}

static bool ends_clause(const BCursor *cursor, const BToken *token)
{
    if (b_token_is_clause(token, B_CLAUSE_INVARIANT)) {
        return !belongs_to_loop(cursor, token);
    }
    return token->kind == BT_CLAUSE || token->kind == BT_REFUSED_CLAUSE ||
           token->kind == BT_END_OF_TEXT ||
           (token->kind == BT_END && token[1].kind == BT_END_OF_TEXT);
}

static void expect_clause_end(BCursor *cursor, const char *wanted)
{
    BTokenKind kind = b_peek(cursor);
    if (kind != BT_CLAUSE && kind != BT_REFUSED_CLAUSE && kind != BT_END &&
        kind != BT_END_OF_TEXT) {
        b_fail(cursor, wanted);
    }
}

/* Resumes after the next `&` or `;` of the clause that no bracket since `start` encloses. */
static bool resume_at_conjunct(BCursor *cursor, const BToken *start)
{
    int depth = 0;
    for (const BToken *token = start; !ends_clause(cursor, token); token++) {
        depth += b_token_nesting(token) + b_token_opens_block(token) - (token->kind == BT_END);
        if (depth <= 0 && token >= cursor->next && token > start &&
            (b_token_is(token, B_AND) || token->kind == BT_SEMICOLON) &&
            !ends_clause(cursor, token + 1)) {
            b_resume(cursor, token + 1);
            return true;
        }
    }
    return false;
}

/* A clause's predicate. What follows an error is read only for further errors. */
static BNode *read_predicate(BCursor *cursor, bool assertion)
{
    BNode *error = NULL;
    for (;;) {
        const BToken *start = cursor->next;
        BNode *node = b_read_formula(cursor);
        if (b_peek(cursor) == BT_SEMICOLON && !assertion && b_accept_separator(cursor)) {
            b_fail_at(cursor, cursor->next - 1,
                      "predicates are joined by `&`; a composition of relations stands in "
                      "brackets, `(r ; s)`");
        }
        if (b_peek(cursor) != BT_SEMICOLON) {
            expect_clause_end(cursor, "`&`, another operator or a clause");
        }
        if (!cursor->failed) {
            return error ? error : node;
        }
        error = b_node_new(cursor->arena, B_ERROR, start->place, NULL);
        if (!resume_at_conjunct(cursor, start)) {
            return error;
        }
    }
}

static BNode *read_assertion(BCursor *cursor)
{
    return read_predicate(cursor, true);
}

/* name [ = { names } ] */
static BNode *read_set(BCursor *cursor)
{
    BNode *set = b_read_name(cursor, B_DECLARED_SET, "the name of a set");
    if (b_accept_operator(cursor, B_EQUAL)) {
        const BToken *expansion = cursor->next;
        bool defined = b_accept(cursor, BT_EXPANSION);
        const BToken *open = cursor->next;
        if (b_peek(cursor) != BT_OPEN_BRACE || open[1].kind == BT_NUMBER) {
            return b_fail_at(cursor, open,
                             "SETS lists new names, as in `S = {a, b}`; a set of other values is a "
                             "constant or a definition");
        }
        cursor->next++;
        set->operands = b_read_names(cursor)->operands;
        set->depth++;
        b_expect_closer(cursor, open);
        if (defined) {
            b_expect_closer(cursor, expansion);
        }
    }
    return set;
}

/* name = e */
static BNode *read_valuation(BCursor *cursor)
{
    BNode *valuation = b_read_name(cursor, B_VALUATION, "the name of a constant or a set");
    if (!b_accept_operator(cursor, B_EQUAL)) {
        return b_fail(cursor, "`=`");
    }
    return b_add(cursor, valuation, b_read_expression(cursor));
}

/* name [ ( e, … ) ] */
static BNode *read_instance(BCursor *cursor)
{
    BNode *instance =
        b_read_arguments(cursor, b_read_name(cursor, B_INSTANCE, "the name of a machine"));
    instance->label = cursor->next->label;
    return instance;
}

/* [ ( names ) ] */
static BNode *read_parameters(BCursor *cursor)
{
    const BToken *open = cursor->next;
    if (!b_accept(cursor, BT_OPEN) || b_accept(cursor, BT_CLOSE)) {
        return b_here(cursor, B_LIST);
    }
    BNode *names = b_read_names(cursor);
    if (b_token_is(cursor->next, B_MEMBER)) {
        b_fail_at(cursor, cursor->next,
                  "a parameter gets its type from PRE or CONSTRAINTS, and not in the heading");
    }
    b_expect_closer(cursor, open);
    return names;
}

/* [ names <-- ] name [ ( names ) ] = */
static BNode *read_operation_heading(BCursor *cursor)
{
    BNode *outputs = b_here(cursor, B_LIST);
    const BToken *second = cursor->next + (cursor->next->kind != BT_END_OF_TEXT);
    if (second->kind == BT_COMMA || second->kind == BT_RETURNS || b_token_is(second, B_APPEND)) {
        outputs = b_read_names(cursor);
        b_expect(cursor, BT_RETURNS);
    }
    BNode *operation = b_read_name(cursor, B_OPERATION, "the name of an operation");
    b_add(cursor, b_add(cursor, operation, outputs), read_parameters(cursor));
    if (b_peek(cursor) == BT_DEFINES) {
        b_fail_at(cursor, cursor->next,
                  "an operation is written with `=`; `==` makes a definition");
    } else if (!b_accept_operator(cursor, B_EQUAL)) {
        b_fail(cursor, "`=` and the operation's body");
    }
    return operation;
}

/* Resumes at the next operation or clause, and says whether it is an operation. */
static bool resume_at_operation(BCursor *cursor, const BToken *start)
{
    const BToken *token = MAX(cursor->next, start + (start->kind != BT_END_OF_TEXT));
    for (; !ends_clause(cursor, token); token++) {
        if ((token[-1].kind == BT_SEMICOLON || token[-1].kind == BT_END) &&
            b_surely_starts_operation(token)) {
            b_resume(cursor, token);
            return true;
        }
    }
    b_resume(cursor, token);
    return false;
}

/* An END that more operations follow closes nothing. */
static void check_operation_end(BCursor *cursor)
{
    const BToken *token = cursor->next;
    if (b_peek(cursor) == BT_END && !ends_clause(cursor, token)) {
        const BToken *after = token + 1 + (token[1].kind == BT_SEMICOLON);
        if (b_after_operation_heading(after) || after->kind == BT_END) {
            b_fail_at(cursor, token,
                      "this `END` closes nothing: the operation is complete before it");
        }
    } else if (b_peek(cursor) != BT_SEMICOLON) {
        expect_clause_end(cursor, b_after_operation_heading(token) ? "`;` between two operations"
                                                                   : "`;`, `||` or `END`");
    }
}

/* heading S ; … */
static BNode *read_operations(BCursor *cursor, BComponent *component)
{
    BNode *list = b_here(cursor, B_LIST);
    for (bool more = !ends_clause(cursor, cursor->next); more;) {
        const BToken *start = cursor->next;
        guint mark = b_mark_tags(cursor);
        BNode *operation = read_operation_heading(cursor);
        bool declared = !cursor->failed;
        BNode *body = b_claim_tags(cursor, mark, b_read_body(cursor));
        check_operation_end(cursor);
        if (declared) {
            body = cursor->failed ? b_node_new(cursor->arena, B_ERROR, body->place, NULL) : body;
            b_node_add(cursor->arena, list, b_node_add(cursor->arena, operation, body));
        }
        component->damaged |= !declared;
        more = cursor->failed ? resume_at_operation(cursor, start) : b_accept_separator(cursor);
    }
    return list;
}

/* item, … or item; … */
static BNode *read_list(BCursor *cursor, BNode *(*read_item)(BCursor *), BTokenKind separator)
{
    BNode *list = b_here(cursor, B_LIST);
    do {
        BNode *item = read_item(cursor);
        if (!cursor->failed) {
            b_node_add(cursor->arena, list, item);
        }
    } while (separator == BT_COMMA ? b_accept(cursor, BT_COMMA) : b_accept_separator(cursor));
    expect_clause_end(cursor, separator == BT_COMMA ? "`,` or a clause" : "`;` or a clause");
    return list;
}

static BNode *read_declared_names(BCursor *cursor)
{
    BNode *names = b_read_names(cursor);
    if (cursor->failed) {
        names->operands.count -= b_operand(names, names->operands.count - 1)->kind == B_ERROR;
    } else if (b_token_is(cursor->next, B_MEMBER) || b_token_is(cursor->next, B_EQUAL)) {
        b_fail_at(cursor, cursor->next,
                  "this clause only lists names; say what they are in PROPERTIES or INVARIANT");
    }
    expect_clause_end(cursor, "`,` or a clause");
    return names;
}

static BNode *read_initialisation(BCursor *cursor)
{
    const BToken *start = cursor->next;
    BNode *node = b_read_substitution(cursor);
    expect_clause_end(cursor,
                      b_surely_starts_operation(cursor->next + (b_peek(cursor) == BT_SEMICOLON))
                          ? "`OPERATIONS` before the first operation"
                          : "`||`, `;` or a clause");
    return cursor->failed ? b_node_new(cursor->arena, B_ERROR, start->place, NULL) : node;
}

static BNode *read_contents(BCursor *cursor, BComponent *component, BClause clause)
{
    switch (clause) {
    case B_CLAUSE_CONSTRAINTS:
    case B_CLAUSE_PROPERTIES:
    case B_CLAUSE_INVARIANT:
        return read_predicate(cursor, false);
    case B_CLAUSE_INITIALISATION:
        return read_initialisation(cursor);
    case B_CLAUSE_ASSERTIONS:
        return read_list(cursor, read_assertion, BT_SEMICOLON);
    case B_CLAUSE_REFINES:
    case B_CLAUSE_SEES:
    case B_CLAUSE_USES:
    case B_CLAUSE_INCLUDES:
    case B_CLAUSE_EXTENDS:
    case B_CLAUSE_IMPORTS:
        return read_list(cursor, read_instance, BT_COMMA);
    case B_CLAUSE_SETS:
        return read_list(cursor, read_set, BT_SEMICOLON);
    case B_CLAUSE_VALUES:
        return read_list(cursor, read_valuation, BT_SEMICOLON);
    case B_CLAUSE_OPERATIONS:
    case B_CLAUSE_LOCAL_OPERATIONS:
        return read_operations(cursor, component);
    case B_CLAUSE_DEFINITIONS:
        return b_here(cursor, B_LIST);
    default:
        return read_declared_names(cursor);
    }
}

static void read_clause(BCursor *cursor, BComponent *component)
{
    const BToken *keyword = cursor->next++;
    BClause clause = keyword->word->clause;
    if (component->clauses[clause]) {
        b_report(cursor, SEVERITY_ERROR, keyword, "there is a clause %s already, on line %u",
                 b_clause_text(clause), component->keywords[clause].line);
        component->damaged = true;
        read_contents(cursor, component, clause);
        return;
    }
    BNode *contents = read_contents(cursor, component, clause);
    component->keywords[clause] = keyword->place;
    component->clauses[clause] = contents;
    component->damaged |= contents->kind == B_ERROR;
    if (clause == B_CLAUSE_REFINES && contents->operands.count > 1) {
        b_fail_at(cursor, keyword, "a component refines only one other");
    }
}

/* clauses END */
static void read_clauses(BCursor *cursor, BComponent *component, const BToken *opener)
{
    bool resumed = false;
    for (;;) {
        if (cursor->failed) {
            const BToken *token = cursor->next;
            while (!ends_clause(cursor, token)) {
                token++;
            }
            b_resume(cursor, token);
            component->damaged = resumed = true;
        } else if (b_peek(cursor) == BT_CLAUSE) {
            read_clause(cursor, component);
            resumed = false;
        } else if (b_peek(cursor) == BT_REFUSED_CLAUSE) {
            b_fail_at(cursor, cursor->next, "the clause %s is not supported", cursor->next->text);
            cursor->next++;
        } else if (b_peek(cursor) == BT_END && !ends_clause(cursor, cursor->next)) {
            b_fail_at(cursor, cursor->next, "this `END` closes the %s, but more text follows",
                      opener->text);
        } else if (b_peek(cursor) == BT_END || b_peek(cursor) == BT_END_OF_TEXT) {
            break;
        } else {
            b_fail(cursor, "a clause");
        }
    }
    if (!resumed || cursor->next->text) {
        b_expect_closer(cursor, opener);
    }
    if (cursor->next->text) {
        b_fail(cursor, "nothing more");
    }
    component->damaged |= cursor->failed;
}

/* (MACHINE | REFINEMENT | IMPLEMENTATION) name [ ( names ) ] clauses END */
static BComponent *read_component(BCursor *cursor)
{
    const BToken *opener = cursor->next;
    if (!b_accept(cursor, BT_MACHINE) && !b_accept(cursor, BT_REFINEMENT) &&
        !b_accept(cursor, BT_IMPLEMENTATION)) {
        b_fail(cursor, "`MACHINE`, `REFINEMENT` or `IMPLEMENTATION`");
    }
    const BNode *name = b_read_name(cursor, B_NAME, "the component's name");
    if (cursor->failed) {
        return NULL;
    }
    BComponent *component = ARENA_NEW(cursor->arena, BComponent, 1);
    component->kind = opener->kind == BT_MACHINE      ? B_MACHINE
                      : opener->kind == BT_REFINEMENT ? B_REFINEMENT
                                                      : B_IMPLEMENTATION;
    component->place = name->place;
    component->name = name->text;
    BNodes parameters = read_parameters(cursor)->operands;
    component->parameters = cursor->failed ? (BNodes){0} : parameters;
    read_clauses(cursor, component, opener);
    bool refines = component->clauses[B_CLAUSE_REFINES];
    if (!component->damaged && refines != (component->kind != B_MACHINE)) {
        b_report(cursor, SEVERITY_ERROR, opener,
                 refines ? "a `%s` has no REFINES clause; write `REFINEMENT`"
                         : "this `%s` needs a REFINES clause",
                 opener->text);
        component->damaged = true;
    }
    return component;
}

/* All of `tokens` as one formula, or NULL. */
static BNode *read_whole(BCursor *cursor, const BDefinitions *definitions, const BToken *tokens,
                         size_t *spent)
{
    g_autoptr(GArray) expanded = b_definitions_expand(definitions, cursor->arena, tokens, spent);
    b_start(cursor, expanded);
    BNode *node = b_read_enclosed(cursor);
    if (cursor->next->kind != BT_END_OF_TEXT || cursor->next->text) {
        b_fail(cursor, "an operator or the end");
    }
    return cursor->failed ? NULL : node;
}

static bool speaks_to_tools(const char *name)
{
    return g_str_has_prefix(name, "scope_") || strcmp(name, "SET_PREF_MININT") == 0 ||
           strcmp(name, "SET_PREF_MAXINT") == 0 || strcmp(name, "GOAL") == 0;
}

static void read_settings(BCursor *cursor, BComponent *component, size_t *spent)
{
    const BDefinitions *definitions = component->definitions;
    BNode *list = component->clauses[B_CLAUSE_DEFINITIONS];
    const BToken *temporal = NULL;
    size_t count = 0;
    for (size_t i = 0; list && i < definitions->count && *spent <= B_MAX_EXPANSION; i++) {
        const BToken *name = definitions->items[i].name;
        if (g_str_has_prefix(name->text, "ASSERT_LTL") ||
            g_str_has_prefix(name->text, "ASSERT_CTL")) {
            temporal = count++ == 0 || name->place.line < temporal->place.line ? name : temporal;
        } else if (speaks_to_tools(name->text) && definitions->items[i].parameter_count == 0) {
            BNode *value =
                read_whole(cursor, definitions, (BToken[]){*name, {.place = name->place}}, spent);
            if (value) {
                BNode *setting = b_node_new(cursor->arena, B_VALUATION, name->place, name->text);
                b_node_add(cursor->arena, list, b_node_add(cursor->arena, setting, value));
            }
        }
    }
    if (temporal) {
        g_autofree char *others = g_strdup_printf(" and %zu more are", count - 1);
        diagnostics_warning(cursor->diagnostics, temporal->place,
                            "`%s`%s not checked: temporal formulas are not supported",
                            temporal->text, count > 1 ? others : " is");
    }
}

BComponent *b_parse_component(Arena *arena, Diagnostics *diagnostics, const Source *source)
{
    BCursor cursor = b_cursor_open(arena, diagnostics);
    GArray *written = b_lex_noting(&cursor, source);
    size_t errors = diagnostics_error_count(diagnostics);
    const BDefinitions *definitions = b_definitions_extract(&cursor, written);
    bool damaged = diagnostics_error_count(diagnostics) > errors;
    size_t spent = 0;
    g_autoptr(GArray) tokens =
        definitions->count == 0
            ? g_array_ref(written)
            : b_definitions_expand(definitions, arena, &g_array_index(written, BToken, 0), &spent);
    g_array_unref(written);
    b_start(&cursor, tokens);
    BComponent *component = read_component(&cursor);
    if (component) {
        component->definitions = definitions;
        component->tags = tags_take(arena, cursor.tags, 0);
        component->damaged |= damaged;
        read_settings(&cursor, component, &spent);
    }
    b_cursor_close(&cursor);
    return component;
}

BNode *b_parse_formula(Arena *arena, Diagnostics *diagnostics, const char *text, size_t length,
                       Place place, const struct BDefinitions *definitions)
{
    BCursor cursor = b_cursor_open(arena, diagnostics);
    g_autoptr(GArray) tokens = b_lex_formula(arena, text, length, place);
    size_t spent = 0;
    BNode *node = read_whole(&cursor, definitions, &g_array_index(tokens, BToken, 0), &spent);
    b_cursor_close(&cursor);
    return node;
}
