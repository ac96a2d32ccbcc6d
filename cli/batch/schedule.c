#include "cli/batch/schedule.h"

#include "cli/output/json.h"
#include "cli/results/entry.h"

enum {
    /* How many of the script's lemmas a goal is given, so that a run's cost is linear in its goals.
     */
    LATEST_LEMMAS = 200,

    /* The audit follows a chain of 500 citations, of which some are laws. */
    LONGEST_CHAIN = 400,
};

typedef struct {
    size_t number;
    const Conjecture *goal;
    Directions directions;
    bool is_wanted;
    GPtrArray *needs;      /* of Task: first what is known beforehand, and then what it presumed */
    guint foreseen;        /* how many of them were known beforehand */
    GPtrArray *dependents; /* the Tasks that wait for it */
    size_t awaited;        /* how many of its needs are not settled */
    unsigned chain;        /* the length of the longest chain of goals that its proof cites */

    unsigned searches;       /* that have been postponed */
    Cost cost;               /* of them all */
    json_int_t latest_steps; /* of the last of them */
    guint known;             /* how many needs it had before that one */

    /* These are parts of briefings. */
    json_t *unusable; /* the goals that its tactic names, but that it can never cite */
    json_t *result;   /* once it is settled */
} Task;

struct Schedule {
    const Decider *decider;
    GPtrArray *tasks;
    GHashTable *by_goal;
    GHashTable *named; /* from a tactic to the Conjectures that it names */
    GPtrArray *lemmas; /* the Conjectures that the script has made lemmas, in order */
    GQueue unplanned;  /* the Tasks that are wanted, but whose needs are yet to be found */
    GQueue ready;
    size_t wanted;
};

static void free_task(void *pointer)
{
    Task *task = pointer;
    g_ptr_array_unref(task->needs);
    g_ptr_array_unref(task->dependents);
    json_decref(task->unusable);
    json_decref(task->result);
    g_free(task);
}

static Task *task_for(Schedule *schedule, const Conjecture *goal)
{
    Task *task = g_hash_table_lookup(schedule->by_goal, goal);
    if (!task) {
        task = g_new(Task, 1);
        *task = (Task){
            .number = schedule->tasks->len,
            .goal = goal,
            .directions = decider_directions(schedule->decider, goal),
            .needs = g_ptr_array_new(),
            .dependents = g_ptr_array_new(),
            .unusable = json_array(),
        };
        g_ptr_array_add(schedule->tasks, task);
        g_hash_table_insert(schedule->by_goal, (void *)goal, task);
    }
    return task;
}

static int compare_places(const void *left, const void *right)
{
    const Conjecture *first = *(const Conjecture *const *)left;
    const Conjecture *second = *(const Conjecture *const *)right;
    return (first > second) - (first < second);
}

static const GPtrArray *goals_named(const Schedule *schedule, const Tactic *tactic)
{
    GPtrArray *goals = g_hash_table_lookup(schedule->named, tactic);
    if (goals) {
        return goals;
    }
    goals = g_ptr_array_new();
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    script_fact_names(tactic, names);
    g_autoptr(GList) keys = g_hash_table_get_keys(names);
    for (const GList *key = keys; key; key = key->next) {
        const Conjecture *goal = project_find_goal(schedule->decider->project, key->data);
        if (goal) {
            g_ptr_array_add(goals, (void *)goal);
        }
    }
    g_hash_table_insert(schedule->named, (void *)tactic, goals);
    return goals;
}

/* The project's goals that a task's tactic names or that are lemmas for it, in their order. */
static GPtrArray *goals_in_view(const Schedule *schedule, const Task *task)
{
    const Project *project = schedule->decider->project;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    const GPtrArray *named = goals_named(schedule, task->directions.tactic);
    for (guint i = 0; i < named->len; i++) {
        g_hash_table_add(names, (void *)((const Conjecture *)named->pdata[i])->name);
    }
    Conjectures lemmas = project_goals_before(project, schedule->lemmas, task->goal);
    for (size_t i = lemmas.count - MIN(lemmas.count, LATEST_LEMMAS); i < lemmas.count; i++) {
        g_hash_table_add(names, (void *)lemmas.items[i]->name);
    }
    GPtrArray *goals = g_ptr_array_new();
    g_autoptr(GList) keys = g_hash_table_get_keys(names);
    for (const GList *key = keys; key; key = key->next) {
        const Conjecture *goal = project_find_goal(project, key->data);
        if (goal && !loans_find(schedule->decider->loans, goal->name)) {
            g_ptr_array_add(goals, (void *)goal);
        }
    }
    g_ptr_array_sort(goals, compare_places);
    return goals;
}

