/* The rules for structure, connectives, quantifiers and equality. rules.h states each. */
#include "kernel/private.h"

static const Sequent NOTHING = {0};

/* What `theorem` has besides `literal`. */
static Sequent without(Kernel *kernel, const Theorem *theorem, Literal literal)
{
    return theorem ? sequent_without(kernel, theorem_sequent(theorem), SEQUENT(literal)) : NOTHING;
}

/* Γ, for Γ ⊢ P */
static Sequent antecedents(const Theorem *theorem)
{
    Sequent sequent = theorem_sequent(theorem);
    return (Sequent){sequent.items, sequent.count - 1};
}

static bool is_fresh(Kernel *kernel, const Term *variable, Sequent sequent)
{
    bool fresh = true;
    for (size_t i = 0; fresh && i < sequent.count; i++) {
        fresh = !term_occurs(variable, sequent.items[i].formula);
    }
    return require(kernel, fresh, "the variable is not fresh", variable);
}

const Theorem *rule_assume(Kernel *kernel, const Term *formula)
{
    Step step = {RULE_ASSUME, .terms = TERMS(formula)};
    return conclude(kernel, step, SEQUENT(antecedent(formula)), SEQUENT(consequent(formula)));
}

const Theorem *rule_cut(Kernel *kernel, const Term *formula, const Theorem *proves,
                        const Theorem *uses)
{
    Sequent first = without(kernel, proves, consequent(formula));
    Sequent second = without(kernel, uses, antecedent(formula));
    Step step = {RULE_CUT, .terms = TERMS(formula), .premises = THEOREMS(proves, uses)};
    return formula ? conclude(kernel, step, sequent_union(kernel, first, second), NOTHING) : NULL;
}

/* Why the hints do not contradict the literals in `falsified`, or NULL if they do. */
static const char *propagate(Table *falsified, Theorems hints)
{
    for (size_t i = 0; i < hints.count; i++) {
        Sequent hint = theorem_sequent(hints.items[i]);
        const Literal *open = NULL;
        for (size_t j = 0; j < hint.count; j++) {
            if (table_entry(falsified, hint.items[j].formula, hint.items[j].side)) {
                continue;
            }
            if (open) {
                return "a hint has two literals that are not false";
            }
            open = &hint.items[j];
        }
        if (!open) {
            return NULL;
        }
        table_add(falsified, open->formula, opposite(*open).side);
    }
    return "the hints reach no contradiction";
}

const Theorem *rule_resolve(Kernel *kernel, Sequent conclusion, Theorems hints)
{
    if (!theorems_present(hints) || !sequent_is_sound(kernel, conclusion)) {
        return NULL;
    }
    Table falsified = {0};
    for (size_t i = 0; i < conclusion.count; i++) {
        table_add(&falsified, conclusion.items[i].formula, conclusion.items[i].side);
    }
    const char *failure = propagate(&falsified, hints);
    table_free(&falsified);
    Step step = {RULE_RESOLVE, .literals = conclusion, .premises = hints};
    return require(kernel, !failure, failure, NULL) ? conclude(kernel, step, NOTHING, conclusion)
                                                    : NULL;
}

const Theorem *rule_instantiate(Kernel *kernel, const Theorem *theorem, Substitution substitution)
{
    /* Substituting in `true` checks the substitution even where the sequent is empty. */
    if (!theorem || !term_substitute(kernel, term_truth(kernel, true), substitution)) {
        return NULL;
    }
    TypeSubstitution types = substitution.types;
    if (types.variables.count > 0 && theorem_model(theorem)) {
        return kernel_refuse(kernel, "a theorem of one model does not hold for all types", NULL);
    }
    Sequent sequent = theorem_sequent(theorem);
    Literal *literals = kernel_copy(kernel, sequent.items, sequent.count, sizeof *literals);
    for (size_t i = 0; i < sequent.count; i++) {
        literals[i].formula = term_substitute(kernel, literals[i].formula, substitution);
    }
    Step step = {RULE_INSTANTIATE, .premises = THEOREMS(theorem)};
    for (size_t i = 0; i < types.variables.count; i++) {
        APPEND(kernel, step.types, types.variables.items[i]);
        APPEND(kernel, step.types, types.types.items[i]);
    }
    for (size_t i = 0; i < substitution.variables.count; i++) {
        APPEND(kernel, step.terms, substitution.variables.items[i]);
        APPEND(kernel, step.terms, substitution.values.items[i]);
    }
    return conclude(kernel, step, NOTHING, (Sequent){literals, sequent.count});
}

const Theorem *rule_note(Kernel *kernel, const char *label, const Theorem *theorem)
{
    Step step = {RULE_NOTE, NAMES(kernel_name(kernel, label)), .premises = THEOREMS(theorem)};
    return theorem ? conclude(kernel, step, theorem_sequent(theorem), NOTHING) : NULL;
}

