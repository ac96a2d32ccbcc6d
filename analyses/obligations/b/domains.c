#include "analyses/obligations/b/domains.h"

#include "analyses/domain.h"
#include "analyses/obligations/b/statement.h"
#include "machine/variables.h"

typedef struct {
    Statement *statement;
    GPtrArray *facts;   /* of the state at the start */
    const Origin *text; /* which has the names of bound variables; or NULL */
} Inspection;

static const Origin *text_of(const Specification *specification, const Machine *machine,
                             PassageKind kind, const Operation *operation)
{
    for (size_t i = 0; i < specification_passage_count(specification); i++) {
        const Passage *passage = specification_passage(specification, i);
        if (passage->kind == kind && passage->machine == machine &&
            passage->operation == operation) {
            return &passage->origin;
        }
    }
    return NULL;
}

/* Claims the demand's condition, wherever it is reached within its term. */
static Course *claim_demand(Kernel *kernel, Course *end, const DomainDemand *demand, Place place)
{
    Claim claim = {CLAIM_DOMAIN, demand->condition, place, .subject = demand->term};
    const Term *formula = demand->condition;
    for (const Setting *setting = demand->setting; setting; setting = setting->outer) {
        if (setting->assumption) {
            formula = term_binary(kernel, TERM_IMPLIES, setting->assumption, formula);
        }
        for (size_t i = setting->variables.count; formula && i-- > 0;) {
            const Term *variable = setting->variables.items[i];
            if (term_occurs(variable, formula)) {
                formula = term_bind(kernel, TERM_FORALL, TERMS(variable), formula);
                claim.bound = variables_union(kernel, TERMS(variable), claim.bound);
            }
        }
    }
    return course_claim(kernel, end, claim, course_value(kernel, end, formula));
}

static Course *inspect(const Inspection *inspection, Course *end, const Term *written, Place place)
{
    const Statement *statement = inspection->statement;
    Kernel *kernel = statement->kernel;
    g_autoptr(GPtrArray) facts = g_ptr_array_new();
    for (guint i = 0; i < inspection->facts->len; i++) {
        if (!variables_occur(end->values.variables, inspection->facts->pdata[i])) {
            g_ptr_array_add(facts, inspection->facts->pdata[i]);
        }
    }
    g_autoptr(GArray) demands = domain_demands_within(kernel, statement->obligations.specification,
                                                      terms_view(facts), inspection->text, written);
    for (guint i = 0; i < demands->len; i++) {
        end = claim_demand(kernel, end, &g_array_index(demands, DomainDemand, i), place);
    }
    return end;
}

static Course *inspect_action(void *context, Course *end, const Term *written, const Action *action)
{
    return inspect(context, end, written, action->place);
}

/* The invariant as it was written, with the gluing conjuncts back among the others. */
static GArray *in_written_order(const Machine *machine)
{
    GArray *merged = g_array_new(FALSE, FALSE, sizeof(Provision));
    Provisions gluing = machine->gluing;
    size_t taken = 0;
    for (size_t i = 0; i < machine->invariant.count; i++) {
        Provision next = machine->invariant.items[i];
        while (taken < gluing.count && !next.borrowed &&
               place_is_before(gluing.items[taken].place, next.place)) {
            g_array_append_vals(merged, &gluing.items[taken++], 1);
        }
        g_array_append_val(merged, next);
    }
    for (; taken < gluing.count; taken++) {
        g_array_append_vals(merged, &gluing.items[taken], 1);
    }
    return merged;
}

static Course *inspect_clause(Inspection *inspection, Course *end, PassageKind kind,
                              Provisions conjuncts)
{
    const Statement *statement = inspection->statement;
    inspection->text =
        text_of(statement->obligations.specification, statement->machine, kind, NULL);
    for (size_t i = 0; i < conjuncts.count; i++) {
        Provision conjunct = conjuncts.items[i];
        end = conjunct.borrowed ? end : inspect(inspection, end, conjunct.formula, conjunct.place);
        end = course_assume(statement->kernel, end, (Terms){0}, conjunct.formula);
        g_ptr_array_add(inspection->facts, (void *)conjunct.formula);
    }
    return end;
}

void b_machine_domain(Obligations obligations, const Machine *machine)
{
    g_auto(Statement) statement = statement_about(obligations, machine, GOAL_DOMAIN);
    statement_assume_invariants(&statement, machine->abstraction);
    g_autoptr(GPtrArray) facts = g_ptr_array_copy(statement.hypotheses, NULL, NULL);
    g_autoptr(GArray) invariant = in_written_order(machine);
    Inspection inspection = {&statement, .facts = facts};
    Course *end = statement.course;
    for (size_t i = 0; i < machine->demands.count; i++) {
        Provision demand = machine->demands.items[i];
        end = inspect(&inspection, end, demand.formula, demand.place);
    }
    end = inspect_clause(&inspection, end, PASSAGE_INVARIANT,
                         (Provisions){(Provision *)invariant->data, invariant->len});
    inspect_clause(&inspection, end, PASSAGE_ASSERTIONS, machine->assertions);
    statement_conclude_if_any(&statement);
}

void b_operation_domain(Obligations obligations, const Operation *operation)
{
    g_auto(Statement) statement = statement_for(obligations, operation, GOAL_DOMAIN);
    statement_assume_assertions(&statement);
    statement_assume_abstract(&statement);
    g_autoptr(GPtrArray) facts = g_ptr_array_copy(statement.hypotheses, NULL, NULL);
    Inspection inspection = {
        &statement, facts,
        text_of(obligations.specification, operation->machine, PASSAGE_OPERATION, operation)};
    statement.runner.inspector = inspect_action;
    statement.runner.context = &inspection;
    Course *end = inspect(&inspection, statement.course, operation->precondition, operation->place);
    end = course_assume(obligations.kernel, end, (Terms){0}, operation->precondition);
    g_ptr_array_add(facts, (void *)operation->precondition);
    *end = *statement_run(&statement);
    statement_conclude_if_any(&statement);
}
