/* The interpreter of the bytecode. */
#include "evaluator/interpreter/frame.h"

#include "evaluator/memo.h"

#include <math.h>

/* The interpreter's own state stays in the processor's registers only if its helpers are inline. */
#define QUICK static inline __attribute__((always_inline))

/* Calls. */

static Value operate(Evaluator *evaluator, const Operator *operator, const Value * operands,
                     size_t count)
{
    Value listed[2];
    for (size_t index = 0; index < count; index++) {
        Value operand = operands[index];
        if (operator->lists) {
            bool lists = operator->lists>> index & 1 && value_is_described(operand);
            operand = lists ? set_list(evaluator, operand) : operand;
            listed[index] = operand;
        }
        if (value_is_stuck(operand) && !operator->lenient) {
            return operand;
        }
    }
    burn(evaluator, 2);
    return operator->compute(
        &(Call){evaluator, operator->lists ? listed : operands, count, operator->flags});
}

static Value call(Evaluator *evaluator, Routine *routine, const Value *arguments, size_t count)
{
    if (routine->native) {
        Value result = operate(evaluator, routine->native, arguments, count);
        if (result.word != UNKNOWN.word) {
            return result;
        }
    }
    /* No equation can be chosen for a stuck argument, and trying them all might never end. */
    for (size_t index = 0; routine->kind == ROUTINE_SPECIFIED && index < count; index++) {
        if (value_is_stuck(arguments[index])) {
            return arguments[index];
        }
    }
    return routine_run(evaluator, routine, arguments, count);
}

static Value comprehend(Evaluator *evaluator, Site *site, const Value *captured, size_t count)
{
    size_t mark = evaluator->core.top;
    Value listed = routine_run(evaluator, site->list, captured, count);
    if (!value_is_stuck(listed)) {
        return listed;
    }
    evaluator_release(evaluator, mark);
    unsigned flags = listed.word == UNSPECIFIED.word ? SET_UNSPECIFIED : 0;
    return value_described(evaluator, OBJECT_CLOSURE, flags, captured, count, site);
}

/* Instructions that just compute a value. */

/* With l = 2a + 1 and r = 2b + 1, these give twice the result. */
static inline bool overflows(Opcode opcode, Value left, Value right, int64_t *result)
{
    int64_t twice = (int64_t)left.word - 1;
    return opcode == OP_ADD        ? __builtin_add_overflow(twice, (int64_t)right.word - 1, result)
           : opcode == OP_SUBTRACT ? __builtin_sub_overflow(twice, (int64_t)right.word - 1, result)
                                   : __builtin_mul_overflow(twice, small_of(right), result);
}

/* Whether the order of the two is below `limit`. */
static Value compare(Value left, Value right, int limit)
{
    if (value_is_stuck(left) || value_is_stuck(right)) {
        return value_is_stuck(left) ? left : right;
    }
    return value_truth(truth_if(number_compare(left, right) < limit));
}

static Value equivalent(Truth left, Truth right)
{
    return value_truth(
        truth_and(truth_or(truth_not(left), right), truth_or(left, truth_not(right))));
}

static Value construct(Evaluator *evaluator, size_t branch, Value argument, Truth allowed)
{
    if (allowed != TRUTH_TRUE) {
        return allowed == TRUTH_FALSE ? UNSPECIFIED : stuck_on(allowed);
    }
    return value_pair(evaluator, value_small((int64_t)branch), argument);
}

static double failure(Truth truth, Value changes)
{
    if (truth >= TRUTH_LIKELY_TRUE) {
        return 0;
    }
    return truth <= TRUTH_LIKELY_FALSE ? fmax(value_approximate(changes), 1) : STUCK_DISTANCE;
}

static inline double float_operation(TermKind operation, double left, double right)
{
    switch (operation) {
    case TERM_ADD:
        return left + right;
    case TERM_SUBTRACT:
        return left - right;
    case TERM_MULTIPLY:
        return left * right;
    case TERM_DIVIDE:
        return right == 0 ? NAN : left / right;
    default:
        return left < right ? left : right;
    }
}

