#include "cli/partition/result.h"

#include "analyses/branch.h"
#include "cli/batch/decide.h"
#include "cli/output/json.h"
#include "cli/results/entry.h"
#include "cli/store/proof.h"

const char *const fate_names[FATE_COUNT] = {
    [FATE_FEASIBLE] = "feasible", [FATE_INFEASIBLE] = "infeasible", [FATE_EXCLUDED] = "excluded",
    [FATE_UNTESTED] = "untested", [FATE_UNKNOWN] = "unknown",
};

static const char *const role_names[] = {
    [CLASS_VALID] = "valid",
    [CLASS_UNTESTED] = "untested",
    [CLASS_INVALID] = "invalid",
};

Fate class_fate(const json_t *class)
{
    Fate fate = FATE_FEASIBLE;
    while (fate < FATE_UNKNOWN && !json_says(class, "status", fate_names[fate])) {
        fate++;
    }
    return fate;
}

void class_set_fate(json_t *class, Fate fate)
{
    json_object_set_new(class, "status", json_string(fate_names[fate]));
}

static json_t *condition_json(Kernel *kernel, const Operation *operation, const Term *formula)
{
    return json_of_term(kernel,
                        operation->body ? branch_condition(kernel, operation, formula) : formula);
}

static json_t *path_json(Kernel *kernel, const Operation *operation, const TestClass *leaf)
{
    json_t *path = json_array();
    for (const TestClass *at = leaf; at->parent; at = at->parent) {
        json_array_insert_new(path, 0,
                              json_pack("{so so so}", "name", json_of_text(at->name), "strategy",
                                        json_of_text(at->strategy), "condition",
                                        condition_json(kernel, operation, at->condition)));
        if (at->is_written) {
            json_object_set_new(json_array_get(path, 0), "written", json_true());
        }
    }
    return path;
}

json_t *class_new(Kernel *kernel, const Operation *operation, const TestClass *leaf)
{
    json_t *class = json_pack("{so so ss ss so s[] s[] s[]}", "name", json_of_text(leaf->name),
                              "predicate", condition_json(kernel, operation, leaf->summary),
                              "status", fate_names[FATE_UNKNOWN], "role", role_names[leaf->role],
                              "path", path_json(kernel, operation, leaf), "data", "rows", "goals");
    if (operation->body && leaf->outcome && leaf->role != CLASS_INVALID && !leaf->emptiness) {
        g_autofree char *text = branch_substitution(kernel, operation, leaf->outcome);
        json_object_set_new(class, "substitution", json_of_text(text));
    }
    return class;
}

static void add_values(json_t *object, Kernel *kernel, const Row *row, Values values, Markup markup)
{
    for (size_t i = 0; i < values.variables.count; i++) {
        const Term *subject = values.variables.items[i];
        const char *name = subject->kind == TERM_CARRIER ? subject->type->parts[0]->name
                           : subject->kind == TERM_CALL  ? subject->symbol->name
                                                         : subject->name;
        g_autofree char *text =
            print_term(kernel, row_shown(kernel, row, values.values.items[i]), markup);
        json_object_set_new(object, name, json_of_text(text));
    }
}

/* A variable hides the constant of its name. */
static json_t *values_json(Kernel *kernel, const Row *row, Markup markup)
{
    json_t *values = json_object();
    add_values(values, kernel, row, row->sets, markup);
    add_values(values, kernel, row, row->constants, markup);
    add_values(values, kernel, row, row->given, markup);
    add_values(values, kernel, row, row->results, markup);
    return values;
}

static json_t *results_with(const Row *row, Latitude latitude)
{
    json_t *names = json_array();
    for (size_t i = 0; i < row->results.variables.count; i++) {
        if (row->latitudes[i] == latitude) {
            json_array_append_new(names, json_of_text(row->results.variables.items[i]->name));
        }
    }
    return names;
}

