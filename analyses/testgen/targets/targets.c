#include "analyses/targets.h"
#include "analyses/obligation.h"

#include "analyses/ask_private.h"
#include "analyses/branch.h"
#include "analyses/conjunct.h"
#include "analyses/testgen/targets/ways.h"
#include "machine/calculus.h"
#include "machine/terms.h"
#include "machine/variables.h"
#include "tactics/lists.h"
#include "tactics/tidy.h"

#include <string.h>

enum { STEPS_TO_TIDY = 200000, STEPS_TO_COMPARE = 5000, LARGEST_IMPLICIT = 40 };

/* Each is also the name of a partition's strategy. */
static const char *const coverage_names[] = {
    [COVERAGE_DECISION] = "decision",
    [COVERAGE_CONDITION] = "condition",
    [COVERAGE_PREDICATE] = "predicate",
    [COVERAGE_MULTIPLE] = "multiple",
};

static const char *const data_names[] = {
    [DATA_ONE] = "one",
    [DATA_BOUNDARY] = "boundary",
    [DATA_ALL] = "all",
};

static size_t place_among(const char *name, const char *const *names, size_t count)
{
    size_t place = 0;
    while (place < count && strcmp(names[place], name) != 0) {
        place++;
    }
    return place;
}

bool coverage_named(const char *name, Coverage *coverage)
{
    size_t place = place_among(name, coverage_names, G_N_ELEMENTS(coverage_names));
    bool is_known = place < G_N_ELEMENTS(coverage_names);
    *coverage = is_known ? (Coverage)place : *coverage;
    return is_known;
}

bool data_criterion_named(const char *name, DataCriterion *criterion)
{
    size_t place = place_among(name, data_names, G_N_ELEMENTS(data_names));
    bool is_known = place < G_N_ELEMENTS(data_names);
    *criterion = is_known ? (DataCriterion)place : *criterion;
    return is_known;
}

/* What holds before every step, and so goes without saying. */
static const Term *background_of(Kernel *kernel, const Operation *operation)
{
    return term_binary(kernel, TERM_AND, operation->machine->state.predicate,
                       operation->declared_inputs);
}

/* `clause` without the disjuncts that `others` contradict. NULL if that leaves none. */
static const Term *resolved(Prover *prover, const Term *clause, Terms others)
{
    if (clause->kind != TERM_OR) {
        return is_refuted_by(prover, clause, others, STEPS_TO_COMPARE) ? NULL : clause;
    }
    const Term *left = resolved(prover, clause->operands[0], others);
    const Term *right = resolved(prover, clause->operands[1], others);
    return left && right ? term_binary(prover->kernel, TERM_OR, left, right) : left ? left : right;
}

/* After `a = x & b = y or …` has failed, a later test of `a` settles part of what that means. */
static void resolve_clauses(Prover *prover, GPtrArray *conjuncts)
{
    for (guint i = conjuncts->len; i-- > 0;) {
        const Term *clause = conjuncts->pdata[i];
        if (clause->kind != TERM_OR) {
            continue;
        }
        g_ptr_array_remove_index(conjuncts, i);
        Terms others = terms_view(conjuncts);
        if (!is_refuted_by(prover, formula_negation(prover->kernel, clause), others,
                           STEPS_TO_COMPARE)) {
            const Term *shorter = resolved(prover, clause, others);
            g_ptr_array_insert(conjuncts, (int)i, (void *)(shorter ? shorter : clause));
        }
    }
}

/* The conditions that the text states, for the operation as a whole and for the class. */
static const Term *stated_conditions(Prover *prover, const Operation *operation,
                                     const TestClass *class)
{
    Kernel *kernel = prover->kernel;
    g_autoptr(GPtrArray) conjuncts = g_ptr_array_new();
    conjuncts_collect(prover, background_of(kernel, operation), conjuncts);
    guint known = conjuncts->len;
    conjuncts_collect(prover, class->premise, conjuncts);
    g_ptr_array_remove_range(conjuncts, 0, known);
    if (!class->emptiness) {
        resolve_clauses(prover, conjuncts);
    }
    return branch_condition(kernel, operation, term_join(kernel, TERM_AND, terms_view(conjuncts)));
}

/* What more it takes for the class to have results: a value for ANY to choose, or an after-state
 * that meets the invariant of Z. It is left out where it cannot be put plainly. */
