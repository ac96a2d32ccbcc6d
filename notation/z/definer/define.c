#include "notation/z/definer/define.h"

#include "notation/z/checker/check.h"
#include "notation/z/definer/sight.h"

#include "notation/z/translator/passages.h"
#include "notation/z/translator/translate.h"

#include <string.h>

void declare_formals(Reading *reading, Nodes formals)
{
    Kernel *kernel = reading->kernel;
    for (size_t i = 0; i < formals.count; i++) {
        const Node *formal = formals.items[i];
        if (reading_local(reading, formal->text)) {
            reading_error(reading, formal->place, "`%s` is a generic parameter twice",
                          formal->text);
        }
        const Type *type = type_power(kernel, type_variable(kernel, formal->text));
        Local *local =
            reading_declare(reading, formal->text, inferred_known(&reading->inference, type));
        local->value = new_variable(reading, formal->text, type);
        ARENA_APPEND(reading->arena, Local *, reading->formals.items, reading->formals.count,
                     local);
    }
}

void widen_formals(Reading *reading)
{
    for (size_t i = 0; i < reading->formals.count; i++) {
        Local *formal = reading->formals.items[i];
        formal->value = term_carrier(reading->kernel, formal->value->type->parts[0]);
    }
}

Terms formal_sets(Reading *reading)
{
    Terms sets = {0};
    for (size_t i = 0; i < reading->formals.count; i++) {
        append_term(reading, &sets, reading->formals.items[i]->value);
    }
    return sets;
}

Global *global_new(Reading *reading, const char *name, Place place, Inferred *type)
{
    Kernel *kernel = reading->kernel;
    Terms sets = terms_copy(kernel, formal_sets(reading));
    const Type **formals = kernel_allocate(kernel, sets.count, sizeof *formals);
    for (size_t i = 0; i < sets.count; i++) {
        formals[i] = sets.items[i]->type->parts[0];
    }
    Global *global = kernel_allocate(kernel, 1, sizeof *global);
    *global = (Global){
        .name = kernel_name(kernel, name),
        .place = place,
        .formals = {formals, sets.count},
        .parameters = sets,
        .type = inferred_sketch(&reading->inference, type),
        .incomplete = reading->lenient,
    };
    return global;
}

Global *declare_global(Specification *specification, Reading *reading, const char *name,
                       Place place, Inferred *type)
{
    Global *global = global_new(reading, name, place, type);
    const Place *use = g_hash_table_lookup(specification->missed, name);
    if (use && (use->file != place.file || use->line < reading->first_line)) {
        diagnostics_warning(
            reading->diagnostics, place,
            "`%s` is defined here, after its use at %s:%u: move it up, or give --any-order", name,
            use->file, use->line);
    }
    const Global *earlier = g_hash_table_lookup(specification->globals, name);
    if (earlier) {
        reading_error(reading, place, "`%s` is declared already, at %s:%u", name,
                      earlier->place.file, earlier->place.line);
    } else {
        g_hash_table_insert(specification->globals, (char *)global->name, global);
        g_ptr_array_add(specification->declared, global);
    }
    return global;
}

const Type *define_given(Specification *specification, Reading *reading, const char *name,
                         Place place)
{
    Kernel *kernel = reading->kernel;
    const Type *type =
        g_hash_table_contains(specification->globals, name)
            ? NULL
            : reading_result(reading, place,
                             theory_declare_type(kernel, sight_symbol_name(reading, name)));
    Inferred *set = type ? inferred_known(&reading->inference, type_power(kernel, type))
                         : inferred_new(&reading->inference, INFERRED_ERROR);
    declare_global(specification, reading, name, place, set)->term = term_carrier(kernel, type);
    return type;
}

void define_abbreviation(Reading *reading, Global *global, const char *symbol_name, Node *body)
{
    if (!reading_is_sound(reading, global->place)) {
        return;
    }
    Kernel *kernel = reading->kernel;
    const Term *value = translate_expression(reading, body);
    passage_add(reading, value);
    const Symbol *symbol = theory_define(kernel, symbol_name, global->parameters, value);
    if (reading_result(reading, global->place, symbol)) {
        global->term = term_call(kernel, symbol, symbol->type, global->parameters);
    }
}

