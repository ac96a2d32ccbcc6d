/* What the kernel's own files share. */
#ifndef ZETAC_KERNEL_PRIVATE_H
#define ZETAC_KERNEL_PRIVATE_H

#include "kernel/verdict.h"

#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define ORDER(left, right) (((left) > (right)) - ((left) < (right)))

/* An open-addressing table on the C heap. It is never walked, so no order depends on an address. */
typedef struct {
    const void *key;
    uint64_t tag;
    const void *value;
} Entry;

typedef struct {
    Entry *entries;
    size_t capacity;
    size_t count;
} Table;

/* As a map from a key and a tag. A value may be NULL; a missing entry is NULL too. Putting gives
 * true if the key and tag are new. */
Entry *table_entry(const Table *table, const void *key, uint64_t tag);
const void *table_get(const Table *table, const void *key, uint64_t tag);
bool table_put(Table *table, const void *key, uint64_t tag, const void *value);

/* As a set: it puts NULL. */
bool table_add(Table *table, const void *key, uint64_t tag);
void table_free(Table *table);

/* Zeroed memory for `free`. Never NULL. */
void *heap_allocate(size_t size);

static inline uint64_t hash_mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 29);
}

typedef struct Block Block;

typedef struct {
    uint32_t types;
    uint32_t terms;
    uint32_t declarations;
    uint32_t theorems;
    uint32_t fresh;
} Counters;

struct Kernel {
    Kernel *parent;
    size_t children;
    Block *blocks;
    size_t bytes;
    size_t byte_budget;
    Meter *meter;
    void *meter_context;
    Refusal refusal;
    Counters next;
    Table shared;       /* names, types and terms, tagged with their hashes */
    Table declarations; /* by name, tagged with their kind */
    Table polynomials;  /* of terms */
    mpq_t scratch;      /* for a result on its way to term_number */
    Axioms axioms;      /* this store's own */
    const Type *formula;
    const Type *integer;
    const Type *real;
};

/* Hash-consing, across a store and its ancestors. Hashes of different sorts never coincide. A store
 * with fewer than `terms` terms lacks an operand of what is wanted, and is not searched. */
typedef enum { SHARED_NAME, SHARED_TYPE, SHARED_TERM } SharedSort;
typedef bool Same(const void *stored, const void *wanted);
const void *shared_find(const Kernel *kernel, SharedSort sort, uint64_t hash, uint32_t terms,
                        Same *same, const void *wanted);
void shared_add(Kernel *kernel, SharedSort sort, uint64_t hash, const void *object);
const char *kernel_find_name(const Kernel *kernel, const char *text);

/* A side condition: `holds`, with a refusal if it does not. */
static inline bool require(Kernel *kernel, bool holds, const char *reason, const Term *term)
{
    if (!holds) {
        kernel_refuse(kernel, reason, term);
    }
    return holds;
}

/* False, with a refusal, while the store has children. */
bool kernel_may_grow(Kernel *kernel);

/* Adds to a list that only APPEND has built. */
#define APPEND(kernel, list, item)                                                       \
    do {                                                                                 \
        __typeof__(*(list).items) appended = (item);                                     \
        (list).items =                                                                   \
            list_append(kernel, (list).items, (list).count, &appended, sizeof appended); \
        (list).count++;                                                                  \
    } while (0)
void *list_append(Kernel *kernel, const void *items, size_t count, const void *item, size_t size);

/* As qsort, but it drops repeats and gives the number of items that are left. */
size_t sort_uniquely(void *items, size_t count, size_t size,
                     int (*order)(const void *, const void *));

/* Room for `count` items: the array `few` if they fit, to spare the store. */
#define ROOM(kernel, few, count) \
    ((count) <= COUNT_OF(few) ? (few) : kernel_allocate(kernel, count, sizeof *(few)))

