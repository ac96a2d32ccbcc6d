/* An operation's behaviours, in the form that a step takes them in. */
#include "analyses/calculate.h"
#include "analyses/partition.h"
#include "analyses/symbolic/private.h"
#include "machine/variables.h"
#include "tactics/conversion.h"

enum { STEPS_FOR_A_CONSTANT = 20000, STEPS_TO_SIMPLIFY = 1000000, MOST_CASES = 32 };

/* With numerals for the constants that the axioms fix, so that they can bound an unknown. */
static const Term *with_numerals(Kernel *kernel, const Term *formula)
{
    Reach reach = formula ? theory_reach(kernel, TERMS(formula)) : (Reach){0};
    Terms constants = reach_constants(kernel, reach);
    for (size_t i = 0; i < constants.count; i++) {
        const Term *constant = constants.items[i];
        if (type_is_number(constant->type)) {
            Budget budget = budget_for_steps(STEPS_FOR_A_CONSTANT);
            Calculation value = calculate(kernel, constant, (Sizes){0}, &budget);
            if (value.kind == CALCULATION_VALUE) {
                formula = term_replace(kernel, formula, constant, value.term);
            }
        }
    }
    return formula;
}

const Term *solved_for(const Term *variable, const Term *constraint)
{
    for (size_t side = 0; constraint->kind == TERM_EQUAL && side < 2; side++) {
        const Term *other = constraint->operands[1 - side];
        if (constraint->operands[side] == variable && !term_occurs(variable, other)) {
            return other;
        }
    }
    return NULL;
}

/* A schema has the invariant of both states. That of the before-state held after the last step. */
static const Term *predicate_of(Prover *prover, const Operation *operation, const Term *summary)
{
    g_autoptr(GPtrArray) conjuncts = g_ptr_array_new();
    if (!operation->body) {
        conjuncts_collect(prover, operation->machine->state.predicate, conjuncts);
    }
    guint known = operation->initialises ? 0 : conjuncts->len;
    conjuncts_collect(prover, summary, conjuncts);
    conjuncts_collect(prover, operation->effect, conjuncts);
    g_ptr_array_remove_range(conjuncts, 0, known);
    const Term *predicate =
        with_numerals(prover->kernel, term_join(prover->kernel, TERM_AND, terms_view(conjuncts)));
    Budget budget = budget_for_steps(STEPS_TO_SIMPLIFY);
    Prover own = *prover;
    own.budget = &budget;
    const Theorem *equation =
        predicate ? simplify_term(&own, predicate, (SimplifyOptions){0}) : NULL;
    return converted(predicate, equation);
}

static bool is_plainly_impossible(Walker *walker, const GPtrArray *conditions, Terms results)
{
    Kernel *kernel = walker->kernel;
    g_autoptr(GPtrArray) givens = g_ptr_array_new();
    for (guint i = 0; i < conditions->len; i++) {
        if (!variables_occur(results, conditions->pdata[i])) {
            g_ptr_array_add(givens, conditions->pdata[i]);
        }
    }
    g_autoptr(GPtrArray) groups = walker_group(walker, terms_view(givens));
    for (guint i = 0; i < groups->len; i++) {
        Terms group = terms_view(groups->pdata[i]);
        Budget budget = budget_for_steps(STEPS_TO_SIMPLIFY);
        g_auto(Situation) situation = situation_open(kernel, NULL, (Axioms){0}, &budget);
        if (cases_solve(walker, term_variables(kernel, group), group, &situation) ==
            PROSPECT_IMPOSSIBLE) {
            return true;
        }
    }
    return false;
}

/* Appends the disjuncts of `formula` that the `conditions` may allow. */
static void gather_branches(Walker *walker, const Term *formula, GPtrArray *conditions,
                            Terms results, GPtrArray *branches)
{
    if (formula->kind == TERM_OR && branches->len <= 1) {
        gather_branches(walker, formula->operands[0], conditions, results, branches);
        gather_branches(walker, formula->operands[1], conditions, results, branches);
        return;
    }
    guint count = conditions->len;
    conjuncts_collect(walker->prover, formula, conditions);
    if (branches->len > 1 || !is_plainly_impossible(walker, conditions, results)) {
        g_ptr_array_add(branches, (void *)formula);
    }
    g_ptr_array_set_size(conditions, (int)count);
}

