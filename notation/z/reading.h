/* What the checker and the translator share while they read one paragraph or fragment: the names
 * in scope, the types being inferred, and the errors. */
#ifndef ZETAC_NOTATION_Z_READING_H
#define ZETAC_NOTATION_Z_READING_H

#include "notation/inference.h"
#include "notation/specification_private.h"
#include "notation/z/syntax.h"

/* An operator of the kernel that the toolkit gives a name to. */
typedef struct {
    const char *name;
    TermKind kind;
    bool negated;
    bool overloaded; /* it takes reals as well as integers */
} Primitive;

struct Global {
    const char *name;
    Place place;
    Types formals;    /* type variables */
    Terms parameters; /* for each formal, the variable for its set */
    const Type *type;
    const Term *term; /* over the parameters; NULL for a schema, and after an error */
    const Schema *schema;
    bool abbreviated; /* defined with ==, so that { S } is a display in every dialect */
    bool incomplete;  /* an error may have hidden some of its components */

    /* A function or relation of the toolkit has a first-order form, of `arity` operands. */
    const Symbol *first_order;
    const Primitive *primitive;
    size_t arity;
    bool is_relation;
    bool needs_carriers; /* that form is right only where the generic actuals are whole types */
};

struct Local {
    const char *name;
    Place place;
    Inferred *type;
    const SchemaText *text; /* that declares it, or NULL */
    Local *hidden;          /* the one of the same name that it hides */
    const Term *value;      /* what it stands for, while its scope is being translated */
};

/* A node that can be checked only once the type of an operand is known. */
typedef struct {
    Node *node;
    Inferred *result; /* the type that it was given meanwhile */
    Locals visible;   /* where it stands */
} Postponed;

typedef enum {
    READING_PARAGRAPH,
    READING_TRIAL, /* of a paragraph, to find the names that it uses */
    READING_FRAGMENT,
    READING_PATTERN,
} ReadingKind;

typedef struct {
    ReadingKind kind;
    const Specification *specification;
    Kernel *kernel;
    Arena *arena;
    Diagnostics *diagnostics;
    Inference inference;
    bool failed;  /* an error has been reported */
    bool lenient; /* an error may have hidden declarations, so an unknown name is no new one */

    GHashTable *scope; /* each name to its innermost Local */
    GHashTable *live;  /* the names of the variables that a new binder could capture */
    Locals formals;    /* of a generic paragraph */

    bool open;    /* an undeclared name is a free variable */
    Locals frees; /* those, in order of first use */

    bool numerals_name; /* a numeral where an element of a given set belongs is a free variable */

    /* In a trial, each key of `watched` that is looked up as a global joins `mentioned`. */
    GHashTable *watched;
    GPtrArray *mentioned;

    Terms declared; /* what each declaration x : S that has been translated says */

    Passage passage; /* so far: see translator/passages.h */
    GArray *origins; /* their stack, or NULL if none are recorded */

    Postponed *postponed;
    size_t postponed_count;
    unsigned first_line; /* of the paragraph */
    unsigned muted_line; /* it ran on from the line before, so its errors would mislead */
} Reading;

Reading reading_open(ReadingKind kind, const Specification *specification, Kernel *kernel,
                     Arena *arena, Diagnostics *diagnostics);
void reading_close(Reading *reading);

/* Reports an error, and gives the type of what has one. */
Inferred *reading_error(Reading *reading, Place place, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Whether checking found nothing wrong, here or in what this depends on. */
bool reading_is_sound(Reading *reading, Place place);

/* Gives `result`. If that is NULL and no error explains it, reports the kernel's reason. */
const void *reading_result(Reading *reading, Place place, const void *result);

/* NULL if there is none. */
const Global *reading_global(const Reading *reading, const char *name);
Local *reading_local(const Reading *reading, const char *name);

/* Brings a new local into scope. */
Local *reading_declare(Reading *reading, const char *name, Inferred *type);

/* Takes the latest locals out of scope again. */
void reading_leave(Reading *reading, Locals locals);

#endif
