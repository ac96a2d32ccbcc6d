#include "cli/testgen/result.h"

#include "cli/output/json.h"
#include "cli/results/entry.h"
#include "cli/store/archive.h"
#include "cli/store/proof.h"
#include "cli/trace/trace.h"
#include "machine/variables.h"
#include "notation/print.h"

static const char *const status_names[TARGET_STATUSES] = {
    [TARGET_REACHED] = "reached",
    [TARGET_UNREACHABLE] = "unreachable",
    [TARGET_UNKNOWN] = "unknown",
};

static json_t *indices_to_json(Indices indices)
{
    json_t *array = json_array();
    for (size_t i = 0; i < indices.count; i++) {
        json_array_append_new(array, json_integer((json_int_t)indices.items[i]));
    }
    return array;
}

static json_t *terms_to_json(Kernel *kernel, Terms terms)
{
    json_t *array = json_array();
    for (size_t i = 0; i < terms.count; i++) {
        json_array_append_new(array, json_of_term(kernel, terms.items[i]));
    }
    return array;
}

static json_t *finding_to_json(Kernel *kernel, const Finding *finding)
{
    return entry_timeless(kernel, &finding->goal, finding->attempt);
}

/* Targets. */

static json_t *bound_to_json(const TargetResult *result)
{
    Arrival arrival = result->arrival;
    if (arrival.kind == ARRIVAL_REACHED) {
        const char *kind = result->flaw == FLAW_CHOICE ? "choice"
                           : result->flaw == FLAW_TIME ? "time"
                                                       : "replay";
        return json_pack("{ss ss*}", "kind", kind, "operation",
                         result->chooser ? result->chooser->name : NULL);
    }
    return json_pack("{ss sI sI}", "kind", obstacle_name(arrival.obstacle), "depth",
                     (json_int_t)arrival.depth, "paths", (json_int_t)arrival.paths);
}

static void add_data(json_t *target, Kernel *kernel, const TargetResult *result)
{
    Terms unmet = terms_without(kernel, result->wishes.formulas, result->granted);
    json_object_set_new(target, "by_choice", json_boolean(!result->is_forced));
    json_object_set_new(target, "data",
                        json_pack("{so so so}", "met", terms_to_json(kernel, result->granted),
                                  "unmet", terms_to_json(kernel, unmet), "cut",
                                  terms_to_json(kernel, result->wishes.cut)));
}

static void add_proofs(json_t *target, Kernel *kernel, Arrival arrival)
{
    json_t *proofs = json_array();
    for (size_t i = 0; i < arrival.proofs.count; i++) {
        json_array_append_new(proofs, finding_to_json(kernel, &arrival.proofs.items[i]));
    }
    json_object_set_new(target, "proofs", proofs);
    if (arrival.strengthening) {
        json_object_set_new(target, "invariant", json_of_term(kernel, arrival.strengthening));
    }
}

static json_t *target_to_json(Kernel *kernel, const TargetResult *result)
{
    Place place = result->target->place;
    json_t *target =
        json_pack("{so so so so si so ss so}", "name", json_of_text(result->name), "operation",
                  json_of_text(result->operation->name), "predicate",
                  json_of_term(kernel, result->predicate), "file", json_of_text(place.file), "line",
                  (int)place.line, "requirements", json_of_names(result->requirements), "status",
                  status_names[result->status], "tests", indices_to_json(result->tests));
    if (result->status == TARGET_REACHED) {
        add_data(target, kernel, result);
    } else if (result->status == TARGET_UNREACHABLE) {
        add_proofs(target, kernel, result->arrival);
    } else {
        json_object_set_new(target, "bound", bound_to_json(result));
    }
    return target;
}

TargetStatus target_status(const json_t *target)
{
    for (size_t i = 0; i < TARGET_STATUSES; i++) {
        if (json_says(target, "status", status_names[i])) {
            return (TargetStatus)i;
        }
    }
    return TARGET_UNKNOWN;
}

const char *requirement_status(const size_t *counts)
{
    if (counts[TARGET_REACHED] > 0) {
        return counts[TARGET_UNKNOWN] > 0 ? "partial" : "covered";
    }
    if (counts[TARGET_UNKNOWN] > 0) {
        return "unknown";
    }
    return counts[TARGET_UNREACHABLE] > 0 ? "unreachable" : "untested";
}

static json_t *requirement_to_json(const Suite *suite, const char *name)
{
    size_t counts[G_N_ELEMENTS(status_names)] = {0};
    json_t *targets = json_array();
    for (size_t i = 0; i < suite->targets.count; i++) {
        if (result_carries(&suite->targets.items[i], name)) {
            counts[suite->targets.items[i].status]++;
            json_array_append_new(targets, json_integer((json_int_t)i));
        }
    }
    json_t *tests = json_array();
    for (size_t i = 0; i < suite->tests.count; i++) {
        json_auto_t *names = json_of_names(suite->tests.items[i].requirements);
        if (json_has_text(names, name)) {
            json_array_append_new(tests, json_integer((json_int_t)i));
        }
    }
    return json_pack("{so ss so so}", "name", json_of_text(name), "status",
                     requirement_status(counts), "targets", targets, "tests", tests);
}

