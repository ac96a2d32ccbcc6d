/* Declarations, quantifiers and comprehensions. */
#include "notation/z/translator/passages.h"
#include "notation/z/translator/translate.h"

#include <string.h>

/* ∃₁ doubles its body, so that nesting it is exponential. */
enum { UNIQUE_MAX_SIZE = 100000 };

const Term *new_variable(Reading *reading, const char *name, const Type *type)
{
    if (!type) {
        return NULL;
    }
    return g_hash_table_add(reading->live, (char *)name)
               ? term_variable(reading->kernel, name, type)
               : term_fresh(reading->kernel, name, type);
}

static void release_variables(Reading *reading, Terms variables)
{
    for (size_t i = 0; i < variables.count; i++) {
        if (variables.items[i]) {
            g_hash_table_remove(reading->live, variables.items[i]->name);
        }
    }
}

const Term *bind_variables(Reading *reading, TermKind kind, Terms variables, const Term *body)
{
    release_variables(reading, variables);
    return passage_bind(reading, variables, term_bind(reading->kernel, kind, variables, body));
}

Terms open_text(Reading *reading, const SchemaText *text, Place place)
{
    Terms variables = {0};
    for (size_t i = 0; i < text->locals.count; i++) {
        Local *local = text->locals.items[i];
        local->value =
            new_variable(reading, local->name, translate_type(reading, local->type, place));
        append_term(reading, &variables, local->value);
    }
    return variables;
}

void open_let(Reading *reading, const SchemaText *text)
{
    for (size_t i = 0; i < text->count; i++) {
        const Declaration *definition = &text->declarations[i];
        definition->locals.items[0]->value = translate_expression(reading, definition->expression);
    }
}

bool is_whole_type(const Term *set)
{
    bool whole = set->kind == TERM_CARRIER || set->kind == TERM_POWER ||
                 set->kind == TERM_PRODUCT || (term_is_call_of(set, TOOLKIT_PREFIX "↔"));
    for (size_t i = 0; whole && i < set->count; i++) {
        whole = is_whole_type(set->operands[i]);
    }
    return whole;
}

const Term *translate_membership(Reading *reading, const Term *member, const Term *set)
{
    if (set && set->kind == TERM_FINITE_SUBSETS && is_whole_type(set->operands[0])) {
        return term_unary(reading->kernel, TERM_FINITE, member);
    }
    return term_binary(reading->kernel, TERM_MEMBER, member, set);
}

void add_membership(Reading *reading, Terms *conditions, const Term *member, const Term *set)
{
    if (!set || !is_whole_type(set)) {
        append_term(reading, conditions, translate_membership(reading, member, set));
    }
}

static const Term *translate_inclusion(Reading *reading, const Declaration *declaration)
{
    Valuation valuation = {0};
    Terms values = {0};
    for (size_t i = 0; i < declaration->locals.count; i++) {
        const Local *local = declaration->locals.items[i];
        ARENA_APPEND(reading->arena, const char *, valuation.names.items, valuation.names.count,
                     local->name);
        append_term(reading, &values, local->value);
    }
    valuation.values = values.items;
    return translate_holds(reading, declaration->expression, valuation);
}

static void translate_declaration(Reading *reading, Terms *conditions,
                                  const Declaration *declaration)
{
    if (declaration->kind == DECLARE_INCLUDED) {
        /* ΔS and ΞS are several conditions. */
        const Term *holds = translate_inclusion(reading, declaration);
        for (; holds && holds->kind == TERM_AND; holds = holds->operands[1]) {
            append_term(reading, conditions, holds->operands[0]);
        }
        append_term(reading, conditions, holds);
        return;
    }
    const Term *term = translate_expression(reading, declaration->expression);
    for (size_t i = 0; i < declaration->locals.count; i++) {
        const Term *value = declaration->locals.items[i]->value;
        if (declaration->kind == DECLARE_MEMBERS) {
            add_membership(reading, conditions, value, term);
            add_membership(reading, &reading->declared, value, term);
        } else {
            append_term(reading, conditions, term_equation(reading->kernel, value, term));
        }
    }
}

void add_declared(Reading *reading, Terms *conditions, const Declaration *declaration)
{
    size_t first = conditions->count;
    size_t mark = passage_mark(reading);
    translate_declaration(reading, conditions, declaration);
    for (size_t i = first; i < conditions->count; i++) {
        /* The origins within a set go to the first of its members. */
        bool has_parts = i == first && declaration->kind != DECLARE_INCLUDED;
        passage_locate(reading, has_parts ? mark : passage_mark(reading), declaration->expression,
                       conditions->items[i]);
    }
}

