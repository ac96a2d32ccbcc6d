/* Every set is finite whose type is made of enumerations and of given sets that an axiom calls
 * finite, as B's deferred sets are. */
#include "solvers/derive.h"
#include "tactics/auto/private.h"
#include "tactics/library.h"

enum { FUEL_TO_COUNT = 20000, LARGEST_TYPE = 12 };

static const Theorem *evaluated(Kernel *kernel, const Term *term)
{
    return rule_evaluate(kernel, term, NULL, (Theorems){0}, FUEL_TO_COUNT);
}

static bool is_enumerated(const Type *type)
{
    return type->kind == TYPE_GIVEN && type->free && is_enumeration(type->free);
}

static const Theorem *finite_given_set(const Prover *prover, const Type *type, bool with_axioms)
{
    Kernel *kernel = prover->kernel;
    const Term *claim = term_unary(kernel, TERM_FINITE, term_carrier(kernel, type));
    if (is_enumerated(type)) {
        const Theorem *truth = derive_truth(kernel);
        return derive_transport(kernel, truth, evaluated(kernel, claim));
    }
    Axioms axioms = with_axioms ? prover_axioms(prover) : (Axioms){0};
    for (size_t i = 0; i < axioms.count; i++) {
        if (axioms.items[i]->formula == claim) {
            return rule_axiom(kernel, axioms.items[i]);
        }
    }
    return NULL;
}

static const char *law_for(const Type *type)
{
    if (type->kind == TYPE_PRODUCT && type->count == 2) {
        return "FiniteProductType";
    }
    return type->kind == TYPE_POWER ? "FinitePowerType" : NULL;
}

const Theorem *auto_finite_by_type(const Prover *prover, const Term *set, bool with_axioms)
{
    const Type *type = set->type->parts[0];
    if (!prover->library || type->size > LARGEST_TYPE) {
        return NULL;
    }
    if (type->kind == TYPE_GIVEN) {
        const Theorem *whole = finite_given_set(prover, type, with_axioms);
        return whole && !term_is_carrier(set)
                   ? law_conclusion(prover, "FiniteType", TERMS(set), THEOREMS(whole))
                   : whole;
    }
    const char *law = law_for(type);
    const Theorem *parts[2] = {NULL, NULL};
    for (size_t i = 0; law && i < type->count; i++) {
        parts[i] =
            auto_finite_by_type(prover, term_carrier(prover->kernel, type->parts[i]), with_axioms);
        law = parts[i] ? law : NULL;
    }
    return law ? law_conclusion(prover, law, TERMS(set), (Theorems){parts, type->count}) : NULL;
}

void finite_types_explain(Normaliser *normaliser, const Term *term)
{
    const Prover *prover = normaliser->prover;
    Kernel *kernel = normaliser->kernel;
    const Term *set = term->operands[0];
    const Theorem *finite = auto_finite_by_type(prover, set, normaliser->axioms != NULL);
    if (!finite) {
        return;
    }
    clauses_assume(normaliser, finite);
    const Type *type = set->type->parts[0];
    const Theorem *count =
        term->kind == TERM_SIZE && is_enumerated(type)
            ? evaluated(kernel, term_unary(kernel, TERM_SIZE, term_carrier(kernel, type)))
            : NULL;
    if (count) {
        Terms values = TERMS(set, theorem_formula(count)->operands[1]);
        clauses_assume(normaliser,
                       law_conclusion(prover, "SizeWithinType", values,
                                      THEOREMS(finite_given_set(prover, type, false), count)));
    }
}
