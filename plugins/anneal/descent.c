/* Each step measures the slope of every distance, and takes the damped least-squares solution of
 * the linear problem that those give (Levenberg and Marquardt). Once rounding stops the progress,
 * the integers are left alone one after another, the coarsest first. */
#include "descent.h"

#include "squares.h"

#include <math.h>

enum { MOST_STEPS = 60, SLOPES_A_STEP = 400 };
#define SHORTEST_PROBE 2.0
#define LONGEST_PROBE 16.0

enum { MOST_ROWS = 64 };
#define WHOLE SIZE_MAX

#define PROBE_SHARE 0.01 /* of an integer's range */
#define REAL_PROBE 1e-4
#define RELATIVE_PROBE 1e-6
#define NORM_UPDATE 0.3

/* A step must gain a tenth. It has a few tries, each more damped, and success lessens that. */
#define LEAST_GAIN 0.9
enum { DAMPINGS = 3 };
#define STIFFENING 6.0
#define RELIEF 4.0
#define FIRST_DAMPING 0.1
#define LEAST_DAMPING 1e-4
#define LEAST_RETRY_DAMPING 0.01

#define MARGIN 0.3 /* of the remoteness on one axis */
#define INTEGER_MARGIN 0.5
#define REAL_PRECISION 0.1 /* of the margin */

/* Within so many strides of a solution, rounding may be all that is wrong. */
#define ROUNDING_STRIDES 3.0
#define NEAR_STRIDES 4.0

/* An unknown that is a number, or one of the images of an unknown table. */
typedef struct {
    size_t unknown;
    size_t row; /* or WHOLE */
    ZetacShape shape;
    double stride; /* 0 for a real */
    double start;
} Axis;

struct Descent {
    const ZetacHost *host;
    ZetacGoal *goal;
    State *state;
    GArray *axes;    /* the coarsest last */
    GArray *slopes;  /* with a row for each constraint, and a column for each axis */
    double *norms;   /* of each row, on average: what turns a distance into a length */
    double *wanted;  /* for each constraint */
    double *changes; /* for each axis */
    double damping;
};

Descent *descent_new(const ZetacHost *host, ZetacGoal *goal, State *state)
{
    Descent *descent = g_new(Descent, 1);
    *descent = (Descent){
        .host = host,
        .goal = goal,
        .state = state,
        .axes = g_array_new(false, false, sizeof(Axis)),
        .slopes = g_array_new(false, false, sizeof(Slope)),
        .norms = g_new0(double, state->constraint_count + 1),
        .wanted = g_new(double, state->constraint_count + 1),
    };
    return descent;
}

void descent_free(Descent *descent)
{
    g_array_unref(descent->axes);
    g_array_unref(descent->slopes);
    g_free(descent->norms);
    g_free(descent->wanted);
    g_free(descent->changes);
    g_free(descent);
}

static Axis *axis_at(const Descent *descent, size_t index)
{
    return &g_array_index(descent->axes, Axis, index);
}

static int compare_axes(const void *left, const void *right)
{
    double first = ((const Axis *)left)->stride;
    double second = ((const Axis *)right)->stride;
    return (first > second) - (first < second);
}

static void add_axis(Descent *descent, size_t unknown, size_t row, ZetacShape shape)
{
    if (shape_is_wide(shape)) {
        double stride =
            shape.kind == ZETAC_SHAPE_REALS ? 0 : descent->state->unknowns[unknown].stride;
        Axis axis = {.unknown = unknown, .row = row, .shape = shape, .stride = stride};
        g_array_append_val(descent->axes, axis);
    }
}

