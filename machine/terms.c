#include "machine/terms.h"

#include <string.h>

/* Between two lists that are both longer than this, a table is quicker than a scan. */
enum { LONGEST_SCANNED = 32 };

bool term_is_call_of(const Term *term, const char *name)
{
    return term->kind == TERM_CALL && strcmp(term->symbol->name, name) == 0;
}

bool term_is_literal(const Term *term)
{
    return term->kind == TERM_NUMBER || term_is_constructor(term);
}

bool term_is_pair(const Term *term)
{
    return term->kind == TERM_TUPLE && term->type->kind == TYPE_PRODUCT && term->count == 2;
}

bool term_is_sequence_display(const Term *term)
{
    for (size_t i = 0; term->kind == TERM_DISPLAY && i < term->count; i++) {
        const Term *index = term_is_pair(term->operands[i]) ? term->operands[i]->operands[0] : NULL;
        if (!index || index->kind != TERM_NUMBER || index->type->kind != TYPE_INTEGER ||
            mpq_cmp_ui(index->number, i + 1, 1) != 0) {
            return false;
        }
    }
    return term->kind == TERM_DISPLAY && term->count > 0;
}

const Term *formula_negation(Kernel *kernel, const Term *formula)
{
    return formula && formula->kind == TERM_NOT ? formula->operands[0]
                                                : term_unary(kernel, TERM_NOT, formula);
}

const Term *formula_both(Kernel *kernel, const Term *left, const Term *right)
{
    if (left && left->kind == TERM_TRUE) {
        return right;
    }
    return right && right->kind == TERM_TRUE ? left : term_binary(kernel, TERM_AND, left, right);
}

const Term *formula_equations(Kernel *kernel, Terms left, Terms right)
{
    const Term **equations = kernel_allocate(kernel, left.count, sizeof *equations);
    for (size_t i = 0; i < left.count; i++) {
        equations[i] = term_equation(kernel, left.items[i], right.items[i]);
    }
    return term_join(kernel, TERM_AND, (Terms){equations, left.count});
}

void formula_add_parts(GPtrArray *parts, TermKind kind, const Term *formula)
{
    if (formula && formula->kind == kind) {
        formula_add_parts(parts, kind, formula->operands[0]);
        formula_add_parts(parts, kind, formula->operands[1]);
    } else if (!formula || formula->kind != (kind == TERM_AND ? TERM_TRUE : TERM_FALSE)) {
        g_ptr_array_add(parts, (void *)formula);
    }
}

const Term *term_numeral(Kernel *kernel, const Type *type, long value)
{
    return term_number(kernel, type, term_integer(kernel, value)->number);
}

bool reach_includes(Reach reach, const Term *term)
{
    bool found = false;
    for (size_t i = 0; term->kind == TERM_CALL && i < reach.symbol_count; i++) {
        found |= reach.symbols[i] == term->symbol;
    }
    for (size_t i = 0; term->kind == TERM_CARRIER && i < reach.given.count; i++) {
        found |= reach.given.items[i] == term->type->parts[0];
    }
    return found;
}

Terms reach_constants(Kernel *kernel, Reach reach)
{
    const Term **calls = kernel_allocate(kernel, reach.symbol_count, sizeof *calls);
    size_t count = 0;
    for (size_t i = 0; i < reach.symbol_count; i++) {
        const Symbol *symbol = reach.symbols[i];
        if (symbol->kind == SYMBOL_CONSTANT && !symbol->parameters.count &&
            !symbol->type->generic) {
            calls[count++] = term_call(kernel, symbol, symbol->type, (Terms){0});
        }
    }
    return (Terms){calls, count};
}

Terms terms_copy(Kernel *kernel, Terms terms)
{
    return (Terms){kernel_copy(kernel, terms.items, terms.count, sizeof(Term *)), terms.count};
}

Terms terms_keep(Kernel *kernel, const GPtrArray *terms)
{
    return terms_copy(kernel, terms_view(terms));
}

Terms terms_append(Kernel *kernel, Terms first, Terms second)
{
    const Term **items = kernel_allocate(kernel, first.count + second.count, sizeof *items);
    for (size_t i = 0; i < first.count + second.count; i++) {
        items[i] = i < first.count ? first.items[i] : second.items[i - first.count];
    }
    return (Terms){items, first.count + second.count};
}

Terms terms_without(Kernel *kernel, Terms terms, Terms unwanted)
{
    g_autoptr(GHashTable) index =
        MIN(terms.count, unwanted.count) > LONGEST_SCANNED ? g_hash_table_new(NULL, NULL) : NULL;
    for (size_t i = 0; index && i < unwanted.count; i++) {
        g_hash_table_add(index, (void *)unwanted.items[i]);
    }
    const Term **items = kernel_allocate(kernel, terms.count, sizeof *items);
    size_t count = 0;
    for (size_t i = 0; i < terms.count; i++) {
        const Term *term = terms.items[i];
        if (index ? !g_hash_table_contains(index, term) : !terms_have(unwanted, term)) {
            items[count++] = term;
        }
    }
    return (Terms){items, count};
}

Terms terms_among(Kernel *kernel, Terms terms, Terms wanted)
{
    return terms_without(kernel, terms, terms_without(kernel, terms, wanted));
}

bool terms_have(Terms terms, const Term *term)
{
    return terms_find(terms, term) < terms.count;
}

bool terms_identical(Terms left, Terms right)
{
    bool are_equal = left.count == right.count;
    for (size_t i = 0; are_equal && i < left.count; i++) {
        are_equal = left.items[i] == right.items[i];
    }
    return are_equal;
}

GPtrArray *terms_array(Terms terms)
{
    GPtrArray *array = g_ptr_array_sized_new((guint)terms.count);
    terms_extend(array, terms);
    return array;
}

void terms_extend(GPtrArray *array, Terms terms)
{
    for (size_t i = 0; i < terms.count; i++) {
        g_ptr_array_add(array, (void *)terms.items[i]);
    }
}

int terms_order_by_id(const void *left, const void *right)
{
    uint32_t first = (*(const Term *const *)left)->id;
    uint32_t second = (*(const Term *const *)right)->id;
    return (first > second) - (first < second);
}
