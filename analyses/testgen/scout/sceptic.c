/* Proofs that no run has a mission's step.
 *
 * The search for a stronger invariant is Houdini's, done lazily: it takes the guesses that a proof
 * of the claim uses, then those that the proofs of their preservation use, and starts again without
 * any guess that is not preserved. Only the kernel's proofs of the stated goals count. */
#include "analyses/obligation.h"
#include "analyses/testgen/scout/private.h"
#include "machine/variables.h"
#include "solvers/derive.h"
#include "tactics/auto.h"

enum {
    BYTES_FOR_A_QUESTION = 1 << 28,
    STEPS_ALONE = 60000,
    STEPS_WITH_HINTS = 300000,
    STEPS_FOR_A_GOAL = 2000000,
    STEPS_FOR_ALL_GUESSES = 12000000,
};

struct Sceptic {
    const World *world;
    Budget budget;
    GHashTable *dropped; /* the guesses that were not shown to be preserved */
};

Sceptic *sceptic_new(const World *world)
{
    Sceptic *sceptic = g_new(Sceptic, 1);
    *sceptic =
        (Sceptic){world, world_budget(world, STEPS_FOR_ALL_GUESSES), g_hash_table_new(NULL, NULL)};
    return sceptic;
}

void sceptic_free(Sceptic *sceptic)
{
    g_hash_table_unref(sceptic->dropped);
    g_free(sceptic);
}

static const Theorem *prove_in(Prover prover, Kernel *store, Sequent goal, Budget *budget)
{
    Conjecture stand_in = {.name = "unreachable", .formula = term_truth(store, true)};
    bool may_ask = budget->steps > STEPS_ALONE;
    prover.kernel = store;
    prover.budget = budget;
    prover.normal_forms = NULL;
    prover.conjecture = &stand_in;
    const Theorem *proof =
        auto_within(&prover, goal, (AutoOptions){.effort = EFFORT_ALONE}, STEPS_ALONE);
    if (proof || !may_ask) {
        return proof;
    }
    return auto_prove(&prover, goal, (AutoOptions){.effort = EFFORT_HINTED});
}

/* Goals. */

/* Most attempts fail, so one is first made in a store that is then dropped. */
static const Theorem *prove(const World *world, Sequent goal, uint64_t steps)
{
    Budget budget = world_budget(world, steps);
    Kernel *store = kernel_child(world->kernel, BYTES_FOR_A_QUESTION);
    bool is_provable = prove_in(*world->prover, store, goal, &budget);
    kernel_free(store);
    budget = world_budget(world, 2 * steps);
    return is_provable ? prove_in(*world->prover, world->kernel, goal, &budget) : NULL;
}

/* `proof` may be NULL. */
static bool settle(Kernel *kernel, Finding *finding, const Theorem *proof)
{
    const Verdict *verdict = proof ? verdict_proved(kernel, finding->goal.formula, proof) : NULL;
    finding->attempt = (Attempt){.verdict = verdict, .by = "auto"};
    return verdict != NULL;
}

static Arrival unreachable_by(Kernel *kernel, const Term *strengthening, const GArray *proofs)
{
    return (Arrival){
        ARRIVAL_UNREACHABLE,
        .strengthening = strengthening,
        .proofs = {kernel_copy(kernel, proofs->data, proofs->len, sizeof(Finding)), proofs->len},
    };
}

/* `strengthening` may be NULL. Each goal has `steps`. */
static bool refute(const World *world, const Mission *mission, const Term *strengthening,
                   uint64_t steps)
{
    bool has_start = world->beginning != world->machine->operations[0];
    Machine machine =
        has_start ? machine_begun_in(world->kernel, world->machine, world->beginning->effect)
                  : *world->machine;
    g_autoptr(GArray) proofs =
        unreachability_goals(world->prover, &machine, mission->objective, strengthening);
    bool is_proved = proofs != NULL;
    for (guint i = 0; is_proved && i < proofs->len; i++) {
        Finding *finding = &g_array_index(proofs, Finding, i);
        const Term *formula = finding->goal.formula;
        is_proved = formula && settle(world->kernel, finding,
                                      prove(world, SEQUENT(consequent(formula)), steps));
    }
    if (is_proved && strengthening && has_start) {
        goal_add_condition(world->kernel, &g_array_index(proofs, Finding, 1).goal, "--start");
    }
    if (is_proved) {
        *mission->arrival = unreachable_by(world->kernel, strengthening, proofs);
    }
    return is_proved;
}

/* formula ⊢ weaker, where `formula` states each conjunct of that. */
static const Theorem *weaken(Kernel *kernel, const Term *formula, const Term *weaker)
{
    if (weaker->kind == TERM_AND) {
        const Theorem *left = weaken(kernel, formula, weaker->operands[0]);
        return derive_conjunction(kernel, left, weaken(kernel, formula, weaker->operands[1]));
    }
    return weaker->kind == TERM_TRUE ? derive_truth(kernel)
                                     : derive_stated(kernel, formula, weaker);
}

/* The goal has the whole invariant, as an audit will state it, but the proof uses only `unbroken`.
 */
