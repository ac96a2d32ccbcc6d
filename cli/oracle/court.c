#include "cli/oracle/court.h"

#include "cli/output/json.h"
#include "notation/print.h"

#include <string.h>

/* Past either, judges are dropped and made again as they are needed, to keep memory constant. */
enum { MOST_JUDGES = 16, MOST_DESCRIBED_RUNS = 200 };

/* A judge for some of the columns. */
typedef struct {
    Judge *judge;
    Terms terms;
    GHashTable *conjuncts; /* each that has been broken, to its text as JSON */
} Seat;

struct Court {
    Hearing hearing;
    const Columns *columns;
    Archive *archive;
    ValueReader *reader;
    GHashTable *seats;     /* by `presence` */
    size_t described_runs; /* since those were made */

    /* The run in hand. */
    Setting setting;
    char *presence; /* '+' for each column that it has a value in, and '-' for the others */
    Value *values;  /* of those that it has */
};

static void free_seat(void *seat)
{
    judge_free(((Seat *)seat)->judge);
    g_hash_table_unref(((Seat *)seat)->conjuncts);
    g_free((void *)((Seat *)seat)->terms.items);
    g_free(seat);
}

static void free_json(void *json)
{
    json_decref(json);
}

Court *court_new(const Hearing *hearing, const Columns *columns, Archive *archive)
{
    Court *court = g_new(Court, 1);
    *court = (Court){
        .hearing = *hearing,
        .columns = columns,
        .archive = archive,
        .reader = value_reader_new(hearing->prover.kernel, columns, hearing->sizes),
        .seats = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_seat),
        .presence = g_strnfill(columns->count, '-'),
        .values = g_new(Value, columns->count),
    };
    return court;
}

void court_free(Court *court)
{
    g_hash_table_unref(court->seats);
    value_reader_free(court->reader);
    g_free(court->presence);
    g_free(court->values);
    g_free(court);
}

/* Finding the judge. */

static Seat *new_seat(const Court *court)
{
    const Term **terms = g_new(const Term *, court->columns->count);
    size_t count = 0;
    for (size_t i = 0; i < court->columns->count; i++) {
        if (court->presence[i] == '+') {
            terms[count++] = court->columns->items[i].term;
        }
    }
    Hearing hearing = court->hearing;
    hearing.columns = (Terms){terms, count};
    Seat *seat = g_new(Seat, 1);
    *seat = (Seat){judge_new(&hearing), hearing.columns,
                   g_hash_table_new_full(NULL, NULL, NULL, free_json)};
    return seat;
}

static Seat *find_seat(Court *court)
{
    if (g_hash_table_size(court->seats) > MOST_JUDGES ||
        court->described_runs > MOST_DESCRIBED_RUNS) {
        g_hash_table_remove_all(court->seats);
        court->described_runs = 0;
    }
    Seat *seat = g_hash_table_lookup(court->seats, court->presence);
    if (!seat) {
        seat = new_seat(court);
        g_hash_table_insert(court->seats, g_strdup(court->presence), seat);
    }
    return seat;
}

/* Gives whether any of the values is described. */
static bool gather_values(Court *court)
{
    bool any_described = false;
    size_t count = 0;
    for (size_t i = 0; i < court->columns->count; i++) {
        bool is_described = value_reader_is_described(court->reader, i);
        bool is_present = is_described || !value_is_stuck(court->setting.values[i]);
        court->presence[i] = is_present ? '+' : '-';
        if (is_present) {
            court->values[count++] = court->setting.values[i];
        }
        any_described |= is_described;
    }
    return any_described;
}

static Ruling rule_on_described(Court *court, const Seat *seat, const Run *run)
{
    court->described_runs++;
    judge_forget(seat->judge);
    g_autofree const Term **descriptions = g_new0(const Term *, seat->terms.count);
    for (size_t i = 0, place = 0; i < court->columns->count; place += court->presence[i++] == '+') {
        if (!value_reader_is_described(court->reader, i)) {
            continue;
        }
        g_autofree char *complaint = NULL;
        descriptions[place] =
            expression_read(court->setting, judge_kernel(seat->judge), run->cells[i].text,
                            court->columns->items[i].term->type, &complaint);
        if (!descriptions[place]) {
            return (Ruling){.outcome = RUN_UNKNOWN, .reason = "a value is too large"};
        }
    }
    return judge_run_described(seat->judge, court->values, descriptions);
}

/* Entries. */

static void add_values(Court *court, json_t *entry, const char *key, Observations observations)
{
    if (observations.count > 0) {
        json_object_set_new(entry, key, judgement_values(court->setting.elements, observations));
    }
}

static json_t *names_with(Observations predictions, Choice choice)
{
    json_t *names = json_array();
    for (size_t i = 0; i < predictions.count; i++) {
        if (predictions.items[i].choice == choice) {
            json_array_append_new(names, json_string(judgement_name(predictions.items[i].term)));
        }
    }
    return names;
}

