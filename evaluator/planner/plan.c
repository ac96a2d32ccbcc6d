/* Orders the variables of a conjunction, and places its tests. */
#include "evaluator/plan_private.h"

/* A variable that has no stage yet. */
typedef struct {
    GPtrArray *conjuncts; /* those that mention it */
    Stage stage;          /* as it would be if it came next */
    Stage best;           /* and if it came last */
    bool stale;
} Waiting;

typedef struct {
    Kernel *kernel;
    Mentions *mentions;
    Terms variables;
    Waiting *waiting;
    mpz_t unbound;
    GPtrArray *owned;
} Planner;

#define FOR_EACH_PLACE(place, set)                              \
    for (size_t place = mpz_scan1(set, 0); (place) != SIZE_MAX; \
         (place) = mpz_scan1(set, (place) + 1))

static Stage stage_for(Planner *planner, size_t place, mpz_srcptr unbound)
{
    const Term *variable = planner->variables.items[place];
    Enquiry enquiry = {planner->kernel, planner->mentions, variable,
                       place,           unbound,           planner->owned};
    Terms conjuncts = terms_view(planner->waiting[place].conjuncts);
    for (size_t index = 0; index < conjuncts.count; index++) {
        const Term *definition = source_definition(&enquiry, conjuncts.items[index]);
        if (definition) {
            const Term *defining = conjuncts.items[index];
            return (Stage){variable, source_find(&enquiry, TERMS(defining)), definition,
                           .defining = defining};
        }
    }
    return (Stage){.variable = variable, .source = source_find(&enquiry, conjuncts)};
}

static unsigned confinement_of(const Stage *stage)
{
    return stage->source ? stage->source->confinement : 0;
}

/* Lower goes first: a variable with one value, then those with few, then the rest. Within each
 * class, those that others may yet define or confine wait for them. */
static unsigned urgency_of(const Waiting *waiting)
{
    unsigned now = confinement_of(&waiting->stage);
    if (waiting->stage.definition || now == CONFINED_TO_ONE) {
        return waiting->stage.definition ? 0 : 1;
    }
    unsigned patience = waiting->best.definition ? 2 : confinement_of(&waiting->best) != now;
    return (now == CONFINED_TO_FEW ? 2 : 5) + patience;
}

static size_t choose_next(Planner *planner)
{
    size_t chosen = SIZE_MAX;
    unsigned least = UINT_MAX;
    FOR_EACH_PLACE(place, planner->unbound)
    {
        Waiting *waiting = &planner->waiting[place];
        if (waiting->stale) {
            waiting->stage = stage_for(planner, place, planner->unbound);
            waiting->stale = false;
        }
        if (urgency_of(waiting) < least) {
            least = urgency_of(waiting);
            chosen = place;
        }
    }
    return chosen;
}

/* Whether equations give each value that the source has. */
static bool is_listed(const Source *source)
{
    if (!source || (source->kind != SOURCE_MEET && source->kind != SOURCE_JOIN)) {
        return source && source->confinement == CONFINED_TO_ONE;
    }
    return source->kind == SOURCE_MEET ? is_listed(source->left) || is_listed(source->right)
                                       : is_listed(source->left) && is_listed(source->right);
}

static void add_guess(Planner *planner, size_t place)
{
    Stage *stage = &planner->waiting[place].stage;
    Enquiry enquiry = {planner->kernel, planner->mentions, stage->variable,
                       place,           planner->unbound,  planner->owned};
    if (!stage->definition && !is_listed(stage->source)) {
        stage->guess = source_guess(&enquiry, terms_view(planner->waiting[place].conjuncts));
    }
}

static void bind(Planner *planner, size_t place)
{
    mpz_clrbit(planner->unbound, place);
    Terms conjuncts = terms_view(planner->waiting[place].conjuncts);
    for (size_t index = 0; index < conjuncts.count; index++) {
        mpz_srcptr others = mentions_of(planner->mentions, conjuncts.items[index]);
        FOR_EACH_PLACE(other, others)
        {
            planner->waiting[other].stale = true;
        }
    }
}

static void prepare(Planner *planner, Terms conjuncts)
{
    for (size_t place = 0; place < planner->variables.count; place++) {
        planner->waiting[place] = (Waiting){.conjuncts = g_ptr_array_new(), .stale = true};
    }
    for (size_t index = 0; index < conjuncts.count; index++) {
        mpz_srcptr places = mentions_of(planner->mentions, conjuncts.items[index]);
        FOR_EACH_PLACE(place, places)
        {
            g_ptr_array_add(planner->waiting[place].conjuncts, (void *)conjuncts.items[index]);
        }
    }
    for (size_t place = 0; place < planner->variables.count; place++) {
        mpz_setbit(planner->unbound, place);
        planner->waiting[place].best = stage_for(planner, place, planner->unbound);
        mpz_clrbit(planner->unbound, place);
    }
    for (size_t place = 0; place < planner->variables.count; place++) {
        mpz_setbit(planner->unbound, place);
    }
}

/* Adds the tests among `conjuncts` that have all their variables. */
static void add_tests(Planner *planner, Plan *plan, Terms conjuncts)
{
    for (size_t index = 0; index < conjuncts.count; index++) {
        mpz_srcptr places = mentions_of(planner->mentions, conjuncts.items[index]);
        bool ready = true;
        FOR_EACH_PLACE(place, places)
        {
            ready = ready && !mpz_tstbit(planner->unbound, place);
        }
        if (ready) {
            plan->tests[plan->test_count++] = (Test){conjuncts.items[index], plan->stage_count};
        }
    }
}

Plan plan_new(Evaluator *evaluator, Terms variables, Terms formulas)
{
    g_autoptr(GPtrArray) all = terms_array(variables);
    g_autoptr(GPtrArray) conjuncts = g_ptr_array_new();
    conjuncts_gather(evaluator->kernel, formulas, all, conjuncts);
    Plan plan = {
        .stages = g_new(Stage, all->len + 1),
        .tests = g_new(Test, conjuncts->len + 1),
        .owned = g_ptr_array_new_with_free_func(g_free),
    };
    Planner planner = {
        .kernel = evaluator->kernel,
        .mentions = mentions_new(evaluator, terms_view(all)),
        .variables = terms_view(all),
        .waiting = g_new0(Waiting, all->len + 1),
        .owned = plan.owned,
    };
    mpz_init(planner.unbound);
    prepare(&planner, terms_view(conjuncts));
    add_tests(&planner, &plan, terms_view(conjuncts));
    while (plan.stage_count < all->len) {
        size_t place = choose_next(&planner);
        if (evaluator->guesses) {
            add_guess(&planner, place);
        }
        plan.stages[plan.stage_count++] = planner.waiting[place].stage;
        bind(&planner, place);
        add_tests(&planner, &plan, terms_view(planner.waiting[place].conjuncts));
        g_ptr_array_unref(planner.waiting[place].conjuncts);
    }
    mpz_clear(planner.unbound);
    mentions_free(planner.mentions);
    g_free(planner.waiting);
    return plan;
}

void plan_free(Plan *plan)
{
    g_free(plan->stages);
    g_free(plan->tests);
    g_ptr_array_unref(plan->owned);
}
