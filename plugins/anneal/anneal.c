/* The finder `anneal`: simulated annealing on the constraints' distances from truth.
 *
 * A run starts from random sizes and values. Each move changes one unknown. The temperature is in
 * proportion to the cost, so a run cools as it nears a solution whatever the scale of the problem,
 * and it rises while there is no progress. Later runs try larger sizes, and some wait longer.
 *
 * Before that, a run descends on its numbers. If numbers are all that it has, it hops from one
 * local minimum to the next (Wales and Doye). */
#include "descent.h"
#include "strides.h"

#include <math.h>

enum {
    CALIBRATIONS = 4,    /* moves, for each unknown */
    LEAST_PATIENCE = 15, /* moves with no progress, likewise */
    LARGEST_SIZE = 12,
    BARREN_RUNS = 30, /* in a row that could not start or move, before it gives up */
    STUCK_OFFERS = 8,
    HOPPING_PATIENCE = 40,  /* hops with no progress */
    POLISHING_PATIENCE = 6, /* moves with none, for each unknown */
    MOST_KICKED = 3,
    NUDGE = 20, /* the step of a kick that is near a solution */
};

#define MOVES_A_SCALE 10.0

#define FOCUS 0.85    /* the share of moves that aim at a false constraint */
#define DISTINCT 0.75 /* the share of runs in which a function repeats no value */
#define PROGRESS 0.99
#define HOPPING_PROGRESS 0.9
#define HOPPING_HEAT 0.5
#define RECALL_PRECISION 1e-6
#define COOLEST_PEAK 0.03
#define HOTTEST_PEAK 0.6

/* A step settles where about a third of moves are kept. */
#define STEP_GROWTH 1.2
#define STEP_DECAY 0.9
#define SMALLEST_STEP 1e-7
#define LARGEST_STEP 1e15

typedef struct {
    const ZetacHost *host;
    ZetacGoal *goal;
    State state;
    Descent *descent;
    size_t stuck_offers;
    bool surveyed;
    bool moved; /* in this run */
    bool accepted;
} Annealer;

/* The unknowns and their items, and a few more, so that a problem with just one is not given up at
 * once. */
static size_t effort_of(const State *state)
{
    const Mover *mover = &state->mover;
    size_t effort = 4;
    for (size_t index = 0; index < state->unknown_count; index++) {
        effort += MAX(1, mover->api->count(mover->api->value(mover->search, index)));
    }
    return effort;
}

static size_t choose_among(State *state, const GArray *numbers)
{
    return NUMBER_AT(numbers, random_below(&state->mover, numbers->len));
}

/* Mostly an unknown of a false constraint, and then the argument that it blames. */
static size_t choose_unknown(State *state)
{
    state->mover.suspect = NAN;
    size_t start = random_below(&state->mover, MAX(state->constraint_count, 1));
    size_t tries = random_chance(&state->mover, FOCUS) ? state->constraint_count : 0;
    for (size_t offset = 0; offset < tries; offset++) {
        const Constraint *constraint =
            &state->constraints[(start + offset) % state->constraint_count];
        if (constraint->distance > 0 && constraint->unknowns->len > 0) {
            const ZetacBlame *blame = &constraint->blame;
            if (blame->count > 0) {
                state->mover.suspect =
                    (double)blame->numbers[random_below(&state->mover, blame->count)];
            }
            return choose_among(state, constraint->unknowns);
        }
    }
    return random_below(&state->mover, state->unknown_count);
}

/* Changes some unknown, and gives it. One that has no choice passes the move to a parent. */
static Unknown *propose(State *state, size_t number)
{
    Mover *mover = &state->mover;
    for (;;) {
        Unknown *unknown = &state->unknowns[number];
        ZetacValue domain = mover->api->domain(mover->search, number);
        ZetacValue value = mover->api->value(mover->search, number);
        mover->step = unknown->step;
        mover->stride = unknown->stride;
        if (mover->api->shape(domain).kind != ZETAC_SHAPE_SINGLE &&
            value_vary(mover, domain, &value)) {
            state_assign(state, number, value);
            state_update(state);
            return unknown;
        }
        if (unknown->parents->len == 0) {
            return NULL;
        }
        number = choose_among(state, unknown->parents);
    }
}

static size_t count_stuck(const State *state)
{
    size_t count = 0;
    for (size_t index = 0; index < state->constraint_count; index++) {
        count += state->constraints[index].distance >= ZETAC_STUCK_DISTANCE;
    }
    return count;
}

