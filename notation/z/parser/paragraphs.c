/* The grammar of paragraphs, and recovery from syntax errors. */
#include "notation/z/lexer/brackets.h"
#include "notation/z/parser/parser.h"

#include <string.h>

static bool ends_part(const Token *token)
{
    return token->kind == TOKEN_WHERE || token->kind == TOKEN_END;
}

static bool ends_line(const Token *token)
{
    return token->kind == TOKEN_NEWLINE || token->kind == TOKEN_SEMICOLON || ends_part(token);
}

/* How many tokens after a faulty line a spot is still taken for that of a binder in the line. */
enum { SPOT_MAX_DISTANCE = 200 };

/* Skips what is left of the faulty line that began at `start`. A break inside brackets, or between
 * a binder and its spot, does not end it, and a semicolon does only before a declaration. */
static void recover(Parser *parser, const Token *start, bool declaring)
{
    size_t binders = 0;
    const Token *first_break = NULL;
    const Token *token = start;
    for (; !ends_part(token) && !(first_break && token - first_break > SPOT_MAX_DISTANCE);
         token = token_after_group(token)) {
        binders += token_is_binder(token) && token->kind != TOKEN_MU;
        binders -= token->kind == TOKEN_SPOT && binders > 0;
        bool separates =
            token->kind == TOKEN_NEWLINE || (token->kind == TOKEN_SEMICOLON && declaring);
        if (binders == 0) {
            first_break = NULL;
        }
        if (separates && token >= parser->next) {
            if (binders == 0) {
                break;
            }
            first_break = first_break ? first_break : token;
        }
    }
    parser->next = first_break ? first_break : MAX(token, parser->next);
    parser->failed = false;
}

/* Ends the line that began at `start` and holds `node`, which after an error becomes NODE_ERROR. */
static Node *finish_line(Parser *parser, const Token *start, Node *node)
{
    if (!ends_line(parser->next) && !parser_at_unmarked_line(parser)) {
        parser_fail(parser, "an operator or the end of the line");
    }
    if (!parser->failed) {
        return node;
    }
    recover(parser, start, false);
    return node_new(parser->arena, NODE_ERROR, node->place, NULL);
}

static bool accept_line_end(Parser *parser)
{
    return parser_accept_separator(parser) || parser_accept_unmarked_line(parser);
}

static Node *parse_whole_line(Parser *parser)
{
    const Token *start = parser->next;
    return finish_line(parser, start, parse_line(parser));
}

/* The token after `[A, B]`, or NULL if that does not start at `token`. */
static const Token *after_formals(const Token *token)
{
    if (token->kind != TOKEN_OPEN_SQUARE) {
        return NULL;
    }
    do {
        if (token[1].kind != TOKEN_NAME) {
            return NULL;
        }
        token += 2;
    } while (token->kind == TOKEN_COMMA);
    return token->kind == TOKEN_CLOSE_SQUARE ? token + 1 : NULL;
}

/* formals ::= ['[' NAME {',' NAME} ']'] */
static Nodes parse_formals(Parser *parser)
{
    Nodes formals = {0};
    const Token *end = parser->failed ? NULL : after_formals(parser->next);
    while (end && ++parser->next < end) {
        ARENA_APPEND(parser->arena, Node *, formals.items, formals.count, parse_name(parser));
    }
    return formals;
}

/* The names of a list such as `[A B]`, `[A,]` or `[A, B` that is faulty, which is reported. Gives
 * none if no such list is next, or if it must be a line by itself and is not. */
static Nodes parse_faulty_names(Parser *parser, bool alone)
{
    Nodes names = {0};
    const Token *opener = parser->next;
    if (parser_peek(parser) != TOKEN_OPEN_SQUARE || after_formals(opener)) {
        return names;
    }
    const Token *end = opener + 1;
    for (; end->kind == TOKEN_NAME || end->kind == TOKEN_COMMA; end++) {
        if (end->kind == TOKEN_NAME) {
            ARENA_APPEND(parser->arena, Node *, names.items, names.count,
                         node_new(parser->arena, NODE_NAME, end->place, end->text));
        }
    }
    bool closed = end->kind == TOKEN_CLOSE_SQUARE;
    if (names.count == 0 || (!ends_line(end + closed) && (alone || !closed))) {
        return (Nodes){0};
    }
    diagnostics_error(parser->diagnostics, opener->place,
                      closed ? "expected names with one comma between each two"
                             : "this `[` is never closed");
    parser->next = end + closed;
    return names;
}

