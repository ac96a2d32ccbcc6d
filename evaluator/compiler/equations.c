/* Reads equations from axioms, and fits them to the terms that they specify. */
#include "evaluator/equations_private.h"
#include "machine/terms.h"

/* The call of the constant that `term` is about, if it has the form of a subject. */
static const Term *constant_of(const Term *term)
{
    if (term->kind == TERM_APPLY || term->kind == TERM_MEMBER) {
        term = term->operands[term->kind == TERM_MEMBER];
    }
    return term->kind == TERM_CALL && term->symbol->kind == SYMBOL_CONSTANT ? term : NULL;
}

Terms subject_arguments(Kernel *kernel, const Term *subject)
{
    Terms own = term_operands(constant_of(subject));
    if (subject->kind == TERM_CALL) {
        return own;
    }
    return terms_append(kernel, own, TERMS(subject->operands[subject->kind == TERM_APPLY]));
}

/* `context` has the variables and conditions that enclose `formula`. */
static void read_formula(Evaluator *evaluator, Equation context, const Term *formula)
{
    Kernel *kernel = evaluator->kernel;
    if (!formula) {
        return;
    }
    if (formula->kind == TERM_AND) {
        read_formula(evaluator, context, formula->operands[0]);
        read_formula(evaluator, context, formula->operands[1]);
    } else if (formula->kind == TERM_FORALL) {
        const Term *variable = term_fresh(kernel, "v", formula->bound);
        context.variables = terms_append(kernel, context.variables, TERMS(variable));
        read_formula(evaluator, context, term_open(kernel, formula, TERMS(variable)));
    } else if (formula->kind == TERM_IMPLIES) {
        context.conditions = terms_append(kernel, context.conditions, TERMS(formula->operands[0]));
        read_formula(evaluator, context, formula->operands[1]);
    } else if (term_is_equation(formula) && constant_of(formula->operands[0])) {
        context.subject = formula->operands[0];
        context.result = formula->operands[1];
        g_array_append_val(evaluator->equations, context);
    }
}

void equations_read(Evaluator *evaluator, Terms formulas)
{
    for (size_t index = 0; index < formulas.count; index++) {
        read_formula(evaluator, (Equation){0}, formulas.items[index]);
    }
}

static bool is_about(const Equation *equation, const Term *term)
{
    return term->kind == equation->subject->kind && constant_of(term) &&
           constant_of(term)->symbol == constant_of(equation->subject)->symbol;
}

bool equations_cover(const Evaluator *evaluator, const Term *term)
{
    for (guint index = 0; index < evaluator->equations->len; index++) {
        if (is_about(&g_array_index(evaluator->equations, Equation, index), term)) {
            return true;
        }
    }
    return false;
}

static bool match_types(Kernel *kernel, const Term *pattern, const Term *call,
                        TypeSubstitution *types)
{
    bool matched = type_match(kernel, pattern->type, call->type, types);
    for (size_t index = 0; matched && index < call->count; index++) {
        matched =
            type_match(kernel, pattern->operands[index]->type, call->operands[index]->type, types);
    }
    return matched;
}

/* Each of `terms` at other types. Clears `built` if one cannot be. */
static Terms retyped(Kernel *kernel, Terms terms, TypeSubstitution types, bool *built)
{
    const Term **items = kernel_allocate(kernel, terms.count, sizeof *items);
    for (size_t index = 0; index < terms.count; index++) {
        items[index] = term_substitute(kernel, terms.items[index], (Substitution){.types = types});
        *built = *built && items[index];
    }
    return (Terms){items, terms.count};
}

bool equation_instance(Evaluator *evaluator, size_t index, const Term *subject, Equation *instance)
{
    Kernel *kernel = evaluator->kernel;
    Equation general = g_array_index(evaluator->equations, Equation, index);
    TypeSubstitution types = {0};
    if (!is_about(&general, subject) ||
        !match_types(kernel, constant_of(general.subject), constant_of(subject), &types)) {
        return false;
    }
    bool built = true;
    Terms patterns = retyped(kernel, subject_arguments(kernel, general.subject), types, &built);
    *instance = (Equation){
        .variables = retyped(kernel, general.variables, types, &built),
        .conditions = retyped(kernel, general.conditions, types, &built),
        .subject = subject,
        .result = retyped(kernel, TERMS(general.result), types, &built).items[0],
    };
    Terms arguments = subject_arguments(kernel, subject);
    for (size_t place = 0; built && place < arguments.count; place++) {
        const Term *match = term_equation(kernel, arguments.items[place], patterns.items[place]);
        instance->conditions = terms_append(kernel, instance->conditions, TERMS(match));
        built = match != NULL;
    }
    return built;
}
