/* The folder of --out: results.json, partitions.json, suite.json, NAME.proof for each decided goal,
 * and under lemmas/ the proof of each law that those cite. A file is replaced whole or not at all,
 * even on Ctrl-C or a full disk, and one run at a time has the folder.
 *
 * Each function that gives false or NULL has said why. */
#ifndef ZETAC_CLI_STORE_ARCHIVE_H
#define ZETAC_CLI_STORE_ARCHIVE_H

#include "cli/store/files.h"
#include "cli/store/proof.h"
#include "tactics/library.h"

#include <jansson.h>

enum { RESULTS_VERSION = 1, PARTITIONS_VERSION = 1, SUITE_VERSION = 1 };

/* Sets `stored`, which the caller frees in any case, to a JSON file of such a folder; or to NULL if
 * that is absent or damaged. Gives false if its version is later than `known`. */
bool archive_load(const char *path, int known, json_t **stored);

typedef struct Archive Archive;

/* Makes the folder if need be, and waits for any other run to leave it. It borrows `files` and
 * `library`. */
Archive *archive_open(const char *folder, FileNames *files, Library *library);
void archive_free(Archive *archive);

/* Stores a law and those that it cites, each once in a run. */
bool archive_store_law(Archive *archive, const char *name);

/* Stores a proof from another run under lemmas/, and removes one from there. */
bool archive_store_lemma(Archive *archive, const char *name, const char *transcript, size_t length);
bool archive_remove_lemma(Archive *archive, const char *name);

/* Stores a goal's transcript or, for NULL, removes that of an earlier run. */
bool archive_store_goal(Archive *archive, const char *goal, const char *transcript);

/* Stores the transcript of a verdict that cites only laws, and those. */
bool archive_store_verdict(Archive *archive, Kernel *kernel, const Conjecture *goal,
                           const Verdict *verdict);

/* `entries` is an array: see entry.h. */
bool archive_store_results(Archive *archive, json_t *entries);

/* Removes the results that name a contradiction, of those goals that have a file's name. No
 * transcript can show whether one still holds after an edit. */
bool archive_forget_contradictions(Archive *archive);

/* Adds to the array each contradiction that the results in `folder` name. */
void archive_load_contradictions(const char *folder, json_t *contradictions);

/* Reads the results that `partition` has stored. It must be called before the next. */
bool archive_read_partitions(Archive *archive);

/* Stores an operation's result and its proofs, an array of those of proof.h, in the place of
 * all that an earlier run stored for that operation. */
bool archive_store_partition(Archive *archive, json_t *result, const json_t *proofs);

/* Stores a suite and its proofs likewise, in the place of any other. */
bool archive_store_suite(Archive *archive, json_t *suite, const json_t *proofs);

/* The suite that is stored in `folder`; or NULL, silently. */
json_t *archive_load_suite(const char *folder);

/* The entries that were stored when it was opened. Each has a name, a file and a verdict, which
 * only a transcript can vouch for. */
const json_t *archive_results(const Archive *archive);

/* The path of a goal's transcript, for g_free; or NULL, silently, if there is none. */
char *archive_find_goal(const Archive *archive, const char *goal);

/* The goal that a transcript cites under that name, or NULL. */
const char *archive_cited_goal(const Archive *archive, const char *citation);

bool archive_has_lemma(const Archive *archive, const char *name);

#endif
