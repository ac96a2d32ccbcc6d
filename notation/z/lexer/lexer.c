#include "notation/z/lexer/lexer.h"

#include "notation/z/document/anchors.h"

#include <string.h>

/* No symbol is longer than this many bytes. */
enum { SYMBOL_MAX_BYTES = 12 };

/* What a token is, without where it is. It is small enough to be returned in registers. */
typedef struct {
    TokenKind kind;
    bool command;
    bool is_word;
    union {
        const Word *word;
        const char *text;
    };
} Lexeme;

static bool is_ascii(char byte)
{
    return (byte & 0x80) == 0;
}

/* The character at `at`, or 0 if the bytes there are not UTF-8. */
static inline gunichar character_at(const char *at)
{
    if (is_ascii(*at)) {
        return (gunichar)*at;
    }
    gunichar character = g_utf8_get_char_validated(at, -1);
    return g_unichar_validate(character) ? character : 0;
}

static size_t character_length(const char *at)
{
    return (size_t)(g_utf8_next_char(at) - at);
}

static size_t count_digits(const char *at)
{
    size_t digits = 0;
    while (g_ascii_isdigit(at[digits])) {
        digits++;
    }
    return digits;
}

static inline bool is_letter(const char *at)
{
    return is_ascii(*at) ? g_ascii_isalpha(*at) : g_unichar_isalpha(character_at(at));
}

static void spell(Lexer *lexer, const char *text)
{
    lexer->spelling->len = 0;
    lexer->spelling->str[0] = '\0';
    for (; *text; text++) {
        g_string_append_c(lexer->spelling, *text);
    }
}

/* Moves the next `bytes`, which are all on this line, to the spelling. */
static inline void take(Lexer *lexer, size_t bytes)
{
    const char *end = lexer->at + bytes;
    unsigned characters = 0;
    for (const char *at = lexer->at; at < end; at++) {
        g_string_append_c(lexer->spelling, *at);
        characters += (*at & 0xC0) != 0x80;
    }
    lexer->at = end;
    lexer->place.column += characters;
}

static const Word *spelt_word(const Lexer *lexer)
{
    return vocabulary_find(lexer->vocabulary, lexer->spelling->str);
}

/* An accented letter is the same whether it is saved as one character or as two. */
static Lexeme spelt_lexeme(Lexer *lexer, TokenKind kind)
{
    GString *spelling = lexer->spelling;
    if (!g_str_is_ascii(spelling->str)) {
        g_autofree char *composed = g_utf8_normalize(spelling->str, -1, G_NORMALIZE_NFC);
        g_string_assign(spelling, composed);
    }
    return (Lexeme){.kind = kind, .text = arena_text(lexer->arena, spelling->str, spelling->len)};
}

static Lexeme word_lexeme(const Word *word)
{
    return (Lexeme){.kind = word->kind, .is_word = true, .word = word};
}

static bool at_line_break(const Lexer *lexer)
{
    return lexer->lexing == LEXING_UNICODE &&
           (*lexer->at == '\n' || character_at(lexer->at) == U'\u2028');
}

/* A line that starts with "%% " is Z that LaTeX does not print. */
static void skip_space(Lexer *lexer)
{
    for (;;) {
        for (; *lexer->at == ' '; lexer->at++) {
            lexer->place.column++;
        }
        const char *at = lexer->at;
        bool hidden =
            at[0] == '%' && at[1] == '%' && g_ascii_isspace(at[2]) && lexer->place.column == 1;
        bool spacing = at[0] == '\\' && g_ascii_isspace(at[1]) && lexer->lexing != LEXING_UNICODE;
        if (hidden || spacing) {
            lexer_advance(lexer, 2);
        } else if (at[0] == '%') {
            anchors_read_comment(lexer->anchors, lexer->at, lexer->place);
            lexer_skip_line(lexer);
        } else if (!g_ascii_isgraph(*at) && g_unichar_isspace(character_at(at)) &&
                   !at_line_break(lexer)) {
            lexer_advance(lexer, character_length(at));
        } else {
            return;
        }
    }
}

