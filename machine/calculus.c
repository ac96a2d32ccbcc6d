#include "machine/calculus.h"

#include "machine/terms.h"
#include "machine/variables.h"

enum { LARGEST_AFTER_ONE_POINT = 400 };

static bool has_kind(const Term *formula, TermKind kind)
{
    return formula && formula->kind == kind;
}

static const Term *junction(Kernel *kernel, TermKind kind, Terms formulas)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    for (size_t i = 0; i < formulas.count; i++) {
        if (has_kind(formulas.items[i], kind == TERM_AND ? TERM_FALSE : TERM_TRUE)) {
            return formulas.items[i];
        }
        formula_add_parts(parts, kind, formulas.items[i]);
    }
    return term_join(kernel, kind, terms_view(parts));
}

static const Term *implication(Kernel *kernel, const Term *condition, const Term *claim)
{
    if (has_kind(condition, TERM_TRUE) || has_kind(claim, TERM_TRUE)) {
        return claim;
    }
    return term_binary(kernel, TERM_IMPLIES, condition, claim);
}

/* The condition on which a test or a fork takes its branch `index`. */
static const Term *entry_to(Kernel *kernel, const Course *course, size_t index)
{
    if (course->kind != COURSE_TEST) {
        return term_truth(kernel, true);
    }
    return index == 0 ? course->formula : formula_negation(kernel, course->formula);
}

/* Chosen variables. */

static void gather_chosen(const Course *course, GHashTable *seen, GPtrArray *chosen)
{
    for (; course; course = course->next) {
        for (size_t i = 0; i < course->variables.count; i++) {
            if (g_hash_table_add(seen, (void *)course->variables.items[i])) {
                g_ptr_array_add(chosen, (void *)course->variables.items[i]);
            }
        }
        for (size_t i = 0; i < course->count; i++) {
            gather_chosen(course->branches[i], seen, chosen);
        }
    }
}

Terms course_chosen(Kernel *kernel, const Course *course)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    gather_chosen(course, seen, chosen);
    return terms_keep(kernel, chosen);
}

/* Every way. */

/* What is claimed between two assumptions, and the second of them. */
typedef struct {
    const Term *claims;
    const Term *assumption;
} Stretch;

/* Reads from `*course` over claims, and then over assumptions. */
static Stretch read_stretch(Kernel *kernel, const Course **course)
{
    g_autoptr(GPtrArray) claims = g_ptr_array_new();
    g_autoptr(GPtrArray) assumptions = g_ptr_array_new();
    const Course *step = *course;
    for (; step && step->kind != COURSE_ASSUME; step = step->next) {
        if (step->kind == COURSE_CLAIM) {
            g_ptr_array_add(claims, (void *)step->formula);
        }
        for (size_t i = 0; i < step->count; i++) {
            const Term *branch = course_claims(kernel, step->branches[i]);
            g_ptr_array_add(claims, (void *)implication(kernel, entry_to(kernel, step, i), branch));
        }
    }
    for (; step && step->kind == COURSE_ASSUME; step = step->next) {
        g_ptr_array_add(assumptions, (void *)step->formula);
    }
    *course = step;
    return (Stretch){junction(kernel, TERM_AND, terms_view(claims)),
                     junction(kernel, TERM_AND, terms_view(assumptions))};
}

const Term *course_claims(Kernel *kernel, const Course *course)
{
    g_autoptr(GArray) stretches = g_array_new(FALSE, FALSE, sizeof(Stretch));
    while (course) {
        Stretch stretch = read_stretch(kernel, &course);
        g_array_append_val(stretches, stretch);
    }
    const Term *rest = term_truth(kernel, true);
    for (guint i = stretches->len; i-- > 0;) {
        Stretch stretch = g_array_index(stretches, Stretch, i);
        rest = junction(kernel, TERM_AND,
                        TERMS(stretch.claims, implication(kernel, stretch.assumption, rest)));
    }
    return rest;
}

/* Some way. */

/* What `conjunct` says that `variable` is, or NULL. */
static const Term *point_of(const Term *variable, const Term *conjunct)
{
    for (size_t side = 0; has_kind(conjunct, TERM_EQUAL) && side < 2; side++) {
        const Term *other = conjunct->operands[1 - side];
        if (conjunct->operands[side] == variable && !term_occurs(variable, other)) {
            return other;
        }
    }
    return NULL;
}

/* ∃ variable • formula, by the one-point rule; or NULL where that fails or makes it large. */
static const Term *one_point(Kernel *kernel, const Term *variable, const Term *formula)
{
    g_autoptr(GPtrArray) conjuncts = g_ptr_array_new();
    formula_add_parts(conjuncts, TERM_AND, formula);
    for (guint i = 0; i < conjuncts->len; i++) {
        const Term *point = point_of(variable, conjuncts->pdata[i]);
        if (point) {
            g_ptr_array_remove_index(conjuncts, i);
            const Term *rest = term_join(kernel, TERM_AND, terms_view(conjuncts));
            rest = machine_rename(kernel, rest, TERMS(variable), TERMS(point));
            return rest && rest->size <= MAX(formula->size, LARGEST_AFTER_ONE_POINT) ? rest : NULL;
        }
    }
    return NULL;
}

const Term *formula_for_some(Kernel *kernel, Terms variables, const Term *formula)
{
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    for (size_t i = 0; formula && i < variables.count; i++) {
        const Term *variable = variables.items[i];
        const Term *plainer =
            term_occurs(variable, formula) ? one_point(kernel, variable, formula) : formula;
        if (plainer) {
            formula = plainer;
        } else {
            g_ptr_array_add(left, (void *)variable);
        }
    }
    for (guint i = left->len; formula && i-- > 0;) {
        if (term_occurs(left->pdata[i], formula)) {
            formula = term_bind(kernel, TERM_EXISTS, TERMS(left->pdata[i]), formula);
        }
    }
    return formula;
}

