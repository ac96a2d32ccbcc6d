#include "cli/explore/printout.h"

#include "cli/explore/result.h"
#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/trace/trace.h"

enum { MOST_REMARKS_SHOWN = 10 };
static const double MILLISECONDS = 1000;

/* What each kind of finding is called, and what the kernel confirms of its last state. */
static const struct {
    const char *tag;
    const char *subject;
    const char *claim;
} kinds[FINDING_KINDS] = {
    [FINDING_VIOLATED] = {"violated", "the invariant", "the violation"},
    [FINDING_UNDEFINED] = {"undefined", "the invariant", NULL},
    [FINDING_ASSERTION] = {"violated", "an assertion", "the violation"},
    [FINDING_DEADLOCK] = {"deadlock", "no operation is enabled", "the deadlock"},
    [FINDING_REACHED] = {"reached", "the predicate holds", "the predicate"},
};

static void end_with_place(FILE *stream, const json_t *entry)
{
    if (json_text(entry, "file")) {
        fprintf(stream, " (%s:%zu)", json_text(entry, "file"), json_count(entry, "line"));
    }
    fputc('\n', stream);
}

static void print_confirmation(FILE *stream, const json_t *finding, const char *claim)
{
    g_autofree char *step = json_object_get(finding, "step")
                                ? g_strdup_printf("step %zu", json_count(finding, "step"))
                                : g_strdup("the axioms");
    bool has_steps = json_is_object(json_object_get(finding, "initial"));
    bool is_claimed = json_says(finding, "claim", "confirmed");
    if (!json_flag(finding, "stands")) {
        terminal_detail(stream, "the kernel refuses %s, so this is an error of zetac's evaluator",
                        json_says(finding, "steps", "refused") ? step : claim);
    } else if (!has_steps) {
        terminal_detail(stream, "the kernel has %s",
                        is_claimed && json_says(finding, "steps", "confirmed")
                            ? "confirmed this"
                            : "not confirmed this");
    } else if (!json_says(finding, "steps", "confirmed")) {
        terminal_detail(stream, "the kernel could not evaluate %s, so the trace is not confirmed",
                        step);
    } else if (claim) {
        terminal_detail(stream, "the kernel has confirmed each step%s %s",
                        is_claimed ? ", and" : ", but not", claim);
    } else {
        terminal_detail(stream, "the kernel has confirmed each step");
    }
}

static void print_finding(FILE *stream, const json_t *finding)
{
    size_t kind = 0;
    while (!json_says(finding, "kind", finding_kinds[kind])) {
        kind++;
    }
    bool stands = json_flag(finding, "stands");
    Colour colour = kind == FINDING_REACHED ? COLOUR_GREEN : COLOUR_RED;
    terminal_tag(stream, stands ? colour : COLOUR_YELLOW, stands ? kinds[kind].tag : "unknown");
    const char *within = json_text(finding, "in");
    fprintf(stream, "%s%s", within ? "in " : "", within ? within : kinds[kind].subject);
    size_t depth = json_count(finding, "depth");
    bool has_steps = json_is_object(json_object_get(finding, "initial"));
    if (depth > 0) {
        fprintf(stream, ", after %zu step%s", depth, plural(depth));
    } else if (has_steps) {
        fputs(", in an initial state", stream);
    }
    end_with_place(stream, finding);
    if (json_text(finding, "reason")) {
        terminal_detail(stream, "%s", json_text(finding, "reason"));
    }
    trace_print(stream, finding);
    if (!has_steps && depth > 0) {
        terminal_detail(stream, "a trace may have at most %d steps", MAX_TRACE_STEPS);
        trace_print_values(stream, "it ends in", json_object_get(finding, "state"), NULL);
    }
    print_confirmation(stream, finding, kinds[kind].claim);
}

static void print_line(FILE *stream, Colour colour, const char *tag, const char *text)
{
    terminal_tag(stream, colour, tag);
    fprintf(stream, "%s\n", text);
}

static void print_remarks(FILE *stream, const json_t *remarks, Colour colour, const char *tag)
{
    size_t count = json_array_size(remarks);
    for (size_t i = 0; i < MIN(count, MOST_REMARKS_SHOWN); i++) {
        const json_t *remark = json_array_get(remarks, i);
        terminal_tag(stream, colour, tag);
        if (json_text(remark, "in")) {
            fprintf(stream, "in %s, ", json_text(remark, "in"));
        }
        fputs(json_text(remark, "reason"), stream);
        end_with_place(stream, remark);
    }
    if (count > MOST_REMARKS_SHOWN) {
        terminal_detail(stream, "and more, which --json lists");
    }
}