static inline double excess(double amount, bool with_slack)
{
    if (amount <= 0) {
        return with_slack && isfinite(amount) ? amount : 0;
    }
    return isfinite(amount) ? amount : STUCK_DISTANCE;
}

#define LEFT (registers[instruction->left])
#define RIGHT (registers[instruction->right])

/* For any operands. It is kept out of line, so that the interpreter's own frame is small. */
__attribute__((noinline)) static Value compute(Evaluator *evaluator, const Value *registers,
                                               const Instruction *instruction)
{
    switch (instruction->opcode) {
    case OP_MEMO:
        return memo_compute(evaluator, instruction->memo);
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY:
    case OP_ARITHMETIC:
        return number_operate(evaluator, instruction->operation, LEFT, RIGHT);
    case OP_LESS:
    case OP_LESS_EQUAL:
        return compare(LEFT, RIGHT, instruction->opcode == OP_LESS_EQUAL);
    case OP_EQUAL:
        return value_truth(value_equal(evaluator, LEFT, RIGHT));
    case OP_MEMBER:
        return value_truth(set_contains(evaluator, RIGHT, LEFT));
    case OP_SUBSET:
    case OP_UNION:
    case OP_INTERSECTION:
    case OP_DIFFERENCE:
        return call(evaluator, instruction->routine, (Value[]){LEFT, RIGHT}, 2);
    case OP_IFF:
        return equivalent(truth_of(LEFT), truth_of(RIGHT));
    case OP_CONSTRUCT:
        return construct(evaluator, instruction->branch, LEFT, truth_of(RIGHT));
    case OP_CARRIER:
        return evaluator_carrier(evaluator, instruction->type);
    case OP_NUMBER:
        return number_from(evaluator, instruction->number);
    case OP_OPERATE:
        return operate(evaluator, instruction->operator, & LEFT, instruction->right);
    case OP_CALL:
        return call(evaluator, instruction->routine, &LEFT, instruction->right);
    case OP_COMPREHEND:
        return comprehend(evaluator, instruction->site, &LEFT, instruction->right);
    default:
        return (Value){.real = failure(truth_of(LEFT), RIGHT)};
    }
}

/* The interpreter. Its helpers are quick ways for operands that are words, and otherwise leave the
 * instruction to `compute`. They give bare words, as a Value would pass through a float register.
 */

typedef struct {
    Evaluator *evaluator;
    Value *registers;
    const Instruction *next;
    int64_t spent; /* fuel that is yet to be burnt */
} Cursor;

QUICK bool are_small(Value left, Value right)
{
    return left.word & right.word & 1;
}

QUICK bool are_bits(Value left, Value right)
{
    return ((left.word ^ TAG_SET) | (right.word ^ TAG_SET)) % (TAG_MASK + 1) == 0;
}

QUICK uint64_t word_of(double real)
{
    return (Value){.real = real}.word;
}

QUICK void pay(Cursor *cursor)
{
    cursor->evaluator->core.fuel -= cursor->spent;
    cursor->spent = 0;
}

/* `quick` may be nonsense unless it `is_right`. */
QUICK uint64_t either(Cursor *cursor, bool is_right, uint64_t quick)
{
    return __builtin_expect(is_right, true)
               ? quick
               : compute(cursor->evaluator, cursor->registers, cursor->next - 1).word;
}

QUICK uint64_t test(Cursor *cursor, bool is_right, bool holds)
{
    if (is_right && cursor->next[-1].skips[holds]) {
        cursor->next++;
    }
    return either(cursor, is_right, value_truth(truth_if(holds)).word);
}

QUICK uint64_t arithmetic(Cursor *cursor, Opcode opcode, Value left, Value right)
{
    int64_t twice = 0;
    bool is_right = are_small(left, right) && !overflows(opcode, left, right, &twice);
    return either(cursor, is_right, (uint64_t)twice | 1);
}

QUICK uint64_t member(Cursor *cursor, Value element, Value set)
{
    if (value_is_small(element) && value_is(set, OBJECT_RANGE)) {
        Value least = first_of(set);
        Value greatest = second_of(set);
        bool is_endless = greatest.word == NO_BOUND.word;
        return test(cursor, value_is_small(least) && (is_endless || value_is_small(greatest)),
                    small_of(least) <= small_of(element) &&
                        (is_endless || small_of(element) <= small_of(greatest)));
    }
    return test(cursor, value_is_small(element) && value_is_bits(set), bits_contain(set, element));
}

