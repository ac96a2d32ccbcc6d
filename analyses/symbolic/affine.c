#include "analyses/affine_private.h"

#include <string.h>

enum { MAX_VISITS = 2000 };

/* Adds factor × number to `sum`. */
static bool accumulate(int64_t *sum, int64_t factor, int64_t number)
{
    int64_t product = 0;
    return !__builtin_mul_overflow(factor, number, &product) &&
           !__builtin_add_overflow(*sum, product, sum) && -UNBOUNDED < *sum && *sum < UNBOUNDED;
}

/* Moves the atoms from place `from` on, so that they start at `to`. */
static void shift(Affine *affine, size_t from, size_t to)
{
    size_t moved = affine->count - from;
    memmove((void *)(affine->atoms + to), (void *)(affine->atoms + from), moved * sizeof(Term *));
    memmove(affine->coefficients + to, affine->coefficients + from, moved * sizeof(int64_t));
    affine->count = to + moved;
}

static bool add_atom(Affine *affine, const Term *atom, int64_t factor, int64_t coefficient)
{
    size_t place = 0;
    while (place < affine->count && affine->atoms[place]->id < atom->id) {
        place++;
    }
    if (place == affine->count || affine->atoms[place] != atom) {
        if (affine->count == AFFINE_MAX_ATOMS) {
            return false;
        }
        shift(affine, place, place + 1);
        affine->atoms[place] = atom;
        affine->coefficients[place] = 0;
    }
    bool fits = accumulate(&affine->coefficients[place], factor, coefficient);
    if (affine->coefficients[place] == 0) {
        shift(affine, place + 1, place);
    }
    return fits;
}

bool affine_add(Affine *sum, int64_t factor, const Affine *other)
{
    bool fits = accumulate(&sum->offset, factor, other->offset);
    for (size_t i = 0; fits && i < other->count; i++) {
        fits = add_atom(sum, other->atoms[i], factor, other->coefficients[i]);
    }
    return fits;
}

int64_t affine_coefficient(const Affine *affine, const Term *atom)
{
    size_t place = terms_find((Terms){affine->atoms, affine->count}, atom);
    return place < affine->count ? affine->coefficients[place] : 0;
}

/* Reading. */

typedef struct {
    Kernel *kernel;
    unsigned visits; /* a shared term may be vast as a tree */
} Reading;

static bool add_multiple(int64_t *sum, int64_t factor, const Term *numeral)
{
    mpz_srcptr number = mpq_numref(numeral->number);
    return mpz_fits_slong_p(number) && accumulate(sum, factor, mpz_get_si(number));
}

static bool add_term(Reading *reading, Affine *affine, int64_t factor, const Term *term)
{
    if (reading->visits++ > MAX_VISITS) {
        return false;
    }
    const Term *const *operands = term->operands;
    switch (term->kind) {
    case TERM_NUMBER:
        return add_multiple(&affine->offset, factor, term);
    case TERM_NEGATE:
        return add_term(reading, affine, -factor, operands[0]);
    case TERM_ADD:
    case TERM_SUBTRACT:
        return add_term(reading, affine, factor, operands[0]) &&
               add_term(reading, affine, term->kind == TERM_ADD ? factor : -factor, operands[1]);
    case TERM_MULTIPLY:
        for (size_t side = 0; side < 2; side++) {
            int64_t scale = 0;
            if (operands[side]->kind == TERM_NUMBER) {
                return add_multiple(&scale, factor, operands[side]) &&
                       add_term(reading, affine, scale, operands[1 - side]);
            }
        }
        return add_atom(affine, term, factor, 1);
    default:
        return add_atom(affine, term, factor, 1);
    }
}

bool affine_difference(const Term *comparison, Affine *affine)
{
    Reading reading = {0};
    affine->offset = 0;
    affine->count = 0;
    return comparison->operands[0]->type->kind == TYPE_INTEGER &&
           add_term(&reading, affine, 1, comparison->operands[0]) &&
           add_term(&reading, affine, -1, comparison->operands[1]);
}

const Term *membership_unfold(Kernel *kernel, const Term *membership)
{
    const Term *set = membership->operands[1];
    return set->kind == TERM_CALL ? term_binary(kernel, TERM_MEMBER, membership->operands[0],
                                                theory_unfold(kernel, set))
                                  : theory_unfold(kernel, membership);
}

/* sign × (left − right) + margin ≤ 0 */
static bool add_row(const Term *comparison, int sign, int margin, GArray *rows)
{
    Affine difference;
    Affine row = {.offset = margin};
    bool fits = affine_difference(comparison, &difference) && affine_add(&row, sign, &difference);
    g_array_append_val(rows, row);
    return fits;
}

