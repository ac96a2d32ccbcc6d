#include "tactics/counterexample/values.h"

#include "tactics/lists.h"

#include <math.h>

enum {
    MAX_NESTING = 3,
    MAX_GUESSES = 24,
    MAX_HALVINGS = 64,
    MAX_DECIMALS = 6,
    MAX_SIMPLER = 200,
};

const Term *value_element(Kernel *kernel, const Type *type, long number)
{
    return term_make(kernel, TERM_ELEMENT, type, TERMS(term_integer(kernel, number)));
}

const Term *value_elements(Kernel *kernel, const Type *type, long count)
{
    g_autoptr(GPtrArray) elements = g_ptr_array_new();
    for (long number = 1; number <= count; number++) {
        list_add(elements, value_element(kernel, type, number));
    }
    return term_make(kernel, TERM_DISPLAY, NULL, terms_view(elements));
}

const Term *value_constructed(Kernel *kernel, const Symbol *constructor, const Term *argument)
{
    const Term *call = term_call(kernel, constructor, constructor->type, (Terms){0});
    return constructor->domain ? term_binary(kernel, TERM_APPLY, call, argument) : call;
}

const Symbol *value_constructor(const Term *term)
{
    const Term *call = term->kind == TERM_APPLY ? term->operands[0] : term;
    return term_is_constructor(call) ? call->symbol : NULL;
}

const Term *value_shifted(Kernel *kernel, const Term *numeral, long amount)
{
    mpq_t sum;
    mpq_init(sum);
    mpq_set_si(sum, amount, 1);
    mpq_add(sum, sum, numeral->number);
    const Term *result = term_number(kernel, numeral->type, sum);
    mpq_clear(sum);
    return result;
}

const Type *constructor_argument(const Symbol *constructor)
{
    return constructor->domain->type->parts[0];
}

long value_long(const Term *numeral)
{
    mpz_srcptr number = mpq_numref(numeral->number);
    return mpz_fits_slong_p(number) ? mpz_get_si(number) : LONG_MAX;
}

static const Term *whole_number(Kernel *kernel, const Type *type, long value)
{
    return term_number(kernel, type, term_integer(kernel, value)->number);
}

/* The simplest value of `type` if `rank` is 0, and the next if it is 1; or NULL. */
static const Term *simple(Kernel *kernel, const Type *type, size_t rank, unsigned nesting)
{
    if (nesting > MAX_NESTING) {
        return NULL;
    }
    if (type_is_number(type)) {
        return whole_number(kernel, type, (long)rank);
    }
    if (type->kind == TYPE_POWER) {
        const Term *member = rank ? simple(kernel, type->parts[0], 0, nesting) : NULL;
        return term_make(kernel, TERM_DISPLAY, type, (Terms){&member, rank});
    }
    if (type_is_tuple(type)) {
        const Term **parts = kernel_allocate(kernel, type->count, sizeof *parts);
        for (size_t i = 0; i < type->count; i++) {
            parts[i] = simple(kernel, type->parts[i], i == 0 ? rank : 0, nesting);
        }
        return term_make(kernel, TERM_TUPLE, type, (Terms){parts, type->count});
    }
    if (!type->free) {
        return value_element(kernel, type, (long)rank + 1);
    }
    const Symbol *constructor = type->free->constructors[MIN(rank, type->free->count - 1)];
    const Term *argument = constructor->domain
                               ? simple(kernel, constructor_argument(constructor), 0, nesting + 1)
                               : NULL;
    return value_constructed(kernel, constructor, argument);
}

/* Adds a few simple values of `type`, the simplest first. An element may be one that a small model
 * lacks, and a constructor's argument may be outside its domain. */
static void values_add_simple(Kernel *kernel, const Type *type, GPtrArray *values)
{
    list_add_once(values, simple(kernel, type, 0, 0));
    list_add_once(values, simple(kernel, type, 1, 0));
    if (type_is_number(type)) {
        list_add_once(values, whole_number(kernel, type, -1));
    }
    for (size_t i = 2; type->free && i < MIN(type->free->count, MAX_GUESSES); i++) {
        list_add_once(values, simple(kernel, type, i, 0));
    }
}

static void add_subterms(Kernel *kernel, const Type *type, const Term *term, GHashTable *seen,
                         GPtrArray *values)
{
    if (values->len >= MAX_GUESSES || !g_hash_table_add(seen, (gpointer)term)) {
        return;
    }
    for (size_t i = 0; i < term->count; i++) {
        add_subterms(kernel, type, term->operands[i], seen, values);
    }
    if (term->type == type && term->loose == 0) {
        list_add_once(values, term);
        if (type_is_number(type)) {
            const Term *one = whole_number(kernel, type, 1);
            list_add_once(values, term_binary(kernel, TERM_ADD, term, one));
            list_add_once(values, term_binary(kernel, TERM_SUBTRACT, term, one));
        }
    }
}

void values_add_guesses(Kernel *kernel, const Type *type, const Term *formula, GPtrArray *values)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    values_add_simple(kernel, type, values);
    add_subterms(kernel, type, formula, seen, values);
}

