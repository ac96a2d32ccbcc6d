#include "solvers/ground/simplex.h"

/* After this many pivots in one check, Bland's rule alone chooses, which cannot cycle. */
enum { FREE_PIVOTS = 64 };

typedef struct {
    bool present;
    Bound bound;
} Limit;

typedef struct {
    Quantity value;
    Limit limits[2]; /* by BoundKind */
    Linear row;
} Column;

struct Simplex {
    Workspace *workspace;
    GArray *columns;
    GArray *basis;    /* the columns that have rows */
    GArray *replaced; /* a Limit for each bound in force: what was there before */
    GArray *culprits;
    bool feasible; /* no value is outside its bounds */
};

static Column *column_at(const Simplex *simplex, uint32_t column)
{
    return &g_array_index(simplex->columns, Column, column);
}

static uint32_t *basic_at(const Simplex *simplex, size_t place)
{
    return &g_array_index(simplex->basis, uint32_t, place);
}

Simplex *simplex_new(Workspace *workspace)
{
    Simplex *simplex = g_new(Simplex, 1);
    *simplex = (Simplex){
        .workspace = workspace,
        .columns = g_array_new(FALSE, FALSE, sizeof(Column)),
        .basis = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .replaced = g_array_new(FALSE, FALSE, sizeof(Limit)),
        .culprits = g_array_new(FALSE, FALSE, sizeof(Culprit)),
        .feasible = true,
    };
    return simplex;
}

void simplex_free(Simplex *simplex)
{
    for (uint32_t i = 0; i < simplex->columns->len; i++) {
        g_free(column_at(simplex, i)->row.items);
    }
    g_array_unref(simplex->columns);
    g_array_unref(simplex->basis);
    g_array_unref(simplex->replaced);
    g_array_unref(simplex->culprits);
    g_free(simplex);
}

uint32_t simplex_add_unknown(Simplex *simplex, Fraction value)
{
    Column column = {.value = quantity_of(value)};
    g_array_append_val(simplex->columns, column);
    return simplex->columns->len - 1;
}

uint32_t simplex_add_sum(Simplex *simplex, Linear sum)
{
    Workspace *workspace = simplex->workspace;
    uint32_t index = simplex_add_unknown(simplex, fraction_of(0));
    Column *column = column_at(simplex, index);
    linear_add(workspace, &column->row, fraction_of(1), sum);
    linear_add_one(workspace, &column->row, fraction_of(-1), index);
    for (size_t i = 0; i < sum.count; i++) {
        const Column *part = column_at(simplex, sum.items[i].index);
        Fraction coefficient = sum.items[i].coefficient;
        column->value = quantity_advance(workspace, column->value, coefficient, part->value);
        linear_add(workspace, &column->row, coefficient, part->row);
    }
    g_array_append_val(simplex->basis, index);
    return index;
}

/* How far `value` is past `limit`, as a sign: negative if there is room, or no limit at all. */
static int excess(Quantity value, const Limit *limit)
{
    if (!limit->present) {
        return -1;
    }
    int order = quantity_compare(value, limit->bound.limit);
    return limit->bound.kind == BOUND_UPPER ? order : -order;
}

static BoundKind other_kind(BoundKind kind)
{
    return kind == BOUND_UPPER ? BOUND_LOWER : BOUND_UPPER;
}

/* Changes a column that is not basic by `step`, and the basic ones with it. */
static void shift(Simplex *simplex, uint32_t index, Quantity step)
{
    Workspace *workspace = simplex->workspace;
    Column *column = column_at(simplex, index);
    column->value = quantity_advance(workspace, column->value, fraction_of(1), step);
    for (size_t i = 0; i < simplex->basis->len; i++) {
        Column *basic = column_at(simplex, *basic_at(simplex, i));
        const Fraction *coefficient = linear_coefficient(basic->row, index);
        if (coefficient) {
            basic->value = quantity_advance(workspace, basic->value, *coefficient, step);
        }
    }
    workspace_tick(workspace, simplex->basis->len);
}

static void blame(Simplex *simplex, const Bound *bound, Fraction multiplier)
{
    Culprit culprit = {bound->label, multiplier};
    g_array_append_val(simplex->culprits, culprit);
}

static Culprits culprits(const Simplex *simplex)
{
    return (Culprits){(const Culprit *)simplex->culprits->data, simplex->culprits->len};
}

Culprits simplex_restrict(Simplex *simplex, Bound bound)
{
    Column *column = column_at(simplex, bound.column);
    Limit *limit = &column->limits[bound.kind];
    const Limit *facing = &column->limits[other_kind(bound.kind)];
    simplex->culprits->len = 0;
    if (excess(bound.limit, facing) > 0) {
        long sign = bound.kind == BOUND_UPPER ? 1 : -1;
        blame(simplex, &bound, fraction_of(sign));
        blame(simplex, &facing->bound, fraction_of(-sign));
    } else if (excess(bound.limit, limit) < 0) {
        Limit before = limit->present ? *limit : (Limit){false, bound};
        g_array_append_val(simplex->replaced, before);
        *limit = (Limit){true, bound};
        if (excess(column->value, limit) > 0) {
            simplex->feasible = false;
            if (column->row.count == 0) {
                shift(simplex, bound.column,
                      quantity_advance(simplex->workspace, bound.limit, fraction_of(-1),
                                       column->value));
            }
        }
    }
    return culprits(simplex);
}

size_t simplex_mark(const Simplex *simplex)
{
    return simplex->replaced->len;
}

