#include "analyses/execution_private.h"

typedef struct {
    Situation *situation;
    Kernel *kernel;
    Execution result;
} Executor;

/* Each of these appends to `ends`, an array of Values. */
static void run(Executor *executor, const Action *action, Values now, GArray *ends);

static GArray *new_ends(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Values));
}

/* For that many copies of `now`. Gives false once the budget has run out. */
static bool spend(Executor *executor, Values now, size_t copies)
{
    bool goes_on = budget_spend(executor->situation->budget, copies * (1 + now.variables.count));
    executor->result.is_partial |= !goes_on;
    return goes_on;
}

static const Term *value_of(Executor *executor, const Term *term, Values now)
{
    Substitution values = {.variables = now.variables, .values = now.values};
    const Term *instance = term_substitute(executor->kernel, term, values);
    const Term *value = instance ? situation_value(executor->situation, instance) : NULL;
    executor->result.is_partial |= !value;
    return value;
}

/* Whether `condition` is known to hold. */
static bool require(Executor *executor, const Term *condition, Values now)
{
    const Term *truth = value_of(executor, condition, now);
    executor->result.breaks |= truth && truth->kind == TERM_FALSE;
    return truth && truth->kind == TERM_TRUE;
}

/* `now` with another value for `variable` or, for NULL, with none. */
static Values with_value(Kernel *kernel, Values now, const Term *variable, const Term *value)
{
    const Term **variables = kernel_allocate(kernel, now.variables.count + 1, sizeof *variables);
    const Term **values = kernel_allocate(kernel, now.variables.count + 1, sizeof *values);
    size_t count = 0;
    for (size_t i = 0; i < now.variables.count; i++) {
        if (now.variables.items[i] != variable) {
            variables[count] = now.variables.items[i];
            values[count++] = now.values.items[i];
        }
    }
    if (value) {
        variables[count] = variable;
        values[count++] = value;
    }
    return (Values){{variables, count}, {values, count}};
}

static Values without(Kernel *kernel, Values now, Terms variables)
{
    for (size_t i = 0; i < variables.count; i++) {
        now = with_value(kernel, now, variables.items[i], NULL);
    }
    return now;
}

static void assign(Executor *executor, const Action *action, Values now, GArray *ends)
{
    Values next = now;
    for (size_t i = 0; i < action->variables.count; i++) {
        const Term *value = value_of(executor, action->values.items[i], now);
        if (!value) {
            return;
        }
        next = with_value(executor->kernel, next, action->variables.items[i], value);
    }
    g_array_append_val(ends, next);
}

/* `onto`, with the values in which `after` differs from `before`. */
static Values with_changes(Kernel *kernel, Values onto, Values before, Values after)
{
    for (size_t i = 0; i < after.variables.count; i++) {
        size_t place = terms_find(before.variables, after.variables.items[i]);
        if (place == before.variables.count ||
            before.values.items[place] != after.values.items[i]) {
            onto = with_value(kernel, onto, after.variables.items[i], after.values.items[i]);
        }
    }
    return onto;
}

static void run_in_turn(Executor *executor, const Action *action, Values now, GArray *ends)
{
    g_autoptr(GArray) reached = new_ends();
    g_array_append_val(reached, now);
    for (size_t i = 0; i < action->count; i++) {
        g_autoptr(GArray) starts = g_steal_pointer(&reached);
        reached = new_ends();
        for (guint j = 0; j < starts->len; j++) {
            run(executor, action->parts[i], g_array_index(starts, Values, j), reached);
        }
    }
    g_array_append_vals(ends, reached->data, reached->len);
}

/* Each part is run, and so may break, even where another has no outcome. */
static void run_in_parallel(Executor *executor, const Action *action, Values now, GArray *ends)
{
    g_autoptr(GArray) reached = new_ends();
    g_array_append_val(reached, now);
    for (size_t i = 0; i < action->count; i++) {
        g_autoptr(GArray) own = new_ends();
        run(executor, action->parts[i], now, own);
        g_autoptr(GArray) others = g_steal_pointer(&reached);
        reached = new_ends();
        for (guint j = 0; j < others->len && spend(executor, now, own->len); j++) {
            for (guint k = 0; k < own->len; k++) {
                Values end = with_changes(executor->kernel, g_array_index(others, Values, j), now,
                                          g_array_index(own, Values, k));
                g_array_append_val(reached, end);
            }
        }
    }
    g_array_append_vals(ends, reached->data, reached->len);
}

