#include "cli/project/subjects.h"

#include "analyses/b.h"
#include "analyses/runnable.h"
#include "analyses/subject.h"
#include "cli/output/terminal.h"
#include "cli/project/goals.h"
#include "notation/guard.h"
#include "notation/suggest.h"

#include <string.h>

static const Operation *find_b_operation(const Machine *machine, const char *flag, const char *name)
{
    Suggestion suggestion = suggestion_for(name);
    for (size_t i = 0; i < machine->operation_count; i++) {
        if (strcmp(machine->operations[i]->name, name) == 0) {
            return machine->operations[i];
        }
        suggestion_consider(&suggestion, machine->operations[i]->name);
    }
    for (size_t i = 0; i < machine->local_count; i++) {
        if (strcmp(machine->local_operations[i].name, name) == 0) {
            complain("%s names '%s', which is a local operation; 'zetac prove --goal %s/refines' "
                     "decides its goal",
                     flag, name, name);
            return NULL;
        }
    }
    g_autofree char *advice = suggestion_advice(&suggestion);
    complain("%s names '%s', but %s has no such operation%s", flag, name, machine->state.name,
             advice);
    return NULL;
}

const Operation *subjects_find_operation(Project *project, const char *flag, const char *name)
{
    const Machine *machine = specification_machine(project->specification);
    if (machine) {
        return find_b_operation(machine, flag, name);
    }
    const Schema *schema = project_find_schema(project, flag, name);
    const Operation *operation = schema ? machines_find(project->machines, schema->name) : NULL;
    if (schema && !operation) {
        diagnostics_error(project->diagnostics, schema->place,
                          "%s is neither an operation, which includes ΔS, ΞS, or S and S', nor an "
                          "initialisation of such an S, which has Init in its name; "
                          "--state and --init say otherwise",
                          name);
        project_report(project);
    }
    return operation;
}

const Operation *subjects_find_callable(Project *project, const char *flag, const char *name)
{
    const Operation *operation = subjects_find_operation(project, flag, name);
    if (operation && operation->initialises) {
        complain("%s names '%s', which is an initialisation, and cannot be called", flag, name);
        return NULL;
    }
    return operation;
}

const Machine *subjects_machine(Project *project, const Options *options)
{
    if (!goals_recognise(project, options)) {
        return NULL;
    }
    Names written = options->operations;
    g_autofree const char **names = g_new(const char *, written.count);
    for (size_t i = 0; i < written.count; i++) {
        const Operation *operation = subjects_find_callable(project, "--op", written.items[i]);
        if (!operation) {
            return NULL;
        }
        names[i] = operation->name;
    }
    const Machine *machine =
        runnable_machine(project->kernel, project->specification, project->machines,
                         (Names){names, written.count}, project->diagnostics);
    return project_report(project) ? machine : NULL;
}

bool subjects_prepare(Project *project, const Operation *operation, GoalKinds kinds)
{
    Kernel *kernel = project->kernel;
    if ((goal_kinds_have(kinds, GOAL_TOTAL) &&
         !guard_declare_inputs(kernel, project->specification, operation)) ||
        (goal_kinds_have(kinds, GOAL_FEASIBLE) &&
         !guard_calculate(kernel, project->specification, operation))) {
        diagnostics_error(project->diagnostics, operation->place,
                          "%s is past the limit of %d levels once its schemas are unfolded",
                          operation->name, TERM_MAX_DEPTH);
        return false;
    }
    return true;
}

Constraint subjects_read_condition(Project *project, const Operation *operation, const char *flag,
                                   const char *text)
{
    if (!operation->body) {
        const Schema *schema = project_find_schema(project, flag, text);
        return schema ? schema_constraint(project->kernel, schema) : (Constraint){0};
    }
    Terms givens = operation_givens(project->kernel, operation);
    Fragment fragment = project_fragment(project, flag, text, givens);
    return (Constraint){
        .name = fragment.place.file,
        .place = fragment.place,
        .variables = givens,
        .predicate = fragment_read(project->specification, project->kernel, fragment,
                                   type_formula(project->kernel), project->diagnostics),
    };
}

