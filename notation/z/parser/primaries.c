/* The grammar of what brackets enclose, and of the schema texts in them and after binders. */
#include "notation/z/lexer/brackets.h"
#include "notation/z/lexer/templates.h"
#include "notation/z/parser/parser.h"

#include <string.h>

static void add_declaration(Parser *parser, SchemaText *text, Declaration declaration)
{
    ARENA_APPEND(parser->arena, Declaration, text->declarations, text->count, declaration);
}

/* The word of `_ word _`, `word _` or `_ word` at `token`, if nothing has made it an operator. */
static const Token *undeclared_operator(const Token *token)
{
    token += token->kind == TOKEN_OPEN;
    if (token_is_slot(token)) {
        return token[1].kind == TOKEN_NAME ? token + 1 : NULL;
    }
    return token->kind == TOKEN_NAME && token_is_slot(token + 1) ? token : NULL;
}

static void add_declared_name(Parser *parser, Declaration *declaration, Node *name)
{
    Nodes *names = &declaration->names;
    ARENA_APPEND(parser->arena, Node *, names->items, names->count, name);
}

/* declaration ::= name {',' name} ':' expression | name '==' expression | schema */
void parse_declaration(Parser *parser, SchemaText *text)
{
    Declaration declaration = {.kind = DECLARE_INCLUDED};
    if (!parser->failed && token_starts_declaration(parser->next)) {
        do {
            add_declared_name(parser, &declaration, parse_name(parser));
        } while (parser_accept(parser, TOKEN_COMMA));
        declaration.kind = parser->next++->kind == TOKEN_COLON ? DECLARE_MEMBERS : DECLARE_EQUAL;
    } else if (!parser->failed && undeclared_operator(parser->next)) {
        /* As a name it is at least declared where it is used. */
        const Token *word = undeclared_operator(parser->next);
        declaration.kind = DECLARE_MEMBERS;
        add_declared_name(parser, &declaration,
                          node_new(parser->arena, NODE_NAME, word->place, word->text));
        parser_fail_at(parser, word->place,
                       "`%s` is not an operator: make it one first, with a directive such as "
                       "%%%%inop or %%%%inrel, or with \\function, \\relation or \\generic",
                       word->text);
    } else if (!token_starts_operand(parser->next)) {
        parser_fail(parser, "a declaration");
    }
    declaration.expression = parse_formula(parser, LEVEL_LOWEST);
    add_declaration(parser, text, declaration);
}

static void fail_for_spot(Parser *parser, const Node *binder)
{
    parser_fail_at(parser, binder->place,
                   "this `%s` has no `•` (@) between its declarations and its body", binder->text);
}

/* A predicate where a declaration should be is a slip for one, or lacks the bar before it. */
static void refuse_predicate(Parser *parser, const Node *owner, const Declaration *declaration)
{
    const Node *found = declaration->expression;
    if (!node_is_predicate(found)) {
        return;
    }
    bool binder = owner->kind != NODE_SCHEMA && owner->kind != NODE_COMPREHENSION;
    if (declaration->kind != DECLARE_INCLUDED) {
        if (binder && parser_peek(parser) != TOKEN_SPOT) {
            fail_for_spot(parser, owner);
        }
        return;
    }
    const char *advice =
        binder ? "a predicate goes after `|` or `•` (@)" : "a predicate goes after `|`";
    if (found->kind == NODE_EQUAL && owner->kind == NODE_LET) {
        advice = "a definition is written `x == e`";
    } else if (found->kind == NODE_MEMBER && owner->scope->count == 1) {
        advice = "a variable is declared as `x : S`";
    }
    parser_fail_at(parser, found->place, "expected a declaration, but this is a predicate: %s",
                   advice);
}

/* text ::= [declaration {';' declaration}] ['|' predicate]
 * `first` is an included schema that has been read already, or NULL. */
static void parse_text(Parser *parser, Node *node, Node *first)
{
    SchemaText *text = node->scope = ARENA_NEW(parser->arena, SchemaText, 1);
    if (first) {
        add_declaration(parser, text, (Declaration){.kind = DECLARE_INCLUDED, .expression = first});
    } else if (token_starts_operand(parser->next)) {
        parse_declaration(parser, text);
    }
    while (text->count > 0) {
        refuse_predicate(parser, node, &text->declarations[text->count - 1]);
        if (!parser_accept_declaration_separator(parser)) {
            break;
        }
        if (parser_peek(parser) != TOKEN_BAR && parser_peek(parser) != TOKEN_SPOT) {
            parse_declaration(parser, text);
        }
    }
    if (parser_accept(parser, TOKEN_BAR)) {
        /* Only a closing bracket or a spot can tell where several lines end. */
        bool open_ended = node->kind == NODE_MU;
        text->constraint = open_ended ? parse_formula(parser, LEVEL_LOWEST) : parse_lines(parser);
        node->depth = text->constraint->depth + 1;
    }
    for (size_t i = 0; i < text->count; i++) {
        node->depth = MAX(node->depth, text->declarations[i].expression->depth + 1);
    }
    parser_limit_depth(parser, node->depth);
}

