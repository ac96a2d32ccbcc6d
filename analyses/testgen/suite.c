/* The making of a suite, stage by stage. */
#include "analyses/testgen/workshop.h"

const char *step_role_name(StepRole role)
{
    static const char *const names[] = {
        [ROLE_PREAMBLE] = "preamble",
        [ROLE_BODY] = "body",
        [ROLE_IDENTIFICATION] = "identification",
        [ROLE_POSTAMBLE] = "postamble",
    };
    return names[role];
}

bool result_carries(const TargetResult *result, const char *requirement)
{
    for (size_t i = 0; i < result->requirements.count; i++) {
        if (g_str_equal(result->requirements.items[i], requirement)) {
            return true;
        }
    }
    return false;
}

void workshop_allow(const Workshop *workshop, size_t count)
{
    *workshop->prover->budget =
        budget_for_seconds(workshop->campaign->seconds * (double)CLAMP(count, 1, 1000));
}

const Term *workshop_demand(const Workshop *workshop, Claim claim)
{
    const Term *formula = result_at(workshop, claim.target)->target->formula;
    return claim.wish ? term_binary(workshop->prover->kernel, TERM_AND, formula, claim.wish)
                      : formula;
}

static void add_results(Workshop *workshop, Targets targets)
{
    for (const Target *target = targets.items; target < targets.items + targets.count; target++) {
        TargetResult result = {
            .name = target->name,
            .operation = target->operation,
            .predicate = target->predicate,
            .requirements = target->requirements,
            .target = target,
            .flaw = FLAW_REPLAY,
        };
        g_array_append_val(workshop->results, result);
    }
}

static bool list_targets(Workshop *workshop, Diagnostics *diagnostics)
{
    const Campaign *campaign = workshop->campaign;
    Suite *suite = workshop->suite;
    Indices tested = campaign->tested;
    Targets *all = kernel_allocate(workshop->prover->kernel, tested.count, sizeof *all);
    const char **names = kernel_allocate(workshop->prover->kernel, tested.count, sizeof *names);
    for (size_t i = 0; i < tested.count; i++) {
        const Operation *operation = suite->machine->operations[tested.items[i]];
        names[i] = operation->name;
        campaign->progress("operations to divide", i, tested.count);
        workshop_allow(workshop, 1);
        all[i] = targets_of(workshop->prover, operation, campaign->coverage, diagnostics);
        if (diagnostics_error_count(diagnostics) > 0) {
            return false;
        }
        add_results(workshop, all[i]);
    }
    suite->tested = (Names){names, tested.count};
    suite->operations.items = all;
    suite->operations.count = tested.count;
    suite->requirements = requirements_of(workshop->prover, suite->machine, diagnostics);
    return true;
}

/* A test cannot give an initialisation its inputs, so it says what state they lead to. */
static const Belief *initial_states(const Workshop *workshop)
{
    const Belief *belief = NULL;
    if (!workshop->campaign->scouting.start &&
        workshop->suite->machine->operations[0]->inputs.count == 0) {
        Moves moves;
        simulator_moves(workshop->simulator, NULL, (Invocation){0}, &moves);
        for (size_t i = 0; i < moves.count; i++) {
            belief = belief_with(workshop->simulator, belief, moves.items[i].state);
        }
    }
    return belief;
}

const Suite *suite_generate(Prover *prover, const Campaign *campaign, Diagnostics *diagnostics)
{
    const Machine *machine = campaign->scouting.machine;
    Suite *suite = kernel_copy(prover->kernel, &(Suite){.machine = machine}, 1, sizeof *suite);
    g_autoptr(GArray) results = g_array_new(FALSE, FALSE, sizeof(TargetResult));
    Workshop workshop = {prover, campaign, .results = results, .suite = suite};
    workshop_allow(&workshop, 1);
    ScoutSetup scouting = campaign->scouting;
    scouting.seconds = campaign->seconds;
    scouting.progress = campaign->progress;
    g_autoptr(Scout) scout = scout_new(prover, &scouting, diagnostics);
    if (!scout || !list_targets(&workshop, diagnostics)) {
        return NULL;
    }
    suite->fixings = scout_fixings(scout);
    g_autoptr(Simulator) simulator = simulator_new(prover->kernel, machine, suite->fixings);
    if (!simulator) {
        diagnostics_error(diagnostics, machine->state.place,
                          "the constants of %s cannot be evaluated; --let gives them values",
                          machine->state.name);
        return NULL;
    }
    workshop.scout = scout;
    workshop.simulator = simulator;
    workshop.root = initial_states(&workshop);
    workshop.drafts = g_ptr_array_new_with_free_func((GDestroyNotify)draft_discard);
    bodies_reach(&workshop);
    bodies_identify(&workshop);
    tests_assemble(&workshop);
    g_ptr_array_unref(workshop.drafts);
    return suite;
}
