#include "solvers/ground/activity.h"

static const double DECAY = 0.92;
static const double LARGEST_INCREMENT = 1e100;
static const uint32_t NOT_QUEUED = UINT32_MAX;

typedef struct {
    double value;
    uint32_t place; /* in the heap */
} Score;

static Score *score_of(const Activity *activity, uint32_t variable)
{
    return &g_array_index(activity->scores, Score, variable);
}

static uint32_t variable_at(const Activity *activity, uint32_t place)
{
    return g_array_index(activity->heap, uint32_t, place);
}

static void put(Activity *activity, uint32_t place, uint32_t variable)
{
    g_array_index(activity->heap, uint32_t, place) = variable;
    score_of(activity, variable)->place = place;
}

static bool precedes(const Activity *activity, uint32_t left, uint32_t right)
{
    double first = score_of(activity, left)->value;
    double second = score_of(activity, right)->value;
    return first > second || (first == second && left < right);
}

static void rise(Activity *activity, uint32_t place, uint32_t variable)
{
    while (place > 0 && precedes(activity, variable, variable_at(activity, (place - 1) / 2))) {
        put(activity, place, variable_at(activity, (place - 1) / 2));
        place = (place - 1) / 2;
    }
    put(activity, place, variable);
}

static void sink(Activity *activity, uint32_t place, uint32_t variable)
{
    for (uint32_t child = 2 * place + 1; child < activity->queued; child = 2 * place + 1) {
        if (child + 1 < activity->queued &&
            precedes(activity, variable_at(activity, child + 1), variable_at(activity, child))) {
            child++;
        }
        if (precedes(activity, variable, variable_at(activity, child))) {
            break;
        }
        put(activity, place, variable_at(activity, child));
        place = child;
    }
    put(activity, place, variable);
}

Activity activity_new(void)
{
    return (Activity){g_array_new(FALSE, FALSE, sizeof(Score)),
                      g_array_new(FALSE, FALSE, sizeof(uint32_t)), .increment = 1};
}

void activity_free(Activity *activity)
{
    g_array_unref(activity->scores);
    g_array_unref(activity->heap);
}

void activity_queue(Activity *activity, uint32_t variable)
{
    if (variable == activity->scores->len) {
        Score score = {0, NOT_QUEUED};
        g_array_append_val(activity->scores, score);
        g_array_set_size(activity->heap, variable + 1);
    }
    if (score_of(activity, variable)->place == NOT_QUEUED) {
        rise(activity, activity->queued++, variable);
    }
}

bool activity_take(Activity *activity, uint32_t *variable)
{
    if (activity->queued == 0) {
        return false;
    }
    *variable = variable_at(activity, 0);
    activity->queued--;
    sink(activity, 0, variable_at(activity, activity->queued));
    score_of(activity, *variable)->place = NOT_QUEUED;
    return true;
}

void activity_bump(Activity *activity, uint32_t variable)
{
    Score *score = score_of(activity, variable);
    score->value += activity->increment;
    if (score->place != NOT_QUEUED) {
        rise(activity, score->place, variable);
    }
}

void activity_decay(Activity *activity)
{
    activity->increment /= DECAY;
    if (activity->increment > LARGEST_INCREMENT) {
        for (uint32_t i = 0; i < activity->scores->len; i++) {
            score_of(activity, i)->value /= LARGEST_INCREMENT;
        }
        activity->increment /= LARGEST_INCREMENT;
    }
}