static void find_axes(Descent *descent)
{
    Mover *mover = &descent->state->mover;
    g_array_set_size(descent->axes, 0);
    for (size_t unknown = 0; unknown < descent->state->unknown_count; unknown++) {
        ZetacValue domain = mover->api->domain(mover->search, unknown);
        ZetacShape shape = mover->api->shape(domain);
        add_axis(descent, unknown, WHOLE, shape);
        size_t rows = mover->api->count(mover->api->value(mover->search, unknown));
        if (shape_has_free_images(mover, domain, shape) && rows <= MOST_ROWS) {
            ZetacShape images = mover->api->shape(mover->api->shape_part(domain, shape.count - 1));
            for (size_t row = 0; row < rows; row++) {
                add_axis(descent, unknown, row, images);
            }
        }
    }
    g_array_sort(descent->axes, compare_axes);
    descent->changes = g_renew(double, descent->changes, descent->axes->len + 1);
}

static void assign_axis(State *state, const Axis *axis, ZetacValue number)
{
    Mover *mover = &state->mover;
    ZetacValue whole = mover->api->value(mover->search, axis->unknown);
    if (axis->row == WHOLE) {
        state_assign(state, axis->unknown, number);
    } else if (axis->row < mover->api->count(whole)) {
        state_assign(state, axis->unknown, table_with_image(mover, whole, axis->row, number));
    }
}

/* The value that is nearest to `change` from the start, in whole strides. */
static ZetacValue along(Descent *descent, const Axis *axis, double change, double tolerance)
{
    double stride = axis->stride;
    if (stride > 0) {
        double least = ceil(((double)axis->shape.least - axis->start) / stride);
        double greatest = floor(((double)axis->shape.greatest - axis->start) / stride);
        change = stride * fmax(least, fmin(round(change / stride), greatest));
    }
    return number_near(&descent->state->mover, axis->shape, axis->start + change, tolerance);
}

/* An integer's probe is long enough to step over the ripple that division and remainders make. */
static void measure_axis(Descent *descent, size_t index)
{
    State *state = descent->state;
    Mover *mover = &state->mover;
    Axis *axis = axis_at(descent, index);
    ZetacValue value = mover->api->value(mover->search, axis->unknown);
    axis->start = mover->api->approximate(axis->row != WHOLE && axis->row < mover->api->count(value)
                                              ? table_image(mover, value, axis->row)
                                              : value);
    double probe = fmax(REAL_PROBE, fabs(axis->start) * RELATIVE_PROBE);
    if (axis->shape.kind == ZETAC_SHAPE_INTEGERS) {
        double range = (double)(axis->shape.greatest - axis->shape.least);
        probe = fmax(probe, CLAMP(range * PROBE_SHARE, SHORTEST_PROBE, LONGEST_PROBE));
        probe = axis->stride * ceil(probe / axis->stride);
        probe *= random_chance(mover, 0.5) ? 1 : -1;
        bool outside = axis->start + probe > (double)axis->shape.greatest ||
                       axis->start + probe < (double)axis->shape.least;
        probe = outside ? -probe : probe;
    }
    ZetacValue moved = along(descent, axis, probe, fabs(probe) / 2);
    probe = mover->api->approximate(moved) - axis->start;
    assign_axis(state, axis, moved);
    state_update(state);
    for (guint place = 0; place < state->changed_constraints->len; place++) {
        size_t number = NUMBER_AT(state->changed_constraints, place);
        const Constraint *constraint = &state->constraints[number];
        Slope slope = {number, index, (constraint->distance - constraint->before) / probe};
        if (isnormal(slope.value) && constraint_change_is_known(constraint)) {
            g_array_append_val(descent->slopes, slope);
        }
    }
    state_undo(state);
}

/* Measures the slopes, and divides each row by its norm. */
static void measure_slopes(Descent *descent)
{
    size_t rows = descent->state->constraint_count;
    g_array_set_size(descent->slopes, 0);
    for (guint index = 0; index < descent->axes->len; index++) {
        measure_axis(descent, index);
    }
    Slope *slopes = (Slope *)descent->slopes->data;
    g_autofree double *squares = g_new0(double, rows + 1);
    for (guint index = 0; index < descent->slopes->len; index++) {
        squares[slopes[index].row] += slopes[index].value * slopes[index].value;
    }
    for (size_t row = 0; row < rows; row++) {
        double norm = sqrt(squares[row]);
        double *usual = &descent->norms[row];
        *usual = *usual > 0 ? *usual + NORM_UPDATE * (norm - *usual) : norm;
    }
    for (guint index = 0; index < descent->slopes->len; index++) {
        slopes[index].value /= descent->norms[slopes[index].row];
    }
}

