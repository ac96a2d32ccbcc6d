/* The bytecode, which the compiler writes and the interpreter runs.
 *
 * A routine works on registers, of which the first are its parameters. A quantifier is a block of
 * code, which gives a Truth: guards, then a loop whose body is the rest of the block, and so on
 * inward until a yield. */
#ifndef ZETAC_EVALUATOR_CODE_PRIVATE_H
#define ZETAC_EVALUATOR_CODE_PRIVATE_H

#include "evaluator/operators_private.h"

typedef uint32_t Register;

/* Instructions. Unless the comment says otherwise, target = left OPERATION right. A list of
 * operands is the `right` registers from `left` on. */
typedef enum __attribute__((packed)) {
    OP_CONSTANT, /* `constant` */
    OP_INPUT,    /* input number `left` */
    OP_MEMO,     /* `memo` */
    OP_MOVE,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_ARITHMETIC, /* `operation` */
    OP_LESS,
    OP_LESS_EQUAL,
    OP_EQUAL,
    OP_MEMBER,
    OP_SUBSET, /* these four are OP_CALL, on two operands that are likely to be bits */
    OP_UNION,
    OP_INTERSECTION,
    OP_DIFFERENCE,
    OP_SINGLETON, /* of left */
    OP_PAIR,
    OP_APPLY,
    OP_SELECT, /* part number `right` */
    OP_NOT,
    OP_IFF,
    OP_CONSTRUCT,  /* by `branch` from left, where right says that left is in its domain */
    OP_CARRIER,    /* of `type` */
    OP_NUMBER,     /* `number` */
    OP_OPERATE,    /* `operator`, on a list */
    OP_CALL,       /* `routine`, on a list */
    OP_COMPREHEND, /* the comprehension at `site`, with a list for its free variables */

    /* These give doubles. */
    OP_APPROXIMATE,
    OP_FAILURE, /* 0 if the formula left is true, and if it is false the number right, or 1 */
    OP_EXCESS,  /* how far left + `constant` is above 0; negative only if `right` is set */
    OP_FLOAT,   /* `operation`, or the lesser for TERM_OR */

    /* Control. */
    OP_JUMP,    /* target = left; and to `jump` */
    OP_BEGIN,   /* the same, but only jumps if `right` has the bit of that Truth */
    OP_CONJOIN, /* as that, but target = target ∧ left */
    OP_BRANCH,  /* on left: go on, or to instruction `right`, or if stuck set target and `jump` */
    OP_SOLVE,   /* runs the block that follows for the Aim `left`, and goes on at `jump` */

    /* Only these can end a routine or a block. */
    OP_GUARD, /* left ∧ right; and if that is false so is the block */
    OP_EACH,  /* the rest of the block, with each member of left, of `type`, in target; those of
               * right are guesses to try first, unless that is left too */
    OP_YIELD, /* a solution, which holds as far as left says, and whose value is right */
    OP_RETURN,
    OP_RETURN_IF_KNOWN,
} Opcode;

/* The instruction for a call of that toolkit operator. */
Opcode toolkit_opcode(const Operator *native);

/* What a block makes of its solutions. */
typedef enum {
    AIM_ANY,   /* whether there is one */
    AIM_ALL,   /* the set of their values */
    AIM_FIRST, /* the value of one, or UNKNOWN */
    AIM_SUM,   /* of their values, as doubles */
    AIM_LEAST,
} Aim;

/* The value of a term that has no free variables: interpreter/memo.c */
typedef struct {
    Routine *routine;
    bool may_change; /* it has a constant, or a set whose size is open */
    uint64_t until;  /* the last epoch in which `value` is right; 0 if it has none */
    Value value;
} Memo;

/* NULL if the term's value is not to be remembered. */
Memo *memo_for(Evaluator *evaluator, const Term *term);
Value memo_compute(Evaluator *evaluator, Memo *memo);

typedef struct {
    Opcode opcode;
    bool is_negated; /* OP_BEGIN and OP_CONJOIN: they take ¬ left */

    /* For a test, by whether it holds: the next instruction would do nothing, and may be skipped.
     */
    bool skips[2];

    Register target;
    Register left;
    Register right;
    union {
        Value constant;
        TermKind operation;
        size_t branch;
        size_t jump;
        const Type *type;
        mpq_srcptr number;
        const Operator *operator;
        Routine *routine;
        Site *site;
        Memo *memo;
    };
} Instruction;

typedef enum {
    ROUTINE_VALUE,
    ROUTINE_IN_ORDER,
    ROUTINE_DEFINED, /* the call `body`, by its definition */
    ROUTINE_MEMO,    /* `body`, for its Memo */
    ROUTINE_DISTANCE,
    ROUTINE_LIST,      /* the members of the comprehension `body`, or stuck */
    ROUTINE_SPECIFIED, /* `body` by the equations for it */
    ROUTINE_SOURCE,
    ROUTINE_ROW, /* the values of `sought`, which it leaves in `results` */
    ROUTINE_ROW_IN_ORDER,
    ROUTINE_EXAMPLE, /* values of `sought` for which `body` holds */
} RoutineKind;

struct Routine {
    RoutineKind kind;
    Terms parameters;
    const Term *body; /* NULL, for one that could not be built, is UNKNOWN */
    const Source *source;
    Terms sought;
    const Operator *native; /* to try first */

    /* Its registers are the evaluator's inputs, and more of them, so it needs no instruction to
     * load an input or a constant. No routine may call such a one. */
    bool is_resident;

    const Instruction *code; /* NULL until it first runs */
    size_t register_count;
    const Register *results;
};

/* evaluator.c */
Routine *routine_new(Evaluator *evaluator, RoutineKind kind, Terms parameters, const Term *body);
Routine *routine_for_source(Evaluator *evaluator, const Source *source);

/* Adds inputs with no terms until there are `count`. */
void evaluator_reserve(Evaluator *evaluator, size_t count);

/* Watches the inputs, by their numbers. */
Mentions *evaluator_watch(Evaluator *evaluator);

/* compiler/compile.c */
void routine_compile(Evaluator *evaluator, Routine *routine);

/* interpreter/run.c */
Value routine_run(Evaluator *evaluator, Routine *routine, const Value *arguments, size_t count);

/* interpreter/blocks.c: what to walk for a variable of `type`, given what its source computed. */
Value domain_complete(Evaluator *evaluator, Value source, const Type *type);

#endif
