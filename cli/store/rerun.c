#include "cli/store/rerun.h"

#include "analyses/restatement.h"
#include "analyses/staleness.h"
#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/project/bounds.h"
#include "cli/project/goals.h"
#include "cli/replay.h"
#include "cli/results/entry.h"
#include "cli/results/tally.h"
#include "cli/results/witness.h"

#include <string.h>

enum { BYTES_FOR_A_VERDICT = 1 << 30 };

struct Rerun {
    Project *project;
    Archive *archive;
    Library *library;
    const Options *options;
    Auditor *auditor;
    json_t *earlier;   /* the stored entries, by name */
    char *reason;      /* the latest */
    GHashTable *sound; /* the Conjectures whose stored proofs cite nothing that has changed */

    /* Once the run is over: the stored obligations that its flags leave out. */
    GArray *obligations;
    GHashTable *unasked; /* the same, by name */
};

static json_t *index_entries(const json_t *entries)
{
    json_t *named = json_object();
    size_t index = 0;
    json_t *entry = NULL;
    json_array_foreach (entries, index, entry) {
        json_object_set(named, json_text(entry, "name"), entry);
    }
    return named;
}

Rerun *rerun_new(Project *project, Archive *archive, Library *library, const Options *options)
{
    Rerun *rerun = g_new(Rerun, 1);
    *rerun = (Rerun){project,
                     archive,
                     library,
                     options,
                     .auditor = auditor_new(),
                     .sound = g_hash_table_new(NULL, NULL),
                     .obligations = g_array_new(FALSE, FALSE, sizeof(Conjecture)),
                     .unasked = g_hash_table_new(g_str_hash, g_str_equal),
                     .earlier = index_entries(archive_results(archive))};
    return rerun;
}

void rerun_free(Rerun *rerun)
{
    auditor_free(rerun->auditor);
    json_decref(rerun->earlier);
    g_free(rerun->reason);
    g_hash_table_unref(rerun->sound);
    g_array_unref(rerun->obligations);
    g_hash_table_unref(rerun->unasked);
    g_free(rerun);
}

const json_t *rerun_stored_entry(const Rerun *rerun, const Conjecture *goal)
{
    return rerun ? json_object_get(rerun->earlier, goal->name) : NULL;
}

/* NULL for a goal that only other flags can state, such as those of a refinement. */
static const Conjecture *find_goal(const Rerun *rerun, const char *name)
{
    const Conjecture *goal = project_find_goal(rerun->project, name);
    return goal ? goal : g_hash_table_lookup(rerun->unasked, name);
}

static const char *first_fallen(const Rerun *rerun, Lemmas cites);

/* A goal is taken to be sound while its citations are followed, so that a circle ends. */
static bool has_sound_proof(const Rerun *rerun, const Conjecture *goal)
{
    if (!g_hash_table_add(rerun->sound, (void *)goal)) {
        return true;
    }
    g_autofree char *path = archive_find_goal(rerun->archive, goal->name);
    Audit audit = path ? replay_file(rerun->auditor, path, false) : (Audit){0};
    bool is_sound = audit.transcript && !first_fallen(rerun, audit.transcript->verdict->cites);
    kernel_free(audit.kernel);
    if (!is_sound) {
        g_hash_table_remove(rerun->sound, goal);
    }
    return is_sound;
}

/* A lemma that has changed, or that rests on one that has, is about to lose the transcript on which
 * the citation rests. */
static bool still_stands(const Rerun *rerun, const Lemma *lemma)
{
    const char *cited = archive_cited_goal(rerun->archive, lemma->name);
    const Conjecture *goal =
        cited ? find_goal(rerun, cited) : g_hash_table_lookup(rerun->unasked, lemma->name);
    if (goal) {
        return terms_correspond(lemma->formula, goal->formula) &&
               (archive_has_lemma(rerun->archive, lemma->name) || has_sound_proof(rerun, goal));
    }
    Kernel *scratch = kernel_child(rerun->project->kernel, BYTES_FOR_A_VERDICT);
    const Theorem *law = library_law(rerun->library, scratch, lemma->name);
    bool stands = law ? terms_correspond(lemma->formula, theorem_formula(law))
                      : archive_has_lemma(rerun->archive, lemma->name);
    kernel_free(scratch);
    return stands;
}

/* The name of the first lemma that no longer stands, or NULL. */
static const char *first_fallen(const Rerun *rerun, Lemmas cites)
{
    for (size_t i = 0; i < cites.count; i++) {
        if (!still_stands(rerun, cites.items[i])) {
            return cites.items[i]->name;
        }
    }
    return NULL;
}

