/* zetac partition: divides operations into test classes, and shows and stores what comes of it. */
#include "cli/command.h"
#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/partition/cases.h"
#include "cli/partition/printout.h"
#include "cli/partition/result.h"
#include "cli/partition/schemas.h"
#include "cli/partition/work.h"
#include "cli/project/goals.h"
#include "cli/store/archive.h"

typedef enum { FORM_TREE, FORM_JSON, FORM_TABLES, FORM_SHEET, FORM_SCHEMAS } Form;

typedef struct {
    const char *name;
    Form form;
    GridStyle style;
} Format;

static const Format formats[] = {
    {"text", FORM_TABLES, GRID_TEXT},   {"markdown", FORM_TABLES, GRID_MARKDOWN},
    {"latex", FORM_TABLES, GRID_LATEX}, {"csv", FORM_SHEET, GRID_TEXT},
    {"z", FORM_SCHEMAS, GRID_TEXT},     {"z-latex", FORM_SCHEMAS, GRID_LATEX},
};

typedef struct {
    Format format;
    GridWriter writer;
    GHashTable *schemas; /* the names of those written */
    Archive *archive;    /* or NULL */
    json_t *results;
    Status status;
} Output;

static Format format_of(const Options *options)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (g_strcmp0(options->format, formats[i].name) == 0) {
            return formats[i];
        }
    }
    return (Format){.form = options->json ? FORM_JSON : FORM_TREE};
}

static Markup markup_of(Format format)
{
    return format.style == GRID_LATEX ? MARKUP_LATEX : MARKUP_UNICODE;
}

static bool show(Output *output, const Plan *plan, const json_t *result)
{
    Form form = output->format.form;
    bool shown = true;
    if (form == FORM_TREE) {
        fputs(json_array_size(output->results) > 0 ? "\n" : "", stdout);
        result_print(result, notation_of(plan->kernel));
    } else if (form == FORM_TABLES) {
        cases_write_tables(&output->writer, plan, result);
    } else if (form == FORM_SHEET) {
        cases_write_sheet(plan, result);
    } else if (form == FORM_SCHEMAS) {
        shown = schemas_write(plan, result, markup_of(output->format), output->schemas);
    }
    fflush(stdout);
    if (form != FORM_TREE && form != FORM_JSON) {
        result_print_doubts(result, notation_of(plan->kernel));
    }
    return shown;
}

static bool store(Archive *archive, const json_t *result, const json_t *proofs)
{
    json_auto_t *plain = json_deep_copy(result);
    result_drop_typeset(plain);
    return archive_store_partition(archive, plain, proofs);
}

/* It is stored first, as a closed pipe ends the run. */
static bool receive(void *context, const Plan *plan, json_t *result, const json_t *proofs)
{
    Output *output = context;
    bool is_stored = !output->archive || store(output->archive, result, proofs);
    if (!show(output, plan, result)) {
        return false;
    }
    result_drop_typeset(result);
    json_array_append(output->results, result);
    output->status = status_worse(output->status, result_status(result));
    return is_stored;
}

static Status run_plans(Decider *decider, const GArray *plans, Format format, Archive *archive)
{
    g_autoptr(GHashTable) schemas = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    json_auto_t *results = json_array();
    Output output = {
        .format = format,
        .writer = grid_writer_open(format.form == FORM_TABLES ? format.style : GRID_TEXT),
        .schemas = schemas,
        .archive = archive,
        .results = results,
    };
    bool finished = work_run(&(Work){decider, plans, receive, &output});
    grid_writer_close(&output.writer);
    if (finished && format.form == FORM_JSON) {
        json_print("operations", json_incref(results));
    }
    return finished ? output.status : STATUS_BAD_INPUT;
}

static Status partition_project(Decider *decider, Format format)
{
    const Options *options = decider->options;
    if (format.form == FORM_SCHEMAS && notation_of(decider->project->kernel) == NOTATION_B) {
        complain("--format %s writes schemas, which B has not; use text, markdown, latex or csv",
                 format.name);
        return STATUS_BAD_INPUT;
    }
    Markup markup = format.form == FORM_TABLES ? markup_of(format) : MARKUP_UNICODE;
    g_autoptr(GArray) plans = plans_make(decider, markup);
    if (!plans) {
        return STATUS_BAD_INPUT;
    }
    if (format.form == FORM_SHEET && plans->len > 1) {
        complain("--format csv needs exactly one --op NAME, as each operation has its own columns");
        return STATUS_BAD_INPUT;
    }
    Archive *archive = options->out ? decider_open_archive(decider) : NULL;
    bool ready = !options->out || (archive && archive_read_partitions(archive));
    Status status = ready ? run_plans(decider, plans, format, archive) : STATUS_BAD_INPUT;
    g_clear_pointer(&archive, archive_free);
    return status;
}

Status command_partition(const Options *options)
{
    if (options->classes.count > 0 && options->operations.count != 1) {
        complain("--classes needs exactly one --op NAME");
        return STATUS_BAD_INPUT;
    }
    Project project;
    Decider decider = {0};
    bool ready = project_open(&project, options->paths, options) &&
                 goals_recognise(&project, options) && decider_open(&decider, &project, options);
    Status status = ready ? partition_project(&decider, format_of(options)) : STATUS_BAD_INPUT;
    decider_close(&decider);
    project_close(&project);
    return status;
}
