/* Every variable and constant is an input of one evaluator, here called a slot. The state's
 * variables have the first slots. Between operations, only they and the constants have values. */
#ifndef ZETAC_ANALYSES_STEPPER_PRIVATE_H
#define ZETAC_ANALYSES_STEPPER_PRIVATE_H

#include "analyses/stepper.h"
#include "evaluator/pool.h"
#include "evaluator/query.h"
#include "evaluator/set.h"
#include "machine/terms.h"

#include <glib.h>

/* For one evaluation, or for the work between one transition or valuation and the next. */
enum { STEPPER_FUEL = 400000000 };

/* The value of a variable that a body has yet to set. */
#define UNSET UNSPECIFIED

typedef struct {
    const Term *term;
    Routine *routine;
} Code;

/* A program is a graph of steps, in which each names what comes after it. */
typedef enum {
    STEP_ASSIGN,  /* `slots` take `values`, all at once */
    STEP_COPY,    /* `slots` take the values of `others` */
    STEP_SWAP,    /* or exchange values with them */
    STEP_UNSET,   /* `slots` */
    STEP_GUARD,   /* goes on if `condition` holds */
    STEP_REQUIRE, /* the same, but otherwise there is a fault */
    STEP_IF,      /* to `next` if `condition` holds, or else to `otherwise` */
    STEP_CHOICE,  /* to both `next` and `otherwise` */
    STEP_ASIDE,   /* runs `otherwise` just for its faults, and goes on to `next` */
    STEP_DROP,    /* the end of that */
    STEP_SOLVE,   /* goes on with each solution of `query`, which sets `slots` */
    STEP_LOOP,
    STEP_REPEAT, /* the end of the body of `loop` */
    STEP_FINISH,
    STEP_CONCLUDE, /* an assignment to the state just before that, which need not touch the slots */
} StepKind;

typedef struct ProgramStep ProgramStep;

/* The values of a loop's frame, for each way in which it can start a round. */
typedef struct {
    ValuePool *pool;
    GArray *values;
    size_t count;
} Rounds;

typedef struct {
    Code invariant;
    Code variant; /* with no term if it speaks of an abstraction */
    const ProgramStep *body;
    Slots frame;
    Rounds rounds[2];
    Rounds *coming;
    Value measure; /* the variant at the start of this round */
} Loop;

struct ProgramStep {
    StepKind kind;
    Place place;
    const ProgramStep *next;
    const ProgramStep *otherwise;
    Code condition;
    Slots slots;
    Slots others;
    Terms values;
    Routine *row;   /* computes those */
    Value *results; /* room for them */
    Query *query;
    bool hides_choice; /* two solutions of the query may give one transition */
    Loop *loop;
};

/* An operation, compiled for some of its inputs to be solved. */
typedef struct Program Program;

struct Program {
    const Operation *operation;
    size_t index;
    Terms open;
    const ProgramStep *start;
    Slots written; /* the state's variables that its steps set; all, if it has no body or
                      initialises */
    Slots inputs;
    Slots outputs;

    /* The inputs, the outputs and, unless a body has only changed a state that was listed already,
     * the after-state. */
    Slots collected;
    Value *row;       /* room for the inputs, the outputs and the after-state */
    Value *key;       /* as much again */
    Values spellings; /* how the text has the variables that stand for new values */
    Query *guard;     /* for `open`, if the effect is solved and has one */
    Program *other;   /* the same operation with other inputs open */
};

typedef struct {
    Terms constants;
    Types sets;
    Terms sizes;
    Terms definitions; /* for each constant, what an axiom says that it equals, or NULL */
    Terms presumed;    /* declarations that could not be checked */
    Slots slots;
    GArray *values; /* one row for each valuation */
    size_t count;
    ValuePool *pool;
} Valuations;

typedef struct {
    size_t slot;
    Value value;
} Saved;

/* What the slots held before they were set, so that each alternative starts from the same values.
 */
typedef struct {
    Saved *items;
    size_t count;
    size_t capacity;
} Trail;

/* Makes room for `count` more, and gives the first. */
static inline Saved *trail_extend(Trail *trail, size_t count)
{
    size_t place = trail->count;
    trail->count += count;
    if (trail->count >= trail->capacity) {
        trail->capacity = 2 * trail->count + 1;
        trail->items = g_renew(Saved, trail->items, trail->capacity);
    }
    return trail->items + place;
}