/* How many digits the subscript at `at` has: _1, _{12} or ↘1↖. In a_12 there is none. */
static size_t subscript_digits(const char *at)
{
    if (!is_ascii(*at) && g_str_has_prefix(at, "↘")) {
        size_t digits = count_digits(at + strlen("↘"));
        return g_str_has_prefix(at + strlen("↘") + digits, "↖") ? digits : 0;
    }
    if (at[0] != '_') {
        return 0;
    }
    if (at[1] == '{') {
        size_t digits = count_digits(at + 2);
        return at[2 + digits] == '}' ? digits : 0;
    }
    return g_ascii_isdigit(at[1]) && !g_ascii_isalnum(at[2]);
}

static bool at_pattern_variable(const Lexer *lexer)
{
    return *lexer->at == '?' && lexer->lexing == LEXING_MIXED && is_letter(lexer->at + 1);
}

/* Whether a stroke or a subscript can start with this byte. */
static inline bool may_decorate(char byte)
{
    return byte == '\'' || byte == '?' || byte == '!' || byte == '^' || byte == '_' ||
           !is_ascii(byte);
}

static void take_strokes(Lexer *lexer)
{
    while (may_decorate(*lexer->at) && !at_pattern_variable(lexer)) {
        gunichar character = character_at(lexer->at);
        size_t digits = subscript_digits(lexer->at);
        if (character == '\'' || character == '?' || character == '!' ||
            (character >= U'₀' && character <= U'₉')) {
            take(lexer, character_length(lexer->at));
        } else if (lexer_accept(lexer, "′") || lexer_accept(lexer, "’") ||
                   lexer_accept(lexer, "^\\prime") || lexer_accept(lexer, "^{\\prime}")) {
            g_string_append_c(lexer->spelling, '\'');
        } else if (digits > 0) {
            lexer_advance(lexer, character_length(lexer->at));
            bool enclosed = lexer->at[-1] != '_' || lexer_accept(lexer, "{");
            for (size_t i = 0; i < digits; i++) {
                gunichar digit = (gunichar)g_ascii_digit_value(lexer->at[i]);
                g_string_append_unichar(lexer->spelling, U'₀' + digit);
            }
            lexer_advance(lexer, digits);
            lexer_advance(lexer, enclosed ? character_length(lexer->at) : 0);
        } else {
            return;
        }
    }
}

/* A subscript that is no stroke is part of its word: x_{max} and x↘max↖ are x_max. */
static bool take_subscript(Lexer *lexer)
{
    bool braced = lexer->at[0] == '_' && lexer->at[1] == '{';
    bool arrowed = !is_ascii(*lexer->at) && g_str_has_prefix(lexer->at, "↘");
    if ((!braced && !arrowed) || subscript_digits(lexer->at) > 0) {
        return false;
    }
    const char *start = lexer->at + strlen(braced ? "_{" : "↘");
    const char *closer = braced ? "}" : "↖";
    const char *end = start;
    while (g_unichar_isalnum(character_at(end))) {
        end += character_length(end);
    }
    if (end == start || !g_str_has_prefix(end, closer)) {
        return false;
    }
    g_string_append_c(lexer->spelling, '_');
    g_string_append_len(lexer->spelling, start, end - start);
    lexer_advance(lexer, (size_t)(end - lexer->at) + strlen(closer));
    return true;
}

static void take_letters(Lexer *lexer)
{
    for (;;) {
        const char *at = lexer->at;
        while (g_ascii_isalnum(*at)) {
            at++;
        }
        take(lexer, (size_t)(at - lexer->at));
        if (!is_ascii(*at) && (is_letter(at) || g_unichar_ismark(character_at(at)))) {
            take(lexer, character_length(at));
        } else if (at[0] == '\\' && (at[1] == '_' || at[1] == '$')) {
            lexer_advance(lexer, 1);
            take(lexer, 1);
        } else if (at[0] == '_' && at[1] != '{' && subscript_digits(at) == 0) {
            take(lexer, 1);
        } else if (!take_subscript(lexer)) {
            return;
        }
    }
}

/* The spelling so far is `word`'s, or a name's if that is NULL. Strokes may make it another word,
 * as in ℙ₁; otherwise they belong to it only if it is a name. */
static Lexeme finish_word(Lexer *lexer, const Word *word, bool plain)
{
    const char *bare_at = lexer->at;
    Place bare_place = lexer->place;
    take_strokes(lexer);
    if (lexer->at != bare_at) {
        const Word *stroked = spelt_word(lexer);
        if (stroked || !word || word->kind == TOKEN_NAME ||
            (plain && (word->soft || word->kind != TOKEN_OPERATOR))) {
            word = stroked;
        } else {
            lexer->at = bare_at;
            lexer->place = bare_place;
        }
    }
    if (!word || (plain && word->soft && lexer->lexing == LEXING_LATEX)) {
        return spelt_lexeme(lexer, TOKEN_NAME);
    }
    return word_lexeme(word);
}

