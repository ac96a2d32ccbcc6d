#include "analyses/testgen/targets/ways.h"

#include "analyses/ask_private.h"
#include "analyses/conjunct.h"
#include "machine/calculus.h"
#include "machine/variables.h"

enum { STEPS_FOR_AN_ARM = 50000 };

void way_pass(Kernel *kernel, Way *way, const Tag *tag)
{
    way->passings = kernel_copy(kernel, &(Passing){tag, way->passings}, 1, sizeof(Passing));
}

static bool has_tags(const Way *way)
{
    return way && (way->passings || way->forks);
}

void way_fork(Kernel *kernel, Way *way, const Arm *arms, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (has_tags(arms[i].way)) {
            Fork fork = {kernel_copy(kernel, arms, count, sizeof *arms), count, way->forks};
            way->forks = kernel_copy(kernel, &fork, 1, sizeof fork);
            return;
        }
    }
}

/* The ways through a body. */

typedef struct {
    Kernel *kernel;
    const Operation *operation;
    bool is_aside; /* the course's ends are not the operation's */
} Tracer;

static const Term *ends_well(void *context, const Course *end)
{
    const Tracer *tracer = context;
    return tracer->is_aside ? term_truth(tracer->kernel, true)
                            : operation_outcome(tracer->kernel, tracer->operation, end);
}

static void trace_course(Tracer tracer, const Course *course, const Term *context, Way *way)
{
    Kernel *kernel = tracer.kernel;
    for (; course->next; course = course->next) {
        for (size_t i = 0; i < course->tags.count; i++) {
            way_pass(kernel, way, course->tags.items[i]);
        }
        if (course->kind == COURSE_ASIDE) {
            trace_course((Tracer){kernel, .is_aside = true}, course->branches[0], context, way);
        } else if (course->kind == COURSE_ASSUME) {
            context = formula_both(kernel, context, course->formula);
        }
    }
    g_autofree Arm *arms = g_new(Arm, course->count + 1);
    for (size_t i = 0; i < course->count; i++) {
        const Term *entry = course->kind != COURSE_TEST ? term_truth(kernel, true)
                            : i == 0                    ? course->formula
                                                        : formula_negation(kernel, course->formula);
        const Term *rest = course_reaches(kernel, course->branches[i], ends_well, &tracer);
        Way *inner = kernel_allocate(kernel, 1, sizeof *inner);
        trace_course(tracer, course->branches[i], formula_both(kernel, context, entry), inner);
        arms[i] = (Arm){formula_both(kernel, entry, rest), context, inner};
    }
    way_fork(kernel, way, arms, course->count);
}

const Way *way_of_operation(const Prover *prover, const Operation *operation)
{
    Kernel *kernel = prover->kernel;
    Way *way = kernel_allocate(kernel, 1, sizeof *way);
    if (specification_tags(prover->specification).count == 0 || !operation->effect) {
        return way;
    }
    if (!operation->body) {
        return way_of_schemas(prover, operation);
    }
    g_auto(Runner) runner = runner_open(kernel, operation_variables(kernel, operation));
    runner.notes_tags = true;
    trace_course((Tracer){kernel, operation, false}, operation_course(&runner, operation),
                 term_truth(kernel, true), way);
    return way;
}

/* Following a class. */

/* How surely a class takes an arm. Arms may overlap, so it takes only the surest of a fork. */
typedef enum {
    FIT_REFUTED,
    FIT_POSSIBLE,
    FIT_IMPLIED,
    FIT_STATED, /* each conjunct is a fact of the class */
    FIT_CHOSEN, /* the class was made by assuming it */
} Fit;

typedef struct {
    const Prover *prover;
    const TestClass *class;
    Terms variables; /* of the operation */
    Terms known;
    GPtrArray *tags;
} Follower;

static bool has_conjuncts(Terms facts, const Term *formula)
{
    if (formula->kind == TERM_AND) {
        return has_conjuncts(facts, formula->operands[0]) &&
               has_conjuncts(facts, formula->operands[1]);
    }
    return formula->kind == TERM_TRUE || terms_have(facts, formula);
}