static bool add_rows(Reading *reading, const Term *formula, bool holds, GArray *rows)
{
    if (!formula || reading->visits++ > MAX_VISITS) {
        return false;
    }
    Kernel *kernel = reading->kernel;
    bool is_strict = formula->kind == TERM_LESS || formula->kind == TERM_GREATER;
    bool is_less = formula->kind == TERM_LESS || formula->kind == TERM_LESS_EQUAL;
    switch (formula->kind) {
    case TERM_TRUE:
        return holds;
    case TERM_NOT:
        return add_rows(reading, formula->operands[0], !holds, rows);
    case TERM_AND:
        return holds && add_rows(reading, formula->operands[0], true, rows) &&
               add_rows(reading, formula->operands[1], true, rows);
    case TERM_MEMBER:
        return formula->operands[0]->type->kind == TYPE_INTEGER &&
               add_rows(reading, membership_unfold(kernel, formula), holds, rows);
    case TERM_EQUAL:
        return holds && add_row(formula, 1, 0, rows) && add_row(formula, -1, 0, rows);
    case TERM_LESS:
    case TERM_LESS_EQUAL:
    case TERM_GREATER:
    case TERM_GREATER_EQUAL:
        return add_row(formula, is_less == holds ? 1 : -1, is_strict == holds, rows);
    default:
        return false;
    }
}

bool affine_rows(Kernel *kernel, const Term *formula, GArray *rows)
{
    guint count = rows->len;
    bool is_linear = add_rows(&(Reading){kernel, 0}, formula, true, rows);
    g_array_set_size(rows, is_linear ? rows->len : count);
    return is_linear;
}

const Term *affine_sum(Kernel *kernel, const Affine *affine)
{
    const Term *sum = NULL;
    for (size_t i = 0; i < affine->count; i++) {
        int64_t coefficient = affine->coefficients[i];
        int64_t factor = i == 0 ? coefficient : ABS(coefficient);
        const Term *part = factor == 1
                               ? affine->atoms[i]
                               : term_binary(kernel, TERM_MULTIPLY, term_integer(kernel, factor),
                                             affine->atoms[i]);
        sum = i == 0 ? part
                     : term_binary(kernel, coefficient > 0 ? TERM_ADD : TERM_SUBTRACT, sum, part);
    }
    return affine->count > 0 ? sum : term_integer(kernel, 0);
}

/* Bounds. */

/* `divisor` is positive. */
static int64_t floor_of(int64_t dividend, int64_t divisor)
{
    return dividend / divisor - (dividend % divisor < 0);
}

Interval affine_interval(const GArray *rows, const Term *atom)
{
    Interval interval = {-UNBOUNDED, UNBOUNDED};
    for (guint i = 0; i < rows->len; i++) {
        const Affine *row = &g_array_index(rows, Affine, i);
        if (row->count == 1 && row->atoms[0] == atom) {
            int64_t bound = floor_of(-row->offset, ABS(row->coefficients[0]));
            if (row->coefficients[0] > 0) {
                interval.greatest = MIN(interval.greatest, bound);
            } else {
                interval.least = MAX(interval.least, -bound);
            }
        }
    }
    return interval;
}

static bool is_parallel(const Affine *one, const Affine *other)
{
    bool is_same = one->count == other->count;
    for (size_t i = 0; is_same && i < one->count; i++) {
        is_same =
            one->atoms[i] == other->atoms[i] && one->coefficients[i] == other->coefficients[i];
    }
    return is_same;
}

bool affine_follows(const GArray *rows, const Affine *row)
{
    for (guint i = 0; i < rows->len; i++) {
        const Affine *known = &g_array_index(rows, Affine, i);
        if (known->offset >= row->offset && is_parallel(known, row)) {
            return true;
        }
    }
    int64_t greatest = row->offset;
    for (size_t i = 0; i < row->count; i++) {
        Interval interval = affine_interval(rows, row->atoms[i]);
        int64_t end = row->coefficients[i] > 0 ? interval.greatest : interval.least;
        if (ABS(end) == UNBOUNDED || !accumulate(&greatest, row->coefficients[i], end)) {
            return false;
        }
    }
    return greatest <= 0;
}

bool affine_follows_jointly(const GArray *rows, const Affine *row)
{
    bool follows = affine_follows(rows, row);
    for (guint i = 0; !follows && row->count > 1 && i < rows->len; i++) {
        const Affine *known = &g_array_index(rows, Affine, i);
        Affine rest = *row;
        follows = known->count > 1 && affine_add(&rest, -1, known) && affine_follows(rows, &rest);
    }
    return follows;
}

/* What `row` says of its atom number `place`, when each other is at the end that says least. */
static bool bound_from(const GArray *rows, const Affine *row, size_t place, Affine *bound)
{
    *bound = (Affine){row->offset, 1, {row->atoms[place]}, {row->coefficients[place]}};
    for (size_t i = 0; i < row->count; i++) {
        Interval interval = affine_interval(rows, row->atoms[i]);
        int64_t end = row->coefficients[i] > 0 ? interval.least : interval.greatest;
        if (i != place &&
            (ABS(end) == UNBOUNDED || !accumulate(&bound->offset, row->coefficients[i], end))) {
            return false;
        }
    }
    return true;
}

void affine_tighten(GArray *rows)
{
    for (guint i = 0, count = rows->len; i < count; i++) {
        Affine row = g_array_index(rows, Affine, i);
        for (size_t place = 0; row.count > 1 && place < row.count; place++) {
            Affine bound;
            if (bound_from(rows, &row, place, &bound) && !affine_follows(rows, &bound)) {
                g_array_append_val(rows, bound);
            }
        }
    }
}
