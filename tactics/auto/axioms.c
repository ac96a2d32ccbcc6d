/* An axiom is relevant once the problem mentions one of its constants. Its own constants then make
 * others relevant, at a greater distance. An axiom that introduces a constant seldom says anything
 * new of the earlier ones that it uses, so only a wide problem has it for their sake. */
#include "tactics/auto/private.h"

enum { LONGEST_SHORT_TABLE = 12 };

static bool is_shunned(const Prover *prover, const Axiom *axiom)
{
    return prover_shuns(prover, (Axioms){&axiom, 1});
}

static bool share_a_type(Types first, Types second)
{
    for (size_t i = 0; i < first.count; i++) {
        if (types_have(second, first.items[i])) {
            return true;
        }
    }
    return false;
}

/* The goal `false` mentions nothing, and any axiom may be part of a contradiction. */
static void assume_all(Normaliser *normaliser)
{
    Axioms axioms = prover_axioms(normaliser->prover);
    for (size_t i = 0; i < axioms.count; i++) {
        const Theorem *axiom = rule_axiom(normaliser->kernel, axioms.items[i]);
        if (!axioms.items[i]->owner && !is_generic_fact(axiom)) {
            clauses_assume(normaliser, axiom);
        }
    }
}

void axioms_for_types(Normaliser *normaliser, Terms goal)
{
    Kernel *kernel = normaliser->kernel;
    if (normaliser->axioms &&
        (goal.count == 0 || (goal.count == 1 && goal.items[0]->kind == TERM_FALSE))) {
        assume_all(normaliser);
        return;
    }
    Axioms axioms =
        normaliser->axioms ? axiom_index_without_constants(normaliser->axioms) : (Axioms){0};
    if (axioms.count == 0) {
        return;
    }
    Types given = theory_reach(kernel, goal).given;
    for (size_t i = 0; i < axioms.count; i++) {
        const Axiom *axiom = axioms.items[i];
        if (!is_shunned(normaliser->prover, axiom) &&
            share_a_type(given, theory_reach(kernel, TERMS(axiom->formula)).given)) {
            clauses_assume(normaliser, rule_axiom(kernel, axiom));
        }
    }
}

/* Whether the formula begins by quantifying over values of the types of `values`. */
static bool ranges_over(const Term *formula, Terms values)
{
    for (size_t i = 0; i < values.count; i++) {
        if (formula->kind != TERM_FORALL || formula->bound != values.items[i]->type) {
            return false;
        }
        formula = formula->operands[0];
    }
    return values.count > 0;
}

/* A generic axiom begins with its generic parameters, for which `call` has the sets. */
static void assume_generic(Normaliser *normaliser, const Theorem *axiom, const Term *call)
{
    Kernel *kernel = normaliser->kernel;
    Theorems instances = generic_instances(kernel, axiom, TERMS(call));
    for (size_t i = 0; i < instances.count; i++) {
        const Theorem *instance = instances.items[i];
        if (instance && ranges_over(theorem_formula(instance), term_operands(call))) {
            instance = rule_specialise(kernel, instance, term_operands(call));
        }
        clauses_assume(normaliser, instance);
    }
}

/* Such an equation brings a case for each entry, and the constant's declaration is often enough. */
static bool is_long_table(const Term *formula)
{
    return formula->kind == TERM_EQUAL && formula->operands[1]->kind == TERM_DISPLAY &&
           formula->operands[1]->count > LONGEST_SHORT_TABLE;
}

void axioms_for_constant(Normaliser *normaliser, const Term *call)
{
    Kernel *kernel = normaliser->kernel;
    if (!normaliser->axioms || call->kind != TERM_CALL || normaliser->distance >= MAX_DISTANCE) {
        return;
    }
    normaliser->distance++;
    AxiomUses uses = axiom_index_uses(normaliser->axioms, call->symbol);
    for (size_t i = 0; i < uses.count; i++) {
        AxiomUse use = uses.items[i];
        if (is_shunned(normaliser->prover, use.axiom) ||
            ((!use.is_subject || is_long_table(use.axiom->formula)) &&
             omit_if_narrow(normaliser))) {
            continue;
        }
        const Theorem *axiom = rule_axiom(kernel, use.axiom);
        if (is_generic_fact(axiom)) {
            assume_generic(normaliser, axiom, call);
        } else {
            clauses_assume(normaliser, axiom);
        }
    }
    normaliser->distance--;
}
