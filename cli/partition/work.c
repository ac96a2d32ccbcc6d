#include "cli/partition/work.h"

#include "analyses/obligation.h"
#include "cli/batch/decide.h"
#include "cli/batch/messages.h"
#include "cli/batch/pool.h"
#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/partition/mutants.h"
#include "cli/partition/result.h"
#include "cli/results/entry.h"

#include <sys/mman.h>

/* A plan's tasks are in this order. */
typedef enum { TASK_COMPLETE, TASK_DISJOINT, TASK_CLASS, TASK_MUTANTS } TaskKind;

typedef struct {
    const Plan *plan;
    TaskKind kind;
    const TestClass *leaf; /* for TASK_CLASS */
    json_t *answer;        /* "found", "proofs" and "messages"; kept only until its turn comes */
} Task;

typedef struct {
    const Work *work;
    Task *tasks;
    size_t count;
    size_t started;
    size_t received;
    size_t answered; /* all before this one are */
    size_t handed;
    GHashTable *said;
    AwaitedPlan *awaited; /* or NULL */
} Run;

/* In a worker. */

typedef struct {
    const Plan *plan;
    Kernel *kernel;
    json_t *proofs;
} Bench;

static json_t *record(const Bench *bench, Finding finding)
{
    proofs_add(bench->proofs, bench->plan, bench->kernel, &finding.goal, finding.attempt.verdict);
    json_t *entry = entry_timeless(bench->kernel, &finding.goal, finding.attempt);
    if (finding.overlap[0] && finding.overlap[1]) {
        json_object_set_new(
            entry, "overlap",
            json_of_names(NAMES(finding.overlap[0]->name, finding.overlap[1]->name)));
    }
    return entry;
}

/* The goal as CLASS/ENDING. */
static Conjecture renamed(const Bench *bench, const Conjecture *goal, const TestClass *leaf,
                          const char *ending)
{
    g_autofree char *name = g_strconcat(leaf->name, "/", ending, NULL);
    Conjecture copy = *goal;
    copy.name = kernel_name(bench->kernel, name);
    return copy;
}

static void add_rows(const Bench *bench, const TestClass *leaf, Rows rows, json_t *class)
{
    for (size_t i = 0; i < rows.count; i++) {
        g_autofree char *ending = g_strdup_printf("row%zu", i + 1);
        Conjecture goal = renamed(bench, rows.items[i]->goal, leaf, ending);
        proofs_add(bench->proofs, bench->plan, bench->kernel, &goal, rows.items[i]->verdict);
        class_add_row(class, bench->plan, bench->kernel, rows.items[i]);
    }
}

/* To prove the formula of a denied goal is to prove that nothing meets it. */
static void add_emptiness(const Bench *bench, const TestClass *leaf, Data data, json_t *class)
{
    bool is_excluded = data.status == DATA_EXCLUDED;
    Finding finding = {
        .goal = renamed(bench, data.goal, leaf, is_excluded ? "excluded" : "empty"),
        .attempt = {.verdict = data.proof},
    };
    finding.goal.denied = false;
    class_set_fate(class, is_excluded ? FATE_EXCLUDED : FATE_INFEASIBLE);
    json_array_append_new(json_object_get(class, "goals"), record(bench, finding));
}

static void add_data(const Bench *bench, const TestClass *leaf, json_t *class)
{
    const DataSource *source = plan_source(bench->plan, bench->kernel);
    Data data = plan_find_data(bench->plan, bench->kernel, source, leaf);
    if (data.status == DATA_INFEASIBLE || data.status == DATA_EXCLUDED) {
        add_emptiness(bench, leaf, data, class);
    } else if (leaf->role == CLASS_UNTESTED) {
        class_set_fate(class, FATE_UNTESTED);
    } else if (data.status == DATA_FOUND) {
        class_set_fate(class, FATE_FEASIBLE);
        add_rows(bench, leaf, data.rows, class);
    } else {
        json_object_set_new(class, "reason", json_of_text(data.reason));
    }
}

