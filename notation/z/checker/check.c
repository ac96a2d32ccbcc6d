/* The types of expressions and predicates. */
#include "notation/z/checker/check.h"
#include "notation/z/checker/explain.h"

#include <string.h>

static Inferred *unknown(Reading *reading)
{
    return inferred_new(&reading->inference, INFERRED_UNKNOWN);
}

static Inferred *integer(Reading *reading)
{
    return inferred_known(&reading->inference, type_integer(reading->kernel));
}

static Inferred *power(Reading *reading, Inferred *element)
{
    return inferred_power(&reading->inference, element);
}

static bool is_error(Inferred *type)
{
    return inferred_find(type)->kind == INFERRED_ERROR;
}

/* The type of the members of a set of this type, or NULL if it is no set's. */
static Inferred *element_type(Reading *reading, Inferred *type)
{
    if (inferred_is(type, TYPE_POWER)) {
        return inferred_part(&reading->inference, type, 0);
    }
    Inferred *element = is_error(type) ? type : unknown(reading);
    return inferred_unify(&reading->inference, type, power(reading, element)) ? element : NULL;
}

Inferred *check_set(Reading *reading, Node *node)
{
    Inferred *type = check_expression(reading, node);
    Inferred *element = element_type(reading, type);
    return element ? element
                   : reading_error(reading, node->place, "expected a set, but this has type %s",
                                   explain_type(reading, type));
}

void check_against(Reading *reading, Node *node, Inferred *wanted, const char *role)
{
    Inferred *given = check_expression(reading, node);
    if (!inferred_accept(&reading->inference, wanted, given)) {
        reading_error(reading, node->place, "%s has type %s, but must have type %s%s", role,
                      explain_type(reading, given), explain_type(reading, wanted),
                      explain_mismatch(reading, given, wanted));
    }
}

/* The type that all of `nodes`, which `role` describes, can be embedded in. */
static Inferred *check_alike(Reading *reading, Nodes nodes, const Node *whole, const char *role)
{
    Inferred *common =
        nodes.count > 0 ? check_expression(reading, nodes.items[0]) : unknown(reading);
    for (size_t i = 1; i < nodes.count; i++) {
        Inferred *type = check_expression(reading, nodes.items[i]);
        Inferred *joined = inferred_join(&reading->inference, common, type);
        common =
            joined ? joined
                   : reading_error(reading, nodes.count > 2 ? nodes.items[i]->place : whole->place,
                                   "%s have different types: %s and %s%s", role,
                                   explain_type(reading, common), explain_type(reading, type),
                                   explain_difference(reading, common, type));
    }
    return common;
}

static Inferred *check_tuple(Reading *reading, Node *node)
{
    bool of_sets = node->kind == NODE_PRODUCT;
    size_t count = node->operands.count;
    Inferred **parts = ARENA_NEW(reading->arena, Inferred *, count);
    for (size_t i = 0; i < count; i++) {
        parts[i] = (of_sets ? check_set : check_expression)(reading, node_operand(node, i));
    }
    Inferred *tuple = inferred_tuple(&reading->inference, TYPE_PRODUCT, NULL, parts, count);
    return of_sets ? power(reading, tuple) : tuple;
}

static bool is_power_of_number(const Node *function, const Node *argument)
{
    if (function->kind != NODE_NAME || strcmp(function->text, "_ ↗ _ ↙") != 0 ||
        argument->kind != NODE_TUPLE) {
        return false;
    }
    Inferred *base = inferred_find(node_operand(argument, 0)->type);
    return base->kind == INFERRED_NUMBER || (base->known && type_is_number(base->known));
}

/* Gives `argument` to `function`, which takes `wanted`. A message names the operand at fault. */
static void check_argument(Reading *reading, const Node *function, Node *argument, Inferred *wanted)
{
    if (inferred_accept(&reading->inference, wanted, check_expression(reading, argument))) {
        return;
    }
    g_autofree char *name = function->kind == NODE_NAME ? g_strdup_printf("`%s`", function->text)
                                                        : g_strdup("this function");
    if (is_power_of_number(function, argument)) {
        reading_error(
            reading, argument->place,
            "a superscript iterates a relation, and Z has no power of a number: write x * x");
        return;
    }
    if (argument->kind != NODE_TUPLE || !inferred_is(wanted, TYPE_PRODUCT) ||
        inferred_find(wanted)->count != argument->operands.count) {
        g_autofree char *role = g_strdup_printf("the argument of %s", name);
        check_against(reading, argument, wanted, role);
        return;
    }
    for (size_t i = 0; i < argument->operands.count; i++) {
        g_autofree char *role = g_strdup_printf("operand %zu of %s", i + 1, name);
        check_against(reading, node_operand(argument, i),
                      inferred_part(&reading->inference, wanted, i), role);
    }
}

