/* What B text says of the integers' bounds and of the sizes of deferred sets. */
#include "notation/b/assembly/assembly.h"
#include "notation/b/operators.h"

#include <string.h>

static const char scope_prefix[] = "scope_";

static bool exponentiate(long base, long exponent, long *value)
{
    enum { MAX_EXPONENT = 63 };
    bool valid = exponent >= 0 && exponent <= MAX_EXPONENT;
    for (*value = 1; valid && exponent > 0; exponent--) {
        valid = !__builtin_mul_overflow(*value, base, value);
    }
    return valid;
}

/* Numerals with + - * and **, within 64 bits. */
static bool read_integer(const BNode *node, long *value)
{
    long operands[2] = {0};
    for (size_t i = 0; i < MIN(node->operands.count, G_N_ELEMENTS(operands)); i++) {
        if (!read_integer(b_operand(node, i), &operands[i])) {
            return false;
        }
    }
    switch (node->kind) {
    case B_NUMBER:
        return g_ascii_string_to_signed(node->text, 10, 0, G_MAXINT64, value, NULL);
    case B_NEGATE:
        return !__builtin_sub_overflow(0, operands[0], value);
    case B_PLUS:
        return !__builtin_add_overflow(operands[0], operands[1], value);
    case B_MINUS:
        return !__builtin_sub_overflow(operands[0], operands[1], value);
    case B_TIMES:
        return !__builtin_mul_overflow(operands[0], operands[1], value);
    case B_POWER:
        return exponentiate(operands[0], operands[1], value);
    default:
        return false;
    }
}

/* The main component's definition of that name, or else the first of another; or NULL. */
static const BNode *find_definition(const Assembly *assembly, const char *name)
{
    const GPtrArray *all = assembly->files.all;
    for (guint i = 0; i <= all->len; i++) {
        const BComponent *component = i == 0 ? assembly->files.main : all->pdata[i - 1];
        BNodes definitions = b_clause_items(component, B_CLAUSE_DEFINITIONS);
        for (size_t j = 0; j < definitions.count; j++) {
            const BNode *node = definitions.items[j];
            if (node->kind == B_VALUATION && strcmp(node->text, name) == 0) {
                return b_operand(node, 0);
            }
        }
    }
    return NULL;
}

/* `usual` has the sign that the bound must have. */
static long preferred(Assembly *assembly, const char *name, long usual)
{
    const BNode *node = find_definition(assembly, name);
    long value = usual;
    if (node && (!read_integer(node, &value) || (usual < 0 ? value > 0 : value < 0))) {
        b_error(assembly->reading, node->place, "%s must be a number of 64 bits that is 0 or %s",
                name, usual < 0 ? "less" : "more");
    }
    return value;
}

void integers_declare(Assembly *assembly)
{
    IntegerBounds integers = assembly->options.integers;
    long minimum = integers.minimum.value;
    long maximum = integers.maximum.value;
    if (!integers.minimum.given) {
        minimum = integers.small ? preferred(assembly, "SET_PREF_MININT", -1) : G_MININT32;
    }
    if (!integers.maximum.given) {
        maximum = integers.small ? preferred(assembly, "SET_PREF_MAXINT", 3) : G_MAXINT32;
    }
    b_declare_basics(assembly->kernel, term_integer(assembly->kernel, minimum),
                     term_integer(assembly->kernel, maximum));
}

static const Type *deferred_type(const Term *set)
{
    const Type *type = set && set->kind == TERM_CARRIER ? set->type->parts[0] : NULL;
    return type && type->kind == TYPE_GIVEN && !type->free ? type : NULL;
}

static void note_size(Assembly *assembly, const Type *set, long size)
{
    GHashTable *sizes = assembly->development->set_sizes;
    if (set && size >= 1 && size <= SET_MAX_SIZE && !g_hash_table_contains(sizes, set)) {
        g_hash_table_insert(sizes, (void *)set, GUINT_TO_POINTER((unsigned)size));
    }
}

/* n, if `term` is that number or card(a .. b) for numbers a and b; or NULL. */
static const Term *plain_number(Kernel *kernel, const Term *term)
{
    const Term *range = term->kind == TERM_SIZE ? term->operands[0] : NULL;
    if (!range || range->kind != TERM_RANGE || range->operands[0]->kind != TERM_NUMBER ||
        range->operands[1]->kind != TERM_NUMBER) {
        return term->kind == TERM_NUMBER ? term : NULL;
    }
    mpq_t size;
    mpq_init(size);
    mpq_sub(size, range->operands[1]->number, range->operands[0]->number);
    mpz_add_ui(mpq_numref(size), mpq_numref(size), 1);
    const Term *number = term_number(kernel, term->type, size);
    mpq_clear(size);
    return number;
}

