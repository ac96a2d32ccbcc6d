/* Types that may still have unknown parts, and their unification.
 *
 * The type of something that has an error unifies with every type, so that checking goes on and
 * one fault gives one message. */
#ifndef ZETAC_NOTATION_INFERENCE_H
#define ZETAC_NOTATION_INFERENCE_H

#include "kernel/type.h"
#include "notation/arena.h"

typedef struct Inferred Inferred;

typedef enum {
    INFERRED_UNKNOWN,
    INFERRED_NUMBER, /* the integers or the reals */
    INFERRED_ERROR,
    INFERRED_SHAPED,
} InferredKind;

struct Inferred {
    InferredKind kind;
    Inferred *link; /* what an unknown has turned out to be */
    bool may_name;  /* a number that may be a given set instead, as a numeral names an element */

    TypeKind shape;
    const Type *known; /* once it has no unknown part */
    const char *const *fields;
    size_t count;
    Inferred **parts; /* read them with inferred_part */
};

typedef struct {
    Kernel *kernel;
    Arena *arena;
    size_t steps;   /* of the current traversal */
    bool too_large; /* some type has passed the kernel's limits */
    bool tainted;   /* some type stems from an error */

    /* What becomes of the unknowns that are left. */
    const char *open_prefix; /* unless NULL, they are type variables, named so with a number */
    unsigned open_count;     /* how many so far */
    unsigned real_choices;   /* a bit for each number in turn: whether it is real */
    unsigned number_choices; /* how many so far */
} Inference;

Inferred *inferred_new(Inference *inference, InferredKind kind);
Inferred *inferred_known(Inference *inference, const Type *known);
Inferred *inferred_power(Inference *inference, Inferred *element);
Inferred *inferred_pair(Inference *inference, Inferred *first, Inferred *second);

/* A product, or a binding of `fields` in strcmp order. It keeps both arrays. */
Inferred *inferred_tuple(Inference *inference, TypeKind shape, const char *const *fields,
                         Inferred **parts, size_t count);

/* A global's type, with `actuals` for its `formals`. */
Inferred *inferred_instance(Inference *inference, const Type *type, Types formals,
                            Inferred *const *actuals);

/* What `type` has turned out to be. Every function here that gives a type has applied this. */
Inferred *inferred_find(Inferred *type);

bool inferred_is(Inferred *type, TypeKind shape);
Inferred *inferred_part(Inference *inference, Inferred *type, size_t index);

bool inferred_unify(Inference *inference, Inferred *left, Inferred *right);

/* Unifies, except that an integer may stand where a real is wanted, in tuples too. */
bool inferred_accept(Inference *inference, Inferred *wanted, Inferred *given);

/* A type that accepts both, or NULL. */
Inferred *inferred_join(Inference *inference, Inferred *left, Inferred *right);

/* Settles the unknowns that are left. NULL if one stays open, or stems from an error. */
const Type *inferred_settle(Inference *inference, Inferred *type);

/* The type as far as it is known, to be shown or to be kept for a name whose definition has an
 * error. It settles nothing, and inferred_instance takes its gaps for errors. */
const Type *inferred_sketch(Inference *inference, Inferred *type);
bool sketch_is_gap(const Type *sketch);

#endif
