#include "cli/oracle/cells/literal.h"

#include <string.h>

typedef struct {
    const Kernel *kernel;
    const Spelling *spelling;
    const char *text;
    const char *at;
    const char *end; /* of the latest token */
    GArray *literals;
    unsigned depth;
    bool is_too_deep;
} Parser;

const Spelling *literal_spelling(const Kernel *kernel)
{
    static const Spelling spellings[] = {
        [NOTATION_Z] =
            {{{0}, {"{", "}"}, {"⟨", "⟩"}, {"(", ")"}, {"⦉", "⦊"}}, "==", "↦", "∅", false},
        [NOTATION_B] =
            {{{0}, {"{", "}"}, {"[", "]"}, {"(", ")"}, {"rec(", ")"}}, ":", "|->", "{}", true},
    };
    return &spellings[notation_of(kernel)];
}

bool literal_is_string_type(const Kernel *kernel, const Type *type)
{
    return type->free && type->free->constructors[0]->domain && notation_of(kernel) == NOTATION_B;
}

void literal_append_string(GString *out, const char *text)
{
    if (*text == '"') {
        g_string_append(out, text);
        return;
    }
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "\\", "\\\\", 0);
    g_string_replace(escaped, "\"", "\\\"", 0);
    g_string_replace(escaped, "\n", "\\n", 0);
    g_string_replace(escaped, "\r", "\\r", 0);
    g_string_append_printf(out, "\"%s\"", escaped->str);
}

static bool is_ascii(char byte)
{
    return (unsigned char)byte <= 0x7F;
}

size_t literal_word_length(const char *text)
{
    const char *at = text;
    for (;;) {
        if (g_ascii_isalnum(*at) || *at == '_') {
            at++;
        } else if (!is_ascii(*at) && (g_unichar_isalnum(g_utf8_get_char(at)) ||
                                      g_unichar_ismark(g_utf8_get_char(at)))) {
            at = g_utf8_next_char(at);
        } else {
            return (size_t)(at - text);
        }
    }
}

/* With its quotes; 0 if it has no end. */
static size_t string_length(const char *text)
{
    const char *at = text + 1;
    while (*at && *at != '"') {
        at += *at == '\\' && at[1] ? 2 : 1;
    }
    return *at ? (size_t)(at + 1 - text) : 0;
}

static size_t atom_length(const char *text)
{
    size_t length = *text == '-' || *text == '+' ? 1 : 0;
    length = !is_ascii(*text) && g_str_has_prefix(text, "−") ? strlen("−") : length;
    size_t word = literal_word_length(text + length);
    if (word == 0) {
        return 0;
    }
    length += word;
    while (text[length] && strchr("-+./@", text[length]) &&
           (word = literal_word_length(text + length + 1)) > 0) {
        length += 1 + word;
    }
    return length;
}

static void advance(Parser *parser, size_t length)
{
    const char *at = parser->end = parser->at + length;
    while (is_ascii(*at) ? g_ascii_isspace(*at) : g_unichar_isspace(g_utf8_get_char(at))) {
        at = g_utf8_next_char(at);
    }
    parser->at = at;
}

static bool accept(Parser *parser, const char *token)
{
    if (*parser->at != *token || strncmp(parser->at, token, strlen(token)) != 0) {
        return false;
    }
    advance(parser, strlen(token));
    return true;
}

static Phrase *literal_at(const Parser *parser, uint32_t place)
{
    return &g_array_index(parser->literals, Phrase, place);
}

/* A literal that runs from `start` to the latest token. */
static uint32_t add(Parser *parser, LiteralKind kind, const char *start, uint32_t first,
                    uint32_t count)
{
    Phrase literal = {
        kind, (uint32_t)(start - parser->text), (uint32_t)(parser->end - start), count, first, 0,
    };
    g_array_append_val(parser->literals, literal);
    return parser->literals->len - 1;
}

static uint32_t add_pair(Parser *parser, LiteralKind kind, const char *start, uint32_t first,
                         uint32_t second)
{
    if (!second) {
        return 0;
    }
    literal_at(parser, first)->next = second;
    return add(parser, kind, start, first, 2);
}

/* Each of these gives the place of what it has read, or 0. */

