#include "notation/z/definer/define.h"

#include "notation/z/checker/check.h"
#include "notation/z/definer/sight.h"
#include "notation/z/document/headings.h"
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

static Terms formal_sets(Reading *reading)
{
    Terms sets = {0};
    for (size_t i = 0; i < reading->formals.count; i++) {
        terms_add(reading, &sets, reading->formals.items[i]->value);
    }
    return sets;
}

Global *global_new(Reading *reading, const char *name, Place place, Inferred *type)
{
    Kernel *kernel = reading->kernel;
    Terms sets = kept_terms(kernel, formal_sets(reading));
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
        terms_add(reading, &parameters,
                  term_variable(kernel, signature->fields[i], signature->parts[i]));
    }
    parameters = kept_terms(kernel, parameters);
    schema->components = (Terms){parameters.items + schema->generics.count, signature->count};
    Valuation components = {{signature->fields, signature->count}, schema->components.items};
    const Term *formula = translate_holds(reading, body, components);
    schema->symbol = reading_result(
        reading, schema->place,
        theory_define(kernel, sight_symbol_name(reading, schema->name), parameters, formula));
    reading->passage.schema = schema;
    reading->passage.variables = parameters;
    passage_add(reading, formula);

    schema->declared = kept_terms(kernel, reading->declared);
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

static void add_constraint(Specification *specification, Reading *reading, Node *predicate)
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

/* Inside its own box a generic constant is not generic: it is the instance at the formals. */
static void define_axiomatic(Specification *specification, Reading *reading,
                             const Paragraph *paragraph)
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
            terms_add(reading, &reading->passage.constants, global->term);
        }
    }
    if (reading_is_sound(reading, paragraph->place)) {
        add_box_axioms(specification, reading, text);
    }
}

/* The user's names for the leading ∀s of `formula`, primed where they would repeat. */
static Terms leading_variables(Reading *reading, const Node *node, const Term *formula,
                               bool generic)
{
    g_autoptr(GPtrArray) locals = g_ptr_array_new();
    for (size_t i = 0; generic && i < reading->formals.count; i++) {
        g_ptr_array_add(locals, reading->formals.items[i]);
    }
    for (size_t i = 0; i < reading->frees.count; i++) {
        g_ptr_array_add(locals, reading->frees.items[i]);
    }
    for (; node->kind == NODE_FORALL || node->kind == NODE_LET; node = node_operand(node, 0)) {
        for (size_t i = 0; node->kind == NODE_FORALL && i < node->scope->locals.count; i++) {
            g_ptr_array_add(locals, node->scope->locals.items[i]);
        }
    }
    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
    Terms variables = {0};
    for (; formula->kind == TERM_FORALL; formula = formula->operands[0]) {
        const char *name =
            variables.count < locals->len
                ? ((const Local *)locals->pdata[variables.count])->name
                : arena_text(reading->arena, formula->name, strcspn(formula->name, "%"));
        while (!g_hash_table_add(used, (char *)name)) {
            name = arena_concatenate(reading->arena, name, "'");
        }
        terms_add(reading, &variables, term_variable(reading->kernel, name, formula->bound));
    }
    return kept_terms(reading->kernel, variables);
}

/* A prefix for new type variables that no formal starts with. */
static const char *unused_prefix(Reading *reading)
{
    const char *prefix = "α";
    for (size_t i = 0; i < reading->formals.count; i++) {
        while (g_str_has_prefix(reading->formals.items[i]->name, prefix)) {
            prefix = arena_concatenate(reading->arena, prefix, "α");
        }
    }
    return prefix;
}

/* The predicate, for all values of its free variables. */
static const Term *translate_closure(Reading *reading, Node *predicate)
{
    Terms variables = open_text(reading, &(SchemaText){.locals = reading->frees}, predicate->place);
    Terms conditions = {0};
    for (size_t i = 0; i < variables.count; i++) {
        const Term *variable = variables.items[i];
        add_membership(reading, &conditions, variable,
                       translate_carrier(reading, variable ? variable->type : NULL));
    }
    return quantify(reading, NODE_FORALL, variables, conditions,
                    TERMS(translate_predicate(reading, predicate)));
}

static void define_conjecture(Specification *specification, Reading *reading,
                              const Paragraph *paragraph, bool whole_types)
{
    Kernel *kernel = reading->kernel;
    g_autofree char *name = paragraph->name
                                ? g_strdup(paragraph->name)
                                : g_strdup_printf("conjecture%zu", ++specification->untitled);
    const Conjecture *earlier = g_hash_table_lookup(specification->titles, name);
    if (earlier) {
        reading_error(reading, paragraph->place, "there is a conjecture `%s` already, at %s:%u",
                      name, earlier->place.file, earlier->place.line);
    }
    reading->open = paragraph->open;
    reading->inference.open_prefix = paragraph->open ? unused_prefix(reading) : NULL;
    check_predicate(reading, paragraph->body);
    check_postponed(reading);
    if (!reading_is_sound(reading, paragraph->place)) {
        return;
    }
    if (whole_types) {
        widen_formals(reading);
    }
    const Term *formula = translate_closure(reading, paragraph->body);
    reading->passage.kind = PASSAGE_CONJECTURE;
    reading->passage.name = kernel_name(kernel, name);
    passage_add(reading, formula);
    formula =
        term_bind(kernel, TERM_FORALL, whole_types ? (Terms){0} : formal_sets(reading), formula);
    if (reading_result(reading, paragraph->place, formula)) {
        Conjecture *conjecture = kernel_allocate(kernel, 1, sizeof *conjecture);
        *conjecture = (Conjecture){
            .name = kernel_name(kernel, name),
            .place = paragraph->place,
            .formula = formula,
            .variables = leading_variables(reading, paragraph->body, formula, !whole_types),
            .usage = paragraph->usage,
            .inherited = section_is_inherited(specification->section),
        };
        g_ptr_array_add(specification->conjectures, conjecture);
        g_hash_table_insert(specification->titles, (char *)conjecture->name, conjecture);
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