/* The same for a command or a symbol, which a subscript makes another word, as in \leq_S. */
static Lexeme finish_symbol(Lexer *lexer, const Word *word)
{
    bool glues = !word || word->kind == TOKEN_NAME || word->kind == TOKEN_OPERATOR;
    if (glues && lexer->at[0] == '_' && is_letter(lexer->at + 1)) {
        take_letters(lexer);
        word = spelt_word(lexer);
    } else if (glues && may_decorate(*lexer->at) && take_subscript(lexer)) {
        word = spelt_word(lexer);
    }
    return finish_word(lexer, word, false);
}

/* Δ and Ξ are the first letter of a schema's name, although LaTeX puts a space after them. Gives
 * whether the spelling, which was that of `word`, has grown so. */
static bool join_schema_name(Lexer *lexer, const Word *word)
{
    if (!word || !word->joining) {
        return false;
    }
    size_t gap = strspn(lexer->at, " \t~");
    if (!is_letter(lexer->at + gap)) {
        return false;
    }
    lexer_advance(lexer, gap);
    take_letters(lexer);
    return true;
}

static Lexeme read_letters(Lexer *lexer)
{
    bool ascii = g_ascii_isalpha(*lexer->at);
    take(lexer, character_length(lexer->at));

    /* Such letters as ℙ and λ are words by themselves. */
    const Word *alone = ascii ? NULL : spelt_word(lexer);
    if (alone && alone->kind != TOKEN_NAME) {
        return finish_word(lexer, alone, false);
    }
    take_letters(lexer);
    const Word *word = spelt_word(lexer);
    return finish_word(lexer, join_schema_name(lexer, word) ? spelt_word(lexer) : word, true);
}

/* \t1, \t{10} and \\[2mm] have arguments that are layout too. */
static void skip_layout_argument(Lexer *lexer, const Word *word)
{
    if (word->kind == TOKEN_REMARK) {
        lexer_advance(lexer, strspn(lexer->at, " *"));
        lexer_skip_group(lexer);
    } else if (word->kind == TOKEN_LAYOUT && strcmp(word->text, "\\t") == 0 &&
               !lexer_group(lexer)) {
        lexer_advance(lexer, strspn(lexer->at, " "));
        lexer_advance(lexer, g_ascii_isdigit(*lexer->at));
    } else if (word->kind == TOKEN_NEWLINE && lexer->at[0] == '[' && count_digits(lexer->at + 1)) {
        lexer_advance(lexer, strcspn(lexer->at, "]\n") + 1);
    }
}

static size_t count_letters(const char *at)
{
    size_t letters = 0;
    while (g_ascii_isalpha(at[letters])) {
        letters++;
    }
    return letters;
}

/* What follows \Label, such as `{disabled rule NAME}`. */
static Lexeme read_label(Lexer *lexer)
{
    const char *group = lexer_group(lexer);
    const char *words = lexer_plain_text(lexer->arena, group ? group : "");
    if (!*words) {
        return (Lexeme){.kind = TOKEN_INVALID, .text = "\\Label needs a name in braces"};
    }
    return (Lexeme){.kind = TOKEN_LABEL, .text = words};
}

/* LaTeX's \not strikes through the next symbol: takes \not\in or \not=, and gives its word. */
static const Word *accept_struck(Lexer *lexer)
{
    if (lexer->at[1] != 'n' || !g_str_has_prefix(lexer->at, "\\not")) {
        return NULL;
    }
    const char *next = lexer->at + strlen("\\not");
    next += strspn(next, " ");
    bool member = g_str_has_prefix(next, "\\in") && !g_ascii_isalpha(next[strlen("\\in")]);
    if (!member && *next != '=') {
        return NULL;
    }
    lexer_advance(lexer, (size_t)(next - lexer->at) + strlen(member ? "\\in" : "="));
    return vocabulary_find(lexer->vocabulary, member ? "∉" : "≠");
}

