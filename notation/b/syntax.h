/* The syntax tree of classical B, with its DEFINITIONS already expanded.
 *
 * Predicates, expressions and substitutions share one type of node. The parser keeps substitutions
 * apart, but only the type checker tells a predicate from an expression. A comment beside a kind
 * lists its operands; an operator without one has them as they are written. */
#ifndef ZETAC_NOTATION_B_SYNTAX_H
#define ZETAC_NOTATION_B_SYNTAX_H

#include "machine/tag.h"
#include "notation/arena.h"

#include <stdbool.h>

/* The deepest tree, and so the deepest recursion of every pass over one. */
enum { B_MAX_DEPTH = 1000 };

typedef enum {
    B_ERROR, /* what could not be read, and has been reported */
    B_LIST,  /* any number of operands; only where a comment says so */

    B_NAME,   /* `text`, with any renaming prefixes: a.b.x. Also succ and pred are names */
    B_BEFORE, /* x$0; `text` is x */
    B_NUMBER, /* `text`, in decimal digits with no sign */
    B_STRING, /* `text` is the value, without quotes or escapes */

    /* Predicates. */
    B_TRUTH,   /* btrue */
    B_FALSITY, /* bfalse */
    B_NOT,
    B_AND, /* these two take two operands or more */
    B_OR,
    B_IMPLIES,
    B_IFF,
    B_FORALL, /* a list of names, a predicate */
    B_EXISTS, /* likewise */
    B_EQUAL,
    B_NOT_EQUAL,
    B_MEMBER,
    B_NOT_MEMBER,
    B_SUBSET,
    B_NOT_SUBSET,
    B_PROPER_SUBSET,
    B_NOT_PROPER_SUBSET,
    B_LESS,
    B_LESS_EQUAL,
    B_GREATER,
    B_GREATER_EQUAL,

    /* Constants. */
    B_TRUE,
    B_FALSE,
    B_MAXINT,
    B_MININT,
    B_BOOL_SET,
    B_STRING_SET,
    B_INTEGER,
    B_NATURAL,
    B_NATURAL1,
    B_INT,
    B_NAT,
    B_NAT1,

    /* Infix operators. */
    B_PLUS,
    B_MINUS, /* of numbers or sets */
    B_TIMES, /* likewise */
    B_DIVIDE,
    B_MOD,
    B_POWER,
    B_INTERVAL,
    B_PAIR, /* a |-> b, and (a, b); longer tuples nest to the left */
    B_UNION,
    B_INTERSECTION,
    B_RELATIONS,
    B_TOTAL_RELATIONS,            /* <<-> */
    B_SURJECTIVE_RELATIONS,       /* <->> */
    B_TOTAL_SURJECTIVE_RELATIONS, /* <<->> */
    B_PARTIAL_FUNCTIONS,
    B_TOTAL_FUNCTIONS,
    B_PARTIAL_INJECTIONS,
    B_TOTAL_INJECTIONS,
    B_PARTIAL_SURJECTIONS,
    B_TOTAL_SURJECTIONS,
    B_PARTIAL_BIJECTIONS,
    B_TOTAL_BIJECTIONS,
    B_DOMAIN_RESTRICTION,
    B_DOMAIN_SUBTRACTION,
    B_RANGE_RESTRICTION,
    B_RANGE_SUBTRACTION,
    B_OVERRIDE,
    B_DIRECT_PRODUCT,   /* >< */
    B_COMPOSITION,      /* (r ; s) */
    B_PARALLEL_PRODUCT, /* (r || s) */
    B_CONCATENATION,
    B_PREPEND, /* -> */
    B_APPEND,  /* <- */
    B_TAKE,
    B_DROP,

    /* Operators written as calls, with the right number of operands. */
    B_BOOL, /* of a predicate */
    B_POW,
    B_POW1,
    B_FIN,
    B_FIN1,
    B_CARD,
    B_MIN,
    B_MAX,
    B_GENERAL_UNION,        /* union(S) */
    B_GENERAL_INTERSECTION, /* inter(S) */
    B_DOM,
    B_RAN,
    B_ID,
    B_PRJ1, /* two operands */
    B_PRJ2,
    B_ITERATE,
    B_CLOSURE,
    B_CLOSURE1,
    B_FNC,
    B_REL,
    B_SEQ,
    B_SEQ1,
    B_ISEQ,
    B_ISEQ1,
    B_PERM,
    B_SIZE,
    B_FIRST,
    B_LAST,
    B_FRONT,
    B_TAIL,
    B_REV,
    B_CONC,

    /* Other expressions. */
    B_NEGATE,
    B_INVERSE,
    B_APPLY,         /* a function, one argument: f(a, b) has a pair */
    B_IMAGE,         /* r[S] */
    B_SET,           /* {a, b}, and {} */
    B_SEQUENCE,      /* [a, b], and [] or <> */
    B_COMPREHENSION, /* a list of names, a predicate */
    B_LAMBDA,        /* these five: a list of names, a predicate, an expression */
    B_SIGMA,
    B_PI,
    B_QUANTIFIED_UNION,
    B_QUANTIFIED_INTERSECTION,
    B_RECORD,      /* rec(…): a B_FIELD for each field, as written */
    B_STRUCT,      /* likewise */
    B_FIELD,       /* `text` is the label; its value or set */
    B_SELECT,      /* r'f: the record; `text` is the label */
    B_CONDITIONAL, /* IF P THEN a ELSE b END, of expressions or predicates: P, a, b */
    B_LET,         /* LET x BE x = e IN a END, likewise: a list of names, a list of values, a */

    /* Substitutions. BEGIN S END is S, with `bracketed` set. */
    B_DO_SKIP,
    B_DO_ASSIGN,   /* a list of targets, and as long a list of values. A target is a B_NAME, or a
                      B_APPLY or B_SELECT of a target */
    B_DO_ELEMENT,  /* x :: S: a list of names, a set */
    B_DO_SUCH,     /* x : (P): a list of names, a predicate */
    B_DO_CALL,     /* `text` is the operation; a list of targets, a list of arguments */
    B_DO_SEQUENCE, /* these three: two substitutions or more; CHOICE may have one */
    B_DO_PARALLEL,
    B_DO_CHOICE,
    B_DO_PRE,    /* a predicate, a substitution */
    B_DO_ASSERT, /* likewise */
    B_DO_IF,     /* a B_BRANCH for IF and each ELSIF, then any B_OTHERWISE */
    B_DO_SELECT, /* a B_BRANCH for SELECT and each WHEN, then any B_OTHERWISE */
    B_DO_CASE,   /* an expression, a B_BRANCH for EITHER and each OR, then any B_OTHERWISE */
    B_DO_ANY,    /* a list of names, a predicate, a substitution */
    B_DO_LET,    /* likewise; the predicate is x = e, or a conjunction of such */
    B_DO_VAR,    /* a list of names, a substitution */
    B_DO_WHILE,  /* the condition, the body, the invariant, the variant */
    B_BRANCH,    /* a predicate (in CASE a list of expressions), a substitution */
    B_OTHERWISE, /* a substitution */

    /* Items of clauses. */
    B_DECLARED_SET, /* `text`; the names of its elements, none if it is deferred */
    B_INSTANCE,     /* `text` is M or a.M; its arguments */
    B_OPERATION,    /* `text`; a list of outputs' names, a list of inputs' names, a substitution */
    B_VALUATION,    /* `text` = its one operand */

    B_KIND_COUNT,
} BKind;

