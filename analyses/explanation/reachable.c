/* Exploration goes first, as it is quick and may see every state. The symbolic search then finds
 * what needs large numbers or sets. */
#include "analyses/reachable.h"

#include "analyses/explore.h"
#include "analyses/symbolic.h"
#include "machine/variables.h"

enum {
    FEW_STATES = 2000,
    MOST_STATES = 200000,
    MOST_STEPS = 30,
    STEPS_TO_CHECK = 1000000,
    STEPS_FOR_OTHER_SIZES = 300000,
};

typedef struct {
    Prover *prover;
    const Machine *machine;
    Terms others;        /* the goal's variables that are no part of the state */
    const Term *failure; /* of the state and those */
} Inquiry;

/* Room for the counterexample, at least. */
static unsigned set_size_for(const Verdict *verdict)
{
    Terms sizes = model_fixings(verdict->falsifying.model)->sizes;
    unsigned size = DEFAULT_SET_SIZE;
    for (size_t i = 0; i < sizes.count; i++) {
        size = MAX(size, (unsigned)mpz_get_ui(mpq_numref(sizes.items[i]->number)));
    }
    return size;
}

/* Those of `values` that are for inputs of the goal's operation. */
static Values inputs_among(const Inquiry *inquiry, Values values)
{
    const Operation *operation = inquiry->prover->conjecture->operation;
    Terms inputs = operation ? operation->inputs : (Terms){0};
    const Term **items = kernel_allocate(inquiry->prover->kernel, inputs.count, sizeof *items);
    for (size_t i = 0; i < inputs.count; i++) {
        size_t place = terms_find(values.variables, inputs.items[i]);
        if (place == values.variables.count) {
            return (Values){0};
        }
        items[i] = values.values.items[place];
    }
    return (Values){inputs, {items, inputs.count}};
}

static Values failing_inputs(const Inquiry *inquiry, Trace trace)
{
    Budget budget = budget_for_steps(STEPS_TO_CHECK);
    g_auto(Situation) situation = trace_situation(inquiry->prover->kernel, trace, &budget);
    size_t mark = situation_mark(&situation);
    return situation_satisfy(&situation, inquiry->others, inquiry->failure)
               ? inputs_among(inquiry, situation_since(&situation, mark))
               : (Values){0};
}

static Reachability visit_states(const Inquiry *inquiry, unsigned set_size)
{
    Kernel *kernel = inquiry->prover->kernel;
    Budget budget = budget_part(inquiry->prover->budget, inquiry->prover->budget->steps / 4);
    Expedition expedition = {
        .machine = inquiry->machine,
        .set_size = set_size,
        .target = term_bind(kernel, TERM_EXISTS, inquiry->others, inquiry->failure),
        .ignores_deadlock = true,
        .ignores_invariant = true,
        .max_states = FEW_STATES,
        .budget = &budget,
    };
    Exploration exploration = explore(kernel, &expedition);
    if (exploration.limit == LIMIT_STATES && !exploration.halt && exploration.remarks.count == 0) {
        /* No choice was cut short, so it may yet come to an end. */
        expedition.max_states = MOST_STATES;
        exploration = explore(kernel, &expedition);
    }
    Discovery target = exploration.target;
    Reachability result = {.states = exploration.census.states};
    if (discovery_stands(&target) && target.trace.count > 0) {
        result.kind = REACHABLE_YES;
        result.trace = target.trace;
        result.is_confirmed =
            target.check.confirmation == CONFIRMATION_GIVEN && target.claim == CONFIRMATION_GIVEN;
        result.inputs = failing_inputs(inquiry, target.trace);
    } else if (!target.found && exploration.complete && !exploration.target_is_open &&
               result.states > 0) {
        result.kind = REACHABLE_NO;
        result.trace.fixings = exploration.fixings;
    }
    return result;
}

