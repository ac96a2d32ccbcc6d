/* The grammar of predicates and expressions. */
#include "notation/b/parser/grammar.h"

#include <string.h>

/* Among the priorities of b_kind_priority. */
enum {
    LEVEL_ENCLOSED = 20,
    LEVEL_PREDICATE = 30,
    LEVEL_COMPARISON = 110,
    LEVEL_COMMA = 115,
    LEVEL_EXPRESSION = 120,
    LEVEL_NEGATION = 210,
    LEVEL_POSTFIX = 230,
};

static BNode *read_level(BCursor *cursor, int level);

/* 0 if it is no infix operator. */
static int priority_of(const BToken *token)
{
    if (token->kind == BT_COMMA) {
        return LEVEL_COMMA;
    }
    return token->word ? b_kind_priority(token->word->node) : 0;
}

static int next_priority(const BCursor *cursor)
{
    return cursor->failed ? 0 : priority_of(cursor->next);
}

static bool is_keyword(const BToken *token)
{
    return token->word && g_ascii_isalpha(*token->text);
}

static BNode *fail_reserved(BCursor *cursor, const BToken *token)
{
    return b_fail_at(cursor, token, "`%s` is a reserved word of B, so it cannot be a name",
                     token->text);
}

BNode *b_read_name(BCursor *cursor, BKind kind, const char *wanted)
{
    if (b_peek(cursor) == BT_NAME || b_peek(cursor) == BT_LABEL) {
        return b_take(cursor, kind);
    }
    const BToken *token = cursor->next;
    if (is_keyword(token) && token->word->node) {
        return fail_reserved(cursor, token);
    }
    if (token->kind == BT_EXPANSION) {
        return b_fail_at(cursor, token, "expected %s, but `%s` stands for more than a name here",
                         wanted, token->text);
    }
    return b_fail(cursor, wanted);
}

/* A definition may stand for several of the names. */
static void add_names(BCursor *cursor, BNode *list)
{
    do {
        const BToken *token = cursor->next;
        if (b_accept(cursor, BT_EXPANSION)) {
            add_names(cursor, list);
            b_expect_closer(cursor, token);
        } else {
            b_add(cursor, list, b_read_name(cursor, B_NAME, "a name"));
        }
    } while (b_accept(cursor, BT_COMMA));
}

BNode *b_read_names(BCursor *cursor)
{
    BNode *list = b_here(cursor, B_LIST);
    add_names(cursor, list);
    return list;
}

/* The token after the names that start at `token`, in brackets or not, or NULL. */
static const BToken *after_bound_names(const BToken *token)
{
    while (token->kind == BT_OPEN || token->kind == BT_EXPANSION) {
        token++;
    }
    token = b_after_names(token);
    while (token && (token->kind == BT_CLOSE || token->kind == BT_EXPANSION_END)) {
        token++;
    }
    return token;
}

/* names | ( names ) */
static BNode *read_bound_names(BCursor *cursor)
{
    const BToken *open = cursor->next;
    bool bracketed = b_accept(cursor, BT_OPEN);
    BNode *names = b_read_names(cursor);
    if (bracketed) {
        b_expect_closer(cursor, open);
    }
    return names;
}

/* One of a list in brackets, where `;` and `||` can only join relations. */
static BNode *read_item(BCursor *cursor)
{
    BNode *item = b_read_expression(cursor);
    while (next_priority(cursor) == LEVEL_ENCLOSED) {
        item = b_take_after(cursor, cursor->next->word->node, item);
        b_add(cursor, item, b_read_expression(cursor));
    }
    return item;
}

static void add_items(BCursor *cursor, BNode *node)
{
    do {
        b_add(cursor, node, read_item(cursor));
    } while (b_accept(cursor, BT_COMMA));
}

BNode *b_read_arguments(BCursor *cursor, BNode *node)
{
    const BToken *open = cursor->next;
    if (b_accept(cursor, BT_OPEN) && !b_accept(cursor, BT_CLOSE)) {
        add_items(cursor, node);
        b_expect_closer(cursor, open);
    }
    return node;
}

/* The rest of what the token before opened. */
static BNode *read_to_closer(BCursor *cursor)
{
    const BToken *opener = cursor->next - 1;
    BNode *node = b_read_enclosed(cursor);
    b_expect_closer(cursor, opener);
    return node;
}

