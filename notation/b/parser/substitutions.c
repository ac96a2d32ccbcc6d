/* The grammar of substitutions. */
#include "notation/b/parser/grammar.h"

const BToken *b_after_operation_heading(const BToken *token)
{
    const BToken *arrow = b_after_names(token);
    const BToken *equals = b_after_heading(arrow && arrow->kind == BT_RETURNS ? arrow + 1 : token);
    return equals && b_token_is(equals, B_EQUAL) ? equals + 1 : NULL;
}

bool b_surely_starts_operation(const BToken *token)
{
    const BToken *body = b_after_operation_heading(token);
    while (body && body->kind == BT_EXPANSION) {
        body++;
    }
    if (!body) {
        return false;
    }
    const BToken *after = b_after_heading(body);
    return b_token_opens_block(body) || body->kind == BT_SKIP ||
           (after && (after->kind == BT_BECOMES || after->kind == BT_BECOMES_ELEMENT));
}

bool b_accept_separator(BCursor *cursor)
{
    if (!b_accept(cursor, BT_SEMICOLON)) {
        return false;
    }
    switch (cursor->next->kind) {
    case BT_END:
    case BT_ELSE:
    case BT_ELSIF:
    case BT_WHEN:
    case BT_OR:
    case BT_VARIANT:
    case BT_CLAUSE:
    case BT_REFUSED_CLAUSE:
        b_report(cursor, SEVERITY_WARNING, cursor->next - 1,
                 "`;` stands between two things in B, so this one before `%s` is ignored",
                 cursor->next->text);
        return false;
    default:
        return true;
    }
}

/* condition THEN S, where the condition of a case is a list of values */
static BNode *read_branch(BCursor *cursor, bool of_case)
{
    guint mark = b_mark_tags(cursor);
    BNode *branch = b_here(cursor, B_BRANCH);
    if (of_case) {
        BNode *values = b_here(cursor, B_LIST);
        do {
            b_add(cursor, values, b_read_expression(cursor));
        } while (b_accept(cursor, BT_COMMA));
        b_add(cursor, branch, values);
    } else {
        b_add(cursor, branch, b_read_formula(cursor));
    }
    b_expect(cursor, BT_THEN);
    return b_add(cursor, branch, b_claim_tags(cursor, mark, b_read_substitution(cursor)));
}

/* branch { separator branch } [ ELSE S ] */
static BNode *add_branches(BCursor *cursor, BNode *node, BTokenKind separator)
{
    do {
        b_add(cursor, node, read_branch(cursor, node->kind == B_DO_CASE));
    } while (b_accept(cursor, separator));
    if (b_peek(cursor) == BT_ELSE) {
        BNode *otherwise = b_take(cursor, B_OTHERWISE);
        b_add(cursor, node, b_add(cursor, otherwise, b_read_substitution(cursor)));
    }
    return node;
}

/* keyword S */
static BNode *add_body(BCursor *cursor, BNode *node, BTokenKind keyword)
{
    b_expect(cursor, keyword);
    return b_add(cursor, node, b_read_substitution(cursor));
}

/* CASE e OF EITHER branches END */
static BNode *read_case(BCursor *cursor)
{
    BNode *node = b_take(cursor, B_DO_CASE);
    b_add(cursor, node, b_read_formula(cursor));
    b_expect(cursor, BT_OF);
    const BToken *either = cursor->next;
    b_expect(cursor, BT_EITHER);
    add_branches(cursor, node, BT_OR);
    b_expect_closer(cursor, either);
    return node;
}

