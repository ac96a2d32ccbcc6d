/* The paragraphs of theories/toolkit.tex, which says how they differ from a user's. */
#include "notation/z/checker/check.h"
#include "notation/z/definer/define.h"
#include "notation/z/translator/translate.h"

#include <string.h>

static const Primitive primitives[] = {
    {"∅", TERM_DISPLAY, false, false},
    {"𝔽 _", TERM_FINITE_SUBSETS, false, false},
    {"seq _", TERM_SEQUENCES, false, false},
    {"_ ≠ _", TERM_EQUAL, true, false},
    {"_ ∉ _", TERM_MEMBER, true, false},
    {"_ ↦ _", TERM_TUPLE, false, false},
    {"_ ⁺", TERM_CLOSURE, false, false},
    {"_ < _", TERM_LESS, false, true},
    {"_ ≤ _", TERM_LESS_EQUAL, false, true},
    {"_ > _", TERM_GREATER, false, true},
    {"_ ≥ _", TERM_GREATER_EQUAL, false, true},
    {"_ + _", TERM_ADD, false, true},
    {"_ - _", TERM_SUBTRACT, false, true},
    {"_ * _", TERM_MULTIPLY, false, true},
    {"- _", TERM_NEGATE, false, true},
    {"_ div _", TERM_DIV, false, false},
    {"_ mod _", TERM_MOD, false, false},
    {"_ .. _", TERM_RANGE, false, false},
    {"_ / _", TERM_DIVIDE, false, false},
    {"toReal", TERM_TO_REAL, false, false},
    {"#", TERM_SIZE, false, false},
    {"iterate", TERM_ITERATE, false, false},
};

/* The functions whose value depends on their generic parameters, not only on their arguments. */
static const char *const parametric[] = {"⋂", "_ ⋆", "_ ↗ _ ↙", "iter", "count", NULL};

static const Primitive *find_primitive(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(primitives); i++) {
        if (strcmp(primitives[i].name, name) == 0) {
            return &primitives[i];
        }
    }
    return NULL;
}

static Global *add_global(Specification *specification, Reading *reading, const char *name,
                          Place place, Inferred *type)
{
    Global *global = global_new(reading, name, place, type);
    g_hash_table_insert(specification->toolkit, (char *)global->name, global);
    return global;
}

static void define_numbers(Specification *specification, Reading *reading, const Node *name)
{
    Kernel *kernel = reading->kernel;
    const Type *type = strcmp(name->text, "ℝ") == 0 ? type_real(kernel) : type_integer(kernel);
    Inferred *set = inferred_known(&reading->inference, type_power(kernel, type));
    add_global(specification, reading, name->text, name->place, set)->term =
        term_carrier(kernel, type);
}

/* A primitive that is declared in A → B or A ↔ B, as a set of pairs. `space` is that set. */
static const Term *primitive_graph(Reading *reading, Global *global, const Term *space)
{
    Kernel *kernel = reading->kernel;
    const Term *domain = space->operands[0];
    global->is_relation = strcmp(space->symbol->name, TOOLKIT_PREFIX "↔") == 0;
    Terms sets = global->is_relation            ? term_operands(space)
                 : domain->kind == TERM_PRODUCT ? term_operands(domain)
                                                : (Terms){&domain, 1};
    global->arity = sets.count;
    Terms variables = {0};
    Terms conditions = {0};
    for (size_t i = 0; i < sets.count; i++) {
        const Type *type = sets.items[i]->type->parts[0];
        append_term(reading, &variables, new_variable(reading, i == 0 ? "a" : "b", type));
        add_membership(reading, &conditions, variables.items[i], sets.items[i]);
    }
    const Term *argument =
        variables.count == 1 ? variables.items[0] : term_make(kernel, TERM_TUPLE, NULL, variables);
    const Term *applied = translate_primitive(kernel, global->primitive, variables);
    if (!global->is_relation) {
        return comprehend(reading, variables, conditions,
                          term_binary(kernel, TERM_TUPLE, argument, applied));
    }
    append_term(reading, &conditions, applied);
    return comprehend(reading, variables, conditions, argument);
}

