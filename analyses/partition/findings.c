#include "analyses/partition/findings.h"

#include "analyses/obligation.h"
#include "machine/variables.h"
#include "tactics/prune.h"
#include "tactics/vacuity.h"

enum { STEPS_FOR_A_QUICK_PROOF = 20000, STEPS_FOR_A_QUICK_SEARCH = 300000 };

/* One hard step must leave time for the others, and for a counterexample. */
enum { SHARES = 5 };

Finding finding_open(Kernel *kernel, const Operation *operation, const char *stem, GoalKind kind,
                     Terms variables, const Term *claim)
{
    variables = variables_union(kernel, operation->generics, variables);
    Conjecture goal = {
        .name = goal_name(kernel, stem, kind),
        .place = operation->place,
        .formula = term_bind(kernel, TERM_FORALL, variables, claim),
        .variables = variables,
        .kind = kind,
        .operation = operation,
    };
    return (Finding){.goal = goal, .attempt.reason = "no proof or counterexample was found"};
}

/* `theorem` is ⊢ claim, or NULL. */
static bool settle_by_proof(Kernel *kernel, Finding *finding, const Theorem *theorem)
{
    const Verdict *verdict = prune_to_verdict(
        kernel, finding->goal.formula, derive_forall(kernel, finding->goal.variables, theorem));
    if (verdict) {
        finding->attempt = (Attempt){.verdict = verdict, .by = "partition"};
    }
    return verdict != NULL;
}

static bool settle_by_search(const Prover *prover, Finding *finding, Sequent doubt, uint64_t steps)
{
    Budget part = budget_part(prover->budget, steps);
    Prover own = *prover;
    own.budget = &part;
    own.conjecture = &finding->goal;
    const Counterexample *found =
        finding->goal.formula ? counterexample_find(&own, doubt, (Names){0}) : NULL;
    if (found) {
        finding->attempt =
            (Attempt){.verdict = found->verdict, .counterexample = found, .by = found->finder};
    }
    return found != NULL;
}

const Theorem *climb_search(Climb *climb, Terms assumptions, Terms conclusions)
{
    Prover prover = *climb->prover;
    Sequent goal = sequent_of(climb->kernel, assumptions, conclusions);
    uint64_t steps =
        climb->effort == EFFORT_ALONE ? STEPS_FOR_A_QUICK_PROOF : prover.budget->steps / SHARES;
    const Theorem *theorem =
        auto_within(&prover, goal, (AutoOptions){.effort = EFFORT_ALONE}, STEPS_FOR_A_QUICK_PROOF);
    if (!theorem && climb->effort != EFFORT_ALONE) {
        theorem = auto_within(&prover, goal, (AutoOptions){.effort = climb->effort}, steps);
    }
    climb->doubt = theorem ? climb->doubt : goal;
    return theorem;
}

void finding_settle(Prover *prover, Finding *finding, Proof *proof, void *context)
{
    Prover own = *prover;
    own.conjecture = &finding->goal;
    for (Effort effort = EFFORT_ALONE; effort <= EFFORT_TRUSTED && !budget_is_spent(own.budget);
         effort++) {
        Climb climb = {&own, own.kernel, effort, {0}};
        if (settle_by_proof(own.kernel, finding, proof(&climb, context))) {
            const Verdict *contradiction = vacuity_find(&own, finding->attempt.verdict);
            finding->attempt = contradiction ? vacuity_attempt(contradiction) : finding->attempt;
            return;
        }
        uint64_t left = own.budget->steps;
        uint64_t steps = effort == EFFORT_TRUSTED ? left
                         : effort == EFFORT_ALONE ? MIN(left / 2, STEPS_FOR_A_QUICK_SEARCH)
                                                  : left / 2;
        if (settle_by_search(&own, finding, climb.doubt, steps)) {
            return;
        }
    }
}

/* `theorem` is predicate ⊢, or predicate, other ⊢. */
static Finding deny(Kernel *kernel, const Partition *partition, const TestClass *leaf,
                    GoalKind kind, const Term *denied, const Theorem *theorem)
{
    const Term *claim = term_unary(kernel, TERM_NOT, denied);
    Finding finding = finding_open(kernel, partition->operation, leaf->name, kind,
                                   operation_variables(kernel, partition->operation), claim);
    settle_by_proof(kernel, &finding,
                    rule_connective(kernel, consequent(claim), THEOREMS(theorem)));
    return finding;
}

Finding partition_emptiness(Prover *prover, const Partition *partition, const TestClass *leaf)
{
    return deny(prover->kernel, partition, leaf, GOAL_EMPTY, leaf->predicate, leaf->emptiness);
}

Finding partition_exclusion(Prover *prover, const Partition *partition, const TestClass *leaf)
{
    Kernel *kernel = prover->kernel;
    const Term *both =
        term_binary(kernel, TERM_AND, leaf->predicate, partition->operation->precondition);
    return deny(kernel, partition, leaf, GOAL_OUTSIDE, both,
                rule_connective(kernel, antecedent(both), THEOREMS(leaf->exclusion)));
}
