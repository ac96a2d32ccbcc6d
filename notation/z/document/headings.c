#include "notation/z/document/headings.h"

#include <string.h>

static const char *const usage_words[] = {
    [USAGE_REWRITE] = "rule",
    [USAGE_ASSUMPTION] = "grule",
    [USAGE_FORWARD] = "frule",
    [USAGE_AXIOM] = "axiom",
};

const char *usage_word(UsageKind kind)
{
    return usage_words[kind];
}

void heading_read_ability(Lexer *lexer, Usage *usage)
{
    lexer_advance(lexer, strspn(lexer->at, " \t"));
    if (lexer_accept(lexer, "[disabled]")) {
        usage->disabled = true;
    } else {
        lexer_accept(lexer, "[enabled]");
    }
}

/* How many bytes of white space, of any kind, start at `at`. */
static size_t count_space(const char *at)
{
    const char *end = at;
    while (*end == '~' || g_unichar_isspace(g_utf8_get_char_validated(end, -1))) {
        end = g_utf8_next_char(end);
    }
    return (size_t)(end - at);
}

/* Moves `text` past `word` and the spaces after it, if it starts so. */
static bool strip_word(const char **text, const char *word)
{
    size_t gap = g_str_has_prefix(*text, word) ? count_space(*text + strlen(word)) : 0;
    if (gap > 0) {
        *text += strlen(word) + gap;
    }
    return gap > 0;
}

/* title ::= ['disabled' | 'enabled'] ['rule' | 'grule' | 'frule' | 'axiom'] NAME */
const char *heading_split_title(const char *title, Usage *usage)
{
    usage->disabled |= strip_word(&title, "disabled");
    strip_word(&title, "enabled");
    for (UsageKind kind = USAGE_REWRITE; kind <= USAGE_AXIOM; kind++) {
        if (usage->kind == USAGE_NONE && strip_word(&title, usage_words[kind])) {
            usage->kind = kind;
        }
    }
    return title;
}

static void set_title(Arena *arena, Box *box, const char *written)
{
    const char *title = heading_split_title(lexer_plain_text(arena, written), &box->usage);
    box->title = *title ? title : NULL;
}

void heading_notice_braced_formals(Lexer *lexer, BoxKind kind)
{
    Lexer ahead = *lexer;
    if (kind == BOX_SCHEMA) {
        lexer_advance(&ahead, strspn(ahead.at, " \t"));
        lexer_skip_group(&ahead);
    }
    const char *formals = lexer_group(&ahead);
    if (formals && *formals && !strpbrk(formals, "[:")) {
        lexer->formals_closer = ahead.at - 1;
        lexer->formals_opener = lexer->formals_closer - strlen(formals) - 1;
    }
}

/* What the text up to the next \begin or \end shows of its nature. */
typedef struct {
    bool turnstile; /* ⊢? */
    bool text_mode; /* it starts mathematics, so it is not mathematics itself */
    bool sign;      /* something that is no word and no punctuation */
    size_t words;
} Evidence;

static bool at_turnstile(const char *at)
{
    size_t width = g_str_has_prefix(at, "\\vdash") ? strlen("\\vdash")
                   : g_str_has_prefix(at, "⊢")     ? strlen("⊢")
                                                   : 0;
    return width > 0 && at[width + count_space(at + width)] == '?';
}

static Evidence weigh(const char *at)
{
    Evidence evidence = {0};
    bool in_word = false;
    for (; *at && !g_str_has_prefix(at, "\\end{"); at++) {
        if (*at == '%' && !(at[1] == '%' && g_ascii_isspace(at[2]))) {
            at += strcspn(at, "\n") - 1;
            continue;
        }
        if (g_str_has_prefix(at, "\\begin{")) {
            evidence.text_mode = true;
            break;
        }
        evidence.turnstile |= at_turnstile(at);
        evidence.text_mode |= *at == '$' || (*at == '\\' && (at[1] == '(' || at[1] == '['));
        evidence.sign |= (*at == '\\' && at[1] != '_') || strchr("=<>[~", *at) ||
                         g_unichar_type(g_utf8_get_char_validated(at, -1)) == G_UNICODE_MATH_SYMBOL;
        evidence.words += !in_word && !g_ascii_isspace(*at);
        in_word = !g_ascii_isspace(*at);
        at += *at == '\\' && at[1] != '\0';
    }
    return evidence;
}

