/* What the parts of a partition share.
 *
 * The tree of classes has a level for each strategy. Beneath it lies a finer tree of Branchings,
 * with a level for each split, and that is what the proofs follow. */
#ifndef ZETAC_ANALYSES_PARTITION_PRIVATE_H
#define ZETAC_ANALYSES_PARTITION_PRIVATE_H

#include "analyses/partition.h"
#include "machine/terms.h"
#include "solvers/derive.h"
#include "tactics/conversion.h"
#include "tactics/strategy.h"

typedef enum {
    FACT_WHOLE,
    FACT_OPENED,  /* other facts say the same: its conjuncts, or one of its disjuncts */
    FACT_DIVIDED, /* a strategy has put one of its cases beside it */
} FactState;

/* Something that holds in a branching. */
typedef struct {
    const Term *formula;
    FactState state;

    /* Its antecedents are the assumptions of this branching and those above it. */
    const Theorem *proof;

    /* Of one that is opened: other facts ⊢ formula. */
    const Theorem *restoration;

    bool is_added;      /* by a split, so it may stand in a summary */
    bool is_background; /* such as the invariant: only a strategy that is aimed at it divides it */
    unsigned made_by;   /* the move whose own words it is, counted from 1; or 0 */
} Fact;

typedef LIST(Fact) Facts;

struct Branching {
    const Branching *parent;
    const Term *assumption; /* what it adds to its parent */
    Facts facts;
    ClassRole role;

    const Term *subject; /* that was divided to make it, or NULL */
    unsigned move;

    /* facts ⊢, if it is pruned. */
    const Theorem *emptiness;

    /* In an invalid class: facts, precondition ⊢ */
    const Theorem *exclusion;

    Branching **children;
    size_t count;

    /* facts ⊢ the assumption of each child. NULL where that is not proved. */
    const Theorem *cover;

    const TestClass *leaf;
};

typedef struct {
    Prover *prover;
    Kernel *kernel;
    const Operation *operation;
    Terms givens;
    Terms results;
    size_t max_classes;
    GHashTable *invariants; /* their conjuncts, before and after, through schemas */
    GHashTable *attempts;   /* from a sequent, as a formula, to its proof or NULL */
    GHashTable *stated;     /* from a formula to effect ⊢ formula, or NULL */
    GHashTable *reshaped;   /* from a formula to what `reshape` gave */
} Splitter;

/* The cases of one subject. */
typedef struct {
    Terms cases;

    /* ⊢ subject ⇔ term_join(TERM_OR, cases), with true for a subject that is an expression. If it
     * is NULL, a proof that the cases cover the branching is searched for. */
    const Theorem *equivalence;

    bool is_fork;       /* the cases are made of the subject's own parts */
    bool has_remainder; /* the last case is untested */
    bool continues;     /* the same move may divide the cases */
    bool repeats;       /* it may divide the subject again */
    bool is_too_large;  /* it would make more classes than are allowed */
} Split;

/* facts.c */

/* NULL if `formula` is none of them. */
const Fact *facts_find(Facts facts, const Term *formula);

/* `facts` with the conjuncts of `model.formula` put at `place`, each with the marks of `model`. */
Facts facts_insert(Splitter *splitter, Facts facts, size_t place, Fact model);

/* facts ⊢, if one of the facts is false or the negation of another. */
const Theorem *facts_clash(Kernel *kernel, Facts facts);

/* The assumptions for an attempt: the facts that are not opened and that are linked to `term` by a
 * chain of shared variables. Those that mention any of `excluded` are left out. */
Terms facts_related(Kernel *kernel, Facts facts, const Term *term, Terms excluded);

/* `theorem`, with the assumptions of branchings in the place of the facts that it rests on. */
const Theorem *facts_discharge(Kernel *kernel, Facts facts, const Theorem *theorem);

/* assumptions ⊢ conclusions, as a sequent. */
Sequent sequent_of(Kernel *kernel, Terms assumptions, Terms conclusions);

/* Proves part of that sequent if our own solver soon does, and remembers the outcome. */
const Theorem *splitter_attempt(Splitter *splitter, Terms assumptions, Terms conclusions);

/* From Γ ⊢ term_join(TERM_OR, cases) to Γ ⊢ cases. */
const Theorem *cases_apart(Kernel *kernel, const Theorem *disjunction, Terms cases);