/* The effect has all of an operation's branches. Where the other conditions leave just one, that
 * takes their place, so that its equations give the results. */
static void choose_branches(Prover *prover, GPtrArray *conditions, Terms results)
{
    g_autoptr(Walker) walker = walker_new(prover);
    for (guint i = 0; i < conditions->len;) {
        const Term *condition = conditions->pdata[i];
        g_autoptr(GPtrArray) branches = g_ptr_array_new();
        if (condition->kind == TERM_OR && variables_occur(results, condition)) {
            gather_branches(walker, condition, conditions, results, branches);
        }
        if (branches->len == 1) {
            g_ptr_array_remove_index(conditions, i);
            conjuncts_collect(prover, branches->pdata[0], conditions);
        } else {
            i++;
        }
    }
}

/* What one of `conditions` says that `variable` is, in terms of no other result; or NULL. It takes
 * the variable's place in them. */
static const Term *take_result(Kernel *kernel, const Term *variable, Terms results,
                               GPtrArray *conditions)
{
    for (guint i = 0; i < conditions->len; i++) {
        const Term *value = solved_for(variable, conditions->pdata[i]);
        if (value && !variables_occur(results, value)) {
            g_ptr_array_remove_index(conditions, i);
            for (guint j = 0; j < conditions->len; j++) {
                conditions->pdata[j] = (void *)machine_rename(kernel, conditions->pdata[j],
                                                              TERMS(variable), TERMS(value));
            }
            return value;
        }
    }
    return NULL;
}

static Terms results_of(Kernel *kernel, const Operation *operation)
{
    Terms state = operation->machine->state.variables;
    return variables_union(kernel, operation->outputs, operation_after(kernel, operation, state));
}

Behaviour behaviour_new(Prover *prover, const Operation *operation, const char *name,
                        const Term *summary)
{
    Kernel *kernel = prover->kernel;
    Terms results = results_of(kernel, operation);
    const Term **values = kernel_allocate(kernel, results.count + 1, sizeof *values);
    const Term *predicate = predicate_of(prover, operation, summary);
    g_autoptr(GPtrArray) conditions = g_ptr_array_new();
    conjuncts_collect(prover, predicate, conditions);
    choose_branches(prover, conditions, results);
    bool is_whole = predicate != NULL;
    for (size_t i = 0; is_whole && i < results.count; i++) {
        values[i] = take_result(kernel, results.items[i], results, conditions);
        is_whole = !g_ptr_array_find(conditions, NULL, NULL);
    }
    if (!is_whole) {
        /* Some term would be too deep, so the formulas stay as they were given. */
        values = kernel_allocate(kernel, results.count + 1, sizeof *values);
        g_ptr_array_set_size(conditions, 0);
        g_ptr_array_add(conditions, (void *)summary);
        g_ptr_array_add(conditions, (void *)operation->effect);
    }
    Terms kept = terms_keep(kernel, conditions);
    return (Behaviour){operation, name, summary, values, values + operation->outputs.count, kept};
}

/* `formula` takes the place of the condition `replaced`, unless that is NULL. */
static Behaviour restrict_to(Walker *walker, const Behaviour *behaviour, const Term *formula,
                             const Term *replaced)
{
    Kernel *kernel = walker->kernel;
    const Operation *operation = behaviour->operation;
    Terms results = results_of(kernel, operation);
    const Term **values =
        kernel_copy(kernel, behaviour->outputs, results.count + 1, sizeof *values);
    const Term *summary = term_binary(kernel, TERM_AND, behaviour->summary, formula);
    for (size_t i = 0; formula && i < results.count; i++) {
        if (values[i]) {
            formula = machine_rename(kernel, formula, TERMS(results.items[i]), TERMS(values[i]));
        }
    }
    g_autoptr(GPtrArray) conditions = terms_array(behaviour->conditions);
    g_ptr_array_remove(conditions, (void *)replaced);
    conjuncts_collect(walker->prover, walker_simplify(walker, formula), conditions);
    bool is_whole = formula && summary;
    for (size_t i = 0; is_whole && i < results.count; i++) {
        values[i] =
            values[i] ? values[i] : take_result(kernel, results.items[i], results, conditions);
        is_whole = !g_ptr_array_find(conditions, NULL, NULL);
    }
    if (!is_whole) {
        return (Behaviour){0};
    }
    return (Behaviour){operation,
                       behaviour->name,
                       summary,
                       values,
                       values + operation->outputs.count,
                       terms_keep(kernel, conditions)};
}

