/* Applies a table to a term: matches its left side, instantiates it and simplifies its cases. */
#include "machine/variables.h"
#include "solvers/derive.h"
#include "tactics/auto.h"
#include "tactics/conversion.h"
#include "tactics/forms.h"
#include "tactics/library.h"
#include "tactics/match.h"
#include "tactics/simplify.h"
#include "tactics/strategy/private.h"

enum {
    DEFAULT_STEP_DENOMINATOR = 10,
    STEPS_A_CASE = 3000, /* to see that it is impossible */
};

/* Among the integers a step is rounded up, so that the default is 1. */
static const Term *step_value(Kernel *kernel, const Term *given, const Type *type)
{
    mpq_t step;
    mpq_init(step);
    mpq_set_ui(step, 1, DEFAULT_STEP_DENOMINATOR);
    if (given) {
        mpq_set(step, given->number);
    }
    if (type->kind == TYPE_INTEGER) {
        mpz_cdiv_q(mpq_numref(step), mpq_numref(step), mpq_denref(step));
        mpz_set_ui(mpq_denref(step), 1);
    }
    const Term *value = term_number(kernel, type, step);
    mpq_clear(step);
    return value;
}

static void extend(Kernel *kernel, Substitution *substitution, const Term *variable,
                   const Term *value)
{
    substitution->variables = terms_append(kernel, substitution->variables, TERMS(variable));
    substitution->values = terms_append(kernel, substitution->values, TERMS(value));
}

/* Makes each i ∈ A into the predicate P that it matched, by taking { z | P } for A. */
static const Theorem *instantiate_predicates(Prover *prover, const Table *table, Substitution found)
{
    Kernel *kernel = prover->kernel;
    size_t count = table->memberships.count;
    const Theorem **unfoldings = kernel_allocate(kernel, count, sizeof *unfoldings);
    Substitution sets = {0};
    for (size_t i = 0; i < count; i++) {
        const Term *predicate = term_substitute(kernel, table->unknowns.items[i], found);
        const Term *set =
            term_binder(kernel, TERM_COMPREHENSION, "z", table->element->type, predicate);
        extend(kernel, &sets, table->memberships.items[i]->operands[1], set);
        unfoldings[i] = rule_unfold(kernel, term_binary(kernel, TERM_MEMBER, table->element, set));
    }
    const Theorem *instance = rule_instantiate(kernel, table->theorem, sets);
    if (!instance) {
        return NULL;
    }
    SimplifyOptions options = {.level = SIMPLIFY_NOTHING, .rules = {unfoldings, count}};
    return derive_transport(kernel, instance,
                            simplify_term(prover, theorem_formula(instance), options));
}

/* The cases of x ∈ S vary S, which is idle where that is fixed, as in n ∈ ℕ or a generic s ∈ ℙ X.
 */
static bool is_idle(Kernel *kernel, const Table *table, const Term *subject)
{
    const Term *pattern = formula_unnegated(table->pattern);
    if (!table->is_law || pattern->kind != TERM_MEMBER ||
        pattern->operands[1]->kind != TERM_VARIABLE) {
        return false;
    }
    Terms variables = term_variables(kernel, TERMS(formula_unnegated(subject)->operands[1]));
    for (size_t i = 0; i < variables.count; i++) {
        if (!is_generic_parameter(variables.items[i])) {
            return false;
        }
    }
    return true;
}

/* The table's theorem at `subject`, or NULL if it does not match. */
static const Theorem *instantiate(Prover *prover, const Table *table, const Term *step,
                                  const Term *subject)
{
    Kernel *kernel = prover->kernel;
    Substitution found = {0};
    if (!term_match(kernel, table->pattern, table->unknowns, subject, &found) ||
        is_idle(kernel, table, subject)) {
        return NULL;
    }
    if (table->element) {
        return instantiate_predicates(prover, table, found);
    }
    if (table->step) {
        extend(kernel, &found, table->step, step_value(kernel, step, table->step->type));
    }
    return rule_instantiate(kernel, table->theorem, found);
}

/* Cases are for people to read, so the simplifier's word is taken only where it is shorter. */
typedef struct {
    Prover *prover;
    Simplifier *simplifier;
    const Table *table;
    const Term *subject;
} Shortener;