/* Why the transcript is of no use, for g_free; or NULL. `goal` is NULL if this run has no such. */
static char *find_fault(const Rerun *rerun, Audit audit, const char *name, const Conjecture *goal,
                        AxiomFilter *is_ignored)
{
    if (audit.reason) {
        return audit.line > 0 ? g_strdup_printf("its transcript is damaged at line %zu: %s",
                                                audit.line, audit.reason)
                              : g_strdup(audit.reason);
    }
    Testimony testimony = replay_testimony(audit.transcript);
    if (strcmp(testimony.goal, name) != 0 || (goal && goal->denied != testimony.denied)) {
        return g_strdup_printf("its file holds the transcript of %s", audit.transcript->name);
    }
    const Verdict *verdict = audit.transcript->verdict;
    char *reason = staleness(audit.kernel, verdict, rerun->project->kernel,
                             goal ? goal->formula : NULL, is_ignored);
    const char *fallen = !reason && goal ? first_fallen(rerun, verdict->cites) : NULL;
    return fallen ? g_strdup_printf("it cites %s, which has changed or gone", fallen) : reason;
}

/* A transcript does not say who found it, and nothing rests on that. */
static const char *finder_of(const Rerun *rerun, const Conjecture *goal)
{
    const char *by = json_text(json_object_get(rerun->earlier, goal->name), "by");
    return by ? by : "replay";
}

static bool is_hidden(const Rerun *rerun, const Conjecture *goal, Lemmas cites)
{
    for (size_t i = 0; i < cites.count; i++) {
        if (strcmp(cites.items[i]->name, goal->name) == 0) {
            return false;
        }
    }
    return archive_has_lemma(rerun->archive, goal->name);
}

static Recall recall_from(const Rerun *rerun, Audit audit, const Conjecture *goal)
{
    Kernel *kernel = kernel_child(rerun->project->kernel, BYTES_FOR_A_VERDICT);
    Attempt attempt = restate(kernel, goal, audit.kernel, audit.transcript->verdict);
    if (!attempt.verdict) {
        kernel_free(kernel);
        return (Recall){.outdated = "its counterexample uses a definition that has changed"};
    }
    attempt.by = finder_of(rerun, goal);
    return (Recall){kernel, attempt,
                    .is_hidden = is_hidden(rerun, goal, audit.transcript->verdict->cites)};
}

Recall rerun_recall(Rerun *rerun, const Conjecture *goal)
{
    g_autofree char *path = rerun ? archive_find_goal(rerun->archive, goal->name) : NULL;
    if (!path) {
        return (Recall){0};
    }
    if (json_object_get(rerun_stored_entry(rerun, goal), "contradiction")) {
        return (Recall){.outdated = "a replay would not show whether the axioms still contradict"};
    }
    Audit audit = replay_file(rerun->auditor, path, rerun->options->kernel_only);
    g_free(rerun->reason);
    rerun->reason = find_fault(rerun, audit, goal->name, goal, NULL);
    Recall recall =
        rerun->reason ? (Recall){.outdated = rerun->reason} : recall_from(rerun, audit, goal);
    kernel_free(audit.kernel);
    return recall;
}

void recall_mark(Recall recall, json_t *entry)
{
    if (recall.attempt.verdict) {
        json_object_set_new(entry, "replayed", json_true());
    } else if (recall.outdated) {
        json_object_set_new(entry, "outdated", json_of_text(recall.outdated));
    }
}

bool rerun_remember(Rerun *rerun, const json_t *entry)
{
    const char *goal = json_text(entry, "name");
    if (!json_object_get(entry, "contradiction")) {
        json_object_del(json_object_get(rerun->earlier, goal), "contradiction");
        return true;
    }
    json_object_set_new(rerun->earlier, goal, json_deep_copy(entry));
    json_auto_t *entries = json_array();
    const char *name = NULL;
    json_t *earlier = NULL;
    json_object_foreach (rerun->earlier, name, earlier) {
        json_array_append(entries, earlier);
    }
    return archive_store_results(rerun->archive, entries);
}

/* The goals outside the run. */

typedef struct {
    Rerun *rerun;
    json_t *standing;  /* the entries to store, by name */
    GHashTable *files; /* the paths of the specification's */
} Sweep;

/* Several specifications may share a folder. */
static bool is_ours(const Sweep *sweep, const json_t *entry)
{
    g_autofree char *path = g_canonicalize_filename(json_text(entry, "file"), NULL);
    return g_hash_table_contains(sweep->files, path);
}

/* The kind of routine obligation that has such a name, or none. */
static GoalKinds kind_of(const char *name)
{
    const char *slash = strrchr(name, '/');
    GoalKinds kinds = 0;
    return slash && goals_kind(slash + 1, &kinds) ? kinds : 0;
}

