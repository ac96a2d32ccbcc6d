/* Runs the steps of a program. A choice runs all that follows it once for each alternative. */
#include "analyses/stepper/private.h"

#include "evaluator/memo.h"

#include <string.h>

/* Charged for each round of a loop, so that the fuel ends one that runs too long. */
enum { FUEL_A_ROUND = 40 };

static bool run_from(Run *run, const ProgramStep *step);

/* Runs from `step`, and then puts the slots and the heap back as they were. */
static inline bool attempt(Run *run, const ProgramStep *step)
{
    Stepper *stepper = run->stepper;
    size_t mark = evaluator_mark(stepper->evaluator);
    size_t saved = stepper->trail.count;
    bool may_repeat = run->may_repeat;
    bool goes_on = run_from(run, step);
    run->may_repeat = may_repeat;
    trail_undo(&stepper->trail, evaluator_inputs(stepper->evaluator), saved);
    evaluator_release(stepper->evaluator, mark);
    return goes_on;
}

/* To be called before `slots` are set. */
static inline void save(Stepper *stepper, Slots slots)
{
    trail_save(&stepper->trail, evaluator_inputs(stepper->evaluator), slots);
}

static bool report_stuck(Run *run, const ProgramStep *step, const Term *term, Value value)
{
    return run_report_stuck(run, step->place, term, value.word == UNSPECIFIED.word);
}

/* For a formula that should have been true. */
static bool report_untrue(Run *run, const ProgramStep *step, IncidentKind fault,
                          const Term *formula, Value truth)
{
    return truth_of(truth) == TRUTH_FALSE ? run_report(run, fault, step->place, formula)
                                          : report_stuck(run, step, formula, truth);
}

/* Solving. */

typedef struct {
    Run *run;
    const ProgramStep *step;
} Resumption;

static bool resume(void *context, Solution solution)
{
    const Resumption *resumption = context;
    Run *run = resumption->run;
    const ProgramStep *step = resumption->step;
    if (solution.doubt) {
        return run_report_stuck(run, step->place, solution.doubt, solution.is_unspecified);
    }
    bool may_repeat = run->may_repeat;
    run->may_repeat |= solution.may_repeat || step->hides_choice;
    bool goes_on = attempt(run, step->next);
    run->may_repeat = may_repeat;
    return goes_on;
}

static bool fall_short(void *context, Shortfall shortfall, const Term *term)
{
    const Resumption *resumption = context;
    return run_report_shortfall(resumption->run, resumption->step->place, shortfall, term);
}

/* Loops. Each round is run from all the states that the one before has left, so a choice in the
 * body neither deepens the stack nor multiplies the work. */

static void schedule_round(Evaluator *evaluator, const Loop *loop)
{
    Rounds *rounds = loop->coming;
    guint start = rounds->values->len;
    g_array_set_size(rounds->values, start + (guint)loop->frame.count + 1);
    Value *row = &g_array_index(rounds->values, Value, start);
    for (size_t i = 0; i < loop->frame.count; i++) {
        row[i] = pool_keep(rounds->pool, evaluator_input(evaluator, loop->frame.items[i]));
    }
    bool is_new = pool_row_is_new(rounds->pool, row, loop->frame.count, true);
    rounds->count += is_new;
    g_array_set_size(rounds->values, start + (is_new ? (guint)loop->frame.count : 0));
}

static bool end_round(Run *run, const ProgramStep *step)
{
    Evaluator *evaluator = run->stepper->evaluator;
    const Loop *loop = step->loop;
    if (loop->variant.term) {
        Value measure = evaluator_run(evaluator, loop->variant.routine);
        if (value_is_stuck(measure)) {
            return report_stuck(run, step, loop->variant.term, measure);
        }
        if (value_compare(measure, loop->measure) >= 0) {
            return run_report(run, INCIDENT_LOOP_VARIANT, step->place, loop->variant.term);
        }
    }
    schedule_round(evaluator, loop);
    return true;
}

