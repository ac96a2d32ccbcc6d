/* From targets and wishes to drafts that take them. */
#include "analyses/testgen/drafts/shorten.h"
#include "analyses/testgen/drafts/vary.h"
#include "analyses/testgen/workshop.h"

/* Gives whether a draft that there is already can make the claim too, as it then does. */
static bool share(const Workshop *workshop, Claim claim)
{
    for (size_t i = 0; i < workshop->drafts->len; i++) {
        Draft *draft = workshop->drafts->pdata[i];
        if (draft_claim(draft, 0).target == claim.target &&
            simulator_meets(workshop->simulator, draft_move(draft, draft->body - 1).state,
                            draft_move(draft, draft->body), claim.wish)) {
            draft_claim_body(draft, claim);
            return true;
        }
    }
    return false;
}

static void add_run(Workshop *workshop, Claim claim, Trace trace)
{
    Draft *draft = draft_from_trace(workshop->simulator, trace, workshop->root);
    if (!draft) {
        return;
    }
    if (workshop->campaign->scouting.helper_count == 0) {
        draft_shorten(workshop->simulator, draft, workshop_demand(workshop, claim));
    }
    draft_claim_body(draft, claim);
    Draft *varied = draft_prefix(draft, draft->moves->len);
    draft_vary(workshop->simulator, varied, workshop_demand(workshop, claim));
    bool is_better = draft_is_safe(workshop->simulator, varied);
    g_ptr_array_add(workshop->drafts, is_better ? varied : draft);
    draft_discard(is_better ? draft : varied);
}

/* For g_free. */
static Arrival *pursue(const Workshop *workshop, const GArray *claims)
{
    g_autofree Objective *objectives = g_new(Objective, claims->len + 1);
    for (size_t i = 0; i < claims->len; i++) {
        Claim claim = g_array_index(claims, Claim, i);
        const Target *target = result_at(workshop, claim.target)->target;
        objectives[i] = (Objective){.operation = target->operation,
                                    .formula = target->formula,
                                    .wish = claim.wish,
                                    .name = target->name};
    }
    Arrival *arrivals = g_new0(Arrival, claims->len + 1);
    workshop_allow(workshop, claims->len);
    scout_reach(workshop->scout, objectives, claims->len, arrivals);
    return arrivals;
}

static void reach_targets(Workshop *workshop, GArray *wishes)
{
    g_autoptr(GArray) claims = g_array_new(FALSE, FALSE, sizeof(Claim));
    for (size_t i = 0; i < workshop->results->len; i++) {
        g_array_append_vals(claims, &(Claim){.target = i}, 1);
    }
    g_autofree Arrival *arrivals = pursue(workshop, claims);
    for (size_t i = 0; i < claims->len; i++) {
        TargetResult *result = result_at(workshop, i);
        result->arrival = arrivals[i];
        if (arrivals[i].kind != ARRIVAL_REACHED) {
            continue;
        }
        workshop->campaign->progress("targets to find data for", i, claims->len);
        add_run(workshop, (Claim){.target = i}, arrivals[i].trace);
        workshop_allow(workshop, 1);
        result->wishes = wishes_of(workshop->prover, result->target, workshop->campaign->data,
                                   workshop->suite->fixings);
        for (size_t j = 0; j < result->wishes.formulas.count; j++) {
            Claim claim = {.target = i, .wish = result->wishes.formulas.items[j]};
            if (!share(workshop, claim)) {
                g_array_append_val(wishes, claim);
            }
        }
    }
}

void bodies_reach(Workshop *workshop)
{
    g_autoptr(GArray) wishes = g_array_new(FALSE, FALSE, sizeof(Claim));
    reach_targets(workshop, wishes);
    g_autofree Arrival *arrivals = pursue(workshop, wishes);
    for (size_t i = 0; i < wishes->len; i++) {
        Claim claim = g_array_index(wishes, Claim, i);
        if (!share(workshop, claim) && arrivals[i].kind == ARRIVAL_REACHED) {
            add_run(workshop, claim, arrivals[i].trace);
        }
    }
}
