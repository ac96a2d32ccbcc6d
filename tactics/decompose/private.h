/* What the parts of `decompose` share. docs/automation.md gives the overview.
 *
 * A theorem here has one consequent, the claim. Its antecedents are hypotheses, and any formulas
 * that are said to be still needed. */
#ifndef ZETAC_TACTICS_DECOMPOSE_PRIVATE_H
#define ZETAC_TACTICS_DECOMPOSE_PRIVATE_H

#include "solvers/derive.h"
#include "tactics/auto.h"
#include "tactics/conversion.h"
#include "tactics/forms.h"
#include "tactics/library.h"
#include "tactics/lists.h"
#include "tactics/match.h"
#include "tactics/opening.h"

/* A theorem that needs just one formula. */
typedef struct {
    const Theorem *theorem;
    const Term *need;
} Offer;

/* context.c: a claim and its hypotheses, which are taken apart as far as needs no case split. */

typedef enum {
    PATIENCE_GLANCE, /* only the cheapest of the brief tries */
    PATIENCE_BRIEF,
    PATIENCE_THOROUGH,
} Patience;

typedef struct Context Context;

/* That the goal's own hypotheses may contradict each other. That is rare, so it is looked into only
 * when the claim has failed or has cost much. */
typedef struct {
    const Context *context;
    uint64_t steps_left; /* of the budget, when it is time to look */
    bool is_resolved;
    const Theorem *contradiction; /* Γ ⊢; or NULL */
} Doubt;

/* What the pieces of one goal learn from each other. */
typedef struct {
    GHashTable *proved;   /* from a claim to its latest theorem */
    GHashTable *affected; /* sets that were not shown to be what they were before an update */
    GPtrArray *pending;   /* the claims that backward laws are being tried on */
    size_t favourite;     /* the try that last proved a piece after others had been costly; or 0 */
} Experience;

struct Context {
    Prover *prover;
    Effort effort;
    Patience patience; /* the most that a piece gets */
    Theorems lemmas;
    Experience *experience;
    bool is_comparing; /* the claim is a part of a larger equation: see congruence.c */
    Doubt *doubt;      /* NULL until the goal's own hypotheses are all assumed */
    const Term *claim;
    GPtrArray *hypotheses; /* those that cannot be taken apart */
    GPtrArray *wholes;     /* those that have been, and so say no more */
    GHashTable *known;     /* both, as a set */
    GHashTable *settled;   /* from a term to the equation that settles a part of it, or to NULL */
    GArray *reductions;    /* of Reduction: the way here from the outer context */
};

/* `outer` with more hypotheses and another claim, and without the variables that equations define.
 * The outermost context needs only its first five fields. */
Context context_enter(const Context *outer, Terms added, const Term *claim);

/* Frees the context, and takes a theorem of it, or NULL, to one of what was entered. */
const Theorem *context_leave(Context *context, const Theorem *theorem);

/* Proves a hypothesis, an earlier claim, t = t, or membership of a whole type; otherwise NULL. */
const Theorem *context_recall(const Context *context, const Term *formula);

/* Keeps `theorem`, unless it is NULL, for when `claim` is next recalled; and gives it back. */
const Theorem *context_remember(const Context *context, const Term *claim, const Theorem *theorem);

/* The distinct parts of `term` that have variables and stand alone, the innermost first. */
GPtrArray *standing_parts(Prover *prover, const Term *term);

/* decompose.c */

/* These give NULL, with a refusal that holds the piece that was not proved. */
const Theorem *claim_prove(const Context *context, const Term *claim);
const Theorem *claim_prove_assuming(const Context *outer, Terms added, const Term *claim);

/* congruence.c */

/* Proves an equation or an equivalence from those of the parts in which its sides differ. */
const Theorem *congruence_prove(const Context *context, const Term *claim);

/* Whether `claim` is on the way from such an equation to its parts, and so needs no other try. */
bool is_left_to_congruence(const Context *context, const Term *claim);

/* settling.c */

/* Given Γ ⊢ a = b, proves `claim` from the same with b for a, if it has a. */
Offer offer_by_equation(Prover *prover, const Term *claim, const Theorem *equation);