/* card ( e ), prj1 ( e, e ), bool ( P ) */
static BNode *read_call(BCursor *cursor)
{
    const BToken *name = cursor->next;
    BKind kind = name->word->node;
    BNode *node = b_take(cursor, kind);
    if (b_peek(cursor) != BT_OPEN) {
        return b_fail_at(cursor, name, "`%s` is an operator of B, and is written `%s(…)`",
                         name->text, name->text);
    }
    if (kind == B_BOOL) {
        cursor->next++;
        return b_add(cursor, node, read_to_closer(cursor));
    }
    size_t wanted = kind == B_PRJ1 || kind == B_PRJ2 || kind == B_ITERATE ? 2 : 1;
    size_t count = b_read_arguments(cursor, node)->operands.count;
    if (count == wanted) {
        return node;
    }
    return b_fail_at(cursor, name, "`%s` takes %s, but is given %zu%s", name->text,
                     wanted == 1 ? "one argument" : "two arguments", count,
                     count > 1 && (kind == B_MIN || kind == B_MAX) ? "; put them in a set, {a, b}"
                                                                   : "");
}

/* ! names . ( P ), % names . ( P | e ) */
static BNode *read_binder(BCursor *cursor)
{
    const BToken *binder = cursor->next;
    BNode *node = b_take(cursor, binder->word->node);
    bool quantifier = node->kind == B_FORALL || node->kind == B_EXISTS;
    const BToken *after = after_bound_names(cursor->next);
    if (!after || after->kind != BT_INFIX) {
        b_add(cursor, node, read_bound_names(cursor));
    }
    if (!b_accept(cursor, BT_DOT) || !b_accept(cursor, BT_OPEN)) {
        const char *advice = node->kind == B_FORALL   ? "; negation is `not(P)`"
                             : node->kind == B_EXISTS ? "; the size of a set is `card(S)`"
                                                      : "";
        return b_fail_at(cursor, binder, "`%s` is written `%s(x).(%s)`%s", binder->text,
                         binder->text, quantifier ? "P" : "P | E", advice);
    }
    const BToken *open = cursor->next - 1;
    b_add(cursor, node, b_read_formula(cursor));
    if (!quantifier) {
        b_expect(cursor, BT_BAR);
        b_add(cursor, node, b_read_enclosed(cursor));
    }
    b_expect_closer(cursor, open);
    return node;
}

/* rec ( label : e, … ) */
static BNode *read_record(BCursor *cursor)
{
    BNode *node = b_take(cursor, cursor->next->word->node);
    const BToken *open = cursor->next;
    b_expect(cursor, BT_OPEN);
    do {
        if (b_peek(cursor) != BT_LABEL &&
            !(is_keyword(cursor->next) && b_token_is(cursor->next + 1, B_MEMBER))) {
            return b_fail(cursor, "a field with its label, as in `label : e`");
        }
        BNode *field = b_read_name(cursor, B_FIELD, "a label");
        b_accept_operator(cursor, B_MEMBER);
        b_add(cursor, node, b_add(cursor, field, read_item(cursor)));
    } while (b_accept(cursor, BT_COMMA));
    b_expect_closer(cursor, open);
    return node;
}

/* { names | P, or { names . P | e, which is the union of each {e} */
static BNode *read_comprehension(BCursor *cursor, BTokenKind divider)
{
    BNode *node = b_take(cursor, divider == BT_BAR ? B_COMPREHENSION : B_QUANTIFIED_UNION);
    b_add(cursor, node, read_bound_names(cursor));
    b_expect(cursor, divider);
    b_add(cursor, node, b_read_formula(cursor));
    if (divider == BT_DOT) {
        b_expect(cursor, BT_BAR);
        BNode *singleton = b_here(cursor, B_SET);
        b_add(cursor, node, b_add(cursor, singleton, b_read_enclosed(cursor)));
    }
    return node;
}

/* { }, { e, … }, or a comprehension */
static BNode *read_braces(BCursor *cursor)
{
    const BToken *open = cursor->next;
    const BToken *divider = after_bound_names(open + 1);
    BNode *node = NULL;
    if (divider && (divider->kind == BT_BAR || divider->kind == BT_DOT)) {
        node = read_comprehension(cursor, divider->kind);
    } else if (divider && b_token_is(divider, B_MEMBER)) {
        return b_fail_at(cursor, open, "a comprehension is written `{x | x : S & P}`");
    } else {
        node = b_take(cursor, B_SET);
        if (b_peek(cursor) != BT_CLOSE_BRACE) {
            add_items(cursor, node);
        }
        if (b_peek(cursor) == BT_BAR) {
            return b_fail_at(cursor, open,
                             "only names stand before `|` in a comprehension; for the values of an "
                             "expression, write `{x . P | E}`");
        }
    }
    b_expect_closer(cursor, open);
    return node;
}

