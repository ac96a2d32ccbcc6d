/* The sets of states that paths end in. */
#include "analyses/affine_private.h"
#include "analyses/symbolic/private.h"
#include "machine/variables.h"

enum { STEPS_TO_RULE_OUT = 100000 };

static bool bears_on(Walker *walker, const GPtrArray *group, Terms variables)
{
    for (guint i = 0; i < group->len; i++) {
        if (variables_occur(variables, group->pdata[i]) ||
            walker_is_loose(walker, group->pdata[i])) {
            return true;
        }
    }
    return false;
}

/* Keeps the constraints that bear on the state. Gives false if the others cannot be met. */
static bool drop_the_past(Walker *walker, const Machine *machine, GPtrArray *constraints)
{
    g_autoptr(GPtrArray) groups = walker_group(walker, terms_view(constraints));
    g_ptr_array_set_size(constraints, 0);
    for (guint i = 0; i < groups->len; i++) {
        GPtrArray *group = groups->pdata[i];
        if (bears_on(walker, group, machine->state.variables)) {
            g_ptr_array_extend(constraints, group, NULL, NULL);
        } else if (group_prospect(walker, machine, terms_view(group)) == PROSPECT_IMPOSSIBLE) {
            return false;
        }
    }
    return true;
}

/* Those that still have unknowns become one ∃. A part that would be too deep is left out. */
static void close_parts(Kernel *kernel, Terms state, GPtrArray *parts)
{
    Terms unknowns = terms_without(kernel, term_variables(kernel, terms_view(parts)), state);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    for (guint i = 0; i < parts->len;) {
        if (variables_occur(unknowns, parts->pdata[i])) {
            g_ptr_array_add(open, g_ptr_array_remove_index(parts, i));
        } else {
            i++;
        }
    }
    const Term *rest =
        term_bind(kernel, TERM_EXISTS, unknowns, term_join(kernel, TERM_AND, terms_view(open)));
    if (rest && open->len > 0) {
        g_ptr_array_add(parts, (void *)rest);
    }
    g_ptr_array_sort(parts, terms_order_by_id);
}

/* What is known of the last state, as formulas of its variables; or NULL if there is none. */
static GPtrArray *parts_of(Walker *walker, const Path *path)
{
    Kernel *kernel = walker->kernel;
    Values end = trace_end(path->trace);
    g_autoptr(GPtrArray) parts = terms_array(path->constraints);
    g_autoptr(GPtrArray) fixed = g_ptr_array_new();
    for (size_t i = 0; i < end.variables.count; i++) {
        const Term *equation = term_equation(kernel, end.variables.items[i], end.values.items[i]);
        if (equation) {
            g_ptr_array_add(end.values.items[i]->variables ? parts : fixed, (void *)equation);
        }
    }
    projection_eliminate(walker, path->unknowns, parts);
    if (g_ptr_array_find(parts, term_truth(kernel, false), NULL) ||
        !drop_the_past(walker, path->trace.machine, parts)) {
        return NULL;
    }
    for (size_t i = 0; i < end.variables.count; i++) {
        if (end.variables.items[i]->type->kind == TYPE_INTEGER) {
            intervals_narrow(kernel, end.variables.items[i], parts);
        }
    }
    g_ptr_array_extend(parts, fixed, NULL, NULL);
    close_parts(kernel, end.variables, parts);
    return g_steal_pointer(&parts);
}

/* An empty outlook that is kept costs only time, so this is not worth a long search. */
static bool is_plainly_impossible(Walker *walker, const Path *path)
{
    Budget *whole = walker->prover->budget;
    Budget budget = budget_part(whole, STEPS_TO_RULE_OUT);
    walker->prover->budget = &budget;
    bool is_impossible = !path || path_prospect(walker, path) == PROSPECT_IMPOSSIBLE;
    walker->prover->budget = whole;
    return is_impossible;
}

static const Outlook *outlook_new(Walker *walker, const Machine *machine, Terms parts,
                                  const Term *formula)
{
    const Path *path = path_from(walker, machine, formula);
    if (is_plainly_impossible(walker, path)) {
        return NULL;
    }
    Outlook outlook = {terms_copy(walker->kernel, parts), path};
    return kernel_copy(walker->kernel, &outlook, 1, sizeof outlook);
}

