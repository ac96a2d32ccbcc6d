#include "cli/oracle/printout.h"

#include "cli/output/json.h"
#include "cli/output/sheet.h"
#include "cli/output/terminal.h"

#include <string.h>

enum { MOST_SHOWN_CHARACTERS = 120 }; /* of a value in a hidden state, as text */

/* Faults. */

static void print_faults(Printout *printout, const Run *row)
{
    for (guint i = 0; i < row->faults->len; i++) {
        const Fault *fault = &g_array_index(row->faults, Fault, i);
        g_autoptr(GString) where = g_string_new(NULL);
        g_string_printf(where, "row %zu", row->row);
        if (fault->heading) {
            g_string_append_printf(where, ", column %s", fault->heading);
        } else if (fault->position > 0) {
            g_string_append_printf(where, ", column %zu", fault->position);
        }
        Place place = {printout->file, (unsigned)row->line, (unsigned)MAX(fault->position, 1)};
        complain_at(place, "%s: %s", where->str, fault->message);
        printout->has_errors = true;
    }
}

static json_t *json_of_faults(const Run *run)
{
    json_t *errors = json_array();
    for (guint i = 0; i < run->faults->len; i++) {
        const Fault *fault = &g_array_index(run->faults, Fault, i);
        json_array_append_new(
            errors, json_pack("{ss? ss}", "column", fault->heading, "message", fault->message));
    }
    return errors;
}

/* Text. */

static void print_values(const json_t *entry, const char *key, const char *prefix)
{
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach (json_object_get(entry, key), name, value) {
        const char *remark = json_has_text(json_object_get(entry, "open"), name) ? "  (or others)"
                             : json_has_text(json_object_get(entry, "unsettled"), name)
                                 ? "  (and perhaps others)"
                                 : "";
        terminal_detail(stdout, "%s%s = %s%s", prefix, name, json_string_value(value), remark);
    }
}

static void print_rows(const json_t *rows, const char *first, const char *other)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        g_autoptr(GString) text = g_string_new(i == 0 ? first : other);
        const char *before = "";
        const char *name = NULL;
        const json_t *value = NULL;
        json_object_foreach (json_array_get(rows, i), name, value) {
            const char *whole = json_string_value(value);
            bool is_long = g_utf8_strlen(whole, -1) > MOST_SHOWN_CHARACTERS;
            g_autofree char *shown =
                is_long ? g_utf8_substring(whole, 0, MOST_SHOWN_CHARACTERS) : NULL;
            g_string_append_printf(text, "%s%s = %s%s", before, name, shown ? shown : whole,
                                   shown ? "…" : "");
            before = ", ";
        }
        terminal_detail(stdout, "%s", text->str);
    }
}

/* What a log's entry says of the hidden state, and of the results that were allowed. */
static void print_knowledge(const json_t *entry)
{
    const json_t *allowed = json_object_get(entry, "allowed");
    const json_t *states = json_object_get(entry, "states");
    print_rows(allowed, "allowed ", "     or ");
    if (json_flag(entry, "more_allowed") && json_array_size(allowed) > 0) {
        terminal_detail(stdout, "     or perhaps others");
    }
    if (json_object_size(json_array_get(states, 0)) > 0) {
        print_rows(states, "state   ", "     or ");
    }
    const json_t *count = json_object_get(entry, "state_count");
    size_t others = (size_t)json_integer_value(count) - json_array_size(states);
    if (json_is_integer(count) && others > 0) {
        terminal_detail(stdout, "     or %zu other%s", others, plural(others));
    } else if (json_is_null(count) && json_array_size(states) > 0) {
        terminal_detail(stdout, "     or perhaps others");
    }
    const json_t *facts = json_object_get(entry, "known");
    for (size_t i = 0; i < json_array_size(facts); i++) {
        terminal_detail(stdout, "%s%s", i == 0 ? "known   " : "    and ",
                        json_string_value(json_array_get(facts, i)));
    }
}

