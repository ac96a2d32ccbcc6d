/* Checks that the parts of a refinement fit together, and hands each to the rules. */
#include "analyses/refinement.h"

#include "analyses/obligations/simulation.h"
#include "machine/variables.h"
#include "notation/print.h"

/* One side of a comparison of variables. */
typedef struct {
    const char *name;
    Terms variables;
} Owner;

/* What `other` lacks of the variables of `owner`, for g_free; or NULL if it has them all. */
static char *lack(const Kernel *kernel, const char *role, Owner owner, Owner other)
{
    const Term *variable = variables_first_outside(owner.variables, other.variables);
    if (!variable) {
        return NULL;
    }
    const Term *namesake = variables_find(other.variables, variable->name);
    if (!namesake) {
        return g_strdup_printf("%s has the %s %s, which is not in %s", owner.name, role,
                               variable->name, other.name);
    }
    g_autofree char *here = print_type(kernel, variable->type, MARKUP_UNICODE);
    g_autofree char *there = print_type(kernel, namesake->type, MARKUP_UNICODE);
    return g_strdup_printf("the %s %s has the type %s in %s, but %s in %s", role, variable->name,
                           here, owner.name, there, other.name);
}

static char *difference(const Kernel *kernel, const char *role, Owner left, Owner right)
{
    char *cause = lack(kernel, role, left, right);
    return cause ? cause : lack(kernel, role, right, left);
}

static Link link_between(Kernel *kernel, Terms abstract, Terms concrete, const Term *relation)
{
    return (Link){terms_without(kernel, abstract, concrete),
                  terms_without(kernel, concrete, abstract), relation};
}

static bool relates(Kernel *kernel, Constraint relation, Terms abstract, Terms concrete)
{
    Terms own = relation.variables;
    return !variables_first_outside(own, variables_union(kernel, abstract, concrete)) &&
           variables_first_outside(own, abstract) != variables_first_outside(own, concrete);
}

/* The conjunction of those of `relations` that are for these two sets of variables. */
static Constraint relation_for(Kernel *kernel, Constraints relations, Terms abstract,
                               Terms concrete)
{
    const Term **parts = kernel_allocate(kernel, relations.count, sizeof *parts);
    size_t count = 0;
    Constraint whole = {0};
    for (size_t i = 0; i < relations.count; i++) {
        Constraint relation = relations.items[i];
        if (relates(kernel, relation, abstract, concrete)) {
            parts[count++] = relation.predicate;
            whole.generics = variables_union(kernel, whole.generics, relation.generics);
            whole.variables = variables_union(kernel, whole.variables, relation.variables);
        }
    }
    whole.predicate = term_join(kernel, TERM_AND, (Terms){parts, count});
    return whole;
}

static char *unrelated(Kernel *kernel, const char *role, Constraints relations, Owner abstract,
                       Owner concrete)
{
    Terms related =
        relation_for(kernel, relations, abstract.variables, concrete.variables).variables;
    abstract.variables = terms_without(kernel, abstract.variables, related);
    concrete.variables = terms_without(kernel, concrete.variables, related);
    return difference(kernel, role, abstract, concrete);
}

char *refinement_mismatch(Kernel *kernel, const Refinement *refinement, Pair pair)
{
    const Operation *abstract = pair.abstract;
    const Operation *concrete = pair.concrete;
    char *cause =
        unrelated(kernel, "input", refinement->inputs, (Owner){abstract->name, abstract->inputs},
                  (Owner){concrete->name, concrete->inputs});
    return cause ? cause
                 : unrelated(kernel, "output", refinement->outputs,
                             (Owner){abstract->name, abstract->outputs},
                             (Owner){concrete->name, concrete->outputs});
}

static Owner state_of(const Operation *operation)
{
    return (Owner){operation->machine->state.name, operation->machine->state.variables};
}

static bool same_state(const Operation *left, const Operation *right)
{
    Terms first = state_of(left).variables;
    Terms second = state_of(right).variables;
    return first.count == second.count && !variables_first_outside(first, second);
}

