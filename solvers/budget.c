#include "solvers/budget.h"

#include <glib.h>
#include <signal.h>
#include <time.h>

enum {
    STEPS_BETWEEN_CLOCKS = 500,
    SLOWEST_MICROSECONDS_A_STEP = 4,
    SPARE_MICROSECONDS = 100000,
    NANOSECONDS_A_MICROSECOND = 1000,
};

static volatile sig_atomic_t is_interrupted;

void budget_set_interrupted(bool interrupted)
{
    is_interrupted = interrupted;
}

bool budget_is_interrupted(void)
{
    return is_interrupted;
}

Budget budget_for_seconds(double seconds)
{
    return (Budget){
        .steps = (uint64_t)(seconds * (double)STEPS_PER_SECOND),
        .deadline = g_get_monotonic_time() + (int64_t)(seconds * G_USEC_PER_SEC),
    };
}

Budget budget_for_steps(uint64_t steps)
{
    return (Budget){.steps = steps, .deadline = INT64_MAX};
}

static int64_t processor_time(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return used.tv_sec * G_USEC_PER_SEC + used.tv_nsec / NANOSECONDS_A_MICROSECOND;
}

Budget budget_part(Budget *parent, uint64_t steps)
{
    Budget part = {
        .parent = parent,
        .steps = MIN(steps, parent->steps),
        .deadline = parent->deadline,
        .patience = parent->patience,
    };
    if (parent->deadline != INT64_MAX) {
        int64_t end = processor_time() + (int64_t)part.steps * SLOWEST_MICROSECONDS_A_STEP +
                      SPARE_MICROSECONDS + parent->patience;
        part.allowance_end = parent->allowance_end ? MIN(end, parent->allowance_end) : end;
    }
    return part;
}

int64_t budget_due(const Budget *budget)
{
    if (!budget->allowance_end) {
        return budget->deadline;
    }
    return MIN(budget->deadline, g_get_monotonic_time() + budget->allowance_end - processor_time());
}

void budget_lend_time(Budget *budget, int64_t microseconds)
{
    for (; budget && budget->allowance_end; budget = budget->parent) {
        budget->allowance_end = MAX(budget->allowance_end - microseconds, 1);
        budget->safe_until = 0;
    }
}

Budget *budget_whole(Budget *budget)
{
    while (budget->parent) {
        budget = budget->parent;
    }
    return budget;
}

bool budget_is_overdue(Budget *budget)
{
    return is_interrupted || g_get_monotonic_time() >= budget_whole(budget)->deadline;
}

bool budget_spend(Budget *budget, uint64_t steps)
{
    budget->steps -= MIN(steps, budget->steps);
    for (Budget *payer = budget->parent; payer; payer = payer->parent) {
        payer->steps -= MIN(steps, payer->steps);
    }
    if (budget->steps_until_clock > steps) {
        budget->steps_until_clock -= steps;
        return budget->steps > 0;
    }
    budget->steps_until_clock = STEPS_BETWEEN_CLOCKS;
    return !budget_is_spent(budget);
}

bool budget_is_spent(Budget *budget)
{
    budget->steps = is_interrupted ? 0 : budget->steps;

    /* The processor's clock costs a system call, and the wall's does not. */
    int64_t now = g_get_monotonic_time();
    if (budget->steps > 0 && now >= budget->safe_until) {
        budget->safe_until = budget_due(budget);
        budget->steps = now >= budget->safe_until ? 0 : budget->steps;
    }
    return budget->steps == 0;
}
