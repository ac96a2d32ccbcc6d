/* Runs blocks: the loops of a quantifier or comprehension, and what is made of their solutions. */
#include "evaluator/interpreter/frame.h"

#include <math.h>

typedef struct Loop Loop;

/* What the innermost block has found. */
struct Solutions {
    Aim aim;
    const Loop *innermost;
    Collector collector;
    double distance;
    Value failure; /* why the solutions cannot all be listed */
};

struct Loop {
    const Frame *frame;
    const Instruction *each;
    const Loop *outer; /* in the same block */
};

static Truth run_body(void *context, Value member)
{
    const Loop *loop = context;
    loop->frame->registers[loop->each->target] = member;
    loop->frame->solutions->innermost = loop;
    return truth_of(frame_execute(loop->frame, loop->each + 1));
}

Value domain_complete(Evaluator *evaluator, Value source, const Type *type)
{
    if (value_is(source, OBJECT_CLOSURE)) {
        source = set_list(evaluator, source);
    }
    return value_is_stuck(source) ? set_meet(evaluator, source, evaluator_carrier(evaluator, type))
                                  : source;
}

/* Only where one solution is enough, as the others would meet a guess twice. */
static bool guess_succeeds(Loop *loop)
{
    const Frame *frame = loop->frame;
    Value guesses = frame->registers[loop->each->right];
    return (frame->solutions->aim == AIM_ANY || frame->solutions->aim == AIM_FIRST) &&
           value_count(guesses) > 0 &&
           set_any(frame->evaluator, guesses, run_body, loop) == TRUTH_TRUE;
}

Truth block_loop(const Frame *frame, const Instruction *each)
{
    Evaluator *evaluator = frame->evaluator;
    Loop loop = {frame, each, frame->solutions->innermost};
    if (each->right != each->left && guess_succeeds(&loop)) {
        return TRUTH_TRUE;
    }
    Value domain = domain_complete(evaluator, frame->registers[each->left], each->type);
    if (value_is_stuck(domain)) {
        /* The body may have the same truth whatever the variable is. */
        return descend(evaluator, 1) ? run_body(&loop, domain) : TRUTH_UNKNOWN;
    }
    if (frame->solutions->aim == AIM_ALL &&
        set_estimate(evaluator, domain) > (double)SET_LIST_LIMIT) {
        return TRUTH_TRUE;
    }
    return set_any(evaluator, domain, run_body, &loop);
}

static void blame_loops(const Frame *frame)
{
    Blame *blame = &frame->evaluator->blame;
    for (const Loop *loop = frame->solutions->innermost; loop; loop = loop->outer) {
        Value value = frame->registers[loop->each->target];
        if (value_is_small(value) && blame->count < BLAME_LIMIT) {
            blame->numbers[blame->count++] = small_of(value);
        }
    }
}

/* True ends the block's loops, and false goes on with them. */
Truth block_yield(const Frame *frame, Truth truth, Value value)
{
    Solutions *solutions = frame->solutions;
    switch (solutions->aim) {
    case AIM_ALL:
        value = truth == TRUTH_TRUE ? set_list(frame->evaluator, value) : stuck_on(truth);
        if (value_is_stuck(value)) {
            solutions->failure = value;
            return TRUTH_TRUE;
        }
        return truth_if(!collector_add(&solutions->collector, value, 0));
    case AIM_FIRST:
        if (truth == TRUTH_TRUE) {
            collector_add(&solutions->collector, value, 0);
        }
        return truth;
    case AIM_SUM:
        if (truth > TRUTH_LIKELY_FALSE && value.real > 0) {
            solutions->distance += value.real;
            blame_loops(frame);
        }
        return TRUTH_FALSE;
    case AIM_LEAST:
        if (truth >= TRUTH_LIKELY_TRUE) {
            solutions->distance = fmin(solutions->distance, value.real);
        }
        return truth_if(solutions->distance == 0);
    default:
        return truth;
    }
}

Value block_solve(const Frame *outer, const Instruction *instruction)
{
    Solutions solutions = {
        .aim = (Aim)instruction->left,
        .collector = collector_begin(outer->evaluator),
        .distance = instruction->left == AIM_LEAST ? INFINITY : 0,
        .failure = UNKNOWN,
    };
    Frame frame = *outer;
    frame.solutions = &solutions;
    Truth truth = descend(frame.evaluator, FUEL_A_CALL)
                      ? truth_of(frame_execute(&frame, instruction + 1))
                      : TRUTH_UNKNOWN;
    collector_end(&solutions.collector);
    switch (solutions.aim) {
    case AIM_ALL:
        return truth == TRUTH_FALSE ? collector_set(&solutions.collector) : solutions.failure;
    case AIM_FIRST:
        return solutions.collector.latest ? solutions.collector.latest->value : stuck_on(truth);
    case AIM_SUM:
        return (Value){.real = truth > TRUTH_LIKELY_FALSE ? STUCK_DISTANCE : solutions.distance};
    case AIM_LEAST:
        return (Value){.real = isinf(solutions.distance) ? 1 : solutions.distance};
    default:
        return value_truth(truth);
    }
}
