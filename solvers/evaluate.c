#include "solvers/evaluate.h"

#include "kernel/step.h"
#include "solvers/derive.h"

#include <glib.h>

enum {
    MOST_UNFOLDINGS = 500,
    DEEPEST_FACT = 200,
    FUEL_A_STEP = 2,
    FUEL_A_PAYMENT = 256,
    FUEL_ON_CREDIT = 100000, /* so that a search's last candidate is still judged */
    STEPS_AN_UNFOLDING = 20,
    COMPARISONS_A_STEP = 400,
};

typedef struct {
    Kernel *kernel;
    const Model *model;
    Budget *budget;
    GPtrArray *equations; /* theorems Γ ⊢ l = r with free variables; Γ are the conditions */
    GPtrArray *instances; /* closed facts for the kernel */
    uint64_t fuel_burnt;
    uint64_t fuel_paid;
} Unfolder;

static const Term *root_constant(const Term *term)
{
    term = term->kind == TERM_MEMBER ? term->operands[1] : term;
    while (term->kind == TERM_APPLY) {
        term = term->operands[0];
    }
    return term->kind == TERM_CALL && term->symbol->kind == SYMBOL_CONSTANT ? term : NULL;
}

static void collect_equations(Unfolder *unfolder, const Theorem *fact, unsigned depth)
{
    Kernel *kernel = unfolder->kernel;
    const Term *formula = theorem_formula(fact);
    if (!formula || depth > DEEPEST_FACT) {
        return;
    }
    if (formula->kind == TERM_FORALL) {
        const Term *variable = term_fresh(kernel, formula->name, formula->bound);
        collect_equations(unfolder, rule_specialise(kernel, fact, TERMS(variable)), depth + 1);
    } else if (formula->kind == TERM_IMPLIES) {
        const Theorem *condition = rule_assume(kernel, formula->operands[0]);
        collect_equations(unfolder, derive_detach(kernel, fact, condition), depth + 1);
    } else if (formula->kind == TERM_AND) {
        collect_equations(unfolder, derive_conjunct(kernel, fact, 0), depth + 1);
        collect_equations(unfolder, derive_conjunct(kernel, fact, 1), depth + 1);
    } else if (term_is_equation(formula) && root_constant(formula->operands[0])) {
        g_ptr_array_add(unfolder->equations, (void *)fact);
    }
}

typedef struct {
    GPtrArray *variables;
    GPtrArray *values;
} Guess;

/* Reads values for the variables of `pattern` off `term`. It checks nothing: the kernel will. */
static void guess(Kernel *kernel, const Term *pattern, const Term *term, Guess *found)
{
    if (!term || !pattern->variables || pattern->type != term->type) {
        return;
    }
    if (pattern->kind == TERM_VARIABLE && !g_ptr_array_find(found->variables, pattern, NULL)) {
        g_ptr_array_add(found->variables, (void *)pattern);
        g_ptr_array_add(found->values, (void *)term);
    } else if (pattern->kind == TERM_ADD && !pattern->operands[1]->variables) {
        guess(kernel, pattern->operands[0],
              term_binary(kernel, TERM_SUBTRACT, term, pattern->operands[1]), found);
    } else if (pattern->kind == term->kind && pattern->count == term->count &&
               !term_is_binder(term)) {
        for (size_t i = 0; i < term->count; i++) {
            guess(kernel, pattern->operands[i], term->operands[i], found);
        }
    }
}

/* `equation` at the types and values that could make its left side `term`. */
static const Theorem *instantiate(Kernel *kernel, const Theorem *equation, const Term *term)
{
    const Term *general = root_constant(theorem_formula(equation)->operands[0]);
    const Term *call = root_constant(term);
    if (general->symbol != call->symbol) {
        return NULL;
    }
    if (general->generic && !theorem_model(equation)) {
        Substitution types = {.variables = {0}};
        type_match(kernel, general->type, call->type, &types.types);
        for (size_t i = 0; i < call->count; i++) {
            type_match(kernel, general->operands[i]->type, call->operands[i]->type, &types.types);
        }
        equation = rule_instantiate(kernel, equation, types);
    }
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    if (equation) {
        guess(kernel, theorem_formula(equation)->operands[0], term, &(Guess){variables, values});
    }
    Substitution found = {
        .variables = {(const Term *const *)variables->pdata, variables->len},
        .values = {(const Term *const *)values->pdata, values->len},
    };
    return rule_instantiate(kernel, equation, found);
}

/* Γ ⊢ term = other, where Γ equate the arguments in which they differ. */
static const Theorem *by_arguments(Kernel *kernel, const Term *term, const Term *other)
{
    if (term == other || !root_constant(term) || term->kind != other->kind ||
        term->count != other->count) {
        return term == other ? rule_reflexive(kernel, term)
                             : rule_assume(kernel, term_equation(kernel, term, other));
    }
    const Theorem **equations = kernel_allocate(kernel, term->count, sizeof *equations);
    for (size_t i = 0; i < term->count; i++) {
        equations[i] = by_arguments(kernel, term->operands[i], other->operands[i]);
    }
    return rule_congruence(kernel, term, (Theorems){equations, term->count});
}

