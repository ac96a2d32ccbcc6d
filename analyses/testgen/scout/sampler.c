/* The successors of a state. An integer input with many values takes only those at which something
 * may change: the numbers that the predicates and the state have, their neighbours, and the amounts
 * that lead from one of those to another. */
#include "analyses/testgen/scout/private.h"
#include "analyses/testgen/shelf.h"

enum {
    MOST_TRANSITIONS = 1000, /* of one call */
    FEW_TRANSITIONS = 64,    /* with more, the input that varies most counts as wide */
    LEAST_SPREAD = 12,       /* unless it varies by less than this */
    MOST_NUMBERS = 32,       /* of an operation's, and of a state's */
    MOST_CALLS = 300,        /* of one operation in one state */
    FIRST_TRANSITIONS = 2,   /* that are taken besides the samples, which may all be refused */
    MOST_STEPS = 20000,      /* for the samples of one operation in one state */
    FIRST_ORDINARY = 7,
    STEPS_FOR_A_SOLVED_CALL = 8,
};

typedef struct {
    const Operation *operation;
    Shelf *numbers;
    bool *is_wide; /* for each input */
    size_t wide_count;
    bool may_choose; /* its after-state */
} Plan;

struct Sampler {
    const World *world;
    Plan *plans;
    GRand *random;

    /* The transitions of one call, while it is not known which inputs have several after-states. */
    GArray *rows; /* of Value: the inputs, the after-state and the outputs of each */
    ValuePool *outcomes;
    ValuePool *calls;
    ValuePool *open_calls;
};

static bool may_choose(const Action *action)
{
    bool may = action->kind == ACTION_CHOICE ||
               (action->kind == ACTION_ANY && action->variables.count > 0);
    for (size_t i = 0; !may && i < action->count; i++) {
        may = may_choose(action->parts[i]);
    }
    return may;
}

/* `more` is of int64_t. */
static void add_first(Shelf *numbers, const GArray *more, guint most)
{
    for (guint i = 0; i < more->len && numbers->len < most; i++) {
        shelf_add_number(numbers, g_array_index(more, int64_t, i));
    }
}

/* Numerals, constants, the members of constant tables, and the ends of named ranges. */
static GArray *numbers_in(const World *world, const GPtrArray *vocabulary)
{
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(int64_t));
    for (guint i = 0; i < vocabulary->len; i++) {
        const Term *term = vocabulary->pdata[i];
        bool is_name = term->kind == TERM_CALL && term->count == 0;
        if (term->variables || (term->type->kind != TYPE_INTEGER && !is_name)) {
            continue;
        }
        Value value = stepper_evaluate(world->stepper, (State){world->valuation, NULL}, term);
        g_autoptr(GArray) within = g_array_new(FALSE, FALSE, sizeof(int64_t));
        if (!value_is_stuck(value) && !value_is_described(value)) {
            value_gather_integers(value, term->type, within);
        }
        if (within->len > MOST_NUMBERS) {
            g_array_remove_range(within, 1, within->len - 2);
        }
        g_array_append_vals(numbers, within->data, within->len);
    }
    return numbers;
}

Sampler *sampler_new(const World *world)
{
    const Machine *machine = world->machine;
    Sampler *sampler = g_new(Sampler, 1);
    *sampler = (Sampler){world,
                         g_new0(Plan, machine->operation_count),
                         g_rand_new_with_seed((guint32)world->prover->seed),
                         g_array_sized_new(FALSE, FALSE, sizeof(Value), 1),
                         pool_new(),
                         pool_new(),
                         pool_new()};
    g_autoptr(GPtrArray) everything = vocabulary_of_machine(world);
    g_autoptr(GArray) shared = numbers_in(world, everything);
    for (size_t i = 0; i < machine->operation_count; i++) {
        const Operation *operation = machine->operations[i];
        Plan *plan = &sampler->plans[i];
        *plan = (Plan){operation, shelf_new(), g_new0(bool, operation->inputs.count), 0,
                       !operation->body || may_choose(operation->body)};
        g_autoptr(GPtrArray) vocabulary = vocabulary_of_operation(world, operation);
        g_autoptr(GArray) own = numbers_in(world, vocabulary);
        add_first(plan->numbers, own, MOST_NUMBERS);
        add_first(plan->numbers, shared, MOST_NUMBERS);
    }
    return sampler;
}

void sampler_free(Sampler *sampler)
{
    for (size_t i = 0; i < sampler->world->machine->operation_count; i++) {
        g_array_unref(sampler->plans[i].numbers);
        g_free(sampler->plans[i].is_wide);
    }
    g_free(sampler->plans);
    g_array_unref(sampler->rows);
    pool_free(sampler->outcomes);
    pool_free(sampler->calls);
    pool_free(sampler->open_calls);
    g_rand_free(sampler->random);
    g_free(sampler);
}

