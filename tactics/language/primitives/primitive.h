/* The built-in tactics. Each is a function that applies goal.h's rules to a goal and names the
 * subgoals that are left. It fails as the kernel does: it gives false, and the store holds why. */
#ifndef ZETAC_TACTICS_LANGUAGE_PRIMITIVES_PRIMITIVE_H
#define ZETAC_TACTICS_LANGUAGE_PRIMITIVES_PRIMITIVE_H

#include "tactics/auto.h"
#include "tactics/counterexample.h"
#include "tactics/language/primitives/target.h"
#include "tactics/simplify.h"
#include "tactics/strategy.h"

typedef enum {
    TAKES_NOTHING,
    TAKES_TERMS,
    TAKES_VALUES, /* terms, or _ */
    TAKES_NAMES,
    TAKES_DEFINITIONS, /* names of things that can be unfolded */
    TAKES_STRATEGY,
    TAKES_FACTS,
} Takes;

/* The arguments after a primitive's name, or after its `with`. */
typedef struct {
    Takes takes;
    bool optional;
    bool many;
} Slot;

typedef enum {
    MODIFIER_BACKWARDS = 1 << 0,
    MODIFIER_POINTWISE = 1 << 1,
    MODIFIER_ALONE = 1 << 2,
    MODIFIER_TRUSTING = 1 << 3,
    MODIFIER_HINTED = 1 << 4,
    MODIFIER_ONLY = 1 << 5,
    MODIFIER_STRONG = 1 << 6,
    MODIFIER_INFINITE = 1 << 7,
    MODIFIER_REFUTING = 1 << 8,
} Modifier;

typedef struct {
    const char *word;
    Modifier modifier;
} ModifierWord;

/* What a primitive works on, which decides what `at` means for it and what outcomes it has. */
typedef enum {
    SPAN_GOAL,     /* one outcome; it takes no `at` */
    SPAN_FORMULA,  /* an outcome for each formula that it fits */
    SPAN_FORMULAS, /* one outcome, for all that it is aimed at */
    SPAN_PART,     /* an outcome for each part of a formula */
    SPAN_PARTS,    /* as SPAN_PART if it is aimed with a pattern, otherwise as SPAN_FORMULAS */
} Span;

/* One use of a primitive on one goal. */
typedef struct {
    Scope scope;
    const Tactic *tactic;
    Theorems facts; /* for its TAKES_FACTS slot; P ⊢ P for a predicate */
    size_t cursor;  /* where to look for the outcome: 0 at first, and then as the call leaves it */

    /* What it leaves. */
    Proof proof;
    GPtrArray *subgoals;
    bool resumable; /* there may be more outcomes */
    const Counterexample *counterexample;

    /* For the primitive's function. */
    Prover *prover;
    Kernel *kernel;
    Goal *goal;
    Target target;
    Literal literal;        /* SPAN_FORMULA: the one to work on */
    Simplifier *simplifier; /* `simplify`: one for all the formulas */
} Call;

struct Primitive {
    const char *name;
    const char *usage;
    bool (*run)(Call *call);
    Span span;
    unsigned modifiers;
    Slot arguments;
    Slot with;
    const char *summary; /* a sentence, for the shell's help */
    bool needs_object;   /* an argument or `at` must be given */

    /* SPAN_FORMULA: whether it is worth a try on `literal`, and the reason if it is on none. */
    bool (*fits)(const Call *call, Literal literal);
    const char *misfit;
};

/* Each list ends with a NULL name. */
extern const Primitive primitives[];
extern const ModifierWord modifier_words[];

const Primitive *primitive_find(const char *name);

/* The arguments of `use` that stand in a slot of that sort. */
Arguments primitive_arguments(const Tactic *use, Takes takes);

/* Looks for the next outcome of the call's tactic on `goal`. */
bool primitive_apply(Call *call, Goal *goal);

/* For the primitives' functions. */

bool call_has(const Call *call, Modifier modifier);
bool call_refuse(Call *call, const char *reason, const Term *term);

/* Adds a subgoal to the outcome; false for NULL. */
bool call_leave(Call *call, Goal *subgoal);

Walk call_walk(const Call *call, const Goal *goal, Conversion conversion);

/* guards.c */
bool primitive_denied(Call *call);
bool primitive_generated(Call *call);
bool primitive_schematic(Call *call);
bool primitive_in_b(Call *call);
bool primitive_repeated(Call *call);
bool primitive_numeric(Call *call);

/* logic.c */
bool primitive_skip(Call *call);
bool primitive_fail(Call *call);
bool primitive_assumption(Call *call);
bool primitive_intro(Call *call);
bool primitive_split(Call *call);
bool primitive_flatten(Call *call);
bool primitive_witness(Call *call);
bool primitive_have(Call *call);
bool primitive_drop(Call *call);
bool primitive_specify(Call *call);
bool fits_intro(const Call *call, Literal literal);
bool fits_split(const Call *call, Literal literal);
bool fits_witness(const Call *call, Literal literal);
bool fits_instantiate(const Call *call, Literal literal);

/* induction.c */
bool primitive_cases(Call *call);
bool primitive_induction(Call *call);

/* facts.c */
bool primitive_use(Call *call);
bool primitive_apply_fact(Call *call);
bool primitive_rewrite(Call *call);
bool fits_apply(const Call *call, Literal literal);

/* conversions.c */
bool primitive_extensionality(Call *call);
bool primitive_substitute(Call *call);
bool primitive_unfold(Call *call);
bool primitive_expand(Call *call);
bool primitive_onepoint(Call *call);
bool primitive_simplify(Call *call);
bool primitive_evaluate(Call *call);
bool fits_extensionality(const Call *call, Literal literal);
bool fits_substitute(const Call *call, Literal literal);

/* Whether `unfold` knows this name. If not, `complaint` is set to why, for g_free. */
bool unfold_knows(const Prover *prover, const char *name, char **complaint);

/* dividing.c */
bool primitive_divide(Call *call);

/* The strategy that `divide` takes this name for. If none, `complaint` is set to why, for g_free.
 */
const Strategy *divide_finds(const Prover *prover, const char *name, const Term *step,
                             char **complaint);

/* counting.c */
bool primitive_hints(Call *call);
bool primitive_regions(Call *call);

/* listing.c */
bool primitive_list(Call *call);

/* deciding.c */
bool primitive_arithmetic(Call *call);
bool primitive_auto(Call *call);
bool primitive_decompose(Call *call);
bool primitive_direct(Call *call);
bool primitive_recall(Call *call);
bool primitive_refute(Call *call);
bool primitive_construct(Call *call);
bool primitive_stock(Call *call);

#endif
