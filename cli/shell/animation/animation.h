/* A machine that is being animated in the shell: where the run stands, and how that is shown. */
#ifndef ZETAC_CLI_SHELL_ANIMATION_ANIMATION_H
#define ZETAC_CLI_SHELL_ANIMATION_ANIMATION_H

#include "analyses/symbolic.h"
#include "cli/shell/session.h"

/* A run so far. */
typedef struct {
    Trace trace;
    const Path *path; /* that the trace belongs to, if the run is symbolic; or NULL */
    bool is_doubtful; /* it is not known whether the path has an instance */
} Position;

struct Animation {
    /* The session's project, but with a store of its own, in which the machines are recognised. */
    Project project;
    const Machine *machine;
    Behaviours *behaviours; /* of each operation; their items are NULL until they are needed */

    GArray *positions; /* the last is the current one, and the first has no steps */
    GArray *offers;    /* the Positions that were last listed, by whose numbers `do` goes */

    Prover prover;
    Walker *walker;
    Budget budget; /* for the request in hand */
};

/* Gives NULL after an error, which it has printed. */
Animation *animation_new(const Session *session);
void animation_free(Animation *animation);

/* The session's animation with a new budget; or NULL, having said that there is none. */
Animation *animation_in_hand(const Session *session);

Position animation_position(const Animation *animation);

/* Forgets all positions, and starts from one that has no steps. */
void animation_restart(Animation *animation, bool is_symbolic);
void animation_move(Animation *animation, Position position);

/* False if the path is NULL or is proved to have no instance. */
bool animation_consider(Animation *animation, const Path *path, Position *position);

typedef struct {
    size_t count;
    bool has_more;   /* than are listed at once */
    bool is_partial; /* for that or any other reason, there may be others */
} Offering;

/* Appends to the offers the steps by `operation` that can come next, and prints any fault or cut
 * that it meets. `inputs` is as for path_extend. */
Offering animation_offer(Session *session, const Operation *operation, const Term *const *inputs);

/* Reads a part of the request's argument, with the variables of the state and the unknowns in
 * scope. Gives NULL after an error. */
const Term *animation_read(const Session *session, const char *start, size_t length,
                           const Type *expected);

/* Reads the request's argument as NAME or NAME(INPUT, …). `inputs` is as for path_extend. */
bool animation_read_call(const Session *session, const Operation **operation,
                         const Term *const **inputs);

/* Showing. */

void animation_show_offers(const Animation *animation, size_t first, Offering offering);
void animation_show_step(const Animation *animation, Position position, size_t step);

void animation_show_constraints(const Animation *animation);

/* The variables, and then the constraints. */
void animation_show_state(const Animation *animation, bool has_constants);

#endif
