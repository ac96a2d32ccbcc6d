#include "tactics/counterexample/hunt.h"

#include "tactics/counterexample/confirm.h"
#include "tactics/counterexample/construction/build.h"
#include "tactics/counterexample/infinite.h"
#include "tactics/counterexample/shrink.h"
#include "tactics/counterexample/values.h"
#include "tactics/direct.h"
#include "tactics/forms.h"
#include "tactics/showing.h"

enum { STEPS_TO_SHRINK = 200000 };

static bool is_better(Lead lead, Lead other)
{
    if ((lead.truth == TRUTH_TRUE) != (other.truth == TRUTH_TRUE)) {
        return lead.truth == TRUTH_TRUE;
    }
    return lead.rank < other.rank;
}

static void keep(Hunt *hunt, Lead lead)
{
    size_t place = hunt->lead_count;
    hunt->lead_count = MIN(hunt->lead_count + 1, HUNT_MAX_LEADS);
    for (; place > 0 && is_better(lead, hunt->leads[place - 1]); place--) {
        if (place < HUNT_MAX_LEADS) {
            hunt->leads[place] = hunt->leads[place - 1];
        }
    }
    if (place < HUNT_MAX_LEADS) {
        hunt->leads[place] = lead;
    }
}

bool hunt_consider(Hunt *hunt, Assignment assignment, CandidateRank rank)
{
    const Question *question = hunt->question;
    Truth truth =
        trial_mend(question, &assignment, question->unknowns.count, question->prover->budget);
    if (truth != TRUTH_FALSE && !(truth == TRUTH_UNSPECIFIED && hunt->shuns_unspecified)) {
        hunt->met_unspecified |= truth == TRUTH_UNSPECIFIED;
        hunt->met_unknown |= truth == TRUTH_UNKNOWN && rank == CANDIDATE_UNKNOWN;
        keep(hunt, (Lead){assignment, truth, rank});
    }
    bool full = hunt->lead_count == HUNT_MAX_LEADS &&
                hunt->leads[HUNT_MAX_LEADS - 1].rank == CANDIDATE_CERTAIN;
    return truth == TRUTH_TRUE || full || kernel_exhausted(question->kernel);
}

static const Counterexample *present(const Question *question, Assignment assignment,
                                     const Verdict *verdict, const char *finder)
{
    Showing showing = showing_new(question->kernel);
    for (size_t i = 0; i < question->variable_count; i++) {
        showing_add(&showing, question->names.items[i], assignment.values.items[i]);
    }
    return showing_finish(&showing, verdict, finder);
}

typedef const Verdict *Confirmation(const Question *question, Assignment assignment,
                                    Budget *budget);

/* A confirmed counterexample ends the goal's work, so it may take from the whole goal's budget. */
static Budget finishing_budget(const Question *question)
{
    Budget *whole = budget_whole(question->prover->budget);
    return budget_part(whole, MIN(STEPS_TO_SHRINK, whole->steps / 2));
}

static const Counterexample *confirm_and_shrink(const Question *question, Assignment assignment,
                                                Confirmation *confirm, const char *finder,
                                                Budget *budget)
{
    const Verdict *verdict = confirm(question, assignment, budget);
    if (!verdict) {
        return NULL;
    }
    Budget shrinking = finishing_budget(question);
    Assignment smaller = shrink(question, assignment, &shrinking);
    if (smaller.values.items != assignment.values.items) {
        Budget again = finishing_budget(question);
        const Verdict *second = confirm(question, smaller, &again);
        if (second) {
            return present(question, smaller, second, finder);
        }
    }
    return present(question, assignment, verdict, finder);
}

void hunt_follow(Hunt *hunt, const char *finder, uint64_t steps)
{
    const Question *question = hunt->question;
    Budget *budget = question->prover->budget;
    /* Where a finder is certain, a proof is a better use of the time than more searching. */
    bool certain = hunt->lead_count > 0 && hunt->leads[0].rank == CANDIDATE_CERTAIN;
    Budget all = budget_part(budget, certain ? MAX(steps, budget->steps / 2) : steps);
    for (size_t i = 0; i < hunt->lead_count && !hunt->refuted; i++) {
        Lead lead = hunt->leads[i];
        if (lead.truth == TRUTH_UNSPECIFIED && question->constants.all_axioms && !hunt->undefined) {
            Budget share = budget_part(&all, all.steps / 2);
            hunt->undefined =
                confirm_and_shrink(question, lead.assignment, confirm_undefined, finder, &share);
        }
        /* An unspecified value seldom goes away by proof, so only the best such lead is tried. */
        if (lead.truth != TRUTH_UNSPECIFIED || (i == 0 && !hunt->undefined)) {
            Budget share = budget_part(&all, i + 1 == hunt->lead_count ? all.steps : all.steps / 2);
            hunt->refuted =
                confirm_and_shrink(question, lead.assignment, confirm_refuted, finder, &share);
        }
    }
    hunt->lead_count = 0;
}

void hunt_construct(Hunt *hunt)
{
    Assignment assignment;
    const Verdict *verdict =
        build_refutation(hunt->question, hunt->question->prover->budget, &assignment);
    hunt->refuted = verdict ? present(hunt->question, assignment, verdict, "construction") : NULL;
}

/* As many elements as `values` have of each of the question's types, and at least one. */
static Terms sizes_for(const Question *question, Terms values)
{
    Kernel *kernel = question->kernel;
    Types types = question->constants.types;
    const Term **sizes = kernel_allocate(kernel, types.count, sizeof *sizes);
    for (size_t i = 0; i < types.count; i++) {
        long size = 1;
        for (size_t j = 0; j < values.count; j++) {
            Terms elements = term_elements(kernel, values.items[j]);
            for (size_t k = 0; k < elements.count; k++) {
                if (elements.items[k]->type == types.items[i]) {
                    size = MAX(size, value_long(elements.items[k]->operands[0]));
                }
            }
        }
        sizes[i] = term_integer(kernel, size);
    }
    return (Terms){sizes, types.count};
}

void hunt_directly(Hunt *hunt)
{
    const Question *question = hunt->question;
    DirectResult result = direct_decide(question->prover, question->literals, question->unknowns);
    if (!result.seems_false || terms_find(result.values, NULL) < result.values.count) {
        return;
    }
    Budget shrinking = finishing_budget(question);
    Assignment assignment = shrink(
        question, (Assignment){sizes_for(question, result.values), result.values}, &shrinking);
    const Verdict *verdict = confirm_refuted(question, assignment, question->prover->budget);
    hunt->refuted = verdict ? present(question, assignment, verdict, "construction") : NULL;
}

void hunt_infinite(Hunt *hunt)
{
    Assignment assignment;
    const Verdict *verdict =
        infinite_refutation(hunt->question, hunt->question->prover->budget, &assignment);
    hunt->refuted = verdict ? present(hunt->question, assignment, verdict, "construction") : NULL;
}
