#include "analyses/obligations/b/refinement.h"

#include "analyses/obligations/b/statement.h"
#include "machine/variables.h"

/* The outcome of a test on a way through the concrete operation. */
typedef struct Turn Turn;
struct Turn {
    const Turn *earlier; /* or NULL */
    const Term *test;
    size_t branch;
};

/* One way through the concrete operation, for the abstract one to match. */
typedef struct {
    Statement *statement;
    Place place;           /* of the abstract operation */
    Terms hidden;          /* the variables that only the abstraction has */
    Terms shared;          /* those that both have, and the outputs */
    Provisions invariant;  /* of the concrete state alone */
    Provisions settled;    /* the gluing conjuncts that the abstract operation has no say in */
    Provisions gluing;     /* the others */
    Substitution concrete; /* the values at the end of that way */
    const Turn *turns;     /* the last one on it */
} Match;

/* The concrete values, and those of the hidden variables at an abstract end. */
static Substitution both_states(const Match *match, const Course *abstract)
{
    Kernel *kernel = match->statement->kernel;
    return course_update(kernel, match->concrete, match->hidden,
                         course_values(kernel, abstract->values, match->hidden));
}

/* Claims at `end` all that must hold once the abstract operation has finished too. */
static void claim_match(const Match *match, Course *end, const Course *abstract)
{
    Kernel *kernel = match->statement->kernel;
    Terms found = course_values(kernel, match->concrete, match->shared);
    Terms wanted = course_values(kernel, abstract->values, match->shared);
    end->values = both_states(match, abstract);
    for (size_t i = 0; i < match->shared.count; i++) {
        if (found.items[i] != wanted.items[i]) {
            const Term *variable = match->shared.items[i];
            Claim claim = {CLAIM_AGREEMENT, wanted.items[i], match->place, .subject = variable};
            end = course_claim(kernel, end, claim,
                               term_equation(kernel, found.items[i], wanted.items[i]));
        }
    }
    statement_claim_all(match->statement, end, match->gluing);
}

static const Term *matches(void *context, const Course *abstract)
{
    const Match *match = context;
    Course *claims = course_new(match->statement->kernel, match->concrete);
    claim_match(match, claims, abstract);
    return course_claims(match->statement->kernel, claims);
}

static const Term *some_match(const Match *match, const Course *abstract)
{
    return course_reaches(match->statement->kernel, abstract, matches, (void *)match);
}

/* Whether a step of the abstract course makes a choice that matters. */
static bool chooses(const Match *match, const Course *step)
{
    if (step->variables.count == 0) {
        return step->kind == COURSE_FORK;
    }
    const Term *rest = some_match(match, step->next);
    return !rest || !step->formula || variables_occur(step->variables, step->formula) ||
           variables_occur(step->variables, rest);
}

static Course *claim_guard(const Match *match, Course *end, const Term *guard)
{
    if (guard && guard->kind == TERM_AND) {
        return claim_guard(match, claim_guard(match, end, guard->operands[0]), guard->operands[1]);
    }
    Claim claim = {CLAIM_ABSTRACT_GUARD, guard, .place = match->place};
    return g_hash_table_contains(match->statement->assumed, guard)
               ? end
               : course_claim(match->statement->kernel, end, claim, guard);
}

static const Turn *turn_at(const Match *match, const Course *step)
{
    const Turn *turn = step->kind == COURSE_TEST ? match->turns : NULL;
    while (turn && turn->test != step->formula) {
        turn = turn->earlier;
    }
    return turn;
}

/* Follows the abstract course for as long as it has no choice. Up to there a failure is that of one
 * conjunct, and a proof needs no witness. */
static void follow(const Match *match, Course *end, const Course *abstract)
{
    Kernel *kernel = match->statement->kernel;
    bool has_choice = chooses(match, abstract);
    while (abstract->next && !has_choice) {
        end = abstract->kind == COURSE_ASSUME ? claim_guard(match, end, abstract->formula) : end;
        abstract = abstract->next;
        has_choice = chooses(match, abstract);
    }
    const Turn *turn = turn_at(match, abstract);
    if (turn) {
        follow(match, end, abstract->branches[turn->branch]);
    } else if (has_choice) {
        const Term *formula = some_match(match, abstract);
        course_claim(kernel, end, (Claim){CLAIM_ABSTRACT_CHOICE, formula, .place = match->place},
                     formula);
    } else if (abstract->kind == COURSE_TEST) {
        course_test(kernel, end, abstract->formula);
        follow(match, end->branches[0], abstract->branches[0]);
        follow(match, end->branches[1], abstract->branches[1]);
    } else {
        claim_match(match, end, abstract);
    }
}