/* A step that changes nothing, and whose inputs are the values for which the goal fails. */
static const Operation *failing_step(const Inquiry *inquiry)
{
    Kernel *kernel = inquiry->prover->kernel;
    Terms state = inquiry->machine->state.variables;
    Terms after = machine_after(kernel, state);
    Operation *operation = kernel_allocate(kernel, 1, sizeof *operation);
    *operation = (Operation){
        .name = inquiry->prover->conjecture->name,
        .machine = inquiry->machine,
        .inputs = machine_apart(kernel, inquiry->others, variables_union(kernel, state, after)),
    };
    const Term *predicate =
        machine_rename(kernel, inquiry->failure, inquiry->others, operation->inputs);
    for (size_t i = 0; i < state.count; i++) {
        predicate = term_binary(kernel, TERM_AND, predicate,
                                term_equation(kernel, after.items[i], state.items[i]));
    }
    operation->effect = predicate;
    return operation;
}

/* Appends those of each operation, and gives false if some operation has no effect to follow. */
static bool gather_behaviours(const Inquiry *inquiry, GArray *steps)
{
    bool is_all = true;
    for (size_t i = 0; i < inquiry->machine->operation_count; i++) {
        const Operation *operation = inquiry->machine->operations[i];
        if (operation->effect && !budget_is_spent(inquiry->prover->budget)) {
            Behaviours behaviours = behaviours_of(inquiry->prover, operation);
            g_array_append_vals(steps, behaviours.items, (guint)behaviours.count);
        } else {
            is_all = false;
        }
    }
    return is_all;
}

static void follow_paths(const Inquiry *inquiry, Reachability *result)
{
    Kernel *kernel = inquiry->prover->kernel;
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Behaviour));
    bool is_all = gather_behaviours(inquiry, steps);
    const Operation *failing = failing_step(inquiry);
    if (!failing->effect) {
        return;
    }
    Behaviour last =
        behaviour_new(inquiry->prover, failing, failing->name, term_truth(kernel, true));
    g_autoptr(Walker) walker = walker_new(inquiry->prover);
    Quarry quarry = {path_start(kernel, inquiry->machine),
                     {(const Behaviour *)steps->data, steps->len},
                     &last,
                     MOST_STEPS + 1};
    Pursuit pursuit = path_search(walker, quarry);
    result->depth = is_all && pursuit.depth > 0 ? pursuit.depth - 1 : 0;
    if (pursuit.prospect == PROSPECT_IMPOSSIBLE && is_all) {
        *result = (Reachability){.kind = REACHABLE_NO};
    }
    if (pursuit.prospect != PROSPECT_POSSIBLE) {
        return;
    }
    Trace trace = pursuit.trace;
    Values others = {inquiry->others, trace.steps[--trace.count].inputs};
    Budget budget = budget_for_steps(STEPS_TO_CHECK);
    Confirmation confirmation = trace_check(kernel, trace, &budget).confirmation;
    g_auto(Situation) situation = trace_situation(kernel, trace, &budget);
    situation_set_all(&situation, others);
    if (confirmation != CONFIRMATION_REFUSED && !situation_denies(&situation, inquiry->failure)) {
        result->kind = REACHABLE_YES;
        result->trace = trace;
        result->is_confirmed =
            confirmation == CONFIRMATION_GIVEN && situation_affirms(&situation, inquiry->failure);
        result->inputs = inputs_among(inquiry, others);
    }
}

Reachability reachable_failure(Prover *prover, const Machine *machine, const Verdict *verdict)
{
    Kernel *kernel = prover->kernel;
    const Conjecture *goal = prover->conjecture;
    Inquiry inquiry = {
        prover,
        machine,
        terms_without(kernel, goal->variables, machine->state.variables),
        term_unary(kernel, TERM_NOT, term_open(kernel, goal->formula, goal->variables)),
    };
    if (!inquiry.failure) {
        return (Reachability){0};
    }
    Reachability result = visit_states(&inquiry, set_size_for(verdict));
    if (result.kind == REACHABLE_UNKNOWN) {
        follow_paths(&inquiry, &result);
    } else if (result.kind == REACHABLE_NO && result.trace.fixings.types.count > 0) {
        Budget budget = budget_part(prover->budget, STEPS_FOR_OTHER_SIZES);
        Prover brief = *prover;
        brief.budget = &budget;
        inquiry.prover = &brief;
        follow_paths(&inquiry, &result);
    }
    return result;
}
