/* Numerals, polynomials and Farkas sums. */
#include "kernel/private.h"

enum { MOST_MONOMIALS = 20000, HIGHEST_DEGREE = 256 };

const Term *number_combine(Kernel *kernel, TermKind kind, const Type *type, const Term *left,
                           const Term *right)
{
    bool divides = kind == TERM_DIV || kind == TERM_MOD || kind == TERM_DIVIDE;
    if (!left || !right || (divides && mpq_sgn(right->number) == 0)) {
        return NULL;
    }
    mpq_ptr result = kernel->scratch;
    mpz_set_ui(mpq_denref(result), 1);
    if (kind == TERM_ADD) {
        mpq_add(result, left->number, right->number);
    } else if (kind == TERM_SUBTRACT) {
        mpq_sub(result, left->number, right->number);
    } else if (kind == TERM_MULTIPLY) {
        mpq_mul(result, left->number, right->number);
    } else if (kind == TERM_DIVIDE) {
        mpq_div(result, left->number, right->number);
    } else if (kind == TERM_DIV) {
        mpz_fdiv_q(mpq_numref(result), mpq_numref(left->number), mpq_numref(right->number));
    } else {
        mpz_fdiv_r(mpq_numref(result), mpq_numref(left->number), mpq_numref(right->number));
    }
    return term_number(kernel, type, result);
}

typedef struct {
    Terms factors;      /* sorted */
    const Term *weight; /* a numeral of either type, not zero */
} Monomial;

/* Sorted by factors, so a constant comes first. NULL stands for one that is too large. */
typedef LIST(Monomial) Polynomial;

static const Polynomial ZERO = {0};

static int compare_factors(const void *left, const void *right)
{
    return ORDER((*(const Term *const *)left)->id, (*(const Term *const *)right)->id);
}

static int compare_monomials(const void *first, const void *second)
{
    Terms left = ((const Monomial *)first)->factors;
    Terms right = ((const Monomial *)second)->factors;
    int order = ORDER(left.count, right.count);
    for (size_t i = 0; order == 0 && i < left.count; i++) {
        order = compare_factors(&left.items[i], &right.items[i]);
    }
    return order;
}

/* Sorts the monomials, adds up like ones and drops those that vanish. */
static const Polynomial *collect(Kernel *kernel, Monomial *items, size_t count)
{
    qsort(items, count, sizeof *items, compare_monomials);
    size_t kept = 0;
    for (size_t i = 0; i < count;) {
        Monomial sum = items[i++];
        for (; i < count && compare_monomials(&sum, &items[i]) == 0; i++) {
            sum.weight =
                number_combine(kernel, TERM_ADD, kernel->real, sum.weight, items[i].weight);
        }
        if (!sum.weight || sum.factors.count > HIGHEST_DEGREE || kernel_exhausted(kernel)) {
            return NULL;
        }
        items[kept] = sum;
        kept += mpq_sgn(sum.weight->number) != 0;
    }
    return kernel_copy(kernel, &(Polynomial){items, kept}, 1, sizeof(Polynomial));
}

static const Polynomial *monomial(Kernel *kernel, const Term *weight, Terms factors)
{
    KEEP(kernel, factors);
    return collect(kernel, kernel_copy(kernel, &(Monomial){factors, weight}, 1, sizeof(Monomial)),
                   1);
}

static const Polynomial *constant(Kernel *kernel, const Term *number)
{
    return monomial(kernel, number, (Terms){0});
}

static Monomial multiply(Kernel *kernel, Monomial left, Monomial right)
{
    size_t first = left.factors.count;
    if (first == 0 && mpq_cmp_ui(left.weight->number, 1, 1) == 0) {
        return right;
    }
    size_t degree = first + right.factors.count;
    const Term **factors = kernel_allocate(kernel, degree, sizeof *factors);
    for (size_t i = 0; i < degree; i++) {
        factors[i] = i < first ? left.factors.items[i] : right.factors.items[i - first];
    }
    qsort(factors, degree, sizeof *factors, compare_factors);
    const Term *weight =
        number_combine(kernel, TERM_MULTIPLY, kernel->real, left.weight, right.weight);
    return (Monomial){{factors, degree}, weight};
}

