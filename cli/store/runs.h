/* runs.json: what each run into a folder of --out was asked, and the text of the files that it
 * read. With that, the goals can be stated again from the folder alone, on any machine.
 * docs/report.md gives the format. */
#ifndef ZETAC_CLI_STORE_RUNS_H
#define ZETAC_CLI_STORE_RUNS_H

#include "cli/project/project.h"

enum { RUNS_VERSION = 1 };

/* Adds this run, in the place of any that asked the same. The caller must have the folder to
 * itself. Sets `is_edited` if a file differs from its stored text. Gives false after an error,
 * which it has printed. */
bool runs_record(const char *folder, const Project *project, const Options *options,
                 bool *is_edited);

typedef struct {
    Options options;  /* only what states and chooses goals; its `texts` are the folder's */
    char *identity;   /* equal for runs that state the same goals, wherever their files were */
    bool is_stale;    /* a later run found one of its files changed, and stored the new text */
    GPtrArray *words; /* the arguments that `options` borrows */
} StoredRun;

/* An array of StoredRun pointers, the latest first. It is empty if the folder has no record, or a
 * damaged one, of which it warns. NULL after an error, which it has printed. */
GPtrArray *runs_read(const char *folder);

/* A source's text as it is stored, for g_free. */
char *runs_text_of(const Source *source);

#endif