/* WHILE P DO S INVARIANT P VARIANT e, or with the last two the other way round */
static BNode *read_loop(BCursor *cursor)
{
    BNode *node = b_take(cursor, B_DO_WHILE);
    add_body(cursor, b_add(cursor, node, b_read_formula(cursor)), BT_DO);
    BNode *variant = b_accept(cursor, BT_VARIANT) ? b_read_expression(cursor) : NULL;
    if (!b_token_is_clause(cursor->next, B_CLAUSE_INVARIANT) || !b_accept(cursor, BT_CLAUSE)) {
        return b_fail(cursor, "the loop's `INVARIANT`");
    }
    b_add(cursor, node, b_read_formula(cursor));
    if (!variant) {
        b_expect(cursor, BT_VARIANT);
        variant = b_read_expression(cursor);
    }
    return b_add(cursor, node, variant);
}

/* ANY names WHERE P THEN S, LET names BE equations IN S, VAR names IN S */
static BNode *read_declaring(BCursor *cursor, BKind kind)
{
    BNode *node = b_take(cursor, kind);
    BNode *names = b_read_names(cursor);
    b_add(cursor, node, names);
    if (kind == B_DO_ANY) {
        b_expect(cursor, BT_WHERE);
        return add_body(cursor, b_add(cursor, node, b_read_formula(cursor)), BT_THEN);
    }
    if (kind == B_DO_LET) {
        b_expect(cursor, BT_BE);
        b_add(cursor, node, b_read_equations(cursor, names, NULL));
    }
    return add_body(cursor, node, BT_IN);
}

/* What a keyword or an expansion opens, without its end. */
static BNode *read_block(BCursor *cursor)
{
    BTokenKind kind = cursor->next->kind;
    BNode *node = NULL;
    switch (kind) {
    case BT_PRE:
    case BT_ASSERT:
        node = b_take(cursor, kind == BT_PRE ? B_DO_PRE : B_DO_ASSERT);
        return add_body(cursor, b_add(cursor, node, b_read_formula(cursor)), BT_THEN);
    case BT_CHOICE:
        node = b_take(cursor, B_DO_CHOICE);
        do {
            b_add(cursor, node, b_read_substitution(cursor));
        } while (b_accept(cursor, BT_OR));
        return node;
    case BT_IF:
        return add_branches(cursor, b_take(cursor, B_DO_IF), BT_ELSIF);
    case BT_SELECT:
        return add_branches(cursor, b_take(cursor, B_DO_SELECT), BT_WHEN);
    case BT_CASE:
        return read_case(cursor);
    case BT_ANY:
        return read_declaring(cursor, B_DO_ANY);
    case BT_LET:
        return read_declaring(cursor, B_DO_LET);
    case BT_VAR:
        return read_declaring(cursor, B_DO_VAR);
    case BT_WHILE:
        return read_loop(cursor);
    default:
        cursor->next++;
        node = b_read_substitution(cursor);
        node->bracketed = true;
        return node;
    }
}

/* Whether they are all names or, if `parts`, parts of what names hold. */
static bool check_targets(BCursor *cursor, const BNode *targets, bool parts)
{
    for (size_t i = 0; i < targets->operands.count; i++) {
        const BNode *target = b_operand(targets, i);
        while (parts && (target->kind == B_APPLY || target->kind == B_SELECT)) {
            target = b_operand(target, 0);
        }
        if (target->kind != B_NAME) {
            b_fail_at(cursor, &(BToken){.place = target->place}, "only %s can stand before `%s`",
                      parts ? "a variable, `f(x)` or `r'field`" : "variables", cursor->next->text);
        }
    }
    return !cursor->failed;
}

/* := e, … */
static BNode *read_assignment(BCursor *cursor, BNode *targets)
{
    const BToken *becomes = cursor->next;
    BNode *node = b_take_after(cursor, B_DO_ASSIGN, targets);
    BNode *values = b_here(cursor, B_LIST);
    do {
        b_add(cursor, values, b_read_expression(cursor));
    } while (b_accept(cursor, BT_COMMA));
    if (b_peek(cursor) == BT_BECOMES && values->operands.count > targets->operands.count) {
        return b_fail_at(cursor, cursor->next,
                         "assignments are joined by `||` or `;`, and not by a comma");
    }
    size_t count = targets->operands.count;
    if (values->operands.count != count) {
        return b_fail_at(cursor, becomes, "`:=` has %zu variable%s on its left, but %zu value%s",
                         count, count == 1 ? "" : "s", values->operands.count,
                         values->operands.count == 1 ? "" : "s");
    }
    return b_add(cursor, node, values);
}