static const Operation *find_b_subject(Project *project, const char *name)
{
    const Operation *operation = subjects_find_operation(project, "--op", name);
    if (!operation) {
        return NULL;
    }
    operation = b_standing_alone(project->kernel, operation);
    const Action *loop = action_loop(operation->body);
    if (loop) {
        diagnostics_error(project->diagnostics, loop->place,
                          "%s has a WHILE, so no predicate relates its states before and after; "
                          "'zetac prove' and 'zetac explore' take loops",
                          name);
    } else if (!operation->effect) {
        diagnostics_error(project->diagnostics, operation->place,
                          "%s is past the limit of %d levels as a predicate", name, TERM_MAX_DEPTH);
    }
    return project_report(project) ? operation : NULL;
}

const Operation *subjects_find(Project *project, const char *name)
{
    if (specification_machine(project->specification)) {
        return find_b_subject(project, name);
    }
    const Schema *schema = project_find_schema(project, "--op", name);
    if (!schema) {
        return NULL;
    }
    const Operation *operation = machines_find(project->machines, schema->name);
    operation = operation ? operation : schema_as_operation(project->kernel, schema);
    subjects_prepare(project, operation, 1U << GOAL_FEASIBLE);
    return project_report(project) ? operation : NULL;
}

static bool add_subject(Project *project, const char *name, GPtrArray *chosen)
{
    const Operation *found = subjects_find(project, name);
    const Operation *subject = found ? subject_of_operation(project->kernel, found) : NULL;
    for (guint i = 0; subject && i < chosen->len; i++) {
        if (((const Operation *)chosen->pdata[i])->name == subject->name) {
            return true;
        }
    }
    g_ptr_array_add(chosen, (void *)subject);
    return subject != NULL;
}

static bool is_operation(const Project *project, const Schema *schema)
{
    const Operation *operation = machines_find(project->machines, schema->name);
    return operation && !operation->initialises && goals_concern(project, operation);
}

static bool communicates(const Project *project, const Schema *schema)
{
    bool found = false;
    for (size_t i = 0; i < schema->components.count; i++) {
        const char *name = schema->components.items[i]->name;
        found |= g_str_has_suffix(name, "?") || g_str_has_suffix(name, "!");
    }
    return found && !schema->inherited && !machines_find(project->machines, schema->name);
}

static bool add_each(Project *project, bool (*is_wanted)(const Project *, const Schema *),
                     GPtrArray *chosen)
{
    for (size_t i = 0; i < specification_schema_count(project->specification); i++) {
        const Schema *schema = specification_schema(project->specification, i);
        if (is_wanted(project, schema) && !add_subject(project, schema->name, chosen)) {
            return false;
        }
    }
    return true;
}

/* Beside the operations on a state, a schema with only inputs and outputs is a part of those. */
static bool add_schemas(Project *project, GPtrArray *chosen)
{
    return add_each(project, is_operation, chosen) &&
           (chosen->len > 0 || add_each(project, communicates, chosen)) &&
           (chosen->len > 0 || complain("there is no operation: no schema has a state that "
                                        "changes, an input or an output; --op NAME takes any"));
}

/* A loop has no before-after predicate. */
static bool add_operations_of(Project *project, const Machine *machine, GPtrArray *chosen)
{
    for (size_t i = 0; i < machine->operation_count; i++) {
        const Operation *operation = machine->operations[i];
        if (!operation->initialises && action_loop(operation->body)) {
            diagnostics_warning(project->diagnostics, action_loop(operation->body)->place,
                                "%s is passed over, as it has a WHILE", operation->name);
        } else if (!operation->initialises && !add_subject(project, operation->name, chosen)) {
            return false;
        }
    }
    return project_report(project) &&
           (chosen->len > 0 || complain("%s has no operation to work on", machine->state.name));
}

GPtrArray *subjects_choose(Project *project, const Options *options)
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    bool is_sound = goals_recognise(project, options);
    for (size_t i = 0; is_sound && i < options->operations.count; i++) {
        is_sound = add_subject(project, options->operations.items[i], chosen);
    }
    if (is_sound && chosen->len == 0) {
        const Machine *machine = specification_machine(project->specification);
        is_sound =
            machine ? add_operations_of(project, machine, chosen) : add_schemas(project, chosen);
    }
    return is_sound ? g_steal_pointer(&chosen) : NULL;
}