static void print_details(const json_t *entry, RunOutcome outcome)
{
    if (json_text(entry, "reason")) {
        terminal_detail(stdout, "%s", json_text(entry, "reason"));
    }
    if (json_text(entry, "conjunct")) {
        const char *place = json_text(entry, "broken");
        terminal_detail(stdout, "%s%s%s is %s", place ? place : "", place ? ": " : "",
                        json_text(entry, "conjunct"),
                        outcome == RUN_UNDEFINED ? "undefined" : "false");
    }
    print_values(entry, "values", "  ");
    print_values(entry, "expected", outcome == RUN_PREDICTED ? "" : "expected ");
    print_knowledge(entry);
    if (json_object_get(entry, "trusts")) {
        terminal_basis(stdout, entry, true);
    }
}

static void print_text(const Run *run, Judgement judgement)
{
    RunOutcome outcome = judgement.outcome;
    bool is_wrong = run->is_spoilt || outcome == RUN_FAIL || outcome == RUN_UNDEFINED;
    bool is_right = outcome == RUN_PASS || outcome == RUN_PREDICTED;
    terminal_tag(stdout,
                 is_wrong   ? COLOUR_RED
                 : is_right ? COLOUR_GREEN
                            : COLOUR_YELLOW,
                 run->is_spoilt ? "error" : run_outcome_name(outcome));
    g_autofree char *label = run->label && *run->label ? excerpt(run->label) : NULL;
    const char *operation = json_text(judgement.entry, "operation");
    printf("row %zu%s%s%s%s\n", run->row, operation ? "  " : "", operation ? operation : "",
           label ? "  " : "", label ? label : "");

    if (outcome != RUN_PASS || json_object_get(judgement.entry, "reason") ||
        json_object_get(judgement.entry, "trusts")) {
        print_details(judgement.entry, outcome);
    }
}

static bool tests_nothing(const Printout *printout)
{
    return printout->outcomes[RUN_OUTSIDE] + printout->skipped + printout->starts == printout->runs;
}

static void print_summary(const Printout *printout)
{
    printf("\n%zu %s%s", printout->runs, printout->columns->machine ? "row" : "run",
           plural(printout->runs));
    const char *before = ": ";
    for (RunOutcome outcome = 0; outcome < (RunOutcome)RUN_OUTCOME_COUNT; outcome++) {
        if (printout->outcomes[outcome] > 0) {
            printf("%s%zu %s", before, printout->outcomes[outcome], run_outcome_name(outcome));
            before = ", ";
        }
    }
    if (printout->spoilt > 0) {
        printf("%s%zu with errors", before, printout->spoilt);
    }
    if (printout->skipped > 0) {
        printf(", %zu not judged", printout->skipped);
    }
    puts(tests_nothing(printout) ? "; nothing was tested." : ".");
}

/* JSON. Each run has a whole line at once, so the comma between two goes before the second. */

static void print_json_line(const json_t *value)
{
    char *text = json_dumps(value, 0);
    puts(text);
    free(text);
}

static void print_json(const Printout *printout, const Run *run, json_t *entry)
{
    if (run->faults->len > 0) {
        json_object_set_new(entry, "errors", json_of_faults(run));
    }
    if (printout->runs == 1) {
        json_print_opening("runs");
    }
    fputs(printout->runs == 1 ? "  " : ", ", stdout);
    print_json_line(entry);
}

/* Tables. */

static bool is_observed(const Run *run, const Column *column)
{
    return run->cells[column->index].position > 0;
}

/* What a spoilt run lacks stays empty, so that it is still a fault when the table is read back. */
static const char *cell_for(const Run *run, const json_t *entry, const Column *column)
{
    const char *text = run->cells[column->index].text;
    if (run->is_spoilt) {
        return text ? text : "";
    }
    const char *predicted = json_object_get(entry, "open")
                                ? json_text(json_object_get(entry, "expected"), column->name)
                                : NULL;
    return predicted && column->role == COLUMN_RESULT ? predicted
           : text && *text                            ? text
                                                      : UNOBSERVED;
}

/* The results for which a prediction may not be the only one allowed, for g_free. */
static char *open_names(const Printout *printout, const json_t *entry)
{
    GString *names = g_string_new(NULL);
    for (size_t i = 0; i < printout->columns->count; i++) {
        const char *name = printout->columns->items[i].name;
        if (json_has_text(json_object_get(entry, "open"), name) ||
            json_has_text(json_object_get(entry, "unsettled"), name)) {
            g_string_append_printf(names, "%s%s", names->len > 0 ? " " : "", name);
        }
    }
    return g_string_free(names, FALSE);
}

