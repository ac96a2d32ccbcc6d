/* zetac prove: chooses the goals, runs them as a batch, and sums up. */
#include "cli/batch/batch.h"
#include "cli/batch/export.h"
#include "cli/command.h"
#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/project/goals.h"
#include "cli/project/overview.h"
#include "cli/project/refine.h"
#include "cli/project/shard.h"
#include "cli/results/junit.h"
#include "cli/results/tally.h"

typedef struct {
    const GPtrArray *chosen; /* in all shards together */
    const GPtrArray *goals;  /* those that this run reports */
    Tally tally;
    bool has_model; /* axioms/consistent is proved */
} Run;

/* A shard decides the foundations of its goals too, but leaves it to their own to report them. */
static void hear(void *context, const Conjecture *goal, json_t *entry)
{
    Run *run = context;
    run->has_model |= goal->kind == GOAL_CONSISTENT && entry_standing(entry) == STANDING_PROVED;
    size_t next = json_array_size(run->tally.entries);
    if (next < run->goals->len && run->goals->pdata[next] == goal) {
        tally_add(&run->tally, goal, entry);
    } else {
        tally_heed(&run->tally, goal, entry);
    }
}

static void print_heading(const Run *run, const Project *project, Shard shard)
{
    if (shard.count > 0) {
        printf("Shard %u of %u has %u of the %u goal%s.\n%s", shard.index, shard.count,
               run->goals->len, run->chosen->len, plural(run->chosen->len),
               run->goals->len > 0 ? "\n" : "");
    }
    overview_print(project, run->goals);
}

/* A goal of another shard may come upon a contradiction, of which this one cannot know. */
static bool may_be_withdrawn(const Run *run)
{
    size_t index = 0;
    const json_t *entry = NULL;
    json_array_foreach (run->tally.entries, index, entry) {
        if (entry_standing(entry) == STANDING_PROVED &&
            json_array_size(json_object_get(entry, "assumes")) > 0) {
            return !run->has_model && run->goals->len < run->chosen->len;
        }
    }
    return false;
}

/* Writes what sums the run up. False if it cannot. */
static bool conclude(const Run *run, const Decider *decider, const json_t *contradictions)
{
    const Tally *tally = &run->tally;
    const Options *options = decider->options;
    if (decider->rerun && !rerun_conclude(decider->rerun, tally->entries, contradictions)) {
        return false;
    }
    if (options->junit && !junit_write(options->junit, tally->entries)) {
        return false;
    }
    if (options->json) {
        json_t *results = overview_json(decider->project, run->goals, tally->entries);
        if (decider->project->pairing) {
            json_object_set(results, "pairing", decider->project->pairing);
        }
        if (options->shard.count > 0) {
            json_object_set_new(results, "shard",
                                json_pack("{si si}", "index", (int)options->shard.index, "count",
                                          (int)options->shard.count));
        }
        json_object_set_new(results, "summary", tally_summary(tally));
        json_print_object(results);
    } else {
        tally_print_summary(tally);
        if (may_be_withdrawn(run)) {
            puts("If another shard finds the axioms to contradict, 'zetac report' withdraws their "
                 "proofs.");
        }
    }
    return true;
}

static Status run_batch(Run *run, Decider *decider, Archive *archive)
{
    json_auto_t *entries = json_array();
    run->tally = (Tally){.prints = !decider->options->json, .entries = entries};
    json_auto_t *contradictions = json_array();
    g_autoptr(GPtrArray) goals = shard_with_foundations(run->chosen, run->goals);
    Batch batch = {decider, archive, goals, hear, run, contradictions};
    BatchEnd end = batch_run(&batch);
    tally_close(&run->tally, contradictions);
    if (end == BATCH_STOPPED || !conclude(run, decider, contradictions) || end == BATCH_FAULTY) {
        return STATUS_BAD_INPUT;
    }
    return refine_status(decider->project, tally_status(&run->tally));
}

static Status decide_goals(Run *run, Project *project, const Options *options)
{
    Decider decider = {0};
    Archive *archive = NULL;
    bool ready = decider_open(&decider, project, options) &&
                 (!options->junit || junit_prepare(options->junit));
    if (ready && options->out) {
        archive = decider_open_archive(&decider);
        ready = archive != NULL;
        decider.rerun = ready ? rerun_new(project, archive, decider.library, options) : NULL;
    }
    if (ready && !options->json) {
        print_heading(run, project, options->shard);
    }
    Status status = ready ? run_batch(run, &decider, archive) : STATUS_BAD_INPUT;
    g_clear_pointer(&decider.rerun, rerun_free);
    g_clear_pointer(&archive, archive_free);
    decider_close(&decider);
    return status;
}

static Status treat_goals(Project *project, const GPtrArray *chosen, const Options *options)
{
    if (options->list && (options->export || options->junit)) {
        complain("--list decides nothing, so it cannot take %s",
                 options->junit ? "--junit" : "--export");
        return STATUS_BAD_INPUT;
    }
    g_autoptr(GPtrArray) goals = shard_goals(chosen, options->shard);
    if (options->export) {
        return export_goals(project, goals, options);
    }
    return options->list ? overview_list(project, goals, options)
                         : decide_goals(&(Run){chosen, .goals = goals}, project, options);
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
