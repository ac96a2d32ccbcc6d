/* What a script says of goals, once its loops are unrolled. docs/scripts.md is the manual. */
#ifndef ZETAC_TACTICS_COMMAND_H
#define ZETAC_TACTICS_COMMAND_H

#include "kernel/kernel.h"
#include "notation/diagnostics.h"

typedef struct Tactic Tactic;

/* How a goal is to be decided. What the script leaves open is zero. */
typedef struct {
    const Tactic *tactic;
    double seconds;
    const Names *finders; /* the only ones to use */
    Names expected;       /* the verdicts that do not fail the run */
    bool is_lemma;        /* `auto` is given it in all later goals */
    bool is_rule;         /* and so is the simplifier */
} Directions;

/* `prove` or `lemma`, for one pattern. */
typedef struct {
    const char *glob;
    Place place;
    Directions directions;
    const char *folder; /* of `from`, or NULL. With one, the glob names transcripts, not goals. */

    /* It comes from a loop over a computed set, so it need match a goal only in some turn. */
    bool is_optional;
    const char *advice; /* to end the message with if it matches nothing, or NULL */
} Command;

typedef struct {
    const Command *items;
    size_t count;
} Commands;

/* An operation or initialisation. */
typedef struct {
    const char *name;
    const char *state;
    bool initialises;
} NamedOperation;

/* What a script can loop over and ask for. */
typedef struct {
    const GPtrArray *goals; /* the names of those that the run has so far */
    Names kinds;            /* of the obligations that can be asked for */
    void *context;

    /* Adds to the run each obligation of `kind`, which may be "all", that `glob` matches. Gives the
     * names of all that are of the kind. */
    const GPtrArray *(*ask)(void *context, const char *kind, const char *glob);

    const GArray *(*transitions)(void *context); /* of NamedOperation */
} Inventory;

/* Whether `name` fits `glob`, in which * stands for any characters and ? for one. */
bool glob_matches(const char *glob, const char *name);
bool glob_is_plain(const char *glob);

/* Each part is that of the first command that names `goal` and has the part. */
Directions commands_direct(Commands commands, const char *goal);

/* Reports each command that names none of `goals`. */
bool commands_check(Commands commands, Names goals, Diagnostics *diagnostics);

#endif
