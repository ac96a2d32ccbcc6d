/* Follows a call in the listing and, where that is not whole, in the description. */
#include "analyses/tracking/private.h"

#include "tactics/forms.h"

static void note_elements(Ground *ground, Terms elements, bool pins)
{
    for (size_t i = 0; i < elements.count; i++) {
        const Term *number = elements.items[i]->operands[0];
        for (Population *set = ground->sets; set < ground->sets + ground->set_count; set++) {
            if (set->type == elements.items[i]->type) {
                set->least = MAX(set->least, (uint32_t)mpz_get_ui(mpq_numref(number->number)));
                set->is_pinned |= pins;
            }
        }
    }
}

static void take_census(Ground *ground, const Listing *listing)
{
    const Stepper *stepper = listing->stepper;
    Types types = stepper_sets(stepper);
    ground->sets = g_new(Population, types.count);
    ground->set_count = types.count;
    for (size_t i = 0; i < types.count; i++) {
        ground->sets[i] = (Population){types.items[i], .size = stepper_set_size(stepper, i)};
    }
    Axioms axioms = theory_axioms(ground->prover.kernel);
    for (size_t i = 0; i < axioms.count; i++) {
        note_elements(ground, term_elements(listing->store, axioms.items[i]->formula), true);
    }
    for (size_t i = 0; i < ground->assumptions.count; i++) {
        note_elements(ground, term_elements(listing->store, ground->assumptions.items[i]), false);
    }
}

Tracker *tracker_new(const Prover *prover, const Machine *machine, Terms assumptions,
                     double seconds)
{
    Tracker *tracker = g_new(Tracker, 1);
    *tracker = (Tracker){
        .ground = {*prover, machine, assumptions, seconds, INT64_MAX, NULL, 0},
        .alternatives = rows_open(0),
        .shown = g_ptr_array_new_with_free_func(g_free),
    };
    tracker->listing = listing_open(&tracker->ground);
    take_census(&tracker->ground, &tracker->listing);
    for (size_t i = 0; i < tracker->ground.set_count; i++) {
        const Population *set = &tracker->ground.sets[i];
        if (set->size == 0) {
            stepper_make_room(tracker->listing.stepper, set->type, population_known(set));
        }
    }
    return tracker;
}

void tracker_free(Tracker *tracker)
{
    g_clear_pointer(&tracker->description, description_free);
    listing_close(&tracker->listing);
    rows_close(&tracker->alternatives);
    g_ptr_array_unref(tracker->shown);
    g_free(tracker->ground.sets);
    g_free(tracker);
}

bool tracker_name_elements(Tracker *tracker, const Type *set, uint32_t count)
{
    for (size_t i = 0; i < tracker->ground.set_count; i++) {
        Population *population = &tracker->ground.sets[i];
        if (population->type != set || population->named == count) {
            continue;
        }
        if (population->size > 0) {
            return count <= population->size;
        }
        population->named = count;
        stepper_make_room(tracker->listing.stepper, set, population_known(population));
    }
    return true;
}

/* Following a call. */

static void start_run(Tracker *tracker)
{
    g_clear_pointer(&tracker->description, description_free);
    rows_clear(&tracker->listing.states);
    tracker->licence = LICENCE_NONE;
    tracker->cut = tracker->listing.origin_cut;
    if (tracker->cut.term) {
        tracker->description = description_new(&tracker->ground, NULL);
    }
}

static Licence licence_of(Tracker *tracker, Call call, const Survey *survey)
{
    const Operation *operation = tracker->ground.machine->operations[call.operation];
    if (survey->is_outside || tracker->licence == LICENCE_OUTSIDE) {
        return LICENCE_OUTSIDE;
    }
    Licence licence = survey->fault.term ? LICENCE_UNDEFINED : LICENCE_NONE;
    if (!tracker->description) {
        return MAX(licence, survey->is_unsure ? LICENCE_UNSETTLED : LICENCE_NONE);
    }
    Prospect outside = operation->initialises
                           ? PROSPECT_IMPOSSIBLE
                           : description_refuses(tracker->description, call, false);
    /* To take a set of no stated size to be used up would excuse an allocator for anything. */
    if (outside == PROSPECT_POSSIBLE &&
        description_refuses_with_room(tracker->description, call) != PROSPECT_IMPOSSIBLE) {
        return LICENCE_OUTSIDE;
    }
    bool is_settled = outside == PROSPECT_IMPOSSIBLE && operation->effect &&
                      !action_has(operation->body, ACTION_REQUIRE);
    return MAX(licence, is_settled ? LICENCE_NONE : LICENCE_UNSETTLED);
}

