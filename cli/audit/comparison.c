#include "cli/audit/comparison.h"

#include "analyses/precondition.h"
#include "analyses/staleness.h"
#include "cli/project/goals.h"
#include "cli/replay.h"
#include "cli/testgen/claims.h"

#include <string.h>

Comparison comparison_open(Project *project, const Options *options)
{
    return (Comparison){project, options, claims_new(project, options)};
}

void comparison_close(Comparison *comparison)
{
    g_clear_pointer(&comparison->claims, claims_free);
}

/* The name of the operation or schema whose calculated precondition is `goal`, or NULL. */
static const char *calculated_name(const Project *project, const char *goal)
{
    const char *slash = strchr(goal, '/');
    if (!slash || !g_str_equal(slash + 1, goal_kind_name(GOAL_PRECONDITION))) {
        return NULL;
    }
    g_autofree char *stem = g_strndup(goal, (gsize)(slash - goal));
    const char *name = kernel_name(project->kernel, stem);
    bool exists = machines_find(project->machines, name) ||
                  specification_find_schema(project->specification, name);
    return exists ? name : NULL;
}

/* Or NULL. As for `pre`, a schema with no state is an operation too. */
static const Operation *calculated_operation(const Comparison *comparison, const char *goal)
{
    Project *project = comparison->project;
    const char *name = calculated_name(project, goal);
    if (!name || !goals_recognise(project, comparison->options)) {
        return NULL;
    }
    const Operation *operation = machines_find(project->machines, name);
    if (!operation) {
        return schema_as_operation(project->kernel,
                                   specification_find_schema(project->specification, name));
    }
    return operation->initialises ? NULL : operation;
}

bool is_oracle_claim(const char *goal)
{
    return strstr(goal, "/row-") != NULL;
}

bool comparison_has_goal(const Comparison *comparison, const char *goal)
{
    return project_find_goal(comparison->project, goal) ||
           calculated_name(comparison->project, goal);
}

char *comparison_mismatch(const Comparison *comparison, const char *path, Audit audit)
{
    Project *project = comparison->project;
    Testimony testimony = replay_testimony(audit.transcript);
    const Conjecture *goal = project_find_goal(project, testimony.goal);
    if (!goal && is_partition_claim(testimony.goal)) {
        return claims_mismatch(comparison->claims, audit);
    }
    claims_forget(comparison->claims);
    json_auto_t *suite = goal ? NULL : suite_of_transcript(path, testimony.goal);
    if (suite) {
        return suite_mismatch(project, comparison->options, suite, path, audit);
    }
    const Operation *operation = calculated_operation(comparison, audit.transcript->name);
    if (operation) {
        return precondition_staleness(audit.kernel, audit.transcript->verdict, project->kernel,
                                      operation);
    }
    if (!goal && is_oracle_claim(testimony.goal)) {
        return g_strdup("its goal comes from a table of runs, so audit it without --against");
    }
    if (!goal || goal->denied != testimony.denied) {
        bool is_obligation = strchr(audit.transcript->name, '/') != NULL;
        return g_strdup_printf("the specification has no goal %s%s", testimony.goal,
                               is_obligation ? " (an obligation needs the flags that chose it)"
                                             : "");
    }
    return staleness(audit.kernel, audit.transcript->verdict, project->kernel, goal->formula, NULL);
}
