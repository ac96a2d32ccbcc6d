/* Compiles an operation into steps, from the last to the first. */
#include "analyses/stepper/private.h"
#include "evaluator/memo.h"
#include "machine/variables.h"

typedef struct {
    Stepper *stepper;
    Kernel *kernel;
    Terms scope; /* the variables that can have values here */
    Terms frame; /* those that the steps so far set */
    Values spellings;
    bool initialises;
    bool is_vetted; /* the faults of what is being compiled are found aside */
} Builder;

static const ProgramStep *compile(Builder *builder, const Action *action, const ProgramStep *next);

static ProgramStep *keep(Builder *builder, ProgramStep step)
{
    return kernel_copy(builder->kernel, &step, 1, sizeof step);
}

static Slots written(Builder *builder, Terms variables)
{
    builder->frame = variables_union(builder->kernel, builder->frame, variables);
    return stepper_slots(builder->stepper, variables);
}

static const ProgramStep *assignment(Builder *builder, Place place, Terms variables, Terms values,
                                     const ProgramStep *next)
{
    if (variables.count == 0) {
        return next;
    }
    Kernel *kernel = builder->kernel;
    values = terms_copy(kernel, values);
    Stepper *stepper = builder->stepper;
    ProgramStep step = {STEP_ASSIGN, place, next, .slots = written(builder, variables),
                        .values = values};
    step.row = evaluator_compile_row(stepper->evaluator, values, false);
    step.results = kernel_allocate(kernel, values.count, sizeof(Value));
    if (next->kind == STEP_FINISH && !builder->initialises &&
        !variables_first_outside(variables, stepper->variables)) {
        step.kind = STEP_CONCLUDE;
    }
    return keep(builder, step);
}

static const ProgramStep *test(Builder *builder, StepKind kind, const Action *action,
                               const ProgramStep *next, const ProgramStep *otherwise)
{
    Code condition = stepper_compile(builder->stepper, action->condition);
    return keep(builder,
                (ProgramStep){kind, action->place, next, otherwise, .condition = condition});
}

/* Parallel parts. */

/* Sorts the parts into one assignment and the others. */
static void gather_parts(const Action *action, GPtrArray *variables, GPtrArray *values,
                         GPtrArray *others)
{
    if (action->kind == ACTION_PARALLEL) {
        for (size_t i = 0; i < action->count; i++) {
            gather_parts(action->parts[i], variables, values, others);
        }
    } else if (action->kind == ACTION_ASSIGN) {
        for (size_t i = 0; i < action->variables.count; i++) {
            g_ptr_array_add(variables, (void *)action->variables.items[i]);
            g_ptr_array_add(values, (void *)action->values.items[i]);
        }
    } else {
        g_ptr_array_add(others, (void *)action);
    }
}

/* Where one of the parts has no outcome those after it are not reached, but their faults still
 * count. Gives the place of the first that this can happen to. */
static guint first_hidden(const GPtrArray *parts)
{
    guint place = 0;
    while (place < parts->len && !action_has(parts->pdata[place], ACTION_ANY)) {
        place++;
    }
    return place + 1;
}

static const ProgramStep *compile_asides(Builder *builder, const GPtrArray *parts,
                                         const ProgramStep *next)
{
    guint first = first_hidden(parts);
    for (guint i = parts->len; !builder->is_vetted && i-- > first;) {
        if (action_may_fault(parts->pdata[i])) {
            const ProgramStep *alone =
                compile(builder, parts->pdata[i], keep(builder, (ProgramStep){.kind = STEP_DROP}));
            next = keep(builder, (ProgramStep){STEP_ASIDE, .next = next, .otherwise = alone});
        }
    }
    return next;
}

