/* Which obligations a B machine and its operations have, and the simpler ones among them. */
#include "analyses/b.h"

#include "analyses/health.h"
#include "analyses/obligations/b/domains.h"
#include "analyses/obligations/b/overflow.h"
#include "analyses/obligations/b/refinement.h"
#include "analyses/obligations/b/statement.h"
#include "analyses/obligations/b/values.h"
#include "machine/variables.h"

#include <string.h>

/* A refinement has the one in the place of the other. */
static const GoalKinds KEEPING_KINDS = 1U << GOAL_INVARIANT | 1U << GOAL_REFINES;

static void add_assertions(Obligations obligations, const Machine *machine)
{
    g_auto(Statement) statement = statement_about(obligations, machine, GOAL_ASSERTIONS);
    statement_assume_invariants(&statement, machine);
    Course *end = statement.course;
    for (size_t i = 0; i < machine->assertions.count; i++) {
        Provision assertion = machine->assertions.items[i];
        Claim claim = {CLAIM_ASSERTION, assertion.formula, .place = assertion.place};
        end = statement_claim(&statement, end, claim);
        end = course_assume(obligations.kernel, end, (Terms){0}, assertion.formula);
    }
    statement_conclude_claims(&statement);
}

static void add_parameters(Obligations obligations, const Machine *machine)
{
    g_auto(Statement) statement = statement_about(obligations, machine, GOAL_PARAMETERS);
    statement.goal.variables = (Terms){0};
    Course *end = statement.course;
    for (size_t i = 0; i < machine->demands.count; i++) {
        Provision demand = machine->demands.items[i];
        Claim claim = {CLAIM_PRECONDITION, demand.formula, .place = demand.place};
        end = statement_claim(&statement, end, claim);
    }
    statement_conclude_claims(&statement);
}

/* No goal is about the operations of a seen machine, which could break such a conjunct. */
static void warn_of_seen(Obligations obligations, const Machine *machine, Provisions conjuncts)
{
    for (size_t i = 0; machine->seen.count > 0 && i < conjuncts.count; i++) {
        Provision conjunct = conjuncts.items[i];
        Terms all = term_variables(obligations.kernel, TERMS(conjunct.formula));
        Terms own = terms_without(obligations.kernel, all, machine->seen);
        const Term *seen = variables_first_outside(all, own);
        if (seen && (own.count > 0 || strcmp(conjunct.owner, machine->state.name) == 0)) {
            diagnostics_warning(obligations.diagnostics, conjunct.place,
                                "no goal shows that this still holds when another machine changes "
                                "`%s`: prove a machine that includes both",
                                seen->name);
        }
    }
}

/* The first step in the machine's own text that reads a seen variable, or NULL. */
static const Action *reader_of_seen(const Machine *machine, const Action *action)
{
    bool reads = action->condition && variables_occur(machine->seen, action->condition);
    for (size_t i = 0; i < action->values.count; i++) {
        reads |= variables_occur(machine->seen, action->values.items[i]);
    }
    const Action *found =
        reads && strcmp(action->place.file, machine->state.place.file) == 0 ? action : NULL;
    for (size_t i = 0; !found && i < action->count; i++) {
        found = reader_of_seen(machine, action->parts[i]);
    }
    return found;
}

static void warn_of_all_seen(Obligations obligations, const Machine *machine)
{
    warn_of_seen(obligations, machine, machine->invariant);
    warn_of_seen(obligations, machine, machine->gluing);
    const Action *reader = reader_of_seen(machine, machine->operations[0]->body);
    if (reader) {
        diagnostics_warning(obligations.diagnostics, reader->place,
                            "the goals take the seen variables here to have their initial values");
    }
}

void b_machine_obligations(Obligations obligations, const Machine *machine, GoalKinds kinds)
{
    if (goal_kinds_have(kinds, GOAL_PARAMETERS) && machine->demands.count > 0) {
        add_parameters(obligations, machine);
    }
    if (goal_kinds_have(kinds, GOAL_VALUES)) {
        b_values_obligation(obligations, machine);
    }
    if (goal_kinds_have(kinds, GOAL_DOMAIN)) {
        b_machine_domain(obligations, machine);
    }
    if (goal_kinds_have(kinds, GOAL_ASSERTIONS) && machine->assertions.count > 0) {
        add_assertions(obligations, machine);
    }
    if (kinds & KEEPING_KINDS) {
        warn_of_all_seen(obligations, machine);
        for (size_t i = 0; i < machine->local_count; i++) {
            b_local_obligation(obligations, &machine->local_operations[i]);
        }
    }
}

