/* The partitions of a folder. Their trees are grown again from the stored text, and each class has
 * the status and the data that transcripts show. */
#include "cli/batch/decide.h"
#include "cli/output/json.h"
#include "cli/partition/result.h"
#include "cli/report/dossier.h"
#include "cli/results/entry.h"
#include "cli/store/archive.h"

#include <string.h>

/* The reading of the latest run that divided the operation, or NULL. */
static Reading *reading_for(Dossier *dossier, const Folder *folder, const char *operation)
{
    for (guint i = 0; i < folder->runs->len; i++) {
        const StoredRun *run = folder->runs->pdata[i];
        Reading *reading = run->options.command == COMMAND_PARTITION
                               ? dossier_reading(dossier, folder, run)
                               : NULL;
        Names asked = run->options.operations;
        bool is_asked = asked.count == 0;
        for (size_t j = 0; reading && j < asked.count; j++) {
            g_autofree char *word = fragment_word(reading->project.specification, asked.items[j]);
            is_asked |= g_strcmp0(word, operation) == 0 || g_str_equal(asked.items[j], operation);
        }
        if (reading && is_asked) {
            return reading;
        }
    }
    return NULL;
}

static json_t *classes_of(const Plan *plan)
{
    Kernel *kernel = kernel_child(plan->kernel, BYTES_FOR_A_GOAL);
    json_t *classes = json_array();
    for (size_t i = 0; i < plan->partition->leaves.count; i++) {
        json_array_append_new(classes,
                              class_new(kernel, plan->operation, plan->partition->leaves.items[i]));
    }
    kernel_free(kernel);
    return classes;
}

/* Adds the result for SUBJECT/ENDING to the owner's "evidence", and gives it if it is a proof. */
static const json_t *cite(const Folder *folder, json_t *owner, const char *ending)
{
    g_autofree char *name = g_strconcat(json_text(owner, "name"), "/", ending, NULL);
    const json_t *entry = json_object_get(folder->witnessed, name);
    json_array_append(json_object_get(owner, "evidence"), json_object_get(entry, "id"));
    return entry && entry_standing(entry) == STANDING_PROVED ? entry : NULL;
}

/* `stored` is what partitions.json says of the class, or NULL. */
static void settle_class(const Folder *folder, json_t *class, const json_t *stored)
{
    json_t *data = json_array();
    json_object_update_new(class, json_pack("{so s[] s[]}", "data", data, "evidence", "rows"));
    json_object_del(class, "goals");
    for (size_t i = 0;; i++) {
        g_autofree char *ending = g_strdup_printf("row%zu", i + 1);
        const json_t *row = cite(folder, class, ending);
        if (!row) {
            break;
        }
        json_array_append(data, json_object_get(row, "witness"));
        json_array_append(json_object_get(class, "rows"),
                          json_array_get(json_object_get(stored, "rows"), i));
    }
    bool is_empty = cite(folder, class, "empty");
    bool is_excluded = cite(folder, class, "excluded");
    cite(folder, class, "outside");
    Fate fate = g_strcmp0(json_text(class, "role"), "untested") == 0 ? FATE_UNTESTED : FATE_UNKNOWN;
    if (is_empty || is_excluded) {
        fate = is_empty ? FATE_INFEASIBLE : FATE_EXCLUDED;
    }
    class_set_fate(class, json_array_size(data) > 0 ? FATE_FEASIBLE : fate);
}

static const json_t *stored_class(const json_t *stored, size_t index, const json_t *class)
{
    const json_t *namesake = json_array_get(json_object_get(stored, "classes"), index);
    return g_strcmp0(json_text(namesake, "name"), json_text(class, "name")) == 0 ? namesake : NULL;
}

static void add_partition(Dossier *dossier, const Folder *folder, json_t *stored)
{
    static const char *const recorded[] = {"name", "given", "results", "mutants", "scores"};
    const char *name = json_text(stored, "name");
    Reading *reading = reading_for(dossier, folder, name);
    const Plan *plan = reading ? claims_plan(reading->comparison.claims, name) : NULL;
    json_t *classes = plan ? classes_of(plan) : json_deep_copy(json_object_get(stored, "classes"));
    json_t *partition = json_pack("{so so* s[] sb}", "folder", json_of_text(folder->path),
                                  "classes", classes, "evidence", "uncompared", plan == NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(recorded); i++) {
        json_object_set(partition, recorded[i], json_object_get(stored, recorded[i]));
    }
    if (!cite(folder, partition, "complete")) {
        dossier_notice(dossier, STATUS_UNDECIDED, "the partition of %s is not proved complete",
                       name);
    }
    cite(folder, partition, "disjoint");
    size_t index = 0;
    json_t *class = NULL;
    json_array_foreach (classes, index, class) {
        if (json_text(class, "name")) {
            settle_class(folder, class, stored_class(stored, index, class));
        }
        if (class_fate(class) == FATE_UNKNOWN) {
            dossier_notice(dossier, STATUS_UNDECIDED,
                           "the partition of %s has a class with neither data nor a proof that it "
                           "is empty",
                           name);
        }
    }
    json_array_append_new(dossier->partitions, partition);
}

bool dossier_add_partitions(Dossier *dossier, const Folder *folder)
{
    json_auto_t *ledger = NULL;
    if (!folder_load(dossier, folder, "partitions.json", PARTITIONS_VERSION, &ledger)) {
        return false;
    }
    size_t index = 0;
    json_t *stored = NULL;
    json_array_foreach (json_object_get(ledger, "operations"), index, stored) {
        if (json_text(stored, "name")) {
            add_partition(dossier, folder, stored);
        }
    }
    return true;
}
