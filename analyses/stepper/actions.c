/* What can be told of an action without running it. */
#include "analyses/stepper/private.h"

#include "analyses/partial_private.h"
#include "tactics/forms.h"
#include "tactics/lists.h"

void action_add_terms(GPtrArray *terms, const Action *action)
{
    const Term *const own[] = {action->condition, action->invariant, action->variant};
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++) {
        if (own[i]) {
            list_add(terms, own[i]);
        }
    }
    terms_extend(terms, action->variables);
    terms_extend(terms, action->values);
    for (size_t i = 0; i < action->count; i++) {
        action_add_terms(terms, action->parts[i]);
    }
}

bool action_reads(const Action *action, const Term *variable)
{
    const Term *const terms[] = {action->condition, action->invariant, action->variant};
    bool found = false;
    for (size_t i = 0; !found && i < G_N_ELEMENTS(terms); i++) {
        found = terms[i] && term_occurs(variable, terms[i]);
    }
    for (size_t i = 0; !found && i < action->values.count; i++) {
        found = term_occurs(variable, action->values.items[i]);
    }
    for (size_t i = 0; !found && i < action->count; i++) {
        found = action_reads(action->parts[i], variable);
    }
    return found;
}

bool action_may_fault(const Action *action)
{
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    action_add_terms(terms, action);
    g_autoptr(GPtrArray) subterms = subterms_of(terms_view(terms));
    bool may = action_has(action, ACTION_REQUIRE) || action_has(action, ACTION_LOOP);
    for (guint i = 0; !may && i < subterms->len; i++) {
        may = partial_is(subterms->pdata[i]);
    }
    return may;
}

/* An outcome needs every part to have one, but a fault needs only the part that it is in. */
static const Term *parallel_enabling(Kernel *kernel, const Action *action)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_autoptr(GPtrArray) fallible = g_ptr_array_new();
    for (size_t i = 0; i < action->count; i++) {
        const Term *part = action_enabling(kernel, action->parts[i]);
        if (part) {
            list_add(all, part);
        }
        if (action_may_fault(action->parts[i])) {
            list_add(fallible, part);
        }
    }
    if (all->len == 0) {
        return NULL;
    }
    return fallible->len > 0 ? term_join(kernel, TERM_OR, terms_view(fallible))
                             : term_join(kernel, TERM_AND, terms_view(all));
}

const Term *action_enabling(Kernel *kernel, const Action *action)
{
    if (action->kind == ACTION_PARALLEL) {
        return parallel_enabling(kernel, action);
    }
    const Term *first = action->count > 0 ? action_enabling(kernel, action->parts[0]) : NULL;
    switch (action->kind) {
    case ACTION_ANY:
        return term_bind(kernel, TERM_EXISTS, action->variables,
                         first ? term_binary(kernel, TERM_AND, action->condition, first)
                               : action->condition);
    case ACTION_SEQUENCE:
        return first;
    case ACTION_CHOICE:
        for (size_t i = 1; first && i < action->count; i++) {
            first = term_binary(kernel, TERM_OR, first, action_enabling(kernel, action->parts[i]));
        }
        return first;
    case ACTION_REQUIRE:
        return term_binary(kernel, TERM_IMPLIES, action->condition, first);
    default:
        return NULL;
    }
}