static const Term *implicit_condition(Prover *prover, const Operation *operation,
                                      const TestClass *class, const Term *stated)
{
    Kernel *kernel = prover->kernel;
    const Term *feasible =
        formula_for_some(kernel, operation_results(kernel, operation), class->outcome);
    if (class->emptiness) {
        g_autoptr(GPtrArray) background = g_ptr_array_new();
        conjuncts_collect(prover, background_of(kernel, operation), background);
        return term_truth(kernel,
                          is_refuted_by(prover, stated, terms_view(background), STEPS_TO_COMPARE));
    }
    if (!feasible || feasible->kind == TERM_TRUE) {
        return term_truth(kernel, true);
    }
    Budget budget = budget_for_steps(STEPS_TO_TIDY);
    Prover own = prover_aside(prover, class->name, &budget);
    const Term *context = term_binary(kernel, TERM_AND, background_of(kernel, operation), stated);
    const Theorem *equivalence = context ? tidy(&own, context, feasible) : NULL;
    g_autoptr(GPtrArray) conjuncts = g_ptr_array_new();
    conjuncts_collect(prover, equivalence ? theorem_formula(equivalence)->operands[1] : NULL,
                      conjuncts);
    for (guint i = conjuncts->len; i-- > 0;) {
        if (((const Term *)conjuncts->pdata[i])->size > LARGEST_IMPLICIT) {
            g_ptr_array_remove_index(conjuncts, i);
        }
    }
    return term_join(kernel, TERM_AND, terms_view(conjuncts));
}

static const Term *activation_of(Prover *prover, const Operation *operation, const TestClass *class)
{
    const Term *stated = stated_conditions(prover, operation, class);
    const Term *implicit = implicit_condition(prover, operation, class, stated);
    return branch_condition(prover->kernel, operation,
                            term_binary(prover->kernel, TERM_AND, stated, implicit));
}

/* The partition's own messages speak of flags that only `zetac partition` has. */
static const Partition *divide(Prover *prover, const Operation *operation, Coverage coverage)
{
    Diagnostics *ignored = diagnostics_new();
    Recipe recipe = {.strategies = coverage_names[coverage]};
    const Partition *partition = partition_new(prover, operation, recipe, ignored);
    diagnostics_free(ignored);
    return partition;
}

static bool is_fact_of_live_class(TestClasses classes, const Term *formula)
{
    bool found = false;
    for (size_t i = 0; !found && i < classes.count; i++) {
        found = !classes.items[i]->emptiness && terms_have(classes.items[i]->facts, formula);
    }
    return found;
}

/* Whether all that it says of its results is that the state stays as it is. */
static bool does_nothing(Prover *prover, const Operation *operation, const TestClass *class)
{
    Kernel *kernel = prover->kernel;
    Terms before = operation->machine->state.variables;
    Terms after = machine_after(kernel, before);
    Terms results = operation_results(kernel, operation);
    g_autoptr(GPtrArray) conjuncts = g_ptr_array_new();
    conjuncts_collect(prover, class->outcome, conjuncts);
    for (size_t i = 0; i < before.count; i++) {
        if (!g_ptr_array_remove(conjuncts,
                                (void *)term_equation(kernel, after.items[i], before.items[i]))) {
            return false;
        }
    }
    return !variables_occur(results, term_join(kernel, TERM_AND, terms_view(conjuncts)));
}

/* Such as TRUE = FALSE, which is what an earlier assignment leaves of a later test. */
static bool compares_literals(const Term *formula)
{
    const Term *atom = formula_unnegated(formula);
    return atom->count == 2 && term_is_literal(atom->operands[0]) &&
           term_is_literal(atom->operands[1]);
}

static bool has_own_condition(Prover *prover, const Partition *partition, const TestClass *class)
{
    g_autoptr(GPtrArray) conjuncts = g_ptr_array_new();
    conjuncts_collect(prover, class->premise, conjuncts);
    bool found = false;
    for (guint i = 0; !found && i < conjuncts->len; i++) {
        found = !is_fact_of_live_class(partition->leaves, conjuncts->pdata[i]) &&
                !compares_literals(conjuncts->pdata[i]);
    }
    return found;
}

/* An empty class is a target if it is dead text, or if it takes the invariant to rule it out. One
 * that only combines conditions which exclude each other, and which each have their uses, is not.
 * Nor is the missing ELSE of a CASE that has every case. */
static bool is_target(Prover *prover, const Partition *partition, const TestClass *class)
{
    if (class->role != CLASS_VALID || !class->emptiness || partition->leaves.count == 1) {
        return class->role == CLASS_VALID;
    }
    if (class->summary->kind == TERM_TRUE || class->summary->kind == TERM_FALSE) {
        return false;
    }
    bool is_text = has_own_condition(prover, partition, class) &&
                   !does_nothing(prover, partition->operation, class);
    return is_text || !is_refuted_by(prover, class->premise, (Terms){0}, STEPS_TO_COMPARE);
}

