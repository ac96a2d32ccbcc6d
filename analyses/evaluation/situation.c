#include "analyses/situation.h"

#include "kernel/verdict.h"
#include "machine/terms.h"
#include "solvers/evaluate.h"
#include "tactics/forms.h"

enum { STEPS_AN_EVALUATION = 20, MAX_EVALUATION_STEPS = 50000 };

void values_add(Kernel *kernel, Values *list, const Term *variable, const Term *value)
{
    size_t count = list->variables.count;
    const Term **terms = kernel_allocate(kernel, 2 * (count + 1), sizeof *terms);
    for (size_t i = 0; i < count; i++) {
        terms[i] = list->variables.items[i];
        terms[count + 1 + i] = list->values.items[i];
    }
    terms[count] = variable;
    terms[2 * count + 1] = value;
    *list = (Values){{terms, count + 1}, {terms + count + 1, count + 1}};
}

Situation situation_open(Kernel *kernel, const Model *model, Axioms assumed, Budget *budget)
{
    const Theorem **facts = kernel_allocate(kernel, assumed.count, sizeof *facts);
    for (size_t i = 0; i < assumed.count; i++) {
        facts[i] = rule_axiom(kernel, assumed.items[i]);
    }
    return (Situation){
        kernel,
        model,
        {facts, assumed.count},
        budget,
        g_ptr_array_new(),
        g_ptr_array_new(),
        g_hash_table_new(NULL, NULL),
        MAX_EVALUATION_STEPS,
    };
}

void situation_close(Situation *situation)
{
    g_ptr_array_unref(situation->variables);
    g_ptr_array_unref(situation->values);
    g_hash_table_unref(situation->valueless);
}

void situation_set(Situation *situation, const Term *variable, const Term *value)
{
    g_ptr_array_add(situation->variables, (void *)variable);
    g_ptr_array_add(situation->values, (void *)value);
}

void situation_set_all(Situation *situation, Values values)
{
    for (size_t i = 0; i < values.variables.count; i++) {
        situation_set(situation, values.variables.items[i], values.values.items[i]);
    }
}

size_t situation_mark(const Situation *situation)
{
    return situation->variables->len;
}

void situation_release(Situation *situation, size_t mark)
{
    g_ptr_array_set_size(situation->variables, (int)mark);
    g_ptr_array_set_size(situation->values, (int)mark);
}

static Terms terms_since(Kernel *kernel, const GPtrArray *terms, size_t mark)
{
    size_t count = terms->len - mark;
    return (Terms){count ? kernel_copy(kernel, terms->pdata + mark, count, sizeof(Term *)) : NULL,
                   count};
}

Values situation_since(const Situation *situation, size_t mark)
{
    return (Values){terms_since(situation->kernel, situation->variables, mark),
                    terms_since(situation->kernel, situation->values, mark)};
}

const Term *situation_instance(const Situation *situation, const Term *term)
{
    size_t count = situation_mark(situation);
    Substitution values = {
        .variables = {(const Term *const *)situation->variables->pdata, count},
        .values = {(const Term *const *)situation->values->pdata, count},
    };
    return term_substitute(situation->kernel, term, values);
}

const Term *situation_value(Situation *situation, const Term *term)
{
    if (!budget_spend(situation->budget, STEPS_AN_EVALUATION)) {
        return NULL;
    }
    const Term *instance = situation_instance(situation, term);
    if (!instance || instance->variables || g_hash_table_contains(situation->valueless, instance)) {
        return NULL;
    }
    Budget part = budget_part(situation->budget, situation->most_steps);
    const Theorem *equation = evaluate_with_equations(situation->kernel, instance, situation->model,
                                                      situation->facts, &part);
    if (!equation) {
        g_hash_table_add(situation->valueless, (void *)instance);
        return NULL;
    }
    return theorem_formula(equation)->operands[1];
}

bool situation_affirms(Situation *situation, const Term *formula)
{
    const Term *value = situation_value(situation, formula);
    return value && value->kind == TERM_TRUE;
}