static void add_inclusion(Reading *reading, GArray *inclusions, const char *name,
                          InclusionKind kind, const char *decoration)
{
    const Global *global = reading_global(reading, name);
    if (global && global->schema) {
        Inclusion inclusion = {global->schema, kind, kernel_name(reading->kernel, decoration),
                               .is_step = false};
        g_array_append_val(inclusions, inclusion);
    }
}

static void find_inclusions(Reading *reading, GArray *inclusions, const Node *node,
                            const char *decoration)
{
    if (node->kind == NODE_NAME && is_schema_reference(node)) {
        add_inclusion(reading, inclusions, node->text, INCLUDED_PLAIN, decoration);
        if (after_convention(node->text)) {
            add_inclusion(reading, inclusions, after_convention(node->text),
                          g_str_has_prefix(node->text, "Δ") ? INCLUDED_DELTA : INCLUDED_XI,
                          decoration);
        }
    } else if ((node->kind == NODE_DELTA || node->kind == NODE_XI) &&
               node_operand(node, 0)->global) {
        add_inclusion(reading, inclusions, node_operand(node, 0)->text,
                      node->kind == NODE_DELTA ? INCLUDED_DELTA : INCLUDED_XI, decoration);
    } else if (node->kind == NODE_DECORATE) {
        find_inclusions(reading, inclusions, node_operand(node, 0),
                        arena_concatenate(reading->arena, node->text, decoration));
    } else if (node->kind == NODE_SCHEMA) {
        for (size_t i = 0; i < node->scope->count; i++) {
            if (node->scope->declarations[i].kind == DECLARE_INCLUDED) {
                find_inclusions(reading, inclusions, node->scope->declarations[i].expression,
                                decoration);
            }
        }
    } else if (node->kind == NODE_RENAME) {
        find_inclusions(reading, inclusions, node_operand(node, 0), decoration);
    } else if (is_schema_expression(node)) {
        for (size_t i = 0; i < node->operands.count; i++) {
            const Node *operand = node_operand(node, i);
            guint first = inclusions->len;
            find_inclusions(reading, inclusions, operand, decoration);
            if (node->kind == NODE_COMPOSE && inclusions->len == first + 1) {
                g_array_index(inclusions, Inclusion, first).is_step = true;
            }
        }
    }
}

static void translate_schema(Reading *reading, Schema *schema, Node *body)
{
    Kernel *kernel = reading->kernel;
    const Type *signature = translate_signature(reading, body);
    if (!signature) {
        return;
    }
    Terms parameters = formal_sets(reading);
    for (size_t i = 0; i < signature->count; i++) {
        g_hash_table_add(reading->live, (char *)signature->fields[i]);
        append_term(reading, &parameters,
                    term_variable(kernel, signature->fields[i], signature->parts[i]));
    }
    parameters = terms_copy(kernel, parameters);
    schema->components = (Terms){parameters.items + schema->generics.count, signature->count};
    Valuation components = {{signature->fields, signature->count}, schema->components.items};
    const Term *formula = translate_holds(reading, body, components);
    schema->symbol = reading_result(
        reading, schema->place,
        theory_define(kernel, sight_symbol_name(reading, schema->name), parameters, formula));
    reading->passage.schema = schema;
    reading->passage.variables = parameters;
    passage_add(reading, formula);

    schema->declared = terms_copy(kernel, reading->declared);
    g_autoptr(GArray) inclusions = g_array_new(FALSE, FALSE, sizeof(Inclusion));
    find_inclusions(reading, inclusions, body, "");
    schema->inclusions = kernel_copy(kernel, inclusions->data, inclusions->len, sizeof(Inclusion));
    schema->inclusion_count = inclusions->len;
}

