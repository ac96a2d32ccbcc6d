#include "analyses/obligations/simulation.h"

#include "machine/variables.h"

typedef LIST(Terms) VariableLists;

#define VARIABLES(...) LIST_OF(VariableLists, Terms, __VA_ARGS__)

static Terms all_of(Kernel *kernel, VariableLists lists)
{
    Terms all = {0};
    for (size_t i = 0; i < lists.count; i++) {
        all = variables_union(kernel, all, lists.items[i]);
    }
    return all;
}

/* The parts that a refinement does not have are true, and would only clutter its goals. */
static Terms without_truths(Kernel *kernel, Terms formulas)
{
    const Term **kept = kernel_allocate(kernel, formulas.count, sizeof *kept);
    size_t count = 0;
    for (size_t i = 0; i < formulas.count; i++) {
        if (formulas.items[i] != term_truth(kernel, true)) {
            kept[count++] = formulas.items[i];
        }
    }
    return (Terms){kept, count};
}

static const Term *conjunction(Kernel *kernel, Terms formulas)
{
    return term_join(kernel, TERM_AND, without_truths(kernel, formulas));
}

static const Term *exists(Kernel *kernel, VariableLists variables, Terms conjuncts)
{
    return term_bind(kernel, TERM_EXISTS, all_of(kernel, variables),
                     conjunction(kernel, conjuncts));
}

static void add_goal(const Simulation *simulation, GoalKind kind, VariableLists variables,
                     Terms hypotheses, const Term *conclusion)
{
    Kernel *kernel = simulation->obligations.kernel;
    Conjecture goal = simulation->goal;
    goal.kind = kind;
    goal.variables = variables_union(kernel, goal.variables, all_of(kernel, variables));
    obligations_add(simulation->obligations, goal, without_truths(kernel, hypotheses), conclusion);
}

/* A ∧ R, and A′ ∧ R′. The retrieve relation need not include the invariants. */
static const Term *retrieved(const Simulation *simulation, bool after)
{
    Kernel *kernel = simulation->obligations.kernel;
    const Term *related =
        term_binary(kernel, TERM_AND, simulation->abstract->predicate, simulation->state.relation);
    Terms both =
        variables_union(kernel, simulation->abstract->variables, simulation->concrete->variables);
    return after ? machine_rename(kernel, related, both, machine_after(kernel, both)) : related;
}

static void add_forward_initial(const Simulation *simulation, Pair pair)
{
    Kernel *kernel = simulation->obligations.kernel;
    const Constraint *concrete = simulation->concrete;
    add_goal(simulation, GOAL_INITIAL,
             VARIABLES(concrete->variables, pair.abstract->inputs, pair.concrete->inputs,
                       pair.concrete->outputs),
             TERMS(concrete->predicate, simulation->inputs.relation, pair.concrete->effect),
             exists(kernel, VARIABLES(simulation->state.abstract, simulation->outputs.abstract),
                    TERMS(simulation->abstract->predicate, pair.abstract->effect,
                          simulation->state.relation, simulation->outputs.relation)));
}

static void add_forward_step(const Simulation *simulation, Pair pair)
{
    Kernel *kernel = simulation->obligations.kernel;
    const Constraint *abstract = simulation->abstract;
    const Constraint *concrete = simulation->concrete;
    Terms before = all_of(kernel, VARIABLES(abstract->variables, concrete->variables,
                                            pair.abstract->inputs, pair.concrete->inputs));
    const Term *promised =
        conjunction(kernel, TERMS(abstract->predicate, simulation->state.relation,
                                  simulation->inputs.relation, pair.abstract->precondition));
    add_goal(simulation, GOAL_APPLICABLE, VARIABLES(before), TERMS(concrete->predicate, promised),
             pair.concrete->precondition);

    const Term *matched = exists(
        kernel,
        VARIABLES(machine_after(kernel, simulation->state.abstract), simulation->outputs.abstract),
        TERMS(retrieved(simulation, true), simulation->outputs.relation, pair.abstract->effect));
    add_goal(simulation, GOAL_CORRECT,
             VARIABLES(before, machine_after(kernel, concrete->variables), pair.concrete->outputs),
             TERMS(concrete->predicate, promised, pair.concrete->effect), matched);
}

/* That the concrete inputs stand for some abstract ones: no others are ever given. */
static const Term *meaningful_inputs(const Simulation *simulation)
{
    return exists(simulation->obligations.kernel, VARIABLES(simulation->inputs.abstract),
                  TERMS(simulation->inputs.relation));
}

static void add_backward_initial(const Simulation *simulation, Pair pair)
{
    Kernel *kernel = simulation->obligations.kernel;
    const Constraint *concrete = simulation->concrete;
    add_goal(simulation, GOAL_INITIAL,
             VARIABLES(simulation->abstract->variables, concrete->variables, pair.concrete->inputs,
                       pair.abstract->outputs, pair.concrete->outputs),
             TERMS(concrete->predicate, meaningful_inputs(simulation), pair.concrete->effect,
                   retrieved(simulation, false), simulation->outputs.relation),
             exists(kernel, VARIABLES(simulation->inputs.abstract),
                    TERMS(simulation->inputs.relation, pair.abstract->effect)));
}