/* Some commands spell a word together with their argument, as \mathbb{N} does. */
static void take_argument(Lexer *lexer)
{
    size_t width = strlen("{N}");
    if (lexer->at[0] == '{' && lexer->at[1] != '\0' && lexer->at[2] == '}') {
        g_autofree char *whole = g_strdup_printf("%s%.3s", lexer->spelling->str, lexer->at);
        take(lexer, vocabulary_find(lexer->vocabulary, whole) ? width : 0);
    }
}

/* The printer writes a name \foo as \backslash foo, so that LaTeX shows it and does not run it. */
static Lexeme read_command(Lexer *lexer)
{
    size_t letters = count_letters(lexer->at + 1);
    if ((letters == 3 && strncmp(lexer->at, "\\end", 4) == 0) ||
        (letters == 5 && strncmp(lexer->at, "\\begin", 6) == 0)) {
        return (Lexeme){.kind = TOKEN_END, .text = ""};
    }
    if (letters == strlen("Label") && lexer_accept(lexer, "\\Label")) {
        return read_label(lexer);
    }
    const Word *struck = accept_struck(lexer);
    if (struck) {
        return word_lexeme(struck);
    }
    if (letters == strlen("backslash") && lexer_accept(lexer, "\\backslash ")) {
        spell(lexer, "\\");
        take(lexer, count_letters(lexer->at));
    } else {
        take(lexer, 1 + (letters > 0 ? letters : (size_t)g_ascii_isgraph(lexer->at[1])));
        take_argument(lexer);
    }
    if (lexer->template > 0) {
        vocabulary_reclaim(lexer->extensible, lexer->spelling->str);
    }
    const Word *word = spelt_word(lexer);
    if (word) {
        skip_layout_argument(lexer, word);
        spell(lexer, word->text);
        word = join_schema_name(lexer, word) ? NULL : word;
    }
    Lexeme lexeme = finish_symbol(lexer, word);
    lexeme.command = true;
    return lexeme;
}

/* After a dot, as in p.1.2, digits select and have no fraction. */
static Lexeme read_number(Lexer *lexer)
{
    bool selects = lexer->count > 0 && lexer->tokens[lexer->count - 1].kind == TOKEN_DOT;
    take(lexer, count_digits(lexer->at));
    if (!selects && lexer->at[0] == '.' && g_ascii_isdigit(lexer->at[1])) {
        take(lexer, 1 + count_digits(lexer->at + 1));
    }
    return spelt_lexeme(lexer, TOKEN_NUMBER);
}

/* In LaTeX a group means nothing, unless it is a superscript: R^{n} is R ↗ n ↙. */
static Lexeme read_brace(Lexer *lexer)
{
    GArray *braces = lexer->braces;
    const char *text = lexer->lexing == LEXING_LATEX ? "~" : *lexer->at == '}' ? "}" : "{";
    bool superscript = lexer_accept(lexer, "^");
    if (*lexer->at == '{') {
        g_array_append_val(braces, superscript);
        text = superscript ? "↗" : text;
    } else if (braces->len > 0) {
        text = g_array_index(braces, bool, braces->len - 1) ? "↙" : text;
        g_array_set_size(braces, braces->len - 1);
    }
    text = lexer->at == lexer->formals_opener ? "[" : text;
    text = lexer->at == lexer->formals_closer ? "]" : text;
    lexer_advance(lexer, 1);
    return word_lexeme(vocabulary_find(lexer->vocabulary, text));
}

static bool continues_symbol(char byte)
{
    return !is_ascii(byte) || (g_ascii_ispunct(byte) && byte != '\\' && byte != '(' && byte != ')');
}

/* The longest symbol that comes next, or NULL. */
static const Word *longest_symbol(Lexer *lexer)
{
    char symbol[SYMBOL_MAX_BYTES + 1] = {lexer->at[0]};
    size_t length = 1;
    while (length < SYMBOL_MAX_BYTES && continues_symbol(lexer->at[length])) {
        symbol[length] = lexer->at[length];
        length++;
    }
    for (; length > 0; symbol[--length] = '\0') {
        const Word *word = vocabulary_find(lexer->vocabulary, symbol);
        if (word) {
            lexer_advance(lexer, length);
            spell(lexer, word->text);
            return word;
        }
    }
    return NULL;
}

