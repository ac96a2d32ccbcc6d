/* What the commands of the shell share: the project, the work so far, and the line in hand. */
#ifndef ZETAC_CLI_SHELL_SESSION_H
#define ZETAC_CLI_SHELL_SESSION_H

#include "cli/batch/decider.h"
#include "cli/status.h"

/* What messages call the input. */
#define SESSION_INPUT "input"

typedef struct Animation Animation;
typedef struct Draft Draft;

/* What the user has entered: one line, or several that continue each other. */
typedef struct {
    const char *text;
    unsigned line;        /* on which it starts */
    const char *argument; /* what follows a command's name, with no blanks around it */
    unsigned column;      /* of that */
} Request;

typedef struct {
    Project *project;
    Decider *decider;
    const GPtrArray *goals; /* the Conjectures that the flags choose */
    bool is_interactive;
    bool is_over;
    Request request;
    double seconds; /* for each step; or 0 for the goal's own time */

    GHashTable *drafts;  /* from each Conjecture that has been taken up to its Draft */
    Draft *draft;        /* the one in hand, or NULL */
    GHashTable *entries; /* from each Conjecture that has been decided to its entry */

    Animation *animation;    /* NULL until a machine is run */
    Status animation_status; /* the worst that any run has met */

    char *script_path; /* where `save` last wrote, or NULL */
    char *rescue_path; /* the file that holds what is unsaved, or NULL */
    char *rescued;     /* its text */
} Session;

/* `goals` and the rest are borrowed. */
Session session_new(Decider *decider, const GPtrArray *goals, bool is_interactive);
void session_clear(Session *session);

/* Reports an error at the request's argument, and gives false. */
bool session_complain(const Session *session, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The same for a name that is none of the `known`. `what` is what it should have been. */
bool session_complain_of_name(const Session *session, const char *what, const GPtrArray *known);

/* Reads the argument as a number from 1 to `most`, or reports that it is none. */
bool session_read_number(const Session *session, size_t most, size_t *number);

/* `text`, which is the request's or a part of it, as a source for the project's diagnostics. */
const Source *session_source(const Session *session, const char *text);

/* Prints and forgets the project's diagnostics and the finders' warnings. False after an error. */
bool session_report(const Session *session);

/* Decides `goals` as `zetac prove` does, and keeps their entries. If it `prints`, it prints each,
 * and sums several up. After Ctrl-C it keeps nothing further. */
void session_decide(Session *session, const GPtrArray *goals, bool prints);

/* NULL if the goal has not been decided. */
const json_t *session_entry(const Session *session, const Conjecture *goal);

/* The same, but it decides the goal if need be, so it gives NULL only after Ctrl-C. */
const json_t *session_verdict(Session *session, const Conjecture *goal);

/* Forgets the entries that a proof which has been finished, or else reopened, may change. */
void session_revise(Session *session, bool is_finished);

/* These append borrowed names. */
void session_goal_names(const Session *session, GPtrArray *names);
void session_fact_names(const Session *session, GPtrArray *names);
void session_global_names(const Session *session, GPtrArray *names);

/* Where a user's history and unsaved proofs are kept, for g_free. */
char *session_state_path(const char *file);

/* Past the spaces and tabs that a part of a request starts with. */
const char *skip_blanks(const char *text);

#endif