static json_t *decide_goal(const Bench *bench, TaskKind kind, const TestClass *leaf)
{
    const Plan *plan = bench->plan;
    Budget budget = budget_for_seconds(plan->decider->options->timeout);
    Prover prover = decider_prover(plan->decider, bench->kernel, plan->operation->name, &budget);
    if (kind == TASK_COMPLETE) {
        return record(bench, partition_completeness(&prover, plan->partition));
    }
    if (kind == TASK_DISJOINT) {
        return record(bench, partition_disjointness(&prover, plan->partition));
    }
    return record(bench, leaf->emptiness ? partition_emptiness(&prover, plan->partition, leaf)
                                         : partition_exclusion(&prover, plan->partition, leaf));
}

static json_t *settle_class(const Bench *bench, const TestClass *leaf)
{
    json_t *class = class_new(bench->kernel, bench->plan->operation, leaf);
    if (leaf->emptiness) {
        class_set_fate(class, FATE_INFEASIBLE);
    } else {
        add_data(bench, leaf, class);
    }
    if (leaf->emptiness || (leaf->role == CLASS_INVALID && class_fate(class) != FATE_INFEASIBLE)) {
        json_array_append_new(json_object_get(class, "goals"),
                              decide_goal(bench, TASK_CLASS, leaf));
    }
    return class;
}

static GBytes *work_on(void *context, size_t number, GBytes *request)
{
    (void)request;
    const Run *run = context;
    const Task *task = &run->tasks[number];
    const Decider *decider = task->plan->decider;
    Bench bench = {task->plan, kernel_child(task->plan->kernel, BYTES_FOR_A_GOAL), json_array()};
    json_t *found = task->kind == TASK_CLASS ? settle_class(&bench, task->leaf)
                    : task->kind == TASK_MUTANTS
                        ? mutants_work(bench.plan, bench.kernel, bench.proofs, run->awaited)
                        : decide_goal(&bench, task->kind, NULL);
    json_auto_t *answer = json_pack("{so so}", "found", found, "proofs", bench.proofs);
    messages_add(answer, decider->finders, decider->project->diagnostics);
    kernel_free(bench.kernel);
    return json_to_bytes(answer);
}

static void leave(void *context)
{
    decider_close(((const Run *)context)->work->decider);
}

/* In the pool's own process. */

/* A class takes a search for constants and one for data, and then a proof if it is invalid. */
static bool next(void *context, Job *job)
{
    Run *run = context;
    if (run->started == run->count) {
        return false;
    }
    const TestClass *leaf = run->tasks[run->started].leaf;
    double searches = leaf ? 2 + (leaf->role == CLASS_INVALID) : 1;
    if (run->tasks[run->started].kind == TASK_MUTANTS) {
        searches = mutants_searches(run->tasks[run->started].plan);
    }
    *job =
        (Job){run->started++, searches * seconds_with_grace(run->work->decider->options->timeout),
              g_bytes_new(NULL, 0)};
    return true;
}

static json_t *nothing_found(const Task *task, const char *failure)
{
    if (task->kind == TASK_MUTANTS) {
        return mutants_failure(failure);
    }
    if (task->kind == TASK_CLASS) {
        json_t *class = class_new(task->plan->kernel, task->plan->operation, task->leaf);
        json_object_set_new(class, "reason", json_of_text(failure));
        return class;
    }
    const Operation *operation = task->plan->operation;
    GoalKind kind = task->kind == TASK_COMPLETE ? GOAL_COMPLETE : GOAL_DISJOINT;
    g_autofree char *name = g_strconcat(operation->name, "/", goal_kind_name(kind), NULL);
    Conjecture goal = {.name = name, .place = operation->place};
    return entry_timeless(NULL, &goal, (Attempt){.reason = failure});
}

static size_t task_count(const Plan *plan)
{
    const Options *options = plan->decider->options;
    return TASK_CLASS + plan->partition->leaves.count + (options->mutants || options->harden);
}

