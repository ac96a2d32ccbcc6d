/* The grammar of formulas, by precedence climbing. */
#include "notation/z/parser/parser.h"
#include "notation/z/parser/slips.h"

#include <string.h>

Node *parse_line(Parser *parser)
{
    const char *label = parser_peek(parser) == TOKEN_LABEL ? parser->next++->text : NULL;
    Node *line = parse_formula(parser, LEVEL_LOWEST);
    line->label = label;
    return line;
}

Node *parse_lines(Parser *parser)
{
    Node *first = parse_line(parser);
    if (parser_peek(parser) != TOKEN_NEWLINE && parser_peek(parser) != TOKEN_SEMICOLON) {
        return first;
    }
    Node *lines = parser_add(parser, node_new(parser->arena, NODE_AND, first->place, NULL), first);
    while (parser_accept_separator(parser)) {
        parser_add(parser, lines, parse_line(parser));
    }
    return lines;
}

/* conditional ::= 'if' predicate 'then' formula 'else' formula */
static Node *parse_conditional(Parser *parser)
{
    Node *node = parser_take(parser, NODE_IF);
    parser_add(parser, node, parse_formula(parser, LEVEL_LOWEST));
    parser_expect(parser, TOKEN_THEN, "`then`");
    Node *chosen = parse_formula(parser, LEVEL_LOWEST);
    parser_add(parser, node, chosen);
    parser_expect(parser, TOKEN_ELSE, "`else`");
    int level = node_is_logical(chosen) ? LEVEL_LOWEST : LEVEL_RELATION + 1;
    return parser_add(parser, node, parse_formula(parser, level));
}

static Node *parse_prefixed(Parser *parser, NodeKind kind, int level)
{
    Node *node = parser_take(parser, kind);
    return parser_add(parser, node, parse_formula(parser, level));
}

static bool is_numeral(const Node *node)
{
    return node->kind == NODE_NUMBER && !node->bracketed;
}

/* Makes the node for an operator, given its name and the tuple of its operands. */
static Node *apply_operator(Parser *parser, OperatorKind kind, Node *name, Node *operands)
{
    if (kind == OPERATOR_GENERIC) {
        name->operands = operands->operands;
        name->depth = operands->depth;
        return name;
    }
    Node *argument = operands->operands.count == 1 ? node_operand(operands, 0) : operands;
    if (kind == OPERATOR_RELATION) {
        return parser_pair(parser, NODE_MEMBER, name->place, argument, name);
    }
    if (is_numeral(argument) && strcmp(name->text, "- _") == 0 && argument->text[0] != '-') {
        return node_new(parser->arena, NODE_NUMBER, name->place,
                        arena_concatenate(parser->arena, "-", argument->text));
    }
    return parser_pair(parser, NODE_APPLY, name->place, name, argument);
}

/* Whether the template, or what is left of it, starts with the word that comes next. */
static bool at_word(const Parser *parser, const char *rest)
{
    if (parser_peek(parser) != TOKEN_OPERATOR) {
        return false;
    }
    const char *word = parser->next->text;
    for (; *word && *word == *rest; word++) {
        rest++;
    }
    return *word == '\0' && (*rest == ' ' || *rest == '\0');
}

/* The operator that agrees with `definition` for `done` bytes and then has the next word, or NULL.
 */
static const Operator *choose_operator(const Parser *parser, const Operator *definition,
                                       size_t done)
{
    const Operator *candidate = definition;
    for (size_t i = 0; candidate && i < OPERATOR_MAX_ALTERNATIVES; i++) {
        if ((i == 0 || strncmp(candidate->name, definition->name, done) == 0) &&
            at_word(parser, candidate->name + done)) {
            return candidate;
        }
        candidate = candidate->alternative;
    }
    return NULL;
}

/* list ::= [expression {',' expression}], which stands for a sequence */
static Node *parse_list_operand(Parser *parser)
{
    Node *list = parser_node(parser, NODE_SEQUENCE);
    for (bool more = token_starts_operand(parser->next); more;
         more = parser_accept(parser, TOKEN_COMMA)) {
        parser_add(parser, list, parse_formula(parser, LEVEL_LOWEST));
    }
    return list;
}

/* The operand for the slot at `piece`, which is not the first thing in the template. */
static Node *parse_slot(Parser *parser, const Operator *definition, const char *piece)
{
    if (*piece == ',') {
        return parse_list_operand(parser);
    }
    bool last = piece[1] == '\0';
    return parse_formula(parser,
                         last ? definition->level + !definition->to_the_right : LEVEL_LOWEST);
}

