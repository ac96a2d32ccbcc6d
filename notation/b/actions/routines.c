/* One operation or initialisation, from its text to a Routine. */
#include "notation/b/actions/actions.h"
#include "notation/tags.h"

#include <string.h>

void routine_begin(Assembly *assembly, const Routine *abstract)
{
    g_hash_table_remove_all(assembly->taken);
    g_hash_table_remove_all(assembly->notes);
    g_ptr_array_set_size(assembly->locals, 0);
    g_ptr_array_set_size(assembly->recalled, 0);
    g_array_set_size(assembly->reading->origins, 0);
    if (!abstract || assembly->reading->failed) {
        return;
    }
    for (size_t i = 0; i < abstract->input_count + abstract->output_count; i++) {
        g_hash_table_insert(assembly->taken, (char *)abstract->parameters[i]->term->name, NULL);
    }
    for (size_t i = 0; i < abstract->locals.count; i++) {
        g_hash_table_insert(assembly->taken, (char *)abstract->locals.items[i]->name, NULL);
    }
}

static bool is_taken(const Assembly *assembly, const char *name)
{
    return g_hash_table_contains(assembly->taken, name) ||
           g_hash_table_contains(assembly->state_names, name) ||
           g_hash_table_contains(assembly->globals, name);
}

static const Term *routine_variable(Assembly *assembly, const char *name, const Type *type)
{
    name = kernel_name(assembly->kernel, name);
    g_autoptr(GString) chosen = g_string_new(name);
    size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(assembly->taken, name));
    while (is_taken(assembly, chosen->str)) {
        g_string_printf(chosen, "%s_%zu", name, ++number);
    }
    g_hash_table_insert(assembly->taken, (char *)kernel_name(assembly->kernel, chosen->str), NULL);
    g_hash_table_insert(assembly->taken, (char *)name, GSIZE_TO_POINTER(number));
    return term_variable(assembly->kernel, chosen->str, type);
}

const Term *routine_local(Assembly *assembly, const char *name, const Type *type)
{
    const Term *variable = routine_variable(assembly, name, type);
    g_ptr_array_add(assembly->locals, (void *)variable);
    return variable;
}

static Terms parameter_terms(Assembly *assembly, const Routine *routine, size_t first, size_t count)
{
    const Term **terms = kernel_allocate(assembly->kernel, count, sizeof *terms);
    for (size_t i = 0; i < count; i++) {
        terms[i] = routine->parameters[first + i]->term;
    }
    return (Terms){terms, count};
}

Terms routine_inputs(Assembly *assembly, const Routine *routine)
{
    return parameter_terms(assembly, routine, 0, routine->input_count);
}

Terms routine_outputs(Assembly *assembly, const Routine *routine)
{
    return parameter_terms(assembly, routine, routine->input_count, routine->output_count);
}

const Routine *routine_end(Assembly *assembly, Routine routine)
{
    routine.locals = terms_keep(assembly->kernel, assembly->locals);
    routine.origin = origins_take(assembly, routine.place);
    Routine *kept = ARENA_NEW(assembly->arena, Routine, 1);
    *kept = routine;
    return kept;
}

/* `abstract` if its parameters correspond to those of `routine`, and otherwise NULL. */
static const Routine *matching(Assembly *assembly, const Routine *routine, const char *name,
                               const Routine *abstract)
{
    if (abstract && (abstract->input_count != routine->input_count ||
                     abstract->output_count != routine->output_count)) {
        b_error(assembly->reading, routine->place,
                "`%s` must have as many inputs and outputs as at %s:%u, which is %zu and %zu", name,
                abstract->place.file, abstract->place.line, abstract->input_count,
                abstract->output_count);
        return NULL;
    }
    return abstract;
}

static BName *declare_parameter(Assembly *assembly, Entity *entity, const Entity *abstract)
{
    BReading *reading = assembly->reading;
    const BName *hidden = b_lookup(reading, entity->name);
    const Entity *other = hidden && !hidden->forbidden ? hidden->owner : NULL;
    if (other && other->kind > ENTITY_VARIABLE) {
        entity_report_clash(assembly, entity->place, entity->name, other);
    } else if (other) {
        diagnostics_warning(reading->diagnostics, entity->place, "`%s` hides %s, at %s:%u",
                            entity->name, entity_kind_text(other->kind), other->place.file,
                            other->place.line);
    }
    if (abstract && strcmp(abstract->name, entity->name) != 0) {
        diagnostics_warning(reading->diagnostics, entity->place,
                            "`%s` stands for `%s` of %s:%u, and is shown under that name",
                            entity->name, abstract->name, abstract->place.file,
                            abstract->place.line);
    }
    if (abstract) {
        entity->type = abstract->type;
        entity->term = abstract->term;
    }
    return entity_declare(assembly, entity);
}

