/* What an operation does, where its notation gives a body to execute: generalised substitutions.
 *
 * Variables are free variables, as everywhere in a machine. Those that an action binds are
 * distinct from all that are in scope around it. Actions live in the store of their terms. */
#ifndef ZETAC_MACHINE_ACTION_H
#define ZETAC_MACHINE_ACTION_H

#include "kernel/term.h"
#include "machine/tag.h"

typedef enum {
    ACTION_ASSIGN,   /* `variables` take `values`, all at once; with none, it does nothing */
    ACTION_SEQUENCE, /* `parts`, one after another */
    ACTION_PARALLEL, /* `parts`, which all read the state before and write different variables */
    ACTION_CHOICE,   /* any one of `parts` */
    ACTION_IF,       /* the first of two `parts` if `condition` holds, or else the second */
    ACTION_REQUIRE,  /* the one part; it is an error to come here unless `condition` holds */
    ACTION_ANY,   /* the one part, for any `variables` that meet `condition`; with none, a guard */
    ACTION_LOCAL, /* the one part, with new `variables` that start with any values */
    ACTION_LOOP,  /* the one part, while `condition` holds; it has `invariant` and `variant` */
} ActionKind;

typedef struct Action Action;

struct Action {
    ActionKind kind;
    Place place;
    Terms variables;
    Terms values;
    const Term *condition;
    const Term *invariant;
    const Term *variant;
    const Action *const *parts;
    size_t count;
    Tags tags; /* that a way passes if it comes here */
};

/* Whether a way through it takes one of its parts, and not all. */
bool action_branches(const Action *action);

/* The variables that it may assign to, but for its own local ones. */
Terms action_frame(Kernel *kernel, const Action *action);

/* Whether every way through it assigns to `variable`, however few rounds its loops take. */
bool action_always_sets(const Action *action, const Term *variable);

/* `action`, but that a way which does not assign to one of `variables` gives it any value. */
const Action *action_setting(Kernel *kernel, const Action *action, Terms variables);

/* Whether it, or a part of it, is of that kind. `action` may be NULL. */
bool action_has(const Action *action, ActionKind kind);

/* The first loop within it, or NULL. */
const Action *action_loop(const Action *action);

#endif
