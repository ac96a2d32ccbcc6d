/* The primitives that put a fact to work: use, apply and rewrite. */
#include "solvers/derive.h"
#include "tactics/conversion.h"
#include "tactics/forms.h"
#include "tactics/language/primitives/primitive.h"
#include "tactics/lists.h"
#include "tactics/match.h"

#include <string.h>

/* A fact ∀ x … • C ⇒ ∀ y … • D ⇒ P, opened as far as some part of it. */
typedef struct {
    const Theorem *theorem; /* C, … ⊢ the rest */
    Terms conditions;
    Terms unknowns;     /* for the variables, in order */
    Substitution given; /* by `with`; it also fixes the type variables that are the goal's own */
} Law;

static Law law_of(Kernel *kernel, const Theorem *fact)
{
    Law law = {.theorem = fact};
    if (theorem_sequent(fact).count > 1) {
        Types own = term_type_variables(kernel, TERMS(theorem_formula(fact)));
        law.given.types = (TypeSubstitution){own, own};
    }
    return law;
}

/* A type variable of `term` that `types` says nothing of, or NULL. */
static const Type *open_type(Kernel *kernel, const Term *term, TypeSubstitution types)
{
    Types variables = term_type_variables(kernel, TERMS(term));
    for (size_t i = 0; i < variables.count; i++) {
        if (!types_have(types.variables, variables.items[i])) {
            return variables.items[i];
        }
    }
    return NULL;
}

static bool give_value(Call *call, Law *law, const Term *unknown, const Argument *argument)
{
    Kernel *kernel = call->kernel;
    TypeSubstitution types = law->given.types;
    const Type *expected =
        open_type(kernel, unknown, types) ? NULL : type_substitute(kernel, unknown->type, types);
    const Term *value = scope_term(&call->scope, argument, expected);
    return value && (term_match(kernel, unknown, TERMS(unknown), value, &law->given) ||
                     call_refuse(call, "this term has the wrong type for the fact", value));
}

static bool law_can_open(const Law *law)
{
    TermKind kind = theorem_formula(law->theorem)->kind;
    return kind == TERM_FORALL || kind == TERM_IMPLIES;
}

/* Goes past one variable or one condition. */
static bool law_open(Call *call, Law *law)
{
    Kernel *kernel = call->kernel;
    const Term *formula = theorem_formula(law->theorem);
    if (formula->kind == TERM_IMPLIES) {
        const Term *condition = formula->operands[0];
        law->conditions = terms_append(kernel, law->conditions, TERMS(condition));
        law->theorem = derive_detach(kernel, law->theorem, rule_assume(kernel, condition));
        return law->theorem != NULL;
    }
    if (formula->kind != TERM_FORALL) {
        return call_refuse(call, "there are more terms than the fact has variables", NULL);
    }
    Arguments with = call->tactic->with;
    size_t place = law->unknowns.count;
    const Term *unknown = term_fresh(kernel, formula->name, formula->bound);
    law->unknowns = terms_append(kernel, law->unknowns, TERMS(unknown));
    law->theorem = rule_specialise(kernel, law->theorem, TERMS(unknown));
    bool has_value = place < with.count && with.items[place].form != ARGUMENT_BLANK;
    return law->theorem && (!has_value || give_value(call, law, unknown, &with.items[place]));
}

/* The call's fact, opened as far as its `with` needs. */
static bool law_read(Call *call, Law *law)
{
    *law = law_of(call->kernel, call->facts.items[0]);
    while (law->unknowns.count < call->tactic->with.count) {
        if (!law_open(call, law)) {
            return false;
        }
    }
    return true;
}

/* The unknowns that `found` gives no value, as they stand after it. */
static Terms left_open(Kernel *kernel, const Law *law, Substitution found)
{
    Terms open = terms_without(kernel, law->unknowns, found.variables);
    const Term **variables = kernel_allocate(kernel, open.count, sizeof *variables);
    for (size_t i = 0; i < open.count; i++) {
        variables[i] = term_substitute(kernel, open.items[i], found);
    }
    return (Terms){variables, open.count};
}

/* Whether each type variable that `given` leaves open in the fact is also one of the goal's. */
static bool types_are_known(Call *call, const Term *fact, TypeSubstitution given)
{
    Kernel *kernel = call->kernel;
    Types own = term_type_variables(kernel, TERMS(call->prover->conjecture->formula));
    for (size_t i = 0; i < own.count; i++) {
        type_match(kernel, own.items[i], own.items[i], &given);
    }
    const Type *open = open_type(kernel, fact, given);
    return !open || call_refuse(call, "the fact is generic: give terms that tell this type",
                                term_carrier(kernel, open));
}