/* ⊢ term = shorter. It does not look into the subject's operands. */
static const Theorem *shorten(const Shortener *shortener, const Term *term)
{
    Kernel *kernel = shortener->prover->kernel;
    const Theorem *equation = rule_reflexive(kernel, term);
    if (term->count == 0 || terms_have(term_operands(shortener->subject), term)) {
        return equation;
    }
    if (!term_is_binder(term)) {
        const Theorem **parts = kernel_allocate(kernel, term->count, sizeof *parts);
        for (size_t i = 0; i < term->count; i++) {
            parts[i] = shorten(shortener, term->operands[i]);
        }
        equation = rule_congruence(kernel, term, (Theorems){parts, term->count});
    }
    if (!equation) {
        return NULL;
    }
    const Theorem *further = simplifier_term(shortener->simplifier, equation_result(equation));
    if (further && equation_result(further)->size < equation_result(equation)->size) {
        return rule_transitive(kernel, equation, further);
    }
    return equation;
}

/* ⊢ formula ⇔ false, if that is plain, as it is for S ≠ ∅ ∧ S ⊂ {x}. Otherwise as `shorten`. */
static const Theorem *shorten_case(const Shortener *shortener, const Term *formula)
{
    Kernel *kernel = shortener->prover->kernel;
    const Theorem *equation = shorten(shortener, formula);
    const Term *shorter = equation_result(equation);
    if (!shorter || shorter->kind != TERM_AND) {
        return equation;
    }
    AutoOptions options = {.effort = EFFORT_ALONE, .without_axioms = true};
    const Theorem *absurd =
        auto_within(shortener->prover, SEQUENT(antecedent(shorter)), options, STEPS_A_CASE);
    if (!absurd) {
        return equation;
    }
    const Theorem *denial = rule_connective(
        kernel, consequent(term_unary(kernel, TERM_NOT, shorter)), THEOREMS(absurd));
    const Term *claim = term_equation(kernel, shorter, term_truth(kernel, false));
    return rule_transitive(kernel, equation,
                           derive_consequence(kernel, claim, THEOREMS(denial), TERMS(shorter)));
}

/* The same for a disjunction of `cases`, each on its own: were one simplified knowing that those
 * before it fail, they would come to overlap. Adds those that are still possible to `division`. */
static const Theorem *shorten_cases(const Shortener *shortener, const Term *formula, Terms cases,
                                    Division *division)
{
    Kernel *kernel = shortener->prover->kernel;
    if (!terms_have(cases, formula)) {
        const Theorem *left = shorten_cases(shortener, formula->operands[0], cases, division);
        const Theorem *right = shorten_cases(shortener, formula->operands[1], cases, division);
        return rule_congruence(kernel, formula, THEOREMS(left, right));
    }
    const Theorem *equation = shorten_case(shortener, formula);
    const Term *shorter = equation_result(equation);
    division->has_last =
        shorter && shorter->kind != TERM_FALSE && !terms_have(division->cases, shorter);
    if (division->has_last) {
        division->cases = terms_append(kernel, division->cases, TERMS(shorter));
    }
    return equation;
}

/* From ⊢ C ⇒ (L ⇔ P ∨ Q …) to ⊢ whole ⇔ P ∨ Q … or, if C may fail, to
 * ⊢ whole ⇔ C ∧ P ∨ C ∧ Q … ∨ whole ∧ ¬ C. NULL if C is false. Sets `cases` to the disjuncts. */
static const Theorem *absorb_condition(const Shortener *shortener, const Theorem *instance,
                                       const Term *whole, Terms *cases)
{
    Kernel *kernel = shortener->prover->kernel;
    const Term *equivalence = theorem_formula(instance)->operands[1];
    const Term *left = equivalence->operands[0];
    const Term *written = theorem_formula(instance)->operands[0];
    const Theorem *shortened = shorten(shortener, written);
    const Term *condition = equation_result(shortened);
    if (!condition || condition->kind == TERM_FALSE) {
        return NULL;
    }
    *cases = table_cases(kernel, shortener->table->right, equivalence->operands[1]);
    Terms atoms = *cases;
    if (condition->kind != TERM_TRUE) {
        atoms = terms_append(kernel, atoms, TERMS(written, condition));
        const Term **guarded = kernel_allocate(kernel, cases->count + 1, sizeof *guarded);
        for (size_t i = 0; i < cases->count; i++) {
            guarded[i] = term_binary(kernel, TERM_AND, condition, cases->items[i]);
        }
        guarded[cases->count] =
            term_binary(kernel, TERM_AND, whole, term_unary(kernel, TERM_NOT, condition));
        *cases = (Terms){guarded, cases->count + 1};
    }
    const Theorem *about = rule_reflexive(kernel, shortener->subject);
    const Term *claim = term_binary(kernel, TERM_IFF, whole, term_join(kernel, TERM_OR, *cases));
    Theorems facts = THEOREMS(instance, shortened, about);
    facts.count -= left == whole ? 1 : 0;
    return derive_consequence(kernel, claim, facts, atoms);
}

