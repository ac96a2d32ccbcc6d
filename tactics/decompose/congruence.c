/* Two large sets or formulas often differ in one small part, as a derived set does before and after
 * an update. Only that part is then compared, under the conditions that lead to it. */
#include "tactics/decompose/private.h"

enum { LARGEST_COMPARED_CLAIM = 20000 };

static bool has_binder(const Term *term)
{
    bool found = term_is_binder(term);
    for (size_t i = 0; !found && i < term->count; i++) {
        found = has_binder(term->operands[i]);
    }
    return found;
}

static bool has_same_head(const Term *left, const Term *right)
{
    if (left->kind != right->kind || left->count != right->count || left->count == 0) {
        return false;
    }
    if (term_is_binder(left)) {
        return left->bound == right->bound;
    }
    return left->kind == TERM_CALL ? left->symbol == right->symbol
                                   : term_is_connective(left) || left->kind == TERM_MEMBER;
}

/* Operands of a formula are compared only if just one differs, since they bear on each other. */
static bool is_comparable_by_parts(const Term *left, const Term *right)
{
    if (!has_same_head(left, right)) {
        return false;
    }
    size_t differences = 0;
    for (size_t i = 0; i < left->count; i++) {
        const Type *type = left->operands[i]->type;
        if (left->operands[i] == right->operands[i]) {
            continue;
        }
        if (type != right->operands[i]->type ||
            (type->kind != TYPE_POWER && type->kind != TYPE_FORMULA)) {
            return false;
        }
        differences++;
    }
    if (term_is_connective(left) && left->operands[0] != right->operands[0]) {
        /* An atom is better compared along with what follows it, which may decide the matter. */
        return differences == 1 && is_comparable_by_parts(left->operands[0], right->operands[0]);
    }
    return differences == 1 || left->type->kind == TYPE_POWER;
}

static const Theorem *compare_bodies(const Context *context, const Term *left, const Term *right)
{
    Kernel *kernel = context->prover->kernel;
    const Term *variable = term_fresh(kernel, left->name, left->bound);
    const Term *same = term_equation(kernel, term_open(kernel, left, TERMS(variable)),
                                     term_open(kernel, right, TERMS(variable)));
    const Theorem *equation = claim_prove(context, same);
    return equation ? rule_abstract(kernel, left, variable, equation) : NULL;
}

static const Theorem *compare_operands(const Context *context, const Term *left, const Term *right)
{
    Kernel *kernel = context->prover->kernel;
    bool has_guard = left->kind == TERM_AND || left->kind == TERM_IMPLIES;
    g_autofree const Theorem **equations = g_new(const Theorem *, left->count);
    for (size_t i = 0; i < left->count; i++) {
        const Term *same = term_equation(kernel, left->operands[i], right->operands[i]);
        equations[i] = has_guard && i > 0 && left->operands[i] != right->operands[i]
                           ? claim_prove_assuming(context, TERMS(right->operands[0]), same)
                           : claim_prove(context, same);
        if (!equations[i]) {
            return NULL;
        }
    }
    return rule_congruence(kernel, left, (Theorems){equations, left->count});
}

const Theorem *congruence_prove(const Context *context, const Term *claim)
{
    if (!term_is_equation(claim) || claim->size > LARGEST_COMPARED_CLAIM ||
        !(context->is_comparing || has_binder(claim))) {
        return NULL;
    }
    const Term *left = claim->operands[0];
    const Term *right = claim->operands[1];
    if (!is_comparable_by_parts(left, right)) {
        return NULL;
    }
    Context comparing = *context;
    comparing.is_comparing = true;
    comparing.patience = MIN(context->patience, PATIENCE_BRIEF);
    return term_is_binder(left) ? compare_bodies(&comparing, left, right)
                                : compare_operands(&comparing, left, right);
}

bool is_left_to_congruence(const Context *context, const Term *claim)
{
    return context->is_comparing && term_is_equation(claim) &&
           claim->size <= LARGEST_COMPARED_CLAIM &&
           is_comparable_by_parts(claim->operands[0], claim->operands[1]);
}
