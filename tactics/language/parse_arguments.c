/* The parser's part for arguments, places and the uses of primitives. */
#include "tactics/language/parser.h"
#include "tactics/language/primitives/primitive.h"

#include <string.h>

static const Parameter *next_local(const Parser *parser)
{
    return parser->next->kind == TOKEN_WORD ? find_local(parser, parser->next->text) : NULL;
}

static bool sees_local(const Parser *parser, Kind kind)
{
    const Parameter *local = next_local(parser);
    return local && local->kind == kind;
}

bool next_is_number(const Parser *parser)
{
    return parser->next->kind == TOKEN_NUMBER || sees_local(parser, KIND_NUMBER);
}

static void bring_into_scope(Parser *parser, const char *name)
{
    Parameter local = {name, KIND_TERM};
    g_array_append_val(parser->locals, local);
}

static Argument take_token(Parser *parser, ArgumentForm form)
{
    const Token *token = parser->next++;
    return (Argument){.form = form, .place = token->place, .text = token->text};
}

static Names keep_names(Parser *parser, const GPtrArray *names)
{
    return (Names){keep_in_program(parser, names->pdata, names->len, sizeof(char *)), names->len};
}

static Place place_within(const Argument *fragment, const char *position)
{
    Place place = fragment->place;
    for (const char *next = fragment->text; next < position; next = g_utf8_next_char(next)) {
        place.line += *next == '\n';
        place.column = *next == '\n' ? 1 : place.column + 1;
    }
    return place;
}

/* Sorts the ?names of a fragment into those in scope and, if it is a pattern, new ones. */
static bool resolve_fragment(Parser *parser, Argument *fragment, bool is_pattern)
{
    g_autoptr(GPtrArray) uses = g_ptr_array_new();
    g_autoptr(GPtrArray) binds = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    size_t length = 0;
    for (const char *found = fragment->text;
         (found = lex_pattern_variable(fragment->text, found + length, &length));) {
        char *name = g_string_chunk_insert_len(parser->program->strings, found, (gssize)length);
        const Parameter *local = find_local(parser, name + 1);
        if (local ? local->kind == KIND_TACTIC : !is_pattern) {
            diagnostics_error(parser->diagnostics, place_within(fragment, found),
                              local ? "%s is a tactic, not a term"
                                    : "%s is no parameter, and no pattern binds it",
                              name);
            return false;
        }
        if (g_hash_table_add(seen, name)) {
            g_ptr_array_add(local ? uses : binds, name);
        }
    }
    fragment->uses = keep_names(parser, uses);
    fragment->binds = keep_names(parser, binds);
    return true;
}

static bool parse_fragment(Parser *parser, Argument *argument, bool is_pattern)
{
    *argument = take_token(parser, ARGUMENT_FRAGMENT);
    argument->place.column++;
    Fragment fragment = {.text = argument->text, .place = argument->place};
    return fragment_check_syntax(parser->program->specification, fragment, parser->diagnostics) &&
           resolve_fragment(parser, argument, is_pattern);
}

static bool parse_numeral(Parser *parser, uint64_t *number)
{
    if (parser->next->kind != TOKEN_NUMBER) {
        return report_expected(parser, "a number");
    }
    if (strchr(parser->next->text, '.')) {
        return report_expected(parser, "a whole number");
    }
    guint64 value = 0;
    if (!g_ascii_string_to_unsigned(parser->next->text, 10, 0, G_MAXINT32, &value, NULL)) {
        diagnostics_error(parser->diagnostics, parser->next->place, "a number may be at most %d",
                          G_MAXINT32);
        return false;
    }
    *number = value;
    parser->next++;
    return true;
}

/* number = NUMBER | LOCAL [ "-" NUMBER ] */
static bool parse_number(Parser *parser, Argument *argument)
{
    if (sees_local(parser, KIND_NUMBER)) {
        *argument = take_token(parser, ARGUMENT_LOCAL);
        return !accept_token(parser, "-") || parse_numeral(parser, &argument->number);
    }
    *argument = (Argument){.form = ARGUMENT_NUMBER, .place = parser->next->place};
    return parse_numeral(parser, &argument->number);
}

/* name = WORD | STRING | FRAGMENT | LOCAL, where a fragment is one word. Whatever is in LaTeX
 * becomes the name that it stands for, and so does x_1 where the name is known to be `of_z`. */
static bool parse_name(Parser *parser, Argument *argument, bool of_z)
{
    const Token *token = parser->next;
    bool is_z = of_z || token->kind == TOKEN_FRAGMENT || strchr(token->text, '\\');
    g_autofree char *word =
        is_z ? fragment_word(parser->program->specification, token->text) : NULL;
    if (!word && token->kind != TOKEN_WORD && token->kind != TOKEN_STRING) {
        return report_expected(parser, "a name");
    }
    *argument = take_token(parser, sees_local(parser, KIND_NAME) ? ARGUMENT_LOCAL : ARGUMENT_NAME);
    if (word && argument->form == ARGUMENT_NAME) {
        argument->text = g_string_chunk_insert(parser->program->strings, word);
    }
    return true;
}

