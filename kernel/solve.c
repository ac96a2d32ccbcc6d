/* Evaluating binders: finding finitely many values that include all at which a formula holds. */
#include "kernel/evaluate_private.h"

enum { SAMPLES = 4, FEW_VALUES = 8 };

/* How much work may go into confining a variable. Cheaper efforts are tried first. */
typedef enum {
    BY_EQUATIONS, /* a table gives a value for each case; the next effort narrows a long list */
    BY_SETS,      /* also list sets, and evaluate closed formulas */
    BY_CASES,     /* also go through the values of inner bound variables */
} Effort;

typedef struct {
    Evaluator *evaluator;
    Kernel *kernel;
    const Term *x; /* the variable to confine */
    Effort effort;
} Search;

/* Where a variable must lie: among `values`, which are closed terms, or else between the integer
 * numerals `low` and `high`, either of which may be missing. Zeroed, it says nothing. */
typedef struct {
    bool finite;
    Terms values;
    const Term *low;
    const Term *high;
} Region;

static const Region ANYWHERE = {0};
static const Region NOWHERE = {.finite = true};

/* Confines x to where the formula of an antecedent is true, or that of a consequent is false, for
 * any values of its other free variables. */
static Region confine(Search search, Literal literal);

/* Confines the variable of a binder, by its body, likewise. */
static Region confine_bound(Evaluator *evaluator, Literal binder, Effort most);

static Region among(const Term *display)
{
    return display ? (Region){true, term_operands(display), NULL, NULL} : ANYWHERE;
}

static Region listed(Evaluator *evaluator, Region region)
{
    const Term *range = term_binary(evaluator->kernel, TERM_RANGE, region.low, region.high);
    return evaluate_value(evaluator, range) ? among(evaluate_value(evaluator, range)) : region;
}

static bool is_below(const Term *left, const Term *right)
{
    return left && right && mpq_cmp(left->number, right->number) < 0;
}

static Region meet(Region left, Region right)
{
    if (left.finite || right.finite) {
        bool shorter = !right.finite || left.values.count <= right.values.count;
        return left.finite && shorter ? left : right;
    }
    left.low = !left.low || is_below(left.low, right.low) ? right.low : left.low;
    left.high = !left.high || is_below(right.high, left.high) ? right.high : left.high;
    return left;
}

/* Gathers the union of several regions in `all`, which starts as NOWHERE. */
static void widen(Evaluator *evaluator, Region *all, Region more)
{
    more = listed(evaluator, more);
    if (!more.finite || all->values.count + more.values.count > LONGEST_LIST) {
        *all = ANYWHERE;
    }
    for (size_t i = 0; all->finite && i < more.values.count; i++) {
        APPEND(evaluator->kernel, all->values, more.values.items[i]);
    }
}

static Region by_cases(Search search, const Cases *cases)
{
    Region all = NOWHERE;
    for (size_t i = 0; i < cases->count && all.finite; i++) {
        Region one = ANYWHERE;
        for (size_t j = 0; j < cases->cases[i].count && (!one.finite || one.values.count > 1);
             j++) {
            one = meet(one, confine(search, cases->cases[i].items[j]));
        }
        if (all.values.count == 0 && i + 1 == cases->count) {
            return one;
        }
        widen(search.evaluator, &all, one);
    }
    return all;
}

/* Restates an equation or comparison of a sum or negation with a closed term as one of its part. */
static Region by_transposing(Search search, Literal literal)
{
    Kernel *kernel = search.kernel;
    const Term *sides[] = {literal.formula->operands[0], literal.formula->operands[1]};
    bool open = !sides[0]->variables;
    const Term *sum =
        sides[open]->kind == TERM_SUBTRACT ? theory_unfold(kernel, sides[open]) : sides[open];
    if (!sum || sides[!open]->variables || (sum->kind != TERM_ADD && sum->kind != TERM_NEGATE)) {
        return ANYWHERE;
    }
    bool negated = sum->kind == TERM_NEGATE;
    bool part = !negated && !sum->operands[0]->variables;
    sides[!open] = negated ? term_unary(kernel, TERM_NEGATE, sides[!open])
                           : MINUS(sides[!open], sum->operands[!part]);
    sides[open] = sum->operands[part];
    literal.formula = term_binary(kernel, literal.formula->kind, sides[negated], sides[!negated]);
    return confine(search, literal);
}

