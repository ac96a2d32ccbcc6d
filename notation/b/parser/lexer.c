#include "notation/b/parser/lexer.h"

#include "notation/plain_text.h"
#include "notation/tags.h"

#include <gmp.h>
#include <string.h>

/* Below the kernel's 2²⁰ bits, in either base. */
enum { MAX_DIGITS = 250000 };

typedef struct {
    Arena *arena;
    const char *at;
    const char *end;
    Place place;       /* of `at` */
    bool primes;       /* a name may end in them */
    const char *label; /* for the next token */
    GPtrArray *tags;   /* that no token has yet */
} Lexer;

static void advance_to(Lexer *lexer, const char *target)
{
    for (; lexer->at < target; lexer->at++) {
        if (*lexer->at == '\n') {
            lexer->place.line++;
            lexer->place.column = 1;
        } else if ((*lexer->at & 0xC0) != 0x80) {
            lexer->place.column++;
        }
    }
}

static bool stands_at(const Lexer *lexer, const char *at, const char *text)
{
    size_t length = strlen(text);
    return (size_t)(lexer->end - at) >= length && memcmp(at, text, length) == 0;
}

/* 0 at the end of the text, and for bytes that are not UTF-8. */
static gunichar character_at(const Lexer *lexer, const char *at)
{
    gunichar character = at < lexer->end ? g_utf8_get_char_validated(at, lexer->end - at) : 0;
    return g_unichar_validate(character) ? character : 0;
}

static void read_pragma(Lexer *lexer, const char *start, const char *end)
{
    g_autofree char *text = g_strstrip(g_utf8_make_valid(start, end - start));
    char *rest = text + strcspn(text, " \t\r\n\"");
    g_autofree char *word = g_strndup(text, (size_t)(rest - text));
    if (strcmp(word, "label") == 0 || strcmp(word, "file") == 0) {
        const char *argument = g_strstrip(g_strdelimit(rest, "\"", ' '));
        lexer->label = arena_copy(lexer->arena, argument);
    }
}

static void read_tag(Lexer *lexer, const char *end)
{
    const Tag *tag = tag_read(lexer->arena, lexer->at, (size_t)(end - lexer->at), lexer->place);
    if (tag) {
        g_ptr_array_add(lexer->tags, (void *)tag);
    }
}

/* False at a comment that never ends. */
static bool skip_blanks(Lexer *lexer)
{
    for (;;) {
        const char *at = lexer->at;
        gunichar character = character_at(lexer, at);
        if (g_unichar_isspace(character) || character == 0xFEFF || character == '\x1A') {
            at = g_utf8_next_char(at);
        } else if (stands_at(lexer, at, "//")) {
            while (at < lexer->end && *at != '\n' && *at != '\r') {
                at++;
            }
            read_tag(lexer, at);
        } else if (stands_at(lexer, at, "/*")) {
            const char *close = memmem(at + 2, (size_t)(lexer->end - at - 2), "*/", 2);
            if (!close) {
                return false;
            }
            if (at[2] == '@') {
                read_pragma(lexer, at + 3, close);
            }
            read_tag(lexer, close);
            at = close + 2;
        } else {
            return true;
        }
        advance_to(lexer, at);
    }
}

static G_GNUC_PRINTF(3, 4) void invalidate(Lexer *lexer, BToken *token, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    token->kind = BT_INVALID;
    token->text = arena_vprintf(lexer->arena, format, arguments);
    va_end(arguments);
}

static bool starts_name(gunichar character)
{
    return g_unichar_isalpha(character) || character == '_';
}

static bool continues_name(gunichar character)
{
    return starts_name(character) || g_unichar_isdigit(character) || g_unichar_ismark(character) ||
           (character >= U'₀' && character <= U'₉');
}

static const char *after_word(const Lexer *lexer, const char *at)
{
    while (continues_name(character_at(lexer, at))) {
        at = g_utf8_next_char(at);
    }
    return at;
}

