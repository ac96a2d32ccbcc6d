#include "analyses/obligations/b/statement.h"

#include "machine/variables.h"

#include <string.h>

static Statement statement_open(Obligations obligations, const Machine *machine, Conjecture goal,
                                Terms taken)
{
    Course *course = course_new(obligations.kernel, (Substitution){0});
    return (Statement){
        .obligations = obligations,
        .kernel = obligations.kernel,
        .machine = machine,
        .goal = goal,
        .runner = runner_open(obligations.kernel, taken),
        .hypotheses = g_ptr_array_new(),
        .assumed = g_hash_table_new(NULL, NULL),
        .course = course,
    };
}

Statement statement_about(Obligations obligations, const Machine *machine, GoalKind kind)
{
    Conjecture goal = {
        .name = machine->state.name,
        .place = machine->state.place,
        .variables = machine_scope(obligations.kernel, machine),
        .kind = kind,
    };
    return statement_open(obligations, machine, goal, goal.variables);
}

static void assume_typing(Statement *statement)
{
    Provisions invariant = statement->machine->invariant;
    for (size_t i = 0; i < invariant.count; i++) {
        const Term *formula = invariant.items[i].formula;
        bool is_typing = formula->kind == TERM_MEMBER &&
                         formula->operands[0]->kind == TERM_VARIABLE &&
                         !formula->operands[1]->variables;
        if (is_typing || strcmp(invariant.items[i].owner, statement->machine->state.name) != 0) {
            statement_assume(statement, formula);
        }
    }
}

Statement statement_for(Obligations obligations, const Operation *operation, GoalKind kind)
{
    Kernel *kernel = obligations.kernel;
    Terms givens =
        variables_union(kernel, machine_scope(kernel, operation->machine), operation->inputs);
    Conjecture goal = {
        .name = operation->name,
        .place = operation->place,
        .variables = operation->initialises ? (Terms){0} : givens,
        .kind = kind,
        .operation = operation,
        .denied = kind == GOAL_SATISFIABLE,
    };
    Statement statement = statement_open(obligations, operation->machine, goal,
                                         variables_union(kernel, givens, operation->outputs));
    if (operation->abstract && operation->abstract->machine == operation->machine) {
        assume_typing(&statement);
    } else if (!operation->initialises) {
        statement_assume_invariants(&statement, operation->machine);
    }
    return statement;
}

void statement_close(Statement *statement)
{
    runner_close(&statement->runner);
    g_ptr_array_unref(statement->hypotheses);
    g_hash_table_unref(statement->assumed);
}

void statement_assume(Statement *statement, const Term *formula)
{
    if (formula && formula->kind == TERM_AND) {
        statement_assume(statement, formula->operands[0]);
        statement_assume(statement, formula->operands[1]);
    } else if ((!formula || formula->kind != TERM_TRUE) &&
               g_hash_table_add(statement->assumed, (void *)formula)) {
        g_ptr_array_add(statement->hypotheses, (void *)formula);
    }
}

static void assume_all(Statement *statement, Provisions provisions)
{
    for (size_t i = 0; i < provisions.count; i++) {
        statement_assume(statement, provisions.items[i].formula);
    }
}

/* A proof will list MACHINE/KIND among what it assumes. */
static void rest_on(Statement *statement, const Machine *machine, GoalKind kind)
{
    goal_add_condition(statement->kernel, &statement->goal,
                       goal_name(statement->kernel, machine->state.name, kind));
}

void statement_assume_invariants(Statement *statement, const Machine *machine)
{
    if (!machine) {
        return;
    }
    statement_assume_invariants(statement, machine->abstraction);
    assume_all(statement, machine->invariant);
    assume_all(statement, machine->gluing);
    if (machine != statement->machine && machine->invariant.count + machine->gluing.count > 0) {
        rest_on(statement, machine, GOAL_INVARIANT);
    }
}

