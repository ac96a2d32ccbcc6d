/* Which instances of which machines a level has, and how they are linked. */
#include "notation/b/assembly/assembly.h"

#include <string.h>

bool link_includes(const Link *link)
{
    return link->clause != B_CLAUSE_SEES && link->clause != B_CLAUSE_USES;
}

Instance *instance_abstraction(const Instance *instance)
{
    const Level *level = instance->level;
    return level->root == instance && level->abstraction ? level->abstraction->root : NULL;
}

bool instance_within(const Instance *inner, const Instance *outer)
{
    while (inner && inner != outer) {
        inner = inner->includer;
    }
    return inner;
}

static void instance_free(void *pointer)
{
    Instance *instance = pointer;
    g_ptr_array_unref(instance->entities);
    g_hash_table_unref(instance->named);
    g_array_unref(instance->invariant);
    g_array_unref(instance->assertions);
    g_ptr_array_unref(instance->offers);
    g_hash_table_unref(instance->offered);
    g_hash_table_unref(instance->callable);
}

void level_free(Level *level)
{
    g_ptr_array_unref(level->instances);
    g_hash_table_unref(level->by_name);
    g_hash_table_unref(level->variables);
    g_array_unref(level->demands);
}

static const char *prefix_of(Assembly *assembly, const char *name)
{
    return arena_text(assembly->arena, name, (size_t)(b_plain_name(name) - name));
}

static Instance *find_instance(const Level *level, const char *prefix, const BComponent *component)
{
    g_autofree char *name = g_strconcat(prefix, component->name, NULL);
    return g_hash_table_lookup(level->by_name, name);
}

static void add_link(Assembly *assembly, Instance *from, BClause clause, const BNode *node,
                     Instance *target)
{
    Link link = {clause, node, prefix_of(assembly, node->text), target};
    ARENA_APPEND(assembly->arena, Link, from->links, from->link_count, link);
}

static void note_state_names(Assembly *assembly, const Instance *instance, BClause clause)
{
    BNodes names = b_clause_items(instance->component, clause);
    for (size_t i = 0; i < names.count; i++) {
        if (names.items[i]->kind == B_NAME) {
            const char *name =
                arena_concatenate(assembly->arena, instance->prefix, names.items[i]->text);
            g_hash_table_add(assembly->state_names, (char *)name);
        }
    }
}

static void include(Assembly *assembly, Instance *includer, BClause clause, const BNode *node);

/* A new instance, with those that it includes; or NULL past the limit. */
static Instance *instantiate(Assembly *assembly, Level *level, const BComponent *component,
                             const char *prefix, Place place)
{
    if (++assembly->instance_count > B_MAX_INSTANCES) {
        if (assembly->instance_count == B_MAX_INSTANCES + 1) {
            b_error(assembly->reading, place, "this is past the limit of %d instances of machines",
                    B_MAX_INSTANCES);
        }
        return NULL;
    }
    Instance *instance = ARENA_NEW(assembly->arena, Instance, 1);
    *instance = (Instance){
        .component = component,
        .level = level,
        .prefix = prefix,
        .entities = g_ptr_array_new(),
        .named = g_hash_table_new(g_str_hash, g_str_equal),
        .invariant = g_array_new(FALSE, FALSE, sizeof(Provision)),
        .assertions = g_array_new(FALSE, FALSE, sizeof(Provision)),
        .offers = g_ptr_array_new(),
        .offered = g_hash_table_new(g_str_hash, g_str_equal),
        .callable = g_hash_table_new(g_str_hash, g_str_equal),
    };
    g_ptr_array_add(level->instances, instance);
    const char *name = arena_concatenate(assembly->arena, prefix, component->name);
    g_hash_table_insert(level->by_name, (char *)name, instance);
    note_state_names(assembly, instance, B_CLAUSE_ABSTRACT_VARIABLES);
    note_state_names(assembly, instance, B_CLAUSE_CONCRETE_VARIABLES);

    static const BClause clauses[] = {B_CLAUSE_INCLUDES, B_CLAUSE_IMPORTS, B_CLAUSE_EXTENDS};
    for (size_t i = 0; i < G_N_ELEMENTS(clauses); i++) {
        BNodes nodes = b_clause_items(component, clauses[i]);
        for (size_t j = 0; j < nodes.count; j++) {
            include(assembly, instance, clauses[i], nodes.items[j]);
        }
    }
    return instance;
}

