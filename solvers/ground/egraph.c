#include "solvers/ground/egraph.h"

enum { FIRST_BUCKETS = 32, TICKS_PER_NODE = 16, TICKS_PER_LOOKUP = 3, TICKS_PER_MERGE = 8 };

/* The table of signatures only grows until it is undone, like a stack. An entry goes stale when an
 * operand's root changes; that is harmless, since a lookup compares the present roots. */
typedef struct {
    Node *node;
    uint32_t hash;
    uint32_t next; /* one more than the place of the next entry in the bucket, or 0 */
} Entry;

typedef struct {
    Node *absorbed; /* the root that stopped being one */
    Node *ends[2];
    Node *constructor; /* what the surviving root had */
    guint entry_count;
} Merge;

struct Egraph {
    Workspace *workspace;
    GPtrArray *nodes;
    GHashTable *by_term;
    GArray *entries;
    uint32_t *buckets; /* as Entry.next */
    uint32_t bucket_count;
    GArray *merges;
    GArray *pending; /* links to be made */
    GPtrArray *notices;
    Node *clashing[2];
    GArray *explanation;
    uint64_t stamp;
};

Egraph *egraph_new(Workspace *workspace)
{
    Egraph *egraph = g_new(Egraph, 1);
    *egraph = (Egraph){
        .workspace = workspace,
        .nodes = g_ptr_array_new(),
        .by_term = g_hash_table_new(NULL, NULL),
        .entries = g_array_new(FALSE, FALSE, sizeof(Entry)),
        .buckets = g_new0(uint32_t, FIRST_BUCKETS),
        .bucket_count = FIRST_BUCKETS,
        .merges = g_array_new(FALSE, FALSE, sizeof(Merge)),
        .pending = g_array_new(FALSE, FALSE, sizeof(Link)),
        .notices = g_ptr_array_new(),
        .explanation = g_array_new(FALSE, FALSE, sizeof(Link)),
    };
    return egraph;
}

void egraph_free(Egraph *egraph)
{
    g_ptr_array_unref(egraph->nodes);
    g_hash_table_unref(egraph->by_term);
    g_array_unref(egraph->entries);
    g_free(egraph->buckets);
    g_array_unref(egraph->merges);
    g_array_unref(egraph->pending);
    g_ptr_array_unref(egraph->notices);
    g_array_unref(egraph->explanation);
    g_free(egraph);
}

Node *egraph_find(const Egraph *egraph, const Term *term)
{
    return g_hash_table_lookup(egraph->by_term, term);
}

Nodes egraph_nodes(const Egraph *egraph)
{
    return (Nodes){(Node *const *)egraph->nodes->pdata, egraph->nodes->len};
}

static size_t function_number(const Term *term)
{
    if (term->kind == TERM_CALL) {
        return term->symbol->id;
    }
    return term->kind == TERM_SELECT ? term->index : 0;
}

bool egraph_same_function(const Term *left, const Term *right)
{
    return left->kind == right->kind && left->type == right->type && left->count == right->count &&
           function_number(left) == function_number(right);
}

uint32_t egraph_function_hash(const Term *term)
{
    return hash_with(hash_with(term->kind, term->type->id), (uint32_t)function_number(term));
}

static uint32_t *bucket_of(const Egraph *egraph, uint32_t hash)
{
    return &egraph->buckets[hash & (egraph->bucket_count - 1)];
}

static Entry *entry_at(const Egraph *egraph, uint32_t place)
{
    return &g_array_index(egraph->entries, Entry, place);
}

static void chain_entry(Egraph *egraph, uint32_t place)
{
    Entry *entry = entry_at(egraph, place);
    entry->next = *bucket_of(egraph, entry->hash);
    *bucket_of(egraph, entry->hash) = place + 1;
}

static void add_entry(Egraph *egraph, Node *node, uint32_t hash)
{
    if (egraph->entries->len == egraph->bucket_count) {
        egraph->bucket_count *= 2;
        g_free(egraph->buckets);
        egraph->buckets = g_new0(uint32_t, egraph->bucket_count);
        for (uint32_t i = 0; i < egraph->entries->len; i++) {
            chain_entry(egraph, i);
        }
    }
    Entry entry = {node, hash, 0};
    g_array_append_val(egraph->entries, entry);
    chain_entry(egraph, egraph->entries->len - 1);
}

/* An application whose operands are those of `node`, or else are listed. */
typedef struct {
    const Term *like;
    const Node *node;
    Node *const *operands;
} Signature;

static const Node *operand_root(Signature signature, size_t place)
{
    return signature.node ? signature.node->operands[place].node->root
                          : signature.operands[place]->root;
}

static uint32_t signature_hash(Signature signature)
{
    uint32_t hash = egraph_function_hash(signature.like);
    for (size_t i = 0; i < signature.like->count; i++) {
        hash = hash_with(hash, operand_root(signature, i)->index);
    }
    return hash;
}

