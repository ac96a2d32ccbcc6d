#include "cli/oracle/table/runs.h"

#include "cli/oracle/table/calls.h"
#include "cli/oracle/table/csv.h"
#include "cli/oracle/table/jsonl.h"

#include <string.h>

struct Runs {
    const Columns *columns;
    Lines *lines;
    CsvReader *csv; /* at most one of these, once the first line has been seen */
    JsonReader *json;
    const char *failure;
    bool is_stopped;
};

Runs *runs_new(int descriptor, const Columns *columns)
{
    Runs *runs = g_new(Runs, 1);
    *runs = (Runs){columns, lines_new(descriptor, "\"CSV UTF-8\""), .failure = NULL};
    return runs;
}

void runs_free(Runs *runs)
{
    g_clear_pointer(&runs->csv, csv_reader_free);
    g_clear_pointer(&runs->json, json_reader_free);
    lines_free(runs->lines);
    g_free(runs);
}

static bool next_with_text(Lines *lines, Line *line)
{
    while (lines_next(lines, line)) {
        if (strspn(line->text, " \t") < line->length) {
            return true;
        }
    }
    return false;
}

static bool opens_json_array(Line first)
{
    const char *start = first.text + strspn(first.text, " \t");
    return start[0] == '[' && strchr("{\r\n", start[1 + strspn(start + 1, " \t")]);
}

static bool require_given(const Columns *columns, Run *run)
{
    if (columns->operation && run->cells[columns->operation->index].position == 0) {
        run_spoil(
            run, 0, columns->operation->name,
            "this column is missing, and each row of a log names the operation that was called");
    }
    for (size_t i = 0; i < columns->count; i++) {
        if (columns->items[i].role == COLUMN_GIVEN && run->cells[i].position == 0) {
            run_spoil(run, 0, columns->items[i].name,
                      "this column is missing, and a run needs its before-state and inputs");
        }
    }
    return !run->is_spoilt;
}

static RowKind read_json(Runs *runs, Line line, Run *run)
{
    if (json_reader_read(runs->json, line, run)) {
        require_given(runs->columns, run);
    }
    return ROW_RUN;
}

static RowKind read_first(Runs *runs, Line line, Run *run)
{
    if (opens_json_array(line)) {
        runs->failure = "it is a JSON array; JSON Lines has one object on each line";
        return ROW_END;
    }
    if (line.text[strspn(line.text, " \t")] == '{') {
        runs->json = json_reader_new(runs->columns);
        return read_json(runs, line, run);
    }
    runs->csv = csv_reader_new(runs->lines, runs->columns);
    runs->is_stopped =
        !csv_reader_find_header(runs->csv, line, run) || !require_given(runs->columns, run);
    return ROW_HEADER;
}

static RowKind read_row(Runs *runs, Run *run)
{
    if (runs->is_stopped || runs->failure) {
        return ROW_END;
    }
    if (runs->csv) {
        return csv_reader_next(runs->csv, run) ? ROW_RUN : ROW_END;
    }
    Line line;
    if (!next_with_text(runs->lines, &line)) {
        return ROW_END;
    }
    return runs->json ? read_json(runs, line, run) : read_first(runs, line, run);
}

RowKind runs_next(Runs *runs, Run *run)
{
    RowKind kind = read_row(runs, run);
    if (kind == ROW_RUN && runs->columns->machine && !run->is_spoilt &&
        (run->operation != NO_OPERATION || call_identify(runs->columns, run))) {
        call_arrange(runs->columns, run);
    }
    return kind;
}

const char *runs_failure(const Runs *runs)
{
    return runs->failure ? runs->failure : lines_failure(runs->lines);
}
