#include "machine/course.h"

#include "kernel/theory.h"
#include "machine/calculus.h"
#include "machine/variables.h"

#include <string.h>

enum { MOST_WAYS = 16, LARGEST_SUBSTITUTED = 200 };

/* Names. */

Runner runner_open(Kernel *kernel, Terms taken)
{
    Runner runner = {kernel, .taken = g_hash_table_new(NULL, NULL)};
    for (size_t i = 0; i < taken.count; i++) {
        g_hash_table_insert(runner.taken, (void *)taken.items[i]->name, NULL);
    }
    return runner;
}

void runner_close(Runner *runner)
{
    g_clear_pointer(&runner->taken, g_hash_table_unref);
}

/* The user's name if that is free, and else with a number. A fresh variable's name would depend
 * on earlier work, and so on which other goals were asked for. */
static const Term *choose(Runner *runner, const Term *variable)
{
    g_autofree char *text = g_strndup(variable->name, strcspn(variable->name, "%"));
    const char *stem = kernel_name(runner->kernel, text);
    const char *name = stem;
    size_t subscript = GPOINTER_TO_SIZE(g_hash_table_lookup(runner->taken, stem));
    while (g_hash_table_contains(runner->taken, name) ||
           (name != stem && theory_symbol(runner->kernel, name))) {
        g_autofree char *numbered = g_strdup_printf("%s_%zu", stem, ++subscript);
        name = kernel_name(runner->kernel, numbered);
    }
    g_hash_table_insert(runner->taken, (void *)name, NULL);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the table holds numbers
    g_hash_table_insert(runner->taken, (void *)stem, GSIZE_TO_POINTER(subscript));
    return term_variable(runner->kernel, name, variable->type);
}

static Terms choose_all(Runner *runner, Terms variables)
{
    const Term **chosen = kernel_allocate(runner->kernel, variables.count, sizeof *chosen);
    for (size_t i = 0; i < variables.count; i++) {
        chosen[i] = choose(runner, variables.items[i]);
    }
    return (Terms){chosen, variables.count};
}

/* Values. */

Terms course_values(Kernel *kernel, Substitution known, Terms variables)
{
    const Term **values = kernel_allocate(kernel, variables.count, sizeof *values);
    for (size_t i = 0; i < variables.count; i++) {
        size_t index = terms_find(known.variables, variables.items[i]);
        values[i] = index < known.variables.count ? known.values.items[index] : variables.items[i];
    }
    return (Terms){values, variables.count};
}

/* To give a variable itself as its value is to drop it. */
Substitution course_update(Kernel *kernel, Substitution known, Terms variables, Terms values)
{
    size_t most = known.variables.count + variables.count;
    const Term **left = kernel_allocate(kernel, most, sizeof *left);
    const Term **right = kernel_allocate(kernel, most, sizeof *right);
    size_t count = 0;
    for (size_t i = 0; i < known.variables.count; i++) {
        if (!terms_have(variables, known.variables.items[i])) {
            left[count] = known.variables.items[i];
            right[count++] = known.values.items[i];
        }
    }
    for (size_t i = 0; i < variables.count; i++) {
        if (values.items[i] != variables.items[i]) {
            left[count] = variables.items[i];
            right[count++] = values.items[i];
        }
    }
    return (Substitution){.variables = {left, count}, .values = {right, count}};
}

const Term *course_value(Kernel *kernel, const Course *point, const Term *written)
{
    return term_substitute(kernel, written, point->values);
}

/* Growing a course. */

Course *course_new(Kernel *kernel, Substitution values)
{
    Course end = {COURSE_END, .values = values};
    return kernel_copy(kernel, &end, 1, sizeof end);
}

static Course *extend(Kernel *kernel, Course *end, Course step)
{
    step.values = end->values;
    step.next = course_new(kernel, end->values);
    *end = step;
    return end->next;
}

Course *course_assume(Kernel *kernel, Course *end, Terms variables, const Term *formula)
{
    variables = terms_copy(kernel, variables);
    return extend(kernel, end, (Course){COURSE_ASSUME, .variables = variables, .formula = formula});
}

