#include "tactics/counterexample/question.h"

#include "tactics/counterexample/construction/unfolding.h"
#include "tactics/forms.h"
#include "tactics/lists.h"
#include "tactics/split.h"

#include <string.h>

/* The variables of a claim are part of its counterexample. Those of an assumption are detail. */
static const char *name_to_show(GPtrArray *names, const Term *quantifier)
{
    if (quantifier->kind != TERM_FORALL || strchr(quantifier->name, '%') ||
        g_ptr_array_find(names, quantifier->name, NULL)) {
        return NULL;
    }
    return quantifier->name;
}

const Term *literal_denial(Kernel *kernel, Literal literal)
{
    return literal.side == ANTECEDENT ? literal.formula
                                      : term_unary(kernel, TERM_NOT, literal.formula);
}

/* Gives false if a formula is too deep to negate. */
static bool gather_constraints(Question *question)
{
    g_autoptr(GPtrArray) constraints = g_ptr_array_new();
    terms_extend(constraints, question->constants.constraints);
    for (size_t i = 0; i < question->literals.count; i++) {
        list_add(constraints, literal_denial(question->kernel, question->literals.items[i]));
    }
    question->constraints = terms_keep(question->kernel, constraints);
    return !g_ptr_array_find(constraints, NULL, NULL);
}

const Question *question_new(Prover *prover, AxiomScope scope)
{
    Kernel *kernel = prover->kernel;
    const Conjecture *conjecture = prover->conjecture;
    g_autoptr(GPtrArray) unknowns = g_ptr_array_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < conjecture->variables.count; i++) {
        list_add(unknowns, conjecture->variables.items[i]);
        list_add(names, conjecture->variables.items[i]->name);
    }

    Question *question = kernel_allocate(kernel, 1, sizeof *question);
    question->prover = prover;
    question->kernel = kernel;
    question->body = term_open(kernel, conjecture->formula, conjecture->variables);
    Split split = literal_split(kernel, consequent(question->body));
    question->split = split.theorem;
    question->literals = split.literals;
    for (size_t i = 0; i < split.variables.count; i++) {
        list_add(unknowns, split.variables.items[i]);
        list_add(names, name_to_show(names, split.quantifiers.items[i]));
    }
    question->variable_count = unknowns->len;

    question->constants = constants_choose(kernel, conjecture->formula, scope);
    for (size_t i = 0; i < question->constants.loose.count; i++) {
        list_add(unknowns, question->constants.loose.items[i]);
        list_add(names, question->constants.loose.items[i]->symbol->name);
    }
    question->unknowns = terms_keep(kernel, unknowns);
    question->names = LIST_KEPT(Names, kernel, names);
    return question->split && gather_constraints(question) ? question : NULL;
}

static void add_conjuncts(const Term *formula, GPtrArray *conjuncts)
{
    if (formula->kind == TERM_AND) {
        add_conjuncts(formula->operands[0], conjuncts);
        add_conjuncts(formula->operands[1], conjuncts);
    } else if (formula->kind != TERM_TRUE) {
        list_add_once(conjuncts, formula);
    }
}

/* An element is unspecified in a set that is too small for it, so such sets are ruled out first. */
static void add_least_sizes(Kernel *kernel, const Term *formula, GPtrArray *constraints)
{
    Terms elements = term_elements(kernel, formula);
    for (size_t i = 0; i < elements.count; i++) {
        const Term *element = elements.items[i];
        const Term *size = term_unary(kernel, TERM_SIZE, term_carrier(kernel, element->type));
        list_add(constraints, term_binary(kernel, TERM_LESS_EQUAL, element->operands[0], size));
    }
}

const Question *question_wishing(const Question *question, const Term *wish)
{
    if (!question || !wish) {
        return question;
    }
    Kernel *kernel = question->kernel;
    Question *result = kernel_copy(kernel, question, 1, sizeof *question);
    g_autoptr(GPtrArray) wishes = g_ptr_array_new();
    add_conjuncts(wish, wishes);
    result->wishes = terms_keep(kernel, wishes);

    g_autoptr(GPtrArray) constraints = g_ptr_array_new();
    add_least_sizes(kernel, term_binary(kernel, TERM_AND, question->body, wish), constraints);
    terms_extend(constraints, result->wishes);
    terms_extend(constraints, question->constraints);
    result->constraints = terms_keep(kernel, constraints);
    return result;
}

Substitution question_substitution(const Question *question, Assignment assignment)
{
    return (Substitution){
        .variables = {question->unknowns.items, question->variable_count},
        .values = {assignment.values.items, question->variable_count},
    };
}

Terms question_sizes(const Question *question, long size)
{
    size_t count = question->constants.types.count;
    const Term **sizes = kernel_allocate(question->kernel, count, sizeof *sizes);
    for (size_t i = 0; i < count; i++) {
        sizes[i] = term_integer(question->kernel, size);
    }
    return (Terms){sizes, count};
}
