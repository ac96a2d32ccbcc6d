/* Eliminates unknowns from constraints: by equations, and by Fourier and Motzkin's method where
 * that is exact for integers. Run backwards, it gives them values. */
#include "analyses/affine_private.h"
#include "analyses/symbolic/private.h"
#include "machine/terms.h"

enum { MOST_RESOLVENTS = 64, FIRST_ORDINARY = 7 };

typedef struct {
    Kernel *kernel;
    GArray *rows;      /* of Affine, each at most 0 */
    GPtrArray *others; /* the constraints of any other form */
} System;

static System system_open(Kernel *kernel)
{
    return (System){kernel, g_array_new(FALSE, FALSE, sizeof(Affine)), g_ptr_array_new()};
}

static void system_close(System *system)
{
    g_array_unref(system->rows);
    g_ptr_array_unref(system->others);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(System, system_close)

static Affine *row_at(const System *system, guint place)
{
    return &g_array_index(system->rows, Affine, place);
}

static void system_add(System *system, const Term *constraint)
{
    if (!affine_rows(system->kernel, constraint, system->rows)) {
        g_ptr_array_add(system->others, (void *)constraint);
    }
}

/* Drops each row that follows from the others. */
static void system_prune(System *system)
{
    for (guint i = system->rows->len; i-- > 0;) {
        Affine row = *row_at(system, i);
        g_array_remove_index_fast(system->rows, i);
        if (!affine_follows(system->rows, &row)) {
            g_array_append_val(system->rows, row);
        }
    }
}

static void system_write(const System *system, GPtrArray *constraints)
{
    Kernel *kernel = system->kernel;
    g_ptr_array_extend(constraints, system->others, NULL, NULL);
    for (guint i = 0; i < system->rows->len; i++) {
        const Affine *row = row_at(system, i);
        const Term *bound = row->count == 0
                                ? term_truth(kernel, row->offset <= 0)
                                : term_binary(kernel, TERM_LESS_EQUAL, affine_sum(kernel, row),
                                              term_integer(kernel, -row->offset));
        g_ptr_array_add(constraints, (void *)bound);
    }
}

static bool row_mentions(const Affine *row, const Term *unknown)
{
    bool mentions = false;
    for (size_t i = 0; !mentions && i < row->count; i++) {
        mentions = term_occurs(unknown, row->atoms[i]);
    }
    return mentions;
}

/* Its coefficient, or 0 if it also occurs within an atom. */
static int64_t weight_of(const Affine *row, const Term *unknown)
{
    for (size_t i = 0; i < row->count; i++) {
        if (row->atoms[i] != unknown && term_occurs(unknown, row->atoms[i])) {
            return 0;
        }
    }
    return affine_coefficient(row, unknown);
}

static void system_divide(const System *system, const Term *unknown, System *with, System *without)
{
    for (guint i = 0; i < system->rows->len; i++) {
        const Affine *row = row_at(system, i);
        g_array_append_vals((row_mentions(row, unknown) ? with : without)->rows, row, 1);
    }
    for (guint i = 0; i < system->others->len; i++) {
        void *other = system->others->pdata[i];
        g_ptr_array_add((term_occurs(unknown, other) ? with : without)->others, other);
    }
}

/* Each way of elimination takes the constraints `with` the unknown, and adds to `result` what they
 * say of the rest. After a failure `result` is of no use. */

/* What a pair of rows, or another constraint, says that `unknown` is; or NULL. */
static const Term *value_in(const System *with, const Term *unknown)
{
    Kernel *kernel = with->kernel;
    for (guint i = 0; i < with->rows->len; i++) {
        Affine opposite = {0};
        if (weight_of(row_at(with, i), unknown) == 1 &&
            affine_add(&opposite, -1, row_at(with, i)) && affine_follows(with->rows, &opposite)) {
            affine_add(&opposite, 1,
                       &(Affine){.count = 1, .atoms = {unknown}, .coefficients = {1}});
            return term_binary(kernel, TERM_ADD, affine_sum(kernel, &opposite),
                               term_integer(kernel, opposite.offset));
        }
    }
    const Term *value = NULL;
    for (guint i = 0; !value && i < with->others->len; i++) {
        value = solved_for(unknown, with->others->pdata[i]);
    }
    return value;
}

static bool substitute(Walker *walker, const System *with, const Term *unknown, const Term *value,
                       System *result)
{
    g_autoptr(GPtrArray) constraints = g_ptr_array_new();
    g_autoptr(GPtrArray) instances = g_ptr_array_new();
    system_write(with, constraints);
    for (guint i = 0; i < constraints->len; i++) {
        const Term *instance =
            machine_rename(walker->kernel, constraints->pdata[i], TERMS(unknown), TERMS(value));
        if (!instance) {
            return false;
        }
        if (!affine_rows(walker->kernel, instance, result->rows)) {
            conjuncts_collect(walker->prover, walker_simplify(walker, instance), instances);
        }
    }
    for (guint i = 0; i < instances->len; i++) {
        system_add(result, instances->pdata[i]);
    }
    return true;
}

/* Whether each of the others rules out one value at most, and the rows leave more than that. */
static bool has_room(const System *with, const Term *unknown)
{
    for (guint i = 0; i < with->others->len; i++) {
        const Term *other = with->others->pdata[i];
        Affine difference;
        if (other->kind != TERM_NOT || other->operands[0]->kind != TERM_EQUAL ||
            !affine_difference(other->operands[0], &difference) ||
            weight_of(&difference, unknown) == 0) {
            return false;
        }
    }
    for (guint i = 0; i < with->rows->len; i++) {
        if (row_at(with, i)->count > 1) {
            return false;
        }
    }
    Interval interval = affine_interval(with->rows, unknown);
    return interval.greatest - interval.least >= with->others->len;
}

static bool resolve(const System *with, const Term *unknown, System *result)
{
    if (unknown->type->kind != TYPE_INTEGER ||
        (with->others->len > 0 && !has_room(with, unknown))) {
        return false;
    }
    size_t count = 0;
    for (guint i = 0; i < with->rows->len; i++) {
        int64_t above = weight_of(row_at(with, i), unknown);
        if (above == 0) {
            return false;
        }
        for (guint j = 0; above > 0 && j < with->rows->len; j++) {
            int64_t below = -weight_of(row_at(with, j), unknown);
            if (below <= 0) {
                continue;
            }
            Affine sum = {0};
            if ((above != 1 && below != 1) || count++ == MOST_RESOLVENTS ||
                !affine_add(&sum, below, row_at(with, i)) ||
                !affine_add(&sum, above, row_at(with, j))) {
                return false;
            }
            g_array_append_val(result->rows, sum);
        }
    }
    return true;
}

/* On success it appends the constraints that the unknown had to `retired`, unless that is NULL. */
static bool eliminate(Walker *walker, System *system, const Term *unknown, GPtrArray *retired)
{
    g_auto(System) with = system_open(system->kernel);
    g_auto(System) result = system_open(system->kernel);
    system_divide(system, unknown, &with, &result);
    const Term *value = value_in(&with, unknown);
    if (value ? !substitute(walker, &with, unknown, value, &result)
              : !resolve(&with, unknown, &result)) {
        return false;
    }
    if (retired) {
        g_autoptr(GPtrArray) own = g_ptr_array_new();
        system_write(&with, own);
        g_ptr_array_add(retired, (void *)unknown);
        g_ptr_array_add(retired, (void *)term_join(system->kernel, TERM_AND, terms_view(own)));
    }
    system_prune(&result);
    System old = *system;
    *system = result;
    result = old;
    return true;
}

/* The last of `unknowns` go first, as they are in the fewest constraints. Gives how many stay. */
static size_t eliminate_all(Walker *walker, System *system, Terms unknowns, GPtrArray *retired)
{
    g_autoptr(GPtrArray) left = terms_array(unknowns);
    for (guint before = left->len + 1; left->len < before;) {
        before = left->len;
        for (guint i = before; i-- > 0;) {
            if (eliminate(walker, system, left->pdata[i], retired)) {
                g_ptr_array_remove_index(left, i);
            }
        }
    }
    return left->len;
}

static System system_of(Kernel *kernel, Terms constraints)
{
    System system = system_open(kernel);
    for (size_t i = 0; i < constraints.count; i++) {
        system_add(&system, constraints.items[i]);
    }
    system_prune(&system);
    return system;
}

void projection_eliminate(Walker *walker, Terms unknowns, GPtrArray *constraints)
{
    g_auto(System) system = system_of(walker->kernel, terms_view(constraints));
    eliminate_all(walker, &system, unknowns, NULL);
    affine_tighten(system.rows);
    system_prune(&system);
    g_ptr_array_set_size(constraints, 0);
    system_write(&system, constraints);
    while (g_ptr_array_remove(constraints, NULL)) {
        /* To leave out what is too deep can only admit more. */
    }
}

/* Values. */

static void gather_rows(Kernel *kernel, const Term *formula, GArray *rows, int64_t *others)
{
    if (formula->kind == TERM_AND) {
        gather_rows(kernel, formula->operands[0], rows, others);
        gather_rows(kernel, formula->operands[1], rows, others);
    } else if (!affine_rows(kernel, formula, rows)) {
        ++*others;
    }
}

/* Sets the integer nearest to `ideal` that meets `formula`, whose other unknowns have values. */
static bool label(Situation *situation, const Term *unknown, const Term *formula, int64_t ideal)
{
    Kernel *kernel = situation->kernel;
    const Term *instance = formula ? situation_instance(situation, formula) : NULL;
    if (!instance || unknown->type->kind != TYPE_INTEGER) {
        return false;
    }
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Affine));
    int64_t others = 0;
    gather_rows(kernel, instance, rows, &others);
    Interval interval = affine_interval(rows, unknown);
    int64_t nearest = CLAMP(ideal, interval.least, interval.greatest);
    size_t mark = situation_mark(situation);
    for (int64_t i = 0; i <= 2 * others; i++) {
        situation_set(situation, unknown,
                      term_integer(kernel, nearest + (i % 2 ? i / 2 + 1 : -i / 2)));
        if (situation_affirms(situation, instance)) {
            return true;
        }
        situation_release(situation, mark);
    }
    return false;
}

