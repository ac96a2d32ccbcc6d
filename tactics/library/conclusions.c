#include "machine/terms.h"
#include "solvers/derive.h"
#include "tactics/library.h"

const Theorem *law_instance(const Prover *prover, const char *name, Terms values)
{
    Kernel *kernel = prover->kernel;
    const Theorem *law = library_law(prover->library, kernel, name);
    if (!law) {
        return kernel_refuse(kernel, "the library lacks a law that this needs", NULL);
    }
    Substitution typing = {0};
    const Term *binder = theorem_formula(law);
    for (size_t i = 0; i < values.count; i++, binder = binder->operands[0]) {
        type_match(kernel, binder->bound, values.items[i]->type, &typing.types);
    }
    return rule_specialise(kernel, rule_instantiate(kernel, law, typing), values);
}

const Theorem *law_conclusion(const Prover *prover, const char *name, Terms values,
                              Theorems conditions)
{
    Kernel *kernel = prover->kernel;
    const Theorem *law = law_instance(prover, name, values);
    g_autoptr(GPtrArray) atoms = g_ptr_array_new();
    for (size_t i = 0; i < conditions.count; i++) {
        g_ptr_array_add(atoms, (gpointer)theorem_formula(conditions.items[i]));
    }
    if (!law || g_ptr_array_find(atoms, NULL, NULL)) {
        return NULL;
    }
    const Term *condition = theorem_formula(law)->operands[0];
    return derive_detach(kernel, law,
                         derive_consequence(kernel, condition, conditions, terms_view(atoms)));
}

const Theorem *law_of_inverse(const Prover *prover, const Term *function, const Term *value)
{
    Kernel *kernel = prover->kernel;
    const Symbol *constructor = function->symbol;
    return law_conclusion(prover, "ConstructorInverse", TERMS(function, constructor->domain, value),
                          THEOREMS(derive_free_law(kernel, FREE_GRAPH, constructor, NULL),
                                   derive_free_law(kernel, FREE_INJECTIVE, constructor, NULL)));
}

const Theorem *law_of_constructor(const Prover *prover, const Symbol *constructor)
{
    Kernel *kernel = prover->kernel;
    const Term *function = term_call(kernel, constructor, constructor->type, (Terms){0});
    if (!function || !prover->library) {
        return NULL;
    }
    return law_conclusion(prover, "Constructor", TERMS(function, constructor->domain),
                          THEOREMS(derive_free_law(kernel, FREE_GRAPH, constructor, NULL),
                                   derive_free_law(kernel, FREE_INJECTIVE, constructor, NULL)));
}