/* The parts run in turn. What one writes and a later one reads is set aside until the end. */
static const ProgramStep *compile_parallel(Builder *builder, const Action *action,
                                           const ProgramStep *next)
{
    Kernel *kernel = builder->kernel;
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    gather_parts(action, variables, values, parts);
    Action last = {ACTION_ASSIGN, action->place, .variables = terms_view(variables),
                   .values = terms_view(values)};
    g_ptr_array_add(parts, &last);

    g_autofree ProgramStep *swaps = g_new0(ProgramStep, parts->len);
    for (guint i = 0; i + 1 < parts->len; i++) {
        Terms frame = action_frame(kernel, parts->pdata[i]);
        g_autoptr(GPtrArray) shared = g_ptr_array_new();
        g_autoptr(GPtrArray) spares = g_ptr_array_new();
        for (size_t j = 0; j < frame.count; j++) {
            guint later = i + 1;
            while (later < parts->len && !action_reads(parts->pdata[later], frame.items[j])) {
                later++;
            }
            if (later < parts->len) {
                g_ptr_array_add(shared, (void *)frame.items[j]);
                g_ptr_array_add(spares, (void *)term_fresh(kernel, "spare", frame.items[j]->type));
            }
        }
        if (shared->len > 0) {
            swaps[i] = (ProgramStep){STEP_SWAP, .slots = written(builder, terms_view(shared)),
                                     .others = written(builder, terms_view(spares))};
            next = keep(builder, (ProgramStep){STEP_COPY, .next = next, .slots = swaps[i].slots,
                                               .others = swaps[i].others});
        }
    }
    bool is_vetted = builder->is_vetted;
    guint hidden = first_hidden(parts);
    for (guint i = parts->len; i-- > 0;) {
        builder->is_vetted = is_vetted || i >= hidden;
        ProgramStep swap = swaps[i];
        swap.next = next;
        next = compile(builder, parts->pdata[i], swap.slots.count ? keep(builder, swap) : next);
        if (swap.slots.count > 0) {
            next = keep(builder, (ProgramStep){STEP_COPY, .next = next, .slots = swap.others,
                                               .others = swap.slots});
        }
    }
    return compile_asides(builder, parts, next);
}

/* Choices. */

/* Whether a later guard may be all that keeps the values of some variable finite. */
static bool may_confine(const Term *formula, Terms variables)
{
    for (size_t i = 0; formula && i < variables.count; i++) {
        if (variables.items[i]->type->kind != TYPE_GIVEN &&
            term_occurs(variables.items[i], formula)) {
            return true;
        }
    }
    return false;
}

/* x :: S and x : (P) are an ANY and an assignment in one place, with a variable for each new value.
 */
static void note_new_values(Builder *builder, const Action *any)
{
    const Action *body = any->parts[0];
    if (body->kind != ACTION_ASSIGN || body->variables.count != any->variables.count ||
        body->place.line != any->place.line || body->place.column != any->place.column) {
        return;
    }
    for (size_t i = 0; i < any->variables.count; i++) {
        if (body->values.items[i] == any->variables.items[i]) {
            values_add(builder->kernel, &builder->spellings, any->variables.items[i],
                       body->variables.items[i]);
        }
    }
}

/* An ANY and those directly within it are solved as one. `shown` of its variables are inputs. */
static const ProgramStep *compile_any(Builder *builder, const Action *action, size_t shown,
                                      const ProgramStep *next)
{
    Kernel *kernel = builder->kernel;
    g_autoptr(GPtrArray) formulas = g_ptr_array_new();
    Terms unknowns = {0};
    Place place = action->place;
    for (; action->kind == ACTION_ANY; action = action->parts[0]) {
        unknowns = variables_union(kernel, unknowns, action->variables);
        note_new_values(builder, action);
        place = formulas->len == 0 ? action->place : place;
        if (action->condition->kind != TERM_TRUE) {
            g_ptr_array_add(formulas, (void *)action->condition);
        }
    }
    Terms scope = builder->scope;
    builder->scope = variables_union(kernel, scope, unknowns);
    Slots slots = written(builder, unknowns);
    next = compile(builder, action, next);
    builder->scope = scope;
    const Term *condition = term_join(kernel, TERM_AND, terms_view(formulas));
    if (unknowns.count == 0 && condition) {
        Action guard = {.place = place, .condition = condition};
        return formulas->len > 0 ? test(builder, STEP_GUARD, &guard, next, NULL) : next;
    }
    const Term *later = action_enabling(kernel, action);
    if (may_confine(later, unknowns)) {
        g_ptr_array_add(formulas, (void *)later);
    }
    Query *query = stepper_query(builder->stepper, unknowns, terms_view(formulas));
    return keep(builder, (ProgramStep){STEP_SOLVE, place, next, .slots = slots, .query = query,
                                       .hides_choice = unknowns.count > shown});
}

