/* The parser's place among the tokens, and the grammar of names. */
#include "notation/z/parser/parser.h"

#include "notation/z/lexer/templates.h"
#include "notation/z/parser/slips.h"

#include <string.h>

bool parser_accept(Parser *parser, TokenKind kind)
{
    bool found = parser_peek(parser) == kind;
    parser->next += found && kind != TOKEN_END;
    return found;
}

Node *parser_node(Parser *parser, NodeKind kind)
{
    return node_new(parser->arena, kind, parser->next->place, parser->next->text);
}

Node *parser_take(Parser *parser, NodeKind kind)
{
    Node *node = parser_node(parser, kind);
    node->command = parser->next->command;
    parser->next++;
    return node;
}

Node *parser_add(Parser *parser, Node *node, Node *operand)
{
    node_add(parser->arena, node, operand);
    parser_limit_depth(parser, node->depth);
    return node;
}

Node *parser_pair(Parser *parser, NodeKind kind, Place place, Node *first, Node *second)
{
    Node *node = node_new(parser->arena, kind, place, NULL);
    return parser_add(parser, parser_add(parser, node, first), second);
}

void parser_add_name(Parser *parser, Node *node, const char *name)
{
    ARENA_APPEND(parser->arena, const char *, node->names.items, node->names.count, name);
}

Node *parser_fail_at(Parser *parser, Place place, const char *format, ...)
{
    if (!parser->failed) {
        va_list arguments;
        va_start(arguments, format);
        diagnostics_report(parser->diagnostics, SEVERITY_ERROR, place, format, arguments);
        va_end(arguments);
        parser->failed = true;
    }
    return parser_node(parser, NODE_ERROR);
}

Node *parser_fail(Parser *parser, const char *wanted)
{
    const Token *token = parser->next;
    if (parser->failed) {
        return parser_node(parser, NODE_ERROR);
    }
    /* It may be why the line was taken for something else. */
    for (const Token *later = token + (token->kind != TOKEN_END);
         later->kind != TOKEN_END && later->place.line == token->place.line; later++) {
        if (later->kind == TOKEN_INVALID && token->kind != TOKEN_INVALID) {
            return parser_fail_at(parser, later->place, "%s", later->text);
        }
    }
    Slip slip = slip_at(parser->arena, token);
    if (slip.message) {
        return parser_fail_at(parser, slip.place, "%s", slip.message);
    }
    if (token->kind == TOKEN_INVALID) {
        return parser_fail_at(parser, token->place, "%s", token->text);
    }
    if (token->kind == TOKEN_END || token->kind == TOKEN_NEWLINE) {
        return parser_fail_at(parser, token->place, "expected %s before the end%s", wanted,
                              token->kind == TOKEN_END ? "" : " of the line");
    }
    return parser_fail_at(parser, token->place, "expected %s, but found `%s`%s", wanted,
                          token->text, slip_advice(token));
}

void parser_expect(Parser *parser, TokenKind kind, const char *wanted)
{
    if (!parser_accept(parser, kind)) {
        parser_fail(parser, wanted);
    }
}

bool parser_accept_separator(Parser *parser)
{
    return parser_accept(parser, TOKEN_SEMICOLON) || parser_accept(parser, TOKEN_NEWLINE);
}

bool parser_at_unmarked_line(const Parser *parser)
{
    const Token *next = parser->next;
    return !parser->failed && next->kind != TOKEN_INVALID && token_starts_operand(next) &&
           token_ends_operand(next - 1) && next[-1].place.line < next->place.line;
}

bool parser_accept_unmarked_line(Parser *parser)
{
    bool found = parser_at_unmarked_line(parser);
    if (found) {
        diagnostics_error(parser->diagnostics, parser->next->place,
                          "a `\\\\` is missing before this line: a line break alone separates "
                          "nothing");
    }
    return found;
}

bool parser_accept_declaration_separator(Parser *parser)
{
    if (parser_accept_separator(parser)) {
        return true;
    }
    bool comma = parser_peek(parser) == TOKEN_COMMA;
    if (parser->failed || !token_starts_declaration(parser->next + comma)) {
        return false;
    }
    if (!parser_accept_unmarked_line(parser)) {
        diagnostics_error(parser->diagnostics, parser->next->place,
                          "declarations are separated by `;`%s", comma ? ", not by `,`" : "");
        parser->next += comma;
    }
    return true;
}

void parser_limit_depth(Parser *parser, unsigned depth)
{
    if (depth > SYNTAX_MAX_DEPTH) {
        parser_fail_at(parser, parser->next->place, "this is nested deeper than the limit of %d",
                       SYNTAX_MAX_DEPTH);
    }
}

bool token_is_size(const Token *token)
{
    return token->kind == TOKEN_NAME && token->text[0] == '#' && token->text[1] == '\0';
}

/* ISO Z makes operators of two of the reference manual's names. */
static bool is_name_with_slot(const Token *token)
{
    return token->kind == TOKEN_NAME && token[1].kind == TOKEN_SLOT &&
           (token_is_size(token) || strcmp(token->text, "succ") == 0);
}

static bool is_word(const Token *token)
{
    return token->kind == TOKEN_OPERATOR;
}

/* The token after an operator's name, such as `_ + _`, or NULL if none starts at `token`. */
static const Token *after_template(const Token *token)
{
    if (is_name_with_slot(token)) {
        return token + 2;
    }
    bool word = is_word(token);
    size_t pieces = 0;
    for (; pieces <= TEMPLATE_MAX_PIECES && (word ? is_word(token) : token_is_slot(token));
         word = !word) {
        pieces++;
        token += token[1].kind == TOKEN_STROKE ? 2 : 1;
    }
    return pieces > 1 ? token : NULL;
}

const Token *token_after_name(const Token *token)
{
    if (token->kind == TOKEN_NAME && !is_name_with_slot(token)) {
        return token + 1;
    }
    if (token->kind != TOKEN_OPEN) {
        return after_template(token);
    }
    const Token *end = after_template(token + 1);
    return end && end->kind == TOKEN_CLOSE ? end + 1 : NULL;
}

/* name ::= NAME | template | '(' template ')'
 * An operator's decoration goes at the end of its name, where a schema's would put it. */
Node *parse_name(Parser *parser)
{
    const Token *end = parser->failed ? NULL : token_after_name(parser->next);
    if (!end) {
        return parser_fail(parser, "a name");
    }
    if (end == parser->next + 1) {
        return parser_take(parser, NODE_NAME);
    }
    Node *node = parser_node(parser, NODE_NAME);
    g_autoptr(GString) name = g_string_new(NULL);
    const char *decoration = "";
    const Token *first = parser->next + (parser->next->kind == TOKEN_OPEN);
    for (; parser->next < end; parser->next++) {
        if (parser->next->kind == TOKEN_STROKE) {
            decoration = parser->next->text;
        } else if (token_is_slot(parser->next) || is_word(parser->next)) {
            g_string_append_printf(name, "%s%s", name->len > 0 ? " " : "", parser->next->text);
        }
    }
    node->text = is_name_with_slot(first) ? first->text
                                          : arena_concatenate(parser->arena, name->str, decoration);
    return node;
}

bool token_starts_declaration(const Token *token)
{
    token = token_after_name(token);
    if (token && token->kind == TOKEN_ABBREVIATES) {
        return true;
    }
    while (token && token->kind == TOKEN_COMMA) {
        token = token_after_name(token + 1);
    }
    return token && token->kind == TOKEN_COLON;
}
