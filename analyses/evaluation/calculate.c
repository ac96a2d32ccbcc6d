#include "analyses/calculate.h"

#include "kernel/verdict.h"
#include "solvers/evaluate.h"
#include "tactics/lists.h"

#include <glib.h>
#include <string.h>

typedef struct {
    Kernel *kernel;
    Sizes sizes;
    const Model *model;
    Theorems axioms;
    Budget *budget;
} Calculator;

static const Model *sized_model(Kernel *kernel, Sizes sizes)
{
    const Term **numerals = kernel_allocate(kernel, sizes.sets.count, sizeof *numerals);
    for (size_t i = 0; i < sizes.sets.count; i++) {
        numerals[i] = term_integer(kernel, sizes.counts[i]);
    }
    Fixings fixings = {.types = sizes.sets, .sizes = {numerals, sizes.sets.count}};
    return sizes.sets.count > 0 ? model_new(kernel, fixings) : NULL;
}

static Theorems axioms_latest_first(Kernel *kernel)
{
    Axioms axioms = theory_axioms(kernel);
    const Theorem **facts = kernel_allocate(kernel, axioms.count, sizeof *facts);
    for (size_t i = 0; i < axioms.count; i++) {
        facts[axioms.count - 1 - i] = rule_axiom(kernel, axioms.items[i]);
    }
    return (Theorems){facts, axioms.count};
}

static const Theorem *evaluate(const Calculator *calculator, const Term *term)
{
    return evaluate_with_equations(calculator->kernel, term, calculator->model, calculator->axioms,
                                   calculator->budget);
}

/* The axioms that the theorem was made from, and the sizes of the sets that it speaks of. */
static Axioms assumptions(const Calculator *calculator, const Theorem *theorem)
{
    Kernel *kernel = calculator->kernel;
    g_autoptr(GPtrArray) used = g_ptr_array_new();
    Theorems steps = theorem_steps(kernel, THEOREMS(theorem));
    const Term **formulas = kernel_allocate(kernel, steps.count + 1, sizeof *formulas);
    formulas[0] = theorem_formula(theorem);
    for (size_t i = 0; i < steps.count; i++) {
        const Step *step = theorem_step(steps.items[i]);
        if (step->rule == RULE_AXIOM) {
            g_ptr_array_add(used, (void *)theory_axiom(kernel, step->names.items[0]));
            formulas[used->len] = theorem_formula(steps.items[i]);
        }
    }
    Types reached = theory_reach(kernel, (Terms){formulas, used->len + 1}).given;
    Sizes sizes = calculator->sizes;
    for (size_t i = 0; i < sizes.sets.count; i++) {
        if (types_have(reached, sizes.sets.items[i])) {
            list_add(used, sizes.axioms.items[i]);
        }
    }
    return LIST_KEPT(Axioms, kernel, used);
}

/* The first use of a constant that the evaluation of `term` needs and the axioms do not give. */
static const Term *loose_part(const Calculator *calculator, const Term *term)
{
    Kernel *kernel = calculator->kernel;
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    list_add_theorems(known, calculator->axioms);
    while (!budget_is_spent(calculator->budget)) {
        Theorems facts = theorems_view(known);
        uint64_t fuel = MIN(calculator->budget->steps, STEPS_PER_SECOND);
        bool has_value = rule_evaluate(kernel, term, calculator->model, facts, fuel);
        Refusal refusal = kernel_refusal(kernel);
        if (has_value || refusal.reason != EVALUATION_LACKS_EQUATION) {
            return NULL;
        }
        const Theorem *equation = evaluate(calculator, refusal.term);
        if (!equation) {
            return refusal.term;
        }
        g_ptr_array_add(known, (void *)equation);
    }
    return NULL;
}

static const Term *unsized_set(const Calculator *calculator, const Term *term)
{
    Types given = theory_reach(calculator->kernel, TERMS(term)).given;
    for (size_t i = 0; !calculator->model && i < given.count; i++) {
        if (!given.items[i]->free) {
            return term_carrier(calculator->kernel, given.items[i]);
        }
    }
    return NULL;
}

static Calculation explain(const Calculator *calculator, const Term *term)
{
    Refusal refusal = kernel_refusal(calculator->kernel);
    if (budget_is_spent(calculator->budget) || strstr(refusal.reason, "fuel")) {
        return (Calculation){.kind = CALCULATION_UNFINISHED, .term = term};
    }
    if (refusal.term && strstr(refusal.reason, "unspecified")) {
        return (Calculation){.kind = CALCULATION_UNSPECIFIED, .term = refusal.term};
    }
    const Term *loose = loose_part(calculator, term);
    if (loose) {
        return (Calculation){.kind = CALCULATION_LOOSE, .term = loose};
    }
    const Term *set = unsized_set(calculator, term);
    return set ? (Calculation){.kind = CALCULATION_UNSIZED, .term = set}
               : (Calculation){.kind = CALCULATION_UNLISTED, .term = term};
}

Calculation calculate(Kernel *kernel, const Term *term, Sizes sizes, Budget *budget)
{
    Calculator calculator = {kernel, sizes, sized_model(kernel, sizes), axioms_latest_first(kernel),
                             budget};
    const Theorem *theorem = evaluate(&calculator, term);
    if (!theorem) {
        return explain(&calculator, term);
    }
    return (Calculation){CALCULATION_VALUE, theorem_formula(theorem)->operands[1],
                         assumptions(&calculator, theorem)};
}
