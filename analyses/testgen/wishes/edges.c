/* Wishes about numbers and comparisons, which show a bound that is off by one or a wrong operator.
 */
#include "analyses/ask_private.h"
#include "analyses/conjunct.h"
#include "analyses/testgen/remainder.h"
#include "analyses/testgen/wishes/private.h"
#include "machine/variables.h"

enum { MOST_NEIGHBOURS = 24, MOST_NESTED = 40, MOST_LISTED = 8, STEPS_TO_CONTRADICT = 2000 };

enum { LEAST_LOOKALIKE_GAP = 256 };

/* Reals have no neighbours, so this many steps make a unit. */
enum { STEPS_IN_A_REAL_UNIT = 10 };

/* Where in a formula's truth to look. */
typedef enum {
    SPOT_EDGE,     /* with each operand of a disjunction as the only true one */
    SPOT_LIMIT,    /* the same for an invariant, whose disjunctions are no decisions */
    SPOT_INTERIOR, /* past the edge */
} Spot;

typedef struct {
    Kernel *kernel;
    Spot spot;
    GPtrArray *found;
    unsigned depth;
} Survey;

static void survey(Survey *surveyor, const Term *formula, bool holds, const Term *context);

/* The number `steps` above `term`. */
static const Term *shifted(Kernel *kernel, const Term *term, long steps)
{
    if (steps == 0) {
        return term;
    }
    bool folds = term->kind == TERM_NUMBER;
    mpq_t number;
    mpq_init(number);
    mpq_set_si(number, folds ? steps : labs(steps),
               term->type->kind == TYPE_REAL ? STEPS_IN_A_REAL_UNIT : 1);
    mpq_canonicalize(number);
    if (folds) {
        mpq_add(number, number, term->number);
    }
    const Term *numeral = term_number(kernel, term->type, number);
    mpq_clear(number);
    return folds ? numeral
                 : term_binary(kernel, steps > 0 ? TERM_ADD : TERM_SUBTRACT, term, numeral);
}

static void note(const Survey *surveyor, const Term *context, const Term *formula)
{
    const Term *whole = formula_both(surveyor->kernel, context, formula);
    if (whole) {
        g_ptr_array_add(surveyor->found, (void *)whole);
    }
}

/* For low < high if it is strict, and else for low ≤ high. */
static void survey_order(const Survey *surveyor, const Term *low, const Term *high, bool is_strict,
                         const Term *context)
{
    Kernel *kernel = surveyor->kernel;
    bool is_about_low = low->variables != 0;
    const Term *subject = is_about_low ? low : high;
    const Term *edge =
        is_about_low ? shifted(kernel, high, -(long)is_strict) : shifted(kernel, low, is_strict);
    TermKind past = is_about_low ? TERM_LESS : TERM_GREATER;
    note(surveyor, context,
         term_binary(kernel, surveyor->spot == SPOT_INTERIOR ? past : TERM_EQUAL, subject, edge));
}

static const Term *signed_formula(Kernel *kernel, const Term *formula, bool holds)
{
    return holds ? formula : formula_negation(kernel, formula);
}

static bool has_application(const Term *term)
{
    bool found = term->kind == TERM_APPLY || term_is_call_of(term, "Z.head") ||
                 term_is_call_of(term, "Z.last") || term_is_call_of(term, "Z.min") ||
                 term_is_call_of(term, "Z.max");
    for (size_t i = 0; !found && i < term->count; i++) {
        found = has_application(term->operands[i]);
    }
    return found;
}

/* With x ∉ dom f, nothing can be asked of f x. */
static bool may_be_undefined_by(Kernel *kernel, const Term *formula, const Term *guard)
{
    Terms variables = term_variables(kernel, TERMS(guard));
    for (size_t i = 0; i < variables.count; i++) {
        if (variables.items[i]->type->kind == TYPE_POWER &&
            term_occurs(variables.items[i], formula) && has_application(formula) &&
            !has_application(guard)) {
            return true;
        }
    }
    return false;
}

/* Of two formulas, each with its sign, that both hold or of which one does. */
static void survey_junction(Survey *surveyor, const Term *const *operands, const bool *signs,
                            bool needs_both, const Term *context)
{
    Kernel *kernel = surveyor->kernel;
    for (size_t i = 0; i < 2; i++) {
        const Term *other = signed_formula(kernel, operands[1 - i], signs[1 - i] == needs_both);
        bool matters = needs_both ? context->kind != TERM_TRUE
                                  : i > 0 || !may_be_undefined_by(kernel, other, operands[i]);
        const Term *inner = matters ? formula_both(kernel, context, other) : context;
        bool is_premise = !needs_both && i == 0 && signs[0] != signs[1];
        if (!inner || (is_premise && surveyor->spot == SPOT_LIMIT)) {
            continue;
        }
        guint before = surveyor->found->len;
        survey(surveyor, operands[i], signs[i], inner);
        if (!needs_both && surveyor->spot == SPOT_EDGE && surveyor->found->len == before) {
            note(surveyor, inner, signed_formula(kernel, operands[i], signs[i]));
        }
    }
}

