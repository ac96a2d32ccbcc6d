/* Writing files: their names, their folders, and their contents, whole or not at all. Each function
 * that gives false has said why. */
#ifndef ZETAC_CLI_STORE_FILES_H
#define ZETAC_CLI_STORE_FILES_H

#include "kernel/kernel.h"

#include <jansson.h>

#define TRANSCRIPT_SUFFIX ".proof"

/* Where the transcript of that name is, for g_free, if no other goal has taken its stem. A stem has
 * '.' for '/', and is cut short if it is long. */
char *transcript_path(const char *folder, const char *name);

/* A stem of its own for each of some goals. Where two would share one, as a/b and a.b would, the
 * later has a number. It borrows the goals' names. */
typedef struct FileNames FileNames;

FileNames *file_names_new(void);
void file_names_free(FileNames *names);

/* Keeps the stem of `name` from the goals that are added later. */
void file_names_reserve(FileNames *names, const char *name);
void file_names_add(FileNames *names, const char *goal);
bool file_names_have(const FileNames *names, const char *goal);

/* For g_free. A goal that was not added gets a file that none of the added has. */
char *file_names_path(const FileNames *names, const char *folder, const char *goal,
                      const char *suffix);

/* The audit finds a lemma's file by the name under which it is cited. That is the goal's own, or
 * its stem if that is numbered or cut short. */
const char *file_names_citation(const FileNames *names, const char *goal);

/* The goal that is cited under that name, or NULL. */
const char *file_names_cited(const FileNames *names, const char *citation);

/* Makes it, and its parents, if need be. */
bool folder_make(const char *folder);

/* NULL if it is missing or damaged. It says nothing. */
json_t *file_read_json(const char *path);

/* Whether it is a file with just that text. It says nothing. */
bool file_holds(const char *path, const char *text, size_t length);

/* Writes a draft, .NAME.partial, and renames it. Only SIGKILL or a crash can leave the draft, and
 * the next attempt takes that over. A file that already has the text is left be. */
bool file_replace(const char *path, const char *text, size_t length);

/* Removes the drafts of transcripts. The caller must be the only one who writes any there. */
void folder_remove_drafts(const char *folder);

#endif
