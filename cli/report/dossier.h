/* All that a report says, gathered from the folders of earlier runs. Its parts are JSON, which the
 * page receives as they are. A verdict enters only by way of a transcript that has replayed. */
#ifndef ZETAC_CLI_REPORT_DOSSIER_H
#define ZETAC_CLI_REPORT_DOSSIER_H

#include "cli/audit/comparison.h"
#include "cli/report/bundler.h"
#include "cli/status.h"
#include "cli/store/runs.h"

/* Besides the verdicts, a result may stand as one of these. */
#define RESULT_MISSING "missing"
#define RESULT_REJECTED "rejected"

typedef struct Reading Reading;

/* A goal's result. */
typedef struct {
    json_t *entry;          /* as in entry.h, with the members that the page adds */
    const Reading *reading; /* that it was held against, or NULL */
    const Conjecture *goal; /* NULL unless it is the goal of a project */
    size_t order;           /* of that among the project's goals; otherwise SIZE_MAX */
} Result;

/* One text of a specification under one set of bounds, so that its results share their axioms. A
 * folder's results that no recorded run accounts for are a subject with no text. */
typedef struct {
    size_t index;
    json_t *description;
    GPtrArray *results; /* of Result */
    GHashTable *named;  /* for each name, an array of those */
    json_t *contradictions;
} Subject;

/* A subject as the flags of some runs make a project of it. */
struct Reading {
    Options options;
    Project project;
    Comparison comparison;
    GPtrArray *operations; /* those that `partition` or `pre` was to work on; otherwise empty */
    Subject *subject;
};

typedef struct {
    const char *path;
    GPtrArray *runs;      /* of StoredRun */
    GHashTable *replaced; /* those of them whose results a later one has overwritten */
    Names transcripts;
    json_t *stored;        /* what results.json says, by name */
    json_t *of_suite;      /* the names of the goals that suite.json lists, or NULL */
    GHashTable *witnessed; /* the Result for each name that a transcript here has given one */
    Subject *unknown;      /* for results with no text, or NULL */
} Folder;

typedef struct {
    Kernel *store;
    GPtrArray *folders;
    GHashTable *readings; /* by the identity of their runs; NULL for one that cannot be made */
    GPtrArray *subjects;
    GHashTable *subjects_by_key;
    Library *library;
    Bundler *bundler;
    size_t transcripts; /* in all the folders */

    json_t *goals; /* the entries of all results, once dossier_settle has ordered them */
    json_t *batches;
    json_t *partitions;
    json_t *suites;
    json_t *explorations;
    json_t *notices;
    Status status; /* that all but the goals call for */
} Dossier;

/* `folders`, of Folder, and `store`, which holds their paths, become its own. */
Dossier dossier_open(Kernel *store, GPtrArray *folders);
void dossier_close(Dossier *dossier);

/* Adds something that the reader must know, once. */
void dossier_notice(Dossier *dossier, Status status, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The project of a run, which is opened when first asked for; NULL if it cannot be. */
Reading *dossier_reading(Dossier *dossier, const Folder *folder, const StoredRun *run);

/* Whether `name` is one of its operations, or a class or a goal of one. */
bool reading_works_on(const Reading *reading, const char *name);

/* The folder's latest run of a command, or NULL. */
const StoredRun *folder_latest(const Folder *folder, CommandKind command);

/* Whether the text has been edited since `run`, which may be NULL. If so, there is a notice. */
bool folder_is_stale(Dossier *dossier, const Folder *folder, const StoredRun *run);

/* As archive_load, for the object that `command` stores in that folder. There is a notice if the
 * file is damaged, or if it is absent though the command was run. */
bool folder_load(Dossier *dossier, const Folder *folder, CommandKind command, const char *file,
                 int known, json_t **stored);

/* Adds to `evidence` the result that a transcript here gives `name` under `reading`, if any, and
 * gives it if it is a proof. Other runs may mean something else by the same name. */
const json_t *folder_cite(const Folder *folder, const Reading *reading, const char *name,
                          json_t *evidence);

/* That of `reading` or, for NULL, the folder's own subject with no text. */
Subject *dossier_subject(Dossier *dossier, Folder *folder, const Reading *reading);

/* Takes the entry. `goal` is one of the goals of `reading`, or NULL. */
const Result *subject_add(Subject *subject, json_t *entry, const Reading *reading,
                          const Conjecture *goal);

/* Whether it is about the same statement, which may be of another project. */
bool result_is_of(const Result *result, const Conjecture *goal);

/* The result for `goal` that `entry` would only repeat or, if that is NULL, any; or NULL. */
const Result *subject_find(const Subject *subject, const Conjecture *goal, const json_t *entry);

/* The stages, in order. Those that give false have printed an error. */

/* The result folders that `paths` name, for dossier_open; or NULL after an error. */
GPtrArray *folders_find(Kernel *store, Names paths);

void dossier_replay(Dossier *dossier);
void dossier_add_undecided(Dossier *dossier);
void dossier_settle(Dossier *dossier);
bool dossier_add_partitions(Dossier *dossier, const Folder *folder);
bool dossier_add_suite(Dossier *dossier, const Folder *folder);
bool dossier_add_exploration(Dossier *dossier, const Folder *folder);

#endif