/* Where its precondition holds, the operation establishes `results`. */
static void conclude_results(Statement *statement, Provisions results)
{
    const Operation *operation = statement->goal.operation;
    statement_assume(statement, operation->precondition);
    statement->course = statement_run(statement);
    g_autoptr(GPtrArray) ends = course_ends(statement->course);
    for (guint i = 0; i < ends->len; i++) {
        statement_claim_all(statement, ends->pdata[i], results);
    }
    statement_conclude_claims(statement);
}

/* Calls are inlined, so the conjuncts of included machines are proved again and not taken on trust.
 */
static void add_invariant(Obligations obligations, const Operation *operation)
{
    g_auto(Statement) statement = statement_for(obligations, operation, GOAL_INVARIANT);
    statement_assume_assertions(&statement);
    conclude_results(&statement, operation->machine->invariant);
}

void b_inductive_obligation(Obligations obligations, const Operation *operation,
                            const Term *invariant)
{
    g_auto(Statement) statement = statement_for(obligations, operation, GOAL_INDUCTIVE);
    statement_assume_assertions(&statement);
    if (!operation->initialises) {
        statement_assume(&statement, invariant);
    }
    Provision wanted = {.formula = invariant, .place = operation->place};
    conclude_results(&statement, (Provisions){&wanted, 1});
}

static void add_satisfiable(Obligations obligations, const Operation *operation)
{
    Kernel *kernel = obligations.kernel;
    g_auto(Statement) statement = statement_for(obligations, operation, GOAL_SATISFIABLE);
    statement_assume_abstract(&statement);
    statement_assume(&statement, operation->precondition);
    statement.course = statement_run(&statement);
    const Term *finishes = course_relation(kernel, statement.course, (Terms){0}, (Terms){0});
    statement_conclude(&statement, term_unary(kernel, TERM_NOT, finishes));
}

/* For `exists` and `total`. */
static void add_enabled(Obligations obligations, const Operation *operation, GoalKind kind)
{
    g_auto(Statement) statement = statement_for(obligations, operation, kind);
    statement_assume(&statement, operation->declared_inputs);
    statement_conclude(&statement, operation->guard);
}

/* As in Z. */
static void add_deterministic(Obligations obligations, const Operation *operation)
{
    guint count = obligations.goals->len;
    health_obligations(obligations, b_standing_alone(obligations.kernel, operation),
                       1U << GOAL_DETERMINISTIC);
    if (obligations.goals->len > count) {
        g_array_index(obligations.goals, Conjecture, count).operation = operation;
    }
}

static void add_health(Obligations obligations, const Operation *operation, GoalKinds kinds)
{
    if (operation->initialises) {
        if (goal_kinds_have(kinds, GOAL_EXISTS)) {
            add_enabled(obligations, operation, GOAL_EXISTS);
        }
        return;
    }
    if (goal_kinds_have(kinds, GOAL_SATISFIABLE)) {
        add_satisfiable(obligations, operation);
    }
    if (goal_kinds_have(kinds, GOAL_TOTAL)) {
        add_enabled(obligations, operation, GOAL_TOTAL);
    }
    if (goal_kinds_have(kinds, GOAL_DETERMINISTIC)) {
        add_deterministic(obligations, operation);
    }
}

void b_operation_obligations(Obligations obligations, const Operation *operation, GoalKinds kinds)
{
    bool refines = operation->machine->abstraction;
    if (operation->effect) {
        add_health(obligations, operation, kinds);
    } else if (!operation->initialises && (kinds & (1U << GOAL_TOTAL | 1U << GOAL_DETERMINISTIC))) {
        diagnostics_warning(obligations.diagnostics, operation->place,
                            "%s %s, so that it is total or deterministic cannot be stated",
                            operation->name, operation_lack(operation));
    }
    if (refines && (kinds & KEEPING_KINDS)) {
        b_refinement_obligation(obligations, operation);
    } else if (goal_kinds_have(kinds, GOAL_INVARIANT)) {
        add_invariant(obligations, operation);
    }
    if (goal_kinds_have(kinds, GOAL_OVERFLOW) && operation->machine->is_implementation) {
        b_overflow_obligation(obligations, operation);
    }
    if (goal_kinds_have(kinds, GOAL_DOMAIN)) {
        b_operation_domain(obligations, operation);
    }
}