/* [ ], [ e, … ] */
static BNode *read_sequence(BCursor *cursor)
{
    const BToken *open = cursor->next;
    BNode *node = b_take(cursor, B_SEQUENCE);
    if (b_peek(cursor) != BT_CLOSE_SQUARE) {
        add_items(cursor, node);
    }
    if (b_peek(cursor) == BT_BECOMES) {
        return b_fail_at(cursor, open,
                         "a substitution applied to a predicate, `[S]P`, is not supported");
    }
    b_expect_closer(cursor, open);
    return node;
}

/* IF P THEN a { ELSIF P THEN a } ELSE a, without the END */
static BNode *read_conditional(BCursor *cursor)
{
    BNode *node = b_take(cursor, B_CONDITIONAL);
    b_descend(cursor);
    b_add(cursor, node, b_read_formula(cursor));
    b_expect(cursor, BT_THEN);
    b_add(cursor, node, b_read_enclosed(cursor));
    if (b_peek(cursor) == BT_ELSIF) {
        b_add(cursor, node, read_conditional(cursor));
    } else {
        b_expect(cursor, BT_ELSE);
        b_add(cursor, node, b_read_enclosed(cursor));
    }
    b_ascend(cursor);
    return node;
}

static void fail_at_node(BCursor *cursor, const BNode *node, const char *message, const char *name)
{
    b_fail_at(cursor, &(BToken){.place = node->place}, "%s `%s`", message, name);
}

/* A free use in `node` of one of the `pending` names, or NULL. */
static const BNode *find_pending(const BNode *node, GHashTable *pending)
{
    if (node->kind == B_NAME) {
        return g_hash_table_contains(pending, node->text) ? node : NULL;
    }
    bool binds = node->operands.count > 0 && b_operand(node, 0)->kind == B_LIST;
    BNodes bound = binds ? b_operand(node, 0)->operands : (BNodes){0};
    g_autoptr(GPtrArray) hidden = g_ptr_array_new();
    for (size_t i = 0; i < bound.count; i++) {
        if (g_hash_table_remove(pending, bound.items[i]->text)) {
            g_ptr_array_add(hidden, (char *)bound.items[i]->text);
        }
    }
    const BNode *found = NULL;
    for (size_t i = 0; !found && i < node->operands.count; i++) {
        found = find_pending(b_operand(node, i), pending);
    }
    for (guint i = 0; i < hidden->len; i++) {
        g_hash_table_add(pending, hidden->pdata[i]);
    }
    return found;
}

typedef struct {
    GHashTable *declared; /* the names after LET */
    GHashTable *pending;  /* those that have no value yet */
    BNode *names;
    BNode *values;
} Equations;

static void collect_equations(BCursor *cursor, BNode *predicate, const Equations *equations)
{
    if (predicate->kind == B_AND) {
        for (size_t i = 0; i < predicate->operands.count; i++) {
            collect_equations(cursor, b_operand(predicate, i), equations);
        }
        return;
    }
    BNode *name = predicate->kind == B_EQUAL ? b_operand(predicate, 0) : NULL;
    if (!name || name->kind != B_NAME || !g_hash_table_contains(equations->declared, name->text)) {
        fail_at_node(cursor, predicate,
                     "each conjunct after BE gives one of LET's names its value, as in", "x = e");
        return;
    }
    const BNode *early = find_pending(b_operand(predicate, 1), equations->pending);
    if (!g_hash_table_remove(equations->pending, name->text)) {
        fail_at_node(cursor, name, "LET gives a second value to", name->text);
    } else if (early) {
        fail_at_node(cursor, early, "LET has not yet given a value to", early->text);
    } else if (equations->values) {
        b_add(cursor, equations->names, name);
        b_add(cursor, equations->values, b_operand(predicate, 1));
    }
}

BNode *b_read_equations(BCursor *cursor, BNode *names, BNode *values)
{
    BNode *predicate = b_read_formula(cursor);
    if (b_peek(cursor) != BT_IN) {
        return predicate;
    }
    g_autoptr(GHashTable) declared = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) pending = g_hash_table_new(g_str_hash, g_str_equal);
    BNodes written = names->operands;
    for (size_t i = 0; i < written.count; i++) {
        const BNode *name = written.items[i];
        g_hash_table_add(pending, (char *)name->text);
        if (!g_hash_table_add(declared, (char *)name->text)) {
            fail_at_node(cursor, name, "LET declares a second", name->text);
        }
    }
    if (values) {
        names->operands = (BNodes){0};
    }
    collect_equations(cursor, predicate, &(Equations){declared, pending, names, values});
    for (size_t i = 0; i < written.count; i++) {
        if (g_hash_table_contains(pending, written.items[i]->text)) {
            fail_at_node(cursor, written.items[i], "LET gives no value to", written.items[i]->text);
        }
    }
    return predicate;
}