static void fail_for_word(Parser *parser, const Token *first, const char *piece)
{
    g_autofree char *wanted =
        g_strdup_printf("the `%.*s` of the `%s` at %u:%u", (int)strcspn(piece, " "), piece,
                        first->text, first->place.line, first->place.column);
    parser_fail(parser, wanted);
}

/* Reads the operator whose first word is next, by its template. `left` is its first operand if
 * that stands before the word, and otherwise NULL. Any of its words may bear its decoration. */
static Node *parse_operator(Parser *parser, const Operator *definition, Node *left)
{
    const Token *first = parser->next;
    Node *name = parser_node(parser, NODE_NAME);
    name->command = first->command;
    Node *operands = parser_node(parser, NODE_TUPLE);
    const char *decoration = NULL;
    for (size_t done = 0; definition->name[done] != '\0' && !parser->failed;) {
        const char *piece = definition->name + done;
        bool is_slot = template_at_slot(piece);
        const Operator *chosen = is_slot ? NULL : choose_operator(parser, definition, done);
        if (is_slot) {
            parser_add(parser, operands, done == 0 ? left : parse_slot(parser, definition, piece));
        } else if (chosen) {
            definition = chosen;
            parser->next++;
            decoration = parser_peek(parser) == TOKEN_STROKE ? parser->next++->text : decoration;
        } else {
            fail_for_word(parser, first, piece);
        }
        const char *rest = definition->name + done;
        template_next(&rest);
        done = (size_t)(rest - definition->name);
    }
    name->text = decoration ? arena_concatenate(parser->arena, definition->name, decoration)
                            : definition->name;
    return parser->failed ? parser_node(parser, NODE_ERROR)
                          : apply_operator(parser, definition->kind, name, operands);
}

static const Operator *opening_operator(const Parser *parser)
{
    return parser_peek(parser) == TOKEN_OPERATOR ? parser->next->word->opening : NULL;
}

/* Whether an operator that has a word at each end comes next. */
static bool at_nofix(const Parser *parser)
{
    return opening_operator(parser) && opening_operator(parser)->level == LEVEL_ATOM;
}

static const Operator *following_operator(const Parser *parser)
{
    return parser_peek(parser) == TOKEN_OPERATOR ? parser->next->word->following : NULL;
}

/* The level of the operator that comes next if that follows an operand, or LEVEL_LOWEST. */
static int following_level(const Parser *parser)
{
    const Operator *definition = following_operator(parser);
    int level = definition ? definition->level : LEVEL_LOWEST;
    return level == LEVEL_POSTFIX && parser->in_section ? LEVEL_APPLICATION : level;
}

/* suffixes ::= {'.' (name | NUMBER) | STROKE | renaming | postfix operator} */
static Node *parse_suffixes(Parser *parser, Node *node)
{
    for (;;) {
        if (following_level(parser) == LEVEL_POSTFIX) {
            node = parse_operator(parser, following_operator(parser), node);
        } else if (parser_accept(parser, TOKEN_DOT)) {
            bool position = parser_peek(parser) == TOKEN_NUMBER;
            Node *field = position ? parser_take(parser, NODE_SELECT) : parse_name(parser);
            field->kind = NODE_SELECT;
            node = parser_add(parser, field, node);
        } else if (parser_peek(parser) == TOKEN_STROKE && !slip_is_inequality(parser->next)) {
            node = parser_add(parser, parser_take(parser, NODE_DECORATE), node);
        } else if (parser_at_renaming(parser)) {
            node = parse_renaming(parser, node);
        } else {
            return node;
        }
    }
}

/* suffixed ::= (primary | nofix operator) suffixes */
static Node *parse_suffixed(Parser *parser)
{
    return parse_suffixes(parser, at_nofix(parser)
                                      ? parse_operator(parser, opening_operator(parser), NULL)
                                      : parse_primary(parser));
}

/* Whether the next token can only start the next declaration or paragraph. */
static bool at_next_item(const Parser *parser)
{
    const Token *end = token_after_name(parser->next);
    if (end && end->kind == TOKEN_COLON) {
        return true;
    }
    return end && parser_at_unmarked_line(parser) &&
           (end->kind == TOKEN_DEFINES || end->kind == TOKEN_BRANCHES ||
            token_starts_declaration(parser->next));
}

/* Whether ℙ, or a prefix function or generic that is no infix as well, comes next. */
static bool at_prefix(const Parser *parser)
{
    const Operator *definition = opening_operator(parser);
    return parser_peek(parser) == TOKEN_POWER ||
           (definition && definition->level == LEVEL_PREFIX && !following_operator(parser));
}

