/* The typing rules: building the terms that have operands. */
#include "kernel/private.h"

/* A signature gives the types of the operands and of the result: f, i and r for formulas, integers
 * and reals, n for either kind of number, a and b for any values, P for sets and X for pairs. */
static const struct {
    const char *name;
    const char *signature;
} kinds[TERM_KIND_COUNT] = {
    [TERM_VARIABLE] = {"variable", NULL},
    [TERM_BOUND] = {"bound", NULL},
    [TERM_NUMBER] = {"number", NULL},
    [TERM_CALL] = {"call", NULL},
    [TERM_TRUE] = {"true", ": f"},
    [TERM_FALSE] = {"false", ": f"},
    [TERM_NOT] = {"not", "f : f"},
    [TERM_AND] = {"and", "f, f : f"},
    [TERM_OR] = {"or", "f, f : f"},
    [TERM_IMPLIES] = {"implies", "f, f : f"},
    [TERM_IFF] = {"iff", "f, f : f"},
    [TERM_FORALL] = {"forall", NULL},
    [TERM_EXISTS] = {"exists", NULL},
    [TERM_COMPREHENSION] = {"comprehension", NULL},
    [TERM_CHOICE] = {"choice", NULL},
    [TERM_EQUAL] = {"equal", "a, a : f"},
    [TERM_MEMBER] = {"member", "a, P(a) : f"},
    [TERM_FINITE] = {"finite", "P(a) : f"},
    [TERM_IF] = {"if", "f, a, a : a"},
    [TERM_LESS] = {"less", "n, n : f"},
    [TERM_LESS_EQUAL] = {"less-equal", "n, n : f"},
    [TERM_GREATER] = {"greater", "n, n : f"},
    [TERM_GREATER_EQUAL] = {"greater-equal", "n, n : f"},
    [TERM_ADD] = {"add", "n, n : n"},
    [TERM_SUBTRACT] = {"subtract", "n, n : n"},
    [TERM_MULTIPLY] = {"multiply", "n, n : n"},
    [TERM_NEGATE] = {"negate", "n : n"},
    [TERM_DIV] = {"div", "i, i : i"},
    [TERM_MOD] = {"mod", "i, i : i"},
    [TERM_DIVIDE] = {"divide", "r, r : r"},
    [TERM_TO_REAL] = {"to-real", "i : r"},
    [TERM_TUPLE] = {"tuple", NULL},
    [TERM_SELECT] = {"select", NULL},
    [TERM_CARRIER] = {"carrier", NULL},
    [TERM_DISPLAY] = {"display", NULL},
    [TERM_POWER] = {"power", "P(a) : P(P(a))"},
    [TERM_PRODUCT] = {"product", NULL},
    [TERM_RANGE] = {"range", "i, i : P(i)"},
    [TERM_FINITE_SUBSETS] = {"finite-subsets", "P(a) : P(P(a))"},
    [TERM_SEQUENCES] = {"sequences", "P(a) : P(P(X(i, a)))"},
    [TERM_ITERATE] = {"iterate", "P(X(a, a)), i : P(X(a, a))"},
    [TERM_CLOSURE] = {"closure", "P(X(a, a)) : P(X(a, a))"},
    [TERM_APPLY] = {"apply", "P(X(a, b)), a : b"},
    [TERM_THE] = {"the", "P(a) : a"},
    [TERM_SIZE] = {"size", "P(a) : i"},
    [TERM_ELEMENT] = {"element", "i : a"},
};

const char *term_kind_name(TermKind kind)
{
    return kinds[kind].name;
}

typedef struct {
    const char *next;
    const Type *letters['z' - 'a' + 1];
} Signature;

static char peek(Signature *signature)
{
    while (*signature->next < ':') { /* a space, a comma or a bracket */
        signature->next++;
    }
    return *signature->next;
}

/* The signature's next type. Its letters that stand for nothing yet are taken from `like`. */
static const Type *next_type(Kernel *kernel, Signature *signature, const Type *like)
{
    char letter = peek(signature);
    signature->next++;
    if (letter == 'P' || letter == 'X') {
        bool has_parts = like && like->count == (letter == 'P' ? 1 : 2);
        const Type *first = next_type(kernel, signature, has_parts ? like->parts[0] : NULL);
        if (letter == 'P') {
            return type_power(kernel, first);
        }
        const Type *second = next_type(kernel, signature, has_parts ? like->parts[1] : NULL);
        return type_product(kernel, TYPES(first, second));
    }
    const Type **known = &signature->letters[letter - 'a'];
    if (!*known && like && (letter == 'n' ? type_is_number(like) : like != kernel->formula)) {
        *known = like;
    }
    return *known;
}

static const Type *by_signature(Kernel *kernel, TermKind kind, const Type *stated, Terms operands)
{
    Signature signature = {kinds[kind].signature, {0}};
    signature.letters['f' - 'a'] = kernel->formula;
    signature.letters['i' - 'a'] = kernel->integer;
    signature.letters['r' - 'a'] = kernel->real;
    for (size_t i = 0; i < operands.count; i++) {
        const Type *type = operands.items[i]->type;
        if (peek(&signature) == ':' || next_type(kernel, &signature, type) != type) {
            return NULL;
        }
    }
    bool complete = peek(&signature) == ':';
    signature.next++;
    return complete ? next_type(kernel, &signature, stated) : NULL;
}

static const Type *element_of(const Type *set)
{
    return set && set->kind == TYPE_POWER ? set->parts[0] : NULL;
}