void sampler_learn(Sampler *sampler, Terms formulas)
{
    g_autoptr(GPtrArray) vocabulary = vocabulary_of(sampler->world, formulas);
    g_autoptr(GArray) numbers = numbers_in(sampler->world, vocabulary);
    for (size_t i = 0; i < sampler->world->machine->operation_count; i++) {
        add_first(sampler->plans[i].numbers, numbers, 2 * MOST_NUMBERS);
    }
}

/* The first is like none of the `held`, so that where any value will do, a run gets one that a
 * faulty implementation cannot confuse with another. */
static Shelf *candidates_for(const Plan *plan, const Shelf *held)
{
    Shelf *candidates = shelf_new();
    g_array_append_vals(candidates, held->data, held->len);
    for (int64_t ordinary = FIRST_ORDINARY; candidates->len == held->len; ordinary += 3) {
        shelf_add_number(candidates, ordinary);
    }
    g_array_remove_range(candidates, 0, held->len);
    const Shelf *const sources[] = {held, plan->numbers};
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        for (guint j = 0; j < sources[i]->len; j++) {
            int64_t number = shelf_number(sources[i], j);
            shelf_add_number(candidates, number);
            shelf_add_number(candidates, number - 1);
            shelf_add_number(candidates, number + 1);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        for (guint j = 0; j < sources[i]->len * held->len && candidates->len < MOST_CALLS; j++) {
            int64_t gap =
                shelf_number(sources[i], j / held->len) - shelf_number(held, j % held->len);
            shelf_add_number(candidates, ABS(gap));
        }
    }
    return candidates;
}

/* Calls. */

typedef struct {
    Sampler *sampler;
    State state;
    const Shelf *held; /* the integers in the state */
    Taker *take;
    void *context;
    ChoicePolicy policy;
    Sampling result;

    Plan *plan;
    size_t count; /* of this call's transitions */
    size_t most;
    const Term *cut; /* the input that had too many values, or NULL */
    int64_t *first;  /* for each input, its first value, and how far it has strayed from that */
    int64_t *spread;
} Round;

static void keep_values(Sampler *sampler, const Value *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        Value kept = pool_keep(sampler->outcomes, values[i]);
        g_array_append_val(sampler->rows, kept);
    }
}

static void hold_back(Sampler *sampler, const Operation *operation, const Transition *transition)
{
    size_t inputs = operation->inputs.count;
    size_t variables = sampler->world->machine->state.variables.count;
    guint start = sampler->rows->len;
    keep_values(sampler, transition->inputs, inputs);
    keep_values(sampler, transition->after.values, variables);
    keep_values(sampler, transition->outputs, operation->outputs.count);
    const Value *row = &g_array_index(sampler->rows, Value, start);
    if (pool_row_is_new(sampler->outcomes, row, inputs + variables, true) &&
        !pool_row_is_new(sampler->calls, row, inputs, true)) {
        pool_row_is_new(sampler->open_calls, row, inputs, true);
    }
}

/* Passes on those held back whose inputs have just the one after-state. */
static void release(Round *round)
{
    Sampler *sampler = round->sampler;
    size_t inputs = round->plan->operation->inputs.count;
    size_t outputs = inputs + sampler->world->machine->state.variables.count;
    size_t width = outputs + round->plan->operation->outputs.count;
    for (size_t start = 0; start < sampler->rows->len; start += width) {
        const Value *row = &g_array_index(sampler->rows, Value, start);
        if (pool_row_is_new(sampler->open_calls, row, inputs, false)) {
            round->take(round->context,
                        &(Transition){(size_t)(round->plan - sampler->plans), row, row + outputs,
                                      (State){round->state.valuation, row + inputs}});
        } else {
            round->result.has_choices = round->result.is_partial = true;
        }
    }
    if (sampler->rows->len > 0) {
        g_array_set_size(sampler->rows, 0);
        pool_clear(sampler->outcomes);
        pool_clear(sampler->calls);
        pool_clear(sampler->open_calls);
    }
}

static bool hear_transition(void *context, const Transition *transition)
{
    Round *round = context;
    Terms inputs = round->plan->operation->inputs;
    for (size_t i = 0; i < inputs.count; i++) {
        if (inputs.items[i]->type->kind == TYPE_INTEGER && value_is_small(transition->inputs[i])) {
            int64_t number = small_of(transition->inputs[i]);
            round->first[i] = round->count == 0 ? number : round->first[i];
            round->spread[i] = MAX(round->spread[i], ABS(number - round->first[i]));
        }
    }
    if (round->take && round->plan->may_choose && round->policy == CHOICES_AVOIDED) {
        hold_back(round->sampler, round->plan->operation, transition);
    } else if (round->take) {
        round->take(round->context, transition);
    }
    return ++round->count < round->most;
}

