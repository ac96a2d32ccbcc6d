/* The names and types in substitutions, and who may assign to what. */
#include "notation/b/actions/actions.h"

#include <string.h>

void *substitution_note(const Assembly *assembly, const BNode *node)
{
    return g_hash_table_lookup(assembly->notes, node);
}

static void note(Assembly *assembly, const BNode *node, const void *found)
{
    g_hash_table_insert(assembly->notes, (void *)node, (void *)found);
}

static const BNode *root_of(const BNode *target)
{
    while (target->kind == B_APPLY || target->kind == B_SELECT) {
        target = b_operand(target, 0);
    }
    return target;
}

static bool may_assign(Assembly *assembly, const Entity *entity, Place place)
{
    BReading *reading = assembly->reading;
    bool is_variable = entity->kind == ENTITY_VARIABLE;
    if (!is_variable && entity->kind != ENTITY_OUTPUT && entity->kind != ENTITY_LOCAL) {
        b_error(reading, place, "`%s` is %s, and cannot be assigned to", entity->name,
                entity_kind_text(entity->kind));
    } else if (is_variable && entity->access == ACCESS_INCLUDED && !assembly->specifying) {
        b_error(reading, place, "`%s` is a variable of `%s`, and only its operations can change it",
                entity->name, entity->home->component->name);
    } else if (is_variable && entity->access == ACCESS_SEEN) {
        b_error(reading, place, "`%s` is a variable of `%s`, which can only be read here",
                entity->name, entity->home->component->name);
    } else {
        return true;
    }
    return false;
}

/* `names` holds the BNames of the targets before it in one substitution. */
static Inferred *check_target(Assembly *assembly, const BNode *target, GHashTable *names)
{
    BReading *reading = assembly->reading;
    const BNode *root = root_of(target);
    if (root->kind != B_NAME) {
        return root->kind == B_ERROR
                   ? b_check_expression(reading, root)
                   : b_error(reading, root->place, "expected a variable to assign to");
    }
    BName *name = b_resolve(reading, root);
    if (!name || name->forbidden || !may_assign(assembly, name->owner, root->place)) {
        return inferred_new(&reading->inference, INFERRED_ERROR);
    }
    if (!g_hash_table_add(names, name)) {
        b_error(reading, root->place, "`%s` is assigned to twice at once", name->name);
    }
    note(assembly, root, name);
    return b_check_expression(reading, target);
}

static Inferred **check_targets(Assembly *assembly, BNodes targets)
{
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    Inferred **types = ARENA_NEW(assembly->arena, Inferred *, targets.count);
    for (size_t i = 0; i < targets.count; i++) {
        types[i] = check_target(assembly, targets.items[i], names);
    }
    return types;
}

static void check_assignment(Assembly *assembly, const BNode *node)
{
    BNodes targets = b_operand(node, 0)->operands;
    Inferred **types = check_targets(assembly, targets);
    for (size_t i = 0; i < targets.count; i++) {
        const BNode *target = targets.items[i];
        g_autofree char *role =
            g_strdup_printf("the value for %s`%s`", target->kind == B_NAME ? "" : "this part of ",
                            root_of(target)->text);
        b_check_against(assembly->reading, b_operand(b_operand(node, 1), i), types[i], role);
    }
}

static void check_element(Assembly *assembly, const BNode *node)
{
    Inference *inference = &assembly->reading->inference;
    BNodes targets = b_operand(node, 0)->operands;
    Inferred **types = check_targets(assembly, targets);
    Inferred *element = types[0];
    for (size_t i = 1; i < targets.count; i++) {
        element = inferred_pair(inference, element, types[i]);
    }
    b_check_against(assembly->reading, b_operand(node, 1), inferred_power(inference, element),
                    "the set to choose from");
}

/* In the predicate x is the new value, and x$0 the old one. */
static void check_such(Assembly *assembly, const BNode *node)
{
    BReading *reading = assembly->reading;
    BNodes targets = b_operand(node, 0)->operands;
    Inferred **types = check_targets(assembly, targets);
    BName **names = ARENA_NEW(assembly->arena, BName *, 2 * targets.count);
    size_t mark = b_scope_mark(reading);
    for (size_t i = 0; i < targets.count; i++) {
        const BNode *target = root_of(targets.items[i]);
        const char *before = arena_concatenate(assembly->arena, target->text, "$0");
        names[2 * i] = b_declare(reading, before, target->place, types[i]);
        names[2 * i + 1] = b_declare(reading, target->text, target->place, types[i]);
    }
    note(assembly, node, names);
    b_check_predicate(reading, b_operand(node, 1));
    b_scope_leave(reading, mark);
}

