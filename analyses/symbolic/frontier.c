/* The search for paths that can end in given behaviours. It goes from outlook to outlook, and
 * follows a path only to find an instance. */
#include "analyses/symbolic/private.h"

enum {
    STEPS_FOR_AN_OUTLOOK = 60000,
    STEPS_FOR_A_VISIT = 100,
    STEPS_FOR_A_GLANCE = 3,
    TURNS_IN_A_ROUND = 4, /* one of them is for the outlooks with nothing new */
};

typedef struct Node Node;

struct Node {
    Vantage vantage;
    Node *parent;               /* NULL for a start */
    const Behaviour *behaviour; /* that leads here from there */
    const Path *path;           /* NULL until it is needed */
};

struct Frontier {
    Walker *walker;
    Behaviours steps;
    size_t depth;
    size_t start_count;
    GPtrArray *nodes;
    GHashTable *parts; /* of all their outlooks */
    GQueue novel;      /* these two have the nodes that wait to grow */
    GQueue familiar;
    size_t turn;
    bool is_cut;
};

Frontier *frontier_new(Walker *walker, Behaviours steps, size_t depth)
{
    Frontier *frontier = g_new(Frontier, 1);
    *frontier = (Frontier){
        .walker = walker,
        .steps = steps,
        .depth = depth,
        .nodes = g_ptr_array_new_with_free_func(g_free),
        .parts = g_hash_table_new(NULL, NULL),
    };
    return frontier;
}

void frontier_free(Frontier *frontier)
{
    g_queue_clear(&frontier->novel);
    g_queue_clear(&frontier->familiar);
    g_hash_table_unref(frontier->parts);
    g_ptr_array_unref(frontier->nodes);
    g_free(frontier);
}

size_t frontier_count(const Frontier *frontier)
{
    return frontier->nodes->len;
}

Vantage frontier_at(const Frontier *frontier, size_t place)
{
    return ((const Node *)frontier->nodes->pdata[place])->vantage;
}

bool frontier_is_cut(const Frontier *frontier)
{
    return frontier->is_cut;
}

static bool is_covered(const Frontier *frontier, Vantage vantage)
{
    budget_spend(frontier->walker->prover->budget, frontier->nodes->len / 4);
    for (guint i = frontier->nodes->len; i-- > 0;) {
        Vantage other = frontier_at(frontier, i);
        if (other.depth <= vantage.depth &&
            outlook_covers(frontier->walker, other.outlook, vantage.outlook)) {
            return true;
        }
    }
    return false;
}

static void add_node(Frontier *frontier, Node node)
{
    const Outlook *outlook = node.vantage.outlook;
    if (!outlook || is_covered(frontier, node.vantage)) {
        return;
    }
    bool is_novel = false;
    for (size_t i = 0; i < outlook->parts.count; i++) {
        is_novel |= g_hash_table_add(frontier->parts, (void *)outlook->parts.items[i]);
    }
    Node *kept = g_memdup2(&node, sizeof node);
    g_ptr_array_add(frontier->nodes, kept);
    g_queue_push_tail(is_novel ? &frontier->novel : &frontier->familiar, kept);
}

void frontier_add_start(Frontier *frontier, const Path *start)
{
    Vantage vantage = {path_outlook(frontier->walker, start), frontier->start_count++, 0};
    add_node(frontier, (Node){vantage, .path = start});
}

/* No one step may take the whole budget. */
static const Outlook *step_from(Walker *walker, const Outlook *outlook, const Behaviour *behaviour)
{
    Budget *whole = walker->prover->budget;
    Budget budget = budget_part(whole, STEPS_FOR_AN_OUTLOOK);
    walker->prover->budget = &budget;
    const Outlook *next = outlook_after(walker, outlook, behaviour);
    walker->prover->budget = whole;
    budget_spend(whole, next ? STEPS_FOR_A_VISIT : STEPS_FOR_A_GLANCE);
    return next;
}