static inline void trail_save(Trail *trail, const Value *values, Slots slots)
{
    Saved *saved = trail_extend(trail, slots.count);
    for (size_t i = 0; i < slots.count; i++) {
        saved[i] = (Saved){slots.items[i], values[slots.items[i]]};
    }
}

/* Puts back all but the first `count`. */
static inline void trail_undo(Trail *trail, Value *values, size_t count)
{
    const Saved *items = trail->items;
    for (size_t i = trail->count; i-- > count;) {
        values[items[i].slot] = items[i].value;
    }
    trail->count = count;
}

struct Stepper {
    Kernel *kernel;
    Evaluator *evaluator;
    Terms variables;
    Slots state; /* theirs */
    Choices choices;
    bool is_in_order; /* never while the constants are solved */
    Valuations valuations;
    size_t valuation; /* the one that is in the slots, or SIZE_MAX */

    Program **programs; /* for each operation, with all inputs open */
    Slots *written;
    size_t program_count;

    /* The guards that operations start with, in one routine, and their truths in the state in hand.
     */
    Routine *guards;
    Value *truths;

    Code *watched;
    GHashTable *routines; /* by term */
    GHashTable *routines_in_order;
    GPtrArray *queries;
    GPtrArray *loops;

    bool is_running;
    bool has_given; /* that pool is not empty */
    Trail trail;
    ValuePool *given;   /* the transitions of the running operation, where they may repeat */
    ValuePool *enabled; /* the inputs for which a solved effect had an after-state */
    ValuePool *results; /* of stepper_evaluate */
};

/* One run of a program, or the solving of the constants if there is none. */
typedef struct {
    Stepper *stepper;
    const Program *program;
    Listener listener;
    bool may_repeat;
    bool has_stepped;
} Run;

/* stepper.c */

Code stepper_compile(Stepper *stepper, const Term *term);
Slots stepper_slots(Stepper *stepper, Terms variables);
Query *stepper_query(Stepper *stepper, Terms unknowns, Terms formulas);

/* The program of operation number `index` that solves the inputs `open`. */
const Program *stepper_program(Stepper *stepper, size_t index, Terms open);

/* sizes.c */

/* What the first of `facts` that is an equation with `term` on one side has on the other. */
const Term *facts_equate(Terms facts, const Term *term);

/* Calls of the constants that can have values, as they were declared. */
Terms constants_in(Kernel *kernel, Reach reach);

/* A scratch evaluator in which the constants that equations give have their values. */
Evaluator *estimator_new(Kernel *kernel, Terms facts, Terms constants);

/* Sets the sizes of the valuations, and those of `estimator`. */
void sizes_choose(Stepper *stepper, Evaluator *estimator, Terms facts, Types given,
                  uint32_t otherwise);

/* actions.c */

/* Appends the terms that `action` has, and the variables that it sets or binds. */
void action_add_terms(GPtrArray *terms, const Action *action);

/* Whether it has a requirement, a loop or a partial operator. */
bool action_may_fault(const Action *action);

/* A formula that holds wherever `action` has an outcome or a fault; NULL stands for true. */
const Term *action_enabling(Kernel *kernel, const Action *action);

bool action_reads(const Action *action, const Term *variable);

/* constants.c */

/* Makes the evaluator, with the state's slots, and solves the constants. */
void valuations_solve(Stepper *stepper, const StepperSetup *setup, Listener listener);
void valuations_clear(Valuations *valuations);

/* program.c */

Program *program_compile(Stepper *stepper, const Operation *operation, size_t index, Terms open);
void loop_free(Loop *loop);

/* The functions that take a run give false if its listener has stopped it. */

/* execute.c */

/* With `is_enabled`, the guard that the program starts with is known to hold. */
bool program_run(Run *run, bool is_enabled);

/* incidents.c */

bool run_report(Run *run, IncidentKind kind, Place place, const Term *term);

/* Reports the part of `term` that keeps it from having a value or a truth. */
bool run_report_stuck(Run *run, Place place, const Term *term, bool is_unspecified);
bool run_report_shortfall(Run *run, Place place, Shortfall shortfall, const Term *term);

#endif
