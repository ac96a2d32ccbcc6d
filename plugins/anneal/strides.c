#include "strides.h"

#include <math.h>

enum { LONGEST_STRIDE = 24, STRIDES_A_RANGE = 16, SURVEYS = 3 };

/* A long stride is smooth at the price of being coarse. */
#define COARSENESS_WEIGHT 0.05

/* For each stride, how much it upsets the distances. */
typedef double Roughness[LONGEST_STRIDE + 1];

/* Walks the unknown up by ones, from near its value, and adds what each stride makes of that. */
static void walk(State *state, size_t unknown, ZetacShape shape, size_t longest,
                 Roughness roughness)
{
    Mover *mover = &state->mover;
    const GArray *affected = state->unknowns[unknown].constraints;
    size_t points = 3 * longest + 1;
    double start = fmin(state_number(state, unknown), (double)shape.greatest - (double)points);
    g_autofree double *distances = g_new0(double, points * affected->len + 1);
    for (size_t point = 0; point < points; point++) {
        state_assign(state, unknown, number_near(mover, shape, start + (double)point, 0));
        state_update(state);
        for (guint place = 0; place < affected->len; place++) {
            double distance = state->constraints[NUMBER_AT(affected, place)].distance;
            distances[place * points + point] = distance < ZETAC_STUCK_DISTANCE ? distance : NAN;
        }
        state_undo(state);
    }
    for (guint place = 0; place < affected->len; place++) {
        const double *line = distances + place * points;
        double scale = state->constraints[NUMBER_AT(affected, place)].scale;
        for (size_t stride = 1; stride <= longest; stride++) {
            for (size_t point = 0; point <= longest; point++) {
                double rise = (line[point + stride] - line[point]) / scale;
                double next = (line[point + 2 * stride] - line[point + stride]) / scale;
                double upset = (next - rise) * (next - rise) + COARSENESS_WEIGHT * rise * rise;
                roughness[stride] += isnan(upset) ? 0 : upset;
            }
        }
    }
}

static size_t smoothest(const Roughness roughness, size_t longest)
{
    size_t best = 1;
    for (size_t stride = 2; stride <= longest; stride++) {
        best = roughness[stride] < roughness[best] ? stride : best;
    }
    return best;
}

static size_t longest_stride(ZetacShape shape)
{
    return shape.kind == ZETAC_SHAPE_INTEGERS
               ? (size_t)MIN((shape.greatest - shape.least) / STRIDES_A_RANGE, LONGEST_STRIDE)
               : 0;
}

void strides_survey(const ZetacHost *host, ZetacGoal *goal, State *state)
{
    g_autofree Roughness *sums = g_new0(Roughness, state->unknown_count + 1);
    for (size_t survey = 0; survey < SURVEYS && state_scatter(state); survey++) {
        for (size_t unknown = 0; unknown < state->unknown_count; unknown++) {
            ZetacShape shape = state_shape(state, unknown);
            size_t longest = longest_stride(shape);
            if (longest > 1 && host->spend(goal, 3 * longest)) {
                walk(state, unknown, shape, longest, sums[unknown]);
                state->unknowns[unknown].stride = (double)smoothest(sums[unknown], longest);
            }
        }
    }
}
