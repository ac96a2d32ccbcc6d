/* From an opened goal to the facts that the normaliser starts from. */
#include "solvers/derive.h"
#include "tactics/auto/private.h"

/* The fact as Γ ⊢ S = e, if it defines a set variable. */
static const Theorem *as_definition(Kernel *kernel, const Theorem *fact)
{
    const Term *formula = theorem_formula(fact);
    if (!formula || !is_set_equation(formula)) {
        return NULL;
    }
    if (is_defined_by(formula->operands[0], formula->operands[1])) {
        return fact;
    }
    return is_defined_by(formula->operands[1], formula->operands[0]) ? rule_symmetric(kernel, fact)
                                                                     : NULL;
}

static const Theorem *apply_definition(Kernel *kernel, const Theorem *fact,
                                       const Theorem *definition)
{
    const Term *variable = theorem_formula(definition)->operands[0];
    const Term *formula = theorem_formula(fact);
    if (!formula || !term_occurs(variable, formula)) {
        return fact;
    }
    return derive_transport(kernel, fact, convert_variable(kernel, formula, definition));
}

/* Laws are chosen by matching, which must see the set and not just its name. */
static void apply_definitions(Kernel *kernel, const Theorem **facts, size_t count, Defined defined)
{
    for (size_t i = 0; i < count; i++) {
        const Theorem *definition = as_definition(kernel, facts[i]);
        if (definition && defined == DEFINED_NAMED &&
            theorem_formula(definition)->operands[1]->kind != TERM_VARIABLE) {
            continue;
        }
        for (size_t other = 0; definition && other < count; other++) {
            if (other != i) {
                facts[other] = apply_definition(kernel, facts[other], definition);
            }
        }
        if (definition && defined != DEFINED_RECORDED) {
            facts[i] = NULL;
        }
    }
}

Theorems premises_of(Kernel *kernel, const Opening *opening, Theorems more, Defined defined)
{
    Sequent leaves = opening_leaves(opening);
    size_t count = leaves.count + more.count;
    const Theorem **facts = kernel_allocate(kernel, count, sizeof *facts);
    for (size_t i = 0; i < leaves.count; i++) {
        const Term *formula = leaves.items[i].formula;
        bool denied = leaves.items[i].side == CONSEQUENT;
        facts[i] = rule_assume(kernel, denied ? term_unary(kernel, TERM_NOT, formula) : formula);
    }
    for (size_t i = 0; i < more.count; i++) {
        facts[leaves.count + i] = more.items[i];
    }
    apply_definitions(kernel, facts, count, defined);

    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (theorem_formula(facts[i])) {
            facts[kept++] = facts[i];
        }
    }
    return (Theorems){facts, kept};
}
