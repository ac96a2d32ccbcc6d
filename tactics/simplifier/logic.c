/* The simplifier's propositional logic and equality. */
#include "tactics/simplifier/private.h"

static bool is_truth(const Term *formula)
{
    return formula->kind == TERM_TRUE || formula->kind == TERM_FALSE;
}

static const Term *without_negations(const Term *formula)
{
    while (formula->kind == TERM_NOT) {
        formula = formula->operands[0];
    }
    return formula;
}

/* The one formula that `formula` is built on by a connective, negations, true and false; or NULL if
 * there are two. */
static const Term *sole_atom(const Term *formula)
{
    const Term *first = without_negations(formula->operands[0]);
    const Term *last = without_negations(formula->operands[formula->count - 1]);
    if (is_truth(first)) {
        return last;
    }
    return is_truth(last) || first == last ? first : NULL;
}

/* The value of such a formula, where its atom has the value `atom`. */
static bool truth_value(const Term *formula, bool atom)
{
    if (formula->kind == TERM_NOT) {
        return !truth_value(formula->operands[0], atom);
    }
    if (formula->count == 0) {
        return is_truth(formula) ? formula->kind == TERM_TRUE : atom;
    }
    bool left = truth_value(formula->operands[0], atom);
    bool right = truth_value(formula->operands[1], atom);
    switch (formula->kind) {
    case TERM_AND:
        return left && right;
    case TERM_OR:
        return left || right;
    case TERM_IMPLIES:
        return !left || right;
    default:
        return left == right;
    }
}

static const Term *with_atom(Kernel *kernel, const Term *operand, const Term *variable)
{
    if (operand->kind == TERM_NOT) {
        return term_unary(kernel, TERM_NOT, with_atom(kernel, operand->operands[0], variable));
    }
    return is_truth(operand) ? operand : variable;
}

/* ⊢ shape ⇔ whichever of true, false, P and ¬ P it is, where P is its one variable. */
static const Theorem *prove_schema(Kernel *kernel, const Term *shape, const Term *variable)
{
    bool if_true = truth_value(shape, true);
    const Term *simple = if_true ? variable : term_unary(kernel, TERM_NOT, variable);
    if (if_true == truth_value(shape, false)) {
        simple = term_truth(kernel, if_true);
    }
    const Term *equivalence = term_binary(kernel, TERM_IFF, shape, simple);
    return derive_tautology(kernel, SEQUENT(consequent(equivalence)), (Terms){0});
}

static const Theorem *convert_connective(Simplifier *simplifier, const Term *formula)
{
    Kernel *kernel = simplifier->kernel;
    const Term *atom = sole_atom(formula);
    if (!atom || (formula->kind == TERM_NOT && formula->operands[0] == atom && !is_truth(atom))) {
        return NULL;
    }
    const Term *variable = term_variable(kernel, "%P", type_formula(kernel));
    const Term *operands[2] = {NULL};
    for (size_t i = 0; i < formula->count; i++) {
        operands[i] = with_atom(kernel, formula->operands[i], variable);
    }
    const Term *shape = term_rebuild(kernel, formula, (Terms){operands, formula->count});
    const Theorem *schema = g_hash_table_lookup(simplifier->schemas, shape);
    if (!schema && shape) {
        schema = prove_schema(kernel, shape, variable);
        g_hash_table_insert(simplifier->schemas, (gpointer)shape, (gpointer)schema);
    }
    if (is_truth(atom)) {
        return schema;
    }
    return rule_instantiate(kernel, schema,
                            (Substitution){.variables = TERMS(variable), .values = TERMS(atom)});
}

static const Theorem *convert_conditional(Kernel *kernel, const Term *term)
{
    const Term *condition = term->operands[0];
    if (!is_truth(condition) && term->operands[1] != term->operands[2]) {
        return NULL;
    }
    const Term *value = term->operands[condition->kind == TERM_FALSE ? 2 : 1];
    return derive_consequence(kernel, term_equation(kernel, term, value),
                              THEOREMS(rule_specify(kernel, term)),
                              is_truth(condition) ? (Terms){0} : TERMS(condition));
}

/* Whether `tuple` = `other` is simpler part by part, as it is if that makes a part trivial. */
static bool compares_by_parts(const Term *tuple, const Term *other)
{
    for (size_t i = 0; tuple->kind == TERM_TUPLE && i < tuple->count; i++) {
        const Term *part = tuple->operands[i];
        if (other->kind == TERM_TUPLE ||
            (part->kind == TERM_SELECT && part->index == i && part->operands[0] == other)) {
            return true;
        }
    }
    return false;
}

static const Theorem *convert_equation(Simplifier *simplifier, const Term *equation)
{
    Kernel *kernel = simplifier->kernel;
    const Term *left = equation->operands[0];
    const Term *right = equation->operands[1];
    if (left == right) {
        return convert_decided(kernel, consequent(equation), rule_reflexive(kernel, left));
    }
    if (compares_by_parts(left, right) || compares_by_parts(right, left)) {
        return rule_unfold(kernel, equation);
    }
    return convert_linear(simplifier, equation);
}

const Theorem *convert_logic(Simplifier *simplifier, const Term *term)
{
    switch (term->kind) {
    case TERM_NOT:
    case TERM_AND:
    case TERM_OR:
    case TERM_IMPLIES:
    case TERM_IFF:
        return convert_connective(simplifier, term);
    case TERM_IF:
        return convert_conditional(simplifier->kernel, term);
    case TERM_EQUAL:
        return convert_equation(simplifier, term);
    default:
        return NULL;
    }
}