/* Whether several machines can include it, as none can change it for another. */
static bool is_stateless(const Instance *instance)
{
    const BComponent *component = instance->component;
    bool stateless = component->parameters.count == 0 &&
                     !component->clauses[B_CLAUSE_ABSTRACT_VARIABLES] &&
                     !component->clauses[B_CLAUSE_CONCRETE_VARIABLES];
    for (size_t i = 0; stateless && i < instance->link_count; i++) {
        const Link *link = &instance->links[i];
        stateless = !link_includes(link) || link->target->includer != instance ||
                    is_stateless(link->target);
    }
    return stateless;
}

static void include(Assembly *assembly, Instance *includer, BClause clause, const BNode *node)
{
    const BComponent *component = b_files_find(&assembly->files, node);
    if (!component) {
        return;
    }
    const char *prefix =
        arena_concatenate(assembly->arena, includer->prefix, prefix_of(assembly, node->text));
    Instance *target = find_instance(includer->level, prefix, component);
    target =
        target ? target : instantiate(assembly, includer->level, component, prefix, node->place);
    if (!target) {
        return;
    }
    if (!target->includer) {
        target->includer = includer;
        target->node = node;
    } else if (!is_stateless(target)) {
        b_error(assembly->reading, node->place,
                "`%s` is already included, at %s:%u; a second instance needs a prefix, as in "
                "other.%s",
                node->text, target->node->place.file, target->node->place.line, component->name);
    }
    add_link(assembly, includer, clause, node, target);
}

/* What is seen is an instance that some machine includes, or else one that stands alone. */
static void see(Assembly *assembly, Instance *viewer, BClause clause, const BNode *node)
{
    const BComponent *component = b_files_find(&assembly->files, node);
    if (!component) {
        return;
    }
    if (node->operands.count > 0) {
        b_error(assembly->reading, node->place,
                "%s takes no arguments: the machine that includes `%s` gives them",
                b_clause_text(clause), component->name);
    }
    Level *level = viewer->level;
    const char *prefix = prefix_of(assembly, node->text);
    g_autofree char *renamed = g_strconcat(viewer->prefix, prefix, NULL);
    Instance *target = find_instance(level, renamed, component);
    target = target ? target : find_instance(level, prefix, component);
    target = target ? target : instantiate(assembly, level, component, prefix, node->place);
    for (size_t i = 0; i < viewer->link_count; i++) {
        target = viewer->links[i].target == target ? NULL : target;
    }
    if (target) {
        add_link(assembly, viewer, clause, node, target);
    }
}

static void see_all(Assembly *assembly, Instance *viewer)
{
    static const BClause clauses[] = {B_CLAUSE_SEES, B_CLAUSE_USES};
    for (size_t i = 0; i < G_N_ELEMENTS(clauses); i++) {
        BNodes nodes = b_clause_items(viewer->component, clauses[i]);
        for (size_t j = 0; j < nodes.count; j++) {
            see(assembly, viewer, clauses[i], nodes.items[j]);
        }
    }
    const Instance *abstraction = instance_abstraction(viewer);
    for (size_t i = 0; abstraction && i < abstraction->link_count; i++) {
        const Link *link = &abstraction->links[i];
        if (!link_includes(link) && link->node->operands.count == 0) {
            see(assembly, viewer, link->clause, link->node);
        }
    }
}

bool levels_build(Assembly *assembly, const BComponent *component)
{
    BNodes refined = b_clause_items(component, B_CLAUSE_REFINES);
    const BComponent *abstract =
        refined.count > 0 ? b_files_find(&assembly->files, refined.items[0]) : NULL;
    if (abstract && !levels_build(assembly, abstract)) {
        return false;
    }
    GPtrArray *levels = assembly->levels;
    Level *level = ARENA_NEW(assembly->arena, Level, 1);
    *level = (Level){
        .abstraction = abstract ? levels->pdata[levels->len - 1] : NULL,
        .instances = g_ptr_array_new_with_free_func(instance_free),
        .by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .variables = g_hash_table_new(g_str_hash, g_str_equal),
        .demands = g_array_new(FALSE, FALSE, sizeof(Provision)),
        .machine = kernel_allocate(assembly->kernel, 1, sizeof(Machine)),
    };
    g_ptr_array_add(levels, level);
    level->root = instantiate(assembly, level, component, "", component->place);
    for (guint i = 0; i < level->instances->len; i++) {
        see_all(assembly, level->instances->pdata[i]);
    }
    return assembly->instance_count <= B_MAX_INSTANCES;
}