/* Proves `claim` from the same with a plainer value for one of its terms, if one has any. */
Offer offer_by_settling(const Context *context, const Term *claim);

/* updates.c */

/* Proves `claim` from the condition of a law whose conclusion matches it. */
Offer offer_by_law(Prover *prover, const char *name, const Term *claim);

/* Proves f ⊕ {x ↦ y} ∈ F, for a set F of functions, from claims about f, x and y. */
Offer offer_by_update(const Context *context, const Term *claim);

/* Γ ⊢ f x ∈ T for the application f x, if f is declared with the target T, and x is known to be in
 * its domain; otherwise NULL. */
const Theorem *declared_value(const Context *context, const Term *application);

/* x ↦ y, if `function` is f ⊕ {x ↦ y}; otherwise NULL. */
const Term *updated_maplet(const Term *function);

/* z = x, if `claim` applies f ⊕ {x ↦ y} to a member z of dom f, and it is open whether z is x;
 * otherwise NULL. */
const Term *open_point(const Context *context, const Term *claim);

/* functions.c: what declarations say of functions, whatever the size of their types. */

/* Γ ⊢ what follows for c∼ t, if `hypothesis` is t ∈ ran c for a constructor c; otherwise NULL. */
const Theorem *constructor_inverse(Prover *prover, const Term *hypothesis);

/* Theorems Γ ⊢ term ∈ S or Γ ⊢ term ⊆ S: hypotheses, axioms, and a declared value. */
GPtrArray *declarations_of(const Context *context, const Term *term);

/* From Γ ⊢ f ∈ F to Γ ⊢ f ∈ S → T, if F is a set of total functions; otherwise NULL. */
const Theorem *as_total(Prover *prover, const Theorem *declaration);

/* Proves x ∈ dom f or f x ∈ T from the need x ∈ S, if a hypothesis or an axiom declares
 * f as a total function from S to T. */
Offer offer_by_totality(const Context *context, const Term *claim);

/* structure.c */

/* Proves a membership, or that a set is finite, by a backward law; otherwise NULL. */
const Theorem *structure_prove(const Context *context, const Term *claim);

/* Proves ∀ v, w • (x, v) ∈ f ∧ (x, w) ∈ f ⇒ v = w from a declaration of f; otherwise NULL. */
const Theorem *structure_prove_single_valued(const Context *context, const Term *claim);

/* Adds to `facts` how long each of `parts` is that is B's prefix or suffix of a sequence. */
void structure_add_lengths(const Context *context, Terms parts, GPtrArray *facts);

/* Adds Γ ⊢ finite S for the sets that the sizes among `parts` depend on, where laws show it. */
void structure_add_finite(const Context *context, Terms parts, GPtrArray *facts);

/* finite.c */

/* Proves a claim that a set is finite from the need that it follows from the finiteness of the
 * comprehensions in it, if some can be shown finite that the context does not know to be. */
Offer offer_by_bounds(const Context *context, const Term *claim);

/* mask.c: variables in the place of terms that would only distract `auto`. */

/* How much of the quantified formulas, schemas and applications `auto` gets to see. */
typedef enum {
    DETAIL_NONE,    /* nor what bindings are made of */
    DETAIL_LIGHT,   /* those that have no schema or binding in them */
    DETAIL_SHALLOW, /* all, but not what the members are of a schema that is used as a set */
    DETAIL_FULL,
} Detail;

typedef struct Mask Mask;

Mask *mask_new(Prover *prover, Detail detail);
void mask_free(Mask *mask);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mask, mask_free)

const Term *mask_apply(Mask *mask, const Term *term);

/* From a theorem of masked formulas to one of the formulas themselves. */
const Theorem *mask_remove(const Mask *mask, const Theorem *theorem);

/* pieces.c: a claim that is taken no further apart. */

/* Tries `auto` with ever more of the hypotheses. A thorough try goes on where a brief one ends. */
const Theorem *piece_prove(const Context *context, const Term *claim, Patience patience);

/* Tries to refute the smaller hypotheses of the doubt's context, unless that has been tried. */
void doubt_resolve(Doubt *doubt);

