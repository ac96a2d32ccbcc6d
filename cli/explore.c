/* zetac explore: visits the reachable states of a machine. */
#include "analyses/runnable.h"
#include "cli/command.h"
#include "cli/explore/report.h"
#include "cli/explore/result.h"
#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/project/goals.h"
#include "cli/store/files.h"
#include "cli/trace/trace.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

enum { DEFAULT_MININT = -1, BITS_A_MEGABYTE = 20 };
enum { USEFUL_THREADS = 8, MEGABYTES_A_THREAD = 256 };

static double seconds_since(int64_t start)
{
    return (double)MAX(g_get_monotonic_time() - start, 1) / G_USEC_PER_SEC;
}

static void show_progress(void *context, Census census)
{
    const int64_t *start = context;
    progress_say("%" G_GUINT64_FORMAT " states, %" G_GUINT64_FORMAT
                 " waiting, %zu MB, %.0f states/s",
                 census.states, census.states - census.expanded, census.bytes >> BITS_A_MEGABYTE,
                 (double)census.states / seconds_since(*start));
}

/* What `ulimit -v` allows. */
static size_t address_space(void)
{
    struct rlimit space;
    return getrlimit(RLIMIT_AS, &space) == 0 ? space.rlim_cur : SIZE_MAX;
}

/* Of the computer's, or of what a container or `ulimit -v` allows if that is less. */
static size_t half_of_memory(void)
{
    size_t bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    g_autofree char *quota = NULL;
    if (g_file_get_contents("/sys/fs/cgroup/memory.max", &quota, NULL, NULL) &&
        g_ascii_isdigit(*quota)) {
        bytes = MIN(bytes, g_ascii_strtoull(quota, NULL, 10));
    }
    return MIN(bytes, address_space()) / 2;
}

/* Beyond a few, threads only wait for the store. Each reserves memory for its stack and values,
 * which the states must not need. */
static unsigned thread_count(unsigned jobs, size_t state_bytes)
{
    size_t wanted = jobs > 0 ? jobs : MIN(g_get_num_processors(), USEFUL_THREADS);
    size_t spare = MIN(half_of_memory(), address_space() - MIN(state_bytes, address_space()));
    return (unsigned)MIN(wanted, (spare >> BITS_A_MEGABYTE) / MEGABYTES_A_THREAD);
}

static bool plan(Project *project, const Options *options, Expedition *expedition)
{
    if (!goals_recognise(project, options)) {
        return false;
    }
    const Machine *machine =
        runnable_machine(project->kernel, project->specification, project->machines,
                         options->operations, project->diagnostics);
    IntegerBounds integers = options->integers;
    *expedition = (Expedition){
        .machine = machine,
        .bounded = integers.maximum.given && notation_of(project->kernel) == NOTATION_Z,
        .least = integers.minimum.given ? integers.minimum.value : DEFAULT_MININT,
        .greatest = integers.maximum.value,
        .specification = project->specification,
        .keeps_going = options->keep_going,
        .ignores_deadlock = options->no_deadlock,
        .keeps_graph = options->dot,
        .max_states = options->max_states,
        .max_bytes = options->max_memory ? options->max_memory : half_of_memory(),
        .progress = show_progress,
    };
    expedition->threads = thread_count(options->jobs, expedition->max_bytes);
    Names reach = {&options->reach, options->reach != NULL};
    return project_report(project) &&
           project_read_predicates(project, machine, "--invariant", options->invariants,
                                   &expedition->invariant) &&
           project_read_predicates(project, machine, "--reach", reach, &expedition->target);
}

/* Writes the finding of that kind, or removes the trace that an earlier run left for one. */
static bool save_finding(const char *folder, const json_t *findings, const char *kind)
{
    g_autofree char *name = g_strconcat(kind, ".trace.json", NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    for (size_t i = 0; i < json_array_size(findings); i++) {
        json_t *finding = json_array_get(findings, i);
        if (result_says(finding, "kind", kind)) {
            return trace_write_json(finding, path);
        }
    }
    json_auto_t *earlier = json_load_file(path, 0, NULL);
    return !result_says(earlier, "kind", kind) || unlink(path) == 0 ||
           complain("cannot remove %s: %s", path, g_strerror(errno));
}

static bool save(const char *folder, json_t *result)
{
    g_autofree char *path = g_build_filename(folder, "exploration.json", NULL);
    bool is_saved = trace_write_json(result, path);
    for (size_t i = 0; is_saved && i < FINDING_KINDS; i++) {
        is_saved = save_finding(folder, json_object_get(result, "findings"), finding_kinds[i]);
    }
    return is_saved;
}

static volatile sig_atomic_t is_interrupted;

static void interrupt(int number G_GNUC_UNUSED)
{
    is_interrupted = true;
}

static Status run(const Project *project, const Options *options, Expedition expedition)
{
    int64_t start = g_get_monotonic_time();
    Budget budget = budget_for_steps(UINT64_MAX);
    if (options->timeout > 0) {
        budget.deadline = budget_for_seconds(options->timeout).deadline;
    }
    expedition.budget = &budget;
    expedition.interruption = &is_interrupted;
    expedition.context = &start;

    /* The first Ctrl-C ends the search with a report, and a second ends the program. */
    sigaction(
        SIGINT,
        &(struct sigaction){.sa_handler = interrupt, .sa_flags = (int)(SA_RESETHAND | SA_RESTART)},
        NULL);
    Exploration exploration = explore(project->kernel, &expedition);
    progress_erase();
    json_auto_t *result =
        exploration_to_json(project, &expedition, &exploration, seconds_since(start));

    /* First, as a closed pipe ends the run. */
    bool is_saved = !options->out || save(options->out, result);
    if (options->json) {
        json_print_object(json_incref(result));
    } else {
        exploration_print(options->dot ? stderr : stdout, result);
    }
    if (exploration.graph.is_partial) {
        caution("a graph has at most %d states and %d edges, so this one is only a part",
                MAX_GRAPH_STATES, MAX_GRAPH_EDGES);
    }
    if (options->dot) {
        exploration_draw(stdout, project->kernel, expedition.machine, &exploration);
    }
    return is_saved ? exploration_status(result) : STATUS_BAD_INPUT;
}

Status command_explore(const Options *options)
{
    /* A Z set's default size gives way to its axioms, so it is left to the search. */
    Options small = *options;
    small.integers.small = true;
    if (!small.set_size && notation_of_file(options->paths.items[0]) == NOTATION_B) {
        small.set_size = DEFAULT_SET_SIZE;
    }
    Project project;
    Expedition expedition;
    bool is_ready = project_open(&project, options->paths, &small) &&
                    plan(&project, options, &expedition) &&
                    (!options->out || folder_make(options->out));
    Status status = is_ready ? run(&project, options, expedition) : STATUS_BAD_INPUT;
    project_close(&project);
    return status;
}
