/* The parser's part for whole files. It reads the imports, and then the headings of all
 * definitions, before any body, so that definitions may call each other in any order. */
#include "tactics/language/parser.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char *const kind_names[] = {
    [KIND_TERM] = "term",
    [KIND_NAME] = "name",
    [KIND_NUMBER] = "number",
    [KIND_TACTIC] = "tactic",
};

typedef enum { PARAGRAPH_DEFINITION, PARAGRAPH_IMPORT, PARAGRAPH_STATEMENT } ParagraphKind;

typedef struct {
    ParagraphKind kind;
    const Token *next;      /* where the reading of it goes on */
    Definition *definition; /* whose body is still to be read */
    GPtrArray *imported;    /* the Statements of an import */
} Paragraph;

/* A file that is being read, and the one that imports it. */
typedef struct Reading Reading;

struct Reading {
    const Source *source;
    const char *real_path; /* or NULL for text that is in no file */
    const Reading *importer;
    unsigned depth;
};

Program *program_new(const Specification *specification)
{
    Program *program = g_new(Program, 1);
    *program = (Program){
        .specification = specification,
        .definitions = g_hash_table_new(g_str_hash, g_str_equal),
        .commands = g_array_new(FALSE, FALSE, sizeof(Command)),
        .primitives = g_ptr_array_new(),
        .loop_variables = g_hash_table_new(g_str_hash, g_str_equal),
        .files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .memory = g_ptr_array_new_with_free_func(g_free),
        .strings = g_string_chunk_new(BUFSIZ),
    };
    return program;
}

void program_free(Program *program)
{
    g_hash_table_unref(program->definitions);
    g_array_unref(program->commands);
    g_ptr_array_unref(program->primitives);
    g_hash_table_unref(program->loop_variables);
    g_hash_table_unref(program->files);
    g_ptr_array_unref(program->memory);
    g_string_chunk_free(program->strings);
    g_free(program);
}

void *program_keep(Program *program, const void *items, size_t count, size_t size)
{
    void *copy = items ? g_memdup2(items, count * size) : g_malloc0_n(count, size);
    g_ptr_array_add(program->memory, copy);
    return copy;
}

/* group = WORD { "," WORD } ":" KIND */
static bool parse_parameter_group(Parser *parser)
{
    guint first = parser->locals->len;
    do {
        if (parser->next->kind != TOKEN_WORD) {
            return report_expected(parser, "the name of a parameter");
        }
        if (find_local(parser, parser->next->text)) {
            diagnostics_error(parser->diagnostics, parser->next->place,
                              "there is already a parameter '%s'", parser->next->text);
            return false;
        }
        Parameter parameter = {.name = parser->next++->text};
        g_array_append_val(parser->locals, parameter);
    } while (accept_token(parser, ","));
    if (!accept_token(parser, ":")) {
        return report_expected(parser, "':' and the parameter's kind");
    }
    for (Kind kind = KIND_TERM; kind <= KIND_TACTIC; kind++) {
        if (accept_token(parser, kind_names[kind])) {
            for (guint i = first; i < parser->locals->len; i++) {
                g_array_index(parser->locals, Parameter, i).kind = kind;
            }
            return true;
        }
    }
    return report_expected(parser, "'term', 'name', 'number' or 'tactic'");
}

/* parameters = [ "(" group { "," group } ")" ] */
static bool parse_parameters(Parser *parser, Definition *definition)
{
    g_array_set_size(parser->locals, 0);
    if (!accept_token(parser, "(")) {
        return true;
    }
    do {
        if (!parse_parameter_group(parser)) {
            return false;
        }
    } while (accept_token(parser, ","));
    definition->parameter_count = parser->locals->len;
    definition->parameters =
        keep_in_program(parser, parser->locals->data, parser->locals->len, sizeof(Parameter));
    return expect_token(parser, ")");
}

