/* Faults in where actions set and read variables. Only what is wrong on every path is reported, as
 * a path may be one that no state takes. */
#include "notation/b/actions/actions.h"

typedef struct {
    Assembly *assembly;
    GHashTable *unset; /* the variables that cannot have a value yet */
    GPtrArray *set;    /* those that have left it, in order */
    Terms state;       /* of an initialisation, which must not read them */
} Flow;

static void check_read(Flow *flow, const Term *term, Place place)
{
    if (!term || g_hash_table_size(flow->unset) == 0) {
        return;
    }
    BReading *reading = flow->assembly->reading;
    Terms variables = term_variables(reading->kernel, TERMS(term));
    for (size_t i = 0; i < variables.count; i++) {
        const Term *variable = variables.items[i];
        if (!g_hash_table_remove(flow->unset, variable)) {
            continue;
        }
        if (terms_have(flow->state, variable)) {
            b_error(reading, place, "`%s` is read before it is initialised", variable->name);
        } else {
            diagnostics_warning(reading->diagnostics, place, "`%s` is read before it has a value",
                                variable->name);
        }
    }
}

static void note_set(Flow *flow, Terms variables)
{
    for (size_t i = 0; i < variables.count; i++) {
        if (g_hash_table_remove(flow->unset, variables.items[i])) {
            g_ptr_array_add(flow->set, (void *)variables.items[i]);
        }
    }
}

static void note_unset(Flow *flow, Terms variables)
{
    for (size_t i = 0; i < variables.count; i++) {
        g_hash_table_add(flow->unset, (void *)variables.items[i]);
    }
}

static Terms set_since(const Flow *flow, guint first)
{
    return first < flow->set->len
               ? (Terms){(const Term *const *)flow->set->pdata + first, flow->set->len - first}
               : (Terms){0};
}

static void follow(Flow *flow, const Action *action)
{
    check_read(flow, action->condition, action->place);
    for (size_t i = 0; i < action->values.count; i++) {
        check_read(flow, action->values.items[i], action->place);
    }
    if (action->kind == ACTION_ASSIGN) {
        note_set(flow, action->variables);
    } else if (action->kind == ACTION_LOCAL) {
        note_unset(flow, action->variables);
    } else if (action->kind == ACTION_LOOP) {
        note_set(flow, action_frame(flow->assembly->kernel, action));
    }
    guint first = flow->set->len;
    for (size_t i = 0; i < action->count; i++) {
        guint before = flow->set->len;
        follow(flow, action->parts[i]);
        if (action->kind != ACTION_SEQUENCE) {
            note_unset(flow, set_since(flow, before));
        }
    }
    Terms set = set_since(flow, first);
    for (size_t i = 0; i < set.count; i++) {
        g_hash_table_remove(flow->unset, set.items[i]);
    }
}

void flow_check(Assembly *assembly, const Action *action, Place place, Terms results,
                bool initialises)
{
    g_autoptr(GHashTable) unset = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) set = g_ptr_array_new();
    Flow flow = {assembly, unset, set, initialises ? results : (Terms){0}};
    note_unset(&flow, results);
    follow(&flow, action);
    for (size_t i = 0; i < results.count; i++) {
        if (g_hash_table_contains(unset, results.items[i])) {
            b_error(assembly->reading, place,
                    initialises ? "the variable `%s` is not initialised"
                                : "the output `%s` is never given a value",
                    results.items[i]->name);
        }
    }
}

/* The machine that `instance` includes directly, and that has `variable`; or NULL. */
static const Instance *included_owner(const Instance *instance, const Term *variable)
{
    const Entity *entity = g_hash_table_lookup(instance->level->variables, variable->name);
    const Instance *owner = entity ? entity->home : NULL;
    while (owner && owner->includer != instance) {
        owner = owner->includer;
    }
    return owner;
}

/* Whether another part than `part` has claimed `thing`. */
static bool is_contested(GHashTable *claims, const void *thing, const Action *part)
{
    const Action *earlier = g_hash_table_lookup(claims, thing);
    g_hash_table_insert(claims, (void *)thing, (void *)part);
    return earlier && earlier != part;
}

void flow_check_parallel(Assembly *assembly, const Instance *instance, const GPtrArray *parts)
{
    g_autoptr(GHashTable) claims = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < parts->len; i++) {
        const Action *part = parts->pdata[i];
        Terms frame = action_frame(assembly->kernel, part);
        for (size_t j = 0; j < frame.count; j++) {
            const Instance *owner = included_owner(instance, frame.items[j]);
            if (is_contested(claims, frame.items[j], part)) {
                b_error(assembly->reading, part->place, "`%s` is set on both sides of ||",
                        frame.items[j]->name);
            } else if (owner && is_contested(claims, owner, part)) {
                diagnostics_warning(assembly->reading->diagnostics, part->place,
                                    "two operations of `%s` run in parallel, which may break its "
                                    "invariant",
                                    owner->component->name);
                instance->level->overlaps = true;
            }
        }
    }
}
