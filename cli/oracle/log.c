#include "cli/oracle/log.h"

#include "cli/oracle/account.h"
#include "cli/oracle/cells/values.h"
#include "evaluator/pool.h"

struct Log {
    Hearing hearing;
    const Columns *columns;
    ValueReader *reader;

    /* The constants that the run's first row fixes, and a tracker that assumes them. */
    ValuePool *pool;
    Value *fixed; /* one for each column before the state's, or UNKNOWN */
    Kernel *store;
    Tracker *tracker;

    /* The run in hand. */
    size_t first_row;  /* 0 before the first */
    size_t last_row;   /* that ended it, or 0 */
    RunOutcome sequel; /* of the rows after that */
    Licence licence;
    size_t licence_row;

    /* The row in hand. */
    Setting setting;
    Value *parameters;
    Value *unseen;
    GArray *constants; /* of Observation */
};

static size_t constant_count(const Log *log)
{
    return (size_t)(log->columns->state - log->columns->items);
}

Log *log_new(const Hearing *hearing, const Columns *columns)
{
    Log *log = g_new(Log, 1);
    *log = (Log){
        .hearing = *hearing,
        .columns = columns,
        .reader = value_reader_new(hearing->prover.kernel, columns, hearing->sizes),
        .pool = pool_new(),
        .fixed = g_new(Value, columns->count),
        .parameters = g_new(Value, columns->count),
        .unseen = g_new(Value, columns->count),
        .constants = g_array_new(FALSE, FALSE, sizeof(Observation)),
    };
    for (size_t i = 0; i < columns->count; i++) {
        log->fixed[i] = log->unseen[i] = UNKNOWN;
    }
    return log;
}

static void drop_tracker(Log *log)
{
    g_clear_pointer(&log->tracker, tracker_free);
    g_clear_pointer(&log->store, kernel_free);
}

void log_free(Log *log)
{
    drop_tracker(log);
    value_reader_free(log->reader);
    pool_free(log->pool);
    g_array_unref(log->constants);
    g_free(log->fixed);
    g_free(log->parameters);
    g_free(log->unseen);
    g_free(log);
}

/* Constants. */

static bool are_same(Value left, Value right)
{
    return left.word == right.word ||
           (!value_is_stuck(left) && !value_is_stuck(right) && value_compare(left, right) == 0);
}

static void assume_constants(Log *log)
{
    const Value *values = log->setting.values;
    size_t count = constant_count(log);
    bool is_same = log->tracker;
    for (size_t i = 0; is_same && i < count; i++) {
        is_same = are_same(log->fixed[i], values[i]);
    }
    if (is_same) {
        return;
    }
    drop_tracker(log);
    pool_clear(log->pool);
    Prover prover = log->hearing.prover;
    prover.kernel = log->store = kernel_child(prover.kernel, SIZE_MAX);
    const Term **equations = kernel_allocate(log->store, count, sizeof *equations);
    size_t assumed = 0;
    for (size_t i = 0; i < count; i++) {
        const Term *constant = log->columns->items[i].term;
        log->fixed[i] = value_is_stuck(values[i]) ? UNKNOWN : pool_keep(log->pool, values[i]);
        const Term *value =
            value_is_stuck(values[i]) ? NULL : value_term(log->store, values[i], constant->type);
        if (value) {
            equations[assumed++] = term_equation(log->store, constant, value);
        }
    }
    log->tracker = tracker_new(&prover, log->columns->machine, (Terms){equations, assumed},
                               log->hearing.seconds);
}

/* Gathers those that the run's first row left loose. */
static void observe_constants(Log *log, Run *run)
{
    g_array_set_size(log->constants, 0);
    for (size_t i = 0; i < constant_count(log); i++) {
        const Column *column = &log->columns->items[i];
        Observation seen = {column->term, .value = log->setting.values[i]};
        if (value_is_stuck(seen.value) || are_same(seen.value, log->fixed[i])) {
            continue;
        }
        if (value_is_stuck(log->fixed[i])) {
            g_array_append_val(log->constants, seen);
        } else {
            run_spoil(run, run->cells[i].position, column->name,
                      "it has another value in row %zu, and only a new run can change it",
                      log->first_row);
        }
    }
}

/* Reading a call. */

static void check_values(Log *log, Run *run)
{
    for (size_t i = 0; i < log->columns->count; i++) {
        if (value_reader_is_described(log->reader, i)) {
            run_spoil(run, run->cells[i].position, log->columns->items[i].name,
                      "this cannot be listed, as each value in a log must be");
        }
    }
}