/* Gives each of `open` in turn the values that leave the condition satisfiable. */
static void choose(Executor *executor, const Action *action, Terms open, Values now, GArray *ends)
{
    Kernel *kernel = executor->kernel;
    if (open.count == 0) {
        const Term *truth = value_of(executor, action->condition, now);
        if (truth && truth->kind == TERM_TRUE) {
            run(executor, action->parts[0], now, ends);
        }
        return;
    }
    Terms rest = {open.items + 1, open.count - 1};
    const Term *satisfiable = term_bind(kernel, TERM_EXISTS, rest, action->condition);
    const Term *choices = value_of(
        executor, term_bind(kernel, TERM_COMPREHENSION, TERMS(open.items[0]), satisfiable), now);
    bool is_listed = choices && choices->kind == TERM_DISPLAY;
    executor->result.is_partial |= !is_listed;
    for (size_t i = 0; is_listed && i < choices->count; i++) {
        choose(executor, action, rest, with_value(kernel, now, open.items[0], choices->operands[i]),
               ends);
    }
}

static void go_round(Executor *executor, const Action *loop, Values now, GArray *again)
{
    Kernel *kernel = executor->kernel;
    const Term *measure = value_of(executor, loop->variant, now);
    const Term *zero = term_integer(kernel, 0);
    if (!measure || !require(executor, term_binary(kernel, TERM_LESS_EQUAL, zero, measure), now)) {
        return;
    }
    g_autoptr(GArray) ends = new_ends();
    run(executor, loop->parts[0], now, ends);
    for (guint i = 0; i < ends->len; i++) {
        Values end = g_array_index(ends, Values, i);
        if (require(executor, term_binary(kernel, TERM_LESS, loop->variant, measure), end)) {
            g_array_append_val(again, end);
        }
    }
}

/* An invariant that speaks of an abstraction's variables has no value, and does not stop the run.
 */
static bool keeps_invariant(Executor *executor, const Action *loop, Values now)
{
    bool was_partial = executor->result.is_partial;
    const Term *truth = value_of(executor, loop->invariant, now);
    bool is_broken = truth && truth->kind == TERM_FALSE;
    executor->result.is_partial = was_partial;
    executor->result.breaks |= is_broken;
    return !is_broken;
}

static void repeat(Executor *executor, const Action *loop, Values start, GArray *ends)
{
    g_autoptr(GArray) waiting = new_ends();
    g_array_append_val(waiting, start);
    while (waiting->len > 0) {
        Values now = g_array_index(waiting, Values, waiting->len - 1);
        g_array_set_size(waiting, waiting->len - 1);
        const Term *truth =
            keeps_invariant(executor, loop, now) ? value_of(executor, loop->condition, now) : NULL;
        if (truth && truth->kind == TERM_TRUE) {
            go_round(executor, loop, now, waiting);
        } else if (truth) {
            g_array_append_val(ends, now);
        }
    }
}

static void run_in_scope(Executor *executor, const Action *action, Values now, GArray *ends)
{
    guint first = ends->len;
    if (action->kind == ACTION_ANY) {
        choose(executor, action, action->variables, now, ends);
    } else {
        run(executor, action->parts[0], now, ends);
    }
    for (guint i = first; i < ends->len; i++) {
        Values *end = &g_array_index(ends, Values, i);
        *end = without(executor->kernel, *end, action->variables);
    }
}

static void run(Executor *executor, const Action *action, Values now, GArray *ends)
{
    if (!spend(executor, now, 1)) {
        return;
    }
    switch (action->kind) {
    case ACTION_ASSIGN:
        assign(executor, action, now, ends);
        break;
    case ACTION_SEQUENCE:
        run_in_turn(executor, action, now, ends);
        break;
    case ACTION_PARALLEL:
        run_in_parallel(executor, action, now, ends);
        break;
    case ACTION_CHOICE:
        for (size_t i = 0; i < action->count; i++) {
            run(executor, action->parts[i], now, ends);
        }
        break;
    case ACTION_IF: {
        const Term *truth = value_of(executor, action->condition, now);
        if (truth) {
            run(executor, action->parts[truth->kind == TERM_TRUE ? 0 : 1], now, ends);
        }
        break;
    }
    case ACTION_REQUIRE:
        if (require(executor, action->condition, now)) {
            run(executor, action->parts[0], now, ends);
        }
        break;
    case ACTION_ANY:
    case ACTION_LOCAL:
        run_in_scope(executor, action, now, ends);
        break;
    case ACTION_LOOP:
        repeat(executor, action, now, ends);
        break;
    }
}

Execution execution_of(Situation *situation, const Action *action, Values before)
{
    Executor executor = {.situation = situation, .kernel = situation->kernel};
    g_autoptr(GArray) ends = new_ends();
    run(&executor, action, before, ends);
    executor.result.outcomes.items =
        kernel_copy(executor.kernel, ends->data, ends->len, sizeof(Values));
    executor.result.outcomes.count = ends->len;
    return executor.result;
}
