#include "cli/partition/schemas.h"

#include "cli/output/terminal.h"
#include "cli/partition/result.h"
#include "machine/variables.h"
#include "notation/rewrite.h"

/* Op.1.2 becomes OpC1C2, with Test before it for as long as that name is taken. */
static const char *free_name(const Plan *plan, const TestClass *leaf, GHashTable *taken)
{
    g_autoptr(GString) name = g_string_new(leaf->name);
    g_strdelimit(name->str, ".", 'C');
    while (theory_symbol(plan->kernel, name->str) || theory_type(plan->kernel, name->str) ||
           g_hash_table_contains(taken, name->str)) {
        g_string_prepend(name, "Test");
    }
    g_hash_table_add(taken, g_strdup(name->str));
    return kernel_name(plan->kernel, name->str);
}

/* An invalid class has no results, and so cannot include the operation. */
static Draft draft_of(const Plan *plan, const TestClass *leaf)
{
    Kernel *kernel = plan->kernel;
    const Operation *operation = plan->operation;
    Terms variables = data_given_variables(kernel, operation);
    if (leaf->role != CLASS_INVALID) {
        variables = variables_union(kernel, variables, operation_results(kernel, operation));
    }
    Draft draft = {
        .generics = operation->generics,
        .components = terms_without(kernel, variables, operation->generics),
    };
    const Schema *schema =
        specification_find_schema(plan->decider->project->specification, operation->name);
    if (leaf->role != CLASS_INVALID &&
        operation->effect == schema_constraint(kernel, schema).predicate) {
        draft.inclusions = (Terms){&operation->effect, 1};
        draft.predicate = leaf->summary;
    } else {
        draft.declared = draft.components;
        draft.sets = kernel_allocate(kernel, draft.declared.count, sizeof *draft.sets);
        draft.predicate = leaf->predicate;
    }
    return draft;
}

static bool write_schema(const Plan *plan, const TestClass *leaf, Markup markup, GHashTable *taken)
{
    fputs(g_hash_table_size(taken) > 0 ? "\n" : "", stdout);
    Draft draft = draft_of(plan, leaf);
    draft.name = free_name(plan, leaf, taken);
    const char *hidden = NULL;
    g_autofree char *box = rewrite_draft(plan->kernel, &draft, markup, &hidden);
    if (hidden) {
        return complain("in %s, the name %s would mean two things; rename one", leaf->name, hidden);
    }
    if (!box) {
        return complain("%s is past the limit of %d subterms for a schema", leaf->name,
                        EXPANSION_MAX_SUBTERMS);
    }
    fputs(box, stdout);
    return true;
}

bool schemas_write(const Plan *plan, const json_t *result, Markup markup, GHashTable *taken)
{
    size_t index = 0;
    const json_t *class = NULL;
    json_array_foreach (json_object_get(result, "classes"), index, class) {
        if (class_fate(class) != FATE_INFEASIBLE &&
            !write_schema(plan, plan->partition->leaves.items[index], markup, taken)) {
            return false;
        }
    }
    return true;
}
