#include "kernel/private.h"

bool sequent_has(Sequent sequent, Literal literal)
{
    size_t place = 0;
    while (place < sequent.count && !literal_equal(sequent.items[place], literal)) {
        place++;
    }
    return place < sequent.count;
}

bool sequent_is_sound(Kernel *kernel, Sequent sequent)
{
    bool sound = true;
    for (size_t i = 0; sound && i < sequent.count; i++) {
        const Term *formula = sequent.items[i].formula;
        sound = terms_stand_alone(kernel, TERMS(formula)) &&
                require(kernel, formula->type == kernel->formula, "expected a formula", formula);
    }
    return sound;
}

/* Antecedents come first, so the consequent of Γ ⊢ P is the last literal. */
static int compare_literals(const void *first, const void *second)
{
    const Literal *left = first;
    const Literal *right = second;
    int order = ORDER(left->side, right->side);
    return order ? order : ORDER(left->formula->id, right->formula->id);
}

Sequent sequent_sorted(Kernel *kernel, Sequent sequent)
{
    Literal *items = kernel_copy(kernel, sequent.items, sequent.count, sizeof *items);
    return (Sequent){items, sort_uniquely(items, sequent.count, sizeof *items, compare_literals)};
}

Sequent sequent_union(Kernel *kernel, Sequent left, Sequent right)
{
    if (left.count == 0 || right.count == 0) {
        return left.count ? left : right;
    }
    Literal *items = kernel_allocate(kernel, left.count + right.count, sizeof *items);
    size_t count = 0;
    for (size_t i = 0, j = 0; i < left.count || j < right.count;) {
        int order = i == left.count ? 1 : -1;
        if (i < left.count && j < right.count) {
            order = compare_literals(&left.items[i], &right.items[j]);
        }
        items[count++] = order <= 0 ? left.items[i] : right.items[j];
        i += order <= 0;
        j += order >= 0;
    }
    return (Sequent){items, count};
}

Sequent sequent_without(Kernel *kernel, Sequent sequent, Sequent removed)
{
    Literal *items = kernel_allocate(kernel, sequent.count, sizeof *items);
    size_t count = 0;
    for (size_t i = 0; i < sequent.count; i++) {
        items[count] = sequent.items[i];
        count += !sequent_has(removed, sequent.items[i]);
    }
    return (Sequent){items, count};
}

static Cases both(Literal first, Literal second)
{
    return (Cases){1, {{2, {first, second}}}};
}

static Cases either(Literal first, Literal second)
{
    return (Cases){2, {{1, {first}}, {1, {second}}}};
}

bool connective_cases(Literal literal, Cases *cases)
{
    const Term *formula = literal.formula;
    bool assumed = literal.side == ANTECEDENT;
    Literal p = {formula->count > 0 ? formula->operands[0] : NULL, literal.side};
    Literal q = {formula->count > 1 ? formula->operands[1] : NULL, literal.side};
    switch (formula->kind) {
    case TERM_TRUE:
    case TERM_FALSE:
        *cases = (Cases){.count = assumed == (formula->kind == TERM_TRUE)};
        return true;
    case TERM_NOT:
        *cases = (Cases){1, {{1, {opposite(p)}}}};
        return true;
    case TERM_AND:
        *cases = assumed ? both(p, q) : either(p, q);
        return true;
    case TERM_OR:
        *cases = assumed ? either(p, q) : both(p, q);
        return true;
    case TERM_IMPLIES:
        *cases = assumed ? either(opposite(p), q) : both(opposite(p), q);
        return true;
    case TERM_IFF:
        *cases = (Cases){
            2, {{2, {antecedent(p.formula), q}}, {2, {consequent(p.formula), opposite(q)}}}};
        return true;
    default:
        return false;
    }
}