static bool start_round(Run *run, const ProgramStep *step)
{
    Evaluator *evaluator = run->stepper->evaluator;
    Loop *loop = step->loop;
    Value truth = evaluator_run(evaluator, loop->invariant.routine);
    if (truth_of(truth) != TRUTH_TRUE) {
        return report_untrue(run, step, INCIDENT_LOOP_INVARIANT, loop->invariant.term, truth);
    }
    truth = evaluator_run(evaluator, step->condition.routine);
    if (truth_of(truth) != TRUTH_TRUE) {
        return truth_of(truth) == TRUTH_FALSE
                   ? attempt(run, step->next)
                   : report_stuck(run, step, step->condition.term, truth);
    }
    if (loop->variant.term) {
        loop->measure = evaluator_run(evaluator, loop->variant.routine);
        if (value_is_stuck(loop->measure)) {
            return report_stuck(run, step, loop->variant.term, loop->measure);
        }
        if (value_compare(loop->measure, value_small(0)) < 0) {
            return run_report(run, INCIDENT_LOOP_VARIANT, step->place, loop->variant.term);
        }
    }
    return attempt(run, loop->body);
}

static void begin_rounds(Loop *loop, Rounds *rounds)
{
    pool_clear(rounds->pool);
    g_array_set_size(rounds->values, 0);
    rounds->count = 0;
    loop->coming = rounds;
}

static bool run_loop(Run *run, const ProgramStep *step)
{
    Evaluator *evaluator = run->stepper->evaluator;
    Loop *loop = step->loop;
    size_t mark = evaluator_mark(evaluator);
    run->may_repeat = true;
    save(run->stepper, loop->frame);
    begin_rounds(loop, loop->rounds);
    schedule_round(evaluator, loop);
    while (loop->coming->count > 0) {
        const Rounds *now = loop->coming;
        begin_rounds(loop, &loop->rounds[now == loop->rounds]);
        for (size_t row = 0; row < now->count; row++) {
            evaluator_set_fuel(evaluator, evaluator_fuel(evaluator) - FUEL_A_ROUND);
            if (evaluator_fuel(evaluator) <= 0) {
                return run_report(run, INCIDENT_UNDECIDED, step->place, step->condition.term);
            }
            for (size_t i = 0; i < loop->frame.count; i++) {
                Value value = g_array_index(now->values, Value, row * loop->frame.count + i);
                evaluator_set_input(evaluator, loop->frame.items[i], value);
            }
            if (!start_round(run, step)) {
                return false;
            }
            evaluator_release(evaluator, mark);
        }
    }
    return true;
}

/* Transitions. */

/* Lists the values of `slots`, and gives the place of one that is stuck, or else their count. */
static inline size_t collect(Evaluator *evaluator, Slots slots, Value *row)
{
    for (size_t i = 0; i < slots.count; i++) {
        Value value = evaluator_input(evaluator, slots.items[i]);
        row[i] = value = value_is_described(value) ? set_list(evaluator, value) : value;
        if (value_is_stuck(value)) {
            return i;
        }
    }
    return slots.count;
}

/* For the variable at that place in the row, which has no listed value. */
static bool report_lacking(Run *run, const ProgramStep *step, size_t place)
{
    const Program *program = run->program;
    const Operation *operation = program->operation;
    const Terms parts[] = {operation->inputs, operation->outputs, run->stepper->variables};
    Value value = evaluator_input(run->stepper->evaluator, program->collected.items[place]);
    const Terms *part = parts;
    for (; part < parts + 2 && place >= part->count; part++) {
        place -= part->count;
    }
    bool is_unset = operation->body && value.word == UNSET.word;
    return run_report(run, is_unset ? INCIDENT_UNSET : INCIDENT_UNDECIDED, step->place,
                      part->items[place]);
}

