#include "cli/project/expect.h"

#include "analyses/precondition.h"
#include "cli/output/terminal.h"
#include "cli/project/subjects.h"

GPtrArray *expect_choose_operations(Project *project, const Options *options)
{
    g_autoptr(GPtrArray) operations = subjects_choose(project, options);
    for (guint i = 0; operations && i < operations->len; i++) {
        const Operation *operation = operations->pdata[i];
        if (operation->initialises) {
            complain("%s is an initialisation, which has no precondition; 'zetac prove "
                     "--obligations exists' says whether it is possible",
                     operation->name);
            return NULL;
        }
    }
    return g_steal_pointer(&operations);
}

Options expect_options(const Options *given)
{
    static const char *const globs[] = {"*/necessary", "*/sufficient"};
    Options narrowed = *given;
    narrowed.goals = (Names){globs, G_N_ELEMENTS(globs)};
    return narrowed;
}

bool expect_add_obligations(Project *project, const Options *options)
{
    if (!options->expect) {
        return true;
    }
    if (options->operations.count != 1) {
        return complain("--expect needs exactly one --op NAME");
    }
    g_autoptr(GPtrArray) operations = expect_choose_operations(project, options);
    if (!operations) {
        return false;
    }
    const Operation *operation = operations->pdata[0];
    Constraint expected = subjects_read_condition(project, operation, "--expect", options->expect);
    if (expected.predicate) {
        Obligations obligations = {project->kernel, project->goals, project->diagnostics,
                                   project->specification};
        precondition_obligations(obligations, operation, expected);
    }
    return project_report(project) && expected.predicate;
}
