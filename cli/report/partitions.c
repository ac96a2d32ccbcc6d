/* The partitions of a folder. Their trees are grown again from the stored text, and each class has
 * the status and the data that transcripts show. */
#include "cli/batch/decide.h"
#include "cli/output/json.h"
#include "cli/partition/result.h"
#include "cli/report/dossier.h"
#include "cli/store/archive.h"

/* Where the evidence for one operation's partition is found. */
typedef struct {
    const Folder *folder;
    const Reading *reading; /* of the latest run that divided the operation, or NULL */
} Provenance;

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
static const json_t *cite(Provenance provenance, json_t *owner, const char *ending)
{
    g_autofree char *name = g_strconcat(json_text(owner, "name"), "/", ending, NULL);
    return folder_cite(provenance.folder, provenance.reading, name,
                       json_object_get(owner, "evidence"));
}

/* `stored` is what partitions.json says of the class, or NULL. */
static void settle_class(Provenance provenance, json_t *class, const json_t *stored)
{
    json_t *data = json_array();
    json_object_update_new(class, json_pack("{so s[] s[]}", "data", data, "evidence", "rows"));
    json_object_del(class, "goals");
    for (size_t i = 0;; i++) {
        g_autofree char *ending = g_strdup_printf("row%zu", i + 1);
        const json_t *row = cite(provenance, class, ending);
        if (!row) {
            break;
        }
        json_array_append(data, json_object_get(row, "witness"));
        json_array_append(json_object_get(class, "rows"),
                          json_array_get(json_object_get(stored, "rows"), i));
    }
    bool is_empty = cite(provenance, class, "empty");
    bool is_excluded = cite(provenance, class, "excluded");
    cite(provenance, class, "outside");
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

/* `stored` is what partitions.json says of the operation, or NULL. */
static void add_partition(Dossier *dossier, Provenance provenance, const char *name,
                          const json_t *stored)
{
    static const char *const recorded[] = {"given", "results", "mutants", "scores"};
    const Reading *reading = provenance.reading;
    const Plan *plan = reading ? claims_plan(reading->comparison.claims, name) : NULL;
    json_t *classes = plan ? classes_of(plan) : json_deep_copy(json_object_get(stored, "classes"));
    json_t *partition = json_pack("{so so so* s[] sb}", "name", json_of_text(name), "folder",
                                  json_of_text(provenance.folder->path), "classes", classes,
                                  "evidence", "uncompared", plan == NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(recorded); i++) {
        json_object_set(partition, recorded[i], json_object_get(stored, recorded[i]));
    }
    if (!cite(provenance, partition, "complete")) {
        dossier_notice(dossier, STATUS_UNDECIDED, "the partition of %s is not proved complete",
                       name);
    }
    cite(provenance, partition, "disjoint");
    size_t index = 0;
    json_t *class = NULL;
    json_array_foreach (classes, index, class) {
        if (json_text(class, "name")) {
            settle_class(provenance, class, stored_class(stored, index, class));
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

/* Adds the operations that no later run has divided, and puts their names in `done`. */
static void add_divided(Dossier *dossier, const Folder *folder, const StoredRun *run,
                        const json_t *stored, GHashTable *done)
{
    const Reading *reading = dossier_reading(dossier, folder, run);
    guint before = g_hash_table_size(done);
    for (guint i = 0; reading && i < reading->operations->len; i++) {
        const char *name = ((const Operation *)reading->operations->pdata[i])->name;
        if (g_hash_table_add(done, (void *)name)) {
            add_partition(dossier, (Provenance){folder, reading}, name,
                          json_object_get(stored, name));
        }
    }
    if (g_hash_table_size(done) == before) {
        g_hash_table_add(folder->replaced, (void *)run);
    }
}

bool dossier_add_partitions(Dossier *dossier, const Folder *folder)
{
    json_auto_t *ledger = NULL;
    if (!folder_load(dossier, folder, COMMAND_PARTITION, "partitions.json", PARTITIONS_VERSION,
                     &ledger)) {
        return false;
    }
    json_auto_t *stored = json_object();
    size_t index = 0;
    json_t *item = NULL;
    json_array_foreach (json_object_get(ledger, "operations"), index, item) {
        json_object_set(stored, json_text(item, "name"), item);
    }
    g_autoptr(GHashTable) done = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < folder->runs->len; i++) {
        const StoredRun *run = folder->runs->pdata[i];
        if (run->options.command == COMMAND_PARTITION) {
            add_divided(dossier, folder, run, stored, done);
        }
    }
    const char *name = NULL;
    json_object_foreach (stored, name, item) {
        if (!g_hash_table_contains(done, name)) {
            add_partition(dossier, (Provenance){folder, NULL}, name, item);
        }
    }
    return true;
}
