#include "tactics/counterexample/construction/unfolding.h"

#include "tactics/forms.h"

#include <glib.h>
#include <string.h>

/* Formulas are visited as trees here. */
enum { MAX_VISITED_SIZE = 20000 };

bool is_made_of_constructor(const Term *set)
{
    return is_definition(set) && set->count > 0 && set->operands[0]->kind == TERM_CALL &&
           set->operands[0]->symbol->domain;
}

static bool is_described(const Term *set)
{
    return set->kind == TERM_COMPREHENSION || set->kind == TERM_PRODUCT ||
           is_user_definition(set) || is_made_of_constructor(set);
}

const Theorem *unfolding_of(Kernel *kernel, Literal literal)
{
    const Term *formula = literal.formula;
    if (formula->kind != TERM_MEMBER) {
        bool differ = formula->kind == TERM_EQUAL && literal.side == ANTECEDENT &&
                      type_is_tuple(formula->operands[0]->type);
        return differ || is_user_definition(formula) ? rule_unfold(kernel, formula) : NULL;
    }
    const Term *set = formula->operands[1];
    if (set->kind == TERM_DISPLAY || set->kind == TERM_CARRIER) {
        return rule_unfold(kernel, formula);
    }
    if (set->kind == TERM_CALL && set->symbol->domain && formula->operands[0]->kind == TERM_TUPLE) {
        const Theorem *graph = rule_free_type(kernel, FREE_GRAPH, set->symbol, NULL, NULL);
        return rule_specialise(kernel, graph, term_operands(formula->operands[0]));
    }
    if (!is_described(set) || (is_made_of_constructor(set) && literal.side == ANTECEDENT)) {
        return NULL;
    }
    if (!is_definition(set)) {
        return rule_unfold(kernel, formula);
    }
    const Theorem *same = rule_reflexive(kernel, formula->operands[0]);
    return rule_congruence(kernel, formula, THEOREMS(same, rule_unfold(kernel, set)));
}

const Term *unfolding_application(const Term *formula)
{
    if (term_is_binder(formula) || formula->kind == TERM_IF || formula->size > MAX_VISITED_SIZE) {
        return NULL;
    }
    const Term *found = NULL;
    for (size_t i = 0; i < formula->count && !found; i++) {
        found = unfolding_application(formula->operands[i]);
    }
    return !found && formula->kind == TERM_APPLY && is_described(formula->operands[0]) ? formula
                                                                                       : found;
}

const Term *unfolding_constant_function(Kernel *kernel, const Term *function, const Term *space)
{
    if (function->kind != TERM_PRODUCT || function->count != 2 ||
        function->operands[1]->kind != TERM_DISPLAY || function->operands[1]->count != 1) {
        return NULL;
    }
    const Term *from = function->operands[0];
    bool total = term_is_call_of(space, "Z.→") && from == space->operands[0];
    if (!total && !term_is_call_of(space, "Z.⇸")) {
        return NULL;
    }
    const Term *result = function->operands[1]->operands[0];
    const Term *fits = term_binary(kernel, TERM_MEMBER, result, space->operands[1]);
    const Term *parts = term_unary(kernel, TERM_POWER, space->operands[0]);
    return total
               ? fits
               : term_binary(kernel, TERM_AND, term_binary(kernel, TERM_MEMBER, from, parts), fits);
}
