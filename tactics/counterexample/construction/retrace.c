#include "tactics/counterexample/construction/retrace.h"

#include "solvers/derive.h"
#include "tactics/counterexample/construction/construct.h"
#include "tactics/counterexample/construction/necessary.h"
#include "tactics/counterexample/construction/unfolding.h"
#include "tactics/counterexample/settle.h"
#include "tactics/counterexample/values.h"
#include "tactics/forms.h"
#include "tactics/library.h"
#include "tactics/simplify.h"

enum {
    STEPS_FOR_A_SEARCH = 60000,
    STEPS_FOR_A_DOUBT = 5000,
    STEPS_A_RULE = 10,
    MAX_DEPTH = 2000,
    MAX_STEPS_IN_VAIN = 2 * STEPS_FOR_A_SEARCH
};

typedef const Theorem *Method(Trial *trial, Literal literal);

static const Theorem *remembering(Trial *trial, Literal literal, Method *method)
{
    gpointer proof = NULL;
    GHashTable *proofs = trial->proofs[literal.side];
    if (literal.formula && !g_hash_table_lookup_extended(proofs, literal.formula, NULL, &proof) &&
        trial->depth < MAX_DEPTH && budget_spend(trial->budget, STEPS_A_RULE)) {
        trial->depth++;
        proof = (gpointer)method(trial, literal);
        trial->depth--;
        g_hash_table_insert(proofs, (gpointer)literal.formula, proof);
    }
    return proof;
}

static const Theorem *search_briefly(Trial *trial, Literal literal)
{
    Budget budget = budget_part(trial->budget, STEPS_FOR_A_SEARCH);
    Trial brief = *trial;
    brief.budget = &budget;
    return settle_by_search(&brief, literal, false);
}

/* Proves `claim` from `premise`, for any values in the places of `parts`. That is an easier search,
 * and one serves for all values. */
static const Theorem *infer(Trial *trial, const Theorem *premise, const Term *claim, Terms parts)
{
    Kernel *kernel = trial->question->kernel;
    if (!premise) {
        return NULL;
    }
    const Term *law = term_binary(kernel, TERM_IMPLIES, theorem_formula(premise), claim);
    const Term **variables = kernel_allocate(kernel, parts.count, sizeof *variables);
    for (size_t i = 0; i < parts.count; i++) {
        variables[i] = term_fresh(kernel, "any", parts.items[i]->type);
        law = term_replace(kernel, law, parts.items[i], variables[i]);
    }
    law = term_bind(kernel, TERM_FORALL, (Terms){variables, parts.count}, law);
    const Theorem *general = remembering(trial, consequent(law), search_briefly);
    return general ? derive_detach(kernel, rule_specialise(kernel, general, parts), premise) : NULL;
}

/* t ∉ ran c, where another constructor made t. The domain of c is no part of the argument. */
static const Theorem *outside_range(Trial *trial, const Term *formula)
{
    Kernel *kernel = trial->question->kernel;
    const Term *graph = formula->operands[1]->operands[0];
    const Symbol *other = value_constructor(formula->operands[0]);
    if (!other || other == graph->symbol || other->domain) {
        return NULL;
    }
    const Theorem *laws =
        derive_conjunction(kernel, rule_free_type(kernel, FREE_GRAPH, graph->symbol, NULL, NULL),
                           rule_free_type(kernel, FREE_DISTINCT, graph->symbol, other, NULL));
    const Term *denial = term_unary(kernel, TERM_NOT, formula);
    const Theorem *proof =
        infer(trial, laws, denial, TERMS(graph->symbol->domain, graph, formula->operands[0]));
    const Theorem *use =
        rule_connective(kernel, antecedent(denial), THEOREMS(rule_assume(kernel, formula)));
    return proof ? rule_cut(kernel, denial, proof, use) : NULL;
}

