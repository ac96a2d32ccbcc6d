/* Single attempts at a row, and at a proof that there is none. */
#include "analyses/data/private.h"
#include "machine/variables.h"
#include "solvers/evaluate.h"
#include "tactics/conversion.h"
#include "tactics/forms.h"

const Term *and_optional(Kernel *kernel, const Term *left, const Term *right)
{
    if (!left || !right) {
        return left ? left : right;
    }
    return term_binary(kernel, TERM_AND, left, right);
}

const Term *values_equations(Kernel *kernel, Values values)
{
    return values.variables.count > 0 ? formula_equations(kernel, values.variables, values.values)
                                      : NULL;
}

/* `formula`, made to mention each constant, as a counterexample fixes only those. */
static const Term *mentioning(Kernel *kernel, Terms constants, const Term *formula)
{
    Terms missing = terms_without(kernel, constants, counterexample_constants(kernel, formula));
    return and_optional(kernel, formula, values_equations(kernel, (Values){missing, missing}));
}

Quest quest_new(const DataSource *source, const Prover *prover, DataRequest request, Demand demand)
{
    Kernel *kernel = prover->kernel;
    const Operation *operation = source->operation;
    Quest quest = {source, prover, kernel,
                   .results = request.given_only ? (Terms){0} : source->results};
    const Term *formula = request.predicate;
    if (!request.given_only && formula != operation->effect) {
        formula = term_binary(kernel, TERM_AND, formula, operation->effect);
    }
    if (formula && demand.predicate) {
        Terms numbered = term_elements(kernel, demand.predicate);
        formula = with_distinct(kernel, variables_union(kernel, demand.elements, numbered),
                                term_binary(kernel, TERM_AND, demand.predicate, formula));
    }
    if (formula && request.given_only) {
        formula = mentioning(kernel, source->constants, formula);
    }
    Terms variables = variables_union(kernel, source->given, quest.results);
    Conjecture like = {.name = kernel_name(kernel, request.name), .place = operation->place};
    quest.goal =
        denial_of(kernel, &like, variables_union(kernel, variables, demand.elements), formula);
    return quest;
}

/* Each as evaluation writes it, so that a set has its members in order. Its items are NULL if one
 * is unspecified: a construction meets y = f x with the term f x, whether or not that has a value.
 */
static Terms evaluated(Situation *situation, Terms terms)
{
    Kernel *kernel = situation->kernel;
    const Term **values = kernel_allocate(kernel, terms.count, sizeof *values);
    for (size_t i = 0; i < terms.count; i++) {
        const Theorem *equation = evaluate_with_equations(kernel, terms.items[i], situation->model,
                                                          situation->facts, situation->budget);
        Refusal refusal = kernel_refusal(kernel);
        if (!equation && refusal.term && refusal.reason != EVALUATION_LACKS_EQUATION) {
            return (Terms){0};
        }
        values[i] = converted(terms.items[i], equation);
    }
    return (Terms){values, terms.count};
}

static Values constants_of(Situation *situation, Terms loose)
{
    Kernel *kernel = situation->kernel;
    const Fixings *fixings = model_fixings(situation->model);
    const Term **calls = kernel_allocate(kernel, loose.count, sizeof *calls);
    const Term **values = kernel_allocate(kernel, loose.count, sizeof *values);
    size_t count = 0;
    for (size_t i = 0; i < fixings->constants.count; i++) {
        if (terms_have(loose, fixings->constants.items[i])) {
            calls[count] = fixings->constants.items[i];
            values[count++] = fixings->values.items[i];
        }
    }
    return (Values){{calls, count}, evaluated(situation, (Terms){values, count})};
}

Row *quest_row(const Quest *quest, const Verdict *verdict)
{
    enum { STEPS_TO_WRITE = 1000000 };
    Kernel *kernel = quest->kernel;
    const DataSource *source = quest->source;
    /* A row that has been found is written alike however much of the budget is left. */
    Budget budget = budget_for_steps(STEPS_TO_WRITE);
    g_auto(Situation) situation =
        situation_open(kernel, verdict->falsifying.model, verdict->assumes, &budget);
    const Term *const *given = evaluated(&situation, verdict->witness).items;
    Values constants = constants_of(&situation, source->constants);
    if (!given || !constants.values.items) {
        return NULL;
    }
    const Term *const *results = given + source->given.count;
    const Term *const *named = results + quest->results.count;
    Row row = {
        .given = {source->given, {given, source->given.count}},
        .results = {quest->results, {results, quest->results.count}},
        .latitudes = kernel_allocate(kernel, quest->results.count, sizeof(Latitude)),
        .constants = constants,
        .named = {source->demand.elements, {named, source->demand.elements.count}},
        .goal = quest->goal,
        .verdict = verdict,
        .roomy = verdict->falsifying.model,
    };
    return kernel_copy(kernel, &row, 1, sizeof row);
}

Row *quest_try(const Quest *quest, Method method, const Term *wish, uint64_t steps)
{
    Budget budget = budget_part(quest->prover->budget, steps);
    if (budget_is_spent(&budget)) {
        return NULL;
    }
    Prover prover = prover_for(quest->prover, quest->goal, &budget);
    const Verdict *verdict = ask_for_refutation(&prover, method, wish);
    return verdict ? quest_row(quest, verdict) : NULL;
}

const Verdict *quest_prove(const Quest *quest, const Conjecture *goal, Effort effort,
                           uint64_t steps)
{
    Budget budget = budget_part(quest->prover->budget, steps);
    if (!goal || budget_is_spent(&budget)) {
        return NULL;
    }
    Prover prover = prover_for(quest->prover, goal, &budget);
    return ask_for_proof(&prover, effort);
}

const Verdict *quest_decide(const Quest *quest, const Conjecture *goal, uint64_t steps)
{
    Budget budget = budget_part(quest->prover->budget, steps);
    if (!goal || budget_is_spent(&budget)) {
        return NULL;
    }
    Prover prover = prover_for(quest->prover, goal, &budget);
    return ask_tactic(&prover, quest->source->tactic);
}

bool row_meets(const Quest *quest, const Row *row, const Term *formula)
{
    g_auto(Situation) situation = row_situation(quest->kernel, row, quest->prover->budget);
    return !formula || situation_affirms(&situation, formula);
}