Course *course_claim(Kernel *kernel, Course *end, Claim claim, const Term *formula)
{
    return extend(kernel, end, (Course){COURSE_CLAIM, .formula = formula, .claim = claim});
}

static Course *set_aside(Kernel *kernel, Course *end, Course *aside)
{
    Course **branches = kernel_copy(kernel, &aside, 1, sizeof aside);
    return extend(kernel, end, (Course){COURSE_ASIDE, .branches = branches, .count = 1});
}

static void branch(Kernel *kernel, Course *end, CourseKind kind, size_t count)
{
    end->kind = kind;
    end->count = count;
    end->branches = kernel_allocate(kernel, count, sizeof *end->branches);
    for (size_t i = 0; i < count; i++) {
        end->branches[i] = course_new(kernel, end->values);
    }
}

void course_test(Kernel *kernel, Course *end, const Term *formula)
{
    branch(kernel, end, COURSE_TEST, 2);
    end->formula = formula;
}

Course *course_forget(Runner *runner, Course *end, Terms variables)
{
    Kernel *kernel = runner->kernel;
    Terms chosen = choose_all(runner, variables);
    end = course_assume(kernel, end, chosen, term_truth(kernel, true));
    end->values = course_update(kernel, end->values, variables, chosen);
    return end;
}

static void gather_ends(Course *course, GPtrArray *ends)
{
    while (course->next) {
        course = course->next;
    }
    if (course->kind == COURSE_END) {
        g_ptr_array_add(ends, course);
    }
    for (size_t i = 0; i < course->count; i++) {
        gather_ends(course->branches[i], ends);
    }
}

GPtrArray *course_ends(Course *course)
{
    GPtrArray *ends = g_ptr_array_new();
    gather_ends(course, ends);
    return ends;
}

/* Joining ways. */

/* The variables whose values are not the same at all of `ends`. */
static Terms disputed(Kernel *kernel, const GPtrArray *ends)
{
    Terms written = {0};
    for (guint i = 0; i < ends->len; i++) {
        written = variables_union(kernel, written, ((Course *)ends->pdata[i])->values.variables);
    }
    Terms first = course_values(kernel, ((Course *)ends->pdata[0])->values, written);
    g_autofree bool *differs = g_new0(bool, written.count);
    for (guint i = 1; i < ends->len; i++) {
        Terms other = course_values(kernel, ((Course *)ends->pdata[i])->values, written);
        for (size_t j = 0; j < written.count; j++) {
            differs[j] |= other.items[j] != first.items[j];
        }
    }
    const Term **variables = kernel_allocate(kernel, written.count, sizeof *variables);
    size_t count = 0;
    for (size_t j = 0; j < written.count; j++) {
        if (differs[j]) {
            variables[count++] = written.items[j];
        }
    }
    return (Terms){variables, count};
}

/* Replaces the tree at `fork`, which has `ends`, by one way that assumes that some one of them was
 * reached. Gives its end. */
static Course *join(Runner *runner, Course *fork, const GPtrArray *ends)
{
    Kernel *kernel = runner->kernel;
    Terms variables = disputed(kernel, ends);
    Terms names = choose_all(runner, variables);
    Substitution values =
        course_update(kernel, ((Course *)ends->pdata[0])->values, variables, names);
    Course *ways = kernel_copy(kernel, fork, 1, sizeof *fork);
    Terms chosen = variables_union(kernel, course_chosen(kernel, ways), names);
    const Term *relation = course_relation(kernel, ways, variables, names);
    Course *end = course_assume(kernel, set_aside(kernel, fork, ways), chosen, relation);
    end->values = values;
    return end;
}

/* How many ways there are through an action, or more than MOST_WAYS. */
static size_t ways_through(const Action *action)
{
    bool adds = action_branches(action);
    size_t ways = adds ? 0 : 1;
    for (size_t i = 0; i < action->count && ways <= MOST_WAYS; i++) {
        size_t part = ways_through(action->parts[i]);
        ways = adds ? ways + part : ways * MAX(part, 1);
    }
    return MIN(ways, MOST_WAYS + 1);
}

/* Running. `claims` is false where the claims have been made aside. */

static void run(Runner *runner, Course *end, const Action *action, bool claims);