static void take_next(Listing *listing)
{
    Rows before = listing->states;
    listing->states = listing->next;
    listing->next = before;
}

static void move_on(Tracker *tracker)
{
    Listing *listing = &tracker->listing;
    take_next(listing);
    if (!tracker->description) {
        return;
    }
    bool is_whole = description_list(tracker->description, listing);
    if (is_whole || listing->states.count == 0) {
        take_next(listing);
    }
    if (is_whole) {
        g_clear_pointer(&tracker->description, description_free);
    }
}

static bool sees_anything(const Tracker *tracker, Call call)
{
    const Machine *machine = tracker->ground.machine;
    const Operation *operation = machine->operations[call.operation];
    const Value *const lists[] = {call.inputs, call.outputs, call.state};
    const size_t counts[] = {operation->inputs.count, operation->outputs.count,
                             machine->state.variables.count};
    bool sees = false;
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++) {
        for (size_t i = 0; i < counts[list]; i++) {
            sees |= !value_is_stuck(lists[list][i]);
        }
    }
    return sees;
}

/* For a call that no state explains. */
static RunOutcome unexplained(const Tracker *tracker, Call call)
{
    static const RunOutcome outcomes[] = {
        [LICENCE_NONE] = RUN_FAIL,
        [LICENCE_UNSETTLED] = RUN_UNKNOWN,
        [LICENCE_UNDEFINED] = RUN_UNDEFINED,
        [LICENCE_OUTSIDE] = RUN_OUTSIDE,
    };
    RunOutcome outcome = outcomes[tracker->licence];
    bool has_no_start = outcome == RUN_FAIL && call.operation == 0 && !sees_anything(tracker, call);
    return has_no_start ? RUN_IMPOSSIBLE : outcome;
}

Account tracker_follow(Tracker *tracker, Call call)
{
    Listing *listing = &tracker->listing;
    g_ptr_array_set_size(tracker->shown, 0);
    if (call.operation == 0) {
        start_run(tracker);
    }
    Survey survey = listing_step(listing, call, tracker->description ? MOST_SAMPLES : MOST_STATES);
    if (survey.cut.term && !tracker->description) {
        tracker->cut = survey.cut;
        tracker->description = description_new(&tracker->ground, call.operation ? listing : NULL);
    }
    Licence licence = licence_of(tracker, call, &survey);
    bool is_newly_undefined = licence == LICENCE_UNDEFINED && licence > tracker->licence;
    tracker->licence = MAX(tracker->licence, licence);
    Prospect prospect = listing->next.count > 0 ? PROSPECT_POSSIBLE : PROSPECT_IMPOSSIBLE;
    if (tracker->description) {
        prospect = description_step(tracker->description, call, prospect == PROSPECT_POSSIBLE);
    }
    RunOutcome outcome = prospect == PROSPECT_POSSIBLE  ? RUN_PASS
                         : prospect == PROSPECT_UNKNOWN ? RUN_UNKNOWN
                                                        : unexplained(tracker, call);
    Incident incident = is_newly_undefined             ? survey.fault
                        : prospect == PROSPECT_UNKNOWN ? tracker->cut
                                                       : (Incident){0};
    if (prospect != PROSPECT_IMPOSSIBLE) {
        move_on(tracker);
    }
    return (Account){outcome, tracker->licence, incident, prospect == PROSPECT_IMPOSSIBLE};
}

/* Telling what is known. */