/* The kernel's operator that the checked `function` names, if `argument` spells out its operands.
 */
static const Primitive *applied_primitive(const Node *function, const Node *argument)
{
    const Global *global = function->kind == NODE_NAME ? function->global : NULL;
    if (!global || function->operands.count > 0) {
        return NULL;
    }
    bool spelt = argument->kind == NODE_TUPLE && argument->operands.count == global->arity;
    return spelt || global->arity == 1 ? global->primitive : NULL;
}

static Inferred *check_numeral(Reading *reading, const Node *node)
{
    if (strchr(node->text, '.')) {
        return inferred_known(&reading->inference, type_real(reading->kernel));
    }
    Inferred *type = inferred_new(&reading->inference, INFERRED_NUMBER);
    type->may_name = reading->numerals_name;
    return type;
}

/* Arithmetic is on the reals if any operand is real. Gives the type of each operand. */
static Inferred *check_arithmetic(Reading *reading, Node *node, const Node *function,
                                  Node *argument)
{
    Inference *inference = &reading->inference;
    Nodes operands = function->global->arity == 1 ? (Nodes){&argument, 1} : argument->operands;
    Inferred *common = inferred_new(inference, INFERRED_NUMBER);
    for (size_t i = 0; i < operands.count; i++) {
        Inferred *type = check_expression(reading, operands.items[i]);
        Inferred *joined = inferred_join(inference, common, type);
        common = joined ? joined
                        : reading_error(reading, operands.items[i]->place,
                                        "operand %zu of `%s` has type %s, but must be a number",
                                        i + 1, function->text, explain_type(reading, type));
        common = is_error(common) ? inferred_new(inference, INFERRED_NUMBER) : common;
    }
    node->wanted = common;
    return common;
}

/* Whether a juxtaposed argument starts a line, as it does where a separator is missing. */
static bool runs_on(const Node *function, const Node *argument)
{
    bool is_operator = function->kind == NODE_NAME && strchr(function->text, ' ');
    return !is_operator && argument->place.line > function->place.line;
}

static Inferred *report_run_on(Reading *reading, const Node *argument, Inferred *function)
{
    Inferred *error = reading_error(reading, argument->place,
                                    "this is read as an argument to the end of the line before, of "
                                    "type %s; is a \\\\ missing there?",
                                    explain_type(reading, function));
    reading->muted_line = argument->place.line;
    return error;
}

static Inferred *check_application(Reading *reading, Node *node)
{
    Inference *inference = &reading->inference;
    Node *function = node_operand(node, 0);
    Node *argument = node_operand(node, 1);
    Inferred *type = check_expression(reading, function);
    const Primitive *primitive = applied_primitive(function, argument);
    if (primitive && primitive->overloaded && !function->global->is_relation) {
        return check_arithmetic(reading, node, function, argument);
    }
    Inferred *given = check_expression(reading, argument);
    Inferred *maplet = element_type(reading, type);
    if (maplet && is_error(maplet)) {
        return maplet;
    }
    if (maplet && inferred_find(maplet)->kind == INFERRED_UNKNOWN) {
        inferred_unify(inference, maplet,
                       inferred_pair(inference, unknown(reading), unknown(reading)));
    }
    if (maplet && inferred_is(maplet, TYPE_PRODUCT) && inferred_find(maplet)->count == 2) {
        node->wanted = inferred_part(inference, maplet, 0);
    }
    if (!node->wanted && is_error(given)) {
        return given;
    }
    if (runs_on(function, argument) &&
        !(node->wanted && inferred_accept(inference, node->wanted, given))) {
        return report_run_on(reading, argument, type);
    }
    if (!node->wanted) {
        return reading_error(reading, argument->place,
                             "this is an argument to something of type %s, which is no function",
                             explain_type(reading, type));
    }
    check_argument(reading, function, argument, node->wanted);
    return inferred_part(inference, maplet, 1);
}

