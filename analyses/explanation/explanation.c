#include "analyses/explanation.h"

#include "analyses/breach_private.h"
#include "analyses/domain.h"
#include "analyses/explanation/claims.h"
#include "analyses/explanation/clash.h"
#include "machine/variables.h"

#include <string.h>

enum { STEPS_TO_EXPLAIN = 2000000 };

typedef struct {
    Kernel *kernel;
    const Prover *prover;
    const Tactic *tactic;
    const Conjecture *goal;
    const Verdict *verdict;
    const Counterexample *counterexample; /* or NULL */
    Situation *situation;
    Cause cause;
    GArray *culprits;
    Values foreseen; /* what the operation's equations give */
} Inquiry;

/* The table. */

typedef enum { ROLE_NONE, ROLE_STATE, ROLE_INPUT, ROLE_OUTCOME } Role;

static bool is_primed_from(Terms variables, const char *name)
{
    g_autofree char *stem = g_str_has_suffix(name, "'") ? g_strndup(name, strlen(name) - 1) : NULL;
    return stem && variables_find(variables, stem);
}

/* A refinement has the variables of a second operation too, which only their names tell apart. */
static Role role_of(const Conjecture *goal, const Term *variable)
{
    const Operation *operation = goal->operation;
    const char *name = variable->name;
    if (variables_find(operation->generics, name)) {
        return ROLE_NONE;
    }
    if (variables_find(operation->outputs, name) || g_str_has_suffix(name, "!") ||
        is_primed_from(operation->machine->state.variables, name) ||
        is_primed_from(goal->variables, name)) {
        return ROLE_OUTCOME;
    }
    if (variables_find(operation->inputs, name) || g_str_has_suffix(name, "?")) {
        return ROLE_INPUT;
    }
    return variables_find(goal->variables, name) ? ROLE_STATE : ROLE_NONE;
}

/* The variables of a `deterministic` goal end with one outcome and then the other. */
static size_t second_outcome_size(const Conjecture *goal)
{
    const Operation *operation = goal->operation;
    return goal->kind == GOAL_DETERMINISTIC
               ? operation->machine->state.variables.count + operation->outputs.count
               : 0;
}

static void tabulate(const Inquiry *inquiry, Explanation *table)
{
    Kernel *kernel = inquiry->kernel;
    const Conjecture *goal = inquiry->goal;
    Terms witness = inquiry->verdict->witness;
    size_t repeated = second_outcome_size(goal);
    Values *lists[] = {[ROLE_STATE] = &table->state,
                       [ROLE_INPUT] = &table->inputs,
                       [ROLE_OUTCOME] = &table->outcomes[0]};
    for (size_t i = 0; i < witness.count; i++) {
        bool is_second = i + repeated >= witness.count;
        const Term *variable = goal->variables.items[is_second ? i - repeated : i];
        Role role = role_of(goal, variable);
        if (role != ROLE_NONE) {
            values_add(kernel, is_second ? &table->outcomes[1] : lists[role], variable,
                       witness.items[i]);
        }
    }
    Values foreseen = inquiry->foreseen;
    for (size_t i = 0; i < foreseen.variables.count; i++) {
        values_add(kernel, &table->outcomes[0], foreseen.variables.items[i],
                   foreseen.values.items[i]);
    }
    table->outcome_count = repeated > 0 ? 2 : table->outcomes[0].variables.count > 0;
}

/* Culprits. */

static void add_culprit(Inquiry *inquiry, Cause cause, Conjunct conjunct, Values values)
{
    Culprit culprit = {.formula = conjunct.formula, .values = values};
    if (conjunct.origin) {
        culprit.passage = conjunct.passage;
        culprit.place = conjunct.origin->place;
    }
    inquiry->cause = cause;
    g_array_append_val(inquiry->culprits, culprit);
}

/* Whether the breach lies in values that the counterexample does not give. */
static bool is_foreseen(const Breach *breach)
{
    for (size_t i = 0; i < breach->values.variables.count; i++) {
        if (term_occurs(breach->values.variables.items[i], breach->conjunct.formula)) {
            return true;
        }
    }
    return false;
}