/* binder ::= ('∀' | '∃' | '∃₁' | 'let' | 'λ') text '•' formula | 'μ' text ['•' expression] */
Node *parse_binder(Parser *parser, NodeKind kind)
{
    Node *node = parser_take(parser, kind);
    parse_text(parser, node, NULL);
    if (kind == NODE_MU && parser_peek(parser) != TOKEN_SPOT) {
        return node;
    }
    if (parser_peek(parser) == TOKEN_END || parser_peek(parser) == TOKEN_WHERE ||
        parser_peek(parser) == TOKEN_COMMA || parser->next->partner < 0) {
        fail_for_spot(parser, node);
    }
    parser_expect(parser, TOKEN_SPOT, "`•` (@)");
    bool of_value = kind == NODE_LAMBDA || kind == NODE_MU;
    return parser_add(parser, node,
                      parse_formula(parser, of_value ? LEVEL_RELATION + 1 : LEVEL_LOWEST));
}

/* Adds further items, each after a comma, and takes the closing bracket. */
static Node *finish_list(Parser *parser, Node *node, TokenKind closer, const char *wanted)
{
    while (parser_accept(parser, TOKEN_COMMA)) {
        parser_add(parser, node, parse_formula(parser, LEVEL_LOWEST));
    }
    parser_expect(parser, closer, wanted);
    return node;
}

/* display ::= opener [expression {',' expression}] closer */
static Node *parse_display(Parser *parser, NodeKind kind, TokenKind closer, const char *wanted)
{
    Node *node = parser_take(parser, kind);
    if (parser_accept(parser, closer)) {
        return node;
    }
    parser_add(parser, node, parse_formula(parser, LEVEL_LOWEST));
    return finish_list(parser, node, closer, wanted);
}

/* Whether what has just been read is shown by the next token to be part of a schema text. */
static bool at_rest_of_text(const Parser *parser)
{
    TokenKind next = parser_peek(parser);
    return next == TOKEN_SEMICOLON || next == TOKEN_NEWLINE || next == TOKEN_BAR ||
           next == TOKEN_SPOT;
}

/* set ::= display | '{' text ['•' expression] '}' */
static Node *parse_set(Parser *parser)
{
    Node *node = parser_take(parser, NODE_SET);
    if (parser_accept(parser, TOKEN_CLOSE_SET)) {
        return node;
    }
    Node *first = NULL;
    if (!token_starts_declaration(parser->next) && !at_rest_of_text(parser)) {
        first = parse_formula(parser, LEVEL_LOWEST);
        if (!at_rest_of_text(parser)) {
            return finish_list(parser, parser_add(parser, node, first), TOKEN_CLOSE_SET, "`}`");
        }
    }
    node->kind = NODE_COMPREHENSION;
    parse_text(parser, node, first);
    if (parser_accept(parser, TOKEN_SPOT)) {
        parser_add(parser, node, parse_formula(parser, LEVEL_LOWEST));
    }
    parser_expect(parser, TOKEN_CLOSE_SET, "`}`");
    return node;
}

/* binding ::= '⦉' [name '==' expression {',' name '==' expression}] '⦊' | '⦉' text '⦊'
 * The second is how Z/EVES writes a set of bindings. */
static Node *parse_binding(Parser *parser)
{
    Node *node = parser_take(parser, NODE_BINDING);
    const Token *sign = token_after_name(parser->next);
    if (sign && (sign->kind == TOKEN_COLON || sign->kind == TOKEN_COMMA)) {
        node->kind = NODE_SCHEMA;
        parse_text(parser, node, NULL);
        parser_expect(parser, TOKEN_CLOSE_BINDING, "`⦊`");
        return node;
    }
    if (parser_accept(parser, TOKEN_CLOSE_BINDING)) {
        return node;
    }
    do {
        parser_add_name(parser, node, parse_name(parser)->text);
        parser_expect(parser, TOKEN_ABBREVIATES, "`==`");
        parser_add(parser, node, parse_formula(parser, LEVEL_LOWEST));
    } while (parser_accept(parser, TOKEN_COMMA));
    parser_expect(parser, TOKEN_CLOSE_BINDING, "`⦊`");
    return node;
}

/* bracketed ::= '(' formula {',' formula} ')' | '(' '-' ')' */
static Node *parse_bracketed(Parser *parser)
{
    Node *node = parser_take(parser, NODE_TUPLE);
    const Token *next = parser->next;
    if (next->kind == TOKEN_OPERATOR && next->word->opening && next[1].kind == TOKEN_CLOSE) {
        parser->next += 2;
        return node_new(parser->arena, NODE_NAME, next->place, next->word->opening->name);
    }
    Node *first = parse_lines(parser);
    if (parser_accept(parser, TOKEN_CLOSE)) {
        first->bracketed = true;
        return first;
    }
    return finish_list(parser, parser_add(parser, node, first), TOKEN_CLOSE, "`)`");
}