/* Takes each equation between a term and a number for a value of that term, and `card(S) = c` for
 * one of card(S) if c has one. */
static void read_cardinalities(Assembly *assembly)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    Axioms axioms = theory_axioms(assembly->kernel);
    for (size_t i = 0; i < 4 * axioms.count; i++) {
        const Term *formula = axioms.items[i / 2 % axioms.count]->formula;
        if (formula->kind != TERM_EQUAL) {
            continue;
        }
        const Term *subject = formula->operands[i % 2];
        const Term *other = formula->operands[1 - i % 2];
        const Term *number = plain_number(assembly->kernel, other);
        number = number ? number : g_hash_table_lookup(numbers, other);
        if (!number) {
            continue;
        }
        g_hash_table_insert(numbers, (void *)subject, (void *)number);
        if (subject->kind == TERM_SIZE && mpz_fits_slong_p(mpq_numref(number->number))) {
            note_size(assembly, deferred_type(subject->operands[0]),
                      mpz_get_si(mpq_numref(number->number)));
        }
    }
}

static bool are_distinct(Kernel *kernel, GHashTable *axioms, Terms members)
{
    for (size_t i = 0; i < members.count; i++) {
        for (size_t j = 0; j < i; j++) {
            const Term *one = term_equation(kernel, members.items[i], members.items[j]);
            const Term *other = term_equation(kernel, members.items[j], members.items[i]);
            if (!g_hash_table_contains(axioms, term_unary(kernel, TERM_NOT, one)) &&
                !g_hash_table_contains(axioms, term_unary(kernel, TERM_NOT, other))) {
                return false;
            }
        }
    }
    return true;
}

/* S = {a, b, c} & a /= b & a /= c & b /= c */
static void read_listings(Assembly *assembly)
{
    g_autoptr(GHashTable) formulas = g_hash_table_new(NULL, NULL);
    Axioms axioms = theory_axioms(assembly->kernel);
    for (size_t i = 0; i < axioms.count; i++) {
        g_hash_table_add(formulas, (void *)axioms.items[i]->formula);
    }
    for (size_t i = 0; i < axioms.count; i++) {
        const Term *formula = axioms.items[i]->formula;
        const Type *set = formula->kind == TERM_EQUAL ? deferred_type(formula->operands[0]) : NULL;
        const Term *list = set ? formula->operands[1] : NULL;
        if (list && list->kind == TERM_DISPLAY &&
            are_distinct(assembly->kernel, formulas, term_operands(list))) {
            note_size(assembly, set, (long)list->count);
        }
    }
}

/* n, a .. b or {a, b, …}; 0 for anything else. */
static long size_of_scope(const BNode *node)
{
    long low = 0;
    long high = 0;
    if (node->kind == B_INTERVAL) {
        bool valid = read_integer(b_operand(node, 0), &low) &&
                     read_integer(b_operand(node, 1), &high) &&
                     !__builtin_sub_overflow(high, low, &high);
        return valid && high < SET_MAX_SIZE ? high + 1 : 0;
    }
    if (node->kind == B_SET) {
        return (long)node->operands.count;
    }
    return read_integer(node, &high) ? high : 0;
}

static void read_scopes(Assembly *assembly, const BComponent *component)
{
    Diagnostics *diagnostics = assembly->reading->diagnostics;
    BNodes definitions = b_clause_items(component, B_CLAUSE_DEFINITIONS);
    for (size_t i = 0; i < definitions.count; i++) {
        const BNode *node = definitions.items[i];
        if (node->kind != B_VALUATION || !g_str_has_prefix(node->text, scope_prefix)) {
            continue;
        }
        const char *name = node->text + strlen(scope_prefix);
        const Entity *entity = g_hash_table_lookup(assembly->globals, name);
        const Type *set = entity ? deferred_type(entity->term) : NULL;
        long size = size_of_scope(b_operand(node, 0));
        if (!set && component == assembly->files.main) {
            diagnostics_warning(diagnostics, node->place,
                                "`%s` is not a deferred set, so this definition has no effect",
                                name);
        } else if (set && (size < 1 || size > SET_MAX_SIZE)) {
            diagnostics_error(diagnostics, b_operand(node, 0)->place,
                              "a scope must be a number or an interval, for 1 to %d elements",
                              SET_MAX_SIZE);
        }
        note_size(assembly, set, size);
    }
}

void sizes_read(Assembly *assembly)
{
    read_cardinalities(assembly);
    read_listings(assembly);
    read_scopes(assembly, assembly->files.main);
    for (guint i = 0; i < assembly->files.all->len; i++) {
        if (assembly->files.all->pdata[i] != assembly->files.main) {
            read_scopes(assembly, assembly->files.all->pdata[i]);
        }
    }
}
