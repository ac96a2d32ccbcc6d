/* The order of attempts for one request: the cheap ones first, whether they seek a row or a proof
 * that there is none. */
#include "analyses/data/private.h"

#include "tactics/lists.h"

enum {
    STEPS_TO_PEEK = 8000,
    STEPS_TO_GLANCE = 20000,
    STEPS_TO_SEARCH = 150000,
    STEPS_TO_CONSTRUCT = 1000000,
    STEPS_FOR_LATITUDES = 2000000,
};

typedef struct {
    Quest quest;
    const Conjecture *undemanding; /* the quest's goal, without the demand */

    Row *first;
    Approach approach;
    const Verdict *proof; /* of either goal */
} Inquiry;

static bool seek(Inquiry *inquiry, Method method, const Term *setting, uint64_t steps)
{
    const Budget *budget = inquiry->quest.prover->budget;
    uint64_t before = budget->steps;
    inquiry->first = quest_try(&inquiry->quest, method, setting, steps);
    inquiry->approach = (Approach){method, before - budget->steps};
    return inquiry->first;
}

static bool prove_quickly(Inquiry *inquiry, Effort effort, uint64_t steps)
{
    inquiry->proof = quest_prove(&inquiry->quest, inquiry->quest.goal, effort, steps);
    return inquiry->proof;
}

static bool run_tactic(Inquiry *inquiry)
{
    const Quest *quest = &inquiry->quest;
    const Verdict *verdict = quest_decide(quest, quest->goal, quest->prover->budget->steps / 4 * 3);
    if (verdict && verdict->kind == VERDICT_REFUTED) {
        inquiry->approach = (Approach){quest->source->method, STEPS_TO_SEARCH};
        inquiry->first = quest_row(quest, verdict);
        return inquiry->first;
    }
    inquiry->proof = verdict && verdict->kind == VERDICT_PROVED ? verdict : NULL;
    return inquiry->proof;
}

static bool settle(Inquiry *inquiry)
{
    const Term *setting = inquiry->quest.source->setting;
    if (inquiry->quest.source->method == METHOD_CONSTRUCT) {
        return seek(inquiry, METHOD_CONSTRUCT, NULL, STEPS_TO_CONSTRUCT) ||
               prove_quickly(inquiry, EFFORT_ALONE, STEPS_TO_SEARCH) || run_tactic(inquiry);
    }
    return seek(inquiry, METHOD_SEARCH, setting, STEPS_TO_PEEK) ||
           prove_quickly(inquiry, EFFORT_ALONE, STEPS_TO_GLANCE) ||
           seek(inquiry, METHOD_SEARCH, setting, STEPS_TO_GLANCE) ||
           (setting && seek(inquiry, METHOD_SEARCH, NULL, STEPS_TO_PEEK)) ||
           prove_quickly(inquiry, EFFORT_HINTED, STEPS_TO_GLANCE) ||
           seek(inquiry, METHOD_SEARCH, setting, STEPS_TO_SEARCH) ||
           (setting && seek(inquiry, METHOD_SEARCH, NULL, STEPS_TO_SEARCH)) || run_tactic(inquiry);
}

/* The class itself is called empty only on a proof that does without the demand. */
static Data emptiness(const Inquiry *inquiry)
{
    const Quest *quest = &inquiry->quest;
    const Verdict *proof = inquiry->proof;
    if (quest->source->demand.predicate) {
        proof = quest_decide(quest, inquiry->undemanding, quest->prover->budget->steps / 4);
    }
    if (proof && proof->kind == VERDICT_PROVED) {
        return (Data){.status = DATA_INFEASIBLE, .goal = inquiry->undemanding, .proof = proof};
    }
    return (Data){.status = DATA_EXCLUDED, .goal = quest->goal, .proof = inquiry->proof};
}

/* Each row is finished before the next is sought, and each stage leaves at least half of the budget
 * to those after it. So a shortage costs rows, and not what is known of them. */
static Rows complete_rows(const Inquiry *inquiry, size_t count)
{
    const Quest *quest = &inquiry->quest;
    Budget *whole = quest->prover->budget;
    Budget share;
    Prover prover = *quest->prover;
    prover.budget = &share;
    Quest stage = *quest;
    stage.prover = &prover;
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    Spreader *spreader = spreader_new(&stage, inquiry->approach, inquiry->first);
    for (Row *row = inquiry->first; row;) {
        g_ptr_array_add(rows, row);
        bool is_last = rows->len >= count;
        share = budget_part(whole, MIN(STEPS_FOR_LATITUDES, whole->steps / (is_last ? 1 : 2)));
        row_make_room(&stage, row);
        latitudes_decide(&stage, inquiry->approach.method, row);
        share = budget_part(whole, whole->steps / 2);
        row = is_last || share.steps < STEPS_TO_GLANCE ? NULL : spreader_next(spreader, rows);
    }
    spreader_free(spreader);
    return LIST_KEPT(Rows, quest->kernel, rows);
}

const Conjecture *data_goal(const DataSource *source, const Prover *prover, DataRequest request,
                            Demand demand)
{
    return quest_new(source, prover, request, demand).goal;
}

Data data_find(const DataSource *source, const Prover *prover, DataRequest request)
{
    Inquiry inquiry = {
        .quest = quest_new(source, prover, request, source->demand),
        .undemanding = data_goal(source, prover, request, (Demand){0}),
    };
    if (!inquiry.quest.goal) {
        return (Data){.reason = kernel_refusal(prover->kernel).reason};
    }
    if (!settle(&inquiry)) {
        return (Data){.reason = "neither data nor a proof that there is none was found"};
    }
    return inquiry.first
               ? (Data){.status = DATA_FOUND, .rows = complete_rows(&inquiry, request.count)}
               : emptiness(&inquiry);
}