Inferred *check_selection(Reading *reading, Node *node)
{
    Inferred *tuple = check_expression(reading, node_operand(node, 0));
    size_t index = tuple->count;
    Names fields = {0};
    if (is_error(tuple)) {
        return tuple;
    }
    if (tuple->kind == INFERRED_UNKNOWN) {
        return postpone(reading, node);
    }
    if (inferred_is(tuple, TYPE_BINDING)) {
        fields = (Names){tuple->fields, tuple->count};
        index = field_index(tuple->fields, tuple->count, node->text);
    } else if (inferred_is(tuple, TYPE_PRODUCT)) {
        index = g_ascii_strtoull(node->text, NULL, 10) - 1;
    }
    if (index >= tuple->count) {
        return reading_error(reading, node->place, "the type %s has no component `%s`%s",
                             explain_type(reading, tuple), node->text,
                             explain_field(reading, node->text, fields));
    }
    node->index = index;
    return inferred_part(&reading->inference, tuple, index);
}

/* Comprehension, λ and μ. Each gains its characteristic tuple as an operand, if it needs it. */
static Inferred *check_abstraction(Reading *reading, Node *node)
{
    SchemaText *text = node->scope;
    check_text(reading, text);
    bool one_variable = text->count == 1 && text->declarations[0].names.count == 1;
    if (node->kind == NODE_LAMBDA || (node->operands.count == 0 && !one_variable)) {
        node_add(reading->arena, node, characteristic_tuple(reading, text, node->place));
    }
    Inferred *type = node->operands.count > 0 ? check_expression(reading, node_operand(node, 0))
                                              : text->locals.items[0]->type;
    reading_leave(reading, text->locals);
    if (node->kind == NODE_LAMBDA) {
        type = inferred_pair(&reading->inference, node_operand(node, 1)->type, type);
    }
    return node->kind == NODE_MU ? type : power(reading, type);
}

/* As in the reference manual, { S } is a comprehension if S is a schema, and { (S) } a display. */
static Inferred *check_set_display(Reading *reading, Node *node)
{
    node->wanted = check_alike(reading, node->operands, node, "the members of this set");
    Node *only = node->operands.count == 1 ? node_operand(node, 0) : NULL;
    if (!only || only->bracketed || !is_schema_reference(only) ||
        (only->global && only->global->abbreviated)) {
        return power(reading, node->wanted);
    }
    node->kind = NODE_COMPREHENSION;
    node->operands = (Nodes){0};
    node->scope = ARENA_NEW(reading->arena, SchemaText, 1);
    node->scope->declarations = ARENA_NEW(reading->arena, Declaration, 1);
    node->scope->declarations[node->scope->count++] =
        (Declaration){.kind = DECLARE_INCLUDED, .expression = only};
    return check_abstraction(reading, node);
}

static void enter_let(Reading *reading, Node *node)
{
    SchemaText *text = node->scope;
    check_text(reading, text);
    bool plain = !text->constraint && text->locals.count == text->count;
    for (size_t i = 0; i < text->count; i++) {
        plain &= text->declarations[i].kind == DECLARE_EQUAL;
    }
    if (!plain) {
        reading_error(reading, node->place,
                      "`let` takes only definitions x == e, of distinct names");
    }
}