/* Each of these fills the token in, and gives the end of its text. */

static const char *lex_name(Lexer *lexer, BToken *token)
{
    const char *at = after_word(lexer, lexer->at);
    while (stands_at(lexer, at, ".") && starts_name(character_at(lexer, at + 1))) {
        at = after_word(lexer, at + 1);
    }
    while (lexer->primes && stands_at(lexer, at, "'") &&
           !starts_name(character_at(lexer, at + 1))) {
        at = after_word(lexer, at + 1);
    }
    token->text = arena_text(lexer->arena, lexer->at, (size_t)(at - lexer->at));
    token->word = b_word(token->text);
    token->kind = token->word ? token->word->kind : BT_NAME;
    if (token->kind == BT_NAME && stands_at(lexer, at, "$0")) {
        token->kind = BT_BEFORE;
        at += 2;
    }
    return at;
}

static const char *lex_number(Lexer *lexer, BToken *token)
{
    bool hexadecimal = stands_at(lexer, lexer->at, "0x") && lexer->at + 2 < lexer->end &&
                       g_ascii_isxdigit(lexer->at[2]);
    const char *start = lexer->at + (hexadecimal ? 2 : 0);
    const char *at = start;
    while (at < lexer->end && (hexadecimal ? g_ascii_isxdigit(*at) : g_ascii_isdigit(*at))) {
        at++;
    }
    if (at + 1 < lexer->end && *at == '.' && g_ascii_isdigit(at[1])) {
        invalidate(lexer, token, "real numbers are not supported");
        return after_word(lexer, at + 1);
    }
    if (at - start > MAX_DIGITS) {
        invalidate(lexer, token, "this number is longer than the limit of %d digits", MAX_DIGITS);
        return at;
    }
    g_autofree char *digits = g_strndup(start, (size_t)(at - start));
    mpz_t value;
    mpz_init_set_str(value, digits, hexadecimal ? 16 : 10);
    token->kind = BT_NUMBER;
    token->text =
        mpz_get_str(ARENA_NEW(lexer->arena, char, mpz_sizeinbase(value, 10) + 2), 10, value);
    mpz_clear(value);
    return at;
}

static const char *lex_string(Lexer *lexer, BToken *token, const char *quote)
{
    static const char escapes[] = "\"'\\nrt";
    static const char meanings[] = "\"'\\\n\r\t";
    bool one_line = strlen(quote) == 1;
    g_autoptr(GString) value = g_string_new(NULL);
    const char *at = lexer->at + strlen(quote);
    for (; !stands_at(lexer, at, quote); at++) {
        if (at == lexer->end || (one_line && (*at == '\n' || *at == '\r'))) {
            invalidate(lexer, token, "this string has no closing %s", quote);
            return at;
        }
        const char *escape =
            *at == '\\' && at + 1 < lexer->end && at[1] ? strchr(escapes, at[1]) : NULL;
        if (escape) {
            g_string_append_c(value, meanings[escape - escapes]);
            at++;
        } else if (!stands_at(lexer, at, "\r\n")) {
            g_string_append_c(value, *at);
        }
    }
    token->kind = BT_STRING;
    token->text = arena_text(lexer->arena, value->str, value->len);
    if (!g_utf8_validate_len(value->str, value->len, NULL)) {
        invalidate(lexer, token, "this string is not in UTF-8");
    }
    return at + strlen(quote);
}

/* The longest symbol that comes next, or NULL. */
static const BWord *next_symbol(const Lexer *lexer)
{
    char text[B_LONGEST_SYMBOL + 1] = {0};
    size_t length = MIN((size_t)(lexer->end - lexer->at), (size_t)B_LONGEST_SYMBOL);
    memcpy(text, lexer->at, length);
    for (; length > 0; length--) {
        text[length] = '\0';
        const BWord *word = b_word(text);
        if (word) {
            return word;
        }
    }
    return NULL;
}

