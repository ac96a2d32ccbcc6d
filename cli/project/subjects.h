/* From the flags to the operations that a command works on. */
#ifndef ZETAC_CLI_PROJECT_SUBJECTS_H
#define ZETAC_CLI_PROJECT_SUBJECTS_H

#include "analyses/obligation.h"
#include "cli/project/project.h"

/* The operation or initialisation that `flag` names; or NULL, having said that there is none. */
const Operation *subjects_find_operation(Project *project, const char *flag, const char *name);

/* The same, but an initialisation is an error too. */
const Operation *subjects_find_callable(Project *project, const char *flag, const char *name);

/* The machine that the specification runs as, with only the operations of --op if there are any.
 * Or NULL, having said why. */
const Machine *subjects_machine(Project *project, const Options *options);

/* The operation that --op names, for testing: any other schema is taken as an operation with no
 * state. It has its guard. Or NULL, having said why. */
const Operation *subjects_find(Project *project, const char *name);

/* What `flag` says of an operation: in Z `text` names a schema, and in B it is a predicate on the
 * state and inputs. It has no predicate after an error. */
Constraint subjects_read_condition(Project *project, const Operation *operation, const char *flag,
                                   const char *text);

/* Each operation of --op once, or else all that the text has, as subject_of_operation gives them.
 * Or NULL, having said why. */
GPtrArray *subjects_choose(Project *project, const Options *options);

/* Calculates what these kinds of goal need of a Z operation. Gives false if it is past a limit,
 * with an error among the project's diagnostics. */
bool subjects_prepare(Project *project, const Operation *operation, GoalKinds kinds);

#endif
