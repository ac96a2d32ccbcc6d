/* Terms that bind nothing, as syntax trees. */
#include "machine/terms.h"
#include "notation/b/operators.h"
#include "notation/b/printer/private.h"
#include "notation/toolkit.h"

#include <string.h>

static BNode *add(Phrasing *phrasing, BNode *node, BNode *operand)
{
    return b_node_add(&phrasing->arena, node, operand);
}

static BNode *owned_leaf(Phrasing *phrasing, BKind kind, char *text)
{
    BNode *leaf = phrase_leaf(phrasing, kind, arena_copy(&phrasing->arena, text));
    g_free(text);
    return leaf;
}

static BNode *applied(Phrasing *phrasing, const char *name, BNode *argument)
{
    return phrase_node(phrasing, B_APPLY, phrase_leaf(phrasing, B_NAME, name), argument);
}

static BNode *phrase_integer(Phrasing *phrasing, mpz_srcptr value)
{
    g_autofree char *digits = g_malloc(mpz_sizeinbase(value, 10) + 2);
    bool is_negative = *mpz_get_str(digits, 10, value) == '-';
    BNode *numeral = owned_leaf(phrasing, B_NUMBER, g_strdup(digits + is_negative));
    return is_negative ? phrase_node(phrasing, B_NEGATE, numeral, NULL) : numeral;
}

/* Only a law of the toolkit has reals. */
static BNode *phrase_number(Phrasing *phrasing, const Term *term)
{
    BNode *number = phrase_integer(phrasing, mpq_numref(term->number));
    number = term->type->kind == TYPE_REAL ? applied(phrasing, "real", number) : number;
    if (mpz_cmp_ui(mpq_denref(term->number), 1) == 0) {
        return number;
    }
    return phrase_node(
        phrasing, B_DIVIDE, number,
        applied(phrasing, "real", phrase_integer(phrasing, mpq_denref(term->number))));
}

void phrase_flatten(Phrasing *phrasing, const Term *term, TermKind kind, Terms *operands)
{
    if (term->kind == kind && phrase_spend(phrasing)) {
        phrase_flatten(phrasing, term->operands[0], kind, operands);
        phrase_flatten(phrasing, term->operands[1], kind, operands);
    } else {
        ARENA_APPEND(&phrasing->arena, const Term *, operands->items, operands->count, term);
    }
}

/* One "..." stands for all that are past the allowance. */
static BNode *phrase_list(Phrasing *phrasing, BKind kind, Terms terms)
{
    BNode *list = phrase_leaf(phrasing, kind, NULL);
    bool is_cut = false;
    for (size_t i = 0; i < terms.count && !(is_cut && i > 1); i++) {
        is_cut = phrasing->allowance == 0;
        const Term *term = terms.items[i];
        add(phrasing, list, phrase_term(phrasing, kind == B_SEQUENCE ? term->operands[1] : term));
    }
    return list;
}

static BNode *phrase_operator(Phrasing *phrasing, const Term *term, const BOperator *row)
{
    Terms operands = term_operands(row->negated ? term->operands[0] : term);
    if (row->kind == B_AND || row->kind == B_OR) {
        operands = (Terms){0};
        phrase_flatten(phrasing, term->operands[0], term->kind, &operands);
        phrase_flatten(phrasing, term->operands[1], term->kind, &operands);
    }
    BNode *node = phrase_list(phrasing, row->kind, operands);
    if (row->kind == B_NEGATE) {
        b_operand(node, 0)->bracketed = true;
    }
    return node;
}

static BNode *phrase_call(Phrasing *phrasing, const Term *call)
{
    const char *name = call->symbol->name;
    if (g_str_has_prefix(name, TOOLKIT_PREFIX) && call->symbol->body && call->loose == 0) {
        return phrase_term(phrasing, theory_unfold(phrasing->kernel, call));
    }
    BNode *arguments = NULL;
    for (size_t i = 0; i < call->count; i++) {
        BNode *argument = phrase_term(phrasing, call->operands[i]);
        arguments = arguments ? phrase_node(phrasing, B_PAIR, arguments, argument) : argument;
    }
    return arguments ? applied(phrasing, name, arguments) : phrase_leaf(phrasing, B_NAME, name);
}

static BNode *phrase_parts(Phrasing *phrasing, const Term *term, const Type *tuple, BKind pair)
{
    BNode **parts = ARENA_NEW(&phrasing->arena, BNode *, term->count);
    for (size_t i = 0; i < term->count; i++) {
        parts[i] = phrase_term(phrasing, term->operands[i]);
    }
    return phrase_tuple(phrasing, tuple, parts, pair);
}

