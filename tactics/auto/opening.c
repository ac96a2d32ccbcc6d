/* The outer structure of a goal is taken apart backwards, as a person would, so that its variables
 * need no Skolem functions. */
#include "solvers/derive.h"
#include "tactics/auto/private.h"
#include "tactics/lists.h"
#include "tactics/match.h"

#include <string.h>

struct Opening {
    const Reduction *reductions;
    size_t reduction_count;
    Sequent leaves;
};

bool is_schema_call(const Term *formula)
{
    return formula->type->kind == TYPE_FORMULA && is_user_definition(formula);
}

Terms fresh_variables(Kernel *kernel, const Term *quantifier)
{
    size_t count = 0;
    for (const Term *term = quantifier; term->kind == quantifier->kind; term = term->operands[0]) {
        count++;
    }
    const Term **variables = kernel_allocate(kernel, count, sizeof *variables);
    for (size_t i = 0; i < count; i++) {
        variables[i] = term_fresh(kernel, quantifier->name, quantifier->bound);
        quantifier = quantifier->operands[0];
    }
    return (Terms){variables, count};
}

Terms natural_variables(Kernel *kernel, const Term *quantifier)
{
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    for (const Term *term = quantifier; term->kind == quantifier->kind; term = term->operands[0]) {
        const Term *variable = term_variable(kernel, term->name, term->bound);
        bool is_taken = !variable || term_occurs(variable, quantifier) ||
                        g_ptr_array_find(variables, variable, NULL);
        list_add(variables, is_taken ? term_fresh(kernel, term->name, term->bound) : variable);
    }
    return LIST_KEPT(Terms, kernel, variables);
}

bool is_folded(const Term *formula)
{
    if (formula->kind == TERM_MEMBER) {
        return formula->operands[1]->kind == TERM_COMPREHENSION;
    }
    if (formula->kind != TERM_EQUAL) {
        return is_schema_call(formula);
    }
    return formula->operands[0]->kind == TERM_TUPLE || formula->operands[1]->kind == TERM_TUPLE;
}

Reduction reduction_of(Kernel *kernel, Literal literal)
{
    Reduction reduction = {.literal = literal};
    const Term *formula = literal.formula;
    const Term *body = NULL;
    Cases cases;
    if (connective_cases(literal, &cases) && cases.count == 1) {
        reduction.part_count = cases.cases[0].count;
        memcpy(reduction.parts, cases.cases[0].items, sizeof reduction.parts);
    } else if (formula->kind == (literal.side == CONSEQUENT ? TERM_FORALL : TERM_EXISTS)) {
        reduction.variables = fresh_variables(kernel, formula);
        body = term_open(kernel, formula, reduction.variables);
    } else if (is_schema_call(formula) || (literal.side == ANTECEDENT && is_folded(formula))) {
        body = theory_unfold(kernel, formula);
    }
    if (body) {
        reduction.parts[0] = (Literal){body, literal.side};
        reduction.part_count = 1;
    }
    return reduction;
}

const Opening *opening_new(Kernel *kernel, Sequent goal)
{
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(Literal));
    g_autoptr(GArray) leaves = g_array_new(false, false, sizeof(Literal));
    g_autoptr(GArray) reductions = g_array_new(false, false, sizeof(Reduction));
    g_autoptr(GHashTable) antecedents = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) consequents = g_hash_table_new(NULL, NULL);

    g_array_append_vals(pending, goal.items, (guint)goal.count);
    for (guint i = 0; i < pending->len && !kernel_exhausted(kernel); i++) {
        Literal literal = g_array_index(pending, Literal, i);
        GHashTable *seen = literal.side == ANTECEDENT ? antecedents : consequents;
        if (!g_hash_table_add(seen, (gpointer)literal.formula)) {
            continue;
        }
        Reduction reduction = reduction_of(kernel, literal);
        if (reduction.part_count == 0) {
            g_array_append_val(leaves, literal);
        } else {
            g_array_append_val(reductions, reduction);
            g_array_append_vals(pending, reduction.parts, (guint)reduction.part_count);
        }
    }

    Opening *opening = kernel_allocate(kernel, 1, sizeof *opening);
    opening->reductions = kernel_copy(kernel, reductions->data, reductions->len, sizeof(Reduction));
    opening->reduction_count = reductions->len;
    opening->leaves.items = kernel_copy(kernel, leaves->data, leaves->len, sizeof(Literal));
    opening->leaves.count = leaves->len;
    return opening;
}

Sequent opening_leaves(const Opening *opening)
{
    return opening->leaves;
}

const Theorem *reduction_undo(Kernel *kernel, const Reduction *reduction, const Theorem *theorem)
{
    bool used = false;
    for (size_t i = 0; i < reduction->part_count; i++) {
        used = used || sequent_has(theorem_sequent(theorem), reduction->parts[i]);
    }
    if (!used) {
        return theorem;
    }
    Literal literal = reduction->literal;
    if (reduction->consequence) {
        return rule_cut(kernel, reduction->parts[0].formula, reduction->consequence, theorem);
    }
    if (reduction->definition) {
        const Term *variable = theorem_formula(reduction->definition)->operands[0];
        const Term *binder =
            term_bind(kernel, TERM_COMPREHENSION, TERMS(variable), literal.formula);
        return rule_replace(kernel, theorem, reduction->parts[0],
                            equals_for_equals(kernel, binder, reduction->definition));
    }
    if (term_is_binder(literal.formula)) {
        return rule_generalise(kernel, literal, reduction->variables, theorem);
    }
    if (is_folded(literal.formula)) {
        return rule_replace(kernel, theorem, reduction->parts[0],
                            rule_unfold(kernel, literal.formula));
    }
    return rule_connective(kernel, literal, THEOREMS(theorem));
}

