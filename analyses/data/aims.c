#include "analyses/data/aims.h"

enum { LEAST_LEAP = 3, MOST_LEAP = 9, LARGEST_SIZE = 6 };
static const double LARGEST_NUMBER = 1000;
static const double GROWTH = 3;

typedef struct {
    const Quest *quest;
    Kernel *kernel;
    GRand *random;
    GPtrArray *aims;
} Aimer;

static void add_aims(Aimer *aimer, const Term *term, const GPtrArray *seen, bool is_member);

static bool is_of_elements(const Type *type)
{
    return (type->kind == TYPE_GIVEN && !type->free) || type->kind == TYPE_VARIABLE;
}

static bool is_pair(const Type *type)
{
    return type->kind == TYPE_PRODUCT && type->count == 2;
}

static void add(Aimer *aimer, const Term *formula)
{
    g_ptr_array_add(aimer->aims, (void *)formula);
}

static void add_unseen(Aimer *aimer, const Term *term, const GPtrArray *seen)
{
    Kernel *kernel = aimer->kernel;
    const Term *set =
        term_make(kernel, TERM_DISPLAY, type_power(kernel, term->type), terms_view(seen));
    add(aimer, term_unary(kernel, TERM_NOT, term_binary(kernel, TERM_MEMBER, term, set)));
}

/* That `term` is well above the numbers that have been seen, or for a `sign` of -1 below them. */
static void add_leap(Aimer *aimer, const Term *term, const GPtrArray *seen, long sign)
{
    Kernel *kernel = aimer->kernel;
    double furthest = seen->len > 0 ? -G_MAXDOUBLE : 0;
    for (guint i = 0; i < seen->len; i++) {
        const Term *value = seen->pdata[i];
        double reach = value->kind == TERM_NUMBER ? (double)sign * mpq_get_d(value->number) : 0;
        furthest = MAX(furthest, reach);
    }
    long leap = g_rand_int_range(aimer->random, LEAST_LEAP, MOST_LEAP + 1);
    if (ABS(furthest) > LARGEST_NUMBER) {
        add(aimer, NULL);
        return;
    }
    long target = (long)(furthest > 0 ? GROWTH * furthest : furthest) + leap;
    const Term *bound = term_numeral(kernel, term->type, sign * target);
    add(aimer, term_binary(kernel, sign > 0 ? TERM_GREATER_EQUAL : TERM_LESS_EQUAL, term, bound));
}

static void add_larger(Aimer *aimer, const Term *set, size_t size)
{
    Kernel *kernel = aimer->kernel;
    add(aimer, size >= LARGEST_SIZE
                   ? NULL
                   : term_binary(kernel, TERM_GREATER, term_unary(kernel, TERM_SIZE, set),
                                 term_integer(kernel, (long)size)));
}

/* That a relation reaches more elements than it has in any row. The smallest maps every key to one,
 * and would hide a fault that picks the wrong key. */
static void add_variety(Aimer *aimer, const Term *relation, const GPtrArray *seen)
{
    Kernel *kernel = aimer->kernel;
    size_t most = 0;
    for (guint i = 0; i < seen->len; i++) {
        const Term *value = seen->pdata[i];
        g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
        for (size_t j = 0; value->kind == TERM_DISPLAY && j < value->count; j++) {
            g_hash_table_add(reached, (void *)term_select(kernel, value->operands[j], 1));
        }
        most = value->kind == TERM_DISPLAY ? MAX(most, g_hash_table_size(reached)) : SIZE_MAX;
    }
    const Term *pair = term_fresh(kernel, "pair", relation->type->parts[0]);
    const Term *image = term_fresh(kernel, "image", pair->type->parts[1]);
    const Term *maps =
        term_binary(kernel, TERM_AND, term_binary(kernel, TERM_MEMBER, pair, relation),
                    term_equation(kernel, image, term_select(kernel, pair, 1)));
    add_larger(aimer,
               term_bind(kernel, TERM_COMPREHENSION, TERMS(image),
                         term_bind(kernel, TERM_EXISTS, TERMS(pair), maps)),
               most);
}

