/* What a test can rely on: follows the calls of a trace without looking at their results. */
#include "analyses/tracking/private.h"
#include "evaluator/set.h"

/* A suite asks about hundreds of runs, so a wide choice goes to the prover sooner than in a log. */
enum { SPARE_TRANSITIONS = 1 << 16 };

enum { FUEL_FOR_A_VALUE = 10000000, MOST_LISTED_ELEMENTS = 16 };

static const Term *size_assumption(Kernel *kernel, const Type *set, const Term *size)
{
    const Term *carrier = term_carrier(kernel, set);
    uint32_t count = (uint32_t)mpz_get_ui(mpq_numref(size->number));
    if (count > MOST_LISTED_ELEMENTS) {
        return term_equation(kernel, term_unary(kernel, TERM_SIZE, carrier), size);
    }
    const Term *elements[MOST_LISTED_ELEMENTS];
    for (uint32_t i = 0; i < count; i++) {
        elements[i] = value_term(kernel, value_small(i + 1), set);
    }
    const Term *all = term_make(kernel, TERM_DISPLAY, carrier->type, (Terms){elements, count});
    return count > 0 ? term_equation(kernel, carrier, all) : term_truth(kernel, true);
}

static Terms assumptions_of(Kernel *kernel, Fixings fixings, bool keeps_constants)
{
    const Term **formulas =
        kernel_allocate(kernel, fixings.types.count + fixings.constants.count, sizeof *formulas);
    size_t count = 0;
    for (; count < fixings.types.count; count++) {
        formulas[count] =
            size_assumption(kernel, fixings.types.items[count], fixings.sizes.items[count]);
    }
    for (size_t i = 0; keeps_constants && i < fixings.constants.count; i++) {
        formulas[count++] =
            term_equation(kernel, fixings.constants.items[i], fixings.values.items[i]);
    }
    return (Terms){formulas, count};
}

/* The outputs that the trace has, and for each whether another has been seen. */
typedef struct {
    const Value *expected;
    Choice *choices;
    size_t count;
} Comparison;

static bool compare(void *context, const Value *outputs, State after)
{
    (void)after;
    const Comparison *comparison = context;
    for (size_t i = 0; i < comparison->count; i++) {
        if (value_compare(outputs[i], comparison->expected[i]) != 0) {
            comparison->choices[i] = CHOICE_OPEN;
        }
    }
    return true;
}

/* For a call whose survey leaves some states or results out. */
static Admission foresee_by_proof(Tracker *tracker, Call call, Comparison comparison)
{
    const Operation *operation = tracker->ground.machine->operations[call.operation];
    Description *description = tracker->description
                                   ? tracker->description
                                   : description_new(&tracker->ground, &tracker->listing);
    Prospect refusal = action_has(operation->body, ACTION_REQUIRE)
                           ? PROSPECT_UNKNOWN
                           : description_refuses(description, call, true);
    for (size_t i = 0; refusal == PROSPECT_IMPOSSIBLE && i < comparison.count; i++) {
        Prospect other = comparison.choices[i] == CHOICE_OPEN
                             ? PROSPECT_POSSIBLE
                             : description_varies(description, call, i, comparison.expected[i]);
        comparison.choices[i] = other == PROSPECT_POSSIBLE     ? CHOICE_OPEN
                                : other == PROSPECT_IMPOSSIBLE ? CHOICE_FORCED
                                                               : CHOICE_UNSETTLED;
    }
    if (description != tracker->description) {
        description_free(description);
    }
    return refusal == PROSPECT_IMPOSSIBLE ? ADMISSION_CERTAIN
           : refusal == PROSPECT_POSSIBLE ? ADMISSION_PARTIAL
                                          : ADMISSION_UNSETTLED;
}

static Admission foresee_call(Tracker *tracker, Call call, Comparison comparison)
{
    Survey survey = listing_survey(&tracker->listing, call, (Taker){compare, &comparison});
    if (survey.is_outside || survey.fault.term || (survey.is_blocked && !survey.cut.term)) {
        return ADMISSION_PARTIAL;
    }
    if (tracker->description || survey.cut.term || survey.is_unsure) {
        return foresee_by_proof(tracker, call, comparison);
    }
    for (size_t i = 0; i < comparison.count; i++) {
        comparison.choices[i] = comparison.choices[i] == CHOICE_OPEN ? CHOICE_OPEN : CHOICE_FORCED;
    }
    return ADMISSION_CERTAIN;
}