void simplex_undo(Simplex *simplex, size_t mark)
{
    while (simplex->replaced->len > mark) {
        Limit before = g_array_index(simplex->replaced, Limit, --simplex->replaced->len);
        column_at(simplex, before.bound.column)->limits[before.bound.kind] = before;
    }
}

/* The bound of the first basic column that breaks one, or NULL. */
static const Bound *find_violation(Simplex *simplex)
{
    const Bound *first = NULL;
    for (size_t i = 0; i < simplex->basis->len; i++) {
        const Column *column = column_at(simplex, *basic_at(simplex, i));
        for (size_t kind = 0; kind < G_N_ELEMENTS(column->limits); kind++) {
            const Limit *limit = &column->limits[kind];
            if (limit->present && (!first || limit->bound.column < first->column) &&
                excess(column->value, limit) > 0) {
                first = &limit->bound;
            }
        }
    }
    workspace_tick(simplex->workspace, simplex->basis->len);
    return first;
}

/* The limit that a summand of the row moves toward in mending `broken`. For the basic column, with
 * its coefficient -1, that is `broken` itself. */
static const Limit *limit_ahead(const Simplex *simplex, const Bound *broken, Summand summand)
{
    bool rises = fraction_sign(summand.coefficient) > 0;
    return &column_at(simplex, summand.index)
                ->limits[rises ? other_kind(broken->kind) : broken->kind];
}

/* A summand with room to move: the first, or with `prefer_free` the first that has no limit. */
static const Summand *find_entering(const Simplex *simplex, const Bound *broken, bool prefer_free)
{
    Linear row = simplex_row(simplex, broken->column);
    const Summand *first = NULL;
    for (size_t i = 0; i < row.count; i++) {
        const Limit *limit = limit_ahead(simplex, broken, row.items[i]);
        if (excess(simplex_value(simplex, row.items[i].index), limit) < 0) {
            if (!prefer_free || !limit->present) {
                return &row.items[i];
            }
            first = first ? first : &row.items[i];
        }
    }
    return first;
}

static void blame_row(Simplex *simplex, const Bound *broken)
{
    Linear row = simplex_row(simplex, broken->column);
    Fraction sign = fraction_of(broken->kind == BOUND_LOWER ? 1 : -1);
    for (size_t i = 0; i < row.count; i++) {
        blame(simplex, &limit_ahead(simplex, broken, row.items[i])->bound,
              fraction_multiply(simplex->workspace, sign, row.items[i].coefficient));
    }
}

/* Puts the broken bound's column on that bound, and gives its row to `entering`. */
static void pivot(Simplex *simplex, const Bound *broken, Summand entering)
{
    Workspace *workspace = simplex->workspace;
    Column *leaving = column_at(simplex, broken->column);
    Fraction factor = fraction_divide(workspace, fraction_of(-1), entering.coefficient);
    Quantity over = quantity_advance(workspace, leaving->value, fraction_of(-1), broken->limit);
    shift(simplex, entering.index,
          quantity_advance(workspace, quantity_of(fraction_of(0)), factor, over));

    Linear row = leaving->row;
    leaving->row = (Linear){NULL, 0};
    linear_scale(workspace, &row, factor);
    column_at(simplex, entering.index)->row = row;
    for (size_t i = 0; i < simplex->basis->len; i++) {
        Linear *other = &column_at(simplex, *basic_at(simplex, i))->row;
        const Fraction *coefficient = linear_coefficient(*other, entering.index);
        if (coefficient) {
            linear_add(workspace, other, *coefficient, row);
        } else if (*basic_at(simplex, i) == broken->column) {
            *basic_at(simplex, i) = entering.index;
        }
    }
}

Culprits simplex_check(Simplex *simplex)
{
    simplex->culprits->len = 0;
    for (size_t pivots = 0; !simplex->feasible && !simplex->workspace->stopped; pivots++) {
        const Bound *broken = find_violation(simplex);
        if (!broken) {
            simplex->feasible = true;
            break;
        }
        const Summand *entering = find_entering(simplex, broken, pivots < FREE_PIVOTS);
        if (!entering) {
            blame_row(simplex, broken);
            break;
        }
        pivot(simplex, broken, *entering);
    }
    return culprits(simplex);
}

Quantity simplex_value(const Simplex *simplex, uint32_t column)
{
    return column_at(simplex, column)->value;
}

Fraction simplex_slack(const Simplex *simplex)
{
    Workspace *workspace = simplex->workspace;
    Fraction slack = fraction_of(1);
    for (uint32_t i = 0; i < 2 * simplex->columns->len; i++) {
        const Column *column = column_at(simplex, i / 2);
        const Limit *limit = &column->limits[i % 2];
        if (!limit->present) {
            continue;
        }
        Quantity gap =
            quantity_advance(workspace, limit->bound.limit, fraction_of(-1), column->value);
        if (fraction_sign(gap.real) * fraction_sign(gap.infinitesimal) < 0) {
            Fraction closing =
                fraction_divide(workspace, fraction_negate(workspace, gap.real), gap.infinitesimal);
            slack = fraction_compare(closing, slack) < 0 ? closing : slack;
        }
    }
    return slack;
}

bool simplex_is_fixed(const Simplex *simplex, uint32_t column)
{
    const Limit *limits = column_at(simplex, column)->limits;
    return limits[BOUND_LOWER].present &&
           excess(limits[BOUND_LOWER].bound.limit, &limits[BOUND_UPPER]) == 0;
}

Linear simplex_row(const Simplex *simplex, uint32_t column)
{
    return column_at(simplex, column)->row;
}
