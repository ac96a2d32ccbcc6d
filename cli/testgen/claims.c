#include "cli/testgen/claims.h"

#include "analyses/runnable.h"
#include "analyses/staleness.h"
#include "analyses/testgen.h"
#include "cli/batch/decide.h"
#include "cli/output/json.h"
#include "cli/project/goals.h"
#include "cli/replay.h"
#include "cli/store/archive.h"

#include <string.h>

json_t *suite_of_transcript(const char *path, const char *goal)
{
    g_autofree char *folder = g_path_get_dirname(path);
    json_auto_t *suite = archive_load_suite(folder);
    bool is_listed = json_integer_value(json_object_get(suite, "version")) == SUITE_VERSION &&
                     json_has_text(json_object_get(suite, "transcripts"), goal);
    return is_listed ? json_incref(suite) : NULL;
}

/* A transcript, and what its suite says of it. */
typedef struct {
    Audit audit;
    const char *path;
    const char *goal;
    char *subject; /* the operation or target that the goal is about */
    const char *operation;
    Coverage coverage;
    const char *invariant; /* the stronger one, or NULL */
} Exhibit;

/* Gives false if the suite is damaged. */
static bool look_up(const json_t *suite, Exhibit *exhibit)
{
    exhibit->operation = exhibit->subject;
    size_t index = 0;
    const json_t *target = NULL;
    json_array_foreach (json_object_get(suite, "targets"), index, target) {
        if (json_says(target, "name", exhibit->subject)) {
            exhibit->operation = json_text(target, "operation");
            exhibit->invariant = json_text(target, "invariant");
        }
    }
    const char *coverage = json_text(suite, "coverage");
    return exhibit->operation && coverage && coverage_named(coverage, &exhibit->coverage);
}

/* It has the schemas that the goal names, even if others include them. */
static const Machine *machine_for(Project *project, const Exhibit *exhibit)
{
    g_auto(GStrv) parts = g_strsplit(exhibit->goal, "/", 0);
    const char *names[] = {exhibit->operation, g_strv_length(parts) > 2 ? parts[1] : NULL};
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(names) && names[i]; i++) {
        const Operation *known =
            machines_find(project->machines, kernel_name(project->kernel, names[i]));
        if (known && !known->initialises) {
            g_ptr_array_add(wanted, (void *)known->name);
        }
    }
    Diagnostics *ignored = diagnostics_new();
    const Machine *machine =
        runnable_machine_with(project->kernel, project->specification, project->machines,
                              (Names){(const char *const *)wanted->pdata, wanted->len}, ignored);
    diagnostics_free(ignored);
    return machine;
}

static void add_findings(GArray *findings, Prover *prover, const Machine *machine, size_t place,
                         const Exhibit *exhibit, const Term *strengthening)
{
    const Operation *operation = machine->operations[place];
    Diagnostics *ignored = diagnostics_new();
    Targets targets = targets_of(prover, operation, exhibit->coverage, ignored);
    diagnostics_free(ignored);
    if (exhibit->operation == exhibit->subject) {
        g_array_append_val(findings, targets.completeness);
    }
    for (size_t i = 0; i < targets.count; i++) {
        const Target *target = &targets.items[i];
        Objective objective = {operation, target->formula, .name = target->name};
        g_autoptr(GArray) goals =
            g_str_equal(target->name, exhibit->subject)
                ? unreachability_goals(prover, machine, objective, strengthening)
                : NULL;
        if (goals) {
            g_array_append_vals(findings, goals->data, goals->len);
        }
    }
}

/* A proof from a stronger invariant is worth nothing without the proofs that it is inductive. */
static char *missing_proof(const Exhibit *exhibit, const GArray *findings)
{
    g_autofree char *folder = g_path_get_dirname(exhibit->path);
    for (guint i = 1; i < findings->len; i++) {
        const char *goal = g_array_index(findings, Finding, i).goal.name;
        g_autofree char *path = transcript_path(folder, goal);
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            return g_strdup_printf("it rests on %s, which has no transcript", goal);
        }
    }
    return NULL;
}

static char *judge(const Exhibit *exhibit, Kernel *kernel, const GArray *findings)
{
    for (guint i = 0; i < findings->len; i++) {
        Conjecture goal = g_array_index(findings, Finding, i).goal;
        if (goal.formula && g_str_equal(goal.name, exhibit->goal)) {
            char *reason = staleness(exhibit->audit.kernel, exhibit->audit.transcript->verdict,
                                     kernel, goal.formula, NULL);
            return reason || i > 0 ? reason : missing_proof(exhibit, findings);
        }
    }
    return g_strdup_printf("the specification has no goal %s", exhibit->goal);
}

/* With no steps to spend, each goal is stated and not searched for. */
static char *restate(const Decider *decider, const Machine *machine, const Exhibit *exhibit,
                     const Term *strengthening)
{
    Kernel *kernel = kernel_child(decider->project->kernel, BYTES_FOR_A_GOAL);
    Budget budget = budget_for_steps(0);
    Prover prover = decider_prover(decider, kernel, exhibit->goal, &budget);
    g_autoptr(GArray) findings = g_array_new(FALSE, FALSE, sizeof(Finding));
    for (size_t i = 1; i < machine->operation_count; i++) {
        if (g_str_equal(machine->operations[i]->name, exhibit->operation)) {
            add_findings(findings, &prover, machine, i, exhibit, strengthening);
        }
    }
    char *reason = judge(exhibit, kernel, findings);
    kernel_free(kernel);
    return reason;
}

char *suite_mismatch(Project *project, const Options *options, const json_t *suite,
                     const char *path, Audit audit)
{
    Testimony testimony = replay_testimony(audit.transcript);
    g_autofree char *subject = g_strndup(testimony.goal, strcspn(testimony.goal, "/"));
    Exhibit exhibit = {audit, path, testimony.goal, .subject = subject};
    if (!look_up(suite, &exhibit) || testimony.denied) {
        return g_strdup("the suite.json beside it is damaged");
    }
    const Machine *machine =
        goals_recognise(project, options) ? machine_for(project, &exhibit) : NULL;
    if (!machine) {
        return g_strdup("the specification has no machine that tests can run on");
    }
    const Term *strengthening = NULL;
    Names texts = {&exhibit.invariant, exhibit.invariant != NULL};
    if (!project_read_predicates(project, machine, "suite.json", texts, &strengthening)) {
        return g_strdup("its stronger invariant is not one of this specification");
    }
    const Term *start = NULL;
    Names starts = {&options->start, options->start != NULL};
    if (!project_read_predicates(project, machine, "--start", starts, &start)) {
        return g_strdup("--start is no predicate of its machine");
    }
    Machine begun = start ? machine_begun_in(project->kernel, machine, start) : *machine;
    Options unaided = *options;
    unaided.finders = "none";
    Decider decider = {0};
    char *reason = decider_open(&decider, project, &unaided)
                       ? restate(&decider, &begun, &exhibit, strengthening)
                       : g_strdup("its goal cannot be stated");
    decider_close(&decider);
    return reason;
}
