/* Pieces of Z inside other text. Those of B are passed on. */
#include "notation/b/fragment.h"
#include "notation/print.h"
#include "notation/specification.h"
#include "notation/z/checker/check.h"
#include "notation/z/parser/parser.h"
#include "notation/z/translator/translate.h"

#include <string.h>

/* A pattern has a reading for each choice of integers or reals at this many places. */
enum { PATTERN_MAX_NUMBER_CHOICES = 4 };

static Node *parse(const Specification *specification, Arena *arena, Fragment fragment,
                   Diagnostics *diagnostics)
{
    Lexer lexer = lexer_open(specification->vocabulary, arena, LEXING_MIXED, fragment.text,
                             strlen(fragment.text), fragment.place);
    Parser parser = {.arena = arena, .diagnostics = diagnostics, .next = lexer_read(&lexer)};
    Node *node = parse_fragment(&parser);
    if (node && lexer.at != lexer.end) {
        diagnostics_error(diagnostics, lexer.place, "an environment cannot stand inside a formula");
        node = NULL;
    }
    lexer_close(&lexer);
    return node;
}

static void declare_term(Reading *reading, const char *name, const Term *term)
{
    reading_declare(reading, name, inferred_known(&reading->inference, term->type))->value = term;
}

/* Whatever the printer calls the fragment's terms and their types is in scope too. */
static void declare_scope(Reading *reading, Fragment fragment, const Type *expected)
{
    Kernel *kernel = reading->kernel;
    Terms terms = {0};
    for (size_t i = 0; i < fragment.terms.count; i++) {
        append_term(reading, &terms, fragment.terms.items[i]);
    }
    if (expected && expected->generic) {
        append_term(reading, &terms, term_carrier(kernel, expected));
    }
    Types types = term_type_variables(kernel, terms);
    for (size_t i = 0; i < types.count; i++) {
        if (!reading_global(reading, types.items[i]->name) && types.items[i]->name[0] != '?') {
            declare_term(reading, types.items[i]->name, term_carrier(kernel, types.items[i]));
        }
    }
    Terms variables = term_variables(kernel, fragment.terms);
    for (size_t i = 0; i < variables.count; i++) {
        g_hash_table_add(reading->live, (char *)variables.items[i]->name);
    }
    for (size_t i = 0; i < fragment.names.count; i++) {
        const char *name = fragment.names.items[i];
        if (strchr(name, '%')) {
            g_autofree char *shown = print_name(kernel, name, MARKUP_UNICODE);
            name = arena_copy(reading->arena, shown);
        }
        declare_term(reading, name, fragment.terms.items[i]);
    }
}

/* Whether every component of a checked schema is in scope, so that it can be a predicate. */
static bool components_in_scope(Reading *reading, Node *schema)
{
    const Inferred *signature = check_schema(reading, schema);
    for (size_t i = 0; signature && i < signature->count; i++) {
        if (!reading_local(reading, signature->fields[i])) {
            return false;
        }
    }
    return signature;
}

static bool is_predicate(Reading *reading, Node *node, const Type *expected)
{
    if (expected) {
        return expected->kind == TYPE_FORMULA;
    }
    if (node_is_logical(node) || names_formula(reading, node)) {
        return true;
    }
    check_expression(reading, node);
    check_postponed(reading);
    return !reading->failed && is_schema_expression(node) && components_in_scope(reading, node);
}

static const Term *read_node(Reading *reading, Node *node, Fragment fragment, const Type *expected)
{
    declare_scope(reading, fragment, expected);
    const Term *term = NULL;
    if (is_predicate(reading, node, expected)) {
        check_predicate(reading, node);
        check_postponed(reading);
        term = reading_is_sound(reading, node->place) ? translate_predicate(reading, node) : NULL;
    } else if (expected) {
        check_against(reading, node, inferred_known(&reading->inference, expected), "this");
        check_postponed(reading);
        term =
            reading_is_sound(reading, node->place) ? translate_as(reading, node, expected) : NULL;
    } else {
        term = reading_is_sound(reading, node->place) ? translate_expression(reading, node) : NULL;
    }
    return reading_result(reading, node->place, term);
}

