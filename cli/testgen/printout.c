#include "cli/testgen/printout.h"

#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/results/entry.h"
#include "cli/trace/trace.h"

static const json_t *target_at(const json_t *suite, const json_t *index)
{
    return json_array_get(json_object_get(suite, "targets"), (size_t)json_integer_value(index));
}

/* Prints the strings of an array between `before` and `after`, unless there are none. */
static void print_texts(FILE *stream, const char *before, const json_t *texts, const char *after)
{
    for (size_t i = 0; i < json_array_size(texts); i++) {
        fprintf(stream, "%s%s%s", i == 0 ? before : ", ",
                json_string_value(json_array_get(texts, i)),
                i + 1 == json_array_size(texts) ? after : "");
    }
}

/* Tests. */

static void print_step(FILE *stream, const json_t *suite, const json_t *step,
                       const json_t *previous)
{
    g_autofree char *call = trace_step_text(step);
    const char *role = json_text(step, "role");
    fprintf(stream, "  %-15s %s", json_says(previous, "role", role) ? "" : role, call);
    print_texts(stream,
                json_object_size(json_object_get(step, "outputs")) ? ", and leaves " : " leaves ",
                json_object_get(step, "open"), " open");
    const json_t *targets = json_object_get(step, "targets");
    size_t shown = json_says(step, "role", "body") ? 1 : 0;
    for (size_t i = shown; i < json_array_size(targets); i++) {
        fprintf(stream, "%s%s%s", i == shown ? "  (covers " : ", ",
                json_text(target_at(suite, json_array_get(targets, i)), "name"),
                i + 1 == json_array_size(targets) ? ")" : "");
    }
    fputc('\n', stream);
}

static void print_test(FILE *stream, const json_t *suite, const json_t *test)
{
    const json_t *steps = json_object_get(test, "steps");
    fprintf(stream, "test %s", json_text(test, "name"));
    for (size_t i = 0; i < json_array_size(steps); i++) {
        if (json_says(json_array_get(steps, i), "role", "body")) {
            print_texts(stream, ", with ", json_object_get(json_array_get(steps, i), "data"), "");
        }
    }
    fputc('\n', stream);
    for (size_t i = 0; i < json_array_size(steps); i++) {
        print_step(stream, suite, json_array_get(steps, i),
                   i ? json_array_get(steps, i - 1) : NULL);
    }
    if (json_is_false(json_object_get(test, "returns"))) {
        fprintf(stream, "  %-15s none was found\n", "postamble");
    }
    fputc('\n', stream);
}

void suite_print_tests(FILE *stream, const json_t *suite)
{
    const json_t *start = NULL;
    size_t index = 0;
    const json_t *test = NULL;
    json_array_foreach (json_object_get(suite, "tests"), index, test) {
        if (json_object_get(test, "start") && !json_equal(start, json_object_get(test, "start"))) {
            start = json_object_get(test, "start");
            fputs("The tests that follow begin in this state:\n", stream);
            trace_print_values(stream, "start", start, NULL);
            fputc('\n', stream);
        }
        print_test(stream, suite, test);
    }
}

/* Coverage. */

static void print_status(FILE *stream, const json_t *item)
{
    Colour colour = COLOUR_YELLOW;
    if (json_says(item, "status", "reached") || json_says(item, "status", "covered")) {
        colour = COLOUR_GREEN;
    } else if (json_says(item, "status", "unreachable") || json_says(item, "status", "untested")) {
        colour = COLOUR_NONE;
    }
    terminal_tag(stream, colour, json_text(item, "status"));
}

static void print_bound(FILE *stream, const json_t *bound)
{
    size_t depth = json_count(bound, "depth");
    size_t paths = json_count(bound, "paths");
    if (json_says(bound, "kind", "choice")) {
        const char *chooser = json_text(bound, "operation");
        terminal_detail(
            stream,
            "the run that was found needs one of several results of %s, which a test can "
            "neither force nor pass on; try --start",
            chooser ? chooser : "some call");
    } else if (json_says(bound, "kind", "time") && !json_object_get(bound, "paths")) {
        terminal_detail(stream,
                        "a run was found, but there was no time to confirm it; try --timeout");
    } else if (json_says(bound, "kind", "replay")) {
        terminal_detail(stream, "a run was found, but it could not be confirmed");
    } else if (json_says(bound, "kind", "invariant")) {
        terminal_detail(stream, "no run was found, and no proof can rest on the invariant, as some "
                                "run breaks it; try 'zetac explore'");
    } else if (json_says(bound, "kind", "proof")) {
        terminal_detail(stream,
                        "no run has it with these sets, constants and start, but that is not "
                        "proved; try --set-size, --let or --start");
    } else if (json_says(bound, "kind", "depth")) {
        terminal_detail(stream, "no preamble of up to %zu step%s was found; --depth allows more",
                        depth, plural(depth));
    } else {
        terminal_detail(stream,
                        "the search ran out of %s after %zu paths of up to %zu steps; try %s",
                        json_says(bound, "kind", "time") ? "time" : "steps", paths, depth,
                        json_says(bound, "kind", "time") ? "--timeout" : "--helper or --start");
    }
}

/* The strings that the entries list under `key`, each once. */
static json_t *names_in_all(const json_t *entries, const char *key)
{
    json_t *all = json_array();
    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_unite(all, json_object_get(json_array_get(entries, i), key));
    }
    return all;
}

