/* What follows each body, and the further bodies that some faults need in order to show. */
#include "analyses/testgen/identification/atlas.h"
#include "analyses/testgen/identification/examiner.h"
#include "analyses/testgen/identification/walks.h"
#include "analyses/testgen/workshop.h"

enum { MOST_EXTRA_BODIES = 10, STEPS_AT_EXTREMES = 3000000 };
static const double ANSWERS_FOR_PROBES = 2;

typedef struct {
    Workshop *workshop;
    const GPtrArray *bodies;
    Menu *menu;
    Examiner *examiner;
    Budget *budget; /* for probes, and for the atlas */
    Atlas *atlas;   /* NULL until it is needed */
} Finishing;

static GPtrArray *other_bodies(Finishing *finishing, const Draft *draft, Claim claim,
                               bool is_certain)
{
    Workshop *workshop = finishing->workshop;
    uint64_t effort = simulator_effort(workshop->simulator);
    if (!finishing->atlas) {
        finishing->atlas = atlas_new(workshop->simulator, finishing->menu, finishing->bodies,
                                     workshop->campaign->scouting.depth);
    }
    GPtrArray *others = atlas_tests(finishing->atlas, draft_move(draft, draft->body).call.operation,
                                    workshop_demand(workshop, claim), is_certain);
    for (size_t i = 0; i < others->len; i++) {
        draft_claim_body(others->pdata[i], claim);
    }
    budget_spend(finishing->budget, simulator_effort(workshop->simulator) - effort);
    return others;
}

static bool is_certain(const Workshop *workshop, const Draft *draft)
{
    Standpoint before;
    draft_standpoint(workshop->simulator, draft, draft->body, &before);
    return simulator_ensures(workshop->simulator, before.belief,
                             draft_move(draft, draft->body).call,
                             workshop_demand(workshop, draft_claim(draft, 0)));
}

/* The search finds a run that the model allows, which may rest on the model's choices. A longer one
 * may not. */
static void identify(Finishing *finishing, const Draft *draft)
{
    Workshop *workshop = finishing->workshop;
    Claim claim = draft_claim(draft, 0);
    TargetResult *result = result_at(workshop, claim.target);
    bool may_run = draft_is_safe(workshop->simulator, draft);
    bool is_sure = may_run && is_certain(workshop, draft);
    bool may_seek = !claim.wish || !budget_is_spent(finishing->budget);
    g_autoptr(GPtrArray) sure = NULL;
    g_autoptr(GPtrArray) safe = NULL;
    if (!is_sure && may_seek && (!claim.wish || result->is_forced)) {
        sure = other_bodies(finishing, draft, claim, true);
        is_sure = sure->len > 0;
        draft = is_sure ? sure->pdata[0] : draft;
    }
    if (!is_sure && !may_run && may_seek) {
        safe = other_bodies(finishing, draft, claim, false);
        draft = safe->len > 0 ? safe->pdata[0] : draft;
    }
    for (size_t i = 0; i < draft->claims->len; i++) {
        result_at(workshop, draft_claim(draft, i).target)->is_forced |= is_sure;
    }
    examiner_complete(finishing->examiner, draft, workshop->drafts);
}

static void add_if_telling(const Finishing *finishing, const Draft *draft)
{
    GPtrArray *drafts = finishing->workshop->drafts;
    guint before = drafts->len;
    if (examiner_complete(finishing->examiner, draft, drafts) == 0) {
        g_ptr_array_set_size(drafts, (int)before);
    }
}

/* A body that should reset a variable shows nothing where that has its first value anyway. */
static void add_extra_bodies(Finishing *finishing, const Draft *draft)
{
    Workshop *workshop = finishing->workshop;
    Claim claim = {.target = draft_claim(draft, 0).target};
    g_autoptr(GPtrArray) others =
        other_bodies(finishing, draft, claim, result_at(workshop, claim.target)->is_forced);
    for (size_t count = 0; count < MOST_EXTRA_BODIES; count++) {
        guint best = 0;
        size_t most = 0;
        for (guint i = 0; i < others->len; i++) {
            size_t promise = examiner_promise(finishing->examiner, others->pdata[i]);
            best = promise > most ? i : best;
            most = MAX(most, promise);
        }
        if (most == 0) {
            return;
        }
        add_if_telling(finishing, others->pdata[best]);
        g_ptr_array_remove_index(others, best);
    }
}

/* A number itself, or the size of a set, before the body. */
static int64_t magnitude_of(const Draft *draft, size_t variable)
{
    const Type *type = draft->origin.machine->state.variables.items[variable]->type;
    Value value = draft_move(draft, draft->body - 1).state->items[variable];
    if (type->kind == TYPE_POWER) {
        return (int64_t)value_count(value);
    }
    return type->kind == TYPE_INTEGER && value_is_small(value) ? small_of(value) : 0;
}