QUICK uint64_t conjoin(Cursor *cursor, const Instruction *code, Truth earlier, Truth truth)
{
    const Instruction *instruction = cursor->next - 1;
    truth = instruction->is_negated ? truth_not(truth) : truth;
    if (instruction->right >> truth & 1) {
        cursor->next = code + instruction->jump;
    }
    return value_truth(truth_and(earlier, truth)).word;
}

QUICK uint64_t branch(Cursor *cursor, const Instruction *code, Truth truth)
{
    const Instruction *instruction = cursor->next - 1;
    if (truth != TRUTH_TRUE) {
        cursor->next = code + (truth == TRUTH_FALSE ? instruction->right : instruction->jump);
    }
    return stuck_on(truth).word;
}

/* For an instruction that cannot end the routine or its block: what its target is to hold. */
QUICK uint64_t perform(Cursor *cursor, const Frame *frame, const Instruction *instruction)
{
    Evaluator *evaluator = cursor->evaluator;
    const Value *registers = cursor->registers;
    switch (instruction->opcode) {
    case OP_CONSTANT:
        return instruction->constant.word;
    case OP_INPUT:
        return evaluator_input(evaluator, instruction->left).word;
    case OP_MEMO:
        return either(cursor, instruction->memo->until >= evaluator->epoch,
                      instruction->memo->value.word);
    case OP_MOVE:
        return LEFT.word;
    case OP_ADD:
        return arithmetic(cursor, OP_ADD, LEFT, RIGHT);
    case OP_SUBTRACT:
        return arithmetic(cursor, OP_SUBTRACT, LEFT, RIGHT);
    case OP_MULTIPLY:
        return arithmetic(cursor, OP_MULTIPLY, LEFT, RIGHT);
    case OP_LESS:
        return test(cursor, are_small(LEFT, RIGHT), (int64_t)LEFT.word < (int64_t)RIGHT.word);
    case OP_LESS_EQUAL:
        return test(cursor, are_small(LEFT, RIGHT), (int64_t)LEFT.word <= (int64_t)RIGHT.word);
    case OP_EQUAL:
        return test(cursor, are_small(LEFT, RIGHT) || are_bits(LEFT, RIGHT),
                    LEFT.word == RIGHT.word);
    case OP_MEMBER:
        return member(cursor, LEFT, RIGHT);
    case OP_SUBSET:
        return test(cursor, are_bits(LEFT, RIGHT), (LEFT.word & ~RIGHT.word) == 0);
    case OP_UNION:
        return either(cursor, are_bits(LEFT, RIGHT), LEFT.word | RIGHT.word);
    case OP_INTERSECTION:
        return either(cursor, are_bits(LEFT, RIGHT), LEFT.word & RIGHT.word);
    case OP_DIFFERENCE:
        return either(cursor, are_bits(LEFT, RIGHT), (LEFT.word & ~RIGHT.word) | TAG_SET);
    case OP_SINGLETON:
        return value_is_bit(LEFT) ? value_bits(UINT64_C(1) << small_of(LEFT)).word
                                  : value_set(evaluator, &LEFT, 1).word;
    case OP_PAIR:
        return value_pair(evaluator, LEFT, RIGHT).word;
    case OP_APPLY:
        return relation_apply(evaluator, LEFT, RIGHT).word;
    case OP_SELECT:
        return value_is_stuck(LEFT) ? LEFT.word : LEFT.object->items[instruction->right].word;
    case OP_NOT:
        return value_truth(truth_not(truth_of(LEFT))).word;
    case OP_APPROXIMATE:
        return word_of(value_approximate(LEFT));
    case OP_EXCESS:
        return word_of(excess(LEFT.real + instruction->constant.real, instruction->right));
    case OP_FLOAT:
        return word_of(float_operation(instruction->operation, LEFT.real, RIGHT.real));
    case OP_JUMP:
        cursor->next = frame->code + instruction->jump;
        return LEFT.word;
    case OP_BEGIN:
        return conjoin(cursor, frame->code, TRUTH_TRUE, truth_of(LEFT));
    case OP_CONJOIN:
        return conjoin(cursor, frame->code, truth_of(registers[instruction->target]),
                       truth_of(LEFT));
    case OP_BRANCH:
        return branch(cursor, frame->code, truth_of(LEFT));
    case OP_SOLVE:
        cursor->next = frame->code + instruction->jump;
        return block_solve(frame, instruction).word;
    default:
        return compute(evaluator, registers, instruction).word;
    }
}