/* name [ ( e, … ) ] */
static BNode *read_call(BCursor *cursor, BNode *targets)
{
    BNode *node = b_read_name(cursor, B_DO_CALL, "the name of an operation");
    node->place = targets->place;
    b_add(cursor, node, targets);
    return b_add(cursor, node, b_read_arguments(cursor, b_here(cursor, B_LIST)));
}

/* Whether what starts at `token`, with a name or an expansion, is the left of an assignment. */
static bool starts_targets(const BToken *token)
{
    token += token->span + 1;
    for (int depth = 0; token->kind != BT_END_OF_TEXT; token++) {
        if ((depth == 0 && token->kind != BT_OPEN) || token->kind == BT_CLAUSE ||
            (token->kind == BT_SEMICOLON && b_surely_starts_operation(token + 1))) {
            break;
        }
        depth += b_token_nesting(token);
    }
    return token->kind == BT_BECOMES || token->kind == BT_BECOMES_ELEMENT ||
           token->kind == BT_RETURNS || token->kind == BT_COMMA || token->kind == BT_QUOTE ||
           token->kind == BT_OPEN_SQUARE || token->kind == BT_TILDE || token->kind == BT_INFIX;
}

/* A definition may stand for several targets, which it then gives as a tuple. */
static void add_target(BCursor *cursor, BNode *targets, BNode *target)
{
    if (target->kind == B_PAIR && !cursor->failed) {
        add_target(cursor, targets, b_operand(target, 0));
        target = b_operand(target, 1);
    }
    b_add(cursor, targets, target);
}

/* targets (:= e, … | :: e | : ( P ) | <-- call) */
static BNode *read_update(BCursor *cursor)
{
    BNode *targets = b_here(cursor, B_LIST);
    do {
        add_target(cursor, targets, b_read_postfixed(cursor));
    } while (b_accept(cursor, BT_COMMA));
    const BToken *token = cursor->next;
    if (token->kind == BT_BECOMES && check_targets(cursor, targets, true)) {
        return read_assignment(cursor, targets);
    }
    if (token->kind == BT_RETURNS && check_targets(cursor, targets, true)) {
        cursor->next++;
        return read_call(cursor, targets);
    }
    if (token->kind == BT_BECOMES_ELEMENT && check_targets(cursor, targets, false)) {
        BNode *node = b_take_after(cursor, B_DO_ELEMENT, targets);
        return b_add(cursor, node, b_read_expression(cursor));
    }
    if (b_token_is(token, B_MEMBER) && check_targets(cursor, targets, false)) {
        BNode *node = b_take_after(cursor, B_DO_SUCH, targets);
        const BToken *open = cursor->next;
        if (!b_accept(cursor, BT_OPEN) && !b_accept(cursor, BT_EXPANSION)) {
            return b_fail_at(
                cursor, token,
                "write `x :: S` to choose from a set, or `x : (P)` to meet a predicate");
        }
        b_add(cursor, node, b_read_formula(cursor));
        b_expect_closer(cursor, open);
        return node;
    }
    if (b_token_is(token, B_EQUAL)) {
        return b_fail_at(cursor, token, "`=` compares; an assignment is written `:=`");
    }
    return b_fail(cursor, b_token_is(token, B_APPEND) ? "`<--`" : "`:=`, `::` or `<--`");
}