bool heading_read_theorem(Document *document, Box *box)
{
    Lexer *lexer = &document->lexer;
    const char *group = lexer_group(lexer);
    if (group) {
        set_title(lexer->arena, box, group);
    }
    Evidence evidence = weigh(lexer->at);
    if (evidence.turnstile && (box->title || !evidence.text_mode)) {
        return true;
    }
    if (!box->title || strchr(box->title, '\\')) {
        return false;
    }
    bool is_z = box->usage.kind != USAGE_NONE ||
                (!evidence.text_mode && (evidence.sign || evidence.words == 1));
    if (!is_z) {
        diagnostics_warning(document->diagnostics, box->place,
                            "this theorem reads as prose, so it is skipped");
    }
    return is_z;
}

void heading_read_inline_theorem(Lexer *lexer, Box *box)
{
    const char *title = lexer->at + count_space(lexer->at);
    if (!strip_word(&title, "theorem") ||
        !g_unichar_isalnum(g_utf8_get_char_validated(title, -1))) {
        return;
    }
    const char *end = title;
    while (*end && !strchr("[\n", *end) && !at_turnstile(end) && !g_str_has_prefix(end, "└")) {
        end++;
    }
    if (lexer->lexing == LEXING_UNICODE || weigh(title).turnstile) {
        box->kind = BOX_THEOREM;
        set_title(lexer->arena, box, arena_text(lexer->arena, title, (size_t)(end - title)));
        lexer_advance(lexer, (size_t)(end - lexer->at));
    }
}

bool heading_at_section(const Lexer *lexer)
{
    const char *at = lexer->at + count_space(lexer->at);
    if (lexer->lexing == LEXING_LATEX) {
        return g_str_has_prefix(at, "\\SECTION");
    }
    return strip_word(&at, "section") && g_unichar_isalnum(g_utf8_get_char_validated(at, -1));
}

static void skip_layout(Lexer *lexer)
{
    for (const char *before = NULL; before != lexer->at;) {
        before = lexer->at;
        lexer_advance(lexer, count_space(lexer->at));
        lexer_advance(lexer, strspn(lexer->at, "{}"));
        if (!lexer_accept(lexer, "\\\\") && !lexer_accept(lexer, "%% ") && *lexer->at == '%') {
            lexer_skip_line(lexer);
        }
    }
}

/* Its name is empty if none comes next. */
static Mention read_name(Lexer *lexer)
{
    skip_layout(lexer);
    const char *end = lexer->at;
    while (g_unichar_isalnum(g_utf8_get_char_validated(end, -1)) ||
           (*end && strchr("_-./", *end)) || g_str_has_prefix(end, "\\_")) {
        end = g_utf8_next_char(end);
    }
    size_t length = (size_t)(end - lexer->at);
    Mention mention = {lexer_plain_text(lexer->arena, arena_text(lexer->arena, lexer->at, length)),
                       lexer->place};
    lexer_advance(lexer, length);
    skip_layout(lexer);
    return mention;
}

static bool at_box_end(const Lexer *lexer)
{
    return g_str_has_prefix(lexer->at, "\\end") || g_str_has_prefix(lexer->at, "└");
}

static Part expected(Document *document, const char *what)
{
    diagnostics_error(document->diagnostics, document->lexer.place, "expected %s", what);
    return (Part){.kind = PART_FAULT};
}

Part heading_read_section(Document *document)
{
    Lexer *lexer = &document->lexer;
    skip_layout(lexer);
    if (!lexer_accept(lexer, "\\SECTION") && !lexer_accept(lexer, "section")) {
        return expected(document, "\\SECTION");
    }
    Part part = {.kind = PART_HEADER, .mention = read_name(lexer)};
    if (!*part.mention.name) {
        return expected(document, "the name of the section");
    }
    if (!lexer_accept(lexer, "\\parents") && !lexer_accept(lexer, "parents")) {
        return at_box_end(lexer) ? part : expected(document, "\\parents or the end of the header");
    }
    skip_layout(lexer);
    for (bool more = !at_box_end(lexer); more; more = lexer_accept(lexer, ",")) {
        Mention parent = read_name(lexer);
        if (!*parent.name) {
            return expected(document, "the name of a parent");
        }
        ARENA_APPEND(lexer->arena, Mention, part.parents, part.parent_count, parent);
    }
    return at_box_end(lexer) ? part : expected(document, "a comma or the end of the header");
}
