/* Sharing terms, and building those that have no operands or are made of others. */
#include "kernel/private.h"

enum { LONGEST_UNBALANCED_JOIN = 128, VARIABLE_BITS = 32 };

typedef struct {
    const Term *shape;
    const Term *const *operands;
} TermKey;

bool term_is_binder(const Term *term)
{
    return term->kind >= TERM_FORALL && term->kind <= TERM_CHOICE;
}

bool term_is_equation(const Term *term)
{
    return term->kind == TERM_EQUAL || term->kind == TERM_IFF;
}

bool term_is_carrier(const Term *term)
{
    bool whole =
        term->kind == TERM_CARRIER || term->kind == TERM_POWER || term->kind == TERM_PRODUCT;
    for (size_t i = 0; whole && i < term->count; i++) {
        whole = term_is_carrier(term->operands[i]);
    }
    return whole;
}

Terms term_operands(const Term *term)
{
    return (Terms){term->operands, term->count};
}

size_t terms_find(Terms terms, const Term *term)
{
    size_t place = 0;
    while (place < terms.count && terms.items[place] != term) {
        place++;
    }
    return place;
}

bool terms_equal(Terms left, Terms right)
{
    bool equal = left.count == right.count;
    for (size_t i = 0; equal && i < left.count; i++) {
        equal = left.items[i] == right.items[i];
    }
    return equal;
}

static uint64_t digest(mpz_srcptr number)
{
    return mpz_size(number) <= 1 ? 2 * mpz_get_ui(number) + (mpz_sgn(number) < 0)
                                 : mpz_fdiv_ui(number, 4294967291U);
}

/* What tells a term from others of its kind, type and operands. For a numeral it is only a hash. */
static uint64_t datum(const Term *term)
{
    switch (term->kind) {
    case TERM_VARIABLE:
        return (uintptr_t)term->name;
    case TERM_BOUND:
    case TERM_SELECT:
        return term->index;
    case TERM_CALL:
        return term->symbol->id;
    case TERM_NUMBER:
        return hash_mix(digest(mpq_numref(term->number)), digest(mpq_denref(term->number)));
    default:
        return term_is_binder(term) ? term->bound->id : 0;
    }
}

static bool same_term(const void *stored, const void *wanted)
{
    const Term *term = stored;
    const TermKey *key = wanted;
    if (term->kind != key->shape->kind || term->type != key->shape->type ||
        !terms_equal(term_operands(term), (Terms){key->operands, key->shape->count})) {
        return false;
    }
    return term->kind == TERM_NUMBER ? mpq_equal(term->number, key->shape->number) != 0
                                     : datum(term) == datum(key->shape);
}

static void keep_integer(Kernel *kernel, mpz_ptr kept, mpz_srcptr value)
{
    size_t size = mpz_size(value);
    mp_limb_t *limbs = kernel_allocate(kernel, size + 1, sizeof *limbs);
    memcpy(limbs, mpz_limbs_read(value), size * sizeof *limbs);
    mpz_roinit_n(kept, limbs, mpz_sgn(value) * (mp_size_t)size);
}

static void measure(Term *term)
{
    term->loose = term->kind == TERM_BOUND ? (uint32_t)term->index + 1 : 0;
    term->variables = term->kind == TERM_VARIABLE ? 1U << term->id % VARIABLE_BITS : 0;
    term->generic = term->type->generic || (term_is_binder(term) && term->bound->generic);
    term->depth = 1;
    term->size = 1;
    for (size_t i = 0; i < term->count; i++) {
        const Term *operand = term->operands[i];
        term->loose = operand->loose > term->loose ? operand->loose : term->loose;
        term->depth = operand->depth >= term->depth ? operand->depth + 1 : term->depth;
        term->size =
            operand->size > UINT32_MAX - term->size ? UINT32_MAX : term->size + operand->size;
        term->variables |= operand->variables;
        term->generic |= operand->generic;
    }
    if (term_is_binder(term) && term->loose > 0) {
        term->loose--;
    }
}

static bool is_shallow(Kernel *kernel, size_t depth)
{
    return require(kernel, depth < TERM_MAX_DEPTH, "the term is nested too deeply", NULL);
}

const Term *term_share(Kernel *kernel, const Term *shape, const Term *const *operands)
{
    if (!shape->type || (term_is_binder(shape) && !shape->bound)) {
        return NULL;
    }
    size_t count = shape->count;
    uint64_t hash = hash_mix(hash_mix(shape->kind, shape->type->id), datum(shape));
    uint32_t terms = 0;
    for (size_t i = 0; i < count; i++) {
        if (!operands[i] || !is_shallow(kernel, operands[i]->depth)) {
            return NULL;
        }
        hash = hash_mix(hash, operands[i]->id);
        terms = operands[i]->id < terms ? terms : operands[i]->id + 1;
    }
    if (shape->kind == TERM_SELECT && count == 1 && operands[0]->kind == TERM_TUPLE) {
        return operands[0]->operands[shape->index];
    }
    const Term *known =
        shared_find(kernel, SHARED_TERM, hash, terms, same_term, &(TermKey){shape, operands});
    if (known || !kernel_may_grow(kernel)) {
        return known;
    }
    Term *term = kernel_allocate(kernel, 1, sizeof *term + count * sizeof *operands);
    *term = *shape;
    term->id = kernel->next.terms++;
    for (size_t i = 0; i < count; i++) {
        term->operands[i] = operands[i];
    }
    if (shape->kind == TERM_NUMBER) {
        mpq_ptr number = kernel_allocate(kernel, 1, sizeof *number);
        keep_integer(kernel, mpq_numref(number), mpq_numref(shape->number));
        keep_integer(kernel, mpq_denref(number), mpq_denref(shape->number));
        term->number = number;
    }
    measure(term);
    shared_add(kernel, SHARED_TERM, hash, term);
    return term;
}

