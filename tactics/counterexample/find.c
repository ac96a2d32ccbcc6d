#include "tactics/counterexample.h"
#include "tactics/counterexample/search/portfolio.h"
#include "tactics/counterexample/search/shape.h"
#include "tactics/counterexample/stock.h"

#include <glib.h>

enum {
    /* A refutation outranks `undefined`, so a quick look with fewer steps does not give that. */
    STEPS_BEFORE_UNDEFINED = 150000,
    STEPS_AFTER_UNDEFINED = 1000000,
    STEPS_FOR_ALL_AXIOMS = 50000,
};

/* To refute a denied `false` is to give a model of the whole specification. */
static AxiomScope scope_of(const Prover *prover)
{
    const Conjecture *goal = prover->conjecture;
    return goal->denied && goal->formula->kind == TERM_FALSE ? AXIOMS_ALL : AXIOMS_REACHED;
}

static bool has_nothing_to_choose(const Question *question)
{
    return question->unknowns.count == 0 && question->constants.types.count == 0;
}

static void try_without_choosing(Hunt *hunt)
{
    hunt_consider(hunt, (Assignment){0}, CANDIDATE_CERTAIN);
    hunt_follow(hunt, "kernel", hunt->question->prover->budget->steps);
}

/* To choose the unspecified values puts every axiom in question, even those that a refutation could
 * ignore. That takes a hunt of its own, with more unknowns. */
static void hunt_under_all_axioms(Hunt *main_hunt, Names finders)
{
    Prover *prover = main_hunt->question->prover;
    Hunt hunt = {.question = question_new(prover, AXIOMS_ALL)};
    if (!hunt.question) {
        return;
    }
    if (has_nothing_to_choose(hunt.question)) {
        try_without_choosing(&hunt);
    } else {
        Budget budget = budget_part(prover->budget, STEPS_FOR_ALL_AXIOMS);
        Portfolio *portfolio = portfolio_new(&hunt, (Sequent){0}, finders);
        for (bool more = true; more && !hunt.undefined;) {
            more = portfolio_play(portfolio, &budget);
        }
    }
    main_hunt->refuted = hunt.refuted;
    main_hunt->undefined = hunt.undefined;
}

static bool needs_all_axioms(const Hunt *hunt)
{
    return hunt->met_unspecified && !hunt->refuted && !hunt->question->constants.all_axioms;
}

static void search(Hunt *hunt, Sequent subgoal, Names finders)
{
    Budget *budget = hunt->question->prover->budget;
    Portfolio *portfolio = portfolio_new(hunt, subgoal, finders);
    bool tried_all_axioms = false;
    bool more = true;
    while (more && !hunt->undefined && !hunt->refuted) {
        more = portfolio_play(portfolio, budget);
        if (needs_all_axioms(hunt) && !tried_all_axioms) {
            tried_all_axioms = true;
            hunt_under_all_axioms(hunt, finders);
        }
    }
    Budget rest = budget_part(budget, MIN(budget->steps / 2, STEPS_AFTER_UNDEFINED));
    while (more && !hunt->refuted) {
        more = portfolio_play(portfolio, &rest);
    }
}

const Counterexample *counterexample_find(Prover *prover, Sequent subgoal, Names finders)
{
    Hunt hunt = {.question = question_new(prover, scope_of(prover))};
    if (!hunt.question) {
        return NULL;
    }
    bool thorough = true;
    if (has_nothing_to_choose(hunt.question)) {
        try_without_choosing(&hunt);
        if (needs_all_axioms(&hunt)) {
            hunt_under_all_axioms(&hunt, finders);
        }
    } else {
        thorough = prover->budget->steps >= STEPS_BEFORE_UNDEFINED;
        search(&hunt, subgoal, finders);
    }
    return hunt.refuted || !thorough ? hunt.refuted : hunt.undefined;
}

bool counterexample_is_numeric(Prover *prover)
{
    const Question *question = question_new(prover, scope_of(prover));
    if (!question || question->constants.equations.count > 0) {
        return false;
    }
    Shape shape = question_shape(question);
    return shape == SHAPE_NONLINEAR || shape == SHAPE_TABULAR;
}

const Counterexample *counterexample_search(Prover *prover, const Term *wish)
{
    Hunt hunt = {
        .question = question_wishing(question_new(prover, scope_of(prover)), wish),
        .shuns_unspecified = true,
    };
    if (!hunt.question) {
        return NULL;
    }
    if (has_nothing_to_choose(hunt.question)) {
        try_without_choosing(&hunt);
        return hunt.refuted;
    }
    Portfolio *portfolio = portfolio_new(&hunt, (Sequent){0}, (Names){0});
    for (bool more = true; more;) {
        more = portfolio_play(portfolio, prover->budget);
    }
    return hunt.refuted;
}

const Counterexample *counterexample_construct(Prover *prover, const Term *wish)
{
    Hunt hunt = {.question = question_wishing(question_new(prover, scope_of(prover)), wish)};
    if (hunt.question) {
        hunt_construct(&hunt);
    }
    return hunt.refuted;
}

const Counterexample *counterexample_direct(Prover *prover)
{
    Hunt hunt = {.question = question_new(prover, scope_of(prover))};
    if (hunt.question) {
        hunt_directly(&hunt);
    }
    return hunt.refuted;
}

const Counterexample *counterexample_infinite(Prover *prover)
{
    Hunt hunt = {.question = question_new(prover, scope_of(prover))};
    if (hunt.question) {
        hunt_infinite(&hunt);
    }
    return hunt.refuted;
}

Terms counterexample_stock(Kernel *kernel, const Term *quantifier)
{
    return stock_witnesses(kernel, &(Fixings){0}, quantifier);
}

Terms counterexample_constants(Kernel *kernel, const Term *formula)
{
    return constants_choose(kernel, formula, AXIOMS_REACHED).loose;
}
