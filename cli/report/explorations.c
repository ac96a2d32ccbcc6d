/* The exploration of a folder. What it counted has no transcript, and is shown as it was recorded.
 * Each trace is put to the kernel again. */
#include "cli/explore/plan.h"
#include "cli/explore/result.h"
#include "cli/output/json.h"
#include "cli/report/dossier.h"
#include "cli/trace/trace.h"
#include "machine/terms.h"

/* What the finding says of the trace's last state, or NULL if that is no formula. */
static const Term *claim_of(Kernel *kernel, const Expedition *expedition, const json_t *finding)
{
    if (json_says(finding, "kind", finding_kinds[FINDING_REACHED])) {
        return expedition->target;
    }
    if (!json_says(finding, "kind", finding_kinds[FINDING_VIOLATED]) ||
        json_object_get(finding, "in")) {
        return NULL;
    }
    const Term *invariant = expedition->machine->state.predicate;
    return formula_negation(
        kernel, expedition->invariant
                    ? term_join(kernel, TERM_AND, TERMS(invariant, expedition->invariant))
                    : invariant);
}

/* `expedition` is NULL if the machine that was explored cannot be had. */
static void check_finding(Dossier *dossier, const Folder *folder, Reading *reading,
                          const Expedition *expedition, json_t *finding)
{
    Confirmation steps = CONFIRMATION_STUCK;
    Confirmation claim = CONFIRMATION_STUCK;
    Trace trace;
    if (expedition && json_is_object(json_object_get(finding, "initial"))) {
        Kernel *kernel = reading->project.kernel;
        Budget budget = budget_for_steps(UINT64_MAX);
        steps =
            trace_from_json(&reading->project, expedition->machine, finding, folder->path, &trace)
                ? trace_check(kernel, trace, &budget).confirmation
                : CONFIRMATION_REFUSED;
        if (steps != CONFIRMATION_REFUSED) {
            Situation end = trace_situation(kernel, trace, &budget);
            claim = confirmation_of(&end, claim_of(kernel, expedition, finding));
        }
    }
    if (confirmation_both(steps, claim) == CONFIRMATION_REFUSED) {
        dossier_notice(dossier, STATUS_FAILS, "%s: the kernel refuses a stored trace",
                       folder->path);
    }
    json_object_update_new(finding, json_pack("{ss ss}", "steps", confirmation_names[steps],
                                              "claim", confirmation_names[claim]));
}

bool dossier_add_exploration(Dossier *dossier, const Folder *folder)
{
    json_auto_t *result = NULL;
    bool is_known =
        folder_load(dossier, folder, COMMAND_EXPLORE, "exploration.json", TRACE_VERSION, &result);
    if (!is_known || !result) {
        return is_known;
    }
    const StoredRun *run = folder_latest(folder, COMMAND_EXPLORE);
    bool is_stale = folder_is_stale(dossier, folder, run);
    Reading *reading = run && !is_stale ? dossier_reading(dossier, folder, run) : NULL;
    Expedition expedition;
    bool has_machine =
        reading && expedition_plan(&reading->project, &reading->options, &expedition);
    size_t index = 0;
    json_t *finding = NULL;
    json_array_foreach (json_object_get(result, "findings"), index, finding) {
        check_finding(dossier, folder, reading, has_machine ? &expedition : NULL, finding);
    }
    Status status = exploration_status(result);
    if (status != STATUS_HOLDS) {
        const char *failure = json_says(result, "reach", "unreachable")
                                  ? "found no state that meets --reach"
                                  : "found a fault";
        dossier_notice(dossier, status, "%s: the exploration %s", folder->path,
                       status == STATUS_FAILS ? failure : "was not conclusive");
    }
    json_object_update_new(
        result, json_pack("{so so ss? sb}", "folder", json_of_text(folder->path), "machine",
                          json_of_text(has_machine ? expedition.machine->state.name : NULL),
                          "target", run ? run->options.reach : NULL, "stale", is_stale));
    json_array_append(dossier->explorations, result);
    return true;
}