static Course *inspect(Runner *runner, Course *end, const Term *written, const Action *action,
                       bool claims)
{
    return claims && runner->inspector ? runner->inspector(runner->context, end, written, action)
                                       : end;
}

static Course *suppose(Runner *runner, Course *end, const Term *written)
{
    Kernel *kernel = runner->kernel;
    return course_assume(kernel, end, (Terms){0}, course_value(kernel, end, written));
}

/* One claim for each conjunct, so that a failure can name it. */
static Course *demand(Runner *runner, Course *end, Claim claim, bool claims)
{
    const Term *written = claim.written;
    if (!claims || runner->inspector) {
        return end;
    }
    if (!written || written->kind != TERM_AND) {
        return course_claim(runner->kernel, end, claim, course_value(runner->kernel, end, written));
    }
    for (size_t i = 0; i < written->count; i++) {
        claim.written = written->operands[i];
        end = demand(runner, end, claim, claims);
    }
    return end;
}

static void run_assignment(Runner *runner, Course *end, const Action *action, bool claims)
{
    Kernel *kernel = runner->kernel;
    size_t count = action->variables.count;
    g_autofree const Term **values = g_new(const Term *, count);
    for (size_t i = 0; i < count; i++) {
        const Term *written = action->values.items[i];
        end = inspect(runner, end, written, action, claims);
        values[i] = course_value(kernel, end, written);
        if (!values[i] || values[i]->size > MAX(written->size, LARGEST_SUBSTITUTED)) {
            const Term *name = choose(runner, action->variables.items[i]);
            end = course_assume(kernel, end, TERMS(name), term_equation(kernel, name, values[i]));
            values[i] = name;
        }
    }
    end->values = course_update(kernel, end->values, action->variables, (Terms){values, count});
}

/* Runs one of several parts that all read the values `before`. It must terminate even where
 * another part is infeasible, so its claims are made elsewhere. */
static void run_beside(Runner *runner, Course *end, const Action *part, Substitution before)
{
    Kernel *kernel = runner->kernel;
    Substitution others = end->values;
    Terms frame = action_frame(kernel, part);
    end->values = before;
    run(runner, end, part, false);
    g_autoptr(GPtrArray) ends = course_ends(end);
    for (guint i = 0; i < ends->len; i++) {
        Course *last = ends->pdata[i];
        last->values =
            course_update(kernel, others, frame, course_values(kernel, last->values, frame));
    }
}

static void run_parts(Runner *runner, Course *fork, const Action *action, bool claims)
{
    Substitution before = fork->values;
    for (size_t i = 0; i < action->count; i++) {
        const Action *part = action->parts[i];
        g_autoptr(GPtrArray) ends = course_ends(fork);
        if (ends->len > 1 && ends->len * ways_through(part) > MOST_WAYS) {
            ends->pdata[0] = join(runner, fork, ends);
            g_ptr_array_set_size(ends, 1);
        }
        fork = ends->len == 1 ? ends->pdata[0] : fork;
        for (guint j = 0; j < ends->len; j++) {
            if (action->kind == ACTION_PARALLEL) {
                run_beside(runner, ends->pdata[j], part, before);
            } else {
                run(runner, ends->pdata[j], part, claims);
            }
        }
    }
}

static void run_parallel(Runner *runner, Course *end, const Action *action, bool claims)
{
    for (size_t i = 0; claims && i < action->count; i++) {
        Course *alone = course_new(runner->kernel, end->values);
        run(runner, alone, action->parts[i], true);
        end = set_aside(runner->kernel, end, alone);
    }
    run_parts(runner, end, action, false);
}

/* ANY, or local variables, which have no condition. */
static void run_scope(Runner *runner, Course *start, const Action *action, bool claims)
{
    Kernel *kernel = runner->kernel;
    Terms outer = course_values(kernel, start->values, action->variables);
    Course *end = course_forget(runner, start, action->variables);
    if (action->kind == ACTION_ANY) {
        end = inspect(runner, end, action->condition, action, claims);
        end = suppose(runner, end, action->condition);
    }
    run(runner, end, action->parts[0], claims);
    g_autoptr(GPtrArray) ends = course_ends(end);
    for (guint i = 0; action->variables.count > 0 && i < ends->len; i++) {
        Course *last = ends->pdata[i];
        last->values = course_update(kernel, last->values, action->variables, outer);
    }
}