static Region by_equation(Search search, const Term *equation)
{
    Kernel *kernel = search.kernel;
    bool flipped = !equation->operands[0]->variables;
    const Term *pattern = equation->operands[flipped];
    const Term *value = equation->operands[!flipped];
    if (type_is_tuple(value->type) && pattern != search.x && value != search.x) {
        return confine(search, antecedent(theory_unfold(kernel, equation)));
    }
    if (value->variables || pattern == search.x) {
        return value->variables ? ANYWHERE : among(term_unary(kernel, TERM_DISPLAY, value));
    }
    const Symbol *constructor = constructor_of(pattern);
    bool total = constructor && term_is_carrier(constructor->domain);
    value = total ? evaluate_head(search.evaluator, value) : NULL;
    if (!value || constructor_of(value) != constructor) {
        return value ? NOWHERE : by_transposing(search, antecedent(equation));
    }
    return confine(search, antecedent(EQUAL(pattern->operands[1], value->operands[1])));
}

static Region by_membership(Search search, Literal literal)
{
    Kernel *kernel = search.kernel;
    const Term *element = literal.formula->operands[0];
    const Term *set = literal.formula->operands[1];
    set = set->variables ? set : evaluate_head(search.evaluator, set);
    if (!set || (set->kind == TERM_ITERATE && set->variables)) {
        return ANYWHERE;
    }
    bool structural = set->kind == TERM_RANGE || (set->kind == TERM_PRODUCT && element != search.x);
    bool lists = literal.side == ANTECEDENT && !set->variables && !structural;
    const Term *display = lists ? evaluate_value(search.evaluator, set) : NULL;
    if (display && element == search.x) {
        return among(display);
    }
    literal.formula = theory_unfold(kernel, MEMBER(element, display ? display : set));
    return confine(search, literal);
}

static Region by_comparison(Search search, Literal literal)
{
    Kernel *kernel = search.kernel;
    bool first = literal.formula->operands[0] == search.x;
    const Term *bound = literal.formula->operands[first];
    if (literal.formula->operands[!first] != search.x || bound->variables) {
        return by_transposing(search, literal);
    }
    bool holds = literal.side == ANTECEDENT;
    long gap = (literal.formula->kind == TERM_LESS) == holds;
    bound = evaluate_head(search.evaluator, PLUS(bound, INTEGER(first == holds ? -gap : gap)));
    return first == holds ? (Region){.high = bound} : (Region){.low = bound};
}

static Literal opened(Kernel *kernel, Literal binder, const Term *value)
{
    return (Literal){term_open(kernel, binder.formula, TERMS(value)), binder.side};
}

/* `binder` says that some y has a property: ∃ as an antecedent, or ∀ as a consequent. All
 * that `confine` asks of another variable is that it is not x, so one name serves for all. */
static Region by_witness(Search search, Literal binder)
{
    Kernel *kernel = search.kernel;
    Search shallow = search;
    shallow.effort = search.effort < BY_SETS ? search.effort : BY_SETS;
    Terms ys = {0};
    for (const Term *at = binder.formula; at->kind == binder.formula->kind; at = at->operands[0]) {
        APPEND(kernel, ys, term_variable(kernel, "y", at->bound));
    }
    Region direct = confine(shallow, (Literal){term_open(kernel, binder.formula, ys), binder.side});
    if (search.effort < BY_CASES || listed(search.evaluator, direct).finite) {
        return direct;
    }
    Region inner = confine_bound(search.evaluator, binder, BY_CASES);
    Region all = inner.finite ? NOWHERE : ANYWHERE;
    for (size_t i = 0; all.finite && i < inner.values.count; i++) {
        widen(search.evaluator, &all,
              confine(search, opened(kernel, binder, inner.values.items[i])));
    }
    return all.finite ? all : direct;
}

