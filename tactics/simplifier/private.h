/* What the parts of the simplifier share.
 *
 * A function here that takes a term and gives a theorem is a conversion (see tactics/conversion.h).
 * A step that the kernel refuses therefore only leaves a term less simple. */
#ifndef ZETAC_TACTICS_SIMPLIFIER_PRIVATE_H
#define ZETAC_TACTICS_SIMPLIFIER_PRIVATE_H

#include "solvers/derive.h"
#include "tactics/conversion.h"
#include "tactics/forms.h"
#include "tactics/library.h"
#include "tactics/simplifier/index.h"
#include "tactics/simplify.h"

/* Whether a formula is in effect assumed, claimed, or both. */
typedef enum { POLARITY_BOTH, POLARITY_ASSUMED, POLARITY_CLAIMED, POLARITY_COUNT } Polarity;

/* The stretch of a term in which one guard is assumed. */
typedef struct Scope Scope;

struct Scope {
    Scope *outer;
    const Term *guard;
    GPtrArray *known; /* the terms that it added to Simplifier.assumed; NULL once it is left */
};

struct Simplifier {
    Prover *prover;
    Kernel *kernel;
    SimplifyOptions options;

    GHashTable *results[POLARITY_COUNT]; /* by term */
    GHashTable *schemas;                 /* from a connective's shape to its proved equivalence */
    GHashTable *fixing;                  /* from a schema to whether it has a defining equation */
    GHashTable *loose;                   /* from a term to whether it rests on a loose constant */

    PatternIndex *rules; /* of RewriteRule: all but the laws, whether in force or not */
    size_t rule_count;
    GHashTable *sources;      /* of RuleSource, by what each is made from */
    GPtrArray *given;         /* the sources that the caller has in use, in its order */
    GHashTable *laws;         /* from a lemma to its rule */
    GHashTable *constructors; /* those, and the pairs of them, whose laws are rules */

    Scope *scope;            /* the innermost, or NULL */
    GHashTable *assumed;     /* from a term to what the scopes say of it */
    size_t assumptions_used; /* grows whenever a result comes to depend on a scope */

    size_t depth;      /* of the recursion */
    size_t rewrites;   /* how many enclosing terms are themselves the result of a rewrite */
    size_t conditions; /* how many enclosing terms are conditions of rules */
};

/* traversal.c */

const Theorem *simplify(Simplifier *simplifier, const Term *term, Polarity polarity);

/* Converts operand `index` of `term`, alone. */
const Theorem *convert_operand(Kernel *kernel, const Term *term, size_t index,
                               const Theorem *conversion);

/* logic.c */

/* Connectives with true, false or a repeated operand; conditionals; t = t; equations of tuples. */
const Theorem *convert_logic(Simplifier *simplifier, const Term *term);

/* assumptions.c */

void scope_enter(Simplifier *simplifier, const Term *guard);
void scope_leave(Simplifier *simplifier);
const Theorem *convert_assumed(Simplifier *simplifier, const Term *term);

/* Whether a guard says that `formula` is true; and then guard ⊢ formula. */
bool scope_assumes(const Simplifier *simplifier, const Term *formula);
const Theorem *scope_recall(Simplifier *simplifier, const Term *formula);

/* What the guards and the given rules say outright, the innermost first. The caller frees it. */
GPtrArray *known_facts(Simplifier *simplifier);

/* A numeral, an empty set or a constructor: what nothing is simpler than. */
bool term_is_plain_value(const Term *term);

/* rules.c */

/* Of two rules that apply, that of the lower rank does. The caller's rank between these. */
#define RANK_UNUSED 0 /* in force only where a scope assumes it */
#define RANK_STANDING SIZE_MAX

/* A theorem that rules were made from. */
typedef struct {
    size_t rank;
    const Term *assumption; /* P, if it is P ⊢ P */
    const Lemma *lemma;     /* if its rules only assume this lemma's statement */
    bool is_marked;         /* as a rule, by the user */
    GPtrArray *facts;       /* what it says with no quantifier or condition */
} RuleSource;

typedef enum {
    REWRITE_REPLACES,
    REWRITE_DECIDES,  /* to true or false */
    REWRITE_PERMUTES, /* it could undo itself, so it applies only toward an earlier term */
} RewriteKind;