/* `tasks` are those of one plan. */
static bool hand_over(const Run *run, Task *tasks)
{
    const Plan *plan = tasks->plan;
    json_auto_t *classes = json_array();
    json_auto_t *proofs = json_array();
    for (size_t i = 0; i < task_count(plan); i++) {
        messages_say_once(json_object_get(tasks[i].answer, "messages"), run->said);
        json_array_extend(proofs, json_object_get(tasks[i].answer, "proofs"));
        if (tasks[i].kind == TASK_CLASS) {
            json_array_append(classes, json_object_get(tasks[i].answer, "found"));
        }
    }
    json_auto_t *result =
        result_new(plan, classes, json_object_get(tasks[TASK_COMPLETE].answer, "found"),
                   json_object_get(tasks[TASK_DISJOINT].answer, "found"));
    for (size_t i = 0; i < task_count(plan); i++) {
        if (tasks[i].kind == TASK_MUTANTS) {
            mutants_merge(result, json_object_get(tasks[i].answer, "found"));
        }
        g_clear_pointer(&tasks[i].answer, json_decref);
    }
    return run->work->receive(run->work->context, plan, result, proofs);
}

static bool receive(void *context, size_t number, GBytes *bytes, const char *failure)
{
    Run *run = context;
    Task *task = &run->tasks[number];
    progress_erase();
    task->answer = bytes ? json_from_bytes(bytes) : NULL;
    if (!task->answer) {
        failure = bytes ? "its worker's answer cannot be read" : failure;
        task->answer = json_pack("{so}", "found", nothing_found(task, failure));
    }
    while (run->answered < run->count && run->tasks[run->answered].answer) {
        run->answered++;
    }
    while (run->handed < run->count &&
           run->handed + task_count(run->tasks[run->handed].plan) <= run->answered) {
        Task *first = &run->tasks[run->handed];
        run->handed += task_count(first->plan);
        if (!hand_over(run, first)) {
            return false;
        }
    }
    bool awaits_mutants =
        run->answered < run->count && run->tasks[run->answered].kind == TASK_MUTANTS;
    progress_show(++run->received, run->count,
                  awaits_mutants ? "classes and goals; trying mutants" : "classes and goals");
    if (awaits_mutants && run->awaited) {
        *run->awaited = run->tasks[run->answered].plan;
    }
    return !ferror(stdout);
}

static GArray *list_tasks(const GArray *plans)
{
    GArray *tasks = g_array_new(FALSE, FALSE, sizeof(Task));
    for (guint i = 0; i < plans->len; i++) {
        const Plan *plan = &g_array_index(plans, Plan, i);
        for (size_t j = 0; j < task_count(plan); j++) {
            Task task = {.plan = plan, .kind = (TaskKind)MIN(j, TASK_CLASS)};
            if (j >= TASK_CLASS + plan->partition->leaves.count) {
                task.kind = TASK_MUTANTS;
            } else if (j >= TASK_CLASS) {
                task.leaf = plan->partition->leaves.items[j - TASK_CLASS];
            }
            g_array_append_val(tasks, task);
        }
    }
    return tasks;
}

/* NULL if there is no progress to draw, or no memory for it. */
static AwaitedPlan *share_awaited(void)
{
    void *shared = screen_takes_escapes(stderr)
                       ? mmap(NULL, sizeof(AwaitedPlan), PROT_READ | PROT_WRITE,
                              MAP_SHARED | MAP_ANONYMOUS, -1, 0)
                       : MAP_FAILED;
    return shared == MAP_FAILED ? NULL : shared;
}

bool work_run(const Work *work)
{
    g_autoptr(GArray) tasks = list_tasks(work->plans);
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Run run = {work, (Task *)tasks->data, tasks->len, .said = said, .awaited = share_awaited()};
    Pool pool = {
        .job_count = run.count,
        .worker_count = work->decider->options->jobs,
        .context = &run,
        .next = next,
        .work = work_on,
        .leave = leave,
        .receive = receive,
    };
    progress_show(0, run.count, "classes and goals");
    bool finished = pool_run(&pool);
    progress_erase();
    for (size_t i = 0; i < run.count; i++) {
        json_decref(run.tasks[i].answer);
    }
    if (run.awaited) {
        munmap((void *)run.awaited, sizeof *run.awaited);
    }
    return finished;
}