/* Whether the transition in the row is yet to be given. What is not written cannot tell. */
static bool is_new(Stepper *stepper, const Program *program)
{
    size_t count = program->inputs.count + program->outputs.count;
    const Value *after = program->row + count;
    memcpy(program->key, program->row, count * sizeof(Value));
    for (size_t i = 0; i < program->written.count; i++) {
        program->key[count++] = after[program->written.items[i]];
    }
    stepper->has_given = true;
    return pool_row_is_new(stepper->given, program->key, count, true);
}

/* The state in the slots is the after-state, but for `last`, an assignment that has its results. */
static inline bool finish(Run *run, const ProgramStep *step, const ProgramStep *last)
{
    Stepper *stepper = run->stepper;
    Evaluator *evaluator = stepper->evaluator;
    const Program *program = run->program;
    size_t listed = collect(evaluator, program->collected, program->row);
    if (listed < program->collected.count) {
        return report_lacking(run, step, listed);
    }
    size_t parameters = program->inputs.count + program->outputs.count;
    if (listed == parameters && stepper->variables.count > 0) {
        memcpy(program->row + parameters, evaluator_inputs(evaluator),
               stepper->variables.count * sizeof(Value));
    }
    for (size_t i = 0; last && i < last->slots.count; i++) {
        program->row[parameters + last->slots.items[i]] = last->results[i];
    }
    run->has_stepped = true;
    if (program->guard && program->open.count > 0) {
        pool_row_is_new(stepper->enabled, program->row, program->inputs.count, true);
    }
    if (run->may_repeat && !is_new(stepper, program)) {
        return true;
    }
    Transition transition = {program->index, program->row, program->row + program->inputs.count,
                             (State){stepper->valuation, program->row + parameters}};
    evaluator_set_fuel(evaluator, STEPPER_FUEL);
    return run->listener.transition(run->listener.context, &transition);
}

/* Steps. */

/* Gives the place of a result that is stuck, or else their count. */
static inline size_t compute_results(Evaluator *evaluator, const ProgramStep *step)
{
    size_t count = step->slots.count;
    Value *results = step->results;
    evaluator_run_row(evaluator, step->row, results);
    for (size_t i = 0; i < count; i++) {
        if (value_is_described(results[i])) {
            results[i] = set_list(evaluator, results[i]);
        }
        if (value_is_stuck(results[i])) {
            return i;
        }
    }
    return count;
}

static void assign(Stepper *stepper, const ProgramStep *step)
{
    save(stepper, step->slots);
    for (size_t i = 0; i < step->slots.count; i++) {
        evaluator_set_input(stepper->evaluator, step->slots.items[i], step->results[i]);
    }
}

static void move_values(Stepper *stepper, const ProgramStep *step)
{
    Value *slots = evaluator_inputs(stepper->evaluator);
    save(stepper, step->slots);
    if (step->kind == STEP_SWAP) {
        save(stepper, step->others);
    }
    for (size_t i = 0; i < step->slots.count; i++) {
        Value *slot = &slots[step->slots.items[i]];
        Value old = *slot;
        *slot = step->kind == STEP_UNSET ? UNSET : slots[step->others.items[i]];
        if (step->kind == STEP_SWAP) {
            slots[step->others.items[i]] = old;
        }
    }
}

/* For a step whose condition is neither true nor that of an IF. */
static bool end_at(Run *run, const ProgramStep *step, Value truth)
{
    return (step->kind == STEP_GUARD && truth_of(truth) == TRUTH_FALSE) ||
           report_untrue(run, step, INCIDENT_REQUIREMENT, step->condition.term, truth);
}

