/* From a tactic back to steps: the inverse of write.c. */
#include "tactics/language/workbench/private.h"

typedef struct {
    Workbench *workbench;
    Mover *mover;
    void *context;
} Follower;

/* What is in parentheses is one step. So is `solve`, which is a sequence with an implied `fail`. */
bool tactic_comes_apart(const Tactic *tactic)
{
    return tactic->kind == TACTIC_SEQUENCE && !tactic->wording.is_atom &&
           (tactic->second->kind != TACTIC_PRIMITIVE || tactic->second->wording.start);
}

static Move move_of(const Tactic *tactic, size_t subgoal)
{
    bool selects = tactic->kind == TACTIC_OUTCOME && tactic->count.form == ARGUMENT_NUMBER &&
                   tactic->count.number > 0;
    return selects ? (Move){subgoal, tactic->first, (unsigned)tactic->count.number}
                   : (Move){subgoal, tactic, 1};
}

/* Each of these appends to `left` the nodes that later steps are to meet. */

static void follow_step(const Follower *follower, const Tactic *tactic, Node *node, GPtrArray *left)
{
    guint subgoal = 0;
    g_ptr_array_find(follower->workbench->open, node, &subgoal);
    if (workbench_open_count(follower->workbench) == 0 ||
        !follower->mover(follower->context, move_of(tactic, subgoal))) {
        return;
    }
    if (!node->advance) {
        g_ptr_array_add(left, node);
    }
    for (size_t i = 0; node->advance && i < node->advance->count; i++) {
        g_ptr_array_add(left, &node->advance->to[i]);
    }
}

static void follow(const Follower *follower, const Tactic *tactic, Node *node, GPtrArray *left);

/* As the second part of a sequence: blocks go to one node each, and anything else to all. */
static void follow_on_each(const Follower *follower, const Tactic *tactic, const GPtrArray *nodes,
                           GPtrArray *left)
{
    for (guint i = 0; i < nodes->len; i++) {
        if (!tactic) {
            g_ptr_array_add(left, nodes->pdata[i]);
        } else if (tactic->kind == TACTIC_BLOCK) {
            follow(follower, tactic->first, nodes->pdata[i], left);
            tactic = tactic->second;
        } else {
            follow(follower, tactic, nodes->pdata[i], left);
        }
    }
}

static void follow(const Follower *follower, const Tactic *tactic, Node *node, GPtrArray *left)
{
    if (!tactic_comes_apart(tactic)) {
        follow_step(follower, tactic, node, left);
        return;
    }
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    follow(follower, tactic->first, node, nodes);

    /* The tails of a chain, which have no wording, are taken by a loop to spare the stack. */
    const Tactic *rest = tactic->second;
    for (; rest->kind == TACTIC_SEQUENCE && !rest->wording.start; rest = rest->second) {
        g_autoptr(GPtrArray) earlier = nodes;
        nodes = g_ptr_array_new();
        follow_on_each(follower, rest->first, earlier, nodes);
    }
    follow_on_each(follower, rest, nodes, left);
}

void workbench_follow(Workbench *workbench, const Tactic *tactic, Mover *mover, void *context)
{
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    follow(&(Follower){workbench, mover, context}, tactic, workbench->open->pdata[0], left);
}
