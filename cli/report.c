/* zetac report: gathers the folders of earlier runs into one page, and sums them up. */
#include "cli/command.h"
#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/report/dossier.h"
#include "cli/report/html.h"
#include "cli/results/tally.h"
#include "cli/store/files.h"

enum { MAX_GOALS_NAMED = 20 };

static const char *const standings[] = {"proved",  "refuted",      "undefined",
                                        "unknown", RESULT_MISSING, RESULT_REJECTED};

static bool stands_as(const json_t *entry, const char *standing)
{
    return json_says(entry, "verdict", standing);
}

static Status status_of(const json_t *entry)
{
    if (stands_as(entry, RESULT_REJECTED)) {
        return STATUS_FAILS;
    }
    return stands_as(entry, RESULT_MISSING) ? STATUS_UNDECIDED : tally_judge(entry);
}

/* The results that were asked for, without the evidence for test classes and targets. */
static json_t *goals_of(const Dossier *dossier)
{
    json_t *goals = json_array();
    size_t index = 0;
    json_t *entry = NULL;
    json_array_foreach (dossier->goals, index, entry) {
        if (!json_flag(entry, "support")) {
            json_array_append(goals, entry);
        }
    }
    return goals;
}

static void count(json_t *summary, const char *key, bool counts)
{
    json_object_set_new(summary, key, json_integer((json_int_t)json_count(summary, key) + counts));
}

static json_t *summary_of(const Dossier *dossier, const json_t *goals)
{
    json_t *summary = json_pack("{sI}", "goals", (json_int_t)json_array_size(goals));
    for (size_t i = 0; i <= json_array_size(goals); i++) {
        /* The last round has no entry, and makes sure of each member. */
        const json_t *entry = json_array_get(goals, i);
        for (size_t j = 0; j < G_N_ELEMENTS(standings); j++) {
            count(summary, standings[j], entry && stands_as(entry, standings[j]));
        }
        bool is_proved = entry && stands_as(entry, "proved");
        bool trusts = json_length(entry, "trusts") > 0;
        count(summary, "kernel", is_proved && !trusts);
        count(summary, "trusted", is_proved && trusts);
        count(summary, "uncompared", json_object_get(entry, "uncompared"));
    }
    json_object_set_new(summary, "transcripts", json_integer((json_int_t)dossier->transcripts));
    return summary;
}

static void print_shards(const json_t *batch)
{
    const json_t *missing = json_object_get(batch, "missing");
    const char *file = json_string_value(json_array_get(json_object_get(batch, "files"), 0));
    size_t count = json_array_size(missing);
    if (count == 0) {
        return;
    }
    terminal_tag(stdout, COLOUR_YELLOW, RESULT_MISSING);
    printf("shard%s ", plural(count));
    for (size_t i = 0; i < count; i++) {
        printf("%s%" JSON_INTEGER_FORMAT, i > 0 ? ", " : "",
               json_integer_value(json_array_get(missing, i)));
    }
    printf(" of %zu (%s)\n", json_count(batch, "count"), file);
}

static void print_goal(const json_t *entry)
{
    bool fails = status_of(entry) == STATUS_FAILS;
    terminal_tag(stdout, fails ? COLOUR_RED : COLOUR_YELLOW, json_text(entry, "verdict"));
    if (stands_as(entry, RESULT_REJECTED)) {
        printf("%s: %s\n", json_text(entry, "transcript"), json_text(entry, "reason"));
        return;
    }
    fputs(json_text(entry, "name"), stdout);
    if (json_text(entry, "file")) {
        printf(" (%s:%zu)", json_text(entry, "file"), json_count(entry, "line"));
    }
    putchar('\n');
    if (json_text(entry, "reason")) {
        terminal_detail(stdout, "%s", json_text(entry, "reason"));
    }
}

