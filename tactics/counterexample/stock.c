#include "tactics/counterexample/stock.h"

#include "tactics/counterexample/values.h"
#include "tactics/lists.h"

bool stock_is_numbered(const Fixings *fixings, const Type *type)
{
    size_t place = types_find(fixings->types, type);
    return type->kind == TYPE_INTEGER ||
           (place < fixings->types.count && value_long(fixings->sizes.items[place]) == 0);
}

bool stock_has(const Fixings *fixings, const Type *type)
{
    const Type *member = type->kind == TYPE_POWER ? type->parts[0] : NULL;
    if (member && member->kind == TYPE_PRODUCT && member->count == 2) {
        return stock_is_numbered(fixings, member->parts[0]) &&
               stock_is_numbered(fixings, member->parts[1]);
    }
    return member &&
           stock_is_numbered(fixings, member->kind == TYPE_POWER ? member->parts[0] : member);
}

/* A value of a numbered type, by a variable for its number. */
typedef struct {
    const Term *number;
    const Term *value;
    const Term *exists; /* that there is such a value; NULL for an integer */
} Numbered;

static const Term *value_at(Kernel *kernel, const Type *type, const Term *number)
{
    return type->kind == TYPE_INTEGER ? number
                                      : term_make(kernel, TERM_ELEMENT, type, TERMS(number));
}

const Term *stock_first(Kernel *kernel, const Type *type)
{
    return value_at(kernel, type, term_integer(kernel, 1));
}

static const Term *with(Kernel *kernel, TermKind kind, const Term *term, long number)
{
    return term_binary(kernel, kind, term, term_integer(kernel, number));
}

static Numbered numbered(Kernel *kernel, const Type *type, const char *name)
{
    const Term *number = term_variable(kernel, name, type_integer(kernel));
    const Term *positive = with(kernel, TERM_GREATER_EQUAL, number, 1);
    return (Numbered){number, value_at(kernel, type, number),
                      type->kind == TYPE_INTEGER ? NULL : positive};
}

/* { numbers | conditions • member }. A NULL condition says nothing. */
static const Term *set_of(Kernel *kernel, Terms numbers, Terms conditions, const Term *member)
{
    if (!member) {
        return NULL;
    }
    g_autoptr(GPtrArray) conjuncts = g_ptr_array_new();
    for (size_t i = 0; i < conditions.count; i++) {
        list_add_once(conjuncts, conditions.items[i]);
    }
    const Term *variable = member;
    if (member->kind != TERM_VARIABLE) {
        variable = term_fresh(kernel, "z", member->type);
        list_add(conjuncts, term_equation(kernel, variable, member));
    }
    const Term *body = term_join(kernel, TERM_AND, terms_keep(kernel, conjuncts));
    return term_bind(kernel, TERM_COMPREHENSION, TERMS(variable),
                     variable == member ? body : term_bind(kernel, TERM_EXISTS, numbers, body));
}

static const Term *relation_by(Kernel *kernel, const Type *from, const Type *to,
                               TermKind comparison)
{
    Numbered first = numbered(kernel, from, "i");
    Numbered second = numbered(kernel, to, "j");
    const Term *ordered = term_binary(kernel, comparison, first.number, second.number);
    return set_of(kernel, TERMS(first.number, second.number),
                  TERMS(first.exists, second.exists, ordered),
                  term_binary(kernel, TERM_TUPLE, first.value, second.value));
}

const Term *stock_order(Kernel *kernel, const Type *type, TermKind comparison)
{
    return relation_by(kernel, type, type, comparison);
}

const Term *stock_numbering(Kernel *kernel, const Type *type, size_t part)
{
    const Term *whole = term_variable(kernel, "x", type);
    const Term *value = type_is_tuple(type) ? term_select(kernel, whole, part) : whole;
    Numbered each = numbered(kernel, value->type, "i");
    return set_of(kernel, TERMS(whole, each.number),
                  TERMS(each.exists, term_equation(kernel, value, each.value)),
                  term_binary(kernel, TERM_TUPLE, whole, each.number));
}