/* The left part of the first `count` parts of a tuple, as B nests them, or else the right. */
static BNode *projected(Phrasing *phrasing, BNode *nest, const Type *tuple, size_t count, bool left)
{
    const Type *front = count > 2 ? type_product(phrasing->kernel, (Types){tuple->parts, count - 1})
                                  : *tuple->parts;
    BNode *first = phrase_type(phrasing, front);
    BNode *projection = phrase_node(phrasing, left ? B_PRJ1 : B_PRJ2, first,
                                    phrase_type(phrasing, tuple->parts[count - 1]));
    return phrase_node(phrasing, B_APPLY, projection, nest);
}

static BNode *phrase_selection(Phrasing *phrasing, const Term *term)
{
    const Type *tuple = term->operands[0]->type;
    BNode *whole = phrase_term(phrasing, term->operands[0]);
    if (tuple->kind == TYPE_BINDING) {
        return add(phrasing, phrase_leaf(phrasing, B_SELECT, tuple->fields[term->index]), whole);
    }
    for (size_t count = tuple->count; count > term->index + 1; count--) {
        whole = projected(phrasing, whole, tuple, count, true);
    }
    return term->index > 0 ? projected(phrasing, whole, tuple, term->index + 1, false) : whole;
}

static bool is_constant(const Term *term, BKind kind)
{
    const BOperator *row = term->kind == TERM_CALL ? b_operator_of(term) : NULL;
    return row && row->kind == kind;
}

static BNode *phrase_conditional(Phrasing *phrasing, const Term *term)
{
    if (is_constant(term->operands[1], B_TRUE) && is_constant(term->operands[2], B_FALSE)) {
        return phrase_node(phrasing, B_BOOL, phrase_term(phrasing, term->operands[0]), NULL);
    }
    BNode *conditional = phrase_leaf(phrasing, B_CONDITIONAL, NULL);
    for (size_t i = 0; i < term->count; i++) {
        add(phrasing, conditional, phrase_term(phrasing, term->operands[i]));
    }
    return conditional;
}

/* The kernel's division rounds down, and B's toward zero. */
static const Term *rounded_down(Kernel *kernel, const Term *term)
{
    const Term *dividend = term->operands[0];
    const Term *divisor = term->operands[1];
    const Term *zero = term_integer(kernel, 0);
    const Term *quotient =
        b_operator_apply(kernel, b_operator(B_DIVIDE, false), term_operands(term));
    const Term *multiple = term_binary(kernel, TERM_MULTIPLY, quotient, divisor);
    bool is_positive = divisor->kind == TERM_NUMBER && mpq_sgn(divisor->number) > 0;
    const Term *sign =
        is_positive ? dividend : term_binary(kernel, TERM_MULTIPLY, dividend, divisor);
    const Term *agree =
        term_binary(kernel, TERM_OR, term_binary(kernel, TERM_GREATER_EQUAL, sign, zero),
                    term_equation(kernel, multiple, dividend));
    const Term *less = term_binary(kernel, TERM_SUBTRACT, quotient, term_integer(kernel, 1));
    return term_make(kernel, TERM_IF, NULL, TERMS(agree, quotient, less));
}

/* The same value from B's operators, for a kernel operator that is none of them. */
static const Term *paraphrase(Kernel *kernel, const Term *term)
{
    const Term *first = term->operands[0];
    const Term *last = term->operands[term->count - 1];
    if (term->kind == TERM_DIV) {
        return rounded_down(kernel, term);
    }
    if (term->kind == TERM_MOD) {
        const Term *quotient = term_binary(kernel, TERM_DIV, first, last);
        return term_binary(kernel, TERM_SUBTRACT, first,
                           term_binary(kernel, TERM_MULTIPLY, last, quotient));
    }
    if (term->kind == TERM_FINITE) {
        const Term *whole = term_carrier(kernel, first->type->parts[0]);
        return term_binary(kernel, TERM_MEMBER, first,
                           term_unary(kernel, TERM_FINITE_SUBSETS, whole));
    }
    if (term->kind == TERM_ITERATE) {
        const Term *counts =
            term_make(kernel, TERM_DISPLAY, NULL, TERMS(term_integer(kernel, 0), last));
        bool is_natural = last->kind == TERM_NUMBER && mpq_sgn(last->number) >= 0;
        const Term *count =
            is_natural ? last : b_operator_apply(kernel, b_operator(B_MAX, false), TERMS(counts));
        return b_operator_apply(kernel, b_operator(B_ITERATE, false), TERMS(first, count));
    }

    /* TERM_THE: ({TRUE} * S)(TRUE) has a value just where S has one member. */
    const Term *key = b_operator_apply(kernel, b_operator(B_TRUE, false), (Terms){0});
    const Term *relation =
        term_binary(kernel, TERM_PRODUCT, term_unary(kernel, TERM_DISPLAY, key), first);
    return term_binary(kernel, TERM_APPLY, relation, key);
}