/* The action, inside a LET for the old values that its loops' invariants speak of. */
static const Action *translate_recalling(Assembly *assembly, const Instance *instance,
                                         const BNode *node)
{
    size_t count = assembly->reading->failed ? 0 : assembly->recalled->len;
    const Term **olds = ARENA_NEW(assembly->arena, const Term *, count);
    const Term **equations = ARENA_NEW(assembly->arena, const Term *, count);
    for (size_t i = 0; i < count; i++) {
        BName *name = assembly->recalled->pdata[i];
        const Term *variable = ((const Entity *)name->owner)->term;
        g_autofree char *hint = g_strconcat("old_", b_plain_name(variable->name), NULL);
        olds[i] = routine_local(assembly, hint, variable->type);
        equations[i] = term_equation(assembly->kernel, olds[i], variable);
        name->value = olds[i];
    }
    const Action *action = substitution_translate(assembly, instance, node);
    if (count == 0) {
        return action;
    }
    Action let = {ACTION_ANY, node->place, .variables = {olds, count},
                  .condition = term_join(assembly->kernel, TERM_AND, (Terms){equations, count})};
    return action_around(assembly, let, action);
}

/* Directly nested PREs are all outermost. */
static void translate_body(Assembly *assembly, const Instance *instance, const BNode *node,
                           Routine *routine)
{
    g_autoptr(GPtrArray) conditions = g_ptr_array_new();
    Tags tags = {0};
    for (; node->kind == B_DO_PRE; node = b_operand(node, 1)) {
        tags = tags_join(assembly->arena, tags, node->tags);
        g_ptr_array_add(conditions, (void *)b_translate(assembly->reading, b_operand(node, 0)));
    }
    routine->precondition =
        term_join(assembly->kernel, TERM_AND, terms_keep(assembly->kernel, conditions));
    routine->body = action_with_tags(assembly, translate_recalling(assembly, instance, node), tags);
}

const Routine *routine_read(Assembly *assembly, const Instance *instance, const BNode *node,
                            const Routine *abstract)
{
    BReading *reading = assembly->reading;
    BNodes outputs = b_operand(node, 0)->operands;
    BNodes inputs = b_operand(node, 1)->operands;
    size_t count = inputs.count + outputs.count;
    Routine routine = {node->place, ARENA_NEW(assembly->arena, Entity *, count), inputs.count,
                       .output_count = outputs.count};
    const Routine *model = matching(assembly, &routine, node->text, abstract);
    routine_begin(assembly, model);
    size_t mark = b_scope_mark(reading);
    BName **names = ARENA_NEW(assembly->arena, BName *, count);
    for (size_t i = 0; i < count; i++) {
        bool is_input = i < inputs.count;
        Entity *entity = entity_new(assembly, is_input ? ENTITY_INPUT : ENTITY_OUTPUT, instance,
                                    is_input ? inputs.items[i] : outputs.items[i - inputs.count]);
        if ((abstract && !model) || b_operand(node, 2)->kind == B_ERROR) {
            entity->type = inferred_new(&reading->inference, INFERRED_ERROR);
        }
        routine.parameters[i] = entity;
        names[i] = declare_parameter(assembly, entity, model ? model->parameters[i] : NULL);
    }
    substitution_check(assembly, instance, b_operand(node, 2));
    b_check_postponed(reading);
    for (size_t i = 0; i < count && !model; i++) {
        names[i]->value = routine_variable(assembly, names[i]->name, b_settle(reading, names[i]));
        routine.parameters[i]->term = names[i]->value;
    }
    translate_body(assembly, instance, b_operand(node, 2), &routine);
    b_scope_leave(reading, mark);
    if (!reading->failed) {
        flow_check(assembly, routine.body, node->place, routine_outputs(assembly, &routine), false);
    }
    return routine_end(assembly, routine);
}

const Routine *routine_read_initialisation(Assembly *assembly, const Instance *instance)
{
    const BComponent *component = instance->component;
    const BNode *node = component->clauses[B_CLAUSE_INITIALISATION];
    Routine routine = {
        .place = node ? component->keywords[B_CLAUSE_INITIALISATION] : component->place,
        .precondition = term_truth(assembly->kernel, true),
    };
    routine_begin(assembly, NULL);
    if (node) {
        substitution_check(assembly, instance, node);
        b_check_postponed(assembly->reading);
        routine.body = translate_recalling(assembly, instance, node);
    } else {
        routine.body = action_skip(assembly, routine.place);
    }
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    for (guint i = 0; i < instance->entities->len; i++) {
        const Entity *entity = instance->entities->pdata[i];
        if (entity->kind == ENTITY_VARIABLE && entity->access == ACCESS_OWN) {
            g_ptr_array_add(variables, (void *)entity->term);
        }
    }
    if (!assembly->reading->failed) {
        flow_check(assembly, routine.body, routine.place, terms_keep(assembly->kernel, variables),
                   true);
    }
    return routine_end(assembly, routine);
}
