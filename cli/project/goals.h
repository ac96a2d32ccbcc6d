/* From the flags to the goals: the machines that are recognised, and their obligations. */
#ifndef ZETAC_CLI_PROJECT_GOALS_H
#define ZETAC_CLI_PROJECT_GOALS_H

#include "analyses/obligation.h"
#include "cli/project/project.h"

/* Sets the project's machines, heeding --state and --init, unless they are set. Gives false after
 * an error, which it has printed. */
bool goals_recognise(Project *project, const Options *options);

/* Adds to `kinds` those that a word of --obligations names, or gives false if it names none. */
bool goals_kind(const char *word, GoalKinds *kinds);

/* Whether an operation has obligations without being named. */
bool goals_concern(const Project *project, const Operation *operation);

/* Adds to `into`, an array of Conjecture, every obligation of these kinds. Gives false after an
 * error, which it has printed. */
bool goals_generate(Project *project, GoalKinds kinds, GArray *into);

/* `given`, with --obligations all if it asks for no goals and `files` are of B. A component has no
 * conjectures, so its obligations are all that can be meant. */
Options goals_with_default(const Options *given, Names files);

/* Adds to the project's goals what --obligations and --op ask for. Gives false after an error,
 * which it has printed. */
bool goals_add_obligations(Project *project, const Options *options);

/* Adds to `chosen` the project's goals that match a glob, or all if there is none. If that is no
 * goal, or a glob matches none, it says so and gives false. */
bool goals_choose(const Project *project, Names globs, GPtrArray *chosen);

#endif
