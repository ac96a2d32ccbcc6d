#include "cli/testgen/plan.h"

#include "analyses/runnable.h"
#include "cli/output/terminal.h"
#include "cli/project/bounds.h"
#include "cli/project/goals.h"
#include "cli/project/subjects.h"
#include "cli/trace/trace.h"

/* The operations that run. */

static void add_name(GPtrArray *names, const char *name)
{
    if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL)) {
        g_ptr_array_add(names, (void *)name);
    }
}

/* Gives the name as the machine spells it, or NULL after an error. */
static const char *operation_named(Project *project, const char *flag, const char *name)
{
    const Operation *operation = subjects_find_callable(project, flag, name);
    return operation ? operation->name : NULL;
}

/* What the flags name, as the machine spells it. */
typedef struct {
    GPtrArray *tested;
    GPtrArray *observed; /* for each observer, what it follows, or NULL */
    GPtrArray *observers;
} Cast;

static bool read_cast(Project *project, const Options *options, Cast cast)
{
    for (size_t i = 0; i < options->operations.count; i++) {
        const char *name = operation_named(project, "--op", options->operations.items[i]);
        if (!name) {
            return false;
        }
        add_name(cast.tested, name);
    }
    for (size_t i = 0; i < options->observers.count; i++) {
        g_auto(GStrv) parts = g_strsplit(options->observers.items[i], "=", 2);
        const char *first = operation_named(project, "--observe", g_strstrip(parts[0]));
        const char *last =
            first && parts[1] ? operation_named(project, "--observe", g_strstrip(parts[1])) : first;
        if (!last) {
            return false;
        }
        g_ptr_array_add(cast.observed, parts[1] ? (void *)first : NULL);
        g_ptr_array_add(cast.observers, (void *)last);
    }
    return true;
}

/* The machine's count of operations if it has none of that name. */
static size_t place_of(const Machine *machine, const char *name)
{
    size_t place = 0;
    while (place < machine->operation_count &&
           !g_str_equal(machine->operations[place]->name, name)) {
        place++;
    }
    return place;
}

/* A schema that another includes runs only if a flag names it. */
static const Machine *machine_for(Project *project, Cast cast)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const GPtrArray *lists[] = {cast.tested, cast.observed, cast.observers};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (size_t j = 0; j < lists[i]->len; j++) {
            if (lists[i]->pdata[j]) {
                add_name(names, lists[i]->pdata[j]);
            }
        }
    }
    Names wanted = {(const char *const *)names->pdata, names->len};
    const Machine *machine = runnable_machine_with(project->kernel, project->specification,
                                                   project->machines, wanted, project->diagnostics);
    return project_report(project) ? machine : NULL;
}

static void place_cast(Kernel *kernel, const Machine *machine, Cast cast, Campaign *campaign)
{
    size_t count = cast.tested->len ? cast.tested->len : machine->operation_count - 1;
    size_t *tested = kernel_allocate(kernel, count, sizeof *tested);
    for (size_t i = 0; i < count; i++) {
        tested[i] = cast.tested->len ? place_of(machine, cast.tested->pdata[i]) : i + 1;
    }
    Observer *observers = kernel_allocate(kernel, cast.observers->len, sizeof *observers);
    for (size_t i = 0; i < cast.observers->len; i++) {
        const char *observed = cast.observed->pdata[i];
        observers[i] = (Observer){observed ? place_of(machine, observed) : EVERY_OPERATION,
                                  place_of(machine, cast.observers->pdata[i])};
        if (machine->operations[observers[i].operation]->outputs.count == 0) {
            caution("the observer %s has no outputs, so it shows nothing",
                    (const char *)cast.observers->pdata[i]);
        }
    }
    campaign->scouting.machine = machine;
    campaign->tested = (Indices){tested, count};
    campaign->observers.items = observers;
    campaign->observers.count = cast.observers->len;
}

static bool choose_operations(Project *project, const Options *options, Campaign *campaign)
{
    g_autoptr(GPtrArray) tested = g_ptr_array_new();
    g_autoptr(GPtrArray) observed = g_ptr_array_new();
    g_autoptr(GPtrArray) observers = g_ptr_array_new();
    Cast cast = {tested, observed, observers};
    const Machine *machine = read_cast(project, options, cast) ? machine_for(project, cast) : NULL;
    if (!machine) {
        return false;
    }
    place_cast(project->kernel, machine, cast, campaign);
    return campaign->tested.count > 0 ||
           complain("%s has no operations to test", machine->state.name);
}

/* Where preambles begin. */

static bool read_helpers(Project *project, Names paths, ScoutSetup *scouting)
{
    Trace *helpers = kernel_allocate(project->kernel, paths.count, sizeof *helpers);
    for (size_t i = 0; i < paths.count; i++) {
        if (!trace_read(project, scouting->machine, paths.items[i], &helpers[i])) {
            return false;
        }
        Budget budget = budget_for_steps(UINT64_MAX);
        TraceCheck check = trace_check(project->kernel, helpers[i], &budget);
        if (check.confirmation == CONFIRMATION_REFUSED) {
            return check.step < helpers[i].count
                       ? complain("%s: the model does not allow step %zu, of %s", paths.items[i],
                                  check.step, helpers[i].steps[check.step].operation->name)
                       : complain("%s: its sets and constants break an axiom", paths.items[i]);
        }
    }
    scouting->helpers = helpers;
    scouting->helper_count = paths.count;
    return true;
}

static void show_progress(const char *things, size_t done, size_t total)
{
    progress_show(done, total, things);
}

bool campaign_plan(Project *project, const Options *options, Campaign *campaign)
{
    *campaign = (Campaign){
        .probes = !options->no_probes,
        .postamble = options->postamble,
        .seconds = options->timeout,
        .progress = show_progress,
    };
    coverage_named(options->coverage, &campaign->coverage);
    data_criterion_named(options->data, &campaign->data);
    ScoutSetup *scouting = &campaign->scouting;
    scouting->fixings = bounds_stated_sizes(project);
    scouting->set_size = options->set_size;
    scouting->depth = options->depth ? options->depth : DEFAULT_PREAMBLE_DEPTH;
    Names start = {&options->start, options->start != NULL};
    return goals_recognise(project, options) && choose_operations(project, options, campaign) &&
           read_helpers(project, options->helpers, scouting) &&
           project_read_predicates(project, scouting->machine, "--start", start, &scouting->start);
}