typedef struct {
    RewriteKind kind;
    const Theorem *equation; /* Γ, conditions ⊢ pattern = replacement */
    const Term *pattern;
    Terms unknowns;
    Terms conditions;
    TypeSubstitution fixed; /* type variables that Γ or a free variable pins down */
    RuleSource *source;     /* NULL for a law */
    size_t serial;
} RewriteRule;

/* These make rules once, and give their source. It is unused at first. */
RuleSource *rules_of_assumption(Simplifier *simplifier, const Term *formula);
RuleSource *rules_of_theorem(Simplifier *simplifier, const Theorem *theorem);
void rule_source_free(gpointer source);

/* These make rules that stay in force. */
void rules_add_standing(Simplifier *simplifier, const Theorem *theorem);
void rules_add_marked(Simplifier *simplifier);

const RewriteRule *rule_of_law(Simplifier *simplifier, const Lemma *law);

/* rewriting.c */

typedef enum {
    RULES_DECIDING,
    RULES_EARLY, /* also marked ones, whose patterns are as the user wrote them and not simple */
    RULES_ALL,
} RuleChoice;

const Theorem *convert_by_given(Simplifier *simplifier, const Term *term, RuleChoice choice);
const Theorem *convert_by_laws(Simplifier *simplifier, const Term *term, LawUse use);

/* Decides a = b by what is known of b = a. */
const Theorem *convert_by_symmetry(Simplifier *simplifier, const Term *term);

/* Γ ⊢ formula, if it simplifies to true. */
const Theorem *prove_plainly(Simplifier *simplifier, const Term *formula);

/* values.c */

/* An application of a λ, or a μ, whose conditions simplify to true. */
const Theorem *convert_choice(Simplifier *simplifier, const Term *term);

/* Makes rules of the laws of a constructor, or of an equation between two, when it first occurs. */
void rules_add_for_constructors(Simplifier *simplifier, const Term *term);

/* definitions.c */

/* Unfolds a call that the options ask to have unfolded. */
const Theorem *convert_expanded(Simplifier *simplifier, const Term *term);

/* Whether `formula` is a schema that the options ask to have looked into. */
bool looks_into(const Simplifier *simplifier, const Term *formula);

/* Such a schema, if all that it says simplifies to true. */
const Theorem *convert_schema(Simplifier *simplifier, const Term *term);

/* Membership of a comprehension or of a whole type. */
const Theorem *convert_membership(Simplifier *simplifier, const Term *term);

/* One step of turning the toolkit into logic. */
const Theorem *convert_pointwise(Simplifier *simplifier, const Term *term, Polarity polarity);

/* Whether pointwise mode spells values of `type` out as tuples. */
bool type_is_spelled_out(const Simplifier *simplifier, const Type *type);

/* ⊢ p = (p.1, p.2, …) */
const Theorem *convert_to_fields(Kernel *kernel, const Term *term);

/* The same, and so on for each part that is spelled out. */
const Theorem *convert_to_tuple(Simplifier *simplifier, const Term *term);

/* arithmetic.c */

const Theorem *convert_by_evaluation(Simplifier *simplifier, const Term *term);

/* Collects like terms of a sum, and decides a comparison whose sides differ by a constant. */
const Theorem *convert_linear(Simplifier *simplifier, const Term *term);

/* quantifiers.c */

/* A run of ∀ or of ∃, opened. */
typedef struct {
    const Term *formula;
    Terms variables;
    const Term *body;
} Block;

/* The side on which a block's variables are arbitrary: ∃ as an antecedent, ∀ as a consequent. */
static inline Literal block_literal(const Term *formula, TermKind kind)
{
    return kind == TERM_EXISTS ? antecedent(formula) : consequent(formula);
}

/* Simplifies a whole binder, body and all. */
const Theorem *convert_binder(Simplifier *simplifier, const Term *term, Polarity polarity);

/* one_point.c */

/* An equation without which a block's body is trivial, and which fixes one of its variables. */
typedef struct {
    const Term *variable;
    const Term *equation;
    const Theorem *solved; /* equation ⊢ variable = value */
} Point;

bool point_find(Simplifier *simplifier, Block block, Point *point);

/* Puts the block's body, on its arbitrary side, in the place of the antecedent `point.equation`. */
const Theorem *point_discharge(Simplifier *simplifier, Block block, Point point,
                               const Theorem *theorem);

/* ⊢ body ⇔ A ∨ B for ∃, or A ∧ B for ∀, if the cases of a choice in the body have points. */
const Theorem *point_split(Simplifier *simplifier, Block block);

#endif
