/* The schema calculus. A schema expression becomes a formula about the values of its components,
 * so decoration and renaming only choose arguments, and hiding is a quantifier. */
#include "notation/z/checker/check.h"
#include "notation/z/translator/passages.h"
#include "notation/z/translator/translate.h"

const Type *translate_signature(Reading *reading, const Node *schema)
{
    const Type *type = translate_type(reading, schema->type, schema->place);
    return type ? type->parts[0] : NULL;
}

static const Term *value_of(Valuation valuation, const char *name)
{
    size_t index = field_index(valuation.names.items, valuation.names.count, name);
    return index < valuation.names.count ? valuation.values[index] : NULL;
}

/* An operand of a schema operator, with the values chosen for its components. */
typedef struct {
    Node *schema;
    const Type *signature;
    const Term **values;
} Instance;

/* Each component x takes the value of x with `decoration`, or NULL if that has none. */
static Instance instantiate(Reading *reading, Node *schema, Valuation valuation,
                            const char *decoration)
{
    const Type *signature = translate_signature(reading, schema);
    signature = signature ? signature : type_binding(reading->kernel, (Names){0}, (Types){0});
    const Term **values = ARENA_NEW(reading->arena, const Term *, signature->count);
    for (size_t i = 0; i < signature->count; i++) {
        const char *name = signature->fields[i];
        values[i] = value_of(
            valuation, *decoration ? arena_concatenate(reading->arena, name, decoration) : name);
    }
    return (Instance){schema, signature, values};
}

/* Where the component is, or the number of components if it is absent. */
static size_t index_in(const Type *signature, const char *name)
{
    return field_index(signature->fields, signature->count, name);
}

static Valuation valuation_of(Instance instance)
{
    return (Valuation){{instance.signature->fields, instance.signature->count}, instance.values};
}

static const Term *instance_holds(Reading *reading, Instance instance)
{
    return translate_holds(reading, instance.schema, valuation_of(instance));
}

static const Term *instance_binding(Reading *reading, Instance instance)
{
    return term_make(reading->kernel, TERM_TUPLE, instance.signature,
                     (Terms){instance.values, instance.signature->count});
}

/* Gives the component a new variable, which it adds to `variables`. */
static const Term *open_component(Reading *reading, Instance instance, size_t index,
                                  Terms *variables)
{
    const Type *signature = instance.signature;
    instance.values[index] =
        new_variable(reading, signature->fields[index], signature->parts[index]);
    append_term(reading, variables, instance.values[index]);
    return instance.values[index];
}

/* A component of a generic type lies in the formal's set even where no declaration says so: ¬ S is
 * the complement of S within its type. */
static const Term *confine(Reading *reading, Instance whole, const Term *formula)
{
    Terms conditions = {0};
    for (size_t i = 0; i < whole.signature->count; i++) {
        const Type *type = whole.signature->parts[i];
        if (type->generic) {
            add_membership(reading, &conditions, whole.values[i], translate_carrier(reading, type));
        }
    }
    append_term(reading, &conditions, formula);
    return term_join(reading->kernel, TERM_AND, conditions);
}

static const Term *reference_holds(Reading *reading, Instance whole)
{
    Terms actuals = translate_actuals(reading, whole.schema);
    Terms operands = {0};
    for (size_t i = 0; i < actuals.count + whole.signature->count; i++) {
        append_term(reading, &operands,
                    i < actuals.count ? actuals.items[i] : whole.values[i - actuals.count]);
    }
    return term_call(reading->kernel, whole.schema->global->schema->symbol,
                     type_formula(reading->kernel), operands);
}

static const Term *text_holds(Reading *reading, const SchemaText *text, Valuation valuation)
{
    for (size_t i = 0; i < text->locals.count; i++) {
        text->locals.items[i]->value = value_of(valuation, text->locals.items[i]->name);
    }
    return term_join(reading->kernel, TERM_AND, text_conditions(reading, text));
}

static const Term *change_holds(Reading *reading, const Node *node, Valuation valuation)
{
    Instance before = instantiate(reading, node_operand(node, 0), valuation, "");
    Instance after = instantiate(reading, node_operand(node, 0), valuation, "'");
    Terms conditions = {0};
    append_term(reading, &conditions, instance_holds(reading, before));
    append_term(reading, &conditions, instance_holds(reading, after));
    for (size_t i = 0; node->kind == NODE_XI && i < before.signature->count; i++) {
        append_term(reading, &conditions,
                    term_equation(reading->kernel, after.values[i], before.values[i]));
    }
    return term_join(reading->kernel, TERM_AND, conditions);
}

static const Term *renaming_holds(Reading *reading, const Node *node, Valuation valuation)
{
    Instance inner = instantiate(reading, node_operand(node, 0), valuation, "");
    for (size_t i = 0; i < node->names.count; i++) {
        size_t index = index_in(inner.signature, node->names.items[i]);
        Node *change = node_operand(node, i + 1);
        if (index < inner.signature->count) {
            inner.values[index] =
                change->kind == NODE_NEW_NAME
                    ? value_of(valuation, change->text)
                    : translate_as(reading, change, inner.signature->parts[index]);
        }
    }
    return instance_holds(reading, inner);
}

/* Hiding, pre and projection quantify whatever their first operand has and they have not. */
static const Term *hiding_holds(Reading *reading, Instance whole)
{
    const Node *node = whole.schema;
    Instance inner = instantiate(reading, node_operand(node, 0), valuation_of(whole), "");
    Terms hidden = {0};
    for (size_t i = 0; i < inner.signature->count; i++) {
        if (index_in(whole.signature, inner.signature->fields[i]) == whole.signature->count) {
            open_component(reading, inner, i, &hidden);
        }
    }
    const Term *formula =
        bind_variables(reading, TERM_EXISTS, hidden, instance_holds(reading, inner));
    if (node->kind != NODE_PROJECT) {
        return formula;
    }
    return term_binary(reading->kernel, TERM_AND, formula,
                       translate_holds(reading, node_operand(node, 1), valuation_of(whole)));
}