/* Whether an argument comes next. A predicate is none, so that a missing \\ is a syntax error. */
static bool at_argument(const Parser *parser)
{
    switch (parser_peek(parser)) {
    case TOKEN_NAME:
    case TOKEN_NUMBER:
    case TOKEN_OPEN:
    case TOKEN_OPEN_SET:
    case TOKEN_OPEN_SEQUENCE:
    case TOKEN_OPEN_BAG:
    case TOKEN_OPEN_BINDING:
    case TOKEN_OPEN_SQUARE:
    case TOKEN_THETA:
        return !at_next_item(parser) && !slip_is_conjunction(parser->next);
    default:
        return (at_nofix(parser) && opening_operator(parser)->kind != OPERATOR_RELATION) ||
               (at_prefix(parser) && !parser_at_unmarked_line(parser));
    }
}

/* application ::= '#' application | suffixed {suffixed | prefixed | ISO postfix operator}
 * A size is no function, so # f x can only be ISO Z's #(f x). */
static Node *parse_application(Parser *parser)
{
    bool size = token_is_size(parser->next);
    Node *node = parse_suffixed(parser);
    for (;; size = false) {
        if (following_level(parser) == LEVEL_APPLICATION) {
            node = parse_suffixes(parser, parse_operator(parser, following_operator(parser), node));
        } else if (at_argument(parser)) {
            bool whole = size || at_prefix(parser);
            Node *argument =
                whole ? parse_formula(parser, LEVEL_APPLICATION) : parse_suffixed(parser);
            node = parser_pair(parser, NODE_APPLY, node->place, node, argument);
        } else {
            return node;
        }
    }
}

/* Whatever starts with a prefix or a binder may be any operand, and needs no brackets. */
static Node *parse_operand(Parser *parser)
{
    switch (parser_peek(parser)) {
    case TOKEN_NOT:
        return parse_prefixed(parser, NODE_NOT, LEVEL_NOT);
    case TOKEN_PRE:
        return parse_prefixed(parser, NODE_PRE, parser->after_defs ? LEVEL_NOT : LEVEL_EXPRESSION);
    case TOKEN_POWER:
        return parse_prefixed(parser, NODE_POWER, LEVEL_PREFIX);
    case TOKEN_FORALL:
        return parse_binder(parser, NODE_FORALL);
    case TOKEN_EXISTS:
        return parse_binder(parser, NODE_EXISTS);
    case TOKEN_UNIQUE:
        return parse_binder(parser, NODE_UNIQUE);
    case TOKEN_LET:
        return parse_binder(parser, NODE_LET);
    case TOKEN_LAMBDA:
        return parse_binder(parser, NODE_LAMBDA);
    case TOKEN_MU:
        return parse_binder(parser, NODE_MU);
    case TOKEN_IF:
        return parse_conditional(parser);
    default:
        if (opening_operator(parser) && !at_nofix(parser)) {
            return parse_operator(parser, opening_operator(parser), NULL);
        }
        return parse_application(parser);
    }
}

/* The keywords that stand between two operands. */
static const struct {
    NodeKind node;
    int level;
} infixes[TOKEN_PIPE + 1] = {
    [TOKEN_PIPE] = {NODE_PIPE, LEVEL_PIPE},
    [TOKEN_COMPOSE] = {NODE_COMPOSE, LEVEL_COMPOSE},
    [TOKEN_HIDE] = {NODE_HIDE, LEVEL_HIDE},
    [TOKEN_PROJECT] = {NODE_PROJECT, LEVEL_PROJECT},
    [TOKEN_IFF] = {NODE_IFF, LEVEL_IFF},
    [TOKEN_IMPLIES] = {NODE_IMPLIES, LEVEL_IMPLIES},
    [TOKEN_OR] = {NODE_OR, LEVEL_OR},
    [TOKEN_AND] = {NODE_AND, LEVEL_AND},
    [TOKEN_EQUAL] = {NODE_EQUAL, LEVEL_RELATION},
    [TOKEN_MEMBER] = {NODE_MEMBER, LEVEL_RELATION},
    [TOKEN_UNDERLINE] = {NODE_MEMBER, LEVEL_RELATION},
    [TOKEN_CROSS] = {NODE_PRODUCT, LEVEL_CROSS},
};