/* LET names BE equations IN a, without the END */
static BNode *read_let(BCursor *cursor)
{
    BNode *node = b_take(cursor, B_LET);
    BNode *names = b_read_names(cursor);
    b_expect(cursor, BT_BE);
    BNode *values = b_here(cursor, B_LIST);
    b_read_equations(cursor, names, values);
    b_expect(cursor, BT_IN);
    b_add(cursor, b_add(cursor, node, names), values);
    return b_add(cursor, node, b_read_enclosed(cursor));
}

static bool is_associative(BKind kind)
{
    return kind == B_AND || kind == B_OR || kind == B_PLUS || kind == B_UNION ||
           kind == B_INTERSECTION || kind == B_CONCATENATION || kind == B_OVERRIDE;
}

/* Whether an operator beside an expansion would take a part of it, if it were plain text. */
static bool would_regroup(const BCursor *cursor, const BToken *opener, const BNode *node)
{
    int inner = node->bracketed || node->kind == B_PAIR ? 0 : b_kind_priority(node->kind);
    const BToken *after = cursor->next;
    int right = after->kind == BT_INFIX ? priority_of(after) : 0;
    if (after->kind == BT_OPEN || after->kind == BT_OPEN_SQUARE || after->kind == BT_TILDE) {
        right = LEVEL_POSTFIX;
    }
    int left = opener > cursor->first && opener[-1].kind == BT_INFIX ? priority_of(opener - 1) : 0;
    bool same = left > 0 && is_associative(node->kind) && b_token_is(opener - 1, node->kind);
    return inner > 0 && (right > inner || (left >= inner && !same));
}

static BNode *read_bracketed(BCursor *cursor)
{
    const BToken *opener = cursor->next++;
    BNode *node = read_to_closer(cursor);
    if (opener->kind == BT_EXPANSION && !cursor->failed && would_regroup(cursor, opener, node)) {
        b_report(cursor, SEVERITY_WARNING, opener,
                 "`%s` is read as if it stood in brackets; Atelier B would paste its text, which "
                 "then groups otherwise",
                 opener->text);
    }
    node->bracketed = true;
    return node;
}

static BNode *fail_operand(BCursor *cursor)
{
    const BToken *token = cursor->next;
    if (token > cursor->first && token[-1].kind == BT_INFIX) {
        g_autofree char *wanted = g_strdup_printf("an operand after `%s`", token[-1].text);
        return b_fail(cursor, wanted);
    }
    return b_fail(cursor, "a predicate or an expression");
}

static BNode *read_primary(BCursor *cursor)
{
    const BToken *token = cursor->next;
    BNode *node = NULL;
    switch (b_peek(cursor)) {
    case BT_NAME:
        return b_take(cursor, B_NAME);
    case BT_BEFORE:
        return b_take(cursor, B_BEFORE);
    case BT_NUMBER:
        return b_take(cursor, B_NUMBER);
    case BT_STRING:
        return b_take(cursor, B_STRING);
    case BT_CONSTANT:
        return b_take(cursor, token->word->node);
    case BT_CALL:
        return read_call(cursor);
    case BT_BINDER:
        return read_binder(cursor);
    case BT_RECORD:
        return read_record(cursor);
    case BT_OPEN:
    case BT_EXPANSION:
        return read_bracketed(cursor);
    case BT_OPEN_BRACE:
        return read_braces(cursor);
    case BT_OPEN_SQUARE:
        return read_sequence(cursor);
    case BT_IF:
    case BT_LET:
        node = token->kind == BT_IF ? read_conditional(cursor) : read_let(cursor);
        b_expect_closer(cursor, token);
        return node;
    default:
        if (b_token_is(token, B_LESS) && b_token_is(token + 1, B_GREATER) && !cursor->failed) {
            node = b_take(cursor, B_SEQUENCE);
            cursor->next++;
            return node;
        }
        return fail_operand(cursor);
    }
}