static void add_breach(Inquiry *inquiry, const Breach *breach, bool fills_table)
{
    Values own = {0};
    Values all = breach->values;
    for (size_t i = 0; i < all.variables.count; i++) {
        const Term *variable = all.variables.items[i];
        if (fills_table && role_of(inquiry->goal, variable) == ROLE_OUTCOME) {
            values_add(inquiry->kernel, &inquiry->foreseen, variable, all.values.items[i]);
        } else if (term_occurs(variable, breach->conjunct.formula)) {
            values_add(inquiry->kernel, &own, variable, all.values.items[i]);
        }
    }
    for (size_t i = 0; i < breach->instance.variables.count; i++) {
        values_add(inquiry->kernel, &own, breach->instance.variables.items[i],
                   breach->instance.values.items[i]);
    }
    add_culprit(inquiry, CAUSE_BROKEN, breach->conjunct, own);
}

/* A case that gets as far as an after-state comes before those whose guards are false. */
static bool find_breaches(Inquiry *inquiry, Conjunct claim)
{
    g_autoptr(GArray) breaches =
        breaches_find(inquiry->situation, inquiry->prover->specification, claim);
    size_t foreseen = 0;
    for (size_t i = 0; i < breaches->len; i++) {
        foreseen += is_foreseen(&g_array_index(breaches, Breach, i));
    }
    for (size_t round = 0; round < 2; round++) {
        for (size_t i = 0; i < breaches->len; i++) {
            const Breach *breach = &g_array_index(breaches, Breach, i);
            if (is_foreseen(breach) == (round == 0)) {
                add_breach(inquiry, breach,
                           inquiry->goal->operation && round == 0 && foreseen == 1);
            }
        }
    }
    return breaches->len > 0;
}

static bool find_clash(Inquiry *inquiry, Conjunct claim)
{
    bool is_proof = inquiry->verdict->kind == VERDICT_PROVED;
    g_autoptr(GArray) clash = clash_find(inquiry->situation, inquiry->prover, inquiry->tactic,
                                         claim, is_proof ? inquiry->verdict->assumes : (Axioms){0});
    for (size_t i = 0; i < clash->len; i++) {
        add_culprit(inquiry, CAUSE_CLASH, g_array_index(clash, Conjunct, i), (Values){0});
    }
    return clash->len > 0;
}

/* That the demand is reached and not met. */
static const Term *violation_of(Kernel *kernel, const DomainDemand *demand)
{
    const Term *violation = term_unary(kernel, TERM_NOT, demand->condition);
    for (const Setting *setting = demand->setting; setting; setting = setting->outer) {
        if (setting->assumption) {
            violation = term_binary(kernel, TERM_AND, setting->assumption, violation);
        }
    }
    return violation;
}

static void add_outside(Inquiry *inquiry, const Passage *passage, const DomainDemand *demand,
                        size_t mark)
{
    Culprit culprit = {demand->condition, demand->term, .passage = passage, .place = demand->place};
    Values found = situation_since(inquiry->situation, mark);
    for (size_t i = 0; i < found.variables.count; i++) {
        if (term_occurs(found.variables.items[i], demand->term)) {
            values_add(inquiry->kernel, &culprit.values, found.variables.items[i],
                       found.values.items[i]);
        }
    }
    inquiry->cause = CAUSE_OUTSIDE;
    g_array_append_val(inquiry->culprits, culprit);
}

/* A counterexample may show values for bound variables too, which evaluation could not find. */
static bool satisfy_as_shown(Inquiry *inquiry, Terms variables, const Term *formula)
{
    Situation *situation = inquiry->situation;
    const Counterexample *shown = inquiry->counterexample;
    size_t mark = situation_mark(situation);
    for (size_t i = 0; shown && i < shown->names.count; i++) {
        const Term *variable = variables_find(variables, shown->names.items[i]);
        if (variable && variable->type == shown->values.items[i]->type) {
            situation_set(situation, variable, shown->values.items[i]);
            variables = terms_without(inquiry->kernel, variables, TERMS(variable));
        }
    }
    if (situation_mark(situation) > mark && situation_satisfy(situation, variables, formula)) {
        return true;
    }
    situation_release(situation, mark);
    return false;
}