static void want(Schedule *schedule, Task *task)
{
    if (!task->is_wanted) {
        task->is_wanted = true;
        schedule->wanted++;
        g_queue_push_tail(&schedule->unplanned, task);
    }
}

static void await(Schedule *schedule, Task *task, Task *other)
{
    want(schedule, other);
    if (!other->result) {
        g_ptr_array_add(other->dependents, task);
        task->awaited++;
    }
}

static void add_need(Schedule *schedule, Task *task, const Conjecture *goal)
{
    Task *need = task_for(schedule, goal);
    g_ptr_array_add(task->needs, need);
    await(schedule, task, need);
}

/* The earlier goal that `entry` cites as its lemma number `index`, or NULL if that is a loan. */
static Task *cited_task(Schedule *schedule, const Task *task, const json_t *entry, size_t index)
{
    const Project *project = schedule->decider->project;
    const char *citation =
        json_string_value(json_array_get(json_object_get(entry, "cites"), index));
    const char *name = citation ? file_names_cited(schedule->decider->files, citation) : NULL;
    const Conjecture *goal = name ? project_find_goal(project, name) : NULL;
    return goal && project_precedes(project, goal, task->goal) ? task_for(schedule, goal) : NULL;
}

/* A stored proof is replayed only once those that it cites can no longer be replaced. */
static void await_stored_citations(Schedule *schedule, Task *task)
{
    const json_t *stored = rerun_stored_entry(schedule->decider->rerun, task->goal);
    for (size_t i = 0; i < json_array_size(json_object_get(stored, "cites")); i++) {
        Task *cited = cited_task(schedule, task, stored, i);
        if (cited) {
            await(schedule, task, cited);
        }
    }
}

static void find_needs(Schedule *schedule, Task *task)
{
    if (loans_find(schedule->decider->loans, task->goal->name)) {
        return;
    }
    g_autoptr(GPtrArray) goals = goals_in_view(schedule, task);
    for (guint i = 0; i < goals->len; i++) {
        const Conjecture *other = goals->pdata[i];
        if (!project_precedes(schedule->decider->project, other, task->goal)) {
            json_array_append_new(task->unusable, briefing_defect(other, NULL));
        } else if (other->denied) {
            json_array_append_new(task->unusable, briefing_defect(other, BRIEFING_NO_THEOREM));
        } else {
            add_need(schedule, task, other);
        }
    }
    task->foreseen = task->needs->len;
    await_stored_citations(schedule, task);
}

/* Those that others wait for go first. Otherwise it is the order of the report. */
static int compare_urgency(const void *left, const void *right, void *unused)
{
    (void)unused;
    const Task *first = left;
    const Task *second = right;
    int awaited = (second->dependents->len > 0) - (first->dependents->len > 0);
    return awaited != 0 ? awaited
                        : (first->number > second->number) - (first->number < second->number);
}

/* Finds the needs of the tasks that have come to be wanted, and of those in turn. */
static void plan(Schedule *schedule)
{
    GQueue ready = G_QUEUE_INIT;
    for (Task *task; (task = g_queue_pop_head(&schedule->unplanned));) {
        find_needs(schedule, task);
        if (task->awaited == 0) {
            g_queue_push_head(&ready, task);
        }
    }
    /* From the last, as each then finds its place near the head. */
    for (Task *task; (task = g_queue_pop_head(&ready));) {
        g_queue_insert_sorted(&schedule->ready, task, compare_urgency, NULL);
    }
}