/* Adds the claims at each end of `concrete`. */
static void match_ways(Match match, Course *concrete, const Course *abstract)
{
    while (concrete->next) {
        concrete = concrete->next;
    }
    if (concrete->kind == COURSE_END) {
        Course *end = statement_claim_all(match.statement, concrete, match.invariant);
        end = statement_claim_all(match.statement, end, match.settled);
        match.concrete = end->values;
        follow(&match, end, abstract);
        return;
    }
    Turn turn = {match.turns, concrete->formula, 0};
    match.turns = concrete->kind == COURSE_TEST ? &turn : match.turns;
    for (; turn.branch < concrete->count; turn.branch++) {
        match_ways(match, concrete->branches[turn.branch], abstract);
    }
}

/* The conjuncts that mention one of `variables`, or else those that do not. */
static Provisions those_with(Kernel *kernel, Provisions all, Terms variables, bool mention)
{
    Provision *items = kernel_allocate(kernel, all.count, sizeof *items);
    size_t count = 0;
    for (size_t i = 0; i < all.count; i++) {
        if (variables_occur(variables, all.items[i].formula) == mention) {
            items[count++] = all.items[i];
        }
    }
    return (Provisions){items, count};
}

/* The course of the abstract operation, which is assumed to terminate. */
static const Course *abstract_course(Statement *statement, const Operation *abstract)
{
    Kernel *kernel = statement->kernel;
    const Course *course = operation_course(&statement->runner, abstract);
    const Term *terminates = course_claims(kernel, course);
    Terms chosen = course_chosen(kernel, course);
    for (size_t i = chosen.count; terminates && i-- > 0;) {
        if (term_occurs(chosen.items[i], terminates)) {
            terminates = term_bind(kernel, TERM_FORALL, TERMS(chosen.items[i]), terminates);
        }
    }
    statement_assume(statement, terminates);
    return course;
}

/* A variable of an earlier abstraction changes in ways that the abstract operation does not say, so
 * nothing could be concluded of it. */
static const Term *out_of_reach(Kernel *kernel, const Machine *machine)
{
    const Machine *abstraction = machine->abstraction;
    Terms earlier =
        terms_without(kernel, machine_scope(kernel, abstraction), abstraction->state.variables);
    earlier = terms_without(kernel, earlier, machine->seen);
    for (size_t i = 0; i < earlier.count; i++) {
        if (terms_have(machine->state.variables, earlier.items[i]) ||
            those_with(kernel, machine->gluing, TERMS(earlier.items[i]), true).count > 0) {
            return earlier.items[i];
        }
    }
    return NULL;
}

static void conclude_match(Match match)
{
    Statement *statement = match.statement;
    const Operation *operation = statement->goal.operation;
    const Action *loop = action_loop(operation->abstract->body);
    if (loop) {
        diagnostics_error(statement->obligations.diagnostics, loop->place,
                          "%s/refines cannot be stated, as the abstract operation has a WHILE",
                          operation->name);
        return;
    }
    statement_assume_abstract(statement);
    Claim weaker = {CLAIM_WEAKER, operation->precondition, .place = operation->place};
    Course *start = statement_claim(statement, statement->course, weaker);
    if (start != statement->course) {
        start = course_assume(statement->kernel, start, (Terms){0}, operation->precondition);
    }
    *start = *statement_run(statement);
    match.place = operation->abstract->place;
    match.shared = variables_union(statement->kernel, match.shared, operation->outputs);
    match_ways(match, start, abstract_course(statement, operation->abstract));
    statement_conclude_claims(statement);
}

void b_refinement_obligation(Obligations obligations, const Operation *operation)
{
    Kernel *kernel = obligations.kernel;
    const Machine *machine = operation->machine;
    const Term *lost = out_of_reach(kernel, machine);
    if (lost) {
        diagnostics_error(obligations.diagnostics, operation->place,
                          "%s/refines cannot be stated, as %s has dropped the variable %s",
                          operation->name, machine->abstraction->state.name, lost->name);
        return;
    }
    g_auto(Statement) statement = statement_for(obligations, operation, GOAL_REFINES);
    statement_assume_assertions(&statement);
    Terms above = machine->abstraction->state.variables;
    Terms hidden = terms_without(kernel, above, machine->state.variables);
    Terms shared = terms_without(kernel, above, hidden);
    Terms frame = action_frame(kernel, operation->abstract->body);
    Terms changed = operation->initialises ? hidden : terms_without(kernel, frame, shared);
    conclude_match((Match){
        .statement = &statement,
        .hidden = hidden,
        .shared = shared,
        .invariant = machine->invariant,
        .settled = those_with(kernel, machine->gluing, changed, false),
        .gluing = those_with(kernel, machine->gluing, changed, true),
    });
}

void b_local_obligation(Obligations obligations, const Operation *operation)
{
    g_auto(Statement) statement = statement_for(obligations, operation, GOAL_REFINES);
    conclude_match((Match){&statement, .shared = operation->machine->state.variables});
}