/* heading = "tactic" WORD parameters "=" */
static Definition *parse_heading(Parser *parser)
{
    if (parser->next->kind != TOKEN_WORD) {
        report_expected(parser, "a name for the tactic");
        return NULL;
    }
    Definition heading = {
        .name = parser->next->text, .place = parser->next->place, .start = parser->next->start};
    parser->next++;
    const Definition *earlier = g_hash_table_lookup(parser->program->definitions, heading.name);
    if (earlier && earlier->place.file == heading.place.file) {
        diagnostics_error(parser->diagnostics, heading.place, "'%s' is already defined, on line %u",
                          heading.name, earlier->place.line);
        return NULL;
    }
    if (!parse_parameters(parser, &heading) || !expect_token(parser, "=")) {
        return NULL;
    }
    if (strcmp(heading.name, "default") == 0 && heading.parameter_count > 0) {
        diagnostics_error(parser->diagnostics, heading.place, "'default' can have no parameters");
        return NULL;
    }
    Definition *definition = keep_in_program(parser, &heading, 1, sizeof heading);
    g_hash_table_insert(parser->program->definitions, (gpointer)definition->name, definition);
    return definition;
}

static void clear_paragraph(void *paragraph)
{
    g_clear_pointer(&((Paragraph *)paragraph)->imported, g_ptr_array_unref);
}

bool expect_paragraph(Parser *parser)
{
    return next_is_paragraph(parser) ||
           report_expected(parser, "'tactic', 'prove', 'lemma', 'for' or 'import'");
}

/* A statement in a loop starts none. */
void skip_paragraph(Parser *parser)
{
    size_t braces = 0;
    bool awaits_body = false;
    do {
        if (next_is_statement(parser)) {
            awaits_body = next_is(parser, "for");
        }
        braces += next_is(parser, "{");
        braces -= braces > 0 && next_is(parser, "}");
        parser->next++;
    } while (next_is_statement(parser) ? braces > 0 || awaits_body : !next_is_paragraph(parser));
}

/* script = { definition | import | statement } */
static bool find_paragraphs(Parser *parser, GArray *paragraphs)
{
    if (!expect_paragraph(parser)) {
        return false;
    }
    for (; parser->next->kind != TOKEN_END; skip_paragraph(parser)) {
        Paragraph paragraph = {PARAGRAPH_STATEMENT, .next = parser->next};
        if (!next_is_statement(parser)) {
            paragraph.kind = next_is(parser, "import") ? PARAGRAPH_IMPORT : PARAGRAPH_DEFINITION;
            paragraph.next++;
        }
        g_array_append_val(paragraphs, paragraph);
    }
    return true;
}

static bool read_file(Program *program, const Reading *reading, GPtrArray *statements,
                      Diagnostics *diagnostics);

/* Reports it if the file at `real_path` is among those that are being read. */
static bool closes_cycle(Parser *parser, Place place, const Reading *reading, const char *real_path)
{
    g_autoptr(GString) chain = g_string_new(NULL);
    for (; reading; reading = reading->importer) {
        g_string_prepend(chain, " → ");
        g_string_prepend(chain, reading->source->name);
        if (g_strcmp0(reading->real_path, real_path) == 0) {
            diagnostics_error(parser->diagnostics, place, "the imports go in a circle: %s%s",
                              chain->str, reading->source->name);
            return true;
        }
    }
    return false;
}

/* import = "import" path */
static bool parse_import(Parser *parser, const Reading *importer, GPtrArray *statements)
{
    Place place = parser->next->place;
    const char *path = parse_path(parser, "a file's name in quotes");
    if (!path || !(next_is_paragraph(parser) || report_expected(parser, "a command"))) {
        return false;
    }
    g_autofree char *real_path = diagnostics_identify_file(parser->diagnostics, path);
    if (!real_path || !diagnostics_has_file(parser->diagnostics, real_path)) {
        diagnostics_error(parser->diagnostics, place, "cannot import %s: %s", path,
                          real_path ? "it is not a file" : g_strerror(errno));
        return false;
    }
    if (closes_cycle(parser, place, importer, real_path)) {
        return false;
    }
    if (importer->depth == SCRIPT_MAX_IMPORTS) {
        diagnostics_error(parser->diagnostics, place, "imports may nest at most %d deep",
                          SCRIPT_MAX_IMPORTS);
        return false;
    }
    if (!g_hash_table_add(parser->program->files, g_strdup(real_path))) {
        return true;
    }
    Reading reading = {diagnostics_read_file(parser->diagnostics, path), real_path, importer,
                       importer->depth + 1};
    return reading.source && read_file(parser->program, &reading, statements, parser->diagnostics);
}

