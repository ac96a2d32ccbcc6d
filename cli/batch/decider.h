/* What all goals of a run share. It is made before the workers are forked. */
#ifndef ZETAC_CLI_BATCH_DECIDER_H
#define ZETAC_CLI_BATCH_DECIDER_H

#include "cli/batch/loans.h"
#include "cli/store/files.h"
#include "cli/store/rerun.h"

typedef struct {
    const Options *options;
    Project *project;
    AxiomIndex *axioms;
    Library *library;
    const Tactic *fallback; /* for a goal to which the script gives no tactic */
    GPtrArray *loans;       /* of Loan */
    GPtrArray *theorems;    /* the Conjectures of the text that a later goal may presume */
    GPtrArray *rules;       /* those of them that it marks as rewrite rules */
    FileNames *files;       /* of the project's goals */
    Finders *finders;       /* all that --finders allows */
    GHashTable *selections; /* Finders, for each list of them that the script has */
    Rerun *rerun;           /* the caller sets and frees it; NULL to search for every goal */
} Decider;

/* Opens the library and the finders, takes the loans, and checks the project's script against them.
 * Gives false after an error, which it has printed. It must be closed in either case. */
bool decider_open(Decider *decider, Project *project, const Options *options);

/* It prints any warnings of the finders that nothing else has. */
void decider_close(Decider *decider);

/* Opens the folder of --out, and records this run there. NULL after an error, which it has printed.
 */
Archive *decider_open_archive(const Decider *decider);

/* A prover with no conjecture yet, whose seed comes from `name` and --seed. */
Prover decider_prover(const Decider *decider, Kernel *kernel, const char *name, Budget *budget);

/* What a search for `goal` may presume, as tactics/lemmas.h describes. */
Earlier decider_earlier(const Decider *decider, const Conjecture *goal);

/* What the script says of a goal, with the tactic and the time of the flags where it is silent. */
Directions decider_directions(const Decider *decider, const Conjecture *goal);

/* The finders that both `directions` and --finders allow. */
Finders *decider_finders(const Decider *decider, Directions directions);

#endif
