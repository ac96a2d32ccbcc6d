/* A specification: the user's files, read into a kernel's theory on top of the toolkit. */
#ifndef ZETAC_NOTATION_SPECIFICATION_H
#define ZETAC_NOTATION_SPECIFICATION_H

#include "kernel/theory.h"
#include "machine/tag.h"
#include "notation/diagnostics.h"
#include "notation/notation.h"
#include "notation/origin.h"

typedef struct Course Course;
typedef struct Machine Machine;
typedef struct Operation Operation;
typedef struct Schema Schema;
typedef struct Specification Specification;

/* How a theorem asks to be used, in the words of Z/EVES: rule, grule, frule or axiom. */
typedef enum { USAGE_NONE, USAGE_REWRITE, USAGE_ASSUMPTION, USAGE_FORWARD, USAGE_AXIOM } UsageKind;

typedef struct {
    UsageKind kind;
    bool disabled; /* the simplifier is not to use it unless it is named */
} Usage;

typedef enum {
    PASSAGE_DEFINITION,
    PASSAGE_AXIOMS, /* B's CONSTRAINTS and PROPERTIES too */
    PASSAGE_CONJECTURE,

    /* B's clauses. The terms of the first two are the conjuncts. Those of an operation are its
     * precondition and each term of its actions, so they are formulas and expressions mixed. */
    PASSAGE_INVARIANT,
    PASSAGE_ASSERTIONS,
    PASSAGE_OPERATION,
} PassageKind;

/* A paragraph of the user's, as the terms that it has and their places. */
typedef struct {
    PassageKind kind;
    const char *name;     /* of the first thing that it declares, or its title */
    const Schema *schema; /* that it defines, or NULL */
    Terms variables;      /* its generic parameters, and then a schema's components */
    Terms constants;      /* that a box declares */
    Terms terms;          /* in order: all formulas, or all expressions */
    Origin origin;        /* has no term, and the place of the paragraph */
    bool inherited;       /* as for a conjecture */

    const Machine *machine;     /* whose clause it is, in B; or NULL */
    const Operation *operation; /* of PASSAGE_OPERATION */
} Passage;

typedef enum {
    GOAL_CONJECTURE,
    GOAL_CONSISTENT,
    GOAL_EXISTS,
    GOAL_SATISFIABLE,
    GOAL_TOTAL,
    GOAL_DETERMINISTIC,
    GOAL_FEASIBLE,
    GOAL_INVARIANT,
    GOAL_REFINES,
    GOAL_ASSERTIONS,
    GOAL_PARAMETERS,
    GOAL_VALUES,
    GOAL_OVERFLOW,
    GOAL_DOMAIN,
    GOAL_INITIAL,
    GOAL_APPLICABLE,
    GOAL_CORRECT,
    GOAL_FINAL,
    GOAL_INPUTS,
    GOAL_OUTPUTS,
    GOAL_UNAMBIGUOUS,
    GOAL_PRECONDITION,
    GOAL_NECESSARY,
    GOAL_SUFFICIENT,
    GOAL_COMPLETE,
    GOAL_DISJOINT,
    GOAL_EMPTY,
    GOAL_OUTSIDE,
    GOAL_COVERED,
    GOAL_UNREACHABLE,
    GOAL_INDUCTIVE,
} GoalKind;

/* Something to decide: a conjecture in the text, or an obligation generated from it. */
typedef struct {
    const char *name;
    Place place;
    const Term *formula; /* has no free variables */

    /* One for each leading ∀ of the formula, under the user's name: a hash-consed binder's hint
     * may come from another term. Generic parameters come first. */
    Terms variables;

    GoalKind kind;
    const Operation *operation; /* that an obligation is about, or NULL */
    const Operation *abstract;  /* that the operation is to refine, or NULL */
    const Passage *passage;     /* that a domain obligation is about, or NULL */
    const Course *course;       /* whose claims an obligation of B states, or NULL */
    Names conditions;           /* the obligations whose conditions or assertions it assumes */

    /* The goal is that `formula` is false in some model, so a counterexample proves the goal, and
     * a proof refutes it. */
    bool denied;

    Usage usage;
    bool inherited; /* it is in a parent section, whose file the user did not name */
} Conjecture;

typedef enum { INCLUDED_PLAIN, INCLUDED_DELTA, INCLUDED_XI } InclusionKind;

/* A schema that another names in its declarations or, for a schema expression, as an operand. */
typedef struct {
    const Schema *schema;
    InclusionKind kind;
    const char *decoration; /* such as "'", or "" */
    bool is_step;           /* it is the only schema in an operand of a sequential composition */
} Inclusion;

/* A schema is a defined predicate, which holds the constraints of its declarations too. */
struct Schema {
    const char *name;
    Place place;
    const Symbol *symbol; /* its parameters are `generics`, then `components` */
    Terms generics;
    Terms components; /* variables named as in Z, such as "bal'", in strcmp order */
    Terms declared;   /* the parts of its definition that come from declarations x : S */
    const Inclusion *inclusions;
    size_t inclusion_count;
    bool inherited; /* as for a conjecture */
};

/* By the file's suffix: .mch, .ref, .imp and .sys are B. */
Notation notation_of_file(const char *path);

