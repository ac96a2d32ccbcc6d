/* Constants and axioms, with the names that verdicts cite them by. */
#include "notation/z/checker/check.h"
#include "notation/z/definer/define.h"
#include "notation/z/definer/sight.h"
#include "notation/z/document/headings.h"
#include "notation/z/translator/passages.h"
#include "notation/z/translator/translate.h"

/* Adds the axiom that `formula` holds for all the formals' sets. */
static void add_axiom(Reading *reading, const char *name, const Term *formula, Place place)
{
    reading->passage.kind = PASSAGE_AXIOMS;
    reading->passage.name =
        reading->passage.name ? reading->passage.name : kernel_name(reading->kernel, name);
    passage_add(reading, formula);
    formula = term_bind(reading->kernel, TERM_FORALL, formal_sets(reading), formula);
    reading_result(reading, place, theory_add_axiom(reading->kernel, name, formula));
}

/* A constant's declarations are NAME/declaration, NAME/declaration2, …, and the lines of the box
 * FIRST/axiom1, FIRST/axiom2, …, after its first constant. `repeats` has the number that each
 * constant of the box has come to. */
static void add_declaration_axioms(Reading *reading, const Declaration *declaration,
                                   GHashTable *repeats)
{
    size_t count = declaration->kind == DECLARE_INCLUDED ? 1 : declaration->locals.count;
    for (size_t i = 0; i < count; i++) {
        Declaration single = *declaration;
        if (declaration->kind != DECLARE_INCLUDED) {
            single.locals = (Locals){declaration->locals.items + i, 1};
        }
        Terms conditions = {0};
        add_declared(reading, &conditions, &single);
        const char *constant = single.locals.count > 0 ? single.locals.items[0]->name : "schema";
        g_autoptr(GString) name = g_string_new(NULL);
        g_string_printf(name, "%s/declaration", constant);
        size_t repeat = MAX(1, GPOINTER_TO_SIZE(g_hash_table_lookup(repeats, constant)));
        while (theory_axiom(reading->kernel, name->str)) {
            g_string_printf(name, "%s/declaration%zu", constant, ++repeat);
        }
        if (conditions.count > 0) {
            g_hash_table_insert(repeats, (char *)constant, GSIZE_TO_POINTER(repeat));
            add_axiom(reading, name->str, term_join(reading->kernel, TERM_AND, conditions),
                      declaration->expression->place);
        }
    }
}

/* Adds a line under its label, or else under `name`. */
static void add_line(Reading *reading, const char *name, Node *line)
{
    if (line->label) {
        Usage *usage = kernel_allocate(reading->kernel, 1, sizeof *usage);
        *usage = (Usage){0};
        name = kernel_name(reading->kernel, heading_split_title(line->label, usage));
        if (theory_axiom(reading->kernel, name)) {
            reading_error(reading, line->place, "there is an axiom `%s` already", name);
            return;
        }
        g_hash_table_insert(reading->specification->usages, (char *)name, usage);
    }
    add_axiom(reading, name, translate_predicate(reading, line), line->place);
}

void add_constraint(Specification *specification, Reading *reading, Node *predicate)
{
    g_autofree char *name = g_strdup_printf("constraint/%zu", ++specification->constraints);
    add_line(reading, name, predicate);
}

static void add_box_axioms(Specification *specification, Reading *reading, const SchemaText *text)
{
    g_autoptr(GHashTable) repeats = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < text->count; i++) {
        add_declaration_axioms(reading, &text->declarations[i], repeats);
    }
    for (size_t i = 0; text->constraint && i < text->constraint->operands.count; i++) {
        Node *line = node_operand(text->constraint, i);
        if (text->locals.count == 0) {
            add_constraint(specification, reading, line);
            continue;
        }
        g_autofree char *name = g_strdup_printf(
            "%s/axiom%zu", sight_symbol_name(reading, text->locals.items[0]->name), i + 1);
        add_line(reading, name, line);
    }
}

/* Inside its own box a generic constant is not generic: it is the instance at the formals. */
void define_axiomatic(Specification *specification, Reading *reading, const Paragraph *paragraph)
{
    Kernel *kernel = reading->kernel;
    SchemaText *text = paragraph->body->scope;
    check_text(reading, text);
    check_postponed(reading);
    if (text->locals.count > 0) {
        reading->passage.name = sight_symbol_name(reading, text->locals.items[0]->name);
    }
    for (size_t i = 0; i < text->locals.count; i++) {
        Local *local = text->locals.items[i];
        bool taken = g_hash_table_contains(specification->globals, local->name);
        Global *global =
            declare_global(specification, reading, local->name, local->place, local->type);
        const Type *type = translate_type(reading, local->type, local->place);
        if (type && !taken) {
            const Symbol *symbol = theory_declare(kernel, sight_symbol_name(reading, local->name),
                                                  global->parameters, type);
            global->term = term_call(kernel, symbol, type, global->parameters);
            local->value = reading_result(reading, local->place, global->term);
            append_term(reading, &reading->passage.constants, global->term);
        }
    }
    if (reading_is_sound(reading, paragraph->place)) {
        add_box_axioms(specification, reading, text);
    }
}
