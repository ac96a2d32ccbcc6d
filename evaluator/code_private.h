/* The bytecode, and the compiler that writes it.
 *
 * A routine works on registers, of which the first are its parameters. A quantifier is a block of
 * code, which gives a Truth: guards, then a loop whose body is the rest of the block, and so on
 * inward until a yield. */
#ifndef ZETAC_EVALUATOR_CODE_PRIVATE_H
#define ZETAC_EVALUATOR_CODE_PRIVATE_H

#include "evaluator/planner/plan.h"
#include "machine/terms.h"

#include <string.h>

typedef uint32_t Register;

/* Operators: operators.c and toolkit.c */

typedef struct {
    Evaluator *evaluator;
    const Value *operands;
    size_t count;
    unsigned flags;
} Call;

#define FIRST (call->operands[0])
#define SECOND (call->operands[1])

enum { LISTS_FIRST = 1, LISTS_SECOND = 2, LISTS_BOTH = 3 };

typedef struct {
    const char *name; /* of its symbol */
    Value (*compute)(const Call *call);
    unsigned flags;     /* passed on to `compute` */
    unsigned lists;     /* which operands must be listed first */
    unsigned describes; /* the Confinement of the result, if it is a described set */
    bool lenient;       /* it takes stuck operands, which otherwise make the result stuck */
} Operator;

/* Each gives NULL where there is none. */
const Operator *term_operator(TermKind kind);
const Operator *source_operator(SourceKind kind);
const Operator *toolkit_operator(const Symbol *symbol);

/* How many changes would make an equation, a membership or an inclusion true. */
const Operator *gap_operator(const Term *atom);

/* The described set of the kind in the top bits of `flags`, with the SetFlags in the rest. */
Value describe_set(const Call *call);
#define DESCRIBING(kind, flags) ((unsigned)(kind) << 8 | (unsigned)(flags))

/* For SOURCE_EITHER and SOURCE_OPERANDS: guess.c */
Value guess_either(const Call *call);
Value guess_operands(const Call *call);

/* A superset of left ∩ right, where UNKNOWN stands for everything. */
Value set_meet(Evaluator *evaluator, Value left, Value right);
Value set_union(Evaluator *evaluator, Value left, Value right);

/* The members of a listed set that are in `other`, or that are not; or whose part `part` is. */
enum { WHOLE_MEMBER = 2 };
Value set_filter(Evaluator *evaluator, Value set, size_t part, Value other, bool inside);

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

/* The value of a term that has no free variables: memo.c */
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
Site *evaluator_site(Evaluator *evaluator, const Term *term);

/* Adds inputs with no terms until there are `count`. */
void evaluator_reserve(Evaluator *evaluator, size_t count);

/* Watches the inputs, by their numbers. */
Mentions *evaluator_watch(Evaluator *evaluator);

/* run.c */
Value routine_run(Evaluator *evaluator, Routine *routine, const Value *arguments, size_t count);

/* blocks.c: what to walk for a variable of `type`, given what its source computed. */
Value domain_complete(Evaluator *evaluator, Value source, const Type *type);

/* Equations: equations.c */

/* For all `variables`, if `conditions` hold then `subject` is `result`. The subject is a call of a
 * constant, an application of one, or a membership of one. */
typedef struct {
    Terms variables;
    Terms conditions;
    const Term *subject;
    const Term *result;
} Equation;

void equations_read(Evaluator *evaluator, Terms formulas);

/* Whether some equation has the same constant as `term`, in the same kind of subject. */
bool equations_cover(const Evaluator *evaluator, const Term *term);

/* The operands of a subject, the constant's own first. */
Terms subject_arguments(Kernel *kernel, const Term *subject);

/* Equation number `index` as it applies to `subject`: its conditions then say too that the
 * arguments match. False if it is for something else. */
bool equation_instance(Evaluator *evaluator, size_t index, const Term *subject, Equation *instance);

/* The compiler: emit.c, compile.c, connectives.c and distance.c */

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

void routine_compile(Evaluator *evaluator, Routine *routine);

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
Register compile_distance(Compiler *compiler, const Term *formula, bool positive);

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

/* Forms of terms. */

typedef struct {
    const Term *lower;
    const Term *upper;
    bool strict;
} Inequality;

/* What `formula`, or its negation, says if it is a comparison of numbers. */
bool inequality_read(const Term *formula, bool positive, Inequality *inequality);

/* The S of seq S, or of a set of some sequences over S; or NULL. */
const Term *items_of(const Term *set);

/* S ⊆ T or S ⊂ T. */
bool term_is_inclusion(const Term *term);

#endif
