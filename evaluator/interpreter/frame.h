/* A routine while it runs, shared by the interpreter and by the loops of its blocks. */
#ifndef ZETAC_EVALUATOR_INTERPRETER_FRAME_H
#define ZETAC_EVALUATOR_INTERPRETER_FRAME_H

#include "evaluator/code_private.h"

enum { FUEL_A_CALL = 6 };

typedef struct Solutions Solutions;

typedef struct {
    Evaluator *evaluator;
    const Instruction *code;
    Value *registers;
    Solutions *solutions;
} Frame;

/* What depends on a formula that is neither true nor false. */
static inline Value stuck_on(Truth truth)
{
    return truth == TRUTH_UNSPECIFIED ? UNSPECIFIED : UNKNOWN;
}

/* run.c: runs from `start` to the end of the routine or of the block. */
Value frame_execute(const Frame *frame, const Instruction *start);

/* blocks.c: OP_SOLVE, OP_EACH and OP_YIELD. */
Value block_solve(const Frame *outer, const Instruction *instruction);
Truth block_loop(const Frame *frame, const Instruction *each);
Truth block_yield(const Frame *frame, Truth truth, Value value);

#endif