typedef struct {
    bool given; /* or else it has a default */
    long value;
} IntegerBound;

/* B's MININT and MAXINT, which become definitions of those names. */
typedef struct {
    IntegerBound minimum;
    IntegerBound maximum;

    /* The defaults are the file's SET_PREF_MININT and SET_PREF_MAXINT, or else -1 and 3. Otherwise
     * they are those of 32 bits. */
    bool small;
} IntegerBounds;

typedef struct {
    const char *theories; /* the folder that holds toolkit.tex */

    /* For the library of laws: a conjecture's generic parameters stand for whole types, so that it
     * has type variables but no leading variables for them. It sees theories/folds.tex. */
    bool whole_types;

    bool any_order; /* a name may be used before its definition */
    bool needs_z;   /* it is an error if none of the sources has any */

    /* Z gets no passages, and B's operations no `effect` or `guard`. Only analyses need those, and
     * they can be far larger than the text. */
    bool no_analyses;

    IntegerBounds integers;
} ReadOptions;

/* Reads `sources` in order. If `diagnostics` gains errors, the result is only good for freeing. */
Specification *specification_read(Kernel *kernel, const Source *const *sources, size_t count,
                                  ReadOptions options, Diagnostics *diagnostics);
void specification_free(Specification *specification);

Notation specification_notation(const Specification *specification);

/* The B machine that the files are about, with its abstractions behind it. NULL for Z. */
const Machine *specification_machine(const Specification *specification);

enum { SET_MAX_SIZE = 100000 };

/* The size that B text gives a deferred set, in its PROPERTIES or else by scope_S; or 0. */
unsigned specification_set_size(const Specification *specification, const Type *set);

size_t specification_conjecture_count(const Specification *specification);
const Conjecture *specification_conjecture(const Specification *specification, size_t index);

/* What the \Label of the axiom `name` asks for. Without a label that is USAGE_NONE. */
Usage specification_axiom_usage(const Specification *specification, const char *name);

/* A global name of the user's. */
typedef struct {
    const char *name;
    Place place;
    Types formals;
    const Type *type;
    const Term *term;     /* NULL for a schema */
    const Schema *schema; /* or NULL */
} GlobalName;

/* In order of declaration. */
size_t specification_name_count(const Specification *specification);
GlobalName specification_name(const Specification *specification, size_t index);

size_t specification_schema_count(const Specification *specification);
const Schema *specification_schema(const Specification *specification, size_t index);
const Schema *specification_find_schema(const Specification *specification, const char *name);

/* In the order in which they were read. */
size_t specification_passage_count(const Specification *specification);
const Passage *specification_passage(const Specification *specification, size_t index);

/* The one that defines the schema that `term` calls, or NULL if it is no such call. */
const Passage *specification_passage_of(const Specification *specification, const Term *term);

/* All the requirement tags, malformed ones too. Those of a file are in the order of its text. */
Tags specification_tags(const Specification *specification);

/* A tag of Z, and the line that it is about: the one that it ends, or else the next. */
typedef struct {
    const Tag *tag;
    Place box;    /* where its box starts; no file if it has none */
    unsigned end; /* the last line of that */
    unsigned line;
    bool is_above; /* it stands before that line */

    /* The `if` whose `then` or `else` part that line is; or no file. */
    Place conditional;
    bool is_else;
} LineTag;

typedef LIST(LineTag) LineTags;

LineTags specification_line_tags(const Specification *specification);

/* A piece of Z inside other text, such as a tactic script. LaTeX and Unicode may both be used.
 * With a B machine it is B, unless it is a pattern or has a pattern's ?name. */
typedef struct {
    const char *text;
    Place place; /* of its first character */

    /* Names in scope besides the specification's, with the terms that they stand for. Later ones
     * hide earlier ones. A name that starts with '?' is written so, and may stand for a formula. */
    Names names;
    Terms terms;

    bool in_z; /* even with a B machine */
} Fragment;

/* Reads an expression or a predicate into `kernel`, which is the specification's or a descendant.
 * `expected` may be NULL. Gives NULL after an error. */
const Term *fragment_read(const Specification *specification, Kernel *kernel, Fragment fragment,
                          const Type *expected, Diagnostics *diagnostics);

/* The same for a predicate in which a numeral, or a word that is not in scope, may name an element
 * of a given set. It becomes a free variable. */
const Term *fragment_read_naming(const Specification *specification, Kernel *kernel,
                                 Fragment fragment, Diagnostics *diagnostics);

/* The same for a pattern. Each ?name that is not in scope becomes a variable of that name, with
 * its '?', which is a formula where a predicate stands. Types that stay open become type variables
 * whose names start with '?'. Where integers and reals both fit there is a reading for each.
 * Gives no readings after an error. */
Terms fragment_read_pattern(const Specification *specification, Kernel *kernel, Fragment fragment,
                            Diagnostics *diagnostics);

/* Reports syntax errors alone, for a fragment whose scope is not known yet. */
bool fragment_check_syntax(const Specification *specification, Fragment fragment,
                           Diagnostics *diagnostics);

/* The one word that `text` spells, as symbols and variables are named: ∩ for \cap, x₁ for x_1. It
 * is for g_free, and NULL if the text is anything but one word. */
char *fragment_word(const Specification *specification, const char *text);

#endif
