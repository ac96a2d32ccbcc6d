#include "notation/z/document/directives.h"

#include <string.h>

/* The directives that declare operators, with the template's text on each side of the word. */
static const struct {
    const char *name;
    const char *before;
    const char *after;
    OperatorKind kind;
    int level; /* 0 if the line ends with a priority */
} fixities[] = {
    {"inop", "_ ", " _", OPERATOR_FUNCTION, 0},
    {"postop", "_ ", "", OPERATOR_FUNCTION, LEVEL_POSTFIX},
    {"inrel", "_ ", " _", OPERATOR_RELATION, LEVEL_RELATION},
    {"prerel", "", " _", OPERATOR_RELATION, LEVEL_RELATION},
    {"ingen", "_ ", " _", OPERATOR_GENERIC, LEVEL_GENERIC},
    {"pregen", "", " _", OPERATOR_GENERIC, LEVEL_PREFIX},
};

enum { PRIORITY_MAX = 6 };

/* ISO's directives that spell a word. They differ only in the spaces that it is set with. */
static const char *const word_directives[] = {"Zword", "Zinword", "Zpreword", "Zpostword", NULL};
static const char *const character_directives[] = {"Zchar", "Zinchar", "Zprechar", "Zpostchar",
                                                   NULL};

/* Other documents are free to use the commands of oz.sty as names. */
static const struct {
    const char *command;
    const char *text;
} oz_spellings[] = {
    {"\\ST", "\\where"}, {"\\sdef", "≙"},      {"\\ddef", "::="},   {"\\bbar", "|"},
    {"\\cbar", "|"},     {"\\dot", "•"},       {"\\all", "∀"},      {"\\exi", "∃"},
    {"\\exione", "∃₁"},  {"\\imp", "⇒"},       {"\\mem", "∈"},      {"\\nem", "∉"},
    {"\\nmem", "∉"},     {"\\pset", "ℙ"},      {"\\psetone", "ℙ₁"}, {"\\fset", "𝔽"},
    {"\\fsetone", "𝔽₁"}, {"\\prod", "×"},      {"\\subs", "⊆"},     {"\\psubs", "⊂"},
    {"\\uni", "∪"},      {"\\union", "∪"},     {"\\int", "∩"},      {"\\inter", "∩"},
    {"\\dunion", "⋃"},   {"\\dinter", "⋂"},    {"\\dint", "⋂"},     {"\\map", "↦"},
    {"\\tfun", "→"},     {"\\tinj", "↣"},      {"\\tsur", "↠"},     {"\\psur", "⤀"},
    {"\\dsub", "⩤"},     {"\\rsub", "⩥"},      {"\\fovr", "⊕"},     {"\\fcmp", "⨾"},
    {"\\cmp", "∘"},      {"\\tcl", "⁺"},       {"\\rtcl", "⋆"},     {"\\lseq", "⟨"},
    {"\\rseq", "⟩"},     {"\\lang", "⟪"},      {"\\rang", "⟫"},     {"\\integer", "ℤ"},
    {"\\natone", "ℕ₁"},  {"\\seqone", "seq₁"}, {"\\zcmp", "⨟"},     {"\\zhide", "⧹"},
    {"\\zproject", "⨡"}, {"\\zpipe", "⨠"},
};

bool directive_is_oz_command(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(oz_spellings); i++) {
        if (strcmp(name, oz_spellings[i].command) == 0) {
            return true;
        }
    }
    return false;
}

/* The token that is the whole of `text`. Its kind is TOKEN_INVALID if there is no such token. */
static Token only_token(Document *document, const char *text)
{
    Lexer lexer = lexer_open(document->vocabulary, document->lexer.arena, LEXING_LATEX, text,
                             strlen(text), (Place){0});
    Token token = lexer_next(&lexer);
    if (lexer.at != lexer.end || token.kind == TOKEN_END) {
        token.kind = TOKEN_INVALID;
    }
    lexer_close(&lexer);
    return token;
}

/* The canonical spelling of what a directive names, or NULL after an error. */
static const char *directive_word(Document *document, const char *spelling, Place place)
{
    Token token = only_token(document, spelling);
    if (token.kind == TOKEN_NAME || token.kind == TOKEN_OPERATOR) {
        return token.text;
    }
    if (!vocabulary_find(document->vocabulary, spelling) &&
        spelling[strspn(spelling, "+-*/.=<>|&^:")] == '\0') {
        return spelling;
    }
    diagnostics_error(document->diagnostics, place, "%s cannot be made an operator", spelling);
    return NULL;
}