const Term *fragment_read(const Specification *specification, Kernel *kernel, Fragment fragment,
                          const Type *expected, Diagnostics *diagnostics)
{
    if (b_is_fragment(specification, fragment)) {
        return b_fragment_read(specification, kernel, fragment, expected, false, diagnostics);
    }
    Arena arena = {0};
    Reading reading = reading_open(READING_FRAGMENT, specification, kernel, &arena, diagnostics);
    Node *node = parse(specification, &arena, fragment, diagnostics);
    const Term *term = node ? read_node(&reading, node, fragment, expected) : NULL;
    reading_close(&reading);
    arena_clear(&arena);
    return term;
}

/* A word with a stroke, or of another type, is more likely a slip than the name of an element. */
static void check_names_elements(Reading *reading)
{
    for (size_t i = 0; i < reading->frees.count && !reading->failed; i++) {
        const Local *local = reading->frees.items[i];
        const Type *type = inferred_find(local->type)->known;
        if (!type || !type->name || type->free || type_is_number(type) ||
            strpbrk(local->name, "'?!")) {
            g_hash_table_remove(reading->scope, local->name);
            report_undeclared(reading,
                              node_new(reading->arena, NODE_NAME, local->place, local->name));
        }
    }
}

const Term *fragment_read_naming(const Specification *specification, Kernel *kernel,
                                 Fragment fragment, Diagnostics *diagnostics)
{
    if (b_is_fragment(specification, fragment)) {
        return b_fragment_read(specification, kernel, fragment, type_formula(kernel), true,
                               diagnostics);
    }
    Arena arena = {0};
    Reading reading = reading_open(READING_FRAGMENT, specification, kernel, &arena, diagnostics);
    reading.open = true;
    reading.numerals_name = true;
    Node *node = parse(specification, &arena, fragment, diagnostics);
    const Term *term = NULL;
    if (node) {
        declare_scope(&reading, fragment, NULL);
        check_predicate(&reading, node);
        check_postponed(&reading);
        check_names_elements(&reading);
    }
    if (node && reading_is_sound(&reading, node->place)) {
        open_text(&reading, &(SchemaText){.locals = reading.frees}, node->place);
        term = reading_result(&reading, node->place, translate_predicate(&reading, node));
    }
    reading_close(&reading);
    arena_clear(&arena);
    return term;
}

Terms fragment_read_pattern(const Specification *specification, Kernel *kernel, Fragment fragment,
                            Diagnostics *diagnostics)
{
    const Term **readings =
        kernel_allocate(kernel, 1U << PATTERN_MAX_NUMBER_CHOICES, sizeof *readings);
    size_t count = 0;
    const Type *expected = NULL;
    for (size_t wanted = 1; count < wanted; count++) {
        Arena arena = {0};
        Reading reading = reading_open(READING_PATTERN, specification, kernel, &arena, diagnostics);
        reading.inference.real_choices = (unsigned)count;
        Node *node = parse(specification, &arena, fragment, diagnostics);
        readings[count] = node ? read_node(&reading, node, fragment, expected) : NULL;
        if (count == 0) {
            wanted = 1U << MIN(reading.inference.number_choices, PATTERN_MAX_NUMBER_CHOICES);
        }

        /* A variable by itself may be a formula too. */
        if (count == 0 && readings[0] && node->kind == NODE_NAME &&
            reading.inference.open_count > 0 && readings[0]->kind == TERM_VARIABLE) {
            expected = type_formula(kernel);
            wanted = 2;
        }
        reading_close(&reading);
        arena_clear(&arena);
        if (!readings[count]) {
            return (Terms){0};
        }
    }
    return (Terms){readings, count};
}

bool fragment_check_syntax(const Specification *specification, Fragment fragment,
                           Diagnostics *diagnostics)
{
    if (b_is_fragment(specification, fragment)) {
        return b_fragment_check_syntax(specification, fragment, diagnostics);
    }
    Arena arena = {0};
    bool sound = parse(specification, &arena, fragment, diagnostics);
    arena_clear(&arena);
    return sound;
}

char *fragment_word(const Specification *specification, const char *text)
{
    char *name = specification_notation(specification) == NOTATION_B ? b_fragment_name(text) : NULL;
    if (name) {
        return name;
    }
    Arena arena = {0};
    Lexer lexer =
        lexer_open(specification->vocabulary, &arena, LEXING_MIXED, text, strlen(text), (Place){0});
    Token first = lexer_next(&lexer);
    bool is_word = first.kind == TOKEN_NAME || first.word;
    char *word = is_word && lexer_next(&lexer).kind == TOKEN_END ? g_strdup(first.text) : NULL;
    lexer_close(&lexer);
    arena_clear(&arena);
    return word;
}
