/* Which instances to make next. Each round, matching offers what it finds, and the agenda keeps
 * those of the least cost. Cost grows with generation, so a matching loop only waits its turn. */
#ifndef ZETAC_SOLVERS_GROUND_INSTANCES_AGENDA_H
#define ZETAC_SOLVERS_GROUND_INSTANCES_AGENDA_H

#include "solvers/ground/instances/quantifier.h"

typedef struct Agenda Agenda;

/* What is known of an instance, or of the start of one. No field falls as it is completed. */
typedef struct {
    uint32_t generation; /* the greatest of the terms that it comes from */
    uint32_t penalty;    /* of its trigger */
    uint32_t open;       /* how many disjuncts are not false; none is true */
    bool invents;        /* it has a term that is new */
} Prospect;

Agenda *agenda_new(Ground *ground);
void agenda_free(Agenda *agenda);

/* Whether nothing has been kept in this round. */
bool agenda_is_empty(const Agenda *agenda);

/* Whether an instance that starts so might yet be kept. */
bool agenda_wants(const Agenda *agenda, Prospect prospect);

/* `terms` are for the quantifier's stand-ins. */
void agenda_offer(Agenda *agenda, const Quantifier *quantifier, const Term *const *terms,
                  Prospect prospect);

/* Ends a round by asserting the instances that were kept. False if there are none. */
bool agenda_assert(Agenda *agenda);

#endif
