/* The compiler, from terms to bytecode. A routine is compiled when it first runs. */
#ifndef ZETAC_EVALUATOR_COMPILER_COMPILER_H
#define ZETAC_EVALUATOR_COMPILER_COMPILER_H

#include "evaluator/code_private.h"
#include "evaluator/equations_private.h"
#include "evaluator/forms_private.h"

typedef enum { USE_VALUE, USE_IN_ORDER, USE_APPROXIMATION, USE_DISTANCE, USE_NEGATED_DISTANCE } Use;

typedef struct {
    Evaluator *evaluator;
    Kernel *kernel;
    GArray *code;
    Register register_count;
    bool is_resident;
    GHashTable *computed; /* a use of a term to the register that holds it at this point */
    GPtrArray *trail;     /* the keys of that, in order */
} Compiler;

/* Appends `instruction` with a new target, and gives that. */
Register emit(Compiler *compiler, Instruction instruction);
Register emit_binary(Compiler *compiler, Opcode opcode, Register left, Register right);
Register emit_constant(Compiler *compiler, Value constant);
Register emit_operator(Compiler *compiler, const Operator *operator, Terms operands);

/* For an instruction that takes a list. The operands are moved side by side if they are not. */
Register emit_on_registers(Compiler *compiler, Instruction instruction, const Register *operands,
                           size_t count);
Register emit_on_terms(Compiler *compiler, Instruction instruction, Terms operands);

/* Appends `instruction` with the target that it has, and gives its place. */
size_t emit_as_is(Compiler *compiler, Instruction instruction);
Instruction *instruction_at(Compiler *compiler, size_t place);

/* Makes the instruction at `place` jump to the next that is emitted. */
void land_jump(Compiler *compiler, size_t place);

void note_computed(Compiler *compiler, const Term *term, Use use, Register place);

/* Forgets what was computed by code that may not have run. */
void leave_scope(Compiler *compiler, size_t scope);

/* Emits code by `emitter` unless some register already holds this use of the term. */
typedef Register Emitter(Compiler *compiler, const Term *term, Use use);
Register compile_once(Compiler *compiler, const Term *term, Use use, Emitter *emitter);

Register compile_value(Compiler *compiler, const Term *term);
Register compile_formula(Compiler *compiler, const Term *formula, Use use); /* or in order */
Register emit_connective(Compiler *compiler, const Term *term, Use use);

/* As evaluator_compile_distance describes. */
Register compile_signed_distance(Compiler *compiler, const Term *formula);

/* A block for `plan` is block_open, the code for a solution's value, and block_close. For AIM_LEAST
 * a conjunct that depends on an input is no guard. */
typedef struct {
    size_t start;
    size_t scope;
    Register truth;
} Block;

Block block_open(Compiler *compiler, const Plan *plan, Aim aim);
Register block_close(Compiler *compiler, Block block, Register value);

static inline bool varies(Compiler *compiler, const Term *term)
{
    return mpz_sgn(mentions_of(evaluator_watch(compiler->evaluator), term)) != 0;
}

#endif