/* Gives false if a term has no listed value. */
static bool evaluate_all(Evaluator *evaluator, Terms terms, Value *values)
{
    bool is_listed = true;
    for (size_t i = 0; is_listed && i < terms.count; i++) {
        evaluator_set_fuel(evaluator, FUEL_FOR_A_VALUE);
        values[i] = set_list(
            evaluator, evaluator_run(evaluator, evaluator_compile(evaluator, terms.items[i])));
        is_listed = !value_is_stuck(values[i]);
    }
    return is_listed;
}

static Admission foresee_step(Tracker *tracker, Evaluator *evaluator, TraceStep step,
                              Choice *choices)
{
    const Machine *machine = tracker->ground.machine;
    const Operation *initialisation = machine->operations[0];
    size_t most = step.outputs.count + machine->state.variables.count +
                  initialisation->inputs.count + initialisation->outputs.count;
    g_autofree Value *state = g_new(Value, step.state.count + 1);
    g_autofree Value *inputs = g_new(Value, step.inputs.count + 1);
    g_autofree Value *outputs = g_new(Value, step.outputs.count + 1);
    g_autofree Value *unseen = g_new(Value, most + 1);
    for (size_t i = 0; i < most; i++) {
        unseen[i] = UNKNOWN;
    }
    Call call = step.operation ? (Call){machine_find(machine, step.operation->name), inputs, unseen,
                                        .state = unseen}
                               : (Call){0, unseen, unseen, state, .is_placed = true};
    if (call.operation == machine->operation_count ||
        (call.is_placed && !evaluate_all(evaluator, step.state, state)) ||
        !evaluate_all(evaluator, step.inputs, inputs) ||
        !evaluate_all(evaluator, step.outputs, outputs)) {
        return ADMISSION_UNSETTLED;
    }
    Admission admission =
        call.operation == 0
            ? ADMISSION_CERTAIN
            : foresee_call(tracker, call, (Comparison){outputs, choices, step.outputs.count});
    bool is_lost = admission == ADMISSION_CERTAIN && tracker_follow(tracker, call).is_over;
    return is_lost ? ADMISSION_UNSETTLED : admission;
}

const Foresight *trace_foresee(const Prover *prover, Trace trace, bool keeps_constants)
{
    Kernel *kernel = prover->kernel;
    Foresight *foresights = kernel_allocate(kernel, trace.count, sizeof *foresights);
    Choice **choices = kernel_allocate(kernel, trace.count, sizeof *choices);
    for (size_t i = 0; i < trace.count; i++) {
        choices[i] = kernel_allocate(kernel, trace.steps[i].outputs.count, sizeof **choices);
        for (size_t j = 0; j < trace.steps[i].outputs.count; j++) {
            choices[i][j] = CHOICE_UNSETTLED;
        }
        foresights[i] = (Foresight){ADMISSION_UNSETTLED, choices[i]};
    }
    Prover own = *prover;
    own.kernel = kernel_child(kernel, SIZE_MAX);
    Tracker *tracker = tracker_new(&own, trace.machine,
                                   assumptions_of(own.kernel, trace.fixings, keeps_constants), 0);
    tracker->listing.spare_transitions = SPARE_TRANSITIONS;
    tracker->ground.deadline = prover->budget->deadline;
    Evaluator *evaluator = evaluator_new(tracker->listing.store, (Terms){0});
    for (size_t i = 0; i < tracker->ground.set_count; i++) {
        evaluator_set_size(evaluator, tracker->ground.sets[i].type, tracker->ground.sets[i].size);
    }
    bool goes_on = true;
    for (size_t i = 0; goes_on && i < trace.count && !budget_is_overdue(prover->budget); i++) {
        foresights[i].admission = foresee_step(tracker, evaluator, trace.steps[i], choices[i]);
        goes_on = foresights[i].admission == ADMISSION_CERTAIN;
    }
    evaluator_free(evaluator);
    tracker_free(tracker);
    kernel_free(own.kernel);
    return foresights;
}