static Inferred *infer(Reading *reading, Node *node)
{
    Inference *inference = &reading->inference;
    switch (node->kind) {
    case NODE_ERROR:
        return inferred_new(inference, INFERRED_ERROR);
    case NODE_NAME:
        return check_name(reading, node);
    case NODE_NUMBER:
        return check_numeral(reading, node);
    case NODE_APPLY:
        return check_application(reading, node);
    case NODE_TUPLE:
    case NODE_PRODUCT:
        return check_tuple(reading, node);
    case NODE_BINDING:
        return check_binding(reading, node);
    case NODE_SELECT:
        return check_selection(reading, node);
    case NODE_THETA:
        return check_theta(reading, node);
    case NODE_POWER:
        return power(reading, power(reading, check_set(reading, node_operand(node, 0))));
    case NODE_SET:
        return check_set_display(reading, node);
    case NODE_SEQUENCE:
        node->wanted = check_alike(reading, node->operands, node, "the members of this sequence");
        return power(reading, inferred_pair(&reading->inference, integer(reading), node->wanted));
    case NODE_BAG:
        node->wanted = check_alike(reading, node->operands, node, "the members of this bag");
        return power(reading, inferred_pair(&reading->inference, node->wanted, integer(reading)));
    case NODE_IF:
        check_predicate(reading, node_operand(node, 0));
        return check_alike(reading, (Nodes){node->operands.items + 1, 2}, node, "the two branches");
    case NODE_LET:
        enter_let(reading, node);
        check_expression(reading, node_operand(node, 0));
        reading_leave(reading, node->scope->locals);
        return node_operand(node, 0)->type;
    case NODE_COMPREHENSION:
    case NODE_LAMBDA:
    case NODE_MU:
        return check_abstraction(reading, node);
    case NODE_TRUE:
    case NODE_FALSE:
    case NODE_EQUAL:
    case NODE_MEMBER:
        return inferred_known(inference, type_formula(reading->kernel));
    default:
        return check_schema_operation(reading, node);
    }
}

Inferred *check_expression(Reading *reading, Node *node)
{
    if (!node->type) {
        Inferred *type = infer(reading, node);
        node->type = inferred_is(type, TYPE_FORMULA)
                         ? reading_error(reading, node->place,
                                         "expected an expression, but this is a predicate")
                         : type;
    }
    return inferred_find(node->type);
}

static void check_membership(Reading *reading, Node *node)
{
    Node *member = node_operand(node, 0);
    Node *set = node_operand(node, 1);
    bool is_operator = set->kind == NODE_NAME && !node->text;
    if (!is_operator) {
        check_expression(reading, member);
    }
    check_expression(reading, set);
    const Primitive *primitive = applied_primitive(set, member);
    if (primitive && primitive->overloaded && set->global->is_relation) {
        check_arithmetic(reading, node, set, member);
        return;
    }
    node->wanted = check_set(reading, set);
    if (primitive && primitive->negated) {
        node->kind = primitive->kind == TERM_EQUAL ? NODE_EQUAL : NODE_MEMBER;
        node->text = primitive->name;
        node->operands = member->operands;
        node_wrap(reading->arena, node, NODE_NOT);
        check_predicate(reading, node);
    } else if (is_operator) {
        check_argument(reading, set, member, node->wanted);
    } else if (inferred_is(member->type, TYPE_REAL) && inferred_is(node->wanted, TYPE_INTEGER)) {
        node->wanted = member->type;
    } else {
        check_against(reading, member, node->wanted, "the member");
    }
}

/* Whether `node` is a name that stands for a formula, as a pattern's variable may. */
static bool check_formula_name(Reading *reading, Node *node)
{
    if (!names_formula(reading, node) && (node->kind != NODE_NAME || node->text[0] != '?')) {
        return false;
    }
    Inferred *formula = inferred_known(&reading->inference, type_formula(reading->kernel));
    Inferred *type = check_name(reading, node);
    node->type = inferred_unify(&reading->inference, type, formula) ? formula : type;
    return node->type == formula;
}

void check_predicate(Reading *reading, Node *node)
{
    switch (node->kind) {
    case NODE_EQUAL:
        node->wanted = check_alike(reading, node->operands, node, "the two sides");
        return;
    case NODE_MEMBER:
        check_membership(reading, node);
        return;
    case NODE_LET:
        enter_let(reading, node);
        break;
    case NODE_FORALL:
    case NODE_EXISTS:
    case NODE_UNIQUE:
        check_text(reading, node->scope);
        break;
    case NODE_TRUE:
    case NODE_FALSE:
    case NODE_IF:
    case NODE_NOT:
    case NODE_AND:
    case NODE_OR:
    case NODE_IMPLIES:
    case NODE_IFF:
        break;
    case NODE_ERROR:
        reading->inference.tainted = true;
        return;
    default:
        if (!check_formula_name(reading, node)) {
            check_holds(reading, node);
        }
        return;
    }
    for (size_t i = 0; i < node->operands.count; i++) {
        check_predicate(reading, node_operand(node, i));
    }
    if (node->scope) {
        reading_leave(reading, node->scope->locals);
    }
}
