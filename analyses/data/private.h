/* What the parts of the search for data share. */
#ifndef ZETAC_ANALYSES_DATA_PRIVATE_H
#define ZETAC_ANALYSES_DATA_PRIVATE_H

#include "analyses/ask_private.h"
#include "analyses/data.h"
#include "analyses/obligation.h"
#include "machine/terms.h"
#include "tactics/auto.h"

struct DataSource {
    const Tactic *tactic;
    const Operation *operation;
    Demand demand;
    Terms given;
    Terms results;
    Terms constants;     /* the loose ones */
    const Term *setting; /* equations that give them the values that rows should share; or NULL */
    Method method;       /* the one that has worked for the whole operation */
};

/* The search for the rows of one predicate. */
typedef struct {
    const DataSource *source;
    const Prover *prover;
    Kernel *kernel;
    Terms results; /* the source's, or none */

    /* That nothing meets the predicate and the demand. Its variables are the given ones, the
     * results and the named elements, in that order. */
    const Conjecture *goal;
} Quest;

/* Its goal is NULL if that cannot be stated. */
Quest quest_new(const DataSource *source, const Prover *prover, DataRequest request, Demand demand);

/* A row that meets `wish`, which may be NULL, with all its latitudes unknown; or NULL. */
Row *quest_try(const Quest *quest, Method method, const Term *wish, uint64_t steps);

/* The row that a refutation of the quest's goal holds, or NULL if a value is unspecified. */
Row *quest_row(const Quest *quest, const Verdict *verdict);

/* A quick attempt at a proof of the goal's formula; or NULL. */
const Verdict *quest_prove(const Quest *quest, const Conjecture *goal, Effort effort,
                           uint64_t steps);

/* What the source's tactic makes of it: a verdict of any kind, or NULL. */
const Verdict *quest_decide(const Quest *quest, const Conjecture *goal, uint64_t steps);

/* `left` ∧ `right`, where NULL stands for true. */
const Term *and_optional(Kernel *kernel, const Term *left, const Term *right);

/* That each of the variables has its value; NULL if there are none. */
const Term *values_equations(Kernel *kernel, Values values);

/* Whether evaluation shows that `formula` holds of the row's given values. */
bool row_meets(const Quest *quest, const Row *row, const Term *formula);

/* How the first row of a class was found. */
typedef struct {
    Method method;
    uint64_t steps;
} Approach;

/* The search for further rows of a class, with the constants of `first` if that can be done. */
typedef struct Spreader Spreader;

Spreader *spreader_new(const Quest *quest, Approach approach, const Row *first);
void spreader_free(Spreader *spreader);

/* A row that is unlike all of `rows`, of which there must be one; or NULL. */
Row *spreader_next(Spreader *spreader, const GPtrArray *rows);

typedef enum { ROOM_NONE, ROOM_SOME, ROOM_INFINITE } Room;

/* The row's model with that much more in each given set but its `sets`. It need not meet the
 * axioms. */
const Model *row_model(Kernel *kernel, const Row *row, Room room);

/* Fills in the row's `sets` and its `roomy` model. */
void row_make_room(const Quest *quest, Row *row);

/* Fills in the row's latitudes. */
void latitudes_decide(const Quest *quest, Method method, Row *row);

#endif