static void add_sets(Kernel *kernel, const Type *type, GPtrArray *values)
{
    Numbered each = numbered(kernel, type, "i");
    const Term *i = each.number;
    Terms conditions =
        type->kind == TYPE_INTEGER
            ? TERMS(with(kernel, TERM_GREATER_EQUAL, i, 0), with(kernel, TERM_GREATER_EQUAL, i, 1),
                    with(kernel, TERM_GREATER_EQUAL, i, -1), with(kernel, TERM_LESS_EQUAL, i, 0))
            : TERMS(with(kernel, TERM_GREATER_EQUAL, i, 2));
    list_add_once(values, term_carrier(kernel, type));
    for (size_t k = 0; k < conditions.count; k++) {
        list_add_once(values, set_of(kernel, TERMS(i), TERMS(conditions.items[k]), each.value));
    }
    const Term *positive = with(kernel, TERM_GREATER_EQUAL, i, 1);
    for (long remainder = 0; remainder <= 1; remainder++) {
        const Term *parity = with(kernel, TERM_EQUAL, with(kernel, TERM_MOD, i, 2), remainder);
        list_add_once(values, set_of(kernel, TERMS(i), TERMS(positive, parity), each.value));
    }
}

/* A function on numbers that is `then` where `condition` holds, and `otherwise` elsewhere. */
typedef struct {
    const Term *condition;
    const Term *then;
    const Term *otherwise;
} Branching;

/* Its cases are equations, which a prover can solve, as it cannot a conditional term. */
static const Term *by_cases(Kernel *kernel, Numbered from, const Term *inside, const Type *to,
                            Branching map)
{
    const Term *j = term_variable(kernel, "j", from.number->type);
    const Term *first =
        term_binary(kernel, TERM_AND, map.condition, term_equation(kernel, j, map.then));
    const Term *second = term_binary(kernel, TERM_AND, term_unary(kernel, TERM_NOT, map.condition),
                                     term_equation(kernel, j, map.otherwise));
    return set_of(kernel, TERMS(from.number, j),
                  TERMS(from.exists, inside, term_binary(kernel, TERM_OR, first, second)),
                  term_binary(kernel, TERM_TUPLE, from.value, value_at(kernel, to, j)));
}

/* A surjection that merges 1 and 2; an exchange of neighbours; and, on the integers, an injection
 * into the naturals. */
static void add_branchings(Kernel *kernel, Numbered from, const Term *inside, const Type *to,
                           GPtrArray *values)
{
    const Term *i = from.number;
    const Term *next = with(kernel, TERM_ADD, i, 1);
    const Term *previous = with(kernel, TERM_SUBTRACT, i, 1);
    Branching merging = {with(kernel, TERM_LESS_EQUAL, i, 1), i, previous};
    list_add_once(values, by_cases(kernel, from, inside, to, merging));
    for (long remainder = from.exists ? 1 : 0; remainder <= 1; remainder++) {
        Branching exchange = {with(kernel, TERM_EQUAL, with(kernel, TERM_MOD, i, 2), remainder),
                              next, previous};
        list_add_once(values, by_cases(kernel, from, inside, to, exchange));
    }
    if (!from.exists) {
        const Term *twice = term_binary(kernel, TERM_MULTIPLY, term_integer(kernel, 2), i);
        Branching folding = {with(kernel, TERM_GREATER_EQUAL, i, 1), twice,
                             term_binary(kernel, TERM_SUBTRACT, term_integer(kernel, 1), twice)};
        list_add_once(values, by_cases(kernel, from, inside, to, folding));
    }
}