static bool parse_imports(Parser *parser, const Reading *reading, GArray *paragraphs)
{
    bool sound = true;
    for (guint i = 0; i < paragraphs->len; i++) {
        Paragraph *paragraph = &g_array_index(paragraphs, Paragraph, i);
        if (paragraph->kind == PARAGRAPH_IMPORT) {
            parser->next = paragraph->next;
            paragraph->imported = g_ptr_array_new();
            sound &= parse_import(parser, reading, paragraph->imported);
        }
    }
    return sound;
}

static bool parse_headings(Parser *parser, GArray *paragraphs)
{
    bool sound = true;
    for (guint i = 0; i < paragraphs->len; i++) {
        Paragraph *paragraph = &g_array_index(paragraphs, Paragraph, i);
        if (paragraph->kind == PARAGRAPH_DEFINITION) {
            parser->next = paragraph->next;
            paragraph->definition = parse_heading(parser);
            paragraph->next = parser->next;
            sound &= paragraph->definition != NULL;
        }
    }
    return sound;
}

/* definition = heading tactic */
static bool parse_body(Parser *parser, Definition *definition)
{
    g_array_append_vals(parser->locals, definition->parameters, (guint)definition->parameter_count);
    definition->body = parse_tactic(parser);
    return definition->body && (next_is_paragraph(parser) || report_expected(parser, "';' or '|'"));
}

static bool parse_paragraph(Parser *parser, Paragraph paragraph, GPtrArray *statements)
{
    parser->next = paragraph.next;
    g_array_set_size(parser->locals, 0);
    if (paragraph.kind == PARAGRAPH_DEFINITION) {
        return parse_body(parser, paragraph.definition);
    }
    if (paragraph.kind == PARAGRAPH_IMPORT) {
        g_ptr_array_extend(statements, paragraph.imported, NULL, NULL);
        return true;
    }
    Statement *statement = parse_statement(parser);
    if (!statement || !(next_is_paragraph(parser) || report_expected(parser, "a command"))) {
        return false;
    }
    g_ptr_array_add(statements, statement);
    return true;
}

static bool read_file(Program *program, const Reading *reading, GPtrArray *statements,
                      Diagnostics *diagnostics)
{
    g_autoptr(GArray) tokens = lex_script(reading->source, program->strings, diagnostics);
    if (!tokens) {
        return false;
    }
    g_autoptr(GArray) locals = g_array_new(FALSE, FALSE, sizeof(Parameter));
    g_autoptr(GArray) paragraphs = g_array_new(FALSE, FALSE, sizeof(Paragraph));
    g_array_set_clear_func(paragraphs, clear_paragraph);
    Parser parser = {program, diagnostics, &g_array_index(tokens, Token, 0), locals, 0};
    if (!find_paragraphs(&parser, paragraphs) || !parse_imports(&parser, reading, paragraphs) ||
        !parse_headings(&parser, paragraphs)) {
        return false;
    }
    bool sound = true;
    for (guint i = 0; i < paragraphs->len; i++) {
        sound &= parse_paragraph(&parser, g_array_index(paragraphs, Paragraph, i), statements);
    }
    return sound;
}

bool program_read(Program *program, const Source *source, GPtrArray *statements,
                  Diagnostics *diagnostics)
{
    g_autofree char *real_path = diagnostics_identify_file(diagnostics, source->name);
    Reading reading = {.source = source, .real_path = real_path};
    return (real_path && !g_hash_table_add(program->files, g_strdup(real_path))) ||
           read_file(program, &reading, statements, diagnostics);
}

const Tactic *program_read_tactic(Program *program, const Source *source, Diagnostics *diagnostics)
{
    g_autoptr(GArray) tokens = lex_script(source, program->strings, diagnostics);
    if (!tokens) {
        return NULL;
    }
    g_autoptr(GArray) locals = g_array_new(FALSE, FALSE, sizeof(Parameter));
    Parser parser = {program, diagnostics, &g_array_index(tokens, Token, 0), locals, 0};
    const Tactic *tactic = parse_tactic(&parser);
    return tactic && (parser.next->kind == TOKEN_END || report_expected(&parser, "';' or '|'"))
               ? tactic
               : NULL;
}

const Tactic *program_default(const Program *program)
{
    const Definition *definition = g_hash_table_lookup(program->definitions, "default");
    return definition ? definition->body : NULL;
}
