#include "cli/batch/batch.h"

#include "cli/batch/messages.h"
#include "cli/batch/pool.h"
#include "cli/batch/schedule.h"
#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/results/tally.h"

#include <string.h>

typedef struct {
    const Batch *batch;
    Schedule *schedule;
    Answer *answers; /* one for each task, kept only until its turn comes */
    size_t received;
    size_t reported;
    GHashTable *said;
    bool script_is_faulty;
} Run;

static bool next(void *context, Job *job)
{
    Schedule *schedule = ((Run *)context)->schedule;
    size_t task = 0;
    if (!schedule_next(schedule, &task)) {
        return false;
    }
    double seconds = schedule_directions(schedule, task).seconds;
    *job = (Job){task, seconds_with_grace(seconds), schedule_briefing(schedule, task)};
    return true;
}

static GBytes *work(void *context, size_t task, GBytes *briefing)
{
    const Run *run = context;
    return decide(run->batch->decider, schedule_goal(run->schedule, task), briefing);
}

static void leave(void *context)
{
    const Batch *batch = ((const Run *)context)->batch;
    decider_close(batch->decider);
}

/* A loan or a goal that is cited has been stored already. */
static bool store_citation(const Batch *batch, const char *name)
{
    return loans_find(batch->decider->loans, name) || archive_cited_goal(batch->archive, name) ||
           archive_store_law(batch->archive, name);
}

static bool store_loans(const Batch *batch)
{
    for (guint i = 0; i < batch->decider->loans->len; i++) {
        const Loan *loan = batch->decider->loans->pdata[i];
        for (size_t j = 0; j < loan->cites.count; j++) {
            if (!store_citation(batch, loan->cites.items[j])) {
                return false;
            }
        }
        if (!archive_store_lemma(batch->archive, loan->lemma->name, loan->transcript,
                                 strlen(loan->transcript))) {
            return false;
        }
    }
    return true;
}

/* To the audit, a proof that an earlier run took as a loan would hide the goal's own. */
static bool uncover(const Batch *batch, const char *name)
{
    return loans_find(batch->decider->loans, name) ||
           archive_remove_lemma(batch->archive, file_names_citation(batch->decider->files, name));
}

/* What is cited goes first, so that an interrupted run leaves no citation dangling. */
static bool store(const Batch *batch, const Conjecture *goal, Answer *answer)
{
    if (!rerun_remember(batch->decider->rerun, answer->entry)) {
        return false;
    }
    size_t index = 0;
    const json_t *cited = NULL;
    json_array_foreach (answer->cites, index, cited) {
        if (!store_citation(batch, json_string_value(cited))) {
            return false;
        }
    }
    bool changes = answer->transcript || json_text(answer->entry, "outdated");
    bool stored = (!(changes || answer->is_hidden) || uncover(batch, goal->name)) &&
                  (!changes || archive_store_goal(batch->archive, goal->name, answer->transcript));
    answer->transcript = NULL;
    return stored;
}

/* Of a goal that is decided only because others need it, only messages and contradictions are told.
 */
static void report(Run *run, size_t task)
{
    const Conjecture *goal = schedule_goal(run->schedule, task);
    Answer *answer = &run->answers[task];
    if (answer->trace) {
        fprintf(stderr, "trace of %s:\n%s", goal->name, answer->trace);
    }
    messages_say_once(answer->messages, run->said);
    run->script_is_faulty |= answer->script_is_faulty;
    Names expected = schedule_directions(run->schedule, task).expected;
    if (expected.count > 0) {
        json_object_set_new(answer->entry, "expected", json_of_names(expected));
    }
    tally_note_contradiction(run->batch->contradictions, answer->entry);
    if (task < run->batch->goals->len) {
        run->batch->report(run->batch->context, goal, answer->entry);
    }
    g_clear_pointer(&answer->whole, json_decref);
}

static bool receive(void *context, size_t task, GBytes *bytes, const char *failure)
{
    Run *run = context;
    const Conjecture *goal = schedule_goal(run->schedule, task);
    Answer *answer = &run->answers[task];
    *answer = answer_read(bytes, failure, goal);
    if (answer->presumed) {
        schedule_postpone(run->schedule, task, answer->presumed, answer->cost);
        g_clear_pointer(&answer->whole, json_decref);
        return true;
    }
    progress_erase();
    if (run->batch->archive && !store(run->batch, goal, answer)) {
        return false;
    }
    schedule_settle(run->schedule, task, answer->entry);
    while (run->reported < run->batch->goals->len && run->answers[run->reported].whole) {
        report(run, run->reported++);
    }
    progress_show(++run->received, schedule_wanted(run->schedule), "goals");
    return !ferror(stdout);
}

BatchEnd batch_run(const Batch *batch)
{
    if (batch->archive && !store_loans(batch)) {
        return BATCH_STOPPED;
    }
    Schedule *schedule = schedule_new(batch->decider, batch->goals);
    size_t count = schedule_count(schedule);
    g_autofree Answer *answers = g_new0(Answer, count);
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Run run = {batch, schedule, answers, .said = said};
    Pool pool = {
        .job_count = schedule_wanted(schedule),
        .worker_count = batch->decider->options->jobs,
        .context = &run,
        .next = next,
        .work = work,
        .leave = leave,
        .receive = receive,
    };
    progress_show(0, pool.job_count, "goals");
    bool finished = pool_run(&pool);
    progress_erase();
    for (size_t i = 0; i < count; i++) {
        if (finished && answers[i].whole) {
            report(&run, i);
        }
        json_decref(answers[i].whole);
    }
    schedule_free(schedule);
    if (!finished) {
        return BATCH_STOPPED;
    }
    return run.script_is_faulty ? BATCH_FAULTY : BATCH_DONE;
}
