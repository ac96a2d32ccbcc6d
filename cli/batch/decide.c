#include "cli/batch/decide.h"

#include "cli/batch/messages.h"
#include "cli/output/json.h"
#include "cli/replay.h"
#include "cli/results/entry.h"
#include "cli/results/reachable.h"
#include "cli/results/witness.h"
#include "cli/store/proof.h"
#include "tactics/lemmas.h"
#include "tactics/vacuity.h"

#include <string.h>

/* A search that fails on this share of its steps costs little to repeat. */
static const double QUICK_SHARE = 0.1;

static const double GRACE_SECONDS = 1;
static const double GRACE_SHARE = 0.2;

double seconds_with_grace(double seconds)
{
    return seconds * (1 + GRACE_SHARE) + GRACE_SECONDS;
}

/* A goal that another run has proved is cited, not searched for. */
static Attempt search(const Decider *decider, const Tactic *tactic, Prover *prover, GString *trace)
{
    const Conjecture *goal = prover->conjecture;
    const Loan *loan = loans_find(decider->loans, goal->name);
    const Verdict *cited =
        loan ? verdict_proved(prover->kernel, goal->formula, rule_cite(prover->kernel, loan->lemma))
             : NULL;
    if (!cited) {
        return vacuity_run(tactic, prover, trace, decider->project->diagnostics);
    }
    const Verdict *contradiction = vacuity_find(prover, cited);
    return contradiction ? vacuity_attempt(contradiction)
                         : (Attempt){.verdict = cited, .by = "lemma"};
}

/* The names of the theorems that a verdict presumes or, without one, that any step did. */
static json_t *presumed_by(const Prover *prover, Attempt attempt)
{
    if (attempt.verdict) {
        return json_of_names(lemmas_presumed(prover->kernel, attempt.verdict->cites));
    }
    json_t *names = json_array();
    Conjectures theorems = prover->earlier.theorems;
    for (size_t i = 0; g_hash_table_size(prover->earlier.used) > 0 && i < theorems.count; i++) {
        if (g_hash_table_contains(prover->earlier.used, theorems.items[i]->name)) {
            json_array_append_new(names, json_of_text(theorems.items[i]->name));
        }
    }
    return names;
}

static json_t *final_answer(const Decider *decider, Prover *prover, Recall recall, Attempt attempt,
                            double milliseconds)
{
    const Conjecture *goal = prover->conjecture;
    json_t *answer =
        json_pack("{so}", "entry", entry_new(prover->kernel, goal, attempt, milliseconds));
    Explanation explanation =
        explanation_of(prover, script_default(decider->project->script), attempt);
    witness_explain(json_object_get(answer, "entry"), prover->kernel, &explanation);
    if (decider->options->reachable) {
        reachable_add(json_object_get(answer, "entry"), decider->project, prover, attempt.verdict);
    }
    recall_mark(recall, json_object_get(answer, "entry"));
    json_object_set_new(answer, "hidden", json_boolean(recall.is_hidden));
    return answer;
}

/* A transcript is long, so it follows the JSON as it is, and each ends with a NUL. */
static GBytes *pack(const json_t *answer, const char *transcript)
{
    g_autoptr(GBytes) json = json_to_bytes(answer);
    GString *whole = g_string_new_len(g_bytes_get_data(json, NULL), (gssize)g_bytes_get_size(json));
    if (transcript) {
        g_string_append_c(g_string_append(g_string_append_c(whole, '\0'), transcript), '\0');
    }
    return g_string_free_to_bytes(whole);
}

GBytes *decide(const Decider *decider, const Conjecture *goal, GBytes *briefing)
{
    int64_t start = g_get_monotonic_time();
    Recall recall = rerun_recall(decider->rerun, goal);
    Directions directions = decider_directions(decider, goal);
    Budget budget = budget_for_seconds(directions.seconds);
    Kernel *kernel =
        recall.kernel ? recall.kernel : kernel_child(decider->project->kernel, BYTES_FOR_A_GOAL);
    Prover prover = decider_prover(decider, kernel, goal->name, &budget);
    prover.conjecture = goal;
    prover.drops_proof = !decider->options->out;
    prover.finders = decider_finders(decider, directions);
    PastSearches past = briefing_read(briefing, decider, &prover);
    budget.steps -= MIN(budget.steps, (uint64_t)past.charged.steps);
    budget.deadline -= past.charged.microseconds;
    uint64_t steps = budget.steps;
    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    prover.earlier.used = used;
    g_autoptr(GString) trace = decider->options->trace ? g_string_new(NULL) : NULL;
    Attempt attempt =
        recall.kernel ? recall.attempt : search(decider, directions.tactic, &prover, trace);
    if (goal->denied && attempt.verdict && denial_shortfall(attempt.verdict)) {
        attempt = (Attempt){.reason = denial_shortfall(attempt.verdict)};
    }
    Cost cost = {(json_int_t)(steps - budget.steps), g_get_monotonic_time() - start};
    double milliseconds =
        (double)(past.charged.microseconds + cost.microseconds) / G_TIME_SPAN_MILLISECOND;

    json_auto_t *presumed = presumed_by(&prover, attempt);
    prover.earlier = (Earlier){0};
    bool was_quick = (double)cost.steps < (double)steps * QUICK_SHARE && !budget_is_spent(&budget);
    bool is_provisional = json_array_size(presumed) > 0 && (attempt.verdict || was_quick);
    json_auto_t *answer =
        is_provisional
            ? json_pack("{sO s[II]}", "presumed", presumed, "cost", cost.steps, cost.microseconds)
            : final_answer(decider, &prover, recall, attempt, milliseconds);
    if (!is_provisional && json_array_size(presumed) > 0 && attempt.open_count > 0) {
        json_object_set(json_object_get(answer, "entry"), "presumes", presumed);
    }
    if (trace) {
        json_object_set_new(answer, "trace", json_of_text(trace->str));
    }
    messages_add(answer, prover.finders, decider->project->diagnostics);
    g_autofree char *transcript = NULL;
    if (!is_provisional && decider->options->out && attempt.verdict && !recall.kernel) {
        transcript = proof_transcript(kernel, goal, attempt.verdict);
        json_object_set_new(answer, "cites", proof_cites(attempt.verdict));
    }
    kernel_free(prover.kernel);
    return pack(answer, transcript);
}

Answer answer_read(GBytes *bytes, const char *failure, const Conjecture *goal)
{
    size_t size = 0;
    const char *text = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    size_t length = text ? strnlen(text, size) : 0;
    json_t *whole = text ? json_loadb(text, length, 0, NULL) : NULL;
    bool has_transcript = whole && length + 1 < size && text[size - 1] == '\0';
    if (!whole) {
        Attempt attempt = {.reason = bytes ? "its worker's answer cannot be read" : failure};
        whole = json_pack("{so}", "entry", entry_new(NULL, goal, attempt, 0));
    }
    Cost cost = {0};
    json_unpack(whole, "{s?[II]}", "cost", &cost.steps, &cost.microseconds);
    return (Answer){
        .cost = cost,
        .whole = whole,
        .entry = json_object_get(whole, "entry"),
        .presumed = json_object_get(whole, "presumed"),
        .transcript = has_transcript ? text + length + 1 : NULL,
        .cites = json_object_get(whole, "cites"),
        .is_hidden = json_is_true(json_object_get(whole, "hidden")),
        .trace = json_text(whole, "trace"),
        .messages = json_object_get(whole, "messages"),
        .script_is_faulty = json_is_true(json_object_get(whole, "faulty")),
    };
}