/* Loops. */

/* The conjuncts that speak of no abstraction's variables. */
static const Term *within_scope(const Builder *builder, const Term *formula)
{
    Kernel *kernel = builder->kernel;
    if (variables_cover(kernel, builder->scope, formula)) {
        return formula;
    }
    return formula->kind == TERM_AND
               ? term_binary(kernel, TERM_AND, within_scope(builder, formula->operands[0]),
                             within_scope(builder, formula->operands[1]))
               : term_truth(kernel, true);
}

static const ProgramStep *compile_loop(Builder *builder, const Action *action,
                                       const ProgramStep *next)
{
    Stepper *stepper = builder->stepper;
    Loop *loop = kernel_allocate(builder->kernel, 1, sizeof *loop);
    for (size_t i = 0; i < G_N_ELEMENTS(loop->rounds); i++) {
        loop->rounds[i] = (Rounds){pool_new(), g_array_new(FALSE, FALSE, sizeof(Value)), 0};
    }
    g_ptr_array_add(stepper->loops, loop);
    loop->invariant = stepper_compile(stepper, within_scope(builder, action->invariant));
    if (within_scope(builder, action->variant) == action->variant) {
        loop->variant = stepper_compile(stepper, action->variant);
    }
    loop->frame = written(builder, action_frame(builder->kernel, action));
    loop->body = compile(builder, action->parts[0],
                         keep(builder, (ProgramStep){STEP_REPEAT, action->place, .loop = loop}));
    Code condition = stepper_compile(stepper, action->condition);
    return keep(builder, (ProgramStep){STEP_LOOP, action->place, next, .condition = condition,
                                       .loop = loop});
}

void loop_free(Loop *loop)
{
    for (size_t i = 0; i < G_N_ELEMENTS(loop->rounds); i++) {
        pool_free(loop->rounds[i].pool);
        g_array_unref(loop->rounds[i].values);
    }
}

static const ProgramStep *compile_local(Builder *builder, const Action *action,
                                        const ProgramStep *next)
{
    Terms scope = builder->scope;
    builder->scope = variables_union(builder->kernel, scope, action->variables);
    Slots slots = written(builder, action->variables);
    next = compile(builder, action->parts[0], next);
    builder->scope = scope;
    return keep(builder, (ProgramStep){STEP_UNSET, action->place, next, .slots = slots});
}

static const ProgramStep *compile(Builder *builder, const Action *action, const ProgramStep *next)
{
    switch (action->kind) {
    case ACTION_ASSIGN:
        return assignment(builder, action->place, action->variables, action->values, next);
    case ACTION_SEQUENCE:
        for (size_t i = action->count; i-- > 0;) {
            next = compile(builder, action->parts[i], next);
        }
        return next;
    case ACTION_PARALLEL:
        return compile_parallel(builder, action, next);
    case ACTION_CHOICE: {
        const ProgramStep *rest = compile(builder, action->parts[action->count - 1], next);
        for (size_t i = action->count - 1; i-- > 0;) {
            const ProgramStep *first = compile(builder, action->parts[i], next);
            rest =
                keep(builder, (ProgramStep){STEP_CHOICE, action->place, first, .otherwise = rest});
        }
        return rest;
    }
    case ACTION_IF: {
        const ProgramStep *first = compile(builder, action->parts[0], next);
        return test(builder, STEP_IF, action, first, compile(builder, action->parts[1], next));
    }
    case ACTION_REQUIRE:
        return test(builder, STEP_REQUIRE, action, compile(builder, action->parts[0], next), NULL);
    case ACTION_ANY:
        return compile_any(builder, action, 0, next);
    case ACTION_LOCAL:
        return compile_local(builder, action, next);
    default:
        return compile_loop(builder, action, next);
    }
}