void add_conjuncts(Reading *reading, Terms *conditions, Node *predicate)
{
    bool is_list = predicate->kind == NODE_AND && !predicate->bracketed;
    Nodes conjuncts = is_list ? predicate->operands : (Nodes){&predicate, 1};
    for (size_t i = 0; i < conjuncts.count; i++) {
        append_term(reading, conditions, translate_predicate(reading, conjuncts.items[i]));
    }
}

Terms text_conditions(Reading *reading, const SchemaText *text)
{
    Terms conditions = {0};
    for (size_t i = 0; i < text->count; i++) {
        add_declared(reading, &conditions, &text->declarations[i]);
    }
    if (text->constraint) {
        add_conjuncts(reading, &conditions, text->constraint);
    }
    return conditions;
}

/* ∀ y • P[y] ⇒ y = x */
static const Term *uniqueness(Reading *reading, Terms variables, const Term *formula)
{
    Kernel *kernel = reading->kernel;
    if (formula && formula->size > UNIQUE_MAX_SIZE) {
        return kernel_refuse(kernel, "the body of ∃₁ is too large to be stated twice", NULL);
    }
    Terms others = {0};
    Terms equations = {0};
    for (size_t i = 0; i < variables.count; i++) {
        const Term *variable = variables.items[i];
        if (!variable) {
            return NULL;
        }
        append_term(reading, &others, term_fresh(kernel, variable->name, variable->type));
        append_term(reading, &equations, term_equation(kernel, others.items[i], variable));
    }
    const Term *other =
        term_substitute(kernel, formula, (Substitution){.variables = variables, .values = others});
    const Term *same = term_join(kernel, TERM_AND, equations);
    return term_bind(kernel, TERM_FORALL, others, term_binary(kernel, TERM_IMPLIES, other, same));
}

const Term *quantify(Reading *reading, NodeKind kind, Terms variables, Terms conditions, Terms body)
{
    Kernel *kernel = reading->kernel;
    if (kind == NODE_FORALL) {
        const Term *claim = term_join(kernel, TERM_AND, body);
        if (conditions.count > 0) {
            claim =
                term_binary(kernel, TERM_IMPLIES, term_join(kernel, TERM_AND, conditions), claim);
        }
        return bind_variables(reading, TERM_FORALL, variables, claim);
    }
    for (size_t i = 0; i < body.count; i++) {
        append_term(reading, &conditions, body.items[i]);
    }
    if (kind == NODE_UNIQUE) {
        append_term(reading, &conditions,
                    uniqueness(reading, variables, term_join(kernel, TERM_AND, conditions)));
    }
    return bind_variables(reading, TERM_EXISTS, variables, term_join(kernel, TERM_AND, conditions));
}

const Term *translate_quantifier(Reading *reading, Node *node)
{
    Terms variables = open_text(reading, node->scope, node->place);
    Terms conditions = text_conditions(reading, node->scope);
    Terms body = {0};
    add_conjuncts(reading, &body, node_operand(node, 0));
    return quantify(reading, node->kind, variables, conditions, body);
}

const Term *comprehend(Reading *reading, Terms variables, Terms conditions, const Term *member)
{
    const Term *result = new_variable(reading, "z", member ? member->type : NULL);
    const Term *equation = term_equation(reading->kernel, result, member);
    const Term *body = quantify(reading, NODE_EXISTS, variables, conditions, TERMS(equation));
    return bind_variables(reading, TERM_COMPREHENSION, TERMS(result), body);
}

const Term *translate_abstraction(Reading *reading, Node *node)
{
    Kernel *kernel = reading->kernel;
    Terms variables = open_text(reading, node->scope, node->place);
    Terms conditions = text_conditions(reading, node->scope);
    const Term *set = NULL;
    if (node->operands.count == 0) {
        set = bind_variables(reading, TERM_COMPREHENSION, variables,
                             term_join(kernel, TERM_AND, conditions));
    } else {
        const Term *member = translate_expression(reading, node_operand(node, 0));
        if (node->kind == NODE_LAMBDA) {
            const Term *argument = translate_expression(reading, node_operand(node, 1));
            member = term_binary(kernel, TERM_TUPLE, argument, member);
        }
        set = comprehend(reading, variables, conditions, member);
    }
    return node->kind == NODE_MU ? term_unary(kernel, TERM_THE, set) : set;
}
