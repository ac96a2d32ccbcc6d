/* ISO Z solves the constraints of a paragraph together, so `p.1 = 0 ∧ p = (0, 1)` is well typed
 * although the selection comes first. What needs the shape of an unknown type waits here. */
#include "notation/z/checker/check.h"
#include "notation/z/checker/explain.h"

bool is_undetermined(Reading *reading, const Node *node)
{
    Inferred *type = inferred_find(node->type);
    if (inferred_is(type, TYPE_POWER)) {
        type = inferred_part(&reading->inference, type, 0);
    }
    return type->kind == INFERRED_UNKNOWN;
}

Inferred *postpone(Reading *reading, Node *node)
{
    Postponed entry = {node, inferred_new(&reading->inference, INFERRED_UNKNOWN), {0}};
    GHashTableIter scope;
    g_hash_table_iter_init(&scope, reading->scope);
    for (void *local; node->kind == NODE_HOLDS && g_hash_table_iter_next(&scope, NULL, &local);) {
        if (local) {
            ARENA_APPEND(reading->arena, Local *, entry.visible.items, entry.visible.count, local);
        }
    }
    ARENA_APPEND(reading->arena, Postponed, reading->postponed, reading->postponed_count, entry);
    return entry.result;
}

/* The operand whose type the node is waiting for, or NULL. */
static const Node *awaited(Reading *reading, const Node *node)
{
    if (node->kind == NODE_SELECT) {
        const Node *tuple = node_operand(node, 0);
        return inferred_find(tuple->type)->kind == INFERRED_UNKNOWN ? tuple : NULL;
    }
    for (size_t i = 0; i < (node->kind == NODE_RENAME ? 1 : node->operands.count); i++) {
        if (is_undetermined(reading, node_operand(node, i))) {
            return node_operand(node, i);
        }
    }
    return NULL;
}

static void enter_all(Reading *reading, Locals locals)
{
    for (size_t i = 0; i < locals.count; i++) {
        g_hash_table_insert(reading->scope, (char *)locals.items[i]->name, locals.items[i]);
    }
}

static void resume_predicate(Reading *reading, Postponed entry)
{
    GHashTable *outer = reading->scope;
    size_t known_frees = reading->frees.count;
    g_autoptr(GHashTable) inner = g_hash_table_new(g_str_hash, g_str_equal);
    reading->scope = inner;
    enter_all(reading, reading->frees);
    enter_all(reading, entry.visible);
    supply_components(reading, entry.node);
    reading->scope = outer;
    if (reading->frees.count > known_frees) {
        enter_all(reading, reading->frees);
    }
}

static void resume(Reading *reading, Postponed entry)
{
    Node *node = entry.node;
    if (node->kind == NODE_HOLDS) {
        resume_predicate(reading, entry);
        return;
    }
    Inferred *type = (node->kind == NODE_SELECT ? check_selection : combine_schemas)(reading, node);
    if (!inferred_unify(&reading->inference, entry.result, type)) {
        reading_error(reading, node->place, "this has type %s, but must have type %s%s",
                      explain_type(reading, type), explain_type(reading, entry.result),
                      explain_mismatch(reading, type, entry.result));
    }
}

void check_postponed(Reading *reading)
{
    /* Each round takes every node that is ready. A limit on rounds keeps the time linear. */
    enum { MAX_ROUNDS = 100 };
    bool progress = true;
    for (unsigned round = 0; progress && round < MAX_ROUNDS; round++) {
        size_t waiting = 0;
        for (size_t i = 0; i < reading->postponed_count; i++) {
            Postponed entry = reading->postponed[i];
            if (awaited(reading, entry.node)) {
                reading->postponed[waiting++] = entry;
            } else {
                resume(reading, entry);
            }
        }
        progress = waiting < reading->postponed_count;
        reading->postponed_count = waiting;
    }
    if (reading->postponed_count > 0 && !reading->inference.tainted) {
        const Node *node = reading->postponed[0].node;
        const Node *operand = awaited(reading, node);
        report_undetermined(reading, operand ? operand : node,
                            node->kind == NODE_SELECT ? "tuple or binding" : "schema");
    }
    reading->postponed_count = 0;
}