/* Some one value of the bound variable is at the spot. */
static void survey_quantifier(Survey *surveyor, const Term *formula, bool holds,
                              const Term *context)
{
    Kernel *kernel = surveyor->kernel;
    const Term *variable = term_fresh(kernel, formula->name, formula->bound);
    const Term *body = term_open(kernel, formula, TERMS(variable));
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    Survey inner = {kernel, surveyor->spot == SPOT_EDGE ? SPOT_LIMIT : surveyor->spot, found,
                    surveyor->depth};
    bool is_universal = (formula->kind == TERM_FORALL) == holds;
    survey(&inner, body, holds, term_truth(kernel, true));
    for (guint i = 0; i < found->len; i++) {
        const Term *some = is_universal ? found->pdata[i]
                                        : formula_both(kernel, signed_formula(kernel, body, holds),
                                                       found->pdata[i]);
        note(surveyor, context, term_bind(kernel, TERM_EXISTS, TERMS(variable), some));
    }
}

static void survey_membership(Survey *surveyor, const Term *formula, bool holds,
                              const Term *context)
{
    const Term *set = formula->operands[1];
    bool is_listed = set->kind == TERM_DISPLAY && set->count <= MOST_LISTED;
    if (is_listed || (type_is_number(formula->operands[0]->type) &&
                      (set->kind == TERM_RANGE || !set->variables))) {
        survey(surveyor, membership_unfold(surveyor->kernel, formula), holds, context);
    }
}

static void survey_atom(Survey *surveyor, const Term *formula, bool holds, const Term *context)
{
    const Term *const *sides = formula->operands;
    if (term_is_comparison(formula)) {
        bool rises = (formula->kind <= TERM_LESS_EQUAL) == holds;
        bool is_strict = (formula->kind == TERM_LESS || formula->kind == TERM_GREATER) == holds;
        survey_order(surveyor, sides[!rises], sides[rises], is_strict, context);
    } else if (formula->kind == TERM_EQUAL && !holds && type_is_number(sides[0]->type)) {
        survey_order(surveyor, sides[0], sides[1], true, context);
        survey_order(surveyor, sides[1], sides[0], true, context);
    } else if (formula->kind == TERM_MEMBER) {
        survey_membership(surveyor, formula, holds, context);
    } else if (term_is_call_of(formula, "Z.⊆") && holds && surveyor->spot != SPOT_LIMIT) {
        const Term *same = term_equation(surveyor->kernel, sides[0], sides[1]);
        note(surveyor, context,
             signed_formula(surveyor->kernel, same, surveyor->spot == SPOT_EDGE));
    }
}

/* Notes formulas which put `formula` at the spot, with that truth. Each includes `context`. */
static void survey(Survey *surveyor, const Term *formula, bool holds, const Term *context)
{
    if (!formula || !formula->variables || surveyor->depth > MOST_NESTED) {
        return;
    }
    surveyor->depth++;
    if (formula->kind == TERM_NOT) {
        survey(surveyor, formula->operands[0], !holds, context);
    } else if (formula->kind >= TERM_AND && formula->kind <= TERM_IMPLIES) {
        bool signs[] = {formula->kind == TERM_IMPLIES ? !holds : holds, holds};
        survey_junction(surveyor, formula->operands, signs, (formula->kind == TERM_AND) == holds,
                        context);
    } else if (formula->kind == TERM_FORALL || formula->kind == TERM_EXISTS) {
        survey_quantifier(surveyor, formula, holds, context);
    } else {
        survey_atom(surveyor, formula, holds, context);
    }
    surveyor->depth--;
}

static GPtrArray *spots_of(Kernel *kernel, const Term *formula, Spot spot)
{
    Survey surveyor = {kernel, spot, g_ptr_array_new(), 0};
    survey(&surveyor, formula, true, term_truth(kernel, true));
    return surveyor.found;
}

/* Gives whether any could be wished for. */
static bool wish_spots(Wisher *wisher, const Term *formula, Spot spot, const Term *context)
{
    g_autoptr(GPtrArray) spots = spots_of(wisher->kernel, formula, spot);
    bool is_wished = false;
    for (guint i = 0; i < spots->len; i++) {
        is_wished |= wish(wisher, formula_both(wisher->kernel, spots->pdata[i], context));
    }
    return is_wished;
}