static void declare_operators(Document *document, size_t fixity, GPtrArray *arguments, Place place)
{
    Operator definition = {.kind = fixities[fixity].kind, .level = fixities[fixity].level};
    definition.to_the_right = definition.level == LEVEL_GENERIC;
    size_t count = arguments->len;
    if (definition.level == 0) {
        guint64 priority = 0;
        if (count == 0 || !g_ascii_string_to_unsigned(arguments->pdata[--count], 10, 1,
                                                      PRIORITY_MAX, &priority, NULL)) {
            diagnostics_error(document->diagnostics, place,
                              "%%%%inop must end with a priority from 1 to %d", PRIORITY_MAX);
            return;
        }
        definition.level = LEVEL_OF_PRIORITY((int)priority);
    }
    for (size_t i = 0; i < count; i++) {
        vocabulary_reclaim(document->vocabulary, arguments->pdata[i]);
        const char *word = directive_word(document, arguments->pdata[i], place);
        if (word) {
            g_autofree char *name =
                g_strconcat(fixities[fixity].before, word, fixities[fixity].after, NULL);
            definition.name = name;
            vocabulary_add_operator(document->vocabulary, definition);
        }
    }
}

/* The words up to the end of the line or a comment. */
static GPtrArray *read_arguments(Lexer *lexer)
{
    GPtrArray *arguments = g_ptr_array_new();
    for (;;) {
        lexer_advance(lexer, strspn(lexer->at, " \t\r"));
        size_t length = strcspn(lexer->at, " \t\r\n%");
        if (length == 0) {
            return arguments;
        }
        g_ptr_array_add(arguments, (char *)arena_text(lexer->arena, lexer->at, length));
        lexer_advance(lexer, length);
    }
}

static bool starts_with_command(const GPtrArray *arguments)
{
    return arguments->len >= 2 && *(const char *)arguments->pdata[0] == '\\';
}

/* A command that stands for several tokens stays a word of its own. */
static void spell_word(Document *document, const GPtrArray *arguments, Place place)
{
    if (!starts_with_command(arguments)) {
        diagnostics_error(document->diagnostics, place,
                          "expected a command and its word, as in %%%%Zword \\nil nil");
        return;
    }
    Token token = only_token(document, arguments->pdata[1]);
    if (arguments->len == 2 && token.kind != TOKEN_INVALID && token.kind != TOKEN_NUMBER) {
        vocabulary_add_spelling(document->vocabulary, arguments->pdata[0], token.text);
    }
}

static void spell_character(Document *document, const GPtrArray *arguments, Place place)
{
    const char *code = starts_with_command(arguments) ? arguments->pdata[1] : "";
    guint64 character = 0;
    if ((!g_str_has_prefix(code, "U+") && !g_str_has_prefix(code, "U-")) ||
        !g_ascii_string_to_unsigned(code + 2, 16, 1, G_MAXINT32, &character, NULL) ||
        !g_unichar_validate((gunichar)character)) {
        diagnostics_error(document->diagnostics, place,
                          "expected a command and its character, as in %%%%Zchar \\bot U+22A5");
        return;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_unichar(text, (gunichar)character);
    if (g_unichar_isspace((gunichar)character)) {
        vocabulary_ignore(document->vocabulary, arguments->pdata[0]);
    } else {
        vocabulary_add_spelling(document->vocabulary, arguments->pdata[0], text->str);
    }
}

bool directive_read(Document *document, Place place)
{
    Lexer *lexer = &document->lexer;
    size_t length = strcspn(lexer->at, " \t\r\n\\");
    const char *name = arena_text(lexer->arena, lexer->at, length);
    lexer_advance(lexer, length);
    g_autoptr(GPtrArray) arguments = read_arguments(lexer);
    if (strcmp(name, "unchecked") == 0) {
        document->unchecked = true;
    } else if (g_strv_contains(word_directives, name)) {
        spell_word(document, arguments, place);
    } else if (g_strv_contains(character_directives, name)) {
        spell_character(document, arguments, place);
    }
    for (guint i = 0; strcmp(name, "ignore") == 0 && i < arguments->len; i++) {
        vocabulary_ignore(document->vocabulary, arguments->pdata[i]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(fixities); i++) {
        if (strcmp(name, fixities[i].name) == 0) {
            declare_operators(document, i, arguments, place);
        }
    }
    lexer_skip_line(lexer);
    return strcmp(name, "nosection") == 0;
}

void directive_read_packages(Document *document)
{
    Lexer *lexer = &document->lexer;
    size_t length = strcspn(lexer->at, "}\n");
    const char *line = arena_text(lexer->arena, lexer->at, length);
    lexer_advance(lexer, length);
    g_auto(GStrv) names = g_strsplit_set(line, "[]{, ", -1);
    if (g_strv_contains((const char *const *)names, "oz")) {
        for (size_t i = 0; i < G_N_ELEMENTS(oz_spellings); i++) {
            vocabulary_add_spelling(document->vocabulary, oz_spellings[i].command,
                                    oz_spellings[i].text);
        }
    }
}