/* Tests. */

static json_t *step_to_json(Kernel *kernel, const TestStep *step)
{
    const Operation *operation = step->operation;
    json_t *object = json_pack(
        "{ss so so so}", "role", step_role_name(step->role), "operation",
        json_of_text(operation->name), "inputs",
        trace_values_to_json(kernel, (Values){operation->inputs, step->inputs}), "outputs",
        trace_values_to_json(kernel, (Values){operation->outputs, step->outputs}));
    json_auto_t *open = json_array();
    for (size_t i = 0; i < step->outputs.count; i++) {
        if (!step->outputs.items[i]) {
            g_autofree char *name =
                print_name(kernel, operation->outputs.items[i]->name, MARKUP_UNICODE);
            json_array_append_new(open, json_of_text(name));
        }
    }
    if (json_array_size(open) > 0) {
        json_object_set(object, "open", open);
    }
    if (step->targets.count > 0) {
        json_object_set_new(object, "targets", indices_to_json(step->targets));
        json_object_set_new(object, "data", terms_to_json(kernel, step->wishes));
    }
    return object;
}

static json_t *test_to_json(Kernel *kernel, const TestCase *test, bool has_postamble)
{
    json_t *object = json_pack("{so so so}", "name", json_of_text(test->name), "targets",
                               indices_to_json(test->targets), "requirements",
                               json_of_names(test->requirements));
    if (test->start.variables.count > 0) {
        json_object_set_new(object, "start", trace_values_to_json(kernel, test->start));
    }
    if (has_postamble) {
        json_object_set_new(object, "returns", json_boolean(test->returns));
    }
    json_t *steps = json_array();
    for (size_t i = 0; i < test->count; i++) {
        json_array_append_new(steps, step_to_json(kernel, &test->steps[i]));
    }
    json_object_set_new(object, "steps", steps);
    return object;
}

json_t *suite_to_json(Kernel *kernel, const Suite *suite, const Options *options)
{
    json_t *operations = json_array();
    for (size_t i = 0; i < suite->operations.count; i++) {
        const Targets *targets = &suite->operations.items[i];
        json_array_append_new(
            operations, json_pack("{so so}", "name", json_of_text(suite->tested.items[i]),
                                  "complete", finding_to_json(kernel, &targets->completeness)));
    }
    json_t *targets = json_array();
    for (size_t i = 0; i < suite->targets.count; i++) {
        json_array_append_new(targets, target_to_json(kernel, &suite->targets.items[i]));
    }
    json_t *requirements = json_array();
    for (size_t i = 0; i < suite->requirements.count; i++) {
        json_array_append_new(requirements,
                              requirement_to_json(suite, suite->requirements.items[i]));
    }
    json_t *tests = json_array();
    for (size_t i = 0; i < suite->tests.count; i++) {
        json_array_append_new(tests,
                              test_to_json(kernel, &suite->tests.items[i], options->postamble));
    }
    json_auto_t *fixed = trace_to_json(kernel, (Trace){.fixings = suite->fixings});
    return json_pack("{si so ss ss sO sO so so so so sb so}", "version", SUITE_VERSION, "machine",
                     json_of_text(suite->machine->state.name), "coverage", options->coverage,
                     "data", options->data, "sets", json_object_get(fixed, "sets"), "constants",
                     json_object_get(fixed, "constants"), "operations", operations, "targets",
                     targets, "requirements", requirements, "unobserved",
                     terms_to_json(kernel, suite->unseen), "probes_cut", suite->lacks_probes,
                     "tests", tests);
}

static void add_transcript(json_t *proofs, Kernel *kernel, const Finding *finding)
{
    if (finding->attempt.verdict) {
        json_array_append_new(proofs, proof_new(kernel, &finding->goal, finding->attempt.verdict));
    }
}

json_t *suite_proofs(Kernel *kernel, const Suite *suite)
{
    json_t *proofs = json_array();
    for (size_t i = 0; i < suite->operations.count; i++) {
        add_transcript(proofs, kernel, &suite->operations.items[i].completeness);
    }
    for (size_t i = 0; i < suite->targets.count; i++) {
        const Arrival *arrival = &suite->targets.items[i].arrival;
        for (size_t j = 0; j < arrival->proofs.count; j++) {
            add_transcript(proofs, kernel, &arrival->proofs.items[j]);
        }
    }
    return proofs;
}

Status suite_status(const json_t *suite)
{
    Status status = STATUS_HOLDS;
    size_t index = 0;
    const json_t *item = NULL;
    json_array_foreach (json_object_get(suite, "targets"), index, item) {
        if (target_status(item) == TARGET_UNKNOWN) {
            status = STATUS_UNDECIDED;
        }
    }
    json_array_foreach (json_object_get(suite, "operations"), index, item) {
        Standing standing = entry_standing(json_object_get(item, "complete"));
        if (standing != STANDING_PROVED) {
            status = status_worse(status,
                                  standing == STANDING_UNKNOWN ? STATUS_UNDECIDED : STATUS_FAILS);
        }
    }
    return status;
}
