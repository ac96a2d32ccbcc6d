/* The goals that no transcript decides: those that a run left unknown, and those that it was asked
 * for and has no result of, with the shards that they belong to. */
#include "analyses/precondition.h"
#include "cli/output/json.h"
#include "cli/project/goals.h"
#include "cli/project/refine.h"
#include "cli/project/shard.h"
#include "cli/report/dossier.h"
#include "cli/results/entry.h"

/* The latest runs of several folders, which were asked for the same goals. */
typedef struct {
    Reading *reading;
    const StoredRun *run;
} Batch;

static json_t *entry_without_result(const char *name, Place place, const char *reason)
{
    return json_pack("{so so si ss ss}", "name", json_of_text(name), "file",
                     json_of_text(place.file), "line", place.line, "verdict", RESULT_MISSING,
                     "reason", reason);
}

/* Only what tells of the search is taken over, as none of that can make a goal hold. */
static json_t *entry_as_stored(const json_t *stored)
{
    static const char *const keys[] = {"name",    "file", "line",       "reason",
                                       "stalled", "open", "open_count", "contradiction"};
    json_t *entry = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        json_object_set(entry, keys[i], json_object_get(stored, keys[i]));
    }
    bool is_unknown = entry_standing(stored) == STANDING_UNKNOWN;
    json_object_set_new(entry, "verdict",
                        json_string(is_unknown ? standing_name(STANDING_UNKNOWN) : RESULT_MISSING));
    if (!is_unknown) {
        json_object_set_new(entry, "reason",
                            json_sprintf("results.json calls it %s, but no transcript shows that",
                                         json_text(stored, "verdict")));
    }
    return entry;
}

static void add_stored(Dossier *dossier, Folder *folder, const json_t *stored)
{
    const Reading *reading = NULL;
    const Conjecture *goal = NULL;
    for (guint i = 0; !goal && i < folder->runs->len; i++) {
        reading = dossier_reading(dossier, folder, folder->runs->pdata[i]);
        goal = reading ? project_find_goal(&reading->project, json_text(stored, "name")) : NULL;
    }
    Subject *subject = dossier_subject(dossier, folder, goal ? reading : NULL);
    json_t *contradiction = json_object_get(stored, "contradiction");
    if (json_is_array(contradiction)) {
        json_array_append(subject->contradictions, contradiction);
    }
    if (!g_hash_table_contains(folder->witnessed, json_text(stored, "name")) &&
        !(goal && subject_find(subject, goal, NULL))) {
        subject_add(subject, entry_as_stored(stored), reading, goal);
    }
}

static bool are_alike(Names left, Names right)
{
    bool are = left.count == right.count;
    for (size_t i = 0; are && i < left.count; i++) {
        are = g_str_equal(left.items[i], right.items[i]);
    }
    return are;
}

static bool choose_alike(const Options *left, const Options *right)
{
    return left->shard.count == right->shard.count && are_alike(left->goals, right->goals);
}

static bool is_of_batch(const StoredRun *run, const Batch *batch)
{
    return g_str_equal(run->identity, batch->run->identity) &&
           choose_alike(&run->options, &batch->run->options);
}

static void open_batch(Dossier *dossier, GArray *batches, const Folder *folder)
{
    const StoredRun *latest = folder_latest(folder, COMMAND_PROVE);
    Reading *reading = latest ? dossier_reading(dossier, folder, latest) : NULL;
    bool is_new = reading != NULL;
    for (guint i = 0; is_new && i < batches->len; i++) {
        is_new = !is_of_batch(latest, &g_array_index(batches, Batch, i));
    }
    if (is_new) {
        g_array_append_vals(batches, &(Batch){reading, latest}, 1);
    }
}

/* The numbers of the shards that have a record, which need not be their folder's latest. */
static GHashTable *shards_started(const Dossier *dossier, const Batch *batch)
{
    GHashTable *started = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < dossier->folders->len; i++) {
        const GPtrArray *runs = ((const Folder *)dossier->folders->pdata[i])->runs;
        for (guint j = 0; j < runs->len; j++) {
            const StoredRun *run = runs->pdata[j];
            if (is_of_batch(run, batch)) {
                g_hash_table_add(started, GUINT_TO_POINTER(run->options.shard.index));
            }
        }
    }
    return started;
}

/* A shard that left a goal without a result is taken out of `started`. */
static void add_missing(const Batch *batch, const GPtrArray *chosen, GHashTable *started)
{
    unsigned count = batch->run->options.shard.count;
    g_autofree unsigned *shards = shards_assign(chosen, MAX(count, 1));
    Subject *subject = batch->reading->subject;
    for (guint i = 0; i < chosen->len; i++) {
        const Conjecture *goal = chosen->pdata[i];
        if (subject_find(subject, goal, NULL)) {
            continue;
        }
        g_autofree char *reason =
            count > 0 ? g_strdup_printf("shard %u of %u has no result for it", shards[i], count)
                      : g_strdup("the run ended before it had a result");
        json_t *entry = entry_without_result(goal->name, goal->place, reason);
        if (count > 0) {
            json_object_set_new(entry, "shard", json_integer(shards[i]));
        }
        subject_add(subject, entry, batch->reading, goal);
        g_hash_table_remove(started, GUINT_TO_POINTER(shards[i]));
    }
}

