/* The parser's part for what a script says of goals: prove, lemma and for. */
#include "tactics/language/parser.h"

#include <string.h>

enum { MAX_SECONDS = 1000000 };

static bool sees_name(const Parser *parser)
{
    return parser->next->kind == TOKEN_WORD || parser->next->kind == TOKEN_STRING;
}

/* A variable that is used after its loop has ended is most likely a lack of braces. */
static const char *stray_variable(const Parser *parser, const char *text)
{
    g_auto(GStrv) parts = g_strsplit(text, "/", -1);
    for (char **part = parts; *part; part++) {
        const char *variable = g_hash_table_lookup(parser->program->loop_variables, *part);
        if (variable && !find_local(parser, variable)) {
            return variable;
        }
    }
    return NULL;
}

static bool parse_glob(Parser *parser, const char *function, GArray *selectors)
{
    if (!sees_name(parser)) {
        return report_expected(parser, function ? "a name" : "the name of a goal");
    }
    const Token *token = parser->next++;
    g_autoptr(GString) text = g_string_new(token->text);
    g_string_replace(text, "\\_", "_", 0);
    Selector selector = {
        .function = function,
        .text = g_string_chunk_insert(parser->program->strings, text->str),
        .is_quoted = token->kind == TOKEN_STRING,
        .stray = stray_variable(parser, text->str),
        .place = token->place,
    };
    g_array_append_val(selectors, selector);
    return true;
}

/* selector = GLOB | WORD "(" GLOB { "," GLOB } ")" */
static bool parse_selector(Parser *parser, GArray *selectors)
{
    const Token *word = parser->next;
    if (word->kind != TOKEN_WORD || word[1].kind != TOKEN_MARK || strcmp(word[1].text, "(") != 0) {
        return parse_glob(parser, NULL, selectors);
    }
    parser->next += 2;
    do {
        if (!parse_glob(parser, word->text, selectors)) {
            return false;
        }
    } while (accept_token(parser, ","));
    return expect_token(parser, ")");
}

/* selectors = selector { "," selector } */
static bool parse_selectors(Parser *parser, Statement *statement)
{
    g_autoptr(GArray) selectors = g_array_new(FALSE, FALSE, sizeof(Selector));
    do {
        if (!parse_selector(parser, selectors)) {
            return false;
        }
    } while (accept_token(parser, ","));
    statement->selectors =
        keep_in_program(parser, selectors->data, selectors->len, sizeof(Selector));
    statement->selector_count = selectors->len;
    return true;
}

/* names = NAME { "," NAME } */
static bool parse_names(Parser *parser, const char *wanted, Names *names)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    do {
        if (!sees_name(parser)) {
            return report_expected(parser, wanted);
        }
        g_ptr_array_add(items, (gpointer)parser->next++->text);
    } while (accept_token(parser, ","));
    *names = (Names){keep_in_program(parser, items->pdata, items->len, sizeof(char *)), items->len};
    return true;
}

/* time = "within" NUMBER ( "seconds" | "second" ) */
static bool parse_time(Parser *parser, Directions *directions)
{
    if (parser->next->kind != TOKEN_NUMBER) {
        return report_expected(parser, "a number of seconds");
    }
    directions->seconds = g_ascii_strtod(parser->next->text, NULL);
    if (directions->seconds <= 0 || directions->seconds > (double)MAX_SECONDS) {
        diagnostics_error(parser->diagnostics, parser->next->place,
                          "a goal's time must be above 0 and up to %d seconds", MAX_SECONDS);
        return false;
    }
    parser->next++;
    return accept_token(parser, "second") || expect_token(parser, "seconds");
}

/* finders = "with" "finders" ( "none" | names ) */
static bool parse_finders(Parser *parser, Directions *directions)
{
    Names *finders = keep_in_program(parser, NULL, 1, sizeof *finders);
    directions->finders = finders;
    return expect_token(parser, "finders") &&
           (accept_token(parser, "none") || parse_names(parser, "a finder or 'none'", finders));
}

/* expectation = "expect" VERDICT { "," VERDICT } */
static bool parse_expectation(Parser *parser, Directions *directions)
{
    static const char *const verdicts[] = {"proved", "refuted", "undefined", "unknown", NULL};
    static const char wanted[] = "'proved', 'refuted', 'undefined' or 'unknown'";
    const Token *first = parser->next;
    if (!parse_names(parser, wanted, &directions->expected)) {
        return false;
    }
    for (const Token *word = first; word < parser->next; word += 2) {
        if (!g_strv_contains(verdicts, word->text)) {
            parser->next = word;
            return report_expected(parser, wanted);
        }
    }
    return true;
}

static bool sees_end(const Parser *parser)
{
    return next_is_paragraph(parser) || (parser->locals->len > 0 && next_is(parser, "}"));
}

