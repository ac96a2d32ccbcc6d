#include "tactics/opening.h"

#include "tactics/conversion.h"
#include "tactics/forms.h"

#include <string.h>

struct Opening {
    const Reduction *reductions;
    size_t reduction_count;
    Sequent leaves;
};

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
    } else if (literal_is_arbitrary(literal)) {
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
        return rule_replace(kernel, theorem, reduction->parts[0],
                            convert_variable(kernel, literal.formula, reduction->definition));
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
