#include "tactics/counterexample/construction/build.h"

#include "tactics/counterexample/confirm.h"
#include "tactics/counterexample/construction/construct.h"
#include "tactics/counterexample/construction/necessary.h"
#include "tactics/counterexample/construction/retrace.h"
#include "tactics/lists.h"

/* The constants are chosen before the goal is looked at, so they should leave it room. */
typedef struct {
    long size; /* of each given set; 0 makes it infinite */
    long generosity;
} Style;

static const Style STYLES[] = {{2, 10}, {3, 0}, {0, 10}};

static bool build_constants(const Question *question, Style style, Budget *budget,
                            Assignment *assignment)
{
    Kernel *kernel = question->kernel;
    const Constants *constants = &question->constants;
    assignment->sizes = question_sizes(question, style.size);
    Terms loose = constants->loose;
    const Term **variables = kernel_allocate(kernel, loose.count, sizeof *variables);
    for (size_t i = 0; i < loose.count; i++) {
        variables[i] = term_fresh(kernel, "constant", loose.items[i]->type);
    }
    Literal *axioms = kernel_allocate(kernel, constants->constraints.count, sizeof *axioms);
    for (size_t i = 0; i < constants->constraints.count; i++) {
        axioms[i] = consequent(constants->constraints.items[i]);
        for (size_t j = 0; j < loose.count; j++) {
            axioms[i].formula =
                term_replace(kernel, axioms[i].formula, loose.items[j], variables[j]);
        }
    }
    Fixings fixings = {.types = constants->types, .sizes = assignment->sizes};
    Trial trial = {.question = question,
                   .model = model_new(kernel, fixings),
                   .facts = constants->assumed,
                   .budget = budget};
    Order order = {{variables, loose.count},
                   {axioms, constants->constraints.count},
                   style.generosity,
                   retrace_by_search};
    Terms values;
    trial_remember(&trial);
    bool found = trial.model && construct(&trial, order, &values);
    trial_forget(&trial);

    const Term **all = kernel_allocate(kernel, question->unknowns.count, sizeof *all);
    for (size_t i = 0; found && i < loose.count; i++) {
        all[question->variable_count + i] = values.items[i];
    }
    assignment->values = (Terms){all, question->unknowns.count};
    return found;
}

/* For each literal of the question that claims that something exists, what that needs; else NULL.
 */
static Theorems conditions_of(const Question *question, Budget *budget)
{
    Trial trial = {.question = question, .budget = budget};
    Sequent literals = question->literals;
    const Theorem **conditions =
        kernel_allocate(question->kernel, literals.count, sizeof *conditions);
    bool any = false;
    for (size_t i = 0; i < literals.count; i++) {
        if (literals.items[i].side == CONSEQUENT &&
            literals.items[i].formula->kind == TERM_EXISTS) {
            conditions[i] = necessary_condition(&trial, literals.items[i].formula);
            any |= conditions[i] != NULL;
        }
    }
    return (Theorems){conditions, any ? literals.count : 0};
}

/* Leaves the trial with a proof that each such claim is false. */
static void break_conditions(Trial *trial, Theorems conditions)
{
    Kernel *kernel = trial->question->kernel;
    Substitution values = question_substitution(trial->question, trial->assignment);
    for (size_t i = 0; i < conditions.count; i++) {
        const Theorem *needs = rule_instantiate(kernel, conditions.items[i], values);
        const Theorem *denial = retrace_denial(trial, needs);
        if (denial) {
            const Term *claim = trial_instance(trial, trial->question->literals.items[i].formula);
            g_hash_table_insert(trial->proofs[ANTECEDENT], (gpointer)claim, (gpointer)denial);
        }
    }
}

static bool build_variables(Trial *trial, Theorems conditions)
{
    const Question *question = trial->question;
    Kernel *kernel = question->kernel;
    size_t count = question->literals.count + question->wishes.count;
    Literal *literals = kernel_allocate(kernel, count, sizeof *literals);
    for (size_t i = 0; i < question->literals.count; i++) {
        const Term *condition = i < conditions.count ? theorem_formula(conditions.items[i]) : NULL;
        literals[i] = condition ? antecedent(condition) : opposite(question->literals.items[i]);
    }
    for (size_t i = 0; i < question->wishes.count; i++) {
        literals[question->literals.count + i] = consequent(question->wishes.items[i]);
    }
    Order order = {{question->unknowns.items, question->variable_count},
                   {literals, count},
                   .prove = retrace_by_search};
    Terms values;
    if (!trial->model || !construct(trial, order, &values)) {
        return false;
    }
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    terms_extend(all, values);
    for (size_t i = values.count; i < question->unknowns.count; i++) {
        list_add(all, trial->assignment.values.items[i]);
    }
    trial->assignment.values = terms_keep(kernel, all);
    return true;
}

static const Verdict *attempt(const Question *question, Style style, Theorems conditions,
                              Budget *budget, Assignment *assignment)
{
    Budget share = budget_part(budget, budget->steps - budget->steps / 4);
    if (!build_constants(question, style, &share, assignment)) {
        return NULL;
    }
    const Verdict *verdict = NULL;
    Trial trial = trial_new(question, *assignment, (Terms){0}, &share);
    trial_remember(&trial);
    if (build_variables(&trial, conditions)) {
        /* Success ends the goal's work, so this may take from the whole goal's budget. */
        Budget *whole = budget_whole(budget);
        share = budget_part(whole, whole->steps / 4);
        break_conditions(&trial, conditions);
        verdict = confirm_trial(&trial);
        *assignment = trial.assignment;
    }
    trial_forget(&trial);
    return verdict;
}

const Verdict *build_refutation(const Question *question, Budget *budget, Assignment *assignment)
{
    Theorems conditions = conditions_of(question, budget);
    const Verdict *verdict = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(STYLES) && !verdict; i++) {
        verdict = attempt(question, STYLES[i], conditions, budget, assignment);
    }
    /* Conjuncts that each hold for some value may still clash. */
    return verdict || conditions.count == 0
               ? verdict
               : attempt(question, STYLES[0], (Theorems){0}, budget, assignment);
}