Value frame_execute(const Frame *frame, const Instruction *start)
{
    Value *registers = frame->registers;
    Cursor cursor = {frame->evaluator, registers, start, 0};
    for (;;) {
        const Instruction *instruction = cursor.next++;
        cursor.spent++;
        if (__builtin_expect(instruction->opcode < OP_GUARD, true)) {
            uint64_t word = perform(&cursor, frame, instruction);
            registers[instruction->target].word = word;
            continue;
        }
        pay(&cursor);
        if (instruction->opcode == OP_RETURN ||
            (instruction->opcode == OP_RETURN_IF_KNOWN && LEFT.word != UNKNOWN.word)) {
            return LEFT;
        }
        if (instruction->opcode == OP_GUARD) {
            Truth truth = truth_and(truth_of(LEFT), truth_of(RIGHT));
            if (truth == TRUTH_FALSE) {
                return value_truth(truth);
            }
            registers[instruction->target] = value_truth(truth);
        } else if (instruction->opcode == OP_EACH) {
            return value_truth(block_loop(frame, instruction));
        } else if (instruction->opcode == OP_YIELD) {
            return value_truth(block_yield(frame, truth_of(LEFT), RIGHT));
        }
    }
}

Value evaluator_run(Evaluator *evaluator, Routine *routine)
{
    evaluator->blame.count = 0;
    if (!routine->is_resident || !routine->code || evaluator->core.fuel <= 0) {
        return routine_run(evaluator, routine, NULL, 0);
    }
    if (routine->code->opcode == OP_RETURN) {
        return evaluator_input(evaluator, routine->code->left);
    }
    size_t mark = evaluator->core.top;
    Frame frame = {evaluator, routine->code, evaluator->core.inputs, NULL};
    Value result = frame_execute(&frame, routine->code);
    if (evaluator->core.top != mark && !value_is_object(result)) {
        evaluator_release(evaluator, mark);
    }
    return result;
}

void evaluator_run_row(Evaluator *evaluator, Routine *routine, Value *values)
{
    if (!routine->code) {
        routine_compile(evaluator, routine);
    }
    bool has_fuel = evaluator->core.fuel > 0;
    Frame frame = {evaluator, routine->code, evaluator->core.inputs, NULL};
    if (has_fuel) {
        frame_execute(&frame, routine->code);
    }
    for (size_t index = 0, count = routine->sought.count; index < count; index++) {
        values[index] = has_fuel ? frame.registers[routine->results[index]] : UNKNOWN;
    }
}

Value routine_run(Evaluator *evaluator, Routine *routine, const Value *arguments, size_t count)
{
    bool is_distance = routine->kind == ROUTINE_DISTANCE;
    size_t mark = evaluator->core.top;
    Value *registers = NULL;
    if (descend(evaluator, FUEL_A_CALL)) {
        if (!routine->code) {
            routine_compile(evaluator, routine);
        }
        registers = routine->is_resident
                        ? evaluator->core.inputs
                        : heap_allocate(evaluator, routine->register_count, sizeof(Value));
    }
    if (!registers) {
        return is_distance ? (Value){.real = STUCK_DISTANCE} : UNKNOWN;
    }
    for (size_t index = 0; index < count; index++) {
        registers[index] = arguments[index];
    }
    Frame frame = {.evaluator = evaluator, .code = routine->code, .registers = registers};
    Value result = frame_execute(&frame, routine->code);
    if (is_distance || !value_is_object(result)) {
        evaluator_release(evaluator, mark);
    }
    return result;
}