static char *retrieve_mismatch(Kernel *kernel, Constraint relation, Owner abstract, Owner concrete)
{
    Owner retrieve = {relation.name, relation.variables};
    g_autofree char *names = g_strdup_printf("%s or %s", abstract.name, concrete.name);
    Owner states = {names, variables_union(kernel, abstract.variables, concrete.variables)};
    char *cause = lack(kernel, "variable", abstract, retrieve);
    cause = cause ? cause : lack(kernel, "variable", concrete, retrieve);
    return cause ? cause : lack(kernel, "variable", retrieve, states);
}

static char *pair_mismatch(Kernel *kernel, const Refinement *refinement, Pair pair)
{
    if (pair.abstract->initialises != pair.concrete->initialises) {
        const Operation *odd = pair.abstract->initialises ? pair.abstract : pair.concrete;
        return g_strdup_printf("only %s is an initialisation", odd->name);
    }
    Pair first = refinement->pairs.items[0];
    if (!same_state(pair.abstract, first.abstract) || !same_state(pair.concrete, first.concrete)) {
        return g_strdup_printf("they go from %s to %s, but %s=%s goes from %s to %s",
                               state_of(pair.abstract).name, state_of(pair.concrete).name,
                               first.abstract->name, first.concrete->name,
                               state_of(first.abstract).name, state_of(first.concrete).name);
    }
    char *cause = retrieve_mismatch(kernel, refinement->retrieve, state_of(pair.abstract),
                                    state_of(pair.concrete));
    return cause ? cause : refinement_mismatch(kernel, refinement, pair);
}

static void report_mismatch(Obligations obligations, Place place, const char *abstract,
                            const char *concrete, const char *cause)
{
    diagnostics_error(obligations.diagnostics, place, "%s cannot be paired with %s: %s", abstract,
                      concrete, cause);
}

static void add_generics(Simulation *simulation, Terms generics)
{
    simulation->goal.variables =
        variables_union(simulation->obligations.kernel, simulation->goal.variables, generics);
}

/* Between the states of `pair`, with goals that are named and placed as the retrieve relation. */
static Simulation simulation_between(Obligations obligations, const Refinement *refinement,
                                     Pair pair)
{
    const Constraint *retrieve = &refinement->retrieve;
    const Constraint *abstract = &pair.abstract->machine->state;
    const Constraint *concrete = &pair.concrete->machine->state;
    Simulation simulation = {
        .obligations = obligations,
        .backward = refinement->backward,
        .goal = {.name = retrieve->name, .place = retrieve->place, .variables = retrieve->generics},
        .abstract = abstract,
        .concrete = concrete,
        .state = link_between(obligations.kernel, abstract->variables, concrete->variables,
                              retrieve->predicate),
    };
    add_generics(&simulation, abstract->generics);
    add_generics(&simulation, concrete->generics);
    return simulation;
}

static Link add_link(Simulation *simulation, Constraints relations, Terms abstract, Terms concrete)
{
    Kernel *kernel = simulation->obligations.kernel;
    Constraint relation = relation_for(kernel, relations, abstract, concrete);
    add_generics(simulation, relation.generics);
    return link_between(kernel, abstract, concrete, relation.predicate);
}

static char *stem_of(Pairs pairs, Pair pair)
{
    for (size_t i = 0; i < pairs.count; i++) {
        if (pairs.items[i].concrete == pair.concrete && pairs.items[i].abstract != pair.abstract) {
            return g_strdup_printf("%s/%s", pair.concrete->name, pair.abstract->name);
        }
    }
    return g_strdup(pair.concrete->name);
}

static bool add_pair(Obligations obligations, const Refinement *refinement, Pair pair)
{
    const Operation *abstract = pair.abstract;
    const Operation *concrete = pair.concrete;
    g_autofree char *cause = pair_mismatch(obligations.kernel, refinement, pair);
    if (cause) {
        report_mismatch(obligations, concrete->place, abstract->name, concrete->name, cause);
        return false;
    }
    g_autofree char *stem = stem_of(refinement->pairs, pair);
    Simulation simulation = simulation_between(obligations, refinement, pair);
    simulation.goal.name = stem;
    simulation.goal.place = concrete->place;
    simulation.goal.operation = concrete;
    simulation.goal.abstract = abstract;
    add_generics(&simulation, abstract->generics);
    add_generics(&simulation, concrete->generics);
    simulation.inputs =
        add_link(&simulation, refinement->inputs, abstract->inputs, concrete->inputs);
    simulation.outputs =
        add_link(&simulation, refinement->outputs, abstract->outputs, concrete->outputs);
    simulation_of_pair(&simulation, pair);
    return true;
}