static void count_elements(Log *log, Run *run)
{
    for (size_t i = 0; i < constant_count(log); i++) {
        const Type *set = log->columns->items[i].set;
        unsigned count = set ? elements_greatest(log->setting.elements, set) : 0;
        if (set && !tracker_name_elements(log->tracker, set, count)) {
            run_spoil(run, 0, NULL, "the run names %u elements of %s, which has fewer", count,
                      set->name);
        }
    }
}

static Call call_of(Log *log, const Run *run)
{
    const Columns *columns = log->columns;
    const Column *const *own = columns->calls[run->operation];
    for (size_t i = 0; own[i]; i++) {
        log->parameters[i] = log->setting.values[own[i]->index];
    }
    size_t inputs = columns->machine->operations[run->operation]->inputs.count;
    return (Call){run->operation,
                  log->parameters,
                  log->parameters + inputs,
                  log->setting.values + (run->is_placed ? columns->start : columns->state)->index,
                  {(const Observation *)log->constants->data, log->constants->len},
                  run->is_placed};
}

/* An output that was lost must not be taken for a hidden one. */
static void check_outputs(const Log *log, Run *run)
{
    const Column *const *own = log->columns->calls[run->operation];
    for (own += log->columns->machine->operations[run->operation]->inputs.count; *own; own++) {
        Cell cell = run->cells[(*own)->index];
        if (cell.text && !*cell.text) {
            run_spoil(run, cell.position, (*own)->name,
                      "the cell is empty; write " UNOBSERVED
                      " for an output that was not observed");
        }
    }
}

/* Judging it. */

static Judgement judgement_of(const Log *log, const Run *run, RunOutcome outcome)
{
    json_t *entry = judgement_entry(run, outcome);
    if (run->operation != NO_OPERATION) {
        const char *name = log->columns->machine->operations[run->operation]->name;
        json_object_set_new_nocheck(entry, "operation", json_string_nocheck(name));
    }
    return (Judgement){outcome, entry};
}

static void end_run(Log *log, const Run *run, RunOutcome sequel)
{
    log->last_row = log->last_row ? log->last_row : run->row;
    log->sequel = sequel;
}

static Judgement refuse(Log *log, const Run *run)
{
    end_run(log, run, log->last_row ? log->sequel : RUN_UNKNOWN);
    return judgement_of(log, run, RUN_UNKNOWN);
}

static Judgement skip(const Log *log, const Run *run)
{
    Judgement judgement = judgement_of(log, run, log->sequel);
    json_object_set_new(judgement.entry, "after", json_integer((json_int_t)log->last_row));
    return judgement;
}

static Judgement follow(Log *log, Run *run, bool starts)
{
    Call call = call_of(log, run);
    Account account = {0};
    if (starts && call.operation != 0) {
        Call start = {0, log->unseen, log->unseen, .state = log->unseen};
        account = tracker_follow(log->tracker, start);
        call = account.is_over ? start : call;
    }
    account = account.is_over ? account : tracker_follow(log->tracker, call);
    if (account.outcome == RUN_IMPOSSIBLE) {
        run_spoil(run, 0, NULL,
                  "the machine has no initial state that meets the axioms and the run's constants");
        return refuse(log, run);
    }
    if (account.licence > log->licence) {
        log->licence = account.licence;
        log->licence_row = run->row;
    }
    if (account.is_over) {
        end_run(log, run, account.outcome == RUN_OUTSIDE ? RUN_OUTSIDE : RUN_UNKNOWN);
    } else {
        check_outputs(log, run);
    }
    Judgement judgement = judgement_of(log, run, run->is_spoilt ? RUN_UNKNOWN : account.outcome);
    if (!run->is_spoilt) {
        Hearing hearing = log->hearing;
        hearing.operation = log->columns->machine->operations[call.operation];
        account_explain(judgement.entry,
                        &(Scene){&hearing, log->tracker, log->setting.elements, call, account,
                                 log->licence_row == run->row ? 0 : log->licence_row});
    }
    return judgement;
}

Judgement log_hear(Log *log, Run *run)
{
    bool starts = run->operation == 0 || log->first_row == 0;
    if (starts) {
        log->first_row = run->row;
        log->last_row = log->licence_row = 0;
        log->licence = LICENCE_NONE;
    }
    if (!run->is_spoilt) {
        bool keeps_words = !starts && log->last_row == 0;
        log->setting = (keeps_words ? value_reader_read_on : value_reader_read)(log->reader, run);
        check_values(log, run);
    }
    if (run->is_spoilt || log->last_row > 0) {
        return run->is_spoilt ? refuse(log, run) : skip(log, run);
    }
    if (starts) {
        assume_constants(log);
    }
    observe_constants(log, run);
    count_elements(log, run);
    return run->is_spoilt ? refuse(log, run) : follow(log, run, starts);
}