/* From Γ ⊢ P to ⊢ ⋀ Γ ⇒ P */
static const Theorem *discharge(Kernel *kernel, const Theorem *theorem)
{
    Sequent sequent = theorem_sequent(theorem);
    const Term **parts = kernel_allocate(kernel, sequent.count, sizeof *parts);
    for (size_t i = 0; i < sequent.count; i++) {
        parts[i] = sequent.items[i].formula;
    }
    const Term *condition = term_truth(kernel, true);
    for (size_t i = sequent.count - 1; i-- > 0;) {
        condition = term_binary(kernel, TERM_AND, parts[i], condition);
        theorem = rule_connective(kernel, antecedent(condition), THEOREMS(theorem));
    }
    const Term *implication =
        term_binary(kernel, TERM_IMPLIES, condition, parts[sequent.count - 1]);
    return rule_connective(kernel, consequent(implication), THEOREMS(theorem));
}

/* Adds each instance that may say what `term` is. The last, term = term, tells the kernel that
 * there are no more to ask for. */
static void add_instances(Unfolder *unfolder, const Term *term)
{
    Kernel *kernel = unfolder->kernel;
    for (guint i = 0; i < unfolder->equations->len; i++) {
        const Theorem *instance = instantiate(kernel, unfolder->equations->pdata[i], term);
        const Term *left = instance ? theorem_formula(instance)->operands[0] : NULL;
        if (!left || left->kind != term->kind) {
            continue;
        }
        instance = rule_transitive(kernel, by_arguments(kernel, term, left), instance);
        instance = instance ? discharge(kernel, instance) : NULL;
        if (instance && !theorem_formula(instance)->variables) {
            g_ptr_array_add(unfolder->instances, (void *)instance);
        }
    }
    g_ptr_array_add(unfolder->instances, (void *)rule_reflexive(kernel, term));
}

static bool pay_for_fuel(void *context, size_t fuel)
{
    Unfolder *unfolder = context;
    unfolder->fuel_burnt += fuel;
    uint64_t owed = unfolder->fuel_burnt - unfolder->fuel_paid;
    if (owed < FUEL_A_PAYMENT) {
        return true;
    }
    unfolder->fuel_paid = unfolder->fuel_burnt;
    return budget_spend(unfolder->budget, owed / FUEL_A_STEP) ||
           (unfolder->model && unfolder->fuel_burnt < FUEL_ON_CREDIT &&
            !budget_is_overdue(unfolder->budget));
}

static const Theorem *attempt(Unfolder *unfolder, const Term *term)
{
    Kernel *kernel = unfolder->kernel;
    Theorems facts = {(const Theorem *const *)unfolder->instances->pdata, unfolder->instances->len};
    kernel_set_meter(kernel, pay_for_fuel, unfolder);
    const Theorem *result =
        rule_evaluate(kernel, term, unfolder->model, facts, EVALUATION_MAX_FUEL);
    kernel_set_meter(kernel, NULL, NULL);
    return result;
}

/* Each unfolding starts the evaluation again, and at each call that goes through all the facts. */
static bool pay_for_unfolding(const Unfolder *unfolder, uint64_t round)
{
    uint64_t comparisons = round * unfolder->instances->len;
    budget_spend(unfolder->budget, STEPS_AN_UNFOLDING + comparisons / COMPARISONS_A_STEP);
    return round < MOST_UNFOLDINGS && !budget_is_spent(unfolder->budget);
}

const Theorem *evaluate_with_equations(Kernel *kernel, const Term *term, const Model *model,
                                       Theorems facts, Budget *budget)
{
    g_autoptr(GPtrArray) equations = g_ptr_array_new();
    g_autoptr(GPtrArray) instances = g_ptr_array_new();
    Unfolder unfolder = {kernel, model, budget, equations, instances, 0, 0};
    for (size_t i = 0; i < facts.count; i++) {
        const Term *formula = theorem_formula(facts.items[i]);
        if (formula && !formula->variables && theorem_sequent(facts.items[i]).count == 1) {
            g_ptr_array_add(instances, (void *)facts.items[i]);
        }
    }
    guint given = instances->len;
    const Theorem *result = term ? attempt(&unfolder, term) : NULL;
    for (unsigned round = 0; term && !result; round++) {
        Refusal refusal = kernel_refusal(kernel);
        if (refusal.reason != EVALUATION_LACKS_EQUATION || !pay_for_unfolding(&unfolder, round)) {
            break;
        }
        for (guint i = 0; round == 0 && i < given; i++) {
            collect_equations(&unfolder, instances->pdata[i], 0);
        }
        add_instances(&unfolder, refusal.term);
        result = attempt(&unfolder, term);
    }
    return result;
}
