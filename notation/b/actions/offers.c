/* Which operations an instance has, and which it can call. */
#include "notation/b/actions/actions.h"
#include "notation/suggest.h"

#include <string.h>

static const Offer *offer_new(Assembly *assembly, const char *name, const Routine *routine,
                              const Link *link)
{
    Offer *offer = ARENA_NEW(assembly->arena, Offer, 1);
    *offer = (Offer){name, routine, link, NULL};
    return offer;
}

static void add_offer(Assembly *assembly, Instance *instance, const Offer *offer, Place place)
{
    const Offer *earlier = g_hash_table_lookup(instance->offered, offer->name);
    if (!earlier) {
        g_ptr_array_add(instance->offers, (void *)offer);
        g_hash_table_insert(instance->offered, (char *)offer->name, (void *)offer);
    } else if (earlier->routine != offer->routine) {
        b_error(assembly->reading, place, "there is already an operation `%s`, at %s:%u",
                offer->name, earlier->routine->place.file, earlier->routine->place.line);
    }
}

static void import_link(Assembly *assembly, Instance *instance, const Link *link)
{
    for (guint i = 0; i < link->target->offers->len; i++) {
        const Offer *inner = link->target->offers->pdata[i];
        const char *name = arena_concatenate(assembly->arena, link->prefix, inner->name);
        const Offer *offer = offer_new(assembly, name, inner->routine, link);
        const Offer *earlier = g_hash_table_lookup(instance->callable, name);
        if (!earlier) {
            g_hash_table_insert(instance->callable, (char *)name, (void *)offer);
        } else if (earlier->routine != offer->routine) {
            b_error(
                assembly->reading, link->node->place,
                "`%s` and `%s` both have an operation `%s`; a prefix, as in other.%s, would set "
                "them apart",
                earlier->link->node->text, link->node->text, name, link->node->text);
            continue;
        }
        if (link->clause == B_CLAUSE_EXTENDS) {
            add_offer(assembly, instance, offer, link->node->place);
        }
    }
}

void offers_report_missing(Assembly *assembly, const Instance *instance, const char *name,
                           Place place, const char *relation)
{
    Suggestion suggestion = suggestion_for(name);
    GHashTableIter offers;
    void *known = NULL;
    g_hash_table_iter_init(&offers, instance->callable);
    while (g_hash_table_iter_next(&offers, &known, NULL)) {
        if (strcmp(known, name) != 0) {
            suggestion_consider(&suggestion, known);
        }
    }

    if (!assembly->reading->lenient) {
        b_error(assembly->reading, place, "`%s` is not an operation of a machine that is %s here%s",
                name, relation, b_advice(assembly->reading, suggestion.nearest));
    }
}

static void promote(Assembly *assembly, Instance *instance)
{
    BNodes names = b_clause_items(instance->component, B_CLAUSE_PROMOTES);
    for (size_t i = 0; i < names.count; i++) {
        const BNode *node = names.items[i];
        const Offer *offer = g_hash_table_lookup(instance->callable, node->text);
        if (offer && link_includes(offer->link)) {
            add_offer(assembly, instance, offer, node->place);
        } else {
            offers_report_missing(assembly, instance, node->text, node->place, "included");
        }
    }
}

/* An operation of LOCAL_OPERATIONS, which is specified there and implemented in OPERATIONS. */
typedef struct {
    const BNode *specification;
    const BNode *implementation;
    bool begun;
} Helper;

typedef struct {
    Assembly *assembly;
    Instance *instance;
    GHashTable *helpers; /* by name */
    unsigned depth;
} Helpers;

static void read_helper(Helpers *helpers, Helper *helper);

static void read_called_helpers(Helpers *helpers, const BNode *node)
{
    Helper *helper =
        node->kind == B_DO_CALL ? g_hash_table_lookup(helpers->helpers, node->text) : NULL;
    if (++helpers->depth > B_MAX_DEPTH && helper) {
        b_error(helpers->assembly->reading, node->place,
                "calls of local operations nest past the limit of %d levels", B_MAX_DEPTH);
    } else if (helper) {
        read_helper(helpers, helper);
    }
    for (size_t i = 0; i < node->operands.count; i++) {
        read_called_helpers(helpers, b_operand(node, i));
    }
    helpers->depth--;
}