/* method = "by" tactic */
static bool parse_method(Parser *parser, Directions *directions)
{
    directions->tactic = parse_tactic(parser);
    if (!directions->tactic || sees_end(parser) || next_is(parser, "expect")) {
        return directions->tactic != NULL;
    }
    bool is_clause = next_is(parser, "within") || next_is(parser, "with");
    return report_expected(parser, is_clause ? "';' or '|' (a goal's time and finders go before "
                                               "'by')"
                                             : "';' or '|'");
}

static const struct {
    const char *word;
    bool (*parse)(Parser *parser, Directions *directions);
} clauses[] = {
    {"by", parse_method},
    {"expect", parse_expectation},
    {"with", parse_finders},
    {"within", parse_time},
};

/* clauses = { time | finders | expectation | method } */
static bool parse_clauses(Parser *parser, Directions *directions)
{
    bool seen[G_N_ELEMENTS(clauses)] = {0};
    while (!sees_end(parser)) {
        size_t clause = 0;
        while (clause < G_N_ELEMENTS(clauses) && !next_is(parser, clauses[clause].word)) {
            clause++;
        }
        if (clause == G_N_ELEMENTS(clauses)) {
            return report_expected(parser, "',', 'by', 'expect', 'with finders' or 'within'");
        }
        if (seen[clause]) {
            diagnostics_error(parser->diagnostics, parser->next->place,
                              "this command already has '%s'", clauses[clause].word);
            return false;
        }
        seen[clause] = true;
        parser->next++;
        if (!clauses[clause].parse(parser, directions)) {
            return false;
        }
    }
    return true;
}

/* command = "prove" selectors clauses | "lemma" selectors [ "as" "rule" ] ( "from" path | clauses )
 */
static bool parse_command(Parser *parser, Statement *statement)
{
    statement->directions.is_lemma = next_is(parser, "lemma");
    parser->next++;
    if (!parse_selectors(parser, statement)) {
        return false;
    }
    statement->directions.is_rule = statement->directions.is_lemma && accept_token(parser, "as");
    if (statement->directions.is_rule && !expect_token(parser, "rule")) {
        return false;
    }
    if (statement->directions.is_lemma && accept_token(parser, "from")) {
        statement->folder = parse_path(parser, "a folder in quotes");
        return statement->folder && (sees_end(parser) || report_expected(parser, "a command"));
    }
    return parse_clauses(parser, &statement->directions);
}

/* body = statement | "{" statement { statement } "}" */
static bool parse_loop_body(Parser *parser, Statement *loop)
{
    bool is_block = accept_token(parser, "{");
    const Statement **hole = &loop->body;
    do {
        if (is_block && loop->body && !next_is_statement(parser)) {
            return report_expected(parser, "'}'");
        }
        Statement *statement = parse_statement(parser);
        if (!statement) {
            return false;
        }
        *hole = statement;
        hole = &statement->next;
    } while (is_block && !accept_token(parser, "}"));
    return true;
}

/* loop = "for" WORD "in" selectors body */
static bool parse_loop(Parser *parser, Statement *loop)
{
    if (parser->next->kind != TOKEN_WORD) {
        return report_expected(parser, "a name for the loop's variable");
    }
    if (parser->locals->len == SCRIPT_MAX_LOOPS) {
        diagnostics_error(parser->diagnostics, parser->next->place,
                          "loops may nest at most %d deep", SCRIPT_MAX_LOOPS);
        return false;
    }
    loop->variable = parser->next++->text;
    if (!expect_token(parser, "in") || !parse_selectors(parser, loop)) {
        return false;
    }
    guint outer = parser->locals->len;
    Parameter local = {loop->variable, KIND_NAME};
    g_array_append_val(parser->locals, local);
    g_hash_table_add(parser->program->loop_variables, (gpointer)loop->variable);
    bool sound = parse_loop_body(parser, loop);
    g_array_set_size(parser->locals, outer);
    return sound;
}

bool next_is_statement(const Parser *parser)
{
    return next_is(parser, "prove") || next_is(parser, "lemma") || next_is(parser, "for");
}

/* statement = command | loop */
Statement *parse_statement(Parser *parser)
{
    if (!next_is_statement(parser)) {
        report_expected(parser, "'prove', 'lemma' or 'for'");
        return NULL;
    }
    Statement *statement = keep_in_program(parser, NULL, 1, sizeof *statement);
    bool sound = accept_token(parser, "for") ? parse_loop(parser, statement)
                                             : parse_command(parser, statement);
    return sound ? statement : NULL;
}

const char *parse_path(Parser *parser, const char *wanted)
{
    const Token *token = parser->next;
    if (token->kind != TOKEN_STRING || *token->text == '\0') {
        report_expected(parser, wanted);
        return NULL;
    }
    parser->next++;
    g_autofree char *folder = g_path_get_dirname(token->place.file);
    if (g_path_is_absolute(token->text) || strcmp(folder, ".") == 0) {
        return token->text;
    }
    g_autofree char *path = g_build_filename(folder, token->text, NULL);
    return g_string_chunk_insert(parser->program->strings, path);
}