/* ACCT1, or ACCT_1 where that could mean something else. */
static BNode *phrase_element(Phrasing *phrasing, const Term *term)
{
    const char *set = term->type->name;
    const Term *index = term->operands[0];
    if (index->kind != TERM_NUMBER || mpq_sgn(index->number) <= 0 ||
        !mpz_fits_sint_p(mpq_numref(index->number))) {
        return applied(phrasing, "element",
                       phrase_node(phrasing, B_PAIR, phrase_type(phrasing, term->type),
                                   phrase_term(phrasing, index)));
    }
    long number = mpz_get_si(mpq_numref(index->number));
    g_autofree char *plain = g_strdup_printf("%s%ld", set, number);
    bool is_clear =
        *set && !g_ascii_isdigit(set[strlen(set) - 1]) && !phrase_is_taken(phrasing, plain);
    return owned_leaf(phrasing, B_NAME,
                      g_strdup_printf("%s%s%ld", set, is_clear ? "" : "_", number));
}

static BNode *phrase_atom(Phrasing *phrasing, const Term *term)
{
    switch (term->kind) {
    case TERM_VARIABLE: {
        const char *shown = g_hash_table_lookup(phrasing->fresh, term->name);
        return phrase_leaf(phrasing, B_NAME, shown ? shown : term->name);
    }
    case TERM_BOUND:
        return owned_leaf(phrasing, B_NAME, g_strdup_printf("bound%zu", term->index));
    case TERM_NUMBER:
        return phrase_number(phrasing, term);
    case TERM_CARRIER:
        return phrase_type(phrasing, term->type->parts[0]);
    case TERM_ELEMENT:
        return phrase_element(phrasing, term);
    default:
        return phrase_term(phrasing, paraphrase(phrasing->kernel, term));
    }
}

/* A term that is not in the table of operators. */
static BNode *phrase_other(Phrasing *phrasing, const Term *term)
{
    switch (term->kind) {
    case TERM_CALL:
        return phrase_call(phrasing, term);
    case TERM_FORALL:
    case TERM_EXISTS:
        return phrase_quantifier(phrasing, term);
    case TERM_COMPREHENSION:
        return phrase_comprehension(phrasing, term);
    case TERM_CHOICE:
        return applied(phrasing, "CHOOSE", phrase_comprehension(phrasing, term));
    case TERM_IF:
        return phrase_conditional(phrasing, term);
    case TERM_DIVIDE:
        return phrase_list(phrasing, B_DIVIDE, term_operands(term));
    case TERM_TO_REAL:
        return applied(phrasing, "real", phrase_term(phrasing, term->operands[0]));
    case TERM_TUPLE:
        return phrase_parts(phrasing, term, term->type, B_PAIR);
    case TERM_PRODUCT:
        return phrase_parts(phrasing, term, term->type->parts[0], B_TIMES);
    case TERM_SELECT:
        return phrase_selection(phrasing, term);
    case TERM_DISPLAY:
        return phrase_list(phrasing, term_is_sequence_display(term) ? B_SEQUENCE : B_SET,
                           term_operands(term));
    default:
        return phrase_atom(phrasing, term);
    }
}

BNode *phrase_term(Phrasing *phrasing, const Term *term)
{
    if (!term || !phrase_spend(phrasing)) {
        return phrase_leaf(phrasing, B_ERROR, NULL);
    }
    char *text = b_string_text(term);
    if (text) {
        return owned_leaf(phrasing, B_STRING, text);
    }
    BNode *aggregate = term->kind == TERM_CALL ? phrase_aggregate(phrasing, term) : NULL;
    if (aggregate) {
        return aggregate;
    }
    const BOperator *row = b_operator_of(term);
    return row ? phrase_operator(phrasing, term, row) : phrase_other(phrasing, term);
}