static json_t *conjunct_text(const Seat *seat, const Conjunct *conjunct)
{
    json_t *text = g_hash_table_lookup(seat->conjuncts, conjunct);
    if (!text) {
        text = json_of_term(judge_kernel(seat->judge), conjunct->formula);
        g_hash_table_insert(seat->conjuncts, (Conjunct *)conjunct, text);
    }
    return text;
}

static json_t *describe(Court *court, const Seat *seat, const Run *run, const Ruling *ruling)
{
    json_t *entry = judgement_entry(run, ruling->outcome);
    bool is_blamed = ruling->broken || ruling->outcome == RUN_FAIL;
    if (is_blamed && ruling->place.file) {
        judgement_set_place(entry, ruling->place);
    }
    if (ruling->broken) {
        json_object_set(entry, "conjunct", conjunct_text(seat, ruling->broken));
    }
    add_values(court, entry, "values", ruling->values);
    add_values(court, entry, "expected", ruling->expected);
    if (ruling->outcome == RUN_PREDICTED) {
        json_object_set_new(entry, "open", names_with(ruling->expected, CHOICE_OPEN));
        json_object_set_new(entry, "unsettled", names_with(ruling->expected, CHOICE_UNSETTLED));
    }
    if (ruling->reason) {
        json_object_set_new(entry, "reason", json_string(ruling->reason));
    }
    if (ruling->verdict) {
        json_object_set_new(entry, "trusts", json_of_names(ruling->verdict->trusts));
        json_object_set_new(entry, "assumes", json_of_axioms(ruling->verdict->assumes));
    } else if (ruling->trusts) {
        json_object_set_new(entry, "trusts", json_of_names(NAMES(ruling->trusts)));
    }
    return entry;
}

/* With no verdict, this removes any transcript that the row had before. */
static bool store_transcript(const Court *court, const Run *run, Kernel *kernel, Ruling ruling)
{
    g_autofree char *name = g_strdup_printf("%s/row-%zu", court->hearing.operation->name, run->row);
    if (!ruling.verdict) {
        return archive_store_goal(court->archive, name, NULL);
    }
    Conjecture claim = *ruling.claim;
    claim.name = name;
    return archive_store_verdict(court->archive, kernel, &claim, ruling.verdict);
}

/* Faults that only the ruling shows. A result that was lost must not be taken for a hidden one. */
static void check_ruling(const Court *court, const Seat *seat, const Ruling *ruling, Run *run)
{
    if (ruling->outcome == RUN_IMPOSSIBLE && ruling->broken) {
        run_spoil(run, 0, NULL, "the row's constants or elements break the axiom %s",
                  json_string_value(conjunct_text(seat, ruling->broken)));
    } else if (ruling->outcome == RUN_IMPOSSIBLE) {
        run_spoil(run, 0, NULL, "%s",
                  ruling->reason ? ruling->reason : "the row's constants break the axioms");
    }
    for (size_t i = 0; ruling->outcome != RUN_OUTSIDE && i < run->count; i++) {
        const Column *column = &court->columns->items[i];
        if (column->role == COLUMN_RESULT && run->cells[i].text && !*run->cells[i].text) {
            run_spoil(run, run->cells[i].position, column->name,
                      "the cell is empty; write " UNOBSERVED " for a result that was not observed");
        }
    }
}

static Judgement refuse(const Court *court, const Run *run)
{
    bool is_stored = !court->archive || store_transcript(court, run, NULL, (Ruling){0});
    return (Judgement){RUN_UNKNOWN, is_stored ? judgement_entry(run, RUN_UNKNOWN) : NULL};
}

static Judgement conclude(Court *court, const Seat *seat, Run *run, Ruling ruling)
{
    check_ruling(court, seat, &ruling, run);
    if (run->is_spoilt) {
        return refuse(court, run);
    }
    bool is_stored =
        !court->archive || store_transcript(court, run, judge_kernel(seat->judge), ruling);
    return (Judgement){ruling.outcome, is_stored ? describe(court, seat, run, &ruling) : NULL};
}

Judgement court_hear(Court *court, Run *run)
{
    if (!run->is_spoilt) {
        court->setting = value_reader_read(court->reader, run);
    }
    if (run->is_spoilt) {
        return refuse(court, run);
    }
    bool any_described = gather_values(court);
    Seat *seat = find_seat(court);
    Evaluator *evaluator = judge_evaluator(seat->judge);
    size_t mark = evaluator_mark(evaluator);
    Ruling ruling =
        any_described ? rule_on_described(court, seat, run) : judge_run(seat->judge, court->values);
    Judgement judgement = conclude(court, seat, run, ruling);
    evaluator_release(evaluator, mark);
    return judgement;
}
