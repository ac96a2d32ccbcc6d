#include "tactics/counterexample/trial.h"

#include "solvers/evaluate.h"
#include "tactics/lists.h"

enum { STEPS_AN_EVALUATION = 20, MAX_CHARGE = 10000, FUEL_FOR_A_GLANCE = 20000 };

Trial trial_new(const Question *question, Assignment assignment, Terms choices, Budget *budget)
{
    const Constants *constants = &question->constants;
    g_autoptr(GPtrArray) fixed = g_ptr_array_new();
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    for (size_t i = question->variable_count; i < question->unknowns.count; i++) {
        list_add(fixed, question->unknowns.items[i]);
        list_add(values, assignment.values.items[i]);
    }
    terms_extend(fixed, constants->described);
    terms_extend(values, constants->descriptions);
    Fixings fixings = {
        .types = constants->types,
        .sizes = assignment.sizes,
        .constants = terms_keep(question->kernel, fixed),
        .values = terms_keep(question->kernel, values),
        .choices = choices,
    };
    return (Trial){
        .question = question,
        .assignment = assignment,
        .model = model_new(question->kernel, fixings),
        .facts = constants->assumed,
        .budget = budget,
    };
}

const Term *trial_instance(const Trial *trial, const Term *term)
{
    return term_substitute(trial->question->kernel, term,
                           question_substitution(trial->question, trial->assignment));
}

const Theorem *trial_evaluate(Trial *trial, const Term *term)
{
    Kernel *kernel = trial->question->kernel;
    if (!term || !trial->model) {
        return NULL;
    }
    budget_spend(trial->budget, STEPS_AN_EVALUATION + MIN(term->size, MAX_CHARGE));
    const Theorem *equation =
        evaluate_with_equations(kernel, term, trial->model, trial->facts, trial->budget);
    Refusal refusal = kernel_refusal(kernel);
    if (!equation && !trial->unspecified && refusal.reason != EVALUATION_LACKS_EQUATION) {
        trial->unspecified = refusal.term;
    }
    return equation;
}

void trial_remember(Trial *trial)
{
    trial->glances = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    trial->proofs[ANTECEDENT] = g_hash_table_new(NULL, NULL);
    trial->proofs[CONSEQUENT] = g_hash_table_new(NULL, NULL);
}

void trial_forget(Trial *trial)
{
    g_clear_pointer(&trial->glances, g_hash_table_unref);
    g_clear_pointer(&trial->proofs[ANTECEDENT], g_hash_table_unref);
    g_clear_pointer(&trial->proofs[CONSEQUENT], g_hash_table_unref);
}

static bool count_fuel(void *burnt, size_t fuel)
{
    *(uint64_t *)burnt += fuel;
    return true;
}

Glance trial_glance(Trial *trial, const Term *term)
{
    Kernel *kernel = trial->question->kernel;
    const Glance *known = g_hash_table_lookup(trial->glances, term);
    if (known || !term) {
        return known ? *known : (Glance){0};
    }
    uint64_t burnt = 0;
    kernel_set_meter(kernel, count_fuel, &burnt);
    Glance glance = {
        .equation = rule_evaluate(kernel, term, trial->model, trial->facts, FUEL_FOR_A_GLANCE)};
    kernel_set_meter(kernel, NULL, NULL);
    Refusal refusal = kernel_refusal(kernel);
    glance.unspecified =
        !glance.equation && refusal.term && refusal.reason != EVALUATION_LACKS_EQUATION;
    budget_spend(trial->budget, 2 + burnt / 2);
    g_hash_table_insert(trial->glances, (gpointer)term, g_memdup2(&glance, sizeof glance));
    return glance;
}

const Term *trial_value(Trial *trial, const Term *term)
{
    const Theorem *equation = trial_evaluate(trial, trial_instance(trial, term));
    return equation ? theorem_formula(equation)->operands[1] : NULL;
}

Truth trial_truth(Trial *trial, const Term *formula)
{
    const Term *value = trial_value(trial, formula);
    if (!value) {
        return trial->unspecified ? TRUTH_UNSPECIFIED : TRUTH_UNKNOWN;
    }
    return value->kind == TERM_TRUE ? TRUTH_TRUE : TRUTH_FALSE;
}

Truth trial_judge(Trial *trial, const Term **broken)
{
    Terms constraints = trial->question->constraints;
    Truth truth = trial->model ? TRUTH_TRUE : TRUTH_FALSE;
    *broken = NULL;
    for (size_t i = 0; i < constraints.count && truth != TRUTH_FALSE; i++) {
        Truth part = trial_truth(trial, constraints.items[i]);
        truth = MIN(truth, part);
        *broken = constraints.items[i];
    }
    return truth;
}

Assignment assignment_with(Kernel *kernel, Assignment assignment, size_t place, const Term *value)
{
    Terms old = assignment.values;
    const Term **values = kernel_copy(kernel, old.items, old.count, sizeof *values);
    values[place] = value;
    return (Assignment){assignment.sizes, {values, old.count}};
}

/* Makes `equation` true through an unknown that stands alone on one side and is not `settled`. */
static bool solve(Trial *trial, const Term *equation, bool *settled, Assignment *assignment)
{
    const Question *question = trial->question;
    for (size_t side = 0; side < 2; side++) {
        size_t place = terms_find(question->unknowns, equation->operands[side]);
        const Term *value =
            settled[place] ? NULL : trial_value(trial, equation->operands[1 - side]);
        if (value) {
            settled[place] = true;
            *assignment = assignment_with(question->kernel, *assignment, place, value);
            return true;
        }
    }
    return false;
}

Truth trial_mend(const Question *question, Assignment *assignment, size_t kept, Budget *budget)
{
    size_t count = question->unknowns.count;
    g_autofree bool *settled = g_new0(bool, count + 1);
    settled[count] = true;
    settled[kept] = true;
    for (;;) {
        Trial trial = trial_new(question, *assignment, (Terms){0}, budget);
        const Term *broken = NULL;
        Truth truth = trial_judge(&trial, &broken);
        if (truth != TRUTH_FALSE || !broken || broken->kind != TERM_EQUAL ||
            !solve(&trial, broken, settled, assignment)) {
            return truth;
        }
    }
}