/* The formals at the head of a box, where nothing else can start with `[` and a name. */
static Nodes parse_box_formals(Parser *parser)
{
    Nodes faulty = parse_faulty_names(parser, false);
    return faulty.count > 0 ? faulty : parse_formals(parser);
}

static bool accept_second_where(Parser *parser)
{
    Place place = parser->next->place;
    bool found = parser_accept(parser, TOKEN_WHERE);
    if (found) {
        diagnostics_error(parser->diagnostics, place,
                          "a box has only one `\\where`: predicates are separated by `\\\\`");
    }
    return found && parser_peek(parser) != TOKEN_END;
}

static bool where_follows(const Token *token)
{
    while (!ends_part(token)) {
        token++;
    }
    return token->kind == TOKEN_WHERE;
}

/* Reads a line of a box's upper part. Gives true, and leaves it unread, if it turns out to be the
 * first predicate of a box that lacks its \where. */
static bool parse_box_declaration(Parser *parser, SchemaText *text, bool has_where)
{
    const Token *start = parser->next;
    parse_declaration(parser, text);
    Declaration *last = &text->declarations[text->count - 1];
    bool predicate = !parser->failed && node_is_predicate(last->expression);
    if (predicate) {
        parser_fail_at(parser, last->expression->place, "expected %s, but this is a predicate: %s",
                       last->kind == DECLARE_INCLUDED ? "a declaration" : "an expression",
                       has_where ? "predicates go after `\\where`, and `x : S` declares a variable"
                                 : "is a `\\where` missing?");
    }
    if (predicate && !has_where && last->kind == DECLARE_INCLUDED) {
        text->count--;
        parser->next = start;
        parser->failed = false;
        return true;
    }
    if (parser_peek(parser) == TOKEN_BAR) {
        parser_fail_at(parser, parser->next->place,
                       "a box has `\\where` before its predicates, not `|`");
    }
    const Token *next = parser->next + (parser->next->kind == TOKEN_COMMA);
    if (!ends_line(parser->next) && !parser_at_unmarked_line(parser) &&
        !token_starts_declaration(next)) {
        parser_fail(parser, "an operator or the end of the line");
    }
    if (parser->failed) {
        last->expression = node_new(parser->arena, NODE_ERROR, last->expression->place, NULL);
        recover(parser, start, true);
    }
    return false;
}

/* box ::= [declaration {separator declaration}] ['\where' [predicate {separator predicate}]] */
static Node *parse_box(Parser *parser, Place place)
{
    Node *node = node_new(parser->arena, NODE_SCHEMA, place, NULL);
    SchemaText *text = node->scope = ARENA_NEW(parser->arena, SchemaText, 1);
    parser_accept(parser, TOKEN_NEWLINE);
    bool has_where = where_follows(parser->next);
    bool at_predicates = false;
    for (bool more = !ends_line(parser->next); more;) {
        at_predicates = parse_box_declaration(parser, text, has_where);
        more = !at_predicates &&
               (parser_accept_declaration_separator(parser) || parser_accept_unmarked_line(parser));
    }
    if (at_predicates || (parser_accept(parser, TOKEN_WHERE) && parser_peek(parser) != TOKEN_END)) {
        text->constraint = node_new(parser->arena, NODE_AND, parser->next->place, NULL);
        do {
            node_add(parser->arena, text->constraint, parse_whole_line(parser));
        } while (accept_line_end(parser) || accept_second_where(parser));
    }
    return node;
}