/* ∀ y • y ∈ x ⇒ P says that x is a subset of { y | P }. */
static Region by_inclusion(Search search, Literal binder)
{
    Kernel *kernel = search.kernel;
    const Term *y = term_fresh(kernel, "y", binder.formula->bound);
    const Term *body = search.effort == BY_CASES ? opened(kernel, binder, y).formula : NULL;
    bool includes = body && body->kind == TERM_IMPLIES && body->operands[0] == MEMBER(y, search.x);
    const Term *all = includes ? SUCH_THAT(y, body->operands[1]) : NULL;
    const Term *subsets = all && !all->variables ? term_unary(kernel, TERM_POWER, all) : NULL;
    return among(evaluate_value(search.evaluator, subsets));
}

static Region by_kind(Search search, Literal literal)
{
    const Term *formula = literal.formula;
    bool holds = literal.side == ANTECEDENT;
    Cases cases;
    if (!formula->variables && search.effort >= BY_SETS) {
        return evaluates_to(search.evaluator, formula, !holds) ? NOWHERE : ANYWHERE;
    }
    if (connective_cases(literal, &cases)) {
        return by_cases(search, &cases);
    }
    if (!term_occurs(search.x, formula)) {
        return ANYWHERE;
    }
    switch (formula->kind) {
    case TERM_EQUAL:
        return holds ? by_equation(search, formula) : ANYWHERE;
    case TERM_MEMBER:
        return search.effort >= BY_SETS ? by_membership(search, literal) : ANYWHERE;
    case TERM_LESS:
    case TERM_LESS_EQUAL:
        return search.effort >= BY_SETS ? by_comparison(search, literal) : ANYWHERE;
    case TERM_FORALL:
        return holds ? by_inclusion(search, literal) : by_witness(search, literal);
    case TERM_EXISTS:
        return holds ? by_witness(search, literal) : ANYWHERE;
    default:
        return confine(search, (Literal){theory_unfold(search.kernel, formula), literal.side});
    }
}

static Region confine(Search search, Literal literal)
{
    if (!literal.formula || !evaluator_enter(search.evaluator)) {
        return ANYWHERE;
    }
    Region region = by_kind(search, literal);
    search.evaluator->depth--;
    return region;
}

/* The same claim about a tuple's parts: ∃ a, b • x = (a, b) ∧ P[(a, b)] */
static Literal by_parts(Kernel *kernel, const Term *x, Literal binder)
{
    Terms parts = {0};
    for (size_t i = 0; i < x->type->count; i++) {
        APPEND(kernel, parts, term_fresh(kernel, "x", x->type->parts[i]));
    }
    const Term *tuple = term_make(kernel, TERM_TUPLE, x->type, parts);
    const Term *body = opened(kernel, binder, tuple).formula;
    body = binder.side == ANTECEDENT ? body : NOT(body);
    return antecedent(EXISTS(parts, AND(EQUAL(x, tuple), body)));
}

static Region confine_bound(Evaluator *evaluator, Literal binder, Effort most)
{
    Kernel *kernel = evaluator->kernel;
    const Type *type = binder.formula->bound;
    Search search = {evaluator, kernel, term_apart(kernel, "x", type, binder.formula), most};
    Literal body = opened(kernel, binder, search.x);
    Region region = ANYWHERE;
    for (Search at = {evaluator, kernel, search.x, BY_EQUATIONS}; at.effort <= most; at.effort++) {
        if (!region.finite || (at.effort == BY_SETS && region.values.count > FEW_VALUES)) {
            region = meet(listed(evaluator, confine(at, body)), region);
        }
    }
    if (region.finite || most < BY_CASES || !search.x) {
        return region;
    }
    region = type_is_tuple(type) ? confine(search, by_parts(kernel, search.x, binder)) : region;
    const Term *whole = region.finite ? NULL : term_carrier(kernel, type);
    return meet(region, among(evaluate_value(evaluator, whole)));
}

