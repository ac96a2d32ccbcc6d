#include "cli/batch/export.h"

#include "cli/batch/decider.h"
#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/store/files.h"
#include "solvers/smtlib.h"
#include "tactics/auto.h"

#include <string.h>

enum { BYTES_FOR_A_PROBLEM = 1 << 30 };

static const char SEPARATOR[] = "(reset)\n\n";
static const char TOO_SLOW[] = "its first-order form was not reached within --timeout";

typedef struct {
    const Decider *decider;
    const Options *options;
    json_t *entries;
} Export;

/* Appends the script for `sequent`. False if the budget runs out. */
static bool append_problem(GString *text, Prover *prover, Sequent sequent, const char *title)
{
    const Problem *problem = auto_problem(prover, sequent, (AutoOptions){0});
    if (!problem) {
        return false;
    }
    /* A comment ends with its line, so the title must not. */
    g_autofree char *line = g_strdelimit(g_strdup(title), "\r\n", ' ');
    g_autofree char *script = smtlib_script(prover->kernel, problem);
    g_string_append_printf(
        text, "%s; %s\n; sat shows nothing, since sets are described only in part.\n%s",
        text->len > 0 ? SEPARATOR : "", line, script);
    return true;
}

/* These two give why they could not append all, or NULL. */

static const char *append_goal(GString *text, Prover *prover)
{
    const Conjecture *goal = prover->conjecture;
    const Term *body = term_open(prover->kernel, goal->formula, goal->variables);
    g_autofree char *title = g_strdup_printf("%s: unsat means that it is %s.", goal->name,
                                             goal->denied ? "false" : "true");
    return append_problem(text, prover, SEQUENT(consequent(body)), title) ? NULL : TOO_SLOW;
}

static const char *append_subgoals(GString *text, Prover *prover, const Decider *decider)
{
    Attempt attempt = script_run(decider->fallback, prover, NULL, decider->project->diagnostics);
    if (attempt.open_count == 0) {
        return "--by leaves no subgoal of it";
    }
    for (size_t i = 0; i < attempt.open_count; i++) {
        g_autofree char *title =
            g_strdup_printf("Subgoal %zu of %zu of %s: unsat means that the subgoal is true.",
                            i + 1, attempt.open_total, prover->conjecture->name);
        if (!append_problem(text, prover, attempt.open[i], title)) {
            return TOO_SLOW;
        }
    }
    return NULL;
}

/* For g_free; or NULL, having said why there is none. */
static char *script_of(const Export *export, const Conjecture *goal)
{
    const Decider *decider = export->decider;
    Budget budget = budget_for_seconds(decider_directions(decider, goal).seconds);
    Prover prover = {
        .kernel = kernel_child(decider->project->kernel, BYTES_FOR_A_PROBLEM),
        .specification = decider->project->specification,
        .conjecture = goal,
        .library = decider->library,
        .budget = &budget,
    };
    GString *text = g_string_new(NULL);
    const char *fault =
        export->options->by ? append_subgoals(text, &prover, decider) : append_goal(text, &prover);
    kernel_free(prover.kernel);
    if (fault) {
        caution("%s is left out: %s", goal->name, fault);
    }
    return g_string_free(text, fault != NULL);
}

static bool deliver(const Export *export, const Conjecture *goal, const char *script)
{
    const char *verdict = goal->denied ? "refuted" : "proved";
    json_t *entry = json_pack("{so ss*}", "name", json_of_text(goal->name), "unsat",
                              export->options->by ? NULL : verdict);
    json_array_append_new(export->entries, entry);
    if (!export->options->out && export->options->json) {
        json_object_set_new(entry, "text", json_of_text(script));
        return true;
    }
    if (!export->options->out) {
        printf("%s%s", json_array_size(export->entries) > 1 ? SEPARATOR : "", script);
        return !ferror(stdout);
    }
    g_autofree char *path =
        file_names_path(export->decider->files, export->options->out, goal->name, ".smt2");
    json_object_set_new(entry, "path", json_of_text(path));
    bool written = file_replace(path, script, strlen(script));
    if (written && !export->options->json) {
        puts(path);
    }
    return written;
}

static Status export_each(const Export *export, const GPtrArray *goals)
{
    Status status = STATUS_HOLDS;
    for (guint i = 0; i < goals->len; i++) {
        const Conjecture *goal = goals->pdata[i];
        g_autofree char *script = script_of(export, goal);
        if (!project_report(export->decider->project)) {
            return STATUS_BAD_INPUT;
        }
        if (!script) {
            status = STATUS_UNDECIDED;
        } else if (!deliver(export, goal, script)) {
            return STATUS_BAD_INPUT;
        }
    }
    if (export->options->json) {
        json_print("problems", json_incref(export->entries));
    }
    return status;
}

static bool check_usage(const Options *options)
{
    if (options->junit) {
        return complain("--export decides nothing, so it cannot take --junit");
    }
    return !options->out || folder_make(options->out);
}

Status export_goals(Project *project, const GPtrArray *goals, const Options *options)
{
    Decider decider = {0};
    Status status = STATUS_BAD_INPUT;
    if (check_usage(options) && decider_open(&decider, project, options)) {
        json_auto_t *entries = json_array();
        status = export_each(&(Export){&decider, options, entries}, goals);
    }
    decider_close(&decider);
    return status;
}
