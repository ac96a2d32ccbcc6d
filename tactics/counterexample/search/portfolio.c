#include "tactics/counterexample/search/portfolio.h"

#include "tactics/auto.h"
#include "tactics/counterexample/search/bounded.h"
#include "tactics/counterexample/search/searching.h"
#include "tactics/counterexample/search/shape.h"
#include "tactics/lists.h"

#include <string.h>

enum {
    FIRST_SHARE_STEPS = 2500,
    GROWTH = 4,
    LEAST_TURN_STEPS = 500,
    LEAST_SOLVER_STEPS = 20000, /* loading a solver costs more than a shorter turn could gain */
    LEAST_FOLLOWING_STEPS = 20000,
    FIRST_BOUND = 2,
    LAST_BOUND = 8,
};

typedef enum { METHOD_SEARCH, METHOD_MODEL } Method;

/* The shares of a round. The last row is for the user's plugins. */
static const struct {
    const char *finder;
    uint64_t shares[SHAPE_COUNT];
} SHARES[] = {
    /* Structured, linear, nonlinear, tabular. */
    {"enumerate", {8, 2, 1, 3}},
    {"z3", {2, 8, 2, 2}},
    {"anneal", {4, 2, 10, 10}},
    {NULL, {2, 2, 2, 2}},
};

typedef struct {
    size_t finder;
    FinderProfile profile;
    Method method;
    uint64_t shares; /* 0 once it has retired */
    size_t bound;    /* for METHOD_MODEL */
} Player;

struct Portfolio {
    Hunt *hunt;
    Sequent subgoal;
    Player *players;
    size_t count;
    uint64_t round;
    uint64_t share_steps;
    const Problem *problem; /* made when it is first needed */
    const Bounded *bounded; /* for the turn in progress */
    bool valid;             /* a shipped finder says that there is nothing to find */
};

static void enter(Portfolio *portfolio, size_t finder, Shape shape)
{
    FinderProfile profile = finders_profile(portfolio->hunt->question->prover->finders, finder);
    size_t row = 0;
    while (SHARES[row].finder && strcmp(SHARES[row].finder, profile.name) != 0) {
        row++;
    }
    Player player = {finder, profile, METHOD_SEARCH, SHARES[row].shares[shape], FIRST_BOUND};
    if (profile.searches) {
        portfolio->players[portfolio->count++] = player;
    }
    if (profile.solves) {
        player.method = METHOD_MODEL;
        portfolio->players[portfolio->count++] = player;
    }
}

Portfolio *portfolio_new(Hunt *hunt, Sequent subgoal, Names finders)
{
    const Question *question = hunt->question;
    const Finders *all = question->prover->finders;
    size_t available = all ? finders_count(all) : 0;
    size_t listed = finders.count > 0 ? finders.count : available;
    Portfolio *portfolio = kernel_allocate(question->kernel, 1, sizeof *portfolio);
    *portfolio = (Portfolio){
        .hunt = hunt,
        .subgoal = subgoal,
        .players = kernel_allocate(question->kernel, 2 * listed, sizeof(Player)),
        .share_steps = FIRST_SHARE_STEPS,
    };
    Shape shape = question_shape(question);
    for (size_t place = 0; place < listed; place++) {
        for (size_t finder = 0; finder < available; finder++) {
            const char *name = finders_profile(all, finder).name;
            if (finders.count > 0 ? strcmp(finders.items[place], name) == 0 : finder == place) {
                enter(portfolio, finder, shape);
            }
        }
    }
    return portfolio;
}

/* Searching by evaluation. */

static bool receive_candidate(void *context, const Candidate *candidate)
{
    Hunt *hunt = context;
    return hunt_consider(hunt, searching_assignment(hunt->question, candidate), candidate->rank);
}

/* Where the conjecture as it stands is beyond the evaluator, the subgoal that the tactics have left
 * of it may not be, and so it steers the search. */
static Outcome search(const Portfolio *portfolio, Errand errand)
{
    Hunt *hunt = portfolio->hunt;
    Sequent guide = hunt->met_unknown ? portfolio->subgoal : (Sequent){0};
    SearchProblem problem = searching_problem(hunt->question, guide);
    return finders_search(hunt->question->prover->finders, errand, &problem, receive_candidate,
                          hunt);
}

/* Solving the first-order problem. */

