/* The domain of an integer unknown.
 *
 * A formula that only compares linear terms in one unknown keeps its truth between the points where
 * those terms cross. So the kernel's evaluation at each of the points gives the whole domain. */
#include "analyses/affine_private.h"
#include "analyses/symbolic/private.h"

enum { MAX_VISITS = 2000, STEPS_FOR_A_DOMAIN = 1000000 };

typedef struct {
    Kernel *kernel;
    const Term *unknown;
    GArray *points; /* of int64_t: where a stretch may start */
    unsigned visits;
} Survey;

static bool survey_comparison(Survey *survey, const Term *comparison)
{
    Affine line;
    if (!affine_difference(comparison, &line)) {
        return false;
    }
    int64_t slope = affine_coefficient(&line, survey->unknown);
    if (slope != 0) {
        /* Whichever way the division rounds, the root is less than 1 from this. */
        int64_t near = -line.offset / slope;
        g_array_append_vals(survey->points, (int64_t[]){near, near + 1}, 2);
    }
    return line.count == (slope != 0);
}

/* Gathers the points of `formula`, or gives false if it is not of the kind that has them. */
static bool survey_formula(Survey *survey, const Term *formula)
{
    if (!formula || survey->visits++ > MAX_VISITS) {
        return false;
    }
    if (formula->kind >= TERM_TRUE && formula->kind <= TERM_IFF) {
        bool is_known = true;
        for (size_t i = 0; is_known && i < formula->count; i++) {
            is_known = survey_formula(survey, formula->operands[i]);
        }
        return is_known;
    }
    if (formula->kind == TERM_MEMBER) {
        return survey_formula(survey, membership_unfold(survey->kernel, formula));
    }
    bool compares = formula->kind == TERM_EQUAL || term_is_comparison(formula);
    return compares && survey_comparison(survey, formula);
}

static int compare_points(const void *left, const void *right)
{
    int64_t first = *(const int64_t *)left;
    int64_t second = *(const int64_t *)right;
    return (first > second) - (first < second);
}

typedef struct {
    bool holds_below; /* for all numbers that are small enough */
    GArray *changes;  /* of int64_t, in order: where the truth is not that of the number before */
} Domain;

static bool find_domain(const Survey *survey, const Term *formula, Domain *domain)
{
    Kernel *kernel = survey->kernel;
    GArray *points = survey->points;
    g_array_sort(points, compare_points);
    int64_t below = g_array_index(points, int64_t, 0) - 1;
    g_array_prepend_val(points, below);
    Budget budget = budget_for_steps(STEPS_FOR_A_DOMAIN);
    g_auto(Situation) situation = situation_open(kernel, NULL, (Axioms){0}, &budget);
    const Term *previous = NULL;
    for (guint i = 0; i < points->len; i++) {
        int64_t point = g_array_index(points, int64_t, i);
        situation_release(&situation, 0);
        situation_set(&situation, survey->unknown, term_integer(kernel, point));
        const Term *truth = situation_value(&situation, formula);
        if (!truth) {
            return false;
        }
        if (i == 0) {
            domain->holds_below = truth->kind == TERM_TRUE;
        } else if (truth != previous) {
            g_array_append_val(domain->changes, point);
        }
        previous = truth;
    }
    return true;
}

/* first ≤ unknown < end */
static const Term *within(Kernel *kernel, const Term *unknown, int64_t first, int64_t end)
{
    const Term *least = term_integer(kernel, first);
    return first + 1 == end
               ? term_equation(kernel, unknown, least)
               : term_binary(kernel, TERM_MEMBER, unknown,
                             term_binary(kernel, TERM_RANGE, least, term_integer(kernel, end - 1)));
}

/* The bounds, or NULL if there is none. */
static const Term *hull_of(Kernel *kernel, const Term *unknown, Domain domain)
{
    guint count = domain.changes->len;
    if (count == 0) {
        return domain.holds_below ? NULL : term_truth(kernel, false);
    }
    int64_t first = g_array_index(domain.changes, int64_t, 0);
    int64_t end = g_array_index(domain.changes, int64_t, count - 1);
    bool holds_above = domain.holds_below == (count % 2 == 0);
    if (domain.holds_below) {
        return holds_above
                   ? NULL
                   : term_binary(kernel, TERM_LESS_EQUAL, unknown, term_integer(kernel, end - 1));
    }
    return holds_above
               ? term_binary(kernel, TERM_GREATER_EQUAL, unknown, term_integer(kernel, first))
               : within(kernel, unknown, first, end);
}

static void add_domain(Kernel *kernel, const Term *unknown, Domain domain, GPtrArray *constraints)
{
    const Term *hull = hull_of(kernel, unknown, domain);
    if (hull) {
        g_ptr_array_add(constraints, (void *)hull);
    }
    const int64_t *changes = (const int64_t *)domain.changes->data;
    for (guint i = domain.holds_below ? 0 : 1; i + 1 < domain.changes->len; i += 2) {
        const Term *gap = within(kernel, unknown, changes[i], changes[i + 1]);
        g_ptr_array_add(constraints, (void *)term_unary(kernel, TERM_NOT, gap));
    }
}

/* The usual case needs no evaluation: `formula` only bounds the unknown. */
static bool read_domain(const Survey *survey, const Term *formula, Domain *domain)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Affine));
    bool is_plain = affine_rows(survey->kernel, formula, rows);
    for (guint i = 0; is_plain && i < rows->len; i++) {
        is_plain = g_array_index(rows, Affine, i).count == 1;
    }
    Interval interval = affine_interval(rows, survey->unknown);
    if (is_plain && interval.least <= interval.greatest) {
        domain->holds_below = interval.least == -UNBOUNDED;
        g_array_append_vals(domain->changes, &interval.least, !domain->holds_below);
        g_array_append_vals(domain->changes, &(int64_t){interval.greatest + 1},
                            interval.greatest != UNBOUNDED);
    }
    return is_plain;
}

void intervals_narrow(Kernel *kernel, const Term *unknown, GPtrArray *constraints)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(int64_t));
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    Survey survey = {kernel, unknown, points, 0};
    for (guint i = 0; i < constraints->len; i++) {
        survey.visits = 0;
        if (term_occurs(unknown, constraints->pdata[i]) &&
            survey_formula(&survey, constraints->pdata[i])) {
            g_ptr_array_add(own, constraints->pdata[i]);
        }
    }
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(int64_t));
    Domain domain = {.changes = changes};
    const Term *all = term_join(kernel, TERM_AND, terms_view(own));
    if (points->len > 0 &&
        (read_domain(&survey, all, &domain) || find_domain(&survey, all, &domain))) {
        for (guint i = 0; i < own->len; i++) {
            g_ptr_array_remove(constraints, own->pdata[i]);
        }
        add_domain(kernel, unknown, domain, constraints);
    }
}