static bool is_contradictory(const System *system)
{
    for (guint i = 0; i < system->rows->len; i++) {
        if (row_at(system, i)->count == 0 && row_at(system, i)->offset > 0) {
            return true;
        }
    }
    return g_ptr_array_find(system->others, term_truth(system->kernel, false), NULL);
}

Prospect projection_solve(Walker *walker, Terms unknowns, Terms constraints, Situation *situation)
{
    g_auto(System) system = system_of(walker->kernel, constraints);
    g_autoptr(GPtrArray) retired = g_ptr_array_new();
    bool is_solved = eliminate_all(walker, &system, unknowns, retired) == 0;
    if (is_contradictory(&system)) {
        return PROSPECT_IMPOSSIBLE;
    }
    size_t mark = situation_mark(situation);
    for (guint end = retired->len; is_solved && end > 0; end -= 2) {
        int64_t ideal =
            walker->is_fixed ? FIRST_ORDINARY + 3 * (int64_t)situation_mark(situation) : 0;
        is_solved = label(situation, retired->pdata[end - 2], retired->pdata[end - 1], ideal);
    }
    for (size_t i = 0; is_solved && i < constraints.count; i++) {
        is_solved = situation_affirms(situation, constraints.items[i]);
    }
    if (!is_solved) {
        situation_release(situation, mark);
    }
    return is_solved ? PROSPECT_POSSIBLE : PROSPECT_UNKNOWN;
}