/* The singletons, and the sets of all values from some number on. */
static void add_families(Kernel *kernel, const Type *type, GPtrArray *values)
{
    Numbered each = numbered(kernel, type, "i");
    Numbered later = numbered(kernel, type, "j");
    Terms positive = TERMS(with(kernel, TERM_GREATER_EQUAL, each.number, 1));
    const Term *single =
        term_make(kernel, TERM_DISPLAY, type_power(kernel, type), TERMS(each.value));
    const Term *is_later = term_binary(kernel, TERM_GREATER_EQUAL, later.number, each.number);
    const Term *tail = set_of(kernel, TERMS(later.number), TERMS(is_later), later.value);
    list_add_once(values, set_of(kernel, TERMS(each.number), positive, single));
    list_add_once(values, set_of(kernel, TERMS(each.number), positive, tail));
}

static void add_functions(Kernel *kernel, const Type *pair, const Term *domain, GPtrArray *values)
{
    Numbered each = numbered(kernel, pair->parts[0], "i");
    const Type *to = pair->parts[1];
    const Term *i = each.number;
    const Term *inside = domain && !term_is_carrier(domain)
                             ? term_binary(kernel, TERM_MEMBER, each.value, domain)
                             : NULL;
    bool to_integers = to->kind == TYPE_INTEGER;
    const struct {
        const Term *number; /* NULL if there is no such function */
        const Term *condition;
    } maps[] = {
        {i, each.exists},
        {with(kernel, TERM_ADD, i, 1), each.exists},
        {with(kernel, TERM_SUBTRACT, i, 1),
         to_integers ? each.exists : with(kernel, TERM_GREATER_EQUAL, i, 2)},
        {term_integer(kernel, 1), each.exists},
        {term_binary(kernel, TERM_MULTIPLY, term_integer(kernel, 2), i), each.exists},
        {to_integers ? term_unary(kernel, TERM_NEGATE, i) : NULL, each.exists},
    };
    for (size_t k = 0; k < G_N_ELEMENTS(maps); k++) {
        const Term *result = value_at(kernel, to, maps[k].number);
        list_add_once(values, set_of(kernel, TERMS(i), TERMS(maps[k].condition, inside),
                                     term_binary(kernel, TERM_TUPLE, each.value, result)));
    }
    add_branchings(kernel, each, inside, to, values);
}

/* The A of a space such as A → B, whose members are sets of `pair`; or NULL. */
static const Term *source_of(const Term *space, const Type *pair)
{
    const Term *source =
        space && space->kind == TERM_CALL && space->count == 2 ? space->operands[0] : NULL;
    return source && source->loose == 0 && source->type->kind == TYPE_POWER &&
                   source->type->parts[0] == pair->parts[0]
               ? source
               : NULL;
}

void stock_add(Kernel *kernel, const Fixings *fixings, const Type *type, const Term *space,
               GPtrArray *values)
{
    if (!stock_has(fixings, type)) {
        return;
    }
    const Type *member = type->parts[0];
    if (member->kind == TYPE_POWER) {
        add_families(kernel, member->parts[0], values);
        return;
    }
    if (member->kind != TYPE_PRODUCT) {
        add_sets(kernel, member, values);
        return;
    }
    add_functions(kernel, member, source_of(space, member), values);
    list_add_once(values, relation_by(kernel, member->parts[0], member->parts[1], TERM_LESS));
    list_add_once(values, relation_by(kernel, member->parts[0], member->parts[1], TERM_GREATER));
}

/* The first set that the variable of the quantifier is said to be in, or not in; or NULL. */
static const Term *space_of(const Term *quantifier)
{
    const Term *formula = quantifier->operands[0];
    while (formula->kind >= TERM_NOT && formula->kind <= TERM_IFF) {
        formula = formula->operands[0];
    }
    return formula->kind == TERM_MEMBER ? formula->operands[1] : NULL;
}

Terms stock_witnesses(Kernel *kernel, const Fixings *fixings, const Term *quantifier)
{
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    stock_add(kernel, fixings, quantifier->bound, space_of(quantifier), values);
    return terms_keep(kernel, values);
}