static void report_no_operation(Assembly *assembly, const Instance *instance, const BNode *node)
{
    BNodes own = b_clause_items(instance->component, B_CLAUSE_OPERATIONS);
    for (size_t i = 0; i < own.count; i++) {
        if (own.items[i]->kind == B_OPERATION && strcmp(own.items[i]->text, node->text) == 0) {
            b_error(assembly->reading, node->symbol,
                    "`%s` is an operation of this component, which cannot call its own",
                    node->text);
            return;
        }
    }
    offers_report_missing(assembly, instance, node->text, node->symbol, "included or seen");
}

/* The routine that `node` calls, if it fits the call. */
static const Routine *find_callee(Assembly *assembly, const Instance *instance, const BNode *node)
{
    BReading *reading = assembly->reading;
    const Offer *offer = g_hash_table_lookup(instance->callable, node->text);
    if (!offer) {
        report_no_operation(assembly, instance, node);
        return NULL;
    }
    const Routine *routine = offer->routine;
    size_t outputs = b_operand(node, 0)->operands.count;
    size_t inputs = b_operand(node, 1)->operands.count;
    if (inputs != routine->input_count || outputs != routine->output_count) {
        bool in = inputs != routine->input_count;
        size_t wanted = in ? routine->input_count : routine->output_count;
        b_error(reading, node->symbol, "`%s` has %zu %s%s, not %zu", node->text, wanted,
                in ? "input" : "output", wanted == 1 ? "" : "s", in ? inputs : outputs);
        return NULL;
    }
    if (offer->link && !link_includes(offer->link) && routine->body &&
        action_frame(assembly->kernel, routine->body).count > routine->output_count) {
        b_error(
            reading, node->symbol,
            "`%s` changes the state of `%s`, so only the machine that includes that can call it",
            node->text, offer->link->node->text);
    }
    note(assembly, node, offer);
    return routine;
}

static void check_call(Assembly *assembly, const Instance *instance, const BNode *node)
{
    BReading *reading = assembly->reading;
    const Routine *routine = find_callee(assembly, instance, node);
    Inferred *error = routine ? NULL : inferred_new(&reading->inference, INFERRED_ERROR);
    BNodes targets = b_operand(node, 0)->operands;
    BNodes arguments = b_operand(node, 1)->operands;
    Inferred **types = check_targets(assembly, targets);
    for (size_t i = 0; i < arguments.count; i++) {
        const Entity *input = routine ? routine->parameters[i] : NULL;
        g_autofree char *role = g_strdup_printf("the argument for `%s`", input ? input->name : "");
        b_check_against(reading, arguments.items[i], input ? input->type : error, role);
    }
    for (size_t i = 0; i < targets.count; i++) {
        const Entity *output = routine ? routine->parameters[arguments.count + i] : NULL;
        if (!inferred_unify(&reading->inference, types[i], output ? output->type : error) &&
            output) {
            b_error(reading, targets.items[i]->place,
                    "this has type %s, but the output `%s` has type %s",
                    b_type_text(reading, types[i]), output->name,
                    b_type_text(reading, output->type));
        }
    }
}

static void check_binder(Assembly *assembly, const Instance *instance, const BNode *node)
{
    BReading *reading = assembly->reading;
    BNodes names = b_operand(node, 0)->operands;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    size_t mark = b_scope_mark(reading);
    for (size_t i = 0; i < names.count; i++) {
        if (!g_hash_table_add(seen, (char *)names.items[i]->text)) {
            b_error(reading, names.items[i]->place, "`%s` is declared twice", names.items[i]->text);
            continue;
        }
        EntityKind kind = node->kind == B_DO_VAR ? ENTITY_LOCAL : ENTITY_CHOSEN;
        Entity *entity = entity_new(assembly, kind, instance, names.items[i]);
        note(assembly, names.items[i], entity_declare(assembly, entity));
    }
    if (node->kind != B_DO_VAR) {
        b_check_predicate(reading, b_operand(node, 1));
    }
    substitution_check(assembly, instance, b_operand(node, node->operands.count - 1));
    b_scope_leave(reading, mark);
}

