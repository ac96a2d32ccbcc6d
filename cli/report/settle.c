/* What results mean for one another. A proof that replays still shows nothing if its axioms
 * contradict, or if it assumes an invariant that is not inductive. */
#include "cli/output/json.h"
#include "cli/report/dossier.h"
#include "cli/results/tally.h"

static void heed_foundations(const Reading *reading)
{
    Tally tally = {0};
    const GArray *goals = reading->project.goals;
    for (guint i = 0; i < goals->len && reading->project.invariant; i++) {
        const Conjecture *goal = &g_array_index(goals, Conjecture, i);
        const GPtrArray *namesakes = g_hash_table_lookup(reading->subject->named, goal->name);
        json_auto_t *none = json_object();
        if (!subject_find(reading->subject, goal, NULL)) {
            tally_heed(&tally, goal, none);
        }
        for (guint j = 0; namesakes && j < namesakes->len; j++) {
            const Result *result = namesakes->pdata[j];
            if (result_is_of(result, goal)) {
                tally_heed(&tally, goal, result->entry);
            }
        }
    }
}

static int by_order(const void *left, const void *right)
{
    size_t first = (*(const Result *const *)left)->order;
    size_t second = (*(const Result *const *)right)->order;
    return (first > second) - (first < second);
}

static void settle_subject(Dossier *dossier, const Subject *subject)
{
    g_ptr_array_sort(subject->results, by_order);
    json_auto_t *entries = json_array();
    for (guint i = 0; i < subject->results->len; i++) {
        json_t *entry = ((const Result *)subject->results->pdata[i])->entry;
        json_array_append(entries, entry);
        tally_note_contradiction(subject->contradictions, entry);
        if (g_str_equal(json_text(entry, "name"), "axioms/consistent") &&
            entry_standing(entry) == STANDING_REFUTED) {
            /* Every proof assumes all of no axioms, so this withholds them all. */
            json_array_append_new(subject->contradictions, json_array());
        }
    }
    json_decref(tally_withhold_vacuous(entries, subject->contradictions));
    json_array_extend(dossier->goals, entries);
}

void dossier_settle(Dossier *dossier)
{
    GHashTableIter readings;
    void *reading = NULL;
    g_hash_table_iter_init(&readings, dossier->readings);
    while (g_hash_table_iter_next(&readings, NULL, &reading)) {
        if (reading) {
            heed_foundations(reading);
        }
    }
    for (guint i = 0; i < dossier->subjects->len; i++) {
        settle_subject(dossier, dossier->subjects->pdata[i]);
    }
    size_t index = 0;
    json_t *entry = NULL;
    json_array_foreach (dossier->goals, index, entry) {
        json_object_set_new(entry, "id", json_integer((json_int_t)index));
    }
}
