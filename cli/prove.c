/* zetac prove: chooses the goals, runs them as a batch, and sums up. */
#include "cli/batch/batch.h"
#include "cli/batch/export.h"
#include "cli/batch/junit.h"
#include "cli/batch/tally.h"
#include "cli/command.h"
#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/project/goals.h"
#include "cli/project/overview.h"
#include "cli/project/refine.h"

/* Writes what sums the run up. False if it cannot. */
static bool conclude(const Tally *tally, const Decider *decider, const GPtrArray *goals,
                     const json_t *contradictions)
{
    const Options *options = decider->options;
    if (decider->rerun && !rerun_conclude(decider->rerun, tally->entries, contradictions)) {
        return false;
    }
    if (options->junit && !junit_write(options->junit, tally->entries)) {
        return false;
    }
    if (options->json) {
        json_t *results = overview_json(decider->project, goals, tally->entries);
        if (decider->project->pairing) {
            json_object_set(results, "pairing", decider->project->pairing);
        }
        json_object_set_new(results, "summary", tally_summary(tally));
        json_print_object(results);
    } else {
        tally_print_summary(tally);
    }
    return true;
}

static Status run_batch(Decider *decider, const GPtrArray *goals, Archive *archive)
{
    json_auto_t *entries = json_array();
    Tally tally = {.prints = !decider->options->json, .entries = entries};
    json_auto_t *contradictions = json_array();
    Batch batch = {decider, archive, goals, tally_add, &tally, contradictions};
    BatchEnd end = batch_run(&batch);
    tally_close(&tally, contradictions);
    if (end == BATCH_STOPPED || !conclude(&tally, decider, goals, contradictions) ||
        end == BATCH_FAULTY) {
        return STATUS_BAD_INPUT;
    }
    return refine_status(decider->project, tally_status(&tally));
}

static Status decide_goals(Project *project, const GPtrArray *goals, const Options *options)
{
    Decider decider = {0};
    Archive *archive = NULL;
    bool ready = decider_open(&decider, project, options) &&
                 (!options->junit || junit_prepare(options->junit));
    if (ready && options->out) {
        archive = archive_open(options->out, decider.files, decider.library);
        ready = archive != NULL;
        decider.rerun = ready ? rerun_new(project, archive, decider.library, options) : NULL;
    }
    if (ready && !options->json) {
        overview_print(project, goals);
    }
    Status status = ready ? run_batch(&decider, goals, archive) : STATUS_BAD_INPUT;
    g_clear_pointer(&decider.rerun, rerun_free);
    g_clear_pointer(&archive, archive_free);
    decider_close(&decider);
    return status;
}

static Status treat_goals(Project *project, const GPtrArray *goals, const Options *options)
{
    if (options->list && (options->export || options->junit)) {
        complain("--list decides nothing, so it cannot take %s",
                 options->junit ? "--junit" : "--export");
        return STATUS_BAD_INPUT;
    }
    if (options->export) {
        return export_goals(project, goals, options);
    }
    return options->list ? overview_list(project, goals, options)
                         : decide_goals(project, goals, options);
}

static Status prove_files(const Options *options)
{
    if (options->operations.count > 0 && options->obligations.count + options->scripts.count == 0 &&
        !options->refine && !options->expect) {
        complain("--op needs --obligations LIST, such as --obligations all");
        return STATUS_BAD_INPUT;
    }
    Project project;
    g_autoptr(GPtrArray) goals = g_ptr_array_new();
    Status status = STATUS_BAD_INPUT;
    if (project_open(&project, options->paths, options) &&
        goals_choose(&project, options->goals, goals)) {
        status = treat_goals(&project, goals, options);
    }
    project_close(&project);
    return status;
}

Status command_prove(const Options *options)
{
    const Options completed = goals_with_default(options, options->paths);
    return prove_files(&completed);
}
