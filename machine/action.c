#include "machine/action.h"

#include "machine/variables.h"

#include <glib.h>

bool action_branches(const Action *action)
{
    return action->kind == ACTION_IF || action->kind == ACTION_CHOICE;
}

/* `passed` has the variables that are in the frame already, or are local. */
static void gather_frame(const Action *action, GHashTable *passed, GPtrArray *frame)
{
    for (size_t i = 0; i < action->variables.count; i++) {
        void *variable = (void *)action->variables.items[i];
        if (g_hash_table_add(passed, variable) && action->kind == ACTION_ASSIGN) {
            g_ptr_array_add(frame, variable);
        }
    }
    for (size_t i = 0; i < action->count; i++) {
        gather_frame(action->parts[i], passed, frame);
    }
    for (size_t i = 0; action->kind != ACTION_ASSIGN && i < action->variables.count; i++) {
        g_hash_table_remove(passed, action->variables.items[i]);
    }
}

Terms action_frame(Kernel *kernel, const Action *action)
{
    g_autoptr(GHashTable) passed = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) frame = g_ptr_array_new();
    gather_frame(action, passed, frame);
    return terms_keep(kernel, frame);
}

bool action_always_sets(const Action *action, const Term *variable)
{
    if (action->kind == ACTION_ASSIGN || action->kind == ACTION_LOOP) {
        return action->kind == ACTION_ASSIGN && terms_have(action->variables, variable);
    }
    size_t setters = 0;
    for (size_t i = 0; i < action->count; i++) {
        setters += action_always_sets(action->parts[i], variable);
    }
    return action_branches(action) ? setters == action->count : setters > 0;
}

static const Action *with_parts(Kernel *kernel, Action action, const Action *const *parts,
                                size_t count)
{
    action.parts = kernel_copy(kernel, parts, count, sizeof *parts);
    action.count = count;
    return kernel_copy(kernel, &action, 1, sizeof action);
}

static const Action *any_value(Kernel *kernel, const Term *variable, Place place)
{
    const Term *pair[] = {variable, term_fresh(kernel, variable->name, variable->type)};
    const Term *const *kept = kernel_copy(kernel, pair, G_N_ELEMENTS(pair), sizeof *pair);
    Terms chosen = {kept + 1, 1};
    Action assign = {ACTION_ASSIGN, place, {kept, 1}, .values = chosen};
    const Action *part = kernel_copy(kernel, &assign, 1, sizeof assign);
    Action any = {ACTION_ANY, place, chosen, .condition = term_truth(kernel, true)};
    return with_parts(kernel, any, &part, 1);
}

static const Action *setting(Kernel *kernel, const Action *action, const Term *variable)
{
    if (action_always_sets(action, variable)) {
        return action;
    }
    if (action->kind == ACTION_LOOP || !terms_have(action_frame(kernel, action), variable)) {
        const Action *parts[] = {any_value(kernel, variable, action->place), action};
        return with_parts(kernel, (Action){ACTION_SEQUENCE, .place = action->place}, parts, 2);
    }
    bool branches = action_branches(action);
    bool is_set = false;
    g_autofree const Action **parts = g_new(const Action *, action->count);
    for (size_t i = 0; i < action->count; i++) {
        const Action *part = action->parts[i];
        bool must_set = branches || (!is_set && terms_have(action_frame(kernel, part), variable));
        parts[i] = must_set ? setting(kernel, part, variable) : part;
        is_set |= must_set;
    }
    return with_parts(kernel, *action, parts, action->count);
}

const Action *action_setting(Kernel *kernel, const Action *action, Terms variables)
{
    for (size_t i = 0; i < variables.count; i++) {
        action = setting(kernel, action, variables.items[i]);
    }
    return action;
}

const Action *action_loop(const Action *action)
{
    const Action *loop = action->kind == ACTION_LOOP ? action : NULL;
    for (size_t i = 0; !loop && i < action->count; i++) {
        loop = action_loop(action->parts[i]);
    }
    return loop;
}

bool action_has(const Action *action, ActionKind kind)
{
    bool found = action && action->kind == kind;
    for (size_t i = 0; action && !found && i < action->count; i++) {
        found = action_has(action->parts[i], kind);
    }
    return found;
}