Kernel *tracker_store(const Tracker *tracker)
{
    return tracker->listing.store;
}

Knowledge tracker_knowledge(Tracker *tracker)
{
    Knowledge knowledge = {tracker->listing.states.count, !tracker->description,
                           .store = tracker->listing.store};
    if (tracker->description) {
        description_tell(tracker->description, &knowledge);
    }
    return knowledge;
}

static Observation *observations_new(Tracker *tracker, size_t count)
{
    Observation *items = g_new0(Observation, count + 1);
    g_ptr_array_add(tracker->shown, items);
    return items;
}

static bool is_loose(Listing *listing, const Term *constant, Value value)
{
    bool differs = listing->origin_cut.term == constant;
    for (size_t i = 0; !differs && i < listing->origins.count; i++) {
        Value other = stepper_evaluate(listing->stepper, (State){i, NULL}, constant);
        differs = other.word != value.word;
    }
    return differs;
}

Observations tracker_state(Tracker *tracker, size_t index)
{
    Listing *listing = &tracker->listing;
    State state = state_at(&listing->states, index);
    Terms variables = listing->machine->state.variables;
    Terms constants = stepper_constants(listing->stepper);
    Observation *items = observations_new(tracker, variables.count + constants.count);
    size_t count = 0;
    for (; count < variables.count; count++) {
        items[count] = (Observation){variables.items[count], .value = state.values[count]};
    }
    for (size_t i = 0; i < constants.count; i++) {
        Value value = stepper_evaluate(listing->stepper, state, constants.items[i]);
        if (!value_is_stuck(value) && !value_is_described(value) &&
            is_loose(listing, constants.items[i], value)) {
            items[count++] =
                (Observation){constants.items[i], .value = pool_keep(listing->states.pool, value)};
        }
    }
    return (Observations){items, count};
}

/* The results that a call has seen: its outputs, and then the variables. */
typedef struct {
    Rows *rows;
    size_t outputs;
    GArray *places; /* of size_t */
    Value *row;
} Projection;

static bool project(void *context, const Value *outputs, State after)
{
    const Projection *projection = context;
    for (guint i = 0; i < projection->places->len; i++) {
        size_t place = g_array_index(projection->places, size_t, i);
        projection->row[i] = place < projection->outputs
                                 ? outputs[place]
                                 : after.values[place - projection->outputs];
    }
    rows_add(projection->rows, projection->row);
    return projection->rows->count <= MOST_ALTERNATIVES;
}

Alternatives tracker_alternatives(Tracker *tracker, Call call)
{
    const Machine *machine = tracker->ground.machine;
    Terms outputs = machine->operations[call.operation]->outputs;
    Terms after = tracker->listing.after;
    size_t width = outputs.count + after.count;
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_autofree Value *unseen = g_new(Value, width + 1);
    for (size_t i = 0; i < width; i++) {
        unseen[i] = UNKNOWN;
        if (!value_is_stuck(i < outputs.count ? call.outputs[i] : call.state[i - outputs.count])) {
            g_array_append_val(places, i);
        }
    }
    Rows *rows = &tracker->alternatives;
    rows_clear(rows);
    rows->width = places->len;
    g_autofree Value *row = g_new(Value, width + 1);
    call.outputs = call.state = unseen;
    Survey survey = listing_survey(
        &tracker->listing, call, (Taker){project, &(Projection){rows, outputs.count, places, row}});
    Alternatives alternatives = {.count = MIN(rows->count, MOST_ALTERNATIVES),
                                 .is_whole = !survey.cut.term && !tracker->description};
    for (size_t i = 0; i < alternatives.count; i++) {
        Observation *items = observations_new(tracker, rows->width);
        for (guint j = 0; j < places->len; j++) {
            size_t place = g_array_index(places, size_t, j);
            items[j].term =
                place < outputs.count ? outputs.items[place] : after.items[place - outputs.count];
            items[j].value = rows_at(rows, i)[j];
        }
        alternatives.items[i] = (Observations){items, rows->width};
    }
    return alternatives;
}
