/* An instance's variables, with its INVARIANT and ASSERTIONS. */
#include "notation/b/assembly/assembly.h"

#include <string.h>

static Entity *copy_entity(Assembly *assembly, const Entity *entity, Access access)
{
    Entity *copy = ARENA_NEW(assembly->arena, Entity, 1);
    *copy = *entity;
    copy->access = access;
    return copy;
}

static void import_link(Assembly *assembly, Instance *instance, const Link *link)
{
    for (guint i = 0; i < link->target->entities->len; i++) {
        const Entity *entity = link->target->entities->pdata[i];
        bool shown = entity->kind == ENTITY_VARIABLE
                         ? entity->access == ACCESS_OWN || entity->access == ACCESS_INCLUDED
                         : entity->kind == ENTITY_PARAMETER && link->clause == B_CLAUSE_USES;
        if (shown) {
            Entity *copy =
                copy_entity(assembly, entity, link_includes(link) ? ACCESS_INCLUDED : ACCESS_SEEN);
            copy->name = arena_concatenate(assembly->arena, link->prefix, entity->name);
            entity_add(assembly, instance, copy, link->node->place);
        }
    }
}

/* The variable that some level above has under a full name, or NULL. `kept` tells whether the level
 * just above has it. */
static const Entity *abstract_variable(const Level *level, const char *name, bool *kept)
{
    for (const Level *above = level->abstraction; above; above = above->abstraction) {
        const Entity *entity = g_hash_table_lookup(above->variables, name);
        if (entity) {
            *kept = above == level->abstraction;
            return entity;
        }
    }
    return NULL;
}

/* Variables of one name in neighbouring levels are one variable. */
static void join_abstract(Assembly *assembly, Entity *entity, const char *name)
{
    bool kept = false;
    const Entity *above = abstract_variable(entity->home->level, name, &kept);
    if (above && kept) {
        entity->type = above->type;
        entity->concrete |= above->concrete;
    } else if (above) {
        b_error(
            assembly->reading, entity->place,
            "`%s` was a variable of `%s`, and an earlier refinement has replaced it, so the name "
            "cannot be used again",
            name, above->home->component->name);
        entity->type = above->type;
    }
}

static void declare_variables(Assembly *assembly, Instance *instance, BClause clause)
{
    BNodes names = b_clause_items(instance->component, clause);
    for (size_t i = 0; i < names.count; i++) {
        if (names.items[i]->kind != B_NAME) {
            continue;
        }
        Entity *entity = entity_new(assembly, ENTITY_VARIABLE, instance, names.items[i]);
        entity->concrete = clause == B_CLAUSE_CONCRETE_VARIABLES;
        const char *name = arena_concatenate(assembly->arena, instance->prefix, entity->name);
        const Entity *earlier = g_hash_table_lookup(instance->level->variables, name);
        earlier = earlier ? earlier : g_hash_table_lookup(assembly->globals, name);
        if (earlier) {
            entity_report_clash(assembly, entity->place, name, earlier);
            entity->type = inferred_new(&assembly->reading->inference, INFERRED_ERROR);
            if (g_hash_table_contains(instance->named, entity->name)) {
                continue;
            }
        } else {
            join_abstract(assembly, entity, name);
            g_hash_table_insert(instance->level->variables, (char *)name, entity);
        }
        entity_add(assembly, instance, entity, entity->place);
    }
}

/* Concrete variables stay. The others that this level lacks can be spoken of in its invariant. */
static void inherit_variables(Assembly *assembly, Instance *instance, const Instance *abstraction)
{
    for (guint i = 0; i < abstraction->entities->len; i++) {
        const Entity *entity = abstraction->entities->pdata[i];
        if (entity->kind != ENTITY_VARIABLE) {
            continue;
        }
        const Entity *present = g_hash_table_lookup(instance->level->variables, entity->name);
        bool stays = !present && entity->concrete && entity->access != ACCESS_SEEN &&
                     entity->access != ACCESS_ABSTRACT;
        Access access = present ? ACCESS_SEEN : ACCESS_ABSTRACT;
        Entity *copy = copy_entity(assembly, entity, stays ? ACCESS_OWN : access);
        if (stays) {
            copy->home = instance;
            g_hash_table_insert(instance->level->variables, (char *)copy->name, copy);
        }
        entity_add(assembly, instance, copy, instance->component->place);
    }
}

static void settle_variables(Assembly *assembly, const Instance *instance)
{
    BReading *reading = assembly->reading;
    for (guint i = 0; i < instance->entities->len; i++) {
        Entity *entity = instance->entities->pdata[i];
        if (entity->kind == ENTITY_VARIABLE && entity->access == ACCESS_OWN && !entity->term) {
            BName *name = b_lookup(reading, entity->name);
            g_autofree char *full = g_strconcat(instance->prefix, entity->name, NULL);
            entity->term = term_variable(assembly->kernel, full, b_settle(reading, name));
            name->value = entity->term;
        }
    }
}

void instance_read_state(Assembly *assembly, Instance *instance)
{
    if (instance->has_state) {
        return;
    }
    instance->has_state = true;
    instance_read_arguments(assembly, instance);
    for (size_t i = 0; i < instance->link_count; i++) {
        instance_read_state(assembly, instance->links[i].target);
    }
    for (size_t i = 0; i < instance->link_count; i++) {
        import_link(assembly, instance, &instance->links[i]);
    }
    declare_variables(assembly, instance, B_CLAUSE_ABSTRACT_VARIABLES);
    declare_variables(assembly, instance, B_CLAUSE_CONCRETE_VARIABLES);
    const Instance *abstraction = instance_abstraction(instance);
    if (abstraction) {
        inherit_variables(assembly, instance, abstraction);
    }
    size_t mark = instance_enter(assembly, instance);
    clause_check(assembly, instance, B_CLAUSE_INVARIANT);
    clause_check(assembly, instance, B_CLAUSE_ASSERTIONS);
    settle_variables(assembly, instance);
    clause_translate(assembly, instance, B_CLAUSE_INVARIANT, PASSAGE_INVARIANT,
                     instance->invariant);
    clause_translate(assembly, instance, B_CLAUSE_ASSERTIONS, PASSAGE_ASSERTIONS,
                     instance->assertions);
    b_scope_leave(assembly->reading, mark);
}