static void refute_from_part(const World *world, const Mission *mission, const Term *unbroken)
{
    Kernel *kernel = world->kernel;
    const Term *step =
        objective_step(world->prover, world->machine->state.predicate, mission->objective);
    const Term *weaker = objective_step(world->prover, unbroken, mission->objective);
    const Theorem *proof =
        step && weaker ? prove(world, SEQUENT(antecedent(weaker)), STEPS_ALONE) : NULL;
    if (!proof) {
        return;
    }
    proof = rule_cut(kernel, weaker, weaken(kernel, step, weaker), proof);
    proof =
        rule_connective(kernel, consequent(term_unary(kernel, TERM_NOT, step)), THEOREMS(proof));
    g_autoptr(GArray) proofs =
        unreachability_goals(world->prover, world->machine, mission->objective, NULL);
    Finding *emptiness = &g_array_index(proofs, Finding, 0);
    if (settle(kernel, emptiness, derive_forall(kernel, emptiness->goal.variables, proof))) {
        *mission->arrival = unreachable_by(kernel, NULL, proofs);
    }
}

void sceptic_refute(Sceptic *sceptic, const Mission *mission, const Term *unbroken)
{
    if (unbroken == sceptic->world->machine->state.predicate) {
        refute(sceptic->world, mission, NULL, STEPS_ALONE);
    } else {
        refute_from_part(sceptic->world, mission, unbroken);
    }
}

static bool refute_by(const World *world, const Mission *mission, const Term *strengthening)
{
    return strengthening && refute(world, mission, strengthening, STEPS_FOR_A_GOAL);
}

/* Choosing among guesses. */

/* Whether `formula` is shown to contradict the guesses. Those that the proof uses join `needed`. */
static bool contradicts(Sceptic *sceptic, const Term *formula, Terms guesses, GPtrArray *needed)
{
    if (!formula) {
        return false;
    }
    g_autofree Literal *literals = g_new(Literal, guesses.count + 1);
    for (size_t i = 0; i < guesses.count; i++) {
        literals[i] = antecedent(guesses.items[i]);
    }
    literals[guesses.count] = antecedent(formula);
    Budget budget = budget_part(&sceptic->budget, STEPS_WITH_HINTS);
    Kernel *store = kernel_child(sceptic->world->kernel, BYTES_FOR_A_QUESTION);
    const Theorem *proof =
        prove_in(*sceptic->world->prover, store, (Sequent){literals, guesses.count + 1}, &budget);
    Sequent used = proof ? theorem_sequent(proof) : (Sequent){0};
    for (size_t i = 0; i < used.count; i++) {
        const Term *guess = used.items[i].formula;
        if (terms_have(guesses, guess) && !g_ptr_array_find(needed, guess, NULL)) {
            g_ptr_array_add(needed, (void *)guess);
        }
    }
    kernel_free(store);
    return proof != NULL;
}

/* An operation with a loop has no effect, and is left to the proof of its goal. */
static bool is_preserved(Sceptic *sceptic, const Term *guess, Terms guesses, GPtrArray *needed)
{
    Kernel *kernel = sceptic->world->kernel;
    const Machine *machine = sceptic->world->machine;
    Terms state = machine->state.variables;
    const Term *broken = formula_negation(kernel, guess);
    const Term *after = machine_rename(kernel, broken, state, machine_after(kernel, state));
    for (size_t i = 0; i < machine->operation_count; i++) {
        const Operation *operation = i == 0 ? sceptic->world->beginning : machine->operations[i];
        bool may_write =
            !operation->body || variables_occur(action_frame(kernel, operation->body), guess);
        if (!operation->effect || !may_write) {
            continue;
        }
        const Term *promised = operation->body ? operation->precondition : term_truth(kernel, true);
        const Term *failure = term_join(
            kernel, TERM_AND,
            TERMS(machine->state.predicate, promised, operation->effect, i == 0 ? broken : after));
        if (!contradicts(sceptic, failure, i == 0 ? (Terms){0} : guesses, needed)) {
            return false;
        }
    }
    return true;
}

/* An inductive conjunction of guesses that rules the mission out, or NULL. */
static const Term *choose(Sceptic *sceptic, const Mission *mission, GPtrArray *guesses)
{
    const Term *step = objective_step(sceptic->world->prover,
                                      sceptic->world->machine->state.predicate, mission->objective);
    for (guint i = guesses->len; i-- > 0;) {
        if (g_hash_table_contains(sceptic->dropped, guesses->pdata[i])) {
            g_ptr_array_remove_index(guesses, i);
        }
    }
    while (guesses->len > 0 && !budget_is_spent(&sceptic->budget)) {
        g_autoptr(GPtrArray) needed = g_ptr_array_new();
        if (!contradicts(sceptic, step, terms_view(guesses), needed)) {
            return NULL;
        }
        guint next = 0;
        while (next < needed->len &&
               is_preserved(sceptic, needed->pdata[next], terms_view(guesses), needed)) {
            next++;
        }
        if (next == needed->len) {
            return term_join(sceptic->world->kernel, TERM_AND, terms_view(needed));
        }
        g_hash_table_add(sceptic->dropped, needed->pdata[next]);
        g_ptr_array_remove(guesses, needed->pdata[next]);
    }
    return NULL;
}

void sceptic_strengthen(Sceptic *sceptic, const Mission *mission, const Terrain *terrain,
                        const Term *states)
{
    sceptic->budget = world_budget(sceptic->world, sceptic->budget.steps);
    if (refute(sceptic->world, mission, NULL, STEPS_WITH_HINTS) ||
        budget_is_spent(&sceptic->budget)) {
        return;
    }
    g_autoptr(GPtrArray) guesses = guessed_invariants(sceptic->world, terrain, mission);
    if (!refute_by(sceptic->world, mission, choose(sceptic, mission, guesses)) && states &&
        !g_hash_table_contains(sceptic->dropped, states) &&
        !refute_by(sceptic->world, mission, states)) {
        g_hash_table_add(sceptic->dropped, (void *)states);
    }
}