bool primitive_use(Call *call)
{
    Kernel *kernel = call->kernel;
    Law law;
    if (!law_read(call, &law) ||
        !types_are_known(call, theorem_formula(call->facts.items[0]), law.given.types)) {
        return false;
    }
    const Theorem *theorem = law.theorem;
    for (size_t i = law.conditions.count; i-- > 0;) {
        const Term *implication =
            term_binary(kernel, TERM_IMPLIES, law.conditions.items[i], theorem_formula(theorem));
        theorem = rule_connective(kernel, consequent(implication), THEOREMS(theorem));
    }
    Terms open = left_open(kernel, &law, law.given);
    if (law.given.variables.count > 0) {
        theorem = rule_instantiate(kernel, theorem, law.given);
    }
    theorem = open.count > 0 ? derive_forall(kernel, open, theorem) : theorem;
    return call_leave(call, goal_assume(&call->proof, call->goal, theorem));
}

/* A, B, … ⊢ A ∧ B ∧ …, each conjunct once. */
static const Theorem *assume_conjuncts(Kernel *kernel, const Term *formula, GHashTable *known)
{
    const Theorem *theorem = g_hash_table_lookup(known, formula);
    if (!theorem) {
        theorem =
            formula->kind != TERM_AND
                ? rule_assume(kernel, formula)
                : derive_conjunction(kernel, assume_conjuncts(kernel, formula->operands[0], known),
                                     assume_conjuncts(kernel, formula->operands[1], known));
        g_hash_table_insert(known, (gpointer)formula, (gpointer)theorem);
    }
    return theorem;
}

/* The law's theorem with an antecedent for each conjunct of its conditions, so that those which
 * hold already can drop out one by one. */
static const Theorem *with_separate_conditions(Kernel *kernel, const Law *law)
{
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    const Theorem *theorem = law->theorem;
    for (size_t i = 0; i < law->conditions.count; i++) {
        const Term *condition = law->conditions.items[i];
        if (condition->kind == TERM_AND) {
            theorem =
                rule_cut(kernel, condition, assume_conjuncts(kernel, condition, known), theorem);
        }
    }
    return theorem;
}

/* Gives the whole type to each generic parameter that has no value yet. */
static void default_generics(Kernel *kernel, const Law *law, Substitution *found)
{
    for (size_t i = 0; i < law->unknowns.count; i++) {
        const Term *unknown = law->unknowns.items[i];
        const Type *element = unknown->type->kind == TYPE_POWER ? unknown->type->parts[0] : NULL;
        if (element && element->kind == TYPE_VARIABLE &&
            g_str_has_prefix(unknown->name, element->name) &&
            unknown->name[strlen(element->name)] == '%') {
            const Term *whole =
                term_carrier(kernel, type_substitute(kernel, element, found->types));
            term_match(kernel, unknown, TERMS(unknown), whole, found);
        }
    }
}

/* Replaces the conditions of `*theorem` by their conjunction, which it gives. NULL for none. */
static const Term *join_conditions(Call *call, const Theorem **theorem)
{
    Terms conditions = conditions_of(call->kernel, *theorem, call->goal);
    const Term *joined = NULL;
    for (size_t i = conditions.count; *theorem && i-- > 0;) {
        if (joined) {
            joined = term_binary(call->kernel, TERM_AND, conditions.items[i], joined);
            *theorem = rule_connective(call->kernel, antecedent(joined), THEOREMS(*theorem));
        } else {
            joined = conditions.items[i];
        }
    }
    return joined;
}

bool fits_apply(const Call *call G_GNUC_UNUSED, Literal literal)
{
    return literal.side == CONSEQUENT;
}

bool primitive_apply_fact(Call *call)
{
    Kernel *kernel = call->kernel;
    Law law;
    if (!law_read(call, &law)) {
        return false;
    }
    while (!term_match(kernel, theorem_formula(law.theorem), law.unknowns, call->literal.formula,
                       &law.given)) {
        if (!law_can_open(&law)) {
            return call_refuse(call, "no conclusion matches that of the fact",
                               theorem_formula(call->facts.items[0]));
        }
        if (!law_open(call, &law)) {
            return false;
        }
    }
    default_generics(kernel, &law, &law.given);
    const Theorem *instance =
        rule_instantiate(kernel, with_separate_conditions(kernel, &law), law.given);
    const Term *needed = join_conditions(call, &instance);
    if (!needed) {
        return goal_close(&call->proof, call->goal, instance);
    }
    Terms open = variables_occurring(kernel, left_open(kernel, &law, law.given), needed);
    if (open.count > 0) {
        needed = term_bind(kernel, TERM_EXISTS, open, needed);
        instance = rule_generalise(kernel, antecedent(needed), open, instance);
    }
    Goal *claim = NULL;
    return goal_close(&call->proof, goal_cut(&call->proof, call->goal, needed, &claim), instance) &&
           call_leave(call, needed == call->literal.formula
                                ? claim
                                : goal_drop(&call->proof, claim, call->literal));
}