/* Some values to try where not all can be, since one may yet settle the quantifier. */
static Terms samples(Kernel *kernel, const Type *type, Region within)
{
    Terms values = {0};
    for (long i = 0; i < SAMPLES; i++) {
        const Term *value = within.high ? MINUS(within.high, INTEGER(i)) : INTEGER(i - 1);
        value = within.low ? PLUS(within.low, INTEGER(i)) : value;
        value = type->kind == TYPE_REAL ? term_unary(kernel, TERM_TO_REAL, value) : value;
        APPEND(kernel, values, type->kind == TYPE_POWER ? EMPTY(type->parts[0]) : value);
    }
    return values;
}

const Term *solve_quantifier(Evaluator *evaluator, const Term *formula)
{
    Kernel *kernel = evaluator->kernel;
    if (formula->operands[0]->loose == 0) {
        return evaluate_head(evaluator, formula->operands[0]);
    }
    bool sought = formula->kind == TERM_EXISTS;
    Literal binder = {formula, sought ? ANTECEDENT : CONSEQUENT};
    Region region = confine_bound(evaluator, binder, BY_CASES);
    Terms values = region.finite ? region.values : samples(kernel, formula->bound, region);
    bool exhaustive = region.finite;
    for (size_t i = 0; i < values.count && evaluator->fuel > 0; i++) {
        const Term *instance = opened(kernel, binder, values.items[i]).formula;
        if (evaluates_to(evaluator, instance, sought)) {
            return term_truth(kernel, sought);
        }
        exhaustive = exhaustive && evaluates_to(evaluator, instance, !sought);
    }
    return exhaustive && evaluator->fuel > 0 ? term_truth(kernel, !sought) : NULL;
}

/* Adds the values of `x` at which `formula`, with no other variable, holds. Going through an
 * existential's witnesses first keeps { y : S • f y } linear in the size of S. */
static bool add_solutions(Evaluator *evaluator, const Term *x, const Term *formula, Terms *found)
{
    Kernel *kernel = evaluator->kernel;
    if (!formula || !evaluator_enter(evaluator)) {
        return false;
    }
    Literal binder = antecedent(formula);
    Region cases =
        formula->kind == TERM_EXISTS ? confine_bound(evaluator, binder, BY_SETS) : ANYWHERE;
    bool by_witnesses = cases.finite;
    if (!by_witnesses) {
        binder = antecedent(SUCH_THAT(x, formula));
        cases = binder.formula ? confine_bound(evaluator, binder, BY_CASES) : ANYWHERE;
    }
    bool solved = cases.finite;
    for (size_t i = 0; solved && i < cases.values.count; i++) {
        const Term *instance = opened(kernel, binder, cases.values.items[i]).formula;
        if (by_witnesses) {
            solved = add_solutions(evaluator, x, instance, found);
        } else if (!evaluates_to(evaluator, instance, false)) {
            APPEND(kernel, *found, evaluate_value(evaluator, cases.values.items[i]));
            solved = found->items[found->count - 1] && evaluates_to(evaluator, instance, true);
        }
    }
    evaluator->depth--;
    return solved;
}

const Term *solve_comprehension(Evaluator *evaluator, const Term *set)
{
    const Term *x = term_variable(evaluator->kernel, "z", set->bound);
    Terms found = {0};
    bool solved = add_solutions(evaluator, x, term_open(evaluator->kernel, set, TERMS(x)), &found);
    return solved ? list_values(evaluator, set->type, found) : NULL;
}
