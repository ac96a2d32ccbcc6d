/* The compiled evaluator: terms become bytecode once, and run many times. It is fast and is not
 * trusted; where it says true, false or a value, the kernel's evaluation should agree. */
#ifndef ZETAC_EVALUATOR_EVALUATOR_H
#define ZETAC_EVALUATOR_EVALUATOR_H

#include "evaluator/value.h"
#include "kernel/theory.h"

typedef struct Routine Routine;

/* How an evaluator begins. It is shown only so that the functions on it here can be inline. */
typedef struct {
    Value *inputs;
    int64_t fuel;
    size_t top;    /* of the heap */
    size_t pinned; /* releasing stops here, to keep what is being gathered */
} EvaluatorCore;

/* `equations` specify constants, as in SearchProblem. Code is compiled when it first runs, which
 * builds terms: `kernel` must not be frozen while the evaluator is in use. */
Evaluator *evaluator_new(Kernel *kernel, Terms equations);
void evaluator_free(Evaluator *evaluator);

/* Declares a free variable, or the call of a constant, as an input, and gives its number, counting
 * from 0. Declare inputs before compiling. Their values start as UNKNOWN. */
size_t evaluator_add_input(Evaluator *evaluator, const Term *input);

/* The number of an input, which is declared unless it has been. */
size_t evaluator_ensure_input(Evaluator *evaluator, const Term *input);

/* The values of all inputs, to read and write until another is declared. */
static inline Value *evaluator_inputs(Evaluator *evaluator)
{
    return ((EvaluatorCore *)evaluator)->inputs;
}

static inline void evaluator_set_input(Evaluator *evaluator, size_t input, Value value)
{
    evaluator_inputs(evaluator)[input] = value;
}

static inline Value evaluator_input(const Evaluator *evaluator, size_t input)
{
    return ((const EvaluatorCore *)evaluator)->inputs[input];
}

/* The number of elements of a given set or type variable; 0 makes it a copy of the naturals. */
void evaluator_set_size(Evaluator *evaluator, const Type *type, uint32_t size);

/* Leaves the size open: it has the elements 1 to `size`, and perhaps any number of others. What is
 * then found true or false is so at every such size. */
void evaluator_set_least_size(Evaluator *evaluator, const Type *type, uint32_t size);
bool evaluator_size_is_open(const Evaluator *evaluator, const Type *type);

/* Makes quantifiers try first the values that their bodies suggest, such as tail s for t in
 * s = ⟨x⟩ ⁀ t. That suits large inputs, which no walk from small values reaches. Call it before
 * compiling. */
void evaluator_allow_guesses(Evaluator *evaluator);

/* Each of these lives as long as the evaluator. */

/* Computes the value of a term, or the Truth of a formula. */
Routine *evaluator_compile(Evaluator *evaluator, const Term *term);

/* The same, but the outermost connectives are read from left to right, as B has them:
 * one whose left operand is unspecified is so too. */
Routine *evaluator_compile_in_order(Evaluator *evaluator, const Term *term);

/* Computes a tuple of values of `variables`, of which there may be just one, that make `formula`
 * true. It is stuck if none are found. */
Routine *evaluator_compile_example(Evaluator *evaluator, Terms variables, const Term *formula);

/* Computes a `real` that is positive if the formula seems false, and more the further it is from
 * true. Otherwise it is 0 or, for a comparison of numbers, minus the room to spare. Real arithmetic
 * is approximate here. */
Routine *evaluator_compile_distance(Evaluator *evaluator, const Term *formula);

/* The least distance of a formula that is stuck: far, so that a search prefers what it can judge.
 */
#define STUCK_DISTANCE 1e30

Value evaluator_run(Evaluator *evaluator, Routine *routine);

enum { BLAME_LIMIT = 24 };

/* Integers and given elements that were values of the variables in false instances of universal
 * quantifiers. They are often the arguments at which some function needs to change. */
typedef struct {
    size_t count;
    int64_t numbers[BLAME_LIMIT];
} Blame;

/* For the latest run, if that was of a distance. */
const Blame *evaluator_blame(const Evaluator *evaluator);

/* A unit of fuel is about one instruction. With none left, whatever takes a loop is UNKNOWN. */
static inline void evaluator_set_fuel(Evaluator *evaluator, int64_t fuel)
{
    ((EvaluatorCore *)evaluator)->fuel = fuel;
}

static inline int64_t evaluator_fuel(const Evaluator *evaluator)
{
    return ((const EvaluatorCore *)evaluator)->fuel;
}

static inline size_t evaluator_mark(const Evaluator *evaluator)
{
    return ((const EvaluatorCore *)evaluator)->top;
}

/* Frees the values made since the mark. */
static inline void evaluator_release(Evaluator *evaluator, size_t mark)
{
    EvaluatorCore *core = (EvaluatorCore *)evaluator;
    core->top = mark > core->pinned ? mark : core->pinned;
}

/* Frees every value but the inputs', which may move. Cheap while there is little to free. */
void evaluator_tidy(Evaluator *evaluator);

/* The set of all values of `type`. */
Value evaluator_carrier(Evaluator *evaluator, const Type *type);

/* A closed term for `value`, or NULL if it is stuck or cannot be listed. */
const Term *evaluator_term(Evaluator *evaluator, Value value, const Type *type);

/* The same for a listed value, in any store that has `type`. */
const Term *value_term(Kernel *kernel, Value value, const Type *type);

#endif
