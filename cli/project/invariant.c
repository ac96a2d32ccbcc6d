#include "cli/project/invariant.h"

#include "analyses/induction.h"
#include "analyses/runnable.h"
#include "cli/output/terminal.h"
#include "cli/project/goals.h"
#include "machine/variables.h"
#include "notation/print.h"

#define INVARIANT_FLAG "--invariant"

static const Term *read_invariant(Project *project, Names texts)
{
    const Term *invariant = NULL;
    project_read_predicates(project, project->runnable, INVARIANT_FLAG, texts, &invariant);
    if (invariant && variables_occur(project->runnable->seen, invariant)) {
        complain(INVARIANT_FLAG " cannot speak of the variables of a seen machine, as others may "
                                "change them");
        return NULL;
    }
    return invariant;
}

/* Every operation must keep the invariant, and may lead to a state, whichever --op names. */
bool invariant_add_obligations(Project *project, const Options *options)
{
    if (!options->reachable && options->invariants.count == 0) {
        return true;
    }
    if (!goals_recognise(project, options)) {
        return false;
    }
    project->runnable = runnable_machine(project->kernel, project->specification, project->machines,
                                         (Names){0}, project->diagnostics);
    if (!project_report(project) || options->invariants.count == 0) {
        return project->runnable != NULL;
    }
    project->invariant = read_invariant(project, options->invariants);
    if (project->invariant) {
        Obligations obligations = {project->kernel, project->goals, project->diagnostics,
                                   project->specification};
        induction_obligations(obligations, project->runnable, project->invariant);
    }
    return project_report(project) && project->invariant;
}

void invariant_assume(Project *project)
{
    if (!project->invariant) {
        return;
    }
    g_autofree char *text = print_term(project->kernel, project->invariant, MARKUP_UNICODE);
    g_autofree char *name = g_strconcat(INVARIANT_FLAG " ", text, NULL);
    for (guint i = 0; i < project->goals->len; i++) {
        induction_assume(project->kernel, project->runnable, project->invariant,
                         kernel_name(project->kernel, name),
                         &g_array_index(project->goals, Conjecture, i));
    }
}

bool invariant_is_assumed(const Conjecture *goal)
{
    Names conditions = goal->conditions;
    return conditions.count > 0 &&
           g_str_has_prefix(conditions.items[conditions.count - 1], INVARIANT_FLAG " ");
}
