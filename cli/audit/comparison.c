#include "cli/audit/comparison.h"

#include "analyses/precondition.h"
#include "analyses/staleness.h"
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

/* The recognised operation whose calculated precondition has the name `goal`, or NULL. */
static const Operation *calculated_operation(const Project *project, const char *goal)
{
    g_autofree char *name = g_strndup(goal, strcspn(goal, "/"));
    const Operation *operation =
        machines_find(project->machines, kernel_name(project->kernel, name));
    bool fits = operation && !operation->initialises &&
                g_str_equal(goal, precondition_goal_name(project->kernel, operation));
    return fits ? operation : NULL;
}

bool comparison_has_goal(const Comparison *comparison, const char *goal)
{
    return project_find_goal(comparison->project, goal) ||
           calculated_operation(comparison->project, goal);
}

char *comparison_mismatch(const Comparison *comparison, const char *path, Audit audit)
{
    Project *project = comparison->project;
    Testimony testimony = replay_testimony(audit.transcript);
    const Conjecture *goal = project_find_goal(project, testimony.goal);
    json_auto_t *suite = goal ? NULL : suite_of_transcript(path, testimony.goal);
    if (!goal && !suite && is_partition_claim(testimony.goal)) {
        return claims_mismatch(comparison->claims, audit);
    }
    claims_forget(comparison->claims);
    if (suite) {
        return suite_mismatch(project, comparison->options, suite, path, audit);
    }
    const Operation *operation = calculated_operation(project, audit.transcript->name);
    if (operation) {
        return precondition_staleness(audit.kernel, audit.transcript->verdict, project->kernel,
                                      operation);
    }
    if (!goal || goal->denied != testimony.denied) {
        bool is_obligation = strchr(audit.transcript->name, '/') != NULL;
        return g_strdup_printf("the specification has no goal %s%s", testimony.goal,
                               is_obligation ? " (an obligation needs the flags that chose it)"
                                             : "");
    }
    return staleness(audit.kernel, audit.transcript->verdict, project->kernel, goal->formula, NULL);
}