/* branch ::= name ['⟪' expression '⟫'] */
static void parse_branch(Parser *parser, Node *branches)
{
    Node *branch = parse_name(parser);
    if (branch->kind != NODE_NAME) {
        return;
    }
    const Token *next = parser->next;
    if (parser_accept(parser, TOKEN_OPEN_DATA)) {
        Node *domain = parse_formula(parser, LEVEL_LOWEST);
        parser_expect(parser, TOKEN_CLOSE_DATA, "`⟫` (\\rdata)");
        node_add(parser->arena, branch, parser->failed ? parser_node(parser, NODE_ERROR) : domain);
    } else if ((next->partner > 0 || *next->text == '<') && !parser_at_unmarked_line(parser)) {
        node_add(parser->arena, branch,
                 parser_fail_at(
                     parser, next->place,
                     "a constructor's domain stands between `⟪` (\\ldata) and `⟫` (\\rdata)"));
    }
    node_add(parser->arena, branches, branch);
}

/* Adds the names of the branches from `token` to `end`, which an error has left unread. */
static void salvage_branches(Parser *parser, Node *branches, const Token *token, const Token *end)
{
    for (; token < end; token = token_after_group(token)) {
        const Token *name = token + 1;
        if ((token->kind == TOKEN_BAR || token->kind == TOKEN_COMMA) && name->kind == TOKEN_NAME) {
            Node *branch = node_new(parser->arena, NODE_NAME, name->place, name->text);
            if (name + 1 < end && name[1].kind != TOKEN_BAR && name[1].kind != TOKEN_COMMA) {
                node_add(parser->arena, branch, parser_node(parser, NODE_ERROR));
            }
            node_add(parser->arena, branches, branch);
        }
    }
}

/* The name of the free type that & joins to the one just read, or NULL. ISO Z's LaTeX has a bare &
 * for it, which elsewhere only aligns and so leaves no token. */
static const Token *joined_free_type(const Parser *parser)
{
    if (parser_peek(parser) == TOKEN_AMPERSAND) {
        return parser->next + 1;
    }
    const Token *name = parser->next + (parser->next->kind == TOKEN_NEWLINE);
    if (parser->failed || name->kind != TOKEN_NAME || name[1].kind != TOKEN_BRANCHES) {
        return NULL;
    }
    const char *gap = parser->next[-1].source;
    return memchr(gap, '&', (size_t)(name->source - gap)) ? name : NULL;
}

/* branches ::= branch {'|' branch} */
static Node *parse_branches(Parser *parser)
{
    Node *branches = node_new(parser->arena, NODE_TUPLE, parser->next->place, NULL);
    const Token *last = NULL;
    do {
        last = parser->next;
        parse_branch(parser, branches);
    } while (parser_accept(parser, TOKEN_BAR));
    if (parser_peek(parser) == TOKEN_COMMA) {
        parser_fail_at(parser, parser->next->place, "branches are separated by `|`, not by `,`");
    }
    if (!joined_free_type(parser) && finish_line(parser, last, branches) != branches) {
        salvage_branches(parser, branches, last, parser->next);
    }
    return branches;
}

/* free types ::= NAME '::=' branches {'&' NAME '::=' branches}, after the first sign */
static void parse_free_types(Parser *parser, Paragraph *paragraph)
{
    for (;;) {
        paragraph->kind = PARAGRAPH_FREE_TYPE;
        paragraph->body = parse_branches(parser);
        const Token *start = joined_free_type(parser);
        if (!start) {
            return;
        }
        parser->next = start;
        Node *name = parse_name(parser);
        parser_expect(parser, TOKEN_BRANCHES, "`::=`");
        if (parser->failed) {
            recover(parser, start, false);
            return;
        }
        paragraph = paragraph->partner = ARENA_NEW(parser->arena, Paragraph, 1);
        *paragraph = (Paragraph){.place = name->place, .name = name->text};
    }
}

/* Whether `node`, read as an expression, is a name with formals: S, S[X], seq X or X ↔ Y. */
static bool is_definable(const Node *node)
{
    for (size_t i = 0; i < node->operands.count; i++) {
        const Node *formal = node_operand(node, i);
        if (formal->kind != NODE_NAME || formal->operands.count > 0) {
            return false;
        }
    }
    return node->kind == NODE_NAME;
}