const Theorem *rule_connective(Kernel *kernel, Literal literal, Theorems premises)
{
    Cases cases = {0};
    if (!literal.formula || !theorems_present(premises) ||
        !require(kernel, connective_cases(literal, &cases), "expected a connective",
                 literal.formula) ||
        !require(kernel, premises.count == cases.count, "expected a premise for each case", NULL)) {
        return NULL;
    }
    Sequent rest = NOTHING;
    for (size_t i = 0; i < cases.count; i++) {
        Sequent parts = {cases.cases[i].items, cases.cases[i].count};
        Sequent others = sequent_without(kernel, theorem_sequent(premises.items[i]), parts);
        rest = sequent_union(kernel, rest, others);
    }
    Step step = {RULE_CONNECTIVE, .literals = SEQUENT(literal), .premises = premises};
    return conclude(kernel, step, rest, SEQUENT(literal));
}

static bool is_quantified(Kernel *kernel, const Term *formula, bool universal)
{
    const char *reason = universal ? "expected a universal" : "expected an existential";
    return require(kernel, formula->kind == (universal ? TERM_FORALL : TERM_EXISTS), reason,
                   formula);
}

/* Introduces `literal` from its body at `values`. */
static const Theorem *quantify(Kernel *kernel, Rule rule, Literal literal, Terms values,
                               const Theorem *premise)
{
    Literal body = {term_open(kernel, literal.formula, values), literal.side};
    bool universal = (rule == RULE_GENERALISE) == (literal.side == CONSEQUENT);
    if (!body.formula || !is_quantified(kernel, literal.formula, universal)) {
        return NULL;
    }
    Step step = {rule, .terms = values, .literals = SEQUENT(literal), .premises = {&premise, 1}};
    return conclude(kernel, step, without(kernel, premise, body), SEQUENT(literal));
}

const Theorem *rule_generalise(Kernel *kernel, Literal literal, Terms variables,
                               const Theorem *premise)
{
    const Theorem *theorem = quantify(kernel, RULE_GENERALISE, literal, variables, premise);
    bool valid = theorem && terms_are_distinct_variables(kernel, variables);
    for (size_t i = 0; valid && i < variables.count; i++) {
        valid = is_fresh(kernel, variables.items[i], theorem_sequent(theorem));
    }
    return valid ? theorem : NULL;
}

const Theorem *rule_witness(Kernel *kernel, Literal literal, Terms values, const Theorem *premise)
{
    return quantify(kernel, RULE_WITNESS, literal, values, premise);
}

/* P, for Γ ⊢ P */
static const Term *formula_of(Kernel *kernel, const Theorem *theorem)
{
    const Term *formula = theorem_formula(theorem);
    return theorem && require(kernel, formula, "expected one consequent", NULL) ? formula : NULL;
}

const Theorem *rule_specialise(Kernel *kernel, const Theorem *theorem, Terms values)
{
    const Term *formula = formula_of(kernel, theorem);
    if (!formula || (values.count > 0 && !is_quantified(kernel, formula, true))) {
        return NULL;
    }
    Literal instance = consequent(term_open(kernel, formula, values));
    Step step = {RULE_SPECIALISE, .terms = values, .premises = THEOREMS(theorem)};
    return conclude(kernel, step, antecedents(theorem), SEQUENT(instance));
}

/* The right side of Γ ⊢ a = b, whose left must be `left` unless that is NULL. */
static const Term *right_of(Kernel *kernel, const Theorem *theorem, const Term *left)
{
    const Term *formula = formula_of(kernel, theorem);
    bool valid = formula &&
                 require(kernel, term_is_equation(formula), "expected an equation", formula) &&
                 require(kernel, !left || formula->operands[0] == left,
                         "the equation starts from another term", formula);
    return valid ? formula->operands[1] : NULL;
}

static const Term *left_of(const Theorem *equation)
{
    return theorem_formula(equation)->operands[0];
}

static const Theorem *equate(Kernel *kernel, Step step, Sequent kept, const Term *left,
                             const Term *right)
{
    return conclude(kernel, step, kept, SEQUENT(consequent(term_equation(kernel, left, right))));
}

const Theorem *rule_reflexive(Kernel *kernel, const Term *term)
{
    return equate(kernel, (Step){RULE_REFLEXIVE, .terms = TERMS(term)}, NOTHING, term, term);
}

const Theorem *rule_symmetric(Kernel *kernel, const Theorem *equation)
{
    const Term *right = right_of(kernel, equation, NULL);
    Step step = {RULE_SYMMETRIC, .premises = THEOREMS(equation)};
    return right ? equate(kernel, step, antecedents(equation), right, left_of(equation)) : NULL;
}