/* A search that stopped at a finding was not meant to settle the rest. */
static void print_standing(FILE *stream, const json_t *result, const char *key, const char *subject)
{
    if (json_says(result, key, "holds")) {
        print_line(stream, COLOUR_GREEN, "holds", subject);
    } else if (json_says(result, key, "unknown") && !json_flag(result, "stopped")) {
        print_line(stream, COLOUR_YELLOW, "unknown", subject);
        const json_t *conjunct = json_object_get(json_object_get(result, "unevaluated"), key);
        if (conjunct) {
            terminal_tag(stream, COLOUR_NONE, "");
            fprintf(stream, "in some state, %s", json_text(conjunct, "reason"));
            end_with_place(stream, conjunct);
        } else if (json_flag(result, "complete")) {
            terminal_detail(stream, "it could not be evaluated in some state");
        }
    }
}

static void print_standings(FILE *stream, const json_t *result)
{
    if (json_count(result, "states") == 0) {
        if (json_length(result, "findings") > 0) {
            return;
        }
        bool is_sure = json_flag(result, "complete");
        print_line(stream, is_sure ? COLOUR_RED : COLOUR_YELLOW, is_sure ? "empty" : "unknown",
                   json_count(result, "valuations") == 0
                       ? "no values of the constants were found to meet the axioms, at these bounds"
                       : "no initial state was found");
        return;
    }
    print_standing(stream, result, "invariant", "the invariant");
    print_standing(stream, result, "assertions", "the assertions");
    print_standing(stream, result, "reach", "whether any state satisfies the predicate");
    if (json_says(result, "reach", "unknown") && json_flag(result, "stopped")) {
        print_line(stream, COLOUR_YELLOW, "unknown", "whether any state satisfies the predicate");
        terminal_detail(stream, "--keep-going searches on past a finding");
    } else if (json_says(result, "reach", "unreachable")) {
        print_line(stream, COLOUR_RED, "unreached", "no reachable state satisfies the predicate");
    }
    size_t unchecked = json_count(result, "unchecked");
    if (unchecked > 0) {
        terminal_tag(stream, COLOUR_NONE, "unchecked");
        fprintf(stream,
                "%zu conjunct%s about an abstraction's variables; 'zetac prove' checks those\n",
                unchecked, plural(unchecked));
    }
    if (json_count(result, "unstarted") > 0) {
        terminal_tag(stream, COLOUR_YELLOW, "unstarted");
        fprintf(stream, "there is no initial state for %zu of the %zu solutions of the constants\n",
                json_count(result, "unstarted"), json_count(result, "valuations"));
    }
    const json_t *idle = json_object_get(result, "never_enabled");
    for (size_t i = 0; i < json_array_size(idle); i++) {
        terminal_tag(stream, COLOUR_YELLOW, "idle");
        fprintf(stream, "%s is never enabled\n", json_string_value(json_array_get(idle, i)));
    }
}

static const char *extent_of(const json_t *result)
{
    if (json_flag(result, "complete")) {
        return "complete";
    }
    return json_flag(result, "stopped") ? "stopped early" : "incomplete";
}

void exploration_print(FILE *stream, const json_t *result)
{
    const json_t *findings = json_object_get(result, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        print_finding(stream, json_array_get(findings, i));
    }
    print_standings(stream, result);
    print_remarks(stream, json_object_get(result, "cuts"), COLOUR_YELLOW, "cut");
    print_remarks(stream, json_object_get(result, "bounded"), COLOUR_NONE, "bounded");
    if (json_flag(result, "complete")) {
        terminal_list(stream, result, "omitted", "not run on their own:");
    }
    terminal_list(stream, result, "presumes", "presumes, without a check,");
    terminal_list(stream, result, "assumes", "assumes");
    size_t states = json_count(result, "states");
    size_t transitions = json_count(result, "transitions");
    double seconds = json_real_value(json_object_get(result, "ms")) / MILLISECONDS;
    fprintf(stream,
            "\n%zu state%s and %zu transition%s, to depth %zu, in %.2f s (%.0f states/s): %s.\n",
            states, plural(states), transitions, plural(transitions), json_count(result, "depth"),
            seconds, (double)states / seconds, extent_of(result));
}
