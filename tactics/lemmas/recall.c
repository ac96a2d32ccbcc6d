/* From the relevant instances of earlier theorems to theorems that a goal may assume. */
#include "solvers/derive.h"
#include "tactics/decompose.h"
#include "tactics/lemmas/private.h"

enum { MOST_INSTANCES = 8, STEPS_FOR_A_CONDITION = 15000 };

typedef struct {
    Prover *prover;
    const Survey *survey;
    Sequent goal;
    GPtrArray *unmet; /* the conditions of one instance that stay conditions */
} Recollection;

/* A short try, as a conclusion is of far more use once it stands alone. */
static const Theorem *prove_briefly(const Recollection *recollection, const Term *condition)
{
    Prover *prover = recollection->prover;
    g_autoptr(GArray) literals = g_array_new(false, false, sizeof(Literal));
    Literal claim = consequent(condition);
    g_array_append_val(literals, claim);
    for (size_t i = 0; i < recollection->goal.count; i++) {
        if (recollection->goal.items[i].side == ANTECEDENT) {
            g_array_append_val(literals, recollection->goal.items[i]);
        }
    }
    Budget *whole = prover->budget;
    Budget part = budget_part(whole, STEPS_FOR_A_CONDITION);
    prover->budget = &part;
    Sequent sequent = {(const Literal *)(const void *)literals->data, literals->len};
    const Theorem *theorem = decompose_prove(prover, sequent, EFFORT_ALONE, (Theorems){0});
    prover->budget = whole;
    return theorem_formula(theorem) == condition ? theorem : NULL;
}

/* Γ ⊢ condition, where Γ has assumptions of the goal and conjuncts that are noted as unmet. */
static const Theorem *meet(const Recollection *recollection, const Term *condition)
{
    Kernel *kernel = recollection->prover->kernel;
    const Term *source = survey_source(recollection->survey, condition);
    const Theorem *theorem = source ? derive_stated(kernel, source, condition) : NULL;
    if (theorem) {
        return theorem;
    }
    if (condition->kind == TERM_AND) {
        const Theorem *left = meet(recollection, condition->operands[0]);
        return derive_conjunction(kernel, left, meet(recollection, condition->operands[1]));
    }
    if (recollection->unmet->len == 0 &&
        survey_strangers(recollection->survey, condition).count == 0) {
        theorem = prove_briefly(recollection, condition);
    }
    if (!theorem) {
        g_ptr_array_add(recollection->unmet, (gpointer)condition);
    }
    return theorem ? theorem : rule_assume(kernel, condition);
}

/* Γ ⊢ ∀ strangers • unmet conditions ⇒ conclusion */
static const Theorem *derive_instance(const Recollection *recollection, Proposal instance)
{
    Kernel *kernel = recollection->prover->kernel;
    const Theorem *theorem = lemmas_cite(recollection->prover, instance.lemma);
    if (instance.types.variables.count > 0) {
        theorem = rule_instantiate(kernel, theorem, (Substitution){.types = instance.types});
    }
    g_ptr_array_set_size(recollection->unmet, 0);
    const Term *const *values = instance.values.items;
    const Term *formula = theorem_formula(theorem);
    while (formula && (formula->kind == TERM_FORALL || formula->kind == TERM_IMPLIES)) {
        size_t count = count_binders(formula, TERM_FORALL);
        theorem = count > 0
                      ? rule_specialise(kernel, theorem, (Terms){values, count})
                      : derive_detach(kernel, theorem, meet(recollection, formula->operands[0]));
        values += count;
        formula = theorem_formula(theorem);
    }
    for (guint i = recollection->unmet->len; formula && i-- > 0;) {
        formula = term_binary(kernel, TERM_IMPLIES, recollection->unmet->pdata[i], formula);
        theorem = rule_connective(kernel, consequent(formula), THEOREMS(theorem));
    }
    return theorem && formula
               ? derive_forall(kernel, survey_strangers(recollection->survey, formula), theorem)
               : NULL;
}

static GArray *choose(Prover *prover, const Survey *survey)
{
    Budget *whole = prover->budget;
    Budget half = budget_part(whole, whole->steps / 2);
    prover->budget = &half;
    GArray *instances = propose_instances(prover, survey);
    prover->budget = whole;
    return instances;
}

Theorems lemmas_recall(Prover *prover, Sequent goal)
{
    if (prover->earlier.theorems.count == 0) {
        return (Theorems){0};
    }
    g_autoptr(Survey) survey = survey_new(prover, goal);
    g_autoptr(GArray) instances = choose(prover, survey);
    g_autoptr(GPtrArray) unmet = g_ptr_array_new();
    Recollection recollection = {prover, survey, goal, unmet};
    const Theorem **theorems = kernel_allocate(prover->kernel, MOST_INSTANCES, sizeof *theorems);
    size_t count = 0;
    for (guint i = 0; i < MIN(instances->len, MOST_INSTANCES); i++) {
        theorems[count] = derive_instance(&recollection, g_array_index(instances, Proposal, i));
        const Term *formula = theorem_formula(theorems[count]);
        count += formula && !survey_source(survey, formula);
    }
    return (Theorems){theorems, count};
}