/* States the stored goals that are routine obligations, so that their transcripts can be judged. */
static void state_unasked(const Sweep *sweep)
{
    Rerun *rerun = sweep->rerun;
    GArray *goals = rerun->obligations;
    GoalKinds kinds = 0;
    const char *name = NULL;
    const json_t *entry = NULL;
    json_object_foreach (rerun->earlier, name, entry) {
        if (!find_goal(sweep->rerun, name) && is_ours(sweep, entry)) {
            kinds |= kind_of(name);
        }
    }
    if (kinds != 0 && goals_generate(rerun->project, kinds, goals)) {
        for (guint i = 0; i < goals->len; i++) {
            Conjecture *goal = &g_array_index(goals, Conjecture, i);
            g_hash_table_insert(rerun->unasked, (void *)goal->name, goal);
        }
    }
}

static bool discard(const Sweep *sweep, const char *name, const char *reason)
{
    caution("%s is outdated, and its result is removed: %s", name, reason);
    return archive_store_goal(sweep->rerun->archive, name, NULL);
}

json_t *entry_of_replay(const Project *project, Library *library, const Conjecture *goal,
                        Audit audit, double seconds)
{
    Kernel *kernel = kernel_child(project->kernel, BYTES_FOR_A_VERDICT);
    Attempt attempt = restate(kernel, goal, audit.kernel, audit.transcript->verdict);
    json_t *entry = attempt.verdict ? entry_new(kernel, goal, attempt, 0) : NULL;
    if (entry) {
        Budget budget = budget_for_seconds(seconds);
        Prover prover = {
            .kernel = kernel,
            .specification = project->specification,
            .conjecture = goal,
            .library = library,
            .budget = &budget,
        };
        Explanation explanation = explanation_of(&prover, script_default(project->script), attempt);
        witness_explain(entry, kernel, &explanation);
    }
    kernel_free(kernel);
    return entry;
}

/* The stored entry may be older than the transcript, if a run was interrupted, or may have been
 * edited. So it keeps only what a transcript does not tell. */
static json_t *renew_entry(const Rerun *rerun, Audit audit, const Conjecture *goal)
{
    json_t *entry =
        entry_of_replay(rerun->project, rerun->library, goal, audit, rerun->options->timeout);
    if (!entry) {
        return NULL;
    }
    const json_t *earlier = json_object_get(rerun->earlier, goal->name);
    json_object_set_new(entry, "by", json_of_text(finder_of(rerun, goal)));
    json_object_set_new(entry, "ms", json_real(json_number_value(json_object_get(earlier, "ms"))));
    json_object_set(entry, "expected", json_object_get(earlier, "expected"));
    json_object_set(entry, "contradiction", json_object_get(earlier, "contradiction"));
    return entry;
}

/* The stored entry, if it agrees with a transcript that this run cannot hold against its goal. */
static json_t *unchecked_entry(const Rerun *rerun, Audit audit)
{
    Testimony testimony = replay_testimony(audit.transcript);
    json_t *earlier = json_object_get(rerun->earlier, testimony.goal);
    if (g_strcmp0(json_text(earlier, "verdict"), verdict_name(testimony.verdict)) != 0) {
        return NULL;
    }
    json_t *entry = json_copy(earlier);
    json_object_set_new(entry, "unchecked", json_true());
    return entry;
}

/* Other bounds do not make a result wrong, as its entry names those that it rests on. */
static bool sweep_transcript(const Sweep *sweep, const char *name, const char *path)
{
    Rerun *rerun = sweep->rerun;
    const Conjecture *goal = find_goal(sweep->rerun, name);
    Audit audit = replay_file(rerun->auditor, path, false);
    g_autofree char *misfit = find_fault(rerun, audit, name, goal, NULL);
    g_autofree char *fault = misfit ? find_fault(rerun, audit, name, goal, bounds_include) : NULL;
    if (!fault && !json_object_get(sweep->standing, name)) {
        json_object_set_new(sweep->standing, name,
                            goal && !misfit ? renew_entry(rerun, audit, goal)
                                            : unchecked_entry(rerun, audit));
    }
    kernel_free(audit.kernel);
    return !fault || discard(sweep, name, fault);
}

/* Of a goal that the sweep cannot state: other flags may yet make an obligation of a schema. */
static bool is_gone(const Sweep *sweep, const char *name)
{
    g_autofree char *subject = g_strndup(name, strcspn(name, "/"));
    return !strchr(name, '/') || goal_kinds_have(kind_of(name), GOAL_DOMAIN) ||
           !specification_find_schema(sweep->rerun->project->specification, subject);
}