/* Makes a borrowed list the store's own. */
#define KEEP(kernel, list) \
    ((list).items = kernel_copy(kernel, (list).items, (list).count, sizeof *(list).items))

/* Text as printf makes it, in the store. */
__attribute__((format(printf, 2, 3))) char *kernel_format(Kernel *kernel, const char *format, ...);

/* The place of `name` in a table of names, or the table's length. */
size_t names_find(const char *const *names, size_t count, const char *name);

/* The place of an item in a list, or the list's length. */
size_t types_find(Types types, const Type *type);

bool terms_equal(Terms left, Terms right);

const Type *type_plain(Kernel *kernel, TypeKind kind, const char *name);
void type_collect_variables(Kernel *kernel, const Type *type, Types *variables);

/* The term with the kind, type, name, datum and count of `shape`. It checks no types. */
const Term *term_share(Kernel *kernel, const Term *shape, const Term *const *operands);

/* term_binder, for a body that is known to use index 0 at `type`. `hint` is a kernel_name. */
const Term *term_binder_unchecked(Kernel *kernel, TermKind kind, const char *hint, const Type *type,
                                  const Term *body);

/* Whether all are there, and stand alone. */
bool terms_stand_alone(Kernel *kernel, Terms terms);
bool terms_are_distinct_variables(Kernel *kernel, Terms terms);

/* How a call instantiates its symbol's type variables. */
bool call_types(Kernel *kernel, const Symbol *symbol, const Type *type, Terms operands,
                TypeSubstitution *types);

/* A variable named after `hint` that is not free in `term`. */
const Term *term_apart(Kernel *kernel, const char *hint, const Type *type, const Term *term);

/* A numeral of `type`: +, -, *, div, mod or / of two numerals. NULL for a divisor of zero. */
const Term *number_combine(Kernel *kernel, TermKind kind, const Type *type, const Term *left,
                           const Term *right);

/* Sorted sequents. */
Sequent sequent_sorted(Kernel *kernel, Sequent sequent);
Sequent sequent_union(Kernel *kernel, Sequent left, Sequent right);
Sequent sequent_without(Kernel *kernel, Sequent sequent, Sequent removed);
bool sequent_is_sound(Kernel *kernel, Sequent sequent);

/* The one maker of theorems: `kept` is sorted and needs no check, `added` is anything. */
const Theorem *conclude(Kernel *kernel, Step step, Sequent kept, Sequent added);

/* ⊢ formula, by `step` alone. */
const Theorem *conclude_formula(Kernel *kernel, Step step, const Term *formula);

/* Whether `step` has one name, type, term, literal, model or premise for each n, y, t, l, m or p in
 * `shape`, where one space parts them. A star after the last of a letter stands for any number. */
bool step_has_shape(const Step *step, const char *shape);

bool theorems_present(Theorems theorems);

/* Whether `theorem` is just ⊢ formula. */
bool theorem_states(const Theorem *theorem, const Term *formula);

/* That `value`, of a free type, is made by a constructor; that it is an element up to `size`. */
const Term *is_constructed(Kernel *kernel, const Term *value);
const Term *is_element(Kernel *kernel, const Term *value, const Term *size);

bool model_questions(Kernel *kernel, const Model *model, const Axiom *axiom);
Axioms model_axioms(Kernel *kernel, const Model *model, bool in_question);
bool fixings_are_valid(Kernel *kernel, const Fixings *fixings);

extern const char *const principle_names[PRINCIPLE_FINITE_INDUCTION + 1];
extern const char *const free_law_names[FREE_INDUCTION + 1];

/* For free_type.c: constructors are declared as the constants of theory.c are. */
Symbol *theory_new_symbol(Kernel *kernel, const char *name, Terms parameters, const Type *type);
const Axiom *theory_new_axiom(Kernel *kernel, const char *name, const Term *formula,
                              const Type *owner);
bool theory_declares_here(const Kernel *kernel, const Type *type);

#endif