static const Term *connection_holds(Reading *reading, const Node *node, Valuation valuation)
{
    Instance left = instantiate(reading, node_operand(node, 0), valuation, "");
    Instance right = instantiate(reading, node_operand(node, 1), valuation, "");
    Terms hidden = {0};
    for (size_t i = 0; i < right.signature->count; i++) {
        const char *match =
            matching_component(reading->arena, node->kind, right.signature->fields[i]);
        size_t index = match ? index_in(left.signature, match) : left.signature->count;
        if (index < left.signature->count) {
            left.values[index] = open_component(reading, right, i, &hidden);
        }
    }
    const Term *first = instance_holds(reading, left);
    const Term *both =
        term_binary(reading->kernel, TERM_AND, first, instance_holds(reading, right));
    return bind_variables(reading, TERM_EXISTS, hidden, both);
}

static const Term *quantifier_holds(Reading *reading, const Node *node, Valuation valuation)
{
    const SchemaText *text = node->scope;
    Terms variables = open_text(reading, text, node->place);
    Terms conditions = text_conditions(reading, text);
    Instance body = instantiate(reading, node_operand(node, 0), valuation, "");
    for (size_t i = 0; i < text->locals.count; i++) {
        size_t index = index_in(body.signature, text->locals.items[i]->name);
        if (index < body.signature->count) {
            body.values[index] = variables.items[i];
        }
    }
    return quantify(reading, node->kind, variables, conditions,
                    TERMS(instance_holds(reading, body)));
}

static const Term *connective_holds(Reading *reading, const Node *node, Valuation valuation)
{
    Terms formulas = {0};
    for (size_t i = 0; i < node->operands.count; i++) {
        Node *operand = node_operand(node, i);
        size_t mark = passage_mark(reading);
        const Term *formula = translate_holds(reading, operand, valuation);
        append_term(reading, &formulas, passage_locate(reading, mark, operand, formula));
    }
    return connect_formulas(reading->kernel, node->kind, formulas);
}

const Term *translate_holds(Reading *reading, Node *schema, Valuation valuation)
{
    Instance whole = instantiate(reading, schema, valuation, "");
    if (reading->failed) {
        return NULL;
    }
    switch (schema->kind) {
    case NODE_SCHEMA:
        return text_holds(reading, schema->scope, valuation);
    case NODE_DECORATE:
        return instance_holds(
            reading, instantiate(reading, node_operand(schema, 0), valuation, schema->text));
    case NODE_DELTA:
    case NODE_XI:
        return change_holds(reading, schema, valuation);
    case NODE_RENAME:
        return renaming_holds(reading, schema, valuation);
    case NODE_HIDE:
    case NODE_PRE:
    case NODE_PROJECT:
        return hiding_holds(reading, whole);
    case NODE_COMPOSE:
    case NODE_PIPE:
        return connection_holds(reading, schema, valuation);
    case NODE_EXISTS:
    case NODE_UNIQUE:
        return quantifier_holds(reading, schema, valuation);
    case NODE_FORALL:
        return confine(reading, whole, quantifier_holds(reading, schema, valuation));
    case NODE_AND:
        return connective_holds(reading, schema, valuation);
    case NODE_NOT:
    case NODE_OR:
    case NODE_IMPLIES:
    case NODE_IFF:
        return confine(reading, whole, connective_holds(reading, schema, valuation));
    default:
        if (is_schema_reference(schema)) {
            return reference_holds(reading, whole);
        }
        const Term *binding = instance_binding(reading, whole);
        return translate_membership(reading, binding, translate_expression(reading, schema));
    }
}

/* [x : S; y : T], with nothing more, is a product with named parts. Otherwise NULL. */
static const SchemaText *as_product(const Node *schema)
{
    const SchemaText *text = schema->scope;
    if (schema->kind != NODE_SCHEMA || text->constraint) {
        return NULL;
    }
    size_t declared = 0;
    for (size_t i = 0; i < text->count; i++) {
        if (text->declarations[i].kind != DECLARE_MEMBERS) {
            return NULL;
        }
        declared += text->declarations[i].names.count;
    }
    return declared == text->locals.count ? text : NULL;
}

const Term *translate_schema_set(Reading *reading, Node *schema)
{
    Instance whole = instantiate(reading, schema, (Valuation){0}, "");
    const SchemaText *product = as_product(schema);
    if (reading->failed) {
        return NULL;
    }
    if (product) {
        for (size_t i = 0; i < product->count; i++) {
            const Declaration *declaration = &product->declarations[i];
            const Term *set = translate_expression(reading, declaration->expression);
            for (size_t j = 0; j < declaration->names.count; j++) {
                whole.values[index_in(whole.signature, declaration->names.items[j]->text)] = set;
            }
        }
        return term_make(reading->kernel, TERM_PRODUCT,
                         type_power(reading->kernel, whole.signature),
                         (Terms){whole.values, whole.signature->count});
    }
    Terms variables = {0};
    for (size_t i = 0; i < whole.signature->count; i++) {
        open_component(reading, whole, i, &variables);
    }
    Terms conditions = {0};
    append_term(reading, &conditions, instance_holds(reading, whole));
    return comprehend(reading, variables, conditions, instance_binding(reading, whole));
}