/* How far the point is from the surfaces of the false constraints, as a root of summed squares. */
static double remoteness(const Descent *descent)
{
    double sum = 0;
    for (size_t row = 0; row < descent->state->constraint_count; row++) {
        double distance = descent->state->constraints[row].distance;
        if (distance > 0 && descent->norms[row] > 0) {
            sum += distance / descent->norms[row] * distance / descent->norms[row];
        }
    }
    return sqrt(sum);
}

static double coarsest_stride(const Descent *descent)
{
    guint count = descent->axes->len;
    return count > 0 ? axis_at(descent, count - 1)->stride : 0;
}

/* Aims `margin` inside each constraint, so that both sides of a narrow band pull to its middle. */
static void solve_linear(Descent *descent, double margin)
{
    State *state = descent->state;
    for (size_t row = 0; row < state->constraint_count; row++) {
        double distance = state->constraints[row].distance;
        bool counts = descent->norms[row] > 0 && distance < ZETAC_STUCK_DISTANCE;
        double gap = counts ? distance / descent->norms[row] + margin : 0;
        descent->wanted[row] = gap > 0 ? -gap : NAN;
    }
    Squares squares = {
        .slopes = (const Slope *)descent->slopes->data,
        .slope_count = descent->slopes->len,
        .rows = state->constraint_count,
        .columns = descent->axes->len,
        .wanted = descent->wanted,
        .damping = descent->damping,
    };
    descent->host->spend(descent->goal,
                         1 + squares_solve(&squares, descent->changes) / SLOPES_A_STEP);
}

/* Keeps a step that gains enough, damping more each time that one does not. */
static bool advance(Descent *descent)
{
    State *state = descent->state;
    double before = remoteness(descent);
    double margin = before / sqrt(descent->axes->len) * MARGIN +
                    (coarsest_stride(descent) > 0 ? INTEGER_MARGIN : 0);
    for (int tries = 0; before > 0 && tries < DAMPINGS; tries++) {
        solve_linear(descent, margin);
        for (guint index = 0; index < descent->axes->len; index++) {
            const Axis *axis = axis_at(descent, index);
            assign_axis(state, axis,
                        along(descent, axis, descent->changes[index], margin * REAL_PRECISION));
        }
        state_update(state);
        if (remoteness(descent) < before * LEAST_GAIN) {
            state_keep(state);
            descent->damping = fmax(descent->damping / RELIEF, LEAST_DAMPING);
            return true;
        }
        state_undo(state);
        descent->damping = fmax(descent->damping * STIFFENING, LEAST_RETRY_DAMPING);
    }
    return false;
}

bool descend(Descent *descent)
{
    State *state = descent->state;
    find_axes(descent);
    descent->damping = FIRST_DAMPING;
    for (size_t step = 0; step < MOST_STEPS && descent->axes->len > 0 && state_cost(state) > 0 &&
                          descent->host->spend(descent->goal, descent->axes->len);
         step++) {
        state->mover.api->tidy(state->mover.search);
        measure_slopes(descent);
        if (advance(descent)) {
            continue;
        }
        double stride = coarsest_stride(descent);
        if (stride <= 1 || remoteness(descent) > ROUNDING_STRIDES * stride) {
            break;
        }
        g_array_set_size(descent->axes, descent->axes->len - 1);
        descent->damping = LEAST_DAMPING;
    }
    return coarsest_stride(descent) > 0 &&
           remoteness(descent) < NEAR_STRIDES * sqrt(descent->axes->len);
}
