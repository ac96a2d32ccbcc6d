/* The names that an instance knows, and how they come into scope. */
#include "notation/b/assembly/assembly.h"

Entity *entity_new(Assembly *assembly, EntityKind kind, const Instance *home, const BNode *name)
{
    Entity *entity = ARENA_NEW(assembly->arena, Entity, 1);
    *entity = (Entity){
        .kind = kind,
        .name = name->text,
        .place = name->place,
        .home = home,
        .type = inferred_new(&assembly->reading->inference, INFERRED_UNKNOWN),
    };
    return entity;
}

bool parameter_is_set(const char *parameter)
{
    for (const char *at = parameter; *at; at = g_utf8_next_char(at)) {
        if (g_unichar_islower(g_utf8_get_char(at))) {
            return false;
        }
    }
    return true;
}

const char *entity_kind_text(EntityKind kind)
{
    static const char *const texts[] = {
        [ENTITY_SET] = "a set",
        [ENTITY_ELEMENT] = "an element of a set",
        [ENTITY_CONSTANT] = "a constant",
        [ENTITY_PARAMETER] = "a parameter of the machine",
        [ENTITY_VARIABLE] = "a variable",
        [ENTITY_INPUT] = "an input",
        [ENTITY_OUTPUT] = "an output",
        [ENTITY_LOCAL] = "a local variable",
        [ENTITY_CHOSEN] = "bound by ANY or LET",
    };
    return texts[kind];
}

void entity_report_clash(Assembly *assembly, Place place, const char *name, const Entity *earlier)
{
    b_error(assembly->reading, place, "`%s` is already %s, at %s:%u", name,
            entity_kind_text(earlier->kind), earlier->place.file, earlier->place.line);
}

bool entity_add(Assembly *assembly, Instance *instance, Entity *entity, Place place)
{
    const Entity *earlier = g_hash_table_lookup(instance->named, entity->name);
    if (!earlier) {
        g_ptr_array_add(instance->entities, entity);
        g_hash_table_insert(instance->named, (char *)entity->name, entity);
    } else if (earlier->type != entity->type) {
        /* Copies of one entity share its type, and arrive by several ways. */
        entity_report_clash(assembly, place, entity->name, earlier);
    }
    return !earlier;
}

BName *entity_declare(Assembly *assembly, Entity *entity)
{
    BName *name = b_declare(assembly->reading, entity->name, entity->place, entity->type);
    name->value = entity->term;
    name->owner = entity;
    if (entity->kind == ENTITY_PARAMETER && parameter_is_set(entity->name)) {
        name->reminder = ": a parameter with no small letter in its name is a set";
    }
    return name;
}

size_t instance_enter(Assembly *assembly, const Instance *instance)
{
    size_t mark = b_scope_mark(assembly->reading);
    g_ptr_array_set_size(assembly->guarded, 0);
    for (guint i = 0; i < instance->entities->len; i++) {
        Entity *entity = instance->entities->pdata[i];
        BName *name = entity_declare(assembly, entity);
        if (entity->kind == ENTITY_VARIABLE && entity->access == ACCESS_ABSTRACT) {
            g_ptr_array_add(assembly->guarded, name);
        }
    }
    return mark;
}

void abstract_variables_allow(Assembly *assembly, bool allowed)
{
    for (guint i = 0; i < assembly->guarded->len; i++) {
        BName *name = assembly->guarded->pdata[i];
        name->forbidden = allowed ? NULL
                                  : "is a variable of the abstraction alone, which only invariants "
                                    "and assertions can mention";
    }
}