/* A set can be larger, or have a member that is new. */
static void add_for_set(Aimer *aimer, const Term *set, const GPtrArray *seen)
{
    Kernel *kernel = aimer->kernel;
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    size_t largest = 0;
    for (guint i = 0; i < seen->len; i++) {
        const Term *value = seen->pdata[i];
        bool is_listed = value->kind == TERM_DISPLAY;
        largest = is_listed ? MAX(largest, value->count) : SIZE_MAX;
        for (size_t j = 0; is_listed && j < value->count; j++) {
            g_ptr_array_add(members, (void *)value->operands[j]);
        }
    }
    add_larger(aimer, set, largest);
    if (is_pair(set->type->parts[0]) && is_of_elements(set->type->parts[0]->parts[1])) {
        add_variety(aimer, set, seen);
    }

    const Term *member = term_fresh(kernel, "member", set->type->parts[0]);
    const Term *belongs = term_binary(kernel, TERM_MEMBER, member, set);
    guint first = aimer->aims->len;
    add_aims(aimer, member, members, true);
    for (guint i = first; i < aimer->aims->len; i++) {
        const Term *body = term_binary(kernel, TERM_AND, belongs, aimer->aims->pdata[i]);
        aimer->aims->pdata[i] = largest == SIZE_MAX
                                    ? NULL
                                    : (void *)term_bind(kernel, TERM_EXISTS, TERMS(member), body);
    }
}

/* The keys of a relation are left alone: to aim at the index of a sequence only makes it long. */
static void add_for_tuple(Aimer *aimer, const Term *tuple, const GPtrArray *seen, bool is_member)
{
    bool has_key = is_member && is_pair(tuple->type);
    for (size_t part = has_key ? 1 : 0; part < tuple->type->count; part++) {
        g_autoptr(GPtrArray) parts = g_ptr_array_new();
        for (guint i = 0; i < seen->len; i++) {
            g_ptr_array_add(parts, (void *)term_select(aimer->kernel, seen->pdata[i], part));
        }
        add_aims(aimer, term_select(aimer->kernel, tuple, part), parts, false);
    }
}

static void add_aims(Aimer *aimer, const Term *term, const GPtrArray *seen, bool is_member)
{
    const Type *type = term->type;
    if (type_is_number(type)) {
        add_leap(aimer, term, seen, 1);
        add_leap(aimer, term, seen, -1);
        add_unseen(aimer, term, seen);
    } else if (type->kind == TYPE_POWER) {
        add_for_set(aimer, term, seen);
    } else if (type_is_tuple(type)) {
        add_for_tuple(aimer, term, seen, is_member);
    } else if (type->free) {
        add_unseen(aimer, term, seen);
    }
}

/* That `element` is `other`, or a member of it or of its pairs; NULL if no type fits. */
static const Term *relate(Kernel *kernel, const Term *element, const Term *other)
{
    if (other->type == element->type) {
        return other->id < element->id ? term_equation(kernel, element, other) : NULL;
    }
    const Type *type = other->type->kind == TYPE_POWER ? other->type->parts[0] : NULL;
    if (type == element->type) {
        return term_binary(kernel, TERM_MEMBER, element, other);
    }
    if (!type || !is_pair(type) ||
        (type->parts[0] != element->type && type->parts[1] != element->type)) {
        return NULL;
    }
    size_t part = type->parts[0] == element->type ? 0 : 1;
    const Term *member = term_fresh(kernel, "member", type);
    const Term *body =
        term_binary(kernel, TERM_AND, term_binary(kernel, TERM_MEMBER, member, other),
                    term_equation(kernel, term_select(kernel, member, part), element));
    return term_bind(kernel, TERM_EXISTS, TERMS(member), body);
}

/* An element has no qualities of its own, only relations with the other variables. */
static void add_for_element(Aimer *aimer, const Term *element, Rows rows)
{
    Terms given = aimer->quest->source->given;
    for (size_t i = 0; i < given.count; i++) {
        const Term *relation = relate(aimer->kernel, element, given.items[i]);
        if (!relation) {
            continue;
        }
        size_t holding = 0;
        for (size_t j = 0; j < rows.count; j++) {
            holding += row_meets(aimer->quest, rows.items[j], relation);
        }
        const Term *unmet = holding == 0 ? relation : term_unary(aimer->kernel, TERM_NOT, relation);
        add(aimer, holding == 0 || holding == rows.count ? unmet : NULL);
    }
}

GPtrArray *aims_beyond(const Quest *quest, Rows rows, GRand *random)
{
    Aimer aimer = {quest, quest->kernel, random, g_ptr_array_new()};
    Terms given = quest->source->given;
    for (size_t i = 0; i < given.count; i++) {
        if (is_of_elements(given.items[i]->type)) {
            add_for_element(&aimer, given.items[i], rows);
            continue;
        }
        g_autoptr(GPtrArray) seen = g_ptr_array_new();
        for (size_t j = 0; j < rows.count; j++) {
            g_ptr_array_add(seen, (void *)rows.items[j]->given.values.items[i]);
        }
        add_aims(&aimer, given.items[i], seen, false);
    }
    return aimer.aims;
}