const Outlook *path_outlook(Walker *walker, const Path *path)
{
    if (!path || path->trace.count == 0) {
        return path ? kernel_copy(walker->kernel, &(Outlook){.path = path}, 1, sizeof(Outlook))
                    : NULL;
    }
    g_autoptr(GPtrArray) parts = parts_of(walker, path);
    if (!parts) {
        return NULL;
    }
    const Term *formula = term_join(walker->kernel, TERM_AND, terms_view(parts));
    while (!formula && parts->len > 0) {
        g_ptr_array_set_size(parts, (int)parts->len - 1);
        formula = term_join(walker->kernel, TERM_AND, terms_view(parts));
    }
    void *outlook = NULL;
    if (!g_hash_table_lookup_extended(walker->outlooks, formula, NULL, &outlook)) {
        outlook = (void *)outlook_new(walker, path->trace.machine, terms_view(parts), formula);
        g_hash_table_insert(walker->outlooks, (void *)formula, outlook);
    }
    return outlook;
}

static bool changes_nothing(const Path *path)
{
    const TraceStep *last = &path->trace.steps[path->trace.count - 1];
    bool is_same = path->trace.count > 1;
    for (size_t i = 0; is_same && i < last->state.count; i++) {
        is_same = last->state.items[i] == last[-1].state.items[i];
    }
    return is_same;
}

/* Only the parts that share a variable with the condition count, so many outlooks share the answer.
 */
static bool may_meet(Walker *walker, const Outlook *outlook, const Term *condition, Terms variables)
{
    const Term *all = condition;
    for (size_t i = 0; all && i < outlook->parts.count; i++) {
        if (variables_occur(variables, outlook->parts.items[i])) {
            all = term_binary(walker->kernel, TERM_AND, outlook->parts.items[i], all);
        }
    }
    void *path = NULL;
    if (all && !g_hash_table_lookup_extended(walker->meetings, all, NULL, &path)) {
        path = (void *)path_from(walker, outlook->path->trace.machine, all);
        g_hash_table_insert(walker->meetings, (void *)all, path);
    }
    return !all || path;
}

bool outlook_admits(Walker *walker, const Outlook *outlook, const Behaviour *behaviour)
{
    if (behaviour->operation->initialises || outlook->path->trace.count == 0) {
        return behaviour->operation->initialises && outlook->path->trace.count == 0;
    }
    Terms state = outlook->path->trace.machine->state.variables;
    for (size_t i = 0; i < behaviour->conditions.count; i++) {
        const Term *condition = behaviour->conditions.items[i];
        Terms variables = term_variables(walker->kernel, TERMS(condition));
        if (!variables_first_outside(variables, state) &&
            !may_meet(walker, outlook, condition, variables)) {
            return false;
        }
    }
    return true;
}

static const Outlook *take_step(Walker *walker, const Outlook *outlook, const Behaviour *behaviour)
{
    const Path *path = path_extend(walker, outlook->path, behaviour, NULL);
    if (path && changes_nothing(path)) {
        return path_prospect(walker, path) == PROSPECT_IMPOSSIBLE ? NULL : outlook;
    }
    return path_outlook(walker, path);
}

const Outlook *outlook_after(Walker *walker, const Outlook *outlook, const Behaviour *behaviour)
{
    if (!outlook_admits(walker, outlook, behaviour)) {
        return NULL;
    }
    const void *parts[] = {outlook, behaviour->operation, behaviour->summary};
    g_autoptr(GBytes) key = g_bytes_new((const void *)parts, sizeof parts);
    void *next = NULL;
    if (!g_hash_table_lookup_extended(walker->successors, key, NULL, &next)) {
        next = (void *)take_step(walker, outlook, behaviour);
        g_hash_table_insert(walker->successors, g_bytes_ref(key), next);
    }
    return next;
}

static bool rows_follow(Kernel *kernel, Terms known, Terms wanted)
{
    g_autoptr(GArray) facts = g_array_new(FALSE, FALSE, sizeof(Affine));
    g_autoptr(GArray) claims = g_array_new(FALSE, FALSE, sizeof(Affine));
    bool follows = true;
    for (size_t i = 0; follows && i < wanted.count; i++) {
        follows =
            terms_have(known, wanted.items[i]) || affine_rows(kernel, wanted.items[i], claims);
    }
    for (size_t i = 0; follows && claims->len > 0 && i < known.count; i++) {
        affine_rows(kernel, known.items[i], facts);
    }
    for (guint i = 0; follows && i < claims->len; i++) {
        follows = affine_follows_jointly(facts, &g_array_index(claims, Affine, i));
    }
    return follows;
}

bool outlook_covers(Walker *walker, const Outlook *wide, const Outlook *narrow)
{
    if (wide == narrow || wide->path->trace.count == 0 || narrow->path->trace.count == 0) {
        return wide == narrow;
    }
    /* Most pairs differ in some plain value, which is quick to see. */
    for (size_t i = 0; i < wide->parts.count; i++) {
        const Term *part = wide->parts.items[i];
        if (part->kind == TERM_EQUAL && !terms_have(narrow->parts, part)) {
            return false;
        }
    }
    return rows_follow(walker->kernel, narrow->parts, wide->parts);
}
