/* What the parts of `auto` share. docs/automation.md gives the overview.
 *
 * Everything here reasons forwards from the negated goal. A step that the kernel refuses, say for a
 * term that is too deep, loses its clause and nothing else. */
#ifndef ZETAC_TACTICS_AUTO_PRIVATE_H
#define ZETAC_TACTICS_AUTO_PRIVATE_H

#include "machine/terms.h"
#include "tactics/auto.h"
#include "tactics/conversion.h"
#include "tactics/forms.h"
#include "tactics/lists.h"
#include "tactics/opening.h"
#include "tactics/simplify.h"

#include <glib.h>

/* premises.c: from an opened goal to the facts that the normaliser starts from. */

/* What becomes of a set variable that an equation defines. */
typedef enum {
    DEFINED_REPLACED,
    DEFINED_RECORDED, /* it is replaced, and the equation stays */
    DEFINED_NAMED,    /* it is replaced only by another variable */
} Defined;

/* Γ ⊢ P for each thing that holds if the goal is false, and then `more`. */
Theorems premises_of(Kernel *kernel, const Opening *opening, Theorems more, Defined defined);

/* names.c */

typedef struct {
    Sequent goal; /* with a variable for each comprehension that it repeats, and their equations */
    Terms variables;
    Terms sets;
} Naming;

Naming naming_new(Kernel *kernel, Sequent goal);

/* From a proof of part of the named goal to one of part of the first. */
const Theorem *naming_undo(Kernel *kernel, const Naming *naming, const Theorem *theorem);

/* normaliser.c: the state of one normalisation, and the order of its work. */

typedef struct Locals Locals;

/* A term of the problem, and how many rounds of added facts lie between it and the goal. */
typedef struct {
    const Term *term;
    unsigned distance;
} Mention;

/* Facts about terms mention more terms. Those that are further from the goal get none. */
enum { MAX_DISTANCE = 6 };

/* Most goals need few of the facts that could be added, and the rest only slow the solver. */
typedef enum {
    BREADTH_LEAN,   /* of a large goal: definitions only, with no laws and no comparisons of sets */
    BREADTH_NARROW, /* leave to the library's laws what they speak of */
    BREADTH_WIDE,
} Breadth;

typedef struct {
    Prover *prover;
    Breadth breadth;
    bool omitted; /* something that a wide problem would have */
    Kernel *kernel;
    Simplifier *simplifier;
    Locals *locals;
    AxiomIndex *axioms; /* or NULL, to use none */

    /* A universal is a free variable that stands for all values, where others are the goal's. */
    GHashTable *traits;           /* of each term: see Trait */
    GHashTable *quantified_types; /* of the universals in facts */

    unsigned distance;   /* of the facts that are being added */
    GArray *clauses;     /* of Clause: not yet facts */
    GPtrArray *facts;    /* of Theorem */
    GHashTable *assumed; /* the formulas that they came from */
    GHashTable *known;   /* the same as `stated`, as a set */
    GPtrArray *stated;   /* the formulas of the facts, before their binders were hidden */

    GHashTable *units[2]; /* by side: from a formula to the clause that has just that disjunct */

    GHashTable *visited[2];  /* terms of facts; formulas by side */
    GHashTable *mentioned;   /* the same, up to the names of universals */
    GArray *mentions;        /* of Mention, in order */
    GHashTable *functions;   /* relations whose applications the facts already explain */
    GArray *sets;            /* of Mention: operands that are not yet characterised */
    GArray *uses;            /* of SetUse: those without universals */
    GHashTable *evaluated;   /* relations f with some clause that ends in f x = y */
    GPtrArray *constructors; /* of Symbol */
} Normaliser;

typedef struct {
    const Problem *problem; /* in the prover's store; NULL if the budget ran out */
    bool omitted;           /* whether a wider one would differ */
} Normalised;

Normalised normalise(Prover *prover, Theorems facts, bool with_axioms, Breadth breadth);

/* Whether to leave out something that only a wide problem has. */
bool omit_if_narrow(Normaliser *normaliser);

typedef enum {
    TRAIT_UNIVERSAL = 1,  /* a universal occurs in it */
    TRAIT_QUANTIFIER = 2, /* it is a quantifier, or connectives lead to one */
    TRAIT_HIDDEN = 4,     /* a binder or a conditional occurs in it */
} Trait;

bool has_trait(Normaliser *normaliser, const Term *term, Trait trait);
bool is_universal(Normaliser *normaliser, const Term *term);
Terms universals_of(Normaliser *normaliser, const Term *term);

/* An arbitrary value: a new universal or, for a small tuple type, a tuple of them. */
const Term *arbitrary_value(Normaliser *normaliser, const char *hint, const Type *type);

