/* The results that transcripts give: each is replayed, and held against the stored text. */
#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/replay.h"
#include "cli/report/dossier.h"
#include "cli/report/text.h"
#include "cli/store/rerun.h"
#include "tactics/vacuity.h"

#include <string.h>

enum { SECONDS_TO_EXPLAIN = 2 };

typedef struct {
    Dossier *dossier;
    Folder *folder;
    const char *path;
    Audit audit;
    const char *name; /* of its goal */
} Exhibit;

/* The reading that a transcript fits or, with a `fault`, the latest that it should have fitted. */
typedef struct {
    Reading *reading; /* NULL if no run had such a goal */
    const StoredRun *run;
    char *fault;
} Fit;

static bool is_of_suite(const Exhibit *exhibit)
{
    return json_has_text(exhibit->folder->of_suite, exhibit->name);
}

static bool concerns(const Exhibit *exhibit, const Reading *reading)
{
    switch (reading->options.command) {
    case COMMAND_PARTITION:
        return is_partition_claim(exhibit->name) && reading_works_on(reading, exhibit->name);
    case COMMAND_TESTGEN:
        return is_of_suite(exhibit);
    case COMMAND_PROVE:
        return project_find_goal(&reading->project, exhibit->name) != NULL;
    case COMMAND_PRE:
        return comparison_has_goal(&reading->comparison, exhibit->name) &&
               (reading->options.expect || reading_works_on(reading, exhibit->name));
    default:
        return false;
    }
}

static Fit find_fit(const Exhibit *exhibit)
{
    Fit fit = {0};
    const GPtrArray *runs = exhibit->folder->runs;
    for (guint i = 0; i < runs->len; i++) {
        Reading *reading = dossier_reading(exhibit->dossier, exhibit->folder, runs->pdata[i]);
        if (!reading || reading == fit.reading || !concerns(exhibit, reading)) {
            continue;
        }
        g_autofree char *fault =
            comparison_mismatch(&reading->comparison, exhibit->path, exhibit->audit);
        if (!fault) {
            g_free(fit.fault);
            return (Fit){reading, runs->pdata[i], NULL};
        }
        fit = fit.reading ? fit : (Fit){reading, runs->pdata[i], g_steal_pointer(&fault)};
    }
    return fit;
}

static json_t *witness_of(Audit audit)
{
    const Verdict *verdict = audit.transcript->verdict;
    Names names = audit.transcript->variables;
    const Fixings *fixings = model_fixings(verdict->falsifying.model);
    json_t *witness = json_object();
    for (size_t i = 0; i < fixings->constants.count; i++) {
        json_auto_t *constant = json_of_term(audit.kernel, fixings->constants.items[i]);
        json_object_set_new(witness, json_string_value(constant),
                            json_of_term(audit.kernel, fixings->values.items[i]));
    }
    for (size_t i = 0; i < MIN(verdict->witness.count, names.count); i++) {
        json_object_set_new(witness, names.items[i],
                            json_of_term(audit.kernel, verdict->witness.items[i]));
    }
    return witness;
}

/* Evidence for a test class, a target or a judged run, rather than something that was asked. */
static bool is_support(const Exhibit *exhibit)
{
    return !g_str_has_suffix(exhibit->name, "/complete") &&
           !g_str_has_suffix(exhibit->name, "/covered") &&
           (is_partition_claim(exhibit->name) || is_oracle_claim(exhibit->name) ||
            is_of_suite(exhibit));
}

/* An entry in the transcript's own terms, for what is no goal of a project. */
static json_t *entry_as_stated(const Exhibit *exhibit, Reading *reading)
{
    Audit audit = exhibit->audit;
    const Verdict *verdict = audit.transcript->verdict;
    Testimony testimony = replay_testimony(audit.transcript);
    json_t *entry =
        json_pack("{so ss so so so so* sb sb}", "name", json_of_text(exhibit->name), "verdict",
                  verdict_name(testimony.verdict), "trusts", json_of_names(verdict->trusts),
                  "assumes", json_of_axioms(verdict->assumes), "statement",
                  text_abridged(print_term(audit.kernel, verdict->goal, MARKUP_UNICODE)), "witness",
                  verdict->kind == VERDICT_PROVED ? NULL : witness_of(audit), "denied",
                  testimony.denied, "support", is_support(exhibit));
    if (!reading) {
        json_object_set_new(entry, "uncompared", json_true());
        return entry;
    }
    g_autofree char *stem = g_strndup(exhibit->name, strcspn(exhibit->name, "./"));
    const Operation *operation =
        machines_find(reading->project.machines, kernel_name(reading->project.kernel, stem));
    if (operation) {
        json_object_update_new(entry,
                               json_pack("{so si}", "file", json_of_text(operation->place.file),
                                         "line", operation->place.line));
    }
    return entry;
}

static void witness(const Exhibit *exhibit, const Result *result)
{
    g_hash_table_insert(exhibit->folder->witnessed, (void *)json_text(result->entry, "name"),
                        (void *)result);
}

