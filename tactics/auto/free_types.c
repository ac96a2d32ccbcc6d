/* The solver knows that constructors without domains differ. The rest is stated here. */
#include "solvers/derive.h"
#include "tactics/auto/private.h"
#include "tactics/library.h"

/* A split into cases brings new values, so only those near the goal are split. */
enum { MAX_CASES_DISTANCE = 2 };

/* The law is given a universal first, or the simplifier might just evaluate it to true. */
static void assume_law(Normaliser *normaliser, const Theorem *theorem)
{
    const Term *formula = theorem_formula(theorem);
    if (formula && formula->kind == TERM_FORALL) {
        const Term *value = arbitrary_value(normaliser, formula->name, formula->bound);
        clauses_assume(normaliser, rule_specialise(normaliser->kernel, theorem, TERMS(value)));
    }
}

/* An inverse says as much as injectivity, with an instance for each value and not for each pair. */
static const Theorem *injectivity(Normaliser *normaliser, const Symbol *constructor)
{
    const Theorem *laws = law_of_constructor(normaliser->prover, constructor);
    return laws ? derive_conjunct(normaliser->kernel, laws, 0)
                : derive_free_law(normaliser->kernel, FREE_INJECTIVE, constructor, NULL);
}

bool is_destructor(const Normaliser *normaliser, const Term *function)
{
    return normaliser->prover->library && term_is_call_of(function, "Z.∼") &&
           term_is_constructor(function->operands[0]);
}

static void tell_apart(Normaliser *normaliser, const Symbol *constructor)
{
    if (g_ptr_array_find(normaliser->constructors, constructor, NULL)) {
        return;
    }
    if (constructor->domain) {
        assume_law(normaliser, injectivity(normaliser, constructor));
    }
    for (guint i = 0; i < normaliser->constructors->len; i++) {
        const Symbol *other = normaliser->constructors->pdata[i];
        if (other->owner == constructor->owner && (other->domain || constructor->domain)) {
            assume_law(normaliser,
                       derive_free_law(normaliser->kernel, FREE_DISTINCT, other, constructor));
        }
    }
    g_ptr_array_add(normaliser->constructors, (gpointer)constructor);
}

void free_types_explain_constructor(Normaliser *normaliser, const Symbol *constructor)
{
    if (constructor->domain) {
        assume_law(normaliser, derive_free_law(normaliser->kernel, FREE_GRAPH, constructor, NULL));
    }
    tell_apart(normaliser, constructor);
}

/* The cases of such a type bring all that its schemas say. */
static bool holds_bindings(const FreeType *type)
{
    for (size_t i = 0; i < type->count; i++) {
        const Term *domain = type->constructors[i]->domain;
        if (domain && domain->type->parts[0]->kind == TYPE_BINDING) {
            return true;
        }
    }
    return false;
}

void free_types_explain_value(Normaliser *normaliser, const Term *value)
{
    const Term *head = value->kind == TERM_APPLY ? value->operands[0] : value;
    if (term_is_constructor(head)) {
        tell_apart(normaliser, head->symbol);
        return;
    }
    const FreeType *type = value->type->free;
    if (!is_enumeration(type) && (normaliser->distance > MAX_CASES_DISTANCE ||
                                  has_trait(normaliser, value, TRAIT_UNIVERSAL))) {
        return;
    }
    if (holds_bindings(type) && omit_if_narrow(normaliser)) {
        return;
    }
    Kernel *kernel = normaliser->kernel;
    const Theorem *cases = derive_free_law(kernel, FREE_CASES, type->constructors[0], NULL);
    clauses_assume(normaliser, rule_specialise(kernel, cases, TERMS(value)));
}
