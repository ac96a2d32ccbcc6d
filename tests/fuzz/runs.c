/* Reads any bytes as a table of runs, and as a log. Each value of a table must be written so that
 * it reads back, and a row of a log that does not pass must say why. */
#include "cli/oracle/table/runs.h"
#include "analyses/runnable.h"
#include "cli/oracle/cells/values.h"
#include "cli/oracle/log.h"
#include "tests/fuzz/fuzz.h"

#include <sys/mman.h>
#include <unistd.h>

static Columns *columns;
static ValueReader *reader;
static Columns *log_columns;
static Hearing hearing;

static Specification *read_file(Kernel *kernel, Diagnostics *diagnostics, const char *path)
{
    const Source *source = diagnostics_read_file(diagnostics, path);
    g_assert(source);
    return fuzz_read(kernel, source, diagnostics);
}

static void read_specifications(void)
{
    static Diagnostics *diagnostics;
    Kernel *kernel = kernel_new();
    diagnostics = diagnostics_new();
    Specification *specification = read_file(kernel, diagnostics, "tests/fuzz/runs/columns.tex");
    Terms variables = specification_find_schema(specification, "Columns")->components;
    columns = columns_new(kernel, specification, (Observables){.results = variables});
    reader = value_reader_new(kernel, columns, (Sizes){0});

    kernel = kernel_new();
    specification = read_file(kernel, diagnostics, "tests/fuzz/runs/machine.tex");
    Machines machines = machines_recognise(kernel, specification, (Roles){0}, diagnostics);
    const Machine *machine =
        runnable_machine(kernel, specification, machines, (Names){0}, diagnostics);
    log_columns = columns_for_log(kernel, specification, machine);
    static Script *volatile script; /* so that the leak check can still reach it */
    script = script_new(specification, "theories", diagnostics);
    hearing.tactic = script_default(script);
    hearing.prover = (Prover){.kernel = kernel, .specification = specification};
}

/* Constants are left out, since their values change what a word means. */
static void read_back(Run *run, Setting setting)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < columns->count; i++) {
        GString *text = g_string_new(NULL);
        if (columns->items[i].role == COLUMN_RESULT && !value_is_stuck(setting.values[i])) {
            elements_write(setting.elements, text, setting.values[i], columns->items[i].term->type);
        }
        run->cells[i].text = text->len < EXPRESSION_MAX_BYTES ? text->str : NULL;
        g_ptr_array_add(texts, g_string_free(text, FALSE));
    }
    value_reader_read(reader, run);
    g_assert(!run->is_spoilt);
}

static void read_table(int descriptor)
{
    Runs *runs = runs_new(descriptor, columns);
    Run *run = run_new(columns->count);
    for (RowKind kind = runs_next(runs, run); kind != ROW_END; kind = runs_next(runs, run)) {
        if (kind == ROW_RUN && !run->is_spoilt) {
            Setting setting = value_reader_read(reader, run);
            if (!run->is_spoilt) {
                read_back(run, setting);
            }
        }
    }
    run_free(run);
    runs_free(runs);
}

static void follow_log(int descriptor)
{
    Runs *runs = runs_new(descriptor, log_columns);
    Run *run = run_new(log_columns->count);
    Log *log = log_new(&hearing, log_columns);
    for (RowKind kind = runs_next(runs, run); kind != ROW_END; kind = runs_next(runs, run)) {
        if (kind == ROW_RUN) {
            Judgement judgement = log_hear(log, run);
            g_assert(judgement.outcome == RUN_PASS || run->is_spoilt ||
                     json_object_get(judgement.entry, "reason") ||
                     json_object_get(judgement.entry, "states") ||
                     json_object_get(judgement.entry, "after"));
            json_decref(judgement.entry);
        }
    }
    log_free(log);
    run_free(run);
    runs_free(runs);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!reader) {
        read_specifications();
    }
    int descriptor = memfd_create("runs", 0);
    ssize_t written = pwrite(descriptor, data, size, 0);
    g_assert(written == (ssize_t)size);
    read_table(descriptor);
    lseek(descriptor, 0, SEEK_SET);
    follow_log(descriptor);
    close(descriptor);
    return 0;
}
