#include "tactics/conversion.h"

const Term *equation_result(const Theorem *equation)
{
    const Term *formula = theorem_formula(equation);
    return formula ? formula->operands[1] : NULL;
}

const Term *converted(const Term *term, const Theorem *conversion)
{
    return conversion ? theorem_formula(conversion)->operands[1] : term;
}

const Theorem *convert_both(Kernel *kernel, const Theorem *first, const Theorem *second)
{
    if (!first || !second) {
        return first ? first : second;
    }
    return rule_transitive(kernel, first, second);
}

const Theorem *prove_equivalent(Kernel *kernel, const Term *left, const Term *right,
                                const Theorem *forward, const Theorem *backward)
{
    const Term *equivalence = term_binary(kernel, TERM_IFF, left, right);
    return rule_connective(kernel, consequent(equivalence), THEOREMS(forward, backward));
}

const Theorem *convert_decided(Kernel *kernel, Literal literal, const Theorem *theorem)
{
    bool holds = literal.side == CONSEQUENT;
    const Term *value = term_truth(kernel, holds);
    const Theorem *trivial = rule_connective(kernel, (Literal){value, literal.side}, (Theorems){0});
    return prove_equivalent(kernel, literal.formula, value, holds ? trivial : theorem,
                            holds ? theorem : trivial);
}

/* P[a] is a ∈ { x | P }, in which a is under no binder. */
const Theorem *equals_for_equals(Kernel *kernel, const Term *binder, const Theorem *equation)
{
    const Term *sides = theorem_formula(equation);
    if (!binder || !sides) {
        return NULL;
    }
    const Term *set =
        term_binder(kernel, TERM_COMPREHENSION, binder->name, binder->bound, binder->operands[0]);
    const Term *before = term_binary(kernel, TERM_MEMBER, sides->operands[0], set);
    const Term *after = term_binary(kernel, TERM_MEMBER, sides->operands[1], set);
    const Theorem *folded = rule_symmetric(kernel, rule_unfold(kernel, before));
    const Theorem *moved =
        rule_congruence(kernel, before, THEOREMS(equation, rule_reflexive(kernel, set)));
    return rule_transitive(kernel, rule_transitive(kernel, folded, moved),
                           rule_unfold(kernel, after));
}

const Theorem *convert_variable(Kernel *kernel, const Term *formula, const Theorem *equation)
{
    if (!equation) {
        return NULL;
    }
    Terms variable = {theorem_formula(equation)->operands, 1};
    return equals_for_equals(kernel, term_bind(kernel, TERM_COMPREHENSION, variable, formula),
                             equation);
}
