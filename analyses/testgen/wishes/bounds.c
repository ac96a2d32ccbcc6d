/* The least and greatest values of an integer, by what is known of it and of its neighbours. */
#include "analyses/testgen/wishes/private.h"

enum { NARROWING_ROUNDS = 2 };

/* The row with each atom but `quantity` at the bound that makes it least, if they all have one. */
static bool project_row(const Wisher *wisher, const Affine *row, const Term *quantity,
                        unsigned rounds, Affine *projected);

static Interval narrowed(const Wisher *wisher, const Term *quantity, unsigned rounds)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Affine));
    for (guint i = 0; i < wisher->rows->len; i++) {
        const Affine *row = &g_array_index(wisher->rows, Affine, i);
        Affine projected;
        if (affine_coefficient(row, quantity) != 0 && (row->count == 1 || rounds > 0) &&
            project_row(wisher, row, quantity, rounds, &projected)) {
            g_array_append_val(rows, projected);
        }
    }
    return affine_interval(rows, quantity);
}

static bool project_row(const Wisher *wisher, const Affine *row, const Term *quantity,
                        unsigned rounds, Affine *projected)
{
    *projected = (Affine){row->offset, 1, {quantity}, {affine_coefficient(row, quantity)}};
    for (size_t i = 0; i < row->count; i++) {
        if (row->atoms[i] == quantity) {
            continue;
        }
        Interval other = narrowed(wisher, row->atoms[i], rounds - 1);
        int64_t bound = row->coefficients[i] > 0 ? other.least : other.greatest;
        if (ABS(bound) == UNBOUNDED ||
            !affine_add(projected, row->coefficients[i], &(Affine){.offset = bound})) {
            return false;
        }
    }
    return true;
}

Interval bounds_of(const Wisher *wisher, const Term *quantity)
{
    return narrowed(wisher, quantity, NARROWING_ROUNDS);
}