/* The claims of one round, from any state that meets the invariant. */
static void run_round(Runner *runner, Course *start, const Action *loop)
{
    Kernel *kernel = runner->kernel;
    const Term *natural =
        term_binary(kernel, TERM_LESS_EQUAL, term_integer(kernel, 0), loop->variant);
    const Term *before = course_value(kernel, start, loop->variant);
    const Term *smaller = term_binary(kernel, TERM_LESS, loop->variant, before);
    Course *end = inspect(runner, start, loop->variant, loop, true);
    end = demand(runner, end, (Claim){CLAIM_VARIANT_NATURAL, natural, .place = loop->place}, true);
    end = suppose(runner, inspect(runner, end, loop->condition, loop, true), loop->condition);
    run(runner, end, loop->parts[0], true);
    g_autoptr(GPtrArray) ends = course_ends(end);
    for (guint i = 0; !runner->inspector && i < ends->len; i++) {
        Claim kept = {CLAIM_LOOP_INVARIANT, loop->invariant, .place = loop->place};
        Course *last = demand(runner, ends->pdata[i], kept, true);
        const Term *after = course_value(kernel, last, loop->variant);
        course_claim(kernel, last, (Claim){CLAIM_VARIANT_DECREASE, smaller, .place = loop->place},
                     term_binary(kernel, TERM_LESS, after, before));
    }
}

static void run_loop(Runner *runner, Course *end, const Action *loop, bool claims)
{
    Kernel *kernel = runner->kernel;
    end = demand(runner, end, (Claim){CLAIM_LOOP_ENTRY, loop->invariant, .place = loop->place},
                 claims);
    end = course_forget(runner, end, action_frame(kernel, loop));
    end = inspect(runner, end, loop->invariant, loop, claims);
    end = suppose(runner, end, loop->invariant);
    if (claims) {
        Course *round = course_new(kernel, end->values);
        run_round(runner, round, loop);
        end = set_aside(kernel, end, round);
    }
    suppose(runner, end, term_unary(kernel, TERM_NOT, loop->condition));
}

static void run_branches(Runner *runner, Course *end, const Action *action, bool claims)
{
    Kernel *kernel = runner->kernel;
    if (action->kind == ACTION_IF) {
        end = inspect(runner, end, action->condition, action, claims);
        course_test(kernel, end, course_value(kernel, end, action->condition));
    } else {
        branch(kernel, end, COURSE_FORK, action->count);
    }
    for (size_t i = 0; i < action->count; i++) {
        run(runner, end->branches[i], action->parts[i], claims);
    }
}

static void run_requirement(Runner *runner, Course *end, const Action *action, bool claims)
{
    Claim claim = {CLAIM_PRECONDITION, action->condition, .place = action->place};
    end = inspect(runner, end, action->condition, action, claims);
    end = suppose(runner, demand(runner, end, claim, claims), action->condition);
    run(runner, end, action->parts[0], claims);
}

static void run(Runner *runner, Course *end, const Action *action, bool claims)
{
    static void (*const runs[])(Runner *, Course *, const Action *, bool) = {
        [ACTION_ASSIGN] = run_assignment, [ACTION_SEQUENCE] = run_parts,
        [ACTION_PARALLEL] = run_parallel, [ACTION_CHOICE] = run_branches,
        [ACTION_IF] = run_branches,       [ACTION_REQUIRE] = run_requirement,
        [ACTION_ANY] = run_scope,         [ACTION_LOCAL] = run_scope,
        [ACTION_LOOP] = run_loop,
    };
    if (runner->notes_tags && action->tags.count > 0) {
        Course note = {COURSE_ASSUME, .formula = term_truth(runner->kernel, true),
                       .tags = action->tags};
        end = extend(runner->kernel, end, note);
    }
    runs[action->kind](runner, end, action, claims);
}

void course_run(Runner *runner, Course *end, const Action *action)
{
    run(runner, end, action, !runner->notes_tags);
}
