#include "analyses/obligations/b/values.h"

#include "analyses/domain.h"
#include "analyses/obligations/b/statement.h"
#include "machine/variables.h"

#include <string.h>

static bool is_clause(const Passage *passage, const Machine *machine, const char *clause)
{
    g_autofree char *name = g_strconcat(machine->state.name, "/", clause, NULL);
    return strcmp(passage->name, name) == 0;
}

static bool must_be_met(const Passage *passage, const Machine *machine)
{
    return machine && (is_clause(passage, machine, "properties") ||
                       must_be_met(passage, machine->abstraction));
}

static const Term *loosened(const Statement *statement, const Term *term)
{
    Passage all = {.constants = statement->machine->constants};
    return domain_loosen(statement->kernel, &all, term);
}

/* The variables for those of the development's own constants that are given no value. */
static Terms left_open(const Statement *statement, const GPtrArray *axioms, const Passage *values)
{
    Kernel *kernel = statement->kernel;
    Terms open = {0};
    for (guint i = 0; i < axioms->len; i++) {
        const Passage *passage = axioms->pdata[i];
        for (size_t j = 0; must_be_met(passage, statement->machine) && j < passage->constants.count;
             j++) {
            open = variables_union(kernel, open,
                                   TERMS(loosened(statement, passage->constants.items[j])));
        }
    }
    for (size_t i = 0; i < values->terms.count; i++) {
        const Term *valued = loosened(statement, values->terms.items[i]->operands[0]);
        open = terms_without(kernel, open, TERMS(valued));
    }
    return open;
}

static void state_values(Obligations obligations, const Machine *machine, const GPtrArray *axioms,
                         const Passage *values)
{
    Kernel *kernel = obligations.kernel;
    g_auto(Statement) statement = statement_about(obligations, machine, GOAL_VALUES);
    statement.goal.place = values->origin.place;
    Terms open = left_open(&statement, axioms, values);
    g_autoptr(GPtrArray) possible = g_ptr_array_new();
    Course *end = statement.course;
    for (guint i = 0; i < axioms->len; i++) {
        const Passage *passage = axioms->pdata[i];
        for (size_t j = 0; j < passage->terms.count; j++) {
            const Term *written = passage->terms.items[j];
            const Term *formula = loosened(&statement, written);
            if (variables_occur(open, formula)) {
                g_ptr_array_add(possible, (void *)formula);
            } else if (must_be_met(passage, machine)) {
                Claim claim = {CLAIM_PRECONDITION, written, .place = passage->origin.place};
                end = course_claim(kernel, end, claim, formula);
            } else {
                statement_assume(&statement, formula);
            }
        }
    }
    if (possible->len > 0) {
        Terms conjuncts = terms_view(possible);
        const Term *some =
            term_bind(kernel, TERM_EXISTS, open, term_join(kernel, TERM_AND, conjuncts));
        course_claim(kernel, end, (Claim){CLAIM_PRECONDITION, some, .place = values->origin.place},
                     some);
    }
    GPtrArray *assumed = statement.hypotheses;
    statement.goal.variables = term_variables(kernel, terms_view(assumed));
    statement_conclude_claims(&statement);
}

void b_values_obligation(Obligations obligations, const Machine *machine)
{
    g_autoptr(GPtrArray) axioms = g_ptr_array_new();
    const Passage *values = NULL;
    for (size_t i = 0; i < specification_passage_count(obligations.specification); i++) {
        const Passage *passage = specification_passage(obligations.specification, i);
        if (passage->kind == PASSAGE_AXIOMS) {
            g_ptr_array_add(axioms, (void *)passage);
            values = is_clause(passage, machine, "values") ? passage : values;
        }
    }
    if (values) {
        state_values(obligations, machine, axioms, values);
    }
}