static bool has_signature(const Node *node, Signature signature)
{
    bool same = egraph_same_function(node->term, signature.like);
    for (size_t i = 0; same && i < node->count; i++) {
        same = node->operands[i].node->root == operand_root(signature, i);
    }
    return same;
}

static Node *find_signature(const Egraph *egraph, Signature signature, uint32_t hash,
                            const Node *except)
{
    workspace_tick(egraph->workspace, TICKS_PER_LOOKUP + signature.like->count / 4);
    for (uint32_t next = *bucket_of(egraph, hash); next > 0;) {
        const Entry *entry = entry_at(egraph, next - 1);
        if (entry->hash == hash && entry->node != except && has_signature(entry->node, signature)) {
            return entry->node;
        }
        next = entry->next;
    }
    return NULL;
}

Node *egraph_lookup(const Egraph *egraph, const Term *like, Node *const *operands)
{
    Signature signature = {like, NULL, operands};
    return find_signature(egraph, signature, signature_hash(signature), NULL);
}

const Node *egraph_twin(const Egraph *egraph, const Node *node)
{
    Signature signature = {node->term, node, NULL};
    const Node *twin = find_signature(egraph, signature, signature_hash(signature), NULL);
    return twin ? twin : node;
}

static void request(Egraph *egraph, Link link)
{
    if (link.ends[0]->root != link.ends[1]->root) {
        g_array_append_val(egraph->pending, link);
    }
}

/* Reacts to `node` being new, or to a change in the class of one of its operands. */
static void reconsider(Egraph *egraph, Node *node)
{
    if (node->term->kind == TERM_EQUAL) {
        if (node->operands[0].node->root == node->operands[1].node->root) {
            g_ptr_array_add(egraph->notices, node);
        }
        return;
    }
    Signature signature = {node->term, node, NULL};
    uint32_t hash = signature_hash(signature);
    Node *twin = find_signature(egraph, signature, hash, node);
    if (twin) {
        request(egraph, (Link){.kind = LINK_CONGRUENT, .ends = {node, twin}});
    } else {
        add_entry(egraph, node, hash);
    }
}

/* Hangs `node` below `above`, turning round the links that led up from it. */
static void hang(Node *node, Node *above, Link link)
{
    while (node) {
        Node *next = node->above;
        Link next_link = node->link;
        node->above = above;
        node->link = link;
        above = node;
        link = next_link;
        node = next;
    }
}

static void set_roots(Node *ring, Node *root)
{
    Node *member = ring;
    do {
        member->root = root;
        member = member->next;
    } while (member != ring);
}

/* Joins two rings into one, or parts them again. */
static void splice(Node *left, Node *right)
{
    Node *next = left->next;
    left->next = right->next;
    right->next = next;
}

static void unify_constructors(Egraph *egraph, Node *left, Node *right)
{
    if (left->term->kind != TERM_TUPLE) {
        egraph->clashing[0] = left;
        egraph->clashing[1] = right;
        return;
    }
    for (size_t i = 0; i < left->count; i++) {
        request(egraph, (Link){.kind = LINK_INJECTIVE,
                               .ends = {left->operands[i].node, right->operands[i].node},
                               .causes = {left, right}});
    }
}

static void merge(Egraph *egraph, Link link)
{
    size_t smaller = link.ends[0]->root->size <= link.ends[1]->root->size ? 0 : 1;
    Node *absorbed = link.ends[smaller]->root;
    Node *root = link.ends[1 - smaller]->root;
    link.time = egraph->merges->len;
    Merge record = {
        absorbed, {link.ends[0], link.ends[1]}, root->constructor, egraph->entries->len};
    g_array_append_val(egraph->merges, record);
    hang(link.ends[smaller], link.ends[1 - smaller], link);
    set_roots(absorbed, root);
    Node *member = absorbed;
    do {
        for (const Operand *use = member->uses; use; use = use->next_use) {
            reconsider(egraph, use->parent);
        }
        member = member->next;
    } while (member != absorbed);
    splice(absorbed, root);
    root->size += absorbed->size;
    if (!root->constructor) {
        root->constructor = absorbed->constructor;
    } else if (absorbed->constructor) {
        unify_constructors(egraph, root->constructor, absorbed->constructor);
    }
    if (root->term->type->kind == TYPE_FORMULA) {
        g_ptr_array_add(egraph->notices, root);
    }
    workspace_tick(egraph->workspace, TICKS_PER_MERGE + absorbed->size);
}

static void close_congruence(Egraph *egraph)
{
    for (guint i = 0; i < egraph->pending->len; i++) {
        Link link = g_array_index(egraph->pending, Link, i);
        if (link.ends[0]->root != link.ends[1]->root) {
            merge(egraph, link);
        }
    }
    egraph->pending->len = 0;
}