static void add_entry(const Exhibit *exhibit, json_t *entry, const Reading *reading,
                      const Conjecture *goal)
{
    json_object_set_new(entry, "transcript", json_of_text(exhibit->path));
    Subject *subject = dossier_subject(exhibit->dossier, exhibit->folder, reading);
    witness(exhibit, subject_add(subject, entry, reading, goal));
}

/* Adds and gives the entry for a transcript that shows nothing. */
static json_t *refuse(const Exhibit *exhibit, const Reading *reading, const char *standing,
                      const char *reason)
{
    json_t *entry = json_pack("{so ss so}", "name", json_of_text(exhibit->name), "verdict",
                              standing, "reason", json_of_text(reason));
    const Conjecture *goal = reading ? project_find_goal(&reading->project, exhibit->name) : NULL;
    if (goal) {
        json_object_update_new(entry, json_pack("{so si}", "file", json_of_text(goal->place.file),
                                                "line", goal->place.line));
    }
    add_entry(exhibit, entry, reading, goal);
    return entry;
}

static void admit(const Exhibit *exhibit, Reading *reading)
{
    Dossier *dossier = exhibit->dossier;
    Audit audit = exhibit->audit;
    const Conjecture *goal = reading ? project_find_goal(&reading->project, exhibit->name) : NULL;
    json_t *entry =
        goal ? entry_of_replay(&reading->project, dossier->library, goal, audit, SECONDS_TO_EXPLAIN)
             : entry_as_stated(exhibit, reading);
    if (!entry) {
        refuse(exhibit, reading, RESULT_REJECTED,
               "its counterexample uses a definition that has changed");
        return;
    }
    if (!goal && is_oracle_claim(exhibit->name)) {
        /* The transcript of a run that fails is a proof too. */
        dossier_notice(dossier, STATUS_UNDECIDED,
                       "%s: the oracle's transcripts replay, but a report does not tell which runs "
                       "passed",
                       exhibit->folder->path);
    }
    const Result *twin = goal ? subject_find(reading->subject, goal, entry) : NULL;
    if (twin) {
        witness(exhibit, twin);
        json_decref(entry);
        return;
    }
    const Verdict *contradiction = replay_testimony(audit.transcript).denied
                                       ? NULL
                                       : vacuity_in_steps(audit.kernel, audit.transcript->verdict);
    if (contradiction) {
        json_object_set_new(entry, "contradiction", json_of_axioms(contradiction->assumes));
    }
    json_object_del(entry, "ms");
    json_object_del(entry, "by");
    json_object_set_new(entry, "proof", bundler_add(dossier->bundler, audit));
    add_entry(exhibit, entry, reading, goal);
}

/* A transcript that does not replay has only its file's name to tell its goal by. */
static void reject_damaged(Exhibit *exhibit)
{
    g_autofree char *stem = g_path_get_basename(exhibit->path);
    *strrchr(stem, '.') = '\0';
    exhibit->name = stem;
    const StoredRun *run = folder_latest(exhibit->folder, COMMAND_PROVE);
    const Reading *reading = run ? dossier_reading(exhibit->dossier, exhibit->folder, run) : NULL;
    g_autofree char *obligation = g_strdelimit(g_strdup(stem), ".", '/');
    if (reading && project_find_goal(&reading->project, obligation)) {
        exhibit->name = obligation;
    }
    Audit audit = exhibit->audit;
    g_autofree char *reason = audit.line > 0
                                  ? g_strdup_printf("line %zu: %s", audit.line, audit.reason)
                                  : g_strdup(audit.reason);
    refuse(exhibit, reading, RESULT_REJECTED, reason);
}

static void judge(Exhibit *exhibit)
{
    if (exhibit->audit.reason) {
        reject_damaged(exhibit);
        return;
    }
    exhibit->name = replay_testimony(exhibit->audit.transcript).goal;
    Fit fit = find_fit(exhibit);
    if (fit.fault && folder_is_stale(exhibit->dossier, exhibit->folder, fit.run)) {
        json_t *entry =
            refuse(exhibit, fit.reading, RESULT_MISSING, "its transcript is of an earlier text");
        json_object_set_new(entry, "support", is_support(exhibit) ? json_true() : NULL);
    } else if (fit.fault) {
        refuse(exhibit, fit.reading, RESULT_REJECTED, fit.fault);
    } else {
        admit(exhibit, fit.reading);
    }
    g_free(fit.fault);
}

void dossier_replay(Dossier *dossier)
{
    Auditor *auditor = auditor_new();
    size_t done = 0;
    for (guint i = 0; i < dossier->folders->len; i++) {
        Folder *folder = dossier->folders->pdata[i];
        for (size_t j = 0; j < folder->transcripts.count; j++) {
            progress_show(done++, dossier->transcripts, "transcripts");
            const char *path = folder->transcripts.items[j];
            Exhibit exhibit = {dossier, folder, path, .audit = replay_file(auditor, path, false)};
            judge(&exhibit);
            kernel_free(exhibit.audit.kernel);
        }
    }
    progress_erase();
    auditor_free(auditor);
}