static void close_batch(Dossier *dossier, const Batch *batch)
{
    const Project *project = &batch->reading->project;
    const Options *options = &batch->run->options;
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    g_autoptr(GHashTable) started = shards_started(dossier, batch);
    if (goals_choose(project, options->goals, chosen)) {
        add_missing(batch, chosen, started);
    }
    if (refine_status(project, STATUS_HOLDS) != STATUS_HOLDS) {
        dossier_notice(dossier, STATUS_UNDECIDED,
                       "the refinement under %s leaves an abstract operation with no pair",
                       options->refine);
    }
    if (options->shard.count > 0) {
        json_t *missing = json_array();
        for (unsigned shard = 1; shard <= options->shard.count; shard++) {
            if (!g_hash_table_contains(started, GUINT_TO_POINTER(shard))) {
                json_array_append_new(missing, json_integer(shard));
                dossier->status = status_worse(dossier->status, STATUS_UNDECIDED);
            }
        }
        json_array_append_new(dossier->batches,
                              json_pack("{so si so}", "files", json_of_names(options->paths),
                                        "count", (int)options->shard.count, "missing", missing));
    }
}

static bool is_asked_for(const Conjecture *goal, Names globs)
{
    bool is_asked = globs.count == 0;
    for (size_t i = 0; i < globs.count; i++) {
        is_asked |= g_pattern_match_simple(globs.items[i], goal->name);
    }
    return is_asked && !goal->inherited;
}

/* Whether a later run of the same files, with other flags, has put its own result under the name.
 */
static bool is_replaced(const Folder *folder, const StoredRun *run, const char *name)
{
    bool is_rerun = false;
    for (guint i = 0; folder->runs->pdata[i] != run; i++) {
        const Options *later = &((const StoredRun *)folder->runs->pdata[i])->options;
        is_rerun |=
            later->command == run->options.command && are_alike(later->paths, run->options.paths);
    }
    return is_rerun && (g_hash_table_contains(folder->witnessed, name) ||
                        json_object_get(folder->stored, name));
}

static void add_forgotten(const Folder *folder, const StoredRun *run, const Reading *reading)
{
    Names globs = run->options.expect ? reading->options.goals : run->options.goals;
    for (guint i = 0; i < reading->project.goals->len; i++) {
        const Conjecture *goal = &g_array_index(reading->project.goals, Conjecture, i);
        if (!is_asked_for(goal, globs) || subject_find(reading->subject, goal, NULL)) {
            continue;
        }
        if (is_replaced(folder, run, goal->name)) {
            g_hash_table_add(folder->replaced, (void *)run);
        } else {
            const char *reason = run->is_stale ? "it has not been decided since the text was edited"
                                               : "a run asked for it, and no result is stored";
            subject_add(reading->subject, entry_without_result(goal->name, goal->place, reason),
                        reading, goal);
        }
    }
}

static void add_uncalculated(const Reading *reading)
{
    for (guint i = 0; i < reading->operations->len; i++) {
        const Operation *operation = reading->operations->pdata[i];
        const char *name = precondition_goal_name(reading->project.kernel, operation);
        if (!g_hash_table_contains(reading->subject->named, name)) {
            subject_add(reading->subject,
                        entry_without_result(name, operation->place, "pre stored no result for it"),
                        reading, NULL);
        }
    }
}

/* What a run was asked stays asked, until another replaces it. A shard replaces those before it. */
static void account_for_runs(Dossier *dossier, const Folder *folder)
{
    bool has_later_shard = false;
    for (guint i = 0; i < folder->runs->len; i++) {
        const StoredRun *run = folder->runs->pdata[i];
        CommandKind command = run->options.command;
        if ((command == COMMAND_TESTGEN || command == COMMAND_EXPLORE) &&
            run != folder_latest(folder, command)) {
            g_hash_table_add(folder->replaced, (void *)run);
        }
        bool is_shard = run->options.shard.count > 0;
        bool has_goals =
            (command == COMMAND_PROVE || command == COMMAND_PRE) && !(is_shard && has_later_shard);
        has_later_shard |= is_shard;
        const Reading *reading = has_goals ? dossier_reading(dossier, folder, run) : NULL;
        if (reading && command == COMMAND_PRE && !run->options.expect) {
            add_uncalculated(reading);
        } else if (reading) {
            add_forgotten(folder, run, reading);
        }
    }
    if (folder->runs->len == 0) {
        dossier_notice(dossier, STATUS_UNDECIDED,
                       "%s has no record of its runs, so goals may be missing", folder->path);
    }
}

void dossier_add_undecided(Dossier *dossier)
{
    g_autoptr(GArray) batches = g_array_new(FALSE, FALSE, sizeof(Batch));
    for (guint i = 0; i < dossier->folders->len; i++) {
        Folder *folder = dossier->folders->pdata[i];
        const char *name = NULL;
        const json_t *stored = NULL;
        json_object_foreach (folder->stored, name, stored) {
            add_stored(dossier, folder, stored);
        }
        open_batch(dossier, batches, folder);
    }
    for (guint i = 0; i < batches->len; i++) {
        close_batch(dossier, &g_array_index(batches, Batch, i));
    }
    for (guint i = 0; i < dossier->folders->len; i++) {
        account_for_runs(dossier, dossier->folders->pdata[i]);
    }
}