/* Blames the first demand that evaluation finds unmet. A refuted domain obligation has one that is,
 * so there it is enough that all the others are found to be met. */
static void find_outside(Inquiry *inquiry, const Passage *passage)
{
    Kernel *kernel = inquiry->kernel;
    Situation *situation = inquiry->situation;
    g_autoptr(GArray) demands = domain_demands(kernel, inquiry->prover->specification, passage);
    size_t mark = situation_mark(situation);
    const DomainDemand *suspect = NULL;
    size_t suspects = 0;
    for (size_t i = 0; i < demands->len; i++) {
        const DomainDemand *demand = &g_array_index(demands, DomainDemand, i);
        const Term *violation = domain_loosen(kernel, passage, violation_of(kernel, demand));
        if (!violation) {
            return;
        }
        if (situation_affirms(situation, domain_loosen(kernel, passage, demand->condition))) {
            continue;
        }
        Terms unknown = term_variables(kernel, TERMS(situation_instance(situation, violation)));
        if (situation_denies(situation, term_bind(kernel, TERM_EXISTS, unknown, violation))) {
            continue;
        }
        if (satisfy_as_shown(inquiry, unknown, violation) ||
            situation_satisfy(situation, unknown, violation)) {
            add_outside(inquiry, passage, demand, mark);
            return;
        }
        suspect = demand;
        suspects++;
    }
    if (suspects == 1 && inquiry->goal->kind == GOAL_DOMAIN &&
        inquiry->verdict->kind == VERDICT_REFUTED) {
        add_outside(inquiry, passage, suspect, mark);
    }
}

/* The paragraph that a goal is about, or NULL. */
static const Passage *passage_of(const Specification *specification, const Conjecture *goal)
{
    if (goal->passage || (goal->operation && !goal->operation->body)) {
        return goal->passage ? goal->passage
                             : specification_passage_of(specification, goal->operation->effect);
    }
    for (size_t i = 0; i < specification_passage_count(specification); i++) {
        const Passage *passage = specification_passage(specification, i);
        if (passage->kind == PASSAGE_CONJECTURE && passage->name == goal->name) {
            return passage;
        }
    }
    return NULL;
}

/* What a refuted obligation claims, under its variables and hypotheses. */
static Conjunct claim_of(const Inquiry *inquiry)
{
    const Conjecture *goal = inquiry->goal;
    const Term *body = term_open(inquiry->kernel, goal->formula, goal->variables);
    return conjunct_generated(body && body->kind == TERM_IMPLIES ? body->operands[1] : body);
}

/* A conjecture is explained only if it claims several things: else the culprit is all of it. */
static void explain_conjecture(Inquiry *inquiry, const Passage *passage)
{
    Kernel *kernel = inquiry->kernel;
    const Specification *specification = inquiry->prover->specification;
    Conjunct claim = conjunct_written(passage, passage->terms.items[0]);
    g_autoptr(GPtrArray) taken = terms_array(passage->variables);
    while (claim.formula && claim.written && claim.formula->kind == TERM_FORALL) {
        claim = conjunct_open(kernel, specification, claim, taken);
    }
    while (claim.formula && claim.written && claim.formula->kind == TERM_IMPLIES) {
        claim = conjunct_operand(claim, 1);
    }
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Conjunct));
    conjunct_split(kernel, specification, claim, TERM_AND, parts);
    if (parts->len > 1) {
        find_breaches(inquiry, claim);
    }
}

/* What a denied goal asks a model for. Its formula is false, or ∀ … • [H ⇒] ¬ P. */
static Conjunct request_of(const Inquiry *inquiry)
{
    Kernel *kernel = inquiry->kernel;
    const Term *body = term_open(kernel, inquiry->goal->formula, inquiry->goal->variables);
    if (body && body->kind == TERM_IMPLIES && body->operands[1]->kind == TERM_NOT) {
        return conjunct_generated(
            term_binary(kernel, TERM_AND, body->operands[0], body->operands[1]->operands[0]));
    }
    bool is_negation = body && body->kind == TERM_NOT;
    return conjunct_generated(is_negation ? body->operands[0] : term_unary(kernel, TERM_NOT, body));
}