/* From Γ ⊢ P to Γ ⊢ P ⇔ true, and from Γ ⊢ ¬ P to Γ ⊢ P ⇔ false. */
static const Theorem *as_equation(Kernel *kernel, const Theorem *theorem)
{
    const Term *formula = theorem_formula(theorem);
    if (!formula || term_is_equation(formula)) {
        return theorem;
    }
    bool holds = formula->kind != TERM_NOT;
    const Term *subject = holds ? formula : formula->operands[0];
    const Term *equation = term_equation(kernel, subject, term_truth(kernel, holds));
    return derive_consequence(kernel, equation, THEOREMS(theorem), TERMS(subject));
}

typedef struct {
    Call *call;
    Law law;           /* its theorem is the equation, from left to right */
    const Term **open; /* where to record a variable that a match gave no value */
} Rewriting;

/* Looks among the assumptions for the values of unknowns that only the conditions mention. */
static void match_conditions(const Rewriting *rewriting, Substitution *found)
{
    Kernel *kernel = rewriting->call->kernel;
    const Goal *goal = rewriting->call->goal;
    Terms conditions = conditions_of(kernel, rewriting->law.theorem, goal);
    for (size_t i = 0; i < conditions.count; i++) {
        for (size_t j = goal_assumption_count(goal); j-- > 0;) {
            if (term_match(kernel, conditions.items[i], rewriting->law.unknowns,
                           goal->sequent.items[j].formula, found)) {
                break;
            }
        }
    }
}

static const Theorem *rewrite_term(const void *data, const Term *term)
{
    const Rewriting *rewriting = data;
    const Law *law = &rewriting->law;
    Kernel *kernel = rewriting->call->kernel;
    Substitution found = law->given;
    if (!term_match(kernel, theorem_formula(law->theorem)->operands[0], law->unknowns, term,
                    &found)) {
        return NULL;
    }
    match_conditions(rewriting, &found);
    default_generics(kernel, law, &found);
    const Theorem *instance = rule_instantiate(kernel, law->theorem, found);
    Terms open = left_open(kernel, law, found);
    Sequent parts = instance ? theorem_sequent(instance) : (Sequent){0};
    for (size_t i = 0; open.count > 0 && i < parts.count; i++) {
        Terms missing = variables_occurring(kernel, open, parts.items[i].formula);
        if (missing.count > 0) {
            *rewriting->open = missing.items[0];
            return NULL;
        }
    }
    return equation_result(instance) == term ? NULL : instance;
}

/* The formulas to rewrite: an assumption does not rewrite itself. */
static Sequent formulas_but(Kernel *kernel, Sequent formulas, Literal fact)
{
    Literal *others = kernel_allocate(kernel, formulas.count, sizeof *others);
    size_t count = 0;
    for (size_t i = 0; i < formulas.count; i++) {
        if (!literal_equal(formulas.items[i], fact)) {
            others[count++] = formulas.items[i];
        }
    }
    return (Sequent){others, count};
}

static bool read_equation(Call *call, Law *law)
{
    bool opened = law_read(call, law);
    while (opened && law_can_open(law)) {
        opened = law_open(call, law);
    }
    if (!opened) {
        return false;
    }
    law->theorem = as_equation(call->kernel, with_separate_conditions(call->kernel, law));
    if (call_has(call, MODIFIER_BACKWARDS)) {
        law->theorem = rule_symmetric(call->kernel, law->theorem);
    }
    return law->theorem != NULL;
}

bool primitive_rewrite(Call *call)
{
    const Term *fact = theorem_formula(call->facts.items[0]);
    const Term *open = NULL;
    Rewriting rewriting = {.call = call, .open = &open};
    if (!read_equation(call, &rewriting.law)) {
        return false;
    }
    call->target.formulas = formulas_but(call->kernel, call->target.formulas, antecedent(fact));
    Walk walk = call_walk(call, call->goal, (Conversion){rewrite_term, &rewriting});
    Literal literal;
    const Theorem *equation = target_walk(&call->target, walk, call->cursor, &literal);
    if (!equation) {
        return open ? call_refuse(call, "the match does not fix this variable: use 'with'", open)
                    : call_refuse(call, "nothing matches the side to rewrite in this fact", fact);
    }
    const Term *needed = join_conditions(call, &equation);
    if (!needed) {
        return call_leave(call, goal_replace(&call->proof, call->goal, literal, equation));
    }
    Goal *claim = NULL;
    Goal *goal = goal_cut(&call->proof, call->goal, needed, &claim);
    goal = goal_replace(&call->proof, goal, literal, equation);
    if (literal.side == CONSEQUENT || equation_result(equation) != needed) {
        goal = goal_drop(&call->proof, goal, antecedent(needed));
    }
    bool keeps_claim = literal.side == ANTECEDENT || literal.formula == needed;
    return call_leave(call, goal) &&
           call_leave(call, keeps_claim ? claim : goal_drop(&call->proof, claim, literal));
}
