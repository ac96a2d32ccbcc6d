/* zetac audit: replays transcripts, compares them with a specification, and lists their steps. */
#include "cli/audit/comparison.h"
#include "cli/audit/gate.h"
#include "cli/audit/listing.h"
#include "cli/command.h"
#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/project/bounds.h"
#include "cli/project/goals.h"
#include "cli/project/project.h"
#include "cli/project/shard.h"
#include "cli/replay.h"
#include "cli/usage/table.h"
#include "tactics/vacuity.h"

#include <string.h>

typedef struct {
    const Options *options;
    Project *project;      /* of --against, or NULL */
    Comparison comparison; /* with that */
    Auditor *auditor;
    Page *page;   /* of --print, or NULL */
    FILE *report; /* for a person: standard error if the page has standard output */
} Review;

/* With no specification to compare with, most flags have nothing to act on. */
static bool check_usage_alone(const Options *options)
{
    static const char *const own[] = {"kernel-only", "print", "unfold", "json", NULL};
    for (size_t i = 0; i < options->flags.count; i++) {
        const char *name = options->flags.items[i].name;
        if (!g_strv_contains(own, name) && !option_is_common(name)) {
            return complain("--%s needs --against FILE", name);
        }
    }
    if (bounds_are_asked(options)) {
        caution("--let and --set-size have no effect without --against FILE");
    }
    return true;
}

static bool check_usage(const Options *options)
{
    if (options->unfold && !options->print) {
        return complain("--unfold needs --print");
    }
    if (options->goals.count + options->shard.count > 0 && !options->complete) {
        return complain("%s needs --complete", options->goals.count > 0 ? "--goal" : "--shard");
    }
    return options->against.count > 0 || check_usage_alone(options);
}

/* `reason` is NULL for an accepted transcript. */
static json_t *describe(const char *path, Audit audit, const char *reason)
{
    const Verdict *verdict = audit.transcript ? audit.transcript->verdict : NULL;
    Testimony testimony = verdict ? replay_testimony(audit.transcript) : (Testimony){0};
    json_t *entry = json_pack(
        "{so so ss? sb so so}", "path", json_of_text(path), "goal", json_of_text(testimony.goal),
        "verdict", verdict ? verdict_name(testimony.verdict) : NULL, "accepted", reason == NULL,
        "trusts", json_of_names(verdict ? verdict->trusts : (Names){0}), "assumes",
        json_of_axioms(verdict ? verdict->assumes : (Axioms){0}));
    if (reason) {
        json_object_set_new(entry, "reason", json_of_text(reason));
    }
    const Verdict *contradiction =
        verdict && !testimony.denied ? vacuity_in_steps(audit.kernel, verdict) : NULL;
    if (contradiction) {
        json_object_set_new(entry, "contradiction", json_of_axioms(contradiction->assumes));
    }
    if (audit.line > 0) {
        json_object_set_new(entry, "line", json_integer((json_int_t)audit.line));
    }
    return entry;
}

static void print_entry(FILE *stream, const json_t *entry)
{
    const char *reason = json_text(entry, "reason");
    terminal_tag(stream, reason ? COLOUR_RED : COLOUR_GREEN, reason ? "rejected" : "accepted");
    fputs(json_text(entry, "path"), stream);
    json_int_t line = json_integer_value(json_object_get(entry, "line"));
    if (line > 0) {
        fprintf(stream, ":%" JSON_INTEGER_FORMAT, line);
    }
    if (reason) {
        fprintf(stream, ": %s\n", reason);
    } else {
        fprintf(stream, ": %s is %s\n", json_text(entry, "goal"), json_text(entry, "verdict"));
        terminal_basis(stream, entry, g_strcmp0(json_text(entry, "verdict"), "proved") == 0);
    }
}

/* Adds the transcript's entry to `entries`, and gives whether it is accepted. */
static bool review_file(const Review *review, const char *path, json_t *entries)
{
    Audit audit = replay_file(review->auditor, path, review->options->kernel_only);
    g_autofree char *reason = NULL;
    if (audit.reason) {
        reason = g_strdup(audit.reason);
    } else if (review->project) {
        reason = comparison_mismatch(&review->comparison, path, audit);
    }
    json_t *entry = describe(path, audit, reason);
    json_array_append_new(entries, entry);
    progress_erase();
    if (review->page && !reason) {
        listing_write(review->page, audit.kernel, audit.transcript, review->options->unfold);
    }
    bool is_listed = review->page && !reason && !json_object_get(entry, "contradiction");
    if (!is_listed && !review->options->json) {
        print_entry(review->report, entry);
    }
    fflush(stdout);
    kernel_free(audit.kernel);
    return reason == NULL;
}

/* `goals` are those that --complete asks for. */
static Status conclude(const Review *review, json_t *entries, size_t accepted,
                       const GPtrArray *goals)
{
    FILE *stream = review->options->json ? NULL : review->report;
    size_t rejected = json_array_size(entries) - accepted;
    json_auto_t *report = json_pack("{sO}", "transcripts", entries);
    if (stream) {
        fflush(stdout);
        fprintf(stream, "\n%zu accepted, %zu rejected.\n", accepted, rejected);
    }
    Status status =
        review->options->complete
            ? gate_judge(review->project, goals, review->options->paths, entries, report, stream)
            : STATUS_HOLDS;
    if (!stream) {
        json_print_object(json_incref(report));
    }
    return rejected > 0 ? STATUS_FAILS : status;
}

static Status review_all(const Options *options, Project *project, const GPtrArray *goals,
                         Names files)
{
    Review review = {options, project, comparison_open(project, options), auditor_new(),
                     .report = options->print ? stderr : stdout};
    Page page;
    if (options->print) {
        page = page_open(strcmp(options->print, "latex") == 0 ? MARKUP_LATEX : MARKUP_UNICODE);
        review.page = &page;
    }
    json_auto_t *entries = json_array();
    size_t accepted = 0;
    for (size_t i = 0; i < files.count; i++) {
        progress_show(i, files.count, "transcripts");
        accepted += review_file(&review, files.items[i], entries);
    }
    auditor_free(review.auditor);
    comparison_close(&review.comparison);
    if (review.page) {
        page_close(&page);
    }
    return conclude(&review, entries, accepted, goals);
}

static Status review_against(const Options *given, Names files)
{
    const Options completed = goals_with_default(given, given->against);
    const Options *options = &completed;
    Project project;
    Status status = STATUS_BAD_INPUT;
    g_autoptr(GPtrArray) goals = g_ptr_array_new();
    if (project_open(&project, options->against, options) &&
        (!options->complete || goals_choose(&project, options->goals, goals))) {
        g_autoptr(GPtrArray) part = shard_goals(goals, options->shard);
        g_autoptr(GPtrArray) demanded = shard_with_foundations(goals, part);
        status = review_all(options, &project, demanded, files);
    }
    project_close(&project);
    return status;
}

Status command_audit(const Options *options)
{
    if (!check_usage(options)) {
        return STATUS_BAD_INPUT;
    }
    Kernel *store = kernel_new();
    Names files;
    const char *failure = replay_find(store, options->paths, &files);
    Status status = STATUS_BAD_INPUT;
    if (failure) {
        complain("%s", failure);
    } else {
        status = options->against.count > 0 ? review_against(options, files)
                                            : review_all(options, NULL, NULL, files);
    }
    kernel_free(store);
    return status;
}
