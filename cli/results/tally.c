#include "cli/results/tally.h"

#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/project/invariant.h"

static void withhold(json_t *entry, const char *reason)
{
    json_auto_t *stall =
        json_pack("{ss ss s[] si s[] s[]}", "verdict", standing_name(STANDING_UNKNOWN), "reason",
                  reason, "open", "open_count", 0, "trusts", "assumes");
    json_object_update(entry, stall);
}

void tally_withhold_proof(json_t *entry)
{
    withhold(entry, "the axioms contradict one another, so a proof shows nothing");
}

static bool is_expected(const json_t *entry)
{
    return json_has_text(json_object_get(entry, "expected"), json_text(entry, "verdict"));
}

void tally_print_entry(FILE *stream, const json_t *entry)
{
    entry_print(stream, entry);
    g_autoptr(GString) verdicts = g_string_new(NULL);
    size_t index = 0;
    const json_t *verdict = NULL;
    json_array_foreach (json_object_get(entry, "expected"), index, verdict) {
        g_string_append_printf(verdicts, "%s%s", index > 0 ? " or " : "",
                               json_string_value(verdict));
    }
    if (is_expected(entry)) {
        terminal_detail(stream, "as the script expects");
    } else if (verdicts->len > 0) {
        terminal_detail(stream, "but the script expects %s", verdicts->str);
    }
}

static void count_entry(Tally *tally, const json_t *entry)
{
    tally->counts[entry_standing(entry)]++;
    tally->trusting += entry_standing(entry) == STANDING_PROVED &&
                       json_array_size(json_object_get(entry, "trusts")) > 0;
    tally->replayed += json_is_true(json_object_get(entry, "replayed"));
    tally->expected += is_expected(entry);
    tally->unexpected += json_object_get(entry, "expected") && !is_expected(entry);
}

void tally_heed(Tally *tally, const Conjecture *goal, json_t *entry)
{
    if (tally->inconsistent && entry_standing(entry) == STANDING_PROVED) {
        tally_withhold_proof(entry);
    }
    if (tally->is_unfounded && invariant_is_assumed(goal) &&
        entry_standing(entry) == STANDING_PROVED) {
        withhold(entry, "it follows from --invariant, but that is not proved inductive");
    }
    tally->is_unfounded |= goal->kind == GOAL_INDUCTIVE && entry_standing(entry) != STANDING_PROVED;
    tally->inconsistent |=
        goal->kind == GOAL_CONSISTENT && entry_standing(entry) == STANDING_REFUTED;
}

void tally_add(Tally *tally, const Conjecture *goal, json_t *entry)
{
    tally_heed(tally, goal, entry);
    const char *outdated = json_text(entry, "outdated");
    if (outdated) {
        fprintf(stderr, "zetac: %s is outdated, and is redone: %s\n", goal->name, outdated);
    }
    if (tally->prints) {
        tally_print_entry(stdout, entry);
        fflush(stdout);
    }
    count_entry(tally, entry);
    json_array_append(tally->entries, entry);
}

static bool assumes_all(const json_t *entry, const json_t *axioms)
{
    size_t index = 0;
    const json_t *axiom = NULL;
    json_array_foreach (axioms, index, axiom) {
        if (!json_has_text(json_object_get(entry, "assumes"), json_string_value(axiom))) {
            return false;
        }
    }
    return true;
}

void tally_note_contradiction(json_t *contradictions, const json_t *entry)
{
    json_t *axioms = json_object_get(entry, "contradiction");
    if (axioms && !json_has(contradictions, axioms)) {
        json_array_append(contradictions, axioms);
    }
}

json_t *tally_withhold_vacuous(const json_t *entries, const json_t *contradictions)
{
    json_t *withheld = json_array();
    for (size_t i = 0; i < json_array_size(contradictions); i++) {
        json_t *axioms = json_array_get(contradictions, i);
        for (size_t j = 0; j < json_array_size(entries); j++) {
            json_t *entry = json_array_get(entries, j);
            if (entry_standing(entry) == STANDING_PROVED && assumes_all(entry, axioms)) {
                tally_withhold_proof(entry);
                json_object_set(entry, "contradiction", axioms);
                json_array_append(withheld, entry);
            }
        }
    }
    return withheld;
}

void tally_close(Tally *tally, const json_t *contradictions)
{
    json_auto_t *withheld = tally_withhold_vacuous(tally->entries, contradictions);
    if (tally->prints && json_array_size(withheld) > 0) {
        puts("\nWithdrawn, as another goal showed their axioms to contradict:");
        for (size_t i = 0; i < json_array_size(withheld); i++) {
            tally_print_entry(stdout, json_array_get(withheld, i));
        }
    }
    *tally = (Tally){.prints = tally->prints, .entries = tally->entries};
    for (size_t i = 0; i < json_array_size(tally->entries); i++) {
        count_entry(tally, json_array_get(tally->entries, i));
    }
}

void tally_print_counts(const json_t *summary, Names standings)
{
    size_t total = json_count(summary, "goals");
    printf("%zu goal%s", total, plural(total));
    const char *separator = ":";
    for (size_t i = 0; i < standings.count; i++) {
        const char *standing = standings.items[i];
        if (json_count(summary, standing) > 0) {
            printf("%s %zu %s", separator, json_count(summary, standing), standing);
            separator = ",";
        }
        if (g_str_equal(standing, standing_name(STANDING_PROVED)) &&
            json_count(summary, "trusted") > 0) {
            printf(" (%zu in the kernel, %zu on a solver's word)", json_count(summary, "kernel"),
                   json_count(summary, "trusted"));
        }
    }
}

void tally_print_summary(const Tally *tally)
{
    const char *standings[STANDING_COUNT];
    for (Standing standing = STANDING_PROVED; standing <= STANDING_UNKNOWN; standing++) {
        standings[standing] = standing_name(standing);
    }
    json_auto_t *summary = tally_summary(tally);
    putchar('\n');
    tally_print_counts(summary, (Names){standings, STANDING_COUNT});
    if (tally->expected > 0) {
        printf("; %zu as expected", tally->expected);
    }
    if (tally->unexpected > 0) {
        printf("; %zu not as expected", tally->unexpected);
    }
    if (tally->replayed > 0) {
        printf("; %zu replayed", tally->replayed);
    }
    puts(".");
}

static void set_count(json_t *summary, const char *key, size_t count)
{
    json_object_set_new(summary, key, json_integer((json_int_t)count));
}

json_t *tally_summary(const Tally *tally)
{
    json_t *summary = json_object();
    set_count(summary, "goals", json_array_size(tally->entries));
    for (Standing standing = STANDING_PROVED; standing <= STANDING_UNKNOWN; standing++) {
        set_count(summary, standing_name(standing), tally->counts[standing]);
    }
    set_count(summary, "kernel", tally->counts[STANDING_PROVED] - tally->trusting);
    set_count(summary, "trusted", tally->trusting);
    return summary;
}

Status tally_judge(const json_t *entry)
{
    Standing standing = entry_standing(entry);
    if (json_object_get(entry, "expected") ? is_expected(entry) : standing == STANDING_PROVED) {
        return STATUS_HOLDS;
    }
    return standing == STANDING_UNKNOWN ? STATUS_UNDECIDED : STATUS_FAILS;
}

Status tally_status(const Tally *tally)
{
    Status worst = STATUS_HOLDS;
    for (size_t i = 0; i < json_array_size(tally->entries); i++) {
        worst = status_worse(worst, tally_judge(json_array_get(tally->entries, i)));
    }
    return worst;
}