static bool can_meet(Trial *trial, Terms variables, Literal literal, Terms *values)
{
    Order order = {variables, SEQUENT(literal), .prove = retrace_by_search};
    return construct(trial, order, values);
}

const Theorem *retrace_denial(Trial *trial, const Theorem *implication)
{
    const Term *condition = theorem_formula(implication);
    const Theorem *broken = condition ? retrace(trial, antecedent(condition)) : NULL;
    return broken ? rule_cut(trial->question->kernel, condition, implication, broken) : NULL;
}

static bool is_plainly_wrong(Trial *trial, Literal literal)
{
    Budget budget = budget_part(trial->budget, STEPS_FOR_A_DOUBT);
    Trial brief = *trial;
    brief.budget = &budget;
    return construct(&brief, (Order){.literals = SEQUENT(opposite(literal))}, &(Terms){0});
}

static const Theorem *by_search(Trial *trial, Literal literal)
{
    const Term *formula = literal.formula;
    if (literal.side == ANTECEDENT && formula->kind == TERM_MEMBER &&
        term_is_call_of(formula->operands[1], "Z.ran") &&
        is_made_of_constructor(formula->operands[1])) {
        return outside_range(trial, formula);
    }
    if (trial->steps_in_vain > MAX_STEPS_IN_VAIN || is_plainly_wrong(trial, literal)) {
        return NULL;
    }
    uint64_t steps = trial->budget->steps;
    const Theorem *proof = NULL;
    if (formula->kind == TERM_EXISTS && literal.side == ANTECEDENT) {
        proof = retrace_denial(trial, necessary_condition(trial, formula));
    }
    proof = proof ? proof : search_briefly(trial, literal);
    trial->steps_in_vain += proof ? 0 : steps - trial->budget->steps;
    return proof;
}

const Theorem *retrace_by_search(Trial *trial, Literal literal)
{
    return remembering(trial, literal, by_search);
}

static const Theorem *by_cases(Trial *trial, Literal literal, const Cases *cases)
{
    const Theorem *premises[2] = {0};
    for (size_t i = 0; i < cases->count; i++) {
        for (size_t j = 0; j < cases->cases[i].count && !premises[i]; j++) {
            Literal item = cases->cases[i].items[j];
            if (j + 1 == cases->cases[i].count || can_meet(trial, (Terms){0}, item, &(Terms){0})) {
                premises[i] = retrace(trial, item);
            }
        }
        if (!premises[i]) {
            return NULL;
        }
    }
    return rule_connective(trial->question->kernel, literal, (Theorems){premises, cases->count});
}

static const Theorem *by_witness(Trial *trial, Literal literal)
{
    Kernel *kernel = trial->question->kernel;
    const Term *formula = literal.formula;
    Terms variables = fresh_variables(kernel, formula);
    Terms values;
    Literal body = {term_open(kernel, formula, variables), literal.side};
    if (!can_meet(trial, variables, body, &values)) {
        return NULL;
    }
    body.formula = term_open(kernel, formula, values);
    return rule_witness(kernel, literal, values, retrace(trial, body));
}

/* From ⊢ (t, v) ∈ c∼, for a constructor c, to ⊢ ∀ z • (t, z) ∈ c∼ ⇒ z = v */
static const Theorem *is_only_argument(Trial *trial, const Theorem *fits)
{
    Kernel *kernel = trial->question->kernel;
    const Term *pair = theorem_formula(fits)->operands[0];
    const Term *graph = theorem_formula(fits)->operands[1]->operands[0];
    const Term *other = term_fresh(kernel, "z", pair->operands[1]->type);
    const Theorem *law = law_of_inverse(trial->question->prover, graph, pair->operands[0]);
    law = rule_specialise(kernel, derive_conjunct(kernel, law, 1), TERMS(other, pair->operands[1]));
    if (!law) {
        return NULL;
    }
    const Term *also_fits = theorem_formula(law)->operands[0]->operands[0];
    const Term *claim =
        term_binary(kernel, TERM_IMPLIES, also_fits, theorem_formula(law)->operands[1]);
    const Theorem *same = derive_detach(
        kernel, law, derive_conjunction(kernel, rule_assume(kernel, also_fits), fits));
    return derive_forall(kernel, TERMS(other),
                         rule_connective(kernel, consequent(claim), THEOREMS(same)));
}

