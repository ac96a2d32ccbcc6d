/* What the arguments in a script stand for, at one point of a run. */
#ifndef ZETAC_TACTICS_LANGUAGE_SCOPE_H
#define ZETAC_TACTICS_LANGUAGE_SCOPE_H

#include "tactics/language/primitives/goal.h"
#include "tactics/language/syntax.h"
#include "tactics/prover.h"

typedef struct Binding Binding;

/* A tactic, with the values of the locals that it mentions. */
typedef struct {
    const Tactic *tactic;
    const Binding *bindings;
    const Tactic *caller; /* the user's call that led into the standard tactics, or NULL */
} Closure;

/* The value of a parameter or a pattern variable. */
struct Binding {
    const Binding *outer;
    const char *name;
    Kind kind;
    union {
        const Term *term; /* NULL if it mentioned a variable that its pattern binds */
        const char *text;
        uint64_t number;
        Closure closure;
    };
};

/* Errors in a script that show only as it runs. Z text may fit one goal and not another, so such
 * an error just makes its tactic fail, and counts only if that text never fitted. */
typedef struct Faults Faults;

Faults *faults_new(void);
void faults_free(Faults *faults);
void faults_report(const Faults *faults, Diagnostics *diagnostics);

typedef struct {
    Prover *prover;
    Faults *faults;
    const Goal *goal;
    const Binding *bindings;
} Scope;

/* These fail as the kernel does. */

/* The binding of an ARGUMENT_LOCAL or a TACTIC_LOCAL. */
const Binding *binding_find(const Binding *bindings, const char *name);

const char *scope_name(const Scope *scope, const Argument *argument);
const Theorem *scope_fact(const Scope *scope, const Argument *argument);
bool scope_number(const Scope *scope, const Argument *argument, uint64_t *number);

/* `expected` may be NULL. */
const Term *scope_term(const Scope *scope, const Argument *argument, const Type *expected);

/* The readings of a pattern, as fragment_read_pattern gives them. */
Terms scope_pattern(const Scope *scope, const Argument *argument);

/* Records an error in `argument`, and gives false. */
bool scope_fault(const Scope *scope, const Argument *argument, const char *message);

#endif