typedef struct {
    Kernel *kernel;
    CourseTarget *target;
    void *context;
    bool binds; /* the chosen variables */
} Quest;

static const Term *some_way(const Quest *quest, const Course *course);

static const Term *some_branch(const Quest *quest, const Course *fork)
{
    Kernel *kernel = quest->kernel;
    g_autofree const Term **cases = g_new(const Term *, fork->count);
    bool all_open = fork->kind == COURSE_TEST;
    for (size_t i = 0; i < fork->count; i++) {
        const Term *rest = some_way(quest, fork->branches[i]);
        all_open = all_open && has_kind(rest, TERM_TRUE);
        cases[i] = junction(kernel, TERM_AND, TERMS(entry_to(kernel, fork, i), rest));
    }
    return all_open ? term_truth(kernel, true)
                    : junction(kernel, TERM_OR, (Terms){cases, fork->count});
}

static const Term *some_way(const Quest *quest, const Course *course)
{
    g_autoptr(GPtrArray) conjuncts = g_ptr_array_new();
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (; course->next; course = course->next) {
        if (course->kind == COURSE_ASSUME) {
            g_ptr_array_add(conjuncts, (void *)course->formula);
        }
        for (size_t i = 0; quest->binds && i < course->variables.count; i++) {
            g_ptr_array_add(chosen, (void *)course->variables.items[i]);
        }
    }
    const Term *last = course->kind == COURSE_END ? quest->target(quest->context, course)
                                                  : some_branch(quest, course);
    g_ptr_array_add(conjuncts, (void *)last);
    return formula_for_some(quest->kernel, terms_view(chosen),
                            junction(quest->kernel, TERM_AND, terms_view(conjuncts)));
}

const Term *course_reaches(Kernel *kernel, const Course *course, CourseTarget *target,
                           void *context)
{
    return some_way(&(Quest){kernel, target, context, .binds = true}, course);
}

typedef struct {
    Kernel *kernel;
    Terms variables;
    Terms values;
} Results;

static const Term *has_results(void *context, const Course *end)
{
    const Results *results = context;
    Kernel *kernel = results->kernel;
    size_t count = results->variables.count;
    g_autofree const Term **equations = g_new(const Term *, count);
    Terms values = course_values(kernel, end->values, results->variables);
    for (size_t i = 0; i < count; i++) {
        equations[i] = term_equation(kernel, results->values.items[i], values.items[i]);
    }
    return term_join(kernel, TERM_AND, (Terms){equations, count});
}

const Term *course_relation(Kernel *kernel, const Course *course, Terms variables, Terms values)
{
    Results results = {kernel, variables, values};
    return some_way(&(Quest){kernel, has_results, &results, .binds = false}, course);
}

/* Operations. */

Course *operation_course(Runner *runner, const Operation *operation)
{
    Kernel *kernel = runner->kernel;
    Terms unset =
        operation->initialises ? operation_results(kernel, operation) : operation->outputs;
    Course *course = course_new(kernel, (Substitution){0});
    course_run(runner, course_forget(runner, course, unset), operation->body);
    return course;
}

static Results results_of(Kernel *kernel, const Operation *operation)
{
    Terms written =
        variables_union(kernel, operation->machine->state.variables, operation->outputs);
    return (Results){kernel, written, operation_results(kernel, operation)};
}

const Term *operation_outcome(Kernel *kernel, const Operation *operation, const Course *end)
{
    Results results = results_of(kernel, operation);
    return has_results(&results, end);
}

/* The conjuncts of the precondition that put an input in a set that no variable changes. */
static const Term *declarations_of(Kernel *kernel, const Operation *operation)
{
    g_autoptr(GPtrArray) conjuncts = g_ptr_array_new();
    g_autoptr(GPtrArray) declarations = g_ptr_array_new();
    formula_add_parts(conjuncts, TERM_AND, operation->precondition);
    for (guint i = 0; i < conjuncts->len; i++) {
        const Term *conjunct = conjuncts->pdata[i];
        if (has_kind(conjunct, TERM_MEMBER) && !conjunct->operands[1]->variables &&
            terms_have(operation->inputs, conjunct->operands[0])) {
            g_ptr_array_add(declarations, (void *)conjunct);
        }
    }
    return term_join(kernel, TERM_AND, terms_view(declarations));
}

static const Term *promised(Kernel *kernel, const Operation *operation, const Course *course,
                            Results results)
{
    const Term *reached = course_reaches(kernel, course, has_results, &results);
    return junction(kernel, TERM_AND, TERMS(operation->precondition, reached));
}

void operation_calculate(Kernel *kernel, Operation *operation)
{
    operation->declared_inputs = declarations_of(kernel, operation);
    if (action_loop(operation->body)) {
        return;
    }
    Results results = results_of(kernel, operation);
    Terms taken = variables_union(kernel, operation_givens(kernel, operation), results.values);
    g_auto(Runner) runner = runner_open(kernel, taken);
    const Course *course = operation_course(&runner, operation);
    const Term *effect = promised(kernel, operation, course, results);
    const Term *guard = promised(kernel, operation, course, (Results){.kernel = kernel});
    if (effect && guard) {
        operation->effect = effect;
        operation->guard = guard;
    }
}

const char *operation_lack(const Operation *operation)
{
    return action_loop(operation->body) ? "has a WHILE loop" : "is too deep to be one formula";
}