json_t *class_add_row(json_t *class, const Plan *plan, Kernel *kernel, const Row *row)
{
    json_array_append_new(json_object_get(class, "data"), values_json(kernel, row, MARKUP_UNICODE));
    json_t *notes = json_pack("{so so so}", "open", results_with(row, LATITUDE_OPEN), "unsettled",
                              results_with(row, LATITUDE_UNKNOWN), "assumes",
                              json_of_axioms(row->verdict->assumes));
    if (plan->markup == MARKUP_LATEX) {
        json_object_set_new(notes, "typeset", values_json(kernel, row, MARKUP_LATEX));
    }
    json_array_append_new(json_object_get(class, "rows"), notes);
    return notes;
}

const char *row_mark(const json_t *notes, const char *name)
{
    if (json_has_text(json_object_get(notes, "open"), name)) {
        return "(open)";
    }
    return json_has_text(json_object_get(notes, "unsettled"), name) ? "(perhaps open)" : NULL;
}

void result_drop_typeset(json_t *result)
{
    size_t index = 0;
    const json_t *class = NULL;
    json_array_foreach (json_object_get(result, "classes"), index, class) {
        const json_t *rows = json_object_get(class, "rows");
        for (size_t i = 0; i < json_array_size(rows); i++) {
            json_object_del(json_array_get(rows, i), "typeset");
        }
    }
}

static json_t *names_json(Terms variables)
{
    json_t *names = json_array();
    for (size_t i = 0; i < variables.count; i++) {
        json_array_append_new(names, json_of_text(variables.items[i]->name));
    }
    return names;
}

json_t *result_new(const Plan *plan, json_t *classes, json_t *completeness, json_t *disjointness)
{
    const Operation *operation = plan->operation;
    json_t *result = json_pack(
        "{so so si sO sO sO sO}", "name", json_of_text(operation->name), "file",
        json_of_text(operation->place.file), "line", operation->place.line, "complete",
        json_object_get(completeness, "verdict"), "trusts", json_object_get(completeness, "trusts"),
        "assumes", json_object_get(completeness, "assumes"), "disjoint",
        json_object_get(disjointness, "verdict"));
    json_t *witness = json_object_get(completeness, "witness");
    witness = witness ? witness : json_object_get(disjointness, "witness");
    if (witness) {
        json_object_set(result, "witness", witness);
    }
    json_object_update_new(
        result, json_pack("{so so sO s[OO]}", "given",
                          names_json(data_given_variables(plan->kernel, operation)), "results",
                          names_json(operation_results(plan->kernel, operation)), "classes",
                          classes, "goals", completeness, disjointness));
    return result;
}

void proofs_add(json_t *proofs, const Plan *plan, Kernel *kernel, const Conjecture *goal,
                const Verdict *verdict)
{
    if (plan->decider->options->out && verdict) {
        json_array_append_new(proofs, proof_new(kernel, goal, verdict));
    }
}

/* An overlap is no fault. */
static Status goals_status(const json_t *owner)
{
    Status status = STATUS_HOLDS;
    size_t index = 0;
    const json_t *entry = NULL;
    json_array_foreach (json_object_get(owner, "goals"), index, entry) {
        Standing standing = entry_standing(entry);
        if (standing == STANDING_UNKNOWN) {
            status = status_worse(status, STATUS_UNDECIDED);
        } else if (standing != STANDING_PROVED &&
                   !g_str_has_suffix(json_text(entry, "name"), "/disjoint")) {
            status = STATUS_FAILS;
        }
    }
    return status;
}

static bool has_unknown_mutant(const json_t *result)
{
    bool found = json_text(result, "mutation_failure") != NULL;
    size_t index = 0;
    const json_t *mutant = NULL;
    json_array_foreach (json_object_get(result, "mutants"), index, mutant) {
        found |= json_says(mutant, "status", "unknown");
    }
    return found;
}

Status result_status(const json_t *result)
{
    Status status = status_worse(goals_status(result),
                                 has_unknown_mutant(result) ? STATUS_UNDECIDED : STATUS_HOLDS);
    size_t index = 0;
    const json_t *class = NULL;
    json_array_foreach (json_object_get(result, "classes"), index, class) {
        status = status_worse(status, goals_status(class));
        if (class_fate(class) == FATE_UNKNOWN) {
            status = status_worse(status, STATUS_UNDECIDED);
        }
    }
    return status;
}