/* term = FRAGMENT | WORD | NUMBER | LOCAL */
static bool parse_term(Parser *parser, Argument *argument)
{
    TokenKind kind = parser->next->kind;
    if (kind == TOKEN_FRAGMENT) {
        return parse_fragment(parser, argument, false);
    }
    if ((kind != TOKEN_WORD && kind != TOKEN_NUMBER) || sees_local(parser, KIND_TACTIC)) {
        return report_expected(parser, "a term");
    }
    *argument = take_token(parser, next_local(parser) ? ARGUMENT_LOCAL : ARGUMENT_FRAGMENT);
    return true;
}

bool parse_argument(Parser *parser, Kind kind, Argument *argument)
{
    switch (kind) {
    case KIND_TERM:
        return parse_term(parser, argument);
    case KIND_NAME:
        return parse_name(parser, argument, false);
    case KIND_NUMBER:
        return parse_number(parser, argument);
    default:
        *argument = (Argument){.form = ARGUMENT_TACTIC, .place = parser->next->place};
        argument->tactic = parse_tactic(parser);
        return argument->tactic != NULL;
    }
}

/* place = ( "assumption" | "conclusion" ) [ number ] [ pattern ] | pattern
 *       | ( "assumption" | "conclusion" ) number "part" number
 * pattern = FRAGMENT | LOCAL */
static bool parse_aim(Parser *parser, Aim *aim)
{
    aim->only_assumptions = accept_token(parser, "assumption");
    aim->only_conclusions = !aim->only_assumptions && accept_token(parser, "conclusion");
    bool sided = aim->only_assumptions || aim->only_conclusions;
    if (sided && next_is_number(parser) && !parse_number(parser, &aim->number)) {
        return false;
    }
    if (aim->number.form == ARGUMENT_NUMBER && aim->number.number == 0) {
        diagnostics_error(parser->diagnostics, aim->number.place, "formulas are numbered from 1");
        return false;
    }
    if (aim->number.form != ARGUMENT_BLANK && !next_local(parser) && accept_token(parser, "part")) {
        return parse_number(parser, &aim->part);
    }
    if (parser->next->kind == TOKEN_FRAGMENT) {
        return parse_fragment(parser, &aim->pattern, true);
    }
    if (sees_local(parser, KIND_TERM)) {
        return parse_term(parser, &aim->pattern);
    }
    return sided || report_expected(parser, "'assumption', 'conclusion' or a pattern");
}

static bool parse_binding_aim(Parser *parser, Aim *aim)
{
    if (!parse_aim(parser, aim)) {
        return false;
    }
    for (size_t i = 0; i < aim->pattern.binds.count; i++) {
        bring_into_scope(parser, aim->pattern.binds.items[i] + 1);
    }
    return true;
}

/* match-place = place [ "anywhere" ] [ "as" WORD ] */
bool parse_match_place(Parser *parser, Tactic *match)
{
    if (!parse_binding_aim(parser, &match->aim)) {
        return false;
    }
    match->anywhere = accept_token(parser, "anywhere");
    if (accept_token(parser, "as")) {
        if (parser->next->kind != TOKEN_WORD) {
            return report_expected(parser, "a name for what is matched");
        }
        match->name = parser->next++->text;
        bring_into_scope(parser, match->name);
    }
    return true;
}

/* A use of a primitive in the making. Each assumption that it takes as a fact is found by a match
 * around it, which gives the outcomes. */
typedef struct {
    const Tactic *whole;
    const Tactic **hole;
} Wrapping;

/* fact = "assumption" [ number ] [ pattern ] | FRAGMENT | LOCAL | name */
static bool parse_fact(Parser *parser, Argument *argument, Wrapping *wrapping)
{
    if (parser->next->kind == TOKEN_FRAGMENT || sees_local(parser, KIND_TERM)) {
        return parse_term(parser, argument);
    }
    if (!next_is(parser, "assumption")) {
        return parse_name(parser, argument, false);
    }
    Place place = parser->next->place;
    Tactic *match = new_tactic(parser, TACTIC_MATCH, place);
    g_autofree char *hidden = g_strdup_printf("assumption at %u:%u", place.line, place.column);
    match->name = g_string_chunk_insert(parser->program->strings, hidden);
    *argument = (Argument){.form = ARGUMENT_LOCAL, .place = place, .text = match->name};
    *wrapping->hole = match;
    wrapping->hole = &match->first;
    return parse_binding_aim(parser, &match->aim);
}

