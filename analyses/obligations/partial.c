#include "analyses/partial_private.h"

#include "machine/terms.h"
#include "notation/toolkit.h"
#include "tactics/forms.h"

#include <string.h>

/* The toolkit defines a partial operator as its λ applied to its parameters, perhaps in the last
 * branch of a conditional. Gives that λ, or NULL. */
static const Term *applied_lambda(const Term *body)
{
    body = body->kind == TERM_IF ? body->operands[2] : body;
    bool fits = body->kind == TERM_APPLY && body->operands[0]->kind == TERM_COMPREHENSION;
    return fits ? body->operands[0] : NULL;
}

/* The domain of a constructor, or NULL for any other function. */
static const Term *constructor_domain(const Term *function)
{
    return term_is_constructor(function) ? function->symbol->domain : NULL;
}

/* The operators of B. */

static const Term *is_sequence(Kernel *kernel, const Term *relation)
{
    const Term *items = term_carrier(kernel, relation->type->parts[0]->parts[1]);
    return term_binary(kernel, TERM_MEMBER, relation, term_unary(kernel, TERM_SEQUENCES, items));
}

static const Term *is_natural(Kernel *kernel, const Term *number)
{
    return term_binary(kernel, TERM_LESS_EQUAL, term_integer(kernel, 0), number);
}

static const Term *nonzero(Kernel *kernel, const Term *number)
{
    const Term *zero = term_numeral(kernel, number->type, 0);
    return term_unary(kernel, TERM_NOT, term_equation(kernel, number, zero));
}

static const Term *nonempty(Kernel *kernel, const Term *set)
{
    const Term *empty = term_make(kernel, TERM_DISPLAY, set->type, (Terms){0});
    return term_unary(kernel, TERM_NOT, term_equation(kernel, set, empty));
}

static const Term *positive(Kernel *kernel, const Term *number)
{
    return term_binary(kernel, TERM_LESS, term_integer(kernel, 0), number);
}

/* SIGMA and PI are of a λ, which is a function. */
static const Term *finite_domain(Kernel *kernel, const Term *function)
{

    return term_unary(kernel, TERM_FINITE,
                      toolkit_call(kernel, TOOLKIT_PREFIX "dom", TERMS(function)));
}

typedef const Term *OperandCondition(Kernel *kernel, const Term *operand);

typedef struct {
    const char *symbol;
    OperandCondition *operands[2]; /* NULL for one that may be anything */
    bool within_size;              /* the second is at most the size of the first */
} BDomain;

static const BDomain b_domains[] = {
    {B_TOOLKIT_PREFIX "quotient", {NULL, nonzero}, false},
    {B_TOOLKIT_PREFIX "remainder", {is_natural, positive}, false},
    {B_TOOLKIT_PREFIX "inter", {nonempty}, false},
    {B_TOOLKIT_PREFIX "iteration", {NULL, is_natural}, false},
    {B_TOOLKIT_PREFIX "size", {is_sequence}, false},
    {B_TOOLKIT_PREFIX "prepend", {NULL, is_sequence}, false},
    {B_TOOLKIT_PREFIX "append", {is_sequence}, false},
    {B_TOOLKIT_PREFIX "take", {is_sequence, is_natural}, true},
    {B_TOOLKIT_PREFIX "drop", {is_sequence, is_natural}, true},
    {TOOLKIT_PREFIX "power", {NULL, is_natural}, false},
    {TOOLKIT_PREFIX "sum", {finite_domain}, false},
    {TOOLKIT_PREFIX "product", {finite_domain}, false},
};

static const BDomain *b_domain_of(const Term *call)
{
    for (size_t i = 0; i < G_N_ELEMENTS(b_domains); i++) {
        if (strcmp(call->symbol->name, b_domains[i].symbol) == 0) {
            return &b_domains[i];
        }
    }
    return NULL;
}

static const Term *b_condition(Kernel *kernel, const BDomain *domain, const Term *call)
{
    const Term *conditions[G_N_ELEMENTS(domain->operands) + 1];
    size_t count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(domain->operands); i++) {
        if (domain->operands[i]) {
            conditions[count++] = domain->operands[i](kernel, call->operands[i]);
        }
    }
    if (domain->within_size) {
        const Term *size = toolkit_call(kernel, B_TOOLKIT_PREFIX "size", TERMS(call->operands[0]));
        conditions[count++] = term_binary(kernel, TERM_LESS_EQUAL, call->operands[1], size);
    }
    return term_join(kernel, TERM_AND, (Terms){conditions, count});
}

/* Every operator. */

bool partial_is(const Term *term)
{
    switch (term->kind) {
    case TERM_DIV:
    case TERM_MOD:
    case TERM_DIVIDE:
    case TERM_ITERATE:
    case TERM_THE:
    case TERM_SIZE:
        return true;
    case TERM_APPLY: {
        const Term *domain = constructor_domain(term->operands[0]);
        return !domain || !term_is_carrier(domain);
    }
    case TERM_CALL:
        return term->symbol->kind == SYMBOL_DEFINITION &&
               (b_domain_of(term) || (g_str_has_prefix(term->symbol->name, TOOLKIT_PREFIX) &&
                                      applied_lambda(term->symbol->body)));
    default:
        return false;
    }
}