/* a + b * c */
static const Polynomial *add_product(Kernel *kernel, const Polynomial *a, const Polynomial *b,
                                     const Polynomial *c)
{
    size_t count = a && b && c ? a->count + b->count * c->count : SIZE_MAX;
    if (count > MOST_MONOMIALS) {
        return NULL;
    }
    Monomial *items = kernel_allocate(kernel, count, sizeof *items);
    for (size_t i = 0; i < count; i++) {
        size_t pair = i - a->count;
        items[i] = i < a->count
                       ? a->items[i]
                       : multiply(kernel, b->items[pair / c->count], c->items[pair % c->count]);
    }
    return collect(kernel, items, count);
}

static const Polynomial *polynomial_of(Kernel *kernel, const Term *term);

/* left + sign * right, where `left` may be missing. */
static const Polynomial *combination(Kernel *kernel, const Term *left, long sign, const Term *right)
{
    return add_product(kernel, left ? polynomial_of(kernel, left) : &ZERO,
                       constant(kernel, term_integer(kernel, sign)), polynomial_of(kernel, right));
}

static const Polynomial *multiply_out(Kernel *kernel, const Term *term)
{
    const Term *first = term->count > 0 ? term->operands[0] : NULL;
    const Term *second = term->count > 1 ? term->operands[1] : NULL;
    const Term *one = term_integer(kernel, 1);
    if (term->kind == TERM_NUMBER) {
        return constant(kernel, term);
    }
    if (first && (term->kind == TERM_TO_REAL || term->kind == TERM_NEGATE)) {
        return combination(kernel, NULL, term->kind == TERM_NEGATE ? -1 : 1, first);
    }
    if (second && (term->kind == TERM_ADD || term->kind == TERM_SUBTRACT)) {
        return combination(kernel, first, term->kind == TERM_ADD ? 1 : -1, second);
    }
    if (second && term->kind == TERM_DIVIDE && second->kind == TERM_NUMBER &&
        mpq_sgn(second->number)) {
        second = number_combine(kernel, TERM_DIVIDE, kernel->real, one, second);
    } else if (term->kind != TERM_MULTIPLY) {
        return monomial(kernel, one, TERMS(term));
    }
    return add_product(kernel, &ZERO, polynomial_of(kernel, first), polynomial_of(kernel, second));
}

static const Polynomial *polynomial_of(Kernel *kernel, const Term *term)
{
    if (term && !table_entry(&kernel->polynomials, term, 0)) {
        table_put(&kernel->polynomials, term, 0, multiply_out(kernel, term));
    }
    return term ? table_get(&kernel->polynomials, term, 0) : NULL;
}

const Theorem *rule_polynomial(Kernel *kernel, const Term *left, const Term *right)
{
    const Term *equation = term_equation(kernel, left, right);
    const Polynomial *rest = equation ? combination(kernel, left, -1, right) : NULL;
    bool valid = equation && require(kernel, rest, "the polynomial is too large", equation) &&
                 require(kernel, rest->count == 0, "the polynomials differ", equation);
    Step step = {RULE_POLYNOMIAL, .terms = TERMS(left, right)};
    return valid ? conclude_formula(kernel, step, equation) : NULL;
}

typedef enum { IS_ZERO, AT_MOST_ZERO, BELOW_ZERO } Relation;

typedef struct {
    const Polynomial *polynomial;
    Relation relation;
} Constraint;

static size_t constants_in(const Polynomial *polynomial)
{
    return polynomial->count > 0 && polynomial->items[0].factors.count == 0;
}

static bool has_only_integer_unknowns(const Polynomial *polynomial)
{
    for (size_t i = 0; i < polynomial->count; i++) {
        for (size_t j = 0; j < polynomial->items[i].factors.count; j++) {
            if (polynomial->items[i].factors.items[j]->type->kind != TYPE_INTEGER) {
                return false;
            }
        }
    }
    return polynomial->count > constants_in(polynomial);
}

/* In p + c ≤ 0 over the integers, p is a multiple of the greatest common divisor g of its
 * coefficients. So c may rise by (-c) mod g, and in p + c < 0 by all of g if that is nothing. */