/* one ⊢ P, from ⊢ P ⇔ term_join(TERM_OR, cases), where `one` is among the cases. */
const Theorem *case_restores(Kernel *kernel, const Theorem *equivalence, const Term *one,
                             Terms cases);

/* summary.c */

/* Sets the condition, summary and predicate of the class that `branching` is, where `above` is its
 * parent's. Notes in the branching's facts why each that is left out of the summary follows. */
void summarise(Splitter *splitter, Branching *branching, const Branching *above, TestClass *class);

/* `theorem`, with the predicate of the leaf in the place of the facts that it rests on. */
const Theorem *summary_lift(Kernel *kernel, const Branching *leaf, const Theorem *theorem);

/* The assumptions of branchings ⊢ the predicate of the leaf. */
const Theorem *summary_prove(Kernel *kernel, const Branching *leaf);

/* forks.c */

/* ¬ formula, as a person would write it: a ≥ b for a < b, and P for ¬ P. */
const Term *complement(Kernel *kernel, const Term *formula);

/* The body of a call of a schema, or NULL for any other term. */
const Term *schema_body(const Splitter *splitter, const Term *term);

/* ⊢ formula ⇔ other, which has a schema unfolded or a negation moved inwards; or NULL. */
const Theorem *reshape(Splitter *splitter, const Term *formula);

/* Splits a disjunction, an implication, an equivalence or a conditional, also under ∃. */
bool fork_formula(Splitter *splitter, const Term *formula, Split *split);

/* ⊢ formula ⇔ A ∨ B, where P ⇒ Q counts as ¬ P ∨ Q. NULL for a formula of any other form. */
const Theorem *as_disjunction(Kernel *kernel, const Term *formula);

/* values.c */

bool divide_free_type(Splitter *splitter, const Term *subject, Split *split);
bool divide_members(Splitter *splitter, const Term *subject, Split *split);
bool divide_subsets(Splitter *splitter, Facts facts, const Term *subject, Split *split);

/* `wanted` are numerals. If there are none, it takes those that the operation compares `subject`
 * with. */
bool divide_ranges(Splitter *splitter, const Term *subject, Terms wanted, Split *split);

/* The numeral that `term` is equal to, or NULL. */
const Term *numeral_of(Splitter *splitter, const Term *term);

/* moves.c */

typedef enum {
    MOVE_BEHAVIOURS,
    MOVE_DECISION,  /* the same, but it leaves conditions whole: those mention no result */
    MOVE_REWRITING, /* the same, but a theorem divides each disjunction of conditions */
    MOVE_THEOREM,
    MOVE_FREE_TYPES,
    MOVE_RANGES,
    MOVE_MEMBERS,
    MOVE_SUBSETS,
    MOVE_INVALID,
} MoveKind;

/* One strategy of a recipe. */
typedef struct {
    MoveKind kind;
    unsigned number; /* from 1 */
    const char *name;
    Place place;
    const Strategy *strategy;
    bool has_remainder; /* the last case of its theorem is untested */
    Terms points;
    const Term *aim; /* or NULL */
} Move;

static inline bool move_forks(const Move *move)
{
    return move->kind == MOVE_BEHAVIOURS || move->kind == MOVE_DECISION ||
           move->kind == MOVE_REWRITING;
}

/* The recipe's strategies, or else the default; NULL for none. */
const char *moves_of_recipe(const Kernel *kernel, Recipe recipe);

/* Appends a Move for each strategy of `text`. Gives false after an error. */
bool moves_read(Splitter *splitter, const char *text, const Term *step, GArray *moves,
                Diagnostics *diagnostics);

/* subjects.c */

/* Finds what a move divides, and remembers what it has seen. */
typedef struct Seeker Seeker;

Seeker *seeker_new(Splitter *splitter, const Move *move);
void seeker_free(Seeker *seeker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Seeker, seeker_free)

/* The next term that the move divides in `branching`, with its cases; or NULL. */
const Term *seeker_next(Seeker *seeker, const Branching *branching, Split *split);

/* Whether the move has no aim, or `formula` has something in common with it. */
bool seeker_touches(Seeker *seeker, const Term *formula);

/* invalid.c */

/* Appends a Branching with no parent for each conjunct of the precondition that the seeker's move
 * touches. */
void invalid_branchings(Splitter *splitter, Seeker *seeker, GPtrArray *branchings);

#endif
