#include "cli/partition/plan.h"

#include "cli/batch/decide.h"
#include "cli/output/terminal.h"
#include "cli/project/subjects.h"

static void clear_plan(void *plan)
{
    g_clear_pointer(&((Plan *)plan)->kernel, kernel_free);
}

static bool choose_operations(const Decider *decider, GArray *plans)
{
    g_autoptr(GPtrArray) operations = subjects_choose(decider->project, decider->options);
    for (guint i = 0; operations && i < operations->len; i++) {
        Plan plan = {.decider = decider, .operation = operations->pdata[i]};
        g_array_append_val(plans, plan);
    }
    return operations != NULL;
}

/* The lists of a flag that was repeated, as one; or NULL for none. */
static const char *joined(Kernel *kernel, Names lists)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < lists.count; i++) {
        g_string_append_printf(text, "%s%s", i > 0 ? "," : "", lists.items[i]);
    }
    return lists.count > 0 ? kernel_name(kernel, text->str) : NULL;
}

/* Commas part the names of schemas, but not B's predicates. */
static bool read_classes(Project *project, const Operation *operation, Names lists, Recipe *recipe)
{
    g_auto(GStrv) names = g_strsplit(lists.count > 0 ? joined(project->kernel, lists) : "", ",", 0);
    size_t count = operation->body ? lists.count : g_strv_length(names);
    Constraint *written = kernel_allocate(project->kernel, count, sizeof *written);
    for (size_t i = 0; i < count; i++) {
        const char *text = operation->body ? lists.items[i] : g_strstrip(names[i]);
        written[i] = subjects_read_condition(project, operation, "--classes", text);
        if (!project_report(project) || !written[i].predicate) {
            return false;
        }
    }
    recipe->written = written;
    recipe->written_count = count;
    return true;
}

static bool read_step(Project *project, const Options *options, Recipe *recipe)
{
    if (!options->step) {
        return true;
    }
    const Term *term = project_read_term(project, "--step", options->step, NULL);
    if (!term) {
        return false;
    }
    Budget budget = budget_for_seconds(options->timeout);
    g_auto(Situation) situation = situation_open(project->kernel, NULL, (Axioms){0}, &budget);
    recipe->step = situation_value(&situation, term);
    return (recipe->step && recipe->step->kind == TERM_NUMBER &&
            mpq_sgn(recipe->step->number) > 0) ||
           complain("--step needs a number above 0, such as 0.01, not '%s'", options->step);
}

static bool read_recipe(Project *project, const Options *options, const Operation *first,
                        Recipe *recipe)
{
    *recipe = (Recipe){
        .strategies = joined(project->kernel, options->strategies),
        .max_classes = options->max_classes,
    };
    return read_step(project, options, recipe) &&
           read_classes(project, first, options->classes, recipe);
}

static bool read_demand(Plan *plan)
{
    Project *project = plan->decider->project;
    Names givens = plan->decider->options->givens;
    for (size_t i = 0; i < givens.count; i++) {
        Fragment fragment = project_fragment(project, "--given", givens.items[i], (Terms){0});
        if (!demand_read(plan->kernel, project->specification, plan->operation, fragment,
                         &plan->demand, project->diagnostics)) {
            return false;
        }
    }
    return true;
}

static bool divide(Plan *plan)
{
    const Decider *decider = plan->decider;
    Project *project = decider->project;
    plan->kernel = kernel_child(project->kernel, BYTES_FOR_A_GOAL);
    Budget budget = budget_for_seconds(decider->options->timeout);
    Prover prover = decider_prover(decider, plan->kernel, plan->operation->name, &budget);
    if (read_demand(plan)) {
        plan->partition =
            partition_new(&prover, plan->operation, plan->recipe, project->diagnostics);
    }
    return project_report(project) && plan->partition;
}

GArray *plans_make(const Decider *decider, Markup markup)
{
    g_autoptr(GArray) plans = g_array_new(FALSE, FALSE, sizeof(Plan));
    g_array_set_clear_func(plans, clear_plan);
    Recipe recipe;
    if (!choose_operations(decider, plans) ||
        !read_recipe(decider->project, decider->options, g_array_index(plans, Plan, 0).operation,
                     &recipe)) {
        return NULL;
    }
    for (guint i = 0; i < plans->len; i++) {
        Plan *plan = &g_array_index(plans, Plan, i);
        plan->recipe = recipe;
        plan->markup = markup;
        progress_show(i, plans->len, "operations to divide");
        if (!divide(plan)) {
            return NULL;
        }
    }
    progress_erase();
    return g_steal_pointer(&plans);
}

/* An attempt that the clock stops changes the rows, so a busy machine must seldom stop one. */
static Budget budget_for_data(const Options *options)
{
    enum { PATIENT_ATTEMPTS = 5 };
    Budget budget = budget_for_seconds(options->timeout);
    budget.patience = (int64_t)(options->timeout * G_USEC_PER_SEC / (double)PATIENT_ATTEMPTS);
    return budget;
}

const DataSource *plan_source(const Plan *plan, Kernel *kernel)
{
    const Decider *decider = plan->decider;
    Budget budget = budget_for_data(decider->options);
    Prover prover = decider_prover(decider, kernel, plan->operation->name, &budget);
    return data_source_new(&prover, decider->fallback, plan->operation, plan->demand);
}

/* Of a remainder that gets no tests, all that matters is whether it is empty. */
DataRequest plan_request(const Plan *plan, const TestClass *leaf)
{
    return (DataRequest){
        .name = leaf->name,
        .predicate = leaf->predicate,
        .count = leaf->role == CLASS_UNTESTED ? 1 : plan->decider->options->samples,
        .given_only = leaf->role == CLASS_INVALID,
    };
}

Data plan_find_data(const Plan *plan, Kernel *kernel, const DataSource *source,
                    const TestClass *leaf)
{
    Budget budget = budget_for_data(plan->decider->options);
    Prover prover = decider_prover(plan->decider, kernel, leaf->name, &budget);
    return data_find(source, &prover, plan_request(plan, leaf));
}