static void check_case(Assembly *assembly, const Instance *instance, const BNode *node)
{
    Inferred *type = b_check_expression(assembly->reading, b_operand(node, 0));
    for (size_t i = 1; i < node->operands.count; i++) {
        const BNode *branch = b_operand(node, i);
        BNodes labels = branch->kind == B_BRANCH ? b_operand(branch, 0)->operands : (BNodes){0};
        for (size_t j = 0; j < labels.count; j++) {
            b_check_against(assembly->reading, labels.items[j], type, "this case");
        }
        substitution_check(assembly, instance, b_operand(branch, branch->operands.count - 1));
    }
}

/* A predicate that is only for proofs. */
static void check_annotation(Assembly *assembly, const BNode *node)
{
    abstract_variables_allow(assembly, true);
    b_check_predicate(assembly->reading, node);
    abstract_variables_allow(assembly, false);
}

/* In a loop's invariant x$0 is the value that the variable x had when the operation began. */
static void declare_recalled(Assembly *assembly, const Instance *instance, const BNode *node)
{
    Entity *entity =
        node->kind == B_BEFORE ? g_hash_table_lookup(instance->named, node->text) : NULL;
    if (entity && entity->kind == ENTITY_VARIABLE && entity->access != ACCESS_ABSTRACT) {
        const char *spelling = arena_concatenate(assembly->arena, node->text, "$0");
        if (!b_lookup(assembly->reading, spelling)) {
            BName *name = b_declare(assembly->reading, spelling, node->place, entity->type);
            name->owner = entity;
            g_ptr_array_add(assembly->recalled, name);
        }
    }
    for (size_t i = 0; i < node->operands.count; i++) {
        declare_recalled(assembly, instance, b_operand(node, i));
    }
}

static void check_loop(Assembly *assembly, const Instance *instance, const BNode *node)
{
    BReading *reading = assembly->reading;
    b_check_predicate(reading, b_operand(node, 0));
    substitution_check(assembly, instance, b_operand(node, 1));
    size_t mark = b_scope_mark(reading);
    declare_recalled(assembly, instance, b_operand(node, 2));
    check_annotation(assembly, b_operand(node, 2));
    b_scope_leave(reading, mark);
    Inferred *integer = inferred_known(&reading->inference, type_integer(assembly->kernel));
    b_check_against(reading, b_operand(node, 3), integer, "the variant");
}

/* What has no outcome refines anything, so only code that always has one is sure to be right. */
static void warn_if_blocking(const Assembly *assembly, const Instance *instance, const BNode *node)
{
    bool may_block = node->kind == B_DO_SELECT || node->kind == B_DO_ANY ||
                     node->kind == B_DO_ELEMENT || node->kind == B_DO_SUCH;
    if (may_block && instance->component->kind == B_IMPLEMENTATION && !assembly->specifying) {
        diagnostics_warning(assembly->reading->diagnostics, node->place,
                            "an implementation should not wait or choose: where this has no "
                            "outcome, it refines anything");
    }
}

void substitution_check(Assembly *assembly, const Instance *instance, const BNode *node)
{
    warn_if_blocking(assembly, instance, node);
    switch (node->kind) {
    case B_DO_ASSIGN:
        check_assignment(assembly, node);
        break;
    case B_DO_ELEMENT:
        check_element(assembly, node);
        break;
    case B_DO_SUCH:
        check_such(assembly, node);
        break;
    case B_DO_CALL:
        check_call(assembly, instance, node);
        break;
    case B_DO_PRE:
    case B_BRANCH:
        b_check_predicate(assembly->reading, b_operand(node, 0));
        substitution_check(assembly, instance, b_operand(node, 1));
        break;
    case B_DO_ASSERT:
        check_annotation(assembly, b_operand(node, 0));
        substitution_check(assembly, instance, b_operand(node, 1));
        break;
    case B_DO_CASE:
        check_case(assembly, instance, node);
        break;
    case B_DO_ANY:
    case B_DO_LET:
    case B_DO_VAR:
        check_binder(assembly, instance, node);
        break;
    case B_DO_WHILE:
        check_loop(assembly, instance, node);
        break;
    default:
        for (size_t i = 0; i < node->operands.count; i++) {
            substitution_check(assembly, instance, b_operand(node, i));
        }
    }
}
