/* An OBJECT_NUMBER holds a rational in lowest terms: the signed count of the numerator's limbs,
 * those limbs, and then the denominator's. */
#include "evaluator/private.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(mp_limb_t) == sizeof(Value) && sizeof(long) == sizeof(int64_t),
               "limbs and longs have 64 bits");

enum { FUEL_A_GMP_CALL = 30 };

static bool fits_small(int64_t number)
{
    return number >= -SMALL_LIMIT && number < SMALL_LIMIT;
}

Value number_from(Evaluator *evaluator, mpq_srcptr number)
{
    mpz_srcptr numerator = mpq_numref(number);
    mpz_srcptr denominator = mpq_denref(number);
    if (mpz_cmp_ui(denominator, 1) == 0 && mpz_fits_slong_p(numerator) &&
        fits_small(mpz_get_si(numerator))) {
        return value_small(mpz_get_si(numerator));
    }
    size_t above = mpz_size(numerator);
    size_t below = mpz_size(denominator);
    size_t count = 1 + above + below;
    if (count > NUMBER_MAX_BITS / GMP_NUMB_BITS) {
        return UNKNOWN;
    }
    Object *object = object_new(evaluator, OBJECT_NUMBER, count);
    if (!object) {
        return UNKNOWN;
    }
    object->count = (uint32_t)count;
    object->size = count;
    object->items[0] = value_small(mpz_sgn(numerator) * (int64_t)above);
    memcpy(object->items + 1, mpz_limbs_read(numerator), above * sizeof(Value));
    memcpy(object->items + 1 + above, mpz_limbs_read(denominator), below * sizeof(Value));
    return (Value){.object = object};
}

Value value_fraction(Evaluator *evaluator, int64_t numerator, int64_t denominator)
{
    if (denominator == 1 && fits_small(numerator)) {
        return value_small(numerator);
    }
    burn(evaluator, FUEL_A_GMP_CALL);
    mpq_set_si(evaluator->scratch, numerator, (unsigned long)denominator);
    mpq_canonicalize(evaluator->scratch);
    return number_from(evaluator, evaluator->scratch);
}

mpq_srcptr number_view(Value number, NumberView *view)
{
    if (value_is_small(number)) {
        view->limbs[0] = (mp_limb_t)labs(small_of(number));
        view->limbs[1] = 1;
        mpz_roinit_n(mpq_numref(view->number), &view->limbs[0], small_of(number) < 0 ? -1 : 1);
        mpz_roinit_n(mpq_denref(view->number), &view->limbs[1], 1);
        return view->number;
    }
    const Value *items = number.object->items;
    mp_size_t above = small_of(items[0]);
    mp_size_t below = (mp_size_t)number.object->count - 1 - labs(above);
    mpz_roinit_n(mpq_numref(view->number), &items[1].word, above);
    mpz_roinit_n(mpq_denref(view->number), &items[1 + labs(above)].word, below);
    return view->number;
}

int number_compare(Value left, Value right)
{
    if (value_is_small(left) && value_is_small(right)) {
        return (small_of(left) > small_of(right)) - (small_of(left) < small_of(right));
    }
    NumberView views[2];
    return mpq_cmp(number_view(left, &views[0]), number_view(right, &views[1]));
}

double value_approximate(Value number)
{
    if (value_is_small(number)) {
        return (double)small_of(number);
    }
    if (!value_is(number, OBJECT_NUMBER)) {
        return NAN;
    }
    const Value *items = number.object->items;
    if (number.object->count == 3) {
        return (double)small_of(items[0]) * (double)items[1].word / (double)items[2].word;
    }
    NumberView view;
    return mpq_get_d(number_view(number, &view));
}

/* False if the result is no machine integer. A divisor is not 0. */
static bool operate_small(TermKind operation, int64_t left, int64_t right, int64_t *result)
{
    switch (operation) {
    case TERM_ADD:
        *result = left + right;
        return true;
    case TERM_SUBTRACT:
        *result = left - right;
        return true;
    case TERM_MULTIPLY:
        return !__builtin_mul_overflow(left, right, result);
    case TERM_DIVIDE:
        *result = left / right;
        return left % right == 0;
    default: {
        bool rounded_up = left % right != 0 && (left < 0) != (right < 0);
        int64_t quotient = left / right - rounded_up;
        *result = operation == TERM_DIV ? quotient : left - quotient * right;
        return true;
    }
    }
}

static void operate_large(TermKind operation, mpq_ptr result, mpq_srcptr left, mpq_srcptr right)
{
    switch (operation) {
    case TERM_ADD:
        mpq_add(result, left, right);
        break;
    case TERM_SUBTRACT:
        mpq_sub(result, left, right);
        break;
    case TERM_MULTIPLY:
        mpq_mul(result, left, right);
        break;
    case TERM_DIVIDE:
        mpq_div(result, left, right);
        break;
    case TERM_DIV:
        mpz_fdiv_q(mpq_numref(result), mpq_numref(left), mpq_numref(right));
        mpz_set_ui(mpq_denref(result), 1);
        break;
    default:
        mpz_fdiv_r(mpq_numref(result), mpq_numref(left), mpq_numref(right));
        mpz_set_ui(mpq_denref(result), 1);
    }
}

Value number_operate(Evaluator *evaluator, TermKind operation, Value left, Value right)
{
    if (value_is_stuck(left) || value_is_stuck(right)) {
        return value_is_stuck(left) ? left : right;
    }
    bool divides = operation == TERM_DIV || operation == TERM_MOD || operation == TERM_DIVIDE;
    if (divides && right.word == value_small(0).word) {
        return UNSPECIFIED;
    }
    int64_t small = 0;
    if (value_is_small(left) && value_is_small(right) &&
        operate_small(operation, small_of(left), small_of(right), &small) && fits_small(small)) {
        return value_small(small);
    }
    size_t limbs = (value_is_small(left) ? 1 : left.object->count) +
                   (value_is_small(right) ? 1 : right.object->count);
    if (!burn(evaluator, FUEL_A_GMP_CALL + limbs * g_bit_storage(limbs))) {
        return UNKNOWN;
    }
    NumberView views[2];
    operate_large(operation, evaluator->scratch, number_view(left, &views[0]),
                  number_view(right, &views[1]));
    return number_from(evaluator, evaluator->scratch);
}