const Term *term_variable(Kernel *kernel, const char *name, const Type *type)
{
    Term shape = {.kind = TERM_VARIABLE, .type = type, .name = kernel_name(kernel, name)};
    return term_share(kernel, &shape, NULL);
}

const Term *term_fresh(Kernel *kernel, const char *hint, const Type *type)
{
    const char *name = NULL;
    do {
        name =
            kernel_format(kernel, "%.*s%%%u", (int)strcspn(hint, "%"), hint, ++kernel->next.fresh);
    } while (kernel_find_name(kernel, name));
    return term_variable(kernel, name, type);
}

const Term *term_apart(Kernel *kernel, const char *hint, const Type *type, const Term *term)
{
    const Term *variable = term_variable(kernel, hint, type);
    return variable && term_occurs(variable, term) ? term_fresh(kernel, hint, type) : variable;
}

const Term *term_bound(Kernel *kernel, size_t index, const Type *type)
{
    Term shape = {TERM_BOUND, .type = type, .index = index};
    return is_shallow(kernel, index) ? term_share(kernel, &shape, NULL) : NULL;
}

const Term *term_number(Kernel *kernel, const Type *type, mpq_srcptr value)
{
    size_t bits = mpz_sizeinbase(mpq_numref(value), 2) + mpz_sizeinbase(mpq_denref(value), 2);
    if (!type || !require(kernel, bits <= NUMBER_MAX_BITS, "the number is too large", NULL) ||
        !require(kernel, mpz_sgn(mpq_denref(value)) != 0, "the denominator is zero", NULL)) {
        return NULL;
    }
    mpq_ptr reduced = kernel->scratch;
    if (mpz_cmp_ui(mpq_denref(value), 1) != 0) {
        mpz_set(mpq_numref(reduced), mpq_numref(value));
        mpz_set(mpq_denref(reduced), mpq_denref(value));
        mpq_canonicalize(reduced);
        value = reduced;
    }
    bool whole = mpz_cmp_ui(mpq_denref(value), 1) == 0;
    Term shape = {.kind = TERM_NUMBER, .type = type, .number = value};
    return type->kind == TYPE_REAL || (type->kind == TYPE_INTEGER && whole)
               ? term_share(kernel, &shape, NULL)
               : kernel_refuse(kernel, "the number is not of that type", NULL);
}

const Term *term_integer(Kernel *kernel, long value)
{
    mp_limb_t magnitude = value < 0 ? -(mp_limb_t)value : (mp_limb_t)value;
    mp_limb_t one = 1;
    mpq_t number;
    mpz_roinit_n(mpq_numref(number), &magnitude, value < 0 ? -1 : 1);
    mpz_roinit_n(mpq_denref(number), &one, 1);
    Term shape = {.kind = TERM_NUMBER, .type = kernel->integer, .number = number};
    return term_share(kernel, &shape, NULL);
}

const Term *term_truth(Kernel *kernel, bool value)
{
    Term shape = {.kind = value ? TERM_TRUE : TERM_FALSE, .type = kernel->formula};
    return term_share(kernel, &shape, NULL);
}

const Term *term_unary(Kernel *kernel, TermKind kind, const Term *operand)
{
    return term_make(kernel, kind, NULL, TERMS(operand));
}

const Term *term_binary(Kernel *kernel, TermKind kind, const Term *left, const Term *right)
{
    return term_make(kernel, kind, NULL, TERMS(left, right));
}

const Term *term_equation(Kernel *kernel, const Term *left, const Term *right)
{
    bool formulas = left && left->type == kernel->formula;
    return term_binary(kernel, formulas ? TERM_IFF : TERM_EQUAL, left, right);
}

const Term *term_join(Kernel *kernel, TermKind kind, Terms formulas)
{
    if (formulas.count <= 1) {
        return formulas.count ? formulas.items[0] : term_truth(kernel, kind == TERM_AND);
    }
    size_t first = formulas.count > LONGEST_UNBALANCED_JOIN ? formulas.count / 2 : 1;
    const Term *left = term_join(kernel, kind, (Terms){formulas.items, first});
    const Term *right =
        term_join(kernel, kind, (Terms){formulas.items + first, formulas.count - first});
    return term_binary(kernel, kind, left, right);
}

const Term *term_carrier(Kernel *kernel, const Type *type)
{
    if (!type) {
        return NULL;
    }
    const Term **parts = kernel_allocate(kernel, type->count, sizeof *parts);
    for (size_t i = 0; i < type->count; i++) {
        parts[i] = term_carrier(kernel, type->parts[i]);
    }
    TermKind kind = type->kind == TYPE_POWER ? TERM_POWER : TERM_CARRIER;
    kind = type_is_tuple(type) ? TERM_PRODUCT : kind;
    return term_make(kernel, kind, type_power(kernel, type), (Terms){parts, type->count});
}

bool terms_stand_alone(Kernel *kernel, Terms terms)
{
    bool alone = terms_find(terms, NULL) == terms.count;
    for (size_t i = 0; alone && i < terms.count; i++) {
        alone = require(kernel, !terms.items[i]->loose, "an index is outside its binder", NULL);
    }
    return alone;
}

bool terms_are_distinct_variables(Kernel *kernel, Terms terms)
{
    bool valid = terms_stand_alone(kernel, terms);
    Table seen = {0};
    for (size_t i = 0; valid && i < terms.count; i++) {
        valid = terms.items[i]->kind == TERM_VARIABLE && table_add(&seen, terms.items[i], 0);
        require(kernel, valid, "expected distinct variables", terms.items[i]);
    }
    table_free(&seen);
    return valid;
}
