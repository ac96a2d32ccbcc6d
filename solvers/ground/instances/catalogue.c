#include "solvers/ground/instances/catalogue.h"

enum { TICKS_PER_LISTING = 2 };

struct Catalogue {
    Listing *listings;
    size_t listing_count;
    const Listing **members; /* by the index of the root */
    const Listing **parents;
    GHashTable *by_function;
    GHashTable *by_type;
};

static guint hash_function(gconstpointer key)
{
    const Term *term = key;
    return hash_with(egraph_function_hash(term), term->operands[0]->type->id);
}

static gboolean equal_functions(gconstpointer left, gconstpointer right)
{
    const Term *first = left;
    const Term *second = right;
    return egraph_same_function(first, second) &&
           first->operands[0]->type == second->operands[0]->type;
}

static const Listing *prepend(Catalogue *catalogue, Node *node, const Listing *list)
{
    if (list && list->node == node) {
        return list;
    }
    Listing *listing = &catalogue->listings[catalogue->listing_count++];
    *listing = (Listing){node, list, list ? list->length + 1 : 1};
    return listing;
}

static void file_under(Catalogue *catalogue, GHashTable *table, gconstpointer key, Node *node)
{
    const Listing *list = prepend(catalogue, node, g_hash_table_lookup(table, key));
    g_hash_table_insert(table, (gpointer)key, (gpointer)list);
}

static void list_application(Catalogue *catalogue, Node *node)
{
    const Listing **members = &catalogue->members[node->root->index];
    *members = prepend(catalogue, node, *members);
    for (size_t i = 0; i < node->count; i++) {
        const Listing **parents = &catalogue->parents[node->operands[i].node->root->index];
        *parents = prepend(catalogue, node, *parents);
    }
    file_under(catalogue, catalogue->by_function, node->term, node);
}

Catalogue *catalogue_new(const Picture *picture)
{
    const Egraph *egraph = picture->ground->egraph;
    size_t node_count = egraph_nodes(egraph).count + 1;
    bool *twin_is_listed = g_new0(bool, node_count);
    bool *listed = g_new0(bool, node_count);
    size_t room = 1;
    for (guint i = 0; i < picture->nodes->len; i++) {
        const Node *node = g_ptr_array_index(picture->nodes, i);
        if (node->count > 0) {
            uint32_t twin = node->root->size > 1 ? egraph_twin(egraph, node)->index : node->index;
            listed[i] = !twin_is_listed[twin];
            twin_is_listed[twin] = true;
        }
        room += 3 + node->count;
    }
    Catalogue *catalogue = g_new(Catalogue, 1);
    *catalogue = (Catalogue){
        .listings = g_new(Listing, room),
        .members = g_new0(const Listing *, node_count),
        .parents = g_new0(const Listing *, node_count),
        .by_function = g_hash_table_new(hash_function, equal_functions),
        .by_type = g_hash_table_new(NULL, NULL),
    };
    for (guint i = picture->nodes->len; i-- > 0;) {
        Node *node = g_ptr_array_index(picture->nodes, i);
        if (listed[i]) {
            list_application(catalogue, node);
        }
        if (picture_class(picture, node)->representative == node) {
            file_under(catalogue, catalogue->by_type, node->term->type, node);
        }
    }
    g_free(twin_is_listed);
    g_free(listed);
    workspace_tick(picture->ground->workspace, TICKS_PER_LISTING * catalogue->listing_count);
    return catalogue;
}

void catalogue_free(Catalogue *catalogue)
{
    g_free(catalogue->listings);
    g_free(catalogue->members);
    g_free(catalogue->parents);
    g_hash_table_unref(catalogue->by_function);
    g_hash_table_unref(catalogue->by_type);
    g_free(catalogue);
}

const Listing *catalogue_applications(const Catalogue *catalogue, const Term *like)
{
    return g_hash_table_lookup(catalogue->by_function, like);
}

const Listing *catalogue_members(const Catalogue *catalogue, const Node *node)
{
    return catalogue->members[node->root->index];
}

const Listing *catalogue_parents(const Catalogue *catalogue, const Node *node)
{
    return catalogue->parents[node->root->index];
}

const Listing *catalogue_classes(const Catalogue *catalogue, const Type *type)
{
    return g_hash_table_lookup(catalogue->by_type, type);
}