/* From Γ, ¬ P ⊢ Δ to Γ ⊢ P, Δ */
static const Theorem *conclude(Kernel *kernel, const Term *formula, const Theorem *theorem)
{
    const Term *negation = term_unary(kernel, TERM_NOT, formula);
    if (!negation || !sequent_has(theorem_sequent(theorem), antecedent(negation))) {
        return theorem;
    }
    const Theorem *either =
        rule_connective(kernel, consequent(negation), THEOREMS(rule_assume(kernel, formula)));
    return rule_cut(kernel, negation, either, theorem);
}

const Theorem *opening_close(Kernel *kernel, const Opening *opening, const Theorem *contradiction)
{
    const Theorem *theorem = contradiction;
    for (size_t i = 0; theorem && i < opening->leaves.count; i++) {
        if (opening->leaves.items[i].side == CONSEQUENT) {
            theorem = conclude(kernel, opening->leaves.items[i].formula, theorem);
        }
    }
    for (size_t i = opening->reduction_count; theorem && i > 0; i--) {
        theorem = reduction_undo(kernel, &opening->reductions[i - 1], theorem);
    }
    return theorem;
}

/* P[a] is a ∈ { x | P }, in which a is under no binder. */
const Theorem *equals_for_equals(Kernel *kernel, const Term *binder, const Theorem *equation)
{
    const Term *sides = theorem_formula(equation);
    if (!binder || !sides) {
        return NULL;
    }
    const Term *set =
        term_binder(kernel, TERM_COMPREHENSION, binder->name, binder->bound, binder->operands[0]);
    const Term *before = term_binary(kernel, TERM_MEMBER, sides->operands[0], set);
    const Term *after = term_binary(kernel, TERM_MEMBER, sides->operands[1], set);
    const Theorem *folded = rule_symmetric(kernel, rule_unfold(kernel, before));
    const Theorem *moved =
        rule_congruence(kernel, before, THEOREMS(equation, rule_reflexive(kernel, set)));
    return rule_transitive(kernel, rule_transitive(kernel, folded, moved),
                           rule_unfold(kernel, after));
}

bool defines(const Term *variable, const Term *value)
{
    return variable->kind == TERM_VARIABLE && !term_occurs(variable, value);
}

/* The fact as Γ ⊢ S = e, if it defines a set variable. */
static const Theorem *as_definition(Kernel *kernel, const Theorem *fact)
{
    const Term *formula = theorem_formula(fact);
    if (!formula || !is_set_equation(formula)) {
        return NULL;
    }
    if (defines(formula->operands[0], formula->operands[1])) {
        return fact;
    }
    return defines(formula->operands[1], formula->operands[0]) ? rule_symmetric(kernel, fact)
                                                               : NULL;
}

static const Theorem *apply_definition(Kernel *kernel, const Theorem *fact,
                                       const Theorem *definition)
{
    const Term *variable = theorem_formula(definition)->operands[0];
    const Term *formula = theorem_formula(fact);
    if (!formula || !term_occurs(variable, formula)) {
        return fact;
    }
    const Term *binder = term_bind(kernel, TERM_COMPREHENSION, TERMS(variable), formula);
    return derive_transport(kernel, fact, equals_for_equals(kernel, binder, definition));
}

/* Laws are chosen by matching, which must see the set and not just its name. */
static void apply_definitions(Kernel *kernel, const Theorem **facts, size_t count, Defined defined)
{
    for (size_t i = 0; i < count; i++) {
        const Theorem *definition = as_definition(kernel, facts[i]);
        if (definition && defined == DEFINED_NAMED &&
            theorem_formula(definition)->operands[1]->kind != TERM_VARIABLE) {
            continue;
        }
        for (size_t other = 0; definition && other < count; other++) {
            if (other != i) {
                facts[other] = apply_definition(kernel, facts[other], definition);
            }
        }
        if (definition && defined != DEFINED_RECORDED) {
            facts[i] = NULL;
        }
    }
}

Theorems opening_facts(Kernel *kernel, const Opening *opening, Theorems more, Defined defined)
{
    Sequent leaves = opening->leaves;
    size_t count = leaves.count + more.count;
    const Theorem **facts = kernel_allocate(kernel, count, sizeof *facts);
    for (size_t i = 0; i < leaves.count; i++) {
        const Term *formula = leaves.items[i].formula;
        bool denied = leaves.items[i].side == CONSEQUENT;
        facts[i] = rule_assume(kernel, denied ? term_unary(kernel, TERM_NOT, formula) : formula);
    }
    for (size_t i = 0; i < more.count; i++) {
        facts[leaves.count + i] = more.items[i];
    }
    apply_definitions(kernel, facts, count, defined);

    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (theorem_formula(facts[i])) {
            facts[kept++] = facts[i];
        }
    }
    return (Theorems){facts, kept};
}