static Names names_in(Kernel *kernel, Tags tags)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < tags.count; i++) {
        for (size_t j = 0; j < tags.items[i]->names.count; j++) {
            const char *name = kernel_name(kernel, tags.items[i]->names.items[j]);
            if (g_hash_table_add(seen, (void *)name)) {
                g_ptr_array_add(names, (void *)name);
            }
        }
    }
    return LIST_KEPT(Names, kernel, names);
}

Targets targets_of(Prover *prover, const Operation *operation, Coverage coverage,
                   Diagnostics *diagnostics)
{
    Kernel *kernel = prover->kernel;
    const Partition *partition = divide(prover, operation, coverage);
    if (!partition) {
        diagnostics_error(diagnostics, operation->place,
                          "%s has too many targets under `%s` coverage, where the limit is %d; %s",
                          operation->name, coverage_names[coverage], PARTITION_DEFAULT_MAX_CLASSES,
                          coverage == COVERAGE_DECISION ? "name the other operations with --op"
                                                        : "try --coverage decision");
        return (Targets){0};
    }
    TestClasses classes = partition->leaves;
    Target *items = kernel_allocate(kernel, classes.count, sizeof *items);
    const Term **predicates = kernel_allocate(kernel, classes.count, sizeof *predicates);
    const Way *way = way_of_operation(prover, operation);
    size_t count = 0;
    size_t live = 0;
    for (size_t i = 0; i < classes.count; i++) {
        const TestClass *class = classes.items[i];
        if (!is_target(prover, partition, class)) {
            continue;
        }
        Tags tags = way_tags(prover, way, operation, class);
        Target *target = &items[count++];
        *target = (Target){
            .name = class->name,
            .operation = operation,
            .formula = class->summary,
            .predicate = activation_of(prover, operation, class),
            .outcome = class->outcome,
            .requirements = names_in(kernel, tags),
            .place = tags.count > 0 ? tags.items[tags.count - 1]->place : operation->place,
            .is_empty = class->emptiness != NULL,
        };
        if (!target->is_empty) {
            predicates[live++] = target->predicate;
        }
    }
    for (size_t i = 0; i < count; i++) {
        items[i].neighbours = (Terms){predicates, live};
    }

    /* Under a name of its own, its transcript can share a folder with that of `partition`. */
    Finding covered = partition_completeness(prover, partition);
    covered.goal.kind = GOAL_COVERED;
    covered.goal.name = goal_name(prover->kernel, covered.goal.operation->name, GOAL_COVERED);
    return (Targets){items, count, covered};
}

static void add_all(GHashTable *set, Tags tags)
{
    for (size_t i = 0; i < tags.count; i++) {
        g_hash_table_add(set, (void *)tags.items[i]);
    }
}

/* Finer criteria only divide the targets of `decision`, so those carry the same tags. */
static void note_tags(Prover *prover, const Operation *operation, GHashTable *within,
                      GHashTable *carried)
{
    const Way *way = way_of_operation(prover, operation);
    Tags all = way_tags(prover, way, operation, NULL);
    add_all(within, all);
    const Partition *partition =
        all.count > 0 ? divide(prover, operation, COVERAGE_DECISION) : NULL;
    if (!partition) {
        add_all(carried, all);
    }
    for (size_t i = 0; partition && i < partition->leaves.count; i++) {
        const TestClass *class = partition->leaves.items[i];
        if (is_target(prover, partition, class)) {
            add_all(carried, way_tags(prover, way, operation, class));
        }
    }
}

Names requirements_of(Prover *prover, const Machine *machine, Diagnostics *diagnostics)
{
    g_autoptr(GHashTable) within = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) carried = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < machine->operation_count; i++) {
        if (!machine->operations[i]->initialises) {
            note_tags(prover, machine->operations[i], within, carried);
        }
    }
    Tags tags = specification_tags(prover->specification);
    for (size_t i = 0; i < tags.count; i++) {
        const Tag *tag = tags.items[i];
        if (tag->fault) {
            diagnostics_warning(diagnostics, tag->place, "this tag is ignored: %s", tag->fault);
        } else if (!g_hash_table_contains(carried, tag)) {
            diagnostics_warning(diagnostics, tag->place, "this tag belongs to no target: %s",
                                g_hash_table_contains(within, tag)
                                    ? "the conditions that lead here contradict each other"
                                    : "no operation of the machine passes through here");
        }
    }
    return names_in(prover->kernel, tags);
}