static bool is_slash(const Token *token)
{
    return token->kind == TOKEN_OPERATOR && strcmp(token->text, "/") == 0;
}

/* Whether `[new /` or `[old :=` comes next. */
bool parser_at_renaming(const Parser *parser)
{
    const Token *end =
        parser_peek(parser) == TOKEN_OPEN_SQUARE ? token_after_name(parser->next + 1) : NULL;
    return end && (is_slash(end) || end->kind == TOKEN_BECOMES);
}

/* renaming ::= schema '[' change {',' change} ']'
 * change   ::= name '/' name | name ':=' expression */
Node *parse_renaming(Parser *parser, Node *schema)
{
    Node *node = parser_add(parser, parser_take(parser, NODE_RENAME), schema);
    do {
        Node *name = parse_name(parser);
        if (parser_accept(parser, TOKEN_BECOMES)) {
            parser_add_name(parser, node, name->text);
            parser_add(parser, node, parse_formula(parser, LEVEL_LOWEST));
        } else if (is_slash(parser->next) && parser_accept(parser, TOKEN_OPERATOR)) {
            name->kind = NODE_NEW_NAME;
            parser_add_name(parser, node, parse_name(parser)->text);
            parser_add(parser, node, name);
        } else {
            parser_fail(parser, "`/`");
        }
    } while (parser_accept(parser, TOKEN_COMMA));
    parser_expect(parser, TOKEN_CLOSE_SQUARE, "`]`");
    return node;
}

/* Whether the square bracket at `token` opens a schema, by what starts it or ends its first part.
 * Inner brackets are stepped over, so no token is looked at here twice. */
static bool opens_schema(const Token *token)
{
    const Token *first = token + 1;
    if (first->kind == TOKEN_CLOSE_SQUARE || token_starts_declaration(first)) {
        return true;
    }
    const Token *end = token + token->partner;
    for (token = first; token < end && !token_is_binder(token); token = token_after_group(token)) {
        if (token->kind == TOKEN_BAR || token->kind == TOKEN_SEMICOLON) {
            return true;
        }
    }
    return false;
}

/* reference ::= name ['[' expression {',' expression} ']'] */
static Node *parse_reference(Parser *parser)
{
    Node *node = parse_name(parser);
    if (parser_peek(parser) != TOKEN_OPEN_SQUARE || token_is_unclosed(parser->next) ||
        parser_at_renaming(parser) || opens_schema(parser->next)) {
        return node;
    }
    parser->next++;
    parser_add(parser, node, parse_formula(parser, LEVEL_LOWEST));
    return finish_list(parser, node, TOKEN_CLOSE_SQUARE, "`]`");
}

/* schema ::= '[' text ']' */
static Node *parse_schema(Parser *parser)
{
    Node *node = parser_take(parser, NODE_SCHEMA);
    parse_text(parser, node, NULL);
    parser_expect(parser, TOKEN_CLOSE_SQUARE, "`]`");
    return node;
}

/* theta ::= 'θ' (reference | bracketed | schema) [renaming] [STROKE] */
static Node *parse_theta(Parser *parser)
{
    Node *node = parser_take(parser, NODE_THETA);
    TokenKind next = parser_peek(parser);
    bool bracketed = next == TOKEN_OPEN || next == TOKEN_OPEN_SQUARE;
    Node *schema = bracketed ? parse_primary(parser) : parse_reference(parser);
    parser_add(parser, node, parser_at_renaming(parser) ? parse_renaming(parser, schema) : schema);
    node->text = parser_peek(parser) == TOKEN_STROKE ? parser->next++->text : "";
    return node;
}

Node *parse_primary(Parser *parser)
{
    if (!parser->failed && token_is_unclosed(parser->next)) {
        return parser_fail(parser, "");
    }
    switch (parser_peek(parser)) {
    case TOKEN_NAME:
    case TOKEN_SLOT:
        return parse_reference(parser);
    case TOKEN_NUMBER:
        return parser_take(parser, NODE_NUMBER);
    case TOKEN_TRUE:
        return parser_take(parser, NODE_TRUE);
    case TOKEN_FALSE:
        return parser_take(parser, NODE_FALSE);
    case TOKEN_OPEN:
        return token_after_name(parser->next) ? parse_reference(parser) : parse_bracketed(parser);
    case TOKEN_OPEN_SQUARE:
        return parse_schema(parser);
    case TOKEN_OPEN_SET:
        return parse_set(parser);
    case TOKEN_OPEN_SEQUENCE:
        return parse_display(parser, NODE_SEQUENCE, TOKEN_CLOSE_SEQUENCE, "`⟩`");
    case TOKEN_OPEN_BAG:
        return parse_display(parser, NODE_BAG, TOKEN_CLOSE_BAG, "`⟧`");
    case TOKEN_OPEN_BINDING:
        return parse_binding(parser);
    case TOKEN_THETA:
        return parse_theta(parser);
    default:
        return parser_fail(parser, "an expression or a predicate");
    }
}