bool frontier_grow(Frontier *frontier)
{
    bool is_familiar = ++frontier->turn % TURNS_IN_A_ROUND == 0 ? frontier->familiar.length > 0
                                                                : frontier->novel.length == 0;
    Node *node = g_queue_pop_head(is_familiar ? &frontier->familiar : &frontier->novel);
    if (!node) {
        return false;
    }
    Vantage here = node->vantage;
    frontier->is_cut |= here.depth == frontier->depth;
    for (size_t i = 0; here.depth < frontier->depth && i < frontier->steps.count; i++) {
        const Behaviour *step = &frontier->steps.items[i];
        Vantage next = {step_from(frontier->walker, here.outlook, step), here.start,
                        here.depth + 1};
        add_node(frontier, (Node){next, node, step, NULL});
    }
    return true;
}

static const Path *path_to(Walker *walker, Node *node)
{
    if (!node->path && node->parent) {
        const Path *before = path_to(walker, node->parent);
        node->path = before ? path_extend(walker, before, node->behaviour, NULL) : NULL;
    }
    return node->path;
}

Prospect frontier_try(Frontier *frontier, size_t place, const Behaviour *last, Trace *trace)
{
    Walker *walker = frontier->walker;
    Node *node = frontier->nodes->pdata[place];
    const Outlook *outlook = node->vantage.outlook;
    Budget *whole = walker->prover->budget;
    budget_spend(whole, STEPS_FOR_A_GLANCE);
    if (!outlook_admits(walker, outlook, last)) {
        return PROSPECT_IMPOSSIBLE;
    }
    budget_spend(whole, STEPS_FOR_A_VISIT);
    Budget budget = budget_part(whole, STEPS_FOR_AN_OUTLOOK);
    walker->prover->budget = &budget;
    Prospect prospect = path_prospect(walker, path_extend(walker, outlook->path, last, NULL));
    walker->prover->budget = whole;
    if (prospect == PROSPECT_IMPOSSIBLE) {
        return prospect;
    }
    const Path *before = path_to(walker, node);
    const Path *path = before ? path_extend(walker, before, last, NULL) : NULL;
    return path && path_instance(walker, path, trace) ? PROSPECT_POSSIBLE : PROSPECT_UNKNOWN;
}

/* One goal. */

static bool is_spent(const Walker *walker)
{
    return budget_is_spent(walker->prover->budget) || kernel_exhausted(walker->kernel);
}

/* Up to which every run has been tried, if the outlooks from `place` on have not. */
static size_t depth_in_full(const Frontier *frontier, size_t place)
{
    size_t depth = frontier->depth;
    for (size_t i = place; i < frontier->nodes->len; i++) {
        depth = MIN(depth, MAX(frontier_at(frontier, i).depth, 1) - 1);
    }
    const GQueue *const queues[] = {&frontier->novel, &frontier->familiar};
    for (size_t i = 0; i < G_N_ELEMENTS(queues); i++) {
        for (const GList *link = queues[i]->head; link; link = link->next) {
            depth = MIN(depth, ((const Node *)link->data)->vantage.depth);
        }
    }
    return depth;
}

Pursuit path_search(Walker *walker, Quarry quarry)
{
    g_autoptr(Frontier) frontier =
        frontier_new(walker, behaviours_in_cases(walker, quarry.steps), quarry.depth);
    frontier_add_start(frontier, quarry.start);
    bool is_doubtful = false;
    size_t tried = 0;
    while (!is_spent(walker) && (tried < frontier_count(frontier) || frontier_grow(frontier))) {
        if (tried < frontier_count(frontier)) {
            Trace trace;
            Prospect prospect = frontier_try(frontier, tried++, quarry.last, &trace);
            if (prospect == PROSPECT_POSSIBLE) {
                return (Pursuit){PROSPECT_POSSIBLE, .trace = trace};
            }
            is_doubtful |= prospect == PROSPECT_UNKNOWN;
        }
    }
    if (is_doubtful || is_spent(walker) || frontier->is_cut) {
        return (Pursuit){PROSPECT_UNKNOWN,
                         .depth = is_doubtful ? 0 : depth_in_full(frontier, tried)};
    }
    return (Pursuit){.prospect = PROSPECT_IMPOSSIBLE};
}