/* ( e ) or [ e ] after `function` */
static BNode *read_applied(BCursor *cursor, BNode *function)
{
    const BToken *open = cursor->next;
    BNode *node = b_take_after(cursor, open->kind == BT_OPEN ? B_APPLY : B_IMAGE, function);
    BNode *argument = read_to_closer(cursor);
    bool logical = argument->kind >= B_TRUTH && argument->kind <= B_GREATER_EQUAL;
    if (logical && open->place.line > open[-1].place.line) {
        return b_fail_at(cursor, open, "`&` or another connective is missing before this line");
    }
    return b_add(cursor, node, argument);
}

/* primary { ( e ) | [ e ] | ~ | ' label } */
BNode *b_read_postfixed(BCursor *cursor)
{
    BNode *node = read_primary(cursor);
    for (;;) {
        BTokenKind kind = b_peek(cursor);
        if (kind == BT_OPEN || kind == BT_OPEN_SQUARE) {
            node = read_applied(cursor, node);
        } else if (kind == BT_TILDE) {
            node = b_take_after(cursor, B_INVERSE, node);
        } else if (kind == BT_QUOTE) {
            const BToken *quote = cursor->next;
            node = b_take_after(cursor, B_SELECT, node);
            if (b_peek(cursor) != BT_LABEL &&
                !(is_keyword(cursor->next) && cursor->next->kind == BT_CALL)) {
                return b_fail_at(cursor, quote,
                                 "a record's field must follow `'`; B has no primed names, and in "
                                 "`x : (P)` the old value is `x$0`");
            }
            node->text = b_read_name(cursor, B_NAME, "a label")->text;
        } else {
            return node;
        }
    }
}

static BNode *read_prefixed(BCursor *cursor)
{
    const char *label = cursor->next->label;
    BNode *node = NULL;
    if (b_peek(cursor) == BT_NOT) {
        node = b_take(cursor, B_NOT);
        b_add(cursor, node, read_level(cursor, LEVEL_COMPARISON));
    } else if (b_peek(cursor) == BT_INFIX && b_token_is(cursor->next, B_MINUS)) {
        node = b_take(cursor, B_NEGATE);
        b_add(cursor, node, read_level(cursor, LEVEL_NEGATION));
    } else {
        node = b_read_postfixed(cursor);
    }
    node->label = label ? label : node->label;
    return node;
}

/* `left`, the operator that comes next, and its right operand. */
static BNode *read_infix(BCursor *cursor, BNode *left)
{
    const BToken *token = cursor->next;
    BKind kind = token->word->node;
    int priority = priority_of(token);
    bool chained = !left->bracketed && b_kind_priority(left->kind) == priority;
    if (chained && priority == LEVEL_COMPARISON) {
        return b_fail_at(
            cursor, token,
            "comparisons do not chain: join two with `&`, or make one a value with `bool(P)`");
    }
    if (chained && left->kind == B_OR && kind == B_AND) {
        b_report(cursor, SEVERITY_WARNING, token,
                 "`&` and `or` have one priority, so `P or Q & R` is `(P or Q) & R`; brackets "
                 "would show which is meant");
    }
    BNode *node = left;
    if (chained && left->kind == kind && (kind == B_AND || kind == B_OR)) {
        cursor->next++;
    } else {
        node = b_take_after(cursor, kind, left);
        if (priority >= LEVEL_COMPARISON) {
            node->label = g_steal_pointer(&left->label);
        }
    }
    return b_add(cursor, node, read_level(cursor, priority + (kind != B_POWER)));
}

/* A formula whose outermost operator has at least this priority. */
static BNode *read_level(BCursor *cursor, int level)
{
    BNode *node = b_descend(cursor) ? read_prefixed(cursor) : b_here(cursor, B_ERROR);
    while (next_priority(cursor) >= level) {
        node = read_infix(cursor, node);
    }
    b_ascend(cursor);
    return node;
}

BNode *b_read_formula(BCursor *cursor)
{
    return read_level(cursor, LEVEL_PREDICATE);
}

BNode *b_read_enclosed(BCursor *cursor)
{
    return read_level(cursor, LEVEL_ENCLOSED);
}

BNode *b_read_expression(BCursor *cursor)
{
    BNode *node = read_level(cursor, LEVEL_EXPRESSION);
    if (next_priority(cursor) == LEVEL_COMPARISON) {
        return b_fail_at(
            cursor, cursor->next,
            "`%s` makes a predicate, where a value is needed; `bool(P)` is TRUE or FALSE",
            cursor->next->text);
    }
    return node;
}
