/* Appends instructions to a routine, and knows which registers hold which terms. */
#include "evaluator/compiler/compiler.h"

/* A term that is shared between branches is compiled in each. Past this, the rest is UNKNOWN. */
enum { ROUTINE_MAX_LENGTH = 1 << 19 };

Instruction *instruction_at(Compiler *compiler, size_t place)
{
    return &g_array_index(compiler->code, Instruction, place);
}

size_t emit_as_is(Compiler *compiler, Instruction instruction)
{
    g_array_append_val(compiler->code, instruction);
    return compiler->code->len - 1;
}

void land_jump(Compiler *compiler, size_t place)
{
    instruction_at(compiler, place)->jump = compiler->code->len;
}

Register emit(Compiler *compiler, Instruction instruction)
{
    instruction.target = compiler->register_count++;
    emit_as_is(compiler, instruction);
    return instruction.target;
}

Register emit_binary(Compiler *compiler, Opcode opcode, Register left, Register right)
{
    return emit(compiler, (Instruction){.opcode = opcode, .left = left, .right = right});
}

Register emit_constant(Compiler *compiler, Value constant)
{
    if (compiler->is_resident) {
        evaluator_reserve(compiler->evaluator, (size_t)compiler->register_count + 1);
        evaluator_set_input(compiler->evaluator, compiler->register_count, constant);
        return compiler->register_count++;
    }
    return emit(compiler, (Instruction){OP_CONSTANT, .constant = constant});
}

Register emit_on_registers(Compiler *compiler, Instruction instruction, const Register *operands,
                           size_t count)
{
    bool adjacent = count > 0;
    for (size_t index = 1; index < count; index++) {
        adjacent = adjacent && operands[index] == operands[0] + index;
    }
    instruction.left = adjacent ? operands[0] : compiler->register_count;
    instruction.right = (Register)count;
    for (size_t index = 0; !adjacent && index < count; index++) {
        emit_binary(compiler, OP_MOVE, operands[index], 0);
    }
    return emit(compiler, instruction);
}

Register emit_on_terms(Compiler *compiler, Instruction instruction, Terms operands)
{
    g_autofree Register *registers = g_new(Register, operands.count + 1);
    for (size_t index = 0; index < operands.count; index++) {
        registers[index] = compile_value(compiler, operands.items[index]);
    }
    return emit_on_registers(compiler, instruction, registers, operands.count);
}

Register emit_operator(Compiler *compiler, const Operator *operator, Terms operands)
{
    return emit_on_terms(compiler, (Instruction){OP_OPERATE, .operator= operator}, operands);
}

/* What has been computed. */

static void *key_of(const Term *term, Use use)
{
    return (char *)term + use;
}

void note_computed(Compiler *compiler, const Term *term, Use use, Register place)
{
    g_hash_table_insert(compiler->computed, key_of(term, use), g_memdup2(&place, sizeof place));
    g_ptr_array_add(compiler->trail, key_of(term, use));
}

void leave_scope(Compiler *compiler, size_t scope)
{
    while (compiler->trail->len > scope) {
        void *key = g_ptr_array_remove_index(compiler->trail, compiler->trail->len - 1);
        g_hash_table_remove(compiler->computed, key);
    }
}

Register compile_once(Compiler *compiler, const Term *term, Use use, Emitter *emitter)
{
    const Register *known =
        term ? g_hash_table_lookup(compiler->computed, key_of(term, use)) : NULL;
    if (known) {
        return *known;
    }
    if (!term || compiler->code->len > ROUTINE_MAX_LENGTH ||
        stack_exceeds(compiler->evaluator, COMPILING_STACK_BYTES)) {
        return emit_constant(compiler, use == USE_VALUE || use == USE_IN_ORDER
                                           ? UNKNOWN
                                           : (Value){.real = STUCK_DISTANCE});
    }
    Register place = emitter(compiler, term, use);
    note_computed(compiler, term, use, place);
    return place;
}