/* needs.c: what an existential claim needs of its witnesses. */

typedef struct {
    const Context *context;
    const Theorem *theorem; /* of the claim, from the formulas */
    GPtrArray *formulas;
    GPtrArray *unknowns; /* the variables that stand for witnesses */
} Needs;

Needs needs_of(const Context *context, const Term *claim);
Needs needs_copy(const Needs *needs);
void needs_clear(Needs *needs);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Needs, needs_clear)

bool needs_is_unknown(const Needs *needs, const Term *term);

/* The unknowns that occur in `term`. */
Terms needs_unknowns_in(const Needs *needs, const Term *term);

/* The unknown that is one side of an equation, or of which that side is a part; or NULL. */
const Term *needs_equated(const Needs *needs, const Term *formula);

/* Meets one of the formulas by an offer, whose need takes its place. */
void needs_exchange(Needs *needs, Offer offer);

/* Puts a new unknown in the place of `term` in the formulas, and needs the two to be equal. */
void needs_abbreviate(Needs *needs, const Term *term, const Term *unknown);

/* Whether each conjunct of `formula` is recalled. */
bool is_plain(const Context *context, const Term *formula);

/* Gives these unknowns their values, and then each that an equation fixes. */
void needs_choose(Needs *needs, Terms chosen, Terms choices);

/* Puts tuples of new unknowns for those that are tuples. False if there are none. */
bool needs_spell_out(Needs *needs);

/* Makes one existential formula of each group that shares unknowns, so that none is left. It gives
 * how many formulas had none; they come first. */
size_t needs_separate(Needs *needs);

/* Conjoins `formulas`, which `theorem` needs, and quantifies `unknowns` in them. */
Offer offer_gather(Kernel *kernel, const Theorem *theorem, Terms formulas, Terms unknowns);

/* The same for all that is needed. */
Offer needs_offer(const Needs *needs);

/* choices.c: witnesses that depend on a case. */

/* A hypothesis that has as many cases as `choice` on each side, where neither of the two can be
 * dealt with whole; or NULL. */
const Term *choice_counterpart(const Needs *needs, const Term *choice);

/* Meets each case of the hypothesis with the same case of `choice`, which is one of the needs. */
const Theorem *choice_prove_in_pairs(const Needs *needs, const Term *choice,
                                     const Term *hypothesis);

/* Proves `claim` where `condition` holds, and where it does not. */
const Theorem *choice_prove_either_way(const Context *context, const Term *condition,
                                       const Term *claim);

/* Proves an existential claim by the cases of a disjunction or a conditional that fixes witnesses.
 * NULL if it has none. */
const Theorem *choice_prove(const Context *context, const Term *claim);

/* parts.c: witnesses that are built from parts. */

typedef struct {
    const Term *unknown;
    const Term *value;
    uint64_t score;
    Terms new_unknowns; /* in the value */
    Terms points;       /* applications of the unknown, if the new unknowns stand for those */
    bool waits;         /* for other unknowns to be chosen */
} Guess;

/* A tuple of new variables. Those of a binding are named after its fields. */
const Term *unknown_parts(Kernel *kernel, const Type *type);

/* `base` with a new unknown for its value at each point where the formulas apply its unknown. */
Guess guess_updated(Kernel *kernel, Guess base, Terms formulas);

/* The union of the members and subsets that the formulas give `unknown`, or NULL if none. */
const Term *least_set(Kernel *kernel, const Term *unknown, Terms formulas);

/* The set S that ∀ x | G • x ∈ S ⇔ P defines, or the function that ∀ x | G • S x = e does; or NULL.
 */
const Term *defined_set(Kernel *kernel, const Term *unknown, const Term *formula);

/* witnesses.c: guesses at those that no equation fixes. */

/* Whether `formula` is `hypothesis` for some values of the unknowns. */
bool guess_fits(const Needs *needs, const Term *formula, const Term *hypothesis);

/* Proves an existential claim from the need that one of at most `width` guesses is right. */
Offer guess_witnesses(const Context *context, const Term *claim, size_t width);

#endif