static bool sweep_goal(const Sweep *sweep, const char *name)
{
    const json_t *current = json_object_get(sweep->standing, name);
    if (current && entry_standing(current) != STANDING_UNKNOWN) {
        return true;
    }
    json_t *earlier = json_object_get(sweep->rerun->earlier, name);
    if (!current && !find_goal(sweep->rerun, name)) {
        if (!is_ours(sweep, earlier)) {
            json_object_set_new(earlier, "unchecked", json_true());
            json_object_set(sweep->standing, name, earlier);
            return true;
        }
        if (is_gone(sweep, name)) {
            return discard(sweep, name, "the specification no longer has this goal");
        }
    }
    g_autofree char *path = archive_find_goal(sweep->rerun->archive, name);
    if (path) {
        return sweep_transcript(sweep, name, path);
    }
    if (!current && earlier && entry_standing(earlier) == STANDING_UNKNOWN) {
        json_object_set(sweep->standing, name, earlier);
    }
    return true;
}

/* The project's goals in their order, and then the others that the folder or the run has. */
static json_t *names_in_order(const Rerun *rerun, json_t *current)
{
    json_t *names = json_object();
    for (guint i = 0; i < rerun->project->goals->len; i++) {
        json_object_set_new(names, g_array_index(rerun->project->goals, Conjecture, i).name,
                            json_null());
    }
    json_object_update(names, rerun->earlier);
    json_object_update(names, current);
    return names;
}

static GHashTable *files_of(const Rerun *rerun)
{
    GHashTable *files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < rerun->options->paths.count; i++) {
        g_hash_table_add(files, g_canonicalize_filename(rerun->options->paths.items[i], NULL));
    }
    for (guint i = 0; i < rerun->project->goals->len; i++) {
        const char *file = g_array_index(rerun->project->goals, Conjecture, i).place.file;
        if (file) {
            g_hash_table_add(files, g_canonicalize_filename(file, NULL));
        }
    }
    return files;
}

/* A proof from --invariant keeps its transcript, even while that is not proved inductive. */
static void heed_invariant(const Sweep *sweep)
{
    const GArray *goals = sweep->rerun->project->goals;
    Tally tally = {0};
    for (guint i = 0; i < goals->len; i++) {
        const Conjecture *goal = &g_array_index(goals, Conjecture, i);
        json_t *entry = json_object_get(sweep->standing, goal->name);
        tally_heed(&tally, goal, json_object_get(entry, "unchecked") ? NULL : entry);
    }
}

static void heed_inconsistency(const json_t *results)
{
    bool inconsistent = false;
    size_t index = 0;
    json_t *entry = NULL;
    json_array_foreach (results, index, entry) {
        inconsistent |= strcmp(json_text(entry, "name"), "axioms/consistent") == 0 &&
                        entry_standing(entry) == STANDING_REFUTED &&
                        !json_object_get(entry, "unchecked");
    }
    json_array_foreach (results, index, entry) {
        if (inconsistent && entry_standing(entry) == STANDING_PROVED) {
            tally_withhold_proof(entry);
        }
    }
}

/* A vacuous proof loses its transcript, so that no audit counts it and no run borrows it. Only
 * `found`, the contradictions of this run, are certain to hold of the axioms as they now are. */
static bool heed_contradictions(const Rerun *rerun, const json_t *results, const json_t *found)
{
    json_auto_t *all = json_deep_copy(found);
    size_t index = 0;
    const json_t *entry = NULL;
    json_array_foreach (results, index, entry) {
        tally_note_contradiction(all, entry);
    }
    json_decref(tally_withhold_vacuous(results, all));
    json_array_foreach (results, index, entry) {
        const char *name = json_text(entry, "name");
        if (entry_standing(entry) == STANDING_UNKNOWN && find_goal(rerun, name) &&
            json_has(found, json_object_get(entry, "contradiction")) &&
            !archive_store_goal(rerun->archive, name, NULL)) {
            return false;
        }
    }
    return true;
}

bool rerun_conclude(Rerun *rerun, const json_t *entries, const json_t *contradictions)
{
    json_auto_t *standing = index_entries(entries);
    json_auto_t *names = names_in_order(rerun, standing);
    json_auto_t *results = json_array();
    g_autoptr(GHashTable) files = files_of(rerun);
    Sweep sweep = {rerun, standing, files};
    state_unasked(&sweep);
    for (void *at = json_object_iter(names); at; at = json_object_iter_next(names, at)) {
        const char *name = json_object_iter_key(at);
        if (!sweep_goal(&sweep, name)) {
            return false;
        }
        json_t *entry = json_object_get(standing, name);
        if (entry) {
            json_array_append(results, entry);
        }
    }
    heed_invariant(&sweep);
    heed_inconsistency(results);
    return heed_contradictions(rerun, results, contradictions) &&
           archive_store_results(rerun->archive, results);
}