/* Whether the line at `token` is some paragraph other than a predicate. */
static bool starts_paragraph(const Token *token)
{
    if (after_formals(token) && ends_line(after_formals(token))) {
        return true;
    }
    for (; !ends_line(token) && !token_is_binder(token); token = token_after_group(token)) {
        if (token->kind == TOKEN_ABBREVIATES || token->kind == TOKEN_DEFINES ||
            token->kind == TOKEN_BRANCHES || token->kind == TOKEN_TURNSTILE ||
            token->kind == TOKEN_TEMPLATE || token->kind == TOKEN_LABEL) {
            return true;
        }
    }
    return false;
}

/* conjecture ::= predicate {separator predicate}, after any turnstile
 * As in ISO Z it takes all the lines that it can: left over, they would be axioms. */
static void parse_conjecture(Parser *parser, Paragraph *paragraph, bool alone)
{
    paragraph->kind = PARAGRAPH_CONJECTURE;
    Node *lines = node_new(parser->arena, NODE_AND, parser->next->place, NULL);
    do {
        node_add(parser->arena, lines, parse_whole_line(parser));
    } while (!ends_part(parser->next) &&
             (alone || !starts_paragraph(parser->next + ends_line(parser->next))) &&
             accept_line_end(parser));
    paragraph->body = lines->operands.count == 1 ? node_operand(lines, 0) : lines;
}

/* Whether `a |` or `a ⟪` comes after the sign at `token`, which then can only be meant as ::=. */
static bool precedes_branches(const Token *token)
{
    bool sign = token->kind == TOKEN_EQUAL || token->kind == TOKEN_ABBREVIATES ||
                token->kind == TOKEN_DEFINES || token->kind == TOKEN_BECOMES;
    return sign && token[1].kind == TOKEN_NAME &&
           (token[2].kind == TOKEN_BAR || token[2].kind == TOKEN_OPEN_DATA);
}

/* abbreviation ::= ('==' | '≙') formula */
static void parse_abbreviation(Parser *parser, Paragraph *paragraph)
{
    const Token *sign = parser->next++;
    if (sign->kind == TOKEN_BECOMES) {
        diagnostics_error(parser->diagnostics, sign->place,
                          "a definition is written with `==`, not `:=`");
    }
    parser->after_defs = sign->kind == TOKEN_DEFINES;
    paragraph->kind = parser->after_defs ? PARAGRAPH_SCHEMA : PARAGRAPH_ABBREVIATION;
    paragraph->body = parse_whole_line(parser);
    parser->after_defs = false;
}

/* definition ::= name formals (abbreviation | '⊢?' conjecture) | predicate */
static void parse_definition(Parser *parser, Paragraph *paragraph)
{
    const Token *start = parser->next;
    Node *left = parse_line(parser);
    TokenKind sign = parser_peek(parser);
    bool defines = sign == TOKEN_ABBREVIATES || sign == TOKEN_DEFINES || sign == TOKEN_BECOMES;
    if ((defines || sign == TOKEN_TURNSTILE) && is_definable(left) &&
        !(sign == TOKEN_TURNSTILE && parser_at_unmarked_line(parser))) {
        paragraph->name = left->text;
        paragraph->formals = left->operands;
        if (parser_accept(parser, TOKEN_TURNSTILE)) {
            parse_conjecture(parser, paragraph, false);
        } else {
            parse_abbreviation(parser, paragraph);
        }
        return;
    }
    if (defines && left->kind == NODE_APPLY) {
        parser_fail_at(parser, parser->next->place,
                       "only a name, with any generic parameters, can be defined: write a function "
                       "with `λ` or in an axdef box, and declare an operator first");
    } else if (sign == TOKEN_BRANCHES) {
        parser_fail_at(parser, parser->next->place,
                       "only a plain name can stand before `::=`: a free type is not generic");
    }
    paragraph->kind = PARAGRAPH_CONSTRAINT;
    paragraph->body = finish_line(parser, start, left);
}