bool situation_denies(Situation *situation, const Term *formula)
{
    const Term *value = situation_value(situation, formula);
    return value && value->kind == TERM_FALSE;
}

bool situation_meets_axioms(Situation *situation)
{
    Axioms axioms = model_obligations(situation->kernel, situation->model);
    for (size_t i = 0; i < axioms.count; i++) {
        if (!situation_affirms(situation, axioms.items[i]->formula)) {
            return false;
        }
    }
    return true;
}

/* A few small values, for a variable that has too many to list. */
static const Term *guesses_of(Kernel *kernel, const Type *type)
{
    static const long numbers[] = {0, 1, 2, 3, -1};
    const Term *guesses[G_N_ELEMENTS(numbers)];
    size_t count = 0;
    for (; type_is_number(type) && count < G_N_ELEMENTS(numbers); count++) {
        guesses[count] = term_numeral(kernel, type, numbers[count]);
    }
    if (type->kind == TYPE_POWER) {
        guesses[count++] = term_make(kernel, TERM_DISPLAY, type, (Terms){0});
    }
    return term_make(kernel, TERM_DISPLAY, type_power(kernel, type), (Terms){guesses, count});
}

bool situation_satisfy(Situation *situation, Terms variables, const Term *formula)
{
    if (variables.count == 0) {
        return situation_affirms(situation, formula);
    }
    Kernel *kernel = situation->kernel;
    const Term *first = variables.items[0];
    Terms rest = {variables.items + 1, variables.count - 1};
    const Term *choices =
        situation_value(situation, term_bind(kernel, TERM_COMPREHENSION, TERMS(first),
                                             term_bind(kernel, TERM_EXISTS, rest, formula)));
    if (!choices || choices->kind != TERM_DISPLAY) {
        choices = guesses_of(kernel, first->type);
    }
    size_t mark = situation_mark(situation);
    for (size_t i = 0; choices && i < choices->count && !budget_is_spent(situation->budget); i++) {
        situation_set(situation, first, choices->operands[i]);
        if (situation_satisfy(situation, rest, formula)) {
            return true;
        }
        situation_release(situation, mark);
    }
    return false;
}

/* `formula`, with equations for the model's constants that it depends on. */
static const Term *with_constants(const Situation *situation, const Term *formula)
{
    Kernel *kernel = situation->kernel;
    const Model *model = situation->model;
    if (!model || !formula) {
        return formula;
    }
    const Fixings *fixings = model_fixings(model);
    Reach reach = theory_reach(kernel, TERMS(formula));
    for (size_t i = 0; i < fixings->constants.count; i++) {
        const Term *constant = fixings->constants.items[i];
        if (reach_includes(reach, constant)) {
            const Term *equation = term_equation(kernel, constant, fixings->values.items[i]);
            formula = term_binary(kernel, TERM_AND, equation, formula);
        }
    }
    return formula;
}

const Term *with_distinct(Kernel *kernel, Terms terms, const Term *formula)
{
    for (size_t i = 0; i < terms.count; i++) {
        for (size_t j = 0; j < i; j++) {
            if (terms.items[i]->type == terms.items[j]->type) {
                const Term *same = term_equation(kernel, terms.items[i], terms.items[j]);
                formula =
                    term_binary(kernel, TERM_AND, term_unary(kernel, TERM_NOT, same), formula);
            }
        }
    }
    return formula;
}

/* Outside its model an element means nothing, so each becomes a variable unlike the others. */
static const Term *without_elements(Kernel *kernel, const Term *formula)
{
    Terms elements = term_elements(kernel, formula);
    const Term **variables = kernel_allocate(kernel, elements.count, sizeof *variables);
    for (size_t i = 0; i < elements.count; i++) {
        variables[i] = term_fresh(kernel, "e", elements.items[i]->type);
        formula = term_replace(kernel, formula, elements.items[i], variables[i]);
    }
    return with_distinct(kernel, (Terms){variables, elements.count}, formula);
}

const Term *situation_statement(const Situation *situation, const Term *formula)
{
    const Term *instance = situation_instance(situation, formula);
    return without_elements(situation->kernel, with_constants(situation, instance));
}
