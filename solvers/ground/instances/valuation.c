#include "solvers/ground/instances/valuation.h"

enum { TICKS_PER_PATTERN = 2 };

static Truth truth_of(bool value)
{
    return value ? TRUTH_TRUE : TRUTH_FALSE;
}

Truth meanings_equal(const Meaning *left, const Meaning *right)
{
    if (left->class && left->class == right->class) {
        return TRUTH_TRUE;
    }
    if (left->has_number && right->has_number) {
        return truth_of(quantity_compare(left->number, right->number) == 0);
    }
    return left->class && right->class ? TRUTH_FALSE : TRUTH_UNKNOWN;
}

const Class *meaning_as_operand(const Picture *picture, const Type *type, const Meaning *meaning)
{
    if (!meaning->has_number || (meaning->class && meaning->class->shared)) {
        return meaning->class;
    }
    return picture_find_number(picture, type, meaning->number);
}

/* The class of an application or a tuple, or NULL. */
static const Class *look_up(Valuation *valuation, const Pattern *pattern)
{
    const Picture *picture = valuation->picture;
    Node *operands[TRIGGER_MAX_OPERANDS];
    bool known = pattern->count <= TRIGGER_MAX_OPERANDS;
    for (size_t i = 0; i < MIN(pattern->count, TRIGGER_MAX_OPERANDS); i++) {
        Meaning meaning = valuation_term(valuation, pattern->operands[i]);
        const Class *class =
            meaning_as_operand(picture, pattern->operands[i]->term->type, &meaning);
        operands[i] = class ? class->representative : NULL;
        known = known && class;
    }
    if (!known) {
        return NULL;
    }
    if (pattern->count == 1 && pattern->term->kind == TERM_SELECT) {
        const Node *tuple = ground_notes(picture->ground, operands[0])->tuple;
        return tuple ? picture_class(picture, tuple->operands[pattern->term->index].node) : NULL;
    }
    return picture_class(picture, egraph_lookup(picture->ground->egraph, pattern->term, operands));
}

static Meaning calculate(Valuation *valuation, const Pattern *pattern)
{
    Workspace *workspace = valuation->picture->ground->workspace;
    Meaning first = valuation_term(valuation, pattern->operands[0]);
    Meaning last = pattern->count > 1 ? valuation_term(valuation, pattern->operands[1]) : first;
    if (!first.has_number || !last.has_number) {
        return (Meaning){0};
    }
    Quantity base = quantity_of(fraction_of(0));
    Fraction factor = fraction_of(1);
    Quantity step = last.number;
    switch (pattern->term->kind) {
    case TERM_ADD:
        base = first.number;
        break;
    case TERM_SUBTRACT:
        base = first.number;
        factor = fraction_of(-1);
        break;
    case TERM_NEGATE:
        factor = fraction_of(-1);
        break;
    case TERM_MULTIPLY:
        if (pattern->term->operands[0]->kind == TERM_NUMBER) {
            factor = first.number.real;
        } else {
            factor = last.number.real;
            step = first.number;
        }
        break;
    case TERM_DIVIDE:
        factor = fraction_divide(workspace, factor,
                                 fraction_from_gmp(workspace, pattern->term->operands[1]->number));
        step = first.number;
        break;
    default:
        break;
    }
    return (Meaning){NULL, true, quantity_advance(workspace, base, factor, step)};
}

Meaning valuation_term(Valuation *valuation, const Pattern *pattern)
{
    if (!workspace_tick(valuation->picture->ground->workspace, TICKS_PER_PATTERN)) {
        return (Meaning){0};
    }
    switch (pattern->kind) {
    case PATTERN_GROUND:
        return meaning_of(picture_class(valuation->picture, pattern->node));
    case PATTERN_VARIABLE:
        return valuation->meanings[pattern->variable];
    case PATTERN_LINEAR:
        return calculate(valuation, pattern);
    case PATTERN_TUPLE:
        return meaning_of(look_up(valuation, pattern));
    case PATTERN_APPLICATION: {
        const Class *class = look_up(valuation, pattern);
        valuation->invents |= !class && pattern->term->type->kind != TYPE_FORMULA;
        return meaning_of(class);
    }
    default:
        return (Meaning){0};
    }
}

static Truth evaluate_equation(Valuation *valuation, const Pattern *left, const Pattern *right)
{
    if (left->kind == PATTERN_TUPLE && right->kind == PATTERN_TUPLE) {
        Truth all = TRUTH_TRUE;
        for (size_t i = 0; i < left->count && !valuation->picture->ground->workspace->stopped;
             i++) {
            Truth part = evaluate_equation(valuation, left->operands[i], right->operands[i]);
            all = MIN(all, part);
        }
        return all;
    }
    Meaning first = valuation_term(valuation, left);
    Meaning second = valuation_term(valuation, right);
    return meanings_equal(&first, &second);
}

static Truth evaluate_comparison(Valuation *valuation, const Pattern *pattern)
{
    Meaning left = valuation_term(valuation, pattern->operands[0]);
    Meaning right = valuation_term(valuation, pattern->operands[1]);
    if (!left.has_number || !right.has_number) {
        return TRUTH_UNKNOWN;
    }
    int order = quantity_compare(left.number, right.number);
    switch (pattern->term->kind) {
    case TERM_LESS:
        return truth_of(order < 0);
    case TERM_LESS_EQUAL:
        return truth_of(order <= 0);
    case TERM_GREATER:
        return truth_of(order > 0);
    default:
        return truth_of(order >= 0);
    }
}

/* Kleene's logic, in which the order of Truth makes ∧ the minimum and ∨ the maximum. */
static Truth evaluate_connective(Valuation *valuation, const Pattern *pattern)
{
    if (pattern->count == 0) {
        return truth_of(pattern->term->kind == TERM_TRUE);
    }
    int first = valuation_formula(valuation, pattern->operands[0]);
    if (pattern->count == 1) {
        return (Truth)-first;
    }
    int second = valuation_formula(valuation, pattern->operands[1]);
    switch (pattern->term->kind) {
    case TERM_AND:
        return (Truth)MIN(first, second);
    case TERM_OR:
        return (Truth)MAX(first, second);
    case TERM_IMPLIES:
        return (Truth)MAX(-first, second);
    default:
        return (Truth)(first * second);
    }
}

Truth valuation_formula(Valuation *valuation, const Pattern *pattern)
{
    if (!workspace_tick(valuation->picture->ground->workspace, TICKS_PER_PATTERN)) {
        return TRUTH_UNKNOWN;
    }
    switch (pattern->kind) {
    case PATTERN_GROUND:
        return ground_truth(valuation->picture->ground, pattern->atom);
    case PATTERN_CONNECTIVE:
        return evaluate_connective(valuation, pattern);
    case PATTERN_EQUATION:
        return evaluate_equation(valuation, pattern->operands[0], pattern->operands[1]);
    case PATTERN_COMPARISON:
        return evaluate_comparison(valuation, pattern);
    default: {
        const Class *class = valuation_term(valuation, pattern).class;
        return class ? class->truth : TRUTH_UNKNOWN;
    }
    }
}
