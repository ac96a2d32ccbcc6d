/* The wishes for all values. */
#include "analyses/testgen/wishes/private.h"

enum { STEPS_TO_LIST = 100000, STEPS_TO_COMBINE = 2000000 };

typedef struct {
    Wisher *wisher;
    Situation *situation;
    Terms variables;
    const Terms *choices; /* for each of them */
    GPtrArray *found;
} Combiner;

/* The values that `variable` may have, or more; false if they are too many to list. */
static bool list_values(const Wisher *wisher, Situation *situation, const Term *variable,
                        Terms *values)
{
    Kernel *kernel = wisher->kernel;
    const Term *set = declared_set(wisher, variable);
    if (variable->type->kind == TYPE_INTEGER) {
        Interval bounds = bounds_of(wisher, variable);
        if (bounds.greatest - bounds.least < ALL_DATA_LIMIT) {
            set = term_binary(kernel, TERM_RANGE, term_integer(kernel, bounds.least),
                              term_integer(kernel, bounds.greatest));
        }
    }
    if (!set || set->variables) {
        set = term_carrier(kernel, variable->type);
    }
    const Term *member = term_binary(kernel, TERM_MEMBER, variable, set);
    const Term *listed =
        situation_value(situation, term_bind(kernel, TERM_COMPREHENSION, TERMS(variable), member));
    if (!listed || listed->kind != TERM_DISPLAY || listed->count > ALL_DATA_LIMIT) {
        return false;
    }
    *values = term_operands(listed);
    return true;
}

static bool is_denied(const Combiner *combiner, const Term *variable)
{
    Terms known = combiner->wisher->known;
    for (size_t i = 0; i < known.count; i++) {
        if (term_occurs(variable, known.items[i]) &&
            situation_denies(combiner->situation, known.items[i])) {
            return true;
        }
    }
    return false;
}

/* Gives the variables from `next` on their values, in every way. False past the limit. */
static bool combine(const Combiner *combiner, size_t next, const Term *equations)
{
    Kernel *kernel = combiner->wisher->kernel;
    Situation *situation = combiner->situation;
    if (next == combiner->variables.count) {
        g_ptr_array_add(combiner->found, (void *)equations);
        return combiner->found->len <= ALL_DATA_LIMIT;
    }
    const Term *variable = combiner->variables.items[next];
    bool fits = true;
    for (size_t i = 0; fits && i < combiner->choices[next].count; i++) {
        const Term *value = combiner->choices[next].items[i];
        size_t mark = situation_mark(situation);
        situation_set(situation, variable, value);
        fits = is_denied(combiner, variable) ||
               combine(combiner, next + 1,
                       formula_both(kernel, equations, term_equation(kernel, variable, value)));
        situation_release(situation, mark);
    }
    return fits;
}

/* Gives false, and adds none, if they are too many. */
static bool wish_combinations(Wisher *wisher, Situation *situation, Terms variables,
                              const Terms *choices)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    Combiner combiner = {wisher, situation, variables, choices, found};
    *situation->budget = budget_for_steps(STEPS_TO_COMBINE);
    if (!combine(&combiner, 0, term_truth(wisher->kernel, true))) {
        return false;
    }
    for (guint i = 0; variables.count > 0 && i < found->len; i++) {
        if (found->pdata[i] && !g_ptr_array_find(wisher->wishes, found->pdata[i], NULL)) {
            g_ptr_array_add(wisher->wishes, found->pdata[i]);
        }
    }
    return true;
}

Terms wish_all_values(Wisher *wisher)
{
    Kernel *kernel = wisher->kernel;
    Budget budget;
    g_auto(Situation) situation =
        situation_open(kernel, model_new(kernel, wisher->fixings), (Axioms){0}, &budget);
    g_autoptr(GPtrArray) listed = g_ptr_array_new();
    g_autofree Terms *choices = g_new(Terms, wisher->used.count + 1);
    for (size_t i = 0; i < wisher->used.count; i++) {
        budget = budget_for_steps(STEPS_TO_LIST);
        if (list_values(wisher, &situation, wisher->used.items[i], &choices[listed->len])) {
            g_ptr_array_add(listed, (void *)wisher->used.items[i]);
        }
    }
    Terms variables = terms_view(listed);
    if (wish_combinations(wisher, &situation, variables, choices)) {
        return terms_without(kernel, wisher->used, variables);
    }
    for (size_t i = 0; i < variables.count; i++) {
        wish_combinations(wisher, &situation, TERMS(variables.items[i]), &choices[i]);
    }
    return wisher->used;
}