static Lexeme read_symbol(Lexer *lexer)
{
    const Word *word = longest_symbol(lexer);
    if (word) {
        return finish_symbol(lexer, word);
    }
    if (lexer->at[0] == '^' && lexer->at[1] == '{') {
        return read_brace(lexer);
    }
    if (lexer->at[0] == '^' && g_ascii_isalnum(lexer->at[1]) && !g_ascii_isalnum(lexer->at[2])) {
        lexer_advance(lexer, 1);
        lexer->superscript = lexer->at;
        return word_lexeme(vocabulary_find(lexer->vocabulary, "↗"));
    }
    gunichar character = character_at(lexer->at);
    if (character >= 0x80 && g_unichar_isgraph(character)) {
        take(lexer, character_length(lexer->at));
        return finish_symbol(lexer, NULL);
    }
    if (g_ascii_isgraph(*lexer->at)) {
        g_string_printf(lexer->spelling, "the character %c has no meaning in Z", *lexer->at);
    } else if (character > 0 || *lexer->at == '\0') {
        g_string_printf(lexer->spelling, "the character U+%04X has no meaning in Z", character);
    } else {
        g_string_assign(lexer->spelling, "these bytes are not UTF-8");
    }
    lexer_advance(lexer, 1);
    return spelt_lexeme(lexer, TOKEN_INVALID);
}

/* The word that has a spelling of its own in a Unicode box, if one comes next. Otherwise NULL. */
static const Word *unicode_word(Lexer *lexer)
{
    const char *at = lexer->at;
    const char *text = NULL;
    if (at_line_break(lexer)) {
        text = "\\\\";
    } else if (*at == '&') {
        text = "\\&";
    } else if (*at == '\\' && !g_ascii_isalpha(at[1]) && !strchr("\\&_#", at[1])) {
        text = "∖";
    } else if (character_at(at) == U'├') {
        text = "\\where";
    } else if (character_at(at) == U'│' || character_at(at) == U'─') {
        text = "~";
    } else {
        return NULL;
    }
    lexer_advance(lexer, character_length(at));
    return vocabulary_find(lexer->vocabulary, text);
}

static bool at_box_edge(const Lexer *lexer)
{
    gunichar character = lexer->lexing == LEXING_UNICODE ? character_at(lexer->at) : 0;
    return character == U'└' || character == U'┌' || character == U'╷' || character == U'╒';
}

static Lexeme read_lexeme(Lexer *lexer)
{
    const char *at = lexer->at;
    if (lexer->superscript && at > lexer->superscript) {
        lexer->superscript = NULL;
        return word_lexeme(vocabulary_find(lexer->vocabulary, "↙"));
    }
    if (at == lexer->end || at_box_edge(lexer)) {
        return (Lexeme){.kind = TOKEN_END, .text = ""};
    }
    const Word *word = lexer->lexing == LEXING_UNICODE ? unicode_word(lexer) : NULL;
    if (word) {
        return word_lexeme(word);
    }
    if (*at == '\\') {
        return read_command(lexer);
    }
    if (g_ascii_isdigit(*at)) {
        return read_number(lexer);
    }
    if (is_letter(at)) {
        return read_letters(lexer);
    }
    if (*at == '{' || *at == '}') {
        return read_brace(lexer);
    }
    if (at_pattern_variable(lexer)) {
        take(lexer, 1);
        take_letters(lexer);
        return finish_word(lexer, NULL, true);
    }
    take_strokes(lexer);
    return lexer->at != at ? spelt_lexeme(lexer, TOKEN_STROKE) : read_symbol(lexer);
}

void lexer_scan(Lexer *lexer, Token *token)
{
    for (;;) {
        skip_space(lexer);
        spell(lexer, "");
        Place place = lexer->place;
        const char *source = lexer->at;
        Lexeme lexeme = read_lexeme(lexer);
        if (lexeme.kind == TOKEN_TURNSTILE) {
            skip_space(lexer);
            lexer_accept(lexer, "?");
        }
        if (lexeme.kind != TOKEN_LAYOUT && lexeme.kind != TOKEN_REMARK) {
            *token = (Token){
                .kind = lexeme.kind,
                .command = lexeme.command,
                .place = place,
                .source = source,
                .offset = (size_t)(source - lexer->start),
                .text = lexeme.is_word ? lexeme.word->text : lexeme.text,
                .word = lexeme.is_word ? lexeme.word : NULL,
            };
            return;
        }
    }
}

Token lexer_next(Lexer *lexer)
{
    Token token;
    lexer_scan(lexer, &token);
    return token;
}