/* item ::= formals '⊢?' conjecture | '[' NAME {',' NAME} ']' | free types | definition */
static void parse_item(Parser *parser, Paragraph *paragraph)
{
    const Token *start = parser->next;
    Nodes names = parse_faulty_names(parser, true);
    names = names.count > 0 ? names : parse_formals(parser);
    if (parser_accept(parser, TOKEN_TURNSTILE)) {
        paragraph->formals = names;
        parse_conjecture(parser, paragraph, false);
    } else if (names.count > 0) {
        paragraph->kind = PARAGRAPH_GIVEN;
        paragraph->body = node_new(parser->arena, NODE_TUPLE, paragraph->place, NULL);
        paragraph->body->operands = names;
        finish_line(parser, start, paragraph->body);
    } else if (start->kind == TOKEN_NAME &&
               (start[1].kind == TOKEN_BRANCHES || precedes_branches(start + 1))) {
        if (start[1].kind != TOKEN_BRANCHES) {
            diagnostics_error(parser->diagnostics, start[1].place,
                              "a free type is defined with `::=`, not `%s`", start[1].text);
        }
        paragraph->name = start->text;
        parser->next += 2;
        parse_free_types(parser, paragraph);
    } else {
        parse_definition(parser, paragraph);
    }
}

/* Passes over operator templates, which took effect as they were lexed. */
static void skip_templates(Parser *parser)
{
    while (parser_peek(parser) == TOKEN_TEMPLATE) {
        while (!ends_part(parser->next) && !parser_accept(parser, TOKEN_CLOSE)) {
            parser->next++;
        }
        parser_accept_separator(parser);
    }
}

/* theorem ::= formals ['⊢?'] conjecture */
static void parse_theorem(Parser *parser, Paragraph *paragraph)
{
    paragraph->formals = parse_formals(parser);
    parser_accept(parser, TOKEN_NEWLINE);
    paragraph->open = !parser_accept(parser, TOKEN_TURNSTILE);
    parse_conjecture(parser, paragraph, true);
}

/* Reports and passes over the rest of a title such as `Add-Book`. */
static void skip_hyphenated_words(Parser *parser)
{
    const Token *start = parser->next;
    while (*parser->next->source == '-' && parser->next[1].kind == TOKEN_NAME) {
        parser->next += 2;
    }
    if (parser->next > start) {
        diagnostics_error(parser->diagnostics, start->place,
                          "a name has no hyphen: join its words with `\\_`");
    }
}

/* schema ::= NAME formals box */
static void parse_schema_box(Parser *parser, Paragraph *paragraph)
{
    if (token_starts_declaration(parser->next)) {
        parser_fail_at(parser, paragraph->place,
                       "a schema box needs a name: `\\begin{schema}{Name}`");
    }
    Node *name = parse_name(parser);
    if (parser->failed) {
        paragraph->kind = PARAGRAPH_CONSTRAINT;
        paragraph->body = name;
        return;
    }
    paragraph->kind = PARAGRAPH_SCHEMA;
    paragraph->name = name->text;
    skip_hyphenated_words(parser);
    paragraph->formals = parse_box_formals(parser);
    paragraph->body = parse_box(parser, paragraph->place);
}

bool parse_paragraph(Parser *parser, const Box *box, Paragraph *paragraph)
{
    parser->in_section = box->in_section;
    if (box->kind == BOX_PLAIN) {
        skip_templates(parser);
    }
    bool first = parser->next == box->tokens;
    if (parser_peek(parser) == TOKEN_END && (!first || box->kind == BOX_PLAIN || parser->failed)) {
        return false;
    }
    *paragraph = (Paragraph){
        .place = first ? box->place : parser->next->place, .name = box->title, .usage = box->usage};
    switch (box->kind) {
    case BOX_PLAIN:
        parse_item(parser, paragraph);
        if (accept_line_end(parser)) {
            return true;
        }
        break;
    case BOX_THEOREM:
        parse_theorem(parser, paragraph);
        break;
    case BOX_SCHEMA:
        parse_schema_box(parser, paragraph);
        break;
    case BOX_AXIOMATIC:
    case BOX_GENERIC:
        paragraph->kind = PARAGRAPH_AXIOMATIC;
        paragraph->formals = parse_box_formals(parser);
        paragraph->body = parse_box(parser, paragraph->place);
        break;
    }
    if (paragraph->body->kind != NODE_ERROR || parser_peek(parser) == TOKEN_WHERE) {
        parser_expect(parser, TOKEN_END, "the end of the paragraph");
    }
    parser->failed = true; /* nothing more is to be read from this box */
    return true;
}