/* Calls run the implementation, under the precondition that is specified. */
static const Routine *as_called(Assembly *assembly, LocalOperation local)
{
    Routine *called = ARENA_NEW(assembly->arena, Routine, 1);
    *called = *local.implementation;
    if (called->precondition && called->precondition->kind != TERM_TRUE) {
        Action own = {ACTION_REQUIRE, called->place, .condition = called->precondition};
        called->body = action_around(assembly, own, called->body);
    }
    called->precondition = local.specification->precondition;
    return called;
}

static void read_helper(Helpers *helpers, Helper *helper)
{
    Assembly *assembly = helpers->assembly;
    if (helper->begun) {
        return;
    }
    helper->begun = true;
    const BNode *node = helper->specification;
    assembly->specifying = true;
    const Routine *routine = routine_read(assembly, helpers->instance, node, NULL);
    assembly->specifying = false;
    if (helper->implementation) {
        read_called_helpers(helpers, helper->implementation);
        Instance *instance = helpers->instance;
        LocalOperation local = {node->text, routine,
                                routine_read(assembly, instance, helper->implementation, routine)};
        ARENA_APPEND(assembly->arena, LocalOperation, instance->locals, instance->local_count,
                     local);
        routine = as_called(assembly, local);
    } else {
        b_error(assembly->reading, node->place,
                "the local operation `%s` has no implementation in OPERATIONS", node->text);
    }
    g_hash_table_insert(helpers->instance->callable, (char *)node->text,
                        (void *)offer_new(assembly, node->text, routine, NULL));
}

static void read_helpers(Assembly *assembly, Instance *instance, GHashTable *table)
{
    BNodes local = b_clause_items(instance->component, B_CLAUSE_LOCAL_OPERATIONS);
    BNodes nodes = b_clause_items(instance->component, B_CLAUSE_OPERATIONS);
    Helper *all = ARENA_NEW(assembly->arena, Helper, local.count);
    for (size_t i = 0; i < local.count; i++) {
        const BNode *node = local.items[i];
        all[i] = (Helper){node, .begun = node->kind != B_OPERATION};
        if (!all[i].begun && (g_hash_table_contains(instance->callable, node->text) ||
                              !g_hash_table_insert(table, (char *)node->text, &all[i]))) {
            b_error(assembly->reading, node->place, "there is already an operation `%s`",
                    node->text);
        }
    }
    for (size_t i = 0; i < nodes.count; i++) {
        const BNode *node = nodes.items[i];
        Helper *helper = node->kind == B_OPERATION ? g_hash_table_lookup(table, node->text) : NULL;
        if (helper && helper->implementation) {
            b_error(assembly->reading, node->place, "`%s` is implemented twice", node->text);
        } else if (helper) {
            helper->implementation = node;
        }
    }
    Helpers helpers = {assembly, instance, table, 0};
    for (size_t i = 0; i < local.count; i++) {
        read_helper(&helpers, &all[i]);
    }
}

static void read_own(Assembly *assembly, Instance *instance)
{
    g_autoptr(GHashTable) helpers = g_hash_table_new(g_str_hash, g_str_equal);
    read_helpers(assembly, instance, helpers);
    instance->initialisation = routine_read_initialisation(assembly, instance);
    const Instance *abstraction = instance_abstraction(instance);
    BNodes nodes = b_clause_items(instance->component, B_CLAUSE_OPERATIONS);
    for (size_t i = 0; i < nodes.count; i++) {
        const BNode *node = nodes.items[i];
        if (node->kind != B_OPERATION || g_hash_table_contains(helpers, node->text)) {
            continue;
        }
        const Offer *abstract =
            abstraction ? g_hash_table_lookup(abstraction->offered, node->text) : NULL;
        const Routine *routine =
            routine_read(assembly, instance, node, abstract ? abstract->routine : NULL);
        add_offer(assembly, instance, offer_new(assembly, node->text, routine, NULL), node->place);
    }
}

void instance_read_operations(Assembly *assembly, Instance *instance)
{
    if (instance->has_operations) {
        return;
    }
    instance->has_operations = true;
    for (size_t i = 0; i < instance->link_count; i++) {
        instance_read_operations(assembly, instance->links[i].target);
        import_link(assembly, instance, &instance->links[i]);
    }
    promote(assembly, instance);
    size_t mark = instance_enter(assembly, instance);
    abstract_variables_allow(assembly, false);
    read_own(assembly, instance);
    b_scope_leave(assembly->reading, mark);
}