/* 0, the opposite of a negative number, and then ever smaller steps towards 0. */
static void add_smaller_numbers(Kernel *kernel, const Term *value, GPtrArray *values)
{
    list_add_once(values, whole_number(kernel, value->type, 0));
    list_add_once(values, whole_number(kernel, value->type, 1));
    mpq_t number;
    mpq_init(number);
    mpq_abs(number, value->number);
    list_add_once(values, term_number(kernel, value->type, number));
    mpz_t step;
    mpz_init(step);
    mpz_tdiv_q(step, mpq_numref(value->number), mpq_denref(value->number));
    for (unsigned i = 0; i < MAX_HALVINGS && mpz_sgn(step) != 0; i++) {
        mpz_tdiv_q_2exp(step, step, 1);
        mpq_set_z(number, step);
        mpq_sub(number, value->number, number);
        list_add_once(values, term_number(kernel, value->type, number));
    }
    mpz_clear(step);
    mpq_clear(number);
}

/* The nearest numbers on either side that have 0, 1, 2, … decimal places. */
static void add_rounder_numbers(Kernel *kernel, const Term *value, GPtrArray *values)
{
    mpq_t number;
    mpq_init(number);
    for (unsigned long places = 0; places <= MAX_DECIMALS; places++) {
        for (unsigned long up = 0; up <= 1; up++) {
            mpz_ptr numerator = mpq_numref(number);
            mpz_ui_pow_ui(mpq_denref(number), 10, places);
            mpz_mul(numerator, mpq_numref(value->number), mpq_denref(number));
            mpz_fdiv_q(numerator, numerator, mpq_denref(value->number));
            mpz_add_ui(numerator, numerator, up);
            mpq_canonicalize(number);
            list_add_once(values, term_number(kernel, value->type, number));
        }
    }
    mpq_clear(number);
}

/* `display` without `count` items from `first` on. With `renumber` it is a sequence, and stays one.
 */
static const Term *without(Kernel *kernel, const Term *display, size_t first, size_t count,
                           bool renumber)
{
    size_t kept = display->count - count;
    g_autofree const Term **items = g_new0(const Term *, kept + 1);
    for (size_t i = 0; i < kept; i++) {
        items[i] = display->operands[i < first ? i : i + count];
        if (renumber) {
            const Term *place = display->operands[i]->operands[0];
            items[i] = term_rebuild(kernel, items[i], TERMS(place, items[i]->operands[1]));
        }
    }
    return term_make(kernel, TERM_DISPLAY, display->type, (Terms){items, kept});
}

static void add_subsets(Kernel *kernel, const Term *display, GPtrArray *values)
{
    bool sequence = term_is_sequence_display(display);
    for (size_t run = display->count; run > 0; run /= 2) {
        for (size_t first = 0; first + run <= display->count && values->len < MAX_SIMPLER;
             first += run) {
            list_add_once(values, without(kernel, display, first, run, false));
            list_add_once(values, without(kernel, display, first, run, sequence));
        }
    }
}

/* The values of `type` that `value` is built from. */
static void add_children(const Type *type, const Term *value, GPtrArray *values)
{
    if (value->type == type) {
        list_add_once(values, value);
        return;
    }
    for (size_t i = 0; i < value->count; i++) {
        add_children(type, value->operands[i], values);
    }
}

static void add_with_simpler_operand(Kernel *kernel, const Term *value, size_t place,
                                     GPtrArray *values)
{
    g_autoptr(GPtrArray) simpler = g_ptr_array_new();
    values_add_simpler(kernel, value->operands[place], simpler);
    g_autofree const Term **operands = g_memdup2(value->operands, value->count * sizeof *operands);
    for (guint i = 0; i < simpler->len && values->len < MAX_SIMPLER; i++) {
        operands[place] = simpler->pdata[i];
        list_add_once(values, term_rebuild(kernel, value, (Terms){operands, value->count}));
    }
}

static void add_variants(Kernel *kernel, const Term *value, GPtrArray *values)
{
    size_t first_part = value->count;
    if (value->kind == TERM_NUMBER) {
        add_smaller_numbers(kernel, value, values);
        if (mpz_cmp_ui(mpq_denref(value->number), 1) != 0) {
            add_rounder_numbers(kernel, value, values);
        }
    } else if (value->kind == TERM_DISPLAY) {
        add_subsets(kernel, value, values);
        first_part = 0;
    } else if (value->kind == TERM_TUPLE) {
        first_part = 0;
    } else {
        values_add_simple(kernel, value->type, values);
        if (value->kind == TERM_APPLY && value->type->free) {
            add_children(value->type, value->operands[1], values);
            first_part = 1;
        }
    }
    for (size_t i = first_part; i < value->count && values->len < MAX_SIMPLER; i++) {
        add_with_simpler_operand(kernel, value, i, values);
    }
}

void values_add_simpler(Kernel *kernel, const Term *value, GPtrArray *values)
{
    g_autoptr(GPtrArray) variants = g_ptr_array_new();
    add_variants(kernel, value, variants);
    double weight = value_weight(value);
    for (guint i = 0; i < variants->len; i++) {
        if (value_weight(variants->pdata[i]) < weight) {
            list_add(values, variants->pdata[i]);
        }
    }
}

static double magnitude(mpz_srcptr number)
{
    long exponent = 0;
    double fraction = fabs(mpz_get_d_2exp(&exponent, number));
    return mpz_sgn(number) == 0 ? 0 : log2(fraction) + (double)exponent + 1;
}

double value_weight(const Term *value)
{
    if (value->kind == TERM_NUMBER) {
        double sign = mpq_sgn(value->number) < 0 ? 0.5 : 0;
        return magnitude(mpq_numref(value->number)) + magnitude(mpq_denref(value->number)) + sign;
    }
    double weight = 1;
    for (size_t i = 0; i < value->count; i++) {
        weight += value_weight(value->operands[i]);
    }
    return weight;
}
