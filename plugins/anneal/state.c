#include "state.h"

#include <math.h>

static GArray *numbers_new(void)
{
    return g_array_new(false, false, sizeof(size_t));
}

static void link_unknown(State *state, size_t number)
{
    Mover *mover = &state->mover;
    Unknown *unknown = &state->unknowns[number];
    for (size_t constraint = 0; constraint < state->constraint_count; constraint++) {
        if (mover->api->mentions(mover->search, constraint, number)) {
            g_array_append_val(unknown->constraints, constraint);
            g_array_append_val(state->constraints[constraint].unknowns, number);
        }
    }
    for (size_t earlier = 0; earlier < number; earlier++) {
        if (mover->api->depends(mover->search, number, earlier)) {
            g_array_append_val(unknown->parents, earlier);
            g_array_append_val(state->unknowns[earlier].children, number);
        }
    }
}

State state_new(const ZetacSearchFunctions *api, ZetacSearch *search, uint64_t seed)
{
    guint32 halves[] = {(guint32)seed, (guint32)(seed >> 32)};
    State state = {
        .mover = {.api = api,
                  .search = search,
                  .suspect = NAN,
                  .random = g_rand_new_with_seed_array(halves, 2)},
        .unknown_count = api->unknown_count(search),
        .constraint_count = api->constraint_count(search),
        .changed_unknowns = numbers_new(),
        .changed_constraints = numbers_new(),
    };
    state.unknowns = g_new(Unknown, state.unknown_count + 1);
    state.constraints = g_new(Constraint, state.constraint_count + 1);
    for (size_t index = 0; index < state.constraint_count; index++) {
        state.constraints[index] = (Constraint){.unknowns = numbers_new(), .scale = 1};
    }
    for (size_t index = 0; index < state.unknown_count; index++) {
        state.unknowns[index] = (Unknown){.constraints = numbers_new(),
                                          .parents = numbers_new(),
                                          .children = numbers_new(),
                                          .stride = 1};
        link_unknown(&state, index);
    }
    return state;
}

void state_free(State *state)
{
    for (size_t index = 0; index < state->unknown_count; index++) {
        g_array_unref(state->unknowns[index].constraints);
        g_array_unref(state->unknowns[index].parents);
        g_array_unref(state->unknowns[index].children);
    }
    for (size_t index = 0; index < state->constraint_count; index++) {
        g_array_unref(state->constraints[index].unknowns);
    }
    g_free(state->unknowns);
    g_free(state->constraints);
    g_array_unref(state->changed_unknowns);
    g_array_unref(state->changed_constraints);
    g_rand_free(state->mover.random);
}

static void measure(State *state, size_t number)
{
    Constraint *constraint = &state->constraints[number];
    constraint->distance =
        state->mover.api->distance(state->mover.search, number, &constraint->blame);
}

bool state_scatter(State *state)
{
    Mover *mover = &state->mover;
    mover->api->tidy(mover->search);
    for (size_t unknown = 0; unknown < state->unknown_count; unknown++) {
        ZetacValue value;
        if (!value_invent(mover, mover->api->domain(mover->search, unknown), &value)) {
            return false;
        }
        mover->api->assign(mover->search, unknown, value);
    }
    for (size_t index = 0; index < state->constraint_count; index++) {
        measure(state, index);
    }
    return true;
}

void state_assign(State *state, size_t unknown, ZetacValue value)
{
    Mover *mover = &state->mover;
    Unknown *self = &state->unknowns[unknown];
    ZetacValue present = mover->api->value(mover->search, unknown);
    if (mover->api->same(present, value)) {
        return;
    }
    if (!self->changed) {
        self->changed = true;
        self->before = present;
        g_array_append_val(state->changed_unknowns, unknown);
    }
    for (guint index = 0; index < self->children->len; index++) {
        state->unknowns[NUMBER_AT(self->children, index)].unsettled = true;
    }
    mover->api->assign(mover->search, unknown, value);
}

static void follow_parents(State *state)
{
    Mover *mover = &state->mover;
    for (size_t unknown = 0; unknown < state->unknown_count; unknown++) {
        if (state->unknowns[unknown].unsettled) {
            state->unknowns[unknown].unsettled = false;
            ZetacValue domain = mover->api->domain(mover->search, unknown);
            ZetacValue value;
            if (mover->api->shape(domain).kind == ZETAC_SHAPE_SINGLE &&
                value_invent(mover, domain, &value)) {
                state_assign(state, unknown, value);
            }
        }
    }
}

void state_update(State *state)
{
    follow_parents(state);
    for (guint index = 0; index < state->changed_unknowns->len; index++) {
        const GArray *affected =
            state->unknowns[NUMBER_AT(state->changed_unknowns, index)].constraints;
        for (guint place = 0; place < affected->len; place++) {
            size_t number = NUMBER_AT(affected, place);
            Constraint *constraint = &state->constraints[number];
            if (!constraint->changed) {
                constraint->changed = true;
                constraint->before = constraint->distance;
                constraint->blame_before = constraint->blame;
                measure(state, number);
                g_array_append_val(state->changed_constraints, number);
            }
        }
    }
}

void state_keep(State *state)
{
    for (guint index = 0; index < state->changed_unknowns->len; index++) {
        state->unknowns[NUMBER_AT(state->changed_unknowns, index)].changed = false;
    }
    for (guint index = 0; index < state->changed_constraints->len; index++) {
        state->constraints[NUMBER_AT(state->changed_constraints, index)].changed = false;
    }
    g_array_set_size(state->changed_unknowns, 0);
    g_array_set_size(state->changed_constraints, 0);
}

void state_undo(State *state)
{
    for (guint index = 0; index < state->changed_unknowns->len; index++) {
        size_t unknown = NUMBER_AT(state->changed_unknowns, index);
        state->mover.api->assign(state->mover.search, unknown, state->unknowns[unknown].before);
    }
    for (guint index = 0; index < state->changed_constraints->len; index++) {
        Constraint *constraint = &state->constraints[NUMBER_AT(state->changed_constraints, index)];
        constraint->distance = constraint->before;
        constraint->blame = constraint->blame_before;
    }
    state_keep(state);
}

bool constraint_change_is_known(const Constraint *constraint)
{
    return fmax(constraint->distance, constraint->before) < ZETAC_STUCK_DISTANCE;
}

ZetacShape state_shape(const State *state, size_t unknown)
{
    const Mover *mover = &state->mover;
    return mover->api->shape(mover->api->domain(mover->search, unknown));
}

double state_number(const State *state, size_t unknown)
{
    const Mover *mover = &state->mover;
    return mover->api->approximate(mover->api->value(mover->search, unknown));
}

/* Past its typical distance a constraint counts ever less, so that one cannot drown the rest. */
double state_cost(const State *state)
{
    double cost = 0;
    for (size_t index = 0; index < state->constraint_count; index++) {
        const Constraint *constraint = &state->constraints[index];
        if (constraint->distance > 0) {
            double relative = constraint->distance / constraint->scale;
            cost += relative > 1 ? 1 + log(relative) : relative;
        }
    }
    return cost;
}