const Theorem *rule_transitive(Kernel *kernel, const Theorem *first, const Theorem *second)
{
    const Term *middle = right_of(kernel, first, NULL);
    const Term *right = middle ? right_of(kernel, second, middle) : NULL;
    if (!right) {
        return NULL;
    }
    Step step = {RULE_TRANSITIVE, .premises = THEOREMS(first, second)};
    Sequent both = sequent_union(kernel, antecedents(first), antecedents(second));
    return equate(kernel, step, both, left_of(first), right);
}

/* What may be assumed at a later operand of `term`, whose first has become `first`; or NULL. */
static const Term *guard(Kernel *kernel, TermKind kind, size_t place, const Term *first)
{
    if (kind == TERM_OR || (kind == TERM_IF && place == 2)) {
        return term_unary(kernel, TERM_NOT, first);
    }
    return kind == TERM_AND || kind == TERM_IMPLIES || kind == TERM_IF ? first : NULL;
}

const Theorem *rule_congruence(Kernel *kernel, const Term *term, Theorems equations)
{
    if (!term || !require(kernel, !term_is_binder(term) && equations.count == term->count,
                          "expected no binder, and an equation for each operand", term)) {
        return NULL;
    }
    Terms operands = {0};
    Sequent kept = NOTHING;
    for (size_t i = 0; i < term->count; i++) {
        const Theorem *equation = equations.items[i];
        APPEND(kernel, operands, right_of(kernel, equation, term->operands[i]));
        if (!operands.items[i]) {
            return NULL;
        }
        bool guarded = i > 0 && antecedents(equation).count > 0;
        Literal given =
            antecedent(guarded ? guard(kernel, term->kind, i, operands.items[0]) : NULL);
        kept = sequent_union(kernel, kept,
                             sequent_without(kernel, antecedents(equation), SEQUENT(given)));
    }
    Step step = {RULE_CONGRUENCE, .terms = TERMS(term), .premises = equations};
    return equate(kernel, step, kept, term, term_rebuild(kernel, term, operands));
}

const Theorem *rule_abstract(Kernel *kernel, const Term *binder, const Term *variable,
                             const Theorem *equation)
{
    const Term *body = term_open(kernel, binder, TERMS(variable));
    const Term *other = body ? right_of(kernel, equation, body) : NULL;
    other = other ? term_bind(kernel, binder->kind, TERMS(variable), other) : NULL;
    Step step = {RULE_ABSTRACT, .terms = TERMS(binder, variable), .premises = THEOREMS(equation)};
    const Theorem *theorem =
        other ? equate(kernel, step, antecedents(equation), binder, other) : NULL;
    return theorem && is_fresh(kernel, variable, theorem_sequent(theorem)) ? theorem : NULL;
}

const Theorem *rule_replace(Kernel *kernel, const Theorem *theorem, Literal literal,
                            const Theorem *equivalence)
{
    const Term *right = literal.formula ? right_of(kernel, equivalence, NULL) : NULL;
    if (!right || (right != literal.formula && !right_of(kernel, equivalence, literal.formula))) {
        return NULL;
    }
    Literal other = {right == literal.formula ? left_of(equivalence) : right, literal.side};
    Step step = {RULE_REPLACE, .literals = {&literal, 1},
                 .premises = THEOREMS(theorem, equivalence)};
    Sequent rest =
        sequent_union(kernel, without(kernel, theorem, literal), antecedents(equivalence));
    return conclude(kernel, step, rest, SEQUENT(other));
}

const Theorem *rule_axiom(Kernel *kernel, const Axiom *axiom)
{
    if (!axiom || theory_axiom(kernel, axiom->name) != axiom) {
        return kernel_refuse(kernel, "the theory has no such axiom", NULL);
    }
    return conclude_formula(kernel, (Step){RULE_AXIOM, .names = NAMES(axiom->name)},
                            axiom->formula);
}

const Theorem *rule_cite(Kernel *kernel, const Lemma *lemma)
{
    if (!lemma || theory_lemma(kernel, lemma->name) != lemma) {
        return kernel_refuse(kernel, "the theory has no such lemma", NULL);
    }
    return conclude_formula(kernel, (Step){RULE_CITE, .names = NAMES(lemma->name)}, lemma->formula);
}

const Theorem *rule_trust(Kernel *kernel, const char *solver, Theorems facts)
{
    Sequent kept = NOTHING;
    for (size_t i = 0; i < facts.count; i++) {
        if (!formula_of(kernel, facts.items[i])) {
            return NULL;
        }
        kept = sequent_union(kernel, kept, antecedents(facts.items[i]));
    }
    Step step = {RULE_TRUST, NAMES(kernel_name(kernel, solver)), .premises = facts};
    return conclude(kernel, step, kept, NOTHING);
}