/* Where nothing is given, to name a few conjuncts says more than to work out a state. */
static void explain_obligation(Inquiry *inquiry)
{
    const Conjecture *goal = inquiry->goal;
    Conjunct claim = goal->denied ? request_of(inquiry) : claim_of(inquiry);
    if (!claim.formula) {
        return;
    }
    bool clash_first = goal->denied || goal->kind == GOAL_EXISTS;
    if (clash_first && find_clash(inquiry, claim)) {
        return;
    }
    if (!find_breaches(inquiry, claim) && !clash_first) {
        find_clash(inquiry, claim);
    }
}

static void find_cause(Inquiry *inquiry)
{
    GoalKind kind = inquiry->goal->kind;
    const Passage *passage = passage_of(inquiry->prover->specification, inquiry->goal);
    if (kind == GOAL_DOMAIN || inquiry->verdict->kind == VERDICT_UNDEFINED) {
        if (passage) {
            find_outside(inquiry, passage);
        }
    } else if (kind == GOAL_CONJECTURE && !inquiry->goal->denied) {
        if (passage) {
            explain_conjecture(inquiry, passage);
        }
    } else if (kind != GOAL_DETERMINISTIC) {
        explain_obligation(inquiry);
    }
}

/* The counterexample's model, in which nothing that is unspecified has a value. */
static const Model *model_of(Kernel *kernel, const Verdict *verdict)
{
    if (verdict->kind == VERDICT_PROVED || !verdict->falsifying.model) {
        return NULL;
    }
    Fixings fixings = *model_fixings(verdict->falsifying.model);
    fixings.choices = (Terms){0};
    return model_new(kernel, fixings);
}

/* Parts of a generated formula alone would only restate the goal. */
static bool points_into_text(const GArray *culprits)
{
    for (size_t i = 0; i < culprits->len; i++) {
        if (g_array_index(culprits, Culprit, i).passage) {
            return true;
        }
    }
    return false;
}

static bool has_table(const Conjecture *goal, const Verdict *verdict)
{
    return goal->operation && !goal->denied && goal->kind != GOAL_UNAMBIGUOUS &&
           verdict->witness.count == goal->variables.count;
}

Explanation explanation_of(const Prover *prover, const Tactic *tactic, Attempt attempt)
{
    Kernel *kernel = prover->kernel;
    const Verdict *verdict = attempt.verdict;
    const Conjecture *goal = prover->conjecture;
    if (!verdict || (verdict->kind == VERDICT_PROVED) != goal->denied) {
        return (Explanation){0};
    }
    Budget budget = {.steps = STEPS_TO_EXPLAIN, .deadline = budget_due(prover->budget)};
    g_auto(Situation) situation =
        situation_open(kernel, model_of(kernel, verdict), verdict->assumes, &budget);
    for (size_t i = 0; i < MIN(verdict->witness.count, goal->variables.count); i++) {
        situation_set(&situation, goal->variables.items[i], verdict->witness.items[i]);
    }
    if (goal->course) {
        return claims_explain(&situation, prover->specification, goal,
                              verdict->kind == VERDICT_REFUTED);
    }
    g_autoptr(GArray) culprits = g_array_new(FALSE, FALSE, sizeof(Culprit));
    Inquiry inquiry = {kernel,     prover,
                       tactic,     goal,
                       verdict,    attempt.counterexample,
                       &situation, .culprits = culprits};
    find_cause(&inquiry);
    Explanation explanation = {0};
    if (points_into_text(culprits)) {
        explanation.cause = inquiry.cause;
        explanation.culprits = kernel_copy(kernel, culprits->data, culprits->len, sizeof(Culprit));
        explanation.culprit_count = culprits->len;
    }
    if (has_table(goal, verdict)) {
        tabulate(&inquiry, &explanation);
    }
    return explanation;
}