void statement_assume_assertions(Statement *statement)
{
    const Machine *machine = statement->machine;
    guint count = statement->hypotheses->len;
    if (!statement->goal.operation->initialises) {
        assume_all(statement, machine->assertions);
    }
    if (statement->hypotheses->len > count) {
        rest_on(statement, machine, GOAL_ASSERTIONS);
    }
}

static void assume_preconditions(Statement *statement, const Operation *operation)
{
    if (operation) {
        assume_preconditions(statement, operation->abstract);
        statement_assume(statement, operation->precondition);
    }
}

void statement_assume_abstract(Statement *statement)
{
    assume_preconditions(statement, statement->goal.operation->abstract);
}

/* A machine's own loop changes an included machine only by calling it, so that one's invariant
 * holds at each round though the loop does not say so. */
static const Term *loop_invariant(Kernel *kernel, const Machine *machine, const Action *loop)
{
    const Term *invariant = loop->invariant;
    if (strcmp(loop->place.file, machine->state.place.file) != 0) {
        return invariant;
    }
    Terms frame = action_frame(kernel, loop);
    for (size_t i = machine->invariant.count; i-- > 0;) {
        Provision conjunct = machine->invariant.items[i];
        if (conjunct.borrowed && variables_occur(frame, conjunct.formula)) {
            invariant = term_binary(kernel, TERM_AND, conjunct.formula, invariant);
        }
    }
    return invariant;
}

static const Action *with_loops_completed(Kernel *kernel, const Machine *machine,
                                          const Action *action)
{
    if (!action_loop(action)) {
        return action;
    }
    const Action **parts = kernel_allocate(kernel, action->count, sizeof *parts);
    for (size_t i = 0; i < action->count; i++) {
        parts[i] = with_loops_completed(kernel, machine, action->parts[i]);
    }
    Action *copy = kernel_copy(kernel, action, 1, sizeof *copy);
    copy->parts = parts;
    if (action->kind == ACTION_LOOP) {
        copy->invariant = loop_invariant(kernel, machine, action);
    }
    return copy;
}

Course *statement_run(Statement *statement)
{
    Operation operation = *statement->goal.operation;
    operation.body = with_loops_completed(statement->kernel, statement->machine, operation.body);
    return operation_course(&statement->runner, &operation);
}

Course *statement_claim(Statement *statement, Course *end, Claim claim)
{
    const Term *written = claim.written;
    if (written && written->kind == TERM_AND) {
        for (size_t i = 0; i < written->count; i++) {
            claim.written = written->operands[i];
            end = statement_claim(statement, end, claim);
        }
        return end;
    }
    const Term *formula = course_value(statement->kernel, end, written);
    return g_hash_table_contains(statement->assumed, formula)
               ? end
               : course_claim(statement->kernel, end, claim, formula);
}

Course *statement_claim_all(Statement *statement, Course *end, Provisions results)
{
    for (size_t i = 0; i < results.count; i++) {
        Claim claim = {CLAIM_RESULT, results.items[i].formula, .place = results.items[i].place};
        end = statement_claim(statement, end, claim);
    }
    return end;
}

/* What the course chooses becomes a variable of the goal, so that a counterexample shows it. */
void statement_conclude(Statement *statement, const Term *conclusion)
{
    Kernel *kernel = statement->kernel;
    Conjecture goal = statement->goal;
    if (conclusion) {
        goal.variables =
            variables_union(kernel, goal.variables, term_variables(kernel, TERMS(conclusion)));
    }
    while (conclusion && conclusion->kind == TERM_IMPLIES) {
        statement_assume(statement, conclusion->operands[0]);
        conclusion = conclusion->operands[1];
    }
    GPtrArray *hypotheses = statement->hypotheses;
    obligations_add(statement->obligations, goal, terms_view(hypotheses), conclusion);
}

void statement_conclude_claims(Statement *statement)
{
    statement->goal.course = statement->course;
    statement_conclude(statement, course_claims(statement->kernel, statement->course));
}

void statement_conclude_if_any(Statement *statement)
{
    const Term *claims = course_claims(statement->kernel, statement->course);
    if (!claims || claims->kind != TERM_TRUE) {
        statement_conclude_claims(statement);
    }
}