/* ISO Z binds these more tightly than the connectives, and in another order. */
static const int iso_levels[TOKEN_PIPE + 1] = {
    [TOKEN_COMPOSE] = LEVEL_ISO_COMPOSE,
    [TOKEN_PIPE] = LEVEL_ISO_PIPE,
    [TOKEN_HIDE] = LEVEL_ISO_HIDE,
    [TOKEN_PROJECT] = LEVEL_ISO_PROJECT,
};

/* The level of the infix that comes next, or LEVEL_LOWEST if none does. */
static int infix_level(const Parser *parser)
{
    if (following_operator(parser)) {
        return following_level(parser);
    }
    TokenKind next = parser_peek(parser);
    return iso_levels[next] && !parser->after_defs ? iso_levels[next] : infixes[next].level;
}

/* One link of a chain, whose right operand is left in `operand`. */
static Node *parse_link(Parser *parser, Node **operand)
{
    Node *left = *operand;
    const Operator *definition = following_operator(parser);
    Node *link = parser_node(parser, infixes[parser_peek(parser)].node);
    if (definition) {
        link = parse_operator(parser, definition, left);
    } else if (parser_accept(parser, TOKEN_UNDERLINE)) {
        bool braced = parser_accept(parser, TOKEN_OPEN_SET); /* outside a LaTeX document */
        Node *name = parse_name(parser);
        if (braced) {
            parser_expect(parser, TOKEN_CLOSE_SET, "`}`");
        }
        Node *right = parse_formula(parser, LEVEL_RELATION + 1);
        parser_add(
            parser,
            parser_add(parser, link, parser_pair(parser, NODE_TUPLE, link->place, left, right)),
            name);
    } else {
        parser->next++;
        *operand = parse_formula(parser, LEVEL_RELATION + 1);
        return parser_add(parser, parser_add(parser, link, left), *operand);
    }
    if (parser->failed) {
        return link;
    }
    Node *pair = node_operand(link, 0);
    *operand = pair == left ? left : node_operand(pair, pair->operands.count - 1);
    return link;
}

/* chain ::= expression relation expression {relation expression} */
static Node *parse_chain(Parser *parser, Node *operand)
{
    const Token *sign = parser->next;
    Node *first = parse_link(parser, &operand);
    if (infix_level(parser) != LEVEL_RELATION) {
        return first;
    }
    Place braces = slip_empty_braces(sign);
    if (braces.line > 0) {
        diagnostics_warning(parser->diagnostics, braces,
                            "`{}` is nothing in LaTeX, so this relation runs on into the next "
                            "line: the empty set is `\\{\\}`");
    }
    Node *chain = parser_add(parser, node_new(parser->arena, NODE_AND, first->place, NULL), first);
    while (infix_level(parser) == LEVEL_RELATION) {
        operand->shared = true;
        parser_add(parser, chain, parse_link(parser, &operand));
    }
    return chain;
}

/* hiding ::= schema '⧹' '(' name {',' name} ')' */
static Node *parse_hidden(Parser *parser, Node *node)
{
    parser_expect(parser, TOKEN_OPEN, "`(`");
    do {
        parser_add_name(parser, node, parse_name(parser)->text);
    } while (parser_accept(parser, TOKEN_COMMA));
    parser_expect(parser, TOKEN_CLOSE, "`)`");
    return node;
}

static Node *parse_infix(Parser *parser, Node *left, int level)
{
    if (level == LEVEL_RELATION) {
        return parse_chain(parser, left);
    }
    if (following_operator(parser)) {
        return parse_operator(parser, following_operator(parser), left);
    }
    TokenKind token = parser_peek(parser);
    Node *node = parser_add(parser, parser_take(parser, infixes[token].node), left);
    if (token == TOKEN_HIDE) {
        return parse_hidden(parser, node);
    }
    bool is_list = token == TOKEN_AND || token == TOKEN_OR || token == TOKEN_CROSS;
    do {
        parser_add(parser, node, parse_formula(parser, level + (token != TOKEN_IMPLIES)));
    } while (is_list && parser_accept(parser, token));
    return node;
}

Node *parse_formula(Parser *parser, int level)
{
    parser_limit_depth(parser, ++parser->nesting);
    Node *node = parse_operand(parser);
    while (infix_level(parser) >= MAX(level, LEVEL_LOWEST + 1)) {
        node = parse_infix(parser, node, infix_level(parser));
    }
    parser->nesting--;
    return node;
}

Node *parse_fragment(Parser *parser)
{
    Node *node = parse_lines(parser);
    parser_expect(parser, TOKEN_END, "an operator");
    return parser->failed ? NULL : node;
}
