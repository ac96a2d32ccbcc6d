/* The types of schemas, and the scopes of declarations. */
#include "notation/z/checker/check.h"
#include "notation/z/checker/explain.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    Inferred *type;
    size_t order; /* in which it was added */
} Component;

/* A signature in the making: in any order, and perhaps with repeats. */
typedef struct {
    Component *items;
    size_t count;
} Components;

static int compare_fields(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static int compare_components(const void *left, const void *right)
{
    const Component *first = left;
    const Component *second = right;
    int by_name = strcmp(first->name, second->name);
    return by_name ? by_name : (first->order > second->order) - (first->order < second->order);
}

size_t field_index(const char *const *fields, size_t count, const char *name)
{
    const char *const *found =
        count > 0 ? bsearch(&name, fields, count, sizeof *fields, compare_fields) : NULL;
    return found ? (size_t)(found - fields) : count;
}

/* The type of the component, or NULL if there is none of that name. */
static Inferred *component_type(Reading *reading, Inferred *signature, const char *name)
{
    size_t index = field_index(signature->fields, signature->count, name);
    return index < signature->count ? inferred_part(&reading->inference, signature, index) : NULL;
}

static void add_component(Reading *reading, Components *components, const char *name,
                          Inferred *type)
{
    ARENA_APPEND(reading->arena, Component, components->items, components->count,
                 ((Component){name, type, components->count}));
}

/* Adds the components of `signature` with `decoration`, but for those that `omitted` marks. */
static void add_signature(Reading *reading, Components *components, Inferred *signature,
                          const char *decoration, const bool *omitted)
{
    for (size_t i = 0; i < signature->count; i++) {
        const char *name = signature->fields[i];
        if (!omitted || !omitted[i]) {
            add_component(reading, components,
                          *decoration ? arena_concatenate(reading->arena, name, decoration) : name,
                          inferred_part(&reading->inference, signature, i));
        }
    }
}

static void require_same_type(Reading *reading, Place place, const char *name, Inferred *first,
                              Inferred *second)
{
    if (!inferred_unify(&reading->inference, first, second)) {
        reading_error(reading, place, "`%s` has two types here: %s and %s%s", name,
                      explain_type(reading, first), explain_type(reading, second),
                      explain_difference(reading, first, second));
    }
}

/* The binding type of `components`, which it sorts. Those of one name must agree. */
static Inferred *merge(Reading *reading, Components components, Place place)
{
    if (components.count > 1) {
        qsort(components.items, components.count, sizeof(Component), compare_components);
    }
    const char **fields = ARENA_NEW(reading->arena, const char *, components.count);
    Inferred **parts = ARENA_NEW(reading->arena, Inferred *, components.count);
    size_t count = 0;
    for (size_t i = 0; i < components.count; i++) {
        Component next = components.items[i];
        if (count > 0 && strcmp(fields[count - 1], next.name) == 0) {
            require_same_type(reading, place, next.name, parts[count - 1], next.type);
        } else {
            fields[count] = next.name;
            parts[count++] = next.type;
        }
    }
    return inferred_tuple(&reading->inference, TYPE_BINDING, fields, parts, count);
}

/* The same as check_schema, for a node that should have been `wanted`. */
static Inferred *check_signature(Reading *reading, Node *node, const char *wanted)
{
    Inferred *type = check_expression(reading, node);
    Inferred *element =
        inferred_is(type, TYPE_POWER) ? inferred_part(&reading->inference, type, 0) : type;
    reading->lenient |= node->global && node->global->incomplete;
    if (element != type && inferred_is(element, TYPE_BINDING)) {
        return element;
    }
    if (element->kind == INFERRED_UNKNOWN) {
        if (!reading->inference.tainted) {
            report_undetermined(reading, node, "schema");
        }
    } else if (element->kind != INFERRED_ERROR) {
        reading_error(reading, node->place, "expected %s, but this has type %s", wanted,
                      explain_type(reading, type));
    }
    return NULL;
}

Inferred *check_schema(Reading *reading, Node *node)
{
    Inferred *signature = check_signature(reading, node, "a schema");
    reading->lenient |= !signature;
    return signature;
}

void check_holds(Reading *reading, Node *node)
{
    node_wrap(reading->arena, node, NODE_HOLDS);
    check_expression(reading, node_operand(node, 0));
    if (is_undetermined(reading, node_operand(node, 0))) {
        postpone(reading, node);
    } else {
        supply_components(reading, node);
    }
}

void supply_components(Reading *reading, Node *node)
{
    Inferred *signature = check_signature(reading, node_operand(node, 0), "a predicate");
    for (size_t i = 0; signature && i < signature->count; i++) {
        const char *name = signature->fields[i];
        Node *value = check_component(reading, name, node->place);
        Inferred *wanted = inferred_part(&reading->inference, signature, i);
        if (!inferred_accept(&reading->inference, wanted, value->type)) {
            reading_error(reading, node->place, "`%s` has type %s here, but type %s in the schema",
                          name, explain_type(reading, value->type), explain_type(reading, wanted));
        }
        node_add(reading->arena, node, value);
    }
}

/* Leaves the operands in the order of the fields. */
Inferred *check_binding(Reading *reading, Node *node)
{
    Components components = {0};
    for (size_t i = 0; i < node->names.count; i++) {
        add_component(reading, &components, node->names.items[i],
                      check_expression(reading, node_operand(node, i)));
    }
    Inferred *type = merge(reading, components, node->place);
    if (type->kind == INFERRED_SHAPED && type->count < components.count) {
        return reading_error(reading, node->place, "this binding names a component twice");
    }
    Node **sorted = ARENA_NEW(reading->arena, Node *, components.count);
    for (size_t i = 0; i < components.count; i++) {
        sorted[i] = node_operand(node, components.items[i].order);
    }
    node->operands.items = sorted;
    return type;
}

/* The value that θ gives to a component, under the decorations and renamings in `layers`, which
 * are listed from the outermost. */
static Node *theta_value(Reading *reading, const char *name, Nodes layers, Place place)
{
    for (size_t i = layers.count; i-- > 0;) {
        const Node *layer = layers.items[i];
        if (layer->kind != NODE_RENAME) {
            name = arena_concatenate(reading->arena, name, layer->text);
            continue;
        }
        size_t index = 0;
        while (index < layer->names.count && strcmp(layer->names.items[index], name) != 0) {
            index++;
        }
        Node *change = index < layer->names.count ? node_operand(layer, index + 1) : NULL;
        if (change && change->kind != NODE_NEW_NAME) {
            return change;
        }
        name = change ? change->text : name;
    }
    return check_component(reading, name, place);
}

/* Whether `schema`, the operand of `outer`, only chooses θ's values. Brackets make it part of the
 * schema itself, unless a renaming follows them. */
static bool is_layer(const Node *schema, const Node *outer, bool through_renaming)
{
    return (!schema->bracketed || outer->kind == NODE_RENAME) &&
           (schema->kind == NODE_DECORATE || (through_renaming && schema->kind == NODE_RENAME));
}

/* θS'[y/x'] binds each component of S, under its own name, to the variable that it has become. */
static Inferred *bind_components(Reading *reading, Node *node, bool through_renaming)
{
    Node *schema = node_operand(node, 0);
    if (!check_schema(reading, schema)) {
        return inferred_new(&reading->inference, INFERRED_ERROR);
    }
    Nodes layers = {0};
    ARENA_APPEND(reading->arena, Node *, layers.items, layers.count, node);
    for (; is_layer(schema, layers.items[layers.count - 1], through_renaming);
         schema = node_operand(schema, 0)) {
        ARENA_APPEND(reading->arena, Node *, layers.items, layers.count, schema);
    }
    Inferred *signature = check_schema(reading, schema);
    if (!signature) {
        return inferred_new(&reading->inference, INFERRED_ERROR);
    }
    node->names = (Names){signature->fields, signature->count};
    node->operands = (Nodes){0};
    for (size_t i = 0; i < signature->count; i++) {
        node_add(reading->arena, node,
                 theta_value(reading, signature->fields[i], layers, node->place));
    }
    node->kind = NODE_BINDING;
    return check_binding(reading, node);
}

Inferred *check_theta(Reading *reading, Node *node)
{
    return bind_components(reading, node, true);
}

static void declare(Reading *reading, SchemaText *text, Declaration *declaration, const char *name,
                    Inferred *type, Place place)
{
    Local *local = reading_local(reading, name);
    if (local && local->text == text) {
        require_same_type(reading, place, name, local->type, type);
    } else {
        local = reading_declare(reading, name, type);
        local->text = text;
        local->place = place;
        ARENA_APPEND(reading->arena, Local *, text->locals.items, text->locals.count, local);
    }
    Locals *locals = &declaration->locals;
    ARENA_APPEND(reading->arena, Local *, locals->items, locals->count, local);
}

/* The type that a declaration gives to its names, or its schema's signature. A variable that only
 * numerals describe is an integer: it can still be used among reals. */
static Inferred *check_declaration(Reading *reading, const Declaration *declaration)
{
    if (declaration->kind == DECLARE_INCLUDED) {
        return check_schema(reading, declaration->expression);
    }
    Inferred *type = declaration->kind == DECLARE_MEMBERS
                         ? check_set(reading, declaration->expression)
                         : check_expression(reading, declaration->expression);
    if (inferred_find(type)->kind == INFERRED_NUMBER) {
        inferred_unify(&reading->inference, type,
                       inferred_known(&reading->inference, type_integer(reading->kernel)));
    }
    return type;
}

/* No declaration is in the scope of another of the same text. */
void check_text(Reading *reading, SchemaText *text)
{
    Inferred **types = ARENA_NEW(reading->arena, Inferred *, text->count);
    for (size_t i = 0; i < text->count; i++) {
        types[i] = check_declaration(reading, &text->declarations[i]);
    }
    for (size_t i = 0; i < text->count; i++) {
        Declaration *declaration = &text->declarations[i];
        for (size_t j = 0; j < declaration->names.count; j++) {
            const Node *name = declaration->names.items[j];
            declare(reading, text, declaration, name->text, types[i], name->place);
        }
        for (size_t j = 0; declaration->kind == DECLARE_INCLUDED && types[i] && j < types[i]->count;
             j++) {
            declare(reading, text, declaration, types[i]->fields[j],
                    inferred_part(&reading->inference, types[i], j),
                    declaration->expression->place);
        }
    }
    if (text->constraint) {
        check_predicate(reading, text->constraint);
    }
}

Node *characteristic_tuple(Reading *reading, const SchemaText *text, Place place)
{
    Arena *arena = reading->arena;
    Node *tuple = node_new(arena, text->count > 0 ? NODE_TUPLE : NODE_BINDING, place, NULL);
    for (size_t i = 0; i < text->count; i++) {
        const Declaration *declaration = &text->declarations[i];
        for (size_t j = 0; j < declaration->names.count; j++) {
            node_add(arena, tuple,
                     node_new(arena, NODE_NAME, place, declaration->names.items[j]->text));
        }
        if (declaration->kind == DECLARE_INCLUDED) {
            Node *theta = node_new(arena, NODE_THETA, place, "");
            node_add(arena, theta, declaration->expression);
            node_add(arena, tuple, theta);

            /* A fault in the schema is not reported again. */
            theta->type = reading->failed ? inferred_new(&reading->inference, INFERRED_ERROR)
                                          : bind_components(reading, theta, false);
        }
    }
    Node *result = tuple->operands.count == 1 ? node_operand(tuple, 0) : tuple;
    check_expression(reading, result);
    return result;
}

/* Marks the components that `node` names, each of which must be one, once. */
static bool *mark_named(Reading *reading, const Node *node, const Inferred *signature)
{
    bool *marked = ARENA_NEW(reading->arena, bool, signature->count + 1);
    for (size_t i = 0; i < node->names.count; i++) {
        const char *name = node->names.items[i];
        size_t index = field_index(signature->fields, signature->count, name);
        if (index == signature->count && !reading->lenient) {
            reading_error(
                reading, node->place, "the schema has no component `%s`%s", name,
                explain_field(reading, name, (Names){signature->fields, signature->count}));
        } else if (index < signature->count && marked[index] && node->kind == NODE_RENAME) {
            reading_error(reading, node->place, "`%s` is renamed twice", name);
        }
        marked[index] = true;
    }
    return marked;
}

static void add_renamed(Reading *reading, Components *components, Node *node, Inferred *signature)
{
    add_signature(reading, components, signature, "", mark_named(reading, node, signature));
    for (size_t i = 0; i < node->names.count; i++) {
        Inferred *type = component_type(reading, signature, node->names.items[i]);
        Node *change = node_operand(node, i + 1);
        type = type ? type : inferred_new(&reading->inference, INFERRED_ERROR);
        if (change->kind == NODE_NEW_NAME) {
            add_component(reading, components, change->text, type);
        } else {
            check_against(reading, change, type, "the component's value");
        }
    }
}

static void add_before_state(Reading *reading, Components *components, Inferred *signature)
{
    bool *hidden = ARENA_NEW(reading->arena, bool, signature->count);
    for (size_t i = 0; i < signature->count; i++) {
        const char *name = signature->fields[i];
        hidden[i] = g_str_has_suffix(name, "'") || g_str_has_suffix(name, "!");
    }
    add_signature(reading, components, signature, "", hidden);
}

const char *matching_component(Arena *arena, NodeKind kind, const char *name)
{
    if (kind == NODE_COMPOSE) {
        return arena_concatenate(arena, name, "'");
    }
    if (!g_str_has_suffix(name, "?")) {
        return NULL;
    }
    return arena_concatenate(arena, arena_text(arena, name, strlen(name) - 1), "!");
}

/* ⨟ and ⨠ hide the components that they identify. */
static void add_connected(Reading *reading, Components *components, const Node *node,
                          Inferred *left, Inferred *right)
{
    bool *left_hidden = ARENA_NEW(reading->arena, bool, left->count);
    bool *right_hidden = ARENA_NEW(reading->arena, bool, right->count);
    for (size_t i = 0; i < right->count; i++) {
        const char *match = matching_component(reading->arena, node->kind, right->fields[i]);
        size_t index = match ? field_index(left->fields, left->count, match) : left->count;
        if (index < left->count) {
            left_hidden[index] = right_hidden[i] = true;
            require_same_type(reading, node->place, right->fields[i],
                              inferred_part(&reading->inference, left, index),
                              inferred_part(&reading->inference, right, i));
        }
    }
    add_signature(reading, components, left, "", left_hidden);
    add_signature(reading, components, right, "", right_hidden);
}

/* A quantifier removes its variables from the signature of its body. */
static void add_unquantified(Reading *reading, Components *components, const Node *node,
                             Inferred *signature)
{
    bool *bound = ARENA_NEW(reading->arena, bool, signature->count);
    for (size_t i = 0; i < node->scope->locals.count; i++) {
        const Local *local = node->scope->locals.items[i];
        size_t index = field_index(signature->fields, signature->count, local->name);
        if (index < signature->count) {
            bound[index] = true;
            require_same_type(reading, node->place, local->name, local->type,
                              inferred_part(&reading->inference, signature, index));
        }
    }
    add_signature(reading, components, signature, "", bound);
}

/* Collects the components of `node`, given the signatures of the schemas among its operands. */
static void add_result(Reading *reading, Components *components, Node *node, Inferred **signatures)
{
    switch (node->kind) {
    case NODE_SCHEMA:
        for (size_t i = 0; i < node->scope->locals.count; i++) {
            const Local *local = node->scope->locals.items[i];
            add_component(reading, components, local->name, local->type);
        }
        break;
    case NODE_DECORATE:
        add_signature(reading, components, signatures[0], node->text, NULL);
        break;
    case NODE_DELTA:
    case NODE_XI:
        add_signature(reading, components, signatures[0], "", NULL);
        add_signature(reading, components, signatures[0], "'", NULL);
        break;
    case NODE_RENAME:
        add_renamed(reading, components, node, signatures[0]);
        break;
    case NODE_HIDE:
        add_signature(reading, components, signatures[0], "",
                      mark_named(reading, node, signatures[0]));
        break;
    case NODE_PRE:
        add_before_state(reading, components, signatures[0]);
        break;
    case NODE_COMPOSE:
    case NODE_PIPE:
        add_connected(reading, components, node, signatures[0], signatures[1]);
        break;
    case NODE_FORALL:
    case NODE_EXISTS:
    case NODE_UNIQUE:
        add_unquantified(reading, components, node, signatures[0]);
        break;
    default:
        for (size_t i = 0; i < node->operands.count; i++) {
            add_signature(reading, components, signatures[i], "", NULL);
        }
    }
}

static size_t schema_operand_count(const Node *node)
{
    return node->kind == NODE_RENAME ? 1 : node->operands.count;
}

Inferred *check_schema_operation(Reading *reading, Node *node)
{
    if (node->scope) {
        check_text(reading, node->scope);
    }
    bool ready = true;
    for (size_t i = 0; i < node->operands.count; i++) {
        Node *operand = node_operand(node, i);
        if (operand->kind != NODE_NEW_NAME) {
            check_expression(reading, operand);
            ready &= i >= schema_operand_count(node) || !is_undetermined(reading, operand);
        }
    }
    if (node->scope) {
        reading_leave(reading, node->scope->locals);
    }
    return ready ? combine_schemas(reading, node) : postpone(reading, node);
}

static bool composes_relations(Reading *reading, const Node *node)
{
    bool relations = node->kind == NODE_COMPOSE;
    for (size_t i = 0; relations && i < node->operands.count; i++) {
        Inferred *type = node_operand(node, i)->type;
        relations = inferred_is(type, TYPE_POWER) &&
                    inferred_is(inferred_part(&reading->inference, type, 0), TYPE_PRODUCT);
    }
    return relations;
}

Inferred *combine_schemas(Reading *reading, Node *node)
{
    size_t count = schema_operand_count(node);
    Inferred **signatures = ARENA_NEW(reading->arena, Inferred *, count);
    if (composes_relations(reading, node)) {
        return reading_error(
            reading, node->place,
            "`⨟` (\\semi) composes schemas, but these are relations: write `⨾` (\\comp)");
    }
    bool complete = true;
    for (size_t i = 0; i < count; i++) {
        signatures[i] = check_schema(reading, node_operand(node, i));
        complete &= signatures[i] != NULL;
    }
    if (!complete) {
        return inferred_new(&reading->inference, INFERRED_ERROR);
    }
    Components components = {0};
    add_result(reading, &components, node, signatures);
    Inferred *signature = merge(reading, components, node->place);
    return inferred_power(&reading->inference,
                          node->kind == NODE_PROJECT ? signatures[1] : signature);
}
