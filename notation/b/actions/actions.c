/* Building actions, within the limits of their size and depth. */
#include "notation/b/actions/actions.h"

#include "notation/tags.h"

typedef struct {
    Action action;
    unsigned depth;
} Measured;

static bool has_all_terms(const Action *action)
{
    bool is_loop = action->kind == ACTION_LOOP;
    bool has_condition = is_loop || action->kind == ACTION_IF || action->kind == ACTION_REQUIRE ||
                         action->kind == ACTION_ANY;
    return (action->condition || !has_condition) &&
           ((action->invariant && action->variant) || !is_loop) &&
           !terms_have(action->variables, NULL) && !terms_have(action->values, NULL);
}

const Action *action_keep(Assembly *assembly, Action action)
{
    Kernel *kernel = assembly->kernel;
    BReading *reading = assembly->reading;
    if (reading->failed) {
        return NULL;
    }
    unsigned depth = 1;
    for (size_t i = 0; i < action.count; i++) {
        depth = MAX(depth, ((const Measured *)action.parts[i])->depth + 1);
    }
    if (!has_all_terms(&action)) {
        b_error(reading, action.place, "this cannot be represented: %s",
                kernel_refusal(kernel).reason);
    } else if (depth > B_MAX_ACTION_DEPTH) {
        b_error(reading, action.place,
                "substitutions nest past the limit of %d levels, with one for each ELSIF and case",
                B_MAX_ACTION_DEPTH);
    } else if (++assembly->action_count > B_MAX_ACTIONS) {
        b_error(reading, action.place,
                "with the bodies of called operations, there are more than %d substitutions",
                B_MAX_ACTIONS);
    }
    action.variables = terms_copy(kernel, action.variables);
    action.values = terms_copy(kernel, action.values);
    action.parts = kernel_copy(kernel, action.parts, action.count, sizeof *action.parts);
    Measured measured = {action, depth};
    return reading->failed ? NULL : kernel_copy(kernel, &measured, 1, sizeof measured);
}

const Action *action_skip(Assembly *assembly, Place place)
{
    return action_keep(assembly, (Action){.kind = ACTION_ASSIGN, .place = place});
}

const Action *action_with_tags(Assembly *assembly, const Action *action, Tags tags)
{
    if (!action || tags.count == 0) {
        return action;
    }
    Action tagged = *action;
    tagged.tags = tags_join(assembly->arena, tags, action->tags);
    return action_keep(assembly, tagged);
}

const Action *action_around(Assembly *assembly, Action action, const Action *part)
{
    action.parts = &part;
    action.count = 1;
    return action_keep(assembly, action);
}

const Action *action_join(Assembly *assembly, ActionKind kind, Place place, const GPtrArray *parts)
{
    if (parts->len <= 1) {
        return parts->len == 1 ? parts->pdata[0] : action_skip(assembly, place);
    }
    Action action = {kind, place, .parts = (const Action *const *)parts->pdata,
                     .count = parts->len};
    return action_keep(assembly, action);
}

void action_list_terms(const Action *action, GPtrArray *terms)
{
    const Term *own[] = {action->condition, action->invariant, action->variant};
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++) {
        if (own[i]) {
            g_ptr_array_add(terms, (void *)own[i]);
        }
    }
    terms_extend(terms, action->values);
    for (size_t i = 0; i < action->count; i++) {
        action_list_terms(action->parts[i], terms);
    }
}