/* With ==, the body's form decides whether this is a schema. */
static void define_name(Specification *specification, Reading *reading, const Paragraph *paragraph)
{
    Node *body = paragraph->body;
    check_expression(reading, body);
    check_postponed(reading);
    bool is_schema = paragraph->kind == PARAGRAPH_SCHEMA || is_schema_expression(body);
    Inferred *type = !is_schema || check_schema(reading, body)
                         ? body->type
                         : inferred_new(&reading->inference, INFERRED_ERROR);
    Global *global =
        declare_global(specification, reading, paragraph->name, paragraph->place, type);
    if (!is_schema) {
        define_abbreviation(reading, global, sight_symbol_name(reading, global->name), body);
        return;
    }
    Schema *schema = kernel_allocate(reading->kernel, 1, sizeof *schema);
    *schema =
        (Schema){.name = global->name, .place = global->place, .generics = global->parameters};
    schema->inherited = section_is_inherited(specification->section);
    global->schema = schema;
    global->abbreviated = paragraph->kind == PARAGRAPH_ABBREVIATION;
    g_ptr_array_add(specification->schemas, schema);
    if (reading_is_sound(reading, paragraph->place)) {
        translate_schema(reading, schema, body);
    }
}

/* Whether the predicate is `S = [ … ]` with S not declared, which was surely meant to define S. */
static bool mistakes_definition(const Reading *reading, const Node *predicate)
{
    if (predicate->kind != NODE_EQUAL || node_operand(predicate, 1)->kind != NODE_SCHEMA) {
        return false;
    }
    const Node *name = node_operand(predicate, 0);
    size_t length = name->kind == NODE_NAME ? strlen(name->text) : 0;
    return length > 0 && name->operands.count == 0 && !after_convention(name->text) &&
           name_without_stroke(name->text, length) == length &&
           !reading_global(reading, name->text);
}

static void define_constraint(Specification *specification, Reading *reading,
                              const Paragraph *paragraph)
{
    Node *body = paragraph->body;
    if (mistakes_definition(reading, body)) {
        Paragraph meant = {.kind = PARAGRAPH_SCHEMA,
                           .place = paragraph->place,
                           .name = node_operand(body, 0)->text,
                           .body = node_operand(body, 1)};
        reading_error(reading, body->place,
                      "`%s` is not declared: to define it, write `==` or \\defs", meant.name);
        define_name(specification, reading, &meant);
        return;
    }
    check_predicate(reading, body);
    check_postponed(reading);
    if (reading_is_sound(reading, paragraph->place)) {
        add_constraint(specification, reading, body);
    }
}

void define_paragraph(Specification *specification, Reading *reading, const Paragraph *paragraph,
                      ReadOptions options)
{
    Node *body = paragraph->body;
    reading->first_line = paragraph->place.line;
    declare_formals(reading, paragraph->formals);
    if (!options.no_analyses) {
        passage_begin(reading);
    }
    reading->passage.name = paragraph->name ? sight_symbol_name(reading, paragraph->name) : NULL;
    reading->passage.variables = formal_sets(reading);
    switch (paragraph->kind) {
    case PARAGRAPH_GIVEN:
        for (size_t i = 0; i < body->operands.count; i++) {
            define_given(specification, reading, node_operand(body, i)->text,
                         node_operand(body, i)->place);
        }
        break;
    case PARAGRAPH_FREE_TYPE:
        define_free_types(specification, reading, paragraph);
        break;
    case PARAGRAPH_ABBREVIATION:
    case PARAGRAPH_SCHEMA:
        define_name(specification, reading, paragraph);
        break;
    case PARAGRAPH_AXIOMATIC:
        define_axiomatic(specification, reading, paragraph);
        break;
    case PARAGRAPH_CONSTRAINT:
        define_constraint(specification, reading, paragraph);
        break;
    case PARAGRAPH_CONJECTURE:
        define_conjecture(specification, reading, paragraph, options.whole_types);
        break;
    }
    passage_end(specification, reading, paragraph->place);
}
