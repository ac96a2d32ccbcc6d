/* What a command works on: the user's files, read, and the goals that they and the flags give. */
#ifndef ZETAC_CLI_PROJECT_PROJECT_H
#define ZETAC_CLI_PROJECT_PROJECT_H

#include "analyses/calculate.h"
#include "cli/options.h"
#include "notation/machine.h"
#include "tactics/library.h"
#include "tactics/script.h"

#include <jansson.h>

typedef struct {
    Kernel *kernel;
    Diagnostics *diagnostics;
    const Source **sources;    /* one for each file that was named, and then NULL */
    GPtrArray *files;          /* of Source: all the user's that opening it read, scripts last */
    guint specification_files; /* how many of those are no scripts */
    Specification *specification;
    Machines machines; /* recognised only if the flags need them */
    GArray *goals; /* of Conjecture, with distinct names: the text's, and then the obligations */
    GHashTable *named; /* the same, by name */
    json_t *pairing;   /* how --refine paired by name, as --json gives it; or NULL */
    bool recognised;
    const Machine *runnable; /* for --reachable and --invariant, or NULL */
    const Term *invariant;   /* that --invariant gives, or NULL */
    Script *script;          /* see scripts.h; NULL until one is needed */
    Sizes sizes;             /* of --set-size */

    /* Where the program's own files are. */
    char *theories;
    char *templates;
    char *plugins;
    char *laws;
} Project;

/* The folder of the program's own files, for g_free; or NULL, having said why. */
char *project_data_folder(void);

/* Reads `files` and generates the obligations that `options` ask for. Gives false after an error,
 * which it has printed. `project` must be closed in either case. */
bool project_open(Project *project, Names files, const Options *options);
void project_close(Project *project);

/* The laws, for library_free; or NULL, having said why. */
Library *project_open_library(const Project *project);

/* NULL if there is none. */
const Conjecture *project_find_goal(const Project *project, const char *name);

/* `other` is one of the project's goals. A `goal` that is not comes after all of those. */
bool project_precedes(const Project *project, const Conjecture *other, const Conjecture *goal);

/* The part of `goals`, which are some of the project's in their order, that precedes `goal`. */
Conjectures project_goals_before(const Project *project, const GPtrArray *goals,
                                 const Conjecture *goal);

/* Prints the diagnostics that have gathered, and forgets them. False if there was an error. */
bool project_report(Project *project);

/* The text that `flag` was given, in which `variables` may be named. Errors in it show the flag. */
Fragment project_fragment(Project *project, const char *flag, const char *text, Terms variables);

/* Reads the Z that `flag` was given, as fragment_read does, and prints any error. */
const Term *project_read_term(Project *project, const char *flag, const char *text,
                              const Type *expected);

/* Sets `conjunction` to that of the predicates on the state that `flag` was given, or to NULL for
 * none. Gives false after an error, which it has printed. */
bool project_read_predicates(Project *project, const Machine *machine, const char *flag,
                             Names texts, const Term **conjunction);

/* The schema that `flag` names; or NULL, having said that there is none. */
const Schema *project_find_schema(const Project *project, const char *flag, const char *name);

#endif