static bool run_from(Run *run, const ProgramStep *step)
{
    Evaluator *evaluator = run->stepper->evaluator;
    for (;;) {
        const ProgramStep *next = step->next;
        switch (step->kind) {
        case STEP_ASSIGN:
        case STEP_CONCLUDE: {
            size_t place = compute_results(evaluator, step);
            if (place < step->slots.count) {
                return report_stuck(run, step, step->values.items[place], step->results[place]);
            }
            if (step->kind == STEP_CONCLUDE) {
                return finish(run, next, step);
            }
            assign(run->stepper, step);
            break;
        }
        case STEP_COPY:
        case STEP_SWAP:
        case STEP_UNSET:
            move_values(run->stepper, step);
            break;
        case STEP_GUARD:
        case STEP_REQUIRE:
        case STEP_IF: {
            Value truth = evaluator_run(evaluator, step->condition.routine);
            if (step->kind == STEP_IF && truth_of(truth) == TRUTH_FALSE) {
                next = step->otherwise;
            } else if (truth_of(truth) != TRUTH_TRUE) {
                return end_at(run, step, truth);
            }
            break;
        }
        case STEP_CHOICE:
            if (evaluator_fuel(evaluator) <= 0) {
                return run_report(run, INCIDENT_UNDECIDED, step->place,
                                  run->program->operation->precondition);
            }
            evaluator_set_fuel(evaluator, evaluator_fuel(evaluator) - FUEL_A_ROUND);
            run->may_repeat = true;
            if (!attempt(run, step->next)) {
                return false;
            }
            next = step->otherwise;
            break;
        case STEP_ASIDE:
            if (!attempt(run, step->otherwise)) {
                return false;
            }
            break;
        case STEP_DROP:
            return true;
        case STEP_SOLVE:
            save(run->stepper, step->slots);
            return query_run(step->query,
                             (Recipient){resume, fall_short, &(Resumption){run, step}});
        case STEP_LOOP:
            return run_loop(run, step);
        case STEP_REPEAT:
            return end_round(run, step);
        case STEP_FINISH:
            return finish(run, step, NULL);
        }
        step = next;
    }
}

/* Solved effects. */

static bool note_solution(void *context, Solution solution)
{
    (void)solution;
    *(bool *)context = true;
    return false;
}

static bool note_shortfall(void *context, Shortfall shortfall, const Term *term)
{
    (void)shortfall;
    (void)term;
    return note_solution(context, (Solution){0});
}

/* The guard holds for the inputs in the slots. */
static bool demand_after_state(void *context, Solution solution)
{
    const Resumption *resumption = context;
    Run *run = resumption->run;
    Stepper *stepper = run->stepper;
    const Program *program = run->program;
    Place place = resumption->step->place;
    bool is_listed =
        collect(stepper->evaluator, program->inputs, program->row) == program->inputs.count;
    if (is_listed &&
        !pool_row_is_new(stepper->enabled, program->row, program->inputs.count, false)) {
        return true;
    }
    if (solution.doubt) {
        return run_report_stuck(run, place, solution.doubt, solution.is_unspecified);
    }
    /* The search for all inputs at once may have been cut, or confined them more. */
    bool is_possible = false;
    query_run(stepper_program(stepper, program->index, (Terms){0})->start->query,
              (Recipient){note_solution, note_shortfall, &is_possible});
    return is_possible ||
           run_report(run, INCIDENT_NO_AFTER_STATE, place, program->operation->guard);
}

bool program_run(Run *run, bool is_enabled)
{
    Stepper *stepper = run->stepper;
    const Program *program = run->program;
    const ProgramStep *start = program->start;
    evaluator_set_fuel(stepper->evaluator, STEPPER_FUEL);
    if (start->kind == STEP_GUARD) {
        Value truth = is_enabled ? value_truth(TRUTH_TRUE)
                                 : evaluator_run(stepper->evaluator, start->condition.routine);
        if (truth_of(truth) != TRUTH_TRUE) {
            return end_at(run, start, truth);
        }
        start = start->next;
    }
    if (stepper->has_given) {
        pool_clear(stepper->given);
        stepper->has_given = false;
    }
    if (!program->guard) {
        return attempt(run, start);
    }
    pool_clear(stepper->enabled);
    run->has_stepped = false;
    if (!attempt(run, start)) {
        return false;
    }
    /* With no inputs to choose, one step shows that the guard has an after-state. */
    return (run->has_stepped && program->open.count == 0) ||
           query_run(program->guard,
                     (Recipient){demand_after_state, fall_short, &(Resumption){run, start}});
}