/* The conjuncts but the last, which in a λ gives the value. */
static const Term *without_last(Kernel *kernel, const Term *conjunction)
{
    if (conjunction->operands[1]->kind != TERM_AND) {
        return conjunction->operands[0];
    }
    return term_binary(kernel, TERM_AND, conjunction->operands[0],
                       without_last(kernel, conjunction->operands[1]));
}

/* The toolkit asks for a least or greatest member. A set of integers has one just if it is not
 * empty and has a bound, as a finite one does; and that takes no induction to prove. */
static const Term *extremum_condition(Kernel *kernel, const Term *set, TermKind comparison)
{
    const Term *bound = term_fresh(kernel, "b", type_integer(kernel));
    const Term *number = term_fresh(kernel, "n", type_integer(kernel));
    const Term *within =
        term_binary(kernel, TERM_IMPLIES, term_binary(kernel, TERM_MEMBER, number, set),
                    term_binary(kernel, comparison, number, bound));
    const Term *bounded = term_bind(kernel, TERM_EXISTS, TERMS(bound),
                                    term_bind(kernel, TERM_FORALL, TERMS(number), within));
    return term_binary(kernel, TERM_AND, nonempty(kernel, set),
                       term_binary(kernel, TERM_OR, term_unary(kernel, TERM_FINITE, set), bounded));
}

static const Term *toolkit_condition(Kernel *kernel, const Term *call)
{
    bool is_minimum = strcmp(call->symbol->name, TOOLKIT_PREFIX "min") == 0;
    if (is_minimum || strcmp(call->symbol->name, TOOLKIT_PREFIX "max") == 0) {
        return extremum_condition(kernel, call->operands[0],
                                  is_minimum ? TERM_GREATER_EQUAL : TERM_LESS_EQUAL);
    }
    const Term *body = theory_unfold(kernel, call);
    if (!body) {
        return NULL;
    }
    const Term *lambda = applied_lambda(body);
    const Term *pair = term_fresh(kernel, "z", lambda->bound);
    const Term *instance =
        term_open(kernel, term_open(kernel, lambda, TERMS(pair)), term_operands(call));
    return instance ? without_last(kernel, instance) : NULL;
}

/* ∀ x, y • P[x] ∧ P[y] ⇒ x = y, where `formula` is P[x]. */
static const Term *at_most_one(Kernel *kernel, const Term *variable, const Term *formula)
{
    const Term *other = term_fresh(kernel, "w", variable->type);
    const Term *both =
        term_binary(kernel, TERM_AND, formula, term_replace(kernel, formula, variable, other));
    const Term *same = term_equation(kernel, variable, other);
    return term_bind(kernel, TERM_FORALL, TERMS(variable, other),
                     term_binary(kernel, TERM_IMPLIES, both, same));
}

static const Term *application_condition(Kernel *kernel, Known *known, const Term *application)
{
    const Term *function = application->operands[0];
    const Term *argument = application->operands[1];
    if (constructor_domain(function)) {
        return term_binary(kernel, TERM_MEMBER, argument, constructor_domain(function));
    }

    const Term *inside = term_binary(kernel, TERM_MEMBER, argument,
                                     toolkit_call(kernel, TOOLKIT_PREFIX "dom", TERMS(function)));
    if (known_function(known, function)) {
        return inside;
    }
    const Term *value = term_fresh(kernel, "v", application->type);
    const Term *related = term_binary(kernel, TERM_MEMBER,
                                      term_binary(kernel, TERM_TUPLE, argument, value), function);
    return term_binary(kernel, TERM_AND, inside, at_most_one(kernel, value, related));
}

static const Term *description_condition(Kernel *kernel, const Term *description)
{
    const Term *set = description->operands[0];
    const Term *value = term_fresh(kernel, "v", description->type);
    const Term *fits = set->kind == TERM_COMPREHENSION
                           ? term_open(kernel, set, TERMS(value))
                           : term_binary(kernel, TERM_MEMBER, value, set);
    return term_binary(kernel, TERM_AND, term_bind(kernel, TERM_EXISTS, TERMS(value), fits),
                       at_most_one(kernel, value, fits));
}

const Term *partial_condition(Kernel *kernel, Known *known, const Term *term)
{
    switch (term->kind) {
    case TERM_APPLY:
        return application_condition(kernel, known, term);
    case TERM_THE:
        return description_condition(kernel, term);
    case TERM_SIZE:
        return term_unary(kernel, TERM_FINITE, term->operands[0]);
    case TERM_ITERATE:
        return positive(kernel, term->operands[1]);
    case TERM_CALL:
        return b_domain_of(term) ? b_condition(kernel, b_domain_of(term), term)
                                 : toolkit_condition(kernel, term);
    default:
        return nonzero(kernel, term->operands[1]);
    }
}
