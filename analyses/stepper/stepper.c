/* Puts states into the slots, and runs programs and terms on them. */
#include "analyses/stepper/private.h"
#include "evaluator/memo.h"

#include <string.h>

/* For all the guards together. One that this leaves undecided is run again on its own. */
enum { GUARDS_FUEL = 1000000 };

static Routine *routine_for(Stepper *stepper, const Term *term, bool is_in_order)
{
    GHashTable *routines = is_in_order ? stepper->routines_in_order : stepper->routines;
    Routine *routine = g_hash_table_lookup(routines, term);
    if (!routine) {
        routine = is_in_order ? evaluator_compile_in_order(stepper->evaluator, term)
                              : evaluator_compile(stepper->evaluator, term);
        g_hash_table_insert(routines, (void *)term, routine);
    }
    return routine;
}

Code stepper_compile(Stepper *stepper, const Term *term)
{
    return (Code){term, routine_for(stepper, term, stepper->is_in_order)};
}

Slots stepper_slots(Stepper *stepper, Terms variables)
{
    size_t *slots = kernel_allocate(stepper->kernel, variables.count, sizeof *slots);
    for (size_t i = 0; i < variables.count; i++) {
        slots[i] = evaluator_ensure_input(stepper->evaluator, variables.items[i]);
    }
    return (Slots){slots, variables.count};
}

Query *stepper_query(Stepper *stepper, Terms unknowns, Terms formulas)
{
    Query *query = query_new(stepper->evaluator, unknowns, formulas, stepper->choices);
    if (stepper->is_in_order) {
        query_keep_order(query);
    }
    g_ptr_array_add(stepper->queries, query);
    return query;
}

const Program *stepper_program(Stepper *stepper, size_t index, Terms open)
{
    Program *program = stepper->programs[index];
    for (; !terms_identical(program->open, open); program = program->other) {
        if (!program->other) {
            program->other = program_compile(stepper, program->operation, index, open);
        }
    }
    return program;
}

static void join_guards(Stepper *stepper)
{
    size_t count = stepper->program_count;
    g_autofree const Term **guards = g_new(const Term *, count + 1);
    for (size_t i = 0; i < count; i++) {
        const Program *program = stepper->programs[i];
        bool initialises = program->operation->initialises;
        guards[i] = program->start->kind == STEP_GUARD && !initialises
                        ? program->start->condition.term
                        : term_truth(stepper->kernel, !initialises);
    }
    stepper->guards =
        evaluator_compile_row(stepper->evaluator, (Terms){guards, count}, stepper->is_in_order);
    stepper->truths = kernel_allocate(stepper->kernel, count, sizeof(Value));
}

Stepper *stepper_new(Kernel *kernel, const StepperSetup *setup, Listener listener)
{
    Stepper *stepper = g_new(Stepper, 1);
    *stepper = (Stepper){
        .kernel = kernel,
        .variables = terms_copy(kernel, setup->variables),
        .choices = {setup->bounded, setup->least, setup->greatest,
                    setup->choice_limit ? setup->choice_limit : DEFAULT_CHOICE_LIMIT},
        .valuation = SIZE_MAX,
        .programs = kernel_allocate(kernel, setup->operation_count, sizeof(Program *)),
        .written = kernel_allocate(kernel, setup->operation_count, sizeof(Slots)),
        .program_count = setup->operation_count,
        .watched = kernel_allocate(kernel, setup->watched.count, sizeof(Code)),
        .routines = g_hash_table_new(NULL, NULL),
        .routines_in_order = g_hash_table_new(NULL, NULL),
        .queries = g_ptr_array_new_with_free_func((GDestroyNotify)query_free),
        .loops = g_ptr_array_new_with_free_func((GDestroyNotify)loop_free),
        .given = pool_new(),
        .enabled = pool_new(),
        .results = pool_new(),
    };
    valuations_solve(stepper, setup, listener);
    stepper->is_in_order = setup->is_in_order;
    evaluator_remember(stepper->evaluator);
    for (size_t i = 0; i < setup->operation_count; i++) {
        const Operation *operation = setup->operations[i];
        stepper->programs[i] = program_compile(stepper, operation, i, operation->inputs);
        stepper->written[i] = stepper->programs[i]->written;
    }
    join_guards(stepper);
    for (size_t i = 0; i < setup->watched.count; i++) {
        stepper->watched[i] = stepper_compile(stepper, setup->watched.items[i]);
    }
    return stepper;
}

void stepper_free(Stepper *stepper)
{
    g_ptr_array_unref(stepper->queries);
    g_ptr_array_unref(stepper->loops);
    g_hash_table_unref(stepper->routines);
    g_hash_table_unref(stepper->routines_in_order);
    g_free(stepper->trail.items);
    pool_free(stepper->given);
    pool_free(stepper->enabled);
    pool_free(stepper->results);
    valuations_clear(&stepper->valuations);
    evaluator_free(stepper->evaluator);
    g_free(stepper);
}

Terms stepper_presumed(const Stepper *stepper)
{
    return stepper->valuations.presumed;
}

Terms stepper_constants(const Stepper *stepper)
{
    return stepper->valuations.constants;
}

Types stepper_sets(const Stepper *stepper)
{
    return stepper->valuations.sets;
}

uint32_t stepper_set_size(const Stepper *stepper, size_t index)
{
    return (uint32_t)mpz_get_ui(mpq_numref(stepper->valuations.sizes.items[index]->number));
}