void wish_edges(Wisher *wisher)
{
    const Term *always = term_truth(wisher->kernel, true);
    for (size_t i = 0; i < wisher->conditions.count; i++) {
        wish_spots(wisher, wisher->conditions.items[i], SPOT_EDGE, always);
    }
}

/* The one of `conjuncts` that the target contradicts, or NULL if there are none or more. */
static const Term *only_contradicted(const Wisher *wisher, Terms conjuncts)
{
    const Term *found = NULL;
    for (size_t i = 0; i < conjuncts.count; i++) {
        const Term *conjunct = conjuncts.items[i];
        if (!terms_have(wisher->conditions, conjunct) &&
            is_refuted_by(wisher->prover, conjunct, wisher->conditions, STEPS_TO_CONTRADICT)) {
            if (found) {
                return NULL;
            }
            found = conjunct;
        }
    }
    return found;
}

static void wish_near_miss(Wisher *wisher, const Term *neighbour)
{
    Kernel *kernel = wisher->kernel;
    g_autoptr(GPtrArray) conjuncts = g_ptr_array_new();
    conjuncts_collect(wisher->prover, with_fixed_numbers(wisher, neighbour), conjuncts);
    const Term *missed = only_contradicted(wisher, terms_view(conjuncts));
    const Term *rest = term_truth(kernel, true);
    for (guint i = 0; missed && i < conjuncts->len; i++) {
        const Term *conjunct = conjuncts->pdata[i];
        if (conjunct != missed && !terms_have(wisher->conditions, conjunct) &&
            !may_be_undefined_by(kernel, conjunct, missed)) {
            rest = formula_both(kernel, rest, conjunct);
        }
    }
    if (rest && rest->kind != TERM_TRUE) {
        wish_spots(wisher, formula_negation(kernel, missed), SPOT_EDGE, rest);
        wish(wisher, rest);
    }
}

void wish_near_misses(Wisher *wisher)
{
    Terms neighbours = wisher->target->neighbours;
    size_t own = terms_find(neighbours, wisher->target->predicate);
    size_t first = own > MOST_NEIGHBOURS / 2 ? own - MOST_NEIGHBOURS / 2 : 0;
    for (size_t i = first; i < MIN(neighbours.count, first + MOST_NEIGHBOURS); i++) {
        if (i != own) {
            wish_near_miss(wisher, neighbours.items[i]);
        }
    }
}

static void wish_bounds(Wisher *wisher, const Term *quantity)
{
    Interval bounds = bounds_of(wisher, quantity);
    int64_t ends[] = {bounds.least, bounds.greatest};
    for (size_t i = 0; bounds.least < bounds.greatest && i < G_N_ELEMENTS(ends); i++) {
        if (ABS(ends[i]) != UNBOUNDED) {
            wish(wisher,
                 term_equation(wisher->kernel, quantity, term_integer(wisher->kernel, ends[i])));
        }
    }
}

/* A limit that speaks only of other variables is none of this target's. */
static void wish_limits(Wisher *wisher, const Term *invariant, Terms variables, Substitution change)
{
    g_autoptr(GPtrArray) limits = spots_of(wisher->kernel, invariant, SPOT_LIMIT);
    for (guint i = 0; i < limits->len; i++) {
        const Term *limit = limits->pdata[i];
        const Term *edge = limit->kind == TERM_AND ? limit->operands[1] : limit;
        if (variables_occur(variables, edge)) {
            wish(wisher, term_substitute(wisher->kernel, edge, change));
        }
    }
}

void wish_extremes(Wisher *wisher)
{
    for (size_t i = 0; i < wisher->quantities.count; i++) {
        if (wisher->quantities.items[i]->type->kind == TYPE_INTEGER) {
            wish_bounds(wisher, wisher->quantities.items[i]);
        }
    }
    Substitution after = {.variables = wisher->assigned, .values = wisher->values};
    for (size_t i = 0; i < wisher->invariants.count; i++) {
        wish_limits(wisher, wisher->invariants.items[i], wisher->assigned, after);
        wish_limits(wisher, wisher->invariants.items[i], wisher->used, (Substitution){0});
    }
}

void wish_both_sides(Wisher *wisher, const Term *condition)
{
    const Term *always = term_truth(wisher->kernel, true);
    const Term *sides[] = {condition,
                           condition ? formula_negation(wisher->kernel, condition) : NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        wish_spots(wisher, sides[i], SPOT_EDGE, always);
        if (!wish_spots(wisher, sides[i], SPOT_INTERIOR, always)) {
            wish(wisher, sides[i]);
        }
    }
}