/* A finalisation that is written as an operation says nothing by its after-state. */
static const Term *observation(Kernel *kernel, Constraint finalisation, const Constraint *state,
                               Owner *globals)
{
    Terms rest = terms_without(kernel, finalisation.variables, state->variables);
    *globals = (Owner){finalisation.name,
                       terms_without(kernel, rest, machine_after(kernel, state->variables))};
    return term_bind(kernel, TERM_EXISTS, terms_without(kernel, rest, globals->variables),
                     finalisation.predicate);
}

static void add_finalisation(Simulation simulation, Finalisation pair)
{
    Kernel *kernel = simulation.obligations.kernel;
    Owner from;
    Owner to;
    const Term *abstract = observation(kernel, pair.abstract, simulation.abstract, &from);
    const Term *concrete = observation(kernel, pair.concrete, simulation.concrete, &to);
    g_autofree char *cause = difference(kernel, "global variable", from, to);
    if (cause) {
        report_mismatch(simulation.obligations, pair.concrete.place, from.name, to.name, cause);
        return;
    }
    simulation.goal.name = pair.concrete.name;
    simulation.goal.place = pair.concrete.place;
    add_generics(&simulation, pair.abstract.generics);
    add_generics(&simulation, pair.concrete.generics);
    simulation_of_finalisation(&simulation, abstract, concrete, to.variables);
}

static bool is_repeated(Pairs pairs, size_t index)
{
    for (size_t i = 0; i < index; i++) {
        if (pairs.items[i].abstract == pairs.items[index].abstract &&
            pairs.items[i].concrete == pairs.items[index].concrete) {
            return true;
        }
    }
    return false;
}

static void report_unused(Obligations obligations, Pairs pairs, Constraint relation, bool inputs)
{
    for (size_t i = 0; i < pairs.count; i++) {
        const Operation *abstract = pairs.items[i].abstract;
        const Operation *concrete = pairs.items[i].concrete;
        if (inputs ? relates(obligations.kernel, relation, abstract->inputs, concrete->inputs)
                   : relates(obligations.kernel, relation, abstract->outputs, concrete->outputs)) {
            return;
        }
    }
    const char *role = inputs ? "input" : "output";
    diagnostics_error(obligations.diagnostics, relation.place,
                      "%s relates the %ss of no pair: each of its components must be an %s of the "
                      "pair, and some of only one side",
                      relation.name, role, role);
}

void refinement_obligations(Obligations obligations, const Refinement *refinement)
{
    Pairs pairs = refinement->pairs;
    for (size_t i = 0; i < refinement->inputs.count; i++) {
        report_unused(obligations, pairs, refinement->inputs.items[i], true);
    }
    for (size_t i = 0; i < refinement->outputs.count; i++) {
        report_unused(obligations, pairs, refinement->outputs.items[i], false);
    }
    bool fit = true;
    for (size_t i = 0; i < pairs.count; i++) {
        fit &= is_repeated(pairs, i) || add_pair(obligations, refinement, pairs.items[i]);
    }
    if (!fit) {
        return;
    }
    Simulation simulation = simulation_between(obligations, refinement, pairs.items[0]);
    for (size_t i = 0; i < refinement->finalisations.count; i++) {
        add_finalisation(simulation, refinement->finalisations.items[i]);
    }

    /* A program may end anywhere, seeing nothing. Forward, that asks nothing; backward, it stops a
     * design from escaping to states that stand for none. */
    if (refinement->backward) {
        const Term *nothing = term_truth(obligations.kernel, true);
        simulation_of_finalisation(&simulation, nothing, nothing, (Terms){0});
    }
}