void stepper_make_room(Stepper *stepper, const Type *set, uint32_t count)
{
    evaluator_set_least_size(stepper->evaluator, set, count);
    evaluator_forget(stepper->evaluator);
}

size_t stepper_valuation_count(const Stepper *stepper)
{
    return stepper->valuations.count;
}

Evaluator *stepper_evaluator(const Stepper *stepper)
{
    return stepper->evaluator;
}

static void load(Stepper *stepper, State state)
{
    Value *slots = evaluator_inputs(stepper->evaluator);
    if (state.valuation != stepper->valuation) {
        const Valuations *valuations = &stepper->valuations;
        size_t count = valuations->slots.count;
        for (size_t i = 0; i < count; i++) {
            slots[valuations->slots.items[i]] =
                g_array_index(valuations->values, Value, state.valuation * count + i);
        }
        stepper->valuation = state.valuation;
        evaluator_forget(stepper->evaluator);
    }
    size_t count = stepper->variables.count;
    if (state.values && count > 0) {
        memcpy(slots, state.values, count * sizeof(Value));
    }
    for (size_t i = 0; !state.values && i < count; i++) {
        slots[i] = UNSET;
    }
}

void stepper_enter(Stepper *stepper, State state)
{
    load(stepper, state);
}

Routine *stepper_routine(Stepper *stepper, const Term *term)
{
    return stepper_compile(stepper, term).routine;
}

/* Steps. */

const Slots *stepper_written(const Stepper *stepper)
{
    return stepper->written;
}

static bool run_program(Stepper *stepper, const Program *program, Listener listener)
{
    stepper->is_running = true;
    bool goes_on = program_run(&(Run){stepper, program, listener, .may_repeat = false}, false);
    stepper->is_running = false;
    return goes_on;
}

static bool end_call(Stepper *stepper, bool goes_on)
{
    pool_clear(stepper->results);
    return goes_on;
}

bool stepper_successors(Stepper *stepper, State before, Listener listener)
{
    load(stepper, before);
    size_t mark = evaluator_mark(stepper->evaluator);
    evaluator_set_fuel(stepper->evaluator, GUARDS_FUEL);
    evaluator_run_row(stepper->evaluator, stepper->guards, stepper->truths);
    evaluator_release(stepper->evaluator, mark);
    Run run = {stepper, .listener = listener};
    bool goes_on = true;
    stepper->is_running = true;
    for (size_t i = 0; goes_on && i < stepper->program_count; i++) {
        Truth truth = truth_of(stepper->truths[i]);
        if (truth != TRUTH_FALSE && !stepper->programs[i]->operation->initialises) {
            run.program = stepper->programs[i];
            goes_on = program_run(&run, truth == TRUTH_TRUE);
        }
    }
    stepper->is_running = false;
    return end_call(stepper, goes_on);
}

bool stepper_step(Stepper *stepper, State before, size_t operation, const Value *inputs,
                  Listener listener)
{
    const Program *program = stepper->programs[operation];
    Slots slots = program->inputs;
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    for (size_t i = 0; i < slots.count; i++) {
        if (inputs && !value_is_stuck(inputs[i])) {
            evaluator_set_input(stepper->evaluator, slots.items[i], inputs[i]);
        } else {
            g_ptr_array_add(open, (void *)program->operation->inputs.items[i]);
        }
    }
    program = stepper_program(stepper, operation, terms_view(open));
    load(stepper,
         (State){before.valuation, program->operation->initialises ? NULL : before.values});
    bool goes_on = run_program(stepper, program, listener);
    for (size_t i = 0; i < slots.count; i++) {
        evaluator_set_input(stepper->evaluator, slots.items[i], UNKNOWN);
    }
    return end_call(stepper, goes_on);
}

/* Terms. */

/* The value is in `results`. A program that is running finds its slots and fuel as they were. */
static Value evaluate(Stepper *stepper, State state, Code code)
{
    Evaluator *evaluator = stepper->evaluator;
    size_t saved = stepper->trail.count;
    if (stepper->is_running) {
        trail_save(&stepper->trail, evaluator_inputs(evaluator), stepper->state);
    }
    size_t mark = evaluator_mark(evaluator);
    int64_t fuel = evaluator_fuel(evaluator);
    evaluator_set_fuel(evaluator, STEPPER_FUEL);
    load(stepper, state);
    Value value = evaluator_run(evaluator, code.routine);
    if (value.word == UNSPECIFIED.word && stepper->is_in_order) {
        /* That a formula is false whatever is undefined says more, and the kernel can confirm it.
         */
        Value anyhow = evaluator_run(evaluator, routine_for(stepper, code.term, false));
        value = anyhow.word == value_truth(TRUTH_FALSE).word ? anyhow : value;
    }
    if (value_is_object(value)) {
        Value listed = set_list(evaluator, value);
        value = pool_keep(stepper->results, value_is_stuck(listed) ? value : listed);
    }
    evaluator_set_fuel(evaluator, fuel);
    evaluator_release(evaluator, mark);
    trail_undo(&stepper->trail, evaluator_inputs(evaluator), saved);
    return value;
}

Truth stepper_watched(Stepper *stepper, State state, size_t index)
{
    return truth_of(evaluate(stepper, state, stepper->watched[index]));
}

Value stepper_evaluate(Stepper *stepper, State state, const Term *term)
{
    return evaluate(stepper, state, stepper_compile(stepper, term));
}
