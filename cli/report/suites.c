/* The test suite of a folder. Its tests have no transcripts, and are shown as they were recorded.
 * That targets are complete, or that one is unreachable, stands only if the proofs have replayed.
 */
#include "cli/output/json.h"
#include "cli/report/dossier.h"
#include "cli/store/archive.h"
#include "cli/testgen/result.h"

/* Gives whether the target is reached or proved unreachable. */
static bool settle_target(const Folder *folder, const Reading *reading, json_t *target)
{
    const json_t *proofs = json_object_get(target, "proofs");
    json_t *evidence = json_array();
    g_autofree char *emptiness = g_strconcat(json_text(target, "name"), "/unreachable", NULL);
    bool is_proved = emptiness && json_says(json_array_get(proofs, 0), "name", emptiness);
    for (size_t i = 0; i < json_array_size(proofs); i++) {
        const char *name = json_text(json_array_get(proofs, i), "name");
        is_proved &= folder_cite(folder, reading, name, evidence) != NULL;
    }
    json_object_set_new(target, "evidence", evidence);
    json_object_del(target, "proofs");
    TargetStatus status = target_status(target);
    if (status == TARGET_REACHED || (status == TARGET_UNREACHABLE && is_proved)) {
        return true;
    }
    json_object_set_new(target, "status", json_string("unknown"));
    return false;
}

static void settle_requirement(const json_t *targets, json_t *requirement)
{
    size_t counts[TARGET_STATUSES] = {0};
    size_t index = 0;
    const json_t *place = NULL;
    json_array_foreach (json_object_get(requirement, "targets"), index, place) {
        counts[target_status(json_array_get(targets, (size_t)json_integer_value(place)))]++;
    }
    json_object_set_new(requirement, "status", json_string(requirement_status(counts)));
}

bool dossier_add_suite(Dossier *dossier, const Folder *folder)
{
    json_auto_t *suite = NULL;
    bool is_known =
        folder_load(dossier, folder, COMMAND_TESTGEN, "suite.json", SUITE_VERSION, &suite);
    if (!is_known || !suite) {
        return is_known;
    }
    if (json_length(suite, "operations") == 0 ||
        !json_is_array(json_object_get(suite, "targets"))) {
        dossier_notice(dossier, STATUS_UNDECIDED, "%s: the suite lacks its operations or targets",
                       folder->path);
    }
    const StoredRun *run = folder_latest(folder, COMMAND_TESTGEN);
    const Reading *reading = run ? dossier_reading(dossier, folder, run) : NULL;
    json_t *evidence = json_array();
    size_t index = 0;
    json_t *item = NULL;
    json_array_foreach (json_object_get(suite, "operations"), index, item) {
        const char *name = json_text(json_object_get(item, "complete"), "name");
        if (!folder_cite(folder, reading, name, evidence)) {
            dossier_notice(dossier, STATUS_UNDECIDED,
                           "%s: the targets of an operation are not proved complete", folder->path);
        }
    }
    json_array_foreach (json_object_get(suite, "targets"), index, item) {
        if (!settle_target(folder, reading, item)) {
            dossier_notice(dossier, STATUS_UNDECIDED,
                           "%s: a target is neither reached nor proved unreachable", folder->path);
        }
    }
    json_array_foreach (json_object_get(suite, "requirements"), index, item) {
        settle_requirement(json_object_get(suite, "targets"), item);
    }
    json_object_del(suite, "operations");
    json_object_del(suite, "transcripts");
    json_object_update_new(suite, json_pack("{so so ss? sb}", "evidence", evidence, "folder",
                                            json_of_text(folder->path), "start",
                                            run ? run->options.start : NULL, "stale",
                                            folder_is_stale(dossier, folder, run)));
    json_array_append(dossier->suites, suite);
    return true;
}