static bool hear_incident(void *context, const Incident *incident)
{
    Round *round = context;
    if (incident_is_cut(incident->kind)) {
        round->result.is_partial = true;
        round->cut = incident->kind == INCIDENT_CUT ? incident->term : round->cut;
    }
    return true;
}

/* Gives the place of an input that has turned out to be wide, or else their count. */
static size_t call(Round *round, const Value *given, size_t most)
{
    const Plan *plan = round->plan;
    Terms inputs = plan->operation->inputs;
    round->count = 0;
    round->most = most;
    round->cut = NULL;
    for (size_t i = 0; i < inputs.count; i++) {
        round->spread[i] = 0;
    }
    bool is_whole = stepper_step(round->sampler->world->stepper, round->state,
                                 (size_t)(plan - round->sampler->plans), given,
                                 (Listener){hear_transition, hear_incident, round});
    release(round);
    round->result.is_partial |= !is_whole;
    round->result.cost +=
        (1 + round->count) * (plan->operation->body ? 1 : STEPS_FOR_A_SOLVED_CALL);
    size_t widest = inputs.count;
    for (size_t i = 0; i < inputs.count; i++) {
        if (inputs.items[i]->type->kind != TYPE_INTEGER || plan->is_wide[i]) {
            continue;
        }
        if (inputs.items[i] == round->cut) {
            return i;
        }
        if (round->count > FEW_TRANSITIONS &&
            round->spread[i] > (widest < inputs.count ? round->spread[widest] : LEAST_SPREAD)) {
            widest = i;
        }
    }
    return widest;
}

static size_t call_with_samples(Round *round)
{
    const Plan *plan = round->plan;
    size_t count = plan->operation->inputs.count;
    g_autoptr(GArray) candidates = candidates_for(plan, round->held);
    g_autofree Value *given = g_new(Value, count);
    g_autofree const Shelf **shelves = g_new(const Shelf *, count);
    for (size_t i = 0; i < count; i++) {
        shelves[i] = plan->is_wide[i] ? candidates : NULL;
    }
    Sample sample = {shelves, count, MOST_CALLS, g_rand_int(round->sampler->random)};
    size_t wide = count;
    uint64_t end = round->result.cost + MOST_STEPS;
    for (size_t serial = 0; serial < sample_size(sample) && wide == count; serial++) {
        sample_call(sample, serial, given);
        wide = call(round, given, MOST_TRANSITIONS);
        if (round->result.cost > end || world_is_spent(round->sampler->world)) {
            break;
        }
    }
    return wide;
}

static void take_operation(Round *round)
{
    Plan *plan = round->plan;
    size_t count = plan->operation->inputs.count;
    g_autofree int64_t *statistics = g_new0(int64_t, 2 * count + 1);
    round->first = statistics;
    round->spread = statistics + count;
    Taker *take = round->take;
    bool has_integer = false;
    for (size_t i = 0; i < count; i++) {
        has_integer |= plan->operation->inputs.items[i]->type->kind == TYPE_INTEGER;
    }
    for (size_t wide = 0; has_integer && wide < count;) {
        /* A rehearsal, so that the first values of a wide input do not go before its samples. */
        round->take = plan->wide_count > 0 ? take : NULL;
        wide =
            plan->wide_count > 0 ? call_with_samples(round) : call(round, NULL, MOST_TRANSITIONS);
        if (wide < count) {
            plan->is_wide[wide] = true;
            plan->wide_count++;
        }
    }
    round->take = take;
    round->result.is_partial |= plan->wide_count > 0;
    call(round, NULL, plan->wide_count > 0 ? FIRST_TRANSITIONS : MOST_TRANSITIONS);
}

Sampling sampler_successors(Sampler *sampler, const Value *state, ChoicePolicy policy, Taker *take,
                            void *context)
{
    const World *world = sampler->world;
    Terms variables = world->machine->state.variables;
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(int64_t));
    for (size_t i = 0; i < variables.count; i++) {
        value_gather_integers(state[i], variables.items[i]->type, all);
    }
    g_autoptr(GArray) held = shelf_new();
    add_first(held, all, MOST_NUMBERS);
    Round round = {sampler, {world->valuation, state}, held, take, context, .policy = policy};
    for (size_t i = 1; i < world->machine->operation_count; i++) {
        round.plan = &sampler->plans[i];
        take_operation(&round);
    }
    return round.result;
}