/* Whether it is the first of `drafts` in which some variable is at its greatest, or its least. */
static bool is_extreme(const GPtrArray *drafts, guint place)
{
    const Draft *draft = drafts->pdata[place];
    for (size_t variable = 0; variable < draft_move(draft, 0).state->count; variable++) {
        int64_t own = magnitude_of(draft, variable);
        bool is_greatest = true;
        bool is_least = true;
        for (guint i = 0; (is_greatest || is_least) && i < drafts->len; i++) {
            int64_t other = magnitude_of(drafts->pdata[i], variable);
            is_greatest &= i < place ? other < own : other <= own;
            is_least &= i < place ? other > own : other >= own;
        }
        if (is_greatest || is_least) {
            return true;
        }
    }
    return false;
}

/* A wrong total may show only at a limit that is too far for a probe, so the faults that are left
 * are tried where a preamble has gone that far. The furthest come first. */
static void add_extreme_bodies(Finishing *finishing, const Draft *draft, uint64_t steps)
{
    Workshop *workshop = finishing->workshop;
    Claim claim = {.target = draft_claim(draft, 0).target};
    if (examiner_reopen(finishing->examiner, claim.target) == 0) {
        return;
    }
    g_autoptr(GPtrArray) others =
        other_bodies(finishing, draft, claim, result_at(workshop, claim.target)->is_forced);
    uint64_t limit = simulator_effort(workshop->simulator) + steps;
    for (guint i = others->len; i-- > 1 && simulator_effort(workshop->simulator) < limit;) {
        if (is_extreme(others, i) && examiner_reopen(finishing->examiner, claim.target) > 0) {
            add_if_telling(finishing, others->pdata[i]);
        }
    }
}

static const Updates *updates_of_targets(const Workshop *workshop)
{
    const Suite *suite = workshop->suite;
    Updates *all = kernel_allocate(workshop->prover->kernel, workshop->results->len, sizeof *all);
    size_t count = 0;
    for (size_t i = 0; i < suite->operations.count; i++) {
        Updates updates = updates_of(workshop->prover, suite->operations.items[i]);
        for (size_t j = 0; j < suite->operations.items[i].count; j++) {
            all[count++] = updates;
        }
    }
    return all;
}

/* Two targets, or two wishes, may have come to the same run. */
static GPtrArray *distinct_bodies(GPtrArray *drafts)
{
    GPtrArray *bodies = g_ptr_array_new();
    for (size_t i = 0; i < drafts->len; i++) {
        Draft *draft = drafts->pdata[i];
        Draft *same = NULL;
        for (size_t j = 0; !same && j < bodies->len; j++) {
            Draft *known = bodies->pdata[j];
            same = draft_equal(known, draft) ? known : NULL;
        }
        for (size_t j = 0; same && j < draft->claims->len; j++) {
            draft_add_claim(same, draft_claim(draft, j));
        }
        if (!same) {
            g_ptr_array_add(bodies, draft);
        }
    }
    return bodies;
}

void bodies_identify(Workshop *workshop)
{
    const Campaign *campaign = workshop->campaign;
    g_autoptr(GPtrArray) drafts = workshop->drafts;
    g_autoptr(GPtrArray) bodies = distinct_bodies(drafts);
    workshop->drafts = g_ptr_array_new_with_free_func((GDestroyNotify)draft_discard);
    g_autoptr(Menu) menu = menu_new(workshop->simulator);
    for (size_t i = 0; i < bodies->len; i++) {
        const Draft *draft = bodies->pdata[i];
        menu_learn(menu, draft);
        menu_learn_limits(menu, draft,
                          result_at(workshop, draft_claim(draft, 0).target)->predicate);
    }
    const Updates *updates = updates_of_targets(workshop);
    Budget budget = budget_for_seconds(ANSWERS_FOR_PROBES * campaign->seconds);
    Finishing finishing = {
        workshop, bodies, menu, examiner_new(workshop->simulator, menu, campaign, updates, &budget),
        &budget,  NULL};
    for (size_t i = 0; i < bodies->len; i++) {
        const Draft *draft = bodies->pdata[i];
        campaign->progress("tests to identify", i, bodies->len);
        identify(&finishing, draft);
        if (!draft_claim(draft, 0).wish && campaign->probes && campaign->data != DATA_ONE &&
            !budget_is_spent(&budget)) {
            add_extra_bodies(&finishing, draft);
        }
    }
    workshop->suite->lacks_probes =
        campaign->probes && (budget_is_spent(&budget) || simulator_is_full(workshop->simulator));
    if (campaign->probes && campaign->data != DATA_ONE) {
        for (size_t i = 0; i < bodies->len && !budget_is_spent(&budget); i++) {
            if (!draft_claim(bodies->pdata[i], 0).wish) {
                add_extreme_bodies(&finishing, bodies->pdata[i],
                                   STEPS_AT_EXTREMES / workshop->results->len);
            }
        }
        walks_add(workshop->simulator, menu, workshop->prover->seed, workshop->drafts);
    }
    workshop->suite->unseen = examiner_unseen(finishing.examiner);
    examiner_free(finishing.examiner);
    g_clear_pointer(&finishing.atlas, atlas_free);
}
