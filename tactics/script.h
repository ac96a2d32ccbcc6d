/* Tactic scripts: reading them, and running one on a conjecture. docs/tactics.md is the manual. */
#ifndef ZETAC_TACTICS_SCRIPT_H
#define ZETAC_TACTICS_SCRIPT_H

#include "tactics/command.h"
#include "tactics/counterexample.h"

/* Named tactics, and commands. */
typedef struct Script Script;

/* Starts from the standard tactics in the folder `theories`. Gives NULL if they cannot be read. */
Script *script_new(const Specification *specification, const char *theories,
                   Diagnostics *diagnostics);
void script_free(Script *script);

/* Adds a file's definitions and commands, with those that it imports. `inventory` may be NULL. */
bool script_read(Script *script, const Source *source, const Inventory *inventory,
                 Diagnostics *diagnostics);

/* Reads one tactic, as given to --by. Gives NULL after an error. */
const Tactic *script_read_tactic(Script *script, const Source *source, Diagnostics *diagnostics);

Commands script_commands(const Script *script);
const Tactic *script_default(const Script *script);

/* Gives `goal`, whose name is borrowed, directions that go before all commands. They replace any
 * that it was given in this way. */
void script_override(Script *script, const char *goal, Directions directions);

/* Whether the file is among those that it has read or imported. */
bool script_has_read(const Script *script, const char *path);

/* Adds to the set `names` each name that `tactic` may take as a fact. */
void script_fact_names(const Tactic *tactic, GHashTable *names);

/* Reports each fact or definition that the script names and that does not exist. `kernel` is the
 * specification's store, `library` may be NULL, and `goals` count as facts. */
bool script_check_names(const Script *script, Kernel *kernel, Library *library, Names goals,
                        Diagnostics *diagnostics);

enum { ATTEMPT_MAX_OPEN = 100 };

/* What came of a run. All of it lives in the prover's store. */
typedef struct {
    const Verdict *verdict;               /* NULL for unknown */
    const Counterexample *counterexample; /* refuted, undefined */
    const char *by;                       /* the tactic or finder that settled it */
    const Verdict *contradiction;         /* a proof of `false` that vacuity.h came upon, or NULL */

    /* For unknown: where the user's script got furthest, if there is one; why it stopped; and
     * the first ATTEMPT_MAX_OPEN of the `open_total` subgoals that were left. */
    Place place;
    const char *reason;
    const Sequent *open;
    size_t open_count;
    size_t open_total;
} Attempt;

/* Appends each step to `trace`, unless that is NULL. Faults of the script that show only now, such
 * as an ill-typed term, go to `diagnostics` if the result is unknown. */
Attempt script_run(const Tactic *tactic, Prover *prover, GString *trace, Diagnostics *diagnostics);

#endif