static void choose_columns(Printout *printout, const Run *row)
{
    printout->is_written = g_renew(bool, printout->is_written, printout->columns->count);
    for (size_t i = 0; i < printout->columns->count; i++) {
        const Column *column = &printout->columns->items[i];
        printout->is_written[i] = column->role == COLUMN_GIVEN || column->role == COLUMN_RESULT ||
                                  is_observed(row, column);
    }
}

/* The run, as an object from headings to cells. A CSV table has the columns of its first row. */
static json_t *table_row(Printout *printout, const Run *run, const json_t *entry)
{
    if (!printout->is_written || printout->form == PRINTOUT_JSON_LINES) {
        choose_columns(printout, run);
    }
    json_t *row = json_object();
    g_autofree char *label =
        run->label && *run->label ? g_strdup(run->label) : g_strdup_printf("row %zu", run->row);
    json_object_set_new(row, "(run)", json_of_text(label));
    for (size_t i = 0; i < printout->columns->count; i++) {
        const Column *column = &printout->columns->items[i];
        if (printout->is_written[i]) {
            json_object_set_new(row, column->name, json_of_text(cell_for(run, entry, column)));
        } else if (is_observed(run, column)) {
            complain("row %zu has a column %s, which the table lacks; use --format jsonl", run->row,
                     column->name);
            printout->has_errors = true;
        }
    }
    g_autofree char *open = open_names(printout, entry);
    json_object_set_new(row, "(verdict)",
                        json_string(run->is_spoilt ? "error" : json_text(entry, "verdict")));
    json_object_set_new(row, "(open)", json_string(open));
    return row;
}

static void print_table_row(Printout *printout, const Run *run, const json_t *entry)
{
    json_auto_t *row = table_row(printout, run, entry);
    if (printout->form == PRINTOUT_JSON_LINES) {
        print_json_line(row);
        return;
    }
    g_autofree const char **headings = g_new(const char *, json_object_size(row));
    g_autofree const char **cells = g_new(const char *, json_object_size(row));
    size_t count = 0;
    const char *heading = NULL;
    const json_t *cell = NULL;
    json_object_foreach (row, heading, cell) {
        headings[count] = heading;
        cells[count++] = json_string_value(cell);
    }
    if (printout->runs == 1) {
        sheet_write_row(stdout, (Names){headings, count});
    }
    sheet_write_row(stdout, (Names){cells, count});
}

void printout_header(Printout *printout, const Run *header)
{
    print_faults(printout, header);
    choose_columns(printout, header);
}

void printout_run(Printout *printout, const Run *run, Judgement judgement)
{
    print_faults(printout, run);
    printout->runs++;
    printout->spoilt += run->is_spoilt;
    bool is_skipped = !run->is_spoilt && json_object_get(judgement.entry, "after");
    printout->skipped += is_skipped;
    printout->starts += run->operation == 0 && !run->is_spoilt && judgement.outcome == RUN_PASS;
    printout->outcomes[judgement.outcome] += !run->is_spoilt && !is_skipped;
    if (printout->form == PRINTOUT_TEXT) {
        if (!is_skipped) {
            print_text(run, judgement);
        }
    } else if (printout->form == PRINTOUT_JSON) {
        print_json(printout, run, judgement.entry);
    } else {
        print_table_row(printout, run, judgement.entry);
    }
    json_decref(judgement.entry);
}

Status printout_close(Printout *printout)
{
    g_clear_pointer(&printout->is_written, g_free);
    if (printout->runs > 0 && printout->form == PRINTOUT_TEXT) {
        print_summary(printout);
    }
    if (printout->runs > 0 && printout->form == PRINTOUT_JSON) {
        fputs("], \"diagnostics\": ", stdout);
        json_dumpf(terminal_diagnostics(), stdout, 0);
        puts("}");
    }
    const size_t *outcomes = printout->outcomes;
    if (printout->has_errors) {
        return STATUS_BAD_INPUT;
    }
    if (outcomes[RUN_FAIL] + outcomes[RUN_UNDEFINED] > 0) {
        return STATUS_FAILS;
    }
    bool is_undecided = outcomes[RUN_UNKNOWN] > 0 || tests_nothing(printout);
    return is_undecided ? STATUS_UNDECIDED : STATUS_HOLDS;
}
