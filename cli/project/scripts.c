#include "cli/project/scripts.h"

#include "cli/project/goals.h"
#include "cli/project/subjects.h"

/* All the obligations of one kind, from which a script takes some. */
typedef struct {
    GArray *goals; /* of Conjecture */
    GPtrArray *names;
} Stock;

typedef struct {
    Project *project;
    const Options *options;
    GPtrArray *names;    /* of the project's goals, in the order in which a script sees them */
    GHashTable *known;   /* the same, as a set */
    GHashTable *stocks;  /* by GoalKinds */
    GHashTable *wanted;  /* the operations of --op */
    GArray *transitions; /* filled on demand */
    bool failed;
} Supplier;

static void free_stock(void *pointer)
{
    Stock *stock = pointer;
    g_array_unref(stock->goals);
    g_ptr_array_unref(stock->names);
    g_free(stock);
}

static const Stock *stock_of(Supplier *supplier, GoalKinds kinds)
{
    Stock *stock = g_hash_table_lookup(supplier->stocks, &kinds);
    if (!stock) {
        stock = g_new(Stock, 1);
        *stock = (Stock){g_array_new(FALSE, FALSE, sizeof(Conjecture)), g_ptr_array_new()};
        supplier->failed |= !goals_generate(supplier->project, kinds, stock->goals);
        for (guint i = 0; i < stock->goals->len; i++) {
            g_ptr_array_add(stock->names, (void *)g_array_index(stock->goals, Conjecture, i).name);
        }
        g_hash_table_insert(supplier->stocks, g_memdup2(&kinds, sizeof kinds), stock);
    }
    return stock;
}

static bool note_goal(Supplier *supplier, const char *name)
{
    bool is_new = g_hash_table_add(supplier->known, (void *)name);
    if (is_new) {
        g_ptr_array_add(supplier->names, (void *)name);
    }
    return is_new;
}

/* One that --op leaves out is still there to be named and cited, as a parent section's goal is. */
static void add_goal(Supplier *supplier, Conjecture goal)
{
    GArray *goals = supplier->project->goals;
    if (g_hash_table_size(supplier->wanted) > 0 && goal.kind != GOAL_CONSISTENT) {
        goal.inherited |= !g_hash_table_contains(supplier->wanted, goal.operation);
    }
    g_array_insert_val(goals, goal.kind == GOAL_CONSISTENT ? 0 : goals->len, goal);
}

static const GPtrArray *ask(void *context, const char *kind, const char *glob)
{
    Supplier *supplier = context;
    GoalKinds kinds = 0;
    goals_kind(kind, &kinds);
    const Stock *stock = stock_of(supplier, kinds);
    for (guint i = 0; i < stock->goals->len; i++) {
        Conjecture goal = g_array_index(stock->goals, Conjecture, i);
        if (glob_matches(glob, goal.name) && note_goal(supplier, goal.name)) {
            add_goal(supplier, goal);
        }
    }
    return stock->names;
}

static const GArray *list_transitions(void *context)
{
    Supplier *supplier = context;
    Project *project = supplier->project;
    if (supplier->transitions->len > 0) {
        return supplier->transitions;
    }
    supplier->failed |= !goals_recognise(project, supplier->options);
    for (size_t i = 0; i < project->machines.count; i++) {
        const Machine *machine = project->machines.items[i];
        for (size_t j = 0; j < machine->operation_count; j++) {
            const Operation *operation = machine->operations[j];
            NamedOperation transition = {operation->name, machine->state.name,
                                         operation->initialises};
            if (goals_concern(project, operation)) {
                g_array_append_val(supplier->transitions, transition);
            }
        }
    }
    return supplier->transitions;
}

static Names kind_names(Kernel *kernel)
{
    size_t count = GOAL_DOMAIN + 1 - GOAL_CONSISTENT;
    const char **names = kernel_allocate(kernel, count, sizeof *names);
    for (GoalKind kind = GOAL_CONSISTENT; kind <= GOAL_DOMAIN; kind++) {
        names[kind - GOAL_CONSISTENT] = goal_kind_name(kind);
    }
    return (Names){names, count};
}

static bool find_wanted(Project *project, Names operations, GHashTable *wanted)
{
    for (size_t i = 0; i < operations.count; i++) {
        const Operation *operation = subjects_find_operation(project, "--op", operations.items[i]);
        if (!operation) {
            return false;
        }
        g_hash_table_add(wanted, (void *)operation);
    }
    return true;
}

static bool read_files(Project *project, const Options *options, GHashTable *wanted)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) stocks =
        g_hash_table_new_full(g_int_hash, g_int_equal, g_free, free_stock);
    g_autoptr(GArray) transitions = g_array_new(FALSE, FALSE, sizeof(NamedOperation));
    Supplier supplier = {project, options, names, known, stocks, wanted, transitions, false};
    for (guint i = 0; i < project->goals->len; i++) {
        note_goal(&supplier, g_array_index(project->goals, Conjecture, i).name);
    }
    Inventory inventory = {names, kind_names(project->kernel), &supplier, ask, list_transitions};
    for (size_t i = 0; i < options->scripts.count; i++) {
        const Source *source =
            diagnostics_read_file(project->diagnostics, options->scripts.items[i]);
        supplier.failed |=
            !source || !script_read(project->script, source, &inventory, project->diagnostics);
    }
    if (!supplier.failed) {
        commands_check(script_commands(project->script),
                       (Names){(const char *const *)names->pdata, names->len},
                       project->diagnostics);
    }
    return project_report(project) && !supplier.failed;
}

bool scripts_read(Project *project, const Options *options)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    project->script = script_new(project->specification, project->theories, project->diagnostics);
    return project_report(project) &&
           (options->scripts.count == 0 || (find_wanted(project, options->operations, wanted) &&
                                            read_files(project, options, wanted)));
}