/* Operations. */

static Slots collected_slots(Stepper *stepper, const Operation *operation, Terms after)
{
    Terms parameters = terms_append(stepper->kernel, operation->inputs, operation->outputs);
    return stepper_slots(stepper, terms_append(stepper->kernel, parameters, after));
}

static const ProgramStep *compile_body(Builder *builder, Program *program,
                                       const ProgramStep *finish)
{
    const Operation *operation = program->operation;
    program->collected =
        collected_slots(builder->stepper, operation,
                        operation->initialises ? builder->stepper->variables : (Terms){0});
    Action call = {ACTION_ANY,
                   operation->place,
                   program->open,
                   .condition = operation->precondition,
                   .parts = &operation->body,
                   .count = 1};
    const ProgramStep *start = compile_any(builder, &call, program->open.count, finish);
    if (operation->outputs.count == 0) {
        return start;
    }
    return keep(builder, (ProgramStep){STEP_UNSET, operation->place, start,
                                       .slots = written(builder, operation->outputs)});
}

static const ProgramStep *compile_effect(Builder *builder, Program *program,
                                         const ProgramStep *finish)
{
    Stepper *stepper = builder->stepper;
    Kernel *kernel = builder->kernel;
    const Operation *operation = program->operation;
    Terms after = operation_after(kernel, operation, stepper->variables);
    Terms unknowns =
        variables_union(kernel, variables_union(kernel, program->open, after), operation->outputs);
    program->collected = collected_slots(stepper, operation, after);
    if (operation->guard) {
        program->guard = stepper_query(stepper, program->open, TERMS(operation->guard));
    }
    Query *query = stepper_query(stepper, unknowns, TERMS(operation->effect));
    return keep(builder, (ProgramStep){STEP_SOLVE, operation->place, finish, .query = query});
}

Program *program_compile(Stepper *stepper, const Operation *operation, size_t index, Terms open)
{
    Kernel *kernel = stepper->kernel;
    Terms parameters = variables_union(kernel, operation->inputs, operation->outputs);
    size_t width = operation->inputs.count + operation->outputs.count + stepper->variables.count;
    Program *program = kernel_allocate(kernel, 1, sizeof *program);
    *program = (Program){
        .operation = operation,
        .index = index,
        .open = terms_copy(kernel, open),
        .inputs = stepper_slots(stepper, operation->inputs),
        .outputs = stepper_slots(stepper, operation->outputs),
        .row = kernel_allocate(kernel, width, sizeof(Value)),
        .key = kernel_allocate(kernel, width, sizeof(Value)),
    };
    Builder builder = {stepper, kernel,
                       .scope = variables_union(kernel, stepper->variables, parameters),
                       .initialises = operation->initialises};
    const ProgramStep *finish =
        keep(&builder, (ProgramStep){STEP_FINISH, .place = operation->place});
    program->start = operation->body ? compile_body(&builder, program, finish)
                                     : compile_effect(&builder, program, finish);
    program->spellings = builder.spellings;
    bool writes_all = !operation->body || operation->initialises;
    program->written =
        stepper_slots(stepper, writes_all ? stepper->variables
                                          : terms_among(kernel, stepper->variables, builder.frame));
    return program;
}
