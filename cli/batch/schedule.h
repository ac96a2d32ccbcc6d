/* The order of work in a batch: which goals must wait for which, and what they learn from them.
 *
 * A goal needs each earlier goal that its tactic names as a fact, the latest that the script has
 * made lemmas, and those that its own searches have presumed. It starts only when all of them are
 * settled, and is told of no others, so neither the other goals of the run nor the number and speed
 * of the workers change what it cites. */
#ifndef ZETAC_CLI_BATCH_SCHEDULE_H
#define ZETAC_CLI_BATCH_SCHEDULE_H

#include "cli/batch/briefing.h"

typedef struct Schedule Schedule;

/* Its tasks are numbered: first `goals`, which are Conjectures, and then the project's other goals,
 * each of which is done only if it comes to be needed. */
Schedule *schedule_new(const Decider *decider, const GPtrArray *goals);
void schedule_free(Schedule *schedule);

size_t schedule_count(const Schedule *schedule);
size_t schedule_wanted(const Schedule *schedule); /* how many are to be done, as far as is known */
const Conjecture *schedule_goal(const Schedule *schedule, size_t task);
Directions schedule_directions(const Schedule *schedule, size_t task);

/* Takes a task that can start, or gives false if there is none yet. */
bool schedule_next(Schedule *schedule, size_t *task);

/* Lets a task start again once the goals that its search presumed, an array of names, are settled.
 */
void schedule_postpone(Schedule *schedule, size_t task, const json_t *presumed, Cost cost);

/* Records a task's result, which is an entry as in entry.h. */
void schedule_settle(Schedule *schedule, size_t task, const json_t *entry);

/* What a worker must know of other goals for a task that can start: see briefing.h. */
GBytes *schedule_briefing(const Schedule *schedule, size_t task);

#endif