/* As in Node: a constructor with a domain is injective only on that, and so does not count. */
static bool is_constructor(const Term *term)
{
    return term->kind == TERM_TUPLE || term->kind == TERM_NUMBER ||
           (term->kind == TERM_CALL && term->symbol->kind == SYMBOL_CONSTRUCTOR &&
            !term->symbol->domain);
}

Node *egraph_add(Egraph *egraph, const Term *term)
{
    Node *node = egraph_find(egraph, term);
    if (node) {
        return node;
    }
    size_t count = term_is_binder(term) || term->kind == TERM_IF ? 0 : term->count;
    node = workspace_allocate(egraph->workspace, 1, sizeof(Node) + count * sizeof(Operand));
    for (size_t i = 0; i < count; i++) {
        node->operands[i].node = egraph_add(egraph, term->operands[i]);
    }
    for (size_t i = 0; i < count; i++) {
        Operand *operand = &node->operands[i];
        operand->parent = node;
        operand->next_use = operand->node->uses;
        operand->node->uses = operand;
    }
    node->term = term;
    node->index = egraph->nodes->len;
    node->root = node;
    node->next = node;
    node->size = 1;
    node->constructor = is_constructor(term) ? node : NULL;
    node->count = count;
    g_ptr_array_add(egraph->nodes, node);
    g_hash_table_insert(egraph->by_term, (gpointer)term, node);
    workspace_tick(egraph->workspace, TICKS_PER_NODE);
    if (count > 0) {
        reconsider(egraph, node);
        close_congruence(egraph);
    }
    return node;
}

void egraph_assume(Egraph *egraph, Node *equation)
{
    request(egraph, (Link){.kind = LINK_GIVEN,
                           .ends = {equation->operands[0].node, equation->operands[1].node},
                           .causes = {equation}});
    close_congruence(egraph);
}

Node *egraph_take_notice(Egraph *egraph)
{
    GPtrArray *notices = egraph->notices;
    return notices->len > 0 ? g_ptr_array_steal_index_fast(notices, notices->len - 1) : NULL;
}

bool egraph_take_clash(Egraph *egraph, Node *clashing[2])
{
    clashing[0] = g_steal_pointer(&egraph->clashing[0]);
    clashing[1] = egraph->clashing[1];
    return clashing[0] != NULL;
}

size_t egraph_mark(const Egraph *egraph)
{
    return egraph->merges->len;
}

void egraph_undo(Egraph *egraph, size_t mark)
{
    while (egraph->merges->len > mark) {
        Merge record = g_array_index(egraph->merges, Merge, --egraph->merges->len);
        while (egraph->entries->len > record.entry_count) {
            const Entry *entry = entry_at(egraph, --egraph->entries->len);
            *bucket_of(egraph, entry->hash) = entry->next;
        }
        Node *root = record.absorbed->root;
        root->constructor = record.constructor;
        root->size -= record.absorbed->size;
        splice(record.absorbed, root);
        set_roots(record.absorbed, record.absorbed);
        record.ends[record.ends[0]->above == record.ends[1] ? 0 : 1]->above = NULL;
    }
}

Node *egraph_meeting_point(Egraph *egraph, Node *left, Node *right)
{
    uint64_t stamp = ++egraph->stamp;
    for (; left; left = left->above) {
        left->path_stamp = stamp;
        workspace_tick(egraph->workspace, 1);
    }
    while (right->path_stamp != stamp) {
        right = right->above;
    }
    return right;
}

static void collect_path(Egraph *egraph, Node *left, Node *right, uint64_t stamp)
{
    if (left == right) {
        return;
    }
    const Node *meeting = egraph_meeting_point(egraph, left, right);
    Node *starts[] = {left, right};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        for (Node *node = starts[i]; node && node != meeting; node = node->above) {
            if (node->link_stamp != stamp) {
                node->link_stamp = stamp;
                g_array_append_val(egraph->explanation, node->link);
            }
            workspace_tick(egraph->workspace, 2);
        }
    }
}

Links egraph_explain(Egraph *egraph, Node *left, Node *right)
{
    uint64_t stamp = ++egraph->stamp;
    egraph->explanation->len = 0;
    collect_path(egraph, left, right, stamp);
    for (guint i = 0; i < egraph->explanation->len; i++) {
        Link link = g_array_index(egraph->explanation, Link, i);
        if (link.kind == LINK_INJECTIVE) {
            collect_path(egraph, link.causes[0], link.causes[1], stamp);
        }
        for (size_t j = 0; link.kind == LINK_CONGRUENT && j < link.ends[0]->count; j++) {
            collect_path(egraph, link.ends[0]->operands[j].node, link.ends[1]->operands[j].node,
                         stamp);
        }
    }
    return (Links){(const Link *)egraph->explanation->data, egraph->explanation->len};
}