/* ⊢ f a = v */
static const Theorem *result_of(Trial *trial, const Term *application)
{
    Kernel *kernel = trial->question->kernel;
    const Theorem *evaluated = trial_glance(trial, application).equation;
    if (evaluated) {
        return evaluated;
    }
    const Term *result = term_fresh(kernel, "result", application->type);
    const Term *pair = term_binary(kernel, TERM_TUPLE, application->operands[1], result);
    const Term *maps = term_binary(kernel, TERM_MEMBER, pair, application->operands[0]);
    Terms value;
    if (!can_meet(trial, TERMS(result), consequent(maps), &value)) {
        return NULL;
    }
    const Theorem *rule = rule_specialise(kernel, rule_specify(kernel, application), value);
    if (!rule) {
        return NULL;
    }
    const Term *const *conditions = theorem_formula(rule)->operands[0]->operands;
    const Theorem *fits = retrace(trial, consequent(conditions[0]));
    const Term *function = application->operands[0];
    const Theorem *unique =
        fits && term_is_call_of(function, "Z.∼") && is_made_of_constructor(function)
            ? is_only_argument(trial, fits)
            : infer(trial, fits, conditions[1], value);
    return unique ? derive_detach(kernel, rule, derive_conjunction(kernel, fits, unique)) : NULL;
}

static const Theorem *by_equivalence(Trial *trial, Literal literal, const Theorem *equivalence)
{
    Literal other = {equivalence ? theorem_formula(equivalence)->operands[1] : NULL, literal.side};
    const Theorem *proof = other.formula != literal.formula ? retrace(trial, other) : NULL;
    return proof ? rule_replace(trial->question->kernel, proof, other, equivalence) : NULL;
}

static const Theorem *by_application(Trial *trial, Literal literal, const Term *application)
{
    const Theorem *equation = result_of(trial, application);
    if (!equation) {
        return NULL;
    }
    Prover prover = *trial->question->prover;
    prover.budget = trial->budget;
    SimplifyOptions options = {.level = SIMPLIFY_NOTHING, .rules = THEOREMS(equation)};
    return by_equivalence(trial, literal, simplify_term(&prover, literal.formula, options));
}

static const Theorem *take_apart(Trial *trial, Literal literal)
{
    Kernel *kernel = trial->question->kernel;
    const Term *formula = literal.formula;
    Cases cases;
    if (connective_cases(literal, &cases)) {
        return by_cases(trial, literal, &cases);
    }
    Glance glance = is_user_definition(formula) ? (Glance){0} : trial_glance(trial, formula);
    if (glance.equation) {
        return settle_by_value(kernel, literal, glance.equation);
    }
    if (literal_wants_witness(literal)) {
        return by_witness(trial, literal);
    }
    const Theorem *unfolding = unfolding_of(kernel, literal);
    if (unfolding) {
        return by_equivalence(trial, literal, unfolding);
    }
    const Term *application = unfolding_application(formula);
    if (application) {
        return by_application(trial, literal, application);
    }
    const Term *result =
        formula->kind == TERM_MEMBER && literal.side == CONSEQUENT
            ? unfolding_constant_function(kernel, formula->operands[0], formula->operands[1])
            : NULL;
    if (!result) {
        return by_search(trial, literal);
    }
    const Term *const *factors = formula->operands[0]->operands;
    return infer(trial, retrace(trial, consequent(result)), formula,
                 TERMS(factors[1]->operands[0], factors[0]));
}

const Theorem *retrace(Trial *trial, Literal literal)
{
    return remembering(trial, literal, take_apart);
}