static BNode *read_single(BCursor *cursor)
{
    const BToken *token = cursor->next;
    BTokenKind kind = b_peek(cursor);
    if ((kind == BT_NAME || kind == BT_EXPANSION) && starts_targets(token)) {
        return read_update(cursor);
    }
    if (kind == BT_NAME) {
        return read_call(cursor, b_here(cursor, B_LIST));
    }
    if (kind == BT_SKIP) {
        return b_take(cursor, B_DO_SKIP);
    }
    if (kind == BT_OPEN && starts_targets(token) && b_after_names(token + 1)) {
        return read_update(cursor);
    }
    if (kind == BT_EXPANSION || kind == BT_OPEN ||
        (!cursor->failed && b_token_opens_block(token) && kind != BT_EITHER)) {
        BNode *node = read_block(cursor);
        if (b_peek(cursor) == BT_SEMICOLON) {
            return b_fail_at(cursor, cursor->next,
                             "the `%s` on line %u has no `%s` before the next operation",
                             token->text, token->place.line, kind == BT_OPEN ? ")" : "END");
        }
        b_expect_closer(cursor, token);
        return node;
    }
    if (kind == BT_WHEN && b_token_is(token - 1, B_EQUAL)) {
        return b_fail_at(cursor, token, "a guard is written `SELECT P THEN S END`");
    }
    if (kind == BT_CALL || kind == BT_CONSTANT) {
        return b_read_name(cursor, B_NAME, "a substitution");
    }
    return b_fail(cursor, kind == BT_END || kind == BT_ELSE ? "a substitution, such as `skip`"
                                                            : "a substitution");
}

/* Fails if what comes after a substitution is another, wrongly joined. */
static void check_joint(BCursor *cursor)
{
    const BToken *token = cursor->next;
    if (cursor->failed || b_after_operation_heading(token)) {
        return;
    }
    if (b_token_is(token, B_AND) || token->kind == BT_COMMA) {
        b_fail_at(cursor, token, "substitutions are joined by `||` or `;`, and not by `%s`",
                  token->text);
    } else if (b_token_opens_block(token) || token->kind == BT_SKIP ||
               (token->kind == BT_NAME && starts_targets(token))) {
        b_fail(cursor, "`||` or `;` between two substitutions");
    }
}

/* S { || S } */
static BNode *read_parallel(BCursor *cursor, bool after_semicolon)
{
    BNode *node = read_single(cursor);
    if (b_peek(cursor) == BT_PARALLEL) {
        if (after_semicolon) {
            b_report(cursor, SEVERITY_WARNING, cursor->next,
                     "`S ; T || U` is read as `S ; BEGIN T || U END`, as in ProB; Atelier B would "
                     "group it to the left");
        }
        node = b_take_after(cursor, B_DO_PARALLEL, node);
        do {
            b_add(cursor, node, read_single(cursor));
        } while (b_accept(cursor, BT_PARALLEL));
    }
    check_joint(cursor);
    return node;
}

/* Accepts a `;` that another substitution follows, and no operation. */
static bool accept_semicolon(BCursor *cursor, bool outermost)
{
    if (b_peek(cursor) != BT_SEMICOLON) {
        return false;
    }
    const BToken *after = cursor->next + 1;
    bool operation =
        outermost ? b_after_operation_heading(after) != NULL : b_surely_starts_operation(after);
    return !operation && b_accept_separator(cursor);
}

/* S { ; S } */
static BNode *read_joined(BCursor *cursor, bool outermost)
{
    guint mark = b_mark_tags(cursor);
    b_descend(cursor);
    BNode *node = read_parallel(cursor, false);
    if (accept_semicolon(cursor, outermost)) {
        cursor->next--;
        node = b_take_after(cursor, B_DO_SEQUENCE, node);
        do {
            b_add(cursor, node, read_parallel(cursor, true));
        } while (accept_semicolon(cursor, outermost));
    }
    b_ascend(cursor);
    return b_claim_tags(cursor, mark, node);
}

BNode *b_read_substitution(BCursor *cursor)
{
    return read_joined(cursor, false);
}

BNode *b_read_body(BCursor *cursor)
{
    return read_joined(cursor, true);
}