Behaviour behaviour_where(Walker *walker, const Behaviour *behaviour, const Term *formula)
{
    return restrict_to(walker, behaviour, formula, NULL);
}

static bool changes_nothing(const Behaviour *behaviour)
{
    Terms state = behaviour->operation->machine->state.variables;
    bool is_same = !behaviour->operation->initialises;
    for (size_t i = 0; is_same && i < state.count; i++) {
        is_same = behaviour->state[i] == state.items[i];
    }
    return is_same;
}

/* Appends a behaviour for each case of the first condition that has cases, and gives whether there
 * is one. An inequation stays whole, as elimination can mostly pass over it. */
static bool divide(Walker *walker, const Behaviour *behaviour, GArray *parts)
{
    for (size_t i = 0; i < behaviour->conditions.count; i++) {
        const Term *condition = behaviour->conditions.items[i];
        g_autoptr(GPtrArray) cases = constraint_cases(walker->kernel, condition);
        if (cases->len == 0 ||
            (condition->kind == TERM_NOT && condition->operands[0]->kind == TERM_EQUAL)) {
            continue;
        }
        for (guint j = 0; j < cases->len; j++) {
            Behaviour part = restrict_to(walker, behaviour, cases->pdata[j], condition);
            if (!part.operation) {
                return false;
            }
            g_array_append_val(parts, part);
        }
        return true;
    }
    return false;
}

static void add_cases(Walker *walker, const Behaviour *behaviour, GArray *cases)
{
    Terms results = results_of(walker->kernel, behaviour->operation);
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(Behaviour));
    g_array_append_vals(queue, behaviour, 1);
    for (guint i = 0; i < queue->len; i++) {
        Behaviour next = g_array_index(queue, Behaviour, i);
        g_autoptr(GPtrArray) conditions = terms_array(next.conditions);
        if (changes_nothing(&next) ||
            (i > 0 && is_plainly_impossible(walker, conditions, results))) {
            continue;
        }
        g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Behaviour));
        if (queue->len < 2 * MOST_CASES && divide(walker, &next, parts)) {
            g_array_append_vals(queue, parts->data, parts->len);
        } else {
            g_array_append_val(cases, next);
        }
    }
}

Behaviours behaviours_in_cases(Walker *walker, Behaviours behaviours)
{
    g_autoptr(GArray) cases = g_array_new(FALSE, FALSE, sizeof(Behaviour));
    for (size_t i = 0; i < behaviours.count; i++) {
        add_cases(walker, &behaviours.items[i], cases);
    }
    size_t count = cases->len;
    return (Behaviours){
        count ? kernel_copy(walker->kernel, cases->data, count, sizeof(Behaviour)) : NULL, count};
}

static TestClasses classes_of(Prover *prover, const Operation *operation)
{
    if (operation->initialises) {
        return (TestClasses){0};
    }
    Diagnostics *ignored = diagnostics_new();
    const Partition *partition =
        partition_new(prover, operation, (Recipe){.strategies = "decision"}, ignored);
    diagnostics_free(ignored);
    return partition ? partition->leaves : (TestClasses){0};
}

Behaviours behaviours_of(Prover *prover, const Operation *operation)
{
    Kernel *kernel = prover->kernel;
    TestClasses classes = classes_of(prover, operation);
    Behaviour *items = kernel_allocate(kernel, MAX(classes.count, 1), sizeof *items);
    if (classes.count <= 1) {
        items[0] = behaviour_new(prover, operation, operation->name, term_truth(kernel, true));
        return (Behaviours){items, 1};
    }
    size_t count = 0;
    for (size_t i = 0; i < classes.count; i++) {
        const TestClass *class = classes.items[i];
        if (!class->emptiness) {
            items[count++] = behaviour_new(prover, operation, class->name, class->summary);
        }
    }
    return (Behaviours){items, count};
}
