/* B's predicates and expressions to kernel terms, in two passes.
 *
 * Checking resolves names and infers types, which may stay open until later text is checked: a
 * local variable has its type from an assignment. Translating gives the term of a node as it was
 * last checked, so one tree can serve several instances of a machine. */
#ifndef ZETAC_NOTATION_B_FORMULAS_FORMULAS_H
#define ZETAC_NOTATION_B_FORMULAS_FORMULAS_H

#include "notation/b/syntax.h"
#include "notation/diagnostics.h"
#include "notation/inference.h"
#include "notation/origin.h"

typedef struct BName BName;

/* What a name stands for. */
struct BName {
    const char *name;
    Place place;
    Inferred *type;

    /* Read at each translation. If it is NULL then, it becomes b_variable's. */
    const Term *value;

    const char *forbidden; /* unless NULL, a use is the error "`name` " and this phrase */
    const char *reminder;  /* unless NULL, ends the message if it stands where no set belongs */
    void *owner;           /* for whoever declared it */
    BName *hidden;         /* the one of the same name that it hides */
};

typedef struct {
    Kernel *kernel;
    Arena *arena;
    Diagnostics *diagnostics;
    Inference inference;
    bool failed;   /* an error has been reported, so translating gives NULL */
    bool lenient;  /* an error may have hidden declarations, so an unknown name is no new one */
    bool fragment; /* the text is outside any machine, so S1 may name an element of the set S */
    bool naming;   /* there, any other unknown name is a free variable, for such an element */

    /* Unless it is NULL, each translation pushes one Origin here: see origins_gather. */
    GArray *origins;

    struct BState *state; /* private to the files behind this header */
} BReading;

/* The arena must outlive the reading. b_declare_basics must have been called. */
BReading *b_reading_new(Kernel *kernel, Arena *arena, Diagnostics *diagnostics);
void b_reading_free(BReading *reading);

/* Reports an error, and gives the type of what has one. */
Inferred *b_error(BReading *reading, Place place, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* "; did you mean `meant`?", or "" for NULL, to end such a message with. */
const char *b_advice(BReading *reading, const char *meant);

/* Scopes. */

/* Brings a name into scope, where it hides any other of that spelling. A NULL `type` is yet to be
 * inferred. x$0 is the name "x$0" if that is in scope, and otherwise an error. */
BName *b_declare(BReading *reading, const char *name, Place place, Inferred *type);

/* The same for a name that stands for a term. */
BName *b_declare_term(BReading *reading, const char *name, Place place, const Term *term);

/* NULL if there is none. */
BName *b_lookup(const BReading *reading, const char *name);

/* The same for a B_NAME or B_BEFORE, with an error and a suggestion if there is none. */
BName *b_resolve(BReading *reading, const BNode *node);

/* Leaving takes out of scope all that was declared since the mark. The names stay valid. */
size_t b_scope_mark(const BReading *reading);
void b_scope_leave(BReading *reading, size_t mark);

/* Checking. */

void b_check_predicate(BReading *reading, const BNode *node);
Inferred *b_check_expression(BReading *reading, const BNode *node);

/* `role` begins the message, as in "the value of `x`" has type …, but … is expected. */
void b_check_against(BReading *reading, const BNode *node, Inferred *wanted, const char *role);

/* Ends the checking of a clause or an operation: decides each - and * and r'f that waited for the
 * type of an operand. Settling and translating do so themselves. */
void b_check_postponed(BReading *reading);

/* The name's type; or NULL, with an error unless there has been one, if nothing determines it. */
const Type *b_settle(BReading *reading, BName *name);

/* As B writes it, with ? for what is unknown. It lives in the arena. */
const char *b_type_text(BReading *reading, Inferred *type);

/* Translating. */

/* The name's value. If it has none yet, that becomes the free variable of its name and type. */
const Term *b_variable(BReading *reading, BName *name);

/* The term of a node that was itself given to a check above, or is a part of such a node; or NULL
 * after an error. Its bound variables capture nothing, whatever the values of names are. */
const Term *b_translate(BReading *reading, const BNode *node);

/* Checks and translates at once. `expected` may be NULL for either a predicate or an expression,
 * and is the type of formulas for a predicate. This is what fragment_read does in B. */
const Term *b_read(BReading *reading, const BNode *node, const Type *expected);

#endif