static const char *lex_stray(Lexer *lexer, BToken *token)
{
    gunichar character = character_at(lexer, lexer->at);
    if (character == '`') {
        const char *close = memchr(lexer->at + 1, '`', (size_t)(lexer->end - lexer->at - 1));
        invalidate(lexer, token, "names in backquotes are not supported");
        return (close ? close : lexer->at) + 1;
    }
    if (character == 0) {
        invalidate(lexer, token, "the byte 0x%02X is not text in UTF-8", (guchar)*lexer->at);
        return lexer->at + 1;
    }
    const char *after = g_utf8_next_char(lexer->at);
    if (g_unichar_isgraph(character)) {
        invalidate(lexer, token, "`%.*s` is no symbol of B%s", (int)(after - lexer->at), lexer->at,
                   plain_text_advice(character));
    } else {
        invalidate(lexer, token, "the character U+%04X is no symbol of B", character);
    }
    return after;
}

static const char *lex_token(Lexer *lexer, BToken *token)
{
    if (g_ascii_isalpha(*lexer->at)) {
        return lex_name(lexer, token);
    }
    if (g_ascii_isdigit(*lexer->at)) {
        return lex_number(lexer, token);
    }
    if (*lexer->at == '"' || stands_at(lexer, lexer->at, "'''")) {
        return lex_string(lexer, token, *lexer->at == '"' ? "\"" : "'''");
    }
    const BWord *word = next_symbol(lexer);
    if (!word) {
        return starts_name(character_at(lexer, lexer->at)) ? lex_name(lexer, token)
                                                           : lex_stray(lexer, token);
    }
    token->kind = word->kind;
    token->text = word->text;
    token->word = word;
    if (word->kind == BT_INVALID) {
        invalidate(lexer, token, "`%s` is not B: %s", word->text, b_word_advice(word->text));
    }
    return lexer->at + strlen(word->text);
}

/* A field's name is neither a definition's nor a parameter's, however it is spelt. */
static void mark_labels(GArray *tokens)
{
    g_autoptr(GArray) records = g_array_new(FALSE, FALSE, sizeof(bool)); /* for each open bracket */
    for (guint i = 1; i < tokens->len; i++) {
        BToken *token = &g_array_index(tokens, BToken, i);
        BTokenKind before = token[-1].kind;
        if (b_token_nesting(token) > 0) {
            bool record = before == BT_RECORD;
            g_array_append_val(records, record);
        } else if (b_token_nesting(token) < 0 && records->len > 0) {
            g_array_set_size(records, records->len - 1);
        } else if (token->kind == BT_NAME) {
            bool in_record = records->len > 0 && g_array_index(records, bool, records->len - 1);
            if (before == BT_QUOTE || (in_record && (before == BT_OPEN || before == BT_COMMA) &&
                                       b_token_is(token + 1, B_MEMBER))) {
                token->kind = BT_LABEL;
            }
        }
    }
}

void b_token_add_tags(Arena *arena, BToken *token, const Tags *tags)
{
    if (tags) {
        Tags *all = ARENA_NEW(arena, Tags, 1);
        *all = tags_join(arena, token->tags ? *token->tags : (Tags){0}, *tags);
        token->tags = all;
    }
}

/* Gives `token` the waiting tags that start before `line`. */
static void hand_over_tags(Lexer *lexer, BToken *token, unsigned line)
{
    guint count = 0;
    while (count < lexer->tags->len &&
           ((const Tag *)lexer->tags->pdata[count])->place.line < line) {
        count++;
    }
    if (count > 0) {
        const Tag **items = ARENA_NEW(lexer->arena, const Tag *, count);
        memcpy(items, lexer->tags->pdata, count * sizeof *items);
        b_token_add_tags(lexer->arena, token, &(Tags){items, count});
        g_ptr_array_remove_range(lexer->tags, 0, count);
    }
}

/* A tag goes with the next token. But one that ends its line after a `;` is about what that ends,
 * and one that starts the line of a branch is about that branch. */
