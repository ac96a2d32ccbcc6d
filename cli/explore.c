/* zetac explore: visits the reachable states of a machine. */
#include "cli/command.h"
#include "cli/explore/graph.h"
#include "cli/explore/plan.h"
#include "cli/explore/printout.h"
#include "cli/explore/result.h"
#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/store/archive.h"
#include "cli/store/runs.h"
#include "cli/trace/trace.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

enum { BITS_A_MEGABYTE = 20 };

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

/* Writes the finding of that kind, or removes the trace that an earlier run left for one. */
static bool save_finding(const char *folder, const json_t *findings, const char *kind)
{
    g_autofree char *name = g_strconcat(kind, ".trace.json", NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    for (size_t i = 0; i < json_array_size(findings); i++) {
        json_t *finding = json_array_get(findings, i);
        if (json_says(finding, "kind", kind)) {
            return trace_write_json(finding, path);
        }
    }
    json_auto_t *earlier = file_read_json(path);
    return !json_says(earlier, "kind", kind) || unlink(path) == 0 ||
           complain("cannot remove %s: %s", path, g_strerror(errno));
}

static bool save(const Project *project, const Options *options, json_t *result, json_t *graph)
{
    json_auto_t *stored = json_copy(result);
    if (json_count(result, "states") <= MAX_STORED_STATES) {
        json_object_set(stored, "graph", graph);
    }
    const char *folder = options->out;
    Archive *archive = archive_open(folder, NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "exploration.json", NULL);
    bool is_saved = archive && runs_record(folder, project, options, &(bool){false}) &&
                    trace_write_json(stored, path);
    for (size_t i = 0; is_saved && i < FINDING_KINDS; i++) {
        is_saved = save_finding(folder, json_object_get(result, "findings"), finding_kinds[i]);
    }
    g_clear_pointer(&archive, archive_free);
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
    expedition.progress = show_progress;
    expedition.context = &start;

    /* The first Ctrl-C ends the search with what it has found, and a second ends the program. */
    sigaction(
        SIGINT,
        &(struct sigaction){.sa_handler = interrupt, .sa_flags = (int)(SA_RESETHAND | SA_RESTART)},
        NULL);
    Exploration exploration = explore(project->kernel, &expedition);
    progress_erase();
    json_auto_t *result =
        exploration_to_json(project, &expedition, &exploration, seconds_since(start));
    json_auto_t *graph = graph_to_json(project->kernel, expedition.machine, &exploration);

    /* First, as a closed pipe ends the run. */
    bool is_saved = !options->out || save(project, options, result, graph);
    if (options->json) {
        json_print_object(json_incref(result));
    } else {
        exploration_print(options->dot ? stderr : stdout, result);
    }
    if (options->dot && exploration.graph.is_partial) {
        caution("a graph has at most %d states and %d edges, so this one is only a part",
                MAX_GRAPH_STATES, MAX_GRAPH_EDGES);
    }
    if (options->dot) {
        graph_draw(stdout, graph);
    }
    return is_saved ? exploration_status(result) : STATUS_BAD_INPUT;
}

Status command_explore(const Options *options)
{
    Options small = expedition_options(options);
    Project project;
    Expedition expedition;
    bool is_ready = project_open(&project, options->paths, &small) &&
                    expedition_plan(&project, options, &expedition) &&
                    (!options->out || folder_make(options->out));
    Status status = is_ready ? run(&project, options, expedition) : STATUS_BAD_INPUT;
    project_close(&project);
    return status;
}
