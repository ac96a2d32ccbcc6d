#include "cli/batch/briefing.h"

#include "cli/output/json.h"
#include "cli/results/entry.h"
#include "tactics/lemmas.h"

/* Each may come upon another theorem that is not proved, so the last must do without. */
enum { SEARCHES_THAT_PRESUME = 3 };

json_t *briefing_defect(const Conjecture *goal, const char *defect)
{
    return json_pack("{so ss?}", "name", json_of_text(goal->name), "defect", defect);
}

const char *briefing_defect_of(const json_t *entry)
{
    Standing standing = entry_standing(entry);
    if (standing == STANDING_PROVED) {
        return NULL;
    }
    return standing == STANDING_REFUTED ? "is not true" : "is not proved";
}

json_t *briefing_result(const Conjecture *goal, Directions directions, const json_t *entry)
{
    if (briefing_defect_of(entry)) {
        return briefing_defect(goal, briefing_defect_of(entry));
    }
    return json_pack("{so sb sb so so}", "name", json_of_text(goal->name), "given",
                     directions.is_lemma, "rule", directions.is_rule, "assumes",
                     json_deep_copy(json_object_get(entry, "assumes")), "trusts",
                     json_deep_copy(json_object_get(entry, "trusts")));
}

GBytes *briefing_write(json_t *results, PastSearches past)
{
    json_auto_t *briefing =
        json_pack("{sO si s[II]}", "results", results, "searches", (int)past.count, "charged",
                  past.charged.steps, past.charged.microseconds);
    return json_to_bytes(briefing);
}

/* An entry also lists conditions that are part of its formula, and so are no axioms. */
static Axioms read_axioms(Kernel *kernel, const json_t *names)
{
    const Axiom **axioms = kernel_allocate(kernel, json_array_size(names), sizeof *axioms);
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(names); i++) {
        axioms[count] = theory_axiom(kernel, json_string_value(json_array_get(names, i)));
        count += axioms[count] != NULL;
    }
    return (Axioms){axioms, count};
}

static Names read_names(Kernel *kernel, const json_t *array)
{
    const char **names = kernel_allocate(kernel, json_array_size(array), sizeof *names);
    for (size_t i = 0; i < json_array_size(array); i++) {
        names[i] = json_string_value(json_array_get(array, i));
    }
    return (Names){names, json_array_size(array)};
}

static Precedent read_precedent(const json_t *result, const Decider *decider, Kernel *kernel)
{
    const Conjecture *goal = project_find_goal(decider->project, json_text(result, "name"));
    if (json_object_get(result, "defect")) {
        const char *defect = json_text(result, "defect");
        return (Precedent){goal->name, .defect = defect ? kernel_name(kernel, defect) : NULL};
    }
    const char *citation = file_names_citation(decider->files, goal->name);
    const Lemma *lemma = theory_add_lemma(kernel, citation, goal->formula,
                                          read_axioms(kernel, json_object_get(result, "assumes")),
                                          read_names(kernel, json_object_get(result, "trusts")));
    return (Precedent){goal->name, lemma, lemma ? NULL : "cannot be stated as a lemma",
                       json_is_true(json_object_get(result, "given")),
                       json_is_true(json_object_get(result, "rule"))};
}

/* Gives `prover` the loans and the earlier theorems, and gives room for `more` precedents. */
static Precedent *begin(const Decider *decider, Prover *prover, size_t more)
{
    const GPtrArray *loans = decider->loans;
    Precedent *precedents = kernel_allocate(prover->kernel, loans->len + more, sizeof *precedents);
    for (guint i = 0; i < loans->len; i++) {
        const Loan *loan = loans->pdata[i];
        precedents[i] = (Precedent){loan->lemma->name, loan->lemma, .is_given = loan->is_given,
                                    .is_rule = loan->is_rule};
    }
    prover->precedents = (Precedents){precedents, loans->len + more};
    prover->earlier = decider_earlier(decider, prover->conjecture);
    return precedents + loans->len;
}

PastSearches briefing_read(GBytes *briefing, const Decider *decider, Prover *prover)
{
    json_auto_t *whole = json_from_bytes(briefing);
    const json_t *results = json_object_get(whole, "results");
    Precedent *precedents = begin(decider, prover, json_array_size(results));
    for (size_t i = 0; i < json_array_size(results); i++) {
        precedents[i] = read_precedent(json_array_get(results, i), decider, prover->kernel);
    }
    PastSearches past = {.count = (unsigned)json_integer_value(json_object_get(whole, "searches"))};
    json_unpack(whole, "{s[II]}", "charged", &past.charged.steps, &past.charged.microseconds);
    prover->earlier.may_presume = past.count < SEARCHES_THAT_PRESUME;
    prover->earlier.is_repeated = past.count > 0;
    return past;
}

void briefing_presume(const Decider *decider, Prover *prover)
{
    const Project *project = decider->project;
    Precedent *precedents = begin(decider, prover, project->goals->len);
    for (guint i = 0; i < project->goals->len; i++) {
        const Conjecture *goal = &g_array_index(project->goals, Conjecture, i);
        Precedent *precedent = &precedents[i];
        precedent->name = goal->name;
        if (goal->denied) {
            precedent->defect = BRIEFING_NO_THEOREM;
        } else if (project_precedes(project, goal, prover->conjecture) &&
                   !loans_find(decider->loans, goal->name)) {
            Directions directions = decider_directions(decider, goal);
            precedent->lemma = lemmas_presume(prover->kernel, goal);
            precedent->is_given = directions.is_lemma;
            precedent->is_rule = directions.is_rule;
        }
    }
}