Schedule *schedule_new(const Decider *decider, const GPtrArray *goals)
{
    Schedule *schedule = g_new(Schedule, 1);
    *schedule = (Schedule){
        .decider = decider,
        .tasks = g_ptr_array_new_with_free_func(free_task),
        .by_goal = g_hash_table_new(NULL, NULL),
        .named = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
        .lemmas = g_ptr_array_new(),
        .unplanned = G_QUEUE_INIT,
        .ready = G_QUEUE_INIT,
    };
    for (guint i = 0; i < goals->len; i++) {
        want(schedule, task_for(schedule, goals->pdata[i]));
    }
    for (guint i = 0; i < decider->project->goals->len; i++) {
        Conjecture *goal = &g_array_index(decider->project->goals, Conjecture, i);
        if (task_for(schedule, goal)->directions.is_lemma && !goal->denied) {
            g_ptr_array_add(schedule->lemmas, goal);
        }
    }
    plan(schedule);
    return schedule;
}

void schedule_free(Schedule *schedule)
{
    g_queue_clear(&schedule->ready);
    g_ptr_array_unref(schedule->lemmas);
    g_hash_table_unref(schedule->named);
    g_hash_table_unref(schedule->by_goal);
    g_ptr_array_unref(schedule->tasks);
    g_free(schedule);
}

size_t schedule_count(const Schedule *schedule)
{
    return schedule->tasks->len;
}

size_t schedule_wanted(const Schedule *schedule)
{
    return schedule->wanted;
}

const Conjecture *schedule_goal(const Schedule *schedule, size_t task)
{
    return ((const Task *)schedule->tasks->pdata[task])->goal;
}

Directions schedule_directions(const Schedule *schedule, size_t task)
{
    return ((const Task *)schedule->tasks->pdata[task])->directions;
}

bool schedule_next(Schedule *schedule, size_t *task)
{
    const Task *next = g_queue_pop_head(&schedule->ready);
    if (next) {
        *task = next->number;
    }
    return next != NULL;
}

void schedule_postpone(Schedule *schedule, size_t task, const json_t *presumed, Cost cost)
{
    Task *postponed = schedule->tasks->pdata[task];
    postponed->searches++;
    postponed->cost.steps += cost.steps;
    postponed->cost.microseconds += cost.microseconds;
    postponed->latest_steps = cost.steps;
    postponed->known = postponed->needs->len;
    for (size_t i = 0; i < json_array_size(presumed); i++) {
        const char *name = json_string_value(json_array_get(presumed, i));
        add_need(schedule, postponed, project_find_goal(schedule->decider->project, name));
    }
    plan(schedule);
    if (postponed->awaited == 0) {
        g_queue_push_head(&schedule->ready, postponed);
    }
}

void schedule_settle(Schedule *schedule, size_t task, const json_t *entry)
{
    Task *settled = schedule->tasks->pdata[task];
    settled->result = briefing_result(settled->goal, settled->directions, entry);
    for (size_t i = 0; i < json_array_size(json_object_get(entry, "cites")); i++) {
        const Task *cited = cited_task(schedule, settled, entry, i);
        settled->chain = MAX(settled->chain, cited ? cited->chain + 1 : 1);
    }
    /* From the last, as each then finds its place near the head. */
    for (guint i = settled->dependents->len; i-- > 0;) {
        Task *dependent = settled->dependents->pdata[i];
        if (--dependent->awaited == 0) {
            g_queue_insert_sorted(&schedule->ready, dependent, compare_urgency, NULL);
        }
    }
}

/* A goal's searches share its budget. The steps of the latest are free if all that it presumed was
 * proved, so that the next can go the same way. Its time never is. */
static PastSearches past_searches(const Task *task)
{
    bool is_borne_out = true;
    for (guint i = task->known; i < task->needs->len; i++) {
        is_borne_out &= !json_object_get(((const Task *)task->needs->pdata[i])->result, "defect");
    }
    json_int_t waived = is_borne_out ? task->latest_steps : 0;
    return (PastSearches){task->searches, {task->cost.steps - waived, task->cost.microseconds}};
}

GBytes *schedule_briefing(const Schedule *schedule, size_t task)
{
    const Task *starting = schedule->tasks->pdata[task];
    json_auto_t *results = json_copy(starting->unusable);
    for (guint i = 0; i < starting->needs->len; i++) {
        const Task *need = starting->needs->pdata[i];
        bool is_too_deep = i >= starting->foreseen && need->chain >= LONGEST_CHAIN;
        json_array_append_new(results, is_too_deep
                                           ? briefing_defect(need->goal, "ends too long a chain")
                                           : json_incref(need->result));
    }
    return briefing_write(results, past_searches(starting));
}