static void print_proofs(FILE *stream, const json_t *target)
{
    if (json_text(target, "invariant")) {
        terminal_detail(stream, "proved from the inductive invariant %s",
                        json_text(target, "invariant"));
    } else {
        terminal_detail(stream, "proved: no state that meets the invariant allows it");
    }
    const json_t *proofs = json_object_get(target, "proofs");
    json_auto_t *basis =
        json_pack("{so so so}", "bounds", names_in_all(proofs, "bounds"), "trusts",
                  names_in_all(proofs, "trusts"), "assumes", names_in_all(proofs, "assumes"));
    terminal_list(stream, basis, "bounds", "depends on");
    terminal_basis(stream, basis, true);
}

static void print_tested(FILE *stream, const json_t *target)
{
    const json_t *data = json_object_get(target, "data");
    size_t tests = json_length(target, "tests");
    size_t met = json_length(data, "met");
    size_t asked = met + json_length(data, "unmet");
    if (asked > 0) {
        terminal_detail(stream, "%zu test%s, with %zu of the %zu values sought", tests,
                        plural(tests), met, asked);
    }
    terminal_list(stream, data, "cut", "tries only some values of");
    if (json_flag(target, "by_choice")) {
        terminal_detail(stream, "an implementation may choose another way in these tests");
    }
}

static void print_target(FILE *stream, const json_t *target)
{
    print_status(stream, target);
    fprintf(stream, "%s: %s", json_text(target, "name"), json_text(target, "predicate"));
    if (!json_says(target, "status", "reached")) {
        fprintf(stream, " (%s:%zu)", json_text(target, "file"), json_count(target, "line"));
    }
    fputc('\n', stream);
    if (json_says(target, "status", "reached")) {
        print_tested(stream, target);
    } else if (json_says(target, "status", "unreachable")) {
        print_proofs(stream, target);
    } else {
        print_bound(stream, json_object_get(target, "bound"));
    }
}

static void print_operation(FILE *stream, const json_t *suite, const json_t *operation)
{
    size_t index = 0;
    const json_t *target = NULL;
    json_array_foreach (json_object_get(suite, "targets"), index, target) {
        if (json_says(target, "operation", json_text(operation, "name"))) {
            print_target(stream, target);
        }
    }
    entry_print(stream, json_object_get(operation, "complete"));
}

static void print_requirement(FILE *stream, const json_t *suite, const json_t *requirement)
{
    size_t targets = json_length(requirement, "targets");
    size_t tests = json_length(requirement, "tests");
    json_auto_t *missed = json_pack("{s[]}", "names");
    size_t index = 0;
    const json_t *place = NULL;
    json_array_foreach (json_object_get(requirement, "targets"), index, place) {
        if (!json_says(target_at(suite, place), "status", "reached")) {
            json_array_append(json_object_get(missed, "names"),
                              json_object_get(target_at(suite, place), "name"));
        }
    }
    print_status(stream, requirement);
    fprintf(stream, "requirement %s", json_text(requirement, "name"));
    if (targets > 0) {
        fprintf(stream, ": %zu of %zu target%s, %zu test%s", targets - json_length(missed, "names"),
                targets, plural(targets), tests, plural(tests));
    }
    fputc('\n', stream);
    terminal_list(stream, missed, "names", "lacks");
}

static void print_fixings(FILE *stream, const json_t *suite)
{
    json_auto_t *facts = json_array();
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (json_object_get(suite, "sets"), name, value) {
        json_int_t size = json_integer_value(value);
        json_array_append_new(facts, size > 0 ? json_sprintf("%s has %lld element%s", name, size,
                                                             plural((size_t)size))
                                              : json_sprintf("%s is infinite", name));
    }
    json_object_foreach (json_object_get(suite, "constants"), name, value) {
        json_array_append_new(facts, json_sprintf("%s = %s", name, json_string_value(value)));
    }
    print_texts(stream, "The tests assume: ", facts, ".\n");
}

static void print_summary(FILE *stream, const json_t *suite)
{
    size_t steps = 0;
    size_t open = 0;
    size_t stranded = 0;
    size_t index = 0;
    const json_t *item = NULL;
    json_array_foreach (json_object_get(suite, "tests"), index, item) {
        steps += json_length(item, "steps");
        stranded += json_is_false(json_object_get(item, "returns"));
        for (size_t i = 0; i < json_length(item, "steps"); i++) {
            open += json_length(json_array_get(json_object_get(item, "steps"), i), "open");
        }
    }
    if (open > 0) {
        fprintf(stream,
                "The model leaves %zu output%s open, which 'zetac oracle --trace' can judge.\n",
                open, plural(open));
    }
    if (stranded > 0) {
        fprintf(stream, "No way back to the start was found for %zu test%s.\n", stranded,
                plural(stranded));
    }
    size_t tests = json_length(suite, "tests");
    size_t targets = json_length(suite, "targets");
    fprintf(stream, "%zu test%s of %zu call%s; %zu target%s", tests, plural(tests), steps,
            plural(steps), targets, plural(targets));
    terminal_census(stream, json_object_get(suite, "targets"),
                    NAMES("reached", "unreachable", "unknown"));
    fputs(".\n", stream);
}

void suite_print_coverage(FILE *stream, const json_t *suite)
{
    size_t index = 0;
    const json_t *item = NULL;
    json_array_foreach (json_object_get(suite, "operations"), index, item) {
        print_operation(stream, suite, item);
    }
    fputs(json_length(suite, "requirements") > 0 ? "\n" : "", stream);
    json_array_foreach (json_object_get(suite, "requirements"), index, item) {
        print_requirement(stream, suite, item);
    }
    fputc('\n', stream);
    print_fixings(stream, suite);
    print_texts(stream, "No identification would show a wrong value of ",
                json_object_get(suite, "unobserved"), ".\n");
    if (json_flag(suite, "probes_cut")) {
        fputs("The search for probes was cut short, so later tests have none; --timeout allows "
              "more.\n",
              stream);
    }
    print_summary(stream, suite);
}