typedef struct BNode BNode;

typedef struct {
    BNode **items;
    size_t count;
} BNodes;

/* No node occurs twice in a tree. Text from a definition has its place in that definition. */
struct BNode {
    BKind kind;
    unsigned depth;
    bool bracketed;
    Place place;       /* where its text starts */
    Place symbol;      /* where its operator stands; `place` if that comes first */
    const char *text;  /* where a kind's comment says so */
    const char *label; /* from `@label` before a predicate or `@file` after an instance; or NULL */
    BNodes operands;
    Tags tags; /* of a substitution */
};

typedef enum {
    /* Each of these is a predicate. */
    B_CLAUSE_CONSTRAINTS,
    B_CLAUSE_PROPERTIES,
    B_CLAUSE_INVARIANT,

    B_CLAUSE_INITIALISATION, /* a substitution */

    /* Each of the rest is a B_LIST. */
    B_CLAUSE_ASSERTIONS, /* of predicates */
    B_CLAUSE_REFINES,    /* of one B_INSTANCE */
    B_CLAUSE_SEES,       /* these five: of B_INSTANCE */
    B_CLAUSE_USES,
    B_CLAUSE_INCLUDES,
    B_CLAUSE_EXTENDS,
    B_CLAUSE_IMPORTS,
    B_CLAUSE_PROMOTES,           /* these five: of B_NAME */
    B_CLAUSE_CONCRETE_CONSTANTS, /* also spelt CONSTANTS */
    B_CLAUSE_ABSTRACT_CONSTANTS,
    B_CLAUSE_CONCRETE_VARIABLES,
    B_CLAUSE_ABSTRACT_VARIABLES, /* also spelt VARIABLES */
    B_CLAUSE_SETS,               /* of B_DECLARED_SET */
    B_CLAUSE_VALUES,             /* of B_VALUATION */
    B_CLAUSE_OPERATIONS,         /* these two: of B_OPERATION */
    B_CLAUSE_LOCAL_OPERATIONS,

    /* Of B_VALUATION: the definitions that speak to tools, which are scope_S, SET_PREF_MININT,
     * SET_PREF_MAXINT and GOAL. */
    B_CLAUSE_DEFINITIONS,

    B_CLAUSE_COUNT,
} BClause;

typedef enum { B_MACHINE, B_REFINEMENT, B_IMPLEMENTATION } BComponentKind;

/* One file. */
typedef struct {
    BComponentKind kind;
    Place place; /* of its name */
    const char *name;
    BNodes parameters;                      /* of B_NAME */
    BNode *clauses[B_CLAUSE_COUNT];         /* NULL where there is none */
    Place keywords[B_CLAUSE_COUNT];         /* where each clause opens */
    const struct BDefinitions *definitions; /* for b_parse_formula */
    Tags tags;                              /* all, with those of its files of definitions */
    bool damaged; /* an error was reported, and some declarations may be missing */
} BComponent;

BNode *b_node_new(Arena *arena, BKind kind, Place place, const char *text);

/* Adds an operand, and gives `node`. */
BNode *b_node_add(Arena *arena, BNode *node, BNode *operand);

static inline BNode *b_operand(const BNode *node, size_t index)
{
    return node->operands.items[index];
}

/* How an operator or a constant is spelt in ASCII, or the keyword that opens a construct; NULL for
 * a kind that has neither. */
const char *b_kind_text(BKind kind);

/* The priority of an infix operator, as in the B reference manual; 0 for other kinds. Only B_POWER
 * groups to the right. */
int b_kind_priority(BKind kind);

const char *b_clause_text(BClause clause);

#endif
