/* The order of decisions: a heap of variables, with those of recent conflicts on top. */
#ifndef ZETAC_SOLVERS_GROUND_ACTIVITY_H
#define ZETAC_SOLVERS_GROUND_ACTIVITY_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    GArray *scores; /* by variable */
    GArray *heap;
    double increment;
    uint32_t queued; /* how much of the heap is in use */
} Activity;

Activity activity_new(void);
void activity_free(Activity *activity);

/* Queues `variable` unless it is queued. A new one must be the next in number. */
void activity_queue(Activity *activity, uint32_t variable);

/* Takes the most active variable, the oldest among equals. False if none is queued. */
bool activity_take(Activity *activity, uint32_t *variable);

void activity_bump(Activity *activity, uint32_t variable);

/* Makes later bumps count for more. */
void activity_decay(Activity *activity);

#endif
