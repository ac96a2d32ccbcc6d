/* A run of a machine, as closed terms, and the kernel's word on each of its steps. */
#ifndef ZETAC_ANALYSES_TRACE_H
#define ZETAC_ANALYSES_TRACE_H

#include "analyses/situation.h"
#include "kernel/verdict.h"
#include "machine/machine.h"

/* Each list has a value for each of the operation's, or the machine's, variables in order. */
typedef struct {
    const Operation *operation;
    Terms inputs;
    Terms outputs;
    Terms state; /* that the step ends in */
} TraceStep;

/* It lives in the store of its terms. Its first step is the initialisation, and a prefix of a trace
 * is a trace. */
typedef struct {
    const Machine *machine;
    Fixings fixings; /* the sizes of the given sets, and the values of the constants */
    const TraceStep *steps;
    size_t count;
} Trace;

/* That the given sets and the constants are as `fixings` has them. */
Terms fixings_assumptions(Kernel *kernel, Fixings fixings);

/* A copy with one more step. */
Trace trace_extend(Kernel *kernel, Trace trace, TraceStep step);

/* The machine's variables, with their values after the last step. There must be one. */
Values trace_end(Trace trace);

/* Best first. */
typedef enum {
    CONFIRMATION_GIVEN,   /* the kernel has evaluated it to true */
    CONFIRMATION_STUCK,   /* its evaluation is stuck, or ran out of budget */
    CONFIRMATION_REFUSED, /* it is false */
} Confirmation;

static inline Confirmation confirmation_both(Confirmation left, Confirmation right)
{
    return left > right ? left : right;
}

/* Of a formula, or of NULL, which is stuck. */
Confirmation confirmation_of(Situation *situation, const Term *formula);

typedef struct {
    Confirmation confirmation;

    /* Unless it is given: the first step that is refused or, with none, the first that is stuck.
     * It is the trace's count for the axioms. */
    size_t step;
} TraceCheck;

/* Whether the fixings meet the axioms, and each step is one that its operation allows. */
TraceCheck trace_check(Kernel *kernel, Trace trace, Budget *budget);

/* The trace's model and its last state, if it has one, for evaluating terms there. */
Situation trace_situation(Kernel *kernel, Trace trace, Budget *budget);

#endif