static bool divide(const Shortener *shortener, const Theorem *instance, Division *division)
{
    Kernel *kernel = shortener->prover->kernel;
    Terms cases = {0};
    const Theorem *plain = absorb_condition(shortener, instance, division->whole, &cases);
    if (!plain) {
        return false;
    }
    const Theorem *shorter = rule_transitive(
        kernel, plain, shorten_cases(shortener, equation_result(plain), cases, division));
    const Term *kept = term_join(kernel, TERM_OR, division->cases);
    if (division->cases.count == 0) {
        division->cases = terms_append(kernel, division->cases, TERMS(kept));
    }
    const Term *pruning = term_binary(kernel, TERM_IFF, equation_result(shorter), kept);
    if (!pruning) {
        return false;
    }
    const Theorem *theorem = rule_transitive(
        kernel, shorter, derive_tautology(kernel, SEQUENT(consequent(pruning)), division->cases));
    division->theorem = theorem && theorem_sequent(theorem).count == 1 ? theorem : NULL;
    return theorem != NULL;
}

static bool apply_table(Prover *prover, const Strategy *strategy, const Table *table,
                        const Term *subject, Division *division)
{
    Kernel *kernel = prover->kernel;
    const Theorem *instance = instantiate(prover, table, strategy->step, subject);
    if (!instance) {
        return false;
    }
    const Theorem *narrow = library_law(prover->library, kernel, "NarrowRange");
    SimplifyOptions options = {.rules = {&narrow, narrow ? 1 : 0}};
    Shortener shortener = {prover, simplifier_new(prover, options), table, subject};
    *division = (Division){
        .name = table->name,
        .subject = subject,
        .whole = subject->type->kind == TYPE_FORMULA ? subject : term_truth(kernel, true),
    };
    bool divided = divide(&shortener, instance, division);
    simplifier_free(shortener.simplifier);
    return divided;
}

static bool apply_first(Prover *prover, const Strategy *strategy, const Term *subject,
                        Division *division)
{
    for (size_t i = 0; i < strategy->count; i++) {
        if (apply_table(prover, strategy, &strategy->tables[i], subject, division)) {
            return true;
        }
    }
    return false;
}

/* ⊢ a < b ⇔ b > a, and the like, negated too. NULL if `term` is no comparison. */
static const Theorem *mirror(Kernel *kernel, const Term *term)
{
    if (term->kind == TERM_NOT) {
        const Theorem *inner = mirror(kernel, term->operands[0]);
        return inner ? rule_congruence(kernel, term, THEOREMS(inner)) : NULL;
    }
    if (term->kind == TERM_GREATER || term->kind == TERM_GREATER_EQUAL) {
        return rule_unfold(kernel, term);
    }
    if (term->kind != TERM_LESS && term->kind != TERM_LESS_EQUAL) {
        return NULL;
    }
    TermKind kind = term->kind == TERM_LESS ? TERM_GREATER : TERM_GREATER_EQUAL;
    const Term *mirrored = term_binary(kernel, kind, term->operands[1], term->operands[0]);
    return rule_symmetric(kernel, rule_unfold(kernel, mirrored));
}

static bool apply_mirrored(Prover *prover, const Strategy *strategy, const Term *subject,
                           Division *division)
{
    const Theorem *mirrored = mirror(prover->kernel, subject);
    if (!mirrored || !apply_first(prover, strategy, equation_result(mirrored), division)) {
        return false;
    }
    division->subject = subject;
    division->whole = subject;
    division->theorem = rule_transitive(prover->kernel, mirrored, division->theorem);
    return true;
}

bool strategy_divide(Prover *prover, const Strategy *strategy, const Term *subject,
                     Division *division)
{
    if (subject->loose > 0) {
        return false;
    }
    /* The cases of 0 ≤ n should speak of n = 1, and not of 0 = n - 1. */
    const Term *atom = formula_unnegated(subject);
    if (atom->count > 0 && atom->operands[0]->variables == 0) {
        return apply_mirrored(prover, strategy, subject, division) ||
               apply_first(prover, strategy, subject, division);
    }
    return apply_first(prover, strategy, subject, division) ||
           apply_mirrored(prover, strategy, subject, division);
}