static bool parse_item(Parser *parser, Takes takes, Argument *argument, Wrapping *wrapping)
{
    if (takes == TAKES_VALUES && next_is(parser, "_")) {
        *argument = take_token(parser, ARGUMENT_BLANK);
        return true;
    }
    if (takes == TAKES_FACTS) {
        return parse_fact(parser, argument, wrapping);
    }
    bool is_term = takes == TAKES_TERMS || takes == TAKES_VALUES;
    return is_term ? parse_term(parser, argument)
                   : parse_name(parser, argument, takes == TAKES_DEFINITIONS);
}

static bool misuse(Parser *parser, const Primitive *primitive)
{
    diagnostics_error(parser->diagnostics, parser->next->place, "'%s' is written: %s",
                      primitive->name, primitive->usage);
    return false;
}

static bool sees_item(const Parser *parser)
{
    TokenKind kind = parser->next->kind;
    return (kind != TOKEN_END && kind != TOKEN_MARK) || next_is(parser, "_");
}

/* items = [ item { "," item } ] */
static bool parse_items(Parser *parser, const Primitive *primitive, Slot slot, Arguments *arguments,
                        Wrapping *wrapping)
{
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Argument));
    if (slot.takes == TAKES_NOTHING || (slot.optional && !sees_item(parser))) {
        return true;
    }
    do {
        Argument item = {0};
        if (!sees_item(parser)) {
            return misuse(parser, primitive);
        }
        if (!parse_item(parser, slot.takes, &item, wrapping)) {
            return false;
        }
        g_array_append_val(items, item);
    } while (slot.many && accept_token(parser, ","));
    *arguments =
        (Arguments){keep_in_program(parser, items->data, items->len, sizeof(Argument)), items->len};
    return true;
}

static unsigned parse_modifier(Parser *parser, const Primitive *primitive)
{
    for (const ModifierWord *known = modifier_words; known->word; known++) {
        if ((primitive->modifiers & known->modifier) && accept_token(parser, known->word)) {
            return known->modifier;
        }
    }
    return 0;
}

/* The tokens from `first` up to the next one, on one line and with no comments. */
static const char *label_from(Parser *parser, const Token *first)
{
    g_autoptr(GString) label = g_string_new(NULL);
    for (const Token *token = first; token < parser->next; token++) {
        bool apart = token > first && token[-1].end < token->start;
        for (const char *next = token->start; next < token->end; next++) {
            if (g_ascii_isspace(*next) || g_ascii_iscntrl(*next)) {
                apart = true;
                continue;
            }
            g_string_append(label, apart ? " " : "");
            g_string_append_c(label, *next);
            apart = false;
        }
    }
    return g_string_chunk_insert(parser->program->strings, label->str);
}

/* use = WORD { MODIFIER } items [ "with" items ] [ "at" place ] */
static bool parse_use(Parser *parser, Tactic *use, Wrapping *wrapping)
{
    const Primitive *primitive = use->primitive;
    for (unsigned modifier = 0; (modifier = parse_modifier(parser, primitive));) {
        use->modifiers |= modifier;
    }
    if (!parse_items(parser, primitive, primitive->arguments, &use->arguments, wrapping)) {
        return false;
    }
    if (primitive->with.takes != TAKES_NOTHING && accept_token(parser, "with") &&
        !parse_items(parser, primitive, primitive->with, &use->with, wrapping)) {
        return false;
    }
    bool aimed = primitive->span != SPAN_GOAL && accept_token(parser, "at");
    if (aimed && !parse_aim(parser, &use->aim)) {
        return false;
    }
    if (next_is(parser, "with") || next_is(parser, "at") ||
        (primitive->needs_object && !aimed && use->arguments.count == 0)) {
        return misuse(parser, primitive);
    }
    if (sees_item(parser)) {
        diagnostics_error(parser->diagnostics, parser->next->place,
                          "a ';' may be missing here; '%s' is written: %s", primitive->name,
                          primitive->usage);
        return false;
    }
    return true;
}

const Tactic *parse_primitive(Parser *parser, const Primitive *primitive)
{
    const Token *first = parser->next++;
    guint outer_locals = parser->locals->len;
    Tactic *use = new_tactic(parser, TACTIC_PRIMITIVE, first->place);
    use->primitive = primitive;
    Wrapping wrapping = {.hole = &wrapping.whole};
    if (!parse_use(parser, use, &wrapping)) {
        return NULL;
    }
    g_array_set_size(parser->locals, outer_locals);
    use->label = label_from(parser, first);
    g_ptr_array_add(parser->program->primitives, use);
    *wrapping.hole = use;
    return wrapping.whole;
}