/* Whether no term that differs from `term` only in the names of its universals was given before.
 * Formulas count once on each side. */
bool is_first_mention(Normaliser *normaliser, const Term *term, Side side);

/* clauses.c: from formulas to first-order facts. */

typedef struct {
    Literal literal;
    bool settled; /* an atom that is being defined, and so must not be unfolded */
} Disjunct;

typedef struct {
    const Theorem *theorem; /* has at most these disjuncts, besides antecedents from the goal */
    const Disjunct *disjuncts;
    size_t count;
    size_t copies; /* how many clauses share its unsplit disjuncts */
    unsigned distance;
} Clause;

/* Simplifies Γ ⊢ P and queues it as a clause. */
void clauses_assume(Normaliser *normaliser, const Theorem *fact);

/* Given ⊢ A ⇔ P, queues that the atom A implies P (as a consequent) or follows from it. */
void clauses_define(Normaliser *normaliser, const Theorem *equivalence, Side side);

/* Makes facts of all that is queued. False if the budget runs out. */
bool clauses_finish(Normaliser *normaliser);

/* facts.c */

/* Adds a clause that has no quantifier as a fact, and records its terms. */
void facts_add_clause(Normaliser *normaliser, Clause clause);

/* Adds Γ ⊢ C, where C has no quantifier, as a fact with its binders hidden and its universals
 * bound. Nothing is added for its terms. */
void facts_add(Normaliser *normaliser, const Theorem *fact);

/* one_point.c */

/* A universal and the one value of it for which an equation holds. */
typedef struct {
    const Term *variable; /* NULL if there is none */
    const Term *value;
} Solution;

Solution equation_solve(Normaliser *normaliser, const Term *formula);

/* locals.c: definitions in the goal's store, which keep facts first-order. */

Locals *locals_new(void);
void locals_free(Locals *locals);
bool is_local_call(const Term *term);

/* ∃ x • P ⊢ P[value], where the value is the call of a Skolem function. */
typedef struct {
    const Term *value;
    const Theorem *theorem;
} Witness;

Witness locals_witness(Normaliser *normaliser, const Term *existential);

/* ⊢ A ⇔ formula, for an atom A. */
const Theorem *locals_name(Normaliser *normaliser, const Term *formula);

/* ⊢ term = the same with a call in the place of each binder and conditional. */
const Theorem *locals_hide(Normaliser *normaliser, const Term *term);

/* mentions.c: what is known of the terms that facts mention. */

/* Queues the definitions of the literal's atoms, and records its terms. */
void mentions_record(Normaliser *normaliser, Disjunct disjunct);

/* Queues what is specified of a term that was recorded. */
void mentions_explain(Normaliser *normaliser, const Term *term);

/* schemas.c */

/* What is best defined in the place of `atom`: the same schema at arbitrary values, or `atom`. */
const Term *schemas_generalise(Normaliser *normaliser, const Term *atom);

/* sets.c */

/* A set where equal ones must be seen to be equal: as an operand of a term of kind `context`. */
typedef struct {
    const Term *set;
    TermKind context;
    unsigned distance;
} SetUse;

/* Whether the simplifier may know what the members of `set` are. */
bool has_known_members(const Term *set);

/* Queues that recorded sets in the same context are equal if they have the same members. */
void sets_compare(Normaliser *normaliser);

/* Queues what the members are of each recorded set that a universal might stand for. */
void sets_characterise(Normaliser *normaliser);

/* Queues what is specified of an application or a μ. */
void sets_explain_choice(Normaliser *normaliser, const Term *term);

/* free_types.c */

/* Whether it is the inverse of a constructor, whose laws then say what its values are. */
bool is_destructor(const Normaliser *normaliser, const Term *function);

/* Each queues the laws that bear on a constructor that is not applied, or on a value. */
void free_types_explain_constructor(Normaliser *normaliser, const Symbol *constructor);
void free_types_explain_value(Normaliser *normaliser, const Term *value);

/* finite_types.c */

/* Queues what the type of S says of `term`, which is # S or the claim that S is finite. */
void finite_types_explain(Normaliser *normaliser, const Term *term);

/* generics.c: facts that hold at every type. */

bool is_generic_fact(const Theorem *fact);

/* The fact at the types at which `terms` use its operators. */
Theorems generic_instances(Kernel *kernel, const Theorem *fact, Terms terms);

/* axioms.c: the choice among the specification's axioms. */

/* Queues those that speak of no constant, but of the given sets that `goal` speaks of; or all, if
 * the goal is `false`. */
void axioms_for_types(Normaliser *normaliser, Terms goal);

/* Queues those that speak of the constant that `call` calls, if it is a call. */
void axioms_for_constant(Normaliser *normaliser, const Term *call);

#endif