static uint32_t parse_value(Parser *parser);

static uint32_t parse_atom(Parser *parser)
{
    const char *start = parser->at;
    bool is_string = *start == '"' && notation_of(parser->kernel) == NOTATION_B;
    size_t length = is_string ? string_length(start) : atom_length(start);
    advance(parser, length);
    return length > 0 ? add(parser, LITERAL_ATOM, start, 0, 0) : 0;
}

static uint32_t parse_parts(Parser *parser, LiteralKind kind, const char *start)
{
    const Spelling *spelling = parser->spelling;
    uint32_t first = 0;
    uint32_t last = 0;
    uint32_t count = 0;
    bool has_fields = kind == LITERAL_BINDING;
    while ((has_fields && count % 2 == 1) || !accept(parser, spelling->brackets[kind].closing)) {
        if (count > 0 &&
            !accept(parser, has_fields && count % 2 == 1 ? spelling->field_sign : ",")) {
            return 0;
        }
        uint32_t part = has_fields && count % 2 == 0 ? parse_atom(parser) : parse_value(parser);
        if (!part) {
            return 0;
        }
        if (kind == LITERAL_TUPLE && count == 2 && spelling->only_pairs) {
            first = last = add(parser, kind, start, first, count);
            count = 1;
        }
        *(last ? &literal_at(parser, last)->next : &first) = part;
        last = part;
        count++;
    }
    bool only_groups = kind == LITERAL_TUPLE && count <= 1;
    return only_groups ? first : add(parser, kind, start, first, count);
}

static uint32_t parse_primary(Parser *parser)
{
    const char *start = parser->at;
    const Brackets *brackets = parser->spelling->brackets;
    if (g_ascii_isalnum(*start) && *start != *brackets[LITERAL_BINDING].opening) {
        return parse_atom(parser);
    }
    for (LiteralKind kind = LITERAL_SET; kind <= LITERAL_BINDING; kind++) {
        if (accept(parser, brackets[kind].opening)) {
            parser->is_too_deep = ++parser->depth > LITERAL_MAX_DEPTH;
            uint32_t whole = parser->is_too_deep ? 0 : parse_parts(parser, kind, start);
            parser->depth--;
            return whole;
        }
    }
    return accept(parser, "∅") ? add(parser, LITERAL_SET, start, 0, 0) : parse_atom(parser);
}

/* Whether the atom just read is a constructor with an argument after it. */
static bool is_applied(const Parser *parser, const Phrase *atom)
{
    if (atom->kind != LITERAL_ATOM || strchr(",})]|", *parser->at) ||
        g_ascii_isdigit(parser->text[atom->start])) {
        return false;
    }
    static const char *const endings[] = {"↦", "⟩", "⦊"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        if (g_str_has_prefix(parser->at, endings[i])) {
            return false;
        }
    }
    g_autofree char *word = g_strndup(parser->text + atom->start, atom->length);
    const Symbol *symbol = theory_symbol(parser->kernel, word);
    return symbol && symbol->kind == SYMBOL_CONSTRUCTOR && symbol->domain;
}

static uint32_t parse_applied(Parser *parser)
{
    const char *start = parser->at;
    uint32_t head = parse_primary(parser);
    if (!head || !is_applied(parser, literal_at(parser, head))) {
        return head;
    }
    return add_pair(parser, LITERAL_APPLIED, start, head, parse_primary(parser));
}

static uint32_t parse_value(Parser *parser)
{
    const char *start = parser->at;
    uint32_t value = parse_applied(parser);
    while (value && (accept(parser, "↦") || accept(parser, "|->"))) {
        value = add_pair(parser, LITERAL_TUPLE, start, value, parse_applied(parser));
    }
    return value;
}

Parsed literal_parse(const Kernel *kernel, const Spelling *spelling, const char *text,
                     GArray *literals, uint32_t *whole)
{
    Parser parser = {kernel, spelling, text, text, text, literals, 0, false};
    g_array_set_size(literals, 1);
    advance(&parser, 0);
    *whole = parse_value(&parser);
    if (parser.is_too_deep) {
        return PARSED_TOO_DEEP;
    }
    return *whole && *parser.at == '\0' ? PARSED_LITERAL : PARSED_OTHER;
}