/* What keeps the report from holding. A missing shard stands for its goals. */
static void print_shortfalls(const Dossier *dossier, const json_t *goals)
{
    size_t named = 0;
    size_t index = 0;
    const json_t *item = NULL;
    json_array_foreach (goals, index, item) {
        if (status_of(item) != STATUS_HOLDS && !json_object_get(item, "shard") &&
            named++ < MAX_GOALS_NAMED) {
            print_goal(item);
        }
    }
    if (named > MAX_GOALS_NAMED) {
        terminal_detail(stdout, "and %zu more, which the page lists", named - MAX_GOALS_NAMED);
    }
    json_array_foreach (dossier->batches, index, item) {
        print_shards(item);
        named += json_length(item, "missing");
    }
    json_array_foreach (dossier->notices, index, item) {
        terminal_tag(stdout, COLOUR_YELLOW, "note");
        puts(json_string_value(item));
    }
    fputs(named + json_array_size(dossier->notices) > 0 ? "\n" : "", stdout);
}

static void print_summary(const json_t *summary, const char *path)
{
    tally_print_counts(summary, (Names){standings, G_N_ELEMENTS(standings)});
    size_t transcripts = json_count(summary, "transcripts");
    printf("; %zu transcript%s replayed.\nWrote %s.\n", transcripts, plural(transcripts), path);
}

static void print_json(const Dossier *dossier, json_t *goals, json_t *summary, const char *path)
{
    static const char *const page_only[] = {"id",     "subject", "statement",
                                            "denied", "proof",   "support"};
    size_t index = 0;
    json_t *item = NULL;
    json_array_foreach (goals, index, item) {
        for (size_t i = 0; i < G_N_ELEMENTS(page_only); i++) {
            json_object_del(item, page_only[i]);
        }
    }
    json_t *missing = json_array();
    json_array_foreach (dossier->batches, index, item) {
        json_unite(missing, json_object_get(item, "missing"));
    }
    json_print_object(json_pack("{so sO so sO sO sO}", "page", json_of_text(path), "goals", goals,
                                "missing_shards", missing, "batches", dossier->batches, "notices",
                                dossier->notices, "summary", summary));
}

static Status conclude(Dossier *dossier, const Options *options)
{
    json_auto_t *goals = goals_of(dossier);
    json_auto_t *summary = summary_of(dossier, goals);
    size_t uncompared = json_count(summary, "uncompared");
    if (uncompared > 0) {
        dossier_notice(dossier, STATUS_UNDECIDED,
                       "%zu goal%s could not be compared with a specification, as no recorded run "
                       "states %s",
                       uncompared, plural(uncompared), uncompared == 1 ? "it" : "them");
    }
    if (json_array_size(dossier->goals) + json_array_size(dossier->explorations) == 0) {
        dossier_notice(dossier, STATUS_UNDECIDED, "the folders hold no result");
    }
    Status status = dossier->status;
    for (size_t i = 0; i < json_array_size(goals); i++) {
        status = status_worse(status, status_of(json_array_get(goals, i)));
    }
    json_object_set_new(summary, "status", json_integer(status));
    g_autofree char *path = g_build_filename(options->out, "index.html", NULL);
    if (!html_write(dossier, summary, path)) {
        return STATUS_BAD_INPUT;
    }
    json_object_del(summary, "status");
    if (options->json) {
        print_json(dossier, goals, summary, path);
    } else {
        print_shortfalls(dossier, goals);
        print_summary(summary, path);
    }
    return status;
}

static bool gather(Dossier *dossier)
{
    dossier_replay(dossier);
    dossier_add_undecided(dossier);
    dossier_settle(dossier);
    bool is_read = true;
    for (guint i = 0; is_read && i < dossier->folders->len; i++) {
        const Folder *folder = dossier->folders->pdata[i];
        is_read = dossier_add_partitions(dossier, folder) && dossier_add_suite(dossier, folder) &&
                  dossier_add_exploration(dossier, folder);
    }
    return is_read;
}

Status command_report(const Options *options)
{
    if (!options->out) {
        complain("report needs --out DIR, for the page; see 'zetac report --help'");
        return STATUS_BAD_INPUT;
    }
    Kernel *store = kernel_new();
    GPtrArray *folders = folders_find(store, options->paths);
    if (!folders) {
        kernel_free(store);
        return STATUS_BAD_INPUT;
    }
    Dossier dossier = dossier_open(store, folders);
    Status status = folder_make(options->out) && gather(&dossier) ? conclude(&dossier, options)
                                                                  : STATUS_BAD_INPUT;
    dossier_close(&dossier);
    return status;
}