static Constraint round_constraint(Kernel *kernel, Constraint constraint)
{
    const Polynomial *polynomial = constraint.polynomial;
    if (!polynomial || constraint.relation == IS_ZERO || !has_only_integer_unknowns(polynomial)) {
        return constraint;
    }
    mpq_t divisor;
    mpq_t rise;
    mpq_inits(divisor, rise, NULL);
    for (size_t i = constants_in(polynomial); i < polynomial->count; i++) {
        mpq_srcptr coefficient = polynomial->items[i].weight->number;
        mpz_gcd(mpq_numref(divisor), mpq_numref(divisor), mpq_numref(coefficient));
        mpz_lcm(mpq_denref(divisor), mpq_denref(divisor), mpq_denref(coefficient));
    }
    if (constants_in(polynomial)) {
        mpq_div(rise, polynomial->items[0].weight->number, divisor);
        mpq_neg(rise, rise);
        mpz_fdiv_r(mpq_numref(rise), mpq_numref(rise), mpq_denref(rise));
        mpq_canonicalize(rise);
        mpq_mul(rise, rise, divisor);
    }
    bool whole_step = constraint.relation == BELOW_ZERO && mpq_sgn(rise) == 0;
    const Term *amount = term_number(kernel, kernel->real, whole_step ? divisor : rise);
    mpq_clears(divisor, rise, NULL);
    const Polynomial *one = constant(kernel, term_integer(kernel, 1));
    return (Constraint){add_product(kernel, polynomial, one, constant(kernel, amount)),
                        AT_MOST_ZERO};
}

/* What holds where `literal` is false: an antecedent's formula, or a consequent's negation. */
static Constraint constraint_of(Kernel *kernel, Literal literal)
{
    TermKind kind = literal.formula->kind;
    const Term *const *sides = literal.formula->operands;
    bool assumed = literal.side == ANTECEDENT;
    if (kind == TERM_EQUAL && assumed && type_is_number(sides[0]->type)) {
        return (Constraint){combination(kernel, sides[0], -1, sides[1]), IS_ZERO};
    }
    if (kind < TERM_LESS || kind > TERM_GREATER_EQUAL) {
        return (Constraint){0};
    }
    bool rising = (kind == TERM_LESS || kind == TERM_LESS_EQUAL) == assumed;
    bool strict = (kind == TERM_LESS || kind == TERM_GREATER) == assumed;
    const Polynomial *polynomial = combination(kernel, sides[!rising], -1, sides[rising]);
    return round_constraint(kernel, (Constraint){polynomial, strict ? BELOW_ZERO : AT_MOST_ZERO});
}

const Theorem *rule_farkas(Kernel *kernel, Sequent clause, Terms weights)
{
    if (!sequent_is_sound(kernel, clause) || !terms_stand_alone(kernel, weights) ||
        !require(kernel, clause.count == weights.count, "expected a weight for each literal",
                 NULL)) {
        return NULL;
    }
    const Polynomial *sum = &ZERO;
    Relation relation = IS_ZERO;
    for (size_t i = 0; i < clause.count; i++) {
        const Term *weight = weights.items[i];
        Constraint constraint = constraint_of(kernel, clause.items[i]);
        if (weight->kind != TERM_NUMBER ||
            (mpq_sgn(weight->number) < 0 && constraint.relation != IS_ZERO)) {
            return kernel_refuse(kernel, "expected a numeral, negative only for =", weight);
        }
        sum = add_product(kernel, sum, constant(kernel, weight), constraint.polynomial);
        if (!sum) {
            return kernel_refuse(kernel, "expected a comparison", clause.items[i].formula);
        }
        if (mpq_sgn(weight->number) != 0 && constraint.relation > relation) {
            relation = constraint.relation;
        }
    }
    int sign = sum->count ? mpq_sgn(sum->items[0].weight->number) : 0;
    bool absurd = sign > 0 || relation == (sign == 0 ? BELOW_ZERO : IS_ZERO);
    bool valid = require(kernel, sum->count == constants_in(sum), "an unknown is left", NULL) &&
                 require(kernel, absurd, "the sum is no contradiction", NULL);
    Step step = {RULE_FARKAS, .terms = weights, .literals = clause};
    return valid ? conclude(kernel, step, (Sequent){0}, clause) : NULL;
}
