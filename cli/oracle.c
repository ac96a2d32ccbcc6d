/* zetac oracle: judges observed runs of an operation, predicts their results, or follows a log. */
#include "analyses/runnable.h"
#include "cli/batch/decider.h"
#include "cli/command.h"
#include "cli/oracle/court.h"
#include "cli/oracle/log.h"
#include "cli/oracle/printout.h"
#include "cli/oracle/table/runs.h"
#include "cli/output/terminal.h"
#include "cli/project/subjects.h"
#include "machine/variables.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static PrintoutForm form_of(const Options *options)
{
    if (options->format) {
        return g_str_equal(options->format, "csv") ? PRINTOUT_CSV : PRINTOUT_JSON_LINES;
    }
    return options->json ? PRINTOUT_JSON : PRINTOUT_TEXT;
}

static bool check_usage(const Options *options)
{
    if (options->log) {
        const char *other = options->runs          ? "--runs"
                            : options->format      ? "--format"
                            : options->retrieve    ? "--retrieve"
                            : options->out         ? "--out"
                            : options->kernel_only ? "--kernel-only"
                                                   : NULL;
        return !other || complain("%s is for a table of runs, and does not go with --trace", other);
    }
    if (options->operations.count != 1) {
        return complain("oracle needs one --op NAME, or --trace FILE; see 'zetac oracle --help'");
    }
    return options->runs || complain("oracle needs --runs FILE, or --runs - for standard input");
}

/* Gives false if a transcript or the output could not be written. */
static bool hear_all(Runs *runs, Court *court, Log *log, Printout *printout)
{
    Run *run = run_new(printout->columns->count);
    bool is_sound = true;
    RowKind kind = ROW_END;
    while (is_sound && !ferror(stdout) && (kind = runs_next(runs, run)) != ROW_END) {
        if (kind == ROW_HEADER) {
            printout_header(printout, run);
            continue;
        }
        /* On a terminal the verdicts themselves show it. */
        if (!screen_takes_escapes(stdout)) {
            progress_say("judging row %zu", run->row);
        }
        Judgement judgement = log ? log_hear(log, run) : court_hear(court, run);
        is_sound = judgement.entry != NULL;
        if (is_sound) {
            printout_run(printout, run, judgement);
        }
    }
    progress_erase();
    run_free(run);
    return is_sound;
}

static Status judge_table(const Hearing *hearing, Printout *printout, int descriptor,
                          Archive *archive)
{
    Runs *runs = runs_new(descriptor, printout->columns);
    Log *log = hearing->operation ? NULL : log_new(hearing, printout->columns);
    Court *court = log ? NULL : court_new(hearing, printout->columns, archive);
    if (!hear_all(runs, court, log, printout)) {
        printout->has_errors = true;
    } else if (runs_failure(runs)) {
        complain("cannot read %s: %s", printout->file, runs_failure(runs));
        printout->has_errors = true;
    } else if (printout->runs == 0 && !printout->has_errors) {
        complain("there are no %s in %s", log ? "calls" : "runs", printout->file);
        printout->has_errors = true;
    }
    g_clear_pointer(&court, court_free);
    g_clear_pointer(&log, log_free);
    runs_free(runs);
    return printout_close(printout);
}

static Status judge_file(const Decider *decider, const Hearing *hearing, Printout *printout)
{
    const Options *options = decider->options;
    const char *path = options->log ? options->log : options->runs;
    bool is_piped = strcmp(path, "-") == 0;
    printout->file = is_piped ? "standard input" : path;
    int descriptor = is_piped ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        complain("cannot read %s: %s", printout->file, g_strerror(errno));
        return STATUS_BAD_INPUT;
    }
    Archive *archive = options->out ? decider_open_archive(decider) : NULL;
    Status status = archive || !options->out ? judge_table(hearing, printout, descriptor, archive)
                                             : STATUS_BAD_INPUT;
    g_clear_pointer(&archive, archive_free);
    if (!is_piped) {
        close(descriptor);
    }
    return status;
}

static Hearing hearing_of(const Decider *decider, const Operation *operation,
                          const Constraint *retrieve)
{
    const Options *options = decider->options;
    Project *project = decider->project;
    return (Hearing){
        .operation = operation,
        .retrieve = retrieve,
        .sizes = project->sizes,
        .prover = {.kernel = project->kernel,
                   .specification = project->specification,
                   .library = decider->library,
                   .finders = decider->finders,
                   .seed = options->seed,
                   .kernel_only = options->kernel_only},
        .tactic = decider->fallback,
        .seconds = options->timeout,
        .certifies = options->out || options->kernel_only,
    };
}

static Status judge_operation(const Decider *decider, const Operation *operation,
                              const Constraint *retrieve, PrintoutForm form)
{
    Project *project = decider->project;
    Hearing hearing = hearing_of(decider, operation, retrieve);
    Columns *columns = columns_new(project->kernel, project->specification,
                                   oracle_observables(project->kernel, operation, retrieve));
    Status status = judge_file(decider, &hearing, &(Printout){.form = form, .columns = columns});
    columns_free(columns);
    return status;
}

static bool find_retrieve(Project *project, const char *name, const Operation *operation,
                          Constraint *retrieve)
{
    if (operation->body) {
        return complain("--retrieve is for Z; in B, judge concrete runs against the refinement, "
                        "whose invariant relates the states");
    }
    const Schema *schema = project_find_schema(project, "--retrieve", name);
    if (!schema) {
        return false;
    }
    *retrieve = schema_constraint(project->kernel, schema);
    Terms state = operation->machine->state.variables;
    if (terms_without(project->kernel, state, retrieve->variables).count == state.count) {
        return complain("--retrieve names %s, which says nothing of the state of %s", name,
                        operation->name);
    }
    return variables_first_outside(retrieve->variables, state) ||
           complain("--retrieve names %s, which has no concrete variables", name);
}

static Status judge_log(const Options *options, PrintoutForm form)
{
    Project project;
    Decider decider = {0};
    const Machine *machine = project_open(&project, options->paths, options)
                                 ? subjects_machine(&project, options)
                                 : NULL;
    machine = machine ? runnable_freeing_outputs(project.kernel, machine) : NULL;
    Status status = STATUS_BAD_INPUT;
    if (machine && decider_open(&decider, &project, options)) {
        Hearing hearing = hearing_of(&decider, NULL, NULL);
        Columns *columns = columns_for_log(project.kernel, project.specification, machine);
        status = judge_file(&decider, &hearing, &(Printout){.form = form, .columns = columns});
        columns_free(columns);
    }
    decider_close(&decider);
    project_close(&project);
    return status;
}

Status command_oracle(const Options *options)
{
    PrintoutForm form = form_of(options);
    if (!check_usage(options)) {
        return STATUS_BAD_INPUT;
    }
    if (options->log) {
        return judge_log(options, form);
    }
    Project project;
    Decider decider = {0};
    Constraint retrieve;
    const Operation *operation = project_open(&project, options->paths, options)
                                     ? subjects_find(&project, options->operations.items[0])
                                     : NULL;
    bool ready =
        operation &&
        (!options->retrieve || find_retrieve(&project, options->retrieve, operation, &retrieve)) &&
        decider_open(&decider, &project, options);
    Status status =
        ready ? judge_operation(&decider, operation, options->retrieve ? &retrieve : NULL, form)
              : STATUS_BAD_INPUT;
    decider_close(&decider);
    project_close(&project);
    return status;
}