/* Sets each constraint's scale from how much moves change its distance. */
static void calibrate(Annealer *self)
{
    State *state = &self->state;
    g_autofree double *sums = g_new0(double, state->constraint_count + 1);
    g_autofree double *counts = g_new0(double, state->constraint_count + 1);
    size_t moves = CALIBRATIONS * effort_of(state);
    for (; moves > 0 && self->host->spend(self->goal, 1); moves--) {
        propose(state, random_below(&state->mover, state->unknown_count));
        for (guint index = 0; index < state->changed_constraints->len; index++) {
            size_t number = NUMBER_AT(state->changed_constraints, index);
            const Constraint *constraint = &state->constraints[number];
            if (constraint->distance != constraint->before &&
                constraint_change_is_known(constraint)) {
                sums[number] += fabs(constraint->distance - constraint->before);
                counts[number]++;
            }
        }
        state_undo(state);
    }
    for (size_t index = 0; index < state->constraint_count; index++) {
        state->constraints[index].scale =
            counts[index] > 0 ? MOVES_A_SCALE * sums[index] / counts[index] : 1;
    }
}

static bool start_run(State *state, size_t number)
{
    Mover *mover = &state->mover;
    size_t sort_count = mover->api->sort_count(mover->search);
    g_autofree uint32_t *sizes = g_new(uint32_t, sort_count + 1);
    for (size_t sort = 0; sort < sort_count; sort++) {
        sizes[sort] = 1 + (uint32_t)random_below(mover, MIN(3 + number / 2, LARGEST_SIZE));
    }
    mover->api->resize(mover->search, sizes);
    mover->distinct = random_chance(mover, DISTINCT);
    mover->spread = random_chance(mover, 0.8) ? 10 : pow(10, (double)random_below(mover, 7));
    for (size_t index = 0; index < state->unknown_count; index++) {
        state->unknowns[index].step = mover->spread / 4;
    }
    return state_scatter(state);
}

/* Offers the present values if no constraint is false, and now and then if some are stuck. */
static void consider(Annealer *self)
{
    const State *state = &self->state;
    for (size_t index = 0; index < state->constraint_count; index++) {
        double distance = state->constraints[index].distance;
        if (distance > 0 && distance < ZETAC_STUCK_DISTANCE) {
            return;
        }
    }
    if (!self->accepted && (count_stuck(state) == 0 || self->stuck_offers++ < STUCK_OFFERS)) {
        self->accepted = state->mover.api->offer(state->mover.search);
    }
}

/* Metropolis's rule, on the logarithm of the cost. */
static bool is_acceptable(State *state, double cost, double next, double heat)
{
    return next <= cost || next < cost * pow(g_rand_double(state->mover.random), -heat);
}

/* Tries one move from a state of this cost, and gives the cost after it. */
static double move(Annealer *self, double cost, double heat)
{
    State *state = &self->state;
    state->mover.api->tidy(state->mover.search);
    Unknown *unknown = propose(state, choose_unknown(state));
    if (!unknown) {
        return cost;
    }
    self->moved = true;
    consider(self);
    double next = state_cost(state);
    bool keep = is_acceptable(state, cost, next, heat);
    double step = unknown->step * (keep ? STEP_GROWTH : STEP_DECAY);
    unknown->step = CLAMP(step, SMALLEST_STEP, LARGEST_STEP);
    if (!keep) {
        state_undo(state);
        return cost;
    }
    state_keep(state);
    return next;
}

/* Anneals until it loses patience or, giving true, until fewer constraints are stuck. */
static bool anneal(Annealer *self, size_t patience)
{
    State *state = &self->state;
    double peak =
        COOLEST_PEAK * pow(HOTTEST_PEAK / COOLEST_PEAK, g_rand_double(state->mover.random));
    size_t stuck = count_stuck(state);
    double cost = state_cost(state);
    double best = cost;
    size_t idle = 0;
    while (cost > 0 && idle < patience && !self->accepted && self->host->spend(self->goal, 1)) {
        cost = move(self, cost, peak * (double)idle++ / (double)patience);
        if (cost < best * PROGRESS) {
            best = cost;
            idle = 0;
            if (count_stuck(state) < stuck) {
                return true;
            }
        }
    }
    return false;
}

/* Gives a few unknowns of false constraints new values: nearby ones, if a solution seems near. */
static void kick(State *state, bool is_near)
{
    Mover *mover = &state->mover;
    for (size_t count = 1 + random_below(mover, MOST_KICKED); count > 0; count--) {
        size_t unknown = choose_unknown(state);
        ZetacValue domain = mover->api->domain(mover->search, unknown);
        ZetacValue value = mover->api->value(mover->search, unknown);
        mover->step = NUDGE;
        mover->stride = state->unknowns[unknown].stride;
        if (is_near ? value_vary(mover, domain, &value) : value_invent(mover, domain, &value)) {
            state_assign(state, unknown, value);
        }
    }
    state_update(state);
    state_keep(state);
}