/* A division that is exact, and one that is furthest from it. */
static void wish_remainders(Wisher *wisher, const Term *dividend, const Term *divisor)
{
    Kernel *kernel = wisher->kernel;
    const Term *remainder = remainder_of(kernel, dividend, divisor);
    const Term *ample = term_binary(kernel, TERM_GREATER_EQUAL, dividend, divisor);
    if (divisor->variables) {
        ample = formula_both(
            kernel, term_binary(kernel, TERM_GREATER, divisor, term_integer(kernel, 1)), ample);
    }
    wish(wisher,
         formula_both(kernel, ample, term_equation(kernel, remainder, term_integer(kernel, 0))));
    wish(wisher, formula_both(kernel, ample,
                              term_equation(kernel, remainder, shifted(kernel, divisor, -1))));
}

/* A sum or product that is larger than either operand can be, and so may overflow their type. */
static void wish_overflow(Wisher *wisher, const Term *term)
{
    int64_t greatest = MAX(bounds_of(wisher, term->operands[0]).greatest,
                           bounds_of(wisher, term->operands[1]).greatest);
    if (greatest != UNBOUNDED) {
        wish(wisher, term_binary(wisher->kernel, TERM_GREATER, term,
                                 term_integer(wisher->kernel, greatest)));
    }
}

/* Neither operand is 0, so to leave one out makes a difference. */
static void wish_both_operands(Wisher *wisher, const Term *term)
{
    Kernel *kernel = wisher->kernel;
    const Term *both = term_truth(kernel, true);
    for (size_t i = 0; term->type->kind == TYPE_INTEGER && i < term->count; i++) {
        if (term->operands[i]->variables) {
            const Term *zero = term_equation(kernel, term->operands[i], term_integer(kernel, 0));
            both = formula_both(kernel, both, formula_negation(kernel, zero));
        }
    }
    wish(wisher, both);
}

/* An input that differs from `other` only in a high bit, or in a high digit. Code that compares too
 * few of those takes the two for equal. */
static void wish_lookalikes(Wisher *wisher, const Term *input, const Term *other)
{
    static const int64_t bases[] = {2, 10};
    Kernel *kernel = wisher->kernel;
    if (input->type->kind != TYPE_INTEGER ||
        !terms_have(wisher->target->operation->inputs, input)) {
        return;
    }
    Interval bounds = bounds_of(wisher, input);
    int64_t reach = (MIN(bounds.greatest, INT32_MAX) - CLAMP(bounds.least, 0, INT32_MAX)) / 2;
    for (size_t i = 0; reach >= LEAST_LOOKALIKE_GAP && i < G_N_ELEMENTS(bases); i++) {
        int64_t gap = 1;
        while (gap * bases[i] <= reach) {
            gap *= bases[i];
        }
        wish(wisher,
             term_binary(kernel, TERM_OR, term_equation(kernel, input, shifted(kernel, other, gap)),
                         term_equation(kernel, input, shifted(kernel, other, -gap))));
    }
}

static void wish_cases_within(Wisher *wisher, const Term *term, GHashTable *seen)
{
    if (!term->variables || term_is_binder(term) || !g_hash_table_add(seen, (void *)term)) {
        return;
    }
    const Term *const *operands = term->operands;
    bool is_extremum = term_is_call_of(term, "Z.min") || term_is_call_of(term, "Z.max");
    if (term->kind == TERM_IF) {
        wish_both_sides(wisher, operands[0]);
    } else if (is_extremum && operands[0]->kind == TERM_DISPLAY && operands[0]->count == 2) {
        wish_both_sides(wisher,
                        term_make(wisher->kernel, TERM_LESS, NULL, term_operands(operands[0])));
    } else if (term->kind == TERM_DIV || term->kind == TERM_MOD ||
               term_is_call_of(term, "B.quotient") || term_is_call_of(term, "B.remainder")) {
        wish_remainders(wisher, operands[0], operands[1]);
    } else if (term->kind == TERM_ADD || term->kind == TERM_MULTIPLY) {
        wish_overflow(wisher, term);
        wish_both_operands(wisher, term);
    } else if (term->kind == TERM_SUBTRACT) {
        wish_both_operands(wisher, term);
    } else if (term->kind == TERM_NOT && operands[0]->kind == TERM_EQUAL) {
        const Term *const *sides = operands[0]->operands;
        wish_lookalikes(wisher, sides[0], sides[1]);
        wish_lookalikes(wisher, sides[1], sides[0]);
    }
    for (size_t i = 0; i < term->count; i++) {
        wish_cases_within(wisher, operands[i], seen);
    }
}

void wish_interiors(Wisher *wisher)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < wisher->values.count; i++) {
        wish_cases_within(wisher, wisher->values.items[i], seen);
    }
    const Term *always = term_truth(wisher->kernel, true);
    for (size_t i = 0; i < wisher->conditions.count; i++) {
        wish_cases_within(wisher, wisher->conditions.items[i], seen);
        wish_spots(wisher, wisher->conditions.items[i], SPOT_INTERIOR, always);
    }
}