static void place_tags(Lexer *lexer, BToken *previous, BToken *token)
{
    bool starts_line = previous && previous->place.line < token->place.line;
    if (starts_line && previous->kind == BT_SEMICOLON) {
        hand_over_tags(lexer, previous, previous->place.line + 1);
    }
    bool starts_branch = token->kind == BT_ELSE || token->kind == BT_ELSIF ||
                         token->kind == BT_WHEN || token->kind == BT_OR;
    hand_over_tags(lexer, token, token->place.line + !(starts_line && starts_branch));
}

static GArray *lex(Lexer lexer)
{
    g_autoptr(GPtrArray) tags = g_ptr_array_new();
    lexer.tags = tags;
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(BToken));
    BToken last = {.place = lexer.place};
    while (skip_blanks(&lexer) && lexer.at < lexer.end && tokens->len < B_MAX_TOKENS) {
        BToken token = {.place = lexer.place, .label = g_steal_pointer(&lexer.label)};
        advance_to(&lexer, lex_token(&lexer, &token));
        place_tags(&lexer, tokens->len > 0 ? &g_array_index(tokens, BToken, tokens->len - 1) : NULL,
                   &token);
        g_array_append_val(tokens, token);
        last.place = lexer.place;
    }
    if (lexer.at < lexer.end) {
        last.place = lexer.place;
        if (tokens->len < B_MAX_TOKENS) {
            last.text = "this comment has no closing `*/`";
        } else {
            invalidate(&lexer, &last, "the text has more words and symbols than the limit of %d",
                       B_MAX_TOKENS);
        }
    }
    last.kind = BT_END_OF_TEXT;
    hand_over_tags(&lexer, &last, UINT_MAX);
    g_array_append_val(tokens, last);
    mark_labels(tokens);
    return tokens;
}

GArray *b_lex_file(Arena *arena, const Source *source)
{
    return lex((Lexer){.arena = arena,
                       .at = source->text,
                       .end = source->text + source->length,
                       .place = {source->name, 1, 1}});
}

GArray *b_lex_formula(Arena *arena, const char *text, size_t length, Place place)
{
    return lex(
        (Lexer){.arena = arena, .at = text, .end = text + length, .place = place, .primes = true});
}

bool b_token_is(const BToken *token, BKind node)
{
    return token->word && token->word->node == node;
}

bool b_token_is_clause(const BToken *token, BClause clause)
{
    return token->kind == BT_CLAUSE && token->word->clause == clause;
}

bool b_token_opens_block(const BToken *token)
{
    return token->kind >= BT_BEGIN && token->kind <= BT_WHILE;
}

bool b_token_ends_operand(const BToken *token)
{
    return (token->kind >= BT_NAME && token->kind <= BT_STRING) || token->kind == BT_CONSTANT ||
           token->kind == BT_TILDE || token->kind == BT_END || token->kind == BT_SKIP ||
           b_token_nesting(token) < 0;
}

int b_token_nesting(const BToken *token)
{
    switch (token->kind) {
    case BT_OPEN:
    case BT_OPEN_SQUARE:
    case BT_OPEN_BRACE:
    case BT_EXPANSION:
        return 1;
    case BT_CLOSE:
    case BT_CLOSE_SQUARE:
    case BT_CLOSE_BRACE:
    case BT_EXPANSION_END:
        return -1;
    default:
        return 0;
    }
}

const BToken *b_after_names(const BToken *token)
{
    while (token->kind == BT_NAME && token[1].kind == BT_COMMA) {
        token += 2;
    }
    return token->kind == BT_NAME ? token + 1 : NULL;
}

const BToken *b_after_heading(const BToken *token)
{
    if (token->kind != BT_NAME) {
        return NULL;
    }
    if (token[1].kind != BT_OPEN) {
        return token + 1;
    }
    const BToken *close = token[2].kind == BT_CLOSE ? token + 2 : b_after_names(token + 2);
    return close && close->kind == BT_CLOSE ? close + 1 : NULL;
}