static bool is_same_conjunction(const Follower *follower, const Term *one, const Term *other)
{
    if (one == other || one->kind != TERM_AND || other->kind != TERM_AND) {
        return one == other;
    }
    g_autoptr(GPtrArray) conjuncts = g_ptr_array_new();
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    conjuncts_collect(follower->prover, one, conjuncts);
    conjuncts_collect(follower->prover, other, others);
    return conjuncts->len == others->len &&
           !variables_first_outside(terms_view(conjuncts), terms_view(others));
}

static Fit fit_by_form(const Follower *follower, const Term *formula)
{
    Terms choices = follower->class->choices;
    if (!formula) {
        return FIT_POSSIBLE;
    }
    for (size_t i = 0; i < choices.count; i++) {
        if (is_same_conjunction(follower, formula, choices.items[i])) {
            return FIT_CHOSEN;
        }
    }
    Fit best = has_conjuncts(follower->class->facts, formula) ? FIT_STATED : FIT_POSSIBLE;
    for (size_t i = 0; formula->kind == TERM_OR && i < formula->count; i++) {
        Fit part = fit_by_form(follower, formula->operands[i]);
        best = MAX(best, part);
    }
    return best;
}

/* Where a variable is bound, the partition has rewritten the arm. */
static Fit fit_by_proof(const Follower *follower, const Arm *arm)
{
    Kernel *kernel = follower->prover->kernel;
    const Term *taken = formula_both(kernel, arm->context, arm->formula);
    if (!taken) {
        return FIT_POSSIBLE;
    }
    if (is_refuted_by(follower->prover, taken, follower->known, STEPS_FOR_AN_ARM)) {
        return FIT_REFUTED;
    }
    Terms bound = terms_without(kernel, term_variables(kernel, TERMS(taken)), follower->variables);
    const Term *missed = term_unary(kernel, TERM_NOT, formula_for_some(kernel, bound, taken));
    return is_refuted_by(follower->prover, missed, follower->known, STEPS_FOR_AN_ARM)
               ? FIT_IMPLIED
               : FIT_POSSIBLE;
}

static void follow(const Follower *follower, const Way *way);

static void follow_fork(const Follower *follower, const Fork *fork)
{
    g_autofree Fit *fits = g_new0(Fit, fork->count);
    Fit best = FIT_REFUTED;
    for (size_t i = 0; follower->class && i < fork->count; i++) {
        fits[i] = fit_by_form(follower, fork->arms[i].formula);
        best = MAX(best, fits[i]);
    }
    if (best == FIT_POSSIBLE) {
        best = FIT_REFUTED;
        for (size_t i = 0; i < fork->count; i++) {
            fits[i] = fit_by_proof(follower, &fork->arms[i]);
            best = MAX(best, fits[i]);
        }
    }
    for (size_t i = 0; i < fork->count; i++) {
        if (fits[i] == best && fork->arms[i].way) {
            follow(follower, fork->arms[i].way);
        }
    }
}

static void follow(const Follower *follower, const Way *way)
{
    for (const Passing *passing = way->passings; passing; passing = passing->next) {
        g_ptr_array_add(follower->tags, (void *)passing->tag);
    }
    for (const Fork *fork = way->forks; fork; fork = fork->next) {
        follow_fork(follower, fork);
    }
}

Tags way_tags(const Prover *prover, const Way *way, const Operation *operation,
              const TestClass *class)
{
    Kernel *kernel = prover->kernel;
    if (!has_tags(way)) {
        return (Tags){0};
    }
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    conjuncts_collect(prover, class ? formula_both(kernel, class->premise, class->outcome) : NULL,
                      known);
    g_autoptr(GPtrArray) passed = g_ptr_array_new();
    Terms variables = operation_variables(kernel, operation);
    follow(&(Follower){prover, class, variables, terms_view(known), passed}, way);

    Tags all = specification_tags(prover->specification);
    const Tag **items = kernel_allocate(kernel, passed->len + 1, sizeof *items);
    size_t count = 0;
    for (size_t i = 0; i < all.count; i++) {
        if (g_ptr_array_find(passed, all.items[i], NULL)) {
            items[count++] = all.items[i];
        }
    }
    return (Tags){items, count};
}
