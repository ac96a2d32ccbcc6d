/* --let and --set-size, as further axioms. Each is named for its flag, so that a result which
 * depends on it says so. */
#ifndef ZETAC_CLI_PROJECT_BOUNDS_H
#define ZETAC_CLI_PROJECT_BOUNDS_H

#include "cli/project/project.h"

bool bounds_are_asked(const Options *options);

/* Adds the axioms, and sets the project's `sizes`. Gives false after an error, which it has
 * printed. It is one if the bounds make an axiom of the specification evaluate to false. */
bool bounds_add(Project *project, const Options *options);

/* The sizes that the text gives sets without an axiom, as scope_S does, but for those that
 * --set-size has overruled. */
Fixings bounds_stated_sizes(const Project *project);

/* Whether bounds_add made `axiom`, in this run or in the one that wrote a transcript. */
bool bounds_include(const Axiom *axiom);

#endif