/* Descends, and then anneals in small steps if that came near a solution. Gives whether it did. */
static bool settle(Annealer *self)
{
    State *state = &self->state;
    bool is_near = descend(self->descent);
    consider(self);
    if (is_near) {
        for (size_t index = 0; index < state->unknown_count; index++) {
            state->unknowns[index].step = 1;
        }
        anneal(self, POLISHING_PATIENCE * effort_of(state));
    }
    return is_near;
}

static void recall(State *state, const double *numbers)
{
    for (size_t index = 0; index < state->unknown_count; index++) {
        ZetacShape shape = state_shape(state, index);
        if (shape.kind == ZETAC_SHAPE_INTEGERS || shape.kind == ZETAC_SHAPE_REALS) {
            state_assign(state, index,
                         number_near(&state->mover, shape, numbers[index], RECALL_PRECISION));
        }
    }
    state_update(state);
    state_keep(state);
}

/* Anneals with a kick and a descent as its one move, until it loses patience. */
static void hop(Annealer *self, size_t patience)
{
    State *state = &self->state;
    g_autofree double *numbers = g_new0(double, state->unknown_count + 1);
    double cost = INFINITY;
    double best = INFINITY;
    bool is_near = false;
    for (size_t idle = 0; idle < patience && !self->accepted && self->host->spend(self->goal, 1);
         idle++) {
        state->mover.api->tidy(state->mover.search);
        kick(state, is_near);
        is_near = settle(self);
        double next = state_cost(state);
        idle = next < best * HOPPING_PROGRESS ? 0 : idle;
        best = fmin(best, next);
        if (!is_acceptable(state, cost, next, HOPPING_HEAT)) {
            recall(state, numbers);
            continue;
        }
        cost = next;
        for (size_t index = 0; index < state->unknown_count; index++) {
            numbers[index] = state_number(state, index);
        }
    }
}

/* Whether each unknown is a number or follows from others, and some have slopes. */
static bool suits_hopping(const State *state)
{
    bool has_slopes = false;
    for (size_t index = 0; index < state->unknown_count; index++) {
        ZetacShape shape = state_shape(state, index);
        if (shape.kind != ZETAC_SHAPE_INTEGERS && shape.kind != ZETAC_SHAPE_REALS &&
            shape.kind != ZETAC_SHAPE_SINGLE) {
            return false;
        }
        has_slopes |= shape_is_wide(shape);
    }
    return has_slopes;
}

/* Patience follows the ruler sequence 1, 2, 1, 4, 1, 2, 1, 8, …, since none suits all problems.
 * Most are easy, so the first run does nothing dear. */
static void run(Annealer *self, size_t number)
{
    State *state = &self->state;
    if (!start_run(state, number)) {
        return;
    }
    consider(self);
    size_t length = (number + 1) & ~number;
    bool hops = number > 0 && suits_hopping(state);
    if (hops && !self->surveyed && !self->accepted) {
        self->surveyed = true;
        strides_survey(self->host, self->goal, state);
    }
    bool more = state->unknown_count > 0;
    while (more && !self->accepted && state_cost(state) > 0) {
        calibrate(self);
        descend(self->descent);
        consider(self);
        more = anneal(self, LEAST_PATIENCE * effort_of(state) * length);
    }
    if (hops) {
        hop(self, HOPPING_PATIENCE * length);
    }
}

static ZetacAnswer solve(const ZetacHost *host, ZetacGoal *goal)
{
    ZetacSearch *search = host->open_search(goal);
    if (!search) {
        return ZETAC_GAVE_UP;
    }
    Annealer self = {
        .host = host, .goal = goal, .state = state_new(host->search, search, host->seed(goal))};
    self.descent = descent_new(host, goal, &self.state);
    size_t barren = 0;
    for (size_t number = 0; !self.accepted && barren < BARREN_RUNS && host->spend(goal, 1);
         number++) {
        self.moved = false;
        run(&self, number);
        barren = self.moved ? 0 : barren + 1;
    }
    descent_free(self.descent);
    state_free(&self.state);
    return self.accepted ? ZETAC_CANDIDATE : ZETAC_GAVE_UP;
}

const ZetacFinder zetac_finder = {.version = ZETAC_FINDER_VERSION, .solve = solve};
