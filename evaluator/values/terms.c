/* Values as kernel terms. */
#include "evaluator/private.h"

static const Term *free_term(Kernel *kernel, Value value, const Type *type)
{
    Value branch = value_is_small(value) ? value : first_of(value);
    const Symbol *constructor = type->free->constructors[small_of(branch)];
    const Term *call = term_call(kernel, constructor, NULL, (Terms){0});
    if (!constructor->domain) {
        return call;
    }
    const Type *domain = constructor->domain->type->parts[0];
    return term_binary(kernel, TERM_APPLY, call, value_term(kernel, second_of(value), domain));
}

const Term *evaluator_term(Evaluator *evaluator, Value value, const Type *type)
{
    Kernel *kernel = evaluator->kernel;
    if (type->kind == TYPE_FORMULA) {
        bool decided = truth_of(value) == TRUTH_TRUE || truth_of(value) == TRUTH_FALSE;
        return decided ? term_truth(kernel, truth_of(value) == TRUTH_TRUE) : NULL;
    }
    value = set_list(evaluator, value);
    return value_is_stuck(value) ? NULL : value_term(kernel, value, type);
}

const Term *value_term(Kernel *kernel, Value value, const Type *type)
{
    if (type_is_number(type)) {
        NumberView view;
        return term_number(kernel, type, number_view(value, &view));
    }
    if (type->kind == TYPE_GIVEN && type->free) {
        return free_term(kernel, value, type);
    }
    if (type->kind == TYPE_GIVEN || type->kind == TYPE_VARIABLE) {
        const Term *number = value_term(kernel, value, type_integer(kernel));
        return term_make(kernel, TERM_ELEMENT, type, TERMS(number));
    }
    bool is_set = type->kind == TYPE_POWER;
    size_t count = value_count(value);
    g_autofree const Term **items = g_new(const Term *, count + 1);
    for (size_t index = 0; index < count; index++) {
        const Type *part = type->parts[is_set ? 0 : index];
        items[index] = value_term(kernel, value_item(value, index), part);
    }
    return term_make(kernel, is_set ? TERM_DISPLAY : TERM_TUPLE, type, (Terms){items, count});
}