/* The tuple of the operands' types, or of their elements' types; with the fields of `stated`. */
static const Type *tuple_type(Kernel *kernel, const Type *stated, Terms operands, bool of_elements)
{
    Types parts = {0};
    for (size_t i = 0; i < operands.count; i++) {
        const Type *type = operands.items[i]->type;
        APPEND(kernel, parts, of_elements ? element_of(type) : type);
    }
    if (stated && stated->kind == TYPE_BINDING) {
        return type_binding(kernel, (Names){stated->fields, stated->count}, parts);
    }
    return type_product(kernel, parts);
}

static const Type *infer(Kernel *kernel, TermKind kind, const Type *stated, Terms operands)
{
    const Type *element = element_of(stated);
    switch (kind) {
    case TERM_TUPLE:
        return tuple_type(kernel, stated, operands, false);
    case TERM_PRODUCT:
        return type_power(kernel, tuple_type(kernel, element, operands, true));
    case TERM_CARRIER:
        return element && !element->count && !type_is_tuple(element) && !operands.count ? stated
                                                                                        : NULL;
    case TERM_DISPLAY:
        for (size_t i = 0; i < operands.count; i++) {
            element = i == 0 || operands.items[i]->type == element ? operands.items[i]->type : NULL;
        }
        return type_power(kernel, element);
    default:
        return kinds[kind].signature ? by_signature(kernel, kind, stated, operands) : NULL;
    }
}

static bool all_present(Terms terms)
{
    return terms_find(terms, NULL) == terms.count;
}

const Term *term_make(Kernel *kernel, TermKind kind, const Type *type, Terms operands)
{
    if (!all_present(operands)) {
        return NULL;
    }
    Term shape = {kind, .type = infer(kernel, kind, type, operands), .count = operands.count};
    if (!shape.type || (type && type != shape.type)) {
        return kernel_refuse(kernel, "the operands are of the wrong type or number", NULL);
    }
    return term_share(kernel, &shape, operands.items);
}

const Term *term_select(Kernel *kernel, const Term *tuple, size_t index)
{
    if (!tuple || !require(kernel, type_is_tuple(tuple->type) && index < tuple->type->count,
                           "there is no such part to select", tuple)) {
        return NULL;
    }
    Term shape = {TERM_SELECT, .type = tuple->type->parts[index], .index = index, .count = 1};
    return term_share(kernel, &shape, &tuple);
}

bool call_types(Kernel *kernel, const Symbol *symbol, const Type *type, Terms operands,
                TypeSubstitution *types)
{
    bool fits = operands.count == symbol->parameters.count;
    for (size_t i = 0; fits && i < operands.count; i++) {
        fits =
            type_match(kernel, symbol->parameters.items[i]->type, operands.items[i]->type, types);
    }
    return fits && (!type || type_match(kernel, symbol->type, type, types));
}

const Term *term_call(Kernel *kernel, const Symbol *symbol, const Type *type, Terms operands)
{
    if (!symbol || !all_present(operands)) {
        return NULL;
    }
    TypeSubstitution types = {0};
    bool fits = call_types(kernel, symbol, type, operands, &types);
    size_t determined = types.variables.count;
    type = type_substitute(kernel, symbol->type, types);
    fits = fits && type && type_match(kernel, symbol->type, type, &types);
    if (!fits || types.variables.count > determined) {
        return kernel_refuse(kernel, "the operands do not fit the symbol", NULL);
    }
    Term shape = {TERM_CALL, .type = type, .symbol = symbol, .count = operands.count};
    return term_share(kernel, &shape, operands.items);
}

static bool uses_index_as(const Term *term, size_t index, const Type *type, Table *seen)
{
    if (term->loose <= index || !table_add(seen, term, index)) {
        return true;
    }
    if (term->kind == TERM_BOUND) {
        return term->index != index || term->type == type;
    }
    bool agrees = true;
    for (size_t i = 0; agrees && i < term->count; i++) {
        agrees = uses_index_as(term->operands[i], index + term_is_binder(term), type, seen);
    }
    return agrees;
}

const Term *term_binder_unchecked(Kernel *kernel, TermKind kind, const char *hint, const Type *type,
                                  const Term *body)
{
    if (!type || !body) {
        return NULL;
    }
    Term shape = {.kind = kind, .name = hint, .bound = type, .count = 1};
    if (!term_is_binder(&shape) || type == kernel->formula || body->type != kernel->formula) {
        return kernel_refuse(kernel, "a binder needs a value and a formula", body);
    }
    shape.type = kind == TERM_CHOICE ? type : kernel->formula;
    shape.type = kind == TERM_COMPREHENSION ? type_power(kernel, type) : shape.type;
    return term_share(kernel, &shape, &body);
}

const Term *term_binder(Kernel *kernel, TermKind kind, const char *hint, const Type *type,
                        const Term *body)
{
    Table seen = {0};
    bool agrees = !body || uses_index_as(body, 0, type, &seen);
    table_free(&seen);
    return agrees ? term_binder_unchecked(kernel, kind, kernel_name(kernel, hint), type, body)
                  : kernel_refuse(kernel, "a bound variable is used at another type", NULL);
}

const Term *term_rebuild(Kernel *kernel, const Term *term, Terms operands)
{
    if (!term || !all_present(operands)) {
        return NULL;
    }
    bool fits = operands.count == term->count;
    for (size_t i = 0; fits && i < term->count; i++) {
        fits = operands.items[i]->type == term->operands[i]->type;
    }
    if (!fits) {
        return kernel_refuse(kernel, "the new operands do not have the types of the old", term);
    }
    if (term_is_binder(term) && operands.count == 1) {
        return term_binder(kernel, term->kind, term->name, term->bound, operands.items[0]);
    }
    return term_share(kernel, term, operands.items);
}
