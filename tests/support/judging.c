#include "tests/support/judging.h"

#include "analyses/oracle.h"
#include "evaluator/set.h"
#include "notation/machine.h"
#include "notation/plain.h"
#include "notation/print.h"
#include "tests/support/proving.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <string.h>

enum { BYTES_FOR_A_PROBE = 1 << 20 };
static const double SECONDS_A_QUESTION = 20;

struct Sitting {
    Z *z;
    Script *script;
    Constraint retrieve;
    Operation stated;
    Hearing hearing;
    Judge *judge;
    GString *text;
};

static Terms find_columns(Z *z, const Hearing *hearing, const char *names)
{
    Observables observables = oracle_observables(z->kernel, hearing->operation, hearing->retrieve);
    test_declare(z, observables.given);
    test_declare(z, observables.results);
    test_declare(z, observables.abstract);
    g_auto(GStrv) words = g_strsplit(names, "; ", 0);
    size_t count = g_strv_length(words);
    const Term **columns = kernel_allocate(z->kernel, count, sizeof *columns);
    for (size_t i = 0; i < count; i++) {
        columns[i] = z_term(z, words[i]);
    }
    return (Terms){columns, count};
}

Sitting *sitting_open(Court court)
{
    Sitting *sitting = g_new0(Sitting, 1);
    Z *z = sitting->z = z_read(court.paragraphs);
    sitting->script = script_new(z->specification, "theories", z->diagnostics);
    sitting->text = g_string_new(NULL);
    sitting->hearing = (Hearing){
        .operation = test_operation(z, court.operation),
        .prover = test_prover(z, "enumerate", NULL),
        .tactic = script_default(sitting->script),
        .seconds = court.seconds > 0 ? court.seconds : SECONDS_A_QUESTION,
        .certifies = court.certifies,
    };
    if (court.retrieve) {
        sitting->retrieve = schema_constraint(
            z->kernel, specification_find_schema(z->specification, court.retrieve));
        sitting->hearing.retrieve = &sitting->retrieve;
    }
    sitting->hearing.columns = find_columns(z, &sitting->hearing, court.columns);
    if (court.precondition) {
        sitting->stated = *sitting->hearing.operation;
        sitting->stated.precondition = z_term(z, court.precondition);
        sitting->hearing.operation = &sitting->stated;
    }
    sitting->judge = judge_new(&sitting->hearing);
    return sitting;
}

void sitting_close(Sitting *sitting)
{
    judge_free(sitting->judge);
    test_prover_close(&sitting->hearing.prover);
    script_free(sitting->script);
    z_free(sitting->z);
    g_string_free(sitting->text, TRUE);
    g_free(sitting);
}

/* Sets `description` if the cell cannot be listed. */
static Value read_cell(Sitting *sitting, const char *cell, const Type *type,
                       const Term **description)
{
    if (strcmp(cell, "_") == 0) {
        return UNKNOWN;
    }
    Kernel *kernel = judge_kernel(sitting->judge);
    Fragment fragment = {cell, .place = {"cell", 1, 1}};
    const Term *term =
        fragment_read(sitting->z->specification, kernel, fragment, type, sitting->z->diagnostics);
    REQUIRE(term);
    Evaluator *reader = evaluator_new(kernel, (Terms){0});
    Types sets = theory_reach(kernel, TERMS(term)).given;
    for (size_t i = 0; i < sets.count; i++) {
        evaluator_set_size(reader, sets.items[i], 0);
    }
    Value value = set_list(reader, evaluator_run(reader, evaluator_compile(reader, term)));
    value = value_copy(judge_evaluator(sitting->judge), value);
    evaluator_free(reader);
    *description = value_is_stuck(value) ? term : NULL;
    return value_is_stuck(value) ? UNKNOWN : value;
}

static void append_term(Sitting *sitting, const char *before, const Term *term)
{
    g_autofree char *shown = print_term(judge_kernel(sitting->judge), term, MARKUP_UNICODE);
    g_string_append_printf(sitting->text, "%s%s", before, shown);
}

static void append_observations(Sitting *sitting, const char *word, Observations observations)
{
    static const char *const remarks[] = {
        [CHOICE_FORCED] = "", [CHOICE_OPEN] = " or other", [CHOICE_UNSETTLED] = " perhaps"};
    for (size_t i = 0; i < observations.count; i++) {
        Observation item = observations.items[i];
        append_term(sitting, i == 0 ? word : ", ", item.term);
        append_term(sitting, " = ",
                    value_term(judge_kernel(sitting->judge), item.value, item.term->type));
        g_string_append(sitting->text, remarks[item.choice]);
    }
}

static void audit(Sitting *sitting, const Ruling *ruling)
{
    Transcript transcript = {ruling->claim->name, .verdict = ruling->verdict};
    g_autofree char *text = plain_transcript(judge_kernel(sitting->judge), &transcript);
    Kernel *empty = kernel_new();
    size_t line = 0;
    const Transcript *replayed = transcript_read(empty, text, strlen(text), &line);
    CU_ASSERT(replayed && replayed->verdict->kind == ruling->verdict->kind);
    kernel_free(empty);
}

static void describe(Sitting *sitting, const Ruling *ruling)
{
    g_string_assign(sitting->text, run_outcome_name(ruling->outcome));
    if (ruling->broken) {
        g_string_append_printf(sitting->text, " at %u", ruling->place.line);
        append_term(sitting, ": ", ruling->broken->formula);
    }
    append_observations(sitting, " with ", ruling->values);
    append_observations(sitting, " expects ", ruling->expected);
    if (ruling->reason) {
        g_string_append_printf(sitting->text, " (%s)", ruling->reason);
    }
}

const char *sitting_judge(Sitting *sitting, const char *cells)
{
    Terms columns = sitting->hearing.columns;
    g_auto(GStrv) words = g_strsplit(cells, "; ", 0);
    REQUIRE(g_strv_length(words) == columns.count);
    g_autofree Value *values = g_new(Value, columns.count);
    g_autofree const Term **descriptions = g_new0(const Term *, columns.count);
    judge_forget(sitting->judge);
    size_t mark = evaluator_mark(judge_evaluator(sitting->judge));
    for (size_t i = 0; i < columns.count; i++) {
        values[i] = read_cell(sitting, words[i], columns.items[i]->type, &descriptions[i]);
    }
    Ruling ruling = judge_run_described(sitting->judge, values, descriptions);
    describe(sitting, &ruling);
    if (sitting->hearing.certifies && ruling.outcome != RUN_UNKNOWN &&
        ruling.outcome != RUN_IMPOSSIBLE) {
        REQUIRE(ruling.verdict);
        audit(sitting, &ruling);
    }
    evaluator_release(judge_evaluator(sitting->judge), mark);
    return sitting->text->str;
}

size_t sitting_term_count(const Sitting *sitting)
{
    Kernel *child = kernel_child(judge_kernel(sitting->judge), BYTES_FOR_A_PROBE);
    size_t count = term_fresh(child, "probe", type_integer(child))->id;
    kernel_free(child);
    return count;
}

void court_check(Court court, const Judged *table, size_t count)
{
    Sitting *sitting = sitting_open(court);
    for (size_t i = 0; i < count; i++) {
        const char *ruling = sitting_judge(sitting, table[i].cells);
        bool matches = g_pattern_match_simple(table[i].ruling, ruling);
        if (!matches) {
            printf("\n%s on %s\n  gave   %s\n  wanted %s\n", court.operation, table[i].cells,
                   ruling, table[i].ruling);
        }
        CU_ASSERT(matches);
    }
    sitting_close(sitting);
}
