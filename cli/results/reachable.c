#include "cli/results/reachable.h"

#include "analyses/induction.h"
#include "analyses/reachable.h"
#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/trace/trace.h"

static json_t *found_json(Kernel *kernel, Reachability found)
{
    json_t *result = trace_to_json(kernel, found.trace);
    json_object_set_new(result, "version", json_integer(TRACE_VERSION));
    json_object_set_new(result, "answer", json_string("yes"));
    json_object_set_new(result, "confirmed", json_boolean(found.is_confirmed));
    json_object_set_new(result, "inputs", trace_values_to_json(kernel, found.inputs));
    return result;
}

static json_t *absent_json(Kernel *kernel, Reachability found)
{
    json_auto_t *run = trace_to_json(kernel, found.trace);
    return found.states == 0
               ? json_pack("{ss}", "answer", "no")
               : json_pack("{ss sI sO}", "answer", "no", "states", (json_int_t)found.states, "sets",
                           json_object_get(run, "sets"));
}

static json_t *reachability_json(Kernel *kernel, Reachability found)
{
    json_int_t states = (json_int_t)found.states;
    switch (found.kind) {
    case REACHABLE_YES:
        return found_json(kernel, found);
    case REACHABLE_NO:
        return absent_json(kernel, found);
    default:
        return json_pack("{ss sI sI}", "answer", "unknown", "states", states, "depth",
                         (json_int_t)found.depth);
    }
}

void reachable_add(json_t *entry, const Project *project, Prover *prover, const Verdict *verdict)
{
    if (verdict && verdict->kind == VERDICT_REFUTED &&
        goal_is_about_states(prover->conjecture, project->runnable)) {
        Reachability found = reachable_failure(prover, project->runnable, verdict);
        json_object_set_new(entry, "reachable", reachability_json(prover->kernel, found));
    }
}

static void print_found(FILE *stream, json_t *found)
{
    terminal_detail(stream, "reachable: it fails after these steps%s",
                    json_is_true(json_object_get(found, "confirmed"))
                        ? ""
                        : ", which the kernel could not confirm");
    trace_print(stream, found);
    const json_t *inputs = json_object_get(found, "inputs");
    if (json_object_size(inputs) > 0) {
        trace_print_values(stream, "with the inputs", inputs, NULL);
    }
}

static char *sizes_text(json_t *sets)
{
    GString *text = g_string_new(NULL);
    const char *name = NULL;
    json_t *size = NULL;
    json_object_foreach (sets, name, size) {
        g_string_append_printf(text, "%s %zu of %s", text->len ? "," : " with",
                               (size_t)json_integer_value(size), name);
    }
    return g_string_free(text, FALSE);
}

void reachable_print(FILE *stream, const json_t *entry)
{
    json_t *found = json_object_get(entry, "reachable");
    if (!found) {
        return;
    }
    const char *answer = json_text(found, "answer");
    size_t states = json_count(found, "states");
    size_t depth = json_count(found, "depth");
    if (g_strcmp0(answer, "yes") == 0) {
        print_found(stream, found);
        return;
    }
    if (g_strcmp0(answer, "no") != 0) {
        terminal_detail(stream,
                        "reachability is unknown: it fails in none of %zu state%s visited, and "
                        "on no run of up to %zu step%s",
                        states, plural(states), depth, plural(depth));
    } else if (states > 0) {
        g_autofree char *sizes = sizes_text(json_object_get(found, "sets"));
        terminal_detail(stream, "not reachable%s: it fails in none of the machine's %zu state%s",
                        sizes, states, plural(states));
    } else {
        terminal_detail(stream, "not reachable: it fails on no run of the machine");
    }
    terminal_detail(stream, "a stronger invariant may rule it out; see --invariant");
}
