/* Using what earlier runs left in the folder of --out. Nothing there is believed: a verdict is
 * taken only from a transcript that replays in the kernel and still fits the specification. */
#ifndef ZETAC_CLI_STORE_RERUN_H
#define ZETAC_CLI_STORE_RERUN_H

#include "cli/project/project.h"
#include "cli/store/archive.h"
#include "kernel/audit.h"
#include "tactics/script.h"

typedef struct Rerun Rerun;

/* It borrows all four, and may be made before workers are forked. */
Rerun *rerun_new(Project *project, Archive *archive, Library *library, const Options *options);
void rerun_free(Rerun *rerun);

/* What results.json says of the goal, or NULL. It is good only for a hint. `rerun` may be NULL. */
const json_t *rerun_stored_entry(const Rerun *rerun, const Conjecture *goal);

typedef struct {
    /* If the transcript fits: a new child of the project's store, which the caller frees, and in it
     * the verdict as analyses/restatement.h gives it. Otherwise both are empty. */
    Kernel *kernel;
    Attempt attempt;

    bool is_hidden; /* lemmas/ has another proof of the goal, which this one does not cite */

    const char *outdated; /* why a transcript that is there does not fit, until the next call */
} Recall;

/* Replays the goal's stored transcript, if it has one. `rerun` may be NULL, and then it has not. */
Recall rerun_recall(Rerun *rerun, const Conjecture *goal);

/* The entry, as in entry.h, for a transcript that fits `goal`. A counterexample is explained
 * afresh, within `seconds`. NULL if it uses a definition that has changed. */
json_t *entry_of_replay(const Project *project, Library *library, const Conjecture *goal,
                        Audit audit, double seconds);

/* Sets "replayed" or "outdated" in the goal's entry. */
void recall_mark(Recall recall, json_t *entry);

/* Stores an entry at once if it has a contradiction, of which no transcript tells. Neither an
 * interruption nor the goal's being a mere lemma of this run can then lose that. */
bool rerun_remember(Rerun *rerun, const json_t *entry);

/* Stores the results: this run's `entries`, and those of other goals that still stand. It names
 * and removes each transcript of another goal that does not, and removes those that the run's
 * `contradictions` make vacuous. False after an error, which it has printed. */
bool rerun_conclude(Rerun *rerun, const json_t *entries, const json_t *contradictions);

#endif