static const Problem *normal_form(const Question *question, Budget *budget)
{
    Terms constraints = question->constraints;
    Literal *literals = kernel_allocate(question->kernel, constraints.count, sizeof *literals);
    for (size_t i = 0; i < constraints.count; i++) {
        literals[i] = antecedent(constraints.items[i]);
    }
    g_autoptr(GPtrArray) facts = g_ptr_array_new();
    for (size_t i = 0; i < question->constants.equations.count; i++) {
        list_add(facts, rule_assume(question->kernel, question->constants.equations.items[i]));
    }
    Prover prover = *question->prover;
    prover.budget = budget;
    AutoOptions options = {.facts = LIST_KEPT(Theorems, prover.kernel, facts),
                           .without_axioms = true};
    return auto_problem(&prover, (Sequent){literals, constraints.count}, options);
}

static bool receive_model(void *context, Terms values)
{
    Portfolio *portfolio = context;
    Assignment assignment;
    return bounded_read(portfolio->hunt->question, portfolio->bounded, values, &assignment) &&
           hunt_consider(portfolio->hunt, assignment, CANDIDATE_LIKELY);
}

/* Raises the player's bound each time that the solver has done with it. */
static Outcome solve(Portfolio *portfolio, Player *player, Errand errand)
{
    const Question *question = portfolio->hunt->question;
    if (!portfolio->problem) {
        portfolio->problem = normal_form(question, errand.budget);
    }
    while (portfolio->problem && !budget_is_spent(errand.budget)) {
        const Bounded *bounded = bounded_new(question, portfolio->problem, player->bound);
        if (!bounded || player->bound > LAST_BOUND) {
            return OUTCOME_UNABLE;
        }
        portfolio->bounded = bounded;
        Outcome outcome = finders_model(question->prover->finders, errand, &bounded->problem,
                                        bounded->wanted, receive_model, portfolio);
        if (bounded->exact || outcome == OUTCOME_ACCEPTED || outcome == OUTCOME_UNABLE) {
            return outcome;
        }
        if (outcome == OUTCOME_VALID || !budget_is_spent(errand.budget)) {
            player->bound++;
        }
    }
    return OUTCOME_GAVE_UP;
}

static void take_turn(Portfolio *portfolio, Player *player, Budget *budget, uint64_t steps)
{
    Hunt *hunt = portfolio->hunt;
    Prover *prover = hunt->question->prover;
    Budget turn = budget_part(budget, steps);
    Errand errand = {player->finder, prover->kernel, prover->seed + portfolio->round, &turn};
    Outcome outcome = player->method == METHOD_SEARCH ? search(portfolio, errand)
                                                      : solve(portfolio, player, errand);
    if (outcome == OUTCOME_VALID || outcome == OUTCOME_UNABLE) {
        player->shares = 0;
    }
    /* A user's plugin that is wrong must not cost the others their answers. */
    portfolio->valid |= outcome == OUTCOME_VALID && player->profile.shipped && !hunt->met_unknown;
    hunt_follow(hunt, player->profile.name, MAX(steps / 2, LEAST_FOLLOWING_STEPS));
}

bool portfolio_play(Portfolio *portfolio, Budget *budget)
{
    uint64_t shares = 0;
    bool searchers = false;
    for (size_t i = 0; i < portfolio->count; i++) {
        shares += portfolio->players[i].shares;
        searchers |= portfolio->players[i].shares && portfolio->players[i].method == METHOD_SEARCH;
    }
    if (shares == 0) {
        return false;
    }
    /* Each turn starts afresh, so a last round that was shorter than this one would be wasted. */
    bool last = budget->steps / shares < portfolio->share_steps * (1 + GROWTH / 2);
    for (size_t i = 0; i < portfolio->count; i++) {
        Player *player = &portfolio->players[i];
        uint64_t steps = last && shares > 0 ? budget->steps / shares : portfolio->share_steps;
        steps *= player->shares;
        shares -= player->shares;
        bool costly = player->method == METHOD_MODEL && searchers;
        if (steps >= (costly ? LEAST_SOLVER_STEPS : LEAST_TURN_STEPS)) {
            take_turn(portfolio, player, budget, steps);
        }
        if (portfolio->hunt->refuted || portfolio->valid || budget_is_spent(budget) ||
            kernel_exhausted(portfolio->hunt->question->kernel)) {
            return false;
        }
    }
    portfolio->round++;
    portfolio->share_steps *= GROWTH;
    return !last;
}
