#include "solvers/refute.h"
#include "tactics/auto/private.h"

/* A goal with this many symbols, once it is opened, is first tried as a lean problem. */
enum { SMALLEST_LARGE_GOAL = 500 };

/* What is known of a goal at one breadth. */
typedef struct {
    Naming naming;
    const Opening *opening;
    Normalised normalised;
    Opinion opinion; /* kept once somebody has found the problem contradictory */
} Stage;

struct NormalForm {
    NormalForm *earlier;
    const Kernel *kernel;
    Sequent goal;
    AutoOptions options;

    Breadth first;
    Stage stages[BREADTH_WIDE + 1];
};

static bool is_form_of(const NormalForm *form, Sequent goal, AutoOptions options)
{
    if (form->goal.count != goal.count || form->options.facts.count != options.facts.count ||
        form->options.without_axioms != options.without_axioms) {
        return false;
    }
    for (size_t i = 0; i < goal.count; i++) {
        if (!literal_equal(form->goal.items[i], goal.items[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < options.facts.count; i++) {
        if (form->options.facts.items[i] != options.facts.items[i]) {
            return false;
        }
    }
    return true;
}

static bool is_large(Sequent leaves)
{
    uint64_t size = 0;
    for (size_t i = 0; i < leaves.count; i++) {
        size += leaves.items[i].formula->size;
    }
    return size >= SMALLEST_LARGE_GOAL;
}

static NormalForm *normal_form(Prover *prover, Sequent goal, AutoOptions options)
{
    Kernel *kernel = prover->kernel;
    for (NormalForm *form = prover->normal_forms; form; form = form->earlier) {
        if (form->kernel == kernel && is_form_of(form, goal, options)) {
            return form;
        }
    }
    const Opening *opening = opening_new(kernel, goal);
    goal.items = kernel_copy(kernel, goal.items, goal.count, sizeof *goal.items);
    options.facts.items =
        kernel_copy(kernel, options.facts.items, options.facts.count, sizeof *options.facts.items);
    NormalForm *form = kernel_allocate(kernel, 1, sizeof *form);
    *form =
        (NormalForm){.earlier = prover->normal_forms,
                     .kernel = kernel,
                     .goal = goal,
                     .options = options,
                     .first = is_large(opening_leaves(opening)) ? BREADTH_LEAN : BREADTH_NARROW};
    form->stages[BREADTH_NARROW].opening = opening;
    form->stages[BREADTH_WIDE].opening = opening;
    prover->normal_forms = form;
    return form;
}

static const Theorem *refute(Prover *prover, Stage *stage, Effort effort, Budget *budget)
{
    const Problem *problem = stage->normalised.problem;
    if (effort == EFFORT_ALONE) {
        return problem_refute(prover->kernel, problem, (Instances){0}, budget);
    }
    if (!stage->opinion.solver && prover->finders) {
        stage->opinion =
            finders_consult(prover->finders, prover->kernel, problem, prover->seed, budget);
    }
    if (!stage->opinion.solver) {
        return NULL;
    }
    return problem_refute(prover->kernel, problem, stage->opinion.hints, budget);
}

static Stage *prepare(Prover *prover, NormalForm *form, Breadth breadth)
{
    Kernel *kernel = prover->kernel;
    Stage *stage = &form->stages[breadth];
    if (!stage->opening) {
        stage->naming = naming_new(kernel, form->goal);
        stage->opening = opening_new(kernel, stage->naming.goal);
    }
    if (!stage->normalised.problem) {
        Defined defined = breadth == BREADTH_LEAN ? DEFINED_NAMED : DEFINED_REPLACED;
        Theorems facts = premises_of(kernel, stage->opening, form->options.facts, defined);
        stage->normalised = normalise(prover, facts, !form->options.without_axioms, breadth);
    }
    return stage;
}

static const Theorem *conclude(Kernel *kernel, const Stage *stage, const Theorem *contradiction)
{
    return naming_undo(kernel, &stage->naming,
                       opening_close(kernel, stage->opening, contradiction));
}

/* Where there is a wider problem to try next, this one gets half of the budget. */
static const Theorem *prove_at(Prover *prover, NormalForm *form, Breadth breadth, Effort effort)
{
    Stage *stage = prepare(prover, form, breadth);
    if (!stage->normalised.problem) {
        return NULL;
    }
    if (!stage->normalised.omitted) {
        return conclude(prover->kernel, stage, refute(prover, stage, effort, prover->budget));
    }
    Budget half = budget_part(prover->budget, prover->budget->steps / 2);
    const Theorem *theorem = conclude(prover->kernel, stage, refute(prover, stage, effort, &half));
    return theorem ? theorem : prove_at(prover, form, breadth + 1, effort);
}

static const Theorem *trust(Kernel *kernel, const NormalForm *form)
{
    for (size_t i = 0; i < G_N_ELEMENTS(form->stages); i++) {
        const Stage *stage = &form->stages[i];
        if (stage->opinion.solver) {
            Theorems facts = stage->normalised.problem->facts;
            return conclude(kernel, stage, rule_trust(kernel, stage->opinion.solver, facts));
        }
    }
    return NULL;
}

const Theorem *auto_prove(Prover *prover, Sequent goal, AutoOptions options)
{
    NormalForm *form = normal_form(prover, goal, options);
    const Theorem *theorem = prove_at(prover, form, form->first, options.effort);
    if (!theorem && options.effort == EFFORT_TRUSTED && !prover->kernel_only) {
        theorem = trust(prover->kernel, form);
    }
    return theorem;
}

const Theorem *auto_within(Prover *prover, Sequent goal, AutoOptions options, uint64_t steps)
{
    Budget *whole = prover->budget;
    Budget part = budget_part(whole, steps);
    prover->budget = &part;
    const Theorem *theorem = auto_prove(prover, goal, options);
    prover->budget = whole;
    return theorem;
}

const Problem *auto_problem(Prover *prover, Sequent goal, AutoOptions options)
{
    const Opening *opening = opening_new(prover->kernel, goal);
    Theorems facts = premises_of(prover->kernel, opening, options.facts, DEFINED_RECORDED);
    return normalise(prover, facts, !options.without_axioms, BREADTH_WIDE).problem;
}