static void add_backward_step(const Simulation *simulation, Pair pair)
{
    Kernel *kernel = simulation->obligations.kernel;
    const Constraint *concrete = simulation->concrete;
    Terms before = variables_union(kernel, concrete->variables, pair.concrete->inputs);
    Terms hidden = variables_union(kernel, simulation->state.abstract, simulation->inputs.abstract);
    const Term *related =
        conjunction(kernel, TERMS(retrieved(simulation, false), simulation->inputs.relation));
    const Term *always =
        term_bind(kernel, TERM_FORALL, hidden,
                  term_binary(kernel, TERM_IMPLIES, related, pair.abstract->precondition));
    const Term *promised = conjunction(kernel, TERMS(meaningful_inputs(simulation), always));
    add_goal(simulation, GOAL_APPLICABLE, VARIABLES(before), TERMS(concrete->predicate, promised),
             pair.concrete->precondition);

    add_goal(simulation, GOAL_CORRECT,
             VARIABLES(before, machine_after(kernel, simulation->abstract->variables),
                       machine_after(kernel, concrete->variables), pair.abstract->outputs,
                       pair.concrete->outputs),
             TERMS(concrete->predicate, promised, pair.concrete->effect,
                   retrieved(simulation, true), simulation->outputs.relation),
             exists(kernel, VARIABLES(hidden), TERMS(related, pair.abstract->effect)));
}

/* Without this, a relation that is false would make the other goals hold. */
static void add_inputs_represented(const Simulation *simulation, const Operation *abstract)
{
    Kernel *kernel = simulation->obligations.kernel;
    const Term *accepted = abstract->precondition;
    if (abstract->initialises) {
        accepted = exists(kernel, VARIABLES(abstract->outputs), TERMS(abstract->effect));
    }
    add_goal(
        simulation, GOAL_INPUTS, VARIABLES(simulation->abstract->variables, abstract->inputs),
        TERMS(accepted),
        exists(kernel, VARIABLES(simulation->inputs.concrete), TERMS(simulation->inputs.relation)));
}

/* Likewise for the outputs, which only backward simulation assumes to be related. */
static void add_outputs_meaningful(const Simulation *simulation, const Operation *concrete)
{
    Kernel *kernel = simulation->obligations.kernel;
    Terms state = simulation->concrete->variables;
    Terms after = concrete->initialises ? (Terms){0} : machine_after(kernel, state);
    add_goal(simulation, GOAL_OUTPUTS, VARIABLES(state, concrete->inputs, after, concrete->outputs),
             TERMS(concrete->effect),
             exists(kernel, VARIABLES(simulation->outputs.abstract),
                    TERMS(simulation->outputs.relation)));
}

/* Where `correct` may choose the abstract values, there must be only one choice. */
static void add_unambiguous(const Simulation *simulation, Link link, Terms concrete)
{
    Kernel *kernel = simulation->obligations.kernel;
    size_t count = link.abstract.count;
    if (count == 0) {
        return;
    }
    const Term **others = kernel_allocate(kernel, count, sizeof *others);
    for (size_t i = 0; i < count; i++) {
        const Term *variable = link.abstract.items[i];
        g_autofree char *name = g_strconcat(variable->name, "₂", NULL);
        others[i] = term_variable(kernel, name, variable->type);
    }
    Terms second = {others, count};
    add_goal(simulation, GOAL_UNAMBIGUOUS, VARIABLES(concrete, link.abstract, second),
             TERMS(link.relation, machine_rename(kernel, link.relation, link.abstract, second)),
             formula_equations(kernel, link.abstract, second));
}

static bool differs(Link link)
{
    return link.abstract.count + link.concrete.count > 0;
}

void simulation_of_pair(const Simulation *simulation, Pair pair)
{
    if (pair.concrete->initialises) {
        (simulation->backward ? add_backward_initial : add_forward_initial)(simulation, pair);
    } else {
        (simulation->backward ? add_backward_step : add_forward_step)(simulation, pair);
    }
    if (differs(simulation->inputs)) {
        add_inputs_represented(simulation, pair.abstract);
    }
    if (!simulation->backward) {
        add_unambiguous(simulation, simulation->outputs, pair.concrete->outputs);
        return;
    }
    if (differs(simulation->outputs)) {
        add_outputs_meaningful(simulation, pair.concrete);
    }
    add_unambiguous(simulation, simulation->inputs, pair.concrete->inputs);
}

void simulation_of_finalisation(const Simulation *simulation, const Term *abstract,
                                const Term *concrete, Terms globals)
{
    Kernel *kernel = simulation->obligations.kernel;
    const Constraint *state = simulation->concrete;
    const Term *related = retrieved(simulation, false);
    if (simulation->backward) {
        add_goal(simulation, GOAL_FINAL, VARIABLES(state->variables, globals),
                 TERMS(state->predicate, concrete),
                 exists(kernel, VARIABLES(simulation->state.abstract), TERMS(related, abstract)));
    } else {
        add_goal(simulation, GOAL_FINAL,
                 VARIABLES(simulation->abstract->variables, state->variables, globals),
                 TERMS(state->predicate, related, concrete), abstract);
    }
}
