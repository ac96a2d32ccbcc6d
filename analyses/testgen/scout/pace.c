/* The clock of a search. A stage may go on for as long as it settles missions, so that the time
 * spent in vain does not grow with their number. */
#include "analyses/testgen/scout/private.h"

static void wind(Pace *pace)
{
    if (pace->seconds > 0) {
        double left = (double)(pace->end - g_get_monotonic_time()) / G_USEC_PER_SEC;
        *pace->budget = budget_for_seconds(CLAMP(left, 0, pace->answers * pace->seconds));
    }
}

static void tell(const Pace *pace)
{
    if (pace->progress && pace->things) {
        pace->progress(pace->things, pace->settled, pace->total);
    }
}

void pace_start(Pace *pace, const char *things, size_t total)
{
    pace->things = things;
    pace->total = total;
    pace->settled = 0;
    pace->end = pace->budget->deadline;
    pace->has_run_out = false;
    tell(pace);
}

void pace_begin_stage(Pace *pace, unsigned answers)
{
    pace->has_run_out |= budget_is_overdue(pace->budget);
    pace->answers = answers;
    wind(pace);
}

void mission_settle(const World *world, const Mission *mission, Arrival arrival)
{
    *mission->arrival = arrival;
    world->pace->settled++;
    wind(world->pace);
    tell(world->pace);
}