static void define_primitive(Specification *specification, Reading *reading, const Local *local,
                             const Term *space)
{
    const Primitive *primitive = find_primitive(local->name);
    if (!primitive) {
        reading_error(reading, local->place, "the kernel has no operator `%s`", local->name);
        return;
    }
    Global *global = add_global(specification, reading, local->name, local->place, local->type);
    if (space->kind == TERM_CALL && space->count == 2) {
        global->primitive = primitive;
        global->term = primitive_graph(reading, global, space);
    } else {
        Terms operands = primitive->kind == TERM_DISPLAY ? (Terms){0} : global->parameters;
        global->term = term_make(reading->kernel, primitive->kind, global->type, operands);
    }
    reading_result(reading, local->place, global->term);
}

static void define_primitives(Specification *specification, Reading *reading, SchemaText *text)
{
    check_text(reading, text);
    for (size_t i = 0; i < text->count; i++) {
        const Declaration *declaration = &text->declarations[i];
        const Term *space = reading_is_sound(reading, declaration->expression->place)
                                ? translate_expression(reading, declaration->expression)
                                : NULL;
        for (size_t j = 0; space && j < declaration->locals.count; j++) {
            define_primitive(specification, reading, declaration->locals.items[j], space);
        }
    }
}

/* A total function is its λ's body. A partial one is its λ applied, and so unspecified outside its
 * domain. A relation is its comprehension's conditions. */
static const Symbol *define_first_order(Reading *reading, const Global *global, const char *name,
                                        Node *body)
{
    Kernel *kernel = reading->kernel;
    widen_formals(reading);
    Terms parameters = open_text(reading, body->scope, body->place);
    Terms conditions = text_conditions(reading, body->scope);
    const Term *condition = term_join(kernel, TERM_AND, conditions);
    if (body->kind == NODE_COMPREHENSION) {
        return theory_define(kernel, name, parameters, condition);
    }
    const Term *value = translate_expression(reading, node_operand(body, 0));
    if (conditions.count == 0) {
        return theory_define(kernel, name, parameters, value);
    }
    const Term *argument = translate_expression(reading, node_operand(body, 1));
    const Term *graph = comprehend(reading, parameters, conditions,
                                   term_binary(kernel, TERM_TUPLE, argument, value));
    const Term *applied = term_binary(kernel, TERM_APPLY, graph, argument);

    /* Evaluation lists the value of an application, which it cannot if that spans a whole type. */
    if (global->needs_carriers) {
        applied = term_make(kernel, TERM_IF, NULL, TERMS(condition, value, applied));
    }
    return theory_define(kernel, name, parameters, applied);
}

static void define_operator(Specification *specification, Reading *reading,
                            const Paragraph *paragraph, const char *prefix)
{
    Node *body = paragraph->body;
    Global *global = add_global(specification, reading, paragraph->name, paragraph->place,
                                check_expression(reading, body));
    g_autoptr(GString) name = g_string_new(paragraph->name);
    g_string_replace(name, "_", "", 0);
    g_string_replace(name, " ", "", 0);
    size_t arity = body->scope ? body->scope->locals.count : 0;
    const Operator *standard = standard_operator(name->str, arity);
    global->is_relation = standard && standard->kind == OPERATOR_RELATION;
    g_string_prepend(name, prefix);
    if (body->kind != NODE_LAMBDA && !global->is_relation) {
        define_abbreviation(reading, global, name->str, body);
    } else if (reading_is_sound(reading, paragraph->place)) {
        global->term = translate_expression(reading, body);
        global->arity = arity;
        global->needs_carriers = g_strv_contains(parametric, paragraph->name);
        global->first_order = reading_result(reading, paragraph->place,
                                             define_first_order(reading, global, name->str, body));
    }
}

void define_toolkit_paragraph(Specification *specification, Reading *reading,
                              const Paragraph *paragraph, const char *prefix)
{
    declare_formals(reading, paragraph->formals);
    if (paragraph->kind == PARAGRAPH_GIVEN) {
        for (size_t i = 0; i < paragraph->body->operands.count; i++) {
            define_numbers(specification, reading, node_operand(paragraph->body, i));
        }
    } else if (paragraph->kind == PARAGRAPH_AXIOMATIC) {
        define_primitives(specification, reading, paragraph->body->scope);
    } else if (paragraph->kind == PARAGRAPH_ABBREVIATION) {
        define_operator(specification, reading, paragraph, prefix);
    } else {
        reading_error(reading, paragraph->place,
                      "the toolkit holds only declarations and abbreviations");
    }
}
